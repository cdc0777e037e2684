package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit"
	"fio-editor/ui/internal/workspace"
)

// sharedTileset is the extension of tileset files that levels share.
const sharedTileset = ".fiotiles"

func (s *shell) tilesetExtensions() []string { return format.Extensions(s.work.Formats.Tilesets()) }

// sheet returns the tileset that the Tiles panel shows, or nil.
func (s *shell) sheet() *document.Sheet { return s.doc().Level().Sheet(s.tiles.Sheet()) }

func (s *shell) addTileActions() {
	hasSheet := func() bool { return s.tiles != nil && s.sheet() != nil }
	s.actions.Add("Tiles", s.work.HasDoc,
		action.Action{ID: "tileset.add", Title: "Add Tileset from Image…", Icon: themes.IconAdd, Run: always(func() {
			s.kit.ChooseFile(kit.FileSpec{
				Title: "Image of the tiles", Verb: "Next", Extensions: workspace.ImageExtensions(),
				Chosen: func(file string) error {
					s.addTileset(file)
					return nil
				},
			})
		})},
		action.Action{ID: "tileset.import", Title: "Add Tileset File…", Icon: themes.IconImport, Run: always(func() {
			s.kit.ChooseFile(kit.FileSpec{Title: "Tileset file", Verb: "Add", Extensions: s.tilesetExtensions(), Chosen: s.importTileset})
		})},
		action.Action{
			ID: "tileset.edit", Title: "Edit Tileset…", Icon: themes.IconEdit, Keys: keys("Ctrl+T"), Enabled: hasSheet,
			Run: func() error {
				return tileedit.EditTileset(s.kit, s.work, s.tiles.Sheet())
			},
		},
		action.Action{
			ID: "tileset.extract", Title: "Move Tileset to a Shared File…", Icon: themes.IconExport,
			Enabled: func() bool { return hasSheet() && s.sheet().File == "" },
			Run: always(func() {
				s.kit.ChooseFile(kit.FileSpec{
					Title: "Save the tileset as", Verb: "Save", Mode: kit.SaveFile, Extensions: s.tilesetExtensions(),
					Start:  kit.FileName(session.Title(s.sheet()), sharedTileset),
					Chosen: s.extractTileset,
				})
			}),
		},
		action.Action{ID: "tileset.remove", Title: "Remove Tileset…", Icon: themes.IconDelete, Enabled: hasSheet, Run: always(func() {
			name := session.Title(s.sheet())
			s.kit.Ask("Remove the tileset?",
				fmt.Sprintf("Every tile of %q is erased from the level too. You can undo this.", name), kit.Cancel(),
				kit.Answer{Title: "Remove", Run: func() error {
					return command.RemoveTileset(s.doc().Session, s.tiles.Sheet())
				}})
		})},
	)
	s.addTilePlayActions()
	s.addStampActions()
	s.actions.Add("Tiles", s.work.HasDoc,
		action.Action{
			ID: "tiles.replace", Title: "Replace Tile Everywhere…", Keys: keys("Ctrl+R"), Enabled: hasSheet,
			Run: func() error { return tileedit.ReplaceTile(s.kit, s.work) },
		},
		action.Action{
			ID: "palette.edit", Title: "Edit Palettes…", Icon: themes.IconPalette,
			Run: func() error { return tileedit.EditPalettes(s.kit, s.work, s.tiles.Sheet()) },
		},
		action.Action{
			ID: "palette.apply", Title: "Apply Palette to Selection or Layer", Enabled: s.onCells, Run: s.on(command.RecolorSelection),
		},
	)
	s.actions.Add("Tiles", s.work.HasDoc,
		action.Action{
			ID: "map.import", Title: "Layer from Map Image…", Icon: themes.IconImport,
			Run: func() error { return tileedit.ImportMapImage(s.kit, s.work) },
		},
		action.Action{
			ID: "map.export", Title: "Write Layer as Map Image…", Icon: themes.IconExport, Enabled: s.onCells,
			Run: func() error { return tileedit.ExportMapImage(s.kit, s.work) },
		},
		action.Action{
			ID: "catalog.edit", Title: "Edit Catalogs…", Icon: themes.IconCatalog,
			Run: func() error { return tileedit.EditCatalogs(s.kit, s.work) },
		},
	)
}

func (s *shell) addStampActions() {
	s.actions.Add("Tiles", s.onCells,
		action.Action{
			ID: "stamp.random", Title: "Random Mode", Icon: themes.IconRandom, Keys: keys("D"),
			Checked: func() bool { return s.doc().Stamp.Random() },
			Run:     always(func() { s.doc().Stamp.SetRandom(!s.doc().Stamp.Random()) }),
		},
		action.Action{
			ID: "stamp.flip-x", Title: "Flip Stamp Horizontally", Icon: themes.IconFlipX, Keys: keys("X"),
			Run: always(func() { s.doc().Stamp.Flip(document.FlipX) }),
		},
		action.Action{
			ID: "stamp.flip-y", Title: "Flip Stamp Vertically", Icon: themes.IconFlipY, Keys: keys("Y"),
			Run: always(func() { s.doc().Stamp.Flip(document.FlipY) }),
		},
		action.Action{
			ID: "stamp.turn-right", Title: "Rotate Stamp Right", Icon: themes.IconRotateRight, Keys: keys("Z"),
			Run: always(func() { s.doc().Stamp.Turn(true) }),
		},
		action.Action{
			ID: "stamp.turn-left", Title: "Rotate Stamp Left", Icon: themes.IconRotateLeft, Keys: keys("Shift+Z"),
			Run: always(func() { s.doc().Stamp.Turn(false) }),
		},
	)
	var recall, save []action.Action
	for slot := 1; slot <= 9; slot++ {
		digit := fmt.Sprint(slot)
		recall = append(recall, action.Action{
			ID: "stamp.recall-" + digit, Title: "Use Stamp " + digit, Keys: keys(action.Key(digit)),
			Run: func() error { return tool.RecallStamp(s.doc().Controller, slot) },
		})
		save = append(save, action.Action{
			ID: "stamp.save-" + digit, Title: "Save Stamp " + digit, Keys: keys(action.Key("Ctrl+" + digit)),
			Run: func() error { return command.SaveStamp(s.doc().Session, slot, s.doc().Stamp.Pattern()) },
		})
	}
	s.actions.Add("Tiles/Use Saved Stamp", s.work.HasDoc, recall...)
	s.actions.Add("Tiles/Save Stamp", s.work.HasDoc, save...)
}

func (s *shell) showSheet(key document.SheetKey) {
	s.tiles.ShowSheet(key)
	s.assets.Show("Tiles")
}

func (s *shell) addTileset(image string) {
	d := s.doc()
	before := d.Level().Settings().Grid.Cell
	added := func(key document.SheetKey) {
		if cell := d.Level().Settings().Grid.Cell; cell != before {
			d.SetOptions(func(o *session.Options) { o.Grid = float64(min(cell.X, cell.Y)) })
			s.area.Frame(document.EmptyBox())
		}
		s.showSheet(key)
	}
	if err := tileedit.AddTileset(s.kit, s.work, image, added); err != nil {
		s.kit.Alert("Cannot add the tileset", err)
	}
}

func (s *shell) importTileset(file string) error {
	// A team that keeps its maps in Tiled's format keeps its tilesets in their files.
	share := strings.EqualFold(filepath.Ext(file), sharedTileset) || levelfile.IsTiled(s.doc().Source)
	key, err := s.work.Tilesets.Import(s.doc(), file, share)
	if err == nil {
		s.showSheet(key)
	}
	return err
}

func (s *shell) extractTileset(file string) error {
	d, sheet := s.doc(), s.sheet()
	extract := func() error { return s.work.Tilesets.Extract(d, sheet.Key, file) }
	outputs := inputs.ForTileset(s.work.Formats, sheet.Name, sheet.Tileset, file)
	return s.work.UnlessUsed(d, d.Inputs(), outputs, s.guarded("save", file, extract))
}
