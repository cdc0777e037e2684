// Package tileorder reads the order that a tileset's tiles were given in Tiled, which
// the writer of Tiled's files keeps and the tile picker shows.
package tileorder

import (
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

// Key is the extra that lists the tiles of a tileset or autotile set as its file does,
// if that is not by ID.
const Key = "tiled:order"

// Extra returns the extra that records an order, or nil for the order by ID.
func Extra(ids []document.TileID) document.Extras {
	if slices.IsSorted(ids) {
		return nil
	}
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = strconv.Itoa(int(id))
	}
	return document.Extras{{Key: Key, Value: strings.Join(words, " ")}}
}

// Of lists each tile of a recorded order once.
func Of(extras document.Extras) []document.TileID {
	var ids []document.TileID
	seen := map[uint64]bool{}
	text, _ := extras.Get(Key)
	for word := range strings.FieldsSeq(text) {
		id, err := strconv.ParseUint(word, 10, 32)
		if err == nil && id <= uint64(document.MaxTileID) && !seen[id] {
			seen[id] = true
			ids = append(ids, document.TileID(id))
		}
	}
	return ids
}

// Shown gives, for each tile whose place another has taken, the tile that is shown
// there. Tiles for which exists is false take no part.
func Shown(ts *document.Tileset, exists func(document.TileID) bool) map[document.TileID]document.TileID {
	order := slices.DeleteFunc(Of(ts.Extra), func(id document.TileID) bool { return !exists(id) })
	shown := map[document.TileID]document.TileID{}
	for i, place := range slices.Sorted(slices.Values(order)) {
		if place != order[i] {
			shown[place] = order[i]
		}
	}
	return shown
}
