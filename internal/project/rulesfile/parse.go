package rulesfile

import (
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
		case line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//"):
		case strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]"):
			pattern := strings.ReplaceAll(strings.ToLower(line[1:len(line)-1]), "[!", "[^")
			var err error
			applies, err = path.Match(pattern, level)
			if err != nil {
				entries = append(entries, entry{line: i + 1, err: fmt.Errorf("%.80q is not a pattern of file names, such as [town*]", line)})
			}
		case applies:
			entries = append(entries, entry{line: i + 1, name: line})
		}
	}
	return entries
}
