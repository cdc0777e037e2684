package rooms

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// savedRoom is a room's level as its file has it. Changes that follow from other rooms are no
// steps, so the room's history alone cannot tell when they have been taken back.
type savedRoom struct {
	level *document.Level
	// position and state are those of the history when it was saved.
	position int
	state    undo.State
	// diverged is set while only such changes keep the history from counting that state as saved.
	diverged bool
	// compared is the revision of the level that was last found to differ.
	compared int
}

// noteSaved follows which state of the room is on the disk. It is unknown if the room was edited while it was being saved.
func (r *loadedRoom) noteSaved() {
	h := r.History
	if !h.Modified() {
		r.saved = &savedRoom{level: r.Level().Snapshot(), position: h.Position(), state: h.State()}
		return
	}
	for position := 0; r.saved != nil && position <= h.Len(); position++ {
		if h.SavedAt(position) && (r.saved.diverged || position != r.saved.position) {
			r.saved = nil
		}
	}
}

// derive runs an edit that follows from another room. If it changes anything, this one has to be saved.
func (r *loadedRoom) derive(edit func(*undo.Tx)) {
	h, revision := r.History, r.Revision()
	if h.Absorb(edit) != nil || r.Revision() == revision {
		return
	}
	if s := r.saved; s != nil && s.position <= h.Len() && h.SavedAt(s.position) {
		s.diverged = true
	}
	h.MarkSaved(session.NeverSaved)
}

// recheckSaved counts the room as saved again once its own edits and its derived cells are back to what the file has.
func (r *loadedRoom) recheckSaved() {
	s := r.saved
	if s == nil || !s.diverged || s.state != r.History.State() || s.compared == r.Revision() {
		return
	}
	s.compared = r.Revision()
	if sameContent(s.level, r.Level()) {
		r.History.MarkSaved(s.state)
	}
}

// sameContent reports whether two levels hold the same. It is quick where one is a snapshot of the other.
func sameContent(a, b *document.Level) bool {
	first, second := a.Everything(), b.Everything()
	return slices.EqualFunc(first.Objects, second.Objects, func(x, y document.ObjectChange) bool {
		return x.New == y.New || reflect.DeepEqual(x.New, y.New)
	}) && slices.EqualFunc(first.Chunks, second.Chunks, func(x, y document.ChunkChange) bool {
		return x.Layer == y.Layer && x.At == y.At && (x.New == y.New || x.New.Equal(y.New))
	})
}
