package syntax

import (
	"math"
	"regexp"
	"strings"

	"fio-editor/io/internal/input"
)

// numbering matches the comments that editors write, and that are written anew.
var numbering = regexp.MustCompile(`(?i)^//\s*(entity|brush|patch|primitive)\s+\d+\s*$`)

// Parse reads a map. A body that cannot be read is no error, as long as its
// braces close: it has a Fault.
func Parse(text string, meter input.Meter) (*File, *Error) {
	f, s := &File{}, &scanner{text: text, line: 1, meter: meter}
	s.onComment = func(comment string) {
		if !numbering.MatchString(comment) {
			f.Header = append(f.Header, strings.Clone(comment))
		}
	}
	if s.peek() == 0 {
		return nil, &Error{1, "it holds no entity, so it is not a Quake map"}
	}
	s.onComment = func(comment string) {
		if f.Remark == 0 && !numbering.MatchString(comment) {
			f.Remark = s.line
		}
	}
	for s.peek() != 0 {
		f.Entities = append(f.Entities, s.entity())
	}
	return f, s.fault
}

// ParseBody reads the Text of a body, and reports whether it is exactly one.
func ParseBody(text string) (Body, bool) {
	s := &scanner{text: text}
	if s.peek() != '{' {
		return Body{}, false
	}
	b := s.body()
	return b, s.peek() == 0 && s.fault == nil
}

func (s *scanner) entity() Entity {
	if !s.accept('{') {
		s.unexpected("the { that starts an entity")
	}
	e := Entity{Line: s.line}
	for s.fault == nil && !s.accept('}') {
		if err := s.meter.At(s.at, len(s.text)); err != nil {
			s.failf("%v", err)
			break
		}
		switch s.peek() {
		case '"':
			e.Keys = append(e.Keys, s.key())
		case '{':
			e.Bodies = append(e.Bodies, s.body())
		case 0:
			s.fault = &Error{e.Line, "the entity that starts here is not closed"}
		default:
			s.unexpected("a key in quotes, a brush or }")
		}
	}
	for _, b := range e.Bodies {
		if s.fault != nil && b.Fault != nil { // a lost brace shows there first
			s.fault = b.Fault
			break
		}
	}
	return e
}

func (s *scanner) key() Key {
	line, name := s.line, s.quoted()
	if s.fault == nil && (s.peek() != '"' || s.line != line) {
		s.line = line
		s.failf("the key %.30q has no value in quotes on its line", restOfLine(name))
	}
	value := s.quoted()
	if s.line != line && s.fault == nil && s.peek() > 0 && strings.IndexByte(`"{}`, s.peek()) < 0 {
		s.line = line
		s.failf("the value of %.30q has no closing quote", name)
	}
	return Key{strings.Clone(name), strings.Clone(value)}
}

func (s *scanner) body() Body {
	start, b := s.at, Body{Line: s.line}
	s.expect('{')
	switch keyword := s.word(); strings.ToLower(keyword) {
	case "":
		b.Faces = s.faces(false)
	case "brushdef":
		s.expect('{')
		b.Faces = s.faces(true)
		s.expect('}')
	case "patchdef2":
		b.Patch = s.patch()
		s.expect('}')
	default:
		s.failf("%.30q is not a kind of brush or patch that fio-editor reads", keyword)
	}
	if s.fault != nil {
		b = Body{Line: b.Line, Fault: s.fault}
		s.at, s.line, s.fault = start+1, b.Line, nil
		if !s.skipBody() {
			s.fault = b.Fault
		}
	}
	b.Text = s.text[start:s.at]
	return b
}

// skipBody passes the brace that closes an open one. Only a brace that stands
// alone counts, since names of materials hold them too.
func (s *scanner) skipBody() bool {
	for depth := 1; s.peek() != 0; {
		switch s.upToBlank() {
		case "{":
			depth++
		case "}":
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}

// faces reads up to and including the closing brace.
func (s *scanner) faces(brushDef bool) []Face {
	faces := make([]Face, 0, 6)
	for s.fault == nil && !s.accept('}') {
		faces = append(faces, s.face(brushDef))
	}
	return faces
}

func (s *scanner) face(brushDef bool) (f Face) {
	for i := range f.Points {
		s.numbers('(', f.Points[i][:], ')')
	}
	if brushDef {
		f.Flavour = BrushDef
		s.expect('(')
		s.numbers('(', f.Matrix[0][:], ')')
		s.numbers('(', f.Matrix[1][:], ')')
		s.expect(')')
		f.Material, f.Flags = s.material(), s.flags()
		return f
	}
	if f.Material = s.material(); s.peek() == '[' {
		f.Flavour = Valve
		for i := range f.Axes {
			var n [4]float64
			s.numbers('[', n[:], ']')
			f.Axes[i], f.Offset[i] = [3]float64(n[:3]), n[3]
		}
	} else {
		f.Offset = [2]float64{s.number(), s.number()}
	}
	f.Rotation, f.Scale, f.Flags = s.number(), [2]float64{s.number(), s.number()}, s.flags()
	return f
}

// flags takes the numbers before the next bracket, as they are spelled.
func (s *scanner) flags() string {
	var words []string
	for s.peek() != 0 && strings.IndexByte("(){}", s.peek()) < 0 {
		start := s.at
		s.number()
		words = append(words, s.text[start:s.at])
	}
	return strings.Join(words, " ")
}

func (s *scanner) patch() *Patch {
	s.expect('{')
	p := &Patch{Material: s.material()}
	s.expect('(')
	rows, columns := s.number(), s.number()
	p.Flags = s.flags()
	s.expect(')')
	s.expect('(')
	for ; s.accept('('); p.Rows++ {
		for p.Columns = 0; s.peek() == '('; p.Columns++ {
			var point [5]float64
			if s.numbers('(', point[:], ')'); !Finite(point[:]...) {
				s.failf("a point of the patch is not a finite number")
			}
			p.Points = append(p.Points, point)
		}
		if s.expect(')'); float64(p.Columns) != columns {
			s.failf("a row of the patch has %d points, not the %v that it declares", p.Columns, columns)
		}
	}
	if s.expect(')'); float64(p.Rows) != rows {
		s.failf("the patch has %d rows, not the %v that it declares", p.Rows, rows)
	}
	s.expect('}')
	return p
}

// Finite reports whether all the numbers can be written.
func Finite(numbers ...float64) bool {
	for _, v := range numbers {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

// ValidFlags reports whether text could be the Flags of a face or a patch.
func ValidFlags(text string) bool {
	s := &scanner{text: text}
	return s.flags() == text && s.fault == nil
}
