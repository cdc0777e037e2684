package levelfile

import (
	"fmt"

	"fio-editor/document"
)

// OpenCopy is [Open] for a copy, kept anywhere, of a file that [Save] can write.
// What it refers to is looked for from the original's folder.
func OpenCopy(copied, original string) (*Opened, error) {
	decode := nativeFormat().Decode
	if f := Formats().ForSaving(original); f != nil && f.Decode != nil {
		decode = f.Decode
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
