package ruleedit

import (
	"image"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
)

// picker shows a sheet, and reports the blocks of tiles that are dragged out on it.
type picker struct {
	subject
	view *sheet.View
	// used has the tiles to highlight, and dragged the slots of a drag under way.
	used    map[document.TileID]bool
	dragged image.Rectangle
	key     document.SheetKey
	set     *document.Tileset
}

// newPicker returns a picker that calls picked at the end of each drag; add is set if Ctrl or Shift was held.
func newPicker(s subject, picked func(slots image.Rectangle, add bool)) *picker {
	p := &picker{subject: s, view: sheet.NewView(s.Kit)}
	p.view.Selected = func(slot image.Point) bool {
		id, ok := p.view.Model().Tile(slot)
		return ok && (p.used[id] || slot.In(p.dragged))
	}
	p.view.OnPress = func(press sheet.Press) (func(sheet.Spot), func()) {
		if press.Secondary {
			return nil, nil
		}
		moved := func(to sheet.Spot) { p.dragged = edit.Span(press.Slot, to.Slot) }
		moved(press.Spot)
		return moved, func() {
			slots := p.dragged
			p.dragged = image.Rectangle{}
			picked(slots, press.Add || press.Range)
			p.view.Update()
		}
	}
	return p
}

// show shows a sheet, with some of its tiles highlighted. The sheet is laid out anew if it has changed, or if its art has.
func (p *picker) show(key document.SheetKey, used []document.RuleTile, artChanged bool) {
	p.used = map[document.TileID]bool{}
	for _, t := range used {
		p.used[t.Tile] = true
	}
	level := p.Doc().Level()
	if set := level.Tileset(key); set != p.set || artChanged {
		p.set = set
		p.view.SetModel(sheet.NewModel(p.Work.Assets, level, key, 0))
	}
	if key != p.key {
		p.key = key
		p.view.Fit()
	}
	p.view.Update()
}

func (p *picker) reveal(tile document.TileID) {
	if p.view.Model() == nil {
		return
	}
	if slot, ok := p.view.Model().SlotOf(tile); ok {
		p.view.Reveal(slot)
	}
}

func (p *picker) tilesIn(slots image.Rectangle) (tiles []document.RuleTile) {
	if p.view.Model() == nil {
		return nil
	}
	for _, id := range p.view.Model().TilesIn(slots) {
		tiles = append(tiles, document.RuleTile{Tile: id})
	}
	return tiles
}

func (p *picker) zoomButtons() fyne.CanvasObject {
	return kit.Row(0,
		p.Kit.Button(kit.ButtonSpec{Icon: themes.IconZoomOut, Tip: "Smaller (Ctrl+wheel)", Run: func() { p.view.Zoom(-1) }}),
		p.Kit.Button(kit.ButtonSpec{Icon: themes.IconZoomIn, Tip: "Larger (Ctrl+wheel)", Run: func() { p.view.Zoom(1) }}))
}
