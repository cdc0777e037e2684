package ui

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/timeline"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestAFallIsRewoundAndItsPathFollowsADragUntilItLands(t *testing.T) {
	h := openLedge(t)
	h.liftExit(200)
	platform := &document.Brush{Node: document.Node{ID: document.NewID(), Parent: h.entityNamed("Out").Parent}}
	slab := func(left float64) document.Solid {
		solid, err := document.NewBox(document.Box{Min: document.Vec3{left, -16, -64}, Max: document.Vec3{left + 400, 16, -48}}, "")
		leveltest.Same(t, "the error", err, nil)
		return solid
	}
	platform.Solid = slab(600)
	h.Work.Edit("Add", func(tx *undo.Tx) { tx.Add(platform) })
	h.run("play.toggle")
	run := h.Player.Run()
	run.SetKey("D", true)
	for run.Game.Player(0).Deaths == 0 {
		run.Step()
	}
	run.SetKey("D", false)
	end := run.Game.Tick()
	ends := func(outcome play.Outcome) func() bool {
		return func() bool { return len(h.Player.Paths()) == 1 && h.Player.Paths()[0].Outcome == outcome }
	}

	h.keys.press("F4")
	h.eventually("a path to the death", ends(play.Dies))
	leveltest.Same(t, "the tick", run.Game.Tick(), 0)
	h.Player.Escape()
	drag := h.Doc().History.Begin("Move")
	moved := document.Copy(h.Doc().Level().Brush(platform.ID))
	moved.Solid = slab(90)
	drag.Put(moved)
	drag.Update()
	h.eventually("a path that lives", ends(play.GoesOn))
	lands := slices.ContainsFunc(h.Player.Paths()[0].Points, func(p timeline.Point) bool { return p.Landed })
	leveltest.Same(t, "it lands", lands, true)
	leveltest.Same(t, "the error", drag.Commit(), nil)

	for run.InPast() {
		h.Player.Step()
	}
	leveltest.Same(t, "the deaths", run.Game.Player(0).Deaths, 0)
	h.run("play.back")
	leveltest.Same(t, "the tick before", run.Game.Tick(), end-1)
}
