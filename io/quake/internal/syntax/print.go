package syntax

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// printer gathers the tokens of one part at a time, and prints them in a layout.
type printer struct {
	style   *Style
	layouts map[string]layout // parsed ones, by their text
	out     []byte

	tokens []byte
	values []value // one for each token
}

// value is the content of a token. A number has no text, unless it is written as it stands.
type value struct {
	text   string
	number float64
}

func newPrinter(style *Style) *printer { return &printer{style: style, layouts: map[string]layout{}} }

func (p *printer) word(token byte, text string) {
	p.tokens = append(p.tokens, token)
	p.values = append(p.values, value{text: text})
}

func (p *printer) brackets(brackets string) {
	for i := range len(brackets) {
		p.word(brackets[i], brackets[i:i+1])
	}
}

func (p *printer) list(opening, closing string, numbers ...float64) {
	p.brackets(opening)
	for _, v := range numbers {
		p.tokens = append(p.tokens, numberToken)
		p.values = append(p.values, value{number: v})
	}
	p.brackets(closing)
}

func (p *printer) parse(text string) layout { return parseLayout(text, p.style.lineEnd()) }

// layout returns the layout for the gathered tokens. Its slices are shared.
func (p *printer) layout(kind string, format Format) layout {
	text := cmp.Or(format.Layout, p.style.usual(kind))
	key := string(p.tokens) + " " + text
	l, ok := p.layouts[key]
	if !ok {
		l = p.parse(text).fitted(p.tokens)
		p.layouts[key] = l
	}
	return l
}

func (p *printer) line(kind string, format Format) {
	p.print(kind, p.layout(kind, format), format.Spelling)
}

// bracketLine ends a part with a bracket.
func (p *printer) bracketLine(bracket string, formats Formats, part string) {
	p.brackets(bracket)
	p.line(kindOf(part), formats[part])
}

// print adds the gathered tokens to the output.
func (p *printer) print(kind string, l layout, spelling string) {
	p.out = append(p.out, l.gaps[0]...)
	numbers := speller{rest: spelling}
	for i, token := range p.tokens {
		v, gap := p.values[i], l.gaps[i+1]
		needsBlank := token == numberToken && gap == "" && i+1 < len(p.tokens) && p.tokens[i+1] == numberToken
		switch {
		case token == quotedToken:
			p.quoted(v.text)
		case token == materialToken:
			needsBlank = p.material(v.text, l.tokens[i] == quotedToken) && (gap == "" || gap[0] > ' ')
		case token != numberToken || v.text != "":
			p.out = append(p.out, v.text...)
		default:
			if word, ok := numbers.next(v.number); ok {
				p.out = append(p.out, word...)
			} else {
				p.out = p.style.appendNumber(p.out, kind, numbers.count-1, v.number)
			}
		}
		if needsBlank {
			p.out = append(p.out, ' ')
		}
		p.out = append(p.out, gap...)
	}
	p.tokens, p.values = p.tokens[:0], p.values[:0]
}

func (p *printer) quoted(text string) {
	p.out = append(append(append(p.out, '"'), text...), '"')
}

// material adds a name, and reports whether it is without quotes.
func (p *printer) material(name string, wantQuotes bool) bool {
	bare := name != "" && name[0] != '"' && !startsComment(name) && !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' })
	switch {
	case (wantQuotes || !bare) && quotable(name):
		p.quoted(name)
		return false
	case bare:
		p.out = append(p.out, name...)
		return true
	}
	p.quoted(strings.NewReplacer(`"`, "'", `\`, "/").Replace(name))
	return false
}

// quotable reports whether a material's name reads back from between quotes.
func quotable(name string) bool {
	s := scanner{text: `"` + name + `" 0`}
	return s.quoted() == name && s.fault == nil
}

// speller goes through a [Format.Spelling] along with the numbers of its part.
type speller struct {
	rest  string
	count int
}

// next returns the spelling of the next number, if it has one that still stands for v.
func (s *speller) next(v float64) (string, bool) {
	s.count++
	if s.rest == "" {
		return "", false
	}
	entry, rest, _ := strings.Cut(s.rest, " ")
	index, word, _ := strings.Cut(entry, ":")
	if index != strconv.Itoa(s.count-1) {
		return "", false
	}
	s.rest = rest
	was, ok := parseNumber(word)
	return word, ok && (was == v || math.IsNaN(was) && math.IsNaN(v))
}
