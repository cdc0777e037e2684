package jsonpatch

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	// lineWeight is the most that a value may weigh and stay on one line; see [weigh].
	lineWeight = 85
	// gridRow is how many numbers of a long array go on a line.
	gridRow = 35
)

// Style is the blanks of a file. The zero Style has none, as in a minified project.
type Style struct{ Newline, Indent string }

// Usual is the style that LDtk writes unless it is told to minify.
var Usual = Style{Newline: "\n", Indent: "\t"}

// StyleOf returns the style of a text, going by its second line.
func StyleOf(text []byte) Style {
	first, rest, broken := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	if !broken {
		return Style{}
	}
	s := Style{Newline: "\n", Indent: indentOf(rest)}
	if bytes.HasSuffix(first, []byte("\r")) {
		s.Newline = "\r\n"
	}
	return s
}

func indentOf(line []byte) string {
	const longest = 256 // keeps a file from growing out of proportion
	line = line[:min(len(line), longest)]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// Print lays out JSON that passes [Check] as LDtk does. Numbers and strings keep their spelling.
func (s Style) Print(text []byte) []byte {
	p := printer{Style: s}
	p.print(string(bytes.TrimSpace(text)), "")
	return p.out
}

func (s Style) space() string {
	if s.Newline == "" {
		return ""
	}
	return " "
}

type printer struct {
	Style
	out []byte
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

// printHere prints a value with the indent of the line that is being written.
func (p *printer) printHere(text string) { p.print(text, p.indentHere()) }

func (p *printer) indentHere() string {
	const longestLine = 1 << 12
	tail := p.out[max(len(p.out)-longestLine, 0):]
	if i := bytes.LastIndexByte(tail, '\n'); i >= 0 {
		return indentOf(tail[i+1:])
	}
	return ""
}

func (p *printer) print(text, indent string) {
	if !isObject(text) && !isArray(text) {
		p.write(text)
		return
	}
	entries := parse(text).entries
	p.write(text[:1])
	numbers := isArray(text) && len(entries) > 0 && isNumber(entries[0].text)
	switch {
	case len(entries) == 0:
	case numbers && len(entries) > lineWeight:
		p.printGrid(entries, indent)
	case weigh(text, entries) > lineWeight || entries[0].name == "__header__" || entries[0].name == "fileType": // a header, too
		inner := indent + p.Indent
		p.printEntries(entries, p.Newline+inner, inner)
		p.write(p.Newline, indent)
	case numbers || isArray(text) && len(entries) == 1 && !gjson.Parse(entries[0].text).IsBool():
		p.printEntries(entries, "", indent)
	default:
		p.printEntries(entries, p.space(), indent)
		p.write(p.space())
	}
	p.write(text[len(text)-1:])
}

// printEntries writes lead before each entry.
func (p *printer) printEntries(entries []entry, lead, indent string) {
	for i, e := range entries {
		if i > 0 {
			p.write(",")
		}
		p.write(lead)
		if e.label != "" {
			p.write(strings.TrimRight(e.label, ": \t\r\n"))
			if isObject(e.text) && strings.TrimSpace(e.text[1:]) == "}" {
				p.write(p.space())
			}
			p.write(":", p.space())
		}
		p.print(e.text, indent)
	}
}

func (p *printer) printGrid(numbers []entry, indent string) {
	p.write(p.Newline, indent, p.Indent)
	for i, e := range numbers {
		p.write(e.text)
		if i < len(numbers)-1 {
			p.write(",")
		}
		if (i+1)%gridRow == 0 {
			p.write(p.Newline, indent, p.Indent)
		}
	}
	p.write(p.Newline, indent)
}

// The weights that stand in for the lengths of values.
const (
	fewEntries   = 5  // are weighed one by one
	fewNumbers   = 50 // weigh 1 each
	memberWeight = 10
	arrayWeight  = 99
)

// weigh is LDtk's estimate of how long an array or object is. It looks only one level down.
func weigh(text string, entries []entry) (weight int) {
	if len(entries) > fewEntries || isArray(text) && isNumber(entries[0].text) {
		return weighRoughly(text, entries)
	}
	for _, e := range entries {
		switch {
		case isObject(e.text) || isArray(e.text):
			weight += weighRoughly(e.text, parse(e.text).entries)
		case isNumber(e.text) && strings.Contains(e.text, "."):
			weight += 5
		case isNumber(e.text):
			weight += 4
		default:
			weight += utf8.RuneCountInString(e.text) - strings.Count(e.text, `\"`)
		}
	}
	return weight
}

func weighRoughly(text string, entries []entry) int {
	switch {
	case isObject(text):
		return memberWeight * len(entries)
	case len(entries) == 0:
		return 2
	case len(entries) < fewNumbers && isNumber(entries[0].text):
		return len(entries)
	}
	return arrayWeight
}
