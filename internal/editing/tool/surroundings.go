package tool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Surroundings is the world around a level that is one of its rooms. It has the
// pointer in place of the active tool wherever that is not on the room.
type Surroundings interface {
	Tool
	Marker
	// Takes reports whether a pointer is the world's. With nil, it reports whether any would be.
	Takes(p *Pointer) bool
	// Covers reports whether a view shows the world in place of the level.
	Covers(camera.Camera) bool
	// RoomUnder returns the room under a pointer, or nil if there is none or it is not
	// loaded. Adding shift to a place in that room gives the same place in the level.
	RoomUnder(p Pointer) (s *session.Session, shift document.Vec3)
}

// Outside reports whether the pointer belongs to the level's [Surroundings].
func (ctl *Controller) Outside() bool {
	return ctl.Surroundings != nil && ctl.Surroundings.Takes(ctl.pointer)
}

// markSurroundings adds the marks of the world, and reports whether they are all that a view shows.
func (ctl *Controller) markSurroundings(marks *overlay.List, view pick.View, own bool) (covered bool) {
	if ctl.Surroundings == nil {
		return false
	}
	ctl.Surroundings.Mark(ctl, marks, view)
	if !ctl.Surroundings.Covers(view.Camera) {
		return false
	}
	if g := ctl.dragging(); g != nil {
		g.Mark(marks, own)
	} else if own && ctl.pointer != nil {
		ctl.receiver().Hover(ctl, *ctl.pointer, marks)
	}
	return true
}

// ContinueFrom goes on with the tool, its settings, the layer and the stamp that were
// in use in another room, as far as this one has their like. The two share settings from now on.
func (ctl *Controller) ContinueFrom(other *Controller) {
	ctl.states = other.states
	ctl.lastOnCells = other.lastOnCells
	ctl.SetOptions(func(o *session.Options) { *o = other.Options() })
	ctl.Stamp.CopyFrom(other.Stamp)
	for _, theirs := range []*document.Layer{other.LastCellLayer(), other.Layer()} {
		if own := layerLike(ctl.Level(), theirs); own != nil {
			ctl.SetLayer(own.ID)
		}
	}
	if other.active.Suits(ctl.Session) {
		ctl.Use(other.active)
	}
}

// layerLike returns the layer that stands for one of another level, which may be nil.
func layerLike(level *document.Level, like *document.Layer) *document.Layer {
	if like == nil {
		return nil
	}
	if same := edit.FindLayerLike(level, like); same != nil {
		return same
	}
	layers := level.Layers()
	if i := slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Kind == like.Kind && l.Name == like.Name }); i >= 0 {
		return layers[i]
	}
	return nil
}
