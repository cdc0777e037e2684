package merge

import (
	"image"
	"slices"

	"fio-editor/document"
)

// dispute lists the parts of an object that have no one value in the base, because
// the base records a conflict there and both sides have settled it. A side that
// matches the base has then made a choice, and must not count as unchanged.
//
// Git makes such a base when two branches have several common ancestors: it merges
// those with the driver, and uses the result even if it has conflicts.
type dispute struct {
	paths [][]string
	cells map[document.ChunkPos]map[int]bool
	// parent and order are the object's place in the tree and among its siblings.
	parent, order bool
}

func (m *merger) findDisputes() {
	m.disputes = map[document.ID]dispute{}
	m.addDisputes(document.ID{}, [3]document.Object{m.sides[base].Settings(), m.sides[ours].Settings(), m.sides[theirs].Settings()})
	for _, id := range m.ids {
		m.addDisputes(id, m.versions(id))
	}
}

// addDisputes leaves a deletion itself alone: dropping its record changes the object,
// which conflicts with deleting it.
func (m *merger) addDisputes(id document.ID, v [3]document.Object) {
	for _, c := range Recorded(id, extrasOf(v[base])) {
		if slices.Contains(extrasOf(v[ours]), c.stored) || slices.Contains(extrasOf(v[theirs]), c.stored) {
			continue
		}
		switch c.record.Kind {
		case valueConflict:
			m.dispute(id, func(d *dispute) { d.paths = append(d.paths, c.record.Path) })
		case cellConflict:
			m.dispute(id, func(d *dispute) { d.addCells(c.Cells()) })
		case moveConflict, deleteConflict:
			for _, place := range c.record.Moves {
				if o := m.sides[base].Object(document.ID(place.Object)); o != nil && o.Head().Parent != document.ID(place.Parent) {
					m.dispute(o.Head().ID, func(d *dispute) { d.parent = true })
				}
			}
		case orderConflict:
			for _, child := range c.record.Order {
				m.dispute(document.ID(child), func(d *dispute) { d.order = true })
			}
		}
	}
}

func (m *merger) dispute(id document.ID, add func(*dispute)) {
	d := m.disputes[id]
	add(&d)
	m.disputes[id] = d
}

func (d *dispute) addCells(rows []image.Rectangle) {
	if d.cells == nil {
		d.cells = map[document.ChunkPos]map[int]bool{}
	}
	for _, row := range rows {
		for x := row.Min.X; x < row.Max.X; x++ {
			at, i := document.Locate(image.Pt(x, row.Min.Y))
			if d.cells[at] == nil {
				d.cells[at] = map[int]bool{}
			}
			d.cells[at][i] = true
		}
	}
}

// extrasOf includes those of a sheet's tileset, where a tileset file has its conflicts.
func extrasOf(o document.Object) document.Extras {
	if o == nil {
		return nil
	}
	if sheet, ok := o.(*document.Sheet); ok && sheet.Tileset != nil {
		return slices.Concat(sheet.Extra, sheet.Tileset.Extra)
	}
	return o.Head().Extra
}
