package textfile

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold returns what all spellings of a file's name have in common. macOS stores
// an accent apart from its letter, and other systems with it.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
