package fgd_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/expression"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fgd"
)

var game = filepath.Join("testdata", "game.fgd")

func read(t *testing.T, file string) ([]*document.Class, string) {
	t.Helper()
	classes, warnings, err := fgd.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return classes, strings.Join(warnings, "\n")
}

func TestClassHasItsOwnPartsAndThoseOfItsBases(t *testing.T) {
	classes, warnings := read(t, game)
	node := func(name string) document.Node {
		return document.Node{ID: document.ID{}.Derive("fgd class " + name), Name: name}
	}
	name := document.FieldDef{Name: "targetname", Label: "Name"}
	leveltest.Same(t, "warnings", warnings, "")
	chooses, _ := classes[0].Extra.Get(expression.ModelKey)
	leveltest.Same(t, "the whole model()", strings.HasPrefix(chooses, "{{ spawnflags") && strings.HasSuffix(chooses, "}}"), true)
	classes[0].Extra = nil
	leveltest.Same(t, "classes", classes, []*document.Class{{
		Node: node("item_chest"), Description: "A chest of gold", Color: document.Color{R: 255, G: 128, A: 255},
		Box: document.Box{Min: document.Vec3{-16, -16, -24}, Max: document.Vec3{16, 16, 32}}, Model: "name:progs/chest.mdl",
		Inputs: []string{"Kill"}, Outputs: []string{"OnOpen"},
		Defs: []document.FieldDef{
			name,
			{Name: "spawnflags", Default: document.Value{Kind: document.IntValue, Int: 1}, Flags: []document.Flag{
				{Bit: 1, Label: "Large"}, {Bit: 256, Label: "Not on easy"}, {Bit: 512, Label: "Never on hard"},
			}},
			{Name: "gold", Label: "Gold", Help: `How many "coins"`, Default: document.Value{Kind: document.IntValue, Int: -5}},
			{Name: "wait", Label: "Wait", Default: document.Value{Kind: document.FloatValue, Float: 0.5}},
			{Name: "size", Label: "Size", Help: "In units", Default: document.Value{Kind: document.FloatValue}},
			{Name: "note", Label: "Note"},
			{
				Name: "wood", Label: "Wood", Default: document.Value{Text: "oak"}, Choices: []string{"oak", "2"},
				ChoiceLabels: []string{"Oak", "Ash"},
			},
			{Name: "glow", Label: "Glow", Default: document.Value{
				Kind: document.ColorValue, Color: document.Color{R: 255, G: 128, A: 255},
			}},
			{Name: "_light", Label: "Light", Default: document.Value{Text: "255 128 0 200"}},
			{Name: "creak", Label: "Creak", Default: document.Value{
				Kind: document.FileValue, File: "name:doors/creak.wav",
			}, Extensions: []string{".wav", ".ogg", ".mp3"}},
		},
	}, {
		Node: node("func_door"), Description: "A door", Solid: true, BehavesAs: "door", Defs: []document.FieldDef{name},
		Inputs: []string{"Kill"},
	}})
}

func TestIncludesAreReadOnceAndWhatIsMissingIsAWarning(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "sub/Game.fgd", "\ufeff"+strings.ReplaceAll(leveltest.ReadFile(t, game), "\n", "\r\n"))
	classes, warnings := read(t, leveltest.WriteFile(t, dir, "mod.fgd", `@include "sub\game.fgd"
@include "sub/Game.fgd"
@include "gone.fgd"
@mapsize(-4096, 4096)
@PointClass base(Spawned, Lost) size(8 8 16) = func_door : "Caf`+"\xe9\""))
	door := classes[1]
	leveltest.Same(t, "the later door", []any{
		len(classes), door.Description, door.Box.Max, len(door.Defs),
	}, []any{2, "Café", document.Vec3{4, 4, 8}, 1})
	leveltest.Same(t, "warnings", strings.ReplaceAll(warnings, filepath.Join(dir, "mod.fgd"), ""),
		`:3: the included file "gone.fgd" is not found, so its classes are missing
:4: @mapsize has no use here, and is passed over
:5: the class func_door is declared again; this one counts
:5: the base class Lost of func_door does not exist`)
	empty := leveltest.WriteFile(t, dir, "empty.fgd", "")
	_, warnings = read(t, empty)
	leveltest.Same(t, "an empty file", warnings, empty+":1: it declares no class")
}

func TestBadFileIsRefusedWithItsLine(t *testing.T) {
	dir := t.TempDir()
	for i := range 20 {
		leveltest.WriteFile(t, dir, fmt.Sprint(i, ".fgd"), fmt.Sprintf(`@include "%d.fgd"`, i+1))
	}
	leveltest.WriteFile(t, dir, "b.fgd", "\n@include \"a.fgd\"")
	var fields strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&fields, "f%d(string) ", i)
	}
	for text, want := range map[string]string{
		"{}":                             `a.fgd:1: expected the @ that starts a class, found "{"`,
		"@PointClass\nsize(1 2 = a":      "a.fgd:2: the ( here is not closed",
		"@PointClass = a : \"b\n[]":      "a.fgd:1: a quote is not closed",
		"@PointClass = a [\nb : \"c\" ]": "a.fgd:2: expected the type of b",
		"@PointClass = a [\nb(string)":   "a.fgd:2: expected a field or ], found the end of the file",
		"\n@PointClass base(a) = a []":   "a.fgd:2: the class a is its own base",
		`@include "b.fgd"`:               `b.fgd:2: "a.fgd" includes itself`,
		`@include "0.fgd"`:               "includes nest more than 16 deep",
		"@BaseClass = a [" + fields.String() + "] @PointClass base(" + strings.Repeat("a,", 2000) + ") = b": "inherit more than",
	} {
		_, _, err := fgd.Read(leveltest.WriteFile(t, dir, "a.fgd", text))
		leveltest.WantError(t, err, want)
	}
}

func TestQuakeClassesBehaveAsBuiltInOnes(t *testing.T) {
	for class, want := range map[string]string{
		"info_player_deathmatch": "player_start", "Light_Fluoro": "light", "func_button": "button", "func_plat": "mover",
		"trigger_teleport": "trigger", "light_environment": "", "lightning": "", "func_wall": "",
	} {
		leveltest.Same(t, class, fgd.BehavesAs(class), want)
	}
}

func TestCorpusFilesLoadWhole(t *testing.T) {
	for name, count := range map[string]int{"Quake.fgd": 100, "Quake2.fgd": 147, "HalfLife.fgd": 193} {
		classes, warnings := read(t, corpus.Path(t, "quake/fgd/"+name))
		leveltest.Same(t, name, []any{len(classes), warnings}, []any{count, ""})
	}
}

func FuzzRead(f *testing.F) {
	f.Add(leveltest.ReadFile(f, game))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "include") {
			t.Skip("it could name any file")
		}
		classes, _, err := fgd.Read(leveltest.WriteFile(t, dir, "a.fgd", text))
		if err != nil {
			leveltest.WantError(t, err, "a.fgd:")
		}
		for _, c := range classes {
			for _, d := range c.Defs {
				leveltest.Same(t, "labels", len(d.ChoiceLabels), len(d.Choices))
			}
		}
	})
}

func TestNumbersAndTheFileMayBeSpelledOtherwise(t *testing.T) {
	const text = `@PointClass size(%s 8 8) = a [ n(integer) : "N" : %[1]s f(flags) = [ %[1]s : "On" : 1 ] ]`
	dir := t.TempDir()
	want, _ := read(t, leveltest.WriteFile(t, dir, "Game.fgd", fmt.Sprintf(text, "16")))
	for _, number := range []string{"+16", "016", "16.", "1.6e1", "1.6E+01", "+.16e+2", "160e-1"} {
		leveltest.WriteFile(t, dir, "Game.fgd", fmt.Sprintf(text, number))
		got, warnings := read(t, filepath.Join(dir, "game.FGD"))
		leveltest.Same(t, number, got, want)
		leveltest.Same(t, number, warnings, "")
	}
}
