package viewport

import (
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

func TestTheSeamBetweenTwoBrushesShowsInTexturedAlone(t *testing.T) {
	for _, level := range []uint8{20, 120, 250} {
		r := newRig(t)
		layer := r.above()
		r.Images["gray"] = drawtest.Plain(4, 4, d.Color{R: level, G: level, B: level, A: 255})
		r.Box(layer, "gray", d.Vec3{-60, -60, -8}, d.Vec3{0.5, 60, 0})
		r.Box(layer, "gray", d.Vec3{0.5, -60, -8}, d.Vec3{60, 60, 0})
		for _, c := range []struct {
			mode       Mode
			bare, seam bool
		}{{Textured, false, true}, {Textured, true, false}, {Lit, false, false}} {
			r.Mode, r.Bare = c.mode, c.bare
			m := r.draw()
			on, beside := colorAt(m, r.at(0.5, 0, 0)).G, colorAt(m, r.at(10, 0, 0)).G
			if (max(on, beside)-min(on, beside) > 60) != c.seam {
				t.Errorf("%+v: the seam is %d on %d", c, on, beside)
			}
		}
	}
}

func TestFillsOfAFlatViewDoNotAddUp(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ObjectLayer).ID
	stack := func(parent d.ID, n int) (ids []d.ID) {
		for range n {
			ids = append(ids, r.Box(parent, "red", d.Vec3{32, -96, 0}, d.Vec3{96, -32, 8}).ID)
		}
		return ids
	}
	door := r.Thing(layer, "door", d.Vec3{}).ID
	first := stack(door, 1)
	one := colorAt(r.draw(), middle)
	r.Tables.Select(r.Level, first)
	selected := colorAt(r.draw(), middle)
	if one == black || selected.R <= selected.B {
		t.Errorf("a door is filled with %v, and when selected with %v", one, selected)
	}
	others := append(stack(door, 9), stack(layer, 9)...)
	r.want("one selected among many", pixels{middle: selected})
	r.Tables.Select(r.Level, others)
	r.want("many selected", pixels{middle: selected})
	r.Tables.Select(r.Level, nil)
	r.want("many", pixels{middle: one})
}

func TestATriggerDoesNotLookSelected(t *testing.T) {
	r := newRig(t)
	layer, orange := r.Layer(d.ObjectLayer).ID, r.Colors.Roles[overlay.Selection]
	drawtest.Add(r.Stage, d.ID{}, &d.Class{Node: d.Node{Name: "trigger_once"}, Color: orange})
	r.Box(r.Thing(layer, "trigger_once", d.Vec3{}).ID, "", d.Vec3{32, -96, 0}, d.Vec3{96, -32, 8})
	m := r.draw()
	shown, _ := where(m, isNot(black))
	if warm, _ := where(m, func(c d.Color) bool { return c.G > c.B }); shown < 64*64 || warm > 0 {
		t.Errorf("%d of its %d pixels lean to orange", warm, shown)
	}
}

func TestASelectedSpriteIsFramedClearOfItsArt(t *testing.T) {
	r := newRig(t)
	sprite := r.Sprite(r.Layer(d.ObjectLayer).ID, "red", d.Vec3{64, -64, 0})
	before, art := where(r.draw(), is(red))
	r.Tables.Select(r.Level, []d.ID{sprite.ID})
	m := r.draw()
	after, _ := where(m, is(red))
	_, inner := where(m, is(white))
	_, outer := where(m, is(r.Colors.Roles[overlay.Selection]))
	if after != before || inner != art.Inset(-3) || outer != art.Inset(-5) {
		t.Errorf("%d of %d pixels of the art at %v are left, within frames at %v and %v", after, before, art, inner, outer)
	}
}

func TestAValueKeepsItsColourOverArt(t *testing.T) {
	r := newRig(t)
	r.Paint(r.Layer(d.TileLayer), 0, 0, r.Lone(drawtest.Plain(16, 16, green)))
	r.Paint(r.Layer(d.ValueLayer, func(l *d.Layer) {
		l.Values, l.Opacity = []d.NamedValue{{Value: 1, Color: red}}, 0.6
	}), 0, 0, d.ValueCell(1))
	r.want("red on green", pixels{{8, 8}: {R: 176, G: 79, A: 255}})
}

func TestAClassBoxIsOutlinedAndPicked(t *testing.T) {
	r := newRig(t)
	drawtest.Add(r.Stage, d.ID{}, &d.Class{
		Node: d.Node{Name: "ogre"}, Color: green, Box: d.Box{Min: d.Vec3{-32, -32, -24}, Max: d.Vec3{32, 32, 64}},
	})
	ogre := r.Thing(r.Layer(d.ObjectLayer).ID, "ogre", d.Vec3{64.5, -64.5, 0})
	r.want("from the top", pixels{{32, 64}: green, {64, 96}: green, {36, 64}: black, {28, 64}: black})
	for _, kind := range []camera.Kind{camera.Front, camera.Perspective} {
		r.look(kind, ogre.Pos)
		r.Camera.Distance = 256
		v := pick.View{Tables: r.Tables, Camera: r.Camera}
		head, _ := r.Camera.Project(ogre.Pos.Add(d.Vec3{0, 0, 60}))
		hit, _ := v.Object(head)
		leveltest.Same(t, "a click", hit.ID, ogre.ID)
		leveltest.Same(t, "a marquee", v.Marquee(head, head.Add(d.Vec2{2, 2})), []d.ID{ogre.ID})
		leveltest.Same(t, "beside it", len(v.Objects(d.Vec2{4, 64})), 0)
	}
	r.Camera.Distance = 20
	leveltest.Same(t, "from within", len(pick.View{Tables: r.Tables, Camera: r.Camera}.Objects(d.Vec2{4, 4})), 0)
	r.look(camera.Top, ogre.Pos)
	r.Bare = true
	if n, _ := where(r.draw(), isNot(black)); n > 0 {
		t.Errorf("a bare view shows %d pixels", n)
	}
}
