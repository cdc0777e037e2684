package tool

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/camera"
)

// DragMode says where a drag may go.
type DragMode uint8

// The modes.
const (
	OnPlaneOrNormal DragMode = iota // along the normal while Alt is held in a view that is not flat
	OnPlane
	OnNormal
)

// Drag follows the pointer on a plane or along its normal.
type Drag struct {
	Start, Normal document.Vec3

	mode    DragMode
	d       document.Vec3
	last    document.Vec3 // where the pointer met the plane or the line
	lifting bool
}

// NewDrag starts to follow a pointer from a place on a plane.
func NewDrag(p Pointer, start, normal document.Vec3, mode DragMode) Drag {
	g := Drag{Start: start, Normal: normal, mode: mode}
	g.begin(p)
	return g
}

func (g *Drag) lifts(p Pointer) bool {
	return g.mode == OnNormal || g.mode == OnPlaneOrNormal && p.Has(Alt) && !p.View.Camera.Kind.Flat()
}

func (g *Drag) begin(p Pointer) {
	g.lifting = g.lifts(p)
	g.last, _ = g.meet(p)
}

func (g *Drag) meet(p Pointer) (document.Vec3, bool) {
	cam, at := p.View.Camera, g.Start.Add(g.d)
	normal := g.Normal
	if g.lifting {
		sight := mark.LineOfSight(cam, g.Start)
		toward := sight.Dot(g.Normal)
		if math.Abs(toward) > 0.95 { // a line seen end-on: down the screen is towards the eye
			return g.Start.Sub(g.Normal.Mul(math.Copysign(1, toward) * p.Pos[1] / cam.PixelsPerUnit(g.Start))), true
		}
		normal = sight.Sub(g.Normal.Mul(toward))
	}
	hit, ok := cam.Ray(p.Pos).HitPlane(at, normal)
	// Near the horizon a pixel is any distance.
	if !ok || cam.PixelsPerUnit(hit) < cam.PixelsPerUnit(g.Start)/64 {
		return at, false
	}
	return hit, true
}

// Update returns the displacement since the drag began.
func (g *Drag) Update(p Pointer) document.Vec3 {
	if g.lifting != g.lifts(p) {
		g.begin(p)
	}
	if hit, ok := g.meet(p); ok {
		step := hit.Sub(g.last)
		rise := g.Normal.Mul(step.Dot(g.Normal))
		g.last = hit
		if g.lifting {
			g.d = g.d.Add(rise)
		} else {
			g.d = g.d.Add(step.Sub(rise))
		}
	}
	return g.d
}

// FineStep returns the step of a move that does not snap: whole units, or a
// power of two below one where a pixel is less than a unit.
func FineStep(cam camera.Camera, at document.Vec3) float64 {
	return min(1, math.Exp2(math.Ceil(math.Log2(4/cam.PixelsPerUnit(at)))))
}

// WorkNormal returns the normal of the plane on which things are dragged in a view.
func WorkNormal(level *document.Level, cam camera.Camera) document.Vec3 {
	if cam.Kind.Flat() {
		_, _, forward := cam.Basis()
		return forward.Mul(-1)
	}
	return level.Settings().Plane.Normal()
}
