package foreign

import (
	"path"
	"slices"
	"strings"

	"fio-editor/document"
)

const (
	tiledTemplate = "tiled:template" + document.FileSuffix
	// tiledOverride names something that an instance states although its template has the same.
	tiledOverride = "tiled:override"
)

// TemplateOf returns the file of the Tiled template that an object is an instance of, or "".
func TemplateOf(extra document.Extras) document.Path {
	file, _ := extra.Get(tiledTemplate)
	return document.Path(file)
}

// WithoutTemplate returns the extras of an object that is an instance of no template.
func WithoutTemplate(extra document.Extras) document.Extras {
	return slices.DeleteFunc(slices.Clone(extra), func(x document.Extra) bool { return x.Key == tiledTemplate || x.Key == tiledOverride })
}

// WithTemplate returns the extras of an object that is an instance of a template, and restates nothing.
func WithTemplate(extra document.Extras, file document.Path) document.Extras {
	return append(WithoutTemplate(extra), document.Extra{Key: tiledTemplate, Value: string(file)})
}

// Restates reports whether an instance states one of some parts itself, even if its template has the
// same. A part is an attribute of Tiled's, "shape", or "property " and a name.
func Restates(extra document.Extras, parts ...string) bool {
	return slices.ContainsFunc(extra, restating(parts))
}

// WithoutRestating returns the extras of an instance that does not restate some parts.
func WithoutRestating(extra document.Extras, parts ...string) document.Extras {
	return slices.DeleteFunc(slices.Clone(extra), restating(parts))
}

func restating(parts []string) func(document.Extra) bool {
	return func(x document.Extra) bool { return x.Key == tiledOverride && slices.Contains(parts, x.Value) }
}

// IsTemplate reports whether a file has the name of a Tiled template.
func IsTemplate(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".tx" || extension == ".tj"
}
