package tiled

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

// newTileset works out how Tiled will number the tiles: by the image as it is now.
func newTileset(name string, ts *document.Tileset, measure func(document.Path) (image.Point, bool)) *tileset {
	own := *ts
	t := &tileset{Tileset: &own, name: name, alignment: max(slices.Index(alignments, kept(ts.Extra, "objectalignment")), 0)}
	if !ts.IsCollection() {
		t.columns = cmp.Or(keptInt(ts.Extra, "columns"), ts.Span(ts.ImageSize).X)
		if size, ok := measure(ts.Image); ok {
			t.ImageSize, t.columns = size, cmp.Or(ts.Span(size).X, t.columns)
		}
	}
	return t
}

// number is the inverse of [tileset.tileID]. A tile past the sheet's right edge has none.
func (t *tileset) number(id document.TileID) (int, bool) {
	if t.columns == 0 {
		return int(id), true
	}
	at := id.Place()
	return at.Y*t.columns + at.X, at.X < t.columns
}

// span returns how many numbers the tileset takes.
func (t *tileset) span() int {
	if t.IsCollection() && len(t.Tiles) > 0 {
		return int(t.Tiles[len(t.Tiles)-1].ID) + 1
	}
	return max(t.columns, 0) * t.Span(t.ImageSize).Y
}

func (w *writer) tileset(n *tree.Node, t *tileset, owner document.Object) {
	size := t.TileSize
	if t.IsCollection() {
		for _, tile := range t.Tiles {
			if art := cmp.Or(tile.Rect.Size(), tile.ImageSize); t.TileSize == (image.Point{}) {
				size = image.Pt(max(size.X, art.X), max(size.Y, art.Y))
			}
		}
		n.SetInt("tilecount", len(t.Tiles)).SetInt("columns", keptInt(t.Extra, "columns"))
	} else {
		n.SetInt("tilecount", t.span()).SetInt("columns", t.columns)
		w.image(n, t.Image, t.ImageSize, t.ColorKey)
	}
	n.Set("name", t.name).SetInt("tilewidth", size.X).SetInt("tileheight", size.Y)
	n.Unless("spacing", strconv.Itoa(t.Spacing), "0").Unless("margin", strconv.Itoa(t.Margin), "0")
	n.Unless("objectalignment", alignments[t.alignment], alignments[0])
	n.Unless("tilerendersize", either(t.FitGrid, "grid", ""), "").Unless("fillmode", either(t.KeepAspect, "preserve-aspect-fit", ""), "")
	if t.Offset != (document.Vec2{}) {
		setVector(n.Add("tileoffset"), "x", "y", t.Offset)
		w.losses.AddIf(!isInt(t.Offset[0]) || !isInt(t.Offset[1]), "Tiled reads a tile offset that is not a whole number as 0", owner)
	}
	w.properties(n, t.Fields, owner)
	for _, tile := range t.listedTiles(w.extras(t.Extra)) {
		w.tile(n, t, tile, owner)
	}
	for _, set := range t.Terrains {
		w.wangSet(n.Only("wangsets").Add("wangset"), t, set, owner)
	}
	n.Keep(w.extras(t.Extra), prefix, "version", "tiledversion", orderKey, exportKey, absoluteKey)
	w.exportTarget(n, t.Extra)
	setTransformations(n, t.Transformations)
	w.surveyTileset(t.Tileset, owner)
}

// setTransformations overrules an element that was kept among the extras.
func setTransformations(tileset *tree.Node, t document.Transformations) {
	if t != (document.Transformations{}) || tileset.Child("transformations") != nil {
		tileset.Only("transformations").Set("hflip", tree.Flag(t.FlipX)).Set("vflip", tree.Flag(t.FlipY)).
			Set("rotate", tree.Flag(t.Rotate)).Set("preferuntransformed", tree.Flag(t.PreferUntransformed))
	}
}

func withoutSide(tile document.Tile) document.Tile {
	tile.HasSide = false
	return tile
}

// surveyTileset notes what a tileset has that makes no difference to its file.
func (w *writer) surveyTileset(ts *document.Tileset, owner document.Object) {
	for _, tile := range ts.Tiles {
		w.losses.AddIf(tile.HasSide, "tiles lose their side tiles", owner)
		w.losses.AddIf(tile.Animation.FrameTicks > 0, "animations are timed in milliseconds, not in ticks", owner)
		w.losses.AddIf(len(tile.Shapes) > 0 && tile.Collision != document.ShapedSolid,
			"collision shapes that are not in use are left out", owner)
		w.losses.AddIf(ts.IsCollection() && ts.ColorKey.A != 0, "collections of images lose their colour keys", owner)
	}
}

func (w *writer) image(owner *tree.Node, file document.Path, size image.Point, key document.Color) {
	n := owner.Add("image").Set("source", w.reference(file))
	n.Unless("width", strconv.Itoa(size.X), "0").Unless("height", strconv.Itoa(size.Y), "0")
	if key.A != 0 {
		n.Set("trans", hexColor(key, false)[1:])
	}
}

// numberIn returns a tile's number, and notes the loss of one that has none.
func (w *writer) numberIn(t *tileset, id document.TileID, owner document.Object) (int, bool) {
	number, ok := t.number(id)
	w.losses.AddIf(!ok, "what is said of tiles past the right edge of their image is left out", owner)
	return number, ok
}

func (w *writer) tile(to *tree.Node, t *tileset, tile document.Tile, owner document.Object) {
	number, ok := w.numberIn(t, tile.ID, owner)
	if !ok {
		return
	}
	n := to.Add("tile").SetInt("id", number).
		Unless(tree.ClassAttribute(w.version), tile.Class, "").Unless("probability", tree.Number(tile.Weight), "1")
	if tile.Image != "" {
		size := tile.ImageSize
		if size == (image.Point{}) {
			size, _ = input.ImageSize(tile.Image)
		}
		w.image(n, tile.Image, size, document.Color{})
		if !tile.Rect.Empty() {
			n.SetInt("x", tile.Rect.Min.X).SetInt("y", tile.Rect.Min.Y).SetInt("width", tile.Rect.Dx()).SetInt("height", tile.Rect.Dy())
		}
	}
	w.properties(n, tile.Fields, owner)
	w.collision(n, t.shapesOf(tile), owner)
	w.animation(n, t, tile, owner)
	n.Keep(w.extras(tile.Extra), prefix, propertyAnimationKey)
	if group := n.Child("objectgroup"); group != nil {
		group.Set("draworder", cmp.Or(group.Get("draworder"), "index"))
	}
}

func (w *writer) collision(tile *tree.Node, shapes []document.TileShape, owner document.Object) {
	next := 1
	for _, s := range shapes {
		next = max(next, keptInt(s.Extra, "id")+1)
	}
	used := map[int]bool{0: true}
	for _, s := range shapes {
		id := keptInt(s.Extra, "id")
		if used[id] {
			id, next = next, next+1
		}
		used[id] = true
		n := tile.Only("objectgroup").Add("object").SetInt("id", id).Set("x", tree.Number(s.Pos[0])).Set("y", tree.Number(s.Pos[1]))
		o := object{name: s.Name, class: s.Class, roll: s.Roll, shape: s.Shape, fields: s.Fields, extra: w.extras(s.Extra)}
		w.object(n, o, w.baseOf(s.Extra), owner)
	}
}

func (w *writer) wangSet(n *tree.Node, t *tileset, set document.AutotileSet, owner document.Object) {
	finish := func(n *tree.Node, fields document.Fields, extras document.Extras) {
		n.SetInt("tile", -1)
		if number, ok := t.number(document.TileID(keptInt(extras, "icon"))); ok && kept(extras, "icon") != "" {
			n.SetInt("tile", number)
		}
		w.properties(n, fields, owner)
		n.Keep(w.extras(extras), prefix, "icon", orderKey)
	}
	for _, terrain := range set.Terrains {
		color := n.Add("wangcolor").Set("name", terrain.Name).Set("color", hexColor(terrain.Color, terrain.Color.A != 255))
		finish(color.Set("probability", tree.Number(terrain.Weight)), terrain.Fields, terrain.Extra)
	}
	for _, mark := range inKeptOrder(set.Marks, w.extras(set.Extra), markedTile) {
		if number, ok := w.numberIn(t, mark.Tile, owner); ok {
			colors := make([]string, len(mark.Wang))
			for i, c := range mark.Wang {
				colors[i] = strconv.Itoa(int(c))
			}
			n.Add("wangtile").SetInt("tileid", number).Set("wangid", strings.Join(colors, ","))
		}
	}
	finish(n.Set("name", set.Name).Set("type", autotileKinds[set.Kind]), set.Fields, set.Extra)
}
