package tileedit

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/io/mapimage"
	"fio-editor/themes"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

const catalogExtension = ".fiocat"

// openCatalog reads a catalog file and logs its warnings.
func openCatalog(w *workspace.Workspace, file string) (*document.Level, error) {
	art, warnings, err := levelfile.OpenCatalog(file)
	for _, warning := range warnings {
		w.Log.Warnf("%s", warning)
	}
	return art, err
}

// catalogItems returns a menu of the level's catalogs.
func catalogItems(level *document.Level, current *document.Catalog, choose func(*document.Catalog)) (items []kit.Item) {
	for _, c := range level.Catalogs() {
		items = append(items, kit.Item{
			Title: session.Title(c), Detail: parts.Count(len(c.Entries), "id"), Checked: c == current,
			Run: func() { choose(c) },
		})
	}
	return items
}

type mapImport struct {
	work *workspace.Workspace
	file string
	grid *mapimage.Grid
	// catalog is nil for a value layer. It belongs to art, an opened file, or else to the level.
	catalog *document.Catalog
	art     *document.Level
	artFile document.Path
	linked  bool
	// unread says why there is no grid.
	unread error
}

// ImportMapImage asks for a PNG of ids and a catalog, and makes a layer of them.
func ImportMapImage(k *kit.Kit, w *workspace.Workspace) error {
	m := &mapImport{work: w, unread: errors.New("choose a map image")}
	level := w.Doc().Level()
	if own := level.Catalogs(); len(own) > 0 {
		m.catalog = own[0]
	}
	var dialog *kit.Dialog
	f := k.Form()
	changed := func() {
		f.Update()
		dialog.Report(nil)
		if m.file != "" {
			dialog.Report(m.check())
		}
	}
	use := func(c *document.Catalog) {
		m.catalog = c
		m.art = nil
		m.artFile = ""
		changed()
	}
	f.LabelWidth = 80
	f.Note("A map image is a grey or indexed PNG whose samples are ids. A catalog says which tile each id stands for.")
	f.File("Map image", kit.Bind(&m.file, m.read, changed), []string{".png"})
	f.Row("Catalog", k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconCatalog, Title: m.catalogTitle, Menu: func() []kit.Item {
		return slices.Concat([]kit.Item{{Title: "None: make a value layer", Checked: m.catalog == nil, Run: func() { use(nil) }}},
			catalogItems(level, m.catalog, use), []kit.Item{{}, {Title: "From a file…", Icon: themes.IconOpen, Run: func() {
				k.ChooseFile(kit.FileSpec{
					Title: "Catalog file", Verb: "Choose", Extensions: []string{catalogExtension},
					Chosen: func(file string) error {
						defer changed()
						return m.useFile(file)
					},
				})
			}}})
	}}))
	f.Value("Makes", m.summary)
	f.Row("", k.Check("Stay linked to the files, read-only", kit.Bind(&m.linked, changed)))
	dialog = k.Dialog(kit.DialogSpec{Title: "Layer from a map image", Body: f.Object, Size: fyne.NewSize(460, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Add layer", Run: m.add},
	}})
	return nil
}

// read takes in the image, and the catalog file of the same name if there is one.
func (m *mapImport) read() {
	m.grid, m.unread = nil, errors.New("choose a map image")
	if m.file == "" {
		return
	}
	m.grid, m.unread = mapimage.Read(m.file)
	beside := parts.Stem(m.file) + catalogExtension
	if _, err := os.Stat(beside); err == nil && m.unread == nil {
		m.work.Log.Report(m.useFile(beside))
	}
}

func (m *mapImport) useFile(file string) error {
	art, err := openCatalog(m.work, file)
	if err == nil {
		m.art = art
		m.catalog = art.Catalogs()[0]
		m.artFile = document.PathOf(file)
	}
	return err
}

func (m *mapImport) catalogTitle() string {
	switch {
	case m.catalog == nil:
		return "None: make a value layer"
	case m.art != nil:
		return session.Title(m.catalog) + " (from its file)"
	}
	return session.Title(m.catalog)
}

func (m *mapImport) summary() string {
	kind := "A tile layer"
	if m.catalog == nil {
		kind = "A value layer"
	}
	if m.grid == nil {
		return kind
	}
	return fmt.Sprintf("%s of %d×%d cells", kind, m.grid.Size.X, m.grid.Size.Y)
}

func (m *mapImport) check() error {
	if m.unread != nil {
		return m.unread
	}
	if m.linked && m.catalog != nil && m.art == nil {
		return errors.New("a linked layer takes its catalog from a file")
	}
	if _, err := m.grid.Cells(m.catalog); err != nil {
		return fmt.Errorf("%s: %w", document.PathOf(m.file).Base(), err)
	}
	return nil
}

func (m *mapImport) add() error {
	if err := m.check(); err != nil {
		return err
	}
	d := m.work.Doc()
	var layer, above document.ID
	if d.Layer() != nil {
		above = d.Layer().ID
	}
	err := d.Do("Layer from map image", func(tx *undo.Tx) {
		kind, catalog := document.TileLayer, m.catalog
		if m.art != nil {
			catalog = document.Find[*document.Catalog](tx.Level(), edit.ImportCatalog(tx, m.art))
			if size, ok := edit.SmallestTile(m.art); ok &&
				!edit.HasTiles(tx.Level()) && tx.Level().Settings().Grid.Kind == document.Orthogonal {
				edit.SetCellSize(tx, size)
			}
		}
		if catalog == nil {
			kind = document.ValueLayer
		}
		cells, err := m.grid.Cells(catalog)
		tx.Fail(err)
		layer = edit.AddMapLayer(tx, kind, above, parts.Stem(document.PathOf(m.file).Base()), m.grid.Size, cells)
		if catalog == nil {
			edit.Change(tx, layer, func(l *document.Layer) { l.Values = edit.NameValues(m.grid.IDs) })
		}
		if m.linked {
			edit.Change(tx, layer, func(l *document.Layer) { l.MapImage, l.MapCatalog = document.PathOf(m.file), m.artFile })
		}
	})
	if err == nil {
		d.SetLayer(layer)
	}
	return err
}

// ExportMapImage says what a map image of the active layer cannot hold, and
// writes it as a 16-bit PNG with a catalog file beside it.
func ExportMapImage(k *kit.Kit, w *workspace.Workspace) error {
	level, layer := w.Doc().Level(), w.Doc().Layer()
	if layer == nil {
		return errors.New("choose a tile or value layer first")
	}
	var given, catalog *document.Catalog
	var size image.Point
	var notes []string
	number := func(c *document.Catalog) error {
		grid, numbered, lost, err := mapimage.FromLayer(level, layer.ID, c)
		if err == nil {
			given = c
			size = grid.Size
			catalog = numbered
			notes = lost
		}
		return err
	}
	if err := number(append(slices.Clone(level.Catalogs()), nil)[0]); err != nil {
		return err
	}
	var dialog *kit.Dialog
	f := k.Form()
	f.LabelWidth = 80
	f.Value("Image", func() string {
		return fmt.Sprintf("%d×%d, 16-bit grey, of %s", size.X, size.Y, document.Describe(layer))
	})
	if layer.Kind == document.TileLayer {
		use := func(c *document.Catalog) {
			err := number(c)
			f.Update()
			dialog.Report(err)
		}
		f.Row("Ids", k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconCatalog, Title: func() string {
			if given == nil {
				return "Number the tiles from 1"
			}
			return "As in " + session.Title(given)
		}, Menu: func() []kit.Item {
			return append([]kit.Item{
				{Title: "Number the tiles from 1", Checked: given == nil, Run: func() { use(nil) }},
			}, catalogItems(level, given, use)...)
		}}))
		f.Value("Catalog", func() string {
			return parts.Count(len(catalog.Entries), "id") + ", in a " + catalogExtension + " file beside the image"
		})
		f.Note("If that file is there already, its ids are kept and new tiles are added to it.")
	}
	f.Add(kit.Note(func() string {
		var text []string
		for _, note := range notes {
			text = append(text, kit.Sentence(note)+".")
		}
		return strings.Join(text, "\n")
	}, kit.Style{Color: kit.WarningColor}))
	dialog = k.Dialog(kit.DialogSpec{
		Title: "Write the layer as a map image", Body: f.Object, Size: fyne.NewSize(480, 0),
		Answers: []kit.Answer{kit.Cancel(), {Title: "Write…", Run: func() error {
			k.ChooseFile(kit.FileSpec{
				Title: "Write the map image as", Verb: "Write", Mode: kit.SaveFile, Extensions: []string{".png"},
				Start: kit.FileName(session.Title(layer), ".png"),
				Chosen: func(file string) error {
					return writeMap(k, w, layer, given, file)
				},
			})
			return nil
		}}},
	})
	return nil
}

// writeMap writes a layer's image and catalog. A catalog file that is there only
// grows, so that other images that use it stay right.
func writeMap(k *kit.Kit, w *workspace.Workspace, layer *document.Layer, given *document.Catalog, file string) error {
	d := w.Doc()
	level := d.Level().Snapshot()
	used := d.Inputs()
	outputs := []inputs.Output{{File: file}}
	if layer.Kind == document.TileLayer {
		outputs = append(outputs, used.Extending(parts.Stem(file)+catalogExtension))
	}
	write := func() error { return writeMapFiles(k, w, level, layer, given, file) }
	return w.UnlessUsed(d, used, outputs, files.Checked(k, "write", file, write))
}

func writeMapFiles(
	k *kit.Kit, w *workspace.Workspace, level *document.Level, layer *document.Layer, given *document.Catalog, file string,
) error {
	beside := parts.Stem(file) + catalogExtension
	if _, err := os.Stat(beside); err == nil && layer.Kind == document.TileLayer {
		art, err := openCatalog(w, beside)
		if err == nil {
			given, _, err = edit.AdoptCatalogInto(level, art)
		}
		if err != nil {
			return err
		}
	}
	grid, catalog, _, err := mapimage.FromLayer(level, layer.ID, given)
	if err == nil && catalog != nil {
		err = levelfile.SaveCatalog(level, catalog, beside)
	}
	if err == nil {
		w.Jobs.Export(file, func(to io.Writer) error { return mapimage.Encode(to, grid) }, func(err error) {
			k.Alert("Cannot write the map image", err)
		})
	}
	return err
}
