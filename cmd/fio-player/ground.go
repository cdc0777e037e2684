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

// ground is the terrain of a session. Its tiles outlast a reload that leaves them as they were.
type ground struct {
	pool   terrain.Pool
	bundle atomic.Pointer[unpack.Game]
	files  []string // the name and checksum of each
}

// Terrain implements [terrain.Provider].
func (s *session) Terrain() *terrain.Pool { return &s.ground.pool }

// follow has tiles read from a level's bundle, and reports whether they differ from those before.
func (g *ground) follow(level *unpack.Level) (changed bool) {
	switch g.bundle.Swap(level.Game()) {
	case level.Game():
		return false
	case nil:
		g.pool.Sources.Read = func(p document.Path) ([]byte, error) { return g.bundle.Load().Read(p) }
	}
	before := g.files
	g.files = nil
	_ = fs.WalkDir(level.Game(), "terrain", func(name string, entry fs.DirEntry, err error) error { // most games have none
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if header, ok := info.Sys().(*zip.FileHeader); ok {
			g.files = append(g.files, fmt.Sprint(name, " ", header.CRC32))
		}
		return nil
	})
	changed = !slices.Equal(before, g.files)
	if changed {
		g.pool.Each(func(_ document.Site, s *terrain.Streamer) { s.Reload() })
	}
	return changed
}

// keep frees the tiles of other levels.
func (g *ground) keep(level *document.Level) {
	g.pool.Keep(func(site document.Site) bool {
		return slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Land.Site == site })
	})
}
