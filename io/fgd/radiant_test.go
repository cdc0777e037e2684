package fgd_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/expression"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fgd"
)

const defText = `// the game's source may stand between them
/*QUAKED styled
{ choice "style" ((0,"Plain") (1,"Lit")); }
*/
/*QUAKED chest (1 .5 0) (-8 -8 0) (8 8 16) BIG x - OPEN
{
	base("styled");model(":progs/chest.mdl");
}
A 6" chest.
*/
/*QUAKED func_door (0 0 1) ? */
`

const entText = `<?xml version="1.0" encoding="iso-8859-1"?>
<classes>
<point name="chest" color="1 .5 0" box="-8 -8 0 8 8 16" model="progs/chest.mdl">
A 6" chest.
-------- KEYS --------
<styles key="style"/>
<flag key="BIG" bit="0">Twice the size & weight</flag><flag key="OPEN" bit="3"/>
</point>
<group name="func_door" color="0 0 1"></group>
<list name="styles"><item name="Plain" value="0"/><item name="Lit" value="1"/></list>
</classes>
`

func TestDefAndEntFilesGiveClassesHoweverTheyAreSaved(t *testing.T) {
	for name, text := range map[string]string{"a.def": defText, "a.ENT": entText} {
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n")} {
			classes, warnings := read(t, leveltest.WriteFile(t, t.TempDir(), name, saved))
			leveltest.Same(t, "warnings", warnings, "")
			for _, c := range classes {
				c.Node = document.Node{Name: c.Name}
			}
			leveltest.Same(t, name, classes, []*document.Class{{
				Node: document.Node{Name: "chest"}, Description: `A 6" chest.`, Color: document.Color{R: 255, G: 128, A: 255},
				Box: document.Box{Min: document.Vec3{-8, -8, 0}, Max: document.Vec3{8, 8, 16}}, Model: "name:progs/chest.mdl",
				Defs: []document.FieldDef{
					{Name: "style", Default: document.Value{Text: "0"}, Choices: []string{"0", "1"}, ChoiceLabels: []string{"Plain", "Lit"}},
					{Name: "spawnflags", Default: document.Value{Kind: document.IntValue}, Flags: []document.Flag{
						{Bit: 1, Label: "BIG"}, {Bit: 8, Label: "OPEN"},
					}},
				},
			}, {Node: document.Node{Name: "func_door"}, Color: document.Color{B: 255, A: 255}, Solid: true, BehavesAs: "door"}})
		}
	}
}

func TestDamagedDefAndEntFilesAreRefusedWithTheirLine(t *testing.T) {
	for place, text := range map[string]string{
		"a.def:5: ": strings.Split(defText, "A 6")[0], "b.def:3: ": strings.Replace(defText, `(1,"Lit")`, "(1)", 1),
		"a.ent:7: ": strings.Split(entText, "Twice")[0],
	} {
		name, _, _ := strings.Cut(place, ":")
		_, _, err := fgd.Read(leveltest.WriteFile(t, t.TempDir(), name, text))
		leveltest.WantError(t, err, place)
	}
}

func TestAModelExpressionThatCannotBeReadLeavesItsLastFile(t *testing.T) {
	classes, warnings := read(t, leveltest.WriteFile(t, t.TempDir(), "a.fgd", `@PointClass model({{ ? "a.mdl", "b.mdl" }}) = a []`))
	_, kept := classes[0].Extra.Get(expression.ModelKey)
	if kept || classes[0].Model != "name:b.mdl" || !strings.Contains(warnings, "a.fgd:1") {
		t.Errorf("it gives %+v and %q", classes[0], warnings)
	}
}

func TestCorpusDefAndEntFilesLoadWhole(t *testing.T) {
	def, ent := corpus.Path(t, "games/configs/Quake/Rubicon2.def"), corpus.Path(t, "games/configs/Quake3/entities.ent")
	for file, want := range map[string]int{def: strings.Count(leveltest.ReadFile(t, def), "/*QUAKED"), ent: 86} {
		if classes, warnings := read(t, file); len(classes) != want || warnings != "" {
			t.Errorf("%s gives %d of %d classes, and %q", file, len(classes), want, warnings)
		}
	}
}

func FuzzRadiant(f *testing.F) {
	f.Add(defText)
	f.Add(entText)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.def", "a.ent"} {
			if _, _, err := fgd.Read(leveltest.WriteFile(t, dir, name, text)); err != nil {
				leveltest.WantError(t, err, name+":")
			}
		}
	})
}
