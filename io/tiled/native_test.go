package tiled_test

import (
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/io/tiled"
)

// born is a level of our own with a sheet, a tile layer and an object layer.
type born struct {
	*d.Level
	sheet         *d.Sheet
	tiles, things *d.Layer
	file          string
}

func newBorn(t *testing.T, adjust func(*d.Settings)) born {
	t.Helper()
	dir, s := t.TempDir(), d.NewSettings(d.NewID())
	s.Bounds = image.Rect(0, 0, 4, 3)
	adjust(s)
	writeImage(t, dir, "art.png", 64, 32)
	b := born{
		Level: d.NewLevel(s), file: filepath.Join(dir, "a.tmx"),
		sheet: &d.Sheet{
			Node: d.Node{Name: "art"}, Key: 1, Tileset: &d.Tileset{Image: d.PathOf(dir).Resolve("art.png"), TileSize: image.Pt(16, 16)},
		},
		tiles: d.NewLayer(d.ID{}, d.TileLayer, "tiles", s), things: d.NewLayer(d.ID{}, d.ObjectLayer, "things", s),
	}
	for _, o := range []d.Object{b.sheet, b.tiles, b.things} {
		add(b.Level, o)
	}
	return b
}

func usual(*d.Settings) {}

func TestWhatPlayNeedsComesBack(t *testing.T) {
	b := newBorn(t, func(s *d.Settings) { s.Plane = d.Wall })
	door := &d.Entity{
		Node: d.Node{Parent: b.things.ID, Name: "door", Fields: d.Fields{
			{Name: "travel", Value: d.Value{Kind: d.VectorValue, Vector: d.Vec3{0, 0.5, 32}}},
		}},
		Class: "door", Pos: d.Vec3{8, -3, -40}, Yaw: 90, Sprite: d.Sprite{Tile: d.TileCell(1, 2), Anchor: d.Vec2{0.5, 1}},
	}
	add(b.Level, door)
	change(b.Level, door, func(e *d.Entity) {
		e.Wires = []d.Wire{
			{Output: "OnOpen", Target: door.ID, Input: "Close", Delay: 2, Once: true}, {Output: "OnClose", TargetName: "x", Parameter: "3"},
		}
	})
	change(b.Level, b.sheet, func(s *d.Sheet) {
		s.Tileset = s.Tileset.WithTile(d.Tile{Weight: 1, Collision: d.SolidTile}).WithTile(d.Tile{ID: 1, Weight: 1, Collision: d.OneWay})
	})
	for _, file := range []string{b.file, strings.TrimSuffix(b.file, "x") + "j"} {
		equal(t, "losses", levelfile.Losses(b.Level, file), nil)
		save(t, b.Level, file)
		c := contentOf(open(t, file))
		got, want := c.Entities[0], d.Copy(b.Entity(door.ID))
		want.ID = got.ID
		want.Parent = got.Parent
		want.Extra = got.Extra
		want.Wires = slices.Clone(want.Wires)
		want.Wires[0].ID = got.Wires[0].ID
		want.Wires[0].Target = got.ID
		want.Wires[1].ID = got.Wires[1].ID
		want.Sprite.Tile, want.Sprite.Size = d.TileCell(c.Sheets[0].Key, 2), d.Vec2{16, 16}
		equal(t, "entity", got, want)
		equal(t, "plane", c.Settings.Plane, d.Wall)
		equal(t, "tiles", c.Sheets[0].Tileset.Tiles, b.Tileset(1).Tiles)
	}
}

func TestWhatAMapCannotHoldIsSaidAndApproached(t *testing.T) {
	tile := d.TileCell(1, 1)
	for _, c := range []struct {
		loss, written string
		edit          func(b born)
	}{
		{"the heights of cells are left out", "0,2,0,0,", func(b born) { paint(b.Level, b.tiles, image.Pt(1, 0), tile.WithHeight(2)) }},
		{"stacked tiles get layers of their own", `name="tiles 2"`, func(b born) {
			paint(b.Level, b.tiles, image.Point{}, tile, d.LooseTile{Cell: tile})
		}},
		{"those off the grid become tile objects", `gid="2" x="3" y="20" width="16"`, func(b born) {
			paint(b.Level, b.tiles, image.Point{}, 0, d.LooseTile{Cell: tile, Offset: d.Vec2{3, 4}})
		}},
		{"another grid than the level's become tile objects", `gid="2" x="8" y="8"`, func(b born) {
			change(b.Level, b.tiles, func(l *d.Layer) { l.Grid.Cell = image.Pt(8, 8) })
			paint(b.Level, b.tiles, image.Pt(1, 0), tile)
		}},
		{"the map becomes infinite", `<chunk x="-16" y="0"`, func(b born) {
			change(b.Level, b.tiles, func(l *d.Layer) { l.Bounds = image.Rectangle{} })
			paint(b.Level, b.tiles, image.Pt(-1, 0), tile)
		}},
		{"everything is moved", `x="33" y="16"`, func(b born) {
			change(b.Level, b.Settings(), func(s *d.Settings) { s.Bounds.Min = image.Pt(-2, -1) })
			add(b.Level, &d.Entity{Node: d.Node{Parent: b.things.ID}, Pos: d.Vec3{1, 0, 0}})
		}},
		{"values become coloured tiles", `<property name="value" type="int" value="7"/>`, func(b born) {
			change(b.Level, b.tiles, func(l *d.Layer) { l.Kind = d.ValueLayer })
			paint(b.Level, b.tiles, image.Point{}, d.ValueCell(7))
		}},
		{"lie past its right edge", "0,0,0,0,", func(b born) { paint(b.Level, b.tiles, image.Point{}, d.TileCell(1, 9)) }},
		{"groups are left out", `<object id="1" name="in" x="0" y="0" visible="0">`, func(b born) {
			group := &d.Group{Node: d.Node{Parent: b.things.ID, Hidden: true}}
			add(b.Level, group)
			add(b.Level, &d.Entity{Node: d.Node{Parent: group.ID, Name: "in"}})
		}},
		{"entities come back unlocked", `<image source="a.art/`, func(b born) {
			add(b.Level, &d.Entity{Node: d.Node{Parent: b.things.ID, Locked: true}, Sprite: d.Sprite{Image: "builtin:art/sprites.png"}})
		}},
		{"control characters", "name=\"a\ufffd\"", func(b born) { change(b.Level, b.tiles, func(l *d.Layer) { l.Name = "a\x01" }) }},
	} {
		b := newBorn(t, usual)
		c.edit(b)
		holds(t, strings.Join(levelfile.Losses(b.Level, b.file), "\n"), c.loss)
		holds(t, strings.Replace(save(t, b.Level, b.file), `<image width="128" height="80" source`, "<image source", 1), c.written)
		if _, warnings, err := tiled.ReadMap(b.file); err != nil || len(warnings) > 0 {
			t.Errorf("%s: %v %q", c.loss, err, warnings)
		}
	}
}

func TestAFramedImageIsRedrawnAsItLooks(t *testing.T) {
	b := newBorn(t, usual)
	l := d.NewLayer(d.ID{}, d.ImageLayer, "Sky", b.Settings())
	l.Image = b.sheet.Tileset.Image
	l.Frame = d.Vec2{200, 30}
	l.ImageOffset = d.Vec2{0, 4}
	l.ImageScale = d.Vec2{0.5, 0.5}
	l.WrapX = d.WrapRepeat
	add(b.Level, l)
	holds(t, strings.Join(levelfile.Losses(b.Level, b.file), "\n"), "become new pictures")
	holds(t, save(t, b.Level, b.file), `name="Sky">`, `<image source="a.art/sky.png" width="200" height="30"/>`)
	m, err := png.Decode(strings.NewReader(leveltest.ReadFile(t, filepath.Join(filepath.Dir(b.file), "a.art", "sky.png"))))
	if err != nil {
		t.Fatal(err)
	}
	for y, want := range map[int]bool{3: false, 4: true, 19: true, 20: false} {
		_, _, _, alpha := m.At(199, y).RGBA()
		equal(t, fmt.Sprint("art in row ", y), alpha != 0, want)
	}
}

func TestCellsOfASharedTilesetThatWasNeverReadAreNotGuessed(t *testing.T) {
	b := newBorn(t, usual)
	change(b.Level, b.sheet, func(s *d.Sheet) { s.Tileset, s.File = nil, "/lost/art.fiotiles" })
	paint(b.Level, b.tiles, image.Point{}, d.TileCell(1, d.TileAt(1, 1)))
	leveltest.WantError(t, levelfile.Save(b.Level, b.file), "a.tmx: ", "art.fiotiles cannot be read, so its tiles cannot be numbered")
}

func TestAnyLevelGivesAMapThatOpens(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		level, file := leveltest.Level(r), filepath.Join(dir, rapid.SampledFrom([]string{"a.tmx", "a.tmj"}).Draw(r, "file"))
		levelfile.Losses(level, file)
		if err := levelfile.Save(level, file); err != nil {
			if !strings.Contains(err.Error(), "cannot be numbered") {
				r.Fatal(err)
			}
			return
		}
		if _, _, err := tiled.ReadMap(file); err != nil {
			r.Fatal(err)
		}
	})
}
