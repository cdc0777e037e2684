package pack_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"fio-editor/document"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

// sameCells reports the first cell that the JSON has otherwise, or elsewhere, than the level.
func sameCells(level *document.Level, ready *bundle.Level) error {
	for i, l := range level.Layers() {
		got, count := &ready.Layers[i], 0
		for at, c := range level.Cells(l.ID) {
			tile, corner := got.Cell(at), level.Placement(l).ToWorld(l.Grid.Corner(at))
			count++
			if tile == nil || tile.Value != c.Value() ||
				tile.Height != c.Height() || corner.Sub(got.ToWorld(got.Grid.Corner(at))).Len() > 1e-6 {
				return fmt.Errorf("%s: the cell %v is %+v at %v", l.Name, at, tile, got.Grid.Corner(at))
			}
		}
		for range got.Cells() {
			count--
		}
		if count != 0 {
			return fmt.Errorf("%s: the JSON has %d cells too many", l.Name, -count)
		}
	}
	return nil
}

func named(level *bundle.Level, name string) *bundle.Entity {
	for e := range level.Entities() {
		if e.Name == name || e.Class == name {
			return e
		}
	}
	panic("there is no " + name)
}

func TestCellsAreReadyToDrawAndToCollideWith(t *testing.T) {
	yard := must(export(t, build(t, yardOf(mill(t)))).Level("levels/yard.json"))
	ground := yard.Layer("Ground")
	square := []bundle.Vec2{{0, 0}, {16, 0}, {16, 16}, {0, 16}}
	leveltest.Same(t, "a solid tile", *ground.Cell(image.Pt(12, 4)), bundle.Tile{
		Tileset: "ground", Fields: bundle.Fields{"grip": {Kind: bundle.FloatValue, Float: 0.5}},
		Sprite: &bundle.Sprite{Picture: bundle.Picture{
			Image: "assets/art/ground.png", Rect: bundle.Rect{0, 0, 16, 16}, Corners: [4]bundle.Vec2(square),
			ColorKey: bundle.Color{255, 0, 255, 255}, Palette: 1,
		}},
		Collision: []bundle.Area{{Contents: bundle.Contents{Solid: true}, Points: square}},
	})
	leveltest.Same(t, "palettes", yard.Palettes, []bundle.Palette{
		{Name: "night", Colors: []bundle.Color{{16, 16, 48, 255}}, Transparent: -1},
	})

	slope := ground.Cell(image.Pt(-2, 3))
	leveltest.Same(t, "a mirrored tile's corners", slope.Sprite.Corners, [4]bundle.Vec2{{16, 0}, {0, 0}, {0, 16}, {16, 16}})
	leveltest.Same(t, "its mirrored shape", slope.Collision[0].Points, []bundle.Vec2{{16, 16}, {0, 0}, {0, 16}})

	water := ground.Cell(image.Pt(-1, 3))
	leveltest.Same(t, "water", water.Collision[0].Contents, bundle.Contents{Water: true})
	leveltest.Same(t, "its frames", [3]int{
		water.Sprite.At(0.05).Rect[0], water.Sprite.At(0.35).Rect[0], water.Sprite.At(0.45).Rect[0],
	}, [3]int{16, 32, 16})
	leveltest.Same(t, "a stacked tile", [2]any{
		ground.Tiles[ground.Stacked[0].Tile-1].Value, ground.Stacked[0].Offset,
	}, [2]any{uint32(2), bundle.Vec2{3, -2}})
	leveltest.Same(t, "the prefab's tile", ground.Cell(image.Pt(6, -1)).Sprite.Image, "builtin/art/sidescroller.png")

	marks := yard.Layer("Marks")
	if rung := marks.Cell(image.Pt(4, 2)); !marks.Hidden ||
		rung.Value != 2 || rung.Class != "ladder" || !rung.Collision[0].Contents.Ladder {
		t.Errorf("the value cell is %+v", rung)
	}
	if sky := yard.Layer("Sky"); sky.Parent != yard.Layer("Far").ID ||
		sky.Parallax[0] != 0.5 || sky.Tint[3] != 0.5 || sky.Wrap[0] != "repeat" || sky.Image.Image != "builtin/art/sky.png" {
		t.Errorf("the image layer is %+v", sky)
	}
}

func TestEntitiesHaveTheirClassesFieldsAndTheirWiresTargets(t *testing.T) {
	game := export(t, build(t, yardOf(mill(t))))
	yard, cellar := must(game.Level("levels/yard.json")), must(game.Level("levels/cellar.json"))
	chest, bell := named(yard, "chest"), named(yard, "bell")
	leveltest.Same(t, "fields", chest.Fields, bundle.Fields{
		"item": {Kind: bundle.TextValue, Text: "coin"}, "amount": {Kind: bundle.IntValue, Int: 7, Float: 7},
		"key":     {Kind: bundle.TextValue, Text: "brass"},
		"respawn": {Kind: bundle.FloatValue}, "model": {Kind: bundle.FileValue}, "creak": {Kind: bundle.FileValue},
		"lid": {Kind: bundle.ColorValue, Color: bundle.Color{128, 64, 32, 255}},
		"items": {
			Kind: bundle.ListValue, List: []bundle.Value{{Kind: bundle.IntValue, Int: 1, Float: 1}, {Kind: bundle.TextValue, Text: "two"}},
		},
	})
	leveltest.Same(t, "its class's sprite", chest.Sprite.Corners, [4]bundle.Vec2{{-8, -12}, {8, -12}, {8, 0}, {-8, 0}})
	leveltest.Same(t, "a wire to a name", chest.Wires[0], bundle.Wire{
		Output: "OnCollected", Targets: []string{bell.ID}, Input: "PlaySound", Delay: 0.25,
	})
	leveltest.Same(t, "a reference", yard.Entity(named(yard, "note").Fields["about"].Ref), bell)
	leveltest.Same(t, "an editor's icon", named(yard, "note").Sprite, nil)
	leveltest.Same(t, "a sound that was named in text", bell.Fields["sound"].File, "assets/sound/bell.wav")
	leveltest.Same(t, "the next level", named(yard, "hatch").Fields["level"].File, "levels/cellar.json")
	leveltest.Same(t, "a shape", named(yard, "ledge").Shape.Contents, bundle.Contents{OneWay: true})
	leveltest.Same(t, "the prefab's member", named(yard, "lamp").Parent, yard.Layer("Things").Groups[0].ID)
	leveltest.Same(t, "what is spawned", [2]any{
		yard.Spawns["rat"].Sprite.Image, yard.Spawns["rat"].Fields["health"].Int,
	}, [2]any{"converted/art/rat.png", int64(30)})

	door, sack := named(cellar, "func_door"), named(cellar, "sack")
	leveltest.Same(t, "Quake's keys", [2]any{door.Behavior, door.Fields["travel"].Vector}, [2]any{"door", bundle.Vec3{0, 0, 56}})
	leveltest.Same(t, "Quake's target", named(cellar, "trigger_once").Wires, []bundle.Wire{
		{Output: "OnTrigger", Targets: []string{door.ID}, Input: "Use"},
	})
	leveltest.Same(t, "an FGD's class", [3]any{sack.Model, sack.Fields["weight"].Int, sack.Box[1]}, [3]any{
		"assets/models/sack.obj", int64(12), bundle.Vec3{8, 8, 24},
	})
}

func TestBrushesAreMeshesAndColliders(t *testing.T) {
	cellar := must(export(t, build(t, yardOf(mill(t)))).Level("levels/cellar.json"))
	world := cellar.Layers[0].Body
	door := named(cellar, "func_door").Body
	trigger := named(cellar, "trigger_once").Body
	var meshes []string
	var contents []bundle.Contents
	for _, body := range []bundle.Body{world, door, trigger} {
		for _, m := range body.Meshes {
			meshes = append(meshes, m.Surface+" "+m.Image)
		}
		for _, c := range body.Colliders {
			contents = append(contents, c.Contents)
		}
	}
	leveltest.Same(t, "meshes", meshes, []string{
		"plain converted/cellar/slab.png", "water converted/cellar/_pool.png", "plain assets/walls/wood/planks.png",
	})
	leveltest.Same(t, "floor, pool, clip, door and trigger", contents, []bundle.Contents{
		{Solid: true}, {Water: true}, {Solid: true}, {Solid: true}, {},
	})
	leveltest.Same(t, "the door's triangles", len(door.Meshes[0].Indices), 36)
	leveltest.Same(t, "its widest UV", slices.Max(door.Meshes[0].UVs), 1.5)
	floor := world.Colliders[0]
	leveltest.Same(t, "corners of a box", len(floor.Points), 8)
	for i, face := range floor.Faces {
		normal, point := document.Vec3(floor.Planes[i][:3]), func(j int) document.Vec3 { return floor.Points[face[j]] }
		if math.Abs(normal.Dot(point(0))-floor.Planes[i][3]) > 1e-9 ||
			point(1).Sub(point(0)).Cross(point(2).Sub(point(0))).Dot(normal) <= 0 {
			t.Errorf("face %d is off its plane, or wound the wrong way", i)
		}
	}
}

// closed makes a schema refuse the keys that it does not describe.
func closed(schema any) {
	for _, def := range schema.(map[string]any)["$defs"].(map[string]any) {
		if def := def.(map[string]any); def["type"] == "object" && def["properties"] != nil {
			def["unevaluatedProperties"] = false
		}
	}
}

func TestTheSchemaDescribesEveryKeyOfRealBundles(t *testing.T) {
	text := must(jsonschema.UnmarshalJSON(strings.NewReader(leveltest.ReadFile(t, "../../../docs/reference/bundle.schema.json"))))
	closed(text)
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource("urn:bundle", text))
	schema := must(compiler.Compile("urn:bundle"))
	valid := func(data []byte) error { return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))) }

	frozen := must(unpack.Open("../../../testdata/v1/mill.fiogame"))
	defer func() { _ = frozen.Close() }()
	games := []*unpack.Game{frozen, export(t, build(t, lamps(t, 40))), export(t, build(t, yardOf(mill(t))))}
	for _, file := range must(filepath.Glob("../../../examples/*.fio")) {
		games = append(games, export(t, build(t, document.PathOf(file))))
	}
	games = append(games, export(t, build(t, document.PathOf(vault))), export(t, build(t, document.PathOf(undercroft))))
	games = append(games, export(t, build(t, document.PathOf(knoll))), export(t, build(t, document.PathOf(grove))))
	games = append(games, export(t, build(t, document.PathOf(meadow))), export(t, build(t, document.PathOf(saga))))
	games = append(games, export(t, build(t, document.PathOf("../../../testdata/v2/beacon.fio"))))
	dir := t.TempDir()
	var heights bytes.Buffer
	must(0, png.Encode(&heights, image.NewGray(image.Rect(0, 0, 9, 9))))
	leveltest.WriteFile(t, dir, "heights.png", heights.String())
	games = append(games, export(t,
		build(t, document.PathOf(leveltest.WriteFile(t, dir, "rest.fio", `{"format": "fio-level", "version": 1, "layers": [
		{"type": "terrainLayer", "heights": "heights.png", "imagery": "heights.png", "attribution": "Ours"},
		{"type": "imageLayer", "frame": [8, 8], "scroll": [1, 0]},
		{"type": "objectLayer", "children": [{"type": "entity", "roll": 9, "fields": [{"r": {"record": {"a": 1}, "type": "R"}}, {"r": 2}],
			"shape": {"kind": "text", "size": [9, 9], "text": {"content": "Hi", "font": "F", "bold": true}}}]}]}`)))))
	for _, game := range games {
		files := []string{"game.json"}
		for _, l := range game.Levels {
			files = append(files, l.File)
		}
		for _, file := range files {
			if err := valid(must(game.ReadFile(file))); err != nil {
				t.Errorf("%s: %s: %.2000s", game.Name, file, err)
			}
		}
	}
	yard := must(frozen.ReadFile("levels/yard.json"))
	for old, wrong := range map[string]string{
		`"kind":"int","value":7`: `"kind":"int","value":"7"`, `"plane":"wall"`: `"plane":"roof"`, `"cells":[0,`: `"cells":[`,
		`"blend"`: `"mix"`,
	} {
		if valid(bytes.Replace(yard, []byte(old), []byte(wrong), 1)) == nil {
			t.Errorf("the schema takes %s", wrong)
		}
	}
}
