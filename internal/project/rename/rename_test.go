package rename_test

import (
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/project/rename"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/projecttest"
	"fio-editor/io/levelfile"
)

func prepare(r rename.Rename, dir document.Path) (*rename.Plan, error) {
	return rename.Prepare(r, dir, levelfile.Formats(), func(float64) error { return nil })
}

func mustPrepare(t *testing.T, r rename.Rename, dir document.Path) *rename.Plan {
	t.Helper()
	plan, err := prepare(r, dir)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func noBackup(string) {}

func TestARenameChangesOnlyTheNameAndCanBeUndone(t *testing.T) {
	file := func(name string) func(document.Path) rename.Rename {
		return func(dir document.Path) rename.Rename { return rename.File{From: dir.Resolve(name), Name: "new"} }
	}
	just := func(r rename.Rename) func(document.Path) rename.Rename {
		return func(document.Path) rename.Rename { return r }
	}
	for _, c := range []struct {
		rename func(document.Path) rename.Rename
		// Each match of the pattern, in the files and in their names, must be replaced, and nothing else.
		pattern, with string
	}{
		{just(rename.Class{From: "gem", To: "jewel"}), `"gem"`, `"jewel"`},
		{just(rename.Field{From: "worth", To: "price"}), `"worth"`, `"price"`},
		{just(rename.Field{Class: "gem", From: "worth", To: "price"}), `"worth"(: [^9]|[^:])`, `"price"$1`},
		{file("rooms/cave.fio"), `cave\.fio`, "new.fio"},
		{file("rock.fiotiles"), `rock\.fiotiles`, "new.fiotiles"},
		{file("pile.fioprefab"), `pile\.fioprefab`, "new.fioprefab"},
		{file("land.fioworld"), `land\.fioworld`, "new.fioworld"},
		{file("tiled/shore.tsx"), `shore\.tsx`, "new.tsx"},
		{file("tiled/shell.tx"), `shell\.tx`, "new.tx"},
		{file("tiled/beach.tmx"), `/beach\.tmx`, "/new.tmx"},
	} {
		dir := projecttest.New(t)
		hall := dir.Resolve("hall.fio").File()
		leveltest.WriteFile(t, dir.File(), "hall.fio", strings.ReplaceAll(leveltest.ReadFile(t, hall), "\n", "\r\n"))
		before, want, pattern := projecttest.Files(t, dir), map[string]string{}, regexp.MustCompile(c.pattern)
		for name, content := range before {
			want[pattern.ReplaceAllString(name, c.with)] = pattern.ReplaceAllString(content, c.with)
		}
		plan := mustPrepare(t, c.rename(dir), dir)
		leveltest.Same(t, "files after the preview", projecttest.Files(t, dir), before)
		done, err := plan.Apply(noBackup)
		if err != nil || len(plan.Skipped) > 0 {
			t.Fatal(plan.Rename, err, plan.Skipped)
		}
		leveltest.Same(t, plan.Rename.String(), projecttest.Files(t, dir), want)

		opened, err := levelfile.Open(hall)
		if err != nil || len(opened.Warnings) > 0 || len(prefab.Overrides(opened.Level, opened.Level.Instances()[0])) > 0 {
			t.Errorf("after %v the hall opens with %v, %+v", plan.Rename, err, opened)
		}
		leveltest.Same(t, "error of undo", done.Undo(), nil)
		leveltest.Same(t, "files after undo", projecttest.Files(t, dir), before)
	}
}

func TestAFileThatFailsLeavesAllAsTheyWere(t *testing.T) {
	dir := projecttest.New(t)
	for _, r := range []rename.Rename{
		rename.Class{From: "gem", To: "jewel"}, rename.File{From: dir.Resolve("rooms/cave.fio"), Name: "den"},
	} {
		plan, before := mustPrepare(t, r, dir), projecttest.Files(t, dir)
		last := plan.Changes[0].File.Path
		content := leveltest.ReadFile(t, last.File())
		// A folder takes the place of the file that is written last, while the others are.
		_, err := plan.Apply(func(string) {
			leveltest.Same(t, "error", errors.Join(os.Remove(last.File()), os.Mkdir(last.File(), 0o777)), nil)
		})
		leveltest.Same(t, "error", os.Remove(last.File()), nil)
		leveltest.WantError(t, err, last.Base(), "nothing was renamed")
		leveltest.WriteFile(t, last.Dir().File(), last.Base(), content)
		leveltest.Same(t, "files", projecttest.Files(t, dir), before)
	}
}

func TestFilesThatChangeMeanwhileAreNotWrittenOver(t *testing.T) {
	dir := projecttest.New(t)
	touch := func() {
		leveltest.WriteFile(t, dir.File(), "hall.fio", leveltest.ReadFile(t, dir.Resolve("hall.fio").File())+"\n")
	}
	plan := mustPrepare(t, rename.Class{From: "gem", To: "jewel"}, dir)
	touch()
	_, err := plan.Apply(noBackup)
	leveltest.WantError(t, err, "hall.fio", "changed since the preview")

	done, err := mustPrepare(t, plan.Rename, dir).Apply(noBackup)
	leveltest.Same(t, "error", err, nil)
	touch()
	after := projecttest.Files(t, dir)
	leveltest.WantError(t, done.Undo(), "hall.fio", "changed since")
	leveltest.Same(t, "files", projecttest.Files(t, dir), after)
}

func TestThePreviewNamesWhatChangesAndWhatIsLeft(t *testing.T) {
	dir := projecttest.New(t)
	leveltest.WriteFile(t, dir.File(), "broken.fio", "{")
	leveltest.WriteFile(t, dir.File(), "game.tiled-project", `{"propertyTypes": [{"name": "gem", "type": "class", "useAs": ["object"]}]}`)
	cave := dir.Resolve("rooms/cave.fio").File()
	leveltest.Same(t, "error", os.WriteFile(cave, []byte(strings.ReplaceAll(leveltest.ReadFile(t, cave), "\t", " ")), 0o666), nil)
	plan := mustPrepare(t, rename.Class{From: "gem", To: "jewel"}, dir)
	changes := map[string]rename.Change{}
	for _, c := range plan.Changes {
		changes[c.File.Path.Base()] = c
	}
	leveltest.Same(t, "files", slices.Sorted(maps.Keys(changes)),
		[]string{"beach.tmx", "cave.fio", "game.tiled-project", "hall.fio", "pile.fioprefab", "project.fioproj", "shell.tx", "shore.tsx"})
	leveltest.Same(t, "objects", changes["hall.fio"].Objects, []string{`entity "Ruby"`, `entity "Piled"`})
	leveltest.Same(t, "reformatted", []bool{changes["cave.fio"].Reformats, changes["hall.fio"].Reformats}, []bool{true, false})
	leveltest.Same(t, "number skipped", len(plan.Skipped), 1)
	leveltest.WantError(t, plan.Skipped[0], "broken.fio")
}

func TestNamesThatWouldLoseSomethingAreRefused(t *testing.T) {
	dir := projecttest.New(t)
	for want, r := range map[string]rename.Rename{
		"pickup is a built-in class":   rename.Class{From: "gem", To: "pickup"},
		"that name is taken":           rename.Class{From: "chest", To: "gem"},
		"already has a field holds":    rename.Field{From: "worth", To: "holds"},
		"reads the field level":        rename.Field{From: "level", To: "goal"},
		"there is already a yard.fio":  rename.File{From: dir.Resolve("hall.fio"), Name: "YARD"},
		"cannot have any of":           rename.File{From: dir.Resolve("hall.fio"), Name: "rooms/hall"},
		"rules.txt is found by its na": rename.File{From: dir.Resolve("tiled/rules.txt"), Name: "all"},
	} {
		_, err := prepare(r, dir)
		leveltest.WantError(t, err, want)
	}
}
