package command

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// ReplaceWithInstance swaps what an extract was made from for an instance of
// the prefab that it was saved as, and selects that.
func ReplaceWithInstance(s *session.Session, x *prefab.Extract, p *prefab.Prefab) error {
	var id document.ID
	err := s.Do("Make prefab "+prefab.Title(p.File), func(tx *undo.Tx) { id = x.Replace(tx, p, s.ParentForNew(tx)) })
	if err == nil {
		s.Selection.SetRegion(nil)
		s.Selection.Set(id)
	}
	return err
}

// RevertInstances drops the overrides of the instances that objects are or lie in. Load gives the prefab of a file.
func RevertInstances(s *session.Session, ids []document.ID, load func(document.Path) (*prefab.Prefab, error)) error {
	return editInstances(s, "Revert instance", ids, func(tx *undo.Tx, g *document.Group) {
		p, err := load(g.Instance.Prefab)
		tx.Fail(err)
		if err == nil {
			prefab.Revert(tx, g.ID, p)
		}
	})
}

// UnlinkInstances makes plain groups of the instances that objects are or lie in.
func UnlinkInstances(s *session.Session, ids []document.ID) error {
	return editInstances(s, "Unlink instance", ids, func(tx *undo.Tx, g *document.Group) { prefab.Unlink(tx, g.ID) })
}

func editInstances(s *session.Session, step string, ids []document.ID, change func(*undo.Tx, *document.Group)) error {
	var groups []*document.Group
	for _, id := range ids {
		if g := s.Level().InstanceOf(id); g != nil && !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	return s.Do(step, func(tx *undo.Tx) {
		for _, g := range groups {
			change(tx, g)
		}
	})
}

// PrefabPart is something that may go into a new prefab: objects, or the selected cells of a layer.
type PrefabPart struct {
	Title   string
	Wanted  bool
	Objects []document.ID
	Layer   *document.Layer
}

// PrefabParts lists the selected objects, and what the selected cells hold: each
// layer's tiles, and the objects that stand there.
func PrefabParts(s *session.Session) (parts []*PrefabPart) {
	level := s.Level()
	selected, cells := s.Selection.IDs(), s.Selection.Region()
	if len(selected) > 0 {
		parts = append(parts, &PrefabPart{Title: "The selection: " + s.Describe(selected), Wanted: true, Objects: selected})
	}
	grid := s.Layer()
	if grid == nil || !grid.Kind.HasCells() {
		grid = document.NewLayer(document.ID{}, document.TileLayer, "", level.Settings())
	}
	standsOnCells := func(id document.ID) bool {
		box := s.Tables.BoundsOf(level, []document.ID{id})
		return !box.Empty() && cells.Has(grid.Grid.CellAt(level.Placement(grid).ToPicture(box.Center())))
	}
	var standing []document.ID
	for _, l := range slices.Backward(level.Layers()) {
		if cells.Empty() || l.Plane != grid.Plane {
			continue
		}
		place := level.Placement(l)
		usable := (!place.Hidden || l.Kind == document.ValueLayer) && !place.Locked && place.Parallax == level.Placement(grid).Parallax
		if tiles, loose := (edit.Cutout{Level: level, Layer: l, Region: cells}).Count(); tiles+loose > 0 && l.Grid == grid.Grid {
			parts = append(parts, &PrefabPart{Title: fmt.Sprintf("Cells of %s: %d", l.Name, tiles+loose), Wanted: usable, Layer: l})
		}
		if l.Kind != document.ObjectLayer || !usable {
			continue
		}
		for _, id := range level.Children(l.ID) {
			if standsOnCells(id) && !level.Locked(id) && !slices.Contains(selected, id) {
				standing = append(standing, id)
			}
		}
	}
	if len(standing) > 0 {
		title := "Standing on those cells: " + s.Describe(standing)
		parts = append(parts, &PrefabPart{Title: title, Wanted: len(selected) == 0, Objects: standing})
	}
	return parts
}

// WantedParts gathers those of the parts that are wanted, with the region of their cells.
func WantedParts(parts []*PrefabPart, cells *edit.Region) prefab.Selection {
	wanted := prefab.Selection{Cells: cells}
	for _, p := range parts {
		if p.Wanted && p.Layer != nil {
			wanted.Layers = append(wanted.Layers, p.Layer.ID)
		} else if p.Wanted {
			wanted.Objects = append(wanted.Objects, p.Objects...)
		}
	}
	return wanted
}
