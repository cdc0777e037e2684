// Package input finds files and guesses encodings for the format packages.
package input

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"fio-editor/internal/base/textfile"
)

// UTF8 is [textfile.Text] for a format that declares no encoding and is never written
// back. What is not UTF-8 is taken for Windows-1252, as older programs write.
func UTF8(data []byte) string {
	data = textfile.Text(data)
	if !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data) // every byte has a meaning
	}
	return string(data)
}
