package generate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// Unlimited stands for the end of a range that LDtk leaves open.
const Unlimited = math.MaxInt32

// PointModes has LDtk's display mode for each [document.PointLines].
var PointModes = []string{"PointPath", "PointPathLoop", "PointStar", "Points"}

// fieldTypes has the two names that LDtk gives the type of each kind of value that it can hold.
var fieldTypes = map[document.ValueKind]struct{ internal, exported string }{
	document.TextValue: {"F_String", "String"}, document.BoolValue: {"F_Bool", "Bool"},
	document.IntValue: {"F_Int", "Int"}, document.FloatValue: {"F_Float", "Float"},
	document.ColorValue: {"F_Color", "Color"}, document.FileValue: {"F_Path", "FilePath"},
	document.RefValue: {"F_EntityRef", "EntityRef"}, document.PointValue: {"F_Point", "Point"}, document.TileValue: {"F_Tile", "Tile"},
}

// field is the declaration of a field that LDtk can hold.
type field struct {
	document.FieldDef
	owner  *class
	source schema.FieldDef
	// was is what the source's declaration was read as. It is zero for a new field, and for one whose type has changed.
	was        document.FieldDef
	uid        int
	identifier string
	// item has the type of its value, or of its items.
	item      document.Value
	array     bool
	enum      *enum
	multiline bool
	tileset   *int
}

func (g *generator) declareFields(c *class) {
	for _, def := range c.Defs {
		if !g.declare(c, def) && c.level.Object(c.ID) != nil && !c.Marker {
			g.losses.Add(lostTypes, c.Class)
		}
	}
}

const lostTypes = "fields that hold vectors, records or lists of lists are left out"

// declare adds a field to a class, unless LDtk lacks its type.
func (g *generator) declare(c *class, def document.FieldDef) bool {
	f := &field{FieldDef: def, owner: c, item: def.Default, array: def.Default.Kind == document.ListValue}
	if f.array {
		f.item = *cmp.Or(def.Item, new(find(def.Default.List, func(document.Value) bool { return true })))
	}
	if _, ok := fieldTypes[f.item.Kind]; !ok {
		return false
	}
	if e := c.level.EnumOf(f.item); e != nil {
		f.enum = g.enumOf(e)
		f.array = f.array || e.Enum.Flags
	}
	taken := names{}
	for _, other := range c.fields {
		taken[other.identifier] = true
	}
	f.identifier = g.name(taken, def.Name, "field", c.Class)
	g.numberField(f)
	c.fields = append(c.fields, f)
	return true
}

// numberField finds a field's declaration in the source: by its uid, or else by its name.
func (g *generator) numberField(f *field) {
	c := f.owner
	free := func(def schema.FieldDef) bool {
		return def.UID != nil && !slices.ContainsFunc(c.fields, func(other *field) bool { return other.uid == *def.UID })
	}
	f.source = find(c.source.FieldDefs, func(def schema.FieldDef) bool { return free(def) && hasUID(f.FieldDef, *def.UID) })
	if f.source.UID == nil {
		f.source = find(c.source.FieldDefs, func(def schema.FieldDef) bool {
			return free(def) && def.Identifier == f.identifier &&
				!slices.ContainsFunc(c.Defs, func(other document.FieldDef) bool { return hasUID(other, *def.UID) })
		})
	}
	if f.source.UID == nil {
		f.uid = g.numbers.fresh()
		return
	}
	f.uid = *f.source.UID
	f.multiline = string(f.source.InternalType) == `"F_Text"`
	f.tileset = f.source.TilesetUID
	for _, stored := range ownClasses(g.Source.Definitions) {
		if was := find(stored.Defs, func(def document.FieldDef) bool { return hasUID(def, f.uid) }); was.Name != "" {
			if was.Default.Kind == f.Default.Kind && cmp.Or(was.Item, &was.Default).Kind == f.item.Kind {
				f.was = was
			}
		}
	}
}

func hasUID(def document.FieldDef, uid int) bool {
	text, _ := def.Extra.Get(identity.UIDExtra)
	return text == strconv.Itoa(uid)
}

func (c *class) field(name string) *field {
	return find(c.fields, func(f *field) bool { return f.Name == name })
}

// noteValues declares the fields that an object has beyond its class's, unless they
// have been taken from the class, and notes what their values ask of a new field.
func (g *generator) noteValues(c *class, level *document.Level, values document.Fields) {
	for _, v := range values {
		if _, declared := c.Def(v.Name); !declared && c.field(v.Name) == nil && !g.wasDeclared(c, v.Name) {
			def := document.FieldDef{Name: v.Name, Default: document.Value{Kind: v.Value.Kind, Type: v.Value.Type}}
			if len(v.Value.List) > 0 {
				def.Item = &document.Value{Kind: v.Value.List[0].Kind, Type: v.Value.List[0].Type}
			}
			if e := level.EnumOf(*cmp.Or(def.Item, &def.Default)); e != nil {
				g.enumOf(e)
			}
			g.declare(c, def)
		}
		f := c.field(v.Name)
		if f == nil || f.was.Name != "" && f.tileset != nil {
			continue
		}
		for _, item := range append([]document.Value{v.Value}, v.Value.List...) {
			f.multiline = f.multiline || f.was.Name == "" && strings.Contains(item.Text, "\n")
			if r := g.rectOf(item.File, item.Rect, nil); item.Kind == document.TileValue && r != nil {
				f.tileset = cmp.Or(f.tileset, &r.TilesetUID)
			}
		}
	}
}

// wasDeclared reports whether a class had a field when the project was opened.
func (g *generator) wasDeclared(c *class, name string) bool {
	if g.isNew {
		return false
	}
	_, declared := document.Find[*document.Class](g.Source.Opened, c.ID).Def(name)
	return declared
}

// types returns what a declaration has as "type" and as "__type".
func (g *generator) types(f *field) (internal, exported string) {
	internal, exported = fieldTypes[f.item.Kind].internal, fieldTypes[f.item.Kind].exported
	switch {
	case f.enum != nil && f.enum.external:
		internal, exported = fmt.Sprintf("F_Enum(%d)", f.enum.uid), "ExternEnum."+f.enum.identifier
	case f.enum != nil:
		internal, exported = fmt.Sprintf("F_Enum(%d)", f.enum.uid), "LocalEnum."+f.enum.identifier
	case f.isText() && slices.Contains(g.source.Flags, multilinesFlag):
		internal, exported = "F_Text", "Multilines"
	case f.isText():
		internal = "F_Text"
	}
	if f.array {
		exported = "Array<" + exported + ">"
	}
	return internal, exported
}

// isText reports whether a field holds text of several lines.
func (f *field) isText() bool {
	return f.multiline && f.item.Kind == document.TextValue && f.enum == nil
}

// canBeNull reports whether a field has no value until it is given one.
func (f *field) canBeNull() bool {
	if f.was.Name != "" {
		return f.source.CanBeNull
	}
	plain := []document.ValueKind{document.IntValue, document.FloatValue, document.BoolValue, document.ColorValue}
	return f.enum != nil || !slices.Contains(plain, f.item.Kind)
}

// showsTile reports whether a field's tile or icon stands for its entity or level.
func (f *field) showsTile() bool {
	mode := f.displayMode()
	return mode == "EntityTile" || mode == "LevelTile"
}

func (f *field) displayMode() string {
	stored := f.source.EditorDisplayMode
	switch {
	case f.owner.LookField == f.Name:
		return "EntityTile"
	case f.item.Kind == document.PointValue && (f.was.Name == "" || f.Lines != f.was.Lines):
		return PointModes[f.Lines]
	case f.was.Name != "" && (stored != "EntityTile" || f.owner.LookField != ""):
		return stored
	case f.item.Kind == document.RefValue:
		return "RefLinkBetweenCenters"
	}
	return "Hidden"
}

type fieldDefJSON struct {
	Identifier           string           `json:"identifier"`
	Doc                  *string          `json:"doc"`
	ExportedType         string           `json:"__type"`
	UID                  int              `json:"uid"`
	Type                 string           `json:"type"`
	IsArray              bool             `json:"isArray"`
	CanBeNull            bool             `json:"canBeNull"`
	ArrayMinLength       *int             `json:"arrayMinLength"`
	ArrayMaxLength       *int             `json:"arrayMaxLength"`
	EditorDisplayMode    string           `json:"editorDisplayMode"`
	EditorDisplayScale   float64          `json:"editorDisplayScale"`
	EditorDisplayPos     string           `json:"editorDisplayPos"`
	EditorLinkStyle      string           `json:"editorLinkStyle"`
	EditorDisplayColor   json.RawMessage  `json:"editorDisplayColor"`
	EditorAlwaysShow     bool             `json:"editorAlwaysShow"`
	EditorShowInWorld    bool             `json:"editorShowInWorld"`
	EditorCutLongValues  bool             `json:"editorCutLongValues"`
	EditorTextSuffix     json.RawMessage  `json:"editorTextSuffix"`
	EditorTextPrefix     json.RawMessage  `json:"editorTextPrefix"`
	UseForSmartColor     bool             `json:"useForSmartColor"`
	ExportToToc          bool             `json:"exportToToc"`
	Searchable           bool             `json:"searchable"`
	Min                  *float64         `json:"min"`
	Max                  *float64         `json:"max"`
	Regex                json.RawMessage  `json:"regex"`
	AcceptFileTypes      []string         `json:"acceptFileTypes"`
	DefaultOverride      *editorValueJSON `json:"defaultOverride"`
	TextLanguageMode     json.RawMessage  `json:"textLanguageMode"`
	SymmetricalRef       bool             `json:"symmetricalRef"`
	AutoChainRef         bool             `json:"autoChainRef"`
	AllowOutOfLevelRef   bool             `json:"allowOutOfLevelRef"`
	AllowedRefs          string           `json:"allowedRefs"`
	AllowedRefsEntityUID json.RawMessage  `json:"allowedRefsEntityUid"`
	AllowedRefTags       list[string]     `json:"allowedRefTags"`
	TilesetUID           *int             `json:"tilesetUid"`
}

func (g *generator) fieldDefsJSON(c *class) (defs list[fieldDefJSON]) {
	for _, f := range c.fields {
		def := fieldDefJSON{
			Identifier: f.identifier, Doc: orNull(f.Help), UID: f.uid, IsArray: f.array, CanBeNull: f.canBeNull(),
			ArrayMinLength: orNull(f.MinItems), ArrayMaxLength: orNull(f.MaxItems),
			EditorDisplayMode: f.displayMode(), EditorDisplayScale: 1, EditorDisplayPos: "Above", EditorLinkStyle: "StraightArrow",
			EditorShowInWorld: true, EditorCutLongValues: true, AcceptFileTypes: f.Extensions,
			DefaultOverride: g.defaultOf(f).editor, AutoChainRef: true, AllowOutOfLevelRef: true, AllowedRefs: "Any", TilesetUID: f.tileset,
		}
		def.Type, def.ExportedType = g.types(f)
		if f.Min < f.Max && f.Min > -Unlimited {
			def.Min = &f.Min
		}
		if f.Min < f.Max && f.Max < Unlimited {
			def.Max = &f.Max
		}
		if c.level.Object(c.ID) != nil && !c.Marker {
			lost := f.Label != "" || len(f.Flags) > 0 || len(f.Choices) > 0 && f.enum == nil || len(f.Default.List) > 0
			g.losses.AddIf(lost, "the labels, choices and switches of fields, and the defaults of lists, are left out", c.Class)
		}
		defs = append(defs, def)
	}
	return defs
}
