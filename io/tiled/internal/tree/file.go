package tree

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 1 << 30

const maxWarnings = 200

// Log gathers the first error and the warnings of all files that one map needs.
type Log struct {
	// Meter follows the parsing.
	Meter input.Meter
	// OnRead, if set, is told how each call of Read went.
	OnRead func(name string, err error)

	err      error
	warnings []string
	seen     map[string]bool
}

// Err returns the first error.
func (l *Log) Err() error { return l.err }

// Warnings lists the warnings. One that a file earns many times is listed once.
func (l *Log) Warnings() []string {
	if more := len(l.seen) - len(l.warnings); more > 0 {
		return append(l.warnings, fmt.Sprintf("and %d more warnings", more))
	}
	return l.warnings
}

type file struct {
	name string
	dir  document.Path
	text []byte
	log  *Log
	// absolute has the full paths that were read from it.
	absolute map[string]bool
}

func (f *file) errorAt(at int, cause string) error {
	line := 1 + bytes.Count(f.text[:min(max(at, 0), len(f.text))], []byte{'\n'})
	return fmt.Errorf("%s:%d: %s", f.name, line, cause)
}

func (f *file) fail(at int, format string, args ...any) {
	if f.log.err == nil {
		f.log.err = f.errorAt(at, fmt.Sprintf(format, args...))
	}
}

func (f *file) warn(at int, format string, args ...any) {
	l, cause := f.log, fmt.Sprintf(format, args...)
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if key := f.name + cause; !l.seen[key] {
		l.seen[key] = true
		if len(l.warnings) < maxWarnings {
			l.warnings = append(l.warnings, f.errorAt(at, cause).Error())
		}
	}
}

// Read parses a file whose root must be a "map", "tileset", "template" or "world".
func (l *Log) Read(name, root string) (_ *Element, err error) {
	if l.OnRead != nil {
		defer func() { l.OnRead(name, err) }()
	}
	text, err := textfile.Read(name, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return l.Parse(text, name, root)
}

// Parse is [Log.Read] for the content of a file.
func (l *Log) Parse(text []byte, name, root string) (_ *Element, err error) {
	f := &file{name: name, dir: document.PathOf(name).Dir(), log: l, absolute: map[string]bool{}}
	f.text, err = toUTF8(text)
	if err != nil {
		return nil, f.errorAt(0, err.Error())
	}
	var e *Element
	switch start := bytes.TrimSpace(f.text); {
	case len(start) == 0:
		err = f.errorAt(0, "the file is empty")
	case start[0] == '<':
		e, err = f.parseXML()
	case start[0] == '{':
		e, err = f.parseJSON(root)
	default:
		err = f.errorAt(0, "this is not a Tiled "+root+": it is neither XML nor a JSON object")
	}
	if err == nil && e.Name != root {
		return nil, f.errorAt(e.at, fmt.Sprintf("this is not a Tiled %s: its content is %.40q", root, e.Name))
	}
	return e, err
}

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)["']`)

// toUTF8 goes by the byte order mark, and without one by the XML declaration.
func toUTF8(text []byte) ([]byte, error) {
	if rest, ok := bytes.CutPrefix(text, []byte("\xef\xbb\xbf")); ok || len(text) < 2 {
		return rest, nil
	}
	var from encoding.Encoding
	switch declared := declaration.FindSubmatch(text[:min(len(text), 1024)]); {
	case text[0] == 0xff && text[1] == 0xfe, text[0] != 0 && text[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case text[0] == 0xfe && text[1] == 0xff, text[0] == 0 && text[1] != 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case declared == nil || strings.HasPrefix(strings.ToLower(string(declared[1])), "utf"):
		// A declaration that can be read byte by byte is not in UTF-16, whatever it says.
		return text, nil
	default:
		var err error
		from, err = htmlindex.Get(string(declared[1]))
		if err != nil {
			return nil, fmt.Errorf("the text encoding %.40q is not known", declared[1])
		}
	}
	return from.NewDecoder().Bytes(text)
}
