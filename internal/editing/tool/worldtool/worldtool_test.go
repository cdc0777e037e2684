package worldtool_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/internal/editing/tool/worldtool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

// desk is a world under a pointer, in a view that shows one unit a pixel around the world's origin.
type desk struct {
	*worldtest.World
	tool        *worldtool.Tool
	controllers map[document.ID]*tool.Controller
}

func newDesk(t *testing.T) *desk {
	w := worldtest.New(t)
	return &desk{w, worldtool.New(w.Editor), map[document.ID]*tool.Controller{}}
}

func (d *desk) inHand() *tool.Controller {
	if d.controllers[d.InHand] == nil {
		ctl := tool.NewController(d.Session(d.InHand), toolset.Builtin())
		ctl.Surroundings = d.tool
		d.controllers[d.InHand] = ctl
	}
	return d.controllers[d.InHand]
}

func (d *desk) pointer(at image.Point) tool.Pointer {
	c := camera.New(camera.Top, image.Pt(1000, 1000))
	c.Target = d.tool.Place(image.Point{})
	pixel := document.Vec2{float64(at.X) + 500.5, float64(at.Y) + 500.5}
	return tool.Pointer{View: pick.View{Tables: d.inHand().Tables, Camera: c}, Pos: pixel}
}

// drag presses at the first point of the world, and lets go at the last.
func (d *desk) drag(path ...image.Point) {
	d.T.Helper()
	ctl := d.inHand()
	d.Must(ctl.Press(d.pointer(path[0]), tool.Left))
	d.Must(ctl.Release(d.pointer(path[len(path)-1])))
}

func TestTheButtonAtAnEdgeAddsARoomAndAClickLeadsBack(t *testing.T) {
	d := newDesk(t)
	hall := d.InHand
	d.drag(image.Pt(182, 40))
	leveltest.Same(t, "layout", d.Layout(), "hall (0,0)-(160,80), Room 2 (160,0)-(320,80)")
	d.inHand().Stamp.Set(edit.Single(worldtest.Dirt))
	d.drag(image.Pt(170, 10))
	leveltest.Same(t, "painted in the new room", d.Level(d.InHand).Cell(d.Ground, image.Point{}), worldtest.Dirt)
	d.drag(image.Pt(10, 10))
	leveltest.Same(t, "in hand, and not painted", []any{d.InHand, d.Level(hall).UsedBounds(d.Ground).Empty()}, []any{hall, true})
}

func TestInTheOverviewDragsMoveResizeAndAddRooms(t *testing.T) {
	d := newDesk(t)
	d.SetOverview(true)
	d.drag(image.Pt(20, 140))
	leveltest.Same(t, "added beside", d.Layout(), "hall (0,0)-(160,80), Room 2 (0,80)-(160,160)")
	d.Must(d.Move(d.World.World().Rooms[0].ID, image.Pt(3, 0)))
	d.drag(image.Pt(50, 120), image.Pt(218, 75))
	leveltest.Same(t, "moved against the hall", d.Layout(), "hall (3,0)-(163,80), Room 2 (163,32)-(323,112)")
	d.drag(image.Pt(322, 111), image.Pt(352, 95))
	leveltest.Same(t, "resized by cells", d.Level(d.InHand).Settings().Bounds, image.Rect(0, 0, 12, 4))
	d.drag(image.Pt(-60, -100), image.Pt(30, -4))
	leveltest.Same(t, "drawn", d.World.World().Rooms[2].Rect, image.Rect(-64, -96, 32, 0))
	leveltest.Same(t, "steps", d.Steps.Len(), 5)
}

func TestACancelledDragChangesNothing(t *testing.T) {
	d := newDesk(t)
	d.SetOverview(true)
	ctl := d.inHand()
	d.Must(ctl.Press(d.pointer(image.Pt(50, 40)), tool.Left))
	ctl.Move(d.pointer(image.Pt(114, 40)))
	leveltest.Same(t, "shown", worldtest.Layout(d.Shown()), "hall (64,0)-(224,80)")
	ctl.Cancel()
	leveltest.Same(t, "after", []any{worldtest.Layout(d.Shown()), d.Steps.Len()}, []any{"hall (0,0)-(160,80)", 0})
}

func TestAWireIsDraggedIntoTheNextRoom(t *testing.T) {
	d := newDesk(t)
	door := d.Place("door", document.Vec3{100, -40, 0})
	d.Must(d.AddBeside(world.East))
	lever := d.Place("lever", document.Vec3{40, -40, 0})
	d.inHand().Use(entitytool.Wire)
	d.drag(image.Pt(200, 38), image.Pt(100, 38))
	wires := d.Level(d.InHand).Entity(lever).Wires
	if len(wires) != 1 || wires[0].Target != door {
		t.Errorf("the lever has the wires %v", wires)
	}
}

func TestTheNextRoomGoesOnWithTheToolTheLayerAndTheStamp(t *testing.T) {
	d := newDesk(t)
	first := d.inHand()
	d.Must(d.AddBeside(world.East))
	first.Use(tiletool.Bucket)
	first.Stamp.Set(edit.Single(worldtest.Dirt))
	next := d.inHand()
	next.SetLayer(d.Objects)
	next.ContinueFrom(first)
	leveltest.Same(t, "in use", []any{next.Active().ID, next.LayerID(), next.Stamp.Pattern()},
		[]any{tiletool.Bucket.ID, d.Ground, edit.Single(worldtest.Dirt)})
}

func TestZoomingLeadsOutOfARoomAndIntoAnother(t *testing.T) {
	d := newDesk(t)
	hall := d.InHand
	d.Must(d.AddBeside(world.East))
	var overview []bool
	for _, zoom := range [][2]float64{{0.5, 400}, {0.5, 800}, {2, 400}, {2, 200}} {
		d.Zoomed(zoom[0], image.Pt(10, 10), document.Vec2{zoom[1], zoom[1]})
		overview = append(overview, d.Overview())
	}
	leveltest.Same(t, "the way", []any{overview, d.InHand}, []any{[]bool{false, true, true, false}, hall})
}
