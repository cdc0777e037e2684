package tiled

import "fio-editor/internal/base/matchtiles"

// matchTileset stands for the tileset that is built into Tiled, for the rules of its automapping.
func matchTileset() *tileset {
	return &tileset{name: matchtiles.Name, Tileset: matchtiles.Tileset(), columns: len(matchtiles.Types())}
}
