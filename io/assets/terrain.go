package assets

import (
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/config"
	"fio-editor/internal/terrain/fetch"
)

func newTerrainPool() *terrain.Pool {
	client := fetch.New(fetch.Options{Cache: config.DefaultCacheFolder()})
	return &terrain.Pool{Sources: terrain.Sources{Read: ReadFile, Client: client}}
}

// Terrain returns the streamers that the library's levels share. At first they
// may ask no server. Unlike the rest of the library, they belong to one goroutine.
func (l *Library) Terrain() *terrain.Pool { return l.terrain }
