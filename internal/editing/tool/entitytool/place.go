// Package entitytool holds the tools that place entities and prefabs, draw the
// shapes of entities, and wire entities to each other.
package entitytool

import (
	"fmt"
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/overlay"
)

// Place is the tool that adds entities of the [Class].
var Place = &tool.Descriptor{
	ID: "entity", Name: "Place Entity", Icon: "entity", Section: "objects", Keys: []string{"N"},
	Layers: tool.ObjectLayers(),
	Panel:  tool.EntitiesPanel,
	Options: []*tool.Option{
		{Label: "The class to place", Control: tool.NameMenu{Value: Class.Bind(), Names: classNames}},
		{Label: "Use the picked tile as its sprite", Control: tool.Check{Value: TileSprite.Bind()}, Shown: canUseTile},
		{Label: "Lay it in the floor", Control: tool.Check{Value: InFloor.Bind()}, Shown: placesPortal},
	},
	New: func() tool.Tool { return placeTool{} },
}

var (
	// Class is what [Place] adds.
	Class = tool.NewSetting("prop")
	// TileSprite gives new entities the stamp as their sprite.
	TileSprite = tool.NewSetting(false)
	// InFloor lays new portals in the floor that is clicked. Otherwise they stand on it.
	InFloor = tool.NewSetting(false)
)

// ChooseClass makes [Place] the active tool, with a class. The picked tiles, if they were another class's sprite, are not this one's.
func ChooseClass(ctl *tool.Controller, class string) {
	if class != Class.Get(ctl) {
		TileSprite.Set(ctl, false)
	}
	Class.Set(ctl, class)
	propModel.Set(ctl, document.ScatterKind{})
	ctl.Use(Place)
}

// ChooseClassWithSprite is [ChooseClass] for entities that look like some tiles.
func ChooseClassWithSprite(ctl *tool.Controller, class string, tiles edit.Pattern) {
	ctl.Stamp.Set(tiles)
	TileSprite.Set(ctl, true)
	Class.Set(ctl, class)
	ctl.Use(Place)
}

// Places reports whether [Place] is the active tool, with a class.
func Places(ctl *tool.Controller, class string) bool {
	return ctl.Active() == Place && Class.Get(ctl) == class
}

// PlaceAt adds an entity as a click of [Place] would, and returns to the active tool.
func PlaceAt(ctl *tool.Controller, class string, p tool.Pointer) error {
	defer ctl.Use(ctl.Active())
	ChooseClass(ctl, class)
	if err := ctl.Press(p, tool.Left); err != nil {
		return err
	}
	return ctl.Release(p)
}

func classNames(ctl *tool.Controller) (names []string) {
	for _, c := range ctl.Level().Classes() {
		if Suits(ctl.Session, c) {
			names = append(names, c.Name)
		}
	}
	return names
}

// Suits reports whether a class is offered in a level. While that is shown as 2D, it lacks the classes that
// are only a model, only brushes, or a window onto another place.
func Suits(s *session.Session, c *document.Class) bool {
	if !s.Flat() {
		return true
	}
	r := classes.Read(s.Level(), &document.Entity{Class: c.Name})
	onlyModel := c.Model != "" && c.Sprite.IsZero()
	return !onlyModel && !r.Has(behavior.Portal) && (!c.Solid || r.Entry() != nil)
}

// canUseTile reports whether a tile of the level could stand for an entity of the class.
func canUseTile(ctl *tool.Controller) bool {
	return len(ctl.Level().Sheets()) > 0 && (!placesSolid(ctl) || placesSlab(ctl))
}

type placeTool struct{}

func (placeTool) UsesStamp(ctl *tool.Controller, stamp edit.Pattern) bool {
	return TileSprite.Get(ctl) && !stamp.IsValues()
}

func (placeTool) Panel(ctl *tool.Controller) tool.Panel {
	if TileSprite.Get(ctl) {
		return tool.TilesPanel
	}
	if PropFile(ctl) != "" {
		return tool.ModelsPanel
	}
	return tool.EntitiesPanel
}

func placesSolid(ctl *tool.Controller) bool {
	class := ctl.Level().Class(Class.Get(ctl))
	if class == nil || class.Solid {
		return class != nil
	}
	// A class with no look or size of its own is placed as the one that it behaves as.
	like := classes.Read(ctl.Level(), &document.Entity{Class: class.Name}).Builtin()
	return like != nil && like.Solid && class.Sprite.IsZero() && class.Box == document.Box{}
}

// placesArea reports whether the class is drawn as a rectangle: a trigger
// in a 2D level, which has no use for a brush and its material.
func placesArea(ctl *tool.Controller) bool {
	return placesSolid(ctl) && classes.Read(ctl.Level(), &document.Entity{Class: Class.Get(ctl)}).Has(behavior.Zone) && ctl.Flat()
}

func (placeTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if placesArea(ctl) {
		return shapeMaker{ctl, document.RectShape, Class.Get(ctl)}.beginDrag(p)
	}
	if placesSlab(ctl) {
		return pressSlab(ctl, p)
	}
	if placesSolid(ctl) {
		return brushtool.PressToDraw(ctl, p, Class.Get(ctl))
	}
	e, err := entityUnder(ctl, p)
	if err != nil {
		return nil, err
	}
	g := &placeDrag{tool.Transaction{Tx: ctl.History.Begin("Place " + session.Title(e))}, ctl, e.ID}
	e.Parent = ctl.ParentForNew(g.Tx)
	g.Tx.Add(e)
	standing := edit.HoldLimits(g.Tx, []document.ID{e.ID}, ctl.Elsewhere())
	if g.Tx.Err() != nil {
		return nil, g.Tx.Commit()
	}
	g.id = standing[0]
	g.Tx.Update()
	ctl.Selection.Set(g.id)
	return g, nil
}

func (placeTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if placesArea(ctl) {
		new(shapeTool).Hover(ctl, p, marks)
		return
	}
	if placesSlab(ctl) {
		hoverSlab(ctl, p, marks)
		return
	}
	if placesSolid(ctl) {
		brushtool.HoverToDraw(ctl, p, marks)
		return
	}
	if e, err := entityUnder(ctl, p); err == nil {
		if !e.Sprite.IsZero() {
			markSprite(ctl, p, marks, e.Pos, e.Sprite)
		}
		half := 8 * p.View.Camera.Scale / p.View.Camera.PixelsPerUnit(e.Pos)
		mark.Cross(marks, e.Pos, half)
		_, up, _ := p.View.Camera.Basis()
		marks.Labels = append(marks.Labels, overlay.Label{At: e.Pos.Add(up.Mul(2.5 * half)), Text: session.Title(e)})
	}
}

func (placeTool) Hint(ctl *tool.Controller) string {
	if placesArea(ctl) {
		return fmt.Sprintf("Drag: draw the area of a %s   Ctrl: no snapping   Esc: back to Select", Class.Get(ctl))
	}
	if placesSlab(ctl) {
		return fmt.Sprintf("Click: place a %s   Drag: give it a size   Esc: back to Select, to drag where it goes", Class.Get(ctl))
	}
	if placesSolid(ctl) {
		return fmt.Sprintf("Drag: draw the box of a %s   Alt or G: its height in 3D   Esc: back to Select", Class.Get(ctl))
	}
	if file := PropFile(ctl); file != "" {
		return fmt.Sprintf("Click: place %s as a prop   Choose another in the Models panel   Esc: back to Select", file.Base())
	}
	return fmt.Sprintf("Click: place a %s   Choose another class in the Entities panel   Esc: back to Select", Class.Get(ctl))
}

// entityUnder returns the entity that a click would place.
func entityUnder(ctl *tool.Controller, p tool.Pointer) (*document.Entity, error) {
	e := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: Class.Get(ctl)}
	var ok bool
	if tiles := ctl.Stamp.Pattern(); TileSprite.Get(ctl) && !tiles.Empty() {
		e.Sprite, ok = edit.BlockSprite(ctl.Level(), tiles)
		if !ok {
			return nil, edit.ErrNoBlock
		}
		e.Sprite.Anchor = document.Vec2{0.5, 1}
	}
	e.Fields = ctl.FieldsForNew(e)
	dressProp(ctl, e)
	layPortal(ctl, p, e)
	e.Pos, ok = standingPlace(ctl, p, e)
	if !ok {
		return nil, tool.ErrNoGround
	}
	return e, nil
}

// offsetInCell returns an entity's position from the corner of the cell that it is placed on. A sprite of
// its own that covers several cells has that one at its bottom left, as a large tile does.
func offsetInCell(level *document.Level, e *document.Entity, cell document.Vec2) document.Vec2 {
	anchor, covered := session.Anchor(level, e), edit.SpriteSize(level, e.Sprite)
	for axis := range covered {
		covered[axis] = max(math.Round(covered[axis]/cell[axis]), 1) * cell[axis]
	}
	return document.Vec2{anchor[0] * covered[0], cell[1] - (1-anchor[1])*covered[1]}
}

// standingPlace returns where an entity stands: in the tile under the pointer,
// or else on the surface there.
func standingPlace(ctl *tool.Controller, p tool.Pointer, e *document.Entity) (document.Vec3, bool) {
	at, ok := tool.InsertionPointUnder(ctl.Session, p)
	tiles := ctl.LastCellLayer()
	if tiles != nil && ctl.Options().Snap && (!at.OnSurface || onColumn(ctl, p)) {
		if hit, onTiles := p.View.Cell(tiles.ID, p.Pos); onTiles {
			g := tiles.Grid
			picture := g.Center(hit.Cell)
			if g.Kind == document.Orthogonal {
				picture = g.Corner(hit.Cell).Add(offsetInCell(ctl.Level(), e, g.Size()))
			}
			return ctl.Level().Placement(tiles).ToWorld(picture).Add(tiles.Lift(topHeight(ctl, tiles, hit.Cell))), true
		}
	}
	if !ok {
		return document.Vec3{}, false
	}
	point := ctl.Options().SnapAcross(at.Point, at.Normal)
	if at.OnSurface {
		point = point.Add(snap.To(at.Normal.Mul(session.Clearance(ctl.Level(), e, at.Normal)), 1))
	}
	return point, true
}

func onColumn(ctl *tool.Controller, p tool.Pointer) bool {
	hit, _ := p.View.Surface(p.Pos)
	l := ctl.Level().Layer(hit.ID)
	return ctl.Level().Brush(hit.ID) == nil && (l == nil || l.Kind != document.TerrainLayer)
}

func topHeight(ctl *tool.Controller, tiles *document.Layer, cell image.Point) int {
	stack := edit.Stack(ctl.Level(), tiles)
	return edit.Ground(ctl.Level(), stack[len(stack)-1])(cell)
}

// placeDrag lets a new entity follow the pointer until the button is released.
type placeDrag struct {
	tool.Transaction
	ctl *tool.Controller
	id  document.ID
}

func (g *placeDrag) Update(p tool.Pointer) {
	if e := g.ctl.Level().Entity(g.id); e != nil {
		if at, ok := standingPlace(g.ctl, p, e); ok && at != e.Pos {
			edit.Change(g.Tx, g.id, func(e *document.Entity) { e.Pos = at })
			g.Tx.Update()
		}
	}
}

func (g *placeDrag) Mark(*overlay.List, bool) {}
