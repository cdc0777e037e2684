package check

import (
	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// landscape checks what needs no file and no server.
func (x *exam) landscape() {
	if l, ok := x.object.(*document.Layer); ok && l.Kind == document.TerrainLayer {
		if err := terrain.CheckSources(l.Land.Site); err != nil {
			x.report(Error, Terrain, Fix{}, "%v", err)
		}
	}
}
