package projection

import "fio-editor/document"

// Isolate hides all but these objects and what is under them, until it is called
// with none. Objects that did not exist yet show too. It is not an edit.
func (t *Tables) Isolate(level *document.Level, ids []document.ID) {
	if t.isolated == nil && len(ids) == 0 {
		return
	}
	t.isolated, t.removed = nil, nil
	if len(ids) > 0 {
		t.isolated, t.removed = make(map[document.ID]struct{}, len(ids)), map[document.ID]struct{}{}
	}
	for _, id := range ids {
		t.isolated[id] = struct{}{}
	}
	t.resolveLayers(level)
	t.reconcileObjects(level, nil, nil, true)
}

// OpenGroup dims all that is not under a group and keeps it from being picked,
// until it is called with the zero ID or the group is deleted. It is not an edit.
func (t *Tables) OpenGroup(level *document.Level, id document.ID) {
	if level.Object(id) == nil {
		id = document.ID{}
	}
	if id != t.open {
		t.open = id
		t.reconcileObjects(level, nil, nil, true)
	}
}

// GroupIsOpen reports whether [Tables.OpenGroup] is in force.
func (t *Tables) GroupIsOpen() bool { return !t.open.IsZero() }

// followScope lets new objects into the isolation, and reports whether the open group is gone.
func (t *Tables) followScope(changes []document.ObjectChange) (closed bool) {
	for _, c := range changes {
		switch _, returns := t.removed[c.ID]; {
		case t.isolated == nil:
		case c.New == nil:
			t.removed[c.ID] = struct{}{}
		case c.Old == nil && !returns:
			t.isolated[c.ID] = struct{}{}
		}
		if c.New == nil && c.ID == t.open {
			t.open, closed = document.ID{}, true
		}
	}
	return closed
}

// leftOut reports whether isolation hides a layer's own cells or image.
func (t *Tables) leftOut(level *document.Level, l *document.Layer) bool {
	if t.isolated == nil || l.Kind == document.ObjectLayer || l.Kind == document.FolderLayer {
		return false
	}
	for o := range level.Ancestry(l.ID) {
		if _, ok := t.isolated[o.Head().ID]; ok {
			return false
		}
	}
	return true
}
