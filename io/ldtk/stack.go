package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/ldtk/internal/generate"
	"fio-editor/io/ldtk/internal/schema"
)

const (
	// maxDrift is how many cells a tile may lie from the one that it is stacked on.
	maxDrift = 2
	// maxPasses is the most tile layers that one of LDtk's is spread over.
	maxPasses = 32
	// maxCompared is how many of the latest tiles in a place a new one is compared with.
	maxCompared = 64
)

// tileStack paints the tiles of one of LDtk's layers so that they cover each
// other as they do there. LDtk draws them in the order of the list, each with
// its own opacity, and a level row by row. So a tile that must cover one of a
// later cell is stacked on that cell, and a further layer is begun for another
// opacity or a cell too far away.
type tileStack struct {
	*reader
	start  func() *document.Layer
	passes []pass
	// drawn lists the tiles so far by the squares, of a tile's size, that they touch.
	drawn map[image.Point][]drawnTile
	side  int
	// ruled is set for a layer that follows rules. It stays one layer, and holds its tiles as the rules would.
	ruled  bool
	placed []rules.Placed
}

// pass is one of the layers.
type pass struct {
	layer    *document.Layer
	alpha    float64
	occupied map[image.Point]bool
}

type drawnTile struct {
	area image.Rectangle
	pass int
	cell image.Point
}

func (s *tileStack) paint(from schema.Layer, def schema.LayerDef, tiles []schema.Tile) {
	if len(tiles) == 0 {
		s.begin(1)
		return
	}
	var set *tileset
	if from.Tileset != nil {
		set = s.tilesets[*from.Tileset]
	}
	if set == nil || set.path == "" {
		s.warn("the tiles of layer %q are left out, since their tileset has no image here", from.Identifier)
		s.begin(1)
		return
	}
	if from.GridSize < 1 {
		s.begin(1) // which refuses the grid
		return
	}
	s.drawn, s.side = map[image.Point][]drawnTile{}, set.side
	shift, lean := tileShift(def, from.GridSize, set.side)
	if s.ruled {
		s.begin(1)
		defer s.putRuled()
	}
	for _, t := range tiles {
		px, src := image.Pt(int(t.Px[0]), int(t.Px[1])), image.Pt(int(t.Src[0]), int(t.Src[1]))
		cell, size := s.tile(set, image.Rectangle{Min: src, Max: src.Add(image.Pt(set.side, set.side))}, lean)
		if cell.Empty() {
			continue
		}
		// A tile that the image's edge cuts short keeps its place within the whole one.
		orient, corner := document.Orient(t.F&3), px.Add(shift)
		if orient&document.FlipX != 0 {
			corner.X += set.side - size.X
		}
		if orient&document.FlipY != 0 {
			corner.Y += set.side - size.Y
		}
		area := image.Rectangle{Min: corner, Max: corner.Add(size)}
		px = image.Pt(area.Min.X, area.Max.Y-set.side).Sub(shift)
		s.place(cell.WithOrient(orient), px, area, opacity(t.A), from.GridSize)
		if s.err != nil {
			return
		}
	}
	if len(s.passes) == 0 {
		s.begin(1)
	}
}

// tileShift returns what leads from a cell's top left to its tile's, and from where the level would put that.
func tileShift(def schema.LayerDef, grid, side int) (shift, lean image.Point) {
	lean = generate.Lean(pivotOf(def.TilePivotX, def.TilePivotY), grid, side)
	return lean.Add(image.Pt(0, grid-side)), lean
}

func (s *tileStack) putRuled() {
	layer := s.passes[0].layer
	if s.err != nil {
		return
	}
	rules.Stack(layer.Grid, layer.Bounds, s.placed)
	// A chunk lists its stacked tiles cell by cell, as it does after an edit.
	slices.SortStableFunc(s.placed, func(a, b rules.Placed) int { return rowOrder(a.At, b.At) })
	for _, t := range s.placed {
		s.put(s.passes[0], t)
	}
}

// begin adds a layer over the others.
func (s *tileStack) begin(alpha float64) {
	l := s.start()
	l.Opacity *= alpha
	if len(s.passes) > 0 {
		l.Name = fmt.Sprint(l.Name, " ", len(s.passes)+1)
	}
	s.add(l)
	s.passes = append(s.passes, pass{l, alpha, map[image.Point]bool{}})
}

// place paints a tile that covers area, and would lie right in a cell whose corner is px.
func (s *tileStack) place(c document.Cell, px image.Point, area image.Rectangle, alpha float64, grid int) {
	if len(s.passes) == 0 {
		s.begin(alpha)
		if s.err != nil {
			return
		}
	}
	home := image.Pt(floorDiv(px.X+grid/2, grid), floorDiv(px.Y+grid/2, grid))
	if b := s.passes[0].layer.Bounds; !b.Empty() {
		home = image.Pt(min(max(home.X, b.Min.X), b.Max.X-1), min(max(home.Y, b.Min.Y), b.Max.Y-1))
	} else if !s.passes[0].layer.Holds(home) {
		s.fail("layer %q has a tile more than %d cells from its origin", s.passes[0].layer.Name, document.MaxCoordinate)
		return
	}
	if s.ruled {
		s.placed = append(s.placed, rules.Placed{Cell: c, At: home, Offset: px.Sub(home.Mul(grid)), Fade: rules.Fade(alpha)})
		return
	}
	t := drawnTile{area: area, cell: home}
	s.squares(area, func(square image.Point) {
		list := s.drawn[square]
		for _, under := range list[max(len(list)-maxCompared, 0):] {
			if under.area.Overlaps(area) && cmp.Or(cmp.Compare(under.pass, t.pass), rowOrder(under.cell, t.cell)) > 0 {
				t.pass, t.cell = under.pass, under.cell
			}
		}
	})
	if rowOrder(t.cell, home) < 0 {
		t.cell = home
	}
	if d := t.cell.Sub(home); max(d.X, -d.X, d.Y) > maxDrift {
		t.pass, t.cell = t.pass+1, home
	}
	for t.pass < len(s.passes) && s.passes[t.pass].alpha != alpha {
		t.pass, t.cell = t.pass+1, home
	}
	if t.pass == maxPasses {
		t.pass--
		s.warn("the tiles of layer %q differ too much in opacity and order for %d layers; some are not drawn as in LDtk",
			s.passes[0].layer.Name, maxPasses)
	} else if t.pass == len(s.passes) {
		s.begin(alpha)
	}
	s.squares(area, func(square image.Point) { s.drawn[square] = append(s.drawn[square], t) })
	s.put(s.passes[t.pass], rules.Placed{Cell: c, At: t.cell, Offset: px.Sub(t.cell.Mul(grid))})
}

// put makes a tile the cell's own if nothing is there that it must cover.
func (s *tileStack) put(p pass, t rules.Placed) {
	if !s.roomFor(p.layer, t.At) {
		return
	}
	if t.Plain() && !p.occupied[t.At] {
		s.builder.SetCell(p.layer.ID, t.At, t.Cell)
	} else {
		s.builder.AddFaded(p.layer.ID, t.At, vec(t.Offset.X, t.Offset.Y), t.Cell, t.Fade)
	}
	p.occupied[t.At] = true
}

func (s *tileStack) squares(area image.Rectangle, visit func(image.Point)) {
	for y := floorDiv(area.Min.Y, s.side); y*s.side < area.Max.Y; y++ {
		for x := floorDiv(area.Min.X, s.side); x*s.side < area.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}

func rowOrder(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func floorDiv(a, b int) int { return int(math.Floor(float64(a) / float64(b))) }
