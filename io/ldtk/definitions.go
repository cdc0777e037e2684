package ldtk

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/io/ldtk/internal/generate"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// definitionReader turns a project's definitions into an empty room, which every room starts from.
type definitionReader struct {
	*reader
	ids  identity.Table
	keys map[document.ID]identity.Key
}

// define starts the object of a definition. Of two with one uid, the second gets an ID from its place.
func (r *definitionReader) define(kind identity.Kind, uid int, name string) document.Node {
	key := identity.Key{Kind: kind, UID: uid}
	id := r.ids.Of(key)
	if r.taken[id] {
		return r.node("", document.ID{}, name)
	}
	r.taken[id], r.keys[id] = true, key
	return document.Node{ID: id, Name: name}
}

func (r *definitionReader) read() {
	defs := r.project.Defs
	r.addTilesets()
	// The sheets that the reader has made are made again, with IDs that follow their uids.
	r.settings = document.Copy(r.settings)
	r.settings.Name = ""
	r.settings.Class = identity.LevelClass
	r.settings.Play = playOf(r.project)
	r.builder, _ = document.NewBuilder(r.settings) // they were admitted before
	for _, def := range defs.Tilesets {
		if set := r.tilesets[def.UID]; set != nil && set.grids[image.Point{}] != nil && r.err == nil {
			sheet := &document.Sheet{Node: r.define(identity.Tileset, def.UID, def.Identifier), Tileset: set.grids[image.Point{}].Tileset}
			sheet.Key = r.builder.Level().FreeSheetKey(sheet.ID)
			set.grids[image.Point{}] = sheet
			r.add(sheet)
		}
	}
	r.enums, r.entityDefs = map[string][]string{}, map[int]schema.EntityDef{}
	r.fieldDefs = map[int]schema.FieldDef{}
	for _, def := range slices.Concat(defs.Enums, defs.ExternalEnums) {
		r.addEnum(def)
	}
	r.add(&document.Class{
		Node: document.Node{ID: r.ids.Root.Derive("level fields"), Name: identity.LevelClass},
		Kind: document.RecordClass, Defs: r.declarations(defs.LevelFields),
	})
	for _, def := range defs.Entities {
		r.addClass(def)
	}
	for _, def := range slices.Backward(defs.Layers) {
		r.addLayerDef(def)
	}
}

// playOf returns the settings that this editor has stored. Without any, a project that has ladders is played from the side.
func playOf(p *schema.Project) document.Play {
	if s := p.Play; s != nil {
		return document.Play{
			Controller: document.Controller(max(slices.Index(generate.Controllers, s.Controller), 0)),
			Width:      s.Width, Height: s.Height, Speed: s.Speed, Gravity: s.Gravity, JumpHeight: s.JumpHeight, StepHeight: s.StepHeight,
		}
	}
	for _, def := range p.Defs.Layers {
		if slices.ContainsFunc(def.IntGridValues, func(v schema.IntGridValue) bool { return strings.EqualFold(v.Identifier, "ladder") }) {
			return document.Play{Controller: document.Platformer}
		}
	}
	return document.Play{}
}

// picture returns the image and the part of it that a tile is. The path is empty if the project has no such image.
func (r *reader) picture(tile *schema.Rect) (document.Path, image.Rectangle) {
	if tile == nil || r.sheetOf(&tile.TilesetUID) == nil || rectOf(*tile).Empty() {
		return "", image.Rectangle{}
	}
	return r.tilesets[tile.TilesetUID].path, rectOf(*tile)
}

// sheetOf returns the sheet of the tileset with a uid, or nil.
func (r *reader) sheetOf(uid *int) *document.Sheet {
	if uid == nil || r.tilesets[*uid] == nil {
		return nil
	}
	return r.tilesets[*uid].grids[image.Point{}]
}

func (r *definitionReader) addEnum(def schema.EnumDef) {
	enum := &document.Class{Node: r.define(identity.Enum, def.UID, def.Identifier), Kind: document.EnumClass}
	for _, from := range def.Values {
		v := document.EnumValue{Name: from.ID}
		if from.Color != nil && *from.Color >= 0 {
			v.Color = rgb(uint64(*from.Color))
		}
		v.Icon, v.IconRect = r.picture(from.TileRect)
		enum.Enum.Values = append(enum.Enum.Values, v)
		r.enums[def.Identifier] = append(r.enums[def.Identifier], from.ID)
	}
	r.add(enum)
}

func (r *definitionReader) declarations(list []schema.FieldDef) (defs []document.FieldDef) {
	r.noteFieldDefs(list)
	for _, from := range list {
		single := from
		item, array := itemType(from.Type)
		single.Type = item
		def := r.fieldDef(single)
		def.Choices, def.ChoiceLabels = nil, nil // the enum has them
		def.Default = r.typed(def.Default, nil)
		if array {
			def.Item = new(def.Default)
			def.Default = document.Value{Kind: document.ListValue}
			def.MinItems, def.MaxItems = max(from.ArrayMinLength, 0), max(from.ArrayMaxLength, 0)
		}
		if item == "Point" {
			def.Lines = wordOf(generate.PointModes, from.EditorDisplayMode, document.NoLines)
		}
		if from.UID != nil {
			def.Extra = document.Extras{{Key: identity.UIDExtra, Value: strconv.Itoa(*from.UID)}}
		}
		defs = append(defs, def)
	}
	return defs
}

// wordOf returns the constant that a word stands for, given the words in the constants' order.
func wordOf[T ~uint8](words []string, word string, otherwise T) T {
	if i := slices.Index(words, word); i >= 0 {
		return T(i)
	}
	return otherwise
}

func (r *definitionReader) addClass(def schema.EntityDef) {
	r.entityDefs[def.UID] = def
	size, pivot := vec(max(def.Width, 1), max(def.Height, 1)), pivotOf(def.PivotX, def.PivotY)
	corner := cornerOf(size, pivot)
	class := &document.Class{
		Node: r.define(identity.Entity, def.UID, def.Identifier), Description: string(def.Doc), Color: r.color(def.Color),
		Box:  document.EmptyBox().Add(r.settings.Plane.ToWorld(corner)).Add(r.settings.Plane.ToWorld(corner.Add(size))),
		Defs: r.declarations(def.FieldDefs),
		Limit: document.Limit{
			Count: max(def.MaxCount, 0), Scope: wordOf(generate.LimitScopes, def.LimitScope, document.PerLevel),
			Action: wordOf(generate.LimitActions, def.LimitBehavior, document.RefuseMore),
		},
	}
	for _, tag := range def.Tags {
		if behavior, ok := strings.CutPrefix(tag, identity.BehaviorTag); ok {
			class.BehavesAs = behavior
		}
		if script, ok := strings.CutPrefix(tag, identity.ScriptTag); ok {
			class.Script = r.dir.Resolve(script)
		}
	}
	if i := slices.IndexFunc(def.FieldDefs, func(f schema.FieldDef) bool { return f.EditorDisplayMode == "EntityTile" }); i >= 0 {
		class.LookField = def.FieldDefs[i].Identifier
	}
	if def.RenderMode == "Tile" {
		class.Sprite.Image, class.Sprite.Rect = r.picture(def.TileRect)
	}
	if class.Sprite.Image != "" || class.LookField != "" {
		r.fitSprite(&class.Sprite, def)
	} else if builtin := classes.BuiltinRegistry().Lookup(def.Identifier); builtin != nil {
		like := builtin.SharedClass
		class.Sprite, class.Marker = like.Sprite, like.Marker
		class.Inputs, class.Outputs = like.Inputs, like.Outputs
	}
	r.add(class)
}

func (r *definitionReader) fitSprite(s *document.Sprite, def schema.EntityDef) {
	s.Anchor = pivotOf(def.PivotX, def.PivotY)
	s.Size = shownSize(def, s.Rect, vec(max(def.Width, 1), max(def.Height, 1)))
	s.Repeat = def.TileRenderMode == "Repeat" || def.TileRenderMode == "NineSlice"
	if b := def.NineSliceBorders; def.TileRenderMode == "NineSlice" && len(b) == 4 && slices.Min(b) >= 0 {
		s.Border = document.Border{Top: b[0], Right: b[1], Bottom: b[2], Left: b[3]}
	}
	if opacity(def.TileOpacity) < 1 && s.Image != "" {
		r.warn("the tile of %q is drawn without its opacity", def.Identifier)
	}
}

// shownSize returns how large a tile is drawn on an entity of a size.
func shownSize(def schema.EntityDef, tile image.Rectangle, size document.Vec2) document.Vec2 {
	texels := vec(tile.Dx(), tile.Dy())
	switch {
	case tile.Empty():
	case def.TileRenderMode == "FitInside":
		return texels.Mul(min(size[0]/texels[0], size[1]/texels[1]))
	case def.TileRenderMode == "FullSizeCropped":
		return document.Vec2{min(size[0], texels[0]), min(size[1], texels[1])}
	case def.TileRenderMode == "FullSizeUncropped":
		return texels
	}
	return size
}

func (r *definitionReader) addLayerDef(def schema.LayerDef) {
	start := func(kind document.LayerKind, as identity.Kind, name string) *document.Layer {
		l := r.newLayer(kind, r.define(as, def.UID, name), document.Vec2{})
		l.Grid.Cell, l.Opacity = image.Pt(def.GridSize, def.GridSize), opacity(def.DisplayOpacity)
		l.Parallax = document.Vec2{1 - clamp(def.ParallaxFactorX, -1, 1), 1 - clamp(def.ParallaxFactorY, -1, 1)}
		if kind.HasCells() {
			l.HeightStep = float64(def.GridSize) / 2
		}
		return l
	}
	switch def.Type {
	case "Entities":
		l := start(document.ObjectLayer, identity.Layer, def.Identifier)
		l.Sorting = document.SortByOrder
		r.add(l)
	case "Tiles":
		r.add(start(document.TileLayer, identity.Layer, def.Identifier))
	case "IntGrid":
		l := start(document.ValueLayer, identity.Layer, def.Identifier)
		l.Values = r.namedValues(def)
		if r.add(l) && len(def.AutoRuleGroups) > 0 && def.TilesetDefUID != nil {
			r.addRuleLayer(start(document.TileLayer, identity.Tiles, def.Identifier+" tiles"), def, &def.UID)
		}
	case "AutoLayer":
		r.addRuleLayer(start(document.TileLayer, identity.Layer, def.Identifier), def, def.AutoSourceLayerDefUID)
	default:
		r.warn("layer %q is of the unknown type %.40q, and is not shown", def.Identifier, def.Type)
	}
}

func (r *definitionReader) addRuleLayer(l *document.Layer, def schema.LayerDef, sourceUID *int) {
	layerID := func(uid *int) (id document.ID) {
		if uid != nil {
			id = r.ids.Of(identity.Key{Kind: identity.Layer, UID: *uid})
		}
		return id
	}
	set, columns := &document.RuleSet{Node: r.define(identity.Rules, def.UID, def.Identifier)}, document.MaxTileIndex
	if sheet := r.sheetOf(def.TilesetDefUID); sheet != nil {
		tiles := r.tilesets[*def.TilesetDefUID].def
		set.Sheet, set.Opaque = sheet.ID, opaqueTiles(tiles)
		columns = columnsOf(tiles)
	}
	set.Rules = convertRules(def, r.layerDefs[*cmp.Or(sourceUID, &def.UID)], columns)
	if err := set.Rules.Check(); err != nil {
		r.warn("the rules of layer %q are not run, and it keeps the tiles that LDtk last drew: %v", def.Identifier, err)
		set = &document.RuleSet{Node: set.Node}
	}
	l.Rules = &document.LayerRules{Source: layerID(sourceUID), Set: set.ID, Mask: layerID(def.AutoTilesKilledByOtherLayerUID)}
	if def.BiomeFieldUID != nil {
		l.Rules.BiomeField = r.fieldDefs[*def.BiomeFieldUID].Identifier
	}
	r.add(set)
	r.add(l)
}
