// Package gamemodel reads the models of the Quake family of games: MDL, MD2, MD3,
// BSP and SPR. Each comes out as one frame with one skin. It touches no file itself.
package gamemodel

import (
	"fmt"
	"image/color"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/gamefs"
)

// Game gives what a model takes from its game.
type Game struct {
	// Palette returns Quake's 256 colours, or nil if there are none.
	Palette func() color.Palette
	// Skin returns the image that a model means by a name, or "" if there is none.
	Skin func(name string) document.Path
}

// Read returns a model from the content of its file. A skin or a frame that the file
// lacks is taken to be the first, as the games do. Errors start with the file.
func Read(data []byte, chosen gamefs.Model, game Game) (*asset.Model, error) {
	r := &reader{data: data, chosen: chosen, game: game}
	switch signature := string(data[:min(len(data), 4)]); {
	case signature == "IDPO":
		r.mdl()
	case signature == "IDP2":
		r.md2()
	case signature == "IDP3":
		r.md3()
	case signature == "IDSP":
		r.sprite()
	case strings.EqualFold(path.Ext(string(chosen.File)), ".bsp"):
		r.bsp()
	default:
		r.failf("it is not an MDL, MD2, MD3, BSP or SPR model of the Quake family")
	}
	m := r.model()
	if r.err != nil {
		return nil, fmt.Errorf("%s: %w", chosen.File.File(), r.err)
	}
	return m, nil
}
