package main

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/game/keymap"
	"fio-editor/internal/testkit/leveltest"
)

func TestAKeyChangedInTheMenuWalksAndIsKept(t *testing.T) {
	s, dir := twoCorridors(t)
	file := filepath.Join(dir, keymap.FileName)
	s.keys = must(keymap.Load(file))
	must(0, s.newGame(s.Game()))
	s.keyMenu = newKeyMenu(s.keys)
	for _, key := range []keymap.Key{"Down", "Down", "Down", "Return", "F5", "L"} {
		must(0, s.keyMenu.press(key))
	}
	if text := s.overlayText(); !strings.Contains(text, ">  Right: L  <") {
		t.Errorf("the menu says %q", text)
	}
	leveltest.Same(t, "the kept key", must(keymap.Load(file)).Key("player1.right"), "L")
	for key, walks := range map[keymap.Key]bool{"D": false, "L": true} {
		must(0, s.newGame(s.Game()))
		from := s.run.Game.Player(0).Pos
		s.run.SetKey(key, true)
		s.advance(noticeTime)
		s.run.SetKey(key, false)
		leveltest.Same(t, "whether "+string(key)+" walks", s.run.Game.Player(0).Pos[0] > from[0], walks)
	}
}
