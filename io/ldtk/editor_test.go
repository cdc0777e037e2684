package ldtk_test

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/ldtk"
	"fio-editor/undo"
)

// editor edits a project as the window does: it reads rooms on demand, and shares the definitions of the room that was edited.
type editor struct {
	*testing.T
	file    string
	world   *world.World
	store   world.Store
	rooms   map[d.ID]*undo.History
	changed map[d.ID]bool
	last    *d.Level
}

func openEditor(t *testing.T, file string) *editor {
	t.Helper()
	w, store, _, err := ldtk.OpenWorld(file)
	if err != nil {
		t.Fatal(err)
	}
	return &editor{T: t, file: file, world: w.Clone(), store: store, rooms: map[d.ID]*undo.History{}, changed: map[d.ID]bool{}}
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) level(room int) *d.Level {
	e.Helper()
	r := e.world.Rooms[room]
	if e.rooms[r.ID] == nil {
		level, _, err := e.store.Read(r, nil)
		e.must(err)
		e.attach(r.ID, level)
	}
	return e.rooms[r.ID].Level()
}

func (e *editor) attach(room d.ID, level *d.Level) {
	if e.last != nil {
		level.Apply(e.store.(world.Sharer).Share(e.last, level))
	}
	e.rooms[room] = undo.New(level)
	e.rooms[room].Derive(new(rules.Deriver).Derive)
}

func (e *editor) edit(room int, change func(tx *undo.Tx)) {
	e.Helper()
	e.level(room)
	id := e.world.Rooms[room].ID
	e.must(e.rooms[id].Do("Edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	}))
	e.share(id)
}

func (e *editor) share(from d.ID) {
	e.changed[from], e.last = true, e.rooms[from].Level()
	for _, other := range e.rooms {
		other.Level().Apply(e.store.(world.Sharer).Share(e.last, other.Level()))
	}
}

func (e *editor) addRoom(room world.Room, level *d.Level) {
	room.File = e.store.FileFor(e.world, room.Name, world.Room{})
	e.world.Rooms = append(e.world.Rooms, room)
	e.world.Arrange()
	e.attach(room.ID, level)
	e.changed[room.ID] = true
}

func (e *editor) changes() world.Changes {
	c := world.Changes{World: e.world.Clone(), Levels: map[d.ID]*d.Level{}}
	for _, r := range e.world.Rooms {
		if e.changed[r.ID] {
			c.Levels[r.ID] = e.rooms[r.ID].Level().Snapshot()
		}
	}
	return c
}

// save saves what loses nothing, and returns the names of the files that were written.
func (e *editor) save() (names []string) {
	e.Helper()
	leveltest.Same(e, "losses", e.store.Losses(e.changes()), nil)
	written, err := e.store.Save(e.changes())
	e.must(err)
	clear(e.changed)
	for _, file := range written {
		names = append(names, file.Base())
	}
	return names
}

func (e *editor) layer(room int, name string) *d.Layer {
	layers := e.level(room).Layers()
	return layers[slices.IndexFunc(layers, func(l *d.Layer) bool { return l.Name == name })]
}

func (e *editor) entities(room int) (list []*d.Entity) {
	for o := range e.level(room).Walk(d.ID{}) {
		if entity, ok := o.(*d.Entity); ok {
			list = append(list, entity)
		}
	}
	return list
}

// expectReopensEqual opens the file again, and compares all that a project can hold.
func (e *editor) expectReopensEqual() {
	e.Helper()
	got, want := openEditor(e.T, e.file).describe(), e.describe()
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i] != want[i] {
			e.Fatalf("it reopens with\n%.600s\nin place of\n%.600s", got[min(i, len(got)-1)], want[min(i, len(want)-1)])
		}
	}
}

func (e *editor) describe() (lines []string) {
	say := func(a ...any) { lines = append(lines, fmt.Sprintln(a...)) }
	rooms := slices.Clone(e.world.Rooms)
	several := !e.store.Traits().Layouts
	if several { // worlds are listed one by one, and placed anew below each other
		slices.SortFunc(rooms, func(a, b world.Room) int { return a.ID.Compare(b.ID) })
	}
	for _, room := range rooms {
		level := e.level(e.world.Index(room.ID))
		if several {
			room.Rect = room.Rect.Sub(image.Pt(0, room.Rect.Min.Y))
		}
		say("room", room.ID, room.Name, room.Rect, room.Depth, level.Settings().Background, level.Settings().Play)
		say("fields", describeFields(level.Type("Level"), level.Settings().Fields))
		for _, sheet := range level.Sheets() {
			say("tileset", sheet.Name, sheet.Tileset.Image, sheet.Tileset.TileSize, sheet.Tileset.Tiles)
		}
		var classes []string
		for _, c := range slices.Concat(level.Classes(), level.Types()) {
			text := fmt.Sprintln("class", c.Name, c.Kind, c.Description, c.Sprite, c.LookField, c.Limit, c.Enum, c.BehavesAs, c.Script)
			for _, def := range c.Defs {
				text += fmt.Sprintln(def.Name, def.Default, def.Item, def.Min, def.Max, def.Lines)
			}
			classes = append(classes, text)
		}
		lines = append(lines, slices.Sorted(slices.Values(classes))...)
		for _, l := range level.Layers() {
			say("layer", l.Name, l.Kind, l.Grid, l.Opacity, l.Hidden, l.Values, l.Image)
			if l.Rules != nil {
				say("rules", l.Rules.Seed, l.Rules.Optional, level.Layer(l.Rules.Source) != nil, d.Find[*d.RuleSet](level, l.Rules.Set).Rules.Groups)
			}
			lines = append(lines, describeCells(level, l)...)
			for _, id := range level.Children(l.ID) {
				entity := level.Entity(id)
				say("entity", id, entity.Class, entity.Pos.Add(d.Vec3{}), level.SpriteOf(entity))
				say("fields", describeFields(level.Class(entity.Class), entity.Fields))
			}
		}
	}
	return lines
}

func describeFields(class *d.Class, own d.Fields) (text string) {
	for _, def := range class.Defs {
		v, set := own.Get(def.Name)
		if !set {
			v = def.Default
		}
		text += fmt.Sprint(def.Name, "=", v, " ")
	}
	return strings.ReplaceAll(text, "-0 ", "0 ")
}

// describeCells lists what a layer shows, and where. Which cell an off-grid tile is stored on does not count.
func describeCells(level *d.Level, l *d.Layer) (lines []string) {
	say := func(at image.Point, offset d.Vec2, c d.Cell, fade uint8) {
		what := fmt.Sprint(c.Value())
		if !c.IsValue() {
			what = fmt.Sprint(level.Sheet(c.Sheet()).Name, c.Tile().Place(), c.Orient(), fade)
		}
		lines = append(lines, fmt.Sprint(l.Name, l.Grid.Corner(at).Add(offset).Add(l.Plane.ToPicture(l.Origin)), what))
	}
	for p, c := range level.Cells(l.ID) {
		say(p, d.Vec2{}, c, 0)
	}
	for _, at := range level.ChunkPositions(l.ID) {
		for _, t := range level.Chunk(l.ID, at).Loose {
			say(at.Cell(t.Index), t.Offset, t.Cell, t.Fade)
		}
	}
	slices.Sort(lines)
	return lines
}

// copied returns a copy of a project, in a copy of its folder.
func copied(t *testing.T, file string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(file))); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, filepath.Base(file))
}

// projectFiles returns the content of a project's file and of its level files.
func projectFiles(t *testing.T, file string) map[string]string {
	t.Helper()
	files := map[string]string{filepath.Base(file): leveltest.ReadFile(t, file)}
	dir := strings.TrimSuffix(file, ".ldtk")
	levels, _ := fs.Glob(os.DirFS(dir), "*.ldtkl")
	for _, name := range levels {
		files[name] = leveltest.ReadFile(t, filepath.Join(dir, name))
	}
	return files
}
