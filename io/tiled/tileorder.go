package tiled

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/tileorder"
)

// orderKey is [tileorder.Key] without its prefix.
const orderKey = "order"

func tilesOf[T any](list []T, id func(T) document.TileID) []document.TileID {
	ids := make([]document.TileID, len(list))
	for i, v := range list {
		ids[i] = id(v)
	}
	return ids
}

// inKeptOrder returns a list that is sorted by tile with the entries of a kept order
// rearranged among themselves. As in Tiled, the others stay in their places.
func inKeptOrder[T any](sorted []T, extras document.Extras, id func(T) document.TileID) []T {
	var from []int
	for _, wanted := range tileorder.Of(extras) {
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
	for _, id := range tileorder.Of(extras) {
		if _, numbered := t.number(id); numbered && !t.IsCollection() && isPlain(withoutSide(t.Tile(id))) {
			tiles = append(tiles, t.Tile(id))
		}
	}
	slices.SortFunc(tiles, func(a, b document.Tile) int { return cmp.Compare(a.ID, b.ID) })
	return inKeptOrder(tiles, extras, idOfTile)
}
