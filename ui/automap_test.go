package ui

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestAutoMapRunsOnCommandAndWhileDrawingAndNamesItsFaults(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../internal/project/rulesfile/testdata")); err != nil {
		t.Fatal(err)
	}
	h := &harness{newTestShell(t), t}
	h.drop([]string{filepath.Join(dir, "cave.tmx")})
	h.settle()
	d := h.Doc()
	shape := d.LayerID()
	count := func(name string) (n int) {
		for _, l := range d.Level().Layers() {
			for range d.Level().Cells(l.ID) {
				if l.Name == name {
					n++
				}
			}
		}
		return n
	}
	h.run("automap.run")
	leveltest.Same(t, "moss", count("moss"), 2)
	leveltest.Same(t, "steps", d.History.Len(), 1)
	h.run("edit.undo")

	h.run("automap.while-drawing")
	h.Work.Edit("Paint", func(tx *undo.Tx) { tx.SetCell(shape, image.Pt(1, 1), document.TileCell(d.Level().Sheets()[0].Key, 0)) })
	leveltest.Same(t, "moss by the stroke", count("moss"), 1)
	leveltest.Same(t, "steps", d.History.Len(), 1)

	leveltest.WriteFile(t, dir, "moss.txt", "rules.txt")
	h.run("automap.run")
	listed := slices.ContainsFunc(d.Problems(), func(p check.Problem) bool { return strings.Contains(p.Message, "includes itself") })
	if !listed || d.History.Len() != 1 || !strings.Contains(strings.ToLower(h.Work.Log.Status().Text), "nothing was automapped") {
		t.Errorf("the status is %q, and the problems are %v", h.Work.Log.Status().Text, d.Problems())
	}
}
