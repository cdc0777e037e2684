package tiletool

import (
	"errors"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Autotile is the tool that paints with an autotile set, and mends the tiles around its stroke.
var Autotile = &tool.Descriptor{
	// Users' key bindings are stored under this ID.
	ID: "terrain", Name: "Autotile Brush", Tip: "Tiled calls it the terrain brush",
	Icon: "terrain", Section: "paint", Keys: []string{"T"},
	Layers: tool.CellLayers(), Panel: tool.TilesPanel,
	Requires: tool.Requirement{Met: hasAutotiles, Needs: "Make an autotile set with Tiles → Edit Tileset"},
	Options:  withMirror(SizeOption),
	New:      func() tool.Tool { return &autotileTool{} },
}

func hasAutotiles(s *session.Session) bool {
	return slices.ContainsFunc(s.Level().Sheets(), func(sheet *document.Sheet) bool {
		set := s.Level().Tileset(sheet.Key)
		return set != nil && len(set.Terrains) > 0
	})
}

// ChooseAutotile makes an autotile what is painted: by the active tool if that
// fills areas, and otherwise by the autotile brush.
func ChooseAutotile(ctl *tool.Controller, choice session.AutotileChoice) {
	ctl.Stamp.SetAutotile(choice)
	if !ctl.Active().Offers(fillOption) {
		ctl.Use(Autotile)
	}
}

type autotileTool struct{ lastGaps }

func (t *autotileTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err == nil {
		err = autotileReady(ctl)
	}
	if err != nil {
		return nil, err
	}
	from, gaps := at.Picture, newGaps(at)
	return stroke{
		at: at, fine: true, finish: func() { t.keep(gaps) },
		restart: func() { clear(gaps.marks) },
		cursor: func(at tool.Cursor, marks *overlay.List) {
			at.Mark(marks)
			gaps.Mark(marks)
		},
		apply: func(tx *undo.Tx, now tool.Cursor, path []image.Point) {
			if p.Has(tool.Shift) {
				// A straight line starts at the same part of its first cell as it ends in its last.
				from = now.Picture.Add(at.Layer.Grid.Center(path[0]).Sub(at.Layer.Grid.Center(now.Cell)))
			}
			now.Paint(tx, autotiled(now, spotsAlong(now, from, p.Has(tool.Ctrl)), gaps))
			from = now.Picture
		},
	}.begin("Paint autotile", p), nil
}

func (*autotileTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return
	}
	if autotileReady(ctl) == nil {
		g := at.Layer.Grid
		from := at.Picture.Add(g.Center(pendingPath(at, p)[0]).Sub(g.Center(at.Cell)))
		previewAutotile(at, marks, spotsAlong(at, from, p.Has(tool.Ctrl)))
	}
	at.MarkCells(marks, overlay.Hover, brushCells(at, at.Cell), false)
}

func (t *autotileTool) Hint(ctl *tool.Controller) string {
	if t.gaps.current() {
		return t.gaps.describe()
	}
	if err := autotileReady(ctl); err != nil {
		return tool.Sentence(err)
	}
	return "Drag: paint the autotile   Ctrl: whole cells   Shift: line   Right-click: take the autotile   " +
		"{tool.smaller} and {tool.larger}: size"
}

func (*autotileTool) PressRight(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.CursorAt(ctl, p)
	take := func(at tool.Cursor, _ *edit.Region) error { return pickAutotile(at) }
	return &rightDrag{span{at, at.Cell}, overlay.Hover, take}, err
}

func autotileReady(ctl *tool.Controller) error {
	choice := ctl.Stamp.Autotile()
	if l := ctl.Layer(); l != nil && l.Kind == document.ValueLayer {
		return errors.New("autotiles are painted on tile layers")
	}
	set := ctl.Level().Tileset(choice.Sheet)
	if set == nil || choice.Set >= len(set.Terrains) || int(choice.Autotile) > len(set.Terrains[choice.Set].Terrains) {
		return errors.New("no tileset has an autotile set yet; mark one with Tiles → Edit Tileset")
	}
	return nil
}

func autotileBrush(at tool.Cursor) autotile.Brush {
	choice := at.Controller.Stamp.Autotile()
	return autotile.Brush{
		Level: at.Controller.Level(), Layer: at.Layer, Sheet: choice.Sheet, Set: choice.Set,
		Autotile: choice.Autotile, Seed: at.Controller.Seed(),
	}
}

// autotiled returns the cells that painting the autotile on spots changes, and notes the gaps that it leaves.
func autotiled(at tool.Cursor, spots []autotile.Spot, gaps *autotileGaps) []document.PlacedCell {
	result := autotileBrush(at).Continue(spots, gaps.takeNear(spots))
	gaps.add(result.Gaps)
	cells := at.Grounded(result.Cells)
	for i, c := range cells {
		if palette := at.Controller.Stamp.Palette(); palette != 0 && !c.Cell.Empty() {
			cells[i].Cell = c.Cell.WithPalette(palette)
		}
	}
	return cells
}

// previewAutotile shows what painting the autotile on spots would do.
func previewAutotile(at tool.Cursor, marks *overlay.List, spots []autotile.Spot) {
	gaps := newGaps(at)
	at.Ghost(marks, autotiled(at, spots, gaps))
	gaps.Mark(marks)
}

func wholeCells(region *edit.Region) []autotile.Spot {
	var spots []autotile.Spot
	for p := range region.All() {
		spots = append(spots, autotile.Spot{Cell: p, Index: autotile.WholeCell})
	}
	return spots
}

// spotsAlong returns what a stroke from a point of the picture to the cursor
// paints. A brush of size 1 paints single corners or edges.
func spotsAlong(at tool.Cursor, from document.Vec2, whole bool) []autotile.Spot {
	g := at.Layer.Grid
	if whole || Size.Get(at.Controller) > 1 {
		return wholeCells(brushCells(at, edit.Line(g, g.CellAt(from), at.Cell)...))
	}
	brush, d := autotileBrush(at), at.Picture.Sub(from)
	steps := int(4*d.Len()/min(g.Size()[0], g.Size()[1])) + 1
	mirror := mirrorOf(at.Controller)
	var spots []autotile.Spot
	for _, flip := range append(mirror.Flips(), 0) {
		for i := range steps + 1 {
			next := brush.SpotAt(mirror.Point(from.Add(d.Mul(float64(i)/float64(steps))), flip), false)
			if len(spots) == 0 || next != spots[len(spots)-1] {
				spots = append(spots, next)
			}
		}
	}
	return spots
}

// pickAutotile chooses the autotile that most of the tile at the cursor shows.
func pickAutotile(at tool.Cursor) error {
	cell := at.Content()
	if set := at.Controller.Level().Tileset(cell.Sheet()); set != nil {
		for i, autotiles := range set.Terrains {
			for _, marked := range autotiles.Marks {
				if marked.Tile == cell.Tile() {
					ChooseAutotile(at.Controller, session.AutotileChoice{Sheet: cell.Sheet(), Set: i, Autotile: commonest(marked.Wang)})
					return nil
				}
			}
		}
	}
	return errors.New("that tile belongs to no autotile set")
}

func commonest(w document.Wang) uint8 {
	var counts [256]int
	best := uint8(1)
	for _, kind := range w {
		counts[kind]++
		if kind != 0 && counts[kind] > counts[best] {
			best = kind
		}
	}
	return best
}
