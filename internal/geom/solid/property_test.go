package solid_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/io/fio"
)

func TestHullOfItsVerticesIsTheSameSolid(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		s := d.solid()
		points := solid.Vertices(s)
		for _, e := range solid.Edges(s) {
			points = append(points, e.Center(), solid.FaceCenter(s, e.Faces[0]), e.A)
		}
		hull := must(solid.Hull(points, s))
		sameVolume(t, valid(t, hull), s)
		if !slices.EqualFunc(hull.Faces(), s.Faces(), func(a, b document.Face) bool { return a.Points == b.Points }) {
			t.Fatalf("%d faces became %d others", len(s.Faces()), len(hull.Faces()))
		}
	})
}

func TestClipConservesVolume(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		s := d.solid()
		points := [3]vec{d.gridPoint(8), d.gridPoint(16), d.point(64)}
		copy(points[:d.IntN(4)], solid.Vertices(s)[1:])
		front, back, err := solid.Clip(s, points)
		n, at := document.Face{Points: points}.Plane()
		if (err != nil) != math.IsNaN(at) {
			t.Fatalf("clipping by %v: %v", points, err)
		}
		if err != nil {
			return
		}
		volume := 0.0
		for sign, part := range map[float64]*document.Solid{1: front, -1: back} {
			if part == nil {
				continue
			}
			volume += valid(t, *part)
			for _, p := range solid.Vertices(*part) {
				if sign*(n.Dot(p)-at) < -0.011 {
					t.Fatalf("%v is on the wrong side", p)
				}
			}
		}
		sameVolume(t, volume, s)
	})
}

func TestSubtractConservesVolume(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		a, b := d.solid(), d.solid()
		pieces := must(solid.Subtract(a, b))
		volume := valid(t, pieces...)
		shared, err := solid.Intersect(a, b)
		if err == nil {
			volume += valid(t, shared)
		}
		sameVolume(t, volume, a)
		disjoint(t, append(pieces, b)...)
		if err == nil && !solid.Touches(a, b) || shared.Volume() > 200 && !solid.Overlaps(a, b) {
			t.Fatalf("the separating axes disagree with the intersection: %v", err)
		}
		if both := must(solid.ConvexMerge(a, b)); valid(t, both) <= 0 || !solid.Inside(a, both) || !solid.Inside(b, both) {
			t.Fatal("the merged solid does not hold its parts")
		}
	})
}

func TestWallsAndCavityMakeTheOriginal(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		s, thickness := d.solid(), float64(1+d.IntN(8))
		faces := slices.Clone(s.Faces())
		for i, f := range faces {
			n, _ := f.Plane()
			for j, p := range f.Points {
				faces[i].Points[j] = p.Sub(n.Mul(thickness))
			}
		}
		cavity, noRoom := document.NewSolid(faces)
		walls, err := solid.Hollow(s, thickness)
		if (err == nil) != (noRoom == nil) {
			t.Fatalf("got %v, and for the cavity %v", err, noRoom)
		}
		if err == nil {
			sameVolume(t, valid(t, walls...)+cavity.Volume(), s)
			disjoint(t, append(walls, cavity)...)
		}
	})
}

func TestTextureLockHoldsTexels(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		s, m := d.solid(), d.matrix()
		out := must(solid.Transform(s, m, true))
		sameVolume(t, s.Volume()*math.Abs(m.Det()), out)
		valid(t, out, must(solid.Transform(s, m, false)))
		for i, f := range s.Faces() {
			for _, p := range s.Polygon(i) {
				sameTexel(t, out.Faces()[i].Mapping.Texel(solid.Apply(m, p)), f.Mapping.Texel(p))
			}
		}
	})
}

func TestAThousandSavedRotationsLoseNothing(t *testing.T) {
	d := generator{rand.New(rand.NewPCG(1, 2))}
	first := []document.Solid{cube(), d.solid(), d.solid(), d.solid()}
	solids := slices.Clone(first)
	for range 1000 {
		settings := document.NewSettings(document.NewID())
		b := must(document.NewBuilder(settings))
		layer := document.NewLayer(document.NewID(), document.ObjectLayer, "", settings)
		must(0, b.Add(layer))
		for _, s := range solids {
			s = must(solid.Transform(s, solid.Rotation(d.point(64), d.point(1), d.between(0, 360)), true))
			must(0, b.Add(&document.Brush{Node: document.Node{ID: document.NewID(), Parent: layer.ID}, Solid: s}))
		}
		var file bytes.Buffer
		must(0, fio.Encode(&file, b.Level(), ""))
		level, warnings, err := fio.Decode(file.Bytes(), "turned.fio")
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		for i, id := range level.Children(layer.ID) {
			solids[i] = level.Brush(id).Solid
		}
	}
	for i, s := range solids {
		near(t, "the volume", valid(t, s), first[i].Volume(), 0.01)
		near(t, "the number of faces", float64(len(s.Faces())), float64(len(first[i].Faces())), 0)
		near(t, "the number of vertices", float64(len(solid.Vertices(s))), float64(len(solid.Vertices(first[i]))), 0)
		for j, f := range s.Faces() {
			sameTexel(t, f.Mapping.Texel(f.Points[0]), first[i].Faces()[j].Mapping.Texel(first[i].Faces()[j].Points[0]))
		}
	}
}

func TestEditsAreValidOrRefused(t *testing.T) {
	done, refused := 0, 0
	property(t, func(t *rapid.T, d generator) {
		s := d.solid()
		for range 12 {
			face, lock := d.IntN(len(s.Faces())), d.IntN(2) == 0
			polygon, delta := s.Polygon(face), d.gridPoint([]float64{0.001, 0.125, 4, 16}[d.IntN(4)])
			out, err := []func() (document.Solid, error){
				func() (document.Solid, error) { return solid.MoveVertices(s, polygon[:1], delta, lock) },
				func() (document.Solid, error) { return solid.MoveVertices(s, polygon[:2], delta, lock) },
				func() (document.Solid, error) { return solid.MoveVertices(s, polygon, delta, lock) },
				func() (document.Solid, error) { return solid.RemoveVertices(s, polygon[:1]) },
				func() (document.Solid, error) { return solid.AddVertex(s, solid.FaceCenter(s, face).Add(delta)) },
				func() (document.Solid, error) { return solid.SnapVertices(s, math.Abs(delta[0])) },
				func() (document.Solid, error) { return solid.MoveFace(s, face, delta[0]) },
				func() (document.Solid, error) { return solid.Extrude(s, face, delta[0]) },
			}[d.IntN(8)]()
			if err != nil {
				refused++
				if len(out.Faces()) > 0 {
					t.Fatalf("a solid came with the error %v", err)
				}
				continue
			}
			valid(t, out)
			s, done = out, done+1
		}
	})
	if done < refused {
		t.Errorf("%d edits were done and %d refused", done, refused)
	}
}

func TestCopiedMappingsMeetAtTheEdge(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		s := d.solid()
		for _, e := range solid.Edges(s) {
			from, to := s.Faces()[e.Faces[0]], s.Faces()[e.Faces[1]]
			from.Mapping = solid.FaceAligned(from)
			m := solid.CopyMapping(from, to)
			for _, p := range []vec{e.A, e.B} {
				near(t, "the seam", m.Texel(p).Sub(from.Mapping.Texel(p)).Len(), 0, 0.02)
			}
			n, _ := to.Plane()
			near(t, "how squarely the image lies", m.V.Cross(m.U).Dot(n), 1, 1e-6)
		}
	})
}

func TestPrimitivesFillTheirBox(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		spec := solid.Spec{
			Shape: solid.Shape(d.IntN(7)), Axis: solid.Axis(d.IntN(3)), Material: "brick",
			Sides: 3 + d.IntN(62), Detail: d.IntN(3), Segments: 2 + d.IntN(15), FillCorners: d.IntN(2) == 0,
		}
		spec.Bounds.Min = d.gridPoint(100.5)
		spec.Bounds.Max = spec.Bounds.Min.Add(d.gridPoint(1).Add(vec{5, 5, 5}).Mul([]float64{3, 16, 64}[d.IntN(3)]))
		parts, err := solid.Build(spec)
		if err != nil {
			t.Fatalf("%+v: %v", spec, err)
		}
		valid(t, parts...)
		disjoint(t, parts...)
		onGrid(t, 1.0/1024, parts...)
		bounds := document.EmptyBox()
		for _, s := range parts {
			bounds = bounds.Union(s.Bounds())
		}
		if bounds != spec.Bounds || parts[0].Faces()[0].Material != "brick" {
			t.Fatalf("%+v fills %v", spec, bounds)
		}
	})
}

func TestBlocksCoverTheColumnsOnce(t *testing.T) {
	property(t, func(t *rapid.T, d generator) {
		var columns []solid.Column[bool]
		want := map[image.Point]solid.Column[bool]{}
		for range d.IntN(200) {
			c := solid.Column[bool]{Cell: image.Pt(d.IntN(8)-4, d.IntN(8)-4), Top: float64(d.IntN(8) / 7), Key: d.IntN(8) == 0}
			columns, want[c.Cell] = append(columns, c), c
		}
		for _, b := range solid.FromColumns(columns) {
			for i := range b.Cells.Dx() * b.Cells.Dy() {
				cell := b.Cells.Min.Add(image.Pt(i%b.Cells.Dx(), i/b.Cells.Dx()))
				if c, ok := want[cell]; !ok || c.Top != b.Top || c.Key != b.Key {
					t.Fatalf("%v wrongly covers %v", b, cell)
				}
				delete(want, cell)
			}
		}
		if len(want) > 0 {
			t.Fatalf("%v are not covered", want)
		}
	})
}
