package projection

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/instance"
)

// EntityTable has one row an entity, in columns addressed by slot. Cold columns
// change in a reconcile, and warm ones also by the setters of [Tables]. The live
// flag is [Parked] in State.
type EntityTable struct {
	Rows
	Class []ClassBits
	Name  []string
	// Order ranks the entities of a layer as the outliner does.
	Order []uint64
	// Color is its class's; the alpha is 0 when it has none.
	Color []document.Color
	// Fade is how see-through its sprite or text is, of 255.
	Fade   []uint8
	Figure []*Figure
	// Box is the room that its class says a point entity takes, measured from Pos, or nil.
	Box []*document.Box
	// Points is nil unless its fields hold points on the map.
	Points []*PointMarks
	// StandIn, unless it is nil, is what the game draws in its Color while it has no sprite.
	StandIn []*Figure
	// Model indexes [Art.Models], or is None.
	Model []int32

	// The warm columns.
	Pos []document.Vec3
	Yaw []float64
	// Pose turns and stretches its model.
	Pose []mgl64.Mat3
	// Look and Card are its sprite or icon, and Radius how far that or its shape,
	// model or portal reaches from Pos.
	Look   []Look
	Card   []Card
	Radius []float64
	// Pieces, unless it is empty, is drawn in the place of Look, and fills the same Card.
	Pieces [][]Piece
	// Center is where its arrows meet it.
	Center []document.Vec3
	Light  []Light
	Portal []*Portal

	// Icons, WithPoints, WithPieces and WithStandIns count the rows that have any.
	Icons, WithPoints, WithPieces, WithStandIns int

	sources []*document.Entity
	classes []*document.Class
	// baseBits is the class bits that no sprite changes, and worn a sprite that is not its own.
	baseBits       []ClassBits
	spriteOverride []document.Sprite
	owned          [][]document.ID
	offset         []document.Vec3
	targets        [][]target
	links          linkCache
	// restingCenter is the Center that a shifted row had before.
	restingCenter []document.Vec3
	// looks has the pictures that its fields give, and shownLook the choice among them.
	looks     [][]classes.NamedLook
	shownLook []shownLook

	spots  []*spot
	lights lightIndex

	portals  map[document.ID]struct{}
	paired   bool
	pairedAt uint64
}

// Card is a parallelogram in a layer's picture, measured from an entity's
// position. Corner is where the top left of the art lands; U and V are the art's
// top and left edges.
type Card struct{ Corner, U, V document.Vec2 }

// Corners returns its corners in order around it.
func (c Card) Corners() [4]document.Vec2 {
	return [4]document.Vec2{c.Corner, c.Corner.Add(c.U), c.Corner.Add(c.U).Add(c.V), c.Corner.Add(c.V)}
}

// iconSide is the size in units of the icons that have no class to give them one.
const iconSide = 16

func (e *EntityTable) init() {
	e.setColumns(columnOf(&e.Class), columnOf(&e.Name), columnOf(&e.Order), columnOf(&e.Color), columnOf(&e.Figure), columnOf(&e.Model),
		columnOf(&e.Pos), columnOf(&e.Yaw), columnOf(&e.Pose), columnOf(&e.Look), columnOf(&e.Card), columnOf(&e.Radius),
		columnOf(&e.Center), columnOf(&e.Light), columnOf(&e.Portal), columnOf(&e.sources), columnOf(&e.classes),
		columnOf(&e.Box), columnOf(&e.baseBits), columnOf(&e.spriteOverride), columnOf(&e.owned), columnOf(&e.offset), columnOf(&e.targets),
		columnOf(&e.restingCenter), columnOf(&e.Points), columnOf(&e.Pieces), columnOf(&e.StandIn), columnOf(&e.looks),
		columnOf(&e.shownLook), columnOf(&e.Fade), columnOf(&e.spots))
	e.lights = lightIndex{aimed: map[document.ID]struct{}{}, flickering: map[document.ID]struct{}{}}
	e.portals = map[document.ID]struct{}{}
}

func (t *Tables) removeEntity(id document.ID) {
	if slot, ok := t.Entities.Slot(id); ok {
		t.countSprite(slot, -1)
		t.Entities.forgetPortal(slot)
		t.Entities.forgetLight(slot)
		t.Entities.drop(slot)
	}
}

func (t *Tables) countSprite(slot, delta int32) {
	e := &t.Entities
	if e.Class[slot]&HasIcon != 0 {
		e.Icons += int(delta)
	}
	if e.Points[slot] != nil {
		e.WithPoints += int(delta)
	}
	if e.Pieces[slot] != nil {
		e.WithPieces += int(delta)
	}
	if e.StandIn[slot] != nil {
		e.WithStandIns += int(delta)
	}
	if e.State[slot]&Hidden == 0 {
		t.Art.use(&t.Layers[e.Layer[slot]], e.Look[slot].Region(), delta)
	}
}

func (t *Tables) putEntity(level *document.Level, o *document.Entity) {
	o = level.Effective(o)
	e := &t.Entities
	in := t.inherit(level, o)
	class := withLookOf(level, level.Class(o.Class), o)
	fields := classes.Read(level, o)
	slot := e.ensureRow(o.ID)
	t.countSprite(slot, -1)
	e.Layer[slot] = in.layer
	e.State[slot] = in.state | e.State[slot]&Parked
	e.Order[slot] = in.order
	e.Pos[slot] = o.Pos
	e.Yaw[slot] = o.Yaw
	e.Pose[slot] = poseOf(o)
	e.sources[slot] = o
	e.looks[slot] = fields.Looks()
	e.shownLook[slot] = shownLook{}
	e.spriteOverride[slot] = document.Sprite{}
	e.Color[slot] = document.Color{}
	e.Fade[slot] = uint8(255*o.Fade + 0.5)
	if known := cmp.Or(class, fields.Builtin()); known != nil {
		e.Color[slot] = known.Color
	}
	baseBits, figure := t.resolveBehavior(slot, o, fields), newFigure(o, t.Layers[in.layer].Grid)
	if figure != nil && instance.IsOutline(level, o) {
		figure.Label = level.Object(o.Parent).Head().Name
	}
	if figure != nil {
		baseBits |= HasShape
		if figure.Text != nil {
			baseBits |= HasText
		}
	}
	owned := e.own(slot, level)
	if !owned.Empty() {
		baseBits, e.Center[slot] = baseBits|OwnsBrushes, owned.Center().Add(e.offset[slot])
	}
	e.StandIn[slot] = nil
	if baseBits&(OwnsBrushes|HasModel) == 0 {
		e.StandIn[slot] = t.standInOf(o, class, fields, figure, t.Layers[in.layer].Plane)
	}
	e.classes[slot] = t.classToDraw(o, class, fields, e.StandIn[slot] != nil)
	if e.looks[slot] != nil {
		baseBits &^= Skip // a gate that is given a picture for its state is meant to be seen
	}
	e.baseBits[slot] = baseBits
	e.Figure[slot] = figure
	e.Points[slot] = newPointMarks(level, o)
	e.Box[slot] = nil
	if class != nil && baseBits&(OwnsBrushes|HasShape) == 0 && class.Box != (document.Box{}) && !class.Box.Empty() {
		e.Box[slot] = &class.Box
	}
	t.resolveSprite(slot)
	e.setTargets(slot, o, fields)
	t.countSprite(slot, 1)
}

// own notes the brushes and patches of an entity, and returns the box around them.
func (e *EntityTable) own(slot int32, level *document.Level) document.Box {
	box, children := document.EmptyBox(), level.Children(e.ID[slot])
	e.owned[slot] = append(e.owned[slot][:0], children...)
	for _, id := range children {
		switch o := level.Object(id).(type) {
		case *document.Brush:
			box = box.Union(o.Solid.Bounds())
		case *document.Patch:
			box = box.Union(o.Bounds())
		}
	}
	return box
}

// resolveSprite resolves the sprite or icon of a row, and all that follows from its size.
func (t *Tables) resolveSprite(slot int32) {
	e := &t.Entities
	bits, d := e.baseBits[slot], t.drawingOf(slot)
	if !e.spriteOverride[slot].IsZero() || t.Entities.hasFieldLook(slot) {
		bits = bits&^ModelMode | AlwaysSprite
	}
	shown, card := d.bits, d.card
	e.Class[slot] = bits | shown
	e.Look[slot] = d.look
	e.Card[slot] = card
	e.Pieces[slot] = d.pieces

	var radius float64
	for _, p := range card.Corners() {
		radius = max(radius, p.Len())
	}
	middle := card.Corner.Add(card.U.Add(card.V).Mul(0.5))
	if f := e.Figure[slot]; f != nil {
		radius, middle = max(radius, f.radius), f.center
	} else if shown&HasIcon != 0 {
		middle = document.Vec2{}
	}
	if p := e.Portal[slot]; p != nil {
		radius = max(radius, math.Hypot(p.Width, p.Height)/2)
	}
	if bits&HasModel != 0 {
		for i := range 8 {
			radius = max(radius, e.Pose[slot].Mul3x1(t.Art.Models[e.Model[slot]].Mesh.Bounds.Corner(i)).Len())
		}
	}
	e.Radius[slot] = radius
	if bits&OwnsBrushes == 0 {
		e.Center[slot] = e.Pos[slot].Add(t.Layers[e.Layer[slot]].Plane.ToWorld(middle))
	}
	t.placeEntity(slot)
}

func (t *Tables) placeEntity(slot int32) {
	e := &t.Entities
	reach := document.Vec3{1, 1, 1}.Mul(e.Radius[slot])
	e.Stamp[slot] = t.clock.next()
	around := document.Box{Min: reach.Mul(-1), Max: reach}
	if box := e.Box[slot]; box != nil {
		around = around.Union(*box)
	}
	e.index.Put(slot, document.Box{Min: e.Pos[slot].Add(around.Min), Max: e.Pos[slot].Add(around.Max)})
}

// appearance decides what picture, if any, stands for an entity.
func (t *Tables) appearance(o *document.Entity, sprite document.Sprite, class *document.Class, owns bool) (ClassBits, Look, Card) {
	icon := func(region int32, anchorY float64) (ClassBits, Look, Card) {
		return HasIcon, NewLook(region, 0), Card{
			Corner: document.Vec2{-iconSide / 2, -iconSide * anchorY}, U: document.Vec2{iconSide, 0}, V: document.Vec2{0, iconSide},
		}
	}
	bits, roll := HasSprite, o.Roll
	switch {
	case !sprite.IsZero():
	case owns || hasOutline(o.Shape) && (!fillsShape(class, o) || class.Sprite.IsZero()):
		return 0, 0, Card{}
	case class == nil || class.Sprite.IsZero():
		if o.Shape.Kind != document.NoShape {
			return icon(PinRegion, 1)
		}
		return icon(MarkerRegion, 0.5)
	case class.Marker:
		bits = HasIcon
		sprite = class.Sprite
		roll = 0
	default:
		sprite = class.Sprite
	}
	look, card := t.Art.card(sprite, roll)
	return bits, look, card
}

// card lays a sprite out about its anchor.
func (a *Art) card(s document.Sprite, roll float64) (Look, Card) {
	region := a.spriteRegion(s)
	r, orient := &a.Regions[region], s.Tile.Orient()
	natural := r.Size
	if orient&document.FlipDiagonal != 0 {
		natural[0], natural[1] = natural[1], natural[0]
	}
	size := s.Size
	if size[0] == 0 || size[1] == 0 {
		size = natural
	}
	turn := mgl64.Rotate2D(mgl64.DegToRad(roll))
	var middle document.Vec2
	for i := range middle {
		middle[i] = (0.5 - s.Anchor[i] + r.Offset[i]/natural[i]) * size[i]
	}
	m := turn.Mul2(mgl64.Diag2(size)).Mul2(orient.Matrix(false))
	u, v := m.Col(0), m.Col(1)
	return NewLook(region, s.Tile.Palette()), Card{Corner: turn.Mul2x1(middle).Sub(u.Add(v).Mul(0.5)), U: u, V: v}
}
