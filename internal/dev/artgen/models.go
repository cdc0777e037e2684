package main

import (
	"os"
	"path/filepath"

	"fio-editor/internal/dev/artgen/keep/art"
	"fio-editor/internal/dev/artgen/keep/models"
)

const modelsDir = builtinDir + "/models"

// writeModels writes the built-in models.
func writeModels() error {
	files, err := models.Nature(art.Pictures())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(modelsDir, 0o755); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(modelsDir, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
