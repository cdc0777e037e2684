package foreign

import "fio-editor/document"

// WithBodyClass returns a copy with the class "solid" of an entity that has no class, and whose field
// bodyType is "static", as maps for physics engines mark their ground. Any other is returned as it is.
func WithBodyClass(e *document.Entity) *document.Entity {
	if body, _ := e.Fields.Get("bodyType"); e.Class != "" || body.Text != "static" {
		return e
	}
	e = document.Copy(e)
	e.Class = "solid"
	return e
}
