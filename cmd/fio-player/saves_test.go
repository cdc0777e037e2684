package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/testkit/leveltest"
)

// exportHalls exports a top-down world in which the player, going east, meets a coin, a seam, a checkpoint and another coin.
func exportHalls(t *testing.T, dir string, coins int) {
	const room = `{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer", "children": [%s]}]}`
	leveltest.WriteFile(t, dir, "west.fio", fmt.Sprintf(room, fmt.Sprintf(`{"type": "entity", "class": "player_start", "pos": [8, -32, 0]},
		{"type": "entity", "class": "pickup", "pos": [40, -32, 0], "fields": {"amount": %d}}`, coins)))
	leveltest.WriteFile(t, dir, "east.fio", fmt.Sprintf(room, `{"type": "entity", "class": "player_checkpoint", "pos": [20, -32, 0]},
		{"type": "entity", "class": "pickup", "pos": [50, -32, 0], "fields": {"amount": 100}}`))
	export(leveltest.WriteFile(t, dir, "halls.fioworld", `{"format": "fio-world", "version": 1, "layout": "row",
		"rooms": [{"file": "west.fio", "size": [64, 64]}, {"file": "east.fio", "size": [64, 64]}]}`), filepath.Join(dir, "game.fiogame"))
}

func launch(t *testing.T, dir string) *session {
	s := &session{options: options{file: filepath.Join(dir, "game.fiogame"), players: 1, saveFolder: dir}, log: io.Discard}
	must(0, s.begin())
	t.Cleanup(func() { _ = s.Game().Close() })
	return s
}

func (s *session) where() string {
	return fmt.Sprint(s.run.Game.Here().Place().Name, " ", s.run.Game.Player(0).Coins)
}

func (s *session) walkPastTheCheckpoint() {
	s.walkUntil(func() bool { return s.run.Game.Player(0).Coins > 100 })
	s.finishSaving()
}

func TestAGameGoesOnFromItsLastCheckpoint(t *testing.T) {
	dir := t.TempDir()
	exportHalls(t, dir, 1)
	s := launch(t, dir)
	s.walkPastTheCheckpoint()
	s.restart()
	leveltest.Same(t, "after a restart", s.where(), "east 1")

	s = launch(t, dir)
	leveltest.Same(t, "at the next launch", s.where(), "east 1")
	s.run.SetKey("A", true)
	for range 120 {
		s.advance(time.Second / 60)
	}
	leveltest.Same(t, "back past the coin that was taken", s.where(), "west 1")
	must(0, s.newGame(s.Game()))
	leveltest.Same(t, "a new game", s.where(), "west 0")
}

func TestASaveOfAChangedGameIsExplainedAndKept(t *testing.T) {
	dir := t.TempDir()
	exportHalls(t, dir, 1)
	s := launch(t, dir)
	s.walkPastTheCheckpoint()
	saved := leveltest.ReadFile(t, s.saves.slot.File)

	exportHalls(t, dir, 2)
	s = launch(t, dir)
	leveltest.Same(t, "the place", s.where(), "west 0")
	if !strings.Contains(s.overlayText(), "another version of this game") {
		t.Errorf("it says %q", s.overlayText())
	}
	s.walkPastTheCheckpoint()
	leveltest.Same(t, "the old save", leveltest.ReadFile(t, must(filepath.Glob(filepath.Join(dir, "*.old-1.fiosave")))[0]), saved)
	leveltest.Same(t, "the new save", launch(t, dir).where(), "east 2")
}

func TestAReloadReachesEveryRoomOfAWorld(t *testing.T) {
	dir := t.TempDir()
	exportHalls(t, dir, 1)
	s := launch(t, dir)
	exportHalls(t, dir, 5)
	s.reload()
	s.walkPastTheCheckpoint()
	leveltest.Same(t, "after the reload", s.where(), "east 105")
	leveltest.Same(t, "saved for the new version", launch(t, dir).where(), "east 5")
}
