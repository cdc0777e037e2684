package format

import (
	"slices"

	"fio-editor/document"
)

// Losses says what writing a level to a file would leave out. Each line starts with the file.
func (r *Registry) Losses(level *document.Level, file string) []string {
	return r.LossesIn(r.ForWriting(file), level, file)
}

// LossesIn is [Registry.Losses] for a format that has been chosen already, or for nil.
func (r *Registry) LossesIn(f *Format, level *document.Level, file string) []string {
	var losses []string
	if f != nil && f.Losses != nil {
		losses = f.Losses(level, file)
	}
	if f == nil || f.Kind == Level {
		losses = append(losses, r.sharedTilesetLosses(level)...)
	}
	if f == nil || f.Kind == Level && !f.Native {
		losses = append(losses, lostLinks(level)...)
	}
	return About(file, losses)
}

// TilesetLosses is [Registry.Losses] for a tileset.
func (r *Registry) TilesetLosses(name string, set *document.Tileset, file string) []string {
	return About(file, r.tilesetLosses(name, set, file))
}

func (r *Registry) tilesetLosses(name string, set *document.Tileset, file string) []string {
	if f := r.TilesetForWriting(file); f != nil && f.Losses != nil {
		return f.Losses(name, set, document.PathOf(file))
	}
	return nil
}

// sharedTilesetLosses covers the tileset files that are saved along with a level.
func (r *Registry) sharedTilesetLosses(level *document.Level) (losses []string) {
	for _, sheet := range level.Sheets() {
		if set := level.Tileset(sheet.Key); set != nil {
			for _, loss := range r.tilesetLosses(sheet.Name, set, sheet.File.File()) {
				losses = append(losses, "in "+sheet.File.Base()+", "+loss)
			}
		}
	}
	return losses
}

// lostLinks names what only the native formats hold.
func lostLinks(level *document.Level) (losses []string) {
	if len(level.Instances()) > 0 {
		losses = append(losses, "instances of prefabs become ordinary groups, without their links")
	}
	if slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind.HasCells() && l.MapImage != "" }) {
		losses = append(losses, "layers keep their cells, without their links to map images")
	}
	return losses
}

// About returns some warnings, each with a file put before it.
func About(file string, warnings []string) (named []string) {
	for _, warning := range warnings {
		named = append(named, file+": "+warning)
	}
	return named
}
