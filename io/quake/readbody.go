package quake

import (
	"fmt"
	"hash/crc32"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/quake/internal/syntax"
)

// maxFaces bounds the work of building one brush, which grows faster than its faces.
const maxFaces = 1024

// bodies returns the brushes and patches of an entity. Those that are not valid
// go into extra as text.
func (r *reader) bodies(s *source, extra *document.Extras) (objects []document.Object) {
	for i, b := range s.Bodies {
		if !r.step(b.Line) {
			return nil
		}
		n := document.Node{ID: s.id.Derive("brush " + strconv.Itoa(i)), Parent: s.id}
		var o document.Object
		var err error
		switch {
		case b.Fault != nil:
			b.Line, err = b.Fault.Line, fmt.Errorf("the brush cannot be read: %s", b.Fault.Cause)
		case b.Patch != nil:
			o, err = patchOf(n, b.Patch)
		default:
			o, err = r.brush(n, b)
		}
		if err != nil {
			r.warnf(b.Line, "%v; it is not shown, but is kept and written back", err)
			keep(extra, extraKept, strings.Clone(lineEnd.ReplaceAllLiteralString(b.Text, "\n")))
			continue
		}
		objects = append(objects, o)
	}
	return objects
}

func (r *reader) brush(n document.Node, b syntax.Body) (*document.Brush, error) {
	if len(b.Faces) > maxFaces {
		return nil, fmt.Errorf("the brush has %d faces, and %d is the most", len(b.Faces), maxFaces)
	}
	faces, degenerate := make([]document.Face, len(b.Faces)), 0
	for i := range b.Faces {
		var sound bool
		if faces[i], sound = r.dialect.face(&b.Faces[i], &r.library); !sound && degenerate == 0 {
			degenerate = i + 1
		}
	}
	solid, err := document.NewSolid(faces)
	if err != nil {
		return nil, fmt.Errorf("the brush is not valid: %w", err)
	}
	if degenerate > 0 {
		r.warnf(b.Line, "face %d of the brush has degenerate texture axes; it gets the default projection", degenerate)
	}
	if len(solid.Faces()) < len(faces) {
		keepIdlePlanes(&n.Extra, b.Faces, faces, solid)
	}
	return &document.Brush{Node: n, Solid: solid}, nil
}

// face converts a line, with what is needed to write it again. See [faceOf].
func (d dialect) face(line *syntax.Face, l *library) (document.Face, bool) {
	material := materialNamed(line.Material)
	var size image.Point
	if line.Flavour == syntax.BrushDef {
		size = l.size(material)
	}
	f, sound := faceOf(line, size)
	if f.Material = material; d.mixed {
		keep(&f.Extra, extraFlavour, flavourNames[line.Flavour])
	}
	if line.Flags != d.usualFlags() {
		keep(&f.Extra, extraFlags, strings.Clone(line.Flags))
	}
	if line.Flavour == syntax.BrushDef && sound {
		numbers := slices.Concat(line.Matrix[0][:], line.Matrix[1][:], []float64{float64(size.X), float64(size.Y)})
		keep(&f.Extra, extraMatrix, formatNumbers(numbers...)+";"+line.Material)
	}
	return f, sound
}

// keepIdlePlanes notes the lines of a brush that left no face on its solid.
func keepIdlePlanes(extra *document.Extras, lines []syntax.Face, faces []document.Face, solid document.Solid) {
	left := slices.Clone(solid.Faces())
	for i, f := range faces {
		if j := slices.IndexFunc(left, func(g document.Face) bool { return g.Points == f.Points }); j >= 0 {
			left = slices.Delete(left, j, j+1)
		} else {
			keep(extra, extraPlane, fmt.Sprintf("%d %s", i, syntax.Body{Faces: lines[i : i+1]}.Append(nil)))
		}
	}
	keep(extra, extraShape, checksum(solid))
}

// checksum tells whether a solid is still the one that was read.
func checksum(s document.Solid) string {
	var text []byte
	for _, f := range s.Faces() {
		text = append(text, formatNumbers(slices.Concat(f.Points[0][:], f.Points[1][:], f.Points[2][:])...)+";"...)
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text))
}

func patchOf(n document.Node, p *syntax.Patch) (*document.Patch, error) {
	o := &document.Patch{Node: n, Rows: p.Rows, Columns: p.Columns, Material: materialNamed(p.Material)}
	if p.Flags != noFlags {
		keep(&o.Extra, extraFlags, strings.Clone(p.Flags))
	}
	for _, point := range p.Points {
		o.Points = append(o.Points, document.PatchPoint{Pos: document.Vec3(point[:3]), UV: document.Vec2(point[3:])})
	}
	if err := o.Check(); err != nil {
		return nil, fmt.Errorf("the patch is not valid: %w", err)
	}
	return o, nil
}

// lineEnd also takes the doubled returns of a file that was converted twice.
var lineEnd = regexp.MustCompile(`\r+\n`)
