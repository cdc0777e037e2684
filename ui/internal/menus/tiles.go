package menus

import (
	"fmt"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit"
	"fio-editor/ui/internal/workspace"
)

// tilesMenu holds the commands of the Tiles menu.
type tilesMenu struct{ *app.Env }

// sharedTileset is the extension of tileset files that levels share.
const sharedTileset = ".fiotiles"

// Tiles adds the commands of the Tiles menu.
func Tiles(e *app.Env) {
	m := tilesMenu{e}
	m.Actions.ShowMenuIf("Tiles", m.UsesTiles)
	hasSheet := func() bool { return m.panel() != nil && m.sheet() != nil }
	m.Actions.Add("Tiles", m.Work.HasDoc,
		action.Action{ID: "tileset.add", Title: "Add Tileset from Image…", Icon: themes.IconAdd, Run: action.NoError(func() {
			AskForTileset(e)
		})},
		action.Action{ID: "tileset.import", Title: "Add Tileset File…", Icon: themes.IconImport, Run: action.NoError(func() {
			m.Kit.ChooseFile(kit.FileSpec{Title: "Tileset file", Verb: "Add", Extensions: m.tilesetExtensions(), Chosen: m.importTileset})
		})},
		action.Action{
			ID: "tileset.edit", Title: "Edit Tileset…", Icon: themes.IconEdit, Keys: action.Keys("Ctrl+T"), Enabled: hasSheet,
			Run: func() error {
				return tileedit.EditTileset(m.Kit, m.Work, m.panel().Sheet())
			},
		},
		action.Action{
			ID: "tileset.extract", Title: "Move Tileset to a Shared File…", Icon: themes.IconExport,
			Enabled: func() bool { return hasSheet() && m.sheet().File == "" },
			Run: action.NoError(func() {
				m.Kit.ChooseFile(kit.FileSpec{
					Title: "Save the tileset as", Verb: "Save", Mode: kit.SaveFile, Extensions: m.tilesetExtensions(),
					Start:  kit.FileName(session.Title(m.sheet()), sharedTileset),
					Chosen: m.extractTileset,
				})
			}),
			Needs: "Show a tileset that is stored in this level in the Tiles panel",
		},
		action.Action{
			ID: "tileset.remove", Title: "Remove Tileset…", Icon: themes.IconDelete, Enabled: hasSheet,
			Run: action.NoError(m.askToRemoveTileset),
		},
	).Needs(needsTileset)
	m.addTilePlayActions()
	m.addStampActions()
	m.Actions.Add("Tiles", m.Work.HasDoc,
		action.Action{
			ID: "tiles.replace", Title: "Replace Tile Everywhere…", Keys: action.Keys("Ctrl+R"), Enabled: hasSheet,
			Run: func() error { return tileedit.ReplaceTile(m.Kit, m.Work) },
		},
		action.Action{
			ID: "palette.edit", Title: "Edit Palettes…", Icon: themes.IconPalette,
			Run: func() error { return tileedit.EditPalettes(m.Kit, m.Work, m.panel().Sheet()) },
		},
		action.Action{
			ID: "palette.apply", Title: "Apply Palette to Selection or Layer", Run: m.OnLevel(command.RecolorSelection),
			Enabled: func() bool { return len(m.Doc().Level().Palettes()) > 0 && hasTiles(m.Doc().Session, m.Doc().Layer()) },
			Needs:   "Make a palette with Edit Palettes, and choose a layer that has tiles",
		},
	).Needs(needsTileset)
	m.Actions.Add("Tiles", m.Work.HasDoc,
		action.Action{
			ID: "map.import", Title: "Layer from Map Image…", Icon: themes.IconImport,
			Run: func() error { return tileedit.ImportMapImage(m.Kit, m.Work) },
		},
		action.Action{
			ID: "map.export", Title: "Write Layer as Map Image…", Icon: themes.IconExport,
			Run:     func() error { return tileedit.ExportMapImage(m.Kit, m.Work) },
			Enabled: func() bool { return hasCells(m.Doc().Session, m.Doc().Layer()) },
			Needs:   "Choose a painted tile or value layer",
		},
		action.Action{
			ID: "catalog.edit", Title: "Edit Catalogs…", Icon: themes.IconCatalog,
			Run: func() error { return tileedit.EditCatalogs(m.Kit, m.Work) },
		},
	)
}

func (m tilesMenu) tilesetExtensions() []string { return format.Extensions(m.Work.Formats.Tilesets()) }

func (m tilesMenu) panel() *browser.Tiles { return app.FindPanel[*browser.Tiles](m.Env) }

// sheet returns the tileset that the Tiles panel shows, or nil.
func (m tilesMenu) sheet() *document.Sheet { return m.Doc().Level().Sheet(m.panel().Sheet()) }

func (m tilesMenu) showSheet(key document.SheetKey) {
	m.panel().ShowSheet(key)
	m.Panels.Show(browser.TilesPanel.ID)
}

// AskForTileset asks for an image and how to cut it, adds the tileset, and then calls each of then.
func AskForTileset(e *app.Env, then ...func(document.SheetKey)) {
	e.Kit.ChooseFile(kit.FileSpec{
		Title: "Image of the tiles", Verb: "Next", Extensions: workspace.ImageExtensions(),
		Chosen: func(file string) error {
			tilesMenu{e}.addTileset(file, then...)
			return nil
		},
	})
}

func (m tilesMenu) addTileset(image string, then ...func(document.SheetKey)) {
	d := m.Doc()
	before := d.Level().Settings().Grid.Cell
	added := func(key document.SheetKey) {
		if d.Level().Settings().Grid.Cell != before {
			m.Views.Frame(document.EmptyBox())
		}
		m.showSheet(key)
		for _, next := range then {
			next(key)
		}
	}
	if err := tileedit.AddTileset(m.Kit, m.Work, image, added); err != nil {
		m.Kit.Alert("Cannot add the tileset", err)
	}
}

func (m tilesMenu) askToRemoveTileset() {
	name := session.Title(m.sheet())
	m.Kit.Ask("Remove the tileset?",
		fmt.Sprintf("Every tile of %q is erased from the level too. You can undo this.", name), kit.Cancel(),
		kit.Answer{Title: "Remove", Run: func() error {
			return command.RemoveTileset(m.Doc().Session, m.panel().Sheet())
		}})
}

func (m tilesMenu) importTileset(file string) error {
	// A team that keeps its maps in Tiled's format keeps its tilesets in their files.
	share := strings.EqualFold(filepath.Ext(file), sharedTileset) || levelfile.IsTiled(m.Doc().Source)
	key, err := m.Work.Tilesets.Import(m.Doc(), file, share)
	if err == nil {
		m.showSheet(key)
	}
	return err
}

func (m tilesMenu) extractTileset(file string) error {
	d, sheet := m.Doc(), m.sheet()
	extract := func() error { return m.Work.Tilesets.Extract(d, sheet.Key, file) }
	outputs := inputs.ForTileset(m.Work.Formats, sheet.Name, sheet.Tileset, file)
	return m.Work.UnlessUsed(d, d.Inputs(), outputs, files.Checked(m.Kit, "save", file, extract))
}
