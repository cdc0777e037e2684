// Package keep makes the two 3D examples, which share their art and their
// masonry: a castle on a floating island, and an outpost on terrain.
package keep

import (
	"os"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/keep/art"
	"fio-editor/internal/dev/artgen/keep/models"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/levelfile"
)

// Write puts keep.fio and a run that finishes it in a folder, and its pictures
// and models in art/keep there. A portal leads to a key, the key opens the hall,
// and a lift there goes up to the goal.
func Write(dir string) error {
	artDir, pictures := filepath.Join(dir, "art", "keep"), art.Pictures()
	files, err := models.Files(pictures)
	if err != nil {
		return err
	}
	for name, picture := range pictures {
		files[name+".png"] = art.PNG(picture)
	}
	if err := os.MkdirAll(artDir, 0o755); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(artDir, name), data, 0o644); err != nil {
			return err
		}
	}
	level, err := compose(document.PathOf(artDir))
	if err != nil {
		return err
	}
	if err := levelfile.Save(level, filepath.Join(dir, "keep.fio")); err != nil {
		return err
	}
	run, err := record(level, route, "Courtyard portal", "Key", "Islet portal", "Hall door", "Lift button", "Lift")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "keep"+replay.Extension), run, 0o644)
}

func compose(artDir document.Path) (*document.Level, error) {
	settings := document.NewSettings(document.ID{}.Derive("example keep.fio"))
	settings.Name, settings.Libraries = "Keep", []document.Path{artDir}
	settings.Grid.Cell.X, settings.Grid.Cell.Y = art.Cell, art.Cell
	settings.Background = kit.RGB(0x363e70)
	settings.Lighting = document.Lighting{Ambient: kit.RGB(0x626c98), SunColor: kit.RGB(0xf4cc98), SunYaw: 218, SunPitch: 38}
	s := newCursor(settings, artDir)
	island(s.layer("Island"))
	floor(s)
	curtain(s.layer("Walls"))
	donjon(s.layer("Donjon"))
	courtyard(s.layer("Courtyard"))
	plants(s.layer("Plants"))
	quest(s.layer("Quest"))
	return s.builder.Level(), s.err
}
