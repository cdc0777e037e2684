package cli

import (
	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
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
		return &Game{Opened: opened, Assets: assets.New()}, err
	}
	bundled, err := unpack.Open(file) // it stays open for the rest of the command
	if err != nil {
		return nil, err
	}
	level, err := bundled.Load(bundled.First())
	if err != nil {
		return nil, err
	}
	return &Game{Opened: &levelfile.Opened{Level: level.Level, Warnings: level.Warnings}, Assets: level, Read: bundled.Read}, nil
}
