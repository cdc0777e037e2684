package scripting

import (
	"bytes"
	"fmt"
	"strings"

	"fio-editor/internal/script"
)

// checkSpelling refuses a function that nothing can ever call, if its name is nearly that of a handler which the script lacks.
func checkSpelling(chunk *script.Chunk, loaded *script.Script, source []byte) error {
	for key := range loaded.Globals().All() {
		name := key.String()
		if key.Kind() != script.StringKind || loaded.Line(name) == 0 {
			continue
		}
		for _, handler := range handlerNames {
			if loaded.Global(handler).IsNil() && isSlipOf(name, handler) && bytes.Count(source, []byte(name)) == 1 {
				message := fmt.Sprintf("nothing calls %s; did you mean %s?", name, handler)
				return &script.Error{File: chunk.Name(), Line: loaded.Line(name), Message: message}
			}
		}
	}
	return nil
}

// isSlipOf reports whether two names differ by at most one letter or one swap, apart from case and underscores.
func isSlipOf(name, handler string) bool {
	a, b := strings.ToLower(strings.ReplaceAll(name, "_", "")), strings.ReplaceAll(handler, "_", "")
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
