package check_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
)

func TestScatteredThingsAreAProblemInAPrefabAndWithoutTheirFile(t *testing.T) {
	s := newSite(t)
	scatter := func(file document.Path) {
		s.do(t, func() {
			edit.Change(s.tx, s.things, func(l *document.Layer) { l.Scatter = []document.ScatterKind{{Key: 1, File: file, Scale: 1}} })
			s.tx.SetChunk(s.things, document.ChunkPos{}, document.ChunkOfScattered([]document.Scattered{{Kind: 1}}))
		})
	}
	rules := func() (list []check.Rule) {
		for _, p := range s.checker.Problems() {
			list = append(list, p.Rule)
		}
		return list
	}
	scatter("/lost.obj")
	leveltest.Same(t, "without the model", rules(), []check.Rule{check.MissingAsset})
	scatter("/pine.obj")
	leveltest.Same(t, "with it", len(rules()), 0)
	s.checker.SetContext(check.Context{Part: true})
	leveltest.Same(t, "in a prefab", rules(), []check.Rule{check.ScatterInPrefab})
}
