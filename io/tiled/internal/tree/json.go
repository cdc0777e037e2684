package tree

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// The members that JSON shapes differently from XML, as "element.member".
var (
	// jsonLists gives the element of each item, and the one around them all, if any.
	jsonLists = map[string]struct{ item, around string }{
		"map.tilesets": {item: "tileset"}, "objectgroup.objects": {item: "object"},
		"tileset.tiles": {item: "tile"}, "tileset.wangsets": {"wangset", "wangsets"},
		"tileset.terrains": {"terrain", "terraintypes"}, "tile.animation": {"frame", "animation"},
		"wangset.colors": {item: "wangcolor"}, "wangset.wangtiles": {item: "wangtile"},
		"wangset.edgecolors": {item: "wangedgecolor"}, "wangset.cornercolors": {item: "wangcornercolor"},
		"layer.chunks": {"chunk", "data"},
	}
	jsonChildren = []string{
		"map.editorsettings", "tileset.editorsettings", "editorsettings.chunksize", "editorsettings.export",
		"tileset.tileoffset", "tileset.grid", "tileset.transformations", "tile.objectgroup",
		"template.tileset", "template.object", "object.text",
	}
	jsonImage  = map[string]string{"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
	jsonLayers = map[string]string{"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
)

type jsonParser struct {
	*file
	depth int
	err   error
}

func (f *file) parseJSON(wanted string) (*Element, error) {
	if !json.Valid(f.text) {
		at, err := 0, json.Unmarshal(f.text, new(struct{}))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = int(syntax.Offset) - 1
		}
		return nil, f.errorAt(at, fmt.Sprint("bad JSON: ", err))
	}
	if !utf8.Valid(f.text) {
		return nil, f.errorAt(bytes.IndexRune(f.text, utf8.RuneError), "the text is not in UTF-8")
	}
	v := value{bytes.TrimSpace(f.text), bytes.IndexByte(f.text, '{')}
	root := &Element{Name: rootName(v), file: f, at: v.at}
	if wanted == "world" && v.get("type").String() == "" {
		root.Name = wanted
	}
	p := jsonParser{file: f}
	p.fill(root, v)
	return root, p.err
}

// rootName goes by the members where the file is too old to state its type.
func rootName(v value) string {
	name := "other JSON"
	for key, member := range v.members() {
		switch {
		case key == "type" && member.isString():
			return member.String()
		case key == "layers":
			return "map"
		case key == "object":
			name = "template"
		case key == "tilewidth":
			name = "tileset"
		}
	}
	return name
}

func (p *jsonParser) check(ok bool, v value, format string, args ...any) bool {
	if !ok && p.err == nil {
		p.err = p.errorAt(v.at, fmt.Sprintf(format, args...))
	}
	return p.err == nil
}

// enter goes one level down, unless that is too deep. The caller defers leave.
func (p *jsonParser) enter(v value) bool {
	p.depth++
	return p.check(p.depth <= MaxDepth, v, "%v", errTooDeep)
}

func (p *jsonParser) leave() { p.depth-- }

func (p *jsonParser) fill(e *Element, v value) {
	p.err = cmp.Or(p.err, p.log.Meter.At(v.at, len(p.text)))
	if p.err != nil {
		return
	}
	defer p.leave()
	if !p.enter(v) || !p.check(v.isObject(), v, "each %s must be a JSON object", e.Name) {
		return
	}
	var oldTileProperties value
	keyedTiles := false
	for key, member := range v.members() {
		switch {
		case member.isNull(), key == "propertytypes", key == "tilepropertytypes":
		case key == "type" && slices.Contains([]string{e.Name, "tilelayer"}, member.String()) && e.Name != "object" && e.Name != "tile":
		case key == "properties" && member.isObject():
			p.keyedProperties(e, member, v.get("propertytypes"))
		case key == "tileproperties":
			oldTileProperties = member
		case key == "tiles" && member.isObject() && e.Name == "tileset":
			keyedTiles = true
			p.keyedTiles(e, member)
		case !p.reshape(e, key, member):
			e.setJSON(key, member)
		}
	}
	if e.Name == "layer" {
		for _, data := range e.PeekChildren("data") {
			data.setOnce("encoding", "csv")
		}
	}
	if oldTileProperties.isObject() {
		p.oldTileProperties(e, oldTileProperties, v.get("tilepropertytypes"))
	}
	if keyedTiles || oldTileProperties.isObject() {
		e.sortTiles()
	}
}

// keyedTiles reads the tiles of a tileset from before Tiled 1.2.
func (p *jsonParser) keyedTiles(tileset *Element, tiles value) {
	for id, member := range tiles.members() {
		tile := tileset.add("tile", member.at)
		tile.set("id", id)
		p.fill(tile, member)
	}
}

// sortTiles puts tiles in order of their ids, since the order of an object's keys means nothing.
func (e *Element) sortTiles() {
	slices.SortStableFunc(e.kids, func(a, b *Element) int {
		x, y := a.Peek("id"), b.Peek("id")
		return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
	})
}

// reshape adds a member that is not a plain attribute in XML, and reports
// whether it is one of those.
func (p *jsonParser) reshape(e *Element, key string, v value) bool {
	switch place := e.Name + "." + key; place {
	case "map.layers", "group.layers":
		p.each(key, v, func(layer value) {
			kind := layer.get("type").String()
			if p.check(jsonLayers[kind] != "", layer, "the layer type %.40q is not known", kind) {
				p.fill(e.add(jsonLayers[kind], layer.at), layer)
			}
		})
	case "layer.encoding", "layer.compression":
		e.only("data", v.at).setOnce(key, v.String())
	case "layer.data":
		data := e.only("data", v.at)
		data.at, data.text = v.at, v.content()
	case "chunk.data", "text.text":
		e.text = v.content()
	case "object.ellipse", "object.point", "object.capsule":
		if !v.is('f') {
			e.add(key, v.at)
		}
	case "object.polygon", "object.polyline":
		var points []string
		p.each(key, v, func(point value) { points = append(points, point.get("x").String()+","+point.get("y").String()) })
		e.add(key, v.at).set("points", strings.Join(points, " "))
	case "wangtile.wangid", "tile.terrain":
		e.set(key, v.String())
	default:
		return p.nest(e, place, key, v)
	}
	return true
}

// nest adds a member that is a child, or a list of children, in XML.
func (p *jsonParser) nest(e *Element, place, key string, v value) bool {
	switch list, isList := jsonLists[place]; {
	case key == "properties":
		p.each(key, v, func(item value) {
			p.property(e.only("properties", v.at).add("property", item.at), item)
		})
	case isList:
		if list.around != "" {
			e = e.only(list.around, v.at)
		}
		p.each(key, v, func(item value) { p.fill(e.add(list.item, item.at), item) })
	case v.isObject() && slices.Contains(jsonChildren, place):
		p.fill(e.add(key, v.at), v)
	case jsonImage[key] != "" && (e.Name == "tileset" || e.Name == "tile" || e.Name == "imagelayer"):
		e.only("image", v.at).set(jsonImage[key], v.String())
	default:
		return false
	}
	return true
}

func (p *jsonParser) each(key string, v value, visit func(value)) {
	if p.check(v.isArray(), v, "%s must be a JSON array", key) {
		for item := range v.items() {
			visit(item)
		}
	}
}

// only returns the one child of a name, adding it at need.
func (e *Element) only(name string, at int) *Element {
	for _, kid := range slices.Backward(e.kids) {
		if kid.Name == name {
			return kid
		}
	}
	return e.add(name, at)
}

func (e *Element) setOnce(name, value string) {
	if e.Peek(name) == "" && value != "" {
		e.set(name, value)
	}
}

func (e *Element) setJSON(key string, v value) {
	switch {
	case v.is('t'):
		e.set(key, "1")
	case v.is('f'):
		e.set(key, "0")
	case v.isObject() || v.isArray():
		var compact bytes.Buffer
		_ = json.Compact(&compact, v.raw) // it is valid
		e.set(jsonPrefix+key, compact.String())
	default:
		e.set(key, v.String())
	}
	if v.isBool() && !slices.Contains(flagAttributes, key) ||
		v.isString() && !slices.Contains(textAttributes, key) && looksNumeric(v.String()) {
		e.attrs[len(e.attrs)-1].json = string(v.raw)
	}
}

// property fills a property or list item from an object that states its type.
func (p *jsonParser) property(e *Element, v value) {
	p.check(v.isObject(), v, "a property must be a JSON object")
	for key, member := range v.members() {
		if key != "value" && key != "type" && !member.isNull() {
			e.setJSON(key, member)
		}
	}
	p.propertyValue(e, v.get("value"), v.get("type").String())
}

// propertyValue goes by the look of v where no kind is stated, as for the
// members of a class.
func (p *jsonParser) propertyValue(e *Element, v value, kind string) {
	defer p.leave()
	if !p.enter(v) {
		return
	}
	looks := "float"
	switch {
	case v.isString() || v.isNull():
		looks = "string"
	case v.isBool():
		looks = "bool"
	case v.isObject():
		looks = "class"
	case v.isArray():
		looks = "list"
	case !bytes.ContainsAny(v.raw, ".eE"):
		looks = "int"
	}
	kind = cmp.Or(kind, looks)
	e.set("type", kind)
	switch {
	case kind == "class" && v.isObject():
		p.keyedProperties(e, v, value{})
	case kind == "list" && v.isArray():
		for item := range v.items() {
			if item.get("type").isString() && !item.get("value").isNull() {
				p.property(e.add("item", item.at), item)
			} else {
				p.propertyValue(e.add("item", item.at), item, "")
			}
		}
	case v.isArray():
		e.set("value", string(v.raw))
	case !v.isNull():
		e.set("value", v.String())
	}
}

// keyedProperties reads the members of a class, and all properties before Tiled 1.2.
func (p *jsonParser) keyedProperties(e *Element, values, types value) {
	list, kinds := e.only("properties", values.at), keyed(types)
	for name, v := range values.members() {
		property := list.add("property", v.at)
		property.set("name", name)
		p.propertyValue(property, v, kinds[name].String())
	}
}

// oldTileProperties reads them from the tileset, where they were before Tiled 1.2.
func (p *jsonParser) oldTileProperties(tileset *Element, values, types value) {
	tiles, kinds := map[string]*Element{}, keyed(types)
	for _, tile := range tileset.PeekChildren("tile") {
		tiles[tile.Peek("id")] = tile
	}
	for id, v := range values.members() {
		if tiles[id] == nil {
			tiles[id] = tileset.add("tile", v.at)
			tiles[id].set("id", id)
		}
		p.keyedProperties(tiles[id], v, kinds[id])
	}
}

func keyed(v value) map[string]value { return maps.Collect(v.members()) }
