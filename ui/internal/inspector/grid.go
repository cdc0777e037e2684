package inspector

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// grid appends the rows for the shape and size of the cells of a layer, or of those that a level gives to new layers.
func grid[O document.Object](g *page, now document.Grid, at func(O) *document.Grid) {
	g.Choice("Kind", kit.Index(property(g, "grid", func(o O) document.GridKind { return at(o).Kind }, func(o O, kind document.GridKind) {
		at(o).Kind = kind
		if kind == document.Hexagonal && at(o).HexSide == 0 {
			at(o).HexSide = at(o).Cell.Y / 2
		}
	})), "Orthogonal", "Isometric", "Staggered", "Hexagonal")
	side := kit.Range{Min: 1, Max: document.MaxCellSize, Whole: true}
	g.Numbers("Cell size", "W H", side,
		kit.Float(member(g, "cell size", func(o O) *int { return &at(o).Cell.X })),
		kit.Float(member(g, "cell size", func(o O) *int { return &at(o).Cell.Y })))
	either := func(label string, value kit.Binding[bool], no, yes string) {
		g.Choice(label, kit.Convert(value, func(b bool) int { return map[bool]int{true: 1}[b] }, func(i int) bool {
			return i == 1
		}), no, yes)
	}
	switch now.Kind {
	case document.Orthogonal:
		g.Choice("Draw order", kit.Index(member(g, "draw order", func(o O) *document.DrawOrder { return &at(o).Order })),
			"Right, down", "Right, up", "Left, down", "Left, up").Help("Which of two overlapping tiles is in front")
		g.Numbers("Skew", "X Y", kit.Range{Min: -document.MaxCellSize, Max: document.MaxCellSize, Whole: true},
			kit.Float(member(g, "skew", func(o O) *int { return &at(o).Skew.X })),
			kit.Float(member(g, "skew", func(o O) *int { return &at(o).Skew.Y }))).
			Help("Makes the grid oblique: how far each row lies to the right of the last, and each column below the last")
	case document.Hexagonal:
		g.Number("Side", kit.Float(member(g, "hexagon side", func(o O) *int { return &at(o).HexSide })), side).
			Help("The length of a hexagon's straight sides")
		fallthrough
	case document.Staggered:
		either("Stagger", member(g, "stagger", func(o O) *bool { return &at(o).StaggerX }), "Rows", "Columns")
		either("Shifted", member(g, "stagger", func(o O) *bool { return &at(o).StaggerEven }), "Odd", "Even")
	}
}

func (g layerRows) bounds(l layer) {
	now := func() image.Rectangle {
		r, _ := common(g.page, func(l layer) image.Rectangle { return l.Bounds }, same)
		return r
	}
	set := func(r image.Rectangle) {
		g.work.Log.Report(g.doc.Do("Set layer size", func(tx *undo.Tx) { edit.SetBounds(tx, l.ID, r) }))
	}
	g.Check("Infinite", kit.Accessors(func() bool { return now().Empty() }, func(infinite bool) {
		if infinite {
			set(image.Rectangle{})
		} else if r := g.level().UsedBounds(l.ID).Union(g.level().Settings().Bounds); !r.Empty() {
			set(r)
		} else {
			set(image.Rect(0, 0, 32, 32))
		}
	}))
	if l.Bounds.Empty() {
		return
	}
	resize := func(w, h int) { set(image.Rectangle{Min: now().Min, Max: now().Min.Add(image.Pt(w, h))}) }
	g.Numbers("Size", "W H", kit.Range{Min: 1, Max: document.MaxCoordinate, Whole: true},
		kit.Float(kit.Accessors(func() int { return now().Dx() }, func(w int) { resize(w, now().Dy()) })),
		kit.Float(kit.Accessors(func() int { return now().Dy() }, func(h int) { resize(now().Dx(), h) })),
	).Help("In cells. What falls outside is erased")
}
