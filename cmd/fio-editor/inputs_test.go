package main

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/internal/testkit/leveltest"
)

func copyOfCase(t *testing.T, name string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func runWords(words ...string) (code int, said string) {
	var out strings.Builder
	root := rootCommand()
	root.SetOut(&out)
	root.SetErr(&out)
	return cli.Run(root, words), out.String()
}

func mustRun(t *testing.T, words ...string) string {
	t.Helper()
	code, said := runWords(words...)
	if code != 0 {
		t.Fatalf("%q: exit %d: %s", words, code, said)
	}
	return said
}

func contentOfFolder(t *testing.T) map[string]string {
	all := map[string]string{}
	err := filepath.WalkDir(".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			all[name] = leveltest.ReadFile(t, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestNoCommandReplacesAnInput(t *testing.T) {
	t.Chdir(copyOfCase(t, "overwrite-input"))
	leveltest.WriteFile(t, ".", "set.fiotiles", `{"format":"fio-tileset","version":1,"image":"town.png","tileSize":[16,16]}`)
	mustRun(t, "export-map", "town.fio", "-o", "ids.png")
	for link, file := range map[string]string{
		"sheet.fio": "town.png", "sheet.glb": "town.png", "sheet.tsx": "town.png", "sheet.fiogame": "town.png", "x.mtl": "town.png",
		"level.png": "town.fio", "level.tmx": "town.fio", "ids.fio": "ids.png", "catalog.fio": "ids.fiocat",
	} {
		if err := os.Symlink(file, link); err != nil {
			t.Fatal(err)
		}
	}
	before := contentOfFolder(t)
	for _, line := range []string{
		"export-map town.fio -o town.png", "render hill.fio -o hill.png", "convert town.fio pal.png",
		"export-map town.fio -o pal.png", "render town.fio -o level.png",
		"convert town.fio sheet.fio", "convert town.fio sheet.glb", "convert town.fio x.obj", "convert town.fio level.tmx",
		"convert set.fiotiles sheet.tsx", "export town.fio -o sheet.fiogame",
		"import-map ids.png -o ids.fio", "import-map ids.png --catalog ids.fiocat -o catalog.fio",
		"import-map ids.png --catalog ids.fiocat -o sheet.fio",
	} {
		code, said := runWords(strings.Fields(line)...)
		if code != 1 || !strings.Contains(said, "choose another name") {
			t.Errorf("%s: exit %d: %s", line, code, said)
		}
		if !maps.Equal(contentOfFolder(t), before) {
			t.Fatalf("%s has written something", line)
		}
	}
}

func TestOutputsThatAreNoInputsAreReplaced(t *testing.T) {
	t.Chdir(copyOfCase(t, "overwrite-input"))
	leveltest.WriteFile(t, ".", "set.fiotiles", `{"format":"fio-tileset","version":1,"image":"town.png","tileSize":[16,16]}`)
	for _, line := range []string{
		"convert town.fio ./town.fio", "convert set.fiotiles set.fiotiles", "convert town.fio town.tmx", "convert town.tmx town.tmx",
		"convert town.fio town.obj", "export town.fio -o town.fiogame", "export-map town.fio -o ids.png", "render town.fio -o shot.png",
		"import-map ids.png --catalog ids.fiocat -o ids.fio",
	} {
		mustRun(t, strings.Fields(line)...)
		mustRun(t, strings.Fields(line)...)
	}
}

func TestAModelIsFoundFromTheGamesFolderWhateverTheCurrentOne(t *testing.T) {
	for _, withProject := range []bool{true, false} {
		game, out := copyOfCase(t, "model-from-game-folder"), t.TempDir()
		if !withProject {
			if err := os.Remove(filepath.Join(game, "project.fioproj")); err != nil {
				t.Fatal(err)
			}
		}
		t.Run("", func(t *testing.T) {
			t.Chdir(out)
			leveltest.WriteFile(t, ".", "Models/post.obj", "this is no model")
			level := filepath.Join(game, "Maps", "q.map")
			for _, words := range [][]string{
				{"convert", level, "q.glb"}, {"convert", level, "q.obj"}, {"render", level, "-o", "q.png", "--size", "64x64"},
				{"check", level}, {"export", level, "-o", "q.fiogame"}, {"check", "q.fiogame"},
				{"play", level, "--headless", "--ticks", "2"},
				{"render", "q.fiogame", "-o", "game.png", "--size", "64x64"},
			} {
				if said := mustRun(t, words...); strings.Contains(said, "post.obj") {
					t.Errorf("%q says %s", words, said)
				}
			}
			if glb := leveltest.ReadFile(t, "q.glb"); !strings.Contains(glb, `"post"`) && !strings.Contains(glb, `"post.obj"`) {
				t.Errorf("the GLB has no mesh of the model: %.2000q", glb)
			}
			bundle, err := zip.OpenReader("q.fiogame")
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = bundle.Close() }()
			if !slices.ContainsFunc(bundle.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, "Models/post.obj") }) {
				t.Error("the bundle lacks the model")
			}
			if err := os.Remove(filepath.Join(game, "Models", "post.obj")); err != nil {
				t.Fatal(err)
			}
			if said := mustRun(t, "check", level); !strings.Contains(said, "the model post.obj is missing") {
				t.Errorf("without the model, check says %s", said)
			}
		})
	}
}
