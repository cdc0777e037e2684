package menus

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/game/play/collide"
	"fio-editor/ui/internal/action"
)

// addTilePlayActions registers the commands that say what the picked tiles are to a player.
func (m tilesMenu) addTilePlayActions() {
	const menu = "Tiles/Make the Picked Tiles"
	picked := func() bool { return m.Work.HasDoc() && m.panel() != nil && len(m.pickedTiles()) > 0 }
	var collisions, classes []action.Action
	for kind, title := range []string{document.Passable: "Passable", document.SolidTile: "Solid", document.OneWay: "One-way"} {
		word := strings.ToLower(title)
		collisions = append(collisions, action.Action{
			ID: "tiles.make-" + word, Title: title,
			Checked: func() bool {
				return m.allPicked(func(t document.Tile) bool { return t.Collision == document.Collision(kind) })
			},
			Run: func() error {
				return m.changePicked(word, func(t *document.Tile) { t.Collision = document.Collision(kind) })
			},
		})
	}
	for _, title := range []string{"Hazard", "Ladder", "Water"} {
		class := strings.ToLower(title)
		has := func() bool {
			return m.allPicked(func(t document.Tile) bool { return collide.NamedContents(t.Class) == collide.NamedContents(class) })
		}
		classes = append(classes, action.Action{ID: "tiles.make-" + class, Title: title, Checked: has, Run: func() error {
			if has() {
				return m.changePicked("no "+class, func(t *document.Tile) { t.Class = "" })
			}
			for _, t := range m.pickedTiles() {
				if t.Class != "" && collide.NamedContents(t.Class) == 0 {
					return fmt.Errorf("a tile has the class %q, which %q would replace; change it in the tileset editor", t.Class, class)
				}
			}
			return m.changePicked(class, func(t *document.Tile) { t.Class = class })
		}})
	}
	m.Actions.Add(menu, picked, collisions...).Needs(needsStamp)
	m.Actions.Add(menu, picked, classes...).Needs(needsStamp)
	m.addTileEntityActions()
}

// pickedTiles returns the tiles of the stamp that are of the tileset in the Tiles panel.
func (m tilesMenu) pickedTiles() (tiles []document.Tile) {
	key := m.panel().Sheet()
	set := m.Doc().Level().Tileset(key)
	for _, c := range m.Doc().Stamp.Tiles() {
		if set != nil && c.Sheet() == key {
			tiles = append(tiles, set.Tile(c.Tile()))
		}
	}
	return tiles
}

func (m tilesMenu) allPicked(is func(document.Tile) bool) bool {
	return !slices.ContainsFunc(m.pickedTiles(), func(t document.Tile) bool { return !is(t) })
}

// changePicked edits the picked tiles, in the history of their tileset.
func (m tilesMenu) changePicked(what string, change func(*document.Tile)) error {
	history, home, err := m.Work.Tilesets.HistoryOf(m.Doc(), m.panel().Sheet())
	if err != nil {
		return err
	}
	var ids []document.TileID
	for _, t := range m.pickedTiles() {
		ids = append(ids, t.ID)
	}
	m.Doc().Cancel()
	err = command.ChangeTiles(history, home, ids, "Make tiles "+what, change)
	if file := m.sheet().File; err == nil && file != "" {
		m.Work.Log.Infof("Changed in the shared %s; its tileset editor can undo that", file.Base())
	} else if err == nil && !m.Prefs.Collision {
		m.Work.Log.Infof("View → Show Collision shows the change on the map")
	}
	return err
}
