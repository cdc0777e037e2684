package fgd

import (
	"regexp"
	"strings"

	"fio-editor/document"
)

const (
	defStart, defEnd = "/*QUAKED", "*/"
	flagsKey         = "spawnflags"
	maxFlags         = 32
)

// defHeader matches the first line of a class: its name, its colour, its box or a question mark, and its flags.
var defHeader = regexp.MustCompile(`^\s*([^\s(]+)\s*(?:\(([^)]*)\))?\s*(?:\(([^)]*)\)\s*\(([^)]*)\)|(\?))?(.*)`)

// parseDef takes the classes of a .def file, which stand in comments as they do in a game's source.
func (p *parser) parseDef(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for line := 1; p.err == nil; {
		before, rest, found := strings.Cut(text, defStart)
		if !found {
			return
		}
		line += strings.Count(before, "\n")
		body, after, closed := strings.Cut(rest, defEnd)
		if !closed {
			p.failAt(line, "the class that starts here has no %s at its end", defEnd)
			return
		}
		p.defClass(body, line)
		line += strings.Count(body, "\n")
		text = after
	}
}

func (p *parser) defClass(body string, line int) {
	first, description, _ := strings.Cut(body, "\n")
	header := defHeader.FindStringSubmatch(first)
	if header == nil {
		p.failAt(line, "expected the name of the class after %s", defStart)
		return
	}
	name, color, box, flags := header[1], header[2], strings.TrimSpace(header[3]+" "+header[4]), strings.Fields(header[6])
	d := &declaration{isBase: color == "", class: document.Class{Solid: color != "" && box == ""}, file: p.file, line: line}
	d.class.Name = name
	p.colorAndBox(d, color, box)
	var switches []document.Flag
	for i, label := range flags[:min(len(flags), maxFlags)] {
		if label != "-" && !strings.EqualFold(label, "x") {
			switches = append(switches, document.Flag{Bit: 1 << i, Label: label})
		}
	}
	addFlags(&d.class, switches)
	if strings.HasPrefix(strings.TrimSpace(description), "{") {
		description = p.defStatements(d, description, line+1)
	}
	d.class.Description = strings.TrimSpace(description)
	p.declare(d)
}

// colorAndBox takes them as texts of numbers, either of which may be empty.
func (p *parser) colorAndBox(d *declaration, color, box string) {
	if color != "" {
		p.attribute(d, token{text: "color", line: d.line}, []token{{kind: wordToken, text: color}})
	}
	if box != "" {
		p.attribute(d, token{text: "size", line: d.line}, []token{{kind: wordToken, text: box}})
	}
}

func addFlags(c *document.Class, flags []document.Flag) {
	if len(flags) > 0 {
		c.Defs = append(c.Defs, document.FieldDef{Name: flagsKey, Default: document.Value{Kind: document.IntValue}, Flags: flags})
	}
}

// defStatements takes the braces that a class's text starts with, and returns what follows them.
func (p *parser) defStatements(d *declaration, text string, line int) string {
	p.scanner = scanner{file: p.file, rest: text, line: line}
	p.next()
	p.expect('{', "{")
	for p.err == nil && p.token.kind != '}' {
		name := token{line: p.token.line}
		name.text = strings.Trim(p.expect(wordToken, "base, model, choice or }"), ";")
		switch {
		case name.text == "choice":
			p.defChoice(&d.class)
		case p.token.kind == '(':
			p.takeAttribute(d, name)
		}
	}
	return p.rest
}

// defChoice takes `"key" ((0, "label") (1, "label"))`.
func (p *parser) defChoice(c *document.Class) {
	def := document.FieldDef{Name: p.expect(stringToken, "the key of the choice in quotes")}
	p.expect('(', "( and the choices")
	for p.accept('(') {
		def.Choices = append(def.Choices, p.next().text)
		p.expect(',', ",")
		def.ChoiceLabels = append(def.ChoiceLabels, p.expect(stringToken, "a label in quotes"))
		p.expect(')', ")")
	}
	p.expect(')', "( or )")
	defaultToZero(&def)
	c.Defs = append(c.Defs, def)
}
