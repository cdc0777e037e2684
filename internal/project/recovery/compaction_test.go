package recovery

import (
	"image"
	"os"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestEditsReachTheJournalWhileItIsCompactedAndOutliveThat(t *testing.T) {
	settings, layer := document.NewSettings(document.NewID()), document.NewID()
	h := undo.New(document.NewLevel(settings))
	w := &writer{store: New(t.TempDir(), Options{}), level: h.Level().Snapshot(), info: &Info{}}
	h.Observe(undo.Observer{Committed: func(c document.ChangeSet) { w.send(command{changes: c}) }})
	stored := func(when string) (size int) {
		data, err := os.ReadFile(w.slot.journal())
		content, damage := decode(data)
		if err != nil || damage != nil || leveltest.Diff(h.Level(), content.Level) != "" {
			t.Fatalf("%s the journal is not the level: %v, %v", when, err, damage)
		}
		return len(data)
	}
	edit := func(change func(*undo.Tx)) {
		err := h.Do("Edit", func(tx *undo.Tx) error { change(tx); return nil })
		w.takeCommands()
		if err != nil || w.write() != nil {
			t.Fatal("the edit was not written", err)
		}
	}
	edit(func(tx *undo.Tx) { tx.Add(document.NewLayer(layer, document.ValueLayer, "ground", settings)) })
	defer w.slot.release()
	paint := func(x int) { edit(func(tx *undo.Tx) { tx.SetCell(layer, image.Pt(x, 0), document.ValueCell(1)) }) }
	for x := 0; w.compaction == nil; x++ {
		paint(x)
	}
	paint(-1)
	before := stored("during the compaction")
	w.finishCompaction(<-w.compaction.finished())
	if stored("after it") >= before {
		t.Error("the journal is no shorter")
	}
}
