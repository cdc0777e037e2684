package ui

import (
	"slices"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/problems"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// crowded opens an example and adds more entities than a frame can check.
func crowded(t *testing.T) (h *harness, crowd []document.ID) {
	h = openExample(t, "cliffs.fio")
	layers := h.Doc().Level().Layers()
	layer := layers[slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Kind == document.ObjectLayer })]
	h.Work.Edit("Crowd", func(tx *undo.Tx) {
		for i := range workspace.LargeLevel {
			e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: layer.ID}, Pos: document.Vec3{float64(i), 0, 0}}
			crowd = append(crowd, e.ID)
			if i == 0 {
				e.Sprite.Image = "/nowhere/lost.png"
			}
			tx.Add(e)
		}
	})
	return h, crowd
}

func TestALargeEditIsCheckedOverSeveralFrames(t *testing.T) {
	h, _ := crowded(t)
	h.frame(time.Now())
	if !h.Doc().Checking() {
		t.Error("one frame did all the checking")
	}
	h.settle()
	if len(app.FindPanel[*problems.Panel](h.Env).All()) != 1 {
		t.Errorf("the problems are %v, not the one lost image", app.FindPanel[*problems.Panel](h.Env).All())
	}
}

func TestALargeLevelPlaysWithTheEditsMadeWhileItStarted(t *testing.T) {
	h, crowd := crowded(t)
	h.Actions.Run("play.toggle")
	if h.Player.Run() != nil || h.Work.Jobs.Current() == nil {
		t.Fatal("play did not start on a worker")
	}
	h.Work.Edit("Delete", func(tx *undo.Tx) { edit.Delete(tx, crowd[:1]) })
	h.settle()
	if h.Player.Run() == nil {
		t.Fatal("play never started")
	}
	_, deleted := h.Player.Run().Tables.Entities.Slot(crowd[0])
	if _, kept := h.Player.Run().Tables.Entities.Slot(crowd[1]); deleted || !kept {
		t.Errorf("the run has the deleted entity: %v; another: %v", deleted, kept)
	}
}

func TestTheInspectorFollowsEditsOfALargeSelection(t *testing.T) {
	h, crowd := crowded(t)
	h.Doc().Selection.Set(crowd...)
	h.settle()
	h.Work.Edit("Turn", func(tx *undo.Tx) {
		for _, id := range crowd {
			edit.Change(tx, id, func(e *document.Entity) { e.Roll = 123 })
		}
	})
	h.settle()
	h.find("123")
	h.Doc().History.Undo()
	h.settle()
	if slices.Contains(h.texts(), "123") {
		t.Error("the inspector still shows the angle that was undone")
	}
}

func TestCommandsWaitForALongEditAndEscCancelsIt(t *testing.T) {
	h, crowd := crowded(t)
	h.Work.Edit("More", func(tx *undo.Tx) {
		crowd = slices.Concat(crowd, edit.Duplicate(tx, crowd, document.Vec3{}), edit.Duplicate(tx, crowd, document.Vec3{}))
	})
	h.Doc().Selection.Set(crowd...)
	h.settle()
	x := func() float64 { return h.Doc().Level().Entity(crowd[0]).Pos[0] / h.Doc().Options().Step() }
	nudgeTwice := func() {
		h.keys.press("Right")
		h.keys.press("Right")
		if job := h.Work.Jobs.Current(); job == nil || job.Cancel == nil {
			t.Fatal("the nudge is no job that can be cancelled")
		}
	}
	nudgeTwice()
	h.keys.press("Esc")
	h.settle()
	if x() != 0 || len(h.Doc().Selection.IDs()) != len(crowd) {
		t.Errorf("after Esc the objects have moved by %v steps, and %d are selected", x(), len(h.Doc().Selection.IDs()))
	}
	nudgeTwice()
	h.settle()
	if x() != 2 {
		t.Errorf("two nudges have moved the objects by %v steps", x())
	}
}

func TestOneFaceAmongManyMakesItsValueMixed(t *testing.T) {
	h := openTemplate(t, 3)
	var brushes []document.ID
	for o := range h.Doc().Level().Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			brushes = append(brushes, b.ID)
		}
	}
	h.Doc().Selection.Set(brushes...)
	faces := h.Doc().Selection.TargetFaces()
	showsTurned := func(faces []session.FaceRef, degrees float64) bool {
		turn := func(f *document.Face, _ []document.Vec3) { f.Mapping.Rotation = degrees }
		if err := command.ChangeFaces(h.Doc().Session, faces, "Turn", false, turn); err != nil {
			t.Fatal(err)
		}
		h.settle()
		return h.shows("123")
	}
	if !showsTurned(faces, 123) {
		t.Error("the rotation that all faces share is not shown")
	}
	if showsTurned(faces[len(faces)-1:], 45) {
		t.Error("it is still shown after the last face was given another")
	}
}
