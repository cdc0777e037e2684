package entitytool

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// placesSlab reports whether the class is placed as a rectangle of whole cells: a door,
// a mover or a button in a 2D level, which is drawn with art and not as a brush.
func placesSlab(ctl *tool.Controller) bool { return placesSolid(ctl) && ctl.Flat() && !placesArea(ctl) }

// slabPlacer finds the cells of a new slab.
type slabPlacer struct {
	ctl   *tool.Controller
	layer *document.Layer
	// plane has its origin at the corner of a cell, and cell is the size of one in that plane.
	plane tool.ShapePlane
	cell  document.Vec2
}

func newSlabPlacer(ctl *tool.Controller) slabPlacer {
	s := slabPlacer{ctl: ctl, layer: shapeLayer(ctl)}
	tiles := s.layer
	if l := ctl.LastCellLayer(); l != nil {
		tiles = l
	}
	s.plane = tool.ShapePlaneOf(&document.Entity{Pos: ctl.Level().Placement(tiles).Origin}, s.layer)
	s.cell = tiles.Grid.Size()
	if tiles.Grid.Kind == document.Isometric { // its shapes are measured in the height of a cell both ways
		s.cell[0] = s.cell[1]
	}
	return s
}

func (s slabPlacer) cellUnder(p tool.Pointer) (image.Point, bool) {
	hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(s.plane.Origin, s.layer.Plane.Normal())
	at := s.plane.Local(hit.Sub(p.View.Shift(s.layer.ID)))
	return image.Pt(int(math.Floor(at[0]/s.cell[0])), int(math.Floor(at[1]/s.cell[1]))), ok && hit.Len() < document.WorldLimit
}

// stamp returns the picked tiles from their top left, and their span, which is zero if they are not to be used.
func (s slabPlacer) stamp() (tiles map[image.Point]document.Cell, span image.Point) {
	pattern := s.ctl.Stamp.Pattern()
	if !TileSprite.Get(s.ctl) || pattern.IsValues() || s.ctl.Stamp.Large() {
		return nil, span
	}
	var bounds image.Rectangle
	for _, c := range pattern.Cells {
		bounds = bounds.Union(document.CellRect(c.At))
	}
	tiles = map[image.Point]document.Cell{}
	for _, c := range pattern.Cells {
		tiles[c.At.Sub(bounds.Min)] = c.Cell
	}
	return tiles, bounds.Size()
}

// clicked returns the cells that a click on one fills. They stand on it.
func (s slabPlacer) clicked(cell image.Point) image.Rectangle {
	_, span := s.stamp()
	r, sideView := classes.Read(s.ctl.Level(), &document.Entity{Class: Class.Get(s.ctl)}), s.layer.Plane == document.Wall
	switch {
	case span != image.Point{}:
	case r.Has(behavior.Platform) && sideView:
		span = image.Pt(3, 1)
	case r.Has(behavior.Platform):
		span = image.Pt(2, 2)
	case r.Has(behavior.Blocks):
		span = image.Pt(1, 2)
	default:
		span = image.Pt(1, 1)
	}
	corner := cell.Sub(image.Pt((span.X-1)/2, span.Y-1))
	return image.Rectangle{Min: corner, Max: corner.Add(span)}
}

func (s slabPlacer) local(cell image.Point) document.Vec2 {
	return document.Vec2{float64(cell.X) * s.cell[0], float64(cell.Y) * s.cell[1]}
}

// add adds an entity that fills some cells. The picked tiles repeat across it.
func (s slabPlacer) add(tx *undo.Tx, id document.ID, cells image.Rectangle) {
	level := tx.Level()
	e := &document.Entity{
		Node: document.Node{ID: id, Parent: s.ctl.ParentForNew(tx)}, Class: Class.Get(s.ctl), Pos: s.plane.World(s.local(cells.Min)),
		Shape: document.Shape{Kind: document.RectShape, Size: s.local(cells.Size())},
	}
	edit.TravelOwnSize(level, e, edit.RectSize(e.Shape.Size, s.layer.Plane))
	command.StartMoving(level, e)
	if tiles, span := s.stamp(); len(tiles) > 0 {
		tx.Fail(edit.MakeOfTiles(level, e, cells.Size(), func(at image.Point) document.Cell {
			return tiles[at.Mod(image.Rectangle{Max: span})]
		}))
	}
	e.Fields = s.ctl.FieldsForNew(e)
	tx.Add(e)
}

func hoverSlab(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	s := newSlabPlacer(ctl)
	cell, ok := s.cellUnder(p)
	if !ok {
		return
	}
	r := s.clicked(cell)
	var corners []document.Vec3
	for _, corner := range []image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} {
		corners = append(corners, s.plane.World(s.local(corner)).Add(p.View.Shift(s.layer.ID)))
	}
	mark.Face(marks, overlay.Hover, corners)
}

func pressSlab(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	g := &slabDrag{slabPlacer: newSlabPlacer(ctl), id: document.NewID()}
	var ok bool
	g.first, ok = g.cellUnder(p)
	if !ok {
		return nil, errNoPlane
	}
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, "Place "+session.Title(&document.Entity{Class: Class.Get(ctl)}))
	g.fill(g.clicked(g.first))
	return g, nil
}

// slabDrag places a slab of the usual size, and fits it to the cells that are dragged over.
type slabDrag struct {
	tool.LiveEdit
	slabPlacer
	id      document.ID
	first   image.Point
	cells   image.Rectangle
	dragged bool
}

func (g *slabDrag) Update(p tool.Pointer) {
	cell, ok := g.cellUnder(p)
	g.dragged = g.dragged || ok && cell != g.first
	if ok && g.dragged {
		g.fill(edit.Span(g.first, cell))
	}
}

func (g *slabDrag) fill(cells image.Rectangle) {
	if cells == g.cells {
		return
	}
	g.cells = cells
	standing := g.id
	placed := g.Apply(func(tx *undo.Tx) {
		g.add(tx, g.id, cells)
		if held := edit.HoldLimits(tx, []document.ID{g.id}, g.ctl.Elsewhere()); len(held) > 0 {
			standing = held[0]
		}
	})
	if placed {
		g.ctl.Selection.Set(standing)
	}
}

func (g *slabDrag) Mark(*overlay.List, bool) {}
