package merge

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"

	"fio-editor/document"
)

// clash is one part of an object that both sides changed. Here and throughout,
// the zero reflect.Value is a part that a side lacks.
type clash struct {
	path       []string
	our, their reflect.Value
}

func same(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() {
		return a.IsValid() == b.IsValid()
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}

// mergeValue merges the three versions of the part at path. Ours wins a clash.
// At the disputed paths the sides clash unless they agree.
func mergeValue(v [3]reflect.Value, path []string, disputed [][]string) (reflect.Value, []clash) {
	disputed = filter(disputed, func(p []string) bool { return len(p) >= len(path) && slices.Equal(p[:len(path)], path) })
	switch {
	case same(v[ours], v[theirs]):
		return v[ours], nil
	case slices.ContainsFunc(disputed, func(p []string) bool { return len(p) == len(path) }):
		return v[ours], []clash{{path, v[ours], v[theirs]}}
	case len(disputed) > 0: // further in
	case same(v[base], v[theirs]):
		return v[ours], nil
	case same(v[base], v[ours]):
		return v[theirs], nil
	}
	if merged, clashes, ok := mergeParts(v, path, disputed); ok {
		return merged, clashes
	}
	return v[ours], []clash{{path, v[ours], v[theirs]}}
}

func mergeParts(v [3]reflect.Value, path []string, disputed [][]string) (merged reflect.Value, clashes []clash, ok bool) {
	if !v[base].IsValid() && v[ours].IsValid() {
		// A tileset does not list a tile that has nothing to say.
		if tile, isTile := v[ours].Interface().(document.Tile); isTile {
			v[base] = reflect.ValueOf(new(document.Tileset).Tile(tile.ID))
		}
	}
	var p [3]parts
	for _, side := range []int{ours, theirs, base} {
		p[side], ok = split(v[side])
		if side == base && !ok {
			break // both sides made it, so all that differs clashes
		}
		if !ok || v[side].Type() != v[ours].Type() || !alike(v[side], v[ours]) {
			return merged, nil, false
		}
	}
	out := parts{values: map[string]reflect.Value{}}
	for _, key := range slices.Concat(p[ours].keys, p[theirs].keys) {
		if _, done := out.values[key]; done {
			continue
		}
		part := [3]reflect.Value{p[base].values[key], p[ours].values[key], p[theirs].values[key]}
		value, more := mergeValue(part, append(slices.Clip(path), key), disputed)
		out.values[key], clashes = value, append(clashes, more...)
	}
	if len(clashes) > 0 && v[ours].Kind() == reflect.Slice && numberedLists[v[ours].Type().Elem()] && v[ours].Len() != v[theirs].Len() {
		return merged, nil, false // settling the items one by one could leave a gap
	}
	out.keys, _ = mergeOrder([3][]string{p[base].keys, p[ours].keys, p[theirs].keys},
		func(key string) bool { return out.values[key].IsValid() }, strings.Compare)
	merged, ok = join(v[ours], out)
	return merged, clashes, ok
}

// withPart returns into with the part at path as from has it, and whether it has a place for that.
func withPart(into, from reflect.Value, path []string) (reflect.Value, bool) {
	if len(path) == 0 || !into.IsValid() {
		return from, true
	}
	p, ok := split(into)
	q, also := split(from)
	if !ok || !also || into.Type() != from.Type() || !alike(into, from) {
		return into, false
	}
	key := path[0]
	p.values[key], ok = withPart(p.values[key], q.values[key], path[1:])
	if !ok {
		return into, false
	}
	if !slices.Contains(p.keys, key) {
		p.keys = append(p.keys, key)
	}
	p.keys = slices.DeleteFunc(p.keys, func(k string) bool { return !p.values[k].IsValid() })
	return join(into, p)
}

// pruned returns v less the items of long lists that path does not lead through.
func pruned(v reflect.Value, path []string) reflect.Value {
	p, ok := split(v)
	if len(path) == 0 || !ok {
		return v
	}
	if v.Kind() == reflect.Slice && sortedLists[v.Type().Elem()] {
		p.keys = slices.DeleteFunc(p.keys, func(k string) bool { return k != path[0] })
	}
	for _, key := range p.keys {
		part := p.values[key]
		if key == path[0] {
			p.values[key] = pruned(part, path[1:])
		} else if part.Kind() == reflect.Slice && sortedLists[part.Type().Elem()] {
			p.values[key] = reflect.Zero(part.Type())
		}
	}
	if out, ok := join(v, p); ok {
		return out
	}
	return v
}

func (c clash) String() string {
	where := label(c.path)
	our, their := show(c.our), show(c.their)
	switch {
	case where == "":
		return "both sides changed it"
	case our == their:
		return "both sides changed " + where
	}
	return fmt.Sprintf("%s is %s in ours and %s in theirs", where, our, their)
}

// show spells a value that is short enough for a message.
func show(v reflect.Value) string {
	if !v.IsValid() {
		return "removed"
	}
	switch x := v.Interface().(type) {
	case document.Field:
		return show(reflect.ValueOf(x.Value))
	case document.Extra:
		return show(reflect.ValueOf(x.Value))
	case document.Value:
		if x.Kind == document.TileValue {
			return fmt.Sprint(x.File.Base(), " ", x.Rect)
		}
		members := [...]any{x.Text, x.Bool, x.Int, x.Float, x.Color, x.Vector, x.File, x.Ref, x.List, x.Record, x.Vector}
		return show(reflect.ValueOf(members[x.Kind]))
	case document.Color:
		return fmt.Sprintf("#%02x%02x%02x%02x", x.R, x.G, x.B, x.A)
	case string, document.Path:
		return fmt.Sprintf("%.60q", x)
	case float64:
		return numbers(x)
	case document.Vec2:
		return numbers(x[:]...)
	case document.Vec3:
		return numbers(x[:]...)
	case image.Point:
		return numbers(float64(x.X), float64(x.Y))
	case bool, int, int64, fmt.Stringer:
		return fmt.Sprint(x)
	}
	return "changed"
}
