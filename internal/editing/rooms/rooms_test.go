package rooms_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/undo"
)

var dirt = worldtest.Dirt

func TestANewRoomHasTheSameLayersAndNothingOnThem(t *testing.T) {
	w := worldtest.New(t)
	first := w.InHand
	w.Paint(image.Pt(1, 1))
	w.Place("door", document.Vec3{8, -8, 0})
	w.Must(w.Add(image.Rect(160, 0, 224, 48)))
	level := w.Level(w.InHand)
	leveltest.Same(t, "layout", w.Layout(), "hall (0,0)-(160,80), Room 2 (160,0)-(224,48)")
	leveltest.Same(t, "bounds", level.Layer(w.Ground).Bounds, image.Rect(0, 0, 4, 3))
	leveltest.Same(t, "content", []any{level.UsedBounds(w.Ground).Empty(), level.HasChildren(w.Objects)}, []any{true, false})
	leveltest.Same(t, "sheets", level.Sheets(), w.Level(first).Sheets())
	leveltest.WantError(t, w.AddBeside(world.West), "no space")
}

func TestACopyHasEntitiesOfItsOwnThatAreWiredAlike(t *testing.T) {
	w := worldtest.New(t)
	w.Paint(image.Pt(2, 3))
	lever, door := w.Place("lever", document.Vec3{}), w.Place("door", document.Vec3{})
	w.Must(w.Session(w.InHand).Do("Wire", func(tx *undo.Tx) { edit.Connect(tx, lever, door) }))
	w.Must(w.Duplicate())
	level := w.Level(w.InHand)
	ids := level.Children(w.Objects)
	leveltest.Same(t, "layout", w.Layout(), "hall (0,0)-(160,80), hall copy (160,0)-(320,80)")
	leveltest.Same(t, "cell", level.Cell(w.Ground, image.Pt(2, 3)), dirt)
	if len(ids) != 2 || slices.Contains(ids, lever) || level.Entity(ids[0]).Wires[0].Target != ids[1] {
		t.Errorf("the copy has the entities %v", ids)
	}
}

func TestResizingFromTheLeftLeavesTheContentInPlaceAndIsOneStep(t *testing.T) {
	w := worldtest.New(t)
	w.Paint(image.Pt(1, 1))
	door := w.Place("door", document.Vec3{8, -8, 0})
	w.Must(w.Resize(w.InHand, image.Rect(-32, 0, 160, 64)))
	level := w.Level(w.InHand)
	leveltest.Same(t, "layout", w.Layout(), "hall (-32,0)-(160,64)")
	leveltest.Same(t, "cell", level.Cell(w.Ground, image.Pt(3, 1)), dirt)
	leveltest.Same(t, "door", level.Entity(door).Pos, document.Vec3{40, -8, 0})
	w.Steps.Undo()
	leveltest.Same(t, "undone", []any{w.Layout(), level.Cell(w.Ground, image.Pt(1, 1))}, []any{"hall (0,0)-(160,80)", dirt})
}

func TestUndoingANewRoomGoesOnInTheOneBesideIt(t *testing.T) {
	w := worldtest.New(t)
	w.Must(w.AddBeside(world.East))
	second, _ := w.Selected()
	w.Must(w.AddBeside(world.East))
	w.Steps.Undo()
	framing, _ := w.TakeFraming()
	leveltest.Same(t, "in hand and in sight", []any{w.InHand, framing.Rect}, []any{second.ID, second.Rect})
}

func TestUndoGoesBackThroughTheRoomsInTheOrderOfTheEdits(t *testing.T) {
	w := worldtest.New(t)
	hall := w.InHand
	w.Must(w.AddBeside(world.East))
	second := w.InHand
	w.Paint(image.Pt(0, 0))
	w.Select(hall)
	w.Paint(image.Pt(1, 0))
	var names []string
	for i := range w.Steps.Len() {
		names = append(names, w.Steps.Name(i))
	}
	leveltest.Same(t, "steps", names, []string{"Add Room 2", "Paint in Room 2", "Paint"})
	w.Steps.Undo()
	leveltest.Same(t, "first undone", []any{w.InHand, w.Level(second).Cell(w.Ground, image.Pt(0, 0))}, []any{hall, dirt})
	w.Steps.Undo()
	leveltest.Same(t, "second undone", []any{w.InHand, w.Level(second).Cell(w.Ground, image.Pt(0, 0))}, []any{second, document.Cell(0)})
	w.Steps.Undo()
	leveltest.Same(t, "all undone", []any{w.Modified(), w.Steps.SavedAt(0), w.Steps.SavedAt(1)}, []any{false, true, false})
}

func TestALinearLayoutTakesARoomInTurn(t *testing.T) {
	w := worldtest.New(t)
	hall := w.InHand
	w.Must(w.Add(image.Rect(-320, 200, -240, 248)))
	w.Must(w.SetLayout(world.Row))
	leveltest.Same(t, "lined up", w.Layout(), "Room 2 (0,0)-(80,48), hall (80,0)-(240,80)")
	leveltest.Same(t, "start", w.World().Start, hall)
	w.Must(w.Nudge(image.Pt(1, 0)))
	leveltest.Same(t, "moved on", w.Layout(), "hall (0,0)-(160,80), Room 2 (160,0)-(240,48)")
	w.Must(w.Nudge(image.Pt(-1, 0)))
	w.Must(w.AddBeside(world.East))
	leveltest.Same(t, "inserted", w.Layout(), "Room 2 (0,0)-(80,48), Room 3 (80,0)-(160,48), hall (160,0)-(320,80)")
}

func TestEveryStateComesBackByUndoAndRedo(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		w := worldtest.New(t)
		state := func() string {
			text := []string{w.Layout()}
			for _, room := range w.World().Rooms {
				text = append(text, fmt.Sprint(room.Depth, w.Level(room.ID).UsedBounds(w.Ground)))
			}
			return strings.Join(text, "; ")
		}
		states := []string{state()}
		for range rapid.IntRange(1, 25).Draw(r, "edits") {
			room := rapid.SampledFrom(w.World().Rooms).Draw(r, "room")
			at := image.Pt(rapid.IntRange(0, 2).Draw(r, "x"), rapid.IntRange(0, 2).Draw(r, "y"))
			w.Select(room.ID)
			switch rapid.IntRange(0, 8).Draw(r, "edit") { // one that is refused must change nothing
			case 0:
				_ = w.AddBeside(world.Side(at.X))
			case 1:
				_ = w.Delete(room.ID)
			case 2:
				_ = w.Move(room.ID, at.Mul(160))
			case 3:
				_ = w.Resize(room.ID, image.Rectangle{Min: room.Rect.Min.Sub(at.Mul(16)), Max: room.Rect.Max})
			case 4:
				_ = w.SetLayout(world.Layout(at.X))
			case 5:
				_ = w.Duplicate()
			case 6:
				w.Steps.Jump(w.Steps.Position() - at.X + at.Y)
				leveltest.Same(t, "state after a jump", state(), states[w.Steps.Position()])
				continue
			default:
				w.Paint(at)
			}
			if w.Steps.Position() == w.Steps.Len() {
				states = append(states[:w.Steps.Len()], state())
			}
		}
		for _, position := range rapid.SliceOfN(rapid.IntRange(0, len(states)-1), 4, 8).Draw(r, "positions") {
			w.Steps.Jump(position)
			if state() != states[position] {
				r.Fatalf("at step %d it is %s, and was %s", position, state(), states[position])
			}
		}
	})
}

func TestADialogsOwnUndoKeepsTheOrderWhole(t *testing.T) {
	w := worldtest.New(t)
	w.Paint(image.Pt(0, 0))
	w.Paint(image.Pt(1, 0))
	w.Session(w.InHand).History.Undo()
	leveltest.Same(t, "steps", []int{w.Steps.Position(), w.Steps.Len()}, []int{1, 2})
	w.Steps.Redo()
	leveltest.Same(t, "redone", w.Level(w.InHand).Cell(w.Ground, image.Pt(1, 0)), dirt)
}
