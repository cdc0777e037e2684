// Package builtin holds the art that is built into the program. Its PNGs and models are made
// by internal/dev/artgen.
package builtin

import "embed"

// FS holds the built-in art: the path "builtin:X" is the file X.
//
//go:embed icons art looks models previews
var FS embed.FS
