package parts

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/workspace"
)

// Picker lets the user pick tiles on any sheet of the level.
type Picker struct {
	Object fyne.CanvasObject

	work      *workspace.Workspace
	key       document.SheetKey
	view      *sheet.View
	selection *sheet.Selection
	bar       *fyne.Container
}

// NewPicker returns a picker of one tile, or of several, that calls changed after each pick.
func NewPicker(k *kit.Kit, w *workspace.Workspace, several bool, changed func()) *Picker {
	p := &Picker{work: w, view: sheet.NewView(k)}
	p.view.Whole = true
	p.selection = sheet.Select(p.view, changed)
	if !several {
		p.view.OnPress = func(press sheet.Press) (func(sheet.Spot), func()) {
			p.selection.Press(sheet.Press{Spot: press.Spot})
			return nil, nil
		}
	}
	level := w.Doc().Level()
	p.bar = kit.Row(0, kit.Grow(k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconTileset, Title: func() string { return SheetName(level, p.key) },
		Menu: func() []kit.Item {
			return SheetItems(level, p.key, func(key document.SheetKey) {
				p.show(key)
				changed()
			})
		},
	})), ZoomButtons(p.view))
	p.Object = kit.Column(4, p.bar, kit.Grow(Framed(p.view)))
	p.Pick(0)
	return p
}

func (p *Picker) show(key document.SheetKey) {
	if key != p.key {
		p.key = key
		p.view.SetModel(sheet.NewModel(p.work.Assets, p.work.Doc().Level(), key, 0))
		p.selection.Set()
		p.view.Fit()
		p.bar.Refresh()
	}
}

// Pick picks the tile of a cell. For an empty cell it only makes sure that a sheet of the level shows.
func (p *Picker) Pick(c document.Cell) {
	switch level := p.work.Doc().Level(); {
	case level.Tileset(c.Sheet()) != nil:
		p.show(c.Sheet())
		p.selection.Set(c.Tile())
		if slot, ok := p.view.Model().SlotOf(c.Tile()); ok && p.view.Size().Width > 0 {
			p.view.Reveal(slot)
		}
	case level.Sheet(p.key) != nil:
	case len(level.Sheets()) > 0:
		p.show(level.Sheets()[0].Key)
	default:
		p.show(0)
	}
}

// Cells lists the picked tiles.
func (p *Picker) Cells() (cells []document.Cell) {
	for _, id := range p.selection.Tiles {
		cells = append(cells, document.TileCell(p.key, id))
	}
	return cells
}

// Cell returns the first picked tile, or an empty cell.
func (p *Picker) Cell() document.Cell { return append(p.Cells(), 0)[0] }

// ZoomButtons returns the buttons that magnify a view.
func ZoomButtons(v *sheet.View) fyne.CanvasObject {
	return kit.Row(0,
		v.Kit.Button(kit.ButtonSpec{Icon: themes.IconZoomOut, Tip: "Smaller (Ctrl+wheel)", Run: func() { v.Zoom(-1) }}),
		v.Kit.Button(kit.ButtonSpec{Icon: themes.IconZoomIn, Tip: "Larger (Ctrl+wheel)", Run: func() { v.Zoom(1) }}),
		v.Kit.Button(kit.ButtonSpec{Icon: themes.IconFrame, Tip: "Fit", Run: v.Fit}))
}

// SheetName returns what to call the sheet with a key.
func SheetName(level *document.Level, key document.SheetKey) string {
	if s := level.Sheet(key); s != nil {
		return session.Title(s)
	}
	return "No tileset"
}

// SheetItems returns a menu of the level's sheets.
func SheetItems(level *document.Level, current document.SheetKey, choose func(document.SheetKey)) (items []kit.Item) {
	for _, s := range level.Sheets() {
		items = append(items, kit.Item{Title: session.Title(s), Checked: s.Key == current, Run: func() { choose(s.Key) }})
	}
	return items
}

// TileName returns what to call a tile of a tileset, which may be nil.
func TileName(set *document.Tileset, id document.TileID) string {
	if set != nil && set.Tile(id).Image != "" {
		return set.Tile(id).Image.Base()
	}
	return fmt.Sprintf("Tile %d, %d", id.Place().X, id.Place().Y)
}

// Pictures remembers what the cells of the level in front show.
type Pictures struct {
	Work  *workspace.Workspace
	known map[document.Cell]image.Image
}

// Forget must be called when the art may have changed.
func (p *Pictures) Forget() { p.known = nil }

// Of returns what a cell shows; an empty one is clear.
func (p *Pictures) Of(c document.Cell) image.Image {
	if p.known == nil {
		p.known = map[document.Cell]image.Image{0: image.NewNRGBA(image.Rect(0, 0, 1, 1))}
	}
	if p.known[c] == nil {
		p.known[c] = asset.TilePicture(p.Work.Assets, p.Work.Doc().Level(), c)
	}
	return p.known[c]
}

// Preview returns a square that shows a cell.
func (p *Pictures) Preview(side float32, cell func() document.Cell) *kit.Widget {
	return kit.Painted(kit.Fixed(side, side), func(pen *kit.Pen, r kit.Rect) {
		r.W, r.H = side, side
		pen.Round(r, kit.InputBackground, kit.Border)
		pen.Picture(r.Inset(4, 4), p.Of(cell()))
	})
}
