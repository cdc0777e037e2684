// Package shader reads from the shader scripts of Quake 3 which image stands for each shader in an editor.
package shader

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"fio-editor/io/internal/input"
)

// The limits of a script.
const (
	maxBytes  = 16 << 20
	maxImages = 16 // that are kept of one shader
)

// Shader is one block of a script.
type Shader struct {
	Name string
	// Images are the names to try in turn. Each may lack its extension, or have a wrong one.
	Images []string
}

// block is a shader while it is read.
type block struct {
	name                  string
	line                  int
	editor, light, stages []string
}

func (b *block) add(keyword, argument string) {
	var list *[]string
	switch keyword {
	case "qer_editorimage":
		list = &b.editor
	case "q3map_lightimage":
		list = &b.light
	case "map", "clampmap", "diffusemap", "animmap":
		list = &b.stages
	}
	isRate := strings.Trim(argument, "0123456789.") == ""
	if list != nil && len(*list) < maxImages && !isRate && !strings.ContainsAny(argument[:1], "$*") { // those are the game's own
		*list = append(*list, argument)
	}
}

// Read returns the shaders of a script. With an error, which has the form "file:line: cause", it returns those before it.
func Read(data []byte, file string) (list []Shader, err error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: the file is larger than %d MiB", file, maxBytes>>20)
	}
	var b block
	depth, keyword, keywordLine := 0, "", 0
	for line, word := range words(input.UTF8(data)) {
		switch {
		case word == "{":
			depth++
			keyword = ""
		case word == "}" && depth == 0:
			return list, fmt.Errorf("%s:%d: this } closes nothing, so the shaders after it are missing", file, line)
		case word == "}":
			depth--
			keyword = ""
			if depth == 0 && b.name != "" {
				list = append(list, Shader{b.name, slices.Concat(b.editor, []string{b.name}, b.light, b.stages)})
				b = block{}
			}
		case depth == 0:
			b = block{name: word, line: line}
		case keyword == "" || line != keywordLine:
			keyword, keywordLine = strings.ToLower(word), line
		default:
			b.add(keyword, word)
		}
	}
	if depth > 0 {
		return list, fmt.Errorf("%s:%d: the shader %.80q is not closed, so it and those after it are missing", file, b.line, b.name)
	}
	return list, nil
}

// words yields the words and braces of a script, each with its line.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for line := 1; text != ""; {
			n := 1
			switch {
			case text[0] <= ' ' || text[0] == '"':
			case strings.HasPrefix(text, "//"):
				comment, _, _ := strings.Cut(text, "\n")
				n = len(comment)
			case strings.HasPrefix(text, "/*"):
				comment, _, _ := strings.Cut(text, "*/")
				n = min(len(comment)+len("*/"), len(text))
			default:
				n = wordLength(text)
				if !yield(line, text[:n]) {
					return
				}
			}
			line += strings.Count(text[:n], "\n")
			text = text[n:]
		}
	}
}

func wordLength(text string) int {
	if text[0] == '{' || text[0] == '}' {
		return 1
	}
	n := 1
	for n < len(text) && text[n] > ' ' && !strings.ContainsAny(text[n:n+1], `{}"`) && !strings.HasPrefix(text[n:], "//") {
		n++
	}
	return n
}
