package pack_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// wantSame exports a level, and compares the bundle's play and JSON with it.
func wantSame(t *testing.T, file document.Path, level *document.Level) error {
	t.Helper()
	p, err := pack.Build(file, pack.Options{Open: map[document.Path]*document.Level{file: level.Snapshot()}})
	if err != nil {
		return err
	}
	game := export(t, p)
	bundled := must(game.Load(game.First()))
	if got, want := hashOf(bundled.Level), hashOf(level); got != want {
		return errors.New("the state hashes differ")
	}
	ready, err := game.Level(game.Levels[0].File)
	if err != nil {
		return err
	}
	return sameCells(level, ready)
}

func TestAnyLevelComesThroughOrSaysWhatItLacks(t *testing.T) {
	dir, whole := t.TempDir(), 0
	for _, name := range []string{"tiles.png", "art/hero.png", "art/старый дом.png"} {
		leveltest.WriteFile(t, dir, name, pngOf(256, 256))
	}
	file := document.PathOf(filepath.Join(dir, "level.fio"))
	rapid.Check(t, func(r *rapid.T) {
		var text bytes.Buffer
		must(0, fio.Encode(&text, leveltest.Level(r), leveltest.Folder))
		leveltest.WriteFile(t, dir, "level.fio", text.String())
		err := wantSame(t, file, must(levelfile.Open(file.File())).Level)
		if _, lacking := errors.AsType[pack.MissingError](err); err != nil && !lacking {
			r.Fatal(err)
		} else if !lacking {
			whole++
		}
	})
	if whole < 10 {
		t.Errorf("only %d levels had all their assets", whole)
	}
}

func TestRealLevelsPlayTheSame(t *testing.T) {
	library, whole := t.TempDir(), 0
	for _, file := range corpus.Glob(t, ".", ".tmx", ".ldtk", ".map") {
		opened, err := levelfile.Open(file)
		if err != nil || must(os.Stat(file)).Size() > 400<<10 {
			continue
		}
		level := opened.Level
		for _, p := range edit.Paths(level) { // the games' own textures are not in the corpus
			if name, named := p.Named(); named {
				leveltest.WriteFile(t, library, strings.ReplaceAll(name, "*", "#")+".png", pngOf(8, 8))
			}
		}
		settings := document.Copy(level.Settings())
		settings.Libraries = append(settings.Libraries, document.PathOf(library))
		level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: settings.ID, New: settings}}})
		err = wantSame(t, document.PathOf(file), level)
		if _, lacking := errors.AsType[pack.MissingError](err); lacking {
			t.Logf("%s lacks assets", filepath.Base(file))
		} else {
			whole++
			if err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
	t.Logf("%d levels", whole)
	if whole < 60 {
		t.Errorf("only %d levels had all their assets", whole)
	}
}
