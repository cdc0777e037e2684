package scatter

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

// Spot is the ground at a place.
type Spot struct {
	Height float64
	// Slope is in degrees from level.
	Slope float64
	// Fixed is set unless it is terrain.
	Fixed bool
}

// Ground says where a thing would stand at a place, if one can.
type Ground func(place document.Vec2) (Spot, bool)

// Terrain returns the ground of a function that finds the terrain under a point.
func Terrain(under func(document.Vec3) (document.Vec3, bool)) Ground {
	const step = Meter / 2
	return func(place document.Vec2) (Spot, bool) {
		here, ok := under(place.Vec3(0))
		east, hasEast := under(here.Add(document.Vec3{step, 0, 0}))
		north, hasNorth := under(here.Add(document.Vec3{0, step, 0}))
		slope := math.Atan2(math.Hypot(east[2]-here[2], north[2]-here[2]), step)
		return Spot{Height: here[2], Slope: mgl64.RadToDeg(slope)}, ok && hasEast && hasNorth
	}
}

// OpenTerrain returns the terrain that the tables show, but for where a brush stands on it or roofs it over.
func OpenTerrain(t *projection.Tables) Ground {
	const roof = 12 * Meter // what is higher, such as a sky, does not count
	terrain := Terrain(t.TerrainUnder)
	var found []int32
	return func(place document.Vec2) (Spot, bool) {
		spot, ok := terrain(place)
		if !ok {
			return spot, false
		}
		found = t.Brushes.Search(found[:0], func(b document.Box) bool {
			return b.Min[0] <= place[0] && place[0] <= b.Max[0] && b.Min[1] <= place[1] && place[1] <= b.Max[1] &&
				b.Max[2] > spot.Height && b.Min[2] < spot.Height+roof
		})
		if len(found) == 0 {
			return spot, true
		}
		hit, _ := floorUnder(t, place, spot.Height+roof)
		return spot, isTerrain(t, hit)
	}
}

// Floors returns the brushes, patches and raised tiles that the tables show. Where
// floors lie over one another, it has the one that is nearest to a height.
func Floors(t *projection.Tables, height float64) Ground {
	return func(place document.Vec2) (Spot, bool) {
		hit, ok := floorUnder(t, place, height)
		slope := mgl64.RadToDeg(math.Acos(min(math.Abs(hit.Normal[2]), 1)))
		return Spot{Height: hit.Point[2], Slope: slope, Fixed: true}, ok && !isTerrain(t, hit)
	}
}

// GroundAt returns the ground for a stroke that begins at a hit: it keeps to terrain, or to what is built.
// On terrain it leaves the things room beside walls.
func GroundAt(t *projection.Tables, hit pick.Hit, room Room) Ground {
	if isTerrain(t, hit) {
		return ClearOfWalls(OpenTerrain(t), t, room)
	}
	return Floors(t, hit.Point[2]+1)
}

func floorUnder(t *projection.Tables, place document.Vec2, height float64) (pick.Hit, bool) {
	// A Top view works in whole pixels, so it is zoomed in until those are finer than the places of things.
	above := camera.Camera{Kind: camera.Top, Target: place.Vec3(height), Zoom: 16, Scale: 1, Size: image.Pt(2, 2)}
	return pick.View{Tables: t, Camera: above}.Floor(document.Vec2{1, 1}, height)
}

func isTerrain(t *projection.Tables, hit pick.Hit) bool {
	l := t.Layer(hit.ID)
	return l != nil && l.Kind == document.TerrainLayer
}
