package clipboard_test

import (
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/export/clipboard"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

func TestTheObjectsOfAnyLevelCross(t *testing.T) {
	art := assets.New()
	rapid.Check(t, func(rt *rapid.T) {
		level := leveltest.Level(rt)
		copied, err := command.CopyExcerpt(session.New(level, art), nil)
		if err != nil {
			return // it has no objects
		}
		if _, err := copied.Excerpt(); err != nil {
			return // no level could take them, such as tiles of a missing tileset
		}
		text, err := clipboard.Encode(copied)
		if err != nil {
			rt.Fatal(err)
		}
		excerpt, _, err := clipboard.Decode(text, nil)
		if err != nil {
			rt.Fatal(err)
		}
		var ids []document.ID
		for _, layer := range excerpt.Level.Layers() {
			ids = append(ids, excerpt.Level.Children(layer.ID)...)
		}
		if got := len(edit.Subtrees(excerpt.Level, ids)); got != copied.Size() {
			rt.Fatalf("%d of %d objects crossed", got, copied.Size())
		}
	})
}
