package generate

import (
	"cmp"
	"encoding/json"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// enum is one of the project's.
type enum struct {
	*document.Class
	source     schema.EnumDef
	uid        int
	identifier string
	// values has the identifier of each value, by its name.
	values map[string]string
	// external is set for one that LDtk takes from another file.
	external bool
}

// findEnums takes those of the levels themselves. One of a project is added when a field uses it.
func (g *generator) findEnums() {
	for _, level := range g.all {
		for _, c := range ownClasses(level) {
			if c.Kind == document.EnumClass {
				g.enumOf(c)
			}
		}
	}
}

func ownClasses(level *document.Level) (classes []*document.Class) {
	for _, id := range level.Children(document.ID{}) {
		if c := document.Find[*document.Class](level, id); c != nil {
			classes = append(classes, c)
		}
	}
	return classes
}

func (g *generator) enumOf(c *document.Class) *enum {
	if e := find(g.enums, func(e *enum) bool { return e.Name == c.Name }); e != nil {
		return e
	}
	taken := names{}
	for _, e := range g.enums {
		taken[e.identifier] = true
	}
	e := &enum{Class: c, identifier: g.name(taken, c.Name, "Enum", c), values: map[string]string{}}
	e.uid, _ = g.numbers.of(identity.Enum, &c.Node)
	same := func(def schema.EnumDef) bool { return def.UID == e.uid }
	e.source = find(slices.Concat(g.source.Defs.Enums, g.source.Defs.ExternalEnums), same)
	e.external = slices.ContainsFunc(g.source.Defs.ExternalEnums, same)
	taken = names{}
	for _, v := range c.Enum.Values {
		e.values[v.Name] = g.name(taken, v.Name, "Value", c)
	}
	g.enums = append(g.enums, e)
	return e
}

type enumJSON struct {
	Identifier           string              `json:"identifier"`
	UID                  int                 `json:"uid"`
	Values               list[enumValueJSON] `json:"values"`
	IconTilesetUID       *int                `json:"iconTilesetUid"`
	ExternalRelPath      *string             `json:"externalRelPath"`
	ExternalFileChecksum json.RawMessage     `json:"externalFileChecksum"`
	Tags                 list[string]        `json:"tags"`
}

type enumValueJSON struct {
	ID       string    `json:"id"`
	TileRect *rectJSON `json:"tileRect"`
	Color    int       `json:"color"`
}

func (g *generator) enumJSON(e *enum) enumJSON {
	def := enumJSON{Identifier: e.identifier, UID: e.uid}
	for i := range e.Enum.Values {
		v := g.enumValue(e, i)
		if v.TileRect != nil {
			def.IconTilesetUID = cmp.Or(def.IconTilesetUID, &v.TileRect.TilesetUID)
		}
		def.Values = append(def.Values, v)
	}
	if e.external {
		def.ExternalRelPath = new(g.relative(g.Source.Dir.Resolve(e.source.ExternalRelPath)))
		sameName := func(a document.EnumValue, b schema.EnumValue) bool { return a.Name == b.ID }
		g.losses.AddIf(!slices.EqualFunc(e.Enum.Values, e.source.Values, sameName),
			"LDtk takes the values of an external enum from its own file, which is not changed", e.Class)
	}
	return def
}

func (g *generator) enumValue(e *enum, index int) enumValueJSON {
	v := e.Enum.Values[index]
	out := enumValueJSON{ID: e.values[v.Name], Color: -1}
	if v.Color.A != 0 {
		out.Color = packed(v.Color)
	}
	stored := find(e.source.Values, func(s schema.EnumValue) bool { return s.ID == g.storedName(e, v) })
	var preferred *int
	if stored.TileRect != nil {
		preferred = &stored.TileRect.TilesetUID
	}
	if v.Icon != "" {
		out.TileRect = g.rectOf(v.Icon, v.IconRect, preferred)
		g.losses.AddIf(out.TileRect == nil, "icons that are not part of a tileset are left out", e.Class)
	} else if g.hasNoImage(preferred) {
		out.TileRect = rectFrom(stored.TileRect)
	}
	return out
}

// storedName returns the name that a value has in the source.
func (g *generator) storedName(e *enum, v document.EnumValue) string {
	if g.isNew {
		return v.Name
	}
	was := cmp.Or(document.Find[*document.Class](g.Source.Definitions, e.ID), e.Class)
	return cmp.Or(find(was.Enum.Values, func(old document.EnumValue) bool { return fieldtype.KeyOf(old) == fieldtype.KeyOf(v) }).Name, v.Name)
}

// hasNoImage reports whether a tileset is one that the editor cannot show, such as LDtk's own icons.
func (g *generator) hasNoImage(uid *int) bool {
	imageless := func(t schema.TilesetDef) bool { return t.UID == *uid && t.RelPath == "" }
	return uid != nil && slices.ContainsFunc(g.source.Defs.Tilesets, imageless)
}
