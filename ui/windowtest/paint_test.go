package windowtest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"fio-editor/document"
)

func TestPaintPlaceUndoSaveAndReopen(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.pickTile(coral)
	e.Drag(1, e.cell(1, 1), e.cell(5, 1))
	e.AwaitTitle("*beach.tmx")
	e.Drag(1, e.cell(1, 3), e.cell(2, 3))
	e.park()
	e.AwaitColor("the middle of the first stroke", e.cell(3, 1), coral)
	e.AwaitColor("the second stroke", e.cell(2, 3), coral)
	e.Keys("ctrl+z")
	e.AwaitColor("the second stroke to be undone", e.cell(2, 3), sand)

	e.Keys("n")
	e.Click(1, e.cell(6, 6))
	e.Keys("Escape", "Escape")
	e.park()
	e.Await("the entity's icon", func() bool { return e.Picture().At(e.cell(6, 6).X, e.cell(6, 6).Y) != sand })
	e.saveAs("beach.fio")
	e.Keys("ctrl+q")
	must(t, e.AwaitEnd())

	level := s.saved("beach.fio")
	ground := level.Layers()[0].ID
	for p, c := range level.Cells(ground) {
		want := document.TileAt(0, 0)
		if p.In(image.Rect(1, 1, 6, 2)) {
			want = document.TileAt(1, 0)
		}
		if c.Tile() != want {
			t.Errorf("cell %v has tile %v", p, c.Tile().Place())
		}
	}
	// A prop stands at the foot of its cell.
	if placed := all[*document.Entity](level); len(placed) != 1 || placed[0].Pos != (document.Vec3{104, -112, 0}) {
		t.Errorf("saved the entities %+v", placed)
	}

	e = s.open("beach.fio")
	e.AwaitColor("the stroke after reopening", e.cell(5, 1), coral)
	if got := e.Picture().At(e.cell(6, 6).X, e.cell(6, 6).Y); got == sand {
		t.Error("the entity does not show after reopening")
	}
}

func TestTheViewIsSharpAndPicksExactly(t *testing.T) {
	for _, scale := range []int{1, 2} {
		t.Run(fmt.Sprint("scale ", scale), func(t *testing.T) {
			e := newFixture(t, scale).open("beach.tmx")
			e.pickTile(mint)
			e.Click(1, e.corner(2, 2))                     // the first pixel of one cell
			e.Click(1, e.corner(4, 3).Sub(image.Pt(1, 1))) // and the last of the next
			e.park()
			want := image.Rectangle{Min: e.corner(2, 2), Max: e.corner(4, 3)}
			e.Await("exactly two cells of mint", func() bool {
				got, count := e.Find(mint, e.views())
				return got == want && count == want.Dx()*want.Dy()
			})
			if _, count := e.Find(sand, want.Inset(-2)); count != want.Inset(-2).Dx()*want.Inset(-2).Dy()-want.Dx()*want.Dy() {
				t.Error("the tiles' edges are blurred")
			}
		})
	}
}

func TestAStrokeShowsInEveryViewDuringTheDrag(t *testing.T) {
	e := newFixture(t, 1).open("beach.tmx")
	e.pickTile(coral)
	e.Keys("alt+3")
	left := e.views()
	left.Max.X = (left.Min.X + left.Max.X) / 2
	right := image.Rect(left.Max.X+4, left.Min.Y, e.views().Max.X, left.Max.Y)
	upper, lower := right, right
	upper.Max.Y, lower.Min.Y = (right.Min.Y+right.Max.Y)/2, (right.Min.Y+right.Max.Y)/2
	shows := func(c color.RGBA, want bool) func() bool {
		return func() bool {
			_, above := e.Find(c, upper)
			_, below := e.Find(c, lower)
			return (above > 0) == want && (below > 0) == want
		}
	}
	e.Await("the 3D and Isometric views", shows(sand, true))
	middle := left.Min.Add(left.Max).Div(2)
	e.Move(middle)
	e.Do("mousedown 1")
	e.Move(middle.Add(image.Pt(90, 0)))
	e.Await("the stroke in the other views", shows(coral, true))
	e.Keys("Escape")
	e.Do("mouseup 1")
	e.Await("Esc to take it back", shows(coral, false))
	e.AwaitTitle("beach.tmx")
}

func TestUnsavedWorkIsNotClosedWithoutAsking(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.saveAs("beach.fio")
	e.Keys("e")
	e.Click(1, e.cell(3, 3))
	e.AwaitTitle("*beach.fio")
	e.Keys("ctrl+q", "Escape", "ctrl+z")
	e.AwaitTitle("beach.fio")
	e.Keys("ctrl+y", "ctrl+q", "Return")
	must(t, e.AwaitEnd())
	if level := s.saved("beach.fio"); !level.Cell(level.Layers()[0].ID, image.Pt(3, 3)).Empty() {
		t.Error("answering Save did not save")
	}
}

func TestADamagedFileLeavesTheOpenLevelAlone(t *testing.T) {
	s := newFixture(t, 1)
	s.write("damaged.fio", `{"format": "fio-level", "version": 1, "layers": [`)
	e := s.open("beach.tmx")
	e.pickTile(coral)
	e.Click(1, e.cell(0, 4))
	e.park()
	e.Keys("ctrl+o")
	e.Type(s.path("damaged.fio"))
	e.Keys("Return")
	// The message is lower than the file chooser, and dims the window too.
	e.Await("the message", func() bool {
		got := e.Picture().RGBAAt(e.cell(4, 7).X, e.cell(4, 7).Y)
		return got != sand && got.R > got.B+30
	})
	e.Keys("Return")
	e.AwaitColor("the painted cell", e.cell(0, 4), coral)
	e.AwaitTitle("*beach.tmx")
}

func TestWithoutOpenGL33TheWindowSaysSoAndLives(t *testing.T) {
	s := newFixture(t, 1)
	e := s.start([]string{"MESA_GL_VERSION_OVERRIDE=2.1"}, s.path("beach.tmx"))
	e.AwaitTitle("beach.tmx")
	e.Await("a message in place of the view", func() bool {
		_, count := e.Find(color.RGBA{R: 0x17, G: 0x19, B: 0x1c, A: 255}, e.views())
		all := e.views().Dx() * e.views().Dy()
		return count > all*9/10 && count < all-500
	})
	e.saveAs("beach.fio")
	e.Keys("ctrl+q")
	must(t, e.AwaitEnd())
}

func TestTheLayoutIsRemembered(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.Drag(2, e.cell(4, 4), e.cell(4, 4).Add(image.Pt(37, 11)))
	moved := e.ground.Add(image.Pt(37, 11))
	e.Await("the view to pan", func() bool {
		got, _ := e.Find(sand, e.views())
		return got == moved
	})
	e.command("minimap")
	e.Keys("ctrl+q")
	must(t, e.AwaitEnd())
	e = s.open("beach.tmx")
	if e.ground != moved {
		t.Errorf("the map is at %v, and was at %v", e.ground, moved)
	}
	settings, err := os.ReadFile(s.path("config/fio-editor/settings.json"))
	must(t, err)
	if !strings.Contains(string(settings), `"Minimap"`) {
		t.Errorf("the settings are %s", settings)
	}
}
