package windowtest

import (
	"strconv"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/testkit/xtest"
)

func TestAModifierThatRepeatsIsStillHeld(t *testing.T) {
	s := newFixture(t, 1)
	s.RepeatWhileHeld(xtest.KeyLeftControl)
	e := s.open("beach.tmx")
	e.Keys("n")
	e.Click(1, e.cell(2, 2))
	e.Keys("Escape")
	e.Do("keydown %d sleep 1.2", xtest.KeyLeftControl)
	e.Drag(1, e.cell(2, 2), e.cell(4, 2), e.cell(5, 5))
	e.Do("keyup %d", xtest.KeyLeftControl)
	e.saveAs("beach.fio")
	if placed := all[*document.Entity](s.saved("beach.fio")); len(placed) != 2 {
		t.Errorf("Ctrl-dragging one entity left %d", len(placed))
	}
}

func TestLetterShortcutsWorkWithARussianLayout(t *testing.T) {
	s := newFixture(t, 1)
	s.SetLayout("ru")
	e := s.open("beach.tmx")
	e.Do("key %d", xtest.KeyE) // the eraser
	e.Click(1, e.cell(3, 3))
	e.park()
	e.Await("the cell to be erased", func() bool { return e.Pixel(e.cell(3, 3)) != sand })
	e.AwaitTitle("*beach.tmx")
	e.Do("keydown %d key %d keyup %[1]d", xtest.KeyLeftControl, xtest.KeyZ)
	e.AwaitColor("the cell to come back", e.cell(3, 3), sand)
}

func TestGameKeysGoByPosition(t *testing.T) {
	e := record(t, "keep")
	e.SetLayout("fr") // where the key that walks ahead says Z
	e.hold(30, strconv.Itoa(xtest.KeyW))
	e.SetLayout("us")
	walked := e.outcome(t, "keep").Player(0).Pos
	fresh, err := play.New(e.fixture.saved("keep.fio"), play.Options{})
	must(t, err)
	if start := fresh.Player(0).Pos; walked.Sub(start).Vec2().Len() < 32 {
		t.Errorf("the player went from %v to %v", start, walked)
	}
}
