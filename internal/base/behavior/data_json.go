package behavior

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"

	"fio-editor/document"
)

// MaxDataDepth is how deep tables may lie within each other.
const MaxDataDepth = 16

// tagged is the JSON of data that JSON has no type for. One member is set.
type tagged struct {
	Entity   *uuid.UUID `json:"entity,omitempty"`
	Player   *int       `json:"player,omitempty"`
	Bytes    []byte     `json:"bytes,omitempty"`
	Infinity int        `json:"infinity,omitempty"`
}

// MarshalJSON writes a table as a list in which keys and values take turns.
func (t Table) MarshalJSON() ([]byte, error) { return json.Marshal(t.Data().plain()) }

func (d Data) plain() any {
	switch {
	case d.kind == BoolData:
		return d.number != 0
	case d.kind == NumberData && math.IsInf(d.number, 0):
		return tagged{Infinity: int(math.Copysign(1, d.number))}
	case d.kind == NumberData:
		return d.number
	case d.kind == TextData && utf8.ValidString(d.text):
		return d.text
	case d.kind == TextData:
		return tagged{Bytes: []byte(d.text)}
	case d.kind == EntityData:
		return tagged{Entity: new(uuid.UUID(d.Entity()))}
	case d.kind == PlayerData:
		return tagged{Player: new(int(d.number))}
	}
	list := make([]any, 0, 2*len(d.table))
	for _, p := range d.table {
		list = append(list, p.Key.plain(), p.Value.plain())
	}
	return list
}

// UnmarshalJSON reads what [Table.MarshalJSON] writes.
func (t *Table) UnmarshalJSON(data []byte) (err error) {
	*t, err = decodeTable(data, 0)
	return err
}

func decodeTable(data []byte, depth int) (Table, error) {
	var list []json.RawMessage
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, err
	}
	if len(list)%2 != 0 || depth > MaxDataDepth {
		return nil, errors.New("a table has a key without a value, or lies too deep in others")
	}
	var pairs []Pair
	for two := range slices.Chunk(list, 2) {
		key, keyErr := decodeData(two[0], depth)
		value, valueErr := decodeData(two[1], depth)
		if err := errors.Join(keyErr, valueErr); err != nil {
			return nil, err
		}
		if key.kind > BoolData || depth == 0 && key.kind != TextData {
			return nil, errors.New("a table has a key of a type that it cannot have")
		}
		pairs = append(pairs, Pair{key, value})
	}
	return slices.CompactFunc(NewTable(pairs), func(a, b Pair) bool { return a.Key.Compare(b.Key) == 0 }), nil
}

func decodeData(data []byte, depth int) (Data, error) {
	switch data[0] {
	case '[':
		table, err := decodeTable(data, depth+1)
		return table.Data(), err
	case '{':
		return decodeTagged(data)
	case 't', 'f':
		return Bool(data[0] == 't'), nil
	case '"':
		var text string
		err := json.Unmarshal(data, &text)
		return Text(text), err
	}
	var n float64
	err := json.Unmarshal(data, &n)
	return Number(n), err
}

func decodeTagged(data []byte) (Data, error) {
	var v tagged
	switch err := json.Unmarshal(data, &v); {
	case err != nil:
		return Data{}, err
	case v.Entity != nil:
		return EntityRef(document.ID(*v.Entity)), nil
	case v.Player != nil && *v.Player >= 0 && *v.Player < MaxPlayers:
		return PlayerRef(*v.Player), nil
	case v.Bytes != nil:
		return Text(string(v.Bytes)), nil
	case v.Infinity != 0:
		return Number(math.Inf(v.Infinity)), nil
	}
	return Data{}, errors.New("a table has a value of no known type")
}
