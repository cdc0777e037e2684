// Package examples embeds the sample levels and their art in the program.
package examples

import "embed"

// FS holds them, and the README that lists them.
//
//go:embed README.md *.fio *.fioworld *.fioreplay art scripts terrain undercroft
var FS embed.FS
