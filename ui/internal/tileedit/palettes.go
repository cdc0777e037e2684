package tileedit

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/io/palette"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

const (
	swatchColumns = 16
	mostColors    = 256
)

type palettes struct {
	*parts.LiveDialog
	sheet document.SheetKey
	key   document.PaletteKey
	// shown is the palette with that key, or an empty one.
	shown *document.Palette
	index int
	form  *parts.Page
	body  *fyne.Container
}

// EditPalettes opens the level's palettes at one side of the window, tried on the sheet with a key.
func EditPalettes(k *kit.Kit, w *workspace.Workspace, key document.SheetKey) error {
	p := &palettes{sheet: key, key: w.Doc().Stamp.Palette(), shown: &document.Palette{}}
	p.LiveDialog = parts.NewLiveDialog(k, w, w.Doc().History, p.refresh)
	p.form = &parts.Page{
		Form:  k.Form(),
		Shape: func() string { return fmt.Sprint(p.exists(), p.swatchRows(), p.shown.File) },
		Build: p.rows,
	}
	p.form.LabelWidth = 64
	level := p.Doc.Level()
	chooser := k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconTileset, Tip: "The sheet that the palette is shown on",
		Title: func() string { return parts.SheetName(level, p.sheet) },
		Menu: func() []kit.Item {
			return parts.SheetItems(level, p.sheet, func(key document.SheetKey) {
				p.sheet = key
				p.refresh()
			})
		},
	})
	p.body = kit.Column(4, p.form.Object, chooser, kit.Note(p.problem, kit.Style{Color: kit.WarningColor}),
		kit.Grow(parts.Framed(p.preview())))
	p.Open(kit.DialogSpec{
		Title: "Palettes", Body: p.body, Size: fyne.NewSize(344, 660), Clear: true, AtRight: true,
		Aside: kit.Row(0, k.Button(kit.ButtonSpec{
			Text: "Apply to layer", Tip: "Give this palette to the selected cells, or to the whole active layer", Look: kit.Raised,
			Enabled: p.exists, Run: func() {
				p.Doc.Stamp.SetPalette(p.key)
				p.ShowError(command.RecolorSelection(p.Doc.Session))
				p.Update()
			},
		})),
	})
	return nil
}

func (p *palettes) exists() bool    { return p.key != 0 }
func (p *palettes) swatchRows() int { return (len(p.shown.Colors) + swatchColumns - 1) / swatchColumns }

func (p *palettes) refresh() {
	level := p.Doc.Level()
	p.shown = level.Palette(p.key)
	if p.shown == nil {
		p.shown = append(slices.Clone(level.Palettes()), &document.Palette{})[0]
	}
	p.key, p.index = p.shown.Key, max(min(p.index, len(p.shown.Colors)-1), 0)
	p.form.Show()
	p.body.Refresh()
	kit.Relayout(p.body)
}

// image returns the picture of the sheet, or nil if it has no single readable one.
func (p *palettes) image() *asset.Image {
	set := p.Doc.Level().Tileset(p.sheet)
	if set == nil {
		return nil
	}
	path := set.Image
	if set.IsCollection() && len(set.Tiles) > 0 {
		path = set.Tiles[0].Image
	}
	picture, err := p.Work.Assets.Image(path)
	if err != nil {
		return nil
	}
	return picture
}

func (p *palettes) indexed() bool { return p.image() != nil && p.image().Indexed != nil }

func (p *palettes) problem() string {
	switch {
	case p.sheet == 0:
		return "The level has no tileset to show a palette on."
	case p.image() == nil:
		return "This sheet's image could not be read."
	case !p.indexed():
		return "This sheet is not indexed, so palettes do not change it. Save its image as an indexed PNG to recolour it."
	}
	return ""
}

func (p *palettes) add(step, name string, colors []document.Color, transparent int) {
	p.Do(step, func(tx *undo.Tx) { p.key = edit.AddPalette(tx, name, colors, transparent) })
}

func (p *palettes) change(step string, change func(*document.Palette)) {
	p.Do(step, func(tx *undo.Tx) {
		edit.Change(tx, p.shown.ID, func(c *document.Palette) {
			c.Colors = slices.Clone(c.Colors)
			change(c)
			if !slices.Equal(c.Colors, p.shown.Colors) {
				c.File = ""
			}
		})
	})
}

func (p *palettes) addFromSheet() {
	if !p.indexed() {
		p.ShowError(errors.New("choose an indexed sheet to take colours from, or import a palette"))
		return
	}
	colors := p.image().Colors(document.Color{}, nil)[:min(len(p.image().Indexed.Palette), mostColors)]
	name := fmt.Sprint("Palette ", len(p.Doc.Level().Palettes())+1)
	p.add("New palette", name, slices.Clone(colors), slices.IndexFunc(colors, func(c document.Color) bool { return c.A == 0 }))
}

func (p *palettes) importFile() {
	p.Kit.ChooseFile(kit.FileSpec{Title: "Palette file", Verb: "Import", Extensions: palette.Extensions(), Chosen: func(file string) error {
		colors, err := palette.Read(file)
		if err != nil {
			return err
		}
		// What is clear on the sheet stays so, since most palette files have no alpha.
		transparent := -1
		if p.indexed() {
			own := p.image().Colors(document.Color{}, nil)[:min(len(colors), len(p.image().Indexed.Palette))]
			transparent = slices.IndexFunc(own, func(c document.Color) bool { return c.A == 0 })
		}
		p.Do("Import palette", func(tx *undo.Tx) {
			p.key = edit.AddPalette(tx, parts.Stem(document.PathOf(file).Base()), colors, transparent)
			if tx.Err() == nil {
				edit.Change(tx, tx.Level().Palette(p.key).ID, func(c *document.Palette) { c.File = document.PathOf(file) })
			}
		})
		return nil
	}})
}

func (p *palettes) exportFile() {
	p.Kit.ChooseFile(kit.FileSpec{
		Title: "Write the palette as .gpl or .hex", Verb: "Export", Mode: kit.SaveFile, Extensions: []string{".gpl", ".hex"},
		Start: kit.FileName(session.Title(p.shown), ".gpl"),
		Chosen: func(file string) error {
			colors := p.shown.Colors
			return unlessUsed(p.LiveDialog, file, func() error { return palette.Write(file, colors) })
		},
	})
}

func (p *palettes) rows(f *kit.Form) {
	k := p.Kit
	if !p.exists() {
		f.Note("A palette gives other colours to the tiles of an indexed sheet, cell by cell. This level has none yet.")
		f.Add(kit.Row(4,
			kit.Grow(k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconAdd, Text: "New from the sheet", Run: p.addFromSheet})),
			kit.Grow(k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconImport, Text: "Import…", Run: p.importFile}))))
		return
	}
	f.Add(kit.Row(0, kit.Grow(k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconPalette,
		Title: func() string { return session.Title(p.shown) },
		Menu: func() (items []kit.Item) {
			for _, c := range p.Doc.Level().Palettes() {
				items = append(items, kit.Item{
					Title: session.Title(c), Detail: parts.Count(len(c.Colors), "colour"), Checked: c.Key == p.key,
					Run: func() {
						p.key = c.Key
						p.refresh()
					},
				})
			}
			return items
		},
	})),
		k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Tip: "New palette from the sheet's own colours", Run: p.addFromSheet}),
		k.Button(kit.ButtonSpec{Icon: themes.IconDuplicate, Tip: "Duplicate", Run: func() {
			p.add("Duplicate palette", p.shown.Name+" copy", p.shown.Colors, p.shown.Transparent)
		}}),
		k.Button(kit.ButtonSpec{Icon: themes.IconImport, Tip: "Import a .gpl, .hex, .pal or PNG strip", Run: p.importFile}),
		k.Button(kit.ButtonSpec{Icon: themes.IconExport, Tip: "Export", Run: p.exportFile}),
		k.Button(kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Delete; its cells go back to their sheet's own colours", Run: func() {
			p.Do("Delete palette", func(tx *undo.Tx) { edit.RemovePalette(tx, p.key) })
		}})))
	f.Text("Name", kit.Accessors(func() string { return p.shown.Name }, func(name string) {
		p.Do("Rename palette", func(tx *undo.Tx) { edit.RenamePalette(tx, p.shown.ID, name) })
	}))
	if p.shown.File != "" {
		f.Row("File", k.Button(kit.ButtonSpec{
			Look: kit.Raised, Text: "Unlink from " + p.shown.File.Base(),
			Tip: "The colours follow this file until it is unlinked, or one of them is changed here",
			Run: func() {
				p.change("Unlink palette", func(c *document.Palette) { c.File = "" })
			},
		}))
	}
	f.Add(kit.Sized(0, min(float32(p.swatchRows())*20, 176), p.swatches()))
	p.colorRows(f)
}

func (p *palettes) colorRows(f *kit.Form) {
	k := p.Kit
	value := kit.Accessors(func() document.Color {
		return append(slices.Clone(p.shown.Colors), document.Color{})[p.index]
	}, func(to document.Color) {
		p.change("Set palette colour", func(c *document.Palette) {
			c.Colors = slices.Replace(c.Colors, p.index, min(p.index+1, len(c.Colors)), to)
		})
	})
	transparent := kit.Accessors(func() bool { return p.shown.Transparent == p.index }, func(on bool) {
		p.change("Set transparent index", func(c *document.Palette) {
			c.Transparent = -1
			if on {
				c.Transparent = p.index
			}
		})
	})
	f.Add(kit.Row(4,
		kit.Sized(60, 0, kit.NewLabel(func() string { return fmt.Sprint("Index ", p.index) }, kit.Style{Color: kit.Muted})),
		kit.Grow(k.ColorField(value, "")), k.Check("Transparent", transparent),
		k.Button(kit.ButtonSpec{
			Icon: themes.IconAdd, Tip: "Add a colour at the end",
			Enabled: func() bool { return len(p.shown.Colors) < mostColors },
			Run: func() {
				p.index = len(p.shown.Colors)
				p.change("Add palette colour", func(c *document.Palette) {
					c.Colors = append(c.Colors, document.Color{R: 128, G: 128, B: 128, A: 255})
				})
			},
		})))
	f.Add(kit.Pad(0, 3, kit.Sized(0, 140, k.ColorPicker(value))))
}

func (p *palettes) swatches() fyne.CanvasObject {
	var step document.Vec2
	s := parts.NewSurface(p.Kit, func(to *image.RGBA) {
		step = document.Vec2{float64(to.Rect.Dx()) / swatchColumns, float64(to.Rect.Dy()) / float64(max(p.swatchRows(), 1))}
		corner := func(x, y int) image.Point {
			return parts.Floor(document.Vec2{float64(x) * step[0], float64(y) * step[1]})
		}
		for i, c := range p.shown.Colors {
			box := image.Rectangle{Min: corner(i%swatchColumns, i/swatchColumns), Max: corner(i%swatchColumns+1, i/swatchColumns+1)}
			sheet.Tint(to, box.Inset(1), c)
			if i == p.shown.Transparent {
				parts.Stroke(to, box, theme.Color(kit.ErrorColor), 2, []document.Vec2{
					parts.Vec(image.Pt(box.Min.X, box.Max.Y)), parts.Vec(image.Pt(box.Max.X, box.Min.Y)),
				})
			}
			if i == p.index {
				parts.Border(to, box, 3, color.Black)
				parts.Border(to, box, 2, color.White)
			}
		}
	})
	s.OnPress = func(at document.Vec2, _ bool) (func(document.Vec2), func()) {
		p.choose(int(at[1]/max(step[1], 1))*swatchColumns + int(at[0]/max(step[0], 1)))
		return nil, nil
	}
	return s
}

func (p *palettes) choose(index int) {
	if index < len(p.shown.Colors) {
		p.index = index
		p.refresh()
	}
}

// preview shows the sheet in the palette's colours. A click on it chooses the index of a texel.
func (p *palettes) preview() fyne.CanvasObject {
	mapping := parts.TexelMapping{Scale: 1}
	s := parts.NewSurface(p.Kit, func(to *image.RGBA) {
		level := p.Doc.Level()
		if picture := p.image(); picture != nil {
			mapping = parts.Show(to, to.Rect.Inset(2),
				picture.Recolored(picture.RGBA.Rect, level.Tileset(p.sheet).ColorKey, level.Palette(p.key)))
		}
	})
	s.TipAt = func(fyne.Position) string { return "Click a texel to choose its colour" }
	s.OnPress = func(at document.Vec2, _ bool) (func(document.Vec2), func()) {
		if texel := parts.Floor(mapping.Texel(at)); p.indexed() && texel.In(p.image().Indexed.Rect) {
			p.choose(int(p.image().Indexed.ColorIndexAt(texel.X, texel.Y)))
		}
		return nil, nil
	}
	return s
}
