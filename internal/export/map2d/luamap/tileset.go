package luamap

func (p *mapPrinter) tileset(t object) {
	p.pass(t, "name", "firstgid", `class=""`, "tilewidth", "tileheight", "spacing", "margin", "columns")
	p.pass(t, "image", "imagewidth", "imageheight", "transparentcolor")
	p.pass(t, `objectalignment="unspecified"`, `tilerendersize="tile"`, `fillmode="stretch"`)
	p.set("tileoffset", point(t["tileoffset"].Get("x"), t["tileoffset"].Get("y")))
	p.table("grid", func() {
		p.pass(t["grid"].Map(), `orientation="orthogonal"`, "width="+number(t["tilewidth"]), "height="+number(t["tileheight"]))
	})
	p.properties(t)
	p.list("wangsets", t["wangsets"], p.wangSet)
	p.pass(t, "tilecount")
	p.list("tiles", t["tiles"], p.tile)
}

func (p *mapPrinter) wangSet(set object) {
	p.pass(set, "name", `class=""`, "tile=-1")
	p.set("wangsettype", quote(set["type"].Str))
	p.properties(set)
	p.list("colors", set["colors"], func(c object) {
		p.color(c, "color")
		p.pass(c, "name", `class=""`, "probability=1", "tile=-1")
		p.properties(c)
	})
	p.list("wangtiles", set["wangtiles"], func(mark object) {
		p.numbers("wangid", mark["wangid"], len(mark["wangid"].Array()))
		p.pass(mark, "tileid")
	})
}

func (p *mapPrinter) tile(t object) {
	p.pass(t, "id")
	if class := classOf(t); class != "" {
		p.set("type", quote(class))
	}
	if t["properties"].Exists() {
		p.properties(t)
	}
	if t["image"].Exists() {
		p.pass(t, "image", "x", "y", "width="+number(t["imagewidth"]), "height="+number(t["imageheight"]))
	}
	p.pass(t, "probability")
	if shapes := t["objectgroup"]; shapes.Exists() {
		p.table("objectGroup", func() { p.layer(shapes.Map()) })
	}
	if t["animation"].Exists() {
		p.list("animation", t["animation"], func(frame object) { p.pass(frame, "tileid", "duration") })
	}
}
