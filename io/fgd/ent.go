package fgd

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"fio-editor/document"
)

// entTypes gives the FGD's name for each type of field that is more than a text.
var entTypes = map[string]string{
	"integer": "integer", "real": "float", "angle": "float", "direction": "float", "boolean": "boolean", "sound": "sound",
}

// entElement is a class or a list of a .ent file.
type entElement struct {
	XMLName xml.Name
	Name    string      `xml:"name,attr"`
	Color   string      `xml:"color,attr"`
	Box     string      `xml:"box,attr"`
	Model   string      `xml:"model,attr"`
	Text    string      `xml:",chardata"`
	Members []entMember `xml:",any"`
	line    int
}

// entMember is a field, a flag, or an item of a list.
type entMember struct {
	XMLName xml.Name
	Key     string `xml:"key,attr"`
	Name    string `xml:"name,attr"`
	Value   string `xml:"value,attr"`
	Bit     string `xml:"bit,attr"`
	Text    string `xml:",chardata"`
}

// parseEnt takes the classes of a .ent file, which is Radiant's XML.
func (p *parser) parseEnt(text string) {
	elements := p.entElements(text)
	lists := map[string]document.FieldDef{}
	for _, e := range elements {
		if e.XMLName.Local != "list" {
			continue
		}
		var list document.FieldDef
		for _, item := range e.Members {
			list.Choices, list.ChoiceLabels = append(list.Choices, item.Value), append(list.ChoiceLabels, item.Name)
		}
		lists[e.Name] = list
	}
	for _, e := range elements {
		switch kind := e.XMLName.Local; {
		case kind != "point" && kind != "group":
		case e.Name == "":
			p.warnings.Addf(p.file, e.line, "this class has no name, and is passed over")
		default:
			p.entClass(e, lists)
		}
	}
}

func (p *parser) entElements(text string) (list []entElement) {
	d := xml.NewDecoder(strings.NewReader(text))
	d.Strict = false                                                                     // descriptions hold bare ampersands
	d.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // the text is UTF-8 by now
	for {
		t, err := d.Token()
		line, _ := d.InputPos()
		if start, ok := t.(xml.StartElement); ok && start.Name.Local != "classes" {
			list = append(list, entElement{line: line})
			err = d.DecodeElement(&list[len(list)-1], &start)
		}
		if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
			line, err = fault.Line, errors.New(fault.Msg)
		}
		switch {
		case errors.Is(err, io.EOF):
			return list
		case err != nil:
			p.failAt(line, "%v", err)
			return nil
		}
	}
}

func (p *parser) entClass(e entElement, lists map[string]document.FieldDef) {
	d := &declaration{class: document.Class{Solid: e.XMLName.Local == "group"}, file: p.file, line: e.line}
	c := &d.class
	c.Name = e.Name
	p.colorAndBox(d, e.Color, e.Box)
	var paragraphs []string
	for line := range strings.Lines(e.Text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "----") { // those head the keys and the flags
			paragraphs = append(paragraphs, line)
		}
	}
	c.Description = strings.Join(paragraphs, "\n")
	var flags []document.Flag
	for _, m := range e.Members {
		kind := m.XMLName.Local
		switch bit := numbers(m.Bit); {
		case kind == "flag" && len(bit) == 1 && bit[0] >= 0 && bit[0] < maxFlags:
			flags = append(flags, document.Flag{Bit: 1 << int(bit[0]), Label: cmp.Or(m.Name, m.Key)})
		case kind == "flag" || m.Key == "":
			p.warnings.Addf(p.file, e.line, "a %.30s of %s lacks its key or its bit, and is passed over", kind, e.Name)
		default:
			c.Defs = append(c.Defs, document.FieldDef{
				Name: m.Key, Label: m.Name, Help: strings.TrimSpace(m.Text), Default: p.value(entTypes[kind], m.Value),
				Extensions: slices.Clone(fileTypes[entTypes[kind]]), Choices: lists[kind].Choices, ChoiceLabels: lists[kind].ChoiceLabels,
			})
			defaultToZero(&c.Defs[len(c.Defs)-1])
		}
	}
	addFlags(c, flags)
	if !c.Solid { // Quake 3 scales any entity's model by these keys
		p.model(c, fmt.Sprintf(`{"path": %q, "scale": [modelscale, modelscale_vec]}`, e.Model), e.line)
	}
	p.declare(d)
}
