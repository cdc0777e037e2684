// Package terrarium makes tiles of heights, for examples and tests.
package terrarium

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// HeightFunc gives the height of each place.
type HeightFunc func(at document.Vec2) float64

// Tile returns the PNG file of a square, with so many pixels a side.
func (r HeightFunc) Tile(area terrain.Area, side int) []byte {
	m, pixel := image.NewNRGBA(image.Rect(0, 0, side, side)), (area.Max[0]-area.Min[0])/float64(side)
	for y := range side {
		for x := range side {
			at := document.Vec2{area.Min[0] + (float64(x)+0.5)*pixel, area.Max[1] - (float64(y)+0.5)*pixel}
			n := int(math.Round((r(at) + 32768) * 256))
			m.SetNRGBA(x, y, color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 255})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, m) // a buffer takes every write
	return file.Bytes()
}

// KeyOf reads the square from a name that ends in Z/X/Y and an extension.
func KeyOf(name string) (k terrain.Key, err error) {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	_, err = fmt.Sscan(strings.Join(parts[max(len(parts)-3, 0):], " "), &k.Zoom, &k.X, &k.Y)
	return k, err
}

// Files returns a way to read every tile of a dataset, each with so many pixels a side, by any name that [KeyOf] takes.
func (r HeightFunc) Files(dataset document.TerrainDataset, side int) func(document.Path) ([]byte, error) {
	layout := terrain.Globe(dataset)
	return func(name document.Path) ([]byte, error) {
		key, err := KeyOf(string(name))
		if err != nil {
			return nil, err
		}
		return r.Tile(layout.Area(key), side), nil
	}
}
