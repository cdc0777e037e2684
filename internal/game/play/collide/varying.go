package collide

import (
	"image"

	"fio-editor/internal/base/boxes"
)

// Varies reports whether a box comes near a [Body.Dynamic] body or an edited cell. Where it does not,
// every query within the box has the answer that it has in any other copy of the world, at any tick.
func (w *World) Varies(box Box) bool {
	w.nearBodies = w.bodies.Near(w.nearBodies[:0], box)
	for _, b := range w.nearBodies {
		if b.Dynamic && boxes.Meet(b.Bounds(), box) {
			return true
		}
	}
	if len(w.cells.edits) == 0 {
		return false
	}
	lo, hi := w.cells.cornersInWorld(&box)
	for _, l := range w.cells.layers {
		if w.cells.edits.touch(l, l.cover(&lo, &hi)) {
			return true
		}
	}
	return false
}

// touch reports whether any cell of a rectangle has been edited.
func (edits CellEdits) touch(l *layer, r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		i, _ := edits.search(l.ID, image.Pt(r.Min.X, y))
		if i < len(edits) && edits[i].Layer == l.ID && edits[i].At.In(r) {
			return true
		}
	}
	return false
}

// Uncounted calls f, and leaves its queries out of [World.Work]. It is for queries that a cache sometimes spares.
func (w *World) Uncounted(f func()) {
	work := w.cells.work
	f()
	w.cells.work = work
}
