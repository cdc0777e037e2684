package foreign

import (
	"slices"

	"fio-editor/document"
)

// WithRenamedOverride returns the extras of an instance of a Tiled template after one of its
// fields has been renamed, so that it goes on stating the field if it did.
func WithRenamedOverride(extra document.Extras, from, to string) document.Extras {
	const key, prefix = "tiled:override", "property "
	if i := slices.Index(extra, document.Extra{Key: key, Value: prefix + from}); i >= 0 {
		extra = slices.Clone(extra)
		extra[i].Value = prefix + to
	}
	return extra
}
