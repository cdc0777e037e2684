package tool_test

import (
	"math"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/tool"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func between(from, to vec) document.Box { return document.Box{Min: from, Max: to} }

// block adds a box brush and selects it.
func (d *desk) block(from, to vec) (id document.ID) {
	d.t.Helper()
	s, err := document.NewBox(between(from, to), "name:stone")
	d.must(err)
	d.must(d.Do("set up", func(tx *undo.Tx) { id = edit.AddBrushes(tx, d.objects, s)[0] }))
	d.Select(id)
	return id
}

// cube returns a desk with a selected cube of side 64 on the origin.
func cube(t *testing.T, view camera.Kind, kind tool.Kind) (*desk, document.ID) {
	t.Helper()
	d := newDesk(t)
	id := d.block(vec{}, vec{64, 64, 64})
	d.SetTool(kind)
	d.look(view)
	return d, id
}

// out returns the place so many points of the screen from another, in a direction of the world.
func (d *desk) out(from, direction vec, points float64) vec {
	return from.Add(direction.Mul(points / d.camera.PixelsPerUnit(from)))
}

func (d *desk) brushes() []*document.Brush { return edit.Brushes(d.Level(), []document.ID{d.objects}) }

func (d *desk) expectSolid(brushes int, volume float64) {
	d.t.Helper()
	sum := 0.0
	for _, b := range d.brushes() {
		sum += b.Solid.Volume()
	}
	if len(d.brushes()) != brushes || math.Abs(sum-volume) > 0.01 {
		d.t.Fatalf("%d brushes fill %g, want %d to fill %g", len(d.brushes()), sum, brushes, volume)
	}
}

// oneStep runs do, which must make exactly one undo step with a name.
func (d *desk) oneStep(name string, do func()) {
	d.t.Helper()
	before := d.History.Position()
	if do(); d.History.Position() != before+1 || d.History.Name(before) != name {
		d.t.Fatalf("made %d steps, the last %q; want one, %q", d.History.Position()-before, d.History.Name(d.History.Position()-1), name)
	}
}

func (d *desk) doubleClick(at vec) {
	d.t.Helper()
	d.drag(at)
	p := d.pointer(at)
	p.Clicks = 2
	d.must(d.Press(p, tool.Left))
	d.must(d.Release(p))
}

func labels(marks *overlay.List) (text string) {
	for _, l := range marks.Labels {
		text += l.Text + ";"
	}
	return text
}

const cubeVolume = 64 * 64 * 64

func TestEveryShapeIsDrawnInFlatAnd3DViews(t *testing.T) {
	for i, name := range tool.ShapeNames() {
		for _, view := range []camera.Kind{camera.Top, camera.Perspective} {
			d := newDesk(t)
			d.look(view)
			d.must(d.SetShape(func(s *solid.Spec) { s.Shape = solid.Shape(i) }))
			d.oneStep("Draw "+strings.ToLower(name), func() { d.box(vec{}, vec{128, 64, 0}) })
			_, grouped := d.Level().Object(d.Selection()[0]).(*document.Group)
			if size := d.SelectionBounds().Size(); size[0] != 128 || size[1] != 64 || grouped != (solid.Shape(i) >= solid.Stairs) {
				t.Errorf("%s in %v: size %v, grouped %v", name, view, size, grouped)
			}
		}
	}
}

func TestNewStairsRiseAsDraggedAndKeepTheirStepWhenResized(t *testing.T) {
	d := newDesk(t)
	d.look(camera.Perspective)
	d.must(d.SetShape(func(s *solid.Spec) { s.Shape = solid.Stairs }))
	d.SetTool(tool.DrawBox)
	d.drag(vec{128, 0, 0}, vec{0, 64, 0})
	if steps := d.brushes(); len(steps) != 4 || steps[3].Solid.Bounds().Min[0] != 0 || steps[3].Solid.Bounds().Max[2] != 64 {
		t.Fatalf("%d steps, the last filling %v", len(steps), steps[len(steps)-1].Solid.Bounds())
	}
	top := d.out(vec{64, 32, 64}, vec{0, 0, 1}, 10)
	d.oneStep("Resize Stairs", func() { d.drag(top, top.Add(vec{0, 0, 64})) })
	d.expectSolid(8, 16*64*16*36)
	d.must(d.SetShape(func(s *solid.Spec) { s.StepHeight = 64 }))
	d.expectSolid(2, 3*cubeVolume)
}

func TestGizmoArrowsMoveAlongTheirAxisOnly(t *testing.T) {
	for view, axis := range map[camera.Kind]vec{camera.Perspective: {0, 0, 1}, camera.Isometric: {1, 0, 0}, camera.Top: {0, 1, 0}} {
		d, id := cube(t, view, tool.Select)
		grip := d.out(vec{32, 32, 32}, axis, 50)
		right, _, _ := d.camera.Basis()
		d.oneStep("Move brush", func() { d.drag(grip, grip.Add(axis.Mul(48)).Add(right.Sub(axis.Mul(right.Dot(axis))).Mul(3))) })
		d.expectBox(id, between(axis.Mul(48), vec{64, 64, 64}.Add(axis.Mul(48))))
	}
}

func TestHandlesResizeAndShowTheSize(t *testing.T) {
	d, id := cube(t, camera.Top, tool.Select)
	corner := d.out(vec{64, 64, 0}, vec{1, 1, 0}, 10)
	d.hold(tool.Left, corner, corner.Add(vec{33, -200, 0}))
	d.expectBox(id, between(vec{}, vec{96, 16, 64}))
	if got := labels(d.marksAt(corner.Add(vec{33, 17, 0}))); got != "96;80;" {
		t.Fatalf("the labels are %q", got)
	}
	d.Escape()
	d.expectBox(id, between(vec{}, vec{64, 64, 64}))
}

func TestShiftDragMovesCoplanarFacesAndCtrlExtrudes(t *testing.T) {
	for view, grip := range map[camera.Kind]vec{camera.Perspective: {20, 20, 64}, camera.Front: {20, 0, 66}} {
		d, a := cube(t, view, tool.Select)
		b := d.block(vec{64, 0, 32}, vec{128, 64, 64})
		d.Select(a, b)
		d.with(tool.Shift, func() { d.oneStep("Move face", func() { d.drag(grip, grip.Add(vec{0, 0, 30})) }) })
		d.expectBox(b, between(vec{64, 0, 32}, vec{128, 64, 96}))
		d.History.Undo()
		d.with(tool.Shift|tool.Ctrl, func() {
			d.oneStep("Extrude", func() { d.drag(grip, grip.Add(vec{0, 0, 50}), grip.Add(vec{0, 0, 32})) })
		})
		d.expectSolid(4, 2.5*cubeVolume)
		d.expectBox(d.Selection()[0], between(vec{0, 0, 64}, vec{64, 64, 96}))
	}
}

func TestADragStopsAtItsLastValidStateAndSaysWhy(t *testing.T) {
	d, id := cube(t, camera.Front, tool.Select)
	d.held = tool.Shift
	d.hold(tool.Left, vec{32, 0, 66}, vec{32, 0, -200})
	hint := d.Hint()
	if err := d.Release(d.pointer(vec{32, 0, -200})); err == nil || !strings.Contains(hint, "far side") {
		t.Fatalf("the hint is %q and the error %v", hint, err)
	}
	d.expectBox(id, between(vec{}, vec{64, 64, 16}))
}

func TestFacesAreSelectedCopiedAndKeptThroughEdits(t *testing.T) {
	d, a := cube(t, camera.Perspective, tool.Select)
	b := d.block(vec{96, 0, 0}, vec{160, 64, 64})
	d.must(d.Do("paint", func(tx *undo.Tx) { edit.SetMaterial(tx, []document.ID{a}, "name:gold") }))
	d.with(tool.Shift, func() { d.drag(vec{32, 32, 64}) })
	d.with(tool.Alt, func() { d.oneStep("Copy material", func() { d.drag(vec{128, 32, 64}) }) })
	d.must(d.SelectSameMaterial())
	if d.expectSelected(0); len(d.Faces()) != 7 {
		t.Fatalf("%d faces are of gold, want 7", len(d.Faces()))
	}
	d.with(tool.Shift, func() { d.doubleClick(vec{128, 32, 64}) })
	d.with(tool.Shift|tool.Ctrl, func() { d.drag(vec{32, 32, 64}) })
	if len(d.Faces()) != 7 {
		t.Fatalf("%d faces are selected, want 7", len(d.Faces()))
	}
	d.must(d.Do("delete", func(tx *undo.Tx) { tx.Delete(b) }))
	if f := d.Faces(); len(f) != 1 || f[0].Face != solid.Facing(d.Level().Brush(a).Solid, vec{0, 0, 1}) {
		t.Fatalf("the faces left are %v", f)
	}
}

func TestADoubleClickOpensAGroupThatTakesWhatIsDrawn(t *testing.T) {
	d, a := cube(t, camera.Top, tool.Select)
	d.Select(a, d.block(vec{200, 0, 0}, vec{264, 64, 64}))
	d.must(d.Group())
	group := d.Selection()[0]
	if d.doubleClick(vec{10, 10, 0}); d.Opened() == nil || d.Selection()[0] != a {
		t.Fatal("the group did not open on the brush")
	}
	if drawn := d.box(vec{0, -128, 0}, vec{64, -64, 0}); d.Level().Brush(drawn).Parent != group {
		t.Fatal("the new brush is not in the open group")
	}
	if d.Escape(); d.Opened() != nil || d.Selection()[0] != group {
		t.Fatal("Esc did not close the group and select it")
	}
}

func TestWhatIsBehindIsReachedByClickingAgainOrDrilling(t *testing.T) {
	d, small := cube(t, camera.Top, tool.Select)
	large := d.block(vec{-64, -64, -64}, vec{128, 128, 0})
	d.Select()
	for _, want := range []document.ID{small, large, small} {
		if d.drag(vec{10, 10, 0}); d.Selection()[0] != want {
			t.Fatal("clicks in one place do not go round")
		}
	}
	d.look(camera.Perspective)
	if d.Drill(d.pointer(vec{32, 32, 0}), 1); d.Selection()[0] != large {
		t.Fatal("drilling did not reach the floor")
	}
}

func TestRingsTurnBrushesPatchesAndEntitiesAboutThePivot(t *testing.T) {
	for _, view := range []camera.Kind{camera.Top, camera.Perspective} {
		d, id := cube(t, camera.Top, tool.Rotate)
		e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: d.objects}, Class: "light", Pos: vec{64, 0, 32}}
		patch := &document.Patch{Node: document.Node{ID: document.NewID(), Parent: d.objects}, Rows: 3, Columns: 3}
		for i := range 9 {
			patch.Points = append(patch.Points, document.PatchPoint{Pos: vec{float64(i%3) * 8, float64(i/3) * 16, 0}})
		}
		d.must(d.Do("set up", func(tx *undo.Tx) { tx.Add(e); tx.Add(patch) }))
		d.Select(id, e.ID, patch.ID)
		d.drag(vec{32, 32, 32}, vec{1, -2, 32})
		d.look(view)
		pivot := vec{0, 0, 32}
		d.oneStep("Rotate 3 objects", func() { d.drag(d.out(pivot, vec{-0.6, -0.8, 0}, 64), d.out(pivot, vec{0.8, -0.65, 0}, 90)) })
		d.expectBox(id, between(vec{-64, 0, 0}, vec{0, 64, 64}))
		d.expectAt(e.ID, vec{0, 64, 32})
		if got := document.Find[*document.Patch](d.Level(), patch.ID).Bounds(); got != between(vec{-32, 0, 0}, vec{0, 16, 0}) || d.Level().Entity(e.ID).Yaw != 90 {
			t.Fatalf("%v: the patch fills %v and the entity faces %v", view, got, d.Level().Entity(e.ID).Yaw)
		}
	}
}

func TestScaleKeepsProportionsWithShiftAndTheMiddleWithCtrl(t *testing.T) {
	for _, view := range []camera.Kind{camera.Front, camera.Perspective} {
		d, id := cube(t, view, tool.Scale)
		top := d.out(vec{32, 32, 64}, vec{0, 0, 1}, 10)
		d.with(tool.Shift|tool.Ctrl, func() { d.oneStep("Scale brush", func() { d.drag(top, top.Add(vec{0, 0, 32})) }) })
		d.expectBox(id, between(vec{-32, -32, -32}, vec{96, 96, 96}))
	}
}

func TestShapesOfEntitiesTurnScaleAndFlip(t *testing.T) {
	d := newDesk(t)
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: d.objects}, Shape: document.Shape{Kind: document.RectShape, Size: document.Vec2{32, 16}}}
	d.must(d.Do("set up", func(tx *undo.Tx) { tx.Add(e) }))
	d.Select(e.ID)
	d.must(d.Transform(vec{}, vec{0, 0, -90}, vec{2, 1, 1}))
	d.must(d.Flip(d.camera, false))
	d.SetTool(tool.Scale)
	side := d.out(vec{24, -8, 0}, vec{1, 0, 0}, 10)
	d.drag(side, side.Add(vec{24, 0, 0}))
	if got := d.Level().Entity(e.ID); got.Roll != 90 || got.Shape.Size != (document.Vec2{64, 40}) || got.Pos != (vec{48, 24, 0}) {
		t.Fatalf("got %+v", got)
	}
}

func TestQuarterTurnsStayOnTheGridAndComeBack(t *testing.T) {
	d := newDesk(t)
	id := d.block(vec{}, vec{80, 32, 16})
	d.must(d.Turn(d.camera, true))
	d.expectBox(id, between(vec{16, -16, 0}, vec{48, 64, 16}))
	for range 3 {
		d.must(d.Turn(d.camera, true))
	}
	d.expectBox(id, between(vec{}, vec{80, 32, 16}))
	d.look(camera.Front)
	d.must(d.Tip(d.camera, true))
	d.expectBox(id, between(vec{}, vec{80, 16, 32}))
	if err := d.Transform(vec{}, vec{}, vec{1, 0, 1}); err == nil {
		t.Fatal("a brush was flattened")
	}
}

func TestTextureLockDecidesWhetherMaterialsMoveAlong(t *testing.T) {
	for _, lock := range []bool{true, false} {
		d, id := cube(t, camera.Top, tool.Select)
		d.SetOptions(func(o *tool.Options) { o.TextureLock = lock })
		d.must(d.Nudge(d.camera, vec{1, 0, 0}))
		s := d.Level().Brush(id).Solid
		if offset := s.Faces()[solid.Facing(s, vec{0, 0, 1})].Mapping.Offset; (offset[0] != 0) != lock {
			t.Errorf("lock %v: the offset is %v", lock, offset)
		}
	}
}

func TestClipKeepsEitherPartOrBoth(t *testing.T) {
	for _, view := range []camera.Kind{camera.Top, camera.Perspective} {
		for keep, want := range map[tool.Keep][2]float64{tool.KeepFront: {1, 0.75}, tool.KeepBack: {1, 0.25}, tool.KeepBoth: {2, 1}} {
			d, _ := cube(t, view, tool.ClipBrushes)
			d.SetOptions(func(o *tool.Options) { o.Keep = keep })
			d.drag(vec{17, 49, 64}, vec{33, 15, 64})
			d.drag(vec{32, 16, 64}, vec{16, 15, 64})
			if red := len(d.marksAt(vec{}).Triangles) > 0; red == (keep == tool.KeepBoth) {
				t.Fatalf("keep %v: part of the preview is red: %v", keep, red)
			}
			d.oneStep("Clip brush", func() { d.must(d.ApplyClip()) })
			d.expectSolid(int(want[0]), want[1]*cubeVolume)
		}
	}
}

func TestClipByThreePointsCutsOffACorner(t *testing.T) {
	d, _ := cube(t, camera.Perspective, tool.ClipBrushes)
	d.SetOptions(func(o *tool.Options) { o.Keep = tool.KeepBoth })
	for _, at := range []vec{{31, 1, 64}, {1, 31, 64}, {1, 0, 32}} {
		d.drag(at)
	}
	d.must(d.ApplyClip())
	if d.expectSolid(2, cubeVolume); math.Abs(min(d.brushes()[0].Solid.Volume(), d.brushes()[1].Solid.Volume())-32*32*32/6.0) > 0.01 {
		t.Fatal("the corner is not the one between the points")
	}
}

func TestSharedVerticesMoveTogether(t *testing.T) {
	d, a := cube(t, camera.Perspective, tool.EditVertices)
	b := d.block(vec{64, 0, 0}, vec{128, 64, 64})
	d.Select(a, b)
	d.oneStep("Move vertices", func() { d.drag(vec{64, 0, 64}, vec{64, -30, 64}) })
	d.must(d.Nudge(d.camera, vec{0, 0, 1}))
	d.expectBox(a, between(vec{0, -32, 0}, vec{64, 64, 80}))
	d.expectBox(b, between(vec{64, -32, 0}, vec{128, 64, 80}))
}

func TestVerticesAreMarqueedAddedAndRemoved(t *testing.T) {
	d, id := cube(t, camera.Front, tool.EditVertices)
	d.drag(vec{50, 0, 90}, vec{90, 0, 50})
	done, err := d.DeletePart()
	if d.must(err); !done {
		t.Fatal("Delete would take the whole brush")
	}
	d.expectSolid(1, cubeVolume/2)
	d.with(tool.Shift, func() { d.oneStep("Add vertex", func() { d.drag(vec{33, 0, 0}, vec{33, 0, -32}) }) })
	if got := solid.Vertices(d.Level().Brush(id).Solid); len(got) != 7 {
		t.Fatalf("the corners are %v", got)
	}
	d.with(tool.Ctrl, func() { d.drag(vec{0, 0, 64}); d.drag(vec{64, 0, 0}) })
	if _, err := d.DeletePart(); err == nil {
		t.Fatal("a brush was left with two corners")
	}
}

func TestEdgesAndFacesAreDragged(t *testing.T) {
	d, _ := cube(t, camera.Front, tool.EditEdges)
	d.oneStep("Move edges", func() { d.drag(vec{64, 0, 64}, vec{64, 0, 32}) })
	d.expectSolid(1, 0.75*cubeVolume)
	d, id := cube(t, camera.Perspective, tool.EditFaces)
	d.oneStep("Move faces", func() { d.drag(vec{32, 32, 64}, vec{64, 32, 64}) })
	d.expectSolid(1, cubeVolume)
	arrow := d.out(vec{64, 32, 64}, vec{0, 0, 1}, 50)
	d.drag(arrow, arrow.Add(vec{0, 0, 16}))
	d.expectBox(id, between(vec{}, vec{96, 64, 80}))
}

func TestBrushesAreCombined(t *testing.T) {
	for name, c := range map[string]struct {
		run     func(*tool.Session) error
		brushes int
		volume  float64
	}{"Intersect": {(*tool.Session).Intersect, 1, 0.5}, "Merge": {(*tool.Session).Merge, 1, 1.5}, "Hollow": {(*tool.Session).Hollow, 12, 1.75}} {
		d, a := cube(t, camera.Top, tool.Select)
		d.Select(a, d.block(vec{32, 0, 0}, vec{96, 64, 64}))
		d.oneStep(name+" 2 objects", func() { d.must(c.run(d.Session)) })
		d.expectSolid(c.brushes, c.volume*cubeVolume)
	}
}

func TestSubtractCarvesWhatShowsAndRemovesTheCutter(t *testing.T) {
	d, wall := cube(t, camera.Top, tool.Select)
	aside := d.block(vec{64, 0, 0}, vec{128, 64, 64})
	if err := d.Subtract(); err == nil {
		t.Fatal("a brush that cuts nothing was removed")
	}
	cutter := d.block(vec{-16, 16, 0}, vec{200, 48, 32})
	d.Select(wall, cutter)
	d.must(d.ToggleIsolation())
	d.Select(cutter)
	d.must(d.Subtract())
	d.expectSolid(4, 1.75*cubeVolume)
	d.expectBox(aside, between(vec{64, 0, 0}, vec{128, 64, 64}))
}

func TestSelectTouchingAndInside(t *testing.T) {
	d, room := cube(t, camera.Top, tool.Select)
	d.block(vec{16, 16, 16}, vec{32, 32, 32})
	d.block(vec{64, 0, 0}, vec{80, 16, 16})
	d.block(vec{96, 0, 0}, vec{112, 16, 16})
	d.Select(room)
	d.must(d.SelectTouching())
	if d.expectSelected(2); d.Level().Object(room) != nil {
		t.Fatal("the selecting brush is still there")
	}
	d.History.Undo()
	d.Select(room)
	d.must(d.SelectInside())
	d.expectSelected(1)
}

func TestTilesWithHeightsBecomeMergedBrushes(t *testing.T) {
	d := newDesk(t)
	d.paint("aab aab")
	d.SetTool(tool.Raise)
	d.drag(d.cell(2, 0), d.cell(2, 1))
	step := d.Level().Layer(d.ground).HeightStep
	d.oneStep("Tiles to brushes", func() { d.must(d.TilesToBrushes()) })
	d.expectSolid(2, 16*16*step*(4+2*2))
	d.expect("... ...", tiles)
	d.expectSelected(1)
}
