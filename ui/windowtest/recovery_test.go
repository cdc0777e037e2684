package windowtest

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAStrokeOutlivesAKill(t *testing.T) {
	s := newFixture(t, 1)
	journals := func() []string {
		files, err := filepath.Glob(s.path("cache/fio-editor/recovery/*/journal"))
		must(t, err)
		return files
	}
	e := s.open("beach.tmx")
	e.pickTile(coral)
	e.Drag(1, e.cell(1, 1), e.cell(5, 1))
	e.Await("the stroke to be stored", func() bool { return len(journals()) == 1 })
	bare := e.cell(4, 7)
	e.Kill()

	e = s.start(nil, s.path("beach.tmx"))
	e.AwaitTitle("beach.tmx")
	e.Await("the offer, which dims the map", func() bool {
		r, g, b, _ := e.Picture().At(bare.X, bare.Y).RGBA()
		return r>>8 < uint32(sand.R) && r > g && g > b*3/2
	})
	e.Keys("Return")
	e.AwaitTitle("*beach.tmx")
	e.park()
	e.findGround()
	e.AwaitColor("the recovered stroke", e.cell(3, 1), coral)
	e.AwaitColor("the cell after it", e.cell(6, 1), sand)

	e.saveAs("recovered.fio")
	e.Keys("ctrl+q")
	must(t, e.AwaitEnd())
	left, err := os.ReadDir(s.path("cache/fio-editor/recovery"))
	must(t, err)
	if len(left) > 0 {
		t.Errorf("the store still has %v", left)
	}
}
