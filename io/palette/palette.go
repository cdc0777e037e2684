// Package palette reads and writes the palette files of painting programs.
package palette

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
)

const (
	maxColors   = 256
	maxFileSize = 64 << 20
)

var errTooMany = fmt.Errorf("it has more than %d colours, which is the most that a palette holds", maxColors)

// Extensions lists the extensions that [Read] takes, in small letters with their dots.
func Extensions() []string { return []string{".gpl", ".hex", ".pal", ".png"} }

// Read returns the 1 to 256 colours of a palette file: GIMP's .gpl, a .hex list,
// a .pal in JASC, RIFF or raw form, or a PNG of swatches. An indexed PNG that is
// not a strip of swatches gives its own colour table.
func Read(file string) ([]document.Color, error) {
	data, err := textfile.Read(file, maxFileSize)
	if err != nil {
		return nil, err
	}
	colors, err := decode(data, strings.ToLower(filepath.Ext(file)))
	if at, ok := errors.AsType[*lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", file, at.line, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return colors, nil
}

func decode(data []byte, extension string) (colors []document.Color, err error) {
	switch extension {
	case ".gpl":
		colors, err = decodeGIMP(data)
	case ".hex":
		colors, err = decodeHex(data)
	case ".pal":
		colors, err = decodePAL(data)
	case ".png":
		colors, err = decodePNG(data)
	default:
		err = fmt.Errorf("cannot be opened as a palette; the extensions of palettes are %s", strings.Join(Extensions(), ", "))
	}
	if err != nil {
		return nil, err
	}
	return colors, checkCount(colors)
}

func checkCount(colors []document.Color) error {
	switch {
	case len(colors) == 0:
		return errors.New("it has no colours")
	case len(colors) > maxColors:
		return errTooMany
	}
	return nil
}

// Write saves colours as .gpl or .hex, atomically. Alpha is written only if some
// colour is not opaque.
func Write(file string, colors []document.Color) error {
	if err := checkCount(colors); err != nil {
		return fmt.Errorf("%s: the palette cannot be written: %w", file, err)
	}
	var text bytes.Buffer
	switch ext := filepath.Ext(file); strings.ToLower(ext) {
	case ".gpl":
		encodeGIMP(&text, strings.TrimSuffix(filepath.Base(file), ext), colors)
	case ".hex":
		encodeHex(&text, colors)
	default:
		return fmt.Errorf("%s: a palette can only be written as .gpl or .hex", file)
	}
	return atomicfile.Write(file, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}
