package main

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"slices"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/terrain"
)

// bundleArt is the source of a run's art, on any goroutine. Its terrain outlasts a reload that leaves the tiles as they were.
type bundleArt struct {
	pool   terrain.Pool
	bundle atomic.Pointer[unpack.Game]
	level  atomic.Pointer[unpack.Level]
	files  []string // the name and checksum of each
}

// Terrain implements [terrain.Provider].
func (t *bundleArt) Terrain() *terrain.Pool { return &t.pool }

// Image implements [asset.Source].
func (t *bundleArt) Image(p document.Path) (*asset.Image, error) { return t.level.Load().Image(p) }

// Model implements [asset.Source].
func (t *bundleArt) Model(p document.Path) (*asset.Model, error) { return t.level.Load().Model(p) }

// Material implements [asset.Source].
func (t *bundleArt) Material(name string, libraries []document.Path) (document.Path, error) {
	return t.level.Load().Material(name, libraries)
}

// follow has art read from a level's bundle, and reports whether the terrain's tiles differ from those before.
func (t *bundleArt) follow(level *unpack.Level) (changed bool) {
	t.level.Store(level)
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
func (t *bundleArt) keep(rooms []*play.Room) {
	t.pool.Keep(func(dataset document.TerrainDataset) bool {
		return slices.ContainsFunc(rooms, func(r *play.Room) bool {
			return slices.ContainsFunc(r.Level().Layers(), func(l *document.Layer) bool { return l.Land.Site == dataset })
		})
	})
}
