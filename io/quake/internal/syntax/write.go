package syntax

import (
	"bytes"
	"io"
	"slices"
	"strings"
)

// Write writes a map whose keys are [Key.Writable]. An entity or a body that has
// no place is numbered after all that have one.
func (f *File) Write(w io.Writer) error {
	p := newPrinter(&f.Style)
	p.out = append(p.out, f.Header...)
	count := counter{f.Read}
	for _, e := range f.Entities {
		count.see(e.Place, e.Formats[entityPart])
	}
	remarks := newRemarkWriter(f.Remarks, len(f.Entities), func(i int) int { return f.Entities[i].Place })
	for i := range f.Entities {
		e := &f.Entities[i]
		p.out = remarks.appendAbove(p.out, e.Place)
		p.entity(e, count.number(e.Place, e.Formats[entityPart]))
		if i == len(f.Entities)-1 {
			p.out = remarks.appendRest(p.out)
			if f.Unterminated {
				p.out = bytes.TrimSuffix(p.out, []byte(f.Style.lineEnd()))
			}
			p.out = append(p.out, f.Tail...)
		}
		if _, err := w.Write(p.out); err != nil {
			return err
		}
		p.out = p.out[:0]
	}
	return nil
}

// counter numbers the entities of a file, or the bodies of an entity.
type counter struct{ next int }

// opening is the format of the first line of an entity or a body, and its number.
type opening struct {
	format Format
	number int
}

func (c *counter) see(place int, first Format) {
	if place == NoPlace {
		return
	}
	if n, ok := numberIn(first.Layout); ok {
		place = n
	}
	c.next = max(c.next, place+1)
}

func (c *counter) number(place int, first Format) opening {
	if place != NoPlace {
		return opening{first, place}
	}
	first.Layout = renumbered(first.Layout, c.next)
	c.next++
	return opening{first, c.next - 1}
}

func (p *printer) open(kind string, o opening) {
	if o.format.Layout == "" {
		p.print(kind, p.parse(p.style.usualAt(kind, o.number)).fitted(p.tokens), "")
	} else {
		p.line(kind, o.format)
	}
}

func (p *printer) entity(e *Entity, first opening) {
	p.brackets("{")
	p.open(entityPart, first)
	count := counter{e.Read}
	for i := range e.Bodies {
		count.see(e.Bodies[i].Place, e.Bodies[i].Formats[BodyPart])
	}
	keys := e.Keys
	remarks := newRemarkWriter(e.Remarks, len(e.Bodies), func(i int) int { return e.Bodies[i].Place })
	for i := range e.Bodies {
		b := &e.Bodies[i]
		for len(keys) > 0 && keys[0].After <= max(b.Place, 0) {
			p.key(keys[0])
			keys = keys[1:]
		}
		p.out = remarks.appendAbove(p.out, b.Place)
		p.body(b, count.number(b.Place, b.Formats[BodyPart]))
	}
	for _, k := range keys {
		p.key(k)
	}
	p.out = remarks.appendRest(p.out)
	p.bracketLine("}", e.Formats, entityEndPart)
}

func (p *printer) key(k Key) {
	if k.Deleted {
		p.out = append(p.out, k.Format.linesAbove()...)
		return
	}
	if k.Format.Layout == "" && !endsLine(p.out) && p.style.keysEndLines() {
		k.Format.Layout = sharedLineLayout
	}
	p.word(quotedToken, k.Name)
	p.word(quotedToken, k.Value)
	l := p.layout(keyPart, k.Format)
	if !k.readsBack(l.gaps[1], l.trail()) { // a quote in its comment could be taken for the key's own
		l.gaps = []string{l.gaps[0], " ", p.style.lineEnd() + l.trail()}
	}
	p.print(keyPart, l, "")
}

// readsBack reports whether k reads as itself with a gap in its middle and another after it.
func (k Key) readsBack(middle, trail string) bool {
	const special = "\"\\\n"
	if !strings.ContainsAny(k.Name, special) && !strings.ContainsAny(k.Value, special) {
		return !strings.Contains(middle, "\n")
	}
	s := scanner{text: `"` + k.Name + `"` + middle + `"` + k.Value + `"` + trail}
	read := s.key()
	return read.Name == k.Name && read.Value == k.Value && s.fault == nil
}

// Writable returns a key that reads back as itself: k, if it does. The format
// has no sure way to hold a quote, so those become apostrophes.
func (k Key) Writable() Key {
	if !k.readsBack(" ", "\n") {
		k.Name = strings.NewReplacer(`"`, "'", `\`, "/", "\n", " ").Replace(k.Name)
		k.Value = strings.ReplaceAll(k.Value, `"`, "'")
	}
	return k
}

// Plain returns the text of a brush with just this face, whatever the face's format.
func (f Face) Plain() string {
	f.Format = Format{}
	p := newPrinter(&Style{})
	p.body(&Body{Faces: []Face{f}}, opening{format: Format{Layout: "{\n"}})
	return strings.TrimSuffix(string(p.out), "\n")
}

func (p *printer) body(b *Body, first opening) {
	if b.Patch == nil && len(b.Faces) == 0 {
		p.word(textToken, b.Text)
		p.open(BodyPart, first)
		return
	}
	p.brackets("{")
	p.open(BodyPart, first)
	switch {
	case b.Patch != nil:
		p.openBlock(patchKeyword, b.Formats)
		p.patch(b.Patch, b.Formats)
		p.bracketLine("}", b.Formats, blockEndPart)
	case b.Faces[0].Flavour == BrushDef:
		p.openBlock(brushDefKeyword, b.Formats)
		p.faces(b.Faces)
		p.bracketLine("}", b.Formats, blockEndPart)
	default:
		p.faces(b.Faces)
	}
	p.bracketLine("}", b.Formats, bodyEndPart)
}

func (p *printer) openBlock(keyword string, formats Formats) {
	format := formats[keywordPart]
	if strings.EqualFold(format.Spelling, keyword) {
		keyword = format.Spelling
	}
	p.word(keywordToken, keyword)
	p.line(keywordPart, Format{Layout: format.Layout})
	p.bracketLine("{", formats, blockPart)
}

func (p *printer) faces(faces []Face) {
	for i := range faces {
		f := &faces[i]
		p.faceTokens(f)
		l := p.layout(facePart, f.Format)
		if trail := f.withMark(l.trail(), p.style.lineEnd()); trail != l.trail() {
			l.gaps = append(slices.Clip(l.gaps[:len(l.gaps)-1]), trail)
		}
		p.print(facePart, l, f.Format.Spelling)
	}
}

func (p *printer) faceTokens(f *Face) {
	for _, point := range f.Points {
		p.list("(", ")", point[:]...)
	}
	switch f.Flavour {
	case BrushDef:
		p.list("((", ")", f.Matrix[0][:]...)
		p.list("(", "))", f.Matrix[1][:]...)
		p.word(materialToken, f.Material)
	case Valve:
		p.word(materialToken, f.Material)
		for i, axis := range f.Axes {
			p.list("[", "]", axis[0], axis[1], axis[2], f.Offset[i])
		}
		p.list("", "", f.Rotation, f.Scale[0], f.Scale[1])
	default:
		p.word(materialToken, f.Material)
		p.list("", "", f.Offset[0], f.Offset[1], f.Rotation, f.Scale[0], f.Scale[1])
	}
	p.flags(f.Flags)
}

func (p *printer) flags(text string) {
	for word := range strings.FieldsSeq(text) {
		p.word(numberToken, word)
	}
}

func (p *printer) patch(patch *Patch, formats Formats) {
	p.word(materialToken, patch.Material)
	p.line(materialPart, formats[materialPart])
	p.list("(", "", float64(patch.Rows), float64(patch.Columns))
	p.flags(patch.Flags)
	p.bracketLine(")", formats, sizePart)
	p.bracketLine("(", formats, gridPart)
	for row := range patch.Rows {
		p.brackets("(")
		for _, point := range patch.Points[row*patch.Columns:][:patch.Columns] {
			p.list("(", ")", point[:]...)
		}
		p.bracketLine(")", formats, rowPart(row))
	}
	p.bracketLine(")", formats, gridEndPart)
}
