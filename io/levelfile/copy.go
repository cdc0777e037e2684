package levelfile

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/io/fio"
	"fio-editor/io/quake"
	"fio-editor/io/tiled"
)

// OpenCopy is [Open] for a copy, kept anywhere, of a file that [Save] can write.
// What it refers to is looked for from the original's folder.
func OpenCopy(copied, original string) (*Opened, error) {
	level, warnings, err := readDecoded(copied, func(data []byte, _ document.Path) (level *document.Level, warnings []string, err error) {
		switch {
		case extension(original) == quakeExtension:
			level, warnings, err = quake.Decode(data, original)
		case IsTiled(original):
			level, warnings, err = tiled.DecodeMap(data, original, tiled.ReadOptions{})
		case prefab.IsFile(original):
			level, warnings, err = fio.DecodePrefab(data, document.PathOf(original))
		default:
			level, warnings, err = fio.Decode(data, document.PathOf(original))
		}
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
