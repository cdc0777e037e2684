package tiled

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/tileorder"
	"fio-editor/io/tiled/internal/tree"
)

var autotileKinds = []string{"corner", "edge", "mixed"}

// autotileColors tell apart the types that the file gives no colour.
var autotileColors = []document.Color{
	{R: 230, G: 80, B: 70, A: 255}, {R: 90, G: 190, B: 90, A: 255}, {R: 80, G: 140, B: 235, A: 255},
	{R: 240, G: 180, B: 60, A: 255}, {R: 180, G: 110, B: 220, A: 255}, {R: 70, G: 200, B: 200, A: 255},
}

func (t *tileset) readAutotileSets(e *tree.Element) {
	if types := e.Listed("terraintypes", "terrain"); len(types) > 0 {
		t.Terrains = append(t.Terrains, t.terrainTypes(e, types))
	}
	for _, set := range e.Listed("wangsets", "wangset") {
		t.Terrains = append(t.Terrains, t.wangSet(set))
	}
}

func (t *tileset) autotileTypes(elements []*tree.Element) []document.Autotile {
	var list []document.Autotile
	for i, e := range elements {
		if i == math.MaxUint8 {
			e.Fail("an autotile set holds at most %d types", math.MaxUint8)
			break
		}
		list = append(list, document.Autotile{
			Name: e.Attr("name"), Color: e.Color("color", autotileColors[i%len(autotileColors)]),
			Weight: weight(e), Fields: fields(e, nil),
		})
		list[i].Extra = t.restWithIcon(e)
	}
	return list
}

// restWithIcon keeps the tile that stands for a set or one of its types by its ID, which
// unlike its number holds when the sheet grows wider.
func (t *tileset) restWithIcon(e *tree.Element) document.Extras {
	var rest document.Extras
	if e.Float("tile", -1) >= 0 {
		rest = append(rest, extra("icon", strconv.Itoa(int(t.takeTileID(e, "tile")))))
	}
	return append(rest, e.Rest(prefix)...)
}

// terrainTypes reads the form that came before Wang sets, in which each tile
// lists its four corners.
func (t *tileset) terrainTypes(e *tree.Element, types []*tree.Element) document.AutotileSet {
	set := document.AutotileSet{Name: "Terrains", Kind: document.CornerAutotile, Terrains: t.autotileTypes(types)}
	for _, tile := range e.PeekChildren("tile") {
		if tile.Peek("terrain") == "" {
			continue
		}
		mark := document.AutotileMark{Tile: t.takeTileID(tile, "id")}
		for i, n := range indexes(tile, "terrain", 4, -1, len(set.Terrains)-1) {
			mark.Wang[[4]int{7, 1, 5, 3}[i]] = uint8(n + 1)
		}
		set.Marks = append(set.Marks, mark)
	}
	set.Marks = sortedByTile(e, set.Marks, markedTile)
	return set
}

func markedTile(m document.AutotileMark) document.TileID { return m.Tile }

func (t *tileset) wangSet(e *tree.Element) document.AutotileSet {
	// Before Tiled 1.5, edges and corners each counted their own colours.
	colors := e.Children("wangcolor")
	edges := e.Children("wangedgecolor")
	corners := e.Children("wangcornercolor")
	set := document.AutotileSet{
		Name: e.Attr("name"), Terrains: t.autotileTypes(slices.Concat(colors, edges, corners)), Fields: fields(e, nil),
	}
	var used [2]bool // edges, corners
	for _, tile := range e.Children("wangtile") {
		mark := document.AutotileMark{Tile: t.takeTileID(tile, "tileid")}
		for i, n := range wangID(tile, len(set.Terrains)) {
			if n > 0 && i%2 == 1 && len(corners) > 0 {
				n += len(edges)
			}
			if n > len(set.Terrains) {
				tile.Fail("wangtile wangid names colour %d, and the set has %d", n, len(set.Terrains))
			}
			mark.Wang[i], used[i%2] = uint8(n), used[i%2] || n > 0
		}
		if flips := [3]bool{tile.Bool("hflip", false), tile.Bool("vflip", false), tile.Bool("dflip", false)}; flips != [3]bool{} {
			tile.Warn("Wang set %q marks flipped tiles, and those marks are left out", set.Name)
			continue
		}
		set.Marks = append(set.Marks, mark)
	}
	order := tileorder.Extra(tilesOf(set.Marks, markedTile))
	set.Marks = sortedByTile(e, set.Marks, markedTile)
	switch {
	case e.Peek("type") != "":
		set.Kind = document.AutotileSetKind(e.Choice("type", autotileKinds...))
	case used[0] && used[1]:
		set.Kind = document.MixedAutotile
	case used[0]:
		set.Kind = document.EdgeAutotile
	}
	set.Extra = slices.Concat(order, t.restWithIcon(e))
	return set
}

// wangID reads a list of eight colours, or the older number with four bits for each.
func wangID(e *tree.Element, colors int) []int {
	packed, err := strconv.ParseUint(e.Attr("wangid"), 0, 32)
	if err != nil {
		return indexes(e, "wangid", 8, 0, colors)
	}
	list := make([]int, 8)
	for i := range list {
		list[i] = int(packed >> (4 * i) & 0xf)
	}
	return list
}

// indexes takes a list of count numbers from lo to hi, in which a blank is lo.
func indexes(e *tree.Element, name string, count, lo, hi int) []int {
	text := e.Attr(name)
	var list []int
	for part := range strings.SplitSeq(text, ",") {
		v, err := float64(lo), error(nil)
		part = strings.TrimSpace(part)
		if part != "" {
			v, err = strconv.ParseFloat(part, 64)
		}
		if err != nil || v != math.Trunc(v) || v < float64(lo) || v > float64(hi) {
			list = nil
			break
		}
		list = append(list, int(v))
	}
	if len(list) != count {
		e.Fail("%s %s is %.40q, which is not a list of %d numbers from %d to %d",
			e.Name, name, strings.Join(strings.Fields(text), ""), count, lo, hi)
		return nil
	}
	return list
}
