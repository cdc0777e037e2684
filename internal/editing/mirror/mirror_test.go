package mirror_test

import (
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/array"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/mirror"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

type vec = document.Vec3

func between(from, to vec) document.Box { return document.Box{Min: from, Max: to} }

// mirrored returns an editor with a mirror at X 0.
func mirrored(t *testing.T) *tooltest.Editor {
	t.Helper()
	ed := tooltest.New(t)
	ed.Use(objecttool.Select)
	ed.Must(command.SetMirror(ed.Session, mirror.Plane{}))
	return ed
}

func brushesOf(level *document.Level) (brushes []*document.Brush) {
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			brushes = append(brushes, b)
		}
	}
	return brushes
}

// expectSymmetry checks the number of brushes, and that as many corners of each material lie on one side as on the other.
func expectSymmetry(t *testing.T, level *document.Level, count int) {
	t.Helper()
	type corner struct {
		at       vec
		material document.Path
	}
	balance, brushes := map[corner]int{}, brushesOf(level)
	for _, b := range brushes {
		for i, f := range b.Solid.Faces() {
			for _, at := range b.Solid.Polygon(i) {
				balance[corner{snap.To(at, 0.125), f.Material}]++
				balance[corner{snap.To(vec{-at[0], at[1], at[2]}, 0.125), f.Material}]--
			}
		}
	}
	for c, n := range balance {
		if n != 0 {
			t.Fatalf("the corner %v has no mirror image", c)
		}
	}
	if count >= 0 && len(brushes) != count {
		t.Fatalf("there are %d brushes, and not %d", len(brushes), count)
	}
}

func paintFace(ed *tooltest.Editor, id document.ID, normal vec, material document.Path) {
	ed.Must(ed.Do("paint", func(tx *undo.Tx) {
		edit.Reshape(tx, id, func(s document.Solid) (document.Solid, error) {
			return solid.WithFace(s, solid.Facing(s, normal), func(f *document.Face) { f.Material = material })
		})
	}))
}

func TestWhatIsMadeMovedReshapedTexturedOrDeletedFollowsInTheSameStep(t *testing.T) {
	ed := mirrored(t)
	id := ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	twin := ed.Brushes()[1].ID
	ed.ExpectBox(twin, between(vec{-128, 0, 0}, vec{-64, 64, 64}))
	ed.Hold(tool.Left, vec{75, 10, 64}, vec{91, 10, 64}, vec{107, 26, 64})
	ed.ExpectBox(twin, between(vec{-160, 16, 0}, vec{-96, 80, 64}))
	ed.OneStep("Move brush", func() { ed.Must(ed.Release(ed.PointerAt(vec{107, 26, 64}))) })
	ed.With(tool.Shift, func() { ed.Drag(vec{162, 40, 64}, vec{194, 40, 64}) })
	ed.ExpectBox(twin, between(vec{-192, 16, 0}, vec{-96, 80, 64}))
	paintFace(ed, twin, vec{1, 0, 0}, "name:brick")
	ed.Must(command.Transform(ed.Session, []document.ID{id}, vec{100, 0, 0}, vec{}, vec{0, 0, 30}, vec{1, 1, 1}))
	expectSymmetry(t, ed.Level(), 2)
	ed.Must(command.Delete(ed.Session, []document.ID{twin}, "Delete"))
	expectSymmetry(t, ed.Level(), 0)
	ed.History.Undo()
	expectSymmetry(t, ed.Level(), 2)
}

func TestABrushAcrossThePlaneIsItsOwnTwin(t *testing.T) {
	ed := mirrored(t)
	floor := ed.AddBox(vec{-128, 0, 0}, vec{128, 128, 16})
	ed.With(tool.Shift, func() { ed.Drag(vec{130, 40, 16}, vec{98, 40, 16}) })
	ed.ExpectBox(floor, between(vec{-96, 0, 0}, vec{96, 128, 16}))
	paintFace(ed, floor, vec{1, 0, 0}, "name:brick")
	expectSymmetry(t, ed.Level(), 1)
	ed.Must(command.Subtract(ed.Session, []document.ID{ed.AddBox(vec{32, 32, -16}, vec{64, 64, 32})}))
	expectSymmetry(t, ed.Level(), -1)
	ed.ExpectSolid(len(ed.Brushes()), (192*128-2*32*32)*16)
}

func TestTwinsJoinOnThePlaneAndPartAgain(t *testing.T) {
	ed := mirrored(t)
	ids := []document.ID{ed.AddBox(vec{32, 0, 0}, vec{96, 64, 64})}
	ed.Must(command.Nudge(ed.Session, ids, vec{-64, 0, 0}))
	expectSymmetry(t, ed.Level(), 1)
	ed.Must(command.Nudge(ed.Session, ids, vec{-64, 0, 0}))
	expectSymmetry(t, ed.Level(), 2)
}

func TestWhatIsDoneWhilePausedLasts(t *testing.T) {
	ed := mirrored(t)
	red := ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	blue := ed.Brushes()[1].ID
	ed.Must(command.PauseMirror(ed.Session, true))
	paintFace(ed, blue, vec{0, 0, 1}, "name:blue")
	lone := []document.ID{ed.AddBox(vec{64, 128, 0}, vec{128, 192, 64})}
	ed.Must(command.PauseMirror(ed.Session, false))
	ed.Must(command.Turn(ed.Session, []document.ID{red}, vec{0, 0, 1}))
	ed.Must(command.Hollow(ed.Session, lone, 16))
	s := ed.Level().Brush(blue).Solid
	leveltest.Same(t, "the top", s.Faces()[solid.Facing(s, vec{0, 0, 1})].Material, "name:blue")
	leveltest.Same(t, "brushes", len(ed.Brushes()), 8)
	ed.Must(command.MirrorAcross(ed.Session, ed.Selection.IDs()))
	leveltest.Same(t, "brushes", len(ed.Brushes()), 14)
	if err := command.MirrorAcross(ed.Session, ed.Selection.IDs()); err == nil {
		t.Fatal("they were mirrored twice")
	}
}

func TestAnEditThatMakesBothSidesGetsNoMore(t *testing.T) {
	ed := mirrored(t)
	ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	ed.Must(command.Duplicate(ed.Session, ed.Level().Children(ed.Objects), vec{0, 128, 0}))
	expectSymmetry(t, ed.Level(), 4)
}

func TestAPatchFollows(t *testing.T) {
	ed := mirrored(t)
	patch := &document.Patch{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Rows: 3, Columns: 3}
	for i := range 9 {
		patch.Points = append(patch.Points, document.PatchPoint{Pos: vec{float64(i%3)*8 + 16, float64(i/3) * 16, 0}})
	}
	ed.Must(ed.Do("add", func(tx *undo.Tx) { tx.Add(patch) }))
	ed.Must(ed.Do("bend", func(tx *undo.Tx) {
		edit.Change(tx, patch.ID, func(p *document.Patch) {
			p.Points, p.Material = slices.Clone(p.Points), "name:brick"
			p.Points[4].Pos[2] = 24
		})
	}))
	twin := document.Find[*document.Patch](ed.Level(), ed.Level().Children(ed.Objects)[1])
	leveltest.Same(t, "bounds", twin.Bounds(), between(vec{-32, 0, 0}, vec{-16, 32, 24}))
	leveltest.Same(t, "material", twin.Material, "name:brick")
}

func TestAnInstanceFollowsWithItsTilesAndStaysOneThroughAnUpdate(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("....ab")
	cells := edit.RegionOf(edit.Rectangle(image.Rect(4, 0, 6, 1)))
	members := []document.ID{ed.AddBox(vec{64, -16, 0}, vec{80, 0, 16}), ed.AddBox(vec{80, -16, 0}, vec{96, 0, 32})}
	x, err := prefab.NewExtract(ed.Level(), prefab.Selection{Objects: members, Cells: cells, Layers: []document.ID{ed.Ground}})
	ed.Must(err)
	file := filepath.Join(t.TempDir(), "hut"+prefab.Extension)
	ed.Must(levelfile.Save(x.Level, file))
	hut, err := prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab).Get(document.PathOf(file))
	ed.Must(err)
	ed.Must(command.SetMirror(ed.Session, mirror.Plane{}))
	var id document.ID
	ed.Must(ed.Do("make", func(tx *undo.Tx) { id = x.Replace(tx, hut, ed.Objects) }))
	ed.Must(command.MirrorAcross(ed.Session, []document.ID{id}))
	ed.Must(command.Nudge(ed.Session, []document.ID{id}, vec{16, 0, 0}))
	ed.Must(command.Nudge(ed.Session, []document.ID{ed.Brushes()[0].ID}, vec{0, 0, 16}))
	for _, g := range ed.Level().Instances() {
		ed.Must(ed.History.Absorb(func(tx *undo.Tx) { prefab.Update(tx, g.ID, hut) }))
		expectSymmetry(t, ed.Level(), 4)
	}
	leveltest.Same(t, "height of the moved member", ed.Brushes()[2].Solid.Bounds().Min[2], 16)
	leveltest.Same(t, "tile", ed.Level().Cell(ed.Ground, image.Pt(-7, 0)).Tile(), tooltest.Tile('b').Tile())
	ed.Must(command.Delete(ed.Session, []document.ID{id}, "Delete"))
	leveltest.Same(t, "instances and cells", []int{len(ed.Level().Instances()), ed.CountCells()}, []int{0, 0})
	ed.Must(ed.Do("place", func(tx *undo.Tx) { id = prefab.Place(tx, hut, ed.Objects, vec{128, 0, 0}) }))
	ed.Must(array.Make(ed.Session, []document.ID{id}, array.Line{Step: vec{0, 64, 0}}.Placements(3)))
	expectSymmetry(t, ed.Level(), 12)
	leveltest.Same(t, "instances and cells", []int{len(ed.Level().Instances()), ed.CountCells()}, []int{6, 12})
}

func TestALockedTwinRefusesTheEdit(t *testing.T) {
	ed := mirrored(t)
	id := ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	ed.Must(command.SetLocked(ed.Session, []document.ID{ed.Brushes()[1].ID}, true))
	if err := command.Nudge(ed.Session, []document.ID{id}, vec{16, 0, 0}); err == nil || !strings.Contains(err.Error(), "locked") {
		t.Fatalf("the error is %v", err)
	}
	expectSymmetry(t, ed.Level(), 2)
}

func entityAt(t *testing.T, level *document.Level, at vec) *document.Entity {
	t.Helper()
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Pos == at {
			return e
		}
	}
	t.Fatalf("there is no entity at %v", at)
	return nil
}

func TestWiresNamesAndTravelStayOnTheirSide(t *testing.T) {
	ed := mirrored(t)
	add := func(class string, at vec) document.ID {
		e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Class: class, Pos: at, Yaw: 30}
		ed.Must(ed.Do("add", func(tx *undo.Tx) { tx.Add(e) }))
		return e.ID
	}
	button, door := add("button", vec{64, 0, 0}), add("door", vec{128, 0, 0})
	ed.Must(ed.Do("link", func(tx *undo.Tx) {
		edit.Connect(tx, button, door)
		edit.SetTarget(tx, button, edit.TargetKey, door)
		edit.Change(tx, door, func(e *document.Entity) { edit.SetTravel(e, vec{32, 0, 8}) })
	}))
	otherButton, otherDoor := entityAt(t, ed.Level(), vec{-64, 0, 0}), entityAt(t, ed.Level(), vec{-128, 0, 0})
	travel, _ := otherDoor.Fields.Get(edit.TravelField)
	leveltest.Same(t, "wire", otherButton.Wires[0].Target, otherDoor.ID)
	leveltest.Same(t, "names", []string{otherDoor.Name, edit.TargetOf(otherButton, edit.TargetKey)}, []string{"t1_m", "t1_m"})
	leveltest.Same(t, "travel", travel.Vector, vec{-32, 0, 8})
	leveltest.Same(t, "yaw", otherDoor.Yaw, 150)
	if otherButton.Wires[0].ID == ed.Level().Entity(button).Wires[0].ID {
		t.Error("two wires have one ID")
	}
}

func TestAShapeFollowsFromEitherSide(t *testing.T) {
	ed := mirrored(t)
	e := &document.Entity{
		Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Class: "trigger",
		Shape: document.Shape{Kind: document.RectShape, Size: document.Vec2{32, 16}},
	}
	ed.Must(ed.Do("add", func(tx *undo.Tx) { tx.Add(e) }))
	ed.Must(command.Nudge(ed.Session, []document.ID{entityAt(t, ed.Level(), vec{-32, 0, 0}).ID}, vec{-16, 16, 0}))
	ed.ExpectAt(e.ID, vec{16, 16, 0})
}

func TestTwinsOutlastSavingAndOpening(t *testing.T) {
	for _, name := range []string{"arena.fio", "arena.map"} {
		ed := mirrored(t)
		ed.Must(command.Group(ed.Session, []document.ID{ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64}), ed.AddBox(vec{64, 0, 64}, vec{96, 64, 80})}))
		file := filepath.Join(t.TempDir(), name)
		ed.Must(levelfile.Save(ed.Level(), file))
		opened, err := levelfile.Open(file)
		ed.Must(err)
		s := session.New(opened.Level, assets.New())
		group := []document.ID{brushesOf(s.Level())[0].Parent}
		ed.Must(command.Turn(s, group, vec{0, 0, 1}))
		expectSymmetry(t, s.Level(), 4)
		ed.Must(command.Delete(s, group, "Delete"))
		for o := range s.Level().Walk(document.ID{}) {
			if _, ok := o.(*document.Group); ok {
				t.Errorf("%s: a group is left", name)
			}
		}
	}
}

func TestAnyRunOfEditsOnOneSideKeepsTheSymmetry(t *testing.T) {
	for seed := range uint64(30) {
		ed, r := mirrored(t), rand.New(rand.NewPCG(seed, 1))
		s, step := ed.Session, func() vec { return vec{float64(r.IntN(3)-1) * 16, float64(r.IntN(3)-1) * 16, 0} }
		for range 40 {
			var ids []document.ID
			for _, id := range ed.Level().Children(ed.Objects) {
				if session.Measure(ed.Level(), []document.ID{id}).Box.Min[0] > 0 && r.IntN(3) == 0 && len(ids) < 3 {
					ids = append(ids, id)
				}
			}
			edits := []func() error{
				func() error { ed.AddBox(vec{1024, 0, 0}, vec{1088, 48, 64}.Add(step())); return nil },
				func() error { return command.Duplicate(s, ids, step()) },
				func() error { return command.Nudge(s, ids, step()) },
				func() error { return command.Turn(s, ids, vec{0, 0, 1}) },
				func() error { return command.Group(s, ids) },
				func() error { return command.Ungroup(s, ids) },
				func() error { return command.MakeBrushEntity(s, ids, "door") },
				func() error { return command.Hollow(s, ids, 16) },
				func() error { return command.Merge(s, ids) },
				func() error { return command.Delete(s, ids, "Delete") },
				func() error { ed.History.Jump(max(ed.History.Position()-1, 1)); return nil },
			}
			_ = edits[r.IntN(len(edits))]() // an edit that is refused must keep the symmetry too
			expectSymmetry(t, ed.Level(), -1)
			if slices.ContainsFunc(ed.Level().Children(ed.Objects), func(id document.ID) bool {
				box := session.Measure(ed.Level(), []document.ID{id}).Box
				return box.Empty() || box.Min[0] < 0 && box.Max[0] > 0
			}) {
				t.Fatalf("seed %d: a group is empty, or has members on both sides", seed)
			}
		}
	}
}

func TestAFieldThatSpellsNoPlaneIsNoMirror(t *testing.T) {
	ed := tooltest.New(t)
	for text, want := range map[string]bool{" Y -8.5  paused ": true, "x 1": true, "x": false, "w 1": false, "xy 1": false, "x NaN": false} {
		settings := document.Copy(ed.Level().Settings())
		settings.Fields = settings.Fields.With(mirror.Field, document.Value{Text: text})
		_, ok := mirror.Of(document.NewLevel(settings))
		leveltest.Same(t, text, ok, want)
	}
}
