package syntax

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Format is how one part of a map, which editors put on a line of its own, differs
// from the file's [Style]. It never changes what the part means: whatever in it
// does not fit the part's present content is passed over.
type Format struct {
	// Layout is the part's text with one character for each token. It starts with
	// the lines of comment above the part, and ends with the line end, if one follows.
	Layout string
	// Spelling lists numbers by their index, as in "9:-0 14:1e-05". For a keyword
	// it is the keyword.
	Spelling string
}

// Formats holds the formats of an entity's or a body's lines by the name of the part.
type Formats map[string]Format

// The names of the parts. The rows of a patch add their index after a space.
const (
	entityPart    = "entity"
	keyPart       = "key"
	entityEndPart = "entityEnd"
	BodyPart      = "body" // the opening brace, or the whole of a body that is only Text
	keywordPart   = "keyword"
	blockPart     = "block"
	facePart      = "face"
	materialPart  = "material"
	sizePart      = "size"
	gridPart      = "grid"
	gridEndPart   = "gridEnd"
	blockEndPart  = "blockEnd"
	bodyEndPart   = "bodyEnd"
)

func rowPart(index int) string { return "row " + strconv.Itoa(index) }

// kindOf returns the name of a part without its index.
func kindOf(part string) string {
	kind, _, _ := strings.Cut(part, " ")
	return kind
}

// The characters that stand for tokens in a layout. A bracket stands for itself.
const (
	numberToken   = '#'
	materialToken = '_'
	quotedToken   = '"'
	keywordToken  = 'k'
	textToken     = 't'
)

const brushDefKeyword, patchKeyword = "brushDef", "patchDef2"

var (
	comment = regexp.MustCompile(`(?://|;)[^\r\n]*`)
	// numbering matches a line of comment that only numbers an entity or a body.
	numbering = regexp.MustCompile(`(?i)(?:^|[\r\n])[ \t]*(?://|;)[ \t]*(?:entity|brush|patch|primitive)[ \t]*(\d{1,9})[ \t]*[\r\n]`)
	// mark matches QuArK's comment at the start of what follows a face.
	mark = regexp.MustCompile(`^[ \t]*(?://|;)TX[12]`)
)

// layout is a [Format.Layout] taken apart.
type layout struct {
	tokens []byte
	gaps   []string // before each token, and after the last
}

// parseLayout takes any text. Its gaps hold only blanks and whole lines of comment.
func parseLayout(text, lineEnd string) layout {
	var l layout
	s := &scanner{text: text}
	for s.peek() != 0 {
		l.gaps = append(l.gaps, text[s.recorded:s.at])
		l.tokens = append(l.tokens, text[s.at])
		s.at++
		s.recorded = s.at
	}
	trail := text[s.recorded:]
	if last := trail[len(wholeLines(trail)):]; strings.ContainsAny(last, "/;") {
		trail += lineEnd
	}
	l.gaps = append(l.gaps, trail)
	return l
}

func (l layout) trail() string { return l.gaps[len(l.gaps)-1] }

// unquoted returns the tokens as the printer has them before a layout quotes a material.
func (l layout) unquoted() []byte {
	if string(l.tokens) == `""` { // a key
		return l.tokens
	}
	return bytes.ReplaceAll(l.tokens, []byte{quotedToken}, []byte{materialToken})
}

// fitted returns the layout for a part with the given tokens. If they are not its
// own, it gives them its start and end, and gaps like its own.
func (l layout) fitted(tokens []byte) layout {
	if slices.EqualFunc(l.tokens, tokens, alike) {
		return l
	}
	out := layout{slices.Clone(tokens), []string{l.gaps[0]}}
	for i := 1; i < len(tokens); i++ {
		out.gaps = append(out.gaps, l.between(tokens[i-1], tokens[i]))
	}
	out.gaps = append(out.gaps, cmp.Or(l.trail(), " "))
	return out
}

// between returns the first gap that l has between tokens like these, or a space.
func (l layout) between(before, after byte) string {
	const reach = 64 // every pair that a line can have comes this early
	for i := 1; i < min(len(l.tokens), reach); i++ {
		if alike(l.tokens[i-1], before) && alike(l.tokens[i], after) && !strings.ContainsAny(l.gaps[i], "/;") {
			return l.gaps[i]
		}
	}
	return " "
}

// alike reports whether two tokens differ at most in their quotes.
func alike(a, b byte) bool {
	return a == b || a == quotedToken && b == materialToken || a == materialToken && b == quotedToken
}

func endsLine[Text string | []byte](text Text) bool {
	return len(text) > 0 && (text[len(text)-1] == '\n' || text[len(text)-1] == '\r')
}

// wholeLines returns text up to its last line end.
func wholeLines(text string) string { return text[:strings.LastIndexAny(text, "\r\n")+1] }

// Comments lists the comments in a text of blanks and comments, and reports whether it is one.
func Comments(text string) ([]string, bool) {
	s := &scanner{text: text}
	return comment.FindAllString(text, -1), s.peek() == 0
}

// HasLinesAbove reports whether the layout has comments or blank lines above its part.
func (f Format) HasLinesAbove() bool { return f.linesAbove() != "" }

func (f Format) linesAbove() string {
	s := &scanner{text: f.Layout}
	s.peek()
	return wholeLines(f.Layout[:s.at])
}

// numberIn returns the number that a comment in a layout gives its part.
func numberIn(layout string) (int, bool) {
	match := numbering.FindStringSubmatch(layout)
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(match[1])
	return n, err == nil
}

// renumbered returns a layout whose comment, if it has one, gives its part another number.
func renumbered(layout string, n int) string {
	at := numbering.FindStringSubmatchIndex(layout)
	if at == nil {
		return layout
	}
	return layout[:at[2]] + strconv.Itoa(n) + layout[at[3]:]
}

// takeMark makes a face QuArK's if its line has the mark. The layout is left with
// TX1 for either mark, so that the faces of a file share one.
func (f *Face) takeMark() {
	text := f.Format.Layout
	if !strings.Contains(text, "TX") {
		return
	}
	trail := parseLayout(text+"\n", "").trail()
	if found := mark.FindString(trail); found != "" {
		digit := len(text) + 1 - len(trail) + len(found) - 1
		f.Flavour, f.Mark = QuArK, int(text[digit]-'0')
		f.Format.Layout = text[:digit] + "1" + text[digit+1:]
	}
}

// withMark returns what follows a face's last token, with the mark that its flavour needs.
func (f *Face) withMark(trail, lineEnd string) string {
	if f.Flavour != Standard && f.Flavour != QuArK || f.Flavour == Standard && !strings.Contains(trail, "TX") {
		return trail
	}
	found := mark.FindString(trail)
	switch {
	case f.Flavour == Standard && found != "":
		return trail[len(restOfLine(trail)):]
	case f.Flavour == Standard:
		return trail
	case found != "":
		return found[:len(found)-1] + strconv.Itoa(f.Mark) + trail[len(found):]
	case wholeLines(trail) == "":
		trail = lineEnd
	}
	return " //TX" + strconv.Itoa(f.Mark) + trail
}
