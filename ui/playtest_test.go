package ui

import (
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/problems"
	"fio-editor/undo"
)

// openLedge opens a side-scroller that is a short floor, with a start and an exit on it.
func openLedge(t *testing.T) *harness {
	s := document.NewSettings(document.NewID())
	s.Plane, s.Play.Controller = document.Wall, document.Platformer
	builder, _ := document.NewBuilder(s)
	layer := document.NewLayer(document.NewID(), document.ObjectLayer, "Objects", s)
	floor, err := document.NewBox(document.Box{Min: document.Vec3{-16, -16, -16}, Max: document.Vec3{80, 16, 0}}, "")
	leveltest.Same(t, "the error", err, nil)
	node := func(name string) document.Node {
		return document.Node{ID: document.NewID(), Parent: layer.ID, Name: name}
	}
	for _, o := range []document.Object{
		layer, &document.Brush{Node: node(""), Solid: floor}, &document.Entity{Node: node("Start"), Class: "player_start"},
		&document.Entity{Node: node("Out"), Class: "level_changer", Pos: document.Vec3{64, 0, 0}},
	} {
		leveltest.Same(t, "the error", builder.Add(o), nil)
	}
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.Work.Add(builder.Level())
	h.settle()
	return h
}

func (h *harness) liftExit(height float64) {
	exit := *h.entityNamed("Out")
	exit.Pos[2] = height
	h.Work.Edit("Move", func(tx *undo.Tx) { tx.Put(&exit) })
}

func TestAWayIsFoundWatchedAndSaved(t *testing.T) {
	h := openLedge(t)
	h.run("play.solve")
	h.find("A way was found")
	h.click("Watch")
	h.eventually("the run", h.Player.Running)
	h.Player.Stop()
	h.settle()
	h.click("Save…")
	file := filepath.Join(t.TempDir(), "way.fioreplay")
	h.enter(file)
	saved, err := replay.Read(file)
	leveltest.Same(t, "the error", err, nil)
	leveltest.Same(t, "it must finish alive", saved.Expect.Finished && saved.Expect.Alive, true)

	h.liftExit(200)
	h.run("play.solve")
	h.find("No way was found")
	h.find("Watch How Far")
}

func TestTheReachFollowsEditsIntoProblems(t *testing.T) {
	h := openLedge(t)
	named := func() bool {
		return slices.ContainsFunc(app.FindPanel[*problems.Panel](h.Env).All(), func(p check.Problem) bool {
			return p.Message == `the exit "Out" cannot be reached from the start`
		})
	}
	h.liftExit(200)
	h.run("play.reach")
	h.eventually("the finding", named)
	h.run("edit.undo")
	h.eventually("the finding to go", func() bool { return !named() })
}
