package ui

import (
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/problems"
	"fio-editor/undo"
)

// until takes workers' results until the status bar says something.
func (h *harness) until(status string) {
	for !strings.Contains(h.Work.Log.Status().Text, status) {
		(<-h.posted)()
		h.settle()
	}
}

func TestALeakIsListedAsItIsMadeAndGoesWhenItIsClosed(t *testing.T) {
	h, _ := openProject(t, "")
	d := h.Doc()
	var lid document.ID
	leveltest.Same(t, "building", d.Do("Room", func(tx *undo.Tx) {
		for side := range 6 {
			box := document.Box{Max: document.Vec3{128, 128, 128}}
			box.Min[side/2] = float64(side % 2 * 120)
			box.Max[side/2] = box.Min[side/2] + 8
			solid, _ := document.NewBox(box, "")
			lid = document.NewID()
			tx.Add(&document.Brush{Node: document.Node{ID: lid, Parent: d.ParentForNew(tx)}, Solid: solid})
		}
		node := document.Node{ID: document.NewID(), Parent: d.ParentForNew(tx)}
		tx.Add(&document.Entity{Node: node, Class: "light", Pos: document.Vec3{64, 64, 64}})
	}), nil)
	listed := func() bool {
		return slices.ContainsFunc(app.FindPanel[*problems.Panel](h.Env).All(), func(p check.Problem) bool { return p.Rule == "leak" })
	}
	h.run("leaks.find")
	h.until("is sealed")
	d.Selection.Set(lid)
	h.run("edit.delete")
	h.until("the light can reach the void")
	leveltest.Same(t, "listed", listed(), true)
	h.run("leaks.fly")
	if eye := h.Views.Cameras().Eye(); eye.Sub(document.Vec3{64, 64, 64}).Len() > 16 {
		t.Errorf("the flight starts at %v", eye)
	}
	h.run("edit.undo")
	h.until("is sealed")
	leveltest.Same(t, "listed", listed(), false)
}

func TestACompilersLineIsLoadedAndItsPlacesAreLinks(t *testing.T) {
	h, dir := openProject(t, `{"name": "Compile", "steps": [["cp", "made.txt", "${name}.pts"], ["echo", "WARNING: leak at (500 20 30)"]]}`)
	leveltest.WriteFile(t, dir, "made.txt", "500 20 30\n900 20 30\n")
	h.run("command.again")
	h.click("Allow, and Run Compile")
	h.until("shows a leak")
	h.click("Go there")
	if at := h.Views.Camera().Target; at.Sub(document.Vec3{500, 20, 30}).Len() > 1 || !h.Actions.Get("leaks.fly").Available() {
		t.Errorf("the link leads to %v, and the window has %q", at, h.texts())
	}
}
