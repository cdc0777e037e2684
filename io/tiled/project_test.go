package tiled_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/tiled"
)

const sampleProject = "testdata/project/game.tiled-project"

func readProject(t *testing.T, file string) *tiled.Project {
	t.Helper()
	p, warnings, err := tiled.ReadProject(file)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return p
}

func TestAProjectGivesClassesRecordsAndEnums(t *testing.T) {
	p, dir := readProject(t, sampleProject), document.PathOf(sampleProject).Dir()
	equal(t, "rules", p.AutomappingRulesFile, dir.Resolve("rules/all.txt"))
	level := document.NewLevel(document.NewSettings(document.NewID()))
	level.ShareClasses(p.Classes)
	equal(t, "colour", level.Class("Chest").Color, document.Color{R: 0xc0, G: 0x80, B: 0x40, A: 255})
	equal(t, "members", level.Class("Chest").Defs, []document.FieldDef{
		{Name: "loot", Default: document.Value{Text: "Gold", Type: "Loot"}},
		{Name: "lock", Default: document.Value{Kind: document.RecordValue, Type: "Lock", Record: document.Fields{
			{Name: "pins", Value: document.Value{Kind: document.IntValue, Int: 5}},
		}}},
		{Name: "traps", Default: document.Value{Kind: document.IntValue, Int: 2, Type: "Traps"}},
		{Name: "weight", Default: document.Value{Kind: document.FloatValue, Float: 3}},
	})
	equal(t, "a class that no object may have", level.Type("Lock").Kind, document.RecordClass)
	sound, _ := level.Type("Lock").Def("sound")
	equal(t, "file", sound.Default.File, dir.Resolve("click.wav"))
	equal(t, "flags", level.Type("Traps").Enum, document.Enum{
		Flags: true, Numbered: true, Values: []document.EnumValue{{Name: "Gas"}, {Name: "Darts"}, {Name: "Pit"}},
	})
}

func TestAProjectIsTheSameWithABOMAndCRLF(t *testing.T) {
	text, dir := leveltest.ReadFile(t, sampleProject), t.TempDir()
	want := readProject(t, write(t, dir, "a.tiled-project", text))
	equal(t, "project", readProject(t, write(t, dir, "a.tiled-project", "\xef\xbb\xbf"+strings.ReplaceAll(text, "\n", " \r\n"))), want)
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
		file := write(t, t.TempDir(), "a.tiled-project", text)
		_, said, err := tiled.ReadProject(file)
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
	first := write(t, dir, "a.tiled-project", `{"folders": ["art"]}`)
	second := write(t, dir, "b.tiled-project", `{"folders": ["maps"]}`)
	inner := write(t, dir, "maps/mod/c.tiled-project", `{"folders": []}`)
	for file, want := range map[string]string{"x.tmx": first, "maps/deep/x.tmx": second, "maps/mod/x.tmx": inner} {
		equal(t, file, tiled.FindProject(filepath.Join(dir, file)), want)
	}
}

func TestTheMembersOfAJSONMapGetTheirDeclaredTypesAndKeepTheirText(t *testing.T) {
	dir := t.TempDir()
	text := jsonMap(`{"type": "objectgroup", "objects": [{"id": 7, "properties": [{"name": "lock", "type": "class", "propertytype": "Lock",
		"value": {"glow": "#ff102030", "key": 7, "metal": "Silver", "sound": "a.wav"}}]}]}`)
	file := document.PathOf(write(t, dir, "a.tmj", text))
	level := open(t, file.File())
	level.ShareClasses(readProject(t, sampleProject).Classes)
	tiled.TypeMembers(level, file)
	e := contentOf(level).Entities[0]
	equal(t, "members", e.Fields[0].Value.Record, document.Fields{
		{Name: "glow", Value: document.Value{Kind: document.ColorValue, Color: document.Color{R: 0x10, G: 0x20, B: 0x30, A: 255}}},
		{Name: "key", Value: document.Value{Kind: document.RefValue, Ref: e.ID}},
		{Name: "metal", Value: document.Value{Text: "Silver", Type: "Loot"}},
		{Name: "sound", Value: document.Value{Kind: document.FileValue, File: file.Dir().Resolve("a.wav")}},
	})
	equal(t, "losses", tiled.MapLosses(level, file), nil)
	var saved strings.Builder
	if err := tiled.WriteMap(&saved, level, file); err != nil {
		t.Fatal(err)
	}
	equal(t, "text", saved.String(), text)
}

func TestATemplateIsWrittenAsItWasReadInEitherSyntax(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/project")); err != nil {
		t.Fatal(err)
	}
	from := filepath.Join(dir, "key.tx")
	for _, name := range []string{"again.tj", "again.tx"} {
		level, _, err := tiled.ReadTemplate(from, tiled.ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := tiled.WriteTemplate(&text, level, document.PathOf(filepath.Join(dir, name))); err != nil {
			t.Fatal(err)
		}
		from = write(t, dir, name, text.String())
	}
	equal(t, "text", leveltest.ReadFile(t, from), leveltest.ReadFile(t, "testdata/project/key.tx"))
}

func TestATemplateNeedsOneEntityAndATilesetFile(t *testing.T) {
	for objects, want := range map[string]string{`<object/><object/>`: "the level has 2", `<object gid="1"/>`: "shared .tsx file"} {
		dir := t.TempDir()
		level := open(t, write(t, dir, "a.tmx", xmlMap("<objectgroup>"+objects+"</objectgroup>")))
		leveltest.WantError(t, tiled.WriteTemplate(new(strings.Builder), level, document.PathOf(dir).Resolve("a.tx")), want)
	}
}

func FuzzReadProject(f *testing.F) {
	fuzz(f, sampleProject, func(file string) error {
		_, _, err := tiled.ReadProject(file)
		return err
	})
}

func FuzzReadTemplate(f *testing.F) {
	fuzz(f, "testdata/project/*.tx", func(file string) error {
		_, _, err := tiled.ReadTemplate(file, tiled.ReadOptions{})
		return err
	})
}
