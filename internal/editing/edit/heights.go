package edit

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/undo"
)

// Stack lists the visible tile layers whose cells lie exactly on those of layer,
// itself included, first drawn first.
func Stack(level *document.Level, layer *document.Layer) []*document.Layer {
	own := level.Placement(layer)
	var stack []*document.Layer
	for _, l := range level.Layers() {
		if l.ID == layer.ID {
			stack = append(stack, l)
		} else if p := level.Placement(l); l.Kind == document.TileLayer && !p.Hidden && l.Grid == layer.Grid &&
			l.HeightStep == layer.HeightStep && p.Plane == own.Plane && p.Origin == own.Origin && p.Parallax == own.Parallax {
			stack = append(stack, l)
		}
	}
	return stack
}

// Ground returns the function that gives the height at which paint lands on a
// layer: that of the cell it replaces, or else of the nearest tile beneath. It
// need not see what is painted after the call.
func Ground(level *document.Level, layer *document.Layer) func(image.Point) int {
	var stack []reader
	for _, id := range beneath(level, layer) {
		stack = append(stack, reader{level: level, layer: id})
	}
	return func(p image.Point) int {
		for i := len(stack) - 1; i >= 0; i-- {
			if c := stack[i].at(p); !c.Empty() {
				return c.Height()
			}
		}
		return 0
	}
}

// beneath lists the layers of a tile layer's stack up to itself.
func beneath(level *document.Level, layer *document.Layer) (ids []document.ID) {
	if layer.Kind != document.TileLayer {
		return nil
	}
	for _, l := range Stack(level, layer) {
		ids = append(ids, l.ID)
		if l.ID == layer.ID {
			break
		}
	}
	return ids
}

// SetHeight puts the cell at p of the first of layers at a height, and moves the
// cells of the other layers by as much. Empty cells have no height.
func SetHeight(tx *undo.Tx, layers []*document.Layer, p image.Point, height int) {
	level := tx.Level()
	own := level.Cell(layers[0].ID, p)
	if own.Empty() {
		return
	}
	for _, l := range layers {
		if c := level.Cell(l.ID, p); !c.Empty() {
			tx.SetCell(l.ID, p, c.WithHeight(c.Height()+height-own.Height()))
		}
	}
}

// SmoothHeight returns the mean height of the cell at p and the painted cells around it.
func SmoothHeight(level *document.Level, layer *document.Layer, p image.Point) int {
	sum, count := 0, 0
	for _, n := range Disc(layer.Grid, p, 3) {
		if c := level.Cell(layer.ID, n); !c.Empty() {
			sum, count = sum+c.Height(), count+1
		}
	}
	return int(math.Round(float64(sum) / float64(max(count, 1))))
}
