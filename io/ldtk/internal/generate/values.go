package generate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

type editorValueJSON struct {
	ID     string             `json:"id"`
	Params [1]json.RawMessage `json:"params"`
}

// value is one value in both of LDtk's forms. The zero value is null.
type value struct {
	editor   *editorValueJSON
	exported json.RawMessage
	// tile and color are what it can lend to its entity or level.
	tile  *rectJSON
	color string
}

// holder is the object that has some values. Its points are measured from at, in a grid of cells that starts at 0,0.
type holder struct {
	document.Object
	plane document.Plane
	at    document.Vec2
	grid  int
}

type fieldJSON struct {
	Identifier       string                 `json:"__identifier"`
	Type             string                 `json:"__type"`
	Value            json.RawMessage        `json:"__value"`
	Tile             *rectJSON              `json:"__tile"`
	DefUID           int                    `json:"defUid"`
	RealEditorValues list[*editorValueJSON] `json:"realEditorValues"`
}

// instances is the fields of one object, with the tile and the colour that they give it.
type instances struct {
	fields list[fieldJSON]
	tile   *rectJSON
	color  string
}

func (g *generator) instances(c *class, own document.Fields, h holder) (out instances) {
	for _, f := range c.fields {
		instance, first := g.instance(f, own, h)
		if f.showsTile() {
			instance.Tile = first.tile
			out.tile = cmp.Or(out.tile, first.tile)
		}
		if f.source.UseForSmartColor {
			out.color = cmp.Or(out.color, first.color)
		}
		out.fields = append(out.fields, instance)
	}
	for _, v := range own {
		if _, holdable := fieldTypes[v.Value.Kind]; c.field(v.Name) == nil && holdable {
			g.losses.Add("the values of fields that were taken from their class are left out", h.Object)
		} else if c.field(v.Name) == nil {
			g.losses.Add(lostTypes, h.Object)
		}
	}
	return out
}

// instance returns a field of an object, and its value or first item.
func (g *generator) instance(f *field, own document.Fields, h holder) (out fieldJSON, first value) {
	out = fieldJSON{Identifier: f.identifier, DefUID: f.uid}
	_, out.Type = g.types(f)
	v, set := own.Get(f.Name)
	if !f.array {
		if set {
			first = g.value(f, v, h)
		}
		if first.editor == nil {
			first = g.defaultOf(f)
		} else {
			out.RealEditorValues = append(out.RealEditorValues, first.editor)
		}
		out.Value = first.exported
		return out, first
	}
	if !set {
		v = f.Default
	}
	var exported list[json.RawMessage]
	for i, item := range f.items(v) {
		converted := g.value(f, item, h)
		if i == 0 {
			first = converted
		}
		exported = append(exported, converted.exported)
		out.RealEditorValues = append(out.RealEditorValues, converted.editor)
	}
	out.Value = g.marshal(exported)
	return out, first
}

// items returns those of a list, or the values that are chosen of an enum with flags.
func (f *field) items(v document.Value) (items []document.Value) {
	switch {
	case v.Kind == document.ListValue:
		return v.List
	case f.enum == nil:
		return []document.Value{v}
	}
	chosen, _ := f.enum.Enum.Chosen(v)
	for _, i := range chosen {
		items = append(items, f.enum.EnumValue(i))
	}
	return items
}

// defaultOf returns what a field holds until it is set. Its editor's form is nil unless the declaration must state it.
func (g *generator) defaultOf(f *field) value {
	zero := document.Value{Kind: f.item.Kind, Type: f.item.Type}
	stated := !f.item.Equal(zero)
	if f.was.Name != "" && cmp.Or(f.was.Item, &f.was.Default).Equal(f.item) {
		stated = f.source.DefaultOverride != nil
	}
	if f.item.Kind == document.PointValue || f.item.Kind == document.RefValue || !stated && f.canBeNull() {
		return value{}
	}
	v := g.value(f, f.item, holder{Object: f.owner.Class})
	if !stated && f.enum == nil && f.item.Kind == document.TextValue {
		return value{}
	}
	if !stated {
		v.editor = nil
	}
	return v
}

func (g *generator) pair(id string, editor, exported any) value {
	return value{editor: &editorValueJSON{id, [1]json.RawMessage{g.marshal(editor)}}, exported: g.marshal(exported)}
}

// value converts a value that is no list.
func (g *generator) value(f *field, v document.Value, h holder) value {
	if f.enum != nil {
		return g.enumFieldValue(f.enum, v, h)
	}
	v, fits := classes.Convert(v, f.item.Kind)
	if !fits {
		g.losses.Add("values that do not have the type of their field are left out", h.Object)
		return value{}
	}
	switch v.Kind {
	case document.IntValue:
		return g.pair("V_Int", v.Int, v.Int)
	case document.FloatValue:
		return g.pair("V_Float", v.Float, math.Round(v.Float*1000)/1000)
	case document.BoolValue:
		return g.pair("V_Bool", v.Bool, v.Bool)
	case document.TextValue:
		return g.text(f, v.Text, h)
	case document.ColorValue:
		g.losses.AddIf(v.Color.A != 0 && v.Color.A != 255, "the colours of fields become opaque", h.Object)
		out := g.pair("V_Int", packed(v.Color), hex(v.Color))
		out.color = hex(v.Color)
		return out
	case document.FileValue:
		if v.File != "" {
			return g.pair("V_String", g.relative(v.File), g.relative(v.File))
		}
	case document.RefValue:
		if to, ok := g.addresses[v.Ref]; ok {
			return g.pair("V_String", to.EntityIID, to)
		}
		return g.unknownRef(v.Ref, h)
	case document.PointValue:
		p := h.plane.ToPicture(v.Vector).Add(h.at).Mul(1 / float64(h.grid))
		cell := pointJSON{int(math.Floor(p[0])), int(math.Floor(p[1]))}
		return g.pair("V_String", fmt.Sprint(cell.CX, ",", cell.CY), cell)
	case document.TileValue:
		return g.tile(f, v, h)
	case document.VectorValue, document.ListValue, document.RecordValue: // no field has these types
	}
	return value{}
}

type pointJSON struct {
	CX int `json:"cx"`
	CY int `json:"cy"`
}

// text allows for LDtk undoing the escapes \\ and \n once more in a text of several lines.
func (g *generator) text(f *field, text string, h holder) value {
	if !f.isText() {
		return g.pair("V_String", text, text)
	}
	g.losses.AddIf(strings.Contains(text, `\n`), `in a text of several lines, \n becomes a line break`, h.Object)
	if strings.Contains(text, `\\`) {
		return g.pair("V_String", strings.ReplaceAll(text, `\`, `\\`), text)
	}
	return g.pair("V_String", text, text)
}

func (g *generator) enumFieldValue(e *enum, v document.Value, h holder) value {
	chosen, ok := e.Enum.Chosen(v)
	if !ok && v.Text != "" {
		return g.pair("V_String", v.Text, v.Text) // which Problems lists
	}
	g.losses.AddIf(!ok, "values that their enum lacks are left out", h.Object)
	if len(chosen) == 0 {
		return value{}
	}
	def := g.enumValue(e, chosen[0])
	out := g.pair("V_String", def.ID, def.ID)
	out.tile = def.TileRect
	if c := e.Enum.Values[chosen[0]].Color; c.A != 0 {
		out.color = hex(c)
	}
	return out
}

// unknownRef keeps a reference that may lead into a level that cannot be read. Any other is empty.
func (g *generator) unknownRef(to document.ID, h holder) value {
	if to.IsZero() {
		return value{}
	}
	if len(g.Levels) < len(g.rooms) {
		return g.pair("V_String", to.String(), address{EntityIID: to.String()})
	}
	g.losses.Add("references that lead to no entity are emptied", h.Object)
	return value{}
}

func (g *generator) tile(f *field, v document.Value, h holder) value {
	if v.File == "" && v.Rect == (image.Rectangle{}) {
		return value{}
	}
	r := g.rectOf(v.File, v.Rect, f.tileset)
	if v.File == "" && f.tileset != nil {
		r = &rectJSON{*f.tileset, v.Rect.Min.X, v.Rect.Min.Y, v.Rect.Dx(), v.Rect.Dy()}
	}
	if r != nil {
		f.tileset = cmp.Or(f.tileset, &r.TilesetUID)
	}
	if r == nil || r.TilesetUID != *f.tileset {
		g.losses.Add("a tile field keeps only the tiles of one tileset", h.Object)
		return value{}
	}
	g.losses.AddIf(v.Clip != document.Clip{}, "of an animated or flipped tile field only the first frame is kept, upright", h.Object)
	out := g.pair("V_String", fmt.Sprintf("%d,%d,%d,%d", r.X, r.Y, r.W, r.H), r)
	out.tile = r
	return out
}
