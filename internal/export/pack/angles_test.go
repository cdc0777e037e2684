package pack_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func TestABundleKeepsTheAnglesOfAMap(t *testing.T) {
	// A trigger's material needs no file.
	text := strings.ReplaceAll(leveltest.ReadFile(t, "../../../testdata/replay/turned.map"), "stone", "trigger")
	file := leveltest.WriteFile(t, t.TempDir(), "turned.map", text)
	game := export(t, build(t, document.PathOf(file)))
	json := string(must(game.ReadFile("levels/turned.json")))
	for _, value := range []string{`"10 135 25"`, `"30 -45 0"`} {
		leveltest.Same(t, value, strings.Contains(json, value), true)
	}
	leveltest.Same(t, "hash", hashOf(must(game.Load(game.First())).Level), hashOf(must(levelfile.Open(file)).Level))
}
