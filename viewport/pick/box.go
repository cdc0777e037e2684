package pick

import (
	"slices"

	"fio-editor/document"
	"fio-editor/viewport/internal/scene"
)

// sides returns the faces of a box, each with its corners in order around it.
func sides(box document.Box) (faces [6][4]document.Vec3) {
	for i := range faces {
		axis := i / 2
		first := i % 2 << axis
		u := 1 << ((axis + 1) % 3)
		v := 1 << ((axis + 2) % 3)
		faces[i] = [4]document.Vec3{box.Corner(first), box.Corner(first | u), box.Corner(first | u | v), box.Corner(first | v)}
	}
	return faces
}

// box hits the box of an entity's class. From within it does not, since it would take every click.
func (p *probe) box(slot int32) (candidate, bool) {
	box, ok := p.Box(slot)
	if !ok || !p.ray.Endless && box.Add(p.ray.Origin) == box {
		return candidate{}, false
	}
	n := newNearest(p.ray)
	for _, f := range sides(box) {
		n.try(f[0], f[1], f[2])
		n.try(f[0], f[2], f[3])
	}
	size := box.Size()
	return candidate{Hit: Hit{Point: p.ray.At(n.t)}, part: inside, size: size[0] * size[1]}, n.found()
}

func touchesBox(v *scene.View, area *scene.Frustum, slot int32) bool {
	box, ok := v.Box(slot)
	faces := sides(box)
	return ok && slices.ContainsFunc(faces[:], func(f [4]document.Vec3) bool { return len(area.Clip(f[:]...)) > 0 })
}
