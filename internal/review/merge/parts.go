package merge

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

// parts is a value taken apart into the pieces that merge on their own. Any
// struct comes apart by its fields, so a new field of the document needs no word
// here unless it only makes sense together with another.
type parts struct {
	keys   []string
	values map[string]reflect.Value
	// repeats has the last number that was given to each name that repeats.
	repeats map[string]int
}

// fieldSet holds the fields of a struct that merge as one.
type fieldSet []any

var (
	// wholeStructs do not come apart.
	wholeStructs = map[reflect.Type]bool{
		reflect.TypeFor[image.Point](): true, reflect.TypeFor[image.Rectangle](): true,
		reflect.TypeFor[document.Color](): true, reflect.TypeFor[document.Box](): true,
		reflect.TypeFor[document.Instance](): true, reflect.TypeFor[document.Extra](): true,
	}
	// fieldSets lists fields that depend on each other. The first names the fieldSet.
	fieldSets = map[reflect.Type][]string{
		reflect.TypeFor[document.Patch]():     {"Points", "Rows", "Columns"},
		reflect.TypeFor[document.Rule]():      {"Pattern", "Size"},
		reflect.TypeFor[document.Mapping]():   {"Rotation", "U", "V"},
		reflect.TypeFor[document.Sprite]():    {"Image", "Tile", "Rect"},
		reflect.TypeFor[document.Wire]():      {"Target", "TargetName"},
		reflect.TypeFor[document.Tile]():      {"Side", "HasSide"},
		reflect.TypeFor[document.EnumValue](): {"Icon", "IconRect"},
		reflect.TypeFor[document.FieldDef]():  {"Choices", "ChoiceLabels"},
	}
	// sortedLists are kept in order of the number in their items' first field.
	sortedLists = map[reflect.Type]bool{
		reflect.TypeFor[document.Tile](): true, reflect.TypeFor[document.CatalogEntry](): true,
		reflect.TypeFor[document.AutotileMark](): true,
	}
	// numberedLists have items that are known by their position.
	numberedLists = map[reflect.Type]bool{
		reflect.TypeFor[document.Color](): true, reflect.TypeFor[document.Face](): true, reflect.TypeFor[document.Autotile](): true,
	}
)

// itemKey returns what an item of a list is known by. A list of other items merges as one.
func itemKey(item any) (string, bool) {
	tile := func(id document.TileID) string { return fmt.Sprintf("%d,%d", id.Place().X, id.Place().Y) }
	switch x := item.(type) {
	case document.Field:
		return x.Name, true
	case document.Extra:
		return x.Key, true
	case document.Wire:
		return x.ID.String(), true
	case document.Tile:
		return tile(x.ID), true
	case document.AutotileMark:
		return tile(x.Tile), true
	case document.AutotileSet:
		return x.Name, true
	case document.FieldDef:
		return x.Name, true
	case document.EnumValue:
		return x.Name, true
	case document.TrimStrip:
		return x.Name + " of " + x.Material.Base(), true
	case document.CellFields:
		return fmt.Sprintf("%d,%d", x.At.X, x.At.Y), true
	case document.CatalogEntry:
		return fmt.Sprint(x.ID), true
	case document.NamedValue:
		return fmt.Sprint(x.Value), true
	case document.ScatterKind:
		return fmt.Sprint(x.Key), true
	case document.Flag:
		return fmt.Sprint(x.Bit), true
	case document.Rule:
		return fmt.Sprint(x.ID), true
	case document.RuleGroup:
		return fmt.Sprint(x.ID), true
	case document.TerrainMaterial:
		return fmt.Sprint(x.Slot), true
	case document.ValueGroup:
		return fmt.Sprint(x.ID), true
	case string, document.Path, int, uint32, image.Point:
		return fmt.Sprint(x), true
	}
	return "", false
}

// alike reports whether the parts of a mean the same as those of b, which has its type.
func alike(a, b reflect.Value) bool {
	switch x := a.Interface().(type) {
	case document.Solid:
		return slices.EqualFunc(x.Faces(), b.Interface().(document.Solid).Faces(), func(f, g document.Face) bool {
			return f.Points == g.Points
		})
	case document.Shape:
		return x.Kind == b.Interface().(document.Shape).Kind
	case document.AutotileSet:
		return len(x.Terrains) == len(b.Interface().(document.AutotileSet).Terrains)
	case *document.Layer:
		return x.Kind == b.Interface().(*document.Layer).Kind
	case *document.Sheet:
		return (x.Tileset == nil) == (b.Interface().(*document.Sheet).Tileset == nil)
	case *document.Tileset:
		return x.IsCollection() == b.Interface().(*document.Tileset).IsCollection()
	}
	return true
}

// split takes v apart, and reports whether it comes apart.
func split(v reflect.Value) (parts, bool) {
	p := parts{values: map[string]reflect.Value{}}
	v = reflect.Indirect(v)
	if !v.IsValid() {
		return p, false
	}
	switch x := v.Interface().(type) {
	case document.Solid:
		return split(reflect.ValueOf(x.Faces()))
	case document.Field:
		return split(reflect.ValueOf(x.Value))
	case document.Value:
		if x.Kind != document.RecordValue {
			return p, false
		}
	}
	switch t := v.Type(); {
	case t.Kind() == reflect.Slice:
		return p, p.addItems(v)
	case t.Kind() != reflect.Struct || wholeStructs[t]:
		return p, false
	}
	for _, names := range fieldGroups(v.Type()) {
		part := v.FieldByName(names[0])
		if len(names) > 1 {
			var b fieldSet
			for _, name := range names {
				b = append(b, v.FieldByName(name).Interface())
			}
			part = reflect.ValueOf(b)
		}
		p.add(fieldKey(names[0]), part)
	}
	return p, true
}

func fieldKey(name string) string { return strings.ToLower(name[:1]) + name[1:] }

// fieldGroups lists the fields of a struct, each alone or in its fieldSet.
func fieldGroups(t reflect.Type) (groups [][]string) {
	for _, f := range reflect.VisibleFields(t) {
		if i := slices.Index(fieldSets[t], f.Name); i == 0 {
			groups = append(groups, fieldSets[t])
		} else if i < 0 && !f.Anonymous {
			groups = append(groups, []string{f.Name})
		}
	}
	return groups
}

// add numbers a key that repeats.
func (p *parts) add(name string, v reflect.Value) {
	key := name
	for p.values[key].IsValid() {
		if p.repeats == nil {
			p.repeats = map[string]int{}
		}
		p.repeats[name] = max(p.repeats[name], 1) + 1
		key = fmt.Sprintf("%s#%d", name, p.repeats[name])
	}
	p.keys, p.values[key] = append(p.keys, key), v
}

func (p *parts) addItems(list reflect.Value) bool {
	numbered := numberedLists[list.Type().Elem()]
	if _, keyed := itemKey(reflect.Zero(list.Type().Elem()).Interface()); !keyed && !numbered {
		return false
	}
	for i := range list.Len() {
		key, _ := itemKey(list.Index(i).Interface())
		if numbered {
			key = strconv.Itoa(i)
		}
		p.add(key, list.Index(i))
	}
	return true
}

// join is the inverse of split: it makes a fresh value of like's type, and
// reports whether the parts make a sound one.
func join(like reflect.Value, p parts) (reflect.Value, bool) {
	switch x := like.Interface().(type) {
	case document.Solid:
		faces, _ := joinList(reflect.TypeFor[[]document.Face](), p)
		solid, err := document.NewSolid(faces.Interface().([]document.Face))
		return reflect.ValueOf(solid), err == nil
	case document.Field:
		value, ok := join(reflect.ValueOf(x.Value), p)
		return reflect.ValueOf(document.Field{Name: x.Name, Value: value.Interface().(document.Value)}), ok
	}
	if like.Kind() == reflect.Slice {
		return joinList(like.Type(), p)
	}
	out := reflect.New(reflect.Indirect(like).Type()).Elem()
	for _, names := range fieldGroups(out.Type()) {
		part := p.values[fieldKey(names[0])]
		for i, name := range names {
			if len(names) == 1 {
				out.FieldByName(name).Set(part)
			} else {
				out.FieldByName(name).Set(reflect.ValueOf(part.Interface().(fieldSet)[i]))
			}
		}
	}
	if like.Kind() == reflect.Pointer {
		return out.Addr(), true
	}
	return out, true
}

func joinList(t reflect.Type, p parts) (reflect.Value, bool) {
	items := make([]reflect.Value, len(p.keys))
	for i, key := range p.keys {
		if numberedLists[t.Elem()] {
			key = strconv.Itoa(i)
		}
		items[i] = p.values[key]
		if !items[i].IsValid() {
			return reflect.Zero(t), false // a gap would renumber the rest
		}
	}
	if sortedLists[t.Elem()] {
		slices.SortFunc(items, func(a, b reflect.Value) int { return cmp.Compare(a.Field(0).Uint(), b.Field(0).Uint()) })
	}
	list := reflect.Append(reflect.Zero(t), items...)
	if cells, ok := list.Interface().([]document.CellFields); ok {
		slices.SortFunc(cells, document.CellFields.Compare)
	}
	return list, true
}
