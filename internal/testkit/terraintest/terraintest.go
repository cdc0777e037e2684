// Package terraintest makes up terrain for tests.
package terraintest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"net/http"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/terrarium"
)

// Terrain has a tile for every square of a dataset, made when it is asked for.
type Terrain struct {
	Dataset document.TerrainDataset
	// Height takes metres east and north. Side is that of a tile in pixels.
	Height func(document.Vec2) float64
	Side   int
	// Paint, if set, is the colour of a tile of imagery, and Lacks says which tiles are missing.
	Paint func(terrain.Key) color.NRGBA
	Lacks func(terrain.ID) bool
}

// New returns terrain with small tiles, whose files are under the folder "/heights".
func New(minZoom, maxZoom int, height func(document.Vec2) float64) *Terrain {
	return &Terrain{
		Dataset: document.TerrainDataset{
			Heights: "/heights/{z}/{x}/{y}.png", Latitude: 46.3, Longitude: 7.9, MinZoom: minZoom, MaxZoom: maxZoom, Spacing: 1,
		},
		Height: height, Side: 32,
	}
}

// Hills are between 200 and 1,800 m high, and have shapes of every size.
func Hills(at document.Vec2) float64 {
	return 1000 + 600*math.Sin(at[0]/3100)*math.Cos(at[1]/2300) + 170*math.Sin(at[0]/410+at[1]/630) + 30*math.Cos(at[0]/47-at[1]/71)
}

// Read is a [terrain.Sources.Read] for paths of the form /CHANNEL/Z/X/Y.png.
func (l *Terrain) Read(p document.Path) ([]byte, error) {
	var id terrain.ID
	var channel string
	_, err := fmt.Sscanf(strings.ReplaceAll(string(p), "/", " "), " %s %d %d %d.png", &channel, &id.Zoom, &id.X, &id.Y)
	for id.Channel < terrain.Channels-1 && id.Channel.String() != channel {
		id.Channel++
	}
	if err != nil || l.Lacks != nil && l.Lacks(id) {
		return nil, fmt.Errorf("%s: %w", p, fs.ErrNotExist)
	}
	if layout := terrain.Globe(l.Dataset); id.Channel == terrain.Heights {
		return terrarium.HeightFunc(l.Height).Tile(layout.Area(id.Key), l.Side), nil
	}
	m := image.NewNRGBA(image.Rect(0, 0, l.Side, l.Side))
	for i := range l.Side * l.Side {
		m.SetNRGBA(i%l.Side, i/l.Side, l.Paint(id.Key))
	}
	return PNG(m), nil
}

// ServeHTTP answers for the same paths.
func (l *Terrain) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if data, err := l.Read(document.Path(r.URL.Path)); err != nil {
		http.NotFound(w, r)
	} else {
		_, _ = w.Write(data) // the client may have gone
	}
}

// PNG returns the file of a picture that has pixels.
func PNG(m image.Image) []byte {
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, m) // a buffer takes all
	return file.Bytes()
}
