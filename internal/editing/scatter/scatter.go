// Package scatter plants models, sprites and prefabs over an area of an object layer, and erases
// them again. An operation costs what it touches, however many things the level has.
//
// Models and sprites become [document.Scattered] things in the layer's chunks. One on terrain stores
// no height, so it follows the ground. A prefab becomes an ordinary instance, which [FollowGround] moves.
package scatter

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/prefab"
	"fio-editor/undo"
)

const (
	// Meter is the length in units that a brush's metres have: that of a model's file.
	Meter = asset.UnitsPerMetre
	// One call plants at most so many things, or so many if there are prefabs among them.
	maxThings, maxPrefabs = 1 << 20, 2000
	// tries is how many places in a cell are tried before it is left empty for lack of room.
	tries = 4
)

// Brush says what is planted, and how.
type Brush struct {
	// Kinds are chosen from evenly. The layer gets those that it lacks, and keeps its own for the same files.
	Kinds []document.ScatterKind
	// Density is the things on 100 m². Planting again fills up to it, and no further.
	Density float64
	// Spacing is the metres that a new thing keeps from others of these kinds, and from all that are solid.
	Spacing float64
	// Things stand only on ground that is between these slopes, in degrees.
	MinSlope, MaxSlope float64
	// Turn is the range of their yaw, in degrees around east.
	Turn               float64
	MinScale, MaxScale float64
	// Seed decides all that is random.
	Seed uint64
	// Prefabs reads those among the kinds.
	Prefabs func(document.Path) (*prefab.Prefab, error)
}

// NewBrush returns a brush for an open wood, with no kinds.
func NewBrush() Brush {
	return Brush{Density: 3, Spacing: 2.5, MaxSlope: 35, Turn: 360, MinScale: 0.8, MaxScale: 1.25}
}

// Area is a part of the world, seen from above.
type Area struct {
	Min, Max document.Vec2
	// Holds says which points between the corners belong to it.
	Holds func(document.Vec2) bool
}

// Disc returns the area within a radius of a point.
func Disc(center document.Vec2, radius float64) Area { return Capsule(center, center, radius) }

// Capsule returns the area within a radius of the way between two points.
func Capsule(from, to document.Vec2, radius float64) Area {
	way := to.Sub(from)
	return Area{
		Min: document.Vec2{min(from[0], to[0]) - radius, min(from[1], to[1]) - radius},
		Max: document.Vec2{max(from[0], to[0]) + radius, max(from[1], to[1]) + radius},
		Holds: func(p document.Vec2) bool {
			share := min(max(p.Sub(from).Dot(way)/max(way.LenSqr(), 1e-9), 0), 1)
			return from.Add(way.Mul(share)).Sub(p).LenSqr() <= radius*radius
		},
	}
}

// chunks returns the first and last chunk that a, grown by a margin, reaches on a layer with an origin.
func (a Area) chunks(origin document.Vec3, margin float64) (first, last document.ChunkPos) {
	grow := document.Vec2{margin, margin}
	first, _ = document.LocateScattered(a.Min.Sub(grow).Sub(origin.Vec2()))
	last, _ = document.LocateScattered(a.Max.Add(grow).Sub(origin.Vec2()))
	return first, last
}

// planter is one call of [Plant].
type planter struct {
	Brush
	tx     *undo.Tx
	layer  document.ID
	origin document.Vec3
	area   Area
	ground Ground
	// cell is the side of the squares that get one thing each.
	cell   float64
	others *neighbors
	source rand.PCG
	random *rand.Rand
	added  map[document.ChunkPos][]document.Scattered
}

// Plant fills an area of an object layer up to a brush's density, and returns how many things it has added.
func Plant(tx *undo.Tx, layer document.ID, b Brush, area Area, ground Ground) (count int) {
	p := &planter{
		Brush: b, tx: tx, layer: layer, area: area, ground: ground,
		cell: 10 * Meter / math.Sqrt(b.Density), added: map[document.ChunkPos][]document.Scattered{},
	}
	p.random = rand.New(&p.source)
	tx.Fail(p.check())
	if tx.Err() != nil {
		return 0
	}
	l := tx.Level().Layer(layer)
	p.Kinds, p.origin = asOnLayer(l, b.Kinds), tx.Level().Placement(l).Origin
	p.others = gatherNeighbors(tx.Level(), p.Kinds, area, p.cell, b.Spacing*Meter)
	first, last := cellOf(area.Min, p.cell), cellOf(area.Max, p.cell)
	for y := first.Y; y <= last.Y && tx.Err() == nil; y++ {
		for x := first.X; x <= last.X; x++ {
			if p.plantCell(x, y) {
				count++
			}
		}
	}
	if count > 0 {
		addKinds(tx, layer, p.Kinds)
	}
	for at, things := range p.added {
		tx.SetChunk(layer, at, document.ChunkOfScattered(append(things, thingsIn(tx.Level(), layer, at)...)))
	}
	return count
}

func (p *planter) check() error {
	most := maxThings
	for _, k := range p.Kinds {
		if k.Type == document.ScatterPrefab {
			most = maxPrefabs
		}
	}
	size := p.area.Max.Sub(p.area.Min)
	switch l := p.tx.Level().Layer(p.layer); {
	case l == nil || l.Kind != document.ObjectLayer:
		return errors.New("things can be scattered only on object layers")
	case len(p.Kinds) == 0:
		return errors.New("choose what to scatter in the Models panel")
	case !(p.Density > 0 && p.MinScale > 0 && p.MaxScale > 0):
		return errors.New("the density and the scales must be above 0")
	case !(p.area.Min.Len() < document.WorldLimit && p.area.Max.Len() < document.WorldLimit):
		return errors.New("that is past the edge of the world")
	case size[0]*size[1]/(p.cell*p.cell) > float64(most):
		return fmt.Errorf("that would scatter more than %d at once; use a smaller brush or a lower density", most)
	}
	return nil
}

// plantCell puts a thing somewhere in a cell that has none. Where that is depends on the seed
// and the cell alone, so it does not matter how a stroke is cut into dabs.
func (p *planter) plantCell(x, y int) bool {
	p.source.Seed(p.Seed, uint64(x)*0x9e3779b97f4a7c15^uint64(y)*0xbf58476d1ce4e5b9)
	p.source.Seed(p.source.Uint64(), p.source.Uint64())
	for range tries {
		// The place is rounded as it will be stored, so that the spacing holds exactly.
		wanted := document.Vec2{float64(x) + p.random.Float64(), float64(y) + p.random.Float64()}.Mul(p.cell)
		at, thing := document.LocateScattered(wanted.Sub(p.origin.Vec2()))
		place := thing.Place(at).Add(p.origin.Vec2())
		if !p.area.Holds(place) {
			return false
		}
		spot, ok := p.ground(place)
		if !ok || spot.Slope < p.MinSlope || spot.Slope > p.MaxSlope || p.others.fills(place, spot) {
			return false
		}
		if !p.others.crowds(place, spot) {
			p.others.add(place, spot, true)
			p.put(at, thing, spot)
			return true
		}
	}
	return false
}

func (p *planter) put(at document.ChunkPos, thing document.Scattered, spot Spot) {
	kind := p.Kinds[p.random.IntN(len(p.Kinds))]
	scale := p.MinScale + p.random.Float64()*(p.MaxScale-p.MinScale)
	thing.Kind = kind.Key
	thing.Turn = uint8(int(math.Round((p.random.Float64() - 0.5) * p.Turn * 256 / 360)))
	thing.Size = int8(min(max(math.Round(32*math.Log2(scale)), math.MinInt8), math.MaxInt8))
	if spot.Fixed {
		thing.Fixed, thing.Z = true, float32(spot.Height-p.origin[2])
	}
	if kind.Type == document.ScatterPrefab {
		p.putPrefab(kind, thing, thing.Place(at).Add(p.origin.Vec2()).Vec3(spot.Height))
		return
	}
	p.added[at] = append(p.added[at], thing)
}

func thingsIn(level *document.Level, layer document.ID, at document.ChunkPos) []document.Scattered {
	if chunk := level.Chunk(layer, at); chunk != nil {
		return chunk.Scattered
	}
	return nil
}
