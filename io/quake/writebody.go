package quake

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/quake/internal/syntax"
)

// bodies returns the brushes and patches of an owner, then those kept as text.
func (w *writer) bodies(owner document.Object) (bodies []syntax.Body) {
	for _, id := range w.level.Children(owner.Head().ID) {
		switch o := w.level.Object(id).(type) {
		case *document.Brush:
			bodies = append(bodies, w.brush(o, w.withIdlePlanes(o)))
		case *document.Patch:
			bodies = append(bodies, w.patch(o))
		}
	}
	return append(bodies, w.keptBodies(owner)...)
}

func (w *writer) keptBodies(owner document.Object) (bodies []syntax.Body) {
	for _, text := range kept(owner.Head().Extra, extraKept) {
		b, ok := syntax.ParseBody(text)
		if !ok {
			w.failf(owner, "its %s is not one brush in braces", extraKept)
		}
		if !w.converted {
			b.Faces = nil
		}
		for i := range b.Faces { // so that the file keeps to one flavour
			line := &b.Faces[i]
			f, _ := faceOf(line, usualImageSize)
			setMapping(line, syntax.Valve, f.Mapping)
		}
		bodies = append(bodies, syntax.Body{Text: b.Text, Faces: b.Faces})
	}
	return bodies
}

// withIdlePlanes returns the faces of a brush, with the planes that left none
// back in their places. Once the brush has moved or changed they could cut it,
// so then they are left out.
func (w *writer) withIdlePlanes(b *document.Brush) []document.Face {
	faces := b.Solid.Faces()
	if sum, ok := b.Extra.Get(extraShape); !ok || sum != checksum(b.Solid) {
		return faces
	}
	faces = slices.Clone(faces)
	for _, plane := range kept(b.Extra, extraPlane) {
		number, text, _ := strings.Cut(plane, " ")
		place, err := strconv.Atoi(number)
		body, _ := syntax.ParseBody(text)
		if err != nil || place < 0 || len(body.Faces) != 1 {
			w.failf(b, "its %s is not a place and one face", extraPlane)
			continue
		}
		f, _ := w.dialect.face(&body.Faces[0], &w.library)
		faces = slices.Insert(faces, min(place, len(faces)), f)
	}
	return faces
}

func (w *writer) brush(b *document.Brush, faces []document.Face) syntax.Body {
	lines := make([]syntax.Face, len(faces))
	for i, f := range faces {
		line, m := &lines[i], f.Mapping
		line.Points = [3]document.Vec3{f.Points[0], f.Points[2], f.Points[1]}
		line.Material, line.Flags = w.material(b, f.Material), w.faceFlags(b, f)
		w.checkFinite(b, m.U.Len(), m.V.Len(), m.Offset[0], m.Offset[1], m.Scale[0], m.Scale[1], m.Rotation)
		flavour := w.flavourOf(f, faces[0])
		switch flavour {
		case syntax.BrushDef:
			line.Flavour, line.Matrix = flavour, w.matrix(f, line.Material)
			w.checkFinite(b, slices.Concat(line.Matrix[0][:], line.Matrix[1][:])...)
			continue
		case syntax.Standard:
			if standard, ok := toStandard(f); ok {
				m = standard
			} else {
				flavour, w.sheared = syntax.Valve, true
			}
		}
		setMapping(line, flavour, m)
	}
	return syntax.Body{Faces: lines}
}

func setMapping(line *syntax.Face, flavour syntax.Flavour, m document.Mapping) {
	line.Flavour, line.Axes = flavour, [2]document.Vec3{m.U, m.V}
	line.Offset, line.Scale, line.Rotation = m.Offset, m.Scale, m.Rotation
}

// flavourOf chooses for a face. The first of a brush decides whether it is a brushDef.
func (w *writer) flavourOf(f, first document.Face) syntax.Flavour {
	switch own := storedFlavour(f.Extra); {
	case !w.dialect.mixed:
		return w.dialect.flavour
	case storedFlavour(first.Extra) == syntax.BrushDef:
		return syntax.BrushDef
	case own == syntax.Standard:
		return own
	}
	return syntax.Valve
}

// matrix returns the brushDef numbers that were read, while they still hold.
func (w *writer) matrix(f document.Face, material string) [2]document.Vec3 {
	text, _ := f.Extra.Get(extraMatrix)
	numbers, was, _ := strings.Cut(text, ";")
	var n [8]float64
	if was != material || !parseNumbers(numbers, n[:]) {
		return toMatrix(f, w.library.size(f.Material))
	}
	matrix, size := [2]document.Vec3{document.Vec3(n[:3]), document.Vec3(n[3:6])}, image.Pt(int(n[6]), int(n[7]))
	if normal, _ := f.Plane(); fromMatrix(matrix, normal, size) == f.Mapping {
		return matrix
	}
	return toMatrix(f, size)
}

func (w *writer) faceFlags(b *document.Brush, f document.Face) string {
	flags := w.flags(b, f.Extra, w.dialect.usualFlags())
	if flags != "" && w.dialect.flagged == "" {
		w.losses.Add("the Quake 2 flags of faces are left out, since this map is not of that kind", b)
		return ""
	}
	return flags
}

func (w *writer) flags(o document.Object, extra document.Extras, usual string) string {
	flags, ok := extra.Get(extraFlags)
	if !ok {
		return usual
	}
	if !syntax.ValidFlags(flags) {
		w.failf(o, "its %s are not numbers", extraFlags)
	}
	return flags
}

func (w *writer) material(o document.Object, material document.Path) string {
	if _, named := material.Named(); !named && material != "" {
		w.losses.Add("materials that are image files are written by their names alone", o)
	}
	return w.library.nameOf(material)
}

func (w *writer) patch(o *document.Patch) syntax.Body {
	p := &syntax.Patch{Material: w.material(o, o.Material), Rows: o.Rows, Columns: o.Columns, Flags: w.flags(o, o.Extra, noFlags)}
	for _, c := range o.Points {
		w.checkFinite(o, c.UV[:]...)
		p.Points = append(p.Points, [5]float64{c.Pos[0], c.Pos[1], c.Pos[2], c.UV[0], c.UV[1]})
	}
	return syntax.Body{Patch: p}
}
