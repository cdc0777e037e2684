package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
)

const (
	// ScatterSquare is the side, in units, of the ground that one chunk of an object layer covers.
	ScatterSquare = 2048
	// ScatterSteps is how many places a [Scattered] can have along that side.
	ScatterSteps = 8192
	// MaxScatterKinds is the most kinds that a layer can have.
	MaxScatterKinds = 256
)

// ScatterType says what a [ScatterKind] shows.
type ScatterType uint8

// The types of scattered thing.
const (
	ScatterModel  ScatterType = iota
	ScatterSprite             // an upright picture that faces the camera
	// ScatterPrefab is placed as ordinary instances on the layer, so no [Scattered] is of such a kind.
	ScatterPrefab
)

// ScatterKind is one sort of thing that is scattered on an object layer, such as a pine.
type ScatterKind struct {
	// Key is how a [Scattered] names it. It is not 0, and no two kinds of a layer share one.
	Key  uint32
	Type ScatterType
	File Path
	// Scale multiplies the size of all things of the kind.
	Scale float64
	// Solid, if both are above zero, is the width and the height of the upright box with which a
	// thing blocks the way, such as a tree's trunk. It is scaled as the thing is.
	Solid Vec2
	// Distance is how far away its things are still drawn. With 0, that follows from their size.
	Distance float64
}

// IsSolid reports whether things of the kind block the way.
func (k ScatterKind) IsSolid() bool { return k.Solid[0] > 0 && k.Solid[1] > 0 }

// Scattered is one thing in a chunk of an object layer. It has no ID and no fields, which is why
// a level can hold so many.
type Scattered struct {
	Kind uint32 // the Key of one of the layer's kinds
	// X and Y count steps east and north from the chunk's south-west corner, below [ScatterSteps].
	X, Y uint16
	// Turn is its yaw, in 256ths of a circle.
	Turn uint8
	// Size is its scale as a logarithm: 0 is 1, and each 32 double it.
	Size int8
	// Fixed makes it stand Z above the layer's origin, as on a brush. Otherwise it stands
	// on the terrain, however high that is, and Z is 0.
	Fixed bool
	Z     float32
}

// LocateScattered returns the chunk that holds a point, measured east and north from the
// layer's origin, and a thing that stands there.
func LocateScattered(p Vec2) (ChunkPos, Scattered) {
	const perUnit = ScatterSteps / ScatterSquare
	x, y := int64(math.Floor(p[0]*perUnit)), int64(math.Floor(p[1]*perUnit))
	thing := Scattered{X: uint16(x & (ScatterSteps - 1)), Y: uint16(y & (ScatterSteps - 1))}
	return ChunkPos{X: int32((x - int64(thing.X)) / ScatterSteps), Y: int32((y - int64(thing.Y)) / ScatterSteps)}, thing
}

// Place is the inverse of [LocateScattered].
func (s Scattered) Place(at ChunkPos) Vec2 {
	const step = float64(ScatterSquare) / ScatterSteps
	return Vec2{float64(at.X)*ScatterSquare + float64(s.X)*step, float64(at.Y)*ScatterSquare + float64(s.Y)*step}
}

// Yaw returns where s faces: degrees counter-clockwise from east, seen from above.
func (s Scattered) Yaw() float64 { return float64(s.Turn) * 360 / 256 }

// Scale returns how much larger s is than its kind.
func (s Scattered) Scale() float64 { return math.Exp2(float64(s.Size) / 32) }

// Compare gives the order of things in a chunk: by kind, and then from south to north.
func (s Scattered) Compare(o Scattered) int {
	if s.Kind != o.Kind {
		return cmp.Compare(s.Kind, o.Kind)
	}
	return cmp.Or(cmp.Compare(s.rank(), o.rank()), cmp.Compare(s.Z, o.Z))
}

func (s Scattered) rank() uint64 {
	rank := uint64(s.Y)<<40 | uint64(s.X)<<24 | uint64(s.Turn)<<16 | uint64(uint8(s.Size))<<8
	if s.Fixed {
		rank++
	}
	return rank
}

// ChunkOfScattered returns the chunk that holds some things, or nil for none. It sorts the list, and keeps it.
func ChunkOfScattered(things []Scattered) *Chunk {
	if len(things) == 0 {
		return nil
	}
	slices.SortFunc(things, Scattered.Compare)
	return &Chunk{Scattered: slices.Compact(things)}
}

// SameKind returns how many things at the start of a sorted list are of one kind.
func SameKind(things []Scattered) int {
	return sort.Search(len(things), func(i int) bool { return things[i].Kind != things[0].Kind })
}

// ScatterKind returns the kind that has a key.
func (l *Layer) ScatterKind(key uint32) (ScatterKind, bool) {
	for _, k := range l.Scatter {
		if k.Key == key {
			return k, true
		}
	}
	return ScatterKind{}, false
}

func (l *Layer) checkScatter() error {
	if len(l.Scatter) > MaxScatterKinds {
		return fmt.Errorf("it scatters %d kinds of thing, and %d is the most", len(l.Scatter), MaxScatterKinds)
	}
	within := func(v, most float64) bool { return v >= 0 && v <= most }
	taken := map[uint32]bool{0: true}
	for _, k := range l.Scatter {
		switch {
		case taken[k.Key]:
			return fmt.Errorf("the key of the scattered %s is 0, or is used twice", k.File.Base())
		case k.Type > ScatterPrefab:
			return fmt.Errorf("the scattered %s is of no known type", k.File.Base())
		case k.Scale < 0.001 || !within(k.Scale, 1000):
			return fmt.Errorf("the scale of the scattered %s, %g, is not between 0.001 and 1000", k.File.Base(), k.Scale)
		case !within(k.Solid[0], MaxCellSize) || !within(k.Solid[1], MaxCellSize):
			return fmt.Errorf("the solid part of the scattered %s is not between 0 and %d units a side", k.File.Base(), MaxCellSize)
		case !within(k.Distance, WorldLimit):
			return fmt.Errorf("the scattered %s cannot have a draw distance of %g", k.File.Base(), k.Distance)
		}
		taken[k.Key] = true
	}
	return nil
}
