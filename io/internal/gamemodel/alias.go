package gamemodel

import "fio-editor/document"

// addPackedPoints reads the frame of an MDL or MD2 model, whose points are three bytes and a normal's number each.
func (r *reader) addPackedPoints(s *surface, points list, scale, origin document.Vec3) {
	for i := 0; i < points.count && r.err == nil; i++ {
		b := r.data[r.item(points, i):]
		r.addPoint(s, origin.Add(document.Vec3{scale[0] * float64(b[0]), scale[1] * float64(b[1]), scale[2] * float64(b[2])}))
	}
}

// mdl reads a model of Quake.
func (r *reader) mdl() {
	const (
		scaleAt, originAt, skinsAt, widthAt, heightAt   = 8, 20, 48, 52, 56
		pointsAt, trianglesAt, framesAt, flagsAt, first = 60, 64, 68, 76, 84
		frameHeader, groupBounds                        = 24, 8
		holes                                           = 0x4000
	)
	r.version(6)
	w, h := r.int32(widthAt), r.int32(heightAt)
	r.checkSize(w, h)
	skinAt, end := r.mdlMember(first, r.int32(skinsAt), r.chosen.Skin, 0, w*h)
	uvs := r.list(end, r.int32(pointsAt), 12)
	triangles := r.list(uvs.end(), r.int32(trianglesAt), 16)
	frameAt, _ := r.mdlMember(triangles.end(), r.int32(framesAt), r.chosen.Frame, groupBounds, frameHeader+4*uvs.count)
	if r.err != nil {
		return
	}
	s := &surface{look: r.picture(skinAt, w, h, r.gamePalette(), r.int32(flagsAt)&holes != 0)}
	r.addPackedPoints(s, r.list(frameAt+frameHeader, uvs.count, 4), r.vector(scaleAt), r.vector(originAt))
	for i := 0; i < triangles.count && r.err == nil; i++ {
		at := r.item(triangles, i)
		var t [3]corner
		for j := range t {
			point := r.int32(at + 4 + 4*j)
			uvAt := r.item(uvs, point)
			u, v := r.int32(uvAt+4), r.int32(uvAt+8)
			if onSeam, front := r.int32(uvAt) != 0, r.int32(at) != 0; onSeam && !front {
				u += w / 2
			}
			t[j] = corner{point, document.Vec2{(float64(u) + 0.5) / float64(w), (float64(v) + 0.5) / float64(h)}}
		}
		r.addTriangle(s, t)
	}
	r.addSurface(s)
}

// mdlMember walks an MDL's skins or frames, each of which is one of size bytes or a group of such.
// It returns where the chosen one starts, or the first of its group, and where they all end.
func (r *reader) mdlMember(at, count, chosen, groupHeader, size int) (start, end int) {
	if count < 1 {
		r.failf("damaged model: it has no skin or no frame")
	}
	for i := 0; i < count && r.err == nil; i++ {
		members, first := 1, at+4
		if r.int32(at) != 0 {
			members = r.int32(first)
			first = r.list(first+4+groupHeader, members, 4).end() // how long each lasts
		}
		if i == orFirst(chosen, count) {
			start = first
		}
		at = r.list(first, members, size).end()
	}
	return start, at
}

// md2 reads a model of Quake 2.
func (r *reader) md2() {
	const (
		widthAt, heightAt, frameSizeAt, pointsAt = 8, 12, 16, 24
		nameSize, frameHeader                    = 64, 40
	)
	r.version(8)
	listed := func(countAt, startAt, size int) list { return r.list(r.int32(startAt), r.int32(countAt), size) }
	skins, uvs := listed(20, 44, nameSize), listed(28, 48, 4)
	triangles, frames := listed(32, 52, 12), listed(40, 56, r.int32(frameSizeAt))
	skin := ""
	if skins.count > 0 {
		skin = r.name(r.item(skins, orFirst(r.chosen.Skin, skins.count)), nameSize)
	}
	s := &surface{look: r.skinned(skin)}
	frame := r.item(frames, orFirst(r.chosen.Frame, frames.count))
	r.addPackedPoints(s, r.list(frame+frameHeader, r.int32(pointsAt), 4), r.vector(frame), r.vector(frame+12))
	w, h := float64(max(r.int32(widthAt), 1)), float64(max(r.int32(heightAt), 1))
	for i := 0; i < triangles.count && r.err == nil; i++ {
		at := r.item(triangles, i)
		var t [3]corner
		for j := range t {
			uvAt := r.item(uvs, r.uint16(at+6+2*j))
			t[j] = corner{r.uint16(at + 2*j), document.Vec2{r.int16(uvAt) / w, r.int16(uvAt+2) / h}}
		}
		r.addTriangle(s, t)
	}
	r.addSurface(s)
}

// md3 reads a model of Quake 3.
func (r *reader) md3() {
	const surfacesAt, firstAt, lengthAt = 84, 100, 104
	r.version(15)
	at, count := r.int32(firstAt), r.int32(surfacesAt)
	if count > maxParts {
		r.failf("the model uses more than %d materials", maxParts)
	}
	for i := 0; i < count && r.err == nil; i++ {
		r.md3Surface(at)
		at += r.int32(at + lengthAt)
	}
}

func (r *reader) md3Surface(start int) {
	const (
		framesAt, shadersAt, pointsAt, trianglesAt = 72, 76, 80, 84
		nameSize, unit                             = 64, 1.0 / 64
	)
	listed := func(countAt, startAt, size int) list {
		return r.list(start+r.int32(start+startAt), r.int32(start+countAt), size)
	}
	triangles, shaders := listed(trianglesAt, 88, 12), listed(shadersAt, 92, nameSize+4)
	uvs := listed(pointsAt, 96, 8)
	frames := listed(framesAt, 100, 8*uvs.count)
	skin := ""
	if shaders.count > 0 {
		skin = r.name(r.item(shaders, orFirst(r.chosen.Skin, shaders.count)), nameSize)
	}
	s := &surface{look: r.skinned(skin)}
	points := r.list(r.item(frames, orFirst(r.chosen.Frame, frames.count)), uvs.count, 8)
	for i := 0; i < points.count && r.err == nil; i++ {
		at := r.item(points, i)
		r.addPoint(s, document.Vec3{r.int16(at), r.int16(at + 2), r.int16(at + 4)}.Mul(unit))
	}
	for i := 0; i < triangles.count && r.err == nil; i++ {
		var t [3]corner
		for j := range t {
			point := r.int32(r.item(triangles, i) + 4*j)
			uvAt := r.item(uvs, point)
			t[j] = corner{point, document.Vec2{r.float(uvAt), r.float(uvAt + 4)}}
		}
		r.addTriangle(s, t)
	}
	r.addSurface(s)
}
