package tileedit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

type catalogs struct {
	*parts.LiveDialog
	id document.ID
	// shown is the catalog with that ID, or an empty one, and entry its chosen entry.
	shown *document.Catalog
	entry document.CatalogEntry

	pictures parts.Pictures
	list     *kit.List
	picker   *parts.Picker
	form     *parts.Page
	bars     [2]*fyne.Container
}

// EditCatalogs opens the level's catalogs.
func EditCatalogs(k *kit.Kit, w *workspace.Workspace) error {
	c := &catalogs{shown: &document.Catalog{}, pictures: parts.Pictures{Work: w}}
	c.LiveDialog = parts.NewLiveDialog(k, w, w.Doc().History, c.refresh)
	c.picker = parts.NewPicker(k, w, true, c.refresh)
	c.form = &parts.Page{Form: k.Form(), Shape: func() string { return fmt.Sprint(c.hasEntry(), c.entry.Cell.Empty()) }, Build: c.entryRows}
	c.form.LabelWidth = 64
	c.list = k.List(func() int { return len(c.shown.Entries) }, c.line)
	c.list.Height = 26
	c.list.Empty = func() string { return "Select tiles on the sheet and add them." }
	c.list.OnClick = func(click kit.Click) { c.choose(click.Index) }
	picked := func() bool { return len(c.picker.Cells()) > 0 }
	c.bars = [2]*fyne.Container{c.catalogBar(), kit.Row(4,
		kit.Grow(k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconAdd, Tip: "They get the next free ids", Enabled: picked,
			Title: func() string {
				if !picked() {
					return "Add tiles"
				}
				return "Add " + parts.Count(len(c.picker.Cells()), "tile")
			}, Run: func() { c.addEntries(1, c.picker.Cells()...) }})),
		kit.Grow(k.Button(kit.ButtonSpec{Look: kit.Raised, Text: "Use for this id", Tip: "Make the chosen id stand for the selected tile",
			Enabled: func() bool { return picked() && c.hasEntry() },
			Run:     func() { c.setCell(c.entry.Cell.WithTile(c.picker.Cell().Sheet(), c.picker.Cell().Tile())) }})),
		kit.Grow(k.Button(kit.ButtonSpec{
			Look: kit.Raised, Text: "Add a blank", Tip: "Add an id that stands for an empty cell",
			Run: func() { c.addEntries(0, 0) },
		})))}
	body := kit.Row(12,
		kit.Sized(380, 0, kit.Column(4, c.bars[0], kit.Grow(parts.Framed(c.list.Object())))),
		kit.Sized(220, 0, c.form.Object), kit.Grow(kit.Column(4, kit.Grow(c.picker.Object), c.bars[1])))
	c.Open(kit.DialogSpec{Title: "Catalogs", Body: body, Size: fyne.NewSize(1080, 600), OnKey: c.typed,
		Aside: kit.Text("A catalog says which tile each id of a map image stands for.", kit.Style{Color: kit.Muted})})
	return nil
}

func (c *catalogs) exists() bool   { return !c.id.IsZero() }
func (c *catalogs) hasEntry() bool { return len(c.shown.Entries) > 0 }

func (c *catalogs) refresh() {
	level := c.Doc.Level()
	c.shown = document.Find[*document.Catalog](level, c.id)
	if c.shown == nil {
		c.shown = append(slices.Clone(level.Catalogs()), &document.Catalog{})[0]
	}
	c.id = c.shown.ID
	if c.hasEntry() {
		i, _ := edit.FindEntry(c.shown, c.entry.ID)
		c.entry = c.shown.Entries[min(i, len(c.shown.Entries)-1)]
	}
	c.pictures.Forget()
	c.picker.Pick(0)
	c.form.Show()
	c.list.Update()
	for _, bar := range c.bars {
		bar.Refresh()
	}
}

func (c *catalogs) choose(i int) {
	if i >= 0 && i < len(c.shown.Entries) {
		c.entry = c.shown.Entries[i]
		c.picker.Pick(c.entry.Cell)
		c.refresh()
		c.list.Reveal(i)
	}
}

func (c *catalogs) typed(e *fyne.KeyEvent) bool {
	switch i, found := edit.FindEntry(c.shown, c.entry.ID); {
	case found && e.Name == fyne.KeyDelete:
		c.removeEntry()
	case found && kit.ListStep(e) != 0:
		c.choose(min(max(i+kit.ListStep(e), 0), len(c.shown.Entries)-1))
	default:
		return false
	}
	return true
}

func (c *catalogs) catalogBar() *fyne.Container {
	k := c.Kit
	return kit.Row(0, kit.Grow(k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconCatalog, Enabled: c.exists, Title: func() string {
		if !c.exists() {
			return "No catalog yet"
		}
		return session.Title(c.shown)
	}, Menu: func() []kit.Item {
		return catalogItems(c.Doc.Level(), c.shown, func(chosen *document.Catalog) {
			c.id = chosen.ID
			c.refresh()
		})
	}})),
		k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Tip: "New catalog", Run: func() { c.Do("New catalog", c.addCatalog) }}),
		k.Button(kit.ButtonSpec{Icon: themes.IconEdit, Tip: "Rename", Enabled: c.exists, Run: func() {
			k.AskText("Name of the catalog", "Rename", c.shown.Name, func(name string) error {
				c.Do("Rename catalog", func(tx *undo.Tx) { edit.Change(tx, c.id, func(o *document.Catalog) { o.Name = name }) })
				return nil
			})
		}}),
		k.Button(kit.ButtonSpec{
			Icon: themes.IconImport, Tip: "Import a " + catalogExtension + " file, with its tilesets and palettes",
			Run: func() {
				k.ChooseFile(kit.FileSpec{
					Title: "Catalog file", Verb: "Import", Extensions: []string{catalogExtension},
					Chosen: func(file string) error {
						art, err := openCatalog(c.Work, file)
						if err == nil {
							c.Do("Import catalog", func(tx *undo.Tx) { c.id = edit.ImportCatalog(tx, art) })
						}
						return err
					},
				})
			},
		}),
		k.Button(kit.ButtonSpec{Icon: themes.IconExport, Tip: "Export", Enabled: c.exists, Run: func() {
			k.ChooseFile(kit.FileSpec{
				Title: "Write the catalog as", Verb: "Export", Mode: kit.SaveFile, Extensions: []string{catalogExtension},
				Start: kit.FileName(session.Title(c.shown), catalogExtension),
				Chosen: func(file string) error {
					catalog := c.shown
					return unlessUsed(c.LiveDialog, file, func() error { return levelfile.SaveCatalog(c.Doc.Level(), catalog, file) })
				},
			})
		}}),
		k.Button(kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Delete the catalog", Enabled: c.exists, Run: func() {
			c.Do("Delete catalog", func(tx *undo.Tx) { tx.Delete(c.id) })
		}}))
}

func (c *catalogs) addCatalog(tx *undo.Tx) {
	c.id = edit.AddCatalog(tx, fmt.Sprint("Catalog ", len(tx.Level().Catalogs())+1), nil)
}

func (c *catalogs) addEntries(first uint16, cells ...document.Cell) {
	c.Do("Add to catalog", func(tx *undo.Tx) {
		if !c.exists() {
			c.addCatalog(tx)
		}
		c.entry.ID = edit.AddEntries(tx, c.id, first, cells...)
	})
	if i, found := edit.FindEntry(c.shown, c.entry.ID); found {
		c.list.Reveal(i)
	}
}

func (c *catalogs) removeEntry() {
	c.Do("Remove catalog id", func(tx *undo.Tx) { edit.RemoveEntry(tx, c.id, c.entry.ID) })
}

func (c *catalogs) setEntry(to document.CatalogEntry) {
	c.Do("Change catalog entry", func(tx *undo.Tx) {
		edit.ReplaceEntry(tx, c.id, c.entry.ID, to)
		if tx.Err() == nil {
			c.entry = to
		}
	})
}

func (c *catalogs) setCell(to document.Cell) {
	c.setEntry(document.CatalogEntry{ID: c.entry.ID, Cell: to})
}

func (c *catalogs) hex() bool { return c.Doc.Level().Settings().Grid.Kind == document.Hexagonal }

// orientName describes an orientation as a mirror followed by clockwise turns.
func orientName(o document.Orient, hex bool) string {
	step := 90
	if hex {
		step = 60
	}
	for turns := range 360 / step {
		for flip, mirror := range []string{"", "flip X", "flip Y"} {
			if document.Orient(flip).Turned(turns, hex) == o {
				return strings.TrimSpace(strings.TrimSuffix(fmt.Sprintf("%s %d°", mirror, turns*step), " 0°"))
			}
		}
	}
	return ""
}

func (c *catalogs) line(i int) kit.Line {
	e, level := c.shown.Entries[i], c.Doc.Level()
	line := kit.Line{Text: fmt.Sprintf("%d   nothing", e.ID), Picture: c.pictures.Of(e.Cell), Selected: e.ID == c.entry.ID}
	if !e.Cell.Empty() {
		line.Text = fmt.Sprintf("%d   %s · %s",
			e.ID, parts.SheetName(level, e.Cell.Sheet()), parts.TileName(level.Tileset(e.Cell.Sheet()), e.Cell.Tile()))
		line.Detail = orientName(e.Cell.Orient(), c.hex())
		if level.Palette(e.Cell.Palette()) != nil {
			line.Detail = session.Title(level.Palette(e.Cell.Palette())) + "  " + line.Detail
		}
	}
	return line
}

func (c *catalogs) entryRows(f *kit.Form) {
	if !c.hasEntry() {
		f.Heading("Entry")
		f.Note("Once the catalog has ids, choose one to change its number, tile, palette and flips here.")
		return
	}
	k, level := c.Kit, c.Doc.Level()
	f.Heading("Entry", kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Remove the id (Del)", Run: c.removeEntry})
	f.Number("Id", kit.Float(kit.Accessors(func() uint16 { return c.entry.ID }, func(id uint16) {
		c.setEntry(document.CatalogEntry{ID: id, Cell: c.entry.Cell})
	})), kit.Range{Max: math.MaxUint16, Whole: true})
	if c.entry.Cell.Empty() {
		f.Note("This id stands for an empty cell.")
		return
	}
	f.Row("Shows", c.pictures.Preview(104, func() document.Cell { return c.entry.Cell }))
	f.Value("Tileset", func() string { return parts.SheetName(level, c.entry.Cell.Sheet()) })
	f.Value("Tile", func() string { return parts.TileName(level.Tileset(c.entry.Cell.Sheet()), c.entry.Cell.Tile()) }).
		Help("To change it, select a tile on any sheet and press Use for this id")
	const own = "The sheet's own"
	f.Row("Palette", k.Button(kit.ButtonSpec{Look: kit.Raised, Title: func() string {
		if p := level.Palette(c.entry.Cell.Palette()); p != nil {
			return session.Title(p)
		}
		return own
	}, Menu: func() (items []kit.Item) {
		for _, p := range append([]*document.Palette{{Node: document.Node{Name: own}}}, level.Palettes()...) {
			items = append(items, kit.Item{
				Title: session.Title(p), Checked: p.Key == c.entry.Cell.Palette(),
				Run: func() { c.setCell(c.entry.Cell.WithPalette(p.Key)) },
			})
		}
		return items
	}}))
	orient := func(icon themes.Icon, tip string, flip document.Orient, turns int) fyne.CanvasObject {
		return k.Button(kit.ButtonSpec{Icon: icon, Tip: tip, Look: kit.Raised, Run: func() {
			c.setCell(c.entry.Cell.WithOrient(c.entry.Cell.Orient().Mirrored(flip, c.hex()).Turned(turns, c.hex())))
		}})
	}
	f.Row("Turn", kit.Row(4,
		orient(themes.IconFlipX, "Flip horizontally", document.FlipX, 0), orient(themes.IconFlipY, "Flip vertically", document.FlipY, 0),
		orient(themes.IconRotateLeft, "Rotate left", 0, -1), orient(themes.IconRotateRight, "Rotate right", 0, 1)))
}
