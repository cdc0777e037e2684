package projection

import "fio-editor/document"

// matched is the bit of the rows that the filter hides unless they are selected.
const matched State = 1 << 6

// SetFilter hides the entities, brushes and patches for which hides is true, except while
// they are selected. Nil shows them all again. It is not an edit, and it resolves no row: it
// only sets [Filtered]. Hides is asked again about each object that changes.
func (t *Tables) SetFilter(level *document.Level, hides func(*document.Level, document.Object) bool) {
	t.filter = hides
	for slot, e := range t.Entities.sources {
		t.Entities.State[slot] = t.filtered(level, e, t.Entities.State[slot])
	}
	for slot, o := range t.Brushes.sources {
		t.Brushes.State[slot] = t.filtered(level, o, t.Brushes.State[slot])
	}
}

// filtered returns the state of an object's row with the bits of the filter brought up to date.
func (t *Tables) filtered(level *document.Level, o document.Object, s State) State {
	s &^= matched
	if t.filter != nil && t.filter(level, o) {
		s |= matched
	}
	return s.selected(s&Selected != 0)
}

// selected returns s with or without [Selected], and with the [Filtered] that follows from that.
func (s State) selected(on bool) State {
	s &^= Selected | Filtered
	switch {
	case on:
		return s | Selected
	case s&matched != 0:
		return s | Filtered
	}
	return s
}
