package edit

import (
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/undo"
)

// DuplicateAs copies objects in place, each with the ID that idOf gives it and under the parent that parentOf
// gives it. The members of an instance get the IDs that go with its own. It returns the copies by their originals.
func DuplicateAs(
	tx *undo.Tx, ids []document.ID, idOf func(document.ID) document.ID, parentOf func(document.Object) document.ID,
) map[document.ID]document.ID {
	level := tx.Level()
	originals := Subtrees(level, InDrawingOrder(level, ids))
	renamed := newNames(originals, idOf)
	addRenamed(tx, level, originals, renamed, document.Vec3{}, parentOf)
	return renamed
}

// MapMentions returns a copy of e whose wires and links lead to the names that rename gives for their own.
func MapMentions(level *document.Level, e *document.Entity, rename func(string) string) *document.Entity {
	e = document.Copy(e)
	class := level.Class(e.Class)
	e.Fields = append(document.Fields(nil), e.Fields...)
	for i, f := range e.Fields {
		def, _ := class.Def(f.Name)
		isKey := strings.Contains(f.Name, TargetKey) && f.Value.Kind == document.TextValue // killtarget, pathtarget and the like
		if f.Value.Text != "" && (isKey || def.Default.Kind == document.RefValue) {
			e.Fields[i].Value.Text = rename(f.Value.Text)
		}
	}
	e.Wires = append([]document.Wire(nil), e.Wires...)
	for i, w := range e.Wires {
		if w.TargetName != "" {
			e.Wires[i].TargetName = rename(w.TargetName)
		}
	}
	return e
}

// TurnTravel turns the way that a door, a mover or a button slides, if it states one.
func TurnTravel(e *document.Entity, m mgl64.Mat4) {
	if v, ok := e.Fields.Get(TravelField); ok && v.Kind == document.VectorValue {
		way := m.Mat3().Mul3x1(v.Vector)
		SetTravel(e, document.Vec3{round(way[0]), round(way[1]), round(way[2])})
	}
}
