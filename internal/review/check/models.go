package check

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// modelWarnings has the warnings of a model's reader.
type modelWarnings []string

func (l modelWarnings) Error() string {
	if len(l) > 1 {
		return fmt.Sprintf("%s (and %d more)", l[0], len(l)-1)
	}
	return l[0]
}

// modelWarning says what a model that can be read is drawn without, or returns nil.
func (f Files) modelWarning(file document.Path, model *asset.Model) error {
	if model.Incomplete != nil {
		return model.Incomplete
	}
	for _, part := range model.Parts {
		if part.Texture == "" {
			continue
		}
		if _, err := f.Source.Image(part.Texture); err != nil {
			return &asset.MaterialsError{Model: file, Cause: err}
		}
	}
	if len(model.Warnings) > 0 {
		return modelWarnings(model.Warnings)
	}
	return nil
}
