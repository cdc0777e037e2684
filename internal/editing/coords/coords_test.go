package coords_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/undo"
)

type vec = document.Vec3

// levelWith returns a level of one object layer that is moved 32 right and 16 down, and holds e.
func levelWith(t rapid.TB, plane document.Plane, grid document.Grid, e *document.Entity) *document.Level {
	settings := document.NewSettings(document.NewID())
	settings.Plane, settings.Grid = plane, grid
	layer := document.NewLayer(document.NewID(), document.ObjectLayer, "Objects", settings)
	layer.Origin = plane.ToWorld(document.Vec2{32, 16})
	e.ID, e.Parent = document.NewID(), layer.ID
	history := undo.New(document.NewLevel(settings))
	err := history.Do("Add", func(tx *undo.Tx) error {
		tx.Put(layer)
		tx.Put(e)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return history.Level()
}

var square = document.Grid{Cell: image.Pt(16, 16)}

func TestPositionsReadAsInTheMapsOwnEditor(t *testing.T) {
	for _, c := range []struct {
		plane document.Plane
		grid  document.Grid
		world vec
		want  string
	}{
		{document.Floor, square, vec{132, -224, 5}, "100, 208 (cell 6, 13)"},
		{document.Wall, square, vec{132, 0, -224}, "100, 208 (cell 6, 13)"},
		{document.Floor, document.Grid{Kind: document.Isometric, Cell: image.Pt(64, 32)}, vec{96, -96, 0}, "112, 48 (cell 3, 1)"},
	} {
		e := &document.Entity{}
		if got := coords.Flat(levelWith(t, c.plane, c.grid, e), e.ID).Describe(c.world); got != c.want {
			t.Errorf("%v reads %q, want %q", c.world, got, c.want)
		}
	}
	if got := (coords.Frame{}).Describe(vec{1, -2.26, 3}); got != "1, -2.3, 3" {
		t.Errorf("a point of the world reads %q", got)
	}
}

func TestWhatIsTypedIsWhatIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := &document.Entity{}
		grid := document.Grid{Kind: document.GridKind(rapid.IntRange(0, 2).Draw(t, "grid")), Cell: image.Pt(62, 30)}
		frame := coords.Flat(levelWith(t, document.Plane(rapid.IntRange(0, 1).Draw(t, "plane")), grid, e), e.ID)
		var typed vec
		for axis := range typed {
			typed[axis] = float64(rapid.IntRange(-1e5, 1e5).Draw(t, "tenths")) / 10
		}
		if got := frame.Position(frame.WorldPosition(typed)); got != typed {
			t.Fatalf("typed %v, and read %v", typed, got)
		}
	})
}

func TestAnEntityThatStandsOnALineIsInTheCellAboveIt(t *testing.T) {
	e := &document.Entity{Pos: vec{48, 0, -64}, Sprite: document.Sprite{Image: "/coin.png", Anchor: document.Vec2{0, 1}}}
	level := levelWith(t, document.Wall, square, e)
	if got := coords.Flat(level, e.ID).CellOf(level, e); got != image.Pt(1, 2) {
		t.Errorf("it is in %v", got)
	}
}

func TestRotationSetsTheOneAngleThatTurnsTheEntity(t *testing.T) {
	coin := &document.Entity{Sprite: document.Sprite{Image: "/coin.png"}}
	start := &document.Entity{Class: "player_start"}
	for e, want := range map[*document.Entity][2]float64{coin: {0, 90}, start: {270, 0}} {
		level := levelWith(t, document.Floor, square, e)
		turned := *e
		coords.SetRotation(level, &turned, 90)
		if got := [2]float64{turned.Yaw, turned.Roll}; got != want || coords.Rotation(level, &turned) != 90 {
			t.Errorf("%q has yaw and roll %v, want %v", e.Class, got, want)
		}
	}
}
