package windowtest

import (
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestATiledMapIsSavedInPlace(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.pickTile(coral)
	e.Drag(1, e.cell(1, 1), e.cell(5, 1))
	e.AwaitTitle("*beach.tmx")
	e.Keys("ctrl+s")
	e.AwaitTitle("beach.tmx")
	if text := leveltest.ReadFile(t, s.path("beach.tmx")); !strings.Contains(text, "\n1,2,2,2,2,2,1,1,\n") {
		t.Errorf("the stroke is not in the map:\n%s", text)
	}
}
