package tool_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/tool"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

// place adds an entity with the tool and returns it.
func (d *desk) place(class string, at vec) document.ID {
	d.t.Helper()
	d.SetOptions(func(o *tool.Options) { o.Class = class })
	d.SetTool(tool.PlaceEntity)
	d.drag(at)
	d.SetTool(tool.Select)
	id := d.Selection()[0]
	d.Select()
	return id
}

// box draws a brush with the tool and returns it.
func (d *desk) box(from, to vec) document.ID {
	d.t.Helper()
	d.SetTool(tool.DrawBox)
	d.drag(from, to)
	d.SetTool(tool.Select)
	return d.Selection()[0]
}

func (d *desk) expectAt(id document.ID, want vec) {
	d.t.Helper()
	if got := d.Level().Entity(id).Pos; got != want {
		d.t.Fatalf("the entity is at %v, want %v", got, want)
	}
}

func (d *desk) expectBox(id document.ID, want document.Box) {
	d.t.Helper()
	if got := d.Level().Brush(id).Solid.Bounds(); got != want {
		d.t.Fatalf("the brush fills %v, want %v", got, want)
	}
}

func (d *desk) expectSelected(n int) {
	d.t.Helper()
	if len(d.Selection()) != n {
		d.t.Fatalf("%d objects are selected, want %d", len(d.Selection()), n)
	}
}

func TestAnEntityIsPlacedInTheMiddleOfATileOnTheObjectLayer(t *testing.T) {
	d := newDesk(t)
	id := d.place("light", vec{35, -19, 0})
	if d.expectAt(id, vec{40, -24, 0}); d.Level().Entity(id).Parent != d.objects || d.History.Name(0) != "Place light" {
		t.Fatalf("got %+v by the step %q", d.Level().Entity(id), d.History.Name(0))
	}
}

func TestClickCtrlClickAndMarquee(t *testing.T) {
	d := newDesk(t)
	for x := range 3 {
		d.place("light", d.cell(4*x, 0))
	}
	d.drag(d.cell(0, 0))
	d.expectSelected(1)
	d.with(tool.Ctrl, func() { d.drag(d.cell(4, 0)) })
	d.expectSelected(2)
	d.with(tool.Ctrl, func() { d.drag(d.cell(0, 0)) })
	d.expectSelected(1)
	d.drag(d.cell(-9, -9), d.cell(12, 9))
	d.expectSelected(3)
	d.drag(d.cell(-9, -9))
	d.expectSelected(0)
}

func TestAMoveSnapsInEveryViewAndIsOneStep(t *testing.T) {
	for kind, by := range map[camera.Kind]vec{
		camera.Top: {32, -48, 0}, camera.Front: {32, 0, 48}, camera.Side: {0, -32, 48}, camera.Perspective: {32, -48, 0}, camera.Isometric: {32, -48, 0},
	} {
		d := newDesk(t)
		id, start := d.place("light", d.cell(0, 0)), d.cell(0, 0)
		d.look(kind)
		d.drag(start, start.Add(by.Mul(3)), start.Add(by.Mul(1.04)))
		d.expectAt(id, start.Add(by))
		if d.History.Undo(); d.History.Position() != 1 {
			t.Fatalf("%v: the move was not one step", kind)
		}
		d.expectAt(id, start)
	}
}

func TestEscapeCancelsAMoveAndCtrlDragMovesACopy(t *testing.T) {
	d := newDesk(t)
	id := d.place("light", d.cell(0, 0))
	d.hold(tool.Left, d.cell(0, 0), d.cell(5, 0))
	d.Escape()
	d.expectAt(id, d.cell(0, 0))
	d.with(tool.Ctrl, func() { d.drag(d.cell(0, 0), d.cell(2, 1), d.cell(5, 0)) })
	d.expectAt(id, d.cell(0, 0))
	d.expectAt(d.Selection()[0], d.cell(5, 0))
}

func TestBoxesAreDrawnOnTheGridAndOnSurfaces(t *testing.T) {
	d := newDesk(t)
	first := d.box(vec{-2, 3, 0}, vec{130, 95, 0})
	d.expectBox(first, document.Box{Max: vec{128, 96, 64}})
	d.look(camera.Front)
	d.expectBox(d.box(vec{160, 0, 0}, vec{192, 0, 32}), document.Box{Min: vec{160, 0, 0}, Max: vec{192, 96, 32}})
	d.look(camera.Perspective)
	d.expectBox(d.box(vec{16, 16, 64}, vec{64, 48, 64}), document.Box{Min: vec{16, 16, 64}, Max: vec{64, 48, 80}})
}

func TestABrushEntityOwnsItsBoxAndMovesWithIt(t *testing.T) {
	d := newDesk(t)
	d.SetOptions(func(o *tool.Options) { o.Class = "door" })
	d.SetTool(tool.PlaceEntity)
	d.drag(vec{}, vec{64, 32, 0})
	door := d.Selection()[0]
	d.SetTool(tool.Select)
	d.Select()
	d.drag(vec{10, 10, 0}, vec{42, 10, 0})
	d.expectBox(d.Level().Children(door)[0], document.Box{Min: vec{32, 0, 0}, Max: vec{96, 32, 64}})
	d.expectAt(door, vec{64, 16, 32})
}

func TestCopiesOfAWiredSetAreWiredAmongThemselves(t *testing.T) {
	d := newDesk(t)
	a, b := d.place("pickup", d.cell(0, 0)), d.place("light", d.cell(4, 0))
	d.must(d.Do("wire", func(tx *undo.Tx) {
		edit.Change(tx, a, func(e *document.Entity) { e.Wires = []document.Wire{{ID: document.NewID(), Target: b}} })
	}))
	d.Select(a, b)
	clip, err := d.Copy()
	d.must(err)
	other := newDesk(t)
	other.must(other.Paste(clip, true))
	d.must(d.Duplicate())
	for _, d := range []*desk{d, other} {
		if copies := d.Selection(); copies[0] == a || d.Level().Entity(copies[0]).Wires[0].Target != copies[1] {
			t.Fatal("the copy's wire does not lead to the other copy")
		}
	}
}

func TestNudgesFollowTheViewAndUndoTogether(t *testing.T) {
	d := newDesk(t)
	id := d.place("light", d.cell(0, 0))
	d.Select(id)
	d.must(d.Nudge(d.camera, vec{1, 0, 0}))
	d.look(camera.Front)
	d.must(d.Nudge(d.camera, vec{0, 1, 0}))
	d.expectAt(id, vec{24, -8, 16})
	d.History.Undo()
	d.expectAt(id, d.cell(0, 0))
}

func TestDeletingAndUndoingAGroup(t *testing.T) {
	d := newDesk(t)
	a, b := d.place("light", d.cell(0, 0)), d.place("light", d.cell(4, 0))
	d.Select(a, b)
	d.must(d.Group())
	d.Select()
	d.drag(d.cell(4, 0))
	d.must(d.Delete("Delete"))
	if d.expectSelected(0); d.Level().Object(a) != nil {
		t.Fatal("a click on one member did not select the group")
	}
	d.History.Undo()
	d.expectAt(a, d.cell(0, 0))
}
