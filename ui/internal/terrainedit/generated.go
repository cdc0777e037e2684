package terrainedit

import (
	"math"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// newGround is what the dialog asks about terrain that has no source, in metres.
type newGround struct {
	size, hillHeight, hillWidth float64
	seed                        int
}

// The spacing of generated heights, and the heights of black and white that put flat ground at 0.
const (
	generatedSpacing = 2
	flatBlack        = -25
	flatWhite        = 100
)

func newGroundOf(d document.TerrainDataset) newGround {
	g := newGround{size: 512, hillHeight: 40, hillWidth: 120, seed: 1}
	if d.IsGenerated() {
		g.size = float64(d.Generated.Side) * d.Spacing
	}
	if d.IsGenerated() && d.Generated.HillWidth > 0 {
		g.hillHeight = d.White - d.Black
		g.hillWidth = d.Generated.HillWidth
		g.seed = d.Generated.Seed
	}
	return g
}

func (g *newGround) addRows(f *kit.Form, hilly bool) {
	f.Number("Size in metres", kit.Bind(&g.size), kit.Range{Min: 16, Max: document.MaxGeneratedSide * generatedSpacing, Step: 64}).
		Help("The side of the square. Its middle lies at the origin")
	if !hilly {
		return
	}
	f.Number("Height of hills", kit.Bind(&g.hillHeight), kit.Range{Min: 1, Max: 9000, Step: 5}).
		Help("Metres from the lowest valley to the highest top")
	f.Number("Width of hills", kit.Bind(&g.hillWidth), kit.Range{Min: 8, Max: 1e5, Step: 10}).Help("In metres, roughly")
	f.Number("Seed", kit.Float(kit.Bind(&g.seed)), kit.Range{Max: 1e9, Whole: true}).Help("Each number gives other hills")
}

// applyTo gives a dataset these heights, and leaves its pictures alone.
func (g *newGround) applyTo(d *document.TerrainDataset, hilly bool) {
	// An even side keeps the hills in place when the size changes.
	d.Generated = document.GeneratedHeights{Side: 2 * int(math.Round(g.size/generatedSpacing/2))}
	d.Spacing = generatedSpacing
	d.Black, d.White = flatBlack, flatWhite
	if hilly {
		d.Generated.HillWidth, d.Generated.Seed = g.hillWidth, g.seed
		d.Black, d.White = 0, g.hillHeight
	}
}
