package ldtk

import (
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// maxChunks is the most blocks of cells that a project may fill, which is 1 GiB of them.
const maxChunks = 1 << 17

// addLayer adds what one of LDtk's layers becomes: entities, or values under tiles.
func (r *reader) addLayer(from schema.Layer, level *document.Layer, levelSize document.Vec2) (made madeLayer) {
	if max(from.Columns, from.Rows) > document.MaxCoordinate || min(from.Columns, from.Rows) < 0 {
		r.fail("layer %q of level %q: %d×%d cells is not between 0 and %d a side",
			from.Identifier, level.Name, from.Columns, from.Rows, document.MaxCoordinate)
	}
	def, iid := r.layerDefs[from.LayerDefUID], from.IID
	start := func(kind document.LayerKind, name string) *document.Layer {
		l := r.newLayer(kind, r.node(iid, level.ID, name), vec(from.OffsetX, from.OffsetY))
		iid = "" // the first layer that is made keeps it
		l.Grid.Cell = image.Pt(from.GridSize, from.GridSize)
		l.Opacity = opacity(from.Opacity)
		l.Hidden = from.Visible != nil && !*from.Visible
		if kind.HasCells() {
			l.Bounds, l.HeightStep = image.Rect(0, 0, int(from.Columns), int(from.Rows)), float64(from.GridSize)/2
		}
		if def.ParallaxFactorX != 0 || def.ParallaxFactorY != 0 {
			l.Parallax = document.Vec2{1 - clamp(def.ParallaxFactorX, -1, 1), 1 - clamp(def.ParallaxFactorY, -1, 1)}
			l.ParallaxCenter = l.Plane.ToPicture(r.builder.Level().Placement(level).Origin).Add(levelSize.Mul(0.5))
			if def.ParallaxScaling {
				r.warn("layer %q keeps its parallax, but is not scaled by it as it is in LDtk", from.Identifier)
			}
		}
		return l
	}
	made = madeLayer{from: from, rules: r.ruleSet(from, def)}
	tiles, tileName := slices.Concat(from.GridTiles, from.AutoLayerTiles), from.Identifier
	switch strings.ToLower(from.Type) {
	case "entities":
		l := start(document.ObjectLayer, from.Identifier)
		l.Sorting = document.SortByOrder
		if r.add(l) {
			r.addEntities(from.EntityInstances, l)
		}
		return made
	case "intgrid":
		l := start(document.ValueLayer, from.Identifier)
		// LDtk shows the tiles in place of the values that they were made from.
		l.Values, l.Hidden = r.namedValues(def), l.Hidden || len(tiles) > 0 || made.rules != nil
		made.values = l
		if r.add(l) {
			r.paintValues(from, l)
		}
		tileName += " tiles"
		if len(tiles) == 0 && made.rules == nil {
			return made
		}
	case "tiles", "autolayer":
	default:
		r.warn("layer %q is of the unknown type %.40q, and is left out", from.Identifier, from.Type)
		return made
	}
	stack := tileStack{reader: r, ruled: made.rules != nil, start: func() *document.Layer { return start(document.TileLayer, tileName) }}
	stack.paint(from, def, tiles)
	made.tiles = stack.passes[0].layer
	return made
}

func (r *reader) namedValues(def schema.LayerDef) (list []document.NamedValue) {
	const most = 1 << 12 // every level gets a copy
	if len(def.IntGridValues) > most {
		r.fail("an IntGrid layer names %d values, and %d is the most", len(def.IntGridValues), most)
		return nil
	}
	for i, v := range def.IntGridValues {
		if v.Value == 0 {
			v.Value = i + 1
		}
		if v.Value > 0 && v.Value <= document.MaxTileID {
			list = append(list, document.NamedValue{Value: uint32(v.Value), Name: v.Identifier, Color: r.color(v.Color)})
		}
	}
	return list
}

func (r *reader) paintValues(from schema.Layer, l *document.Layer) {
	columns, count := int(from.Columns), int(from.Columns)*int(from.Rows)
	if n := len(from.IntGridCsv); n > 0 && n != count {
		r.fail("layer %q has %d values, and its %d×%d cells need %d", l.Name, n, from.Columns, from.Rows, count)
	}
	set := func(i, v int) {
		switch {
		case v == 0 || r.err != nil:
		case v < 0 || v > document.MaxTileID:
			r.fail("layer %q has the value %d, which is not between 0 and %d", l.Name, v, document.MaxTileID)
		case i < 0 || i >= count:
			r.fail("layer %q has a value in cell %d, and only %d cells", l.Name, i, count)
		case r.roomFor(l, image.Pt(i%columns, i/columns)):
			r.builder.SetCell(l.ID, image.Pt(i%columns, i/columns), document.ValueCell(uint32(v)))
		}
	}
	for i, v := range from.IntGridCsv {
		set(i, int(v))
	}
	if len(from.IntGridCsv) == 0 {
		for _, cell := range from.IntGrid {
			set(int(cell.CoordID), int(cell.V)+1)
		}
	}
}

// roomFor reports whether the project stays within its limit if a cell is painted.
func (r *reader) roomFor(l *document.Layer, p image.Point) bool {
	if at, _ := document.Locate(p); r.builder.Level().Chunk(l.ID, at) == nil {
		r.chunks++
		if r.chunks > maxChunks {
			r.fail("its cells lie in more than %d blocks of %d×%[2]d", maxChunks, document.ChunkSide)
		}
	}
	return r.err == nil
}
