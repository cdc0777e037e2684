package batch

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

// brushBuilder adds the faces and edges of brushes.
type brushBuilder struct {
	*frame
	translucent, tools []item
	faces              []face
	offsets            []document.Vec3
	drawn              segments
	// outside is set when the brushes are seen from without.
	outside bool
}

// A drawKey is what the faces of one draw call share. From its least significant
// bit: a picture, a shader, an index in brushBuilder.offsets, a tint, and the state.
type drawKey uint64

const (
	shaderShift         = 20
	offsetShift         = shaderShift + 3
	maxOffsets          = 1 << 10
	tintShift           = offsetShift + 10
	dimmedBit   drawKey = projection.MaxTints << tintShift
	selectedBit drawKey = dimmedBit << 1
)

// faceShader says which program draws a face. Those from blended on are see-through.
type faceShader uint8

const (
	opaqueShader faceShader = iota
	cutOutShader
	unlitShader
	skyShader
	blendedShader
	liquidShader
	toolShader
)

func (p drawKey) picture() int32     { return int32(p & (1<<shaderShift - 1)) }
func (p drawKey) shader() faceShader { return faceShader(p >> shaderShift & 7) }
func (p drawKey) tint() int          { return int(p >> tintShift % projection.MaxTints) }

// The key of an opaque face is its band of distance, its drawKey and its depth, so
// that what is near hides what is far before that is shaded.
const (
	depthBits = 16
	bandShift = 62
)

// face is a face that is turned to the eye.
type face struct {
	projection.Range
	key drawKey
}

// manyBrushes is how many brushes make a level trade looks for speed and clarity.
const manyBrushes = 800

func (b *brushBuilder) hasManyBrushes() bool { return b.view.Brushes.Len() > manyBrushes }

// cullBrushes lists the rows that may show, each with the drawKey of its edges.
func (b *brushBuilder) cullBrushes() {
	v, r := &b.view, &b.view.Brushes
	b.visibleBrushes, b.offsets = b.visibleBrushes[:0], append(b.offsets[:0], document.Vec3{})
	for i := range r.Bounds {
		slot, layer := int32(i), &b.layers[r.Layer[i]]
		if r.State[i]&projection.Unseen != 0 || layer.hidden || !v.Frustum.SeesBox(&r.Bounds[i], 0) {
			continue
		}
		p := drawKey(r.Tint[i]) << tintShift
		switch {
		case b.options.Bare:
			p = 0
		case r.State[i]&projection.Selected != 0:
			p = selectedBit
		case r.State[i]&projection.Outside != 0 || layer.dimmed:
			p = dimmedBit
		}
		if r.Class[i]&projection.Moved != 0 {
			p |= b.offsetKey(r.Offset[i])
		}
		b.visibleBrushes = append(b.visibleBrushes, item{uint64(p), slot})
	}
}

func (b *brushBuilder) offsetKey(offset document.Vec3) drawKey {
	i := slices.Index(b.offsets, offset)
	if i < 0 && len(b.offsets) < maxOffsets {
		i, b.offsets = len(b.offsets), append(b.offsets, offset)
	}
	return drawKey(max(i, 0)) << offsetShift
}

// viewpoint tells which faces of a row are turned to the eye.
type viewpoint struct{ x, y, z, w float64 }

func (b *brushBuilder) viewpoint(slot int32) viewpoint {
	v := &b.view
	if !v.Perspective {
		return viewpoint{-v.Forward[0], -v.Forward[1], -v.Forward[2], 0}
	}
	d := &v.Brushes.Offset[slot]
	return viewpoint{v.Eye[0] - d[0], v.Eye[1] - d[1], v.Eye[2] - d[2], 1}
}

func (p viewpoint) sees(f *projection.Face) bool {
	return f.Normal[0]*p.x+f.Normal[1]*p.y+f.Normal[2]*p.z-f.Distance*p.w > 1e-6
}

// gatherFaces sorts the opaque faces that show into b.items, and the see-through
// ones into b.translucent.
func (b *brushBuilder) gatherFaces() {
	v, r := &b.view, &b.view.Brushes
	b.items, b.faces = b.items[:0], b.faces[:0]
	banded := v.Perspective && len(b.visibleBrushes) > manyBrushes/2
	for _, row := range b.visibleBrushes {
		slot, base := row.index, drawKey(row.key)
		if r.Class[slot]&projection.Acting == 0 || b.options.Mode == Lit {
			base &^= (projection.MaxTints - 1) << tintShift
		}
		var key uint64
		if distance := v.Distance(r.Bounds[slot]); banded {
			key = uint64(min(math.Log2(1+distance/160), 3)) << bandShift
		}
		key |= uint64(projection.Sortable(v.Depth(r.Bounds[slot].Center())) >> (32 - depthBits))
		eye, curved := b.viewpoint(slot), r.Class[slot]&projection.Curved != 0
		for i := range r.Faces[slot] {
			f := &r.Faces[slot][i]
			if !curved && !eye.sees(f) && !(f.Kind == document.WaterSurface && f.Normal[2] > 0.7) {
				continue
			}
			how, picture := b.shaderOf(f)
			p := base | drawKey(how)<<shaderShift | drawKey(picture)
			switch {
			case how < blendedShader:
				b.items = append(b.items, item{key | uint64(p)<<depthBits, int32(len(b.faces))})
			case how == toolShader && b.options.Bare:
				continue
			case how == toolShader:
				b.tools = append(b.tools, item{uint64(p), int32(len(b.faces))})
			default:
				middle := b.middle(slot, f)
				if !curved && f.Kind != document.PlainSurface && b.isInteriorFace(middle, f) {
					continue
				}
				b.translucent = append(b.translucent, item{uint64(projection.Sortable(-v.Depth(middle))), int32(len(b.faces))})
			}
			b.faces = append(b.faces, face{f.Range, p})
		}
	}
	b.sorter.sort(b.items)
	b.sorter.sort(b.translucent)
	b.sorter.sort(b.tools)
}

// eyeAmongBrushes reports whether the eye is within the box around all brushes.
func (b *brushBuilder) eyeAmongBrushes() bool {
	if !b.view.Perspective {
		return false
	}
	var sides uint8
	for i := 0; i < b.view.Brushes.Len() && sides != 1<<6-1; i++ {
		box := &b.view.Brushes.Bounds[i]
		for axis, at := range &b.view.Eye {
			if box.Min[axis] <= at {
				sides |= 1 << axis
			}
			if box.Max[axis] >= at {
				sides |= 8 << axis
			}
		}
	}
	return sides == 1<<6-1
}

func (b *brushBuilder) shaderOf(f *projection.Face) (faceShader, int32) {
	switch f.Kind {
	case document.TriggerSurface, document.NoDrawSurface:
		return toolShader, projection.SolidPicture
	case document.WaterSurface:
		return liquidShader, f.Picture
	case document.GlassSurface, document.FogSurface:
		return blendedShader, f.Picture
	case document.GlowSurface:
		return unlitShader, f.Picture
	case document.SkySurface:
		if b.outside { // it would be a lid on the level
			return toolShader, f.Picture
		}
		return skyShader, f.Picture
	}
	return [...]faceShader{
		asset.Opaque: opaqueShader, asset.CutOut: cutOutShader, asset.Blended: blendedShader,
	}[b.view.Art.Pictures[f.Picture].Gist().Alpha], f.Picture
}

func (b *brushBuilder) middle(slot int32, f *projection.Face) (sum document.Vec3) {
	for i := range f.Count {
		sum = sum.Add(b.view.Brushes.Vertices[f.First+i].World())
	}
	return sum.Mul(1 / float64(f.Count)).Add(b.view.Brushes.Offset[slot])
}

// isInteriorFace reports whether the middle of a face touches another brush of its kind,
// so that a pool that is made of several looks like one.
func (b *brushBuilder) isInteriorFace(middle document.Vec3, f *projection.Face) bool {
	r, p := &b.view.Brushes, middle.Add(f.Normal.Mul(0.125))
	b.found = r.Search(b.found[:0], func(box document.Box) bool { return touches(&box, p, 0) })
	for _, slot := range b.found {
		holds, alike := b.view.Visible(&r.Rows, slot) && r.Class[slot]&projection.Curved == 0, false
		for i := 0; holds && i < len(r.Faces[slot]); i++ {
			other := &r.Faces[slot][i]
			holds, alike = other.Normal.Dot(p.Sub(r.Offset[slot])) <= other.Distance, alike || other.Kind == f.Kind
		}
		if holds && alike {
			return true
		}
	}
	return false
}

// touches reports whether a box reaches into the cube of some radius about p.
func touches(box *document.Box, p document.Vec3, radius float64) bool {
	for i := range 3 {
		if p[i]+radius < box.Min[i] || p[i]-radius > box.Max[i] {
			return false
		}
	}
	return true
}
