package ui

import (
	"fmt"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/problems"
	"fio-editor/undo"
)

func (h *harness) playersRoom() string { return h.Player.Run().Game.Here().Place().Name }

func (h *harness) entityNamed(name string) *document.Entity {
	for o := range h.Doc().Level().Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Name == name {
			return e
		}
	}
	h.t.Fatalf("%s has no entity %q", h.Doc().Name(), name)
	return nil
}

// editsReach checks that Esc brings the players' level to the front, and that an edit of one of its entities reaches the game.
func (h *harness) editsReach(level, entity string) {
	h.t.Helper()
	h.Player.Escape()
	h.settle()
	h.settle()
	leveltest.Same(h.t, "the level in front", h.Doc().Name(), level)
	id := h.entityNamed(entity).ID
	h.Work.Edit("Delete", func(tx *undo.Tx) { edit.Delete(tx, []document.ID{id}) })
	h.settle()
	leveltest.Same(h.t, "in the game", h.Player.Run().Game.Live(id) != nil, false)
}

func TestAWorldPlaysFromItsStartAndThePlayersRoomIsEdited(t *testing.T) {
	h := openExample(t, "undercroft.fioworld")
	wd := h.Work.World()
	hall := wd.World().Rooms[2]
	wd.Open(wd.World().Rooms[4].ID)
	h.settle()
	h.run("play.toggle")
	leveltest.Same(t, "the first room", h.playersRoom(), "Gate")
	h.Player.Command("teleport " + document.ID{}.Derive("example undercroft Hall").Derive("Hall shrine").String())
	h.settle()
	leveltest.Same(t, "the room in hand while the game has the keys", h.Doc().Name(), "grotto.fio")
	h.editsReach("hall.fio", "Sealed door")
	h.Player.Stop()

	// The start is in the coordinates of the room in hand, and lies in the room to its right.
	beyond := document.Vec3{float64(hall.Rect.Dx() + 40), 0, -230}
	leveltest.Same(t, "error", h.Player.Start(game.Options{Play: play.Options{Start: &play.Start{Pos: beyond}}}), nil)
	leveltest.Same(t, "the room under the pointer", h.playersRoom(), "Sanctum")
	leveltest.Same(t, "the place in it", h.Player.Run().Game.Player(0).Pos[0], 40)
	err := h.Player.Start(game.Options{Play: play.Options{Start: &play.Start{Pos: document.Vec3{0, 0, 9000}}}})
	leveltest.WantError(t, err, "not over a room")
}

func TestAnArrivalIsPickedFromAnotherLevelWithoutAWorld(t *testing.T) {
	const level = `{"format": "fio-level", "version": 1, "id": %q, "layers": [{"type": "objectLayer", "children": [%s]}]}`
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "cellar.fio", fmt.Sprintf(level, document.NewID(),
		`{"type": "entity", "class": "prop", "name": "Barrel"}, {"type": "entity", "class": "path_node", "name": "Stairs", "pos": [90, 0, 0]}`))
	leveltest.WriteFile(t, dir, "yard.fio", fmt.Sprintf(level, document.NewID(), `{"type": "entity", "class": "player_start"},
		{"type": "entity", "class": "level_changer", "name": "Down", "pos": [200, 0, 0], "fields": {"level": {"file": "cellar.fio"}}}`))
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1920, 1400))
	h.drop([]string{filepath.Join(dir, "yard.fio")})
	h.settle()
	h.Doc().Selection.Set(h.entityNamed("Down").ID)
	h.settle()
	h.settle()
	h.clickBeside("Arrival")
	h.enter("Stairs")
	h.settle()
	h.find("Stairs, in cellar.fio")
	leveltest.Same(t, "problems", len(app.FindPanel[*problems.Panel](h.Env).All()), 0)

	h.run("play.toggle")
	h.Player.Command("fire Down ChangeLevel")
	leveltest.Same(t, "the arrival", fmt.Sprint(h.playersRoom(), h.Player.Run().Game.Player(0).Pos[0]), "cellar90")
	h.editsReach("cellar.fio", "Barrel")
}
