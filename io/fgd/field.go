package fgd

import (
	"math"
	"slices"
	"strings"

	"fio-editor/document"
)

// fileTypes gives the extensions of each type of field that names a file.
var fileTypes = map[string][]string{
	"sound":  {".wav", ".ogg", ".mp3"},
	"studio": modelExtensions,
	"sprite": {".spr", ".sp2", ".png"},
}

// member takes a field, an input or an output.
func (p *parser) member(c *document.Class) {
	at := p.token
	name := p.expect(wordToken, "a field or ]")
	var signals *[]string
	if p.token.kind == wordToken && strings.EqualFold(name, "input") {
		signals, name = &c.Inputs, p.next().text
	} else if p.token.kind == wordToken && strings.EqualFold(name, "output") {
		signals, name = &c.Outputs, p.next().text
	}
	p.expect('(', "the type of "+name+" in round brackets")
	kind := strings.ToLower(strings.TrimPrefix(p.expect(wordToken, "the type of "+name), "*"))
	p.expect(')', ")")
	for p.token.kind == wordToken &&
		(strings.EqualFold(p.token.text, "readonly") || strings.EqualFold(p.token.text, "report")) && p.peek().kind != '(' {
		p.next()
	}
	remarks := append(p.remarks(), "", "", "")
	if signals != nil {
		*signals = append(*signals, name)
		return
	}
	d := document.FieldDef{Name: name, Label: remarks[0], Help: remarks[2], Extensions: slices.Clone(fileTypes[kind])}
	d.Default = p.value(kind, remarks[1])
	if p.accept('=') {
		p.options(&d, kind, at.line)
	}
	c.Defs = append(c.Defs, d)
}

// remarks takes the parts that follow colons. Any of them may be left out.
func (p *parser) remarks() (parts []string) {
	for p.accept(':') {
		var text strings.Builder
		switch p.token.kind {
		case stringToken:
			for text.WriteString(p.next().text); p.accept('+') && p.token.kind == stringToken; {
				text.WriteString(p.next().text)
			}
		case wordToken, '+':
			if after := p.peek(); p.accept('+') || after.kind != '(' && (after.kind != wordToken || numbers(p.token.text) != nil) {
				text.WriteString(p.next().text)
			}
		}
		parts = append(parts, strings.ReplaceAll(text.String(), `\n`, "\n"))
	}
	return parts
}

// value returns the default of a field. One that its type cannot hold, such as a
// colour with a brightness after it, makes it a text field.
func (p *parser) value(kind, text string) document.Value {
	n := numbers(text)
	fits := func(count int) bool { return text == "" || len(n) == count }
	padded := slices.Concat(n, []float64{0, 0, 0})
	whole := padded[0] == math.Trunc(padded[0]) && math.Abs(padded[0]) <= 1<<53
	switch {
	case (kind == "integer" || kind == "flags") && fits(1) && whole:
		return document.Value{Kind: document.IntValue, Int: int64(padded[0])}
	case (kind == "integer" || kind == "float") && fits(1):
		return document.Value{Kind: document.FloatValue, Float: padded[0]}
	case kind == "boolean" || kind == "bool":
		return document.Value{
			Kind: document.BoolValue, Bool: padded[0] != 0 || strings.EqualFold(text, "true") || strings.EqualFold(text, "yes"),
		}
	case kind == "color255" && fits(3):
		return document.Value{Kind: document.ColorValue, Color: colorOf(padded)}
	case slices.Contains([]string{"vector", "origin", "angle", "vecline", "color1"}, kind) && fits(3):
		return document.Value{Kind: document.VectorValue, Vector: document.Vec3(padded)}
	case fileTypes[kind] != nil:
		return document.Value{Kind: document.FileValue, File: p.asset(text)}
	}
	return document.Value{Text: text}
}

// options takes the list of a field's choices or flags.
func (p *parser) options(d *document.FieldDef, kind string, line int) {
	p.expect('[', "[ and the list of "+d.Name)
	var on int64
	for p.err == nil && !p.accept(']') {
		p.accept('+')
		value := p.token.text
		if !p.accept(stringToken) {
			p.expect(wordToken, "a value or ]")
		}
		remarks := append(p.remarks(), "", "")
		if kind != "flags" {
			d.Choices, d.ChoiceLabels = append(d.Choices, value), append(d.ChoiceLabels, remarks[0])
			continue
		}
		bit := p.value("integer", value).Int
		if bit <= 0 {
			if value != "0" { // that one only names what holds when no flag is on
				p.warnings.Addf(p.file, line, "the flag %.30q of %s is not a positive whole number, and is passed over", value, d.Name)
			}
			continue
		}
		d.Flags = append(d.Flags, document.Flag{Bit: bit, Label: remarks[0]})
		if p.value("bool", remarks[1]).Bool {
			on |= bit
		}
	}
	switch {
	case kind == "flags":
		d.Default = document.Value{Kind: document.IntValue, Int: on}
	case d.Default.Kind != document.TextValue:
		d.Choices, d.ChoiceLabels = nil, nil // they limit only a text
	default:
		defaultToZero(d)
	}
}

// defaultToZero gives a choice without a default what the games make of a missing key.
func defaultToZero(d *document.FieldDef) {
	if d.Default.Text == "" && slices.Contains(d.Choices, "0") {
		d.Default.Text = "0"
	}
}
