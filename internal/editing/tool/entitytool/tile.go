package entitytool

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// PlaceTile is the tool that adds the picked tiles as an object of the [TileClass].
var PlaceTile = &tool.Descriptor{
	ID: "tile-object", Name: "Place Tile Object", Icon: "tileset", Section: "objects", Keys: []string{"Shift+T"},
	Layers: tool.ObjectLayers(), Panel: tool.TilesPanel,
	Requires: tool.Requirement{
		Met: func(s *session.Session) bool { return len(s.Level().Sheets()) > 0 }, Needs: "Add a tileset first",
	},
	Options: []*tool.Option{{Label: "The class of the object", Control: tool.NameMenu{Value: TileClass.Bind(), Names: tileClassNames}}},
	New:     func() tool.Tool { return tileTool{} },
}

// noClass stands in the options bar for an object that has only the class of its tile.
const noClass = "No class"

// TileClass is the class that [PlaceTile] gives.
var TileClass = tool.NewSetting(noClass)

// maxGroupedTiles is the most tiles that are placed as objects of their own with one click.
const maxGroupedTiles = 1024

func tileClassNames(ctl *tool.Controller) []string {
	return append([]string{noClass}, classNames(ctl)...)
}

// PickTiles makes a pattern the stamp. On an object layer the next click places it as an object, and otherwise paints it.
func PickTiles(ctl *tool.Controller, p edit.Pattern) {
	if l := ctl.Layer(); l == nil || l.Kind != document.ObjectLayer || p.IsValues() {
		tool.PaintWith(ctl, p)
		return
	}
	ctl.Stamp.Set(p)
	if user, ok := ctl.Tool().(tool.StampUser); !ok || !user.UsesStamp(ctl, p) {
		ctl.Use(PlaceTile)
	}
}

type tileTool struct{}

func (tileTool) UsesStamp(_ *tool.Controller, stamp edit.Pattern) bool { return !stamp.IsValues() }

func (tileTool) Hint(ctl *tool.Controller) string {
	if _, err := pickedObject(ctl); err != nil {
		return tool.Sentence(err)
	}
	if ctl.HasCells() {
		return "Click: place the picked tiles as an object   {tool.stamp}: paint them on a tile layer   Esc: back to Select"
	}
	return "Click: place the picked tiles as an object   Esc: back to Select"
}

func (tileTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if o, err := pickedObject(ctl); err == nil {
		if at, ok := standingPlace(ctl, p, o.outline); ok {
			markSprite(ctl, p, marks, at, o.outline.Sprite)
		}
	}
}

func (tileTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	o, err := pickedObject(ctl)
	if err != nil {
		return nil, err
	}
	if _, ok := standingPlace(ctl, p, o.outline); !ok {
		return nil, tool.ErrNoGround
	}
	name := "Place " + cmp.Or(o.outline.Class, "tile object")
	return &tileDrag{LiveEdit: tool.BeginLiveEdit(ctl.Session, name), ctl: ctl, object: o}, nil
}

// markSprite shows where a sprite of the picked tiles would stand, with a ghost of them where they would lie on cells.
func markSprite(ctl *tool.Controller, p tool.Pointer, marks *overlay.List, at document.Vec3, s document.Sprite) {
	plane, size := ctl.Level().Settings().Plane, edit.SpriteSize(ctl.Level(), s)
	corner := at.Sub(plane.ToWorld(document.Vec2{s.Anchor[0] * size[0], s.Anchor[1] * size[1]}))
	shift := p.View.Shift(ctl.LayerID())
	marks.Box(overlay.Hover, document.EmptyBox().Add(corner.Add(shift)).Add(corner.Add(shift).Add(plane.ToWorld(size))))

	tiles, pattern := ctl.LastCellLayer(), ctl.Stamp.Pattern()
	if tiles == nil || tiles.Kind != document.TileLayer || tiles.Grid.Kind != document.Orthogonal || !ctl.Options().Snap {
		return
	}
	span, cell := patternSpan(pattern), tiles.Grid.Size()
	if size != (document.Vec2{float64(span.Dx()) * cell[0], float64(span.Dy()) * cell[1]}) {
		return
	}
	first := tiles.Grid.CellAt(ctl.Level().Placement(tiles).ToPicture(corner).Add(cell.Mul(0.5)))
	marks.Ghost.Layer = tiles.ID
	for _, c := range pattern.Cells {
		marks.Ghost.Cells = append(marks.Ghost.Cells, document.PlacedCell{At: c.At.Sub(span.Min).Add(first), Cell: c.Cell})
	}
}

func patternSpan(p edit.Pattern) (span image.Rectangle) {
	for _, c := range p.Cells {
		span = span.Union(document.CellRect(c.At))
	}
	return span
}

// tileObject is what the picked tiles become, standing at the world's origin.
type tileObject struct {
	// parts is one entity, several, or a group and then its members.
	parts []document.Object
	// outline has the size and the anchor of the whole.
	outline *document.Entity
}

// pickedObject makes one sprite of the picked tiles, or a group of them where no sprite can show them all.
func pickedObject(ctl *tool.Controller) (tileObject, error) {
	level, pattern := ctl.Level(), ctl.Stamp.Pattern()
	e := &document.Entity{Node: document.Node{ID: document.NewID()}}
	anchor := document.Vec2{0.5, 1}
	if class := TileClass.Get(ctl); class != noClass {
		e.Class = class
	} else if level.Settings().Grid.Kind != document.Isometric {
		anchor[0] = 0 // as in Tiled
	}
	switch sprite, isBlock := edit.BlockSprite(level, pattern); {
	case len(pattern.Cells) == 0 || pattern.IsValues():
		return tileObject{}, session.ErrNoStamp
	case isBlock:
		e.Sprite = sprite
		e.Sprite.Anchor = anchor
		e.Fields = ctl.FieldsForNew(e)
		return tileObject{[]document.Object{e}, e}, nil
	case e.Class != "":
		return tileObject{}, edit.ErrNoBlock
	case len(pattern.Cells) > maxGroupedTiles:
		return tileObject{}, fmt.Errorf("at most %d tiles can be placed as objects at once", maxGroupedTiles)
	}
	return groupOfTiles(level, pattern), nil
}

func groupOfTiles(level *document.Level, pattern edit.Pattern) tileObject {
	var step document.Vec2
	for _, c := range pattern.Cells {
		size := edit.SpriteSize(level, document.Sprite{Tile: c.Cell})
		step = document.Vec2{max(step[0], size[0]), max(step[1], size[1])}
	}
	span, anchor := patternSpan(pattern), document.Vec2{0, 1}
	o := tileObject{outline: &document.Entity{Sprite: document.Sprite{
		Tile: pattern.Cells[0].Cell, Anchor: anchor, Size: document.Vec2{float64(span.Dx()) * step[0], float64(span.Dy()) * step[1]},
	}}}
	var group document.ID
	if !slices.ContainsFunc(level.Layers(), isFromTiled) { // a map has no groups, so saving one would only ask about it
		group = document.NewID()
		o.parts = append(o.parts, &document.Group{Node: document.Node{ID: group}})
	}
	for _, c := range pattern.Cells {
		offset := document.Vec2{float64(c.At.X-span.Min.X) * step[0], float64(c.At.Y+1-span.Max.Y) * step[1]}
		o.parts = append(o.parts, &document.Entity{
			Node: document.Node{ID: document.NewID(), Parent: group}, Pos: level.Settings().Plane.ToWorld(offset),
			Sprite: document.Sprite{Tile: c.Cell.WithHeight(0), Anchor: anchor},
		})
	}
	return o
}

func isFromTiled(l *document.Layer) bool { return foreign.TiledID(l.Extra) != "" }

// tileDrag lets a new tile object follow the pointer until the button is released.
type tileDrag struct {
	tool.LiveEdit
	ctl    *tool.Controller
	object tileObject
	at     *document.Vec3
}

// roots returns the parts that are in no group.
func (g *tileDrag) roots() (ids []document.ID) {
	for _, part := range g.object.parts {
		if part.Head().Parent.IsZero() {
			ids = append(ids, part.Head().ID)
		}
	}
	return ids
}

func (g *tileDrag) Update(p tool.Pointer) {
	at, ok := standingPlace(g.ctl, p, g.object.outline)
	if !ok || g.at != nil && *g.at == at {
		return
	}
	g.at = &at
	g.Apply(func(tx *undo.Tx) {
		for _, part := range g.object.parts {
			part = part.Clone()
			if part.Head().Parent.IsZero() {
				part.Head().Parent = g.ctl.ParentForNew(tx)
			}
			tx.Add(part)
		}
		edit.Move(tx, g.roots(), at)
	})
}

func (g *tileDrag) End() error {
	standing := edit.HoldLimits(g.Tx, g.roots(), g.ctl.Elsewhere())
	err := g.LiveEdit.End()
	if err == nil {
		g.ctl.Selection.Set(standing...)
	}
	return err
}

func (g *tileDrag) Mark(*overlay.List, bool) {}
