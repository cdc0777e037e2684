package bake

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// The limits of a [Grid], each way.
const (
	maxCells   = 512
	maxPicture = 2048
)

// Grid is the baked area, or a whole heightmap, as one grid for a mesh. Its columns and rows
// are closer where they pass through edits, so the mesh has those in full and no cracks.
type Grid struct {
	terrain.Area
	Cells image.Point
	// Columns and Rows have the share of the way across and down at which each line lies, from 0 to 1.
	Columns, Rows []float64
	// Even is how many cells it would have without the edits.
	Even image.Point
	// Heights are those of the cells' corners, row by row from the north-west. One is NaN where there is no terrain.
	Heights []float64
	// Imagery covers the area, and is nil if the terrain has none.
	Imagery *image.NRGBA
}

// Place returns where a corner is.
func (s *Grid) Place(x, y int) document.Vec2 {
	return s.At(s.Columns[x], s.Rows[y])
}

// Share is the inverse of [Grid.At].
func (s *Grid) Share(at document.Vec2) document.Vec2 {
	return document.Vec2{(at[0] - s.Min[0]) / (s.Max[0] - s.Min[0]), (s.Max[1] - at[1]) / (s.Max[1] - s.Min[1])}
}

// At returns the place at a share of the way across and down.
func (s *Grid) At(u, v float64) document.Vec2 {
	return document.Vec2{s.Min[0] + u*(s.Max[0]-s.Min[0]), s.Max[1] - v*(s.Max[1]-s.Min[1])}
}

// ReadGrid bakes a terrain, and resamples it. Its errors are those of [Read].
func ReadGrid(l document.TerrainSettings, edited Edits, o Options) (*Grid, error) {
	l.Normals = "" // a mesh has its own
	baked, err := Read(l, o)
	if err != nil {
		return nil, err
	}
	s := &Grid{Area: baked.Extent}
	if !l.Single() {
		var ok bool
		s.Area, ok = Area(l).Within(baked.Extent)
		if !ok {
			return nil, Faults{fmt.Errorf("its baked area, of %g by %g m, holds no ground", l.BakeSize[0], l.BakeSize[1])}
		}
	}
	pyramid, err := baked.pyramid(l.Site)
	if err != nil {
		return nil, Faults{err}
	}
	s.readHeights(pyramid, edited)
	if l.Imagery != "" {
		s.paint(newSampler(pyramid, terrain.Imagery))
	}
	return s, nil
}

func (s *Grid) readHeights(pyramid *terrain.Pyramid, edited Edits) {
	heights, finest, field := newSampler(pyramid, terrain.Heights), terrain.NewHeightfield(pyramid), edited.Field()
	size := s.Max.Sub(s.Min)
	columns, rows := edited.lines(s)
	s.Even = heights.fit(s.Area, maxCells)
	s.Columns = joinLines(s.Even.X, columns, 0.6*edited.Grid.Step/size[0])
	s.Rows = joinLines(s.Even.Y, rows, 0.6*edited.Grid.Step/size[1])
	s.Cells = image.Pt(len(s.Columns)-1, len(s.Rows)-1)
	for y := range s.Rows {
		for x := range s.Columns {
			at, height := s.Place(x, y), math.NaN()
			if t, u, v := heights.tile(at); t != nil {
				height = t.Height(u, v)
			}
			if offset := field.Offset(at); offset != 0 {
				// An offset is measured from the finest heights, and only with those is a yard level.
				if exact, ok := finest.MeshHeight(at); ok {
					height = exact
				}
				height += offset
			}
			s.Heights = append(s.Heights, height)
		}
		finest.Trim()
	}
}

func (s *Grid) paint(from *sampler) {
	size := from.fit(s.Area, maxPicture)
	s.Imagery = image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			c := color.NRGBA{R: 128, G: 128, B: 128}
			if t, u, v := from.tile(s.At((float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y))); t != nil {
				c = t.Pixels.NRGBAAt(min(int(u*float64(t.Side)), t.Side-1), min(int(v*float64(t.Side)), t.Side-1))
			}
			c.A = 255
			s.Imagery.SetNRGBA(x, y, c)
		}
	}
}

// pyramid reads the baked files in place of a dataset's sources.
func (b *Baked) pyramid(dataset document.TerrainDataset) (*terrain.Pyramid, error) {
	files := map[string][]byte{}
	sources := [...]*document.TileSource{&dataset.Heights, &dataset.Imagery, &dataset.Normals}
	suffix := "/{z}/{x}/{y}"
	if dataset.Single() {
		suffix = ""
	}
	for _, f := range b.Files {
		*sources[f.Channel] = document.TileSource(f.Channel.String() + suffix)
		files[terrain.Fill(*sources[f.Channel], f.Key)] = f.Data
	}
	return terrain.Open(dataset, terrain.Sources{Read: func(p document.Path) ([]byte, error) {
		if data, ok := files[string(p)]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}})
}

// sampler finds the tiles of a channel, at a zoom or above it.
type sampler struct {
	*terrain.Pyramid
	channel terrain.Channel
	zoom    int
	tiles   map[terrain.Key]*terrain.Tile
}

func newSampler(p *terrain.Pyramid, c terrain.Channel) *sampler {
	return &sampler{p, c, p.MaxZoom, map[terrain.Key]*terrain.Tile{}}
}

// fit returns how many samples an area takes: one a pixel, up to a limit. It lowers the zoom to suit them.
func (s *sampler) fit(a terrain.Area, limit float64) image.Point {
	size, side := a.Max.Sub(a.Min), 256.0
	if t, _, _ := s.tile(a.Min.Add(size.Mul(0.5))); t != nil {
		side = float64(t.Side)
	}
	step := max(s.Width(s.zoom)/side, size[0]/limit, size[1]/limit)
	for s.zoom > s.MinZoom && s.Width(s.zoom-1)/side <= step {
		s.zoom--
	}
	return image.Pt(max(int(math.Round(size[0]/step)), 1), max(int(math.Round(size[1]/step)), 1))
}

// tile returns the finest that holds a place, or nil, and the share of the way across and down it.
func (s *sampler) tile(at document.Vec2) (t *terrain.Tile, u, v float64) {
	for zoom := s.zoom; zoom >= s.MinZoom && t == nil; zoom-- {
		var key terrain.Key
		key, u, v = s.Locate(zoom, at)
		var known bool
		t, known = s.tiles[key]
		if !known {
			t, _, _ = s.Read(context.Background(), terrain.ID{Channel: s.channel, Key: key}) // the bake has decoded all that there are
			s.tiles[key] = t
		}
	}
	return t, u, v
}
