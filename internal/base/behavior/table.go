package behavior

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Table is data by key, sorted by key. It never changes.
type Table []Pair

// Pair is one entry of a table.
type Pair struct{ Key, Value Data }

func comparePairs(a, b Pair) int { return cmp.Or(a.Key.Compare(b.Key), a.Value.Compare(b.Value)) }

// NewTable sorts pairs, which it keeps. No two may have the same key.
func NewTable(pairs []Pair) Table {
	slices.SortFunc(pairs, comparePairs)
	return pairs
}

// Data returns the table as a value.
func (t Table) Data() Data { return Data{kind: TableData, table: t} }

// Search returns the index of the entry with a text for its key, or of the place for one.
func (t Table) Search(name string) (index int, found bool) {
	for lo, hi := 0, len(t); ; {
		if lo == hi {
			return lo, false
		}
		middle := (lo + hi) / 2
		switch key := &t[middle].Key; {
		case key.kind == TextData && key.text == name:
			return middle, true
		case key.kind < TextData || key.kind == TextData && key.text < name:
			lo = middle + 1
		default:
			hi = middle
		}
	}
}

// Get returns the value of a name, or no value.
func (t Table) Get(name string) Data {
	if i, found := t.Search(name); found {
		return t[i].Value
	}
	return Data{}
}

// With returns a table in which a name has a value. No value takes the name out.
func (t Table) With(name string, value Data) Table {
	i, found := t.Search(name)
	rest := t[i:]
	if found {
		rest = rest[1:]
	}
	if value.kind == NoData {
		return slices.Concat(t[:i], rest)
	}
	return slices.Concat(t[:i], Table{{Text(name), value}}, rest)
}

// Size returns about how many bytes it takes.
func (t Table) Size() (size int) {
	for i := range t {
		size += t[i].Key.Size() + t[i].Value.Size()
	}
	return size
}

// String spells it as Lua does.
func (t Table) String() string {
	parts := make([]string, len(t))
	for i, p := range t {
		parts[i] = p.Value.String()
		if p.Value.kind == TextData {
			parts[i] = strconv.Quote(parts[i])
		}
		if p.Key.Compare(Number(float64(i+1))) != 0 {
			parts[i] = p.Key.String() + " = " + parts[i]
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// AppendDigest appends what a state hash takes of the table: all but which entities it refers to.
func (t Table) AppendDigest(to []byte) []byte {
	to = binary.AppendUvarint(to, uint64(len(t)))
	for i := range t {
		to = t[i].Value.appendDigest(t[i].Key.appendDigest(to))
	}
	return to
}

func (d Data) appendDigest(to []byte) []byte {
	to = append(to, byte(d.kind))
	switch d.kind {
	case NoData, EntityData:
		return to
	case TextData:
		return append(binary.AppendUvarint(to, uint64(len(d.text))), d.text...)
	case TableData:
		return d.table.AppendDigest(to)
	}
	return binary.LittleEndian.AppendUint64(to, math.Float64bits(d.number))
}
