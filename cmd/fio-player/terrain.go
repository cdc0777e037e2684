package main

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"slices"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/terrain"
)

// bundleTerrain is the terrain of a session. Its tiles outlast a reload that leaves them as they were.
type bundleTerrain struct {
	pool   terrain.Pool
	bundle atomic.Pointer[unpack.Game]
	files  []string // the name and checksum of each
}

// Terrain implements [terrain.Provider].
func (s *session) Terrain() *terrain.Pool { return &s.terrain.pool }

// follow has tiles read from a level's bundle, and reports whether they differ from those before.
func (t *bundleTerrain) follow(level *unpack.Level) (changed bool) {
	switch t.bundle.Swap(level.Game()) {
	case level.Game():
		return false
	case nil:
		t.pool.Sources.Read = func(p document.Path) ([]byte, error) { return t.bundle.Load().Read(p) }
	}
	before := t.files
	t.files = nil
	_ = fs.WalkDir(level.Game(), "terrain", func(name string, entry fs.DirEntry, err error) error { // most games have none
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if header, ok := info.Sys().(*zip.FileHeader); ok {
			t.files = append(t.files, fmt.Sprint(name, " ", header.CRC32))
		}
		return nil
	})
	changed = !slices.Equal(before, t.files)
	if changed {
		t.pool.Each(func(_ document.TerrainDataset, s *terrain.Streamer) { s.Reload() })
	}
	return changed
}

// keep frees the tiles of other levels.
func (t *bundleTerrain) keep(level *document.Level) {
	t.pool.Keep(func(dataset document.TerrainDataset) bool {
		return slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Land.Site == dataset })
	})
}
