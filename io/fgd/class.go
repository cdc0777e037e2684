package fgd

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/expression"
)

var modelExtensions = []string{".mdl", ".md2", ".md3", ".bsp", ".obj", ".gltf", ".glb", ".iqm", ".ase"}

type parser struct {
	*reader
	scanner
	dir document.Path
}

// declaration is a class as it is written, before it inherits.
type declaration struct {
	class     document.Class
	isBase    bool
	bases     []string
	file      string
	line      int
	inherited bool
}

func (p *parser) parse() {
	for p.token.kind != endToken {
		line := p.token.line
		p.expect('@', "the @ that starts a class")
		switch keyword := strings.ToLower(p.expect(wordToken, "a word after @")); {
		case keyword == "include":
			p.include()
		case strings.HasSuffix(keyword, "class"):
			p.class(&declaration{
				isBase: keyword == "baseclass", class: document.Class{Solid: keyword == "solidclass"}, file: p.file, line: line,
			})
		default:
			p.warnings.Addf(p.file, line, "@%.30s has no use here, and is passed over", keyword)
			for p.token.kind != '@' && p.token.kind != endToken {
				p.next()
			}
		}
	}
}

func (p *parser) class(d *declaration) {
	for p.token.kind == wordToken {
		if name := p.next(); p.token.kind == '(' {
			p.takeAttribute(d, name)
		}
	}
	p.expect('=', "= and the name of the class")
	c := &d.class
	c.Name = p.expect(wordToken, "the name of the class")
	c.Description = strings.TrimSpace(strings.Join(p.remarks(), "\n"))
	if p.accept('[') {
		for p.err == nil && !p.accept(']') {
			p.member(c)
		}
	}
	p.declare(d)
}

func (p *parser) declare(d *declaration) {
	key := strings.ToLower(d.class.Name)
	if old := p.byName[key]; old != nil && old.isBase == d.isBase {
		p.warnings.Addf(p.file, d.line, "the class %s is declared again; this one counts", d.class.Name)
		*old = *d
		return
	}
	// A base class and a real one may share a name; base() then means the former.
	if p.byName[key] == nil || d.isBase {
		p.byName[key] = d
	}
	p.declarations = append(p.declarations, d)
}

// takeAttribute takes the brackets after a word that stands before a class's name.
func (p *parser) takeAttribute(d *declaration, name token) {
	rest := p.rest
	arguments := p.enclosed(')')
	switch attribute := strings.ToLower(name.text); {
	case p.err != nil:
	case !slices.Contains([]string{"model", "studio", "studioprop", "sprite"}, attribute):
		p.attribute(d, name, arguments)
	case len(arguments) > 0:
		p.model(&d.class, expression.Enclosed(rest[:len(rest)-len(p.rest)]), name.line)
	case attribute == "sprite":
		p.model(&d.class, `{"path": model, "scale": scale}`, name.line)
	}
}

// attribute applies a class's bases, size or colour. Those that it does not know
// draw helpers in other editors.
func (p *parser) attribute(d *declaration, name token, arguments []token) {
	var words []string
	for _, t := range arguments {
		if t.kind == wordToken || t.kind == stringToken {
			words = append(words, t.text)
		}
	}
	n, c := numbers(strings.Join(words, " ")), &d.class
	switch attribute := strings.ToLower(name.text); {
	case attribute == "base":
		d.bases = append(d.bases, words...)
	case attribute == "size" && len(n) == 6:
		c.Box = document.EmptyBox().Add(document.Vec3(n[:3])).Add(document.Vec3(n[3:]))
	case attribute == "size" && len(n) == 3:
		c.Box = document.EmptyBox().Add(document.Vec3(n).Mul(-0.5)).Add(document.Vec3(n).Mul(0.5))
	case attribute == "color" && len(n) == 3:
		if slices.Max(n) <= 1 {
			n = []float64{n[0] * 255, n[1] * 255, n[2] * 255}
		}
		c.Color = colorOf(n)
	case attribute == "size" || attribute == "color":
		p.warnings.Addf(p.file, name.line, "%s() does not hold the numbers that it needs, and is passed over", attribute)
	}
}

// asset returns a file of the game: by its name alone, unless it lies beside the FGD.
func (p *parser) asset(ref string) document.Path {
	ref = strings.ReplaceAll(strings.TrimPrefix(ref, ":"), `\`, "/")
	if ref == "" {
		return ""
	}
	if file, ok := p.finder.Find(p.dir.Resolve(ref)); ok {
		return file
	}
	return document.NamedMaterial(ref)
}

// numbers returns the finite numbers in a text, or nil if it holds anything else.
func numbers(text string) (list []float64) {
	for word := range strings.FieldsSeq(text) {
		v, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		list = append(list, v)
	}
	return list
}

func colorOf(n []float64) document.Color {
	channel := func(i int) uint8 { return uint8(math.Round(min(max(n[i], 0), 255))) }
	return document.Color{R: channel(0), G: channel(1), B: channel(2), A: 255}
}
