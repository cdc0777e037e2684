package scriptapi

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/script"
)

// maxListedCells is the most selected cells that fit into a script's memory as a list.
const maxListedCells = Memory / 1024

func selectionFunctions() []function {
	selected := func(r *Run) []document.Object { return edit.Subtrees(r.target.Level, r.target.objects) }
	return []function{
		{
			Name: "selection.layer", Doc: "Returns the active layer. A check or a format has none.", Results: params("layer", "Layer?"),
			Run: reading(func(r *Run, c *call) error { return c.Return(r.object(r.target.layer)) }),
		},
		{
			Name: "selection.entities", Doc: "Lists the selected entities, with those in selected groups.", Results: params("entities", "Entity[]"),
			Run: reading(func(r *Run, c *call) error { return c.Return(objectsOf[*document.Entity](r, c, selected(r))) }),
		},
		{
			Name: "selection.brushes", Doc: "Lists the selected brushes, with those of selected groups and entities.",
			Results: params("brushes", "Brush[]"),
			Run:     reading(func(r *Run, c *call) error { return c.Return(objectsOf[*document.Brush](r, c, selected(r))) }),
		},
		{
			Name: "selection.set", Doc: "Selects objects, and no others.", Params: params("objects", "(Entity|Brush)[]"),
			Run: editing(func(r *Run, c *call) error {
				ids, err := r.idsOf(c.Arg(0))
				if err == nil {
					r.target.objects, r.selected.objects = distinct(ids), true
				}
				return err
			}),
		},
		{
			Name: "selection.bounds", Doc: "Returns the range around the selected cells. Its width is 0 if there are none.", Results: rectangle,
			Run: reading(func(r *Run, c *call) error { return returnRectangle(c, r.target.cells.Bounds()) }),
		},
		{
			Name: "selection.cells", Doc: "Lists the selected cells.", Results: params("cells", "Point[]"),
			Run: reading(func(r *Run, c *call) error {
				if r.target.cells.Len() > maxListedCells {
					return fmt.Errorf("more than %d cells are selected; use selection.bounds", maxListedCells)
				}
				cells := slices.Collect(r.target.cells.All())
				return c.Return(listOf(c, cells, func(p image.Point) script.Value { return r.cellPoint(p.X, p.Y) }))
			}),
		},
		{
			Name: "selection.set_cells", Doc: "Selects cells, and no others.", Params: params("cells", "Point[]"),
			Run: editing(func(r *Run, c *call) error {
				region := new(edit.Region)
				for _, cell := range r.items(c.Arg(0)) {
					region.Add(r.cellOf(cell))
				}
				r.target.cells, r.selected.cells = region, true
				return nil
			}),
		},
		{
			Name: "selection.stamp", Doc: "Returns what the user has picked to paint the active layer with: the first tile, or the value.",
			Results: params("content", "Tile|integer?"),
			Run:     reading(func(r *Run, c *call) error { return c.Return(r.content(r.target.stamp)) }),
		},
		{
			Name: "selection.autotile", Doc: "Returns the name of the autotile that the user has picked in place of a tile.",
			Results: params("name", "string?"),
			Run: reading(func(r *Run, c *call) error {
				for _, a := range r.autotiles() {
					if a.AutotileChoice == r.target.autotile {
						return c.Return(script.String(a.name))
					}
				}
				return c.Return(script.Value{})
			}),
		},
	}
}

func distinct(ids []document.ID) []document.ID {
	seen := make(map[document.ID]bool, len(ids))
	return slices.DeleteFunc(ids, func(id document.ID) bool {
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}
