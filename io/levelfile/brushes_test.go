package levelfile_test

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

const quakeMap = `{ "classname" "worldspawn" } { "classname" "light" }`

func TestMapIsWritableInPlaceAndFioJSONIsNot(t *testing.T) {
	dir := t.TempDir()
	for file, want := range map[string][]any{
		leveltest.WriteFile(t, dir, "a.MAP", quakeMap):                                         {"Default Layer", false, true},
		leveltest.WriteFile(t, dir, "a.json", `{"terrain_data": {"layers": 2}, "things": []}`): {"World", false, false},
	} {
		opened := open(t, file)
		leveltest.Same(t, file, []any{opened.Level.Layers()[0].Name, opened.Native, opened.Writable}, want)
	}
}

func TestLossesDependOnTheFormat(t *testing.T) {
	level := open(t, leveltest.WriteFile(t, t.TempDir(), "a.tmx",
		`<map width="1" height="1" tilewidth="8" tileheight="8"><imagelayer name="Sky"/></map>`)).Level
	leveltest.Same(t, ".fio", levelfile.Losses(level, "b.fio"), nil)
	leveltest.Same(t, ".map", levelfile.Losses(level, "b.map"), []string{`b.map: image layers are left out: layer "Sky"`})
}

func TestProjectSharesTheClassesOfItsFGDs(t *testing.T) {
	dir := document.PathOf(t.TempDir())
	leveltest.WriteFile(t, dir.File(), "game.fgd", `@PointClass = light : "FGD" [] @PointClass = chest : "FGD" []`)
	must(t, levelfile.SaveProject(&fio.Project{
		File: dir.Resolve(fio.ProjectFileName), FGDs: []document.Path{dir.Resolve("gone.fgd"), dir.Resolve("game.fgd")},
		Classes: []*document.Class{{Node: document.Node{Name: "chest"}, Description: "own"}},
	}))
	opened := open(t, leveltest.WriteFile(t, dir.File(), filepath.Join("maps", "a.map"), quakeMap))
	class := opened.Level.Class
	leveltest.Same(t, "classes", []any{
		class("chest").Description, class("light").Description, class("door") != nil,
	}, []any{"own", "FGD", true})
	if len(opened.Warnings) != 1 || !strings.Contains(opened.Warnings[0], "gone.fgd") {
		t.Errorf("got the warnings %q", opened.Warnings)
	}
}
