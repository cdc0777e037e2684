package generate

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// unnamedClass is the class of entities that have none.
const unnamedClass = "Entity"

// class is an entity definition, or else the fields of levels.
type class struct {
	*document.Class
	level      *document.Level // where it was found
	source     schema.EntityDef
	known      bool
	uid        int
	identifier string
	fields     []*field
	look       look
	script     string // as the project stores it
	// ownWidths and ownHeights are set if some entity has another than the class.
	ownWidths, ownHeights bool
}

// findClasses takes the levels' own classes, and declares the classes and fields that are only used.
func (g *generator) findClasses() {
	taken := names{}
	for _, level := range g.all {
		for _, c := range ownClasses(level) {
			switch {
			case c.Kind == document.EntityClass && g.classNamed(c.Name) == nil:
				g.addClass(c, level, taken)
			case c.Kind == document.RecordClass && c.Name != level.Settings().Class:
				g.losses.Add("records are left out", c)
			}
		}
	}
	declared := cmp.Or(g.Definitions.Type(g.Definitions.Settings().Class), &document.Class{Node: document.Node{Name: identity.LevelClass}})
	g.levelType = &class{Class: declared, level: g.Definitions, source: schema.EntityDef{FieldDefs: g.source.Defs.LevelFields}}
	g.declareFields(g.levelType)
	for _, r := range g.rooms {
		if r.level == nil || g.AsRead {
			continue
		}
		g.noteValues(g.levelType, r.level, r.level.Settings().Fields)
		for _, e := range entitiesIn(r.level, document.ID{}) {
			c := g.classNamed(className(e))
			if c == nil {
				c = g.addClass(g.declarationFor(r.level, e), r.level, taken)
			}
			g.noteValues(c, r.level, e.Fields)
		}
	}
}

// entitiesIn yields the entities under a parent, as they are stored and as a game sees them.
func entitiesIn(level *document.Level, parent document.ID) iter.Seq2[*document.Entity, *document.Entity] {
	return func(yield func(stored, effective *document.Entity) bool) {
		for o := range level.Walk(parent) {
			if e, ok := o.(*document.Entity); ok && !yield(e, level.Effective(e)) {
				return
			}
		}
	}
}

func className(e *document.Entity) string { return cmp.Or(e.Class, unnamedClass) }

func (g *generator) classNamed(name string) *class {
	return find(g.classes, func(c *class) bool { return c.Name == name })
}

// declarationFor returns a class for an entity whose level has none of its own. It looks like the entity, unless it has a look.
func (g *generator) declarationFor(level *document.Level, e *document.Entity) *document.Class {
	name := className(e)
	c := level.Class(name)
	if c == nil && !g.isNew {
		c = g.Source.Definitions.Class(name)
	}
	c = document.Copy(cmp.Or(c, &document.Class{Node: document.Node{Name: name}}))
	if c.ID.IsZero() {
		c.ID = g.World.ID.Derive("class " + name)
	}
	if !e.Sprite.IsZero() && (c.Sprite.IsZero() || c.Marker) {
		c.Sprite, c.Marker = e.Sprite, false
	}
	return c
}

func (g *generator) addClass(from *document.Class, level *document.Level, taken names) *class {
	c := &class{Class: from, level: level, identifier: g.name(taken, from.Name, unnamedClass, from)}
	c.uid, c.known = g.numbers.of(identity.Entity, &from.Node)
	c.source = find(g.source.Defs.Entities, func(def schema.EntityDef) bool { return c.known && def.UID == c.uid })
	g.declareFields(c)
	c.look = g.lookOf(c)
	if c.Script != "" {
		c.script = c.Script.RelativeTo(g.File.Dir())
	}
	g.classes = append(g.classes, c)
	return c
}

func (c *class) tags() list[string] {
	return withTag(withTag(slices.Clone(c.source.Tags), identity.BehaviorTag, c.BehavesAs), identity.ScriptTag, c.script)
}

// withTag makes a value the only one among the tags with a prefix. An empty value leaves none.
func withTag(tags []string, prefix, value string) []string {
	tags = slices.DeleteFunc(tags, func(tag string) bool { return strings.HasPrefix(tag, prefix) && tag != prefix+value })
	if value != "" && !slices.Contains(tags, prefix+value) {
		tags = append(tags, prefix+value)
	}
	return tags
}

func (c *class) color() string {
	if c.Color.A == 0 {
		return "#BE4A2F"
	}
	return hex(c.Color)
}

// LimitScopes and LimitActions have LDtk's word for each [document.LimitScope] and [document.LimitAction].
var (
	LimitScopes  = []string{"PerLevel", "PerLayer", "PerWorld"}
	LimitActions = []string{"PreventAdding", "MoveLastOne", "DiscardOldOnes"}
)

type entityDefJSON struct {
	Identifier       string             `json:"identifier"`
	UID              int                `json:"uid"`
	Tags             list[string]       `json:"tags"`
	ExportToToc      bool               `json:"exportToToc"`
	AllowOutOfBounds bool               `json:"allowOutOfBounds"`
	Doc              *string            `json:"doc"`
	Width            int                `json:"width"`
	Height           int                `json:"height"`
	ResizableX       bool               `json:"resizableX"`
	ResizableY       bool               `json:"resizableY"`
	MinWidth         *int               `json:"minWidth"`
	MaxWidth         *int               `json:"maxWidth"`
	MinHeight        *int               `json:"minHeight"`
	MaxHeight        *int               `json:"maxHeight"`
	KeepAspectRatio  bool               `json:"keepAspectRatio"`
	TileOpacity      float64            `json:"tileOpacity"`
	FillOpacity      float64            `json:"fillOpacity"`
	LineOpacity      float64            `json:"lineOpacity"`
	Hollow           bool               `json:"hollow"`
	Color            string             `json:"color"`
	RenderMode       string             `json:"renderMode"`
	ShowName         bool               `json:"showName"`
	TilesetID        *int               `json:"tilesetId"`
	TileRenderMode   string             `json:"tileRenderMode"`
	TileRect         *rectJSON          `json:"tileRect"`
	UITileRect       *rectJSON          `json:"uiTileRect"`
	NineSliceBorders list[int]          `json:"nineSliceBorders"`
	MaxCount         int                `json:"maxCount"`
	LimitScope       string             `json:"limitScope"`
	LimitBehavior    string             `json:"limitBehavior"`
	PivotX           float64            `json:"pivotX"`
	PivotY           float64            `json:"pivotY"`
	FieldDefs        list[fieldDefJSON] `json:"fieldDefs"`
}

func (g *generator) entityDefJSON(c *class) entityDefJSON {
	def := entityDefJSON{
		Identifier: c.identifier, UID: c.uid, Tags: c.tags(), Doc: orNull(c.Description), AllowOutOfBounds: true,
		Width: c.look.size.X, Height: c.look.size.Y, PivotX: c.look.pivot[0], PivotY: c.look.pivot[1],
		ResizableX: c.source.ResizableX || c.ownWidths, ResizableY: c.source.ResizableY || c.ownHeights,
		TileOpacity: 1, FillOpacity: 0.5, LineOpacity: 1, Color: c.color(), ShowName: true,
		RenderMode: c.look.mode, TileRenderMode: c.look.tileMode, TileRect: c.look.tile, NineSliceBorders: c.look.borders,
		MaxCount: c.Limit.Count, LimitScope: LimitScopes[c.Limit.Scope], LimitBehavior: LimitActions[c.Limit.Action],
		FieldDefs: g.fieldDefsJSON(c),
	}
	if c.look.tile != nil {
		def.TilesetID = &c.look.tile.TilesetUID
		def.FillOpacity, def.LineOpacity = 0.08, 0
	}
	if c.level.Object(c.ID) != nil && !c.Marker {
		lost := len(c.Inputs)+len(c.Outputs) > 0 || c.Model != "" || c.Solid
		g.losses.AddIf(lost, "the inputs, outputs and models of classes are left out", c.Class)
	}
	return def
}

// look is how the entities of a class are drawn.
type look struct {
	size           image.Point
	pivot          document.Vec2
	mode, tileMode string
	tile           *rectJSON
	borders        []int
}

func (g *generator) lookOf(c *class) look {
	l := look{
		size: image.Pt(int(c.source.Width), int(c.source.Height)), pivot: document.Vec2{c.source.PivotX, c.source.PivotY},
		mode: c.source.RenderMode, tileMode: c.source.TileRenderMode, tile: rectFrom(c.source.TileRect), borders: c.source.NineSliceBorders,
	}
	was := &document.Class{}
	if c.known {
		was = cmp.Or(document.Find[*document.Class](g.Source.Definitions, c.ID), g.Source.Definitions.Class(c.Name), was)
	}
	if !c.known || c.Sprite != was.Sprite || l.tile != nil && g.tilesetWith(&l.tile.TilesetUID) == nil && !g.hasNoImage(&l.tile.TilesetUID) {
		g.takeSprite(&l, c, was.Sprite)
	}
	if c.Box != was.Box && c.Box != (document.Box{}) && (c.known || l.tile == nil) {
		plane := c.level.Settings().Plane
		a, b := plane.ToPicture(c.Box.Min), plane.ToPicture(c.Box.Max)
		corner := document.Vec2{min(a[0], b[0]), min(a[1], b[1])}
		l.size = rounded(document.Vec2{max(a[0], b[0], corner[0]+1), max(a[1], b[1], corner[1]+1)}.Sub(corner))
		l.pivot = document.Vec2{min(max(-corner[0]/float64(l.size.X), 0), 1) + 0, min(max(-corner[1]/float64(l.size.Y), 0), 1) + 0}
	}
	if l.size.X < 1 || l.size.Y < 1 {
		l.size, l.pivot = c.level.Settings().Grid.Cell, document.Vec2{0.5, 0.5}
	}
	return l
}

// takeSprite gives a look the sprite of a class that is new, or whose sprite was another.
func (g *generator) takeSprite(l *look, c *class, was document.Sprite) {
	s := c.Sprite
	if set := c.level.Tileset(s.Tile.Sheet()); set != nil {
		s.Image, s.Rect = set.Art(s.Tile.Tile())
	}
	l.tile, l.borders = g.rectOf(s.Image, s.Rect, nil), nil
	g.losses.AddIf(l.tile == nil && !s.IsZero() && !c.Marker, "a class's sprite that is not part of a tileset is left out", c.Class)
	g.losses.AddIf(s.Frames > 1 || s.Tag != "", "of an animated sprite only the first frame is kept", c.Class)
	if l.tile == nil {
		l.mode, l.tileMode = "Rectangle", cmp.Or(l.tileMode, "FitInside")
		return
	}
	l.mode, l.pivot = "Tile", s.Anchor
	if s.Size != was.Size || !c.known || was.IsZero() {
		l.size = cmp.Or(rounded(s.Size), image.Pt(l.tile.W, l.tile.H))
	}
	switch b := s.Border; {
	case s.Repeat && b != (document.Border{}):
		l.tileMode, l.borders = "NineSlice", []int{b.Top, b.Right, b.Bottom, b.Left}
	case s.Repeat:
		l.tileMode = "Repeat"
	case was.Repeat || was.IsZero() || s.Size != was.Size:
		l.tileMode = "Stretch"
	}
}
