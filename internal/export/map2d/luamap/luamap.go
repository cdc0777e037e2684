// Package luamap turns a Tiled map in JSON into the Lua table that Tiled exports for it, which
// LÖVE's and Defold's loaders take. So a level becomes a map in one place only, io/tiled.
package luamap

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/tidwall/gjson"
)

// Write converts a map whose tilesets are embedded and whose cells are plain numbers.
func Write(w io.Writer, tmj []byte) error {
	m := gjson.ParseBytes(tmj).Map()
	p := &mapPrinter{printer: printer{Writer: bufio.NewWriterSize(w, 1<<16)}, root: m}
	p.line("return {")
	p.depth++
	p.set("version", `"1.10"`)
	p.set("luaversion", `"5.1"`)
	p.set("tiledversion", `"1.10.2"`)
	p.pass(m, `class=""`, "orientation", "renderorder", "width", "height", "tilewidth", "tileheight", "nextlayerid", "nextobjectid")
	p.pass(m, "hexsidelength", "staggeraxis", "staggerindex", "skewx", "skewy")
	if x, y := m["parallaxoriginx"], m["parallaxoriginy"]; x.Exists() {
		p.set("parallaxorigin", point(x, y))
	}
	p.color(m, "backgroundcolor")
	p.properties(m)
	p.list("tilesets", m["tilesets"], p.tileset)
	p.list("layers", m["layers"], p.layer)
	p.depth--
	p.line("}")
	return p.Flush()
}

type mapPrinter struct {
	printer
	root object
}

func point(x, y gjson.Result) string {
	return fmt.Sprintf("{ x = %s, y = %s }", number(x), number(y))
}

func number(v gjson.Result) string {
	if v.Type != gjson.Number {
		return "0"
	}
	return v.Raw
}

// classOf takes what Tiled has called both "type" and "class".
func classOf(o object) string { return cmp.Or(o["type"].Str, o["class"].Str) }

func (p *mapPrinter) properties(o object) {
	all := o["properties"].Array()
	if len(all) == 0 {
		p.set("properties", "{}")
		return
	}
	p.table("properties", func() {
		for _, property := range all {
			p.property("["+quote(property.Get("name").Str)+"]", property)
		}
	})
}

// property writes the value of a property, or of an item of a list.
func (p *mapPrinter) property(key string, property gjson.Result) {
	if v := property.Get("value"); property.Get("type").Str == "object" {
		p.set(key, "{ id = "+number(v)+" }")
	} else {
		p.value(key, v)
	}
}

func (p *mapPrinter) value(key string, v gjson.Result) {
	if v.Type != gjson.JSON {
		p.set(key, scalar(v))
		return
	}
	p.table(key, func() {
		for name, member := range v.ForEach {
			if v.IsArray() {
				p.property("", member)
			} else {
				p.value("["+quote(name.Str)+"]", member)
			}
		}
	})
}

func (p *mapPrinter) layer(l object) {
	kind := l["type"].Str
	p.pass(l, "type")
	switch kind {
	case "tilelayer":
		size := l
		if l["chunks"].Exists() {
			size = p.root
		}
		p.pass(l, "x=0", "y=0")
		p.pass(size, "width", "height")
	case "objectgroup":
		p.pass(l, `draworder="topdown"`)
	case "imagelayer":
		p.pass(l, `image=""`, "transparentcolor")
	}
	p.pass(l, "id", `name=""`, `class=""`, "visible=true", "opacity=1", "offsetx=0", "offsety=0", "parallaxx=1", "parallaxy=1", "mode")
	p.color(l, "tintcolor")
	if kind == "imagelayer" {
		p.pass(l, "repeatx=false", "repeaty=false")
	}
	p.properties(l)
	switch kind {
	case "tilelayer":
		p.cells(l)
	case "objectgroup":
		p.list("objects", l["objects"], p.object)
	case "group":
		p.list("layers", l["layers"], p.layer)
	}
}

func (p *mapPrinter) cells(l object) {
	p.set("encoding", `"lua"`)
	if !l["chunks"].Exists() {
		p.numbers("data", l["data"], int(l["width"].Int()))
		return
	}
	p.list("chunks", l["chunks"], func(chunk object) {
		p.pass(chunk, "x", "y", "width", "height")
		p.numbers("data", chunk["data"], int(chunk["width"].Int()))
	})
}

func (p *mapPrinter) object(o object) {
	shape := "rectangle"
	for _, name := range []string{"ellipse", "capsule", "point", "polygon", "polyline", "text"} {
		if o[name].Exists() {
			shape = name
		}
	}
	p.pass(o, "id", `name=""`)
	p.set("type", quote(classOf(o)))
	p.set("shape", quote(shape))
	p.pass(o, "x=0", "y=0", "width=0", "height=0", "rotation=0", "opacity", "gid", "visible=true")
	switch shape {
	case "polygon", "polyline":
		p.table(shape, func() {
			for _, corner := range o[shape].Array() {
				p.set("", point(corner.Get("x"), corner.Get("y")))
			}
		})
	case "text":
		text := o["text"].Map()
		p.pass(text, `text=""`, "fontfamily", "pixelsize", "wrap")
		p.color(text, "color")
		p.pass(text, "bold", "italic", "underline", "strikeout", "kerning", "halign", "valign")
	}
	p.properties(o)
}
