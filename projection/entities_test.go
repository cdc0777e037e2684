package projection_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	p "fio-editor/projection"
	"fio-editor/undo"
)

// ownAnswer decides how an entity shows by asking the objects, with no table.
func ownAnswer(level *d.Level, e *d.Entity, parked, marks, game bool) (parts p.ClassBits) {
	behavior := classes.Behavior(level, e)
	if parked || e.Hidden || game && (behavior == "path_node" || strings.HasPrefix(behavior, "logic_")) {
		return 0
	}
	parts = map[string]p.ClassBits{"light": p.IsLight, "portal": p.IsPortal}[behavior]
	if marks && e.Shape.Kind != d.NoShape {
		parts |= p.HasShape
	}
	class, mode := level.Class(e.Class), classes.Read(level, e).Text("render_mode")
	_, ownModel := e.Fields.Get("model")
	model := ownModel || class != nil && class.Model != ""
	sprite := !e.Sprite.IsZero() || class != nil && !class.Marker && !class.Sprite.IsZero() && e.Shape.Kind == d.NoShape
	if entry := classes.Read(level, e).Entry(); entry != nil && entry.Art != "" { // a door's art fills its rectangle
		sprite = sprite || entry.Brushes == (e.Shape.Kind == d.RectShape)
	}
	switch {
	case model && (mode == "model" || !sprite):
		return parts | p.HasModel
	case sprite && (!model || mode == "billboard" || !ownModel && !e.Sprite.IsZero()):
		return parts | p.HasSprite
	case model:
		return parts | p.HasModel
	case e.Shape.Kind == d.NoShape && (marks || game && (behavior == "pickup" || behavior == "monster")):
		return parts | p.HasIcon
	}
	return parts
}

func TestDenseClassificationEqualsTheObjectsOwnAnswer(t *testing.T) {
	s := drawtest.New(t)
	layer, art := s.Layer(d.ObjectLayer), d.Sprite{Image: "red"}
	all := append(classes.Builtin(),
		&d.Class{Node: d.Node{Name: "tree"}, Sprite: art}, &d.Class{Node: d.Node{Name: "knight"}, Model: "red.obj", BehavesAs: "monster"},
		&d.Class{Node: d.Node{Name: "bush"}, Sprite: art, Model: "red.obj"})
	s.History.Announce(s.Level.ShareClasses(all))
	var seen p.ClassBits
	for _, class := range append(all, &d.Class{Node: d.Node{Name: "unknown"}}) {
		for i := range 16 * 3 {
			e := &d.Entity{Class: class.Name, Node: d.Node{Hidden: i&1 != 0}}
			e.Fields = e.Fields.With("render_mode", d.Value{Text: [3]string{"", "model", "billboard"}[i/16]})
			if i&2 != 0 {
				e.Sprite = art
			}
			if i&4 != 0 {
				e.Fields = e.Fields.With("model", d.Value{Kind: d.FileValue, File: "green.obj"})
			}
			if i&8 != 0 {
				e.Shape = d.Shape{Kind: d.RectShape, Size: d.Vec2{4, 4}}
			}
			slot, table := s.Slot(drawtest.Add(s, layer.ID, e)), &s.Tables.Entities
			seen |= table.Class[slot]
			for flags := range p.ViewFlags(8) {
				s.Tables.SetHidden(slot, flags&4 != 0)
				got := table.Class[slot].Parts(table.State[slot], flags&3)
				if want := ownAnswer(s.Level, e, flags&4 != 0, flags&p.ShowMarks != 0, flags&p.InGame != 0); got != want {
					t.Fatalf("%+v under flags %03b shows %016b, not %016b", e, flags, got, want)
				}
			}
		}
	}
	leveltest.Same(t, "the bits that never came up", ^seen, p.HasText|p.OwnsBrushes)
}

func TestIdentityHoldsAcrossReconciles(t *testing.T) {
	s := drawtest.New(t)
	layer, table := s.Layer(d.ObjectLayer), &s.Tables.Entities
	first, last := s.Thing(layer.ID, "prop", d.Vec3{1, 0, 0}), s.Thing(layer.ID, "prop", d.Vec3{2, 0, 0})
	generation := table.Generation
	s.Set(first, "solid", "true")
	leveltest.Same(t, "the generation after an edit", table.Generation, generation)
	s.Tables.SetHidden(s.Slot(last), true)
	s.Do(func(tx *undo.Tx) { tx.Delete(first.ID) })
	if _, ok := table.Slot(first.ID); ok ||
		table.Generation == generation || s.Slot(last) != 0 || table.Pos[0] != last.Pos || table.State[0] != p.Parked {
		t.Errorf("after a delete the rows are %v at %v, in generation %d", table.ID, table.Pos, table.Generation)
	}
	s.History.Undo()
	leveltest.Same(t, "after undo", [2]d.ID{table.ID[s.Slot(first)], table.ID[s.Slot(last)]}, [2]d.ID{first.ID, last.ID})
}

func TestWarmAndLiveStateNeedsNoRebuild(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	e := &s.Tables.Entities
	r := &s.Tables.Brushes
	door, monster := s.Thing(layer.ID, "door", d.Vec3{}), s.Thing(layer.ID, "monster", d.Vec3{}, "model", "red.obj")
	s.Box(door.ID, "red", d.Vec3{}, d.Vec3{8, 8, 8})
	_, written := r.Written(0)
	generation := e.Generation
	class := slices.Clone(e.Class)
	step := 0.0
	if n := testing.AllocsPerRun(10, func() {
		step++
		s.Tables.SetHidden(s.Slot(door), int(step)%2 == 1)
		s.Tables.SetOffset(s.Slot(door), d.Vec3{0, 0, step})
		s.Tables.SetPosition(s.Slot(monster), d.Vec3{step, 0, 0})
		s.Tables.SetYaw(s.Slot(monster), 90*step)
	}); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
	if parts, _ := r.Written(written); len(parts) > 0 || e.Generation != generation || !slices.Equal(class, e.Class) {
		t.Errorf("vertices %v were written, or cold columns changed", parts)
	}
	if box := s.Tables.Bounds(); s.Tables.Visible(&r.Rows, 0) || box.Min.Sub(d.Vec3{3, -32, 0}).Len() > 1e-9 {
		t.Errorf("with the door parked and the monster facing south the bounds are %v", box)
	}
	s.Box(door.ID, "red", d.Vec3{}, d.Vec3{4, 4, 4})
	s.Set(door, "speed", "5")
	leveltest.Same(t, "through edits", r.State, []p.State{p.Parked, p.Parked})
	s.Tables.SetHidden(s.Slot(door), false)
	leveltest.Same(t, "the door", s.Tables.BoundsOf(s.Level, []d.ID{door.ID}), d.Box{Min: d.Vec3{0, 0, 11}, Max: d.Vec3{8, 8, 19}})
}

func TestOnlyWarmSpritesChangeInPlay(t *testing.T) {
	s := drawtest.New(t)
	layer, e := s.Layer(d.ObjectLayer), &s.Tables.Entities
	monster, light := s.Slot(s.Thing(layer.ID, "monster", d.Vec3{}, "model", "red.obj")), s.Slot(s.Thing(layer.ID, "light", d.Vec3{}))
	shows := func(slot int32) string {
		return fmt.Sprint(e.Class[slot].Parts(0, p.InGame)&^p.IsLight,
			s.Tables.Art.Pictures[s.Tables.Art.Regions[e.Look[slot].Region()].Picture].Path)
	}
	alive, lit := shows(monster), shows(light)
	if dead := (d.Sprite{Image: "blue"}); !s.Tables.SetSprite(monster, dead) || s.Tables.SetSprite(light, dead) {
		t.Error("a monster's sprite is warm, and a light's is not")
	}
	leveltest.Same(t, "changed", [2]string{shows(monster), shows(light)}, [2]string{fmt.Sprint(p.HasSprite, d.Path("blue")), lit})
	s.Tables.SetSprite(monster, d.Sprite{})
	leveltest.Same(t, "changed back", shows(monster), alive)
}

func TestModelChangesReachTheTable(t *testing.T) {
	s := drawtest.New(t)
	prop, e := s.Thing(s.Layer(d.ObjectLayer).ID, "prop", d.Vec3{}, "model", "red.obj"), &s.Tables.Entities
	for _, path := range []d.Path{"green.obj", "later.obj"} {
		s.Set(prop, "model", string(path))
		leveltest.Same(t, "the model", s.Tables.Art.Models[e.Model[0]].Path, path)
	}
	isLater := func(m p.MissingAsset) bool { return m.Path == "later.obj" }
	missed := slices.ContainsFunc(s.Tables.Missing(), isLater)
	s.Models["later.obj"] = drawtest.Wedge(drawtest.Blue)
	s.Tables.Reload(s.Level)
	if !missed || slices.ContainsFunc(s.Tables.Missing(), isLater) {
		t.Errorf("it was missed: %t; now %v is missing", missed, s.Tables.Missing())
	}
	drawtest.Change(s, prop, func(e *d.Entity) { e.Pitch, e.Scale = 90, d.Vec3{2, 0, 0} })
	if box := s.Tables.Bounds(); box.Size().Sub(d.Vec3{16, 16, 64}).Len() > 1e-9 || box.Max[2] < 63 {
		t.Errorf("stretched and pointing up, it fills %v", box)
	}
	s.Set(prop, "model", "progs/armor.mdl")
	if e.Model[0] != p.None || e.Class[0]&p.HasModel != 0 {
		t.Error("another engine's model takes the place of the icon")
	}
}

func TestLightChangesReachTheTable(t *testing.T) {
	s := drawtest.New(t)
	layer, e := s.Layer(d.ObjectLayer), &s.Tables.Entities
	lamp := s.Thing(layer.ID, "light", d.Vec3{}, "color", "255 0 0", "shadows", "true")
	s.Thing(layer.ID, "light_fluoro", d.Vec3{}, "light", "150")
	s.Set(lamp, "radius", "99")
	leveltest.Same(t, "edited", e.Light, []p.Light{
		{Color: drawtest.Red, On: true, Shadows: true, Intensity: 1, Radius: 99},
		{Color: drawtest.White, On: true, Intensity: 1, Radius: 150},
	})
	s.Tables.SetLight(0, p.Light{Intensity: 3})
	leveltest.Same(t, "in play", e.Light[0], p.Light{Intensity: 3})
	drawtest.Change(s, lamp, func(e *d.Entity) { e.Class = "prop" })
	leveltest.Same(t, "no longer a light", e.Light[0], p.Light{})
}

func TestPortalTargetsAreSlots(t *testing.T) {
	s := drawtest.New(t)
	layer, e := s.Layer(d.ObjectLayer), &s.Tables.Entities
	filler := s.Thing(layer.ID, "prop", d.Vec3{})
	from := s.Thing(layer.ID, "portal", d.Vec3{}, "target", "far")
	to := s.Thing(layer.ID, "portal", d.Vec3{})
	check := func(what string, want [3]int32) {
		t.Helper()
		a, b := e.Portal[s.Slot(from)], e.Portal[s.Slot(to)]
		leveltest.Same(t, what, [3]int32{a.Target, a.Exit, b.Exit}, want)
	}
	check("unpaired", [3]int32{p.None, p.None, p.None})
	drawtest.Change(s, to, func(e *d.Entity) { e.Name = "far" })
	check("by name", [3]int32{2, 2, 1})
	s.Do(func(tx *undo.Tx) { tx.Delete(filler.ID) })
	check("after slots moved", [3]int32{0, 0, 1})
	s.Set(from, "direction", "forward")
	check("forward", [3]int32{0, 0, p.None})
	s.Set(from, "direction", "reverse")
	check("reverse", [3]int32{0, p.None, 1})
	s.Tables.SetPortalTarget(s.Slot(from), d.ID{})
	check("cut in play", [3]int32{p.None, p.None, p.None})
}

func TestAPointWearsTheLookOfItsClass(t *testing.T) {
	s := drawtest.New(t)
	layer, e := s.Layer(d.ObjectLayer).ID, &s.Tables.Entities
	s.Thing(layer, "pickup", d.Vec3{})
	for _, class := range []string{"pickup", "unknown"} {
		s.Sprite(layer, "", d.Vec3{}, func(e *d.Entity) { e.Class, e.Shape.Kind = class, d.PointShape })
	}
	leveltest.Same(t, "looks", e.Look[1:], []p.Look{e.Look[0], p.NewLook(p.PinRegion, 0)})
}
