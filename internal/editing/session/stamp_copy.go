package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// CopyFrom takes the stamp of another level. Tiles of a tileset that this level lacks cannot
// be taken, and then it keeps its own.
func (st *Stamp) CopyFrom(other *Stamp) {
	level, from := st.session.Level(), other.session.Level()
	keys := map[document.SheetKey]document.SheetKey{}
	for _, theirs := range from.Sheets() {
		if own := edit.FindSheetLike(level, from, theirs.Key); own != nil {
			keys[theirs.Key] = own.Key
		}
	}
	palette := func(key document.PaletteKey) document.PaletteKey {
		if level.Palette(key) == nil {
			return 0
		}
		return key
	}
	if !slices.ContainsFunc(other.tiles.kinds, func(c document.Cell) bool { return !c.Empty() && keys[c.Sheet()] == 0 }) {
		st.tiles = index(other.tiles.Map(func(c document.PlacedCell) document.PlacedCell {
			if !c.Cell.Empty() {
				c.Cell = c.Cell.WithTile(keys[c.Cell.Sheet()], c.Cell.Tile()).WithPalette(palette(c.Cell.Palette()))
			}
			return c
		}))
	}
	if key, has := keys[other.autotile.Sheet]; has {
		st.autotile = other.autotile
		st.autotile.Sheet = key
	}
	st.fillsAutotile = other.fillsAutotile && st.autotile.Sheet != 0
	st.values = other.values
	st.random = other.random
	st.palette = palette(other.palette)
	st.session.Invalidate()
}
