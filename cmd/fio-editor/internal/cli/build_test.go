package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/testkit/leveltest"
)

// inPresets moves into a project of two levels that has some presets.
func inPresets(t *testing.T, presets string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../../testdata/v2/presets")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	if presets != "" {
		leveltest.WriteFile(t, ".", "project.fioproj", `{"format": "fio-project", "version": 1, "exports": [`+presets+`]}`)
	}
}

func TestBuildWritesEachPresetAndThenOnlyWhatHasChanged(t *testing.T) {
	inPresets(t, "")
	leveltest.Same(t, "the first build", succeed(t, "build").stdout, `export/tiled/levels/cave.tmj
export/tiled/levels/yard.tmj
export/meshes/levels/yard_textures/atlas_1.png
export/meshes/levels/yard.mtl
export/meshes/levels/yard.obj
export/levels/yard.fiogame
6 files written, 0 up to date
`)
	succeed(t, "convert levels/yard.fio export/meshes/levels/again.obj --scale 2")
	meshes := func(name string) string {
		_, vertices, _ := strings.Cut(leveltest.ReadFile(t, "export/meshes/levels/"+name+".obj"), "\nv ")
		return vertices
	}
	leveltest.Same(t, "what convert gives", meshes("again"), meshes("yard"))

	long := time.Now().Add(-time.Hour).Truncate(time.Second)
	if err := os.Chtimes("export/tiled/levels/yard.tmj", long, long); err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "from a folder inside", succeed(t, "build levels").stdout, "0 files written, 6 up to date\n")
	leveltest.WriteFile(t, ".", "levels/cave.tmx", strings.Replace(leveltest.ReadFile(t, "levels/cave.tmx"), "1,2", "2,2", 1))
	leveltest.Same(t, "after an edit", succeed(t, "build project.fioproj").stdout,
		"export/tiled/levels/cave.tmj\n1 file written, 5 up to date\n")
	if info, err := os.Stat("export/tiled/levels/yard.tmj"); err != nil || !info.ModTime().Equal(long) {
		t.Errorf("a file that is up to date was touched: %v", err)
	}
	leveltest.Same(t, "warnings with nothing written", succeed(t, "build").stderr, "")
	leveltest.Same(t, "one preset", succeed(t, "build --only Game").stdout, "0 files written, 1 up to date\n")
}

func TestBuildListsAllThatIsMissingAndKeepsTheEarlierExports(t *testing.T) {
	inPresets(t, "")
	succeed(t, "build")
	before := leveltest.ReadFile(t, "export/tiled/levels/yard.tmj")
	if err := os.Remove("art/tiles.png"); err != nil {
		t.Fatal(err)
	}
	r := run("build")
	for _, want := range []string{"Tiled: levels/cave.tmx: ", "Tiled: levels/yard.fio: ", "Meshes: levels/yard.fio: ", "Game: yard.fio: "} {
		if r.code != 1 || !strings.Contains(r.stderr, "\n"+want) || !strings.Contains(r.stderr, "tiles.png") {
			t.Errorf("exit %d, and %q is not in %s", r.code, want, r.stderr)
		}
	}
	leveltest.Same(t, "the earlier export", leveltest.ReadFile(t, "export/tiled/levels/yard.tmj"), before)
}

func TestBuildNamesAPresetThatCannotRunAndRunsTheOthers(t *testing.T) {
	const good = `{"name": "Good", "format": "tmj", "folder": "out", "levels": ["levels/yard.*"]}`
	for members, want := range map[string]string{
		`"format": "gltf", "folder": "x"`:                               `Bad: no format is named "gltf"`,
		`"format": "csv", "folder": "x", "options": {"scale": 2}`:       "Bad: the format csv has no option scale",
		`"format": "tmx", "folder": "."`:                                "Bad: its .tmx files would lie among the project's own levels",
		`"format": "csv", "folder": "x", "levels": ["levels/gone.fio"]`: "Bad: levels/gone.fio: the project has no such level",
		`"format": "csv", "folder": "x", "levels": ["[a"]`:              "Bad: [a: syntax error in pattern",
		`"format": "tmj", "folder": "out"`:                              `Bad: yard.fio is not exported, since "Good" writes out/levels/yard.tmj`,
	} {
		t.Run(want[:20], func(t *testing.T) {
			inPresets(t, good+`, {"name": "Bad", `+members+`}`)
			if r := run("build"); r.code != 1 || !strings.Contains(r.stderr, want) || !strings.Contains(r.stdout, "out/levels/yard.tmj") {
				t.Errorf("exit %d, %q, %q", r.code, r.stdout, r.stderr)
			}
		})
	}
}

func TestBuildSaysWhatIsWrongWithAProject(t *testing.T) {
	inPresets(t, `{"name": "Big", "format": "glb", "folder": "x", "options": {"scale": -1}}`)
	if r := run("build"); r.code != 1 || !strings.Contains(r.stderr, "project.fioproj:1") || !strings.Contains(r.stderr, "must be from") {
		t.Errorf("exit %d, %q", r.code, r.stderr)
	}
	leveltest.WriteFile(t, ".", "project.fioproj", `{"format": "fio-project", "version": 1}`)
	if r := run("build"); r.code != 1 || !strings.Contains(r.stderr, "it lists no exports") {
		t.Errorf("exit %d, %q", r.code, r.stderr)
	}
	if r := run("build " + t.TempDir()); r.code != 1 || !strings.Contains(r.stderr, "there is no project.fioproj") {
		t.Errorf("exit %d, %q", r.code, r.stderr)
	}
}

func TestBuildTakesAWorldRoomByRoomOrAsOneGame(t *testing.T) {
	inPresets(t, `{"name": "Maps", "format": "tmj", "folder": "maps"}, {"name": "Game", "format": "game", "folder": "game"}`)
	succeed(t, "convert levels/yard.fio levels/both.ldtk")
	succeed(t, "convert levels/both.ldtk copy.fioworld")
	succeed(t, "build")
	for pattern, want := range map[string]string{
		"maps/*/*/*.tmj": "maps/levels/both/yard.tmj", "maps/copy/*": "maps/copy/yard.tmj",
		"game/*.fiogame": "game/copy.fiogame", "game/copy/*": "",
	} {
		found, _ := filepath.Glob(pattern)
		leveltest.Same(t, pattern, filepath.ToSlash(strings.Join(found, " ")), want)
	}
}

func TestConvertRefusesAnOptionThatItsFormatLacks(t *testing.T) {
	inPresets(t, "")
	for line, want := range map[string]string{
		"convert levels/yard.fio a.csv --scale 2":                  "--scale applies only to the formats glb",
		"convert levels/yard.fio a.glb --scale 0":                  "it must be from",
		"convert levels/yard.fio a.glb --up x":                     "it must be one of y, z",
		"convert levels/yard.fio a.glb --format tmj":               "written to files that end in .tmj",
		"convert levels/cave.tmx levels/cave.tmx --embed-tilesets": "cannot replace the level itself",
	} {
		if r := run(line); r.code != 2 || !strings.Contains(r.stderr, want) {
			t.Errorf("%s: exit %d, %q", line, r.code, r.stderr)
		}
	}
	succeed(t, "convert levels/yard.fio a.json --format tmj")
	succeed(t, "info a.json")
}
