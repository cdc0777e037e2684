// Package terrain streams elevation and imagery of any size from pyramids of tiles. A [Pyramid]
// reads the tiles of a dataset, a [Streamer] keeps those that views need, and a
// [Heightfield] gives play the same heights at every run.
//
// Places are metres east and north of the layer's origin, and heights are metres
// above the sea; [Rendering] takes both into the world. The package is free of GL.
package terrain

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// circumference is that of the equator in Web Mercator, in metres.
const circumference = 40075016.686

// Key names a square of the quadtree. X runs east, on round the globe, and Y south.
type Key struct{ Zoom, X, Y int }

func (k Key) String() string { return fmt.Sprintf("%d/%d/%d", k.Zoom, k.X, k.Y) }

// At returns the key of a lower zoom that holds k.
func (k Key) At(zoom int) Key { return Key{zoom, k.X >> (k.Zoom - zoom), k.Y >> (k.Zoom - zoom)} }

func (k Key) child(i int) Key { return Key{k.Zoom + 1, 2*k.X + i&1, 2*k.Y + i>>1} }

// Area is a rectangle from its south-west corner to its north-east one.
type Area struct{ Min, Max document.Vec2 }

// Around returns the area that reaches so far each way from a place.
func Around(at, reach document.Vec2) Area { return Area{at.Sub(reach), at.Add(reach)} }

// Holds reports whether a place is in a or on its edge.
func (a Area) Holds(at document.Vec2) bool {
	return at[0] >= a.Min[0] && at[0] <= a.Max[0] && at[1] >= a.Min[1] && at[1] <= a.Max[1]
}

// Within returns the part of a that lies in b, and whether there is any.
func (a Area) Within(b Area) (Area, bool) {
	for i := range 2 {
		a.Min[i], a.Max[i] = max(a.Min[i], b.Min[i]), min(a.Max[i], b.Max[i])
	}
	return a, a.Min[0] < a.Max[0] && a.Min[1] < a.Max[1]
}

func (a Area) distance(at document.Vec2) float64 {
	return math.Hypot(max(a.Min[0]-at[0], at[0]-a.Max[0], 0), max(a.Min[1]-at[1], at[1]-a.Max[1], 0))
}

// Layout says where the squares of a pyramid lie. The globe is flat, and true to
// scale at the dataset's latitude.
type Layout struct {
	// Corner is the north-west one of the square 0/0/0, and Side its length.
	Corner           document.Vec2
	Side             float64
	MinZoom, MaxZoom int
	// Extent is where there can be terrain.
	Extent Area
	// Single is set for a heightmap.
	Single bool
}

// mercator returns a place's share of the way across and down the world's square.
func mercator(latitude, longitude float64) (x, y float64) {
	return (longitude + 180) / 360, (1 - math.Asinh(math.Tan(mgl64.DegToRad(latitude)))/math.Pi) / 2
}

// Globe returns the layout of a dataset whose heights are tiles.
func Globe(dataset document.TerrainDataset) Layout {
	x, y := mercator(dataset.Latitude, dataset.Longitude)
	side := circumference * math.Cos(mgl64.DegToRad(dataset.Latitude))
	return Layout{
		Corner: document.Vec2{-x * side, y * side}, Side: side, MinZoom: dataset.MinZoom, MaxZoom: dataset.MaxZoom,
		Extent: Area{document.Vec2{-side / 2, (y - 1) * side}, document.Vec2{side / 2, y * side}},
	}
}

// Degrees returns the latitude and longitude of a place on a [Globe].
func (l *Layout) Degrees(at document.Vec2) (latitude, longitude float64) {
	x, y := l.share(0, at)
	return mgl64.RadToDeg(math.Atan(math.Sinh(math.Pi * (1 - 2*y)))), (x-math.Floor(x))*360 - 180
}

// Width returns the side of a square at a zoom.
func (l *Layout) Width(zoom int) float64 { return math.Ldexp(l.Side, -zoom) }

// Area returns where a square lies.
func (l *Layout) Area(k Key) Area {
	w := l.Width(k.Zoom)
	x, y := float64(k.X), float64(k.Y)
	return Area{l.Corner.Add(document.Vec2{x * w, -(y + 1) * w}), l.Corner.Add(document.Vec2{(x + 1) * w, -y * w})}
}

// share returns a place in squares of a zoom, east and south of the corner.
func (l *Layout) share(zoom int, at document.Vec2) (x, y float64) {
	w := l.Width(zoom)
	return (at[0] - l.Corner[0]) / w, (l.Corner[1] - at[1]) / w
}

// Locate returns the square of a zoom that holds a place, and the share of the way across and down it.
func (l *Layout) Locate(zoom int, at document.Vec2) (k Key, u, v float64) {
	x, y := l.share(zoom, at)
	k = Key{zoom, int(math.Floor(x)), int(math.Floor(y))}
	return k, x - float64(k.X), y - float64(k.Y)
}

// Cover returns the north-west and the south-east square of a zoom that an area
// reaches into, and false if it is outside the extent.
func (l *Layout) Cover(zoom int, a Area) (first, last Key, ok bool) {
	a, ok = a.Within(l.Extent)
	first, _, _ = l.Locate(zoom, document.Vec2{a.Min[0], a.Max[1]})
	x, y := l.share(zoom, document.Vec2{a.Max[0], a.Min[1]})
	first.Y = max(first.Y, 0) // against rounding at the poles
	return first, Key{zoom, int(math.Ceil(x)) - 1, min(int(math.Ceil(y)), 1<<zoom) - 1}, ok
}

// Rendering is how a terrain stands in the world. Changing it loads nothing.
type Rendering struct {
	Origin                                         document.Vec3
	UnitsPerMeter, Datum, HeightScale, NormalScale float64
}

// RenderingOf returns that of a terrain whose layer is at origin.
func RenderingOf(l document.TerrainSettings, origin document.Vec3) Rendering {
	return Rendering{origin, l.UnitsPerMeter, l.Datum, l.HeightScale, l.NormalScale}
}

// Rise returns the units that a metre of height takes.
func (r *Rendering) Rise() float64 { return r.UnitsPerMeter * r.HeightScale }

// ToWorld returns the world position of a place and a height.
func (r *Rendering) ToWorld(at document.Vec2, height float64) document.Vec3 {
	return r.Origin.Add(at.Mul(r.UnitsPerMeter).Vec3((height - r.Datum) * r.Rise()))
}

// Place returns the place under a world position.
func (r *Rendering) Place(p document.Vec3) document.Vec2 {
	return p.Sub(r.Origin).Vec2().Mul(1 / r.UnitsPerMeter)
}
