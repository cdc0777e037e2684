package automap_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/automap"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestOutputLayersAreAddedAtNeedWithTheirProperties(t *testing.T) {
	level := newLevel(t, layer{name: "g", picture: "ab"})
	apply(t, level, automap.Options{}, compile(t, nil, append(layers("input_g", "a.c", "output_unused", "..z"),
		layer{name: "output_new_one", picture: "x..", fields: with("Probability", "2", "wet", "yes")})...))
	expect(t, level, "new_one", "x.")
	expect(t, level, "unused", "")
	leveltest.Same(t, "number of fields", len(named(level, "new_one").Fields), 1)
	leveltest.Same(t, "field", named(level, "new_one").Fields[0].Name, "wet")
	leveltest.Same(t, "tilesets", len(level.Sheets()), 1)
}

func TestAMissingTilesetIsAdded(t *testing.T) {
	level := newLevel(t, layer{name: "g", picture: ".."})
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: level.Sheets()[0].ID}}})
	rules := compile(t, nil, layers("input_g", "_", "output_g", "b")...)
	apply(t, level, automap.Options{}, rules, compile(t, nil, layers("input_g", "b", "output_g", "c")...))
	expect(t, level, "g", "cc")
	if sheets := level.Sheets(); len(sheets) != 1 || level.Cell(named(level, "g").ID, image.Point{}).Sheet() != sheets[0].Key {
		t.Errorf("the level has the tilesets %v", sheets)
	}
}

func TestLockedLayersAreSparedUnlessARuleIgnoresLocks(t *testing.T) {
	for ignore, want := range map[string]string{"false": "yy", "true": "zy"} {
		level := newLevel(t, layer{name: "g", picture: "a."}, layer{name: "h", picture: "yy", locked: true})
		apply(t, level, automap.Options{},
			compile(t, with("IgnoreLock", ignore, "DeleteTiles", "true"), layers("input_g", "a", "output_h", "z")...))
		expect(t, level, "h", want)
	}
}

func TestASelectionLimitsTheRunAndGrowsByWhatIsWritten(t *testing.T) {
	spread := compile(t, nil, layers("input_g", "a.", "output_g", ".b")...)
	level := newLevel(t, layer{name: "g", picture: "a.a.b"})
	apply(t, level, automap.Options{Where: edit.RegionIn(image.Rect(2, 0, 3, 1))},
		spread, compile(t, nil, layers("input_g", "b", "output_g", "c")...))
	expect(t, level, "g", "a.acb")

	level = newLevel(t, layer{name: "g", picture: "aaaaaaa"})
	apply(t, level, automap.Options{Where: edit.RegionIn(image.Rect(3, 0, 4, 1))},
		compile(t, with("AutomappingRadius", "2", "ModX", "3", "OffsetX", "2"), layers("input_g", "a", "output_g", "z")...))
	expect(t, level, "g", "aazaaza")
}

func TestAnInfiniteLevelIsMatchedBeyondWhatIsPainted(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("a")
	apply(t, ed.Level(), automap.Options{}, compile(t, nil, layers("input_ground", "_a", "output_ground", "b.")...))
	leveltest.Same(t, "cell", ed.Level().Cell(ed.Ground, image.Pt(-1, 0)), tooltest.Tile('b'))

	ed.Must(ed.Do("Paint", func(tx *undo.Tx) { tx.SetCell(ed.Ground, image.Pt(1<<20, 1<<20), tooltest.Tile('a')) }))
	err := ed.Do("AutoMap", func(tx *undo.Tx) { automap.Apply(tx, nil, automap.Options{}) })
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("a huge area gives %v", err)
	}
}

func TestHeightsAndPalettesNeitherCountNorChange(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(1, 1))
	ed.Must(ed.Do("Paint", func(tx *undo.Tx) {
		tx.SetCell(ed.Ground, image.Point{}, tooltest.Tile('a').WithHeight(3).WithPalette(2))
	}))
	apply(t, ed.Level(), automap.Options{}, compile(t, nil, layers("input_ground", "a", "output_ground", "b")...))
	leveltest.Same(t, "cell", ed.Level().Cell(ed.Ground, image.Point{}), tooltest.Tile('b').WithHeight(3).WithPalette(2))
}

func TestObjectsAreCopiedOnceWithTheirReferencesAndDeletedWithTheirCause(t *testing.T) {
	lamp := box("lamp", image.Rect(3, 1, 4, 2), nil)
	toLamp := document.Fields{{Name: "to", Value: document.Value{Kind: document.RefValue, Ref: lamp.ID}}}
	rules := compile(t, with("DeleteTiles", "true"), append(layers("input_g", "... ..a", "output_h", "... ..z"),
		layer{name: "output_things", objects: []*document.Entity{box("switch", image.Rect(2, 1, 3, 2), toLamp), lamp}})...)
	level := newLevel(t, layer{name: "g", picture: "abab."}, layer{name: "h", picture: ".y..y"})
	list := func() (names []string, ids []document.ID) {
		ids = slices.Clone(level.Children(named(level, "things").ID))
		for _, id := range ids {
			names = append(names, fmt.Sprint(level.Entity(id).Name, level.Entity(id).Pos[0]/16))
		}
		return names, ids
	}
	apply(t, level, automap.Options{}, rules)
	expect(t, level, "h", "z.z.y")
	names, first := list()
	leveltest.Same(t, "objects", strings.Join(names, " "), "switch0 lamp1 switch2 lamp3")
	leveltest.Same(t, "reference", level.Entity(first[2]).Fields[0].Value.Ref, first[3])

	apply(t, level, automap.Options{}, compile(t, with("ModX", "4"), layers("input_g", "a", "output_g", "b")...), rules)
	if names, ids := list(); !slices.Equal(ids, first[2:]) {
		t.Errorf("after the first cause has gone, the objects are %v", names)
	}
}

func TestDrawingIsAutomappedInTheStrokesOwnStep(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(6, 1))
	ed.Paint(".....a")
	m, on := automap.NewMapper(ed.Session), true
	m.WhileDrawing = func() bool { return on }
	m.Maps = []*automap.RuleMap{
		compile(t, nil, layers("input_ground", "a", "output_walls", "b")...),
		compile(t, nil, layers("input_walls", "b", "output_tops", "c")...),
		compile(t, nil, layers("input_other", "_", "output_never", "d")...),
	}
	steps := ed.History.Len()
	ed.Hold(tool.Left, ed.Cell(0, 0), ed.Cell(2, 0))
	expect(t, ed.Level(), "tops", "ccc...")
	ed.Must(ed.Release(ed.PointerAt(ed.Cell(2, 0))))
	expect(t, ed.Level(), "never", "")
	leveltest.Same(t, "steps", ed.History.Len(), steps+1)
	ed.History.Undo()
	expect(t, ed.Level(), "walls", "")

	ed.Must(ed.Do("Resize", func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(1, 0, 6, 1)) }))
	on = false
	ed.Drag(ed.Cell(0, 0))
	expect(t, ed.Level(), "walls", "")

	ed.OneStep("AutoMap", func() {
		ed.Must(m.Run(edit.RegionIn(image.Rect(3, 0, 5, 1)), func(int) {}))
	})
	expect(t, ed.Level(), "walls", "....b")
}

// deferred is a scheduler that runs its one piece of work when the test says so.
type deferred struct{ run func() error }

func (d *deferred) Compute(_ string, work func(func(float64) error), finish func() error, cancelled func()) func() {
	d.run = func() error {
		work(func(float64) error { return nil })
		return finish()
	}
	return cancelled
}

func (*deferred) Post(f func()) { f() }

func TestALargeRunGoesOnAWorkerAndIsNotTakenForDrawing(t *testing.T) {
	ed, worker := tooltest.New(t, tooltest.Sized(1500, 1500)), &deferred{}
	ed.Background.Scheduler = worker
	ed.Paint("a")
	m, matches := automap.NewMapper(ed.Session), 0
	m.WhileDrawing = func() bool { return true }
	m.Maps = []*automap.RuleMap{compile(t, nil, layers("input_ground", "a.b", "output_ground", "b.c")...)}
	ed.Must(m.Run(nil, func(n int) { matches = n }))
	ed.Expect("a", tooltest.TileLetters)
	ed.Must(worker.run())
	ed.Expect("b", tooltest.TileLetters)
	leveltest.Same(t, "matches", matches, 1)
	ed.Drag(ed.Cell(1, 0))
	ed.Expect("bb", tooltest.TileLetters)
}

func TestStrokesGiveWhatOneRunWould(t *testing.T) {
	// The first rule map clears the art, and the second draws it anew one cell further out.
	maps := []*automap.RuleMap{
		compile(t, with("AutomappingRadius", "1"), layers("input_ground", "?", "output_art", "_")...),
		compile(t, with("MatchOutsideMap", "true"), layers(
			"input_ground", "._. .a. .#.", "output1_art", "... .x. ...", "output2_art", "... .y. ...")...),
	}
	rapid.Check(t, func(r *rapid.T) {
		ed := tooltest.New(t, tooltest.Sized(4, 5))
		for range rapid.IntRange(1, 30).Draw(r, "strokes") {
			at := image.Pt(rapid.IntRange(0, 3).Draw(r, "x"), rapid.IntRange(0, 4).Draw(r, "y"))
			cell := rapid.SampledFrom([]document.Cell{0, tooltest.Tile('a'), tooltest.Tile('b')}).Draw(r, "cell")
			ed.Must(ed.Do("Paint", func(tx *undo.Tx) {
				tx.SetCell(ed.Ground, at, cell)
				automap.Apply(tx, maps, automap.Options{Where: edit.RegionIn(document.CellRect(at)), Drawn: ed.Level().Layer(ed.Ground)})
			}))
		}
		drawn := picture(ed.Level(), "art")
		apply(t, ed.Level(), automap.Options{}, maps...)
		if whole := picture(ed.Level(), "art"); whole != drawn {
			r.Fatalf("strokes give %q, and one run %q", drawn, whole)
		}
	})
}

func BenchmarkWholeLevel(b *testing.B) {
	var input, output []string
	for i := range 100 {
		input = append(input, string([]rune{'a' + rune(i%10), 'a' + rune(i/10)}), "#*", "..")
		output = append(output, "z.", "..", "..")
	}
	rules := compile(b, nil, layers("input_g", strings.Join(input, " "), "output_h", strings.Join(output, " "))...)
	level := newLevel(b, layer{name: "g", picture: strings.Repeat(strings.Repeat("abcdefgh", 128)+" ", 1024)})
	for b.Loop() {
		apply(b, level.Snapshot(), automap.Options{}, rules)
	}
}
