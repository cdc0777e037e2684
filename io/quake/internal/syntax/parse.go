package syntax

import (
	"math"
	"strings"

	"fio-editor/io/internal/input"
)

// Parse reads a map. A body that cannot be read is no error, as long as its
// braces close: it has a Fault.
func Parse(text string, meter input.Meter) (*File, *Error) {
	s := &scanner{text: text, line: 1, meter: meter}
	if s.peek() == 0 {
		return nil, &Error{1, "it holds no entity, so it is not a Quake map"}
	}
	s.recorded = headerLength(text[:s.at])
	f := &File{Header: strings.Clone(text[:s.recorded])}
	for s.peek() != 0 {
		s.takeRemark(&f.Remarks, len(f.Entities))
		f.Entities = append(f.Entities, s.entity(len(f.Entities)))
	}
	if s.fault != nil {
		return nil, s.fault
	}
	f.Tail = strings.Clone(text[s.recorded:])
	f.Read = len(f.Entities)
	f.findStyle()
	return f, nil
}

// StartsWithBody reports whether a text starts with a brush or a patch, and not with an entity.
func StartsWithBody(text string) bool {
	s := &scanner{text: text}
	if !s.accept('{') {
		return false
	}
	if s.peek() == '(' {
		return true
	}
	keyword := strings.ToLower(s.word())
	return strings.HasPrefix(keyword, "brushdef") || strings.HasPrefix(keyword, "patchdef")
}

// headerLength tells how much of what stands before the first entity belongs to
// the file: the lines above the comment that numbers the entity, or all of them.
func headerLength(text string) int {
	if at := numbering.FindStringIndex(text); at != nil {
		text = text[:at[1]-len(strings.TrimLeft(text[at[0]:at[1]], "\r\n"))]
	}
	return len(wholeLines(text))
}

// ParseBody reads the Text of a body, and reports whether it is exactly one.
func ParseBody(text string) (Body, bool) {
	s := &scanner{text: text}
	if s.peek() != '{' {
		return Body{}, false
	}
	b := s.body()
	if s.peek() == 0 && s.fault == nil {
		return b, true
	}
	s = &scanner{text: text}
	return Body{Text: text}, s.accept('{') && s.skipBody() && s.at == len(text)
}

func (s *scanner) entity(place int) Entity {
	if !s.accept('{') {
		s.unexpected("the { that starts an entity")
	}
	e := Entity{Line: s.line, Place: place, Formats: Formats{entityPart: s.endLine()}}
	for s.fault == nil && !s.accept('}') {
		if err := s.meter.At(s.at, len(s.text)); err != nil {
			s.failf("%v", err)
			break
		}
		switch s.peek() {
		case '"':
			e.Keys = append(e.Keys, s.keyLine(len(e.Bodies)))
		case '{':
			s.takeRemark(&e.Remarks, len(e.Bodies))
			b := s.body()
			b.Place = len(e.Bodies)
			e.Bodies = append(e.Bodies, b)
		case 0:
			s.fault = &Error{e.Line, "the entity that starts here is not closed"}
		default:
			s.unexpected("a key in quotes, a brush or }")
		}
	}
	e.Read = len(e.Bodies)
	e.Formats[entityEndPart] = s.endLine()
	for _, b := range e.Bodies {
		if s.fault != nil && b.Fault != nil { // a lost brace shows there first
			s.fault = b.Fault
			break
		}
	}
	return e
}

// keyLine takes a key that would read the same on a line of its own.
func (s *scanner) keyLine(after int) Key {
	midLine := !endsLine(s.text[:s.recorded])
	k := s.key()
	k.midLine = midLine
	if s.fault == nil && !k.readsBack(" ", "\n") {
		s.failf("it is not clear which quote ends the key %.30q", k.Name)
	}
	k.Format, k.After = s.endLine(), after
	return k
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
	return Key{Name: strings.Clone(name), Value: strings.Clone(value)}
}

func (s *scanner) body() Body {
	start, lead := s.at, s.text[s.recorded:s.at]
	b := Body{Line: s.line, Formats: Formats{}}
	s.bracketLine('{', b.Formats, BodyPart)
	switch keyword := s.word(); strings.ToLower(keyword) {
	case "":
		b.Faces = s.faces(false)
	case "brushdef":
		s.openBlock(keyword, b.Formats)
		b.Faces = s.faces(true)
		s.bracketLine('}', b.Formats, blockEndPart)
	case "patchdef2":
		s.openBlock(keyword, b.Formats)
		b.Patch = s.patch(b.Formats)
		s.bracketLine('}', b.Formats, blockEndPart)
	default:
		s.failf("%.30q is not a kind of brush or patch that fio-editor reads", keyword)
	}
	s.bracketLine('}', b.Formats, bodyEndPart)
	if s.fault != nil {
		b = Body{Line: b.Line, Fault: s.fault}
		s.at = start + 1
		s.line = b.Line
		s.fault = nil
		if !s.skipBody() {
			s.fault = b.Fault
		}
		s.recorded = s.at
		s.trail()
	}
	b.Text = s.text[start:s.at]
	b.lead, b.trail = lead, s.text[s.at:s.recorded]
	return b
}

// bracketLine takes a bracket that is a part by itself.
func (s *scanner) bracketLine(bracket byte, formats Formats, part string) {
	s.expect(bracket)
	formats[part] = s.endLine()
}

// openBlock takes the brace after a keyword that has just been passed.
func (s *scanner) openBlock(keyword string, formats Formats) {
	s.record(s.at-len(keyword), keywordToken)
	line := s.endLine()
	if keyword != brushDefKeyword && keyword != patchKeyword {
		line.Spelling = strings.Clone(keyword)
	}
	formats[keywordPart] = line
	s.bracketLine('{', formats, blockPart)
}

// skipBody passes the brace that closes an open one. Only a brace that stands
// alone counts, since names of materials hold them too.
func (s *scanner) skipBody() bool {
	for depth := 1; s.peek() != 0; {
		switch s.upToBlank() {
		case "{":
			depth++
		case "}":
			depth--
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

// faces reads up to the closing brace.
func (s *scanner) faces(brushDef bool) []Face {
	faces := make([]Face, 0, 6)
	for s.fault == nil && s.peek() != '}' {
		f := s.face(brushDef)
		f.Format = s.endLine()
		if f.Flavour == Standard {
			f.takeMark()
		}
		faces = append(faces, f)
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
		f.Material, f.Flags = s.sureMaterial(), s.flags()
		return f
	}
	f.Material = s.sureMaterial()
	if s.peek() == '[' {
		f.Flavour = Valve
		for i := range f.Axes {
			var n [4]float64
			s.numbers('[', n[:], ']')
			f.Axes[i], f.Offset[i] = [3]float64(n[:3]), n[3]
		}
	} else {
		f.Offset = [2]float64{s.number(), s.number()}
	}
	f.Rotation = s.number()
	f.Scale = [2]float64{s.number(), s.number()}
	f.Flags = s.flags()
	return f
}

// sureMaterial takes a name that would read the same whatever followed it.
func (s *scanner) sureMaterial() string {
	quoted := s.peek() == '"'
	name := s.material()
	if quoted && !quotable(name) {
		s.failf("it is not clear which quote ends the material %.30q", name)
	}
	return name
}

// flags takes the numbers before the next bracket, as they are spelled.
func (s *scanner) flags() string {
	var words []string
	before := len(s.words)
	for s.peek() != 0 && strings.IndexByte("(){}", s.peek()) < 0 {
		start := s.at
		s.number()
		words = append(words, s.text[start:s.at])
	}
	s.words = s.words[:before]
	return strings.Join(words, " ")
}

func (s *scanner) patch(formats Formats) *Patch {
	p := &Patch{Material: s.sureMaterial()}
	formats[materialPart] = s.endLine()
	s.expect('(')
	rows, columns := s.number(), s.number()
	p.Flags = s.flags()
	s.bracketLine(')', formats, sizePart)
	s.bracketLine('(', formats, gridPart)
	for ; s.accept('('); p.Rows++ {
		for p.Columns = 0; s.peek() == '('; p.Columns++ {
			var point [5]float64
			s.numbers('(', point[:], ')')
			if !Finite(point[:]...) {
				s.failf("a point of the patch is not a finite number")
			}
			p.Points = append(p.Points, point)
		}
		s.bracketLine(')', formats, rowPart(p.Rows))
		if float64(p.Columns) != columns {
			s.failf("a row of the patch has %d points, not the %v that it declares", p.Columns, columns)
		}
	}
	s.bracketLine(')', formats, gridEndPart)
	if float64(p.Rows) != rows {
		s.failf("the patch has %d rows, not the %v that it declares", p.Rows, rows)
	}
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
