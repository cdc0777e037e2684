package engines_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/engines/scene"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

// placed is a node of a scene, with its path below the root and its triangles in the world.
type placed struct {
	*scene.Node
	path      string
	world     mgl64.Mat4
	triangles [][3]vec
}

func nodesOf(t *testing.T, job format.Job, o preset.Options) (nodes []placed) {
	t.Helper()
	s, err := scene.Build(job.Level, scene.Options{Assets: job.Assets, Export: o})
	if err != nil {
		t.Fatal(err)
	}
	paths := map[*scene.Node]string{}
	_ = s.Root.Walk(mgl64.Ident4(), func(n *scene.Node, world mgl64.Mat4) error {
		for _, child := range n.Children {
			paths[child] = strings.TrimPrefix(paths[n]+"/"+child.Name, "/")
		}
		p := placed{Node: n, path: paths[n], world: world}
		for i := 0; n.Mesh != nil && i < len(n.Mesh.Parts); i++ {
			for corners := range slices.Chunk(n.Mesh.Parts[i].Indices, 3) {
				var triangle [3]vec
				for j, corner := range corners {
					at := n.Mesh.Parts[i].Vertices[corner].Pos
					triangle[j] = mgl64.TransformCoordinate(vec{float64(at[0]), float64(at[1]), float64(at[2])}, world)
				}
				p.triangles = append(p.triangles, triangle)
			}
		}
		nodes = append(nodes, p)
		return nil
	})
	return nodes
}

// box returns the bounds of the triangles in the level's units and axes, to a tenth.
func (p placed) box() string {
	box := document.EmptyBox()
	for _, t := range p.triangles {
		for _, c := range t {
			at := vec{c[0], -c[2], c[1]}.Mul(320)
			box = box.Add(vec{math.Round(at[0])/10 + 0, math.Round(at[1])/10 + 0, math.Round(at[2])/10 + 0})
		}
	}
	return fmt.Sprint(box.Min, box.Max)
}

// volume is in cubic units. It is right only for a closed mesh that faces outwards.
func (p placed) volume() (sum float64) {
	for _, t := range p.triangles {
		sum += t[0].Dot(t[1].Cross(t[2])) / 6
	}
	return math.Round(sum * 32 * 32 * 32)
}

// bodiesOf describes each body by its path and its bounds.
func bodiesOf(nodes []placed) (lines []string) {
	for _, n := range nodes {
		if n.Extras != nil && n.Extras.Body != "" {
			lines = append(lines, n.path+" "+n.box())
		}
	}
	return lines
}

func find(t *testing.T, nodes []placed, path string) placed {
	t.Helper()
	i := slices.IndexFunc(nodes, func(n placed) bool { return n.path == path })
	if i < 0 {
		t.Fatalf("there is no node %q", path)
	}
	return nodes[i]
}

func namedLayer(s *drawtest.Stage, kind document.LayerKind, name string) *document.Layer {
	return s.Layer(kind, func(l *document.Layer) { l.Name = name })
}

var withCollision = preset.Options{Collision: true}

func TestBrushesBlockAsTheyDoInPlay(t *testing.T) {
	s := drawtest.New(t)
	walls := namedLayer(s, document.ObjectLayer, "Walls").ID
	s.Box(walls, "red", vec{0, 0, -16}, vec{128, 64, 0})
	s.Box(walls, "name:clip", vec{0, 0, -8}, vec{32, 64, 64})
	s.Box(walls, "name:hint", vec{-500, 0, 0}, vec{-400, 64, 64})
	s.Box(walls, "name:*lava", vec{128, 0, -16}, vec{192, 64, 0})
	drawtest.Change(s, s.Box(walls, "red", vec{900, 0, 0}, vec{999, 9, 9}), func(b *document.Brush) { b.Hidden = true })
	door := s.Thing(walls, "door", vec{})
	drawtest.Change(s, door, func(e *document.Entity) { e.Yaw = 30 })
	s.Box(door.ID, "red", vec{64, 0, 0}, vec{72, 32, 64})
	s.Box(door.ID, "red", vec{64, 32, 0}, vec{72, 64, 64})
	s.Box(s.Thing(walls, "trigger", vec{}).ID, "red", vec{96, 0, 0}, vec{128, 64, 64})
	s.Box(s.Thing(walls, "func_illusionary", vec{}).ID, "red", vec{0, 96, 0}, vec{32, 128, 64})
	s.Box(s.Thing(walls, "func_detail", vec{}).ID, "red", vec{0, 256, 0}, vec{32, 288, 64})
	s.Thing(walls, "light", vec{0, 0, 90})

	nodes := nodesOf(t, staged(s), withCollision)
	leveltest.Same(t, "bodies", bodiesOf(nodes), []string{
		"Walls/Walls Body-colonly [0 0 -16] [128 64 64]",
		"Walls/Walls Area-water [128 0 -16] [192 64 0]",
		"Walls/Walls Area 2-hazard [128 0 -16] [192 64 0]",
		"Walls/door/door Body-convcolonly [64 0 0] [72 32 64]",
		"Walls/door/door Body 2-convcolonly [64 32 0] [72 64 64]",
		"Walls/trigger/trigger Area-trigger [96 0 0] [128 64 64]",
		"Walls/func_detail/func_detail Body-colonly [0 256 0] [32 288 64]",
	})
	leveltest.Same(t, "the floor and the clip brush as one", find(t, nodes, "Walls/Walls Body-colonly").volume(), 128*64*16+32*64*64)
	leveltest.Same(t, "without the option", len(bodiesOf(nodesOf(t, staged(s), preset.Options{}))), 0)
}

func TestSolidPropsBlockWithTheirModelOrElseABox(t *testing.T) {
	s := drawtest.New(t)
	things := namedLayer(s, document.ObjectLayer, "Things").ID
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Play.Controller = document.FirstPerson })
	drawtest.Change(s, s.Thing(things, "prop", vec{100, 0, 0}, "model", "red.obj", "solid", "true"), func(e *document.Entity) {
		e.Yaw, e.Scale = 90, vec{2, 1, 3}
	})
	s.Thing(things, "prop", vec{}, "model", "red.obj")
	drawtest.Change(s, s.Sprite(things, "red", vec{0, 200, 0}), func(e *document.Entity) {
		e.Name, e.Class, e.Sprite.Size = "Barrel", "prop", document.Vec2{16, 24}
		e.Fields = document.Fields{{Name: "solid", Value: document.Value{Kind: document.BoolValue, Bool: true}}}
	})
	nodes := nodesOf(t, staged(s), withCollision)
	leveltest.Same(t, "bodies", bodiesOf(nodes), []string{
		"Things/prop/prop Body-colonly " + find(t, nodes, "Things/prop/Model").box(),
		"Things/Barrel/Barrel Body-convcolonly [-8 192 0] [8 208 24]",
	})
}

func TestCellsOfASideScrollerBecomeJoinedBoxesSlopesAndPlatforms(t *testing.T) {
	s := drawtest.New(t)
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Plane, s.Play.Controller = document.Wall, document.Platformer })
	s.Describe(document.Tile{ID: 0, Collision: document.SolidTile})
	s.Describe(document.Tile{ID: 1, Collision: document.OneWay})
	s.Describe(document.Tile{ID: 2, Collision: document.ShapedSolid, Shapes: []document.TileShape{
		{Shape: document.Shape{Kind: document.PolygonShape, Points: []document.Vec2{{0, 16}, {16, 0}, {16, 16}}}},
	}})
	ground := s.Layer(document.TileLayer, func(l *document.Layer) { l.Name, l.Plane, l.Hidden = "Ground", document.Wall, true })
	s.Fill(ground, image.Rect(0, 2, 40, 4), drawtest.RedTile)
	s.Paint(ground, 3, 1, drawtest.BlueTile)
	s.Fill(ground, image.Rect(5, 0, 8, 1), drawtest.GreenTile)

	nodes := nodesOf(t, staged(s), withCollision)
	leveltest.Same(t, "bodies", bodiesOf(nodes), []string{
		"Ground/Ground Body-colonly [0 -16 -64] [640 16 -16]", "Ground/Ground Body 2-colonly [80 -16 0] [128 16 0]",
	})
	solid := find(t, nodes, "Ground/Ground Body-colonly")
	leveltest.Same(t, "triangles of a box and a wedge", len(solid.triangles), 12+8)
	leveltest.Same(t, "volume", solid.volume(), 80.5*16*16*32)
}

func TestALevelSeenFromAboveHasAFloorAndWallsAsHighAsThePlayer(t *testing.T) {
	s := drawtest.New(t)
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Play.Controller = document.TopDown })
	s.Describe(document.Tile{ID: 0, Collision: document.SolidTile})
	ground := namedLayer(s, document.TileLayer, "Ground")
	s.Fill(ground, image.Rect(0, 0, 4, 4), drawtest.GreenTile)
	s.Paint(ground, 1, 1, drawtest.RedTile)
	got := bodiesOf(nodesOf(t, staged(s), withCollision))
	if len(got) != 2 || got[0] != "Ground/Ground Body-colonly [16 -32 -1] [32 -16 16]" || !strings.HasPrefix(got[1], "Level Body-colonly") ||
		!strings.Contains(got[1], " -16] [") {
		t.Errorf("the bodies are %q", got)
	}
}

func TestTerrainAndSolidScatteredThingsHaveBodies(t *testing.T) {
	nodes := nodesOf(t, format.Job{Level: open(t, "../../../testdata/v2/grove.fio"), Assets: assets.New()}, withCollision)
	var trunks, grounds []placed
	for i, n := range nodes {
		if strings.HasSuffix(n.Name, "-convcolonly") {
			trunks = append(trunks, n)
			leveltest.Same(t, "a trunk's foot", n.world.Col(3), nodes[i-1].world.Col(3))
		} else if strings.HasSuffix(n.Name, "-colonly") && slices.Equal(n.triangles, nodes[i-1].triangles) {
			grounds = append(grounds, n)
		}
	}
	if len(trunks) != 4 || trunks[0].Mesh != trunks[3].Mesh || trunks[0].volume() <= 0 || len(grounds) != 1 {
		t.Errorf("the bodies are %q", bodiesOf(nodes))
	}
}

func TestANameThatEndsLikeAHintIsNotOne(t *testing.T) {
	for name, want := range map[string]string{
		"Wall-col": "Wall col", "front_WHEEL 2": "front WHEEL 2", "a$noimp b": "a noimp b", "door.occ": "door occ",
		"Gate-colonly!": "Gate colonly!", "stone_column": "stone_column", "deep-water": "deep-water", "col": "col",
	} {
		s := drawtest.New(t)
		s.Box(namedLayer(s, document.ObjectLayer, name).ID, "name:red_alpha", vec{}, vec{32, 32, 32})
		layer := nodesOf(t, staged(s), withCollision)[1]
		mesh := want
		if name == "col" {
			mesh = "col mesh"
		}
		leveltest.Same(t, name, []string{layer.Name, layer.Mesh.Name, layer.Extras.Name, layer.Mesh.Parts[0].Material.Name},
			[]string{want, mesh, name, "red alpha"})
		leveltest.Same(t, "without collision", nodesOf(t, staged(s), preset.Options{})[1].Name, name)
	}
}
