package levelfile

import (
	"fmt"
	"path/filepath"
	"strings"

	"fio-editor/document"
)

// OpenCopy is [Open] for a copy, kept anywhere, of a file that the editor can write.
// What it refers to is looked for from the original's folder.
func OpenCopy(copied, original string) (*Opened, error) {
	decode := nativeFormat().Decode
	if f := Formats().ForSaving(original); f != nil && f.Decode != nil {
		decode = f.Decode
	} else if strings.HasPrefix(strings.ToLower(filepath.Ext(original)), ".ldtk") { // a project, or one of its level files
		decode = Formats().ByExtension("a.ldtk").Decode
	}
	level, warnings, err := readDecoded(copied, func(data []byte, _ document.Path) (*document.Level, []string, error) {
		level, warnings, err := decode(data, original)
		if err != nil {
			err = fmt.Errorf("%s, a copy of %w", copied, err)
		}
		return level, warnings, err
	})
	if err != nil {
		return nil, err
	}
	return Complete(level, original, warnings), nil
}
