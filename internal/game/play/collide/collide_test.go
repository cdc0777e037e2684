package collide

import (
	"math/rand/v2"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

var plain = NewFrame(document.FirstPerson, document.NewSettings(document.ID{}))

func somewhere(r *rand.Rand, reach float64) Vec3 {
	return Vec3{r.Float64() - 0.5, r.Float64() - 0.5, r.Float64() - 0.5}.Mul(2 * reach)
}

func at(p Vec3, half float64) Box { return boxes.Grown(Box{Min: p, Max: p}, half) }

func TestASweepNeverCrossesAnything(t *testing.T) {
	r, hits := rand.New(rand.NewPCG(3, 4)), 0
	for range 300 {
		w := NewWorld(plain, 8, 8)
		for range 6 {
			a := somewhere(r, 60)
			b := somewhere(r, 60)
			c := somewhere(r, 60)
			d := somewhere(r, 60)
			w.Put(NewBody([]Convex{NewConvex([][]Vec3{{a, b, c}, {a, b, d}, {a, c, d}, {b, c, d}}, Solid)}))
		}
		box, way := at(somewhere(r, 80), 4), somewhere(r, 200)
		if w.Contents(box, Solid) != 0 {
			continue
		}
		hit := w.Sweep(box, way, Solid)
		for i := range 101 {
			if w.Contents(boxes.Moved(box, way.Mul(hit.Fraction*float64(i)/100)), Solid) != 0 {
				t.Fatalf("%v along %v went through something", box, way)
			}
		}
		if hit.Blocked() {
			hits++
			if w.Contents(boxes.Grown(boxes.Moved(box, way.Mul(hit.Fraction)), 0.1), Solid) == 0 {
				t.Fatalf("%v along %v was stopped by nothing", box, way)
			}
		}
	}
	if hits < 20 {
		t.Errorf("only %d sweeps hit anything", hits)
	}
}

func TestABoxPassesCloseToASlantedEdge(t *testing.T) {
	// Its faces and its bounds alone would reach out to the box.
	sliver := NewBody([]Convex{NewConvex([][]Vec3{{{0, 0, 0}, {100, 100, 0}, {100, 100, 100}}}, Solid)})
	if sliver.Overlaps(at(Vec3{40, 40, 60}, 4)) || !sliver.Overlaps(at(Vec3{40, 40, 46}, 4)) {
		t.Error("the edge is not where it should be")
	}
}

func TestAConcaveShapeKeepsItsHollow(t *testing.T) {
	cup := []document.Vec2{{0, 0}, {10, 0}, {10, 20}, {20, 20}, {20, 0}, {30, 0}, {30, 30}, {0, 30}}
	for range 2 {
		body := NewBody(plain.Prisms(Vec3{}, cup, true, document.Floor, -1, 1, Solid))
		for p, inside := range map[Vec3]bool{{15, -10}: false, {5, -10}: true, {25, -10}: true, {15, -25}: true} {
			if body.Overlaps(at(p, 1)) != inside {
				t.Errorf("%v inside: %t", p, !inside)
			}
		}
		slices.Reverse(cup)
	}
}

func TestTheIndexFindsEachNeighbourOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	index, placed := NewIndex[int](plain, 10), map[int]Box{}
	for range 2000 {
		item, box := r.IntN(50), at(somewhere(r, 200), 150*r.Float64()*r.Float64())
		found := index.Near(nil, box)
		for other, b := range placed {
			if boxes.Meet(b, box) && !slices.Contains(found, other) {
				t.Fatalf("%v is not found near %v", b, box)
			}
		}
		slices.Sort(found)
		if len(slices.Compact(slices.Clone(found))) != len(found) ||
			slices.ContainsFunc(found, func(i int) bool { return placed[i] == Box{} }) {
			t.Fatalf("found %v", found)
		}
		placed[item] = box
		if r.IntN(4) == 0 {
			index.Remove(item)
			delete(placed, item)
		} else {
			index.Put(item, box)
		}
	}
}
