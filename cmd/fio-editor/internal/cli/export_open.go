package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// Game is a level to look at or to play, with its art: a level's file, or the
// first level of a bundle.
type Game struct {
	*levelfile.Opened
	Assets asset.Source
	// Read is nil unless the level's files are those of a bundle.
	Read func(document.Path) ([]byte, error)
	// Source has the levels that this one leads to.
	Source play.Source
}

// OpenGame opens a level in any format, or a bundle, and prints its warnings.
func OpenGame(cmd *cobra.Command, file string) (*Game, error) {
	game, err := openGame(cmd, file)
	if err == nil {
		warn(cmd, game.Warnings...)
		allowHosts(cmd, game.Assets)
		warnOfHosts(cmd, game.Level)
	}
	return game, err
}

func openGame(cmd *cobra.Command, file string) (*Game, error) {
	if !unpack.IsFile(file) {
		opened, err := open(cmd, levelfile.Formats(), file)
		source := disk.LevelSourceWith(document.PathOf(file), openOptions(cmd, nil))
		return &Game{Opened: opened, Assets: assets.New(), Source: source}, err
	}
	bundled, err := unpack.Open(file) // it stays open for the rest of the command
	if err != nil {
		return nil, err
	}
	level, err := bundled.Load(bundled.First())
	if err != nil {
		return nil, err
	}
	opened := &levelfile.Opened{Level: level.Level, Warnings: level.Warnings}
	return &Game{Opened: opened, Assets: level, Read: bundled.Read, Source: bundled.Source(bundled.First())}, nil
}

// openWorldGame opens a world, and the room in which a run with some options begins.
func openWorldGame(cmd *cobra.Command, file string, o play.Options) (*Game, error) {
	opened, err := levelfile.OpenWorld(file, openOptions(cmd, nil))
	if err != nil {
		return nil, err
	}
	o.Source = disk.WorldSource(opened, document.PathOf(file))
	room, err := o.FirstRoom()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	first, err := opened.OpenRoom(room)
	if err != nil {
		return nil, err
	}
	game := &Game{Opened: first, Assets: assets.New(), Source: o.Source}
	warn(cmd, slices.Concat(opened.Warnings, first.Warnings)...)
	allowHosts(cmd, game.Assets)
	warnOfHosts(cmd, game.Level)
	return game, nil
}
