package ui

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
func (s *shell) addTilePlayActions() {
	const menu = "Tiles/Make the Picked Tiles"
	picked := func() bool { return s.work.HasDoc() && s.tiles != nil && len(s.pickedTiles()) > 0 }
	var collisions, classes []action.Action
	for kind, title := range []string{document.Passable: "Passable", document.SolidTile: "Solid", document.OneWay: "One-way"} {
		word := strings.ToLower(title)
		collisions = append(collisions, action.Action{
			ID: "tiles.make-" + word, Title: title,
			Checked: func() bool {
				return s.allPicked(func(t document.Tile) bool { return t.Collision == document.Collision(kind) })
			},
			Run: func() error {
				return s.changePicked(word, func(t *document.Tile) { t.Collision = document.Collision(kind) })
			},
		})
	}
	for _, title := range []string{"Hazard", "Ladder", "Water"} {
		class := strings.ToLower(title)
		has := func() bool {
			return s.allPicked(func(t document.Tile) bool { return collide.NamedContents(t.Class) == collide.NamedContents(class) })
		}
		classes = append(classes, action.Action{ID: "tiles.make-" + class, Title: title, Checked: has, Run: func() error {
			if has() {
				return s.changePicked("no "+class, func(t *document.Tile) { t.Class = "" })
			}
			for _, t := range s.pickedTiles() {
				if t.Class != "" && collide.NamedContents(t.Class) == 0 {
					return fmt.Errorf("a tile has the class %q, which %q would replace; change it in the tileset editor", t.Class, class)
				}
			}
			return s.changePicked(class, func(t *document.Tile) { t.Class = class })
		}})
	}
	s.actions.Add(menu, picked, collisions...)
	s.actions.Add(menu, picked, classes...)
}

// pickedTiles returns the tiles of the stamp that are of the tileset in the Tiles panel.
func (s *shell) pickedTiles() (tiles []document.Tile) {
	key := s.tiles.Sheet()
	set := s.doc().Level().Tileset(key)
	for _, c := range s.doc().Stamp.Tiles() {
		if set != nil && c.Sheet() == key {
			tiles = append(tiles, set.Tile(c.Tile()))
		}
	}
	return tiles
}

func (s *shell) allPicked(is func(document.Tile) bool) bool {
	return !slices.ContainsFunc(s.pickedTiles(), func(t document.Tile) bool { return !is(t) })
}

// changePicked edits the picked tiles, in the history of their tileset.
func (s *shell) changePicked(what string, change func(*document.Tile)) error {
	history, home, err := s.work.Tilesets.HistoryOf(s.doc(), s.tiles.Sheet())
	if err != nil {
		return err
	}
	var ids []document.TileID
	for _, t := range s.pickedTiles() {
		ids = append(ids, t.ID)
	}
	s.doc().Cancel()
	err = command.ChangeTiles(history, home, ids, "Make tiles "+what, change)
	if file := s.sheet().File; err == nil && file != "" {
		s.work.Log.Infof("Changed in the shared %s; its tileset editor can undo that", file.Base())
	} else if err == nil && !s.prefs.Collision {
		s.work.Log.Infof("View → Show Collision shows the change on the map")
	}
	return err
}
