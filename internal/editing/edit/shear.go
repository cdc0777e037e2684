package edit

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Shear is [Transform] for a map that slants. An entity that is only a point cannot slant, so it moves and keeps its facing and size.
func Shear(tx *undo.Tx, ids []document.ID, m mgl64.Mat4, lock bool) {
	level := tx.Level()
	before := Subtrees(level, ids)
	Transform(tx, ids, m, lock)
	for _, o := range before {
		if e, ok := o.(*document.Entity); ok && e.Shape.Kind <= document.PointShape && !level.HasChildren(e.ID) {
			tx.Put(moved(e, solid.Apply(m, e.Pos).Sub(e.Pos)))
		}
	}
}
