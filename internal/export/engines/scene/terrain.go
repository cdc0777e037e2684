package scene

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/bake"
	"fio-editor/internal/terrain/edits"
	"fio-editor/projection"
)

// addTerrain gives n the baked area of a terrain layer.
func (b *builder) addTerrain(n *Node, layer *document.Layer, l *projection.Layer) error {
	provider, ok := b.Assets.(terrain.Provider)
	if !l.Shows() {
		return nil
	} else if !ok {
		b.lose(lostTerrain, strconv.Quote(layer.Name))
		return nil
	}
	edited := bake.Edits{Grid: l.Land.EditGrid, Table: l.Land.Edits}
	sheet, err := bake.ReadGrid(layer.Land, edited, bake.Options{
		Sources:  provider.Terrain().Sources,
		Progress: func(int, int) error { return b.Progress() },
	})
	if faults, ok := errors.AsType[bake.Faults](err); ok {
		for _, fault := range faults {
			b.lose(lostTerrain, fmt.Sprintf("%q (%v)", layer.Name, fault))
		}
		return nil
	}
	if err == nil {
		err = b.checkRoomFor(len(sheet.Heights))
	}
	if err != nil {
		return err
	}
	g := grid{sheet, &l.Land, edited.Field()}
	indices := g.triangles()
	if len(indices) == 0 {
		b.lose(lostTerrain, strconv.Quote(layer.Name))
		return nil
	}
	picture := &Picture{Name: n.Name, Image: g.picture(&b.tables.Art)}
	n.Mesh, n.Translation = &Mesh{Name: n.Name}, metres(l.Origin)
	p := b.part(n.Mesh, Material{Name: n.Name, Picture: picture, Clamp: [2]bool{true, true}, Color: white})
	for y := range g.Cells.Y + 1 {
		for x := range g.Cells.X + 1 {
			uv := document.Vec2{g.Columns[x], g.Rows[y]}
			p.Vertices = append(p.Vertices, vertex(g.corner(x, y).Sub(l.Origin), g.normal(x, y), uv))
		}
	}
	p.Indices, b.vertices = indices, b.vertices+len(p.Vertices)
	return nil
}

const lostTerrain = "terrain that cannot be read has no mesh"

// grid is a sheet of terrain in the world.
type grid struct {
	*bake.Grid
	terrain *projection.Terrain
	edits   edits.Field
}

// height is the datum where there is no ground.
func (g grid) height(x, y int) float64 {
	if h := g.Heights[y*(g.Cells.X+1)+x]; !math.IsNaN(h) {
		return h
	}
	return g.terrain.Datum
}

// corner takes one past the edge for that on it.
func (g grid) corner(x, y int) document.Vec3 {
	x, y = min(max(x, 0), g.Cells.X), min(max(y, 0), g.Cells.Y)
	return g.terrain.ToWorld(g.Place(x, y), g.height(x, y))
}

func (g grid) normal(x, y int) document.Vec3 {
	return g.corner(x+1, y).Sub(g.corner(x-1, y)).Cross(g.corner(x, y-1).Sub(g.corner(x, y+1))).Normalize()
}

// triangles splits each cell that has ground from north-west to south-east.
func (g grid) triangles() (indices []uint32) {
	row := uint32(g.Cells.X + 1)
	for y := range uint32(g.Cells.Y) {
		for x := range row - 1 {
			i, middle := y*row+x, g.At((g.Columns[x]+g.Columns[x+1])/2, (g.Rows[y]+g.Rows[y+1])/2)
			if !math.IsNaN(g.Heights[i]+g.Heights[i+1]+g.Heights[i+row]+g.Heights[i+row+1]) && !g.edits.Hole(middle) {
				indices = append(indices, i, i+row, i+row+1, i, i+row+1, i+1)
			}
		}
	}
	return indices
}
