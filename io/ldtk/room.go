package ldtk

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// roomReader turns one of a project's levels into a level of its own.
type roomReader struct {
	*reader
	project *project
	from    schema.Level
	// iids has the iid of each entity as it is spelled.
	iids map[document.ID]string
}

func (p *project) newRoomReader(from schema.Level, file document.Path) *roomReader {
	shared := p.reader
	return &roomReader{project: p, from: from, iids: map[document.ID]string{}, reader: &reader{
		file: file.File(), dir: shared.dir, project: shared.project, settings: shared.settings, taken: map[document.ID]bool{},
		layerDefs: shared.layerDefs, entityDefs: shared.entityDefs, fieldDefs: shared.fieldDefs, tilesets: shared.tilesets,
	}}
}

func (r *roomReader) read(id document.ID) (*document.Level, error) {
	definitions, size := r.project.definitions, image.Pt(int(r.from.PxWid), int(r.from.PxHei))
	settings := document.Copy(definitions.Settings())
	settings.ID = id
	settings.Bounds = cellsCovering(size, settings.Grid)
	settings.Background = r.color(cmp.Or(r.from.BgColor, r.project.DefaultLevelBgColor, r.from.Background))
	settings.Fields = r.ownFields(r.from.FieldInstances, &pointGrid{side: settings.Grid.Cell.X})
	var err error
	r.builder, err = document.NewBuilder(settings)
	if err != nil {
		r.fail("level %q: %v", r.from.Identifier, err)
		return nil, r.err
	}
	r.taken[id] = true
	for o := range definitions.Walk(document.ID{}) {
		r.taken[o.Head().ID] = true
		if _, isLayer := o.(*document.Layer); !isLayer {
			r.put(o)
		}
	}
	if r.from.BgRelPath != "" {
		background := r.backgroundImage(r.from, document.Node{ID: r.project.ids.Root.Derive("background"), Name: "Background image"})
		background.Order = -1
		r.put(background)
	}
	for _, l := range definitions.Layers() {
		r.addInstance(document.Copy(l), size)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.builder.Level(), nil
}

func cellsCovering(size image.Point, grid document.Grid) image.Rectangle {
	cells := func(units, side int) int { return max((units+side-1)/side, 1) }
	return image.Rect(0, 0, cells(size.X, grid.Cell.X), cells(size.Y, grid.Cell.Y))
}

// put adds an object in its own place among its siblings, and reports whether all is well so far.
func (r *roomReader) put(o document.Object) bool {
	if err := r.builder.Level().Admit(o); err != nil {
		r.fail("level %q: %v", r.from.Identifier, err)
	}
	if r.err == nil {
		r.builder.Level().Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: o.Head().ID, New: o}}})
	}
	return r.err == nil
}

// addInstance fills the room's copy of a layer. It stays empty if the level lacks it.
func (r *roomReader) addInstance(l *document.Layer, size image.Point) {
	uid := r.project.keys[l.ID].UID
	def := r.layerDefs[uid]
	from := schema.Layer{OffsetX: int32(def.PxOffsetX), OffsetY: int32(def.PxOffsetY), Tileset: def.TilesetDefUID}
	if i := slices.IndexFunc(r.from.LayerInstances, func(l schema.Layer) bool { return l.LayerDefUID == uid }); i >= 0 {
		from = r.from.LayerInstances[i]
	}
	offset, sheet := image.Pt(int(from.OffsetX), int(from.OffsetY)), r.sheetOf(from.Tileset)
	if l.Kind.HasCells() {
		l.Bounds = cellsCovering(size.Sub(offset).Add(image.Pt(def.PxOffsetX, def.PxOffsetY)), l.Grid)
	}
	if l.Kind == document.TileLayer && sheet != nil {
		_, lean := tileShift(def, def.GridSize, sheet.Tileset.TileSize.X)
		offset = offset.Add(lean)
	}
	l.Origin, l.Hidden = l.Plane.ToWorld(vec(offset.X, offset.Y)), isFalse(from.Visible)
	if l.Parallax != (document.Vec2{1, 1}) {
		l.ParallaxCenter = vec(size.X, size.Y).Mul(0.5)
	}
	// LDtk shows the tiles in place of the values that they were made from.
	if l.Kind == document.ValueLayer && r.project.definitions.Layer(r.project.ids.Of(identity.Key{Kind: identity.Tiles, UID: uid})) != nil {
		l.Hidden = true
	}
	if l.Rules != nil {
		r.linkInstance(l, from, sheet)
	}
	if !r.put(l) {
		return
	}
	switch l.Kind {
	case document.ObjectLayer:
		for _, e := range from.EntityInstances {
			r.addEntity(e, l)
		}
	case document.ValueLayer:
		if min(from.Columns, from.Rows) < 0 {
			r.fail("layer %q of level %q has %d×%d cells", l.Name, r.from.Identifier, from.Columns, from.Rows)
		}
		r.paintValues(from, l)
	case document.TileLayer:
		r.paintTiles(l, slices.Concat(from.GridTiles, from.AutoLayerTiles), sheet)
	case document.ImageLayer, document.FolderLayer, document.TerrainLayer: // LDtk has no such layers
	}
}

// linkInstance gives a rule layer the level's own seed, optional groups and tileset.
func (r *roomReader) linkInstance(l *document.Layer, from schema.Layer, sheet *document.Sheet) {
	link := *l.Rules
	link.Seed, link.Optional = from.Seed, slices.Concat(from.OptionalRules)
	l.Rules = &link
	set := document.Copy(document.Find[*document.RuleSet](r.project.definitions, link.Set))
	if sheet != nil && !set.Sheet.IsZero() && set.Sheet != sheet.ID {
		set.Sheet, set.Opaque = sheet.ID, opaqueTiles(r.tilesets[*from.Tileset].def)
		set.Extra = document.Extras{{Key: identity.OverrideExtra, Value: sheet.Name}}
		r.put(set)
	}
}

func (r *roomReader) paintTiles(l *document.Layer, tiles []schema.Tile, sheet *document.Sheet) {
	if sheet == nil {
		if len(tiles) > 0 {
			r.warn("the tiles of layer %q are not shown, since their tileset has no image here", l.Name)
		}
		return
	}
	set, side := sheet.Tileset, l.Grid.Cell.X
	stack := tileStack{reader: r.reader, passes: []pass{{layer: l, occupied: map[image.Point]bool{}}}}
	for _, t := range tiles {
		px := image.Pt(int(t.Px[0]), int(t.Px[1]))
		place := image.Pt(int(t.Src[0])-set.Margin, int(t.Src[1])-set.Margin).Div(set.TileSize.X + set.Spacing)
		if min(place.X, place.Y) < 0 || max(place.X, place.Y) > document.MaxTileIndex {
			r.warn("tiles that lie outside the image of tileset %q are not shown", sheet.Name)
			continue
		}
		home := image.Pt(min(max(floorDiv(px.X+side/2, side), 0), l.Bounds.Max.X-1), min(max(floorDiv(px.Y+side/2, side), 0), l.Bounds.Max.Y-1))
		stack.placed = append(stack.placed, rules.Placed{
			Cell: document.TileCell(sheet.Key, document.TileAt(place.X, place.Y)).WithOrient(document.Orient(t.F & 3)),
			At:   home, Offset: px.Sub(home.Mul(side)), Fade: rules.Fade(opacity(t.A)),
		})
	}
	stack.putRuled()
}

func (r *roomReader) addEntity(from schema.Entity, layer *document.Layer) {
	level, def := r.builder.Level(), r.entityDefs[from.DefUID]
	px := vec(from.Px[0], from.Px[1])
	e := &document.Entity{Node: r.node(from.IID, layer.ID, ""), Class: cmp.Or(def.Identifier, from.Identifier)}
	if from.IID == "" {
		e.ID = level.Settings().ID.Derive(e.ID.String())
	}
	e.Pos = level.Placement(layer).ToWorld(px)
	e.Fields = r.ownFields(from.FieldInstances, &pointGrid{side: layer.Grid.Cell.X, origin: px})
	r.iids[e.ID] = from.IID

	r.giveSize(e, def, vec(max(cmp.Or(from.Width, def.Width), 1), max(cmp.Or(from.Height, def.Height), 1)))
	r.add(e)
}

// giveSize resizes an entity's picture, and gives it a shape where its picture or its class's box would not tell its size.
func (r *roomReader) giveSize(e *document.Entity, def schema.EntityDef, size document.Vec2) {
	level, usual := r.builder.Level(), vec(max(def.Width, 1), max(def.Height, 1))
	class, round := level.Class(e.Class), def.RenderMode == "Ellipse"
	switch {
	case level.SpriteOf(e).IsZero():
		if size == usual && !round && !def.ResizableX && !def.ResizableY {
			return
		}
	case size == usual:
		return
	case !class.Marker:
		e.Sprite.Size = shownSize(def, class.Sprite.Rect, size)
		if e.Sprite.Size == size && class.Sprite.Size == usual {
			return
		}
	}
	e.Shape = outline(round, size, pivotOf(def.PivotX, def.PivotY))
}

// pointGrid has the size of the cells that an object's points count in, and where the object is among them.
type pointGrid struct {
	side   int
	origin document.Vec2
}

// ownFields converts the values that have been set. The others follow their defaults.
func (r *roomReader) ownFields(list []schema.Field, grid *pointGrid) (fields document.Fields) {
	for _, f := range list {
		def := r.defOf(f)
		_, array := itemType(def.Type)
		unset := f.RealEditorValues != nil && (len(f.RealEditorValues) == 0 || !array && f.RealEditorValues[0] == nil)
		if raw := r.editorValue(f, def); !unset && !isNull(raw) {
			fields = append(fields, document.Field{Name: def.Identifier, Value: r.typed(r.value(def.Identifier, def.Type, raw), grid)})
		}
	}
	return fields
}

// typed turns the records that stand for points and tiles into values of those kinds. Without a grid, a point is its object's place.
func (r *reader) typed(v document.Value, grid *pointGrid) document.Value {
	member := func(name string) int {
		m, _ := v.Record.Get(name)
		return int(m.Int)
	}
	switch {
	case v.Kind == document.ListValue:
		for i, item := range v.List {
			v.List[i] = r.typed(item, grid)
		}
	case v.Kind == document.RecordValue && v.Type == "Point":
		point := document.Value{Kind: document.PointValue}
		if grid != nil {
			middle := vec(2*member("cx")+1, 2*member("cy")+1).Mul(float64(grid.side) / 2)
			point.Vector = r.settings.Plane.ToWorld(middle.Sub(grid.origin))
		}
		return point
	case v.Kind == document.RecordValue:
		tile := document.Value{Kind: document.TileValue, Rect: image.Rect(0, 0, member("w"), member("h")).Add(image.Pt(member("x"), member("y")))}
		name, _ := v.Record.Get("tileset")
		for _, set := range r.tilesets {
			if set.name == name.Text {
				tile.File = set.path
			}
		}
		return tile
	}
	return v
}
