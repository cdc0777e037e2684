package projection

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
)

// drawing is the picture of one entity.
type drawing struct {
	bits   ClassBits
	look   Look
	card   Card
	pieces []Piece
}

// renewSprite is [Tables.resolveSprite] for a row that is counted.
func (t *Tables) renewSprite(slot int32) {
	t.countSprite(slot, -1)
	t.resolveSprite(slot)
	t.countSprite(slot, 1)
}

// drawingOf works out the picture that a row shows now.
func (t *Tables) drawingOf(slot int32) drawing {
	e := &t.Entities
	o, shown := e.sources[slot], e.shownLook[slot]
	sprite, named := t.namedSprite(slot, shown.name)
	if !named {
		if tiles := look.TilesOf(o); !tiles.Empty() && e.spriteOverride[slot].IsZero() {
			return t.Art.tileBlock(tiles, o)
		}
		sprite = t.ownSprite(slot)
	}
	copySize := document.Vec2{}
	if named && t.ownSprite(slot).IsZero() && hasOutline(o.Shape) || sprite.Repeat {
		sprite, copySize = t.fillingShape(slot, sprite)
	}
	var d drawing
	d.bits, d.look, d.card = t.appearance(o, sprite, e.classes[slot], e.baseBits[slot]&OwnsBrushes != 0)
	if d.bits == HasIcon && !t.scale.FirstPerson && t.Entities.isUsualIcon(slot) {
		k := t.scale.Cell / iconSide
		d.card = Card{d.card.Corner.Mul(k), d.card.U.Mul(k), d.card.V.Mul(k)}
	}
	if d.bits != HasSprite {
		return d
	}
	if grid := t.Layers[e.Layer[slot]].Grid; grid.Kind == document.Isometric && copySize != (document.Vec2{}) {
		d.card, d.pieces = isometricBlock(o, grid, d.look, copySize, sprite.Border != (document.Border{}))
	} else {
		d.pieces = t.Art.pieces(sprite, d.look, d.card, copySize)
	}
	if shown.frame > 0 {
		d.look = t.Art.atFrame(d.look, shown.frame-1)
		for i := range d.pieces {
			d.pieces[i].Look = t.Art.atFrame(d.pieces[i].Look, shown.frame-1)
		}
	}
	if shown.mirrored {
		middle := d.card.Corner[0] + (d.card.U[0]+d.card.V[0])/2
		d.card = d.card.mirrored(middle)
		for i := range d.pieces {
			d.pieces[i].Card = d.pieces[i].Card.mirrored(middle)
		}
	}
	return d
}

// isUsualIcon reports whether an entity's icon is a built-in one, which in a 2D level is one cell large.
func (e *EntityTable) isUsualIcon(slot int32) bool { return look.HasNoArt(e.classes[slot]) }

// fillingShape stretches a sprite over an entity's rectangle, if it has one. It also returns the
// size of one copy of a built-in look, which is drawn at the level's scale.
func (t *Tables) fillingShape(slot int32, s document.Sprite) (filling document.Sprite, copySize document.Vec2) {
	shape := t.Entities.sources[slot].Shape
	if shape.Kind != document.RectShape || shape.Size == (document.Vec2{}) {
		return s, copySize
	}
	if s.Image.Builtin() && s.Rect.Empty() && (s.Size != shape.Size || t.Layers[t.Entities.Layer[slot]].Grid.Kind == document.Isometric) {
		copySize = s.Size
	}
	s.Size, s.Anchor = shape.Size, document.Vec2{}
	return s, copySize
}

// atFrame returns a still frame of a look that is animated.
func (a *Art) atFrame(l Look, index int) Look {
	if frames := a.Frames(l.Region()); index < len(frames) {
		return NewLook(frames[index], l.Palette())
	}
	return l
}

// tileBlock returns the picture of an entity that is made of tiles.
func (a *Art) tileBlock(tiles look.Tiles, o *document.Entity) drawing {
	turn := mgl64.Rotate2D(mgl64.DegToRad(o.Roll))
	whole := turn.Mul2(mgl64.Diag2(o.Shape.Size))
	cell := tiles.Corner(image.Pt(1, 1))
	d := drawing{bits: HasSprite, card: Card{U: whole.Col(0), V: whole.Col(1)}}
	for at, v := range tiles.All() {
		edges := turn.Mul2(mgl64.Diag2(cell)).Mul2(v.Clip.Orient.Matrix(false))
		u, down := edges.Col(0), edges.Col(1)
		middle := turn.Mul2x1(tiles.Corner(at).Add(cell.Mul(0.5)))
		piece := Piece{NewLook(a.spriteRegion(v.Sprite()), tiles.Palette(at)), Card{middle.Sub(u.Add(down).Mul(0.5)), u, down}}
		d.pieces = append(d.pieces, piece)
		if d.look == 0 || a.Moves(piece.Look.Region()) { // the row's own look keeps the ticks running
			d.look = piece.Look
		}
	}
	return d
}

// classToDraw returns the class whose sprite stands for an entity that has none: its own, or
// else one with the built-in art of its behaviour, or else the one with that behaviour's icon.
func (t *Tables) classToDraw(o *document.Entity, class *document.Class, r classes.Reader, hasStandIn bool) *document.Class {
	if o.Sprite.IsZero() && look.HasNoArt(class) && !hasStandIn {
		if sprite := t.scale.Default(r, o); !sprite.IsZero() {
			return &document.Class{Sprite: sprite}
		}
	}
	if class == nil || class.Sprite.IsZero() {
		return cmp.Or(r.Builtin(), class)
	}
	return class
}

// standInOf returns the figure that the game draws for an entity of a 2D level whose class has a
// colour and no art: its shape, or else its class's box. It is nil for any other entity.
func (t *Tables) standInOf(o *document.Entity, class *document.Class, r classes.Reader, figure *Figure, plane document.Plane) *Figure {
	const unseen = behavior.Zone | behavior.Trigger | behavior.EditorOnly | behavior.Start | behavior.Exit | behavior.Light | behavior.Portal
	switch {
	case t.scale.FirstPerson, class == nil, class.Color.A == 0, !o.Sprite.IsZero(), !look.HasNoArt(class), r.Has(unseen):
		return nil
	case class.Marker && class.Sprite.IsZero(): // its picture was for the editor, and a bundle has left that out
		return nil
	case r.Entry() != nil && r.Entry().Art == "" && !r.Has(behavior.Scenery), !look.TilesOf(o).Empty():
		return nil
	case r.Entry() != nil && r.Entry().Brushes && !t.scale.Default(r, o).IsZero():
		return nil
	case figure != nil && len(figure.Fill) > 0 && figure.Text == nil:
		return figure
	case figure != nil || class.Box == document.Box{} || class.Box.Empty():
		return nil
	}
	a, b := plane.ToPicture(class.Box.Min), plane.ToPicture(class.Box.Max)
	box := document.Entity{Shape: document.Shape{Kind: document.PolygonShape, Points: []document.Vec2{a, {b[0], a[1]}, b, {a[0], b[1]}}}}
	return newFigure(&box, document.Grid{Cell: image.Pt(1, 1)})
}

// changesScale reports whether a change may make a level 2D or 3D, or give it another cell.
func changesScale(c document.ObjectChange) bool {
	switch either(c).(type) {
	case *document.Settings:
		return true
	case *document.Layer, *document.Brush, *document.Patch:
		return c.Old == nil || c.New == nil || c.Old.Head().Parent != c.New.Head().Parent
	}
	return false
}
