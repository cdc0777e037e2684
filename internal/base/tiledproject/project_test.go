package tiledproject_test

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/testkit/leveltest"
)

const sampleProject = "../../../io/tiled/testdata/project/game.tiled-project"

func readProject(t *testing.T, file string) *tiledproject.Project {
	t.Helper()
	p, warnings, err := tiledproject.Read(file)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return p
}

func TestAProjectGivesClassesRecordsAndEnums(t *testing.T) {
	p, dir := readProject(t, sampleProject), document.PathOf(sampleProject).Dir()
	leveltest.Same(t, "rules", p.AutomappingRulesFile, dir.Resolve("rules/all.txt"))
	level := document.NewLevel(document.NewSettings(document.NewID()))
	level.ShareClasses(p.Classes)
	leveltest.Same(t, "colour", level.Class("Chest").Color, document.Color{R: 0xc0, G: 0x80, B: 0x40, A: 255})
	leveltest.Same(t, "members", level.Class("Chest").Defs, []document.FieldDef{
		{Name: "loot", Default: document.Value{Text: "Gold", Type: "Loot"}},
		{Name: "lock", Default: document.Value{Kind: document.RecordValue, Type: "Lock", Record: document.Fields{
			{Name: "pins", Value: document.Value{Kind: document.IntValue, Int: 5}},
		}}},
		{Name: "traps", Default: document.Value{Kind: document.IntValue, Int: 2, Type: "Traps"}},
		{Name: "weight", Default: document.Value{Kind: document.FloatValue, Float: 3}},
	})
	leveltest.Same(t, "a class that no object may have", level.Type("Lock").Kind, document.RecordClass)
	sound, _ := level.Type("Lock").Def("sound")
	leveltest.Same(t, "file", sound.Default.File, dir.Resolve("click.wav"))
	leveltest.Same(t, "flags", level.Type("Traps").Enum, document.Enum{
		Flags: true, Numbered: true, Values: []document.EnumValue{{Name: "Gas"}, {Name: "Darts"}, {Name: "Pit"}},
	})
}

func TestAProjectIsTheSameWithABOMAndCRLF(t *testing.T) {
	text, dir := leveltest.ReadFile(t, sampleProject), t.TempDir()
	want := readProject(t, leveltest.WriteFile(t, dir, "a.tiled-project", text))
	got := readProject(t, leveltest.WriteFile(t, dir, "a.tiled-project", "\xef\xbb\xbf"+strings.ReplaceAll(text, "\n", " \r\n")))
	leveltest.Same(t, "classes", got.Classes, want.Classes)
	leveltest.Same(t, "folders", got.Folders, want.Folders)
}

func TestBadProjectsAreRefusedOrWarnedOf(t *testing.T) {
	member := func(text string) string {
		return `{"propertyTypes": [{"name": "A", "type": "class", "members": [` + text + `]}]}`
	}
	for text, want := range map[string]string{
		`{"layers": []}`:     "not a Tiled project",
		"{\n\"folders\": 5}": ":2:",
		`{"propertyTypes": [` + strings.Repeat("{},", 4096) + `{}]}`: "4096 is the most",
		`{"propertyTypes": [{"name": "A"}, {"name": "A"}]}`:          `"A" is empty or taken`,
		`{"propertyTypes": [{"name": "A", "type": "union"}]}`:        "not an enum or a class",
		member(`{"name": "n", "type": "int", "value": "many"}`):      `the default of "n"`,
		member(`{"name": "a", "type": "class", "propertyType": "A", "value": ` + strings.Repeat(`{"a":`, 40) + "{}" +
			strings.Repeat("}", 41)): `the default of "a"`,
	} {
		file := leveltest.WriteFile(t, t.TempDir(), "a.tiled-project", text)
		_, said, err := tiledproject.Read(file)
		if err != nil {
			said = []string{err.Error()}
		}
		if len(said) != 1 || !strings.HasPrefix(said[0], file) || !strings.Contains(said[0], want) {
			t.Errorf("%.60s gave %q, want %q", text, said, want)
		}
	}
}

func TestTheNearestProjectThatListsAMapIsFound(t *testing.T) {
	dir := t.TempDir()
	first := leveltest.WriteFile(t, dir, "a.tiled-project", `{"folders": ["art"]}`)
	second := leveltest.WriteFile(t, dir, "b.tiled-project", `{"folders": ["maps"]}`)
	inner := leveltest.WriteFile(t, dir, "maps/mod/c.tiled-project", `{"folders": []}`)
	for file, want := range map[string]string{"x.tmx": first, "maps/deep/x.tmx": second, "maps/mod/x.tmx": inner} {
		leveltest.Same(t, file, tiledproject.Find(filepath.Join(dir, file)), want)
	}
}

// FuzzRead checks that whatever is read can be given other names, and is then read again.
func FuzzRead(f *testing.F) {
	f.Add(leveltest.ReadFile(f, sampleProject))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		p, _, err := tiledproject.Read(leveltest.WriteFile(t, dir, "a.tiled-project", text))
		if err != nil {
			leveltest.WantError(t, err, "a.tiled-project:")
			return
		}
		var now []*document.Class
		for _, old := range p.Classes {
			c := document.Copy(old)
			c.Name += "2"
			now = append(now, c)
		}
		renamed := leveltest.WriteFile(t, dir, "a.tiled-project", string(p.Renamed(now)))
		if _, _, err := tiledproject.Read(renamed); err != nil {
			t.Fatal(err)
		}
	})
}
