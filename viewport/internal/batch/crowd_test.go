package batch

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/projection"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
)

// meadow has so many entities, scattered: mostly sprites of three images, and one
// in twenty each a model and an icon.
func meadow(t testing.TB, count int) *drawtest.Stage {
	s := drawtest.New(t)
	s.History.Announce(s.Level.ShareClasses([]*d.Class{
		{Node: d.Node{Name: "rock"}, Model: "red.obj"},
		{Node: d.Node{Name: "spot"}, Marker: true, Sprite: d.Sprite{Image: "quartered", Anchor: d.Vec2{0.5, 0.5}}},
	}))
	layer := s.Layer(d.ObjectLayer)
	s.Do(func(tx *undo.Tx) {
		for i := range count {
			e := &d.Entity{
				Node: d.Node{ID: s.NewID(), Parent: layer.ID}, Pos: d.Vec3{float64(i * 7919 % 4000), float64(i*104729%30011) / 10, 0},
			}
			if i%20 < 2 {
				e.Class = [2]string{"rock", "spot"}[i%20]
			} else {
				e.Sprite = d.Sprite{Image: [3]d.Path{"red", "green", "blue"}[i%3], Anchor: d.Vec2{0.5, 1}}
			}
			tx.Add(e)
		}
	})
	return s
}

// walker stages what a builder does, from the objects. It is fair: it has them in
// a slice and its art resolved, shares the view's arithmetic, and keeps its memory.
type walker struct {
	objects       []*d.Entity
	looks         map[d.Path]projection.Look
	cards, sorted []Sprite
	order, models []item
	poses         []Pose
	staged        []Pose
}

func newWalker(s *drawtest.Stage) *walker {
	w := &walker{looks: map[d.Path]projection.Look{}}
	for o := range s.Level.Walk(d.ID{}) {
		if e, ok := o.(*d.Entity); ok {
			w.objects, w.looks[s.Level.SpriteOf(e).Image] = append(w.objects, e), s.Tables.Entities.Look[s.Slot(e)]
		}
	}
	return w
}

func (w *walker) build(level *d.Level, v *scene.View) {
	w.cards = w.cards[:0]
	w.sorted = w.sorted[:0]
	w.order = w.order[:0]
	w.models = w.models[:0]
	w.poses = w.poses[:0]
	w.staged = w.staged[:0]
	var parent d.ID
	var layer *projection.Layer
	for _, e := range w.objects {
		if e.Parent != parent {
			parent, layer = e.Parent, v.Layer(level.LayerOf(e.Parent).ID)
		}
		class := level.Class(e.Class)
		sprite := e.Sprite
		at := e.Pos.Sub(v.Eye)
		switch {
		case e.Hidden || layer.Hidden:
			continue
		case class != nil && class.Model != "":
			if m := e.Turn().Mul3(mgl64.Diag3(e.Stretch())); v.Frustum.SeesBall(e.Pos, 37) {
				var pose Pose
				for i, value := range m {
					pose[i] = float32(value)
				}
				*(*[3]float32)(pose[9:]) = narrow(at)
				w.models, w.poses = append(w.models, item{uint64(projection.Sortable(v.Depth(e.Pos))), int32(len(w.poses))}),
					append(w.poses, pose)
			}
			continue
		case sprite.IsZero():
			sprite = class.Sprite
		}
		look, icon := w.looks[sprite.Image], e.Sprite.IsZero()
		size, grow := v.Art.Regions[look.Region()].Size, 1.0
		c := projection.Card{
			Corner: d.Vec2{-sprite.Anchor[0] * size[0], -sprite.Anchor[1] * size[1]}, U: d.Vec2{size[0], 0}, V: d.Vec2{0, size[1]},
		}
		key := uint64(layer.Rank)<<32 | uint64(projection.Sortable(at.Dot(v.Nearer(layer))))
		if icon {
			grow, key = v.IconGrowth(&c, v.Depth(e.Pos)), key|1<<63
		}
		if !v.Frustum.SeesBall(e.Pos, math.Sqrt(size.Dot(size))*grow) {
			continue
		}
		card := Sprite{
			Pos: narrow(at), Corner: [2]float32{float32(c.Corner[0] * grow), float32(c.Corner[1] * grow)},
			Edges: [4]float32{float32(size[0] * grow), 0, 0, float32(size[1] * grow)}, Look: look, Color: [4]uint8{255, 255, 255, 255},
		}
		switch {
		case v.Flat:
		case icon:
			card.Pull = float32(v.IconPull(&c, grow))
		default:
			card.Pull = float32(v.Pull(&c))
		}
		w.order, w.cards = append(w.order, item{key, int32(len(w.cards))}), append(w.cards, card)
	}
	byKey := func(a, b item) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return int(a.index - b.index)
	}
	slices.SortFunc(w.order, byKey)
	slices.SortFunc(w.models, byKey)
	for _, it := range w.order {
		w.sorted = append(w.sorted, w.cards[it.index])
	}
	for _, it := range w.models {
		w.staged = append(w.staged, w.poses[it.index])
	}
}

func TestTheTableStagesWhatWalkingTheObjectsDoes(t *testing.T) {
	s := meadow(t, 3000)
	for _, kind := range []camera.Kind{camera.Top, camera.Perspective} {
		b := NewBuilder()
		w := newWalker(s)
		v := framed(s, kind)
		b.Build(v, &Options{})
		w.build(s.Level, v)
		if !slices.Equal(b.Sprites, w.sorted) || len(b.Poses) != len(w.staged) || len(b.Sprites)+len(b.Poses) != 3000 || len(b.Draws) > 30 {
			t.Errorf("%v: %d sprites and %d models in %d calls differ from %d and %d",
				kind, len(b.Sprites), len(b.Poses), len(b.Draws), len(w.sorted), len(w.staged))
		}
	}
}

func TestTwoViewsOfOneTableAreIndependent(t *testing.T) {
	s := meadow(t, 400)
	all, corner := framed(s, camera.Perspective), framed(s, camera.Top)
	corner.Camera.Zoom, corner.Camera.Target = 1, d.Vec3{}
	*corner = scene.New(s.Tables, corner.Camera, false)
	first, second := NewBuilder(), NewBuilder()
	first.Build(all, &Options{})
	alone := slices.Clone(first.Sprites)
	second.Build(corner, &Options{Game: true})
	kept := slices.Equal(first.Sprites, alone)
	first.Build(all, &Options{})
	if !kept || !slices.Equal(first.Sprites, alone) || len(second.Sprites) == 0 || len(second.Sprites) > len(alone)/10 {
		t.Errorf("the first view has %d sprites, then %d; the second has %d", len(alone), len(first.Sprites), len(second.Sprites))
	}
}

// BenchmarkEntities is one view's classify, cull, sort and stage of 50,000 entities,
// all in sight, from the table and from the objects.
func BenchmarkEntities(b *testing.B) {
	s := meadow(b, 50_000)
	for _, kind := range []camera.Kind{camera.Top, camera.Perspective} {
		builder := NewBuilder()
		w := newWalker(s)
		v := framed(s, kind)
		builder.Build(v, &Options{})
		w.build(s.Level, v)
		b.Run(kind.String()+"/table", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				builder.Build(v, &Options{})
			}
			b.ReportMetric(float64(len(builder.Draws)), "calls")
		})
		b.Run(kind.String()+"/objects", func(b *testing.B) {
			for b.Loop() {
				w.build(s.Level, v)
			}
		})
	}
}
