package tiled_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/tiled"
)

const sampleProject = "testdata/project/game.tiled-project"

func TestTheMembersOfAJSONMapGetTheirDeclaredTypesAndKeepTheirText(t *testing.T) {
	dir := t.TempDir()
	text := jsonMap(`{"type": "objectgroup", "objects": [{"id": 7, "properties": [{"name": "lock", "type": "class", "propertytype": "Lock",
		"value": {"glow": "#ff102030", "key": 7, "metal": "Silver", "sound": "a.wav"}}]}]}`)
	file := document.PathOf(write(t, dir, "a.tmj", text))
	level := open(t, file.File())
	project, _, err := tiledproject.Read(sampleProject)
	if err != nil {
		t.Fatal(err)
	}
	level.ShareClasses(project.Classes)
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

func FuzzReadTemplate(f *testing.F) {
	fuzz(f, "testdata/project/*.tx", func(file string) error {
		_, _, err := tiled.ReadTemplate(file, tiled.ReadOptions{})
		return err
	})
}
