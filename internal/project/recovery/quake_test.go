package recovery_test

import (
	"strings"
	"testing"
	"testing/synctest"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/recovery"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
	"fio-editor/undo"
)

func TestARecoveredMapDiffersFromItsFileOnlyByItsEdits(t *testing.T) {
	for _, name := range []string{"hand", "quark", "radiant", "jack"} {
		text := "\ufeff" + strings.ReplaceAll(leveltest.ReadFile(t, "../../../io/quake/testdata/"+name+".map"), "\n", "\r\n")
		text = strings.Replace(text, `"worldspawn"`, `"worldspawn" "wind" "calm"`, 1)
		level, _, err := quake.Decode([]byte(text), "/a.map")
		must(t, err)
		synctest.Test(t, func(t *testing.T) {
			b := &testEditor{t: t, folder: t.TempDir(), history: undo.New(level)}
			b.store = recovery.New(b.folder, recovery.Options{})
			defer b.store.Close()
			b.store.Track(b.history, recovery.Info{Name: name})
			must(t, b.history.Do("Edit", func(tx *undo.Tx) error {
				edit.Change(tx, level.Settings().ID, func(s *document.Settings) {
					s.Fields = s.Fields.With("wind", document.Value{Text: "gale"})
				})
				return nil
			}))
			b.wait()
			entry, err := found(t, b.content())
			must(t, err)
			var out strings.Builder
			must(t, quake.Encode(&out, entry.Level, "/"))
			leveltest.Same(t, name, out.String(), strings.Replace(text, "calm", "gale", 1))
		})
	}
}
