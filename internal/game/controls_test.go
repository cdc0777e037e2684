package game_test

import (
	"strings"
	"testing"

	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheControlsNameOnlyKeysThatDoSomething(t *testing.T) {
	for name, want := range map[string][2]bool{"village": {false, false}, "cliffs": {true, false}, "keep": {true, true}} {
		line := start(t, example(t, name), game.Options{}).Controls()[0]
		leveltest.Same(t, "jump and crouch in "+name, [2]bool{strings.Contains(line, "jump"), strings.Contains(line, "crouch")}, want)
	}
	two := start(t, example(t, "cliffs"), game.Options{Play: play.Options{Players: 2}}).Controls()
	if len(two) != 2 || !strings.Contains(two[1], "Enter: jump") {
		t.Errorf("two players are told %q", two)
	}
}
