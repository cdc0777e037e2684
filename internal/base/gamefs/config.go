package gamefs

import (
	"errors"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/expression"
	"fio-editor/internal/base/textfile"
)

const maxConfigBytes = 1 << 20

// Config is what the editor takes from a GameConfig.cfg of TrenchBroom.
type Config struct {
	// SearchPath names the game's own folder, such as id1.
	SearchPath string
	// Definitions are its files of entity classes, of which a map uses one. They need not exist.
	Definitions []document.Path
	// SurfaceFlags and ContentFlags name the bits of a face's flags.
	SurfaceFlags, ContentFlags [32]string
}

// ReadConfig reads a GameConfig.cfg. Errors start with the file.
func ReadConfig(file document.Path) (Config, error) {
	data, err := textfile.Read(file.File(), maxConfigBytes)
	if err != nil {
		return Config{}, err
	}
	return decodeConfig(data, file)
}

func decodeConfig(data []byte, file document.Path) (Config, error) {
	parsed, err := expression.Parse(string(textfile.Text(data)))
	if fault, ok := errors.AsType[*expression.Error](err); ok {
		return Config{}, fmt.Errorf("%s:%d: %w", file.File(), fault.Line, err)
	}
	members := parsed(func(string) string { return "" }).Map
	c := Config{SearchPath: members["filesystem"].Map["searchpath"].Text}
	if c.SearchPath == "" {
		return Config{}, fmt.Errorf("%s: it is not a game configuration, since it has no filesystem with a searchpath", file.File())
	}
	for _, name := range members["entities"].Map["definitions"].List {
		if name.Text != "" {
			c.Definitions = append(c.Definitions, file.Dir().Resolve(name.Text))
		}
	}
	c.SurfaceFlags = flagNames(members["faceattribs"].Map["surfaceflags"].List)
	c.ContentFlags = flagNames(members["faceattribs"].Map["contentflags"].List)
	return c, nil
}

// flagNames reads a list with one entry for each bit. An unused bit has no name.
func flagNames(list []expression.Value) (names [32]string) {
	for bit, entry := range list[:min(len(list), len(names))] {
		names[bit] = entry.Map["name"].Text
	}
	return names
}
