package scriptapi

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/script"
)

// maxValueDepth is how deep a script can nest lists and records in a field.
const maxValueDepth = 8

// wanted says what a script must give for each kind of value.
var wanted = [...]string{
	document.TextValue: "a string", document.BoolValue: "true or false", document.IntValue: "a whole number",
	document.FloatValue: "a number", document.ColorValue: `a colour such as "#ff8000"`, document.VectorValue: "a table with x and y",
	document.FileValue: "a path", document.RefValue: "an entity", document.ListValue: "a list", document.RecordValue: "a table of fields",
	document.PointValue: "a table with x and y", document.TileValue: "a table with file, x, y, width and height",
}

// fromLua makes the value of a field. Unless the field is typed by def, the Lua value gives its type.
// The error goes on from "the field".
func (a fieldAccess) fromLua(from script.Value, def document.FieldDef, typed bool, depth int) (document.Value, error) {
	if depth > maxValueDepth {
		return document.Value{}, fmt.Errorf("cannot have tables more than %d deep", maxValueDepth)
	}
	if err := a.run.grow(a.call, valueBytes+len(from.String())); err != nil {
		return document.Value{}, fmt.Errorf("is too large: %w", err)
	}
	v := document.Value{Kind: def.Default.Kind, Type: def.Default.Type}
	t, isTable := a.run.in.Table(from)
	if isTable {
		a.call.Spend(t.Slots())
	}
	if !typed {
		v.Kind = a.kindOf(from)
	}
	switch {
	case isTable && v.Kind == document.ListValue:
		return a.listFrom(t, def, v, depth+1)
	case isTable && v.Kind == document.RecordValue:
		return a.recordFrom(t, def, v, depth+1)
	case isTable && a.fromTable(t, &v), !isTable && a.fromScalar(from, &v):
		return v, nil
	}
	return v, errors.New("must be " + wanted[v.Kind])
}

func (a fieldAccess) kindOf(v script.Value) document.ValueKind {
	t, isTable := a.run.in.Table(v)
	switch {
	case v.Kind() == script.BoolKind:
		return document.BoolValue
	case v.Kind() == script.NumberKind:
		return document.FloatValue
	case v.Kind() == script.ObjectKind:
		return document.RefValue
	case isTable && t.Len() > 0:
		return document.ListValue
	case isTable:
		for range t.All() {
			return document.RecordValue
		}
		return document.ListValue
	}
	return document.TextValue
}

func isFinite(v script.Value) bool {
	return v.Kind() == script.NumberKind && !math.IsNaN(v.Number()) && !math.IsInf(v.Number(), 0)
}

// fromScalar sets v, which has its kind already, and reports whether from fits that.
func (a fieldAccess) fromScalar(from script.Value, v *document.Value) bool {
	isString := from.Kind() == script.StringKind
	switch v.Kind {
	case document.TextValue:
		v.Text = from.String()
		return isString
	case document.BoolValue:
		v.Bool = from.Bool()
		return from.Kind() == script.BoolKind
	case document.IntValue:
		v.Int = int64(from.Int())
		return isFinite(from) && float64(v.Int) == from.Number()
	case document.FloatValue:
		v.Float = from.Number()
		return isFinite(from)
	case document.FileValue:
		v.File = a.run.target.Folder.Resolve(from.String())
		return isString
	case document.ColorValue:
		digits, hashed := strings.CutPrefix(from.String(), "#")
		channels, err := hex.DecodeString(digits + "ff")
		if !hashed || err != nil || len(channels) != 4 && len(channels) != 5 {
			return false
		}
		v.Color = document.Color{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}
		return true
	case document.RefValue:
		if handle, ok := a.run.in.Handle(from); ok && handle.Class == "Entity" {
			v.Ref = a.run.objects.id(handle)
			return true
		}
		id, err := document.ParseID(from.String())
		v.Ref = id
		return err == nil
	case document.VectorValue, document.PointValue, document.TileValue, document.ListValue, document.RecordValue:
	}
	return false
}

// fromTable is fromScalar for a vector, a point or a tile.
func (a fieldAccess) fromTable(t script.Table, v *document.Value) bool {
	if !isFinite(t.Get("x")) || !isFinite(t.Get("y")) || !t.Get("z").IsNil() && !isFinite(t.Get("z")) {
		return false
	}
	if v.Kind == document.TileValue {
		corner := a.run.cellOf(t.Value())
		v.File = a.run.target.Folder.Resolve(text(t.Get("file")))
		v.Rect = image.Rectangle{Min: corner, Max: corner.Add(cellAt(t.Get("width"), t.Get("height")))}.Canon()
		return t.Get("file").Kind() == script.StringKind && len(v.File) < maxMessage*4
	}
	v.Vector = a.run.vectorOf(t.Value())
	if v.Kind == document.PointValue {
		frame, origin := a.pointFrame()
		v.Vector = frame.WorldPosition(v.Vector).Sub(origin)
		return checkPosition(v.Vector) == nil
	}
	return v.Kind == document.VectorValue
}

func (a fieldAccess) listFrom(t script.Table, def document.FieldDef, v document.Value, depth int) (document.Value, error) {
	item, typed := fieldtype.Item(def), def.Item != nil
	// A list that no class declares keeps the type of its items, if they have one.
	if old := def.Default.List; !typed && len(old) > 0 {
		item.Default = old[0]
		typed = !slices.ContainsFunc(old, func(other document.Value) bool { return other.Kind != old[0].Kind })
	}
	for key, from := range t.All() {
		if key.Number() != float64(len(v.List)+1) {
			return v, errors.New("must be a list, numbered from 1 with no gaps")
		}
		value, err := a.fromLua(from, item, typed, depth)
		if err != nil {
			return v, fmt.Errorf("has an item %d that %w", len(v.List)+1, err)
		}
		v.List = append(v.List, value)
	}
	return v, nil
}

func (a fieldAccess) recordFrom(t script.Table, def document.FieldDef, v document.Value, depth int) (document.Value, error) {
	for key, from := range t.All() {
		name := key.String()
		if key.Kind() != script.StringKind || name == "" || len(name) > maxMessage {
			return v, errors.New("must be a table whose keys are names")
		}
		member, typed := fieldtype.Record(a.level(), v.Type).Def(name)
		if !typed {
			member.Default, typed = def.Default.Record.Get(name)
		}
		value, err := a.fromLua(from, member, typed, depth)
		if err != nil {
			return v, fmt.Errorf("has a member %.60q that %w", name, err)
		}
		v.Record = append(v.Record, document.Field{Name: name, Value: value})
	}
	return v, nil
}
