package tileset

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2/theme"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func (e *editor) form(shape func() string, build func(*kit.Form)) *parts.Page {
	p := &parts.Page{Form: e.Kit.Form(), Shape: shape, Build: build}
	p.LabelWidth = 96
	return p
}

func (e *editor) tilesetPage() *page {
	fields := fieldLists{
		all: func() []document.Fields { return []document.Fields{e.set.Fields} },
		change: func(step string, change func(document.Fields) document.Fields) {
			e.change(step, func(set *document.Tileset) { set.Fields = change(set.Fields) })
		},
	}
	form := e.form(func() string { return fmt.Sprint(e.set.IsCollection(), fields.shape()) }, func(f *kit.Form) {
		f.Text("Name here", kit.Accessors(func() string { return parts.SheetName(e.Doc.Level(), e.key) }, e.rename)).
			Help("What this level calls the tileset. Other levels that share it keep their own name for it")
		if e.file != "" {
			f.Help("What this level calls the shared tileset")
		}
		if e.set.IsCollection() {
			e.collectionRows(f)
		} else {
			e.imageRows(f)
		}
		f.Color("Colour key", ofSet(e, "colour key", func(s *document.Tileset) *document.Color { return &s.ColorKey }), "none").
			Help("This colour counts as clear")
		f.Heading("On the map")
		offset := func(axis int) kit.Binding[float64] {
			return ofSet(e, "tile offset", func(s *document.Tileset) *float64 { return &s.Offset[axis] })
		}
		f.Numbers("Offset", "X Y", kit.Range{Min: -document.MaxCellSize, Max: document.MaxCellSize}, offset(0), offset(1)).
			Help("Moves every tile from the bottom left of its cell, in texels")
		f.Check("Fit to grid", ofSet(e, "fit to grid", func(s *document.Tileset) *bool { return &s.FitGrid })).
			Help("Scales tiles to the size of the cell")
		f.Check("Keep aspect", ofSet(e, "keep aspect", func(s *document.Tileset) *bool { return &s.KeepAspect })).
			Help("Fits tiles to the grid without stretching them")
		e.fieldRows(f, fields)
	})
	return &page{title: "Tileset", content: form.Scrolling(), show: form.Show, hint: selectingHint}
}

// rename is a step of the level even for a shared file, since each level has its own name for it.
func (e *editor) rename(name string) {
	e.ShowError(e.Doc.Do("Rename tileset", func(tx *undo.Tx) {
		edit.Change(tx, e.Doc.Level().Sheet(e.key).ID, func(s *document.Sheet) { s.Name = name })
	}))
}

// CutRows appends the rows that say how an image is cut; bind connects each to its number.
func CutRows(f *kit.Form, bind func(name string, at func(*document.Tileset) *int) kit.Binding[int]) {
	f.Numbers("Tile size", "W H", kit.Range{Min: 1, Max: document.MaxCellSize, Whole: true},
		kit.Float(bind("tile width", func(s *document.Tileset) *int { return &s.TileSize.X })),
		kit.Float(bind("tile height", func(s *document.Tileset) *int { return &s.TileSize.Y })))
	gap := kit.Range{Max: document.MaxCellSize, Whole: true}
	f.Number("Margin", kit.Float(bind("margin", func(s *document.Tileset) *int { return &s.Margin })), gap).
		Help("Texels before the first row and column")
	f.Number("Spacing", kit.Float(bind("spacing", func(s *document.Tileset) *int { return &s.Spacing })), gap).Help("Texels between tiles")
}

func (e *editor) imageRows(f *kit.Form) {
	f.Row("Image", e.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconOpen,
		Title: func() string { return e.set.Image.Base() },
		Run: func() {
			e.Kit.ChooseFile(kit.FileSpec{
				Title: "Image of the tiles", Verb: "Choose", Extensions: workspace.ImageExtensions(), Start: e.set.Image.File(),
				Chosen: func(file string) error {
					path := document.PathOf(file)
					picture, err := e.Work.Assets.Image(path)
					if err == nil {
						e.change("Change tileset image", func(s *document.Tileset) {
							s.Image, s.ImageSize = path, picture.RGBA.Rect.Size()
						})
					}
					return err
				},
			})
		},
	})).Help("Painted cells keep their column and row, so a wider or taller image keeps their art")
	f.Value("", func() string {
		m := e.view.Model()
		if m.Err != nil {
			return "The image could not be read."
		}
		return fmt.Sprintf("%d columns × %d rows", m.Span.X, m.Span.Y)
	})
	CutRows(f, func(name string, at func(*document.Tileset) *int) kit.Binding[int] { return ofSet(e, name, at) })
}

func (e *editor) collectionRows(f *kit.Form) {
	add := func(mode kit.FileMode, title string) kit.Item {
		return kit.Item{Title: title + "…", Run: func() {
			e.Kit.ChooseFile(kit.FileSpec{
				Title: title, Verb: "Add", Mode: mode, Extensions: workspace.ImageExtensions(),
				Chosen: func(file string) error {
					set := *e.set
					err := AddImages(&set, e.Work.Assets, file)
					if err == nil {
						e.change("Add images", func(s *document.Tileset) { *s = set })
					}
					return err
				},
			})
		}}
	}
	f.Value("Images", func() string { return parts.Count(len(e.set.Tiles), "image") + ", each one tile" })
	f.Row("", kit.Row(4,
		kit.Grow(e.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconAdd, Text: "Add", Menu: func() []kit.Item {
			return []kit.Item{add(kit.OpenFile, "One image"), add(kit.OpenFolder, "All images in a folder")}
		}})),
		kit.Grow(e.Kit.Button(kit.ButtonSpec{
			Look: kit.Raised, Icon: themes.IconDelete, Text: "Remove", Tip: "Remove the selected tiles", Enabled: e.anyPicked,
			Run: func() {
				ids := e.picked.Tiles
				e.Do("Remove tiles", func(tx *undo.Tx) {
					edit.ChangeTileset(tx, e.home, func(s *document.Tileset) { edit.RemoveTiles(s, ids) })
					edit.MapTiles(tx, func(c document.Cell) document.Cell {
						if c.Sheet() == e.key && slices.Contains(ids, c.Tile()) {
							return 0
						}
						return c
					})
				})
			},
		}))))
}

func (e *editor) tilePage() *page {
	fields := fieldLists{
		all: func() (all []document.Fields) {
			for _, id := range e.picked.Tiles {
				all = append(all, e.set.Tile(id).Fields)
			}
			return all
		},
		change: func(step string, change func(document.Fields) document.Fields) {
			e.changeTiles(step, e.picked.Tiles, func(t *document.Tile) { t.Fields = change(t.Fields) })
		},
	}
	form := e.form(func() string { return fmt.Sprint(e.anyPicked(), fields.shape()) }, func(f *kit.Form) {
		if !e.anyPicked() {
			f.Note("Select tiles on the sheet.")
			return
		}
		f.Add(kit.Row(20, e.pictures.Preview(76, func() document.Cell {
			tile := e.first()
			return e.cell(tile.ID)
		}), kit.Grow(kit.NewLabel(e.selectionName, kit.Style{Bold: true}))))
		f.Text("Class", ofTiles(e, "tile class", func(t *document.Tile) *string { return &t.Class }))
		f.Number("Weight", ofTiles(e, "tile weight", func(t *document.Tile) *float64 { return &t.Weight }), kit.Range{Max: 1e6, Step: 0.1}).
			Help("How likely random and autotile painting are to choose it")
		e.sideRow(f)
		e.fieldRows(f, fields)
	})
	return &page{
		title: "Tile", content: form.Scrolling(), show: form.Show, hint: selectingHint,
		decorate: func(to *image.RGBA, frame image.Rectangle, slot image.Point) {
			if t := e.tileIn(slot); t.Class != "" || t.Weight != 1 || t.HasSide || len(t.Fields) > 0 {
				side := float64(max(frame.Dx()/4, 6))
				at := parts.Vec(frame.Min)
				parts.Fill(to, frame, theme.Color(kit.WarningColor), []document.Vec2{
					at, at.Add(document.Vec2{side, 0}), at.Add(document.Vec2{0, side}),
				})
			}
		},
	}
}

func (e *editor) sideRow(f *kit.Form) {
	setSide := func(id document.TileID, has bool) {
		e.changeTiles("Set side tile", e.picked.Tiles, func(t *document.Tile) { t.Side, t.HasSide = id, has })
	}
	f.Row("Side tile", kit.Row(2, kit.Grow(e.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconPicker, On: func() bool { return e.asking != nil },
		Title: func() string {
			side, sameSide := ofTiles(e, "", func(t *document.Tile) *document.TileID { return &t.Side }).Get()
			switch has, same := ofTiles(e, "", func(t *document.Tile) *bool { return &t.HasSide }).Get(); {
			case e.asking != nil:
				return "Click a tile…"
			case !same || has && !sameSide:
				return "mixed"
			case has:
				return parts.TileName(e.set, side)
			}
			return "The tile itself"
		},
		Run: func() {
			e.asking = func(id document.TileID) { setSide(id, true) }
			e.refresh()
		},
	})), e.Kit.Button(kit.ButtonSpec{Icon: themes.IconClose, Tip: "Clear", Run: func() { setSide(0, false) }}))).
		Help("Textures the sides of a raised cell")
}
