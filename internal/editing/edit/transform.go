package edit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Transform maps objects, with everything under them, by an affine map. With
// lock, materials stay in place on brushes; without, they stay in the world.
func Transform(tx *undo.Tx, ids []document.ID, m mgl64.Mat4, lock bool) {
	onlyMoves := m.Mat3() == mgl64.Ident3()
	if m == mgl64.Ident4() || onlyMoves && lock {
		Move(tx, ids, m.Col(3).Vec3())
		return
	}
	defer TakeUpTiles(tx, Subtrees(tx.Level(), ids))()
	objects := Subtrees(tx.Level(), ids)
	for i, o := range objects {
		if !tx.Progress(i, len(objects)) {
			return
		}
		mapped, err := Transformed(tx.Level(), o, m, lock)
		tx.Fail(err)
		if mapped != o {
			tx.Put(mapped)
		}
	}
}

// Transformed returns one object of a level as [Transform] would leave it, and does nothing about its children.
func Transformed(level *document.Level, o document.Object, m mgl64.Mat4, lock bool) (document.Object, error) {
	onlyMoves := m.Mat3() == mgl64.Ident3()
	if onlyMoves && lock {
		return moved(o, m.Col(3).Vec3()), nil
	}
	switch o := o.(type) {
	case *document.Group:
		return transformedGroup(quakemap.TransformedGroup(o, m), m), nil
	case *document.Brush:
		b := document.Copy(o)
		var err error
		b.Solid, err = solid.Transform(b.Solid, m, lock)
		return b, err
	case *document.Patch:
		return o.Transformed(m), nil
	case *document.Entity:
		var plane document.Plane
		if !onlyMoves {
			plane = level.LayerOf(o.ID).Plane
		}
		return TransformedEntity(level, o, m, plane, level.HasChildren(o.ID)), nil
	case *document.Catalog, *document.Class, *document.Layer, *document.Palette, *document.RuleSet, *document.Settings,
		*document.Sheet, *document.Stamp:
		// These cannot be transformed.
	}
	return o, nil
}

// Anchor returns a point of an entity, brush or patch that every affine map takes to the same point of the result.
func Anchor(o document.Object) (at document.Vec3, ok bool) {
	count := 0
	switch o := o.(type) {
	case *document.Entity:
		return o.Pos, true
	case *document.Brush:
		for i := range o.Solid.Faces() {
			for _, corner := range o.Solid.Polygon(i) {
				at = at.Add(corner)
				count++
			}
		}
	case *document.Patch:
		for _, p := range o.Points {
			at = at.Add(p.Pos)
			count++
		}
	default:
		return at, false
	}
	return at.Mul(1 / float64(count)), count > 0
}

// TransformedEntity returns a copy of an entity under an affine map. The entity need not be in the
// level, so the caller says on which plane its layer lies, and whether it owns brushes.
func TransformedEntity(level *document.Level, o *document.Entity, m mgl64.Mat4, plane document.Plane, ownsBrushes bool) *document.Entity {
	e := document.Copy(o)
	e.Pos = solid.Apply(m, e.Pos)
	if m.Mat3() != mgl64.Ident3() {
		turnEntity(level, e, m.Mat3(), plane, ownsBrushes)
		transformPoints(level, e, o, m)
	}
	return e
}

// Reshape gives a brush the solid that change makes of its own.
func Reshape(tx *undo.Tx, id document.ID, change func(document.Solid) (document.Solid, error)) {
	Change(tx, id, func(b *document.Brush) {
		var err error
		b.Solid, err = change(b.Solid)
		tx.Fail(err)
	})
}

func round(v float64) float64 { return math.Round(v*1e6)/1e6 + 0 }

func degrees(y, x float64) float64 {
	return math.Mod(round(mgl64.RadToDeg(math.Atan2(y, x)))+360, 360)
}

// turnEntity applies the linear part of a map to what e has besides its position.
func turnEntity(level *document.Level, e *document.Entity, m mgl64.Mat3, plane document.Plane, ownsBrushes bool) {
	if ownsBrushes {
		// Games read a facing on a brush entity as the way it moves or is entered, so none is made up.
		if e.Yaw != 0 {
			scale := e.Scale
			turnFacing(e, m)
			e.Scale = scale
		}
		if quakemap.IsMap(level.Settings()) {
			quakemap.TurnFields(e, m)
		}
		return
	}
	if _, rolls := quakemap.FacingKey(e); rolls {
		f := quakemap.Facing{Yaw: e.Yaw, Pitch: e.Pitch, Roll: e.Roll}.Turned(m)
		turnFacing(e, m) // for its scale
		e.Yaw = f.Yaw
		e.Pitch = f.Pitch
		e.Roll = f.Roll
		return
	}
	right, down, normal := plane.Axes()
	x, y := m.Mul3x1(right), m.Mul3x1(down)
	inPicture := math.Abs(x.Dot(normal))+math.Abs(y.Dot(normal)) < 1e-9
	if inPicture && (showsSprite(level, e) || e.Shape.Kind > document.PointShape) {
		// A billboard that stands on a floor stays upright, and only faces another way.
		flat := !e.Sprite.Tile.Empty() || e.Shape.Kind > document.PointShape
		turnPicture(level, e, plane, mgl64.Mat2FromCols(plane.ToPicture(x), plane.ToPicture(y)), flat || plane == document.Wall)
		if flat {
			return
		}
	}
	turnFacing(e, m)
}

func turnFacing(e *document.Entity, m mgl64.Mat3) {
	own := m.Mul3(mgl64.Rotate3DZ(mgl64.DegToRad(e.Yaw))).Mul3(mgl64.Rotate3DY(-mgl64.DegToRad(e.Pitch)))
	ahead, left := own.Col(0), own.Col(1)
	across := math.Hypot(ahead[0], ahead[1])
	e.Yaw = degrees(ahead[1], ahead[0])
	if across < 1e-9 {
		e.Yaw = degrees(-left[0], left[1])
	}
	e.Pitch = round(mgl64.RadToDeg(math.Atan2(ahead[2], across)))
	for axis := range 3 {
		if factor := round(own.Col(axis).Len()); factor != 1 && e.Scale[axis] == 0 {
			e.Scale[axis] = factor
		} else {
			e.Scale[axis] = round(e.Scale[axis] * factor)
		}
	}
}

// turnPicture applies a map of the layer's picture to the shape and sprite of e.
func turnPicture(level *document.Level, e *document.Entity, plane document.Plane, m mgl64.Mat2, rolls bool) {
	was := mgl64.Rotate2D(mgl64.DegToRad(e.Roll))
	own := m.Mul2(was)
	axes := [2]document.Vec2{own.Col(0), own.Col(1)}
	if own.Det() < 0 {
		flip := 1
		if axes[0].Dot(was.Col(0)) < 0 {
			flip = 0
		}
		shift := mirrorPicture(level, e, flip, rolls)
		e.Pos = solid.Apply(mgl64.Ident4(), e.Pos.Add(plane.ToWorld(axes[flip].Mul(shift))))
		axes[flip] = axes[flip].Mul(-1)
	}
	if rolls {
		e.Roll = degrees(axes[0][1], axes[0][0])
	}
	inShape := mgl64.Rotate2D(-mgl64.DegToRad(e.Roll)).Mul2(own)
	e.Shape.Points = slices.Clone(e.Shape.Points)
	for i, p := range e.Shape.Points {
		p = inShape.Mul2x1(p)
		e.Shape.Points[i] = document.Vec2{round(p[0]), round(p[1])}
	}
	factors := document.Vec2{round(axes[0].Len()), round(axes[1].Len())}
	if factors == (document.Vec2{1, 1}) {
		return
	}
	scaled := func(v document.Vec2) document.Vec2 {
		return document.Vec2{round(v[0] * factors[0]), round(v[1] * factors[1])}
	}
	e.Shape.Size = scaled(e.Shape.Size)
	if sprite := level.SpriteOf(e); e.Shape.Kind <= document.PointShape {
		if size := spriteSize(level, sprite); size != (document.Vec2{}) {
			sprite.Size = scaled(size)
			if ResizesClassLook(level, e) {
				sprite = document.Sprite{Size: sprite.Size}
			}
			e.Sprite = sprite
		}
	}
}

// ResizesClassLook reports whether e shows a look of its class that the size in its own sprite changes.
func ResizesClassLook(level *document.Level, e *document.Entity) bool {
	class := level.Class(e.Class)
	return e.Sprite.IsZero() && class != nil && !class.Marker && (class.LookField != "" || !class.Sprite.IsPlain())
}

// HasFlatSprite reports whether e is a sprite that lies in the plane of its layer
// and turns with it, as a tile object does.
func HasFlatSprite(level *document.Level, e *document.Entity) bool {
	lies := !e.Sprite.Tile.Empty() || level.LayerOf(e.ID).Plane == document.Wall
	return lies && showsSprite(level, e) && !level.HasChildren(e.ID)
}

// showsSprite reports whether e has a sprite that is more than a marker for the editor.
func showsSprite(level *document.Level, e *document.Entity) bool {
	class := level.Class(e.Class)
	return !e.Sprite.IsZero() || class != nil && !class.Marker && !level.SpriteOf(e).IsZero()
}

// mirrorPicture flips the tile of e along one of its own axes. It returns how far
// along that axis the mirrored position must move for the sprite or shape to fill
// the mirrored place, since both keep reaching the same way from their position.
// A sprite that does not lie in the layer's plane keeps its position.
func mirrorPicture(level *document.Level, e *document.Entity, axis int, inPlane bool) (shift float64) {
	if e.Sprite.IsZero() && e.Shape.Kind > document.PointShape {
		return e.Shape.Size[axis]
	}
	sprite := level.SpriteOf(e)
	if !e.Sprite.Tile.Empty() {
		e.Sprite.Tile = e.Sprite.Tile.WithOrient(e.Sprite.Tile.Orient().Mirrored(document.FlipX<<axis, false))
	}
	if !inPlane {
		return 0
	}
	size := spriteSize(level, sprite)
	if size[axis] == 0 && !e.Sprite.IsZero() { // only the image's file knows its size
		e.Sprite.Anchor[axis] = 1 - e.Sprite.Anchor[axis]
		return 0
	}
	middle := 0.5 - sprite.Anchor[axis]
	if natural := spriteSize(level, document.Sprite{Tile: sprite.Tile}); natural[axis] != 0 {
		middle += level.Tileset(sprite.Tile.Sheet()).Offset[axis] / natural[axis]
	}
	return 2 * middle * size[axis]
}

// spriteSize returns the size of a sprite in units, or zero if only its image file knows.
func spriteSize(level *document.Level, s document.Sprite) document.Vec2 {
	switch {
	case s.Size != document.Vec2{}:
		return s.Size
	case s.Tile.Empty():
		return document.Vec2{float64(s.Rect.Dx()), float64(s.Rect.Dy())}
	}
	set := level.Tileset(s.Tile.Sheet())
	if set == nil {
		return s.Size
	}
	_, rect := set.Art(s.Tile.Tile())
	size := rect.Size()
	if rect.Empty() {
		size = set.Tile(s.Tile.Tile()).ImageSize
	}
	return document.Vec2{float64(size.X), float64(size.Y)}
}
