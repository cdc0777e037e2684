package play

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
	"fio-editor/internal/game/play/collide"
)

// buildVolume gives an actor its home and its volume: its brushes, else its shape, else
// the model of a solid prop, else its sprite, else a box.
func (r *Room) buildVolume(t *actor, reader classes.Reader) {
	if t.volume != nil {
		r.space.Remove(t.volume)
	}
	e := t.Entity
	t.Home, t.FootOffset = r.space.Locate(e.Pos), document.Vec3{}
	builder := volumeBuilder{level: r.level, frame: r.space.Frame, tuning: r.tuning}
	var parts []collide.Convex
	for o := range r.level.Walk(e.ID) {
		parts = append(parts, r.space.Frame.PartsOf(o)...)
	}
	brushes := len(parts) > 0
	if !brushes {
		parts = builder.shapeParts(t)
	}
	t.HasShape = len(parts) > 0
	if !t.HasShape {
		parts = builder.spriteParts(t)
	}
	t.volume = cmp.Or(t.modelVolume(reader), collide.NewBody(parts))
	t.volume.Owner, t.volume.Dynamic = t.Index, true
	if t.HasShape || !e.Sprite.IsZero() {
		t.FootOffset = builder.footOffset(t)
	} else {
		t.FootOffset[2] -= reader.OriginHeight()
	}
	if t.entry != nil {
		return
	}
	named := namedContents(r.level, e, t.HasShape)
	for i := range parts {
		parts[i].Contents = cmp.Or(named, parts[i].Contents)
	}
	t.Solid = named != 0 || brushes && !reader.Passable()
}

// volumeBuilder works out the room that an actor takes from its shape, its sprite or its class.
type volumeBuilder struct {
	level  *document.Level
	frame  collide.Frame
	tuning document.Play
}

func (v *volumeBuilder) footOffset(t *actor) document.Vec3 {
	bounds := t.volume.Bounds()
	offset := bounds.Center().Sub(t.Home)
	offset[2] = bounds.Min[2] - t.Home[2]
	switch {
	case v.tuning.Controller == document.Platformer:
		offset[1] = 0
	case v.tuning.Controller == document.TopDown && t.HasShape:
		offset[2] = 0
	case v.tuning.Controller == document.TopDown:
		offset[1], offset[2] = 0, 0
	}
	return offset
}

// rise returns the extent of a flat actor along the normal of its plane, from its position.
func (v *volumeBuilder) rise(t *actor) (lo, hi float64) {
	switch {
	case v.tuning.Controller == document.Platformer:
		return -collide.Deep, collide.Deep
	case t.traits.Has(behavior.Platform):
		return -v.tuning.StepHeight, v.tuning.StepHeight / 8
	}
	return -v.tuning.StepHeight / 2, 2 * max(v.tuning.Height, v.tuning.StepHeight)
}

// extrude returns the volume over an outline that is measured from an actor's position.
func (v *volumeBuilder) extrude(t *actor, outline []document.Vec2, closed bool, plane document.Plane) []collide.Convex {
	lo, hi := v.rise(t)
	return v.frame.Prisms(t.Home, outline, closed, plane, lo, hi, collide.Solid)
}

func (v *volumeBuilder) shapeParts(t *actor) []collide.Convex {
	layer := v.level.LayerOf(t.Entity.Parent)
	if tiles := look.TilesOf(t.Entity); layer != nil && !tiles.Empty() {
		return v.tileParts(t, tiles, layer.Plane)
	}
	if shape := t.Entity.Shape; layer != nil &&
		shape.Kind != document.TextShape && (len(shape.Points) > 1 || shape.Size != document.Vec2{}) {
		return v.extrude(t, t.Entity.Outline(layer.Grid), shape.Closed(), layer.Plane)
	}
	return nil
}

// tileParts returns the volume of an actor that is made of tiles, without its holes.
func (v *volumeBuilder) tileParts(t *actor, tiles look.Tiles, plane document.Plane) (parts []collide.Convex) {
	turn := mgl64.Rotate2D(mgl64.DegToRad(t.Entity.Roll))
	for _, block := range tiles.Blocks() {
		lo, hi := tiles.Corner(block.Min), tiles.Corner(block.Max)
		outline := []document.Vec2{lo, {hi[0], lo[1]}, hi, {lo[0], hi[1]}}
		for i, p := range outline {
			outline[i] = turn.Mul2x1(p)
		}
		parts = append(parts, v.extrude(t, outline, true, plane)...)
	}
	return parts
}

func (v *volumeBuilder) spriteParts(t *actor) []collide.Convex {
	e, class := t.Entity, v.level.Class(t.Entity.Class)
	sprite := v.level.SpriteOf(e)
	size, anchor := v.spriteSize(sprite), sprite.Anchor
	if e.Sprite.IsZero() && (class == nil || class.Marker || sprite.IsZero()) {
		return []collide.Convex{collide.NewBox(boxes.Moved(v.plainBox(t, class), t.Home), collide.Solid)}
	}
	left, top := -anchor[0]*size[0], -anchor[1]*size[1]
	box := collide.Box{Min: document.Vec3{left, -size[0] / 2, -top - size[1]}, Max: document.Vec3{left + size[0], size[0] / 2, -top}}
	switch frame := v.frame; {
	case frame.Angled && !t.traits.Has(behavior.Item|behavior.Character): // it takes a diamond, like a cell
		middle, across := left+size[0]/2, size[0]/frame.FromWorld(frame.Plane.ToWorld(document.Vec2{0, 1})).Len()
		return v.extrude(t, []document.Vec2{
			{middle, -across}, {middle + size[0], 0}, {middle, across}, {middle - size[0], 0},
		}, true, frame.Plane)
	case frame.Angled:
		box.Min[2], box.Max[2] = v.rise(t)
	case frame.Controller == document.TopDown:
		box.Min[1], box.Max[1] = box.Min[2], box.Max[2]
		box.Min[2], box.Max[2] = v.rise(t)
	case frame.Controller == document.Platformer:
		box.Min[1], box.Max[1] = v.rise(t)
	}
	return []collide.Convex{collide.NewBox(boxes.Moved(box, t.Home), collide.Solid)}
}

// plainBox returns the room of an actor that has no picture to go by, from its position.
func (v *volumeBuilder) plainBox(t *actor, class *document.Class) collide.Box {
	r, stretch := v.tuning.Width/2, t.Entity.Stretch()
	box := boxes.Grown(collide.Box{}, r)
	switch {
	case class != nil && class.Box != collide.Box{}:
		box = class.Box
	case t.traits.Has(behavior.Character):
		box.Min[2], box.Max[2] = 0, v.tuning.Height
	case t.traits.Has(behavior.Scenery):
		box.Min[2], box.Max[2] = 0, 2*r
	}
	for i := range 3 {
		a, b := box.Min[i]*stretch[i], box.Max[i]*stretch[i]
		box.Min[i], box.Max[i] = min(a, b), max(a, b)
	}
	if v.tuning.Controller == document.Platformer {
		box.Min[1], box.Max[1] = v.rise(t)
	}
	return box
}

// spriteSize takes a picture whose size is not in the level for one cell.
func (v *volumeBuilder) spriteSize(s document.Sprite) document.Vec2 {
	size := s.Size
	if set := v.level.Tileset(s.Tile.Sheet()); set != nil && size[0]*size[1] == 0 {
		size = collide.TileSize(set, s.Tile.Tile())
	} else if size[0]*size[1] == 0 {
		size = document.Vec2{float64(s.Rect.Dx()), float64(s.Rect.Dy())}
	}
	if size[0] <= 0 || size[1] <= 0 {
		return v.level.Settings().Grid.Size()
	}
	return size
}
