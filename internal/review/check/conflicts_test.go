package check_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/check"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
)

func TestAMergeConflictIsSettledEitherWayInOneStep(t *testing.T) {
	base := newSite(t)
	var id document.ID
	base.do(t, func() { id = base.add("sign") })
	showing := func(image document.Path) *document.Level {
		s := follow(base.Level().Snapshot())
		s.do(t, func() { edit.Change(s.tx, id, func(e *document.Entity) { e.Sprite.Image = image }) })
		return s.Level()
	}
	level, _, err := merge.Levels(base.Level(), showing("ours.png"), showing("../theirs.png"))
	if err != nil {
		t.Fatal(err)
	}
	s := follow(level)
	s.checker.SetContext(check.Context{Folder: "/game/levels"})
	open := []string{"error conflict sign: merge conflict: both sides changed sprite image [Take theirs]"}
	leveltest.Same(t, "problems", lines(s.checker.Problems(), false), open)

	p := s.checker.Problems()[0]
	leveltest.Same(t, "steps", []string{p.Fix.Step, p.Other.Step}, []string{
		"Take theirs: sprite image of sign", "Keep ours: sprite image of sign",
	})
	for want, fix := range map[document.Path]check.Fix{"/game/theirs.png": p.Fix, "ours.png": p.Other} {
		s.do(t, func() { fix.Apply(s.tx) })
		leveltest.Same(t, fix.Title, level.Entity(id).Sprite.Image, want)
		leveltest.Same(t, "problems left", len(s.checker.Problems()), 0)
		s.Undo()
		leveltest.Same(t, "problems after undo", lines(s.checker.Problems(), false), open)
	}
}
