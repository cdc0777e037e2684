package quake

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/quake/internal/syntax"
)

// bodies returns the brushes and patches of an owner, and those that it keeps as
// text. The reader knew their entity by an ID, and the object from has its notes.
func (w *writer) bodies(owner, entity document.ID, from document.Object) []syntax.Body {
	own := notesOf(from.Head().Extra)
	places := w.places(entity, own.count(noteBodies), bodyID)
	var bodies []syntax.Body
	for _, id := range w.level.Children(owner) {
		var b syntax.Body
		switch o := w.level.Object(id).(type) {
		case *document.Brush:
			b = w.brush(o, w.withIdlePlanes(o))
		case *document.Patch:
			b = w.patch(o)
		default:
			continue
		}
		b.Place, b.Formats = places.of(id), notesOf(w.level.Object(id).Head().Extra).formats()
		bodies = append(bodies, b)
	}
	return withKept(bodies, w.keptBodies(from, own))
}

func (w *writer) keptBodies(owner document.Object, own notes) (bodies []syntax.Body) {
	for index, text := range kept(owner.Head().Extra, extraKept) {
		part := keptPart(index)
		if exact := own[noteText+part]; withLineFeeds(exact) == text {
			text = exact
		} else {
			text = w.file.Style.Lines(text)
		}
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
			line.Format = syntax.Format{}
		}
		place := syntax.NoPlace
		if own[notePlace+part] != "" {
			place = max(own.count(notePlace+part), 0)
		}
		formats := syntax.Formats{syntax.BodyPart: own.format(part)}
		bodies = append(bodies, syntax.Body{Place: place, Text: b.Text, Faces: b.Faces, Formats: formats})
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
	own := notesOf(b.Extra)
	for _, plane := range kept(b.Extra, extraPlane) {
		number, text, _ := strings.Cut(plane, " ")
		place, err := strconv.Atoi(number)
		body, _ := syntax.ParseBody(text)
		if err != nil || place < 0 || len(body.Faces) != 1 {
			w.failf(b, "its %s is not a place and one face", extraPlane)
			continue
		}
		body.Faces[0].Format = own.format(planePart(place))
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
		own := notesOf(f.Extra)
		line.Flavour, line.Format = w.flavourOf(f, faces[0]), own.format(facePart)
		w.align(line, f, own[noteAlignment])
		w.checkFinite(b, slices.Concat(line.Points[0][:], line.Points[1][:], line.Points[2][:])...)
		if own[noteAlignment] == "" {
			w.checkFinite(b, slices.Concat(line.Matrix[0][:], line.Matrix[1][:])...)
		}
	}
	return syntax.Body{Faces: lines}
}

// align makes a line lay the material of a face, in its flavour if that can, and
// with the numbers that it was read with if those still do.
func (w *writer) align(line *syntax.Face, f document.Face, asRead string) {
	if line.Flavour != syntax.QuArK {
		if read, ok := withAlignment(*line, asRead); ok {
			if was, _ := faceOf(&read, usualImageSize); was.Mapping == f.Mapping {
				*line = read
				return
			}
		}
	}
	switch line.Flavour {
	case syntax.BrushDef:
		line.Matrix = w.matrix(f, line.Material)
	case syntax.Valve:
		setMapping(line, syntax.Valve, f.Mapping)
	case syntax.QuArK:
		if setQuArK(line, f) {
			*line, _ = withAlignment(*line, asRead)
		}
	case syntax.Standard:
		switch standard, ok := toStandard(f); {
		case ok:
			setMapping(line, syntax.Standard, standard)
		case w.dialect.flavour == syntax.QuArK:
			setQuArK(line, f)
		default:
			setMapping(line, syntax.Valve, f.Mapping)
			w.sheared = true
		}
	}
}

// withAlignment returns a line with other numbers after its points, if they are as
// many as it has. They need not be finite.
func withAlignment(line syntax.Face, numbers string) (syntax.Face, bool) {
	if numbers == "" {
		return line, false
	}
	out := line
	words, targets := strings.Fields(numbers), out.Alignment()
	if len(words) != len(targets) {
		return line, false
	}
	for i, word := range words {
		v, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return line, false
		}
		*targets[i] = v
	}
	return out, true
}

func setMapping(line *syntax.Face, flavour syntax.Flavour, m document.Mapping) {
	line.Flavour, line.Axes = flavour, [2]document.Vec3{m.U, m.V}
	line.Offset = m.Offset
	line.Scale = m.Scale
	line.Rotation = m.Rotation
}

// flavourOf chooses for a face. The first of a brush decides whether it is a brushDef.
func (w *writer) flavourOf(f, first document.Face) syntax.Flavour {
	switch own := storedFlavour(f.Extra); {
	case w.dialect.flavour == syntax.QuArK && own == syntax.Standard:
		return own
	case !w.dialect.mixed:
		return w.dialect.flavour
	case storedFlavour(first.Extra) == syntax.BrushDef:
		return syntax.BrushDef
	case own == syntax.Standard, own == syntax.QuArK:
		return own
	}
	return syntax.Valve
}

// matrix returns the brushDef numbers that were read, while they still hold.
func (w *writer) matrix(f document.Face, material string) [2]document.Vec3 {
	text, _ := f.Extra.Get(extraMatrix)
	numbers, was, _ := strings.Cut(text, ";")
	var n [8]float64
	if was != material || !quakemap.ParseNumbers(numbers, n[:]) {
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
