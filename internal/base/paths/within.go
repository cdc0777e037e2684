package paths

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// Within reports whether a path is a folder or lies below it. It goes by the names alone, in any letter case.
func Within(p, folder document.Path) bool {
	return strings.HasPrefix(textfile.Fold(string(p))+"/", strings.TrimSuffix(textfile.Fold(string(folder)), "/")+"/")
}
