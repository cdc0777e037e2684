package session

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/snap"
)

// Options are the settings that tools and commands share. Those of one tool belong to that tool.
type Options struct {
	// Grid is the step of the world grid in units, and Snap whether moves keep to it.
	Grid float64
	Snap bool
	// Material is what new brushes are made of.
	Material document.Path
	// TextureLock keeps materials in place on brushes that are moved, turned, flipped or scaled.
	TextureLock bool
	// UVLock makes materials stretch to follow the vertices, edges and faces that are moved.
	UVLock bool
}

// Step returns what edits keep to: the grid, or whole units when snapping is off.
func (o Options) Step() float64 {
	if o.Snap {
		return o.Grid
	}
	return 1
}

// SnapAcross snaps p on the axes across normal, and leaves it on its surface.
func (o Options) SnapAcross(p, normal document.Vec3) document.Vec3 {
	snapped, axis := snap.To(p, o.Step()), snap.MainAxis(normal)
	var slide float64
	for other := range 3 {
		if other != axis {
			slide += (snapped[other] - p[other]) * normal[other]
		}
	}
	snapped[axis] = math.Round((p[axis]-slide/normal[axis])*1024)/1024 + 0
	return snapped
}
