package tool

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/viewport/overlay"
)

// maxMarkedGaps bounds the marks of a stroke that lacks a tile for most of its cells.
const maxMarkedGaps = 2048

// terrainGaps is the cells of a stroke for which its terrain set has no tile.
type terrainGaps struct {
	at      spot
	kind    document.TerrainKind
	terrain uint8
	marks   map[image.Point]document.Wang
	// revision is that of the session when the stroke ended. The gaps show until it changes.
	revision int
}

func (at spot) newGaps() *terrainGaps {
	choice := at.s.options.Terrain
	kind := at.s.Level().Tileset(choice.Sheet).Terrains[choice.Set].Kind
	return &terrainGaps{at: at, kind: kind, terrain: choice.Terrain, marks: map[image.Point]document.Wang{}}
}

// update takes in what painting on more spots has left missing.
func (g *terrainGaps) update(spots []autotile.Spot, gaps []autotile.Gap) {
	for i := 0; i < len(spots) && len(g.marks) > 0; i++ {
		for n := range 9 {
			delete(g.marks, g.at.layer.Grid.Step(spots[i].Cell, image.Pt(n%3-1, n/3-1)))
		}
	}
	for _, gap := range gaps {
		if g.at.allows(gap.At) && len(g.marks) < maxMarkedGaps {
			g.marks[gap.At] = gap.Wang
		}
	}
}

// keep leaves the gaps of a finished stroke on show.
func (g *terrainGaps) keep() {
	g.revision = g.at.s.revision
	g.at.s.gaps = g
}

// current reports whether there are gaps, and nothing has happened since their stroke.
func (g *terrainGaps) current() bool {
	return g != nil && len(g.marks) > 0 && g.revision == g.at.s.revision
}

// mark outlines each cell, and tints the corners and edges at which it needs the terrain.
func (g *terrainGaps) mark(marks *overlay.List) {
	brush := autotile.Brush{Layer: g.at.layer}
	grid := g.at.layer.Grid
	byRow := func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
	for _, cell := range slices.SortedFunc(maps.Keys(g.marks), byRow) {
		corners := g.at.corners(cell)
		marks.Outline(overlay.Danger, corners...)
		var middle document.Vec3
		for _, corner := range corners {
			middle = middle.Add(corner.Mul(1 / float64(len(corners))))
		}
		toward := func(position int) document.Vec3 {
			to := brush.Position(autotile.Spot{Cell: cell, Index: position % 8})
			return middle.Add(g.at.layer.Plane.ToWorld(to.Sub(grid.Center(cell))))
		}
		for i, terrain := range g.marks[cell] {
			if terrain != 0 && (g.terrain == 0 || terrain == g.terrain) {
				marks.Fill(overlay.Danger, middle, toward(i+7), toward(i), toward(i+1))
			}
		}
	}
}

// describe names the missing shapes.
func (g *terrainGaps) describe() string {
	const mostNamed = 4
	names := map[string]bool{}
	for _, wang := range g.marks {
		names[autotile.ShapeName(g.kind, wang, g.terrain)] = true
	}
	list := slices.Sorted(maps.Keys(names))
	if len(list) > mostNamed {
		list = append(list[:mostNamed], fmt.Sprintf("%d more", len(list)-mostNamed))
	}
	return "The red cells need tiles that this terrain set lacks: " + strings.Join(list, ", ") + ". Mark them in Tiles → Edit Tileset"
}
