package command_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/assets"
	"fio-editor/undo"
)

// bareSession returns a session that has no tools, as a script's has, with two boxes side by side.
func bareSession(t *testing.T) (s *session.Session, left, right document.ID) {
	t.Helper()
	ed := tooltest.New(t)
	left = ed.AddBox(vec{}, vec{32, 64, 64})
	right = ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	return session.New(ed.Level(), assets.New()), left, right
}

func TestCommandsInsideOneEditMakeOneStep(t *testing.T) {
	s, left, right := bareSession(t)
	both := []document.ID{left, right}
	err := s.Do("Build", func(tx *undo.Tx) {
		tx.Fail(command.Flip(s, both, vec{1, 0, 0}))
		tx.Fail(command.Nudge(s, both, vec{0, 16, 0}))
		tx.Fail(command.Duplicate(s, both, vec{0, 0, 64}))
		tx.Fail(command.Group(s, s.Selection.IDs()))
		tx.Fail(command.AddLayer(s, document.TileLayer, document.ID{}))
		if command.Subtract(s, []document.ID{right, left}) == nil {
			t.Error("brushes that reach into nothing were subtracted")
		}
	})
	if err != nil || s.History.Len() != 1 || s.History.Name(0) != "Build" {
		t.Fatalf("%d steps, and the error %v", s.History.Len(), err)
	}
	leveltest.Same(t, "the flipped box", s.Level().Brush(left).Solid.Bounds(), between(vec{96, 16, 0}, vec{128, 80, 64}))
	leveltest.Same(t, "brushes", s.Tables.Brushes.Len(), 4)
	leveltest.Same(t, "layers", len(s.Level().Layers()), 3)
	s.History.Undo()
	leveltest.Same(t, "the box after undo", s.Level().Brush(left).Solid.Bounds(), between(vec{}, vec{32, 64, 64}))
	leveltest.Same(t, "brushes after undo", s.Tables.Brushes.Len(), 2)
	leveltest.Same(t, "layers after undo", len(s.Level().Layers()), 2)
}

func TestAFailedEditTakesBackTheCommandsInsideIt(t *testing.T) {
	s, left, _ := bareSession(t)
	err := s.Do("Build", func(tx *undo.Tx) {
		tx.Fail(command.Duplicate(s, []document.ID{left}, vec{0, 0, 64}))
		tx.Fail(command.Ungroup(s, []document.ID{left}))
	})
	if err == nil || s.History.Len() != 0 || s.Tables.Brushes.Len() != 2 || len(s.Selection.IDs()) != 0 {
		t.Fatalf("%d steps, %d brushes, %v selected, and the error %v", s.History.Len(), s.Tables.Brushes.Len(), s.Selection.IDs(), err)
	}
}

func TestCommandsRefuseWhatTheLevelDoesNotHave(t *testing.T) {
	s, left, _ := bareSession(t)
	gone := document.NewID()
	ids := []document.ID{left, gone}
	for name, err := range map[string]error{
		"Delete":       command.Delete(s, ids, "Delete"),
		"Flip":         command.Flip(s, ids, vec{1, 0, 0}),
		"Nudge":        command.Nudge(s, ids, vec{1, 0, 0}),
		"Align":        command.Align(s, ids, vec{1, 0, 0}, 0),
		"Hollow":       command.Hollow(s, ids, 8),
		"MoveToLayer":  command.MoveToLayer(s, ids[:1], gone),
		"DeleteLayer":  command.DeleteLayer(s, gone),
		"EraseCells":   command.EraseCells(s, gone, nil, "Delete"),
		"CopyMaterial": command.CopyMaterial(s, session.FaceRef{Brush: left}, session.FaceRef{Brush: left, Face: 6}),
	} {
		if err == nil {
			t.Errorf("%s gave no error", name)
		}
	}
	leveltest.Same(t, "steps", s.History.Len(), 0)
}
