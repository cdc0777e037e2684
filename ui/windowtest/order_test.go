package windowtest

import (
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

// A window that is stopped gets all the events at once, as one on a busy machine does.
func TestTypingRightAfterAClickInTheOutlinerGoesToWhatWasClicked(t *testing.T) {
	s := newFixture(t, 1)
	s.write("two.tmx", `<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" columns="3"><image source="sheet.png" width="48" height="16"/></tileset>
<layer id="1" name="back" width="8" height="8"><data encoding="csv">`+strings.Repeat("1,", 63)+`1</data></layer>
<layer id="2" name="front" width="8" height="8"><data encoding="csv">`+strings.Repeat("0,", 63)+`0</data></layer></map>`)
	e := s.open("two.tmx")
	frontRow := image.Pt(80, 114)
	backRow := image.Pt(80, 136)
	nameField := image.Pt(1190, 116)
	e.WhileStopped(func() {
		for _, step := range []struct {
			row  image.Point
			name string
		}{{frontRow, "sky"}, {backRow, "ground"}} {
			e.Click(1, step.row)
			e.Click(1, nameField)
			e.Type(step.name)
			e.Keys("Return")
		}
	})
	e.AwaitTitle("*two.tmx")
	e.Keys("ctrl+s")
	e.AwaitTitle("two.tmx")
	var names []string
	for _, l := range all[*document.Layer](s.saved("two.tmx")) {
		names = append(names, l.Name)
	}
	leveltest.Same(t, "the layers", names, []string{"ground", "sky"})
}
