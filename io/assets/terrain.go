package assets

import (
	"os"
	"path/filepath"

	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/fetch"
)

func newTerrainPool() *terrain.Pool {
	var options fetch.Options
	if folder, err := os.UserCacheDir(); err == nil { // without one, nothing is cached
		options.Cache = filepath.Join(folder, "fio-editor", "terrain")
	}
	return &terrain.Pool{Sources: terrain.Sources{Read: ReadFile, Client: fetch.New(options)}}
}

// Terrain returns the streamers that the library's levels share. At first they
// may ask no server. Unlike the rest of the library, they belong to one goroutine.
func (l *Library) Terrain() *terrain.Pool { return l.terrain }
