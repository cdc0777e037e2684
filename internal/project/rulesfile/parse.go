package rulesfile

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"fio-editor/internal/base/textfile"
)

// entry is a line of a list that names a file, or that is wrong.
type entry struct {
	line int
	name string
	err  error
}

// parse returns the entries that apply to the level with a name, given in small letters.
func parse(data []byte, level string) (entries []entry) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(textfile.Text(data)))
	applies := true
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(strings.TrimSuffix(line, "\x1a")) // DOS ends a file with that
		switch {
		case isComment(line):
		case isPattern(line):
			pattern := strings.ReplaceAll(strings.ToLower(line[1:len(line)-1]), "[!", "[^")
			var err error
			applies, err = path.Match(pattern, level)
			if err != nil {
				err = fmt.Errorf("%.80q is not a pattern of file names, such as [town*]", line)
				entries = append(entries, entry{line: i + 1, err: err})
			}
		case applies:
			entries = append(entries, entry{line: i + 1, name: line})
		}
	}
	return entries
}

// MapEntries returns a list in which each name of a file is replaced by change's answer. All else stays, except that UTF-16 becomes UTF-8.
func MapEntries(data []byte, change func(line int, name string) string) []byte {
	var out []byte
	if bom := []byte("\xef\xbb\xbf"); bytes.HasPrefix(data, bom) {
		out = bom
	}
	for i, line := range strings.SplitAfter(string(textfile.Text(data)), "\n") {
		if name := strings.TrimSpace(line); !isComment(name) && !isPattern(name) {
			line = strings.Replace(line, name, change(i+1, name), 1)
		}
		out = append(out, line...)
	}
	return out
}

func isComment(line string) bool {
	return line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

func isPattern(line string) bool { return strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") }
