package tileedit

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/tileedit/internal/tileset"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// The ways of making tiles of an image.
const (
	cutOnGrid = iota
	oneTile
	wholeFolder
)

type addDialog struct {
	work    *workspace.Workspace
	picture *asset.Image
	name    string
	way     int
	cut     document.Tileset
	// regrid is whether to give the level the tiles' size, where that is offered.
	regrid  bool
	mapping parts.TexelMapping
	offer   fyne.CanvasObject
}

// AddTileset asks how to make a tileset of an image, adds it and calls added.
func AddTileset(k *kit.Kit, w *workspace.Workspace, imageFile string, added func(document.SheetKey)) error {
	path := document.PathOf(imageFile)
	picture, err := w.Assets.Image(path)
	if err != nil {
		return err
	}
	grid := w.Doc().Level().Settings().Grid
	a := &addDialog{
		work: w, picture: picture, name: parts.Stem(path.Base()), cut: guessCut(w.Doc().Level(), picture.RGBA),
		regrid: grid.Kind == document.Orthogonal, mapping: parts.TexelMapping{Scale: 1},
	}
	a.cut.Image = path
	preview := parts.NewSurface(k, a.draw)
	form := &parts.Page{Form: k.Form(), Shape: func() string { return fmt.Sprint(a.way) }}
	changed := func() {
		kit.Show(a.offer, a.offersRegrid())
		form.Show()
		preview.Refresh()
	}
	form.LabelWidth, form.Build = 76, func(f *kit.Form) { a.rows(f, changed) }
	preview.OnPress = func(at document.Vec2, secondary bool) (func(document.Vec2), func()) {
		a.cut.ColorKey = document.Color{}
		if p := parts.Floor(a.mapping.Texel(at)); !secondary && picture.RGBA.NRGBAAt(p.X, p.Y).A == 255 {
			a.cut.ColorKey = picture.RGBA.NRGBAAt(p.X, p.Y)
		}
		changed()
		return nil, nil
	}
	form.Show()
	k.Dialog(kit.DialogSpec{
		Title: "Add a tileset from " + path.Base(), Size: fyne.NewSize(900, 560),
		Body: kit.Row(12, kit.Grow(parts.Framed(preview)), kit.Sized(280, 0, form.Object)),
		Answers: []kit.Answer{kit.Cancel(), {Title: "Add", Run: func() error {
			key, err := a.add()
			if err == nil {
				added(key)
			}
			return err
		}}},
	})
	return nil
}

// guessCut goes by the level's cells. Until somebody has chosen their size or painted on them, it goes by the seams in the picture.
func guessCut(level *document.Level, picture *image.NRGBA) document.Tileset {
	grid := level.Settings().Grid
	if grid == document.NewSettings(document.ID{}).Grid && !edit.HasTiles(level) {
		if size, ok := edit.SeamSize(picture); ok {
			grid.Cell = size
		}
	}
	return edit.GuessCut(picture.Rect.Size(), grid.Cell)
}

func (a *addDialog) offersRegrid() bool {
	level := a.work.Doc().Level()
	return a.way == cutOnGrid && a.cut.TileSize != level.Settings().Grid.Cell && !edit.HasTiles(level)
}

func (a *addDialog) rows(f *kit.Form, changed func()) {
	f.Text("Name", kit.Bind(&a.name))
	f.Choice("Tiles", kit.Bind(&a.way, changed), "Cut the image on a grid", "This image is one tile", "Each image in its folder is one")
	if a.way == cutOnGrid {
		tileset.CutRows(f, func(_ string, at func(*document.Tileset) *int) kit.Binding[int] { return kit.Bind(at(&a.cut), changed) })
	}
	f.Color("Colour key", kit.Bind(&a.cut.ColorKey, changed), "none")
	f.Note("Click the picture to make a colour clear; a right click takes that back.")
	f.Heading("Result")
	f.Add(kit.Note(a.summary, kit.Style{}))
	// It shows and hides without the rows being built again, which would take the keyboard from the tile size.
	cell := a.work.Doc().Level().Settings().Grid.Cell
	a.offer = kit.Column(3, f.Kit.Check("Give the level's cells this size", kit.Bind(&a.regrid)), kit.Note(func() string {
		return fmt.Sprintf("They are %d×%d now, and no tile is painted yet.", cell.X, cell.Y)
	}, kit.Style{Color: kit.Muted}))
	kit.Show(a.offer, a.offersRegrid())
	f.Add(a.offer)
}

func (a *addDialog) summary() string {
	size, span := a.cut.ImageSize, a.cut.Span(a.cut.ImageSize)
	switch {
	case a.way != cutOnGrid:
		return "A collection, whose tiles may differ in size. Add and remove images in the tileset editor."
	case span.X*span.Y == 0:
		return fmt.Sprintf("No tile fits in the image of %d×%d.", size.X, size.Y)
	}
	text := fmt.Sprintf("%s: %d across and %d down.", parts.Count(span.X*span.Y, "tile"), span.X, span.Y)
	_, last := a.cut.Art(document.TileAt(span.X-1, span.Y-1))
	if spare := size.Sub(last.Max); max(spare.X, spare.Y) > a.cut.Margin+a.cut.Spacing {
		text += fmt.Sprintf(" Texels left over: %d at the right, %d at the bottom.", spare.X, spare.Y)
	}
	return text
}

// draw shows the image with its tiles outlined, and what no tile holds dimmed.
func (a *addDialog) draw(to *image.RGBA) {
	whole := a.picture.RGBA.Rect
	a.mapping = parts.Show(to, to.Rect.Inset(8), a.picture.Recolored(whole, a.cut.ColorKey, nil))
	if a.way != cutOnGrid {
		return
	}
	span, frame := a.cut.Span(whole.Size()), a.mapping.Frame(whole)
	line, dim := parts.Faded(theme.Color(kit.Accent), 210), color.NRGBA{A: 150}
	done := frame.Min
	tile := func(column, row int) image.Rectangle {
		_, part := a.cut.Art(document.TileAt(column, row))
		return a.mapping.Frame(part)
	}
	for column := range span.X {
		t := tile(column, 0)
		sheet.Tint(to, image.Rect(done.X, frame.Min.Y, t.Min.X, frame.Max.Y), dim)
		parts.Border(to, image.Rect(t.Min.X, t.Min.Y, t.Max.X+1, tile(0, max(span.Y-1, 0)).Max.Y+1), 1, line)
		done.X = t.Max.X
	}
	for row := range span.Y {
		t := tile(0, row)
		sheet.Tint(to, image.Rect(frame.Min.X, done.Y, done.X, t.Min.Y), dim)
		parts.Border(to, image.Rect(t.Min.X, t.Min.Y, done.X+1, t.Max.Y+1), 1, line)
		done.Y = t.Max.Y
	}
	sheet.Tint(to, image.Rect(done.X, frame.Min.Y, frame.Max.X, frame.Max.Y), dim)
	sheet.Tint(to, image.Rect(frame.Min.X, done.Y, done.X, frame.Max.Y), dim)
}

func (a *addDialog) add() (key document.SheetKey, err error) {
	set := a.cut
	if span := set.Span(set.ImageSize); a.way == cutOnGrid && span.X*span.Y == 0 {
		return 0, errors.New("no tile fits in the image; make the tile size or the margin smaller")
	}
	if a.way != cutOnGrid {
		source := a.cut.Image
		if a.way == wholeFolder {
			source = source.Dir()
		}
		set = document.Tileset{ColorKey: a.cut.ColorKey}
		if err := tileset.AddImages(&set, a.work.Assets, source.File()); err != nil {
			return 0, err
		}
	}
	err = a.work.Doc().Do("Add tileset "+a.name, func(tx *undo.Tx) {
		if a.regrid && a.offersRegrid() {
			edit.SetCellSize(tx, set.TileSize)
		}
		key = edit.AddSheet(tx, a.name, &set)
	})
	return key, err
}
