package obj

import (
	"iter"
	"strings"
	"unicode"

	"fio-editor/io/internal/input"
)

// statement is a line of an OBJ or MTL file, joined with those that continue it.
type statement struct {
	line int
	word string // in small letters
	rest string
	// unended is set on a last line with no line break, which may have been cut short.
	unended bool
}

// fields returns the words of rest, but no more than is enough to see that a face has too many.
func (s statement) fields() (fields []string) {
	for field := range strings.FieldsSeq(s.rest) {
		fields = append(fields, field)
		if len(fields) > maxCorners {
			break
		}
	}
	return fields
}

// statements yields the lines that say something, whichever way they end.
func statements(data []byte) iter.Seq[statement] {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input.UTF8(data))
	return func(yield func(statement) bool) {
		var joined strings.Builder
		for number, first, more := 1, 1, true; more; number++ {
			var line string
			line, text, more = strings.Cut(text, "\n")
			line, continued := strings.CutSuffix(strings.TrimSpace(uncommented(line)), `\`)
			if continued || joined.Len() > 0 {
				joined.WriteString(line + " ")
				if continued && more {
					continue
				}
				line = strings.TrimSpace(joined.String())
				joined.Reset()
			}
			if word, rest := cutWord(line); word != "" && !yield(statement{first, strings.ToLower(word), rest, !more}) {
				return
			}
			first = number + 1
		}
	}
}

// uncommented cuts a line at the first # that starts a word, so that names may hold one.
func uncommented(line string) string {
	for i := range len(line) {
		if line[i] == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t') {
			return line[:i]
		}
	}
	return line
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
