package game_test

import (
	"testing"

	"fio-editor/internal/game"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func TestAQuakeMapWithLightsPlaysLitButOpensTextured(t *testing.T) {
	const bare = "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 24\"\n}\n"
	for text, lit := range map[string]bool{
		bare: false,
		bare + "{\n\"classname\" \"light_fluoro\"\n\"origin\" \"0 0 64\"\n}\n": true,
	} {
		dir := t.TempDir()
		leveltest.WriteFile(t, dir, "a.map", text)
		level := must[*levelfile.Opened](t)(levelfile.Open(dir + "/a.map")).Level
		leveltest.Same(t, "in play and in the editor", [2]bool{game.PlaysLit(level), game.LooksLit(level)}, [2]bool{lit, false})
	}
}
