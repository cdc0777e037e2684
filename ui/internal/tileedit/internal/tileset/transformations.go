package tileset

import (
	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// transformationRows edits how the brush may flip and turn tiles, which holds for all sets of the tileset.
func (m *autotileEditor) transformationRows(f *kit.Form) {
	allowed := func(at func(*document.Transformations) *bool) kit.Binding[bool] {
		return kit.Accessors(func() bool { return *at(&m.set.Transformations) }, func(on bool) {
			m.change("Set autotile transformations", func(set *document.Tileset) { *at(&set.Transformations) = on })
		})
	}
	f.Heading("The brush may")
	f.Check("Flip sideways", allowed(func(t *document.Transformations) *bool { return &t.FlipX })).
		Help("Mirrors tiles left to right, so that a left edge also serves as a right one")
	f.Check("Flip vertically", allowed(func(t *document.Transformations) *bool { return &t.FlipY })).
		Help("Mirrors tiles top to bottom, so that a top edge also serves as a bottom one")
	f.Check("Rotate", allowed(func(t *document.Transformations) *bool { return &t.Rotate })).
		Help("Turns tiles by quarters, so that one corner serves for all four")
	f.Check("Only if missing", allowed(func(t *document.Transformations) *bool { return &t.PreferUntransformed })).
		Help("Flips and turns only for shapes that have no tile. Tiled calls it Prefer Untransformed Tiles")
}
