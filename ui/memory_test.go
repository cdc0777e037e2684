package ui

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
	"time"
	"weak"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/projection"
)

// useAndClose shows each layer and each kind of object of an example in the inspector, and closes it.
func (h *harness) useAndClose(example string) (weak.Pointer[document.Level], weak.Pointer[projection.Tables]) {
	h.drop([]string{filepath.Join("..", "examples", example)})
	h.settle()
	d, shown := h.Doc(), map[string]bool{}
	for _, l := range d.Level().Layers() {
		d.SetLayer(l.ID)
		h.settle()
	}
	for o := range d.Level().Walk(document.ID{}) {
		kind := fmt.Sprintf("%T", o)
		if e, ok := o.(*document.Entity); ok {
			kind = e.Class
		}
		if !shown[kind] && d.Level().Layer(o.Head().ID) == nil {
			shown[kind] = true
			d.Selection.Set(o.Head().ID)
			h.settle()
		}
	}
	h.run("file.close")
	return weak.Make(d.Level()), weak.Make(d.Tables)
}

// Fyne's test driver never drops an old widget, so none of them may refer to the level.
func TestAClosedLevelCanBeCollected(t *testing.T) {
	h := &harness{newTestShell(t), t}
	for _, example := range []string{"keep.fio", "village.fio"} {
		level, tables := h.useAndClose(example)
		runtime.GC()
		if level.Value() != nil || tables.Value() != nil {
			t.Errorf("%s is still in memory", example)
		}
	}
	runtime.KeepAlive(h)
}

func TestTheInspectorsOldRowsOutliveTheirLevel(t *testing.T) {
	h := openExample(t, "village.fio")
	for _, l := range h.Doc().Level().Layers() {
		h.Doc().SetLayer(l.ID)
		h.settle()
	}
	shown := h.visible()
	h.run("file.close")
	for _, o := range shown {
		o.Refresh() // as when the pointer leaves it; TestMain fails on a panic
	}
	leveltest.Same(t, "failures", h.failures(), 0)
}

func TestMemoryIsGivenBackAfterALevelCloses(t *testing.T) {
	var got []string
	second, start := 0, time.Now()
	r := newReclaimer(func() { got = append(got, fmt.Sprint("repaint at ", second)) })
	r.free = func() { got = append(got, fmt.Sprint("free at ", second)) }
	for second = range 300 {
		levels := 2
		if second >= 100 {
			levels = 1
		}
		r.tick(start.Add(time.Duration(second)*time.Second), levels)
	}
	leveltest.Same(t, "the work", got, []string{"free at 102", "repaint at 165", "free at 177"})
}
