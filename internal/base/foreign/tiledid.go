package foreign

import "fio-editor/document"

// TiledID returns the number by which Tiled knows an object, as "#12", or "" if it has none.
func TiledID(extra document.Extras) string {
	if id, ok := extra.Get(tiledID); ok {
		return "#" + id
	}
	return ""
}
