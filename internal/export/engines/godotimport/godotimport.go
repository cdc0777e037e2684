// Package godotimport has the scripts with which Godot 4 turns the extras of a GLB file into a game's own scenes.
package godotimport

import (
	"embed"
	"io"

	"fio-editor/internal/export/engines/output"
)

//go:embed *.gd
var scripts embed.FS

// Files names what [Write] puts beside the chosen file. All levels in a folder share them.
func Files() []string { return []string{"fio_import.gd", "fio_wire.gd"} }

// Write writes the scripts.
func Write(to output.Files) error {
	for _, name := range Files() {
		err := to.Beside(name, func(w io.Writer) error {
			text, err := scripts.ReadFile(name)
			if err == nil {
				_, err = w.Write(text)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
