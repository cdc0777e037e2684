package tiletool

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// maxMarkedGaps bounds the marks of a stroke that lacks a tile for most of its cells.
const maxMarkedGaps = 2048

// autotileGaps is the cells of a stroke for which its autotile set has no tile.
type autotileGaps struct {
	at      tool.Cursor
	kind    document.AutotileSetKind
	painted uint8 // the type, as in [document.Wang]
	marks   map[image.Point]document.Wang
	// revision is that of the session when the stroke ended. The gaps show until it changes.
	revision int
}

func newGaps(at tool.Cursor) *autotileGaps {
	choice := at.Controller.Stamp.Autotile()
	kind := at.Controller.Level().Tileset(choice.Sheet).Terrains[choice.Set].Kind
	return &autotileGaps{at: at, kind: kind, painted: choice.Autotile, marks: map[image.Point]document.Wang{}}
}

// takeNear removes and returns the gaps that painting on spots may close.
func (g *autotileGaps) takeNear(spots []autotile.Spot) (near []autotile.Gap) {
	for i := 0; i < len(spots) && len(g.marks) > 0; i++ {
		for n := range 9 {
			cell := g.at.Layer.Grid.Step(spots[i].Cell, image.Pt(n%3-1, n/3-1))
			if wang, ok := g.marks[cell]; ok {
				near = append(near, autotile.Gap{At: cell, Wang: wang})
				delete(g.marks, cell)
			}
		}
	}
	return near
}

func (g *autotileGaps) add(gaps []autotile.Gap) {
	for _, gap := range gaps {
		if g.at.Allows(gap.At) && len(g.marks) < maxMarkedGaps {
			g.marks[gap.At] = gap.Wang
		}
	}
}

// current reports whether there are gaps, and nothing has happened since their stroke.
func (g *autotileGaps) current() bool {
	return g != nil && len(g.marks) > 0 && g.revision == g.at.Controller.Revision()
}

// Mark outlines each cell, and tints the corners and edges at which it needs the autotile.
func (g *autotileGaps) Mark(marks *overlay.List) {
	brush := autotile.Brush{Layer: g.at.Layer}
	grid := g.at.Layer.Grid
	byRow := func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
	for _, cell := range slices.SortedFunc(maps.Keys(g.marks), byRow) {
		corners := g.at.Corners(cell)
		marks.Outline(overlay.Danger, corners...)
		var middle document.Vec3
		for _, corner := range corners {
			middle = middle.Add(corner.Mul(1 / float64(len(corners))))
		}
		toward := func(position int) document.Vec3 {
			to := brush.Position(autotile.Spot{Cell: cell, Index: position % 8})
			return middle.Add(g.at.Layer.Plane.ToWorld(to.Sub(grid.Center(cell))))
		}
		for i, needed := range g.marks[cell] {
			if needed != 0 && (g.painted == 0 || needed == g.painted) {
				marks.Fill(overlay.Danger, middle, toward(i+7), toward(i), toward(i+1))
			}
		}
	}
}

// describe names the missing shapes.
func (g *autotileGaps) describe() string {
	const mostNamed = 4
	names := map[string]bool{}
	for _, wang := range g.marks {
		names[autotile.ShapeName(g.kind, wang, g.painted)] = true
	}
	list := slices.Sorted(maps.Keys(names))
	if len(list) > mostNamed {
		list = append(list[:mostNamed], fmt.Sprintf("%d more", len(list)-mostNamed))
	}
	return "The red cells need tiles that this autotile set lacks: " + strings.Join(list, ", ") + ". Mark them in Tiles → Edit Tileset"
}

// lastGaps is the part of a tool that leaves the gaps of its last stroke on show.
type lastGaps struct{ gaps *autotileGaps }

func (l *lastGaps) keep(gaps *autotileGaps) {
	gaps.revision = gaps.at.Controller.Revision()
	l.gaps = gaps
}

func (l *lastGaps) Mark(ctl *tool.Controller, marks *overlay.List, _ pick.View) {
	if !ctl.Busy() && l.gaps.current() {
		l.gaps.Mark(marks)
	}
}
