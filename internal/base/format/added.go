package format

import (
	"slices"
	"strings"
)

// ReplaceExports swaps the exports whose names start with a prefix for others, which come last. They may have
// any extension, since they are never read: where an earlier format has it too, only their name chooses them.
func (r *Registry) ReplaceExports(prefix string, exports []Format) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.formats = slices.DeleteFunc(r.formats, func(f *Format) bool { return f.Kind == Export && strings.HasPrefix(f.Name, prefix) })
	for _, f := range exports {
		r.formats = append(r.formats, &f)
	}
}
