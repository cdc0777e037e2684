package ldtk_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/ldtk"
	"fio-editor/io/ldtk/internal/jsonpatch"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// editRandomly makes some edits and saves, several times over. Each time the project must reopen equal and pass check.
func editRandomly(t *testing.T, file string, seed uint64, saves int, check func(*testing.T, string)) {
	f := &fuzzer{editor: openEditor(t, file), Rand: rand.New(rand.NewPCG(seed, 18))}
	names := slices.Concat(slices.Sorted(maps.Keys(contentEdits)), slices.Sorted(maps.Keys(roomEdits)))
	original := leveltest.ReadFile(t, file)
	laidOut := string(jsonpatch.Usual.Print([]byte(original))) == original
	for range saves {
		for range 12 {
			name, _ := pick(f, names)
			f.room = f.IntN(len(f.world.Rooms))
			t.Log(name, "in room", f.room)
			if change := roomEdits[name]; change != nil {
				change(f, &f.world.Rooms[f.room])
				f.world.Arrange()
			} else {
				f.edit(f.room, func(tx *undo.Tx) { contentEdits[name](f, tx) })
			}
		}
		f.save()
		check(t, file)
		if text := leveltest.ReadFile(t, file); laidOut && string(jsonpatch.Usual.Print([]byte(text))) != text {
			t.Error("it is no longer in LDtk's layout")
		}
		f.expectReopensEqual()
	}
}

// seeds is how many runs of random edits each project gets. FIO_LDTK_SEEDS asks for more.
func seeds(usual int) uint64 {
	n, _ := strconv.Atoi(os.Getenv("FIO_LDTK_SEEDS"))
	return uint64(max(n, usual))
}

// schemaCheck returns a check of a project and its level files against LDtk's own JSON schema.
func schemaCheck(t *testing.T) func(*testing.T, string) {
	text, err := os.ReadFile(corpus.Path(t, "ldtk/JSON_SCHEMA.json"))
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err := cmp.Or(err, compiler.AddResource("ldtk.json", parsed)); err != nil {
		t.Fatal(err)
	}
	project, level := compiler.MustCompile("ldtk.json"), compiler.MustCompile("ldtk.json#/otherTypes/Level")
	return func(t *testing.T, file string) {
		for name, text := range projectFiles(t, file) {
			value, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
			schema := project
			if object, ok := value.(map[string]any); ok && filepath.Ext(name) == ".ldtkl" {
				delete(object, "__header__") // which LDtk writes, and its schema lacks
				schema = level
			}
			if err := cmp.Or(err, schema.Validate(value)); err != nil {
				t.Fatalf("%s: %.2000v", name, err)
			}
		}
	}
}

func TestTheCorpusIsSavedWithTheBytesThatItHad(t *testing.T) {
	for _, file := range corpus.Glob(t, "ldtk", ".ldtk") {
		expectUntouched(t, copied(t, file))
	}
}

// expectUntouched saves a project with every room counted as changed, in place and as a copy beside it.
func expectUntouched(t *testing.T, file string) {
	t.Helper()
	want := projectFiles(t, file)
	e := openEditor(t, file)
	for room := range e.world.Rooms {
		e.edit(room, func(*undo.Tx) {})
		e.world.Rooms[room].Rect.Max = e.world.Rooms[room].Rect.Min.Add(world.Frame(e.level(room)).Size())
	}
	leveltest.Same(t, "files written for "+file, e.save(), nil)
	if !maps.Equal(projectFiles(t, file), want) {
		t.Errorf("%s has changed", file)
	}
}

func TestTheCorpusPassesTheSchemaAndReopensEqualAfterRandomEdits(t *testing.T) {
	check := schemaCheck(t)
	for i, file := range corpus.Glob(t, "ldtk", ".ldtk") {
		for seed := range seeds(1) {
			t.Run(fmt.Sprint(filepath.Base(file), seed), func(t *testing.T) { editRandomly(t, copied(t, file), seed*100+uint64(i), 1, check) })
		}
	}
}

func TestOurProjectsPassTheSchemaAfterRandomEdits(t *testing.T) {
	check := schemaCheck(t)
	for _, form := range forms {
		t.Run(form, func(t *testing.T) { editRandomly(t, manor(t, form), 1000, 3, check) })
	}
}

func TestTheExamplesAreExportedAsProjectsThatPassTheSchema(t *testing.T) {
	check := schemaCheck(t)
	for _, name := range []string{"village", "cliffs", "keep"} {
		opened, err := levelfile.Open("../../examples/" + name + ".fio")
		if err != nil {
			t.Fatal(err)
		}
		check(t, exported(t, t.TempDir(), opened.Level))
	}
}

func TestARandomLevelIsExportedAsAProjectThatOpens(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		w, store, _, err := ldtk.OpenWorld(exported(t, dir, leveltest.Level(t)))
		if err == nil {
			_, _, err = store.Read(w.Rooms[0], nil)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// exported writes a project of one level, without its art.
func exported(t rapid.TB, dir string, level *d.Level) string {
	room := world.Room{ID: d.NewID(), Name: "Room", Rect: image.Rect(0, 0, 256, 256)}
	job := format.WorldJob{World: &world.World{ID: d.NewID(), Rooms: []world.Room{room}}, File: filepath.Join(dir, "a.ldtk")}
	job.Levels = map[d.ID]*d.Level{room.ID: level}
	outputs, _, err := ldtk.Export(job)
	if err == nil {
		err = outputs[len(outputs)-1].Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	return job.File
}

func TestOurProjectsReopenEqualAfterRandomEdits(t *testing.T) {
	for i, form := range forms {
		for seed := range seeds(2) {
			t.Run(fmt.Sprint(form, seed), func(t *testing.T) {
				editRandomly(t, manor(t, form), seed*100+uint64(i), 3, func(*testing.T, string) {})
			})
		}
	}
}
