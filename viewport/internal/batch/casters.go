package batch

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/terrain/scattered"
	"fio-editor/projection"
)

// casterBuilder finds what casts a light's shadows, and adds the draws of its shadow map. Each kind of caster
// has a part in gather, in bounds and in draw, and its kinds of draw have a program in the gpu package.
type casterBuilder struct {
	*frame
	brushes  *brushBuilder
	entities *entityBuilder
	tiles    *tileBuilder
	scatter  *scatterBuilder

	// These are the slots of what was last gathered, and hash stands for them all.
	solids, sprites, cellLayers []int32
	models                      []item
	scattered                   []*scattered.Chunk
	hash                        uint64

	cutOuts []cutOutFace
	leaves  []int32
	staged  []stagedModel
}

// lightSource is a lamp at origin, or the sun if toSun is set. Its map holds a cube or a square of some radius about origin.
type lightSource struct {
	origin, toSun document.Vec3
	radius        float64
}

func (l *lightSource) isSun() bool { return l.toSun != document.Vec3{} }

// from returns a way from a point towards the light.
func (l *lightSource) from(p document.Vec3) document.Vec3 {
	if l.isSun() {
		return l.toSun
	}
	return l.origin.Sub(p)
}

// across returns the level direction along which an upright picture at a point lies when it is turned to the light.
func (l *lightSource) across(p document.Vec3) document.Vec3 {
	if across := (document.Vec3{0, 0, 1}).Cross(l.from(p)); across.Len() > 1e-6 {
		return across.Normalize()
	}
	return document.Vec3{1, 0, 0}
}

// covers reports whether a box may show in the light's map.
func (l *lightSource) covers(box *document.Box) bool {
	if !l.isSun() {
		return touches(box, l.origin, l.radius)
	}
	off := box.Center().Sub(l.origin)
	return off.Sub(l.toSun.Mul(off.Dot(l.toSun))).Len() <= math.Sqrt2*l.radius+box.Size().Len()/2
}

// note adds the stamp of something that a shadow map depends on to the hash.
func (b *casterBuilder) note(stamp uint64) {
	stamp *= 0x9e3779b97f4a7c15
	b.hash += (stamp ^ stamp>>29) * 0xbf58476d1ce4e5b9
}

// gather finds the casters near a point, but for one entity. It returns a hash of them, which is zero for none.
func (b *casterBuilder) gather(at document.Vec3, radius float64, but int32) uint64 {
	b.hash = 0
	b.gatherEntities(at, radius, but)
	b.gatherBrushes(at, radius)
	b.gatherTiles(at, radius)
	b.gatherScattered(at, radius)
	if art := &b.view.Art; b.hash != 0 { // a reload may put holes in a material or a tile
		b.note(max(art.PictureStamp, art.RegionStamp, art.SheetStamp))
	}
	return b.hash
}

// bounds returns the box around what was gathered.
func (b *casterBuilder) bounds() document.Box {
	v, box := &b.view, b.tileBounds().Union(b.scatteredBounds())
	for _, slot := range b.solids {
		box = box.Union(v.Brushes.Bounds[slot])
	}
	addEntity := func(slot int32) {
		reach := document.Vec3{1, 1, 1}.Mul(v.Entities.Radius[slot])
		box = box.Add(v.Entities.Pos[slot].Sub(reach)).Add(v.Entities.Pos[slot].Add(reach))
	}
	for _, it := range b.models {
		addEntity(it.index)
	}
	for _, slot := range b.sprites {
		addEntity(slot)
	}
	return box
}

// draw adds the draws of what was gathered to ShadowDraws, measured from the light's origin, and returns the first.
func (b *casterBuilder) draw(light lightSource) (first int) {
	first = len(b.ShadowDraws)
	b.Draws, b.ShadowDraws = b.ShadowDraws, b.Draws
	b.drawBrushes(&light)
	poses := b.entities.appendPoses(b.models, light.origin)
	b.entities.drawModels(b.models, poses, false, func(p *asset.Part) bool { return !p.Unlit })
	b.drawSprites(&light)
	b.drawTiles(&light)
	b.drawScattered(&light)
	b.Draws, b.ShadowDraws = b.ShadowDraws, b.Draws
	return first
}

// near lists the rows within some distance of a point, which may be infinite, in b.found.
func (b *casterBuilder) near(rows *projection.Rows, at document.Vec3, radius float64) []int32 {
	b.found = b.found[:0]
	if !math.IsInf(radius, 1) {
		b.found = rows.Search(b.found, func(box document.Box) bool { return touches(&box, at, radius) })
		return b.found
	}
	for slot := range int32(rows.Len()) {
		b.found = append(b.found, slot)
	}
	return b.found
}

func (b *casterBuilder) gatherEntities(at document.Vec3, radius float64, but int32) {
	v, e := &b.view, &b.view.Entities
	b.models, b.sprites = b.models[:0], b.sprites[:0]
	withModels, withSprites := projection.IsProp, projection.IsProp
	if b.options.Tier.Fine {
		withModels, withSprites = projection.HasModel, projection.IsProp|projection.IsPickup|projection.IsMonster
	}
	for _, slot := range b.near(&e.Rows, at, radius) {
		class := e.Class[slot]
		if class&(withModels|withSprites) == 0 || slot == but {
			continue
		}
		switch parts := v.Parts(slot); {
		case parts&projection.HasModel != 0:
			b.models = append(b.models, item{uint64(e.Model[slot]) << modelShift, slot})
			b.note(e.Stamp[slot])
		case parts&projection.HasSprite != 0 && class&withSprites != 0 && b.layers[e.Layer[slot]].stands && e.Fade[slot] < 128:
			b.sprites = append(b.sprites, slot)
			b.note(e.Stamp[slot])
		}
	}
}

func (b *casterBuilder) gatherBrushes(at document.Vec3, radius float64) {
	r := &b.view.Brushes
	b.solids = b.solids[:0]
	for _, slot := range b.near(&r.Rows, at, radius) {
		if b.view.Visible(&r.Rows, slot) && r.Class[slot]&projection.InTrigger == 0 {
			b.solids = append(b.solids, slot)
			b.note(r.Stamp[slot])
		}
	}
}

// cutOutFace is a face whose picture has holes.
type cutOutFace struct {
	projection.Range
	picture int32
	offset  [3]float32
}

// drawBrushes draws the faces that are turned to the light. One with holes also counts from behind if its
// brush has faces that are not drawn, as a fence with one visible side has.
func (b *casterBuilder) drawBrushes(light *lightSource) {
	r := &b.view.Brushes
	start := len(b.Indices)
	b.cutOuts = b.cutOuts[:0]
	for n, slot := range b.solids {
		offset := r.Offset[slot]
		eye := viewpoint{light.toSun[0], light.toSun[1], light.toSun[2], 0}
		if at := light.origin.Sub(offset); !light.isSun() {
			eye = viewpoint{at[0], at[1], at[2], 1}
		}
		for i := range r.Faces[slot] {
			f := &r.Faces[slot][i]
			turned := r.Class[slot]&projection.Curved != 0 || eye.sees(f)
			switch how, picture := b.brushes.shaderOf(f); {
			case how == opaqueShader && turned:
				b.brushes.fan(f.Range)
			case how == cutOutShader && (turned || slices.ContainsFunc(r.Faces[slot], isNoDraw)):
				b.cutOuts = append(b.cutOuts, cutOutFace{f.Range, picture, narrow(offset.Sub(light.origin))})
			}
		}
		if n+1 == len(b.solids) || r.Offset[b.solids[n+1]] != offset {
			b.add(Draw{Kind: Faces, Offset: narrow(offset.Sub(light.origin))}, start, len(b.Indices))
			start = len(b.Indices)
		}
	}
	slices.SortStableFunc(b.cutOuts, func(x, y cutOutFace) int { return int(x.picture - y.picture) })
	for n, f := range b.cutOuts {
		b.brushes.fan(f.Range)
		if n+1 == len(b.cutOuts) || b.cutOuts[n+1].picture != f.picture || b.cutOuts[n+1].offset != f.offset {
			d := Draw{Kind: CutOutFaces, Offset: f.offset, Picture: f.picture, Repeat: [2]bool{true, true}, Color: white}
			b.add(d, start, len(b.Indices))
			start = len(b.Indices)
		}
	}
}

func isNoDraw(f projection.Face) bool { return f.Kind == document.NoDrawSurface }

// drawSprites draws each sprite upright on its anchor, turned to the light.
func (b *casterBuilder) drawSprites(light *lightSource) {
	e, first := &b.view.Entities, len(b.Quads)
	for _, slot := range b.sprites {
		right := light.across(e.Pos[slot])
		upright := func(p document.Vec2) document.Vec3 { return right.Mul(p[0]).Sub(document.Vec3{0, 0, p[1]}) }
		add := func(look projection.Look, c projection.Card) {
			corner := e.Pos[slot].Sub(light.origin).Add(upright(c.Corner))
			b.Quads = append(b.Quads, Quad{
				Corner: narrow(corner), U: narrow(upright(c.U)), V: narrow(upright(c.V)), Word: uint32(look), Part: whole,
			})
		}
		if len(e.Pieces[slot]) == 0 {
			add(e.Look[slot], e.Card[slot])
		}
		for _, piece := range e.Pieces[slot] {
			add(piece.Look, piece.Card)
		}
	}
	b.add(Draw{Kind: Tiles}, first, len(b.Quads))
}
