package scriptapi_test

import (
	"errors"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/scripttool"
	"fio-editor/internal/script"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/assets"
	"fio-editor/undo"
)

const topDown, sideScroller, courtyard = 0, 1, 3

func fromTemplate(t testing.TB, index int) *session.Session {
	level, err := starter.Templates()[index].New()
	if err != nil {
		t.Fatal(err)
	}
	return session.New(level, assets.New())
}

// evaluate runs lines as one step, and returns what they print or their error.
func evaluate(s *session.Session, lines string) string {
	var printed []string
	run := scriptapi.NewRun(scriptapi.Options{Instructions: 200_000, Print: func(line string) { printed = append(printed, line) }})
	chunk, err := scriptapi.CompileLine(lines)
	if err == nil {
		target := scriptapi.OfSession(s, "/game/levels/town.fio")
		err = s.Do("Script", func(tx *undo.Tx) { run.Edit(tx, target, func() error { return run.Evaluate(chunk) }) })
	}
	if err != nil {
		return err.Error()
	}
	run.Selected()(s)
	return strings.Join(printed, "\n")
}

func expect(t *testing.T, s *session.Session, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := evaluate(s, c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestPositionsAreThoseOfTheInspector(t *testing.T) {
	for index, world := range map[int]document.Vec3{topDown: {40, -24, 0}, sideScroller: {40, 0, -24}, courtyard: {40, 24, 0}} {
		s := fromTemplate(t, index)
		expect(t, s, [][2]string{{
			`local e = level.add_entity{class = "pickup", x = 30, y = 20}; e.x = 36; e:move(4, 4); selection.set{e}; return e.x, e.y`, "40, 24",
		}})
		leveltest.Same(t, "the position", s.Level().Entity(s.Selection.IDs()[0]).Pos, world)
	}
}

func TestALevelIs2DWithOrWithoutItsSession(t *testing.T) {
	for index := range starter.Templates() {
		s := fromTemplate(t, index)
		leveltest.Same(t, "as it starts", coords.Is2D(s.Level()), s.Is2D())
		expect(t, s, [][2]string{{`level.add_box({x = 0, y = 0}, {x = 8, y = 8, z = 8}).name = "box"`, ""}})
		leveltest.Same(t, "with a brush", coords.Is2D(s.Level()), s.Is2D())
	}
}

func TestOneRunIsOneStepAndAFailureLeavesNothing(t *testing.T) {
	s := fromTemplate(t, topDown)
	const edits = `local l = level.add_layer("values", "Heat"); l:fill(0, 0, 4, 4, 2); level.add_entity{class = "pickup"}` + "\n"
	layers := len(s.Level().Layers())
	expect(t, s, [][2]string{
		{edits + `error("no")`, "console:2: no"},
		{edits + `while true do end`, "console:2: the script was stopped after 200000 instructions; it may be in an endless loop"},
		{`level.layer("Heat"), #level.entities("pickup")`, "nil, 0"},
		{edits, ""},
	})
	leveltest.Same(t, "steps", s.History.Len(), 1)
	s.History.Undo()
	leveltest.Same(t, "layers after undo", len(s.Level().Layers()), layers)
}

func TestCellsAndTiles(t *testing.T) {
	expect(t, fromTemplate(t, sideScroller), [][2]string{
		{`selection.layer(), selection.layer():bounds()`, `Layer "Shape", 0, 0, 40, 20`},
		{`local l = selection.layer(); l:set_cell(2, 3, selection.stamp()); return l:cell(2, 3), l:cell(3, 3), l:center(2, 3)`,
			"1, nil, 40, 56, 0"},
		{`for _, l in ipairs(level.layers()) do if l.source and l:cell(2, 3) then return l:cell(2, 3).collision end end`, "solid"},
		{`local l, t = level.add_layer("tiles", "T"), level.tile(level.tilesets()[1], 2, 1):with{flip_x = true}
			l:fill(-5, -5, 1e9, 6, t); local got = l:cell(39, 0)
			return got == t, got.column, got.row, got.flip_x, level.tile(got.tileset, got.id).row, l:cell(0, 1)`, "true, 2, 1, true, 1, nil"},
		{`selection.set_cells{{x = 1, y = 2}, {x = 3, y = 2}}`, ""},
		{`selection.cells(), selection.bounds()`, "{{x = 1, y = 2}, {x = 3, y = 2}}, 1, 2, 3, 1"},
		{`level.layer("T"):set_cell(0, 0, 1)`, `console:1: set_cell: layer "T" holds tiles, not numbers; get one from level.tile`},
		{`level.tile("none", 0)`, `console:1: level.tile: the level has no tileset called "none"`},
	})
	expect(t, fromTemplate(t, topDown), [][2]string{
		{`local l = level.add_layer("tiles", "T"); l:autotile(level.autotiles()[1], {{x = 4, y = 4}}); return l:cell(4, 4) ~= nil`, "true"},
	})
}

func TestFieldsKeepTheirTypes(t *testing.T) {
	s := fromTemplate(t, sideScroller)
	class := &document.Class{Node: document.Node{ID: document.NewID(), Name: "guard"}, Defs: []document.FieldDef{
		{Name: "health", Default: document.Value{Kind: document.IntValue, Int: 3}},
		{Name: "tint", Default: document.Value{Kind: document.ColorValue}},
		{Name: "voice", Default: document.Value{Kind: document.FileValue}},
		{Name: "boss", Default: document.Value{Kind: document.RefValue}},
		{Name: "path", Default: document.Value{Kind: document.ListValue}, Item: &document.Value{Kind: document.PointValue}},
	}}
	if err := s.Do("Class", func(tx *undo.Tx) { tx.Add(class) }); err != nil {
		t.Fatal(err)
	}
	expect(t, s, [][2]string{
		{`selection.set{level.add_entity{class = "guard", name = "g", x = 16, y = 16, fields = {
			tint = "#ff8000", voice = "../hey.wav",
			boss = level.entities("player_start")[1], path = {{x = 48, y = 32}}, extra = {a = {true}}}}}`, ""},
		{`local f = level.entity("g"):fields(); return f.health, f.tint, f.voice, f.boss.class, f.path, f.extra.a`,
			"3, #ff8000, ../hey.wav, player_start, {{x = 48, y = 32, z = 0}}, {true}"},
		{`level.entity("g"):set("health", 1.5)`, `console:1: set: the field "health" must be a whole number`},
		{`level.entity("g"):set("path", {1})`, `console:1: set: the field "path" has an item 1 that must be a table with x and y`},
		{`level.set("music", "on"); return level.get("music"), level.get("other"), level.name()`, "on, nil, town"},
		{`local g = level.entity("g"); g:add_wire{output = "A", target = g, input = "B"}; g:add_wire{output = "C", target = "x", input = "D"}
			g:remove_wire(2); local copy = g:duplicate(); return #copy:wires(), copy:wires()[1].target == copy`, "1, true"},
		{`local g = level.entity("g"); g:delete(); return g.x`, "console:1: x: the object has been deleted, or belongs to another level"},
	})
	fields := s.Level().Entity(s.Selection.IDs()[0]).Fields
	path, _ := fields.Get("path")
	voice, _ := fields.Get("voice")
	leveltest.Same(t, "the point, from its entity", path.List[0].Vector, document.Vec3{32, 0, -16})
	leveltest.Same(t, "the file", voice.File, document.PathOf("/game/hey.wav"))
}

func TestBrushes(t *testing.T) {
	expect(t, fromTemplate(t, courtyard), [][2]string{
		{`local b = level.add_box({x = 8, y = 8, z = 8}, {x = 0, y = 0}, "name:rock"); b:move(0, 0, 4); b:set_material("a.png", 1)
			return b:faces()[1].material, b:faces()[2].material, b:bounds()`, "a.png, name:rock, {x = 0, y = 0, z = 4}, {x = 8, y = 8, z = 12}"},
		{`local b = level.add_brush{{x = 0, y = 0}, {x = 9, y = 0}, {x = 0, y = 9}, {x = 0, y = 0, z = 9}}
			local door = level.add_entity{class = "door", brushes = {b}}; return #b:faces(), b.entity == door, #door:brushes()`, "4, true, 1"},
		{`level.add_box({x = 0, y = 0}, {x = 1e12, y = 1, z = 1})`, "console:1: level.add_box: the position is past the edge of the world"},
	})
}

func TestWhatIsLockedStays(t *testing.T) {
	ed := tooltest.New(t)
	ed.Must(ed.Do("Lock", func(tx *undo.Tx) {
		layer := document.Copy(ed.Level().Layer(ed.Ground))
		layer.Locked = true
		tx.Put(layer)
	}))
	expect(t, ed.Session, [][2]string{{`level.layer("ground"):set_cell(0, 0)`, `console:1: set_cell: layer "ground" is locked`}})
}

func TestJSONKeepsTextAsText(t *testing.T) {
	expect(t, fromTemplate(t, topDown), [][2]string{
		{`editor.json{b = {1, 2.5, {}}, a = 'x"\n', [3] = false}`, `{"3":false,"a":"x\"\n","b":[1,2.5,[]]}`},
		{`editor.json(0/0)`, "console:1: editor.json: JSON cannot hold NaN"},
		{`editor.write("x")`, "console:1: editor.write: only a format can write, while it exports"},
	})
}

func load(t *testing.T, source string) (*script.Chunk, *scriptapi.Run, error) {
	t.Helper()
	chunk, err := script.Compile("a.lua", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	run := scriptapi.NewRun(scriptapi.Options{})
	return chunk, run, run.Load(chunk)
}

func TestEntriesAreCheckedAsTheyAreAdded(t *testing.T) {
	for source, want := range map[string]string{
		`level.layers()`: "there is no level here",
		`editor.command{title = "!", run = print}`:                                                   "a title is one line",
		`editor.command{titel = "A"}`:                                                                "has the field 'titel'",
		`editor.format{title = "A", extension = "../a", run = print}`:                                "an extension is",
		`editor.check{title = "A b", run = print}; editor.check{title = "a-B", run = print}`:         "already",
		`editor.command{title = "A", run = print, params = {{name = "n", default = 9, max = 5}}}`:    "9 is not from",
		`editor.tool{title = "A", on = "cells", run = print, params = {{name = "s", default = ""}}}`: "needs choices",
	} {
		if _, _, err := load(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestACheckCannotEdit(t *testing.T) {
	_, run, _ := load(t, `editor.check{title = "A", run = function() editor.problem{message = "a\nb"}; level.entities()[1]:delete() end}`)
	run.Read(scriptapi.OfLevel(fromTemplate(t, topDown).Level(), ""))
	findings, err := run.Check(run.Entries()[0])
	if len(findings) != 1 || findings[0].Message != "a b" || err == nil || !strings.Contains(err.Error(), "cannot change the level") {
		t.Errorf("got %v, %v", findings, err)
	}
}

func TestARunCannotGrowWithoutEnd(t *testing.T) {
	_, run, _ := load(t, `editor.format{title = "A", extension = ".a", run = function()
		local s = ("x"):rep(1e7); while true do editor.write(s) end end}`)
	if err := run.Export(run.Entries()[0], discard{}); err == nil || !strings.Contains(err.Error(), "more than 512 MiB") {
		t.Errorf("got %v", err)
	}
}

type discard struct{}

func (discard) Write(p []byte) (int, error)       { return len(p), nil }
func (discard) WriteString(s string) (int, error) { return len(s), nil }

func TestALongRunReportsProgressAndCanBeCancelled(t *testing.T) {
	s, stop := fromTemplate(t, topDown), errors.New("stop")
	chunk, _ := scriptapi.CompileLine(`level.add_layer("tiles", "T"); editor.progress(1, 4); while true do pcall(level.layers) end`)
	run, draft := scriptapi.NewRun(scriptapi.Options{}), s.History.Draft("Script")
	err := draft.Run(func(tx *undo.Tx) {
		run.Edit(tx, scriptapi.OfSession(s, ""), func() error { return run.Evaluate(chunk) })
	}, func(done float64) error {
		if done == 0.25 {
			return stop
		}
		return nil
	})
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func TestAToolRedoesItsWholeStrokeAndAFailureKeepsNone(t *testing.T) {
	chunk, run, _ := load(t, `editor.tool{title = "Ends", on = "cells", params = {{name = "most", default = 5}}, run = function(stroke, args)
		local tile = level.tile(level.tilesets()[1], 1, 0)
		selection.layer():set_cell(stroke.from.x, stroke.from.y, tile)
		selection.layer():set_cell(stroke.to.x, stroke.to.y, tile)
		assert(#stroke.path <= args.most, "too long")
	end}`)
	ed := tooltest.New(t)
	var failure error
	d := scripttool.Describe(scripttool.Spec{
		Chunk: chunk, Entry: run.Entries()[0], Args: scriptapi.Args{}, Ended: func(_ []string, err error) { failure = err },
		Target: func(s *session.Session) scriptapi.Target { return scriptapi.OfSession(s, "") },
	})
	ed.Use(d)
	ed.OneStep("Ends", func() { ed.Drag(ed.Cell(0, 0), ed.Cell(2, 0), ed.Cell(4, 0)) })
	leveltest.Same(t, "cells", ed.CountCells(), 2)
	ed.Hold(0, ed.Cell(0, 1), ed.Cell(2, 1), ed.Cell(7, 1))
	if err := ed.Release(ed.PointerAt(ed.Cell(7, 1))); err == nil || failure == nil || ed.CountCells() != 2 {
		t.Errorf("the error %v left %d cells", err, ed.CountCells())
	}
}

func FuzzEdits(f *testing.F) {
	f.Add(`local e = level.add_entity{class = "door", fields = {a = {1}}}; e.width = 5; e:duplicate():move(1, 2); return e:fields()`)
	f.Add(`local l = selection.layer(); l:fill(0, 0, 3, 3, selection.stamp()); l:autotile("a", {{x = 1, y = 1}}); l:delete()`)
	f.Add(`selection.set{level.add_box({x = 0, y = 0}, {x = 1, y = 1, z = 1})}; return editor.json(selection.brushes()[1]:faces())`)
	f.Fuzz(func(t *testing.T, lines string) {
		if got := evaluate(tooltest.New(t).Session, lines); strings.Contains(got, "internal error: ") && !strings.Contains(lines, "internal") {
			t.Error(got)
		}
	})
}
