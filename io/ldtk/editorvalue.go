package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"fio-editor/io/ldtk/internal/schema"
)

func (r *reader) noteFieldDefs(defs []schema.FieldDef) {
	for _, def := range defs {
		if def.UID != nil {
			r.fieldDefs[*def.UID] = def
		}
	}
}

// defOf returns the definition of a field, or what the field itself says of it.
func (r *reader) defOf(f schema.Field) (def schema.FieldDef) {
	if f.DefUID != nil {
		def = r.fieldDefs[*f.DefUID]
	}
	def.Identifier = cmp.Or(def.Identifier, f.Identifier)
	def.Type = cmp.Or(def.Type, f.Type)
	return def
}

// editorValue returns the value that LDtk shows for a field, in the form of "__value".
// That member itself may be rounded, mistyped or stale, and is the last resort.
func (r *reader) editorValue(f schema.Field, def schema.FieldDef) json.RawMessage {
	if f.RealEditorValues == nil {
		return f.Value
	}
	if _, array := itemType(def.Type); !array {
		var own *schema.EditorValue
		if len(f.RealEditorValues) > 0 {
			own = f.RealEditorValues[0]
		}
		return r.ownOrDefault(own, def, f.Value)
	}
	if len(f.RealEditorValues) == 0 {
		return f.Value
	}
	var written []json.RawMessage
	_ = json.Unmarshal(f.Value, &written) // if it is no list, it has nothing to add
	items := make([]json.RawMessage, len(f.RealEditorValues))
	copy(items, written)
	for i, own := range f.RealEditorValues {
		items[i] = r.ownOrDefault(own, def, items[i])
	}
	return toJSON(items)
}

func (r *reader) ownOrDefault(own *schema.EditorValue, def schema.FieldDef, written json.RawMessage) json.RawMessage {
	if own != nil || def.DefaultOverride == nil {
		return exported(own, def, written)
	}
	value := exported(def.DefaultOverride, def, written)
	if contradicts(written, value) {
		r.warn(`field %q has its default, as in LDtk, though its "__value" is %.40s`, def.Identifier, written)
	}
	return value
}

// contradicts reports whether a plain "__value" differs from a value by more than LDtk's writing explains.
func contradicts(written, value json.RawMessage) bool {
	if isNull(written) || written[0] == '{' {
		return false
	}
	var a, b float64
	if json.Unmarshal(written, &a) == nil && json.Unmarshal(value, &b) == nil {
		return math.Abs(a-b) > 0.001
	}
	var x, y schema.Text
	if json.Unmarshal(written, &x) == nil && json.Unmarshal(value, &y) == nil {
		return !strings.EqualFold(string(x), string(y)) && !schema.IsNumber(written)
	}
	return !bytes.Equal(written, value)
}

// exported puts one value into the form of "__value". If there is none, it returns
// written; one that does not fit its type is left for [reader.value] to report.
func exported(v *schema.EditorValue, def schema.FieldDef, written json.RawMessage) json.RawMessage {
	if v == nil || len(v.Params) == 0 || isNull(v.Params[0]) {
		return written
	}
	raw := v.Params[0]
	var text string
	isText := json.Unmarshal(raw, &text) == nil
	switch kind, _ := itemType(def.Type); kind {
	case "Int", "Float":
		return clamped(raw, def)
	case "Multilines":
		if isText { // LDtk undoes these two escapes, in this order
			return toJSON(strings.ReplaceAll(strings.ReplaceAll(text, `\\`, `\`), `\n`, "\n"))
		}
	case "Color":
		if n, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
			return toJSON(fmt.Sprintf("#%06x", n&0xffffff))
		}
	case "EntityRef":
		if isText {
			return toJSON(struct{ EntityIID string }{text})
		}
	case "Point":
		var p struct{ CX, CY int }
		if _, err := fmt.Sscanf(text, "%d,%d", &p.CX, &p.CY); err == nil {
			return toJSON(p)
		}
	case "Tile":
		var tile schema.Rect
		_ = json.Unmarshal(written, &tile) // for its tileset, should the definition name none
		tile.TilesetUID = *cmp.Or(def.TilesetUID, &tile.TilesetUID)
		if _, err := fmt.Sscanf(text, "%d,%d,%d,%d", &tile.X, &tile.Y, &tile.W, &tile.H); err == nil {
			return toJSON(tile)
		}
		if !isNull(written) { // early versions kept the tile's number
			return written
		}
	}
	return raw
}

// clamped holds a number to the range of its field, which may have been narrowed since it was typed.
func clamped(raw json.RawMessage, def schema.FieldDef) json.RawMessage {
	n, err := strconv.ParseFloat(string(raw), 64)
	limit := clamp(n, *cmp.Or(def.Min, &n), *cmp.Or(def.Max, new(math.Inf(1))))
	if err != nil || limit == n {
		return raw
	}
	if kind, _ := itemType(def.Type); kind == "Int" {
		limit = math.Trunc(limit)
	}
	return toJSON(limit)
}

func toJSON[T any](v T) json.RawMessage {
	data, _ := json.Marshal(v) // it is made of finite numbers, text and valid JSON
	return data
}
