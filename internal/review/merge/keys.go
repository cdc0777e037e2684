package merge

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"fio-editor/document"
)

// keyKind is a kind of object that cells name by a key.
type keyKind struct {
	noun  string
	count int
	// of returns 0 for an object of another kind.
	of       func(document.Object) int
	set      func(document.Object, int)
	ofCell   func(document.Cell) int
	withCell func(document.Cell, int) document.Cell
}

var keyKinds = [...]keyKind{{
	noun: "tilesets", count: document.MaxSheetKey,
	of: func(o document.Object) int {
		if s, ok := o.(*document.Sheet); ok {
			return int(s.Key)
		}
		return 0
	},
	set:      func(o document.Object, key int) { o.(*document.Sheet).Key = document.SheetKey(key) },
	ofCell:   func(c document.Cell) int { return int(c.Sheet()) },
	withCell: func(c document.Cell, key int) document.Cell { return c.WithTile(document.SheetKey(key), c.Tile()) },
}, {
	noun: "palettes", count: math.MaxUint8,
	of: func(o document.Object) int {
		if p, ok := o.(*document.Palette); ok {
			return int(p.Key)
		}
		return 0
	},
	set:      func(o document.Object, key int) { o.(*document.Palette).Key = document.PaletteKey(key) },
	ofCell:   func(c document.Cell) int { return int(c.Palette()) },
	withCell: func(c document.Cell, key int) document.Cell { return c.WithPalette(document.PaletteKey(key)) },
}}

// agreeOnKeys gives each sheet and palette one key of its own on all three
// sides, so that equal cells mean equal things.
func (m *merger) agreeOnKeys() error {
	for _, kind := range keyKinds {
		held := map[document.ID][3]int{}
		for side, level := range m.sides {
			for _, id := range level.Children(document.ID{}) {
				if key := kind.of(level.Object(id)); key != 0 {
					keys := held[id]
					keys[side] = key
					held[id] = keys
				}
			}
		}
		final, err := kind.assign(held)
		if err != nil {
			return err
		}
		for side, level := range m.sides {
			changed := map[int]int{}
			for id, keys := range held {
				if keys[side] != 0 && keys[side] != final[id] {
					changed[keys[side]] = final[id]
				}
			}
			if len(changed) > 0 {
				m.sides[side] = kind.rekeyed(level, changed)
			}
		}
	}
	return nil
}

// assign lets what both sides have keep its key first, then what is new, then what was deleted.
func (kind keyKind) assign(held map[document.ID][3]int) (map[document.ID]int, error) {
	rank := func(id document.ID) int {
		switch keys := held[id]; {
		case keys[ours] != 0 && keys[theirs] != 0:
			return 0
		case keys[base] == 0:
			return 1
		}
		return 2
	}
	final, taken := map[document.ID]int{}, map[int]bool{}
	var losers []document.ID
	for _, id := range slices.SortedFunc(maps.Keys(held), func(a, b document.ID) int { return cmp.Or(rank(a)-rank(b), a.Compare(b)) }) {
		keys := held[id]
		if key := cmp.Or(choose(keys[base], keys[ours], keys[theirs]), keys[ours], keys[theirs], keys[base]); taken[key] {
			losers = append(losers, id)
		} else {
			final[id], taken[key] = key, true
		}
	}
	for _, id := range losers {
		if len(taken) == kind.count {
			return nil, fmt.Errorf("the two sides have more than %d %s between them", kind.count, kind.noun)
		}
		key := (int(id[0])<<8|int(id[1]))%kind.count + 1
		for taken[key] {
			key = key%kind.count + 1
		}
		final[id], taken[key] = key, true
	}
	return final, nil
}

// rekeyed returns a copy of level in which keys are changed wherever they occur.
func (kind keyKind) rekeyed(level *document.Level, changed map[int]int) *document.Level {
	change := func(c document.Cell) document.Cell {
		if key, ok := changed[kind.ofCell(c)]; ok {
			return kind.withCell(c, key)
		}
		return c
	}
	all := level.Everything()
	for i, o := range all.Objects {
		all.Objects[i].New = mapCells(o.New, change)
		if key, ok := changed[kind.of(o.New)]; ok {
			kind.set(all.Objects[i].New, key)
		}
	}
	for i, c := range all.Chunks {
		all.Chunks[i].New = mapCells(c.New, change)
	}
	out := level.Snapshot()
	out.Apply(all)
	return out
}

// mapCells returns a deep copy of v with change applied to every cell in it.
func mapCells[T any](v T, change func(document.Cell) document.Cell) T {
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		if !v.CanSet() {
			return // the inside of a solid, which holds no cells
		}
		switch v.Kind() {
		case reflect.Uint64:
			if v.Type() == reflect.TypeFor[document.Cell]() {
				v.SetUint(uint64(change(document.Cell(v.Uint()))))
			}
		case reflect.Pointer, reflect.Interface:
			if !v.IsNil() {
				inner := reflect.New(v.Elem().Type())
				inner.Elem().Set(v.Elem())
				walk(inner.Elem())
				if v.Kind() == reflect.Interface {
					inner = inner.Elem()
				}
				v.Set(inner)
			}
		case reflect.Struct:
			for i := range v.NumField() {
				walk(v.Field(i))
			}
		case reflect.Slice, reflect.Array:
			if v.Kind() == reflect.Slice && v.Len() > 0 {
				v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
			}
			for i := range v.Len() {
				walk(v.Index(i))
			}
		}
	}
	walk(reflect.ValueOf(&v).Elem())
	return v
}

// newlyUses reports whether a side names a sheet or palette where the base did not.
func (m *merger) newlyUses(art document.Object, side int) bool {
	i := slices.IndexFunc(keyKinds[:], func(kind keyKind) bool { return kind.of(art) != 0 })
	if i < 0 {
		return false
	}
	names := func(c document.Cell) bool { return keyKinds[i].ofCell(c) == keyKinds[i].of(art) }
	uses := func(in any) (n int) {
		mapCells(in, func(c document.Cell) document.Cell {
			if names(c) {
				n++
			}
			return c
		})
		return n
	}
	for o := range m.sides[side].Walk(document.ID{}) {
		id := o.Head().ID
		if n := uses(o); n > 0 && n > uses(m.sides[base].Object(id)) {
			return true
		}
		for _, at := range m.repainted(id, side) {
			old, now := orEmpty(m.sides[base].Chunk(id, at)), orEmpty(m.sides[side].Chunk(id, at))
			for i, c := range &now.Cells {
				if names(c) && c != old.Cells[i] {
					return true
				}
			}
			if uses(now.Loose) > uses(old.Loose) {
				return true
			}
		}
	}
	return false
}
