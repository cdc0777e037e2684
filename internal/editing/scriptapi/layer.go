package scriptapi

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/script"
)

func layerClass() class {
	return class{
		Name: "Layer", Doc: "A layer. Its cells are counted from 0 at the top left. A cell holds a `Tile`, or on a value layer a whole number.",
		Properties: append(nodeProperties(),
			property{
				Name: "kind", Type: `"tiles"|"values"|"objects"|"image"|"folder"|"terrain"`, Doc: "What it holds.",
				Get: gets(func(_ *Run, l *document.Layer) script.Value { return script.String(layerKinds[l.Kind]) }),
			},
			property{
				Name: "visible", Type: "boolean", Doc: "Whether its eye is open in the outliner.",
				Get: gets(func(_ *Run, l *document.Layer) script.Value { return script.Bool(!l.Hidden) }),
				Set: changes(func(_ *Run, c *call, l *document.Layer) error {
					l.Hidden = !c.Arg(0).Bool()
					return nil
				}),
			},
			property{
				Name: "source", Type: "Layer?", Doc: "The value layer that its rules follow, if it is a rule layer.",
				Get: gets(func(r *Run, l *document.Layer) script.Value {
					if l.Rules == nil {
						return script.Value{}
					}
					return r.object(l.Rules.Source)
				}),
			},
			property{
				Name: "cell_width", Type: "integer", Doc: "The width of a cell, in the units of positions.",
				Get: gets(func(_ *Run, l *document.Layer) script.Value { return script.Int(l.Grid.Cell.X) }),
			},
			property{
				Name: "cell_height", Type: "integer", Doc: "The height of a cell.",
				Get: gets(func(_ *Run, l *document.Layer) script.Value { return script.Int(l.Grid.Cell.Y) }),
			},
		),
		Methods: slices.Concat(cellMethods(), layerContentMethods(), fieldMethods(), []function{deleteMethod()}),
	}
}

var rectangle = params("x", "integer", "y", "integer", "width", "integer", "height", "integer")

func cellMethods() []function {
	cell, content := params("x", "integer", "y", "integer"), params("content", "Tile|integer?")
	return []function{
		{
			Name: "bounds", Doc: "Returns the range of its cells. For an infinite layer, that is the range of what is painted.", Results: rectangle,
			Run: reads(func(r *Run, c *call, l *document.Layer) error {
				if l.Bounds.Empty() {
					return returnRectangle(c, r.painted(c, l))
				}
				return returnRectangle(c, l.Bounds)
			}),
		},
		{
			Name: "cell", Doc: "Returns what a cell holds, or nil if it is empty.", Params: cell, Results: content,
			Run: reads(func(r *Run, c *call, l *document.Layer) error {
				return c.Return(r.content(r.target.Level.Cell(l.ID, cellAt(c.Arg(0), c.Arg(1)))))
			}),
		},
		{
			Name: "set_cell", Doc: "Paints a cell, or with nil empties it. Outside the layer's bounds it does nothing.",
			Params: slices.Concat(cell, content),
			Run: edits(func(r *Run, c *call, l *document.Layer) error {
				return r.fill(c, l, document.CellRect(cellAt(c.Arg(0), c.Arg(1))), c.Arg(2))
			}),
		},
		{
			Name: "fill", Doc: "Does `set_cell` for a rectangle of cells.", Params: slices.Concat(rectangle, content),
			Run: edits(func(r *Run, c *call, l *document.Layer) error { return r.fill(c, l, rectangleOf(c), c.Arg(4)) }),
		},
		{
			Name: "autotile", Doc: "Paints cells with one of `level.autotiles()`, and joins their neighbours to them.",
			Params: params("name", "string", "cells", "Point[]"), Run: edits((*Run).paintAutotile),
		},
		{
			Name: "cell_at", Doc: "Returns the cell that holds a position.", Params: params("x", "number", "y", "number", "z", "number?"),
			Results: cell,
			Run: reads(func(r *Run, c *call, l *document.Layer) error {
				world := r.frame(l.ID).WorldPosition(document.Vec3{c.Arg(0).Number(), c.Arg(1).Number(), c.Arg(2).Number()})
				at := l.Grid.CellAt(r.target.Level.Placement(l).ToPicture(world))
				return c.Return(script.Int(at.X), script.Int(at.Y))
			}),
		},
		{
			Name: "center", Doc: "Returns the position of a cell's centre.", Params: cell,
			Results: params("x", "number", "y", "number", "z", "number"),
			Run: reads(func(r *Run, c *call, l *document.Layer) error {
				p := r.frame(l.ID).Position(r.target.Level.Placement(l).ToWorld(l.Grid.Center(cellAt(c.Arg(0), c.Arg(1)))))
				return c.Return(script.Number(p[0]), script.Number(p[1]), script.Number(p[2]))
			}),
		},
	}
}

func layerContentMethods() []function {
	return []function{
		{
			Name: "value_name", Doc: "Returns the name that a value layer gives to a number.", Params: params("value", "integer"),
			Results: params("name", "string?"),
			Run: reads(func(_ *Run, c *call, l *document.Layer) error {
				c.Spend(len(l.Values))
				if i := slices.IndexFunc(l.Values, func(v document.NamedValue) bool { return int(v.Value) == c.Arg(0).Int() }); i >= 0 {
					return c.Return(script.String(l.Values[i].Name))
				}
				return c.Return(script.Value{})
			}),
		},
		{
			Name: "entities", Doc: "Lists the entities on it.", Results: params("entities", "Entity[]"),
			Run: reads(func(r *Run, c *call, l *document.Layer) error {
				return c.Return(objectsOf[*document.Entity](r, c, r.under(l.ID)))
			}),
		},
	}
}

func rectangleOf(c *call) image.Rectangle {
	corner := cellAt(c.Arg(0), c.Arg(1))
	return image.Rectangle{Min: corner, Max: corner.Add(cellAt(c.Arg(2), c.Arg(3)))}
}

func returnRectangle(c *call, r image.Rectangle) error {
	return c.Return(script.Int(r.Min.X), script.Int(r.Min.Y), script.Int(r.Dx()), script.Int(r.Dy()))
}

func (r *Run) painted(c *call, l *document.Layer) image.Rectangle {
	c.Spend(document.ChunkSide * len(r.target.Level.ChunkPositions(l.ID)))
	return r.target.Level.UsedBounds(l.ID)
}

// cellFor turns a script's tile or number into a cell of a layer.
func (r *Run) cellFor(l *document.Layer, content script.Value) (document.Cell, error) {
	handle, isTile := r.in.Handle(content)
	switch {
	case !l.Kind.HasCells():
		return 0, errors.New(document.Describe(l) + " has no cells")
	case content.IsNil():
		return 0, nil
	case isTile && l.Kind == document.ValueLayer:
		return 0, errors.New(document.Describe(l) + " holds whole numbers, not tiles")
	case isTile && r.target.Level.Sheet(document.Cell(handle.ID).Sheet()) == nil:
		return 0, errors.New("the tile's tileset is not in this level")
	case isTile:
		return document.Cell(handle.ID), nil
	case l.Kind == document.TileLayer:
		return 0, errors.New(document.Describe(l) + " holds tiles, not numbers; get one from level.tile")
	case content.Int() < 0 || content.Int() > document.MaxTileID:
		return 0, fmt.Errorf("a value is from 0 to %d", document.MaxTileID)
	}
	return document.ValueCell(uint32(content.Int())), nil
}

func (r *Run) fill(c *call, l *document.Layer, cells image.Rectangle, content script.Value) error {
	cell, err := r.cellFor(l, content)
	if err != nil {
		return err
	}
	if !l.Bounds.Empty() {
		cells = cells.Intersect(l.Bounds)
	} else if cell.Empty() && max(cells.Dx(), cells.Dy()) > document.ChunkSide {
		cells = cells.Intersect(r.painted(c, l))
	}
	if !cells.Empty() && cells.Dx()*cells.Dy() > MaxGrowth/8 {
		return fmt.Errorf("one fill cannot have more than %d cells", MaxGrowth/8)
	}
	for y := cells.Min.Y; y < cells.Max.Y && !cells.Empty(); y++ {
		c.Spend(cells.Dx())
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if err := r.paint(c, l, image.Pt(x, y), cell); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) paint(c *call, l *document.Layer, at image.Point, cell document.Cell) error {
	if chunk, _ := document.Locate(at); !cell.Empty() && l.Holds(at) && r.target.Level.Chunk(l.ID, chunk) == nil {
		if err := r.grow(c, chunkBytes); err != nil {
			return err
		}
	}
	r.tx.SetCell(l.ID, at, cell)
	return r.tx.Err()
}

func (r *Run) paintAutotile(c *call, l *document.Layer) error {
	const spotCost = 200
	if l.Kind != document.TileLayer {
		return errors.New(document.Describe(l) + " is not a tile layer")
	}
	all := r.autotiles()
	i := slices.IndexFunc(all, func(a namedAutotile) bool { return a.name == c.Arg(0).String() })
	if i < 0 {
		return fmt.Errorf("the level has no autotile called %.60q", c.Arg(0).String())
	}
	var spots []autotile.Spot
	for _, cell := range r.items(c.Arg(1)) {
		if at := r.cellOf(cell); l.Holds(at) {
			spots = append(spots, autotile.Spot{Cell: at, Index: autotile.WholeCell})
		}
	}
	c.Spend(spotCost * (len(spots) + 1))
	brush := autotile.Brush{Level: r.target.Level, Layer: l, Sheet: all[i].Sheet, Set: all[i].Set, Autotile: all[i].Autotile}
	for _, placed := range brush.Paint(spots).Cells {
		if err := r.paint(c, l, placed.At, placed.Cell); err != nil {
			return err
		}
	}
	return nil
}
