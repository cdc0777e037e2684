package highland

import (
	"bytes"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/terrarium"
)

// Terrain returns the highland as it is read from a folder. It lies at latitude
// and longitude 0, where four tiles of every zoom meet.
func Terrain(folder document.Path) document.TerrainSettings {
	l := document.NewTerrainSettings()
	l.Heights, l.Imagery = document.TileSource(folder.Resolve("heights/{z}/{x}/{y}.png")),
		document.TileSource(folder.Resolve("imagery/{z}/{x}/{y}.jpg"))
	l.MinZoom = 12
	l.MaxZoom = 19
	l.Datum = Summit
	l.BakeCenter = vec{0, -38}
	l.BakeSize = vec{300, 380}
	l.Attribution = "Generated terrain, of no real place"
	return l
}

// Squares lists those that have tiles: the four of each zoom around the hill, and the finest under the trail too.
func Squares() (keys []terrain.Key) {
	l := Terrain("")
	for zoom := l.MinZoom; zoom <= l.MaxZoom; zoom++ {
		middle, count := 1<<(zoom-1), 4
		if zoom == l.MaxZoom {
			count = 6
		}
		for i := range count {
			keys = append(keys, terrain.Key{Zoom: zoom, X: middle - 1 + i%2, Y: middle - 1 + i/2})
		}
	}
	return keys
}

// Tiles returns the files of a square.
func Tiles(key terrain.Key) (heights, imagery []byte, err error) {
	layout, side := terrain.Globe(Terrain("").Site), 256
	if key.Zoom > 15 { // the hill is smooth
		side = 128
	}
	pixel := layout.Width(key.Zoom) / float64(side)
	step := math.Exp2(min(math.Floor(math.Log2(pixel/24)), 0)) // finer heights would only add bytes
	heights = terrarium.HeightFunc(func(at vec) float64 { return math.Round(Height(at, pixel)/step) * step }).Tile(layout.Area(key), side)
	var data bytes.Buffer
	err = jpeg.Encode(&data, picture(layout.Area(key), 512), &jpeg.Options{Quality: 72})
	return heights, data.Bytes(), err
}

// Write puts all tiles into a folder.
func Write(folder document.Path) error {
	l := Terrain(folder)
	for _, key := range Squares() {
		heights, imagery, err := Tiles(key)
		for template, data := range map[document.TileSource][]byte{l.Heights: heights, l.Imagery: imagery} {
			file := document.Path(terrain.Fill(template, key)).File()
			if err == nil {
				err = os.MkdirAll(filepath.Dir(file), 0o755)
			}
			if err == nil {
				err = os.WriteFile(file, data, 0o644)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
