package quake_test

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
)

func TestCorpusMapsKeepEverything(t *testing.T) {
	known := map[string][3]int{ // entities, brushes, patches
		"lqdm2.map": {71, 130, 0}, "lqdm4.map": {82, 282, 0}, "old-start.map": {106, 208, 0}, "e0m1.map": {357, 841, 0},
		"e2m4.map": {1636, 5292, 0}, "qbsp_many_sided_face.map": {1, 1, 0}, "q2_tjunc_matrix.map": {23, 168, 0},
		"easy.map": {55, 85, 0}, "plat23.map": {55, 3546, 189},
	}
	for _, file := range corpus.Glob(t, "quake", ".map") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text := leveltest.ReadFile(t, file)
			level, warnings := read(t, text)
			for _, warning := range warnings {
				if !strings.Contains(warning, "the WAD file") {
					t.Error(warning)
				}
			}
			if want, ok := known[filepath.Base(file)]; ok {
				entities := len(all[*document.Entity](level)) + len(all[*document.Group](level)) + len(level.Layers())
				leveltest.Same(t, "counts", [3]int{entities, len(all[*document.Brush](level)), len(all[*document.Patch](level))}, want)
			}
			leveltest.Same(t, "losses", quake.Losses(level), nil)
			wantUntouched(t, level, text)
		})
	}
}

func BenchmarkReadLargeMap(b *testing.B) {
	file := corpus.Path(b, "quake/librequake/e2m4.map")
	for b.Loop() {
		if _, _, err := quake.Read(file); err != nil {
			b.Fatal(err)
		}
	}
}
