package solve

import (
	"encoding/binary"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// digest is a hash that is the same in every process, as that of package maphash is not.
type digest uint64

func (d digest) number(n int64) digest {
	x := (uint64(d) ^ uint64(n) + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>29) * 0x94d049bb133111eb
	return digest(x ^ x>>32)
}

func (d digest) and(other digest) digest { return d.number(int64(other)) }

func (d digest) float(v float64) digest { return d.number(int64(math.Float64bits(v))) }

func (d digest) flag(on bool) digest {
	if on {
		return d.number(1)
	}
	return d.number(0)
}

func (d digest) text(s string) digest {
	for i := range len(s) {
		d = d.number(int64(s[i]))
	}
	return d.number(-1)
}

func (d digest) id(id document.ID) digest {
	return d.number(int64(binary.LittleEndian.Uint64(id[:8]))).number(int64(binary.LittleEndian.Uint64(id[8:])))
}

// data adds a value, of any depth.
func (d digest) data(v behavior.Data) digest {
	if v.Kind() == behavior.TextData {
		return d.text(v.String())
	}
	return d.float(v.Number()).id(v.Entity()).table(v.Table(), true)
}

// table adds the switches and texts of a table, and its other values if those are wanted.
func (d digest) table(t behavior.Table, all bool) digest {
	for _, pair := range t {
		if kind := pair.Value.Kind(); all || kind == behavior.BoolData || kind == behavior.TextData {
			d = d.data(pair.Key).data(pair.Value)
		}
	}
	return d
}

// cell adds the cube of a side that a point is in. The cubes are offset, so that no usual floor lies on a border.
func (d digest) cell(p document.Vec3, side float64) digest {
	for _, v := range p {
		d = d.number(int64(math.Floor(v/side + 0.27)))
	}
	return d
}
