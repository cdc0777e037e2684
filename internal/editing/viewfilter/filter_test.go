package viewfilter_test

import (
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/viewfilter"
	"fio-editor/internal/geom/patch"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/projection"
	"fio-editor/undo"
)

type v3 = document.Vec3

// sample returns a level with one named object of each kind, in a row along X.
func sample(t testing.TB) (*tooltest.Editor, map[string]document.ID) {
	ed, ids := tooltest.New(t), map[string]document.ID{}
	ed.Use(objecttool.Select)
	ed.Must(ed.Do("Build", func(tx *undo.Tx) {
		node := func(name string) document.Node {
			ids[name] = document.NewID()
			return document.Node{ID: ids[name], Parent: ed.Objects, Name: name}
		}
		place := func() document.Box {
			at := v3{32 * float64(len(ids)), 0, 0}
			return document.Box{Min: at, Max: at.Add(v3{16, 16, 16})}
		}
		box := func(first, rest string) document.Solid {
			s, _ := document.NewBox(place(), document.NamedMaterial(rest))
			s, _ = solid.WithFace(s, 0, func(f *document.Face) { f.Material = document.NamedMaterial(first) })
			return s
		}
		for _, b := range [][3]string{
			{"clip", "common/clip", "common/clip"}, {"wall", "base/Brick", "common/caulk"}, {"hint", "hint", "skip"},
			{"pool", "*water", "*water"}, {"sky", "sky1", "common/caulk"}, {"mixed", "sky1", "base/brick"},
		} {
			s := box(b[1], b[2])
			tx.Add(&document.Brush{Node: node(b[0]), Solid: s})
		}
		for _, class := range []string{"trigger_once", "func_detail", "func_door"} {
			tx.Add(&document.Entity{Node: node(class), Class: class})
			edit.AddBrushes(tx, ids[class], box("metal", "metal"))
		}
		for _, class := range []string{"light", "monster_dog"} {
			tx.Add(&document.Entity{Node: node(class), Class: class, Pos: v3{0, 64 * float64(len(ids)), 0}})
		}
		curve := patch.Build(patch.Spec{Shape: patch.Bevel, Bounds: place(), Axis: v3{0, 0, 1}})
		curve.Node = node("curve")
		tx.Add(curve)
		tx.Add(&document.Group{Node: node("group")})
		edit.AddBrushes(tx, ids["group"], box("clip", "clip"))
	}))
	return ed, ids
}

func hiding(c viewfilter.Category) viewfilter.Filter { return viewfilter.Filter{}.With(c, true) }

func TestSelectAllPassesOverWhatEachFilterHides(t *testing.T) {
	ed, ids := sample(t)
	for _, c := range []struct {
		filter viewfilter.Filter
		hidden string
	}{
		{hiding(viewfilter.Triggers), "trigger_once"},
		{hiding(viewfilter.Clip), "clip group"},
		{hiding(viewfilter.Hints), "hint"},
		{hiding(viewfilter.Detail), "func_detail"},
		{hiding(viewfilter.Liquids), "pool"},
		{hiding(viewfilter.Sky), "sky"},
		{hiding(viewfilter.Patches), "curve"},
		{hiding(viewfilter.World), "clip group hint mixed pool sky wall"},
		{hiding(viewfilter.Lights), "light"},
		{hiding(viewfilter.PointEntities), "light monster_dog"},
		{hiding(viewfilter.BrushEntities), "func_door trigger_once"},
		{viewfilter.Filter{Classes: viewfilter.ParsePatterns(" MONSTER_*, func_d??r,,(")}, "func_door monster_dog"},
		{viewfilter.Filter{Materials: []string{"brick"}}, "wall"},
		{viewfilter.Filter{Materials: []string{"base/*", "sky*"}}, "mixed sky wall"},
		{viewfilter.Filter{Materials: []string{"metal"}}, "func_detail func_door trigger_once"},
		{viewfilter.Filter{}, ""},
	} {
		ed.Scope.SetFilter(c.filter)
		ed.Must(command.SelectAll(ed.Session))
		var hidden []string
		for name, id := range ids {
			if !slices.Contains(ed.Selection.IDs(), id) {
				hidden = append(hidden, name)
			}
		}
		slices.Sort(hidden)
		leveltest.Same(t, "hidden by "+c.filter.String(), strings.Join(hidden, " "), c.hidden)
	}
}

func TestFilteringIsNoEditAndWritesNoVertex(t *testing.T) {
	ed, _ := sample(t)
	state := ed.History.State()
	_, before := ed.Tables.Brushes.Written(0)
	ed.Scope.SetFilter(hiding(viewfilter.World))
	_, after := ed.Tables.Brushes.Written(0)
	leveltest.Same(t, "writes", after, before)
	leveltest.Same(t, "history", ed.History.State(), state)
	leveltest.Same(t, "hidden", ed.Scope.FilteredCount(), 7)
}

func TestWhatIsFilteredCannotBeClickedAndShowsOnlyWhileSelected(t *testing.T) {
	ed, ids := sample(t)
	ed.Scope.SetFilter(hiding(viewfilter.Clip).With(viewfilter.Lights, true))
	light := ed.Level().Entity(ids["light"])
	ed.Camera.Target = v3{0, 300, 0}
	ed.Camera.Zoom = 1
	for _, path := range [][]v3{{{8, 8, 0}}, {light.Pos}, {light.Pos.Sub(v3{20, 20, 0}), light.Pos.Add(v3{20, 20, 0})}} {
		ed.Drag(path...)
		ed.ExpectSelected(0)
	}
	slot, _ := ed.Tables.Entities.Slot(light.ID)
	parts := ed.Tables.Entities.Class[slot].Parts(ed.Tables.Entities.State[slot], projection.ShowMarks)
	leveltest.Same(t, "what is left of the light", parts, projection.IsLight)

	ed.Selection.Set(ids["wall"])
	ed.Must(command.UseMaterial(ed.Session, document.NamedMaterial("clip")))
	leveltest.Same(t, "shown while it is selected", ed.Scope.Reachable(ids["wall"]), true)
	ed.Selection.Set()
	leveltest.Same(t, "shown afterwards", ed.Scope.Reachable(ids["wall"]), false)
	ed.History.Jump(ed.History.Position() - 1)
	leveltest.Same(t, "shown after undoing", ed.Scope.Reachable(ids["wall"]), true)
}

func BenchmarkFilterOf100000Brushes(b *testing.B) {
	ed := tooltest.New(b)
	ed.Must(ed.Do("Build", func(tx *undo.Tx) {
		for i := range 100000 {
			at := v3{float64(i % 300 * 32), float64(i / 300 * 32), 0}
			s, _ := document.NewBox(document.Box{Min: at, Max: at.Add(v3{16, 16, 16})}, document.NamedMaterial([]string{"clip", "brick"}[i%2]))
			edit.AddBrushes(tx, ed.Objects, s)
		}
	}))
	for b.Loop() {
		ed.Scope.SetFilter(hiding(viewfilter.Clip))
	}
}
