package behavior

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

// DataKind is the type of a [Data].
type DataKind uint8

// The kinds of data, in the order in which keys of different kinds are sorted.
const (
	NoData DataKind = iota
	NumberData
	TextData
	BoolData
	EntityData
	PlayerData
	TableData
)

// Data is the value of a variable, or of a part of a script's state. It never changes,
// so copies of a game share it. The zero Data is no value.
type Data struct {
	kind   DataKind
	number float64
	text   string
	table  Table
}

// Number returns a number as data. A negative zero becomes zero, since files do not keep it.
func Number(n float64) Data {
	if n == 0 {
		n = 0
	}
	return Data{kind: NumberData, number: n}
}

// Text returns a text as data.
func Text(s string) Data { return Data{kind: TextData, text: s} }

// Bool returns a switch as data.
func Bool(on bool) Data {
	if on {
		return Data{kind: BoolData, number: 1}
	}
	return Data{kind: BoolData}
}

// EntityRef returns a reference to an entity as data.
func EntityRef(id document.ID) Data { return Data{kind: EntityData, text: string(id[:])} }

// PlayerRef returns a reference to a player as data.
func PlayerRef(index int) Data { return Data{kind: PlayerData, number: float64(index)} }

// ParseData reads what a designer has typed: true, false, a number, or else a text. An empty one is no value.
func ParseData(s string) Data {
	word := strings.TrimSpace(s)
	n, err := strconv.ParseFloat(word, 64)
	switch {
	case word == "":
		return Data{}
	case word == "true" || word == "false":
		return Bool(word == "true")
	case err == nil && n-n == 0:
		return Number(n)
	}
	return Text(s)
}

// Kind returns its type.
func (d Data) Kind() DataKind { return d.kind }

// Number returns its number: that of a player, 1 for true, and 0 for anything else.
func (d Data) Number() float64 { return d.number }

// Entity returns the entity that it refers to, or the zero ID.
func (d Data) Entity() (id document.ID) {
	if d.kind == EntityData {
		copy(id[:], d.text)
	}
	return id
}

// Table returns its entries, if it is a table.
func (d Data) Table() Table { return d.table }

// IsSet reports whether it is anything but no value, false, 0 or an empty text.
func (d Data) IsSet() bool { return d.number != 0 || d.text != "" || d.kind >= PlayerData }

// Compare orders data by kind, and then by value.
func (d Data) Compare(other Data) int {
	switch {
	case d.kind != other.kind:
		return cmp.Compare(d.kind, other.kind)
	case d.kind == TableData:
		return slices.CompareFunc(d.table, other.table, comparePairs)
	}
	return cmp.Or(cmp.Compare(d.number, other.number), strings.Compare(d.text, other.text))
}

// String spells it as a designer would, and a table as Lua does. It leaves out which entity is meant.
func (d Data) String() string {
	switch d.kind {
	case NoData:
		return ""
	case NumberData:
		return strconv.FormatFloat(d.number, 'g', 14, 64)
	case BoolData:
		return strconv.FormatBool(d.number != 0)
	case EntityData:
		return "an entity"
	case PlayerData:
		return "player " + strconv.Itoa(int(d.number)+1)
	case TableData:
		return d.table.String()
	}
	return d.text
}

// Size returns about how many bytes it takes.
func (d Data) Size() int { return 56 + len(d.text) + d.table.Size() }
