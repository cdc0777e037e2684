package scripting

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/script"
)

func tileRecord() script.Record {
	return script.Record{Name: "Tile", Doc: "What a cell of a tile layer shows.", Fields: params{
		{Name: "tileset", Type: "string?", Doc: "The name of its tileset. If left out, it is the level's first."},
		{Name: "column", Type: "integer", Doc: "Its column on the tileset's image, from 0. In a collection of images, its ID."},
		{Name: "row", Type: "integer", Doc: "Its row there, from 0."},
		{Name: "class", Type: "string?", Doc: "Its class, if it has one. `set_tile` ignores it."},
		{Name: "flips", Type: "integer?", Doc: "The sum of 1 for mirrored left and right, 2 for top and bottom, and 4 for the diagonal."},
		{Name: "height", Type: "integer?", Doc: "How many steps it is raised."},
	}}
}

func cellFunctions() []function {
	layer := script.P("layer", "string")
	cell := params{layer, script.P("column", "integer"), script.P("row", "integer")}
	return []function{{
		Name: "level.cell_at", Doc: "Returns the cell of a layer that holds a place.",
		Params: params{layer, script.P("place", placeType)}, Results: cell[1:],
		Run: func(rt *Runtime, c *script.Call) error {
			l, err := rt.layer(c, document.TileLayer, document.ValueLayer)
			if err != nil {
				return err
			}
			at := l.Grid.CellAt(rt.running.room.Level().Placement(l).ToPicture(rt.position(c.Arg(1))))
			return c.Return(script.Int(at.X), script.Int(at.Y))
		},
	}, {
		Name: "level.cell_center", Doc: "Returns the middle of a cell.", Params: cell, Results: params{script.P("point", "Point")},
		Run: onCell(func(rt *Runtime, c *script.Call, l *document.Layer, at image.Point) error {
			return c.Return(rt.pointValue(c, rt.running.room.Level().Placement(l).ToWorld(l.Grid.Center(at))))
		}, document.TileLayer, document.ValueLayer),
	}, {
		Name: "level.tile", Doc: "Returns the tile in a cell, or `nil`.", Params: cell, Results: params{script.P("tile", "Tile?")},
		Run: onCell(getTile, document.TileLayer),
	}, {
		Name: "level.set_tile", Doc: "Puts a tile in a cell, or with `nil` empties it. The level itself stays as it is, and no rule runs.",
		Params: append(slices.Clip(cell), script.P("tile", "Tile?")),
		Run:    onCell(setTile, document.TileLayer),
	}, {
		Name: "level.value", Doc: "Returns the value in a cell of a value layer, or `nil`.",
		Params: cell, Results: params{script.P("value", "integer?")},
		Run: onCell(func(rt *Runtime, c *script.Call, l *document.Layer, at image.Point) error {
			if cell := rt.running.room.Cell(l.ID, at); !cell.Empty() {
				return c.Return(script.Int(int(cell.Value())))
			}
			return c.Return(script.Value{})
		}, document.ValueLayer),
	}, {
		Name: "level.set_value", Doc: "Is `set_tile` for a value layer.", Params: append(slices.Clip(cell), script.P("value", "integer?")),
		Run: onCell(func(rt *Runtime, c *script.Call, l *document.Layer, at image.Point) error {
			switch value := c.Arg(3); {
			case value.IsNil():
				return rt.setCell(c, l, at, 0)
			case value.Int() < 0 || value.Int() > document.MaxTileID:
				return fmt.Errorf("a value runs from 0 to %d", document.MaxTileID)
			}
			return rt.setCell(c, l, at, document.ValueCell(uint32(c.Arg(3).Int())))
		}, document.ValueLayer),
	}}
}

// layer returns the one that the first argument names.
func (rt *Runtime) layer(c *script.Call, kinds ...document.LayerKind) (*document.Layer, error) {
	name, layers := c.Arg(0).String(), rt.running.room.Level().Layers()
	c.Spend(8 * len(layers))
	for _, l := range layers {
		if l.Name == name && slices.Contains(kinds, l.Kind) {
			return l, nil
		}
	}
	kind := "layer of cells"
	if len(kinds) == 1 {
		kind = map[document.LayerKind]string{document.TileLayer: "tile layer", document.ValueLayer: "value layer"}[kinds[0]]
	}
	return nil, fmt.Errorf("the level has no %s %.60q", kind, name)
}

type cellFunction func(rt *Runtime, c *script.Call, l *document.Layer, at image.Point) error

// onCell makes a function whose first arguments are a layer of some kinds, a column and a row.
func onCell(run cellFunction, kinds ...document.LayerKind) func(*Runtime, *script.Call) error {
	return func(rt *Runtime, c *script.Call) error {
		l, err := rt.layer(c, kinds...)
		if err != nil {
			return err
		}
		return run(rt, c, l, image.Pt(int(bounded(c.Arg(1))), int(bounded(c.Arg(2)))))
	}
}

func getTile(rt *Runtime, c *script.Call, l *document.Layer, at image.Point) error {
	level, cell := rt.running.room.Level(), rt.running.room.Cell(l.ID, at)
	set := level.Tileset(cell.Sheet())
	if set == nil {
		return c.Return(script.Value{})
	}
	c.Spend(moveCost)
	tile, place := rt.lua.NewTable(), cell.Tile().Place()
	tile.Set("tileset", script.String(level.Sheet(cell.Sheet()).Name))
	tile.Set("column", script.Int(place.X))
	tile.Set("row", script.Int(place.Y))
	tile.Set("flips", script.Int(int(cell.Orient())))
	tile.Set("height", script.Int(cell.Height()))
	if class := set.Tile(cell.Tile()).Class; class != "" {
		tile.Set("class", script.String(class))
	}
	return c.Return(tile.Value())
}

func setTile(rt *Runtime, c *script.Call, l *document.Layer, at image.Point) error {
	if c.Arg(3).IsNil() {
		return rt.setCell(c, l, at, 0)
	}
	tile, sheets := c.Table(3), rt.running.room.Level().Sheets()
	name, column, row := tile.Get("tileset"), tile.Get("column").Int(), tile.Get("row").Int()
	i := slices.IndexFunc(sheets, func(s *document.Sheet) bool { return name.IsNil() || s.Name == name.String() })
	switch {
	case i < 0:
		return fmt.Errorf("the level has no tileset %.60q", textOf(name))
	case min(column, row) < 0 || max(column, row) > document.MaxTileIndex:
		return fmt.Errorf("a tile's column and row run from 0 to %d", document.MaxTileIndex)
	}
	cell := document.TileCell(sheets[i].Key, document.TileAt(column, row))
	return rt.setCell(c, l, at, cell.WithOrient(document.Orient(tile.Get("flips").Int())).WithHeight(tile.Get("height").Int()))
}

func (rt *Runtime) setCell(c *script.Call, l *document.Layer, at image.Point, cell document.Cell) error {
	bounds := l.Bounds
	if bounds.Empty() {
		bounds = image.Rectangle{}.Inset(-document.MaxCoordinate)
	}
	if !at.In(bounds) {
		return fmt.Errorf("the cell %d, %d lies outside the layer %.60q", at.X, at.Y, l.Name)
	}
	changed, err := rt.running.room.SetCell(l.ID, at, cell)
	c.Spend(signalCost + changed/4)
	return err
}
