// Package minimap is the panel that shows the whole level small. Package views draws it.
package minimap

import "fio-editor/ui/internal/app"

// ID is that of the panel.
const ID = "minimap"

// Descriptor describes the minimap.
var Descriptor = app.Panel{ID: ID, Title: "Minimap", Side: app.LowerLeft, New: newPanel}

func newPanel(e *app.Env) app.View {
	minimap := e.Views.Minimap()
	e.OnViewMoved(minimap.Follow)
	return &app.Content{Object: minimap}
}
