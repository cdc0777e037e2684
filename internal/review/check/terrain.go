package check

import (
	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// terrainLayer checks what needs no file and no server.
func (x *objectCheck) terrainLayer() {
	if l, ok := x.object.(*document.Layer); ok && l.Kind == document.TerrainLayer {
		if err := terrain.CheckSources(l.Land.Site); err != nil {
			x.report(Error, Terrain, Fix{}, "%v", err)
		}
	}
}
