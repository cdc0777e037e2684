package ui

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func TestARunShowsTheWalkableFloorAndAMonstersPath(t *testing.T) {
	h := openLedge(t)
	monster := *h.entityNamed("Out")
	monster.Class = "monster"
	h.Work.Edit("Change class", func(tx *undo.Tx) { tx.Put(&monster) })
	marks := func() (list overlay.List) {
		for _, mark := range h.Views.RunMarkers {
			mark(&list, camera.Camera{Kind: camera.Front}, document.Vec3{})
		}
		return list
	}
	h.run("play.paths")
	h.run("play.toggle")
	h.eventually("the run", h.Player.Running)
	for range 12 {
		h.Player.Run().Step()
	}
	h.eventually("the shading", func() bool { return len(marks().Triangles) > 0 })
	toPlayer := func(l overlay.Line) bool { return l.Role == overlay.Selection && l.From[0] > 16 && l.To.Len() < 1 }
	if lines := marks().Lines; !slices.ContainsFunc(lines, toPlayer) {
		t.Errorf("no line leads from the monster to the player: %v", lines)
	}
	h.run("play.paths")
	if left := marks().Triangles; len(left) > 0 {
		t.Errorf("%d triangles are left once it is turned off", len(left))
	}
}
