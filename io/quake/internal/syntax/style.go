package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/internal/base/quakemap"
)

// Style is how most of a file is written, and so how new parts are. The zero
// Style is TrenchBroom's.
type Style struct {
	LineEnd string // empty for a line feed
	// Layouts has the usual layout of each kind of part for which it is not TrenchBroom's.
	Layouts map[string]string
	// Decimals has, for each number of a face, how many decimals zeros fill it up to.
	Decimals []int
}

// maxDecimals is the most decimals that a number is filled up to.
const maxDecimals = 30

func (s *Style) lineEnd() string { return cmp.Or(s.LineEnd, "\n") }

// Lines returns a text that has line feeds with the style's line ends.
func (s *Style) Lines(text string) string { return strings.ReplaceAll(text, "\n", s.lineEnd()) }

// usual returns the layout of a kind of part that has none of its own.
func (s *Style) usual(kind string) string {
	if layout, ok := s.Layouts[kind]; ok {
		return layout
	}
	switch {
	case kind == entityPart:
		return s.Lines("// entity 0\n{\n")
	case kind == BodyPart && numbering.MatchString(s.usual(entityPart)):
		return s.Lines("// brush 0\n{\n")
	}
	return s.Lines("{\n") // fitted to any tokens, it puts one space between them
}

// usualAt is usual for the part that has a number.
func (s *Style) usualAt(kind string, number int) string {
	if numbered(kind) {
		return renumbered(s.usual(kind), number)
	}
	return s.usual(kind)
}

// numbered reports whether comments number the parts of a kind.
func numbered(kind string) bool { return kind == entityPart || kind == BodyPart }

// eachFormat visits the format of every part. The place is that of its entity or body.
func (f *File) eachFormat(visit func(kind string, place int, format *Format)) {
	all := func(formats Formats, place int) {
		for part, format := range formats {
			visit(kindOf(part), place, &format)
			if format == (Format{}) {
				delete(formats, part)
			} else {
				formats[part] = format
			}
		}
	}
	for _, e := range f.Entities {
		all(e.Formats, e.Place)
		for i := range e.Keys {
			visit(keyPart, e.Place, &e.Keys[i].Format)
		}
		for _, b := range e.Bodies {
			all(b.Formats, b.Place)
			for i := range b.Faces {
				visit(facePart, b.Place, &b.Faces[i].Format)
			}
		}
	}
}

// tally counts votes.
type tally[T cmp.Ordered] map[T]int

// commonest returns the commonest value; of several, the least.
func (t tally[T]) commonest() (best T) {
	most := 0
	for value, count := range t {
		if count > most || count == most && value < best {
			best, most = value, count
		}
	}
	return best
}

// findStyle sets the style of a file that has just been scanned, and leaves in
// each format only what differs from it.
func (f *File) findStyle() {
	f.findLineEnd()
	f.findLayouts()
	f.findDecimals()
	lineEnd, sharing := f.Style.lineEnd(), f.keysSharingLines()
	var scratch []byte
	known := map[[2]string]bool{}
	isUsual := func(layout, usual string) bool {
		same, ok := known[[2]string{layout, usual}]
		if !ok {
			same = follows(parseLayout(layout, lineEnd), parseLayout(usual, lineEnd))
			known[[2]string{layout, usual}] = same
		}
		return same
	}
	f.eachFormat(func(kind string, place int, format *Format) {
		if usual := f.Style.usualAt(kind, place); format.Layout == usual || isUsual(format.Layout, usual) {
			format.Layout = ""
		}
		if kind != keywordPart {
			scratch = f.Style.appendUnusual(scratch[:0], kind, format.Spelling)
			format.Spelling = string(scratch)
		}
	})
	for k, layout := range sharing {
		k.Format.Layout = layout
	}
}

// sharedLineLayout is that of a key which has none of its own and starts in the
// middle of a line, where the usual one would end that line.
const sharedLineLayout = `" " `

func (s *Style) keysEndLines() bool { return endsLine(s.usual(keyPart)) }

// keysSharingLines returns the layouts of the keys that would get the sharedLineLayout without them.
func (f *File) keysSharingLines() map[*Key]string {
	if !f.Style.keysEndLines() {
		return nil
	}
	layouts := map[*Key]string{}
	for _, e := range f.Entities {
		for i := range e.Keys {
			if k := &e.Keys[i]; k.midLine {
				layouts[k] = k.Format.Layout
			}
		}
	}
	return layouts
}

// follows reports whether the usual layout, fitted to the tokens of l, gives l.
func follows(l, usual layout) bool {
	fitted := usual.fitted(l.unquoted())
	return slices.Equal(l.gaps, fitted.gaps) && slices.Equal(l.tokens, fitted.tokens)
}

func (f *File) findLineEnd() {
	ends := tally[string]{}
	f.eachFormat(func(_ string, _ int, format *Format) {
		if end := format.Layout[len(strings.TrimRight(format.Layout, "\r\n")):]; end != "" {
			ends[end]++
		}
	})
	if end := ends.commonest(); end != "\n" {
		f.Style.LineEnd = strings.Clone(end)
	}
	last := f.Entities[len(f.Entities)-1].Formats
	if layout := last[entityEndPart].Layout; !endsLine(layout) {
		f.Unterminated = true
		last[entityEndPart] = Format{Layout: layout + f.Style.lineEnd()}
	}
}

func (f *File) findLayouts() {
	seen := map[string]tally[string]{}
	f.eachFormat(func(kind string, _ int, format *Format) {
		if seen[kind] == nil {
			seen[kind] = tally[string]{}
		}
		seen[kind][format.Layout]++
	})
	f.Style.Layouts = map[string]string{}
	choose := func(kind string) {
		votes := tally[string]{}
		for layout, count := range seen[kind] {
			votes[withoutComments(layout, kind)] += count
		}
		best, lineEnd := votes.commonest(), f.Style.lineEnd()
		if !follows(parseLayout(best, lineEnd), parseLayout(f.Style.usual(kind), lineEnd)) {
			f.Style.Layouts[kind] = best
		}
		delete(seen, kind)
	}
	choose(entityPart) // first, since what is usual for a body depends on it
	for kind := range seen {
		choose(kind)
	}
}

// commentLine matches a comment with the blanks before it and its line end.
var commentLine = regexp.MustCompile(`[ \t]*(?://|;)[^\r\n]*(\r*\n|\r)`)

// withoutComments returns what a new part takes over from a layout: no comment but
// one that numbers it, or QuArK's mark.
func withoutComments(layout, kind string) string {
	var out strings.Builder
	done, hasNumber := 0, false
	for _, at := range commentLine.FindAllStringSubmatchIndex(layout, -1) {
		out.WriteString(layout[done:at[0]])
		done = at[1]
		line, end := layout[at[0]:at[1]], layout[at[2]:at[3]]
		alone := at[0] == 0 || layout[at[0]-1] == '\n' || layout[at[0]-1] == '\r'
		switch {
		case !alone && kind == facePart:
			out.WriteString(mark.FindString(line) + end)
		case !alone:
			out.WriteString(end)
		case numbered(kind) && !hasNumber && numbering.MatchString(line):
			out.WriteString(renumbered(line, 0))
			hasNumber = true
		}
	}
	return out.String() + layout[done:]
}

// findDecimals looks for numbers that most faces fill up with zeros.
func (f *File) findDecimals() {
	var counts, filled [][maxDecimals + 1]int
	faces := 0
	f.eachFormat(func(kind string, _ int, format *Format) {
		if kind != facePart {
			return
		}
		faces++
		i := 0
		for word := range strings.FieldsSeq(format.Spelling) {
			if i == len(counts) {
				counts = append(counts, [maxDecimals + 1]int{})
				filled = append(filled, [maxDecimals + 1]int{})
			}
			_, fraction, _ := strings.Cut(word, ".")
			if fraction != "" && len(fraction) <= maxDecimals && !strings.ContainsAny(fraction, "eE") {
				counts[i][len(fraction)]++
				if strings.HasSuffix(fraction, "0") {
					filled[i][len(fraction)]++
				}
			}
			i++
		}
	})
	for i := range counts {
		for decimals, count := range counts[i] {
			if 2*count > faces && filled[i][decimals] > 0 {
				f.Style.Decimals = append(f.Style.Decimals, make([]int, i-len(f.Style.Decimals))...)
				f.Style.Decimals = append(f.Style.Decimals, decimals)
			}
		}
	}
}

// appendUnusual adds, as a [Format.Spelling], those of a part's numbers that the style spells otherwise.
func (s *Style) appendUnusual(out []byte, kind, words string) []byte {
	i := 0
	for word := range strings.FieldsSeq(words) {
		if !s.isUsual(kind, i, word) {
			if len(out) > 0 {
				out = append(out, ' ')
			}
			out = append(append(strconv.AppendInt(out, int64(i), 10), ':'), word...)
		}
		i++
	}
	return out
}

func (s *Style) isUsual(kind string, index int, word string) bool {
	if len(s.Decimals) == 0 && isShortInteger(word) { // as nearly all are
		return true
	}
	var usual [64]byte
	v, _ := parseNumber(word)
	return string(s.appendNumber(usual[:0], kind, index, v)) == word
}

// isShortInteger reports whether a number is a few digits with no sign or zero to spare.
func isShortInteger(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	for i := range len(digits) {
		if digits[i] < '0' || digits[i] > '9' {
			return false
		}
	}
	return word == "0" || digits != "" && digits[0] != '0' && len(digits) < 10
}

// appendNumber adds the number with an index in a kind of part, in the usual spelling.
func (s *Style) appendNumber(out []byte, kind string, index int, v float64) []byte {
	start := len(out)
	out = quakemap.AppendNumber(out, v)
	if kind != facePart || index >= len(s.Decimals) || s.Decimals[index] <= 0 || strings.ContainsAny(string(out[start:]), "eNI") {
		return out
	}
	_, fraction, hasPoint := strings.Cut(string(out[start:]), ".")
	if !hasPoint {
		out = append(out, '.')
	}
	for range min(s.Decimals[index], maxDecimals) - len(fraction) {
		out = append(out, '0')
	}
	return out
}
