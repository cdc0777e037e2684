package tiled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

// orderKey lists the tiles of a tileset or autotile set as its file does, if that is not by ID.
const orderKey = "order"

func tilesOf[T any](list []T, id func(T) document.TileID) []document.TileID {
	ids := make([]document.TileID, len(list))
	for i, v := range list {
		ids[i] = id(v)
	}
	return ids
}

func orderExtra(ids []document.TileID) document.Extras {
	if slices.IsSorted(ids) {
		return nil
	}
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = strconv.Itoa(int(id))
	}
	return document.Extras{extra(orderKey, strings.Join(words, " "))}
}

// keptOrder lists each tile of a kept order once.
func keptOrder(extras document.Extras) []document.TileID {
	var ids []document.TileID
	seen := map[uint64]bool{}
	for word := range strings.FieldsSeq(kept(extras, orderKey)) {
		id, err := strconv.ParseUint(word, 10, 32)
		if err == nil && id <= uint64(document.MaxTileID) && !seen[id] {
			seen[id] = true
			ids = append(ids, document.TileID(id))
		}
	}
	return ids
}

// TileOrder tells how the tiles of a tileset were rearranged in Tiled. It gives,
// for each tile whose place another has taken, the tile that is shown there. Tiles
// for which exists is false take no part.
func TileOrder(ts *document.Tileset, exists func(document.TileID) bool) map[document.TileID]document.TileID {
	order := slices.DeleteFunc(keptOrder(ts.Extra), func(id document.TileID) bool { return !exists(id) })
	shown := map[document.TileID]document.TileID{}
	for i, place := range slices.Sorted(slices.Values(order)) {
		if place != order[i] {
			shown[place] = order[i]
		}
	}
	return shown
}

// inKeptOrder returns a list that is sorted by tile with the entries of a kept order
// rearranged among themselves. As in Tiled, the others stay in their places.
func inKeptOrder[T any](sorted []T, extras document.Extras, id func(T) document.TileID) []T {
	var from []int
	for _, wanted := range keptOrder(extras) {
		i, found := slices.BinarySearchFunc(sorted, wanted, func(v T, wanted document.TileID) int { return cmp.Compare(id(v), wanted) })
		if found {
			from = append(from, i)
		}
	}
	list := slices.Clone(sorted)
	for i, to := range slices.Sorted(slices.Values(from)) {
		list[to] = sorted[from[i]]
	}
	return list
}

func idOfTile(tile document.Tile) document.TileID { return tile.ID }

// listedTiles returns the tiles that the tileset's file lists, in order. A plain
// tile of a sheet is among them only to tell its place.
func (t *tileset) listedTiles(extras document.Extras) []document.Tile {
	tiles := slices.DeleteFunc(slices.Clone(t.Tiles), func(tile document.Tile) bool { return isPlain(withoutSide(tile)) })
	for _, id := range keptOrder(extras) {
		if _, numbered := t.number(id); numbered && !t.IsCollection() && isPlain(withoutSide(t.Tile(id))) {
			tiles = append(tiles, t.Tile(id))
		}
	}
	slices.SortFunc(tiles, func(a, b document.Tile) int { return cmp.Compare(a.ID, b.ID) })
	return inKeptOrder(tiles, extras, idOfTile)
}
