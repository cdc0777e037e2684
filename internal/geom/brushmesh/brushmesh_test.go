package brushmesh_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

type vec = document.Vec3

func build(t testing.TB, s *drawtest.Stage) []brushmesh.Mesh {
	t.Helper()
	meshes, err := brushmesh.Build(s.Level, brushmesh.Options{Assets: s})
	if err != nil {
		t.Fatal(err)
	}
	return meshes
}

func eachTriangle(meshes []brushmesh.Mesh, visit func(p *brushmesh.Part, a, b, c brushmesh.Vertex)) {
	for _, m := range meshes {
		for _, p := range m.Parts {
			for i := 0; i < len(p.Indices); i += 3 {
				visit(&p, p.Vertices[p.Indices[i]], p.Vertices[p.Indices[i+1]], p.Vertices[p.Indices[i+2]])
			}
		}
	}
}

// areas sums the triangles of each material, in squares of 16 units. One that is wound the wrong way counts against it.
func areas(meshes []brushmesh.Mesh) map[document.Path]float64 {
	sums := map[document.Path]float64{}
	eachTriangle(meshes, func(p *brushmesh.Part, a, b, c brushmesh.Vertex) {
		sums[p.Material] += b.Pos.Sub(a.Pos).Cross(c.Pos.Sub(a.Pos)).Dot(a.Normal) / 2
	})
	for material := range sums {
		sums[material] /= 256
	}
	return sums
}

func TestWhatIsHidden(t *testing.T) {
	type sums = map[document.Path]float64
	beside := [2]vec{{32, 0, 0}, {64, 32, 32}}
	sunk := [2]vec{{8, 8, 16}, {24, 24, 48}}
	inside := [2]vec{{8, 8, 8}, {24, 24, 24}}
	for _, c := range []struct {
		name         string
		first, other document.Path // the first is a cube of 32
		box          [2]vec
		class        string // of the other's owner
		hidden       bool
		want         sums
	}{
		{name: "faces that touch", first: "red", other: "blue", box: beside, want: sums{"red": 20, "blue": 20}},
		{name: "parts of faces", first: "red", other: "blue", box: sunk, want: sums{"red": 23, "blue": 5}},
		{name: "a whole brush", first: "red", other: "blue", box: inside, want: sums{"red": 24}},
		{
			name: "the earlier of flush faces", first: "red", other: "blue", box: [2]vec{{16, 0, 0}, {48, 32, 32}},
			want: sums{"red": 12, "blue": 20},
		},
		{name: "the earlier of twins", first: "red", other: "blue", box: [2]vec{{}, {32, 32, 32}}, want: sums{"blue": 24}},
		{name: "nothing behind water", first: "red", other: "name:*pool", box: beside, want: sums{"red": 24, "name:*pool": 20}},
		{name: "the faces within a pool", first: "name:*pool", other: "name:*pool", box: beside, want: sums{"name:*pool": 40}},
		{name: "nothing behind a picture with holes", first: "red", other: "sheet", box: beside, want: sums{"red": 24, "sheet": 20}},
		{name: "a clip brush, and nothing behind it", first: "red", other: "name:clip", box: sunk, want: sums{"red": 24}},
		{name: "a trigger surface", first: "red", other: "name:trigger", box: sunk, want: sums{"red": 24}},
		{name: "a trigger's brushes", first: "red", other: "blue", box: sunk, class: "trigger", want: sums{"red": 24}},
		{name: "nothing of or by a door", first: "red", other: "blue", box: sunk, class: "door", want: sums{"red": 24, "blue": 10}},
		{name: "detail as the world", first: "red", other: "blue", box: sunk, class: "func_detail", want: sums{"red": 23, "blue": 5}},
		{name: "a hidden brush, and nothing by it", first: "red", other: "blue", box: sunk, hidden: true, want: sums{"red": 24}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := drawtest.New(t)
			parent := s.Layer(document.ObjectLayer).ID
			s.Box(parent, c.first, vec{}, vec{32, 32, 32})
			if c.class != "" {
				parent = s.Thing(parent, c.class, vec{}).ID
			}
			drawtest.Change(s, s.Box(parent, c.other, c.box[0], c.box[1]), func(b *document.Brush) { b.Hidden = c.hidden })
			if got := areas(build(t, s)); !reflect.DeepEqual(got, c.want) {
				t.Errorf("the areas are %v, want %v", got, c.want)
			}
		})
	}
}

func TestMeshesFollowOwnersAndMaterials(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(document.ObjectLayer).ID
	s.Box(layer, "red", vec{}, vec{32, 32, 32})
	door := s.Thing(layer, "door", vec{}).ID
	s.Arch(door, "blue")
	meshes := build(t, s)
	if len(meshes) != 2 || meshes[0].Owner != layer || meshes[1].Owner != door || !meshes[1].Parts[0].TwoSided {
		t.Fatalf("got %+v", meshes)
	}
	for _, v := range meshes[0].Parts[0].Vertices {
		if want := (document.Vec2{v.Pos[0] / 16, -v.Pos[1] / 16}); v.Normal[2] == 1 && v.UV != want {
			t.Errorf("%v has the UV %v, want %v", v.Pos, v.UV, want)
		}
	}
	stop := errors.New("stop")
	if _, err := brushmesh.Build(s.Level, brushmesh.Options{Assets: s, Progress: func() error { return stop }}); !errors.Is(err, stop) {
		t.Errorf("a cancelled build ends with %v", err)
	}
}

// Boxes on a lattice can be judged by counting the cubes that they fill.
func TestBoxesLeaveTheSealedSkinOfTheirUnion(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := drawtest.New(t)
		layer, filled := s.Layer(document.ObjectLayer).ID, map[vec]bool{}
		for range rapid.IntRange(1, 7).Draw(r, "boxes") {
			var lo, size vec
			for i := range 3 {
				lo[i], size[i] = float64(rapid.IntRange(0, 3).Draw(r, "at")), float64(rapid.IntRange(1, 4).Draw(r, "size"))
			}
			s.Box(layer, "red", lo.Mul(16), lo.Add(size).Mul(16))
			for i := range 64 {
				if p := (vec{float64(i % 4), float64(i / 4 % 4), float64(i / 16)}); p[0] < size[0] && p[1] < size[1] && p[2] < size[2] {
					filled[lo.Add(p)] = true
				}
			}
		}
		var want float64
		for p := range filled {
			for _, d := range []vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
				if !filled[p.Add(d)] {
					want++
				}
			}
		}
		meshes := build(t, s)
		if got := areas(meshes)["red"]; math.Abs(got-want) > 1e-6 {
			r.Fatalf("the skin has an area of %v, want %v", got, want)
		}
		edges := map[[2]vec]int{}
		eachTriangle(meshes, func(_ *brushmesh.Part, a, b, c brushmesh.Vertex) {
			for _, e := range [3][2]vec{{a.Pos, b.Pos}, {b.Pos, c.Pos}, {c.Pos, a.Pos}} {
				edges[e]++
				edges[[2]vec{e[1], e[0]}]--
			}
		})
		for e, n := range edges {
			if n != 0 {
				r.Fatalf("there is a crack along %v", e)
			}
		}
	})
}

// A closed skin faces every way equally, so a hole in a real map shows in the sum of its triangles.
func TestARealMapKeepsAClosedSkin(t *testing.T) {
	for _, file := range corpus.Glob(t, "quake", ".map") {
		opened, err := levelfile.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		s := drawtest.New(t)
		layer, whole := s.Layer(document.ObjectLayer).ID, 0.0
		b, _ := document.NewBuilder(s.Level.Settings())
		_ = b.Add(s.Level.Layer(layer))
		for o := range opened.Level.Walk(document.ID{}) {
			if brush, ok := o.(*document.Brush); ok {
				solid := brush.Solid.WithMaterials(func(document.Path) document.Path { return "" })
				if err := b.Add(&document.Brush{Node: document.Node{ID: brush.ID, Parent: layer}, Solid: solid}); err != nil {
					t.Fatal(err)
				}
			}
		}
		meshes, _ := brushmesh.Build(b.Level(), brushmesh.Options{Assets: assets.New()})
		var sum vec
		eachTriangle(meshes, func(_ *brushmesh.Part, a, b, c brushmesh.Vertex) {
			n := b.Pos.Sub(a.Pos).Cross(c.Pos.Sub(a.Pos))
			sum, whole = sum.Add(n), whole+n.Len()
		})
		if sum.Len() > 1e-5*whole {
			t.Errorf("%s: an area of %g, in %g, has nothing opposite", file, sum.Len()/2, whole/2)
		}
	}
}
