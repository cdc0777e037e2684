package bookmark_test

import (
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/bookmark"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestABookmarkKeepsItsCameraAndRefusesANameThatAMapCannotHold(t *testing.T) {
	ed := tooltest.New(t)
	ed.Camera.Target = document.Vec3{8, -16, 0.5}
	ed.Camera.Scale = 2
	put := func(number int, name string) error {
		return ed.Do("Add", func(tx *undo.Tx) { bookmark.Put(tx, bookmark.Bookmark{Number: number, Name: name, Camera: ed.Camera}) })
	}
	ed.Must(put(3, " Küche \n 2 "))
	ed.Must(put(1, "Hall"))
	for _, name := range []string{" ", `a"b`, `a\`, strings.Repeat("a", 81)} {
		leveltest.WantError(t, put(2, name), "name")
	}
	all := bookmark.All(ed.Level())
	leveltest.Same(t, "names", []string{all[0].Name, all[1].Name}, []string{"Hall", "Küche 2"})
	leveltest.Same(t, "target", all[1].Camera.Target, ed.Camera.Target)
	leveltest.Same(t, "zoom in points", all[1].Camera.Zoom, 1)
	free, _ := bookmark.FreeNumber(ed.Level())
	leveltest.Same(t, "free number", free, 2)
}

// FuzzFields gives any text to the two fields that the editor keeps in a level.
func FuzzFields(f *testing.F) {
	for _, text := range []string{"3D 0 0 0 62 -32 552.2 0.5 Hall", "Top NaN 0 0 0 0 0 0 a", "0 0 0 64 64 64 off", "1,2,3,4,5,1e999", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ed := tooltest.New(t)
		ed.Must(ed.Do("Type", func(tx *undo.Tx) {
			edit.Change(tx, ed.Level().Settings().ID, func(s *document.Settings) {
				s.Fields = s.Fields.With(bookmark.KeyPrefix+"1", document.Value{Text: text}).With(cordon.Key, document.Value{Text: text})
			})
		}))
		if c, ok := cordon.Of(ed.Level()); ok {
			ed.Must(ed.Do("Store", func(tx *undo.Tx) { cordon.Put(tx, c) }))
		}
		unusable := func(b bookmark.Bookmark) bool {
			return b.Name == "" || !(b.Camera.Eye().Len() < 1e18) || b.Camera.Zoom <= 0
		}
		if all := bookmark.All(ed.Level()); slices.ContainsFunc(all, unusable) {
			t.Fatalf("%q is read as %v", text, all)
		}
	})
}
