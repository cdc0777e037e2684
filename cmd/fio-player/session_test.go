package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/testkit/leveltest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// corridor writes a top-down level in which the player, going east, meets a coin and then the way out.
func corridor(t *testing.T, dir, name, next string, coins int) {
	leveltest.WriteFile(t, dir, name+".fio",
		fmt.Sprintf(`{"format": "fio-level", "version": 1, "name": %q, "layers": [{"type": "objectLayer", "children": [
		{"type": "entity", "class": "player_start"}, {"type": "entity", "class": "pickup", "pos": [60, 0, 0], "fields": {"amount": %d}},
		{"type": "entity", "class": "level_changer", "pos": [140, 0, 0], "fields": {"level": {"file": %q}}}]}]}`, name, coins, next))
}

func export(source, to string) {
	must(0, atomicfile.Write(to, must(pack.Build(document.PathOf(source), pack.Options{})).Write))
}

func twoCorridors(t *testing.T) (s *session, dir string) {
	dir = t.TempDir()
	corridor(t, dir, "first", "second.fio", 1)
	corridor(t, dir, "second", "", 10)
	s = &session{options: options{file: filepath.Join(dir, "game.fiogame"), players: 1, saveFolder: dir}, log: io.Discard}
	export(filepath.Join(dir, "first.fio"), s.file)
	must(0, s.begin())
	t.Cleanup(func() { _ = s.Game().Close() })
	return s, dir
}

// walkUntil goes east, and returns the level's name and the player's coins.
func (s *session) walkUntil(done func() bool) string {
	s.run.SetKey("D", true)
	for i := 0; i < 999 && !done(); i++ {
		s.advance(time.Second / 60)
	}
	s.run.SetKey("D", false)
	return fmt.Sprint(s.Level.Level.Settings().Name, " ", s.run.Game.Player(0).Coins)
}

func TestAGameGoesFromLevelToLevelAndStartsAgain(t *testing.T) {
	s, _ := twoCorridors(t)
	leveltest.Same(t, "in the second level", s.walkUntil(func() bool { return s.run.Game.Player(0).Coins > 1 }), "second 11")
	s.restart()
	leveltest.Same(t, "as it was entered", s.walkUntil(func() bool { return true }), "second 1")
	leveltest.Same(t, "at the end", s.walkUntil(s.inMenu), "second 11")
	leveltest.Same(t, "the words", s.overlayText(), "R: play again   Q: quit")
	s.restart()
	leveltest.Same(t, "again", s.walkUntil(func() bool { return true }), "first 0")
}

func TestAReloadKeepsThePlayerWhereTheyAre(t *testing.T) {
	s, dir := twoCorridors(t)
	s.walkUntil(func() bool { return s.run.Game.Player(0).Pos[0] > 20 })
	at := s.run.Game.Player(0).Pos
	corridor(t, dir, "first", "second.fio", 5)
	export(filepath.Join(dir, "first.fio"), s.file)
	s.reload()
	leveltest.Same(t, "the place", s.run.Game.Player(0).Pos, at)
	leveltest.Same(t, "the words", s.overlayText(), "Reloaded")

	leveltest.WriteFile(t, dir, "broken", "PK")
	must(0, os.Rename(filepath.Join(dir, "broken"), s.file))
	s.reload()
	if !strings.Contains(s.overlayText(), "it is not a bundle") {
		t.Errorf("of a broken file it says %q", s.overlayText())
	}
	leveltest.Same(t, "the edited coin, and the last good bundle's next level", s.walkUntil(s.inMenu), "second 15")
}

func TestAReloadStartsAnotherGameFromItsBeginning(t *testing.T) {
	s, dir := twoCorridors(t)
	s.walkUntil(func() bool { return s.run.Game.Player(0).Coins > 0 })
	export(filepath.Join(dir, "second.fio"), s.file)
	s.reload()
	leveltest.Same(t, "after the reload", s.walkUntil(func() bool { return true }), "second 0")
}
