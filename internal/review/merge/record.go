package merge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/fio"
)

// extraPrefix starts the key of a [document.Extra] that holds a record.
const extraPrefix = "merge:"

type conflictKind string

const (
	valueConflict  conflictKind = "value"
	cellConflict   conflictKind = "cells"
	moveConflict   conflictKind = "move"
	orderConflict  conflictKind = "order"
	deleteConflict conflictKind = "delete"
)

// record is a conflict as it is stored. docs/internals/merge.md describes the keys.
type record struct {
	What      string          `json:"what"`
	Kind      conflictKind    `json:"kind"`
	Path      []string        `json:"path,omitempty"`
	Cells     []run           `json:"cells,omitempty"`
	Moves     []move          `json:"moves,omitempty"`
	Order     []textID        `json:"order,omitempty"`
	DeletedBy string          `json:"deletedBy,omitempty"`
	Theirs    json.RawMessage `json:"theirs,omitempty"`

	// object goes into Theirs, with the Cells that it has in painted.
	object  document.Object
	painted *document.Level
}

type move struct {
	Object textID `json:"object"`
	Parent textID `json:"parent"`
	Index  int    `json:"index"` // among its siblings
}

// placeOf returns the move that puts o where level has it.
func placeOf(level *document.Level, o document.Object) move {
	n := o.Head()
	return move{textID(n.ID), textID(n.Parent), slices.Index(level.Children(n.Parent), n.ID)}
}

// textID is an ID that JSON spells as text.
type textID document.ID

func (id textID) MarshalText() ([]byte, error) { return []byte(document.ID(id).String()), nil }

func (id *textID) UnmarshalText(text []byte) error {
	parsed, err := document.ParseID(string(text))
	*id = textID(parsed)
	return err
}

// carriedID is the ID that their object has in the small level that carries it.
var carriedID = document.ID{}.Derive("theirs")

// extra completes r and returns it as it is stored.
func (r *record) extra() (document.Extra, error) {
	if r.object != nil {
		var err error
		r.Theirs, err = r.carrier()
		if err != nil {
			return document.Extra{}, err
		}
	}
	text, err := json.Marshal(r)
	return document.Extra{Key: fmt.Sprintf("%s%08x", extraPrefix, crc32.ChecksumIEEE(text)), Value: string(text)}, err
}

// carrier writes their object as a level of its own, so that one format serves both.
func (r *record) carrier() ([]byte, error) {
	o := r.object.Clone()
	n := o.Head()
	n.ID, n.Parent = carriedID, document.ID{}
	settings, isSettings := o.(*document.Settings)
	if !isSettings {
		settings = document.NewSettings(carriedID.Derive("level"))
	}
	level := document.NewLevel(settings)
	var changes document.ChangeSet
	if !isSettings && !level.CanHold(n.Parent, o) {
		n.Parent = carriedID.Derive("layer")
		changes.Objects = append(changes.Objects, document.ObjectChange{
			ID: n.Parent, New: document.NewLayer(n.Parent, document.ObjectLayer, "", settings),
		})
	}
	changes.Objects = append(changes.Objects, document.ObjectChange{ID: carriedID, New: o})
	for at, chunk := range copyCells(r.Cells, level, carriedID, r.painted, r.object.Head().ID) {
		changes.Chunks = append(changes.Chunks, document.ChunkChange{Layer: carriedID, At: at, New: chunk})
	}
	level.Apply(changes)
	var text bytes.Buffer
	err := fio.Encode(&text, level, nowhere.Dir())
	return text.Bytes(), err
}

// carried is the inverse of carrier, for a level in folder.
func (r *record) carried(folder document.Path) (*document.Level, error) {
	level, _, err := fio.Decode(r.Theirs, folder.Resolve("theirs"))
	if err == nil && level.Object(carriedID) == nil {
		err = errors.New("the record of the conflict lacks their value")
	}
	return level, err
}

// Conflict is something that both sides changed, recorded on an object.
type Conflict struct {
	Object document.ID
	// What names the field or the cells, and says how the sides differ.
	What string

	stored document.Extra
	record record
}

// Recorded lists the conflicts among the extras of an object.
func Recorded(object document.ID, extras document.Extras) (list []Conflict) {
	for _, x := range extras {
		if !strings.HasPrefix(x.Key, extraPrefix) {
			continue
		}
		c := Conflict{Object: object, stored: x}
		if err := json.Unmarshal([]byte(x.Value), &c.record); err != nil {
			c.record = record{What: fmt.Sprintf("the record %s cannot be read: %v", x.Key, textfile.ExplainJSON(err, []byte(x.Value)))}
		}
		c.What = c.record.What
		list = append(list, c)
	}
	return list
}

// Cells lists, as parts of rows, the cells of its layer that both sides painted.
func (c Conflict) Cells() (rows []image.Rectangle) {
	for _, r := range c.record.Cells {
		if r[2] > 0 {
			rows = append(rows, image.Rect(r[0], r[1], r[0]+min(r[2], document.ChunkSide), r[1]+1))
		}
	}
	return rows
}
