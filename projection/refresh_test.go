package projection_test

import (
	"image"
	"slices"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
)

func TestARepaintedImageTouchesNoRowAndAResizedOneResizesItsSprites(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	s.Images["a"] = drawtest.Plain(8, 8, drawtest.Red)
	s.Sprite(layer.ID, "a", d.Vec3{})
	s.Box(layer.ID, "a", d.Vec3{}, d.Vec3{8, 8, 8})
	stamps := func() []uint64 { return slices.Concat(s.Tables.Entities.Stamp, s.Tables.Brushes.Stamp) }
	before := stamps()
	if s.Tables.Refresh(s.Level) {
		t.Error("nothing has changed, and it says that something has")
	}

	s.Images["a"] = drawtest.Plain(8, 8, drawtest.Blue)
	picture := s.Tables.Brushes.Faces[0][0].Picture
	if !s.Tables.Refresh(s.Level) || s.Tables.Art.Pictures[picture].Image != s.Images["a"] {
		t.Error("the new image was not taken in")
	}
	leveltest.Same(t, "the rows' stamps", stamps(), before)

	s.Images["a"] = drawtest.Plain(40, 8, drawtest.Blue)
	if !s.Tables.Refresh(s.Level) || s.Tables.Entities.Card[0].U[0] != 40 {
		t.Errorf("the sprite is %v", s.Tables.Entities.Card[0])
	}
}

func TestANewSizeModelOrTilesetTouchesOnlyTheRowsThatShowIt(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer).ID
	for _, name := range []d.Path{"a", "b", "strip"} {
		s.Images[name] = drawtest.Plain(8, 8, drawtest.Red)
	}
	key := s.AddSheet(&d.Tileset{Image: "strip", TileSize: image.Pt(8, 8)}).Key
	users := map[string]*d.Entity{
		"a":     s.Sprite(layer, "a", d.Vec3{}),
		"b":     s.Sprite(layer, "b", d.Vec3{}),
		"tile":  s.Sprite(layer, "", d.Vec3{}, func(e *d.Entity) { e.Sprite.Tile = d.TileCell(key, d.TileAt(1, 0)) }),
		"red":   s.Thing(layer, "prop", d.Vec3{}, "model", "red.obj"),
		"green": s.Thing(layer, "prop", d.Vec3{}, "model", "green.obj"),
	}
	s.Box(layer, "a", d.Vec3{}, d.Vec3{8, 8, 8})
	for _, c := range []struct {
		user   string
		change func()
	}{
		{"a", func() { s.Images["a"] = drawtest.Plain(9, 9, drawtest.Red) }},
		{"tile", func() { s.Images["strip"] = drawtest.Plain(32, 8, drawtest.Red) }},
		{"red", func() { s.Models["red.obj"] = drawtest.Wedge(drawtest.Blue) }},
		{"tile", func() {
			drawtest.Change(s, s.Level.Sheet(key), func(o *d.Sheet) { o.Tileset = &d.Tileset{Image: "strip", TileSize: image.Pt(4, 4)} })
		}},
	} {
		entities := slices.Clone(s.Tables.Entities.Stamp)
		brushes := slices.Clone(s.Tables.Brushes.Stamp)
		sheets := s.Tables.Art.SheetStamp
		c.change()
		s.Tables.Refresh(s.Level)
		var touched []string
		for name, e := range users {
			if slot := s.Slot(e); s.Tables.Entities.Stamp[slot] != entities[slot] {
				touched = append(touched, name)
			}
		}
		leveltest.Same(t, "entities", touched, []string{c.user})
		leveltest.Same(t, "brushes", s.Tables.Brushes.Stamp, brushes)
		leveltest.Same(t, "whether cells are drawn anew", s.Tables.Art.SheetStamp != sheets, c.user == "tile")
	}
}

func TestNewClassesTouchOnlyTheEntitiesWhoseClassDiffers(t *testing.T) {
	s := drawtest.New(t)
	share := func(barrel d.Color) {
		s.Tables.Reconcile(s.Level, s.Level.ShareClasses([]*d.Class{
			{Node: d.Node{Name: "crate"}, Color: drawtest.Red}, {Node: d.Node{Name: "barrel"}, Color: barrel},
		}))
	}
	share(drawtest.Red)
	layer := s.Layer(d.ObjectLayer).ID
	s.Thing(layer, "crate", d.Vec3{})
	s.Thing(layer, "barrel", d.Vec3{})
	e := &s.Tables.Entities
	before := slices.Clone(e.Stamp)
	share(drawtest.Blue)
	leveltest.Same(t, "colours", e.Color, []d.Color{drawtest.Red, drawtest.Blue})
	leveltest.Same(t, "resolved again", []bool{e.Stamp[0] != before[0], e.Stamp[1] != before[1]}, []bool{false, true})
}
