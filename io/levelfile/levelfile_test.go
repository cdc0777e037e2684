package levelfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

const (
	emptyLevel = `{"format": "fio-level", "version": 1}`
	tiledXML   = `<?xml version="1.0"?><map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>`
	tiledJSON  = `{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, file string) *levelfile.Opened {
	t.Helper()
	opened, err := levelfile.Open(file)
	must(t, err)
	return opened
}

// sample returns a copy of the folder of frozen files.
func sample(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "testdata", "v1"))))
	return dir
}

func TestFormatFollowsTheExtensionOrElseTheContent(t *testing.T) {
	for _, c := range []struct {
		name, content string
		cell          int
		native        bool
	}{
		{"a.fio", emptyLevel, 16, true}, {"A.FIO", emptyLevel, 16, true}, {"a.json", emptyLevel, 16, false},
		{"a.tmx", tiledXML, 8, false}, {"a.XML", "\ufeff" + tiledXML, 8, false},
		{"a.Tmj", tiledJSON, 8, false}, {"a.json", tiledJSON, 8, false},
	} {
		opened := open(t, leveltest.WriteFile(t, t.TempDir(), c.name, c.content))
		leveltest.Same(t, c.name, []any{opened.Level.Settings().Grid.Cell.X, opened.Native}, []any{c.cell, c.native})
		if opened.Level.Class("player_start") == nil {
			t.Errorf("%s lacks the built-in classes", c.name)
		}
	}
}

func TestWhatIsNoLevelIsNamedWithTheCause(t *testing.T) {
	dir := sample(t)
	for file, want := range map[string]string{
		dir:                                 "it is a folder",
		filepath.Join(dir, "cave.fiotiles"): "the extensions of levels are .fio, ",
		leveltest.WriteFile(t, dir, "package.json", `{"name": "x"}`): "not a level in any format",
		leveltest.WriteFile(t, dir, "cut.fio", emptyLevel[:20]):      ":1: the file ends too early",
	} {
		_, err := levelfile.Open(file)
		leveltest.WantError(t, err, file+":", want)
	}
	if _, err := levelfile.Open(filepath.Join(dir, "gone.fio")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestOpenBringsSharedTilesetsAndTheProject(t *testing.T) {
	dir := sample(t)
	opened := open(t, filepath.Join(dir, "keep.fio"))
	level := opened.Level
	leveltest.Same(t, "warnings", opened.Warnings, nil)
	leveltest.Same(t, "shared art", level.Tileset(level.Sheets()[2].Key).Image, document.PathOf(dir)+"/art/cave.png")
	leveltest.Same(t, "project's class", level.Class("chest"), opened.Project.Classes[0])
}

func TestMissingTilesetOrBrokenProjectOnlyWarnsAndNothingIsLost(t *testing.T) {
	dir := sample(t)
	file := filepath.Join(dir, "keep.fio")
	before := strings.ReplaceAll(leveltest.ReadFile(t, file), "\r", "")
	must(t, os.Remove(filepath.Join(dir, "cave.fiotiles")))
	leveltest.WriteFile(t, dir, "project.fioproj", "{")
	opened := open(t, file)
	if w := opened.Warnings; len(w) != 2 || !strings.Contains(w[0], "cave.fiotiles") || !strings.Contains(w[1], "project.fioproj:1:") {
		t.Errorf("got the warnings %q", w)
	}
	must(t, levelfile.Save(opened.Level, file))
	leveltest.Same(t, "saved level", leveltest.ReadFile(t, file), before)
}

func TestSavingElsewhereKeepsAssetsWhereTheyAre(t *testing.T) {
	dir := sample(t)
	level := open(t, filepath.Join(dir, "keep.fio")).Level
	file := leveltest.WriteFile(t, dir, "worlds/один два/keep.fio", "")
	must(t, levelfile.Save(level, file))
	if text := leveltest.ReadFile(t, file); !strings.Contains(text, `"../../art/stone.png"`) || strings.Contains(text, "chest") {
		t.Errorf("paths must be relative, and shared classes stay out:\n%s", text)
	}
	again := open(t, file)
	leveltest.Same(t, "level", leveltest.Diff(level, again.Level), "")
	leveltest.Same(t, "project two folders up", again.Project.Name, "Castle")
}

func TestOnlyWritableFormatsAreSaved(t *testing.T) {
	const things = `{"things": []}`
	file := leveltest.WriteFile(t, t.TempDir(), "a.json", things)
	leveltest.WantError(t, levelfile.Save(open(t, file).Level, file), "a.json: a level can only be written as .fio")
	leveltest.Same(t, "content", leveltest.ReadFile(t, file), things)
}

func TestNearestProjectIsFoundAndSaved(t *testing.T) {
	dir := sample(t)
	leveltest.WriteFile(t, dir, "mod/project.fioproj", `{"format": "fio-project", "version": 1, "classes": [{"name": "light"}]}`)
	file := leveltest.WriteFile(t, dir, "mod/maps/a.fio", emptyLevel)
	project, err := levelfile.FindProject(file)
	must(t, err)
	project.Classes[0].Description = "Ours"
	must(t, levelfile.SaveProject(project))
	leveltest.Same(t, "class that overrides a built-in one", open(t, file).Level.Class("light").Description, "Ours")

	if project, err := levelfile.FindProject(filepath.Join(t.TempDir(), "a.fio")); project != nil || err != nil {
		t.Errorf("outside any project: %v, %v", project, err)
	}
}

func TestTiledTilesetBecomesANativeOne(t *testing.T) {
	dir := t.TempDir()
	name, want, _, err := levelfile.OpenTileset(leveltest.WriteFile(t, dir, "a.TSX",
		`<tileset name="rock" tilewidth="8" tileheight="8"><image source="a.png" width="16" height="16"/></tileset>`))
	must(t, err)
	file := filepath.Join(dir, "a.fiotiles")
	must(t, levelfile.SaveTileset(name, want, file))
	name, got, _, err := levelfile.OpenTileset(file)
	must(t, err)
	leveltest.Same(t, "tileset", []any{name, got}, []any{"rock", want})
}

func TestCatalogOfALevelTakesOnlyItsOwnArtAlong(t *testing.T) {
	dir := sample(t)
	level, file := open(t, filepath.Join(dir, "keep.fio")).Level, filepath.Join(dir, "walls.fiocat")
	must(t, levelfile.SaveCatalog(level, level.Catalogs()[0], file))
	got, _, err := levelfile.OpenCatalog(file)
	must(t, err)
	leveltest.Same(t, "entries", got.Catalogs()[0].Entries, level.Catalogs()[0].Entries)
	leveltest.Same(t, "sheets and palettes", []int{len(got.Sheets()), len(got.Palettes())}, []int{1, 1})
}

func TestCorpusMapsConvertWithoutLossAndAlwaysToTheSameBytes(t *testing.T) {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "first.fio"), filepath.Join(dir, "second.fio")
	for _, file := range corpus.Glob(t, "tiled/examples", ".tmx", ".tmj") {
		level := open(t, file).Level
		must(t, levelfile.Save(level, first))
		must(t, levelfile.Save(open(t, file).Level, second))
		leveltest.Same(t, file, leveltest.ReadFile(t, second), leveltest.ReadFile(t, first))
		leveltest.Same(t, file, leveltest.Diff(level, open(t, first).Level), "")
	}
}
