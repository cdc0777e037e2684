package tool

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// grip is a handle on the one selected entity: for its radius, its facing, its
// size, or a corner of its shape.
type grip struct {
	at document.Vec3
	// stem draws a short line from it towards the entity.
	stem bool
	// minor is set for the middle of an edge, where a drag adds a corner.
	minor bool
	step  string
	// drag changes a copy of the entity as it was at the press, and returns what to
	// show beside the pointer.
	drag func(e *document.Entity, p Pointer) string
	// remove, if set, is what a Ctrl-click does.
	remove func(e *document.Entity) error
}

// gripped returns the selected entity if it is the only thing selected, and its grips in a view.
func (s *Session) gripped(p Pointer) (*document.Entity, []grip) {
	if len(s.selection) != 1 || s.Level().Entity(s.selection[0]) == nil || s.Level().Locked(s.selection[0]) {
		return nil, nil
	}
	e := s.Level().Entity(s.selection[0])
	if s.Level().HasChildren(e.ID) {
		return nil, nil
	}
	l := s.Level().LayerOf(e.ID)
	grips := slices.Concat(s.shapeGrips(e, l), s.spriteGrips(p, e, l), s.fieldGrips(p, e))
	for i := range grips {
		grips[i].at = grips[i].at.Add(p.View.Shift(l.ID))
	}
	return e, grips
}

func (s *Session) shapeGrips(e *document.Entity, l *document.Layer) (grips []grip) {
	c := easelOf(e, l)
	under := func(p Pointer, fallback document.Vec2) document.Vec2 {
		if at, ok := s.pointOn(p, l, c.origin); ok {
			return c.local(at)
		}
		return fallback
	}
	for i, corner := range e.Shape.Points {
		grips = append(grips, grip{at: c.world(corner), step: "Move corner", drag: func(e *document.Entity, p Pointer) string {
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
			grips = append(grips, grip{at: c.world(middle), minor: true, step: "Add corner", drag: func(e *document.Entity, p Pointer) string {
				e.Shape.Points = slices.Insert(slices.Clone(e.Shape.Points), i+1, under(p, middle))
				return ""
			}})
		}
	}
	if size := e.Shape.Size; len(e.Shape.Points) == 0 && e.Shape.Kind > document.PointShape {
		for _, corner := range [4]document.Vec2{{}, {size[0], 0}, size, {0, size[1]}} {
			grips = append(grips, grip{at: c.world(corner), step: "Resize", drag: func(e *document.Entity, p Pointer) string {
				fixed, to := size.Sub(corner), under(p, corner)
				e.Pos = c.world(document.Vec2{min(fixed[0], to[0]), min(fixed[1], to[1])})
				e.Shape.Size = document.Vec2{math.Abs(to[0] - fixed[0]), math.Abs(to[1] - fixed[1])}
				return fmt.Sprintf("%g × %g", e.Shape.Size[0], e.Shape.Size[1])
			}})
		}
	}
	return grips
}

// spriteGrips gives a sprite that is seen face-on a grip at the corner farthest from its anchor.
func (s *Session) spriteGrips(p Pointer, e *document.Entity, l *document.Layer) []grip {
	_, _, forward := p.View.Camera.Basis()
	if e.Sprite.IsZero() || e.Shape.Kind != document.NoShape || forward.Dot(l.Plane.Normal()) > -0.999 {
		return nil
	}
	size := e.Sprite.Size
	if size == (document.Vec2{}) {
		size = s.naturalSize(e)
	}
	var span document.Vec2 // from the anchor to the corner, as parts of the size
	for axis, anchor := range e.Sprite.Anchor {
		if span[axis] = 1 - anchor; anchor > 0.5 {
			span[axis] = -anchor
		}
	}
	c := easel{e.Pos, l.Plane, mgl64.Rotate2D(mgl64.DegToRad(e.Roll))}
	return []grip{{at: c.world(document.Vec2{size[0] * span[0], size[1] * span[1]}), step: "Resize", drag: func(e *document.Entity, p Pointer) string {
		hit, _ := p.View.Camera.Ray(p.Pos).HitPlane(c.origin, l.Plane.Normal())
		to := c.local(hit.Sub(p.View.Shift(l.ID)))
		e.Sprite.Size = document.Vec2{max(math.Round(to[0]/span[0]), 1), max(math.Round(to[1]/span[1]), 1)}
		if !p.Has(Shift) && size[0] > 0 && size[1] > 0 { // Shift lets it change its proportions
			e.Sprite.Size[0] = math.Round(e.Sprite.Size[1]*size[0]/size[1]*8) / 8
		}
		return fmt.Sprintf("%g × %g", e.Sprite.Size[0], e.Sprite.Size[1])
	}}}
}

func (s *Session) naturalSize(e *document.Entity) document.Vec2 {
	var size image.Point
	if !e.Sprite.Tile.Empty() {
		size = asset.TilePicture(s.assets, s.Level(), e.Sprite.Tile).Bounds().Size()
	} else if picture, err := s.assets.Image(e.Sprite.Image); err == nil {
		size = picture.RGBA.Rect.Size()
	}
	return document.Vec2{float64(size.X), float64(size.Y)}
}

// fieldGrips returns the grips for an entity's facing, and for those of its
// fields that are lengths.
func (s *Session) fieldGrips(p Pointer, e *document.Entity) (grips []grip) {
	reader := classes.Read(s.Level(), e)
	right, up, forward := p.View.Camera.Basis()
	sin, cos := math.Sincos(mgl64.DegToRad(e.Yaw))
	facing, zenith := document.Vec3{cos, sin, 0}, document.Vec3{0, 0, 1}

	length := func(field string, along document.Vec3, part float64) {
		v, has := s.Level().FieldOf(e, field)
		number, ok := classes.Convert(v, document.FloatValue)
		if !has || !ok || math.Abs(along.Dot(forward)) > 0.95 {
			return
		}
		grips = append(grips, grip{at: e.Pos.Add(along.Mul(number.Float * part)), stem: true, step: "Set " + field, drag: func(e *document.Entity, p Pointer) string {
			hit, _ := p.View.Camera.Ray(p.Pos).HitPlane(e.Pos, forward.Sub(along.Mul(forward.Dot(along))))
			step := s.options.Grid
			if s.options.Snap == p.Has(Ctrl) {
				step = 1
			}
			to := max(math.Round(hit.Sub(e.Pos).Dot(along)/part/step), 1) * step
			if def, _ := s.Level().Class(s.Level().Effective(e).Class).Def(field); def.Min < def.Max {
				to = min(max(to, def.Min), def.Max)
			}
			value, _ := classes.Convert(document.Value{Kind: document.FloatValue, Float: to}, v.Kind)
			e.Fields = e.Fields.With(field, value)
			return fmt.Sprintf("%s %g", field, to)
		}})
	}
	// Aslant, so that it keeps clear of the arrows of the move gizmo.
	length("radius", right.Sub(up).Normalize(), 1)
	if reader.Behavior() == "portal" {
		length("width", zenith.Cross(facing), 0.5)
		length("height", zenith, 0.5)
	}

	turns := e.Shape.Kind == document.NoShape && !slices.Contains([]string{"light", "speaker", "path_node"}, reader.Behavior()) &&
		!strings.HasPrefix(reader.Behavior(), "logic_") && (FlatTurns(s.Level(), e).Yaw || !s.Flat())
	if turns && math.Abs(forward[2]) > 0.1 && s.Level().LayerOf(e.ID).Plane == document.Floor {
		grips = append(grips, grip{at: e.Pos.Add(facing.Mul(facingReach * point(p.View.Camera, e.Pos))), stem: true, step: "Turn", drag: func(e *document.Entity, p Pointer) string {
			if hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(e.Pos, zenith); ok {
				step := 15.0
				if s.options.Snap == p.Has(Ctrl) {
					step = 1
				}
				e.Yaw = math.Mod(math.Round(mgl64.RadToDeg(math.Atan2(hit[1]-e.Pos[1], hit[0]-e.Pos[0]))/step)*step+360, 360)
			}
			return fmt.Sprintf("%g°", e.Yaw)
		}})
	}
	return grips
}

// facingReach is how far the grip for the facing stands from its entity, in
// points: beyond the arrows of the move gizmo.
const facingReach = 96

// entityHandles returns the grips of the selected entity in a view, and the lines to them.
func (s *Session) entityHandles(view pick.View) (handles []handle) {
	e, grips := s.gripped(Pointer{View: view})
	for _, g := range grips {
		h := handle{look: dot, role: overlay.Selection, path: []document.Vec3{g.at}, hint: "Drag: " + strings.ToLower(g.step) + "   Ctrl: no snapping"}
		if g.minor {
			h.role = overlay.Hover
		}
		if g.remove != nil {
			h.hint += "   Ctrl-click: remove the corner"
		}
		h.begin = func(Pointer) gesture {
			return &gripping{editing: editing{s.History.Begin(g.step)}, id: e.ID, grip: g}
		}
		if handles = append(handles, h); g.stem {
			h.look, h.path = curve, []document.Vec3{g.at.Add(e.Pos.Sub(g.at).Normalize().Mul(20 * point(view.Camera, g.at))), g.at}
			handles = append(handles, h)
		}
	}
	return handles
}

// cornerRemoval returns what a Ctrl-click on a corner of a shape does, or nil anywhere else.
func (s *Session) cornerRemoval(p Pointer) func() error {
	e, grips := s.gripped(p)
	i := slices.IndexFunc(grips, func(g grip) bool { return g.remove != nil && p.distanceTo(g.at, g.at) <= reach })
	if i < 0 || !p.Has(Ctrl) {
		return nil
	}
	return func() error {
		return s.Do("Remove corner", func(tx *undo.Tx) { edit.Change(tx, e.ID, func(e *document.Entity) { tx.Fail(grips[i].remove(e)) }) })
	}
}

// gripping drags a grip.
type gripping struct {
	editing
	id    document.ID
	grip  grip
	label overlay.Label
}

func (g *gripping) update(p Pointer) {
	g.tx.Reset()
	edit.Change(g.tx, g.id, func(e *document.Entity) { g.label.Text = g.grip.drag(e, p) })
	g.tx.Update()
	_, _, forward := p.View.Camera.Basis()
	g.label.At, _ = p.View.Camera.Ray(p.Pos.Sub(document.Vec2{0, 20 * p.View.Camera.Scale})).HitPlane(g.grip.at, forward)
}

func (g *gripping) mark(marks *overlay.List, own bool) {
	if own && g.label.Text != "" {
		marks.Labels = append(marks.Labels, g.label)
	}
}
