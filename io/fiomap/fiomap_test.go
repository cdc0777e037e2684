package fiomap_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/fiomap"
)

func yard(t testing.TB) string { return leveltest.ReadFile(t, filepath.Join("testdata", "yard.json")) }

type opened struct {
	*document.Level
	warnings string
	home     document.Path
}

// open reads a map in a game's folder, whose stone/wall.png is 32×16.
func open(t *testing.T, text string) opened {
	t.Helper()
	dir := t.TempDir()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 32, 16))); err != nil {
		t.Fatal(err)
	}
	leveltest.WriteFile(t, dir, "assets/textures/stone/wall.png", picture.String())
	level, warnings, err := fiomap.Read(leveltest.WriteFile(t, dir, "maps/a.json", text))
	if err != nil {
		t.Fatal(err)
	}
	return opened{level, strings.Join(warnings, "\n"), document.PathOf(dir)}
}

func named[T document.Object](t *testing.T, level opened, name string) (found T) {
	t.Helper()
	for o := range level.Walk(document.ID{}) {
		if found, ok := o.(T); ok && o.Head().Name == name {
			return found
		}
	}
	t.Fatalf("nothing of that kind is named %q", name)
	return found
}

func (l opened) describe(e *document.Entity) string {
	text := fmt.Sprint(e.Class, " ", e.Pos, " ", e.Yaw)
	for _, f := range e.Fields {
		v := f.Value
		if v.Kind == document.RefValue {
			v = document.Value{Text: "→" + l.Entity(v.Ref).Name}
		}
		text += fmt.Sprintf(" %s=%v", f.Name, []any{v.Text, v.Bool, v.Int, v.Float, v.Color, v.Vector, v.File.RelativeTo(l.home)}[v.Kind])
	}
	return text
}

func TestThingsAndFlaggedBrushesBecomeBuiltInClasses(t *testing.T) {
	level := open(t, yard(t))
	for name, want := range map[string]string{
		"gate":  "door [0 0 32] 0 travel=[0 -96 0] speed=64 wait=3 locked=false auto_open=false key=red_key",
		"pad":   "trigger [0 -64 8] 0 once=true activation=touch action=teleport destination=→stop",
		"start": "player_start [1 -3 2] 90",
		"lamp":  "light [0 0 0] 0 color={255 128 0 255} intensity=1 radius=512 on=false shadows=false show_radius=true",
		"guard": "monster [0 0 0] 270 health=100 damage=10 patrol=→stop",
		"stop":  "path_node [0 0 0] 0 wait=2",
		"key":   "pickup [0 0 0] 0 item=key amount=25 key=blue_key",
		"crate": "prop [0 0 0] 0 model=assets/models/crate.obj solid=true",
		"nest":  "logic_spawner [0 0 0] 0 class=monster at=→stop limit=3",
		"fire":  "effect [0 0 0] 0 width=32.5",
	} {
		leveltest.Same(t, name, level.describe(named[*document.Entity](t, level, name)), want)
	}
	terrain, _ := level.Settings().Extra.Get("fio:terrain_data")
	leveltest.Same(t, "terrain", terrain, `{"enabled":true,"seed":7}`)
	for _, want := range []string{":4: the terrain is kept", `:13: the target "nobody"`, ":22: the ID 1111", ":29: a thing has no type"} {
		if !strings.Contains(level.warnings, "a.json"+want) {
			t.Errorf("%q is not among the warnings:\n%s", want, level.warnings)
		}
	}
}

func TestEveryFieldMadeIsOneThatItsClassDeclares(t *testing.T) {
	level := open(t, `{"things": [
		{"type": "playerstart", "name": "a"}, {"type": "light"}, {"type": "speaker", "sound_file": "a.wav"},
		{"type": "monster", "patrol": true, "patrol_target": "a"}, {"type": "model", "model_path": "a.obj"},
		{"type": "pickup", "collect_type": "key", "collect_respawns": true}, {"type": "portal", "portal_target": "a"},
		{"type": "levelchanger", "target_map": "b"}, {"type": "path_node", "next_node": "a"}, {"type": "logic_relay"},
		{"type": "logic_gate"}, {"type": "logic_timer"}, {"type": "logic_counter"}, {"type": "logic_spawner", "target_node": "a"}
	], "brushes": [
		{"size": [8, 8, 8], "is_door": true, "door_needs_key": true}, {"size": [8, 8, 8], "is_mover": true, "path_target": "a"},
		{"size": [8, 8, 8], "is_trigger": true, "trigger_action": "hurt", "target_node": "a"}
	]}`)
	level.ShareClasses(classes.Builtin())
	entities := level.Children(level.Layers()[0].ID)
	leveltest.Same(t, "entities and warnings", []any{len(entities), level.warnings}, []any{17, ""})
	for _, id := range entities {
		e := level.Entity(id)
		if level.Class(e.Class) == nil {
			t.Errorf("the class %s is not built in", e.Class)
		}
		for _, f := range e.Fields {
			def, ok := level.Class(e.Class).Def(f.Name)
			if !ok || def.Default.Kind != f.Value.Kind || def.Choices != nil && !slices.Contains(def.Choices, f.Value.Text) {
				t.Errorf("%s.%s is not declared to hold %+v", e.Class, f.Name, f.Value)
			}
		}
	}
}

func TestConnectionsGoByUUIDAndThenByName(t *testing.T) {
	level := open(t, yard(t))
	wires, pond := named[*document.Entity](t, level, "pad").Wires, named[*document.Entity](t, level, "pond")
	leveltest.Same(t, "wires", wires, []document.Wire{
		{ID: wires[0].ID, Output: "OnTrigger", Target: named[*document.Entity](t, level, "gate").ID, Input: "Open", Delay: 0.5, Once: true},
		{ID: wires[1].ID, Output: "OnTrigger", Target: pond.ID, Input: "Hide"},
		{ID: wires[2].ID, Output: "OnTrigger", TargetName: "nobody", Input: "Kill"},
	})
	leveltest.Same(t, "water", level.Brush(level.Children(pond.ID)[0]).Surface,
		document.Surface{Kind: document.WaterSurface, Color: document.Color{G: 102, B: 153, A: 128}})
}

func TestPlanesAreRelativeOnlyFromVersion5(t *testing.T) {
	for version, west := range map[string]float64{`"version": 5`: 100, `"version": 9`: 100, `"version": 4`: 0, `"version": null`: 0} {
		ramp := named[*document.Brush](t, open(t, strings.Replace(yard(t), `"version": 5`, version, 1)), "ramp")
		leveltest.Same(t, version, ramp.Solid.Bounds(), document.Box{Min: document.Vec3{west, -8, 0}, Max: document.Vec3{west + 16, 8, 12}})
		leveltest.Same(t, "flat colour", []any{ramp.Surface.Color, ramp.Solid.Faces()[0].Material}, []any{
			document.Color{R: 255, A: 255}, document.Path(""),
		})
	}
	level := open(t, strings.Replace(yard(t), `"d": 500`, `"d": -500`, 1))
	leveltest.Same(t, "planes that enclose nothing", named[*document.Brush](t, level, "ramp").Solid.Bounds().Size(), document.Vec3{1, 1, 1})
}

func TestTexturesSpanTheirFaces(t *testing.T) {
	level := open(t, yard(t))
	faces := named[*document.Brush](t, level, "floor").Solid.Faces()
	for name, c := range map[string]struct {
		face         int
		from, to     document.Vec3
		first, other document.Vec2
	}{
		"two repeats, shifted": {2, document.Vec3{-64, 0, 0}, document.Vec3{64, -64, 0}, document.Vec2{16, 0}, document.Vec2{80, 16}},
		"natural":              {4, document.Vec3{-64, -64, -16}, document.Vec3{64, -64, 0}, document.Vec2{0, 16}, document.Vec2{128, 0}},
		"turned":               {0, document.Vec3{64, -64, -16}, document.Vec3{64, -64, 0}, document.Vec2{32, 16}, document.Vec2{32, 0}},
	} {
		f := faces[c.face]
		if a, b := f.Mapping.Texel(c.from), f.Mapping.Texel(c.to); a.Sub(c.first).Len()+b.Sub(c.other).Len() > 1e-9 {
			t.Errorf("%s: the texels run from %v to %v, want %v to %v", name, a, b, c.first, c.other)
		}
		leveltest.Same(t, name, f.Material, level.home.Resolve("assets/textures/stone/wall.png"))
	}
}

func TestBadMapIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      ":1: ",
		"[]":                                    ":1: expected an object",
		`{"layers": []}`:                        ":1: it has neither",
		"{\n\"brushes\": 3}":                    ":2: expected a list",
		"{\"things\": [],\n\"version\": \"x\"}": ":2: the version is not a number",
		"{\"things\": [\n{\"pos\": [NaN]}]}":    ":2: ",
	} {
		_, _, err := fiomap.Read(leveltest.WriteFile(t, t.TempDir(), "a.json", text))
		leveltest.WantError(t, err, "a.json"+want)
	}
}

func TestCorpusMapsOpenWithTheirWiresResolved(t *testing.T) {
	for name, want := range map[string][2]int{"Angled_Brush_Test": {6, 0}, "Terrain_Test_small": {6, 0}, "button_test": {11, 1}} {
		level := open(t, leveltest.ReadFile(t, corpus.Path(t, "fio/"+name+".json")))
		var got [2]int
		for o := range level.Walk(document.ID{}) {
			switch o := o.(type) {
			case *document.Brush:
				got[0]++
			case *document.Entity:
				for _, w := range o.Wires {
					if target := level.Entity(w.Target); target != nil && target.Class == "door" {
						got[1]++
					}
				}
			}
		}
		leveltest.Same(t, name+": brushes and wires", got, want)
		for warning := range strings.Lines(level.warnings) {
			if !strings.Contains(warning, "the texture") && !strings.Contains(warning, "the terrain") {
				t.Error(warning)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(yard(f))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		level, _, err := fiomap.Read(leveltest.WriteFile(t, dir, "a.json", text))
		if err != nil {
			leveltest.WantError(t, err, "a.json:")
		} else if err := fio.Encode(io.Discard, level, "/maps"); err != nil && !strings.Contains(err.Error(), "nest") {
			t.Errorf("what was read cannot be saved: %v", err)
		}
	})
}

func TestAThingMayHaveThousandsOfKeys(t *testing.T) {
	const count = 20000
	var keys strings.Builder
	for i := range count {
		fmt.Fprintf(&keys, `"k%d": 1, `, i)
	}
	text := `{"things": [{"type": "x", "k0": 2, "properties": {` + keys.String() + `"name": "a"}}]}`
	level, _, err := fiomap.Read(leveltest.WriteFile(t, t.TempDir(), "a.json", text))
	if err != nil {
		t.Fatal(err)
	}
	fields := level.Entity(level.Children(level.Layers()[0].ID)[0]).Fields
	first, _ := fields.Get("k0")
	leveltest.Same(t, "count", len(fields), count)
	leveltest.Same(t, "the key beside the properties", first.Int, 2)
}
