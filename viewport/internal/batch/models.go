package batch

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

// The key of an instance is its state as in a drawKey, its model, whether its pose
// is a mirror, and its depth.
const (
	mirrorBit  = 1 << depthBits
	modelShift = depthBits + 1
)

func (b *entityBuilder) modelKey(slot int32) uint64 {
	e := &b.view.Entities
	key := uint64(e.Model[slot])<<modelShift | uint64(projection.Sortable(b.view.Depth(e.Pos[slot]))>>(32-depthBits))
	switch {
	case b.options.Bare:
	case e.State[slot]&projection.Selected != 0:
		key |= uint64(selectedBit)
	case e.State[slot]&projection.Outside != 0 || b.layers[e.Layer[slot]].dimmed:
		key |= uint64(dimmedBit)
	}
	if e.Pose[slot].Det() < 0 {
		key |= mirrorBit
	}
	return key
}

// appendPoses sorts instances and appends their poses, measured from origin.
func (b *entityBuilder) appendPoses(instances []item, origin document.Vec3) (first int) {
	b.sorter.sort(instances)
	first = len(b.Poses)
	b.Poses = slices.Grow(b.Poses, len(instances))[:first+len(instances)]
	e := &b.view.Entities
	for n, it := range instances {
		pose := &b.Poses[first+n]
		at := &e.Pos[it.index]
		shift := &b.layers[e.Layer[it.index]].shift
		for i, value := range &e.Pose[it.index] {
			pose[i] = float32(value)
		}
		for i := range 3 {
			pose[9+i] = float32(at[i] + shift[i] - origin[i])
		}
	}
	return first
}

// drawModels draws the instances of appendPoses, one call for each part of each model:
// the parts that are see-through, or all the others.
func (b *entityBuilder) drawModels(instances []item, first int, translucent bool, selected func(*asset.Part) bool) {
	for len(instances) > 0 {
		key, n := instances[0].key, run(instances, depthBits)
		b.drawModel(b.view.Entities.Model[instances[0].index], key, first, first+n, translucent, selected)
		instances, first = instances[n:], first+n
	}
}

// drawModel draws the poses from first to end as one model, in the state that a key has.
func (b *entityBuilder) drawModel(index int32, key uint64, first, end int, translucent bool, selected func(*asset.Part) bool) {
	model := &b.view.Art.Models[index]
	for i := range model.Mesh.Parts {
		part := &model.Mesh.Parts[i]
		if (part.Alpha == asset.Blended) != translucent || selected != nil && !selected(part) {
			continue
		}
		d := Draw{
			Kind: Models, Model: index, Part: int32(i), Picture: model.Pictures[i], Repeat: [2]bool{true, true},
			Tint: floats(b.highlightColor(drawKey(key) & (selectedBit | dimmedBit))), Color: floats(part.Color), Depth: Write, Opaque: !translucent,
			Glow: part.Unlit, Mirrored: key&mirrorBit != 0, OneSided: !part.DoubleSided, Wire: b.options.Mode == Wireframe,
		}
		switch {
		case translucent:
			d.Kind = CutOutModels
			d.Depth = Test
			d.Translucent = true
		case part.Alpha == asset.CutOut:
			d.Kind, d.Cutoff = CutOutModels, 0.5
		case b.options.Mode >= Flat:
			mean := floats(b.view.Art.Pictures[d.Picture].Gist().Mean)
			d.Picture, d.Color = projection.SolidPicture, floats(colorOf(tinted(part.Color, mean)))
		}
		b.add(d, first, end)
	}
}

func colorOf(c [4]uint8) document.Color { return document.Color{R: c[0], G: c[1], B: c[2], A: c[3]} }
