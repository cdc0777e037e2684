package game

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

func TestThePictureFollowsTheCellsThatAScriptChanges(t *testing.T) {
	opened, err := levelfile.Open("../../examples/orchard.fio")
	leveltest.Same(t, "error", err, nil)
	read := func(document.Path) ([]byte, error) {
		return []byte(`
			function on_start(self)
				if self.name == "Chest" then
					self.tile = level.tile("Ground", 9, 15)
					level.set_tile("Ground", 9, 15, nil)
					self:after(0, "mend")
				end
			end
			function mend(self) level.set_tile("Ground", 9, 15, self.tile) end`), nil
	}
	r, err := Start(opened.Level, Options{Assets: assets.New(), Play: play.Options{Source: play.Source{ReadScript: read}}})
	leveltest.Same(t, "error", err, nil)
	layers, at := opened.Level.Layers(), image.Pt(9, 15)
	ground := layers[slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Name == "Ground" })].ID
	leveltest.Same(t, "empty in the level", opened.Level.Cell(ground, at).Empty(), false)
	leveltest.Same(t, "the cell at first", r.scene.level.Cell(ground, at), 0)
	r.Step()
	leveltest.Same(t, "the cell once mended", r.scene.level.Cell(ground, at), opened.Level.Cell(ground, at))
}
