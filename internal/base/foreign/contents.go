package foreign

import (
	"strconv"
	"strings"

	"fio-editor/document"
)

// ContentFlags returns the bits by which a face of a Quake 2 or Quake 3 map describes its brush.
func ContentFlags(face document.Face) int {
	text, _ := face.Extra.Get(quakeFlags)
	first, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	flags, _ := strconv.Atoi(first) // what is no number has no flags
	return flags
}
