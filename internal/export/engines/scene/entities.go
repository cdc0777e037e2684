package scene

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/quakemap"
	"fio-editor/projection"
)

func nameOf(e *document.Entity) string { return cmp.Or(e.Name, e.Class, "Entity") }

// shown returns which parts of an entity a game shows.
func (b *builder) shown(slot int32) projection.ClassBits {
	e := &b.tables.Entities
	if !b.tables.Layers[e.Layer[slot]].Shows() {
		return 0
	}
	return e.Class[slot].Parts(e.State[slot], projection.InGame)
}

// addEntity makes n an entity that faces along its +X. Each of its looks is a child.
func (b *builder) addEntity(n *Node, o *document.Entity) {
	e := &b.tables.Entities
	slot, _ := e.Slot(o.ID) // every entity has one
	origin := o.Pos
	parts := b.shown(slot)
	name := strconv.Quote(n.Name)
	if e.Class[slot]&projection.OwnsBrushes != 0 {
		origin = e.Center[slot]
	}
	n.Translation, n.Extras = metres(origin), b.entityExtras(o, slot, origin)
	n.Rotation = mgl64.QuatRotate(mgl64.DegToRad(o.Yaw), mgl64.Vec3{0, 1, 0}).
		Mul(mgl64.QuatRotate(mgl64.DegToRad(o.Pitch), mgl64.Vec3{0, 0, 1}))
	if _, fromMap := quakemap.FacingKey(o); fromMap { // otherwise the roll is a picture's
		n.Rotation = n.Rotation.Mul(mgl64.QuatRotate(mgl64.DegToRad(o.Roll), mgl64.Vec3{1, 0, 0}))
	}
	// level returns a child at a point of the world that does not turn with the entity.
	level := func(name string, at document.Vec3) *Node { return n.addUnturned(name, at.Sub(origin)) }
	if _, has := b.brushes[o.ID]; has {
		child := level("Brushes", origin)
		b.addBrushes(child, o.ID, origin)
		if child.Mesh != nil {
			child.Mesh.Name = n.Name
		}
	}
	if parts&projection.HasModel != 0 {
		child, stretch := level("Model", o.Pos), o.Stretch()
		child.Rotation = mgl64.QuatIdent()
		child.Scale = mgl64.Vec3{stretch[0], stretch[2], stretch[1]}
		child.Mesh = b.model(e.Model[slot])
	}
	if parts&projection.HasSprite != 0 {
		l := &b.tables.Layers[e.Layer[slot]]
		child := level("Sprite", o.Pos.Add(l.Plane.Normal().Mul(b.lifts[slot])))
		child.Mesh = b.sprite(l, slot)
		if !b.spritesAreFlat(l) {
			child.Extras = &Extras{Billboard: true}
		}
		if region := e.Look[slot].Region(); b.tables.Art.Moves(region) {
			b.lose(lostAnimation, name)
		} else if region == projection.MissingRegion {
			b.lose(lostTiles, name)
		}
	}
	if parts&projection.IsLight != 0 {
		light := pointLight(e.Light[slot])
		if beam, ok := e.Beam(slot); ok && light != nil {
			makeSpot(level(n.Name+" Spot", o.Pos), light, beam)
		} else {
			n.Light = light
		}
		if e.Light[slot].Flicker != "" {
			b.lose("lights are steady, and their flicker is in the extras", name)
		}
	}
	if parts&projection.IsPortal != 0 {
		level("Portal", o.Pos).Mesh = b.portalMesh(slot)
		b.lose("portals are tinted panes, with no view through them", name)
	}
	if parts&projection.HasText != 0 {
		b.lose("texts are in the extras, and have no mesh", name)
	}
	if o.Hidden {
		b.lose(lostHidden, name)
	}
	if b.bodies != nil {
		b.bodies.addEntity(n, o, slot, origin)
	}
}

type spriteKey struct {
	layer *projection.Layer
	look  projection.Look
	card  projection.Card
	// pieces is a digest of the pictures that fill a sprite which repeats, or is made of tiles.
	pieces uint64
}

// sprite returns the mesh of an entity's sprite. One that stands faces south.
func (b *builder) sprite(l *projection.Layer, slot int32) *Mesh {
	key, plane := spriteKey{layer: l, look: b.tables.Entities.Look[slot], card: b.tables.Entities.Card[slot]}, document.Wall
	if pieces := b.tables.Entities.Pieces[slot]; pieces != nil {
		digest := fnv.New64a()
		_, _ = fmt.Fprint(digest, pieces) // a hash takes every write
		key.pieces = digest.Sum64()
	}
	if m := b.sprites[key]; m != nil {
		return m
	}
	if b.spritesAreFlat(l) {
		plane = l.Plane
	}
	m, pieces := &Mesh{Name: "Sprite"}, b.tables.Entities.Pieces[slot]
	if pieces == nil {
		pieces = []projection.Piece{{Look: key.look, Card: key.card}}
	}
	for _, p := range pieces {
		at := b.atlas.place(p.Look.Region(), p.Look.Palette())
		b.addQuad(b.part(m, b.flatMaterial(l, at.Name, at.Picture, at.alpha, white)), plane.Normal(),
			plane.ToWorld(p.Card.Corner), plane.ToWorld(p.Card.U), plane.ToWorld(p.Card.V), at.lo, at.hi)
	}
	b.sprites[key] = m
	return m
}

// portalMesh returns the mesh of a portal's window, with room for one picture across it.
func (b *builder) portalMesh(slot int32) *Mesh {
	e, m := &b.tables.Entities, &Mesh{Name: "Portal"}
	tint, corners := e.Portal[slot].Color, e.Window(slot)
	tint.A = 128
	look := Material{Name: "portal", Surface: "portal", Color: tint, Alpha: asset.Blended, TwoSided: true, Unlit: true}
	b.addQuad(b.part(m, look), e.Axes(slot).Col(0), corners[0].Sub(e.Pos[slot]), corners[1].Sub(corners[0]), corners[3].Sub(corners[0]),
		document.Vec2{}, document.Vec2{1, 1})
	return m
}

// pointLight returns a light that falls with the square of the distance, and is as bright
// as the editor's at a third of its radius. One that is off has no intensity.
func pointLight(l projection.Light) *Light {
	reach := float64(l.Radius) / asset.UnitsPerMetre
	if reach < 1e-6 {
		return nil
	}
	light := &Light{Color: l.Color, Range: reach}
	if l.On {
		light.Intensity = float64(l.Intensity) * reach * reach / 20
	}
	return light
}

// makeSpot gives a node that is not turned in the world a light with a beam.
func makeSpot(n *Node, light *Light, beam projection.Beam) {
	const leastSoftness = 0.01 // glTF wants the inner angle to be the smaller
	light.Outer = mgl64.DegToRad(beam.Cone / 2)
	light.Inner = light.Outer * (1 - max(beam.Softness, leastSoftness))
	facing := quakemap.FacingAlong(beam.Direction)
	n.Light = light
	n.Rotation = n.Rotation.Mul(mgl64.QuatRotate(mgl64.DegToRad(facing.Yaw-90), mgl64.Vec3{0, 1, 0})).
		Mul(mgl64.QuatRotate(mgl64.DegToRad(facing.Pitch), mgl64.Vec3{1, 0, 0}))
}

func (b *builder) addSun(root *Node) {
	lighting := b.tables.Lighting
	if c := lighting.SunColor; b.spatial && c.R|c.G|c.B != 0 {
		sun := root.add(newNode("Sun"))
		sun.Light = &Light{Sun: true, Color: c, Intensity: lighting.SunIntensity()}
		sun.Rotation = mgl64.QuatRotate(mgl64.DegToRad(lighting.SunYaw+90), mgl64.Vec3{0, 1, 0}).
			Mul(mgl64.QuatRotate(mgl64.DegToRad(-lighting.SunPitch), mgl64.Vec3{1, 0, 0}))
	}
}
