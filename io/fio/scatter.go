package fio

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

const (
	// thingsPerLine keeps the lines of a dense chunk short enough for a diff.
	thingsPerLine = 64
	// A thing's place, turn and size are thingDigits digits of base 64.
	thingDigits = 7
	base64URL   = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	// maxScatterChunk is how many chunks from the origin a thing may stand.
	maxScatterChunk = 2 * document.WorldLimit / document.ScatterSquare
)

var scatterType = codec.Enum[document.ScatterType]("model", "sprite", "prefab")

func (s *schema) scatterKind(c *codec.Coder, k *document.ScatterKind) {
	c.Object(func() {
		codec.Required(c, "key", &k.Key, codec.Between[uint32](1, math.MaxUint32))
		codec.Optional(c, "type", &k.Type, scatterType)
		codec.Required(c, "file", &k.File, s.path)
		codec.Default(c, "scale", &k.Scale, 1, codec.Float)
		codec.Optional(c, "solid", &k.Solid, vec2)
		codec.Optional(c, "distance", &k.Distance, codec.Float)
	})
}

// usesScatter reports whether a level has scattered things or a draw distance.
func usesScatter(level *document.Level) bool {
	return level.Settings().DrawDistance != 0 || slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool {
		return len(l.Scatter) > 0 || len(scatteredChunks(level, l)) > 0
	})
}

func scatteredChunks(level *document.Level, layer *document.Layer) []document.ChunkPos {
	if layer.Kind != document.ObjectLayer {
		return nil
	}
	return slices.DeleteFunc(level.ChunkPositions(layer.ID), func(at document.ChunkPos) bool {
		return len(level.Chunk(layer.ID, at).Scattered) == 0
	})
}

// scattered maps the things of an object layer. A line is "row column kind:" and then things of that kind in that chunk.
func (s *schema) scattered(c *codec.Coder, layer *document.Layer) {
	if layer.Kind != document.ObjectLayer {
		return
	}
	if c.Reading() {
		c.Member("scattered", true, func() { s.readScattered(c, layer) })
		return
	}
	positions := scatteredChunks(s.level, layer)
	s.countChunks(c, len(positions))
	c.Member("scattered", len(positions)+len(layer.Scatter) > 0, func() {
		c.WriteLines(func() {
			for _, at := range positions {
				writeScattered(c, at, s.level.Chunk(layer.ID, at).Scattered)
			}
		})
	})
}

func writeScattered(c *codec.Coder, at document.ChunkPos, things []document.Scattered) {
	if max(at.X, -at.X, at.Y, -at.Y) > maxScatterChunk {
		c.Failf("some scattered things are too far from the origin")
	}
	var line []byte
	for len(things) > 0 {
		n := min(document.SameKind(things), thingsPerLine)
		line = fmt.Appendf(line[:0], "%d %d %d:", at.Y, at.X, things[0].Kind)
		for _, thing := range things[:n] {
			if !validThing(thing) {
				c.Failf("a scattered thing has an impossible place")
			}
			line = appendThing(append(line, ' '), thing)
		}
		c.Line(func() { c.WritePlain(line) })
		things = things[n:]
	}
}

func validThing(t document.Scattered) bool {
	return max(t.X, t.Y) < document.ScatterSteps && math.Abs(float64(t.Z)) <= 2*document.WorldLimit
}

// appendThing writes 13 bits each of Y and X, 8 each of Turn and Size, and "@" and Z if it is fixed.
func appendThing(out []byte, t document.Scattered) []byte {
	bits := uint64(t.Y)<<29 | uint64(t.X)<<16 | uint64(t.Turn)<<8 | uint64(uint8(t.Size))
	for digit := thingDigits - 1; digit >= 0; digit-- {
		out = append(out, base64URL[bits>>(6*digit)&63])
	}
	if t.Fixed {
		out = strconv.AppendFloat(append(out, '@'), float64(t.Z), 'f', -1, 32)
	}
	return out
}

func parseThing(token []byte) (t document.Scattered, ok bool) {
	digits, height, fixed := bytes.Cut(token, []byte("@"))
	if len(digits) != thingDigits {
		return t, false
	}
	var bits uint64
	for _, digit := range digits {
		value := strings.IndexByte(base64URL, digit)
		if value < 0 {
			return t, false
		}
		bits = bits<<6 | uint64(value)
	}
	t = document.Scattered{
		Y: uint16(bits >> 29), X: uint16(bits>>16) % document.ScatterSteps, Turn: uint8(bits >> 8), Size: int8(bits), Fixed: fixed,
	}
	if !fixed {
		return t, true
	}
	z, err := strconv.ParseFloat(string(height), 32)
	t.Z = float32(z)
	return t, err == nil && validThing(t)
}

func (s *schema) readScattered(c *codec.Coder, layer *document.Layer) {
	chunks, unknown := map[document.ChunkPos][]document.Scattered{}, map[uint32]bool{}
	c.Each(func() {
		at, kind, rest := scatteredStart(c, c.Bytes())
		if _, known := layer.ScatterKind(kind); !known && !unknown[kind] && c.OK() {
			unknown[kind] = true
			c.Warnf("things on %s are of the kind %d, which it lacks; they are kept, and do not show", document.Describe(layer), kind)
		}
		for token := range bytes.FieldsSeq(rest) {
			thing, ok := parseThing(token)
			if !ok {
				c.Failf(`%.40q is not a scattered thing: %d digits of base 64, and perhaps "@" and a height`, token, thingDigits)
				return
			}
			if chunks[at] == nil {
				s.countChunks(c, 1)
			}
			thing.Kind = kind
			chunks[at] = append(chunks[at], thing)
		}
	})
	if !c.OK() {
		return
	}
	var changes document.ChangeSet
	for at, things := range chunks {
		changes.Chunks = append(changes.Chunks, document.ChunkChange{Layer: layer.ID, At: at, New: document.ChunkOfScattered(things)})
	}
	s.level.Apply(changes)
}

// scatteredStart reads the "row column kind:" that starts a line of things.
func scatteredStart(c *codec.Coder, line []byte) (at document.ChunkPos, kind uint32, rest []byte) {
	head, rest, _ := bytes.Cut(line, []byte(":"))
	var numbers [3]int64
	words := strings.Fields(string(head))
	ok := len(words) == len(numbers)
	for i := 0; ok && i < len(numbers); i++ {
		var err error
		numbers[i], err = strconv.ParseInt(words[i], 10, 40)
		ok = err == nil
	}
	row, column := numbers[0], numbers[1]
	if !ok || max(row, -row, column, -column) > maxScatterChunk || numbers[2] < 0 || numbers[2] > math.MaxUint32 {
		c.Failf(`%.40q does not start with "row column kind:", with a row and a column at most %d from 0`, line, int(maxScatterChunk))
		return at, 0, nil
	}
	return document.ChunkPos{X: int32(column), Y: int32(row)}, uint32(numbers[2]), rest
}
