package objecttool

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// entityHandle is a point to drag on the one selected entity: for its radius, its facing, its
// size, or a corner of its shape.
type entityHandle struct {
	at document.Vec3
	// leader draws a short line from it towards the entity.
	leader bool
	// minor is set for the middle of an edge, where a drag adds a corner.
	minor bool
	step  string
	// drag changes a copy of the entity as it was at the press, and returns what to
	// show beside the pointer.
	drag func(e *document.Entity, p tool.Pointer) string
	// remove, if set, is what a Ctrl-click does.
	remove func(e *document.Entity) error
	// noun is what that removes, if not a corner.
	noun string
}

// handlesOfEntity returns the selected entity if it is the only thing selected, and its handles in a view.
func handlesOfEntity(ctl *tool.Controller, p tool.Pointer) (*document.Entity, []entityHandle) {
	if len(ctl.Selection.IDs()) != 1 || ctl.Level().Entity(ctl.Selection.IDs()[0]) == nil || ctl.Level().Locked(ctl.Selection.IDs()[0]) {
		return nil, nil
	}
	e := ctl.Level().Entity(ctl.Selection.IDs()[0])
	l, list := ctl.Level().LayerOf(e.ID), pointHandles(ctl, e)
	if !ctl.Level().HasChildren(e.ID) {
		list = slices.Concat(list, shapeHandles(ctl, e, l), spriteHandles(ctl, p, e, l), fieldHandles(ctl, p, e))
	}
	for i := range list {
		list[i].at = list[i].at.Add(p.View.Shift(l.ID))
	}
	return e, list
}

func shapeHandles(ctl *tool.Controller, e *document.Entity, l *document.Layer) (list []entityHandle) {
	c := tool.ShapePlaneOf(e, l)
	under := func(p tool.Pointer, fallback document.Vec2) document.Vec2 {
		if at, ok := tool.PointOnLayer(ctl, p, l, c.Origin); ok {
			return c.Local(at)
		}
		return fallback
	}
	for i, corner := range e.Shape.Points {
		list = append(list, entityHandle{at: c.World(corner), step: "Move corner", drag: func(e *document.Entity, p tool.Pointer) string {
			e.Shape.Points = slices.Clone(e.Shape.Points)
			e.Shape.Points[i] = under(p, corner)
			return ""
		}, remove: func(e *document.Entity) error {
			if len(e.Shape.Points) <= 2 || len(e.Shape.Points) == 3 && e.Shape.Closed() {
				return errors.New("the shape needs its last corners")
			}
			e.Shape.Points = slices.Delete(slices.Clone(e.Shape.Points), i, i+1)
			return nil
		}})
	}
	for i, corner := range e.Shape.Points {
		if next := (i + 1) % len(e.Shape.Points); next > 0 || e.Shape.Closed() {
			middle := corner.Add(e.Shape.Points[next]).Mul(0.5)
			list = append(list, entityHandle{
				at: c.World(middle), minor: true, step: "Add corner",
				drag: func(e *document.Entity, p tool.Pointer) string {
					e.Shape.Points = slices.Insert(slices.Clone(e.Shape.Points), i+1, under(p, middle))
					return ""
				},
			})
		}
	}
	if size := e.Shape.Size; len(e.Shape.Points) == 0 && e.Shape.Kind > document.PointShape {
		for _, corner := range [4]document.Vec2{{}, {size[0], 0}, size, {0, size[1]}} {
			list = append(list, entityHandle{at: c.World(corner), step: "Resize", drag: func(e *document.Entity, p tool.Pointer) string {
				fixed, to := size.Sub(corner), under(p, corner)
				e.Pos = c.World(document.Vec2{min(fixed[0], to[0]), min(fixed[1], to[1])})
				e.Shape.Size = document.Vec2{math.Abs(to[0] - fixed[0]), math.Abs(to[1] - fixed[1])}
				edit.KeepOwnTravel(e, size, l.Plane)
				return fmt.Sprintf("%g × %g", e.Shape.Size[0], e.Shape.Size[1])
			}})
		}
	}
	return list
}

// spriteHandles gives a sprite that is seen face-on a handle at the corner farthest from its anchor.
func spriteHandles(ctl *tool.Controller, p tool.Pointer, e *document.Entity, l *document.Layer) []entityHandle {
	_, _, forward := p.View.Camera.Basis()
	resizes := !e.Sprite.IsZero() || edit.ResizesClassLook(ctl.Level(), e)
	if !resizes || e.Shape.Kind != document.NoShape || forward.Dot(l.Plane.Normal()) > -0.999 {
		return nil
	}
	sprite := ctl.Level().SpriteOf(e)
	size := sprite.Size
	if size == (document.Vec2{}) {
		size = naturalSize(ctl, sprite)
	}
	var span document.Vec2 // from the anchor to the corner, as parts of the size
	for axis, anchor := range sprite.Anchor {
		span[axis] = 1 - anchor
		if anchor > 0.5 {
			span[axis] = -anchor
		}
	}
	c := tool.ShapePlane{Origin: e.Pos, Plane: l.Plane, ToPicture: mgl64.Rotate2D(mgl64.DegToRad(e.Roll))}
	return []entityHandle{{
		at: c.World(document.Vec2{size[0] * span[0], size[1] * span[1]}), step: "Resize",
		drag: func(e *document.Entity, p tool.Pointer) string {
			hit, _ := p.View.Camera.Ray(p.Pos).HitPlane(c.Origin, l.Plane.Normal())
			to := c.Local(hit.Sub(p.View.Shift(l.ID)))
			e.Sprite.Size = document.Vec2{max(math.Round(to[0]/span[0]), 1), max(math.Round(to[1]/span[1]), 1)}
			if !p.Has(tool.Shift) && !sprite.Repeat && size[0] > 0 && size[1] > 0 { // Shift lets it change its proportions
				e.Sprite.Size[0] = math.Round(e.Sprite.Size[1]*size[0]/size[1]*8) / 8
			}
			return fmt.Sprintf("%g × %g", e.Sprite.Size[0], e.Sprite.Size[1])
		},
	}}
}

func naturalSize(ctl *tool.Controller, s document.Sprite) document.Vec2 {
	var size image.Point
	if !s.Tile.Empty() {
		size = asset.TilePicture(ctl.Assets, ctl.Level(), s.Tile).Bounds().Size()
	} else if !s.Rect.Empty() {
		size = s.Rect.Size()
	} else if picture, err := ctl.Assets.Image(s.Image); err == nil {
		size = picture.RGBA.Rect.Size()
	}
	return document.Vec2{float64(size.X), float64(size.Y)}
}

// fieldHandles returns the handles for an entity's facing, and for those of its
// fields that are lengths.
func fieldHandles(ctl *tool.Controller, p tool.Pointer, e *document.Entity) (list []entityHandle) {
	reader := classes.Read(ctl.Level(), e)
	right, up, forward := p.View.Camera.Basis()
	sin, cos := math.Sincos(mgl64.DegToRad(e.Yaw))
	facing, worldUp := document.Vec3{cos, sin, 0}, document.Vec3{0, 0, 1}

	length := func(field string, along document.Vec3, part float64) {
		v, has := ctl.Level().FieldOf(e, field)
		number, ok := classes.Convert(v, document.FloatValue)
		if !has || !ok || math.Abs(along.Dot(forward)) > 0.95 {
			return
		}
		list = append(list, entityHandle{
			at: e.Pos.Add(along.Mul(number.Float * part)), leader: true, step: "Set " + field,
			drag: func(e *document.Entity, p tool.Pointer) string {
				hit, _ := p.View.Camera.Ray(p.Pos).HitPlane(e.Pos, forward.Sub(along.Mul(forward.Dot(along))))
				step := ctl.Options().Grid
				if ctl.Options().Snap == p.Has(tool.Ctrl) {
					step = 1
				}
				to := max(math.Round(hit.Sub(e.Pos).Dot(along)/part/step), 1) * step
				if def, _ := ctl.Level().Class(ctl.Level().Effective(e).Class).Def(field); def.Min < def.Max {
					to = min(max(to, def.Min), def.Max)
				}
				value, _ := classes.Convert(document.Value{Kind: document.FloatValue, Float: to}, v.Kind)
				e.Fields = e.Fields.With(field, value)
				return fmt.Sprintf("%s %g", field, to)
			},
		})
	}
	if beam, ok := beamOf(ctl, e); ok {
		length("radius", beam.Direction, 1)
		return append(list, spotHandles(ctl, p, e, beam)...)
	}
	// Aslant, so that it keeps clear of the arrows of the move gizmo.
	length("radius", right.Sub(up).Normalize(), 1)
	if reader.Has(behavior.Portal) {
		length("width", e.Turn().Col(1), 0.5)
		length("height", e.Turn().Col(2), 0.5)
	}

	turns := e.Shape.Kind == document.NoShape && !reader.Has(behavior.NoFacing) && (coords.FlatTurns(ctl.Level(), e).Yaw || !ctl.Flat())
	if turns && math.Abs(forward[2]) > 0.1 && ctl.Level().LayerOf(e.ID).Plane == document.Floor {
		list = append(list, entityHandle{
			at: e.Pos.Add(facing.Mul(facingReach * mark.PointSize(p.View.Camera, e.Pos))), leader: true, step: "Turn",
			drag: func(e *document.Entity, p tool.Pointer) string {
				if hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(e.Pos, worldUp); ok {
					step := 15.0
					if ctl.Options().Snap == p.Has(tool.Ctrl) {
						step = 1
					}
					e.Yaw = math.Mod(math.Round(mgl64.RadToDeg(math.Atan2(hit[1]-e.Pos[1], hit[0]-e.Pos[0]))/step)*step+360, 360)
				}
				return fmt.Sprintf("%g°", e.Yaw)
			},
		})
	}
	return list
}

// facingReach is how far the handle for the facing stands from its entity, in
// points: beyond the arrows of the move gizmo.
const facingReach = 96

// entityHandles returns the handles of the selected entity in a view, and the lines to them.
func entityHandles(ctl *tool.Controller, view pick.View) (handles []tool.Handle) {
	e, list := handlesOfEntity(ctl, tool.Pointer{View: view})
	for _, g := range list {
		h := tool.Handle{
			Look: tool.Dot, Role: overlay.Selection, Path: []document.Vec3{g.at},
			Hint: "Drag: " + strings.ToLower(g.step) + "   Ctrl: no snapping",
		}
		if g.minor {
			h.Role = overlay.Hover
		}
		if g.remove != nil {
			h.Hint += "   Ctrl-click: remove the " + cmp.Or(g.noun, "corner")
		}
		h.Begin = func(tool.Pointer) tool.Gesture {
			return &entityDrag{Transaction: tool.Transaction{Tx: ctl.History.Begin(g.step)}, id: e.ID, handle: g}
		}
		handles = append(handles, h)
		if g.leader {
			h.Look = tool.Curve
			h.Path = []document.Vec3{g.at.Add(e.Pos.Sub(g.at).Normalize().Mul(20 * mark.PointSize(view.Camera, g.at))), g.at}
			handles = append(handles, h)
		}
	}
	return handles
}

// cornerRemoval returns what a Ctrl-click on a corner of a shape does, or nil anywhere else.
func cornerRemoval(ctl *tool.Controller, p tool.Pointer) func() error {
	e, list := handlesOfEntity(ctl, p)
	i := slices.IndexFunc(list, func(g entityHandle) bool { return g.remove != nil && p.DistanceTo(g.at, g.at) <= tool.HitRadius })
	if i < 0 || !p.Has(tool.Ctrl) {
		return nil
	}
	return func() error {
		return ctl.Do("Remove "+cmp.Or(list[i].noun, "corner"), func(tx *undo.Tx) {
			edit.Change(tx, e.ID, func(e *document.Entity) { tx.Fail(list[i].remove(e)) })
		})
	}
}

// entityDrag drags a handle of an entity.
type entityDrag struct {
	tool.Transaction
	id     document.ID
	handle entityHandle
	label  overlay.Label
}

func (g *entityDrag) Update(p tool.Pointer) {
	g.Tx.Reset()
	edit.Change(g.Tx, g.id, func(e *document.Entity) { g.label.Text = g.handle.drag(e, p) })
	g.Tx.Update()
	_, _, forward := p.View.Camera.Basis()
	g.label.At, _ = p.View.Camera.Ray(p.Pos.Sub(document.Vec2{0, 20 * p.View.Camera.Scale})).HitPlane(g.handle.at, forward)
}

func (g *entityDrag) Mark(marks *overlay.List, own bool) {
	if own && g.label.Text != "" {
		marks.Labels = append(marks.Labels, g.label)
	}
}
