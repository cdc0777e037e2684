package engines_test

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/engines"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

var everyOption = preset.Options{
	Scale: 2.5, Up: preset.ZUp, Split: preset.ByCell, CellSize: 256, SmoothAngle: 50,
	Collision: true, LightmapUVs: true, Occluders: true, GodotScript: true,
}

func keep(t *testing.T) format.Job {
	return format.Job{Level: open(t, "../../../examples/keep.fio"), Assets: assets.New()}
}

func TestScaleAndUpAxisMoveEverythingAlike(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(document.ObjectLayer).ID
	turned := func(e *document.Entity) { e.Yaw, e.Pitch, e.Scale = 30, 20, vec{1, 2, 3} }
	door := s.Thing(layer, "door", vec{}, "speed", "64")
	s.Box(door.ID, "red", vec{10, 20, 30}, vec{50, 70, 90})
	drawtest.Change(s, door, turned)
	drawtest.Change(s, s.Thing(layer, "prop", vec{5, 6, 7}, "model", "red.obj", "solid", "true"), turned)
	drawtest.Change(s, s.Thing(layer, "light", vec{1, 2, 3}, "cone", "60"), turned)

	before := nodesOf(t, staged(s), withCollision)
	after := nodesOf(t, staged(s), preset.Options{Collision: true, Scale: 32, Up: preset.ZUp})
	same := func(what string, was, is vec, scale float64) {
		t.Helper()
		if want := (vec{was[0], -was[2], was[1]}).Mul(scale); is.Sub(want).Len() > 1e-3 {
			t.Errorf("%s is %v, want %v", what, is, want)
		}
	}
	for i, was := range before {
		is := after[i]
		for j, triangle := range was.triangles {
			same("a corner of "+was.path, triangle[0], is.triangles[j][0], 32)
		}
		if was.Light != nil {
			same("the back of "+was.path, was.world.Col(2).Vec3(), is.world.Col(2).Vec3(), 1)
		}
		if l := was.Light; l != nil && !l.Sun {
			leveltest.Same(t, "range and intensity", [2]float64{is.Light.Range, is.Light.Intensity}, [2]float64{256, l.Intensity * 1024})
		}
		if was.Extras != nil && was.Extras.Hulls != nil {
			same("a hull", mgl64.TransformCoordinate(was.Extras.Hulls[0][0], was.world),
				mgl64.TransformCoordinate(is.Extras.Hulls[0][0], is.world), 32)
			fields, _ := json.Marshal(is.Extras.Fields)
			contains(t, string(fields), `"speed":"64"`)
		}
	}
	leveltest.Same(t, "the level's units", fmt.Sprint(after[0].Extras.UnitsPerMetre, after[0].Extras.Up), "1z")

	job := staged(s)
	job.Options = preset.Options{Scale: 32, Up: preset.ZUp}
	obj, _ := export(t, job, t.TempDir(), "a.obj")
	contains(t, leveltest.ReadFile(t, obj), "One unit is 1 of the level's, with Z up", "\nv 50 70 90\n", "\nvn 0 0 1\n")
}

func TestEachGroupCanHaveItsOwnMeshAndBody(t *testing.T) {
	s := drawtest.New(t)
	layer := namedLayer(s, document.ObjectLayer, "Walls").ID
	s.Box(layer, "red", vec{0, 0, 0}, vec{32, 32, 32})
	s.Box(drawtest.Add(s, layer, &document.Group{Node: document.Node{Name: "Hut"}}).ID, "red", vec{32, 0, 0}, vec{64, 32, 32})
	for split, want := range map[preset.Split]map[string]int{
		preset.ByLayer: {"Walls": 20, "Walls/Walls Body-colonly": 20},
		preset.ByGroup: {"Walls": 10, "Walls/Walls Body-colonly": 10, "Walls/Hut": 10, "Walls/Hut/Hut Body-colonly": 10},
	} {
		got := map[string]int{}
		for _, n := range nodesOf(t, staged(s), preset.Options{Split: split, Collision: true}) {
			if n.Mesh != nil {
				got[n.path] = len(n.triangles)
			}
		}
		leveltest.Same(t, "triangles", got, want)
	}
}

func TestCellsOfSpaceHoldEachTriangleOnceAndWhereItIs(t *testing.T) {
	t.Parallel()
	for _, job := range []format.Job{keep(t), {Level: open(t, "../../../testdata/v2/grove.fio"), Assets: assets.New()}} {
		count, cells := map[[3]vec]int{}, 0
		for _, n := range nodesOf(t, job, withCollision) {
			for _, triangle := range n.triangles {
				count[triangle]++
			}
		}
		for _, n := range nodesOf(t, job, preset.Options{Collision: true, Split: preset.ByCell, CellSize: 1024}) {
			inCell := n.Extras != nil && n.Extras.Cell != nil
			for _, triangle := range n.triangles {
				count[triangle]--
				middle := triangle[0].Add(triangle[1]).Add(triangle[2]).Mul(32.0 / 3 / 1024)
				for axis, v := range (vec{middle[0], -middle[2], middle[1]}) {
					if inCell && math.Abs(v-float64(n.Extras.Cell[axis])-0.5) > 0.501 {
						t.Fatalf("%s has a triangle at %v", n.path, triangle)
					}
				}
			}
			if inCell {
				cells++
			}
		}
		maps.DeleteFunc(count, func(_ [3]vec, n int) bool { return n == 0 })
		if len(count) > 0 || cells < 4 {
			t.Errorf("%d triangles are lost or new, in %d cells", len(count), cells)
		}
	}
}

func TestTooManyCellsAreMadeLargerWithAWarning(t *testing.T) {
	s := drawtest.New(t)
	s.Fill(namedLayer(s, document.TileLayer, "Floor"), image.Rect(0, 0, 40, 40), drawtest.RedTile)
	job := staged(s)
	job.Options = preset.Options{Split: preset.ByCell, CellSize: 16}
	obj, warnings := export(t, job, t.TempDir(), "a.obj")
	contains(t, warnings, `"Floor" (32 units)`)
	leveltest.Same(t, "objects", strings.Count(leveltest.ReadFile(t, obj), "\no Floor_Cell_"), 400)
}

func TestOptionsThatComeToNothingAreNamed(t *testing.T) {
	s := drawtest.New(t)
	s.Paint(s.Layer(document.TileLayer), 0, 0, drawtest.RedTile)
	job := staged(s)
	job.Options = preset.Options{CellSize: 64, Occluders: true, LightmapUVs: true, GodotScript: true, Up: preset.ZUp}
	_, warnings := export(t, job, t.TempDir(), "a.glb")
	contains(t, warnings, "split by cell", "no occluders", "no lightmap UVs", "Z up")
}

func TestSmoothingRoundsAPillarAndKeepsItsRim(t *testing.T) {
	var points []vec
	for _, p := range []document.Vec2{{32, 0}, {24, 24}, {0, 32}, {-24, 24}, {-32, 0}, {-24, -24}, {0, -32}, {24, -24}} {
		points = append(points, p.Vec3(0), p.Vec3(64))
	}
	s := drawtest.New(t)
	box := s.Box(s.Layer(document.ObjectLayer).ID, "red", vec{}, vec{1, 1, 1})
	pillar, err := solid.Hull(points, box.Solid)
	if err != nil {
		t.Fatal(err)
	}
	drawtest.Change(s, box, func(b *document.Brush) { b.Solid = pillar })
	for angle, want := range map[float64]bool{0: false, 30: false, 60: true} {
		round := true
		for _, v := range nodesOf(t, staged(s), preset.Options{SmoothAngle: angle})[1].Mesh.Parts[0].Vertices {
			normal := vec{float64(v.Normal[0]), float64(v.Normal[1]), float64(v.Normal[2])}
			if normal[1] == 0 {
				round = round && normal.Sub(vec{float64(v.Pos[0]), 0, float64(v.Pos[2])}.Normalize()).Len() < 1e-5
			} else if math.Abs(normal[1]) != 1 {
				t.Fatalf("at %v degrees the rim has the normal %v", angle, normal)
			}
		}
		leveltest.Same(t, fmt.Sprint("round at ", angle), round, want)
	}
}

func TestOccludersLieInsideTheLargeOpaqueBrushesThatStay(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(document.ObjectLayer).ID
	s.Box(layer, "red", vec{0, 0, 0}, vec{16, 256, 128})
	s.Box(layer, "red", vec{100, 0, 0}, vec{132, 32, 32})
	s.Box(layer, "name:clip", vec{200, 0, 0}, vec{216, 256, 128})
	s.Box(layer, "name:sky1", vec{300, 0, 0}, vec{316, 256, 128})
	s.Box(s.Thing(layer, "door", vec{}).ID, "red", vec{400, 0, 0}, vec{416, 256, 128})
	drawtest.Change(s, s.Box(layer, "red", vec{500, 0, 0}, vec{516, 256, 128}),
		func(b *document.Brush) { b.Surface.Kind = document.GlassSurface })
	occluders := find(t, nodesOf(t, staged(s), preset.Options{Occluders: true}), "Occluders-occonly")
	leveltest.Same(t, "bounds", occluders.box(), "[0.5 0.5 0.5] [15.5 255.5 127.5]")
	leveltest.Same(t, "volume", occluders.volume(), 15*255*127)
}

func TestLightmapUVsChangeNoTriangleAndGiveEachItsShareOfPixels(t *testing.T) {
	t.Parallel()
	before, lit := nodesOf(t, keep(t), preset.Options{}), 0
	for i, n := range nodesOf(t, keep(t), preset.Options{LightmapUVs: true}) {
		if !slices.Equal(n.triangles, before[i].triangles) {
			t.Errorf("%s has other triangles", n.path)
		}
		if n.Mesh == nil || n.Mesh.LightmapSize == 0 || n.Name == "Model" {
			continue
		}
		lit++
		var area, pixels float64
		for _, t := range n.triangles {
			area += t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len()
		}
		for _, p := range n.Mesh.Parts {
			at := func(i uint32) vec {
				return vec{float64(p.LightmapUVs[i][0]), float64(p.LightmapUVs[i][1])}.Mul(float64(n.Mesh.LightmapSize))
			}
			for t := range slices.Chunk(p.Indices, 3) {
				pixels += at(t[1]).Sub(at(t[0])).Cross(at(t[2]).Sub(at(t[0]))).Len()
			}
		}
		if density := pixels / area; density < 15 || density > 16.01 {
			t.Errorf("%s has %v pixels to the square metre", n.path, density)
		}
	}
	if lit < 3 {
		t.Errorf("%d meshes have lightmaps", lit)
	}
}

func TestTheImportScriptReadsOnlyKeysThatAreWritten(t *testing.T) {
	t.Parallel()
	job, dir := keep(t), t.TempDir()
	job.Options = everyOption
	glb, _ := export(t, job, dir, "keep.glb")
	written := string(decode[json.RawMessage](t, glb))
	s := drawtest.New(t)
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Play.Controller = document.FirstPerson })
	layer := s.Layer(document.ObjectLayer).ID
	s.Sprite(layer, "red", vec{})
	drawtest.Add(s, layer, &document.Entity{
		Node: document.Node{Hidden: true}, Shape: document.Shape{Kind: document.RectShape, Size: document.Vec2{8, 8}},
	})
	other, _ := export(t, staged(s), t.TempDir(), "a.glb")
	written += string(decode[json.RawMessage](t, other))

	keys := regexp.MustCompile(`\.(?:get|has)\("(\w+)"`).FindAllStringSubmatch(leveltest.ReadFile(t, filepath.Join(dir, "fio_import.gd")), -1)
	for _, key := range keys {
		if !strings.Contains(written, `"`+key[1]+`":`) {
			t.Errorf("the script reads %q, which is not written", key[1])
		}
	}
	if len(keys) < 20 {
		t.Errorf("only %d keys are found in the script", len(keys))
	}
	leveltest.Same(t, "files", slices.Sorted(maps.Keys(tree(t, dir))), append(engines.GLB().Companions(job), "keep.glb"))
}

func TestTheValidatorAcceptsEveryOption(t *testing.T) {
	t.Parallel()
	var files []string
	for _, source := range []string{"examples/keep.fio", "examples/cliffs.fio", "examples/hills.fio", "testdata/v2/grove.fio"} {
		job := format.Job{Level: open(t, "../../../"+source), Assets: assets.New(), Options: everyOption}
		file, _ := export(t, job, t.TempDir(), filepath.Base(source)+".glb")
		files = append(files, file)
	}
	validate(t, files...)
}
