package ldtk_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	d "fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

// fuzzer makes random edits that LDtk can hold.
type fuzzer struct {
	*editor
	*rand.Rand
	room, names int
}

func pick[T any](f *fuzzer, items []T) (item T, ok bool) {
	if len(items) == 0 {
		return item, false
	}
	return items[f.IntN(len(items))], true
}

func (f *fuzzer) name() string {
	f.names++
	return fmt.Sprint("New_", f.names)
}

func (f *fuzzer) pickLayer(fits func(*d.Layer) bool) (*d.Layer, bool) {
	return pick(f, slices.DeleteFunc(f.level(f.room).Layers(), func(l *d.Layer) bool { return !fits(l) }))
}

func (f *fuzzer) pickCell(l *d.Layer) image.Point {
	size := world.Frame(f.level(f.room)).Size().Div(l.Grid.Cell.X)
	return image.Pt(f.IntN(max(size.X-2, 1)), f.IntN(max(size.Y-2, 1)))
}

// value returns one for a field of an entity, or of the level if that is nil.
func (f *fuzzer) value(def d.FieldDef, like d.Value, of *d.Entity) d.Value {
	level, v := f.level(f.room), d.Value{Kind: like.Kind}
	sheet, _ := pick(f, level.Sheets())
	switch enum := level.EnumOf(like); {
	case enum != nil:
		return enum.EnumValue(f.IntN(len(enum.Enum.Values)))
	case v.Kind == d.ListValue:
		for range f.IntN(4) {
			v.List = append(v.List, f.value(def, *def.Item, of))
		}
	case v.Kind == d.TextValue:
		v.Text, _ = pick(f, []string{"", "2f", `say "<hi>" \\ é`, "one\ntwo"})
	case v.Kind == d.IntValue:
		v.Int = int64(max(def.Min, 0))
	case v.Kind == d.FloatValue:
		v.Float = max(def.Min, min(def.Max, 0.12345))
	case v.Kind == d.BoolValue:
		v.Bool = f.IntN(2) == 0
	case v.Kind == d.ColorValue:
		v.Color = d.Color{R: uint8(f.Uint32()), B: 7, A: 255}
	case v.Kind == d.FileValue:
		v.File = d.PathOf(f.file).Dir().Resolve("sounds/a b.ogg")
	case v.Kind == d.RefValue && of != nil:
		v.Ref = of.ID
	case v.Kind == d.PointValue && of != nil:
		l := level.LayerOf(of.ID)
		v.Vector = level.Placement(l).ToWorld(l.Grid.Center(f.pickCell(l))).Sub(of.Pos)
	case v.Kind == d.TileValue && sheet != nil:
		v.File, v.Rect = level.Sheets()[0].Tileset.Art(0)
	}
	return v
}

// unreferenced reports whether no field of the world names an object.
func (f *fuzzer) unreferenced(ids ...d.ID) bool {
	named := false
	for room := range f.world.Rooms {
		for _, e := range f.entities(room) {
			e.Fields.Map(func(v d.Value) d.Value {
				named = named || slices.Contains(ids, v.Ref) && !slices.Contains(ids, e.ID)
				return v
			})
		}
	}
	return !named
}

var contentEdits = map[string]func(f *fuzzer, tx *undo.Tx){
	"paint values": func(f *fuzzer, tx *undo.Tx) {
		if l, ok := f.pickLayer(func(l *d.Layer) bool { return l.Kind == d.ValueLayer }); ok {
			for range 6 {
				v, _ := pick(f, l.Values)
				tx.SetCell(l.ID, f.pickCell(l), d.ValueCell(v.Value))
				tx.SetCell(l.ID, f.pickCell(l), 0)
			}
		}
	},
	"paint tiles": func(f *fuzzer, tx *undo.Tx) {
		l, ok := f.pickLayer(func(l *d.Layer) bool { return l.Kind == d.TileLayer && l.Rules == nil })
		if sheets := tx.Level().Sheets(); ok && len(sheets) > 0 {
			tile, at := d.TileCell(sheets[0].Key, d.TileAt(f.IntN(2), f.IntN(2))), f.pickCell(l)
			tx.SetCell(l.ID, at, tile.WithOrient(d.Orient(f.IntN(4))))
			tx.AddLoose(l.ID, at, d.Vec2{}, tile)
		}
	},
	"place": func(f *fuzzer, tx *undo.Tx) {
		l, ok := f.pickLayer(func(l *d.Layer) bool { return l.Kind == d.ObjectLayer })
		if class, some := pick(f, tx.Level().Classes()); ok && some {
			at := tx.Level().Placement(l).ToWorld(l.Grid.Corner(f.pickCell(l)))
			tx.Add(&d.Entity{Node: d.Node{ID: d.NewID(), Parent: l.ID}, Class: class.Name, Pos: at})
		}
	},
	"move": func(f *fuzzer, tx *undo.Tx) {
		if e, ok := pick(f, f.entities(f.room)); ok {
			edit.Move(tx, []d.ID{e.ID}, d.Vec3{float64(tx.Level().LayerOf(e.ID).Grid.Cell.X), 0, 0})
		}
	},
	"delete": func(f *fuzzer, tx *undo.Tx) {
		if e, ok := pick(f, f.entities(f.room)); ok && f.unreferenced(e.ID) {
			tx.Delete(e.ID)
		}
	},
	"set a field": func(f *fuzzer, tx *undo.Tx) {
		if e, ok := pick(f, f.entities(f.room)); ok {
			for _, def := range tx.Level().Class(e.Class).Defs {
				edit.Change(tx, e.ID, func(e *d.Entity) { e.Fields = e.Fields.With(def.Name, f.value(def, def.Default, e)) })
			}
		}
	},
	"set up the level": func(f *fuzzer, tx *undo.Tx) {
		edit.Change(tx, tx.Level().Settings().ID, func(s *d.Settings) {
			s.Background, s.Play.Speed = d.Color{G: uint8(f.Uint32()), A: 255}, float64(f.IntN(99))
			for _, def := range tx.Level().Type("Level").Defs {
				s.Fields = s.Fields.With(def.Name, f.value(def, def.Default, nil))
			}
		})
	},
	"add a layer": func(f *fuzzer, tx *undo.Tx) {
		id := edit.AddLayer(tx, d.LayerKind(f.IntN(3)), d.ID{})
		edit.Change(tx, id, func(l *d.Layer) { l.Name = f.name() })
	},
	"change a layer": func(f *fuzzer, tx *undo.Tx) {
		if l, ok := f.pickLayer(func(l *d.Layer) bool { return l.Kind == d.ObjectLayer || l.Kind == d.TileLayer && l.Rules == nil }); ok {
			edit.Change(tx, l.ID, func(l *d.Layer) {
				l.Name = f.name()
				l.Opacity, l.Hidden = 0.5, !l.Hidden
			})
			edit.Place(tx, []d.ID{l.ID}, d.ID{}, tx.Level().Layers()[len(tx.Level().Layers())-1].ID)
		}
	},
	"delete a layer": func(f *fuzzer, tx *undo.Tx) {
		if l, ok := f.pickLayer(func(l *d.Layer) bool { return l.Kind == d.TileLayer && len(tx.Level().Layers()) > 3 }); ok {
			tx.Delete(l.ID)
		}
	},
	"add a class": func(f *fuzzer, tx *undo.Tx) {
		c := &d.Class{Node: d.Node{ID: d.NewID(), Name: f.name()}, Limit: d.Limit{Count: 2, Scope: d.PerWorld}, BehavesAs: "pickup"}
		c.Script = d.PathOf(f.file).Dir().Resolve("scripts/" + c.Name + ".lua")
		if sheet, ok := pick(f, tx.Level().Sheets()); ok {
			c.Sprite = d.Sprite{Size: d.Vec2{24, 16}, Anchor: d.Vec2{0.5, 1}, Repeat: true, Border: d.Border{Left: 1, Top: 2}}
			c.Sprite.Image, c.Sprite.Rect = sheet.Tileset.Art(d.TileAt(1, 0))
		}
		tx.Add(c)
	},
	"rename a class and a field": func(f *fuzzer, tx *undo.Tx) {
		if old, ok := pick(f, tx.Level().Classes()); ok {
			now := d.Copy(old)
			now.Name, now.Defs = f.name(), slices.Clone(old.Defs)
			if last := len(now.Defs) - 1; last >= 0 && now.Defs[last].Name != now.LookField {
				now.Defs[last].Name = f.name()
			}
			tx.Put(now)
			edit.FollowClass(tx, old, now)
		}
	},
	"declare a field": func(f *fuzzer, tx *undo.Tx) {
		level := tx.Level()
		class, _ := pick(f, append(level.Classes(), level.Type("Level")))
		def := d.FieldDef{Name: f.name()}
		def.Default, _ = pick(f, []d.Value{{Text: "a"}, {Kind: d.IntValue, Int: 4}, {Kind: d.FloatValue}, {Kind: d.FileValue}})
		if enum, ok := pick(f, level.Types()); ok && enum.Kind == d.EnumClass {
			def.Default, def.Item = d.Value{Kind: d.ListValue}, &d.Value{Type: enum.Name}
		}
		edit.Change(tx, class.ID, func(c *d.Class) { c.Defs = append(slices.Clip(c.Defs), def) })
	},
	"add an enum, or a value": func(f *fuzzer, tx *undo.Tx) {
		value := d.EnumValue{Name: f.name(), Color: d.Color{R: 9, A: 255}}
		if enum, _ := pick(f, tx.Level().Types()); enum.Kind == d.EnumClass && !strings.Contains(enum.Name, "Extern") {
			edit.Change(tx, enum.ID, func(c *d.Class) { c.Enum.Values = append(slices.Clip(c.Enum.Values), value) })
		} else {
			tx.Add(&d.Class{Node: d.Node{ID: d.NewID(), Name: f.name()}, Kind: d.EnumClass, Enum: d.Enum{Values: []d.EnumValue{value}}})
		}
	},
	"add a tileset": func(f *fuzzer, tx *undo.Tx) {
		set := &d.Tileset{Image: d.PathOf(f.file).Dir().Resolve(f.name() + ".png"), ImageSize: image.Pt(64, 32), TileSize: image.Pt(16, 16)}
		data := d.Fields{{Name: "data", Value: d.Value{Text: "ice"}}}
		edit.AddSheet(tx, f.name(), set.WithTile(d.Tile{ID: d.TileAt(1, 1), Weight: 1, Fields: data}))
	},
	"edit rules": func(f *fuzzer, tx *undo.Tx) {
		if l, ok := f.pickLayer(rules.Follows); ok {
			rules.ChangeSet(tx, l.Rules.Set, func(r *d.Rules) {
				rule := d.NewRule(rules.NewID(r))
				rule.Pattern[f.IntN(9)], rule.Chance = d.Condition{Kind: d.IsFilled}, 0.1
				rule.Variants = []d.RuleVariant{{Weight: 1, Tiles: []d.RuleTile{{Tile: d.TileAt(1, 0)}}}}
				group := &r.Groups[f.IntN(len(r.Groups))]
				group.Name, group.Rules = f.name(), append(group.Rules[min(1, len(group.Rules)):], rule)
			})
		}
	},
}

var roomEdits = map[string]func(f *fuzzer, room *world.Room){
	"add a room": func(f *fuzzer, like *world.Room) {
		room := world.Room{ID: d.NewID(), Name: f.name(), Rect: world.Beside(like.Rect, world.East, image.Pt(96, 64))}
		f.addRoom(room, rooms.EmptyLike(f.level(f.room), room.ID, room.Rect.Size()))
	},
	"duplicate a room": func(f *fuzzer, like *world.Room) {
		size := world.Frame(f.level(f.room)).Size()
		if size != like.Rect.Size() {
			return
		}
		room := world.Room{ID: d.NewID(), Name: f.name(), Rect: world.Beside(like.Rect, world.West, size)}
		level, err := rooms.CopyOf(f.level(f.room), room.ID)
		f.must(err)
		f.addRoom(room, level)
	},
	"move and rename a room": func(f *fuzzer, room *world.Room) {
		room.Name, room.Rect = f.name(), room.Rect.Add(image.Pt(-32, 0))
		room.Depth = f.IntN(2)
	},
	"resize a room": func(f *fuzzer, room *world.Room) {
		f.edit(f.room, func(tx *undo.Tx) {
			bounds := tx.Level().Settings().Bounds
			edit.Reframe(tx, image.Rectangle{Max: bounds.Max.Add(image.Pt(3, 0))})
		})
		room.Rect = world.Frame(f.level(f.room)).Add(room.Rect.Min)
	},
	"delete a room": func(f *fuzzer, room *world.Room) {
		var ids []d.ID
		for _, e := range f.entities(f.room) {
			ids = append(ids, e.ID)
		}
		if f.room > 0 && f.unreferenced(ids...) {
			f.world.Rooms = slices.Delete(f.world.Rooms, f.room, f.room+1)
		}
	},
}
