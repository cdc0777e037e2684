package quake

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/quake/internal/syntax"
)

// maxFaces bounds the work of building one brush, which grows faster than its faces.
const maxFaces = 1024

// bodies returns the brushes and patches of an entity. Those that are not valid
// go into extra as text.
func (r *reader) bodies(s *source, extra *document.Extras) (objects []document.Object) {
	keptCount := 0
	for i, b := range s.Bodies {
		if !r.step(b.Line) {
			return nil
		}
		n := document.Node{ID: bodyID(s.id, i), Parent: s.id}
		noteFormats(&n.Extra, b.Formats)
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
		if err != nil && r.fragment {
			r.warnf(b.Line, "%v; it is left out", err)
			continue
		}
		if err != nil {
			r.warnf(b.Line, "%v; it is not shown, but is kept and written back", err)
			r.keepBody(extra, keptPart(keptCount), &b)
			keptCount++
			continue
		}
		objects = append(objects, o)
	}
	return objects
}

func (r *reader) keepBody(extra *document.Extras, part string, b *syntax.Body) {
	text := withLineFeeds(b.Text)
	keep(extra, extraKept, strings.Clone(text))
	note(extra, notePlace+part, strconv.Itoa(b.Place))
	noteFormat(extra, part, b.TextFormat())
	if r.style.Lines(text) != b.Text {
		note(extra, noteText+part, strings.Clone(b.Text))
	}
}

func (r *reader) brush(n document.Node, b syntax.Body) (*document.Brush, error) {
	if len(b.Faces) > maxFaces {
		return nil, fmt.Errorf("the brush has %d faces, and %d is the most", len(b.Faces), maxFaces)
	}
	faces, degenerate := make([]document.Face, len(b.Faces)), 0
	for i := range b.Faces {
		var sound bool
		faces[i], sound = r.dialect.face(&b.Faces[i], &r.library)
		if !sound && b.Faces[i].Flavour == syntax.QuArK {
			return nil, errors.New("the brush is not valid: the points of a face lie on one line")
		}
		if !sound && degenerate == 0 {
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
	f.Material = material
	if d.mixed || line.Flavour != d.flavour {
		keep(&f.Extra, extraFlavour, flavourNames[line.Flavour])
	}
	if line.Flags != d.usualFlags() {
		keep(&f.Extra, extraFlags, strings.Clone(line.Flags))
	}
	if line.Flavour == syntax.BrushDef && sound {
		numbers := slices.Concat(line.Matrix[0][:], line.Matrix[1][:], []float64{float64(size.X), float64(size.Y)})
		keep(&f.Extra, extraMatrix, quakemap.FormatNumbers(numbers...)+";"+line.Material)
	}
	if !sound || !followsFromMapping(line) {
		var numbers []float64
		for _, v := range line.Alignment() {
			numbers = append(numbers, *v)
		}
		note(&f.Extra, noteAlignment, quakemap.FormatNumbers(numbers...))
	}
	noteFormat(&f.Extra, facePart, line.Format)
	return f, sound
}

// followsFromMapping reports whether the writer arrives at the numbers of a sound line by itself.
func followsFromMapping(line *syntax.Face) bool {
	if line.Flavour == syntax.QuArK {
		return line.Offset == document.Vec2{} && line.Rotation == 0 && line.Scale == document.Vec2{1, 1}
	}
	return line.Flavour == syntax.BrushDef || line.Scale[0] != 0 && line.Scale[1] != 0
}

// keepIdlePlanes notes the lines of a brush that left no face on its solid.
func keepIdlePlanes(extra *document.Extras, lines []syntax.Face, faces []document.Face, solid document.Solid) {
	left := solid.Faces()
	for i, f := range faces {
		if len(left) > 0 && reflect.DeepEqual(left[0], f) {
			left = left[1:]
			continue
		}
		keep(extra, extraPlane, fmt.Sprintf("%d %s", i, lines[i].Plain()))
		noteFormat(extra, planePart(i), lines[i].Format)
	}
	keep(extra, extraShape, checksum(solid))
}

// checksum tells whether a solid is still the one that was read.
func checksum(s document.Solid) string {
	var text []byte
	for _, f := range s.Faces() {
		text = append(text, quakemap.FormatNumbers(slices.Concat(f.Points[0][:], f.Points[1][:], f.Points[2][:])...)+";"...)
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
var lineEnd = regexp.MustCompile(`\r+\n|\r`)

func withLineFeeds(text string) string { return lineEnd.ReplaceAllLiteralString(text, "\n") }
