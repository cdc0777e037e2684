package game_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/internal/testkit/leveltest"
)

// orchardWith plays the example with one source in the place of all its scripts.
func orchardWith(t *testing.T, source string) *game.Run {
	read := func(document.Path) ([]byte, error) { return []byte(source), nil }
	return start(t, example(t, "orchard"), game.Options{Play: play.Options{Source: play.Source{ReadScript: read}}})
}

func TestADialogueIsDrawnClearOfThePlayer(t *testing.T) {
	for _, y := range []string{"240", "60"} {
		r := orchardWith(t, `function on_start(self)
			if self.name == "Farmer" then
				game.player():teleport{x = 200, y = `+y+`}
				game.player():talk{speaker = "Farmer", pages = {"Well?"}, choices = {"Yes", "No"}}
			end
		end`)
		var hud game.HUD
		picture := image.NewRGBA(image.Rect(0, 0, 800, 500))
		leveltest.Same(t, "error", hud.Draw(picture, r, 0, 1), nil)
		feet, _ := r.Camera(0, picture.Rect.Size(), 1).Project(r.Game.Player(0).Pos)
		leveltest.Same(t, "what covers the player", picture.RGBAAt(int(feet[0]), int(feet[1])-8).A, 0)
		leveltest.Same(t, "a box at the top", picture.RGBAAt(400, 60).A > 200, y == "240")
		leveltest.Same(t, "a box at the bottom", picture.RGBAAt(400, 440).A > 200, y == "60")
	}
}

func TestACameraGlidesToWhereAScriptSendsIt(t *testing.T) {
	r := orchardWith(t, `function on_start(self) camera.move_to({x = 500, y = 150}, 1) end`)
	size := image.Pt(640, 360)
	from := r.Camera(0, size, 1).Target[0]
	pass(r, 0.5)
	if x := r.Camera(0, size, 1).Target[0]; x < from+100 || x > 450 {
		t.Errorf("halfway from %v to 500, the camera is at %v", from, x)
	}
	pass(r, 0.6)
	leveltest.Same(t, "where it ends", r.Camera(0, size, 1).Target[0], 500)
}
