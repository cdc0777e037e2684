package generate

import (
	"cmp"
	"encoding/json"
	"image"
	"maps"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// The types of layer.
const (
	entitiesType = "Entities"
	intGridType  = "IntGrid"
	tilesType    = "Tiles"
	autoType     = "AutoLayer"
)

// slot is what one of LDtk's layers is made of in one level.
type slot struct {
	level *document.Level
	kind  string
	main  *document.Layer
	// tiles is main if that has tiles, or else the rule layer right above its values, or nil.
	tiles *document.Layer
	// only is set where a layer is split by its tilesets, and part counts the slots of that layer before this one.
	only *tileset
	part int
}

// layerDef is a layer of the project, with the first slot that fills it.
type layerDef struct {
	slot
	source     schema.LayerDef
	uid, grid  int
	identifier string
	tileset    *tileset
	pivot      document.Vec2
	values     map[uint32]document.NamedValue
}

func (g *generator) findLayers() {
	taken := names{}
	g.fill(g.Definitions, taken)
	for _, r := range g.rooms {
		if r.level != nil {
			r.slots = g.fill(r.level, taken)
		}
	}
	for _, def := range g.layers {
		if def.kind == tilesType && def.tileset == nil && def.source.Type == "" && len(g.tilesets) > 0 {
			def.tileset = g.tilesets[0]
		}
	}
}

// fill finds the definition for each slot of a level, by ID or else by name, and adds those that are missing.
func (g *generator) fill(level *document.Level, taken names) map[*layerDef]slot {
	filled, next := map[*layerDef]slot{}, 0
	for _, s := range g.slotsOf(level) {
		fits := func(def *layerDef) bool {
			_, full := filled[def]
			return !full && def.kind == s.kind && def.grid == s.main.Grid.Cell.X && def.only == s.only && (def.tiles == nil) == (s.tiles == nil)
		}
		def := cmp.Or(
			find(g.layers, func(def *layerDef) bool { return fits(def) && def.main.ID == s.main.ID }),
			find(g.layers, func(def *layerDef) bool { return fits(def) && def.main.Name == s.main.Name }))
		if def == nil {
			def = g.newLayerDef(s, taken)
			g.layers = slices.Insert(g.layers, next, def)
		}
		g.losses.AddIf(slices.Index(g.layers, def) < next, "all levels get their layers in one order", s.main)
		filled[def], next = s, slices.Index(g.layers, def)+1
		if def.tileset == nil && def.kind == tilesType {
			def.tileset = cmp.Or(s.only, find(g.tilesetsOn(level, s.main), func(*tileset) bool { return def.source.Type == "" }))
		}
		if s.kind == intGridType {
			g.noteIntGridValues(def, s)
		}
	}
	return filled
}

func (g *generator) slotsOf(level *document.Level) (slots []slot) {
	for _, l := range level.Layers() {
		s := slot{level: level, main: l}
		switch {
		case l.Kind == document.ImageLayer:
		case l.Kind == document.FolderLayer:
			g.losses.Add("folders are dissolved", l)
		case l.Kind == document.TerrainLayer:
			g.losses.Add("terrain is left out", l)
		case l.Kind == document.ObjectLayer:
			s.kind = entitiesType
			g.losses.AddIf(len(l.Scatter) > 0, "scattered models and sprites are left out", l)
			g.losses.AddIf(rules.Follows(l), "an object layer keeps its objects, without its rules", l)
		case l.Grid.Kind != document.Orthogonal || l.Grid.Oblique() || l.Grid.Cell.X != l.Grid.Cell.Y || l.Plane != level.Settings().Plane:
			g.losses.Add("layers whose cells are not squares on the level's plane are left out", l)
		case l.Kind == document.ValueLayer:
			s.kind = intGridType
		case !g.canFollow(level, l):
			g.losses.AddIf(rules.Follows(l), "a layer whose rules lack their tileset, or values on the same grid, becomes an ordinary one", l)
			slots = append(slots, g.split(slot{level: level, kind: tilesType, main: l, tiles: l})...)
		case len(slots) > 0 && g.belongsTo(l, slots[len(slots)-1]):
			slots[len(slots)-1].tiles = l
		default:
			s.kind, s.tiles = autoType, l
		}
		if s.kind != "" {
			slots = append(slots, s)
		}
	}
	return slots
}

func (g *generator) canFollow(level *document.Level, l *document.Layer) bool {
	if !rules.Follows(l) {
		return false
	}
	source := level.Layer(l.Rules.Source)
	if key, stored := g.Source.Keys[l.ID]; stored && (key.Kind == identity.Tiles || key.Kind == identity.Layer) {
		return document.Find[*document.RuleSet](level, l.Rules.Set) != nil // LDtk too keeps rules that lack something
	}
	return source != nil && source.Kind == document.ValueLayer && source.Grid == l.Grid && g.ruleTileset(level, l) != nil
}

// belongsTo reports whether a rule layer can be part of the IntGrid right under it.
func (g *generator) belongsTo(l *document.Layer, under slot) bool {
	return under.kind == intGridType && under.tiles == nil && l.Rules.Source == under.main.ID && g.Source.Keys[l.ID].Kind != identity.Layer &&
		(g.Source.Keys[l.ID].Kind == identity.Tiles || l.Origin == under.main.Origin)
}

// split gives each tileset on a layer a slot of its own. Only a new project is free to add layers.
func (g *generator) split(s slot) (slots []slot) {
	used := g.tilesetsOn(s.level, s.main)
	if !g.isNew || len(used) == 0 {
		return []slot{s}
	}
	for i, t := range used {
		s.only, s.part = t, i
		slots = append(slots, s)
	}
	return slots
}

func (g *generator) newLayerDef(s slot, taken names) *layerDef {
	def := &layerDef{slot: s, grid: s.main.Grid.Cell.X, values: map[uint32]document.NamedValue{}}
	node := s.main.Node
	if s.part > 0 {
		node.ID, node.Name = node.ID.Derive(s.only.identifier), node.Name+" "+s.only.identifier
	}
	def.identifier = g.name(taken, node.Name, s.kind, s.main)
	uid, known := g.numbers.of(identity.Layer, &node)
	def.uid = uid
	def.source = find(g.source.Defs.Layers, func(stored schema.LayerDef) bool { return known && stored.UID == uid })
	def.pivot = document.Vec2{def.source.TilePivotX, def.source.TilePivotY}
	def.tileset = g.tilesetWith(def.source.TilesetDefUID)
	if s.tiles != nil && s.kind != tilesType {
		set := document.Find[*document.RuleSet](s.level, s.tiles.Rules.Set)
		def.tileset, def.pivot = g.ruleTileset(s.level, s.tiles), set.Rules.StampShift
		g.numbers.ids[identity.Key{Kind: identity.Rules, UID: uid}] = set.ID
		if s.kind == intGridType {
			g.numbers.ids[identity.Key{Kind: identity.Tiles, UID: uid}] = s.tiles.ID
		}
	} else if s.kind != tilesType {
		def.tileset = nil
	}
	return def
}

// noteIntGridValues declares the values that a layer names or holds, since LDtk erases any others.
func (g *generator) noteIntGridValues(def *layerDef, s slot) {
	add := func(v document.NamedValue) {
		if _, named := def.values[v.Value]; !named && v.Value != 0 {
			def.values[v.Value] = v
		}
	}
	for _, v := range s.main.Values {
		add(v)
	}
	if g.AsRead {
		return
	}
	for _, c := range s.level.Cells(s.main.ID) {
		add(document.NamedValue{Value: c.Value(), Color: document.Color{R: 128, G: 128, B: 128}})
	}
}

type layerDefJSON struct {
	ExportedType           string                 `json:"__type"`
	Identifier             string                 `json:"identifier"`
	Type                   string                 `json:"type"`
	UID                    int                    `json:"uid"`
	Doc                    json.RawMessage        `json:"doc"`
	UIColor                json.RawMessage        `json:"uiColor"`
	GridSize               int                    `json:"gridSize"`
	GuideGridWid           int                    `json:"guideGridWid"`
	GuideGridHei           int                    `json:"guideGridHei"`
	DisplayOpacity         float64                `json:"displayOpacity"`
	InactiveOpacity        float64                `json:"inactiveOpacity"`
	HideInList             bool                   `json:"hideInList"`
	HideFieldsWhenInactive bool                   `json:"hideFieldsWhenInactive"`
	CanSelectWhenInactive  bool                   `json:"canSelectWhenInactive"`
	RenderInWorldView      bool                   `json:"renderInWorldView"`
	PxOffsetX              int                    `json:"pxOffsetX"`
	PxOffsetY              int                    `json:"pxOffsetY"`
	ParallaxFactorX        float64                `json:"parallaxFactorX"`
	ParallaxFactorY        float64                `json:"parallaxFactorY"`
	ParallaxScaling        bool                   `json:"parallaxScaling"`
	RequiredTags           list[string]           `json:"requiredTags"`
	ExcludedTags           list[string]           `json:"excludedTags"`
	MaskUID                *int                   `json:"autoTilesKilledByOtherLayerUid"`
	UIFilterTags           list[string]           `json:"uiFilterTags"`
	UseAsyncRender         bool                   `json:"useAsyncRender"`
	IntGridValues          list[intGridValueJSON] `json:"intGridValues"`
	IntGridValuesGroups    list[valueGroupJSON]   `json:"intGridValuesGroups"`
	AutoRuleGroups         list[ruleGroupJSON]    `json:"autoRuleGroups"`
	AutoSourceLayerDefUID  *int                   `json:"autoSourceLayerDefUid"`
	TilesetDefUID          *int                   `json:"tilesetDefUid"`
	TilePivotX             float64                `json:"tilePivotX"`
	TilePivotY             float64                `json:"tilePivotY"`
	BiomeFieldUID          *int                   `json:"biomeFieldUid"`
}

type intGridValueJSON struct {
	Value      uint32    `json:"value"`
	Identifier *string   `json:"identifier"`
	Color      string    `json:"color"`
	Tile       *rectJSON `json:"tile"`
	GroupUID   uint32    `json:"groupUid"`
}

func (g *generator) layerDefJSON(def *layerDef) layerDefJSON {
	place := def.level.Placement(def.shown())
	out := layerDefJSON{
		ExportedType: def.kind, Identifier: def.identifier, Type: def.kind, UID: def.uid, GridSize: def.grid,
		DisplayOpacity: def.opacity(), InactiveOpacity: 1, CanSelectWhenInactive: true, RenderInWorldView: true,
		PxOffsetX: def.source.PxOffsetX, PxOffsetY: def.source.PxOffsetY,
		ParallaxFactorX: thousandths(min(max(1-place.Parallax[0], -1), 1)), ParallaxFactorY: thousandths(min(max(1-place.Parallax[1], -1), 1)),
		TilesetDefUID: def.tileset.ref(), TilePivotX: def.pivot[0], TilePivotY: def.pivot[1],
	}
	groups := g.valueGroups(def)
	out.IntGridValuesGroups = groups.list
	taken := names{}
	for _, v := range def.orderedValues() {
		value := intGridValueJSON{Value: v.Value, Color: hex(v.Color), GroupUID: groups.of[v.Value]}
		if v.Name != "" {
			value.Identifier = new(g.name(taken, v.Name, "value", def.main))
		}
		out.IntGridValues = append(out.IntGridValues, value)
	}
	if def.tiles != nil && def.kind != tilesType {
		g.addRules(&out, def)
	}
	return out
}

// orderedValues lists the named values in the layer's order, and then the others.
func (def *layerDef) orderedValues() (values []document.NamedValue) {
	rest := maps.Clone(def.values)
	for _, v := range def.main.Values {
		if _, due := rest[v.Value]; due {
			values = append(values, v)
			delete(rest, v.Value)
		}
	}
	for _, n := range sortedKeys(rest) {
		values = append(values, rest[n])
	}
	return values
}

// shown returns the layer whose opacity, parallax and visibility count.
func (s slot) shown() *document.Layer { return cmp.Or(s.tiles, s.main) }

func (s slot) opacity() float64 { return thousandths(s.level.Placement(s.shown()).Tint[3]) }

func thousandths(v float64) float64 { return math.Round(v*1000)/1000 + 0 }

// Lean returns how far LDtk draws a tile from where the editor does, if it is not of its cell's size.
// LDtk places it by the layer's pivot, and the editor at the bottom left.
func Lean(pivot document.Vec2, grid, side int) image.Point {
	return rounded(pivot.Mul(float64(grid - side))).Sub(image.Pt(0, grid-side))
}
