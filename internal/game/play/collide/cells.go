package collide

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// cells reads tile and value layers where they are asked about, so that painting
// needs no rebuilding.
type cells struct {
	frame  Frame
	wall   float64 // how far a solid cell rises above its floor
	level  *document.Level
	edits  CellEdits
	layers []*layer
	ground []Convex
	// work counts the cells that have been looked at, and some more for each question.
	work int64
}

type layer struct {
	*document.Layer
	place document.Placement
	// faceOn is set when a 2D controller looks straight at it.
	faceOn bool
	// fence is the volume of each cell beyond the bounds, if they hold the player in.
	fence []Convex
	// reach is how far a tile's shapes can lie outside its cell.
	reach float64
	// volumes holds each kind of cell that has been met, measured from the cell's corner.
	volumes map[document.Cell][]Convex
	recent  *recentCells // nil until it is needed
}

// HasCollision reports whether a layer has cells that can act on a player.
// The values of a layer with the class rules_only do not: they only feed its rules.
func HasCollision(l *document.Layer) bool {
	return l.Kind.HasCells() && (l.Kind != document.ValueLayer || l.Class != "rules_only")
}

func (c *cells) reset(level *document.Level, ground bool) {
	c.level = level
	c.layers = nil
	c.ground = nil
	if ground {
		c.ground = []Convex{NewBox(Box{Min: Vec3{-1e12, -1e12, -Deep}, Max: Vec3{1e12, 1e12, 0}}, Solid)}
	}
	fenced := false
	largest, overhang := shapedTiles(level)
	for _, o := range level.Layers() {
		l := &layer{Layer: o, place: level.Placement(o), volumes: map[document.Cell][]Convex{}}
		if !HasCollision(o) || l.place.Parallax != (document.Vec2{1, 1}) {
			continue
		}
		l.faceOn = c.frame.Controller != document.FirstPerson && o.Plane == c.frame.Plane
		l.reach = min(max(largest-float64(min(o.Grid.Cell.X, o.Grid.Cell.Y)), 0)+overhang, 16*float64(o.Grid.Cell.X))
		if l.faceOn && !fenced && !o.Bounds.Empty() && o.Bounds == level.Settings().Bounds {
			l.fence, fenced = c.frame.Prisms(Vec3{}, l.outline(1), true, o.Plane, -Deep, Deep, Solid), true
		}
		c.layers = append(c.layers, l)
	}
}

// shapedTiles returns the size of the largest tile that has shapes, and how far any shape sticks out of its tile.
func shapedTiles(level *document.Level) (largest, overhang float64) {
	for _, sheet := range level.Sheets() {
		if set := level.Tileset(sheet.Key); set != nil {
			for _, t := range set.Tiles {
				if t.Collision == document.ShapedSolid {
					size := TileSize(set, t.ID)
					largest = max(largest, max(size[0], size[1])+set.Offset.Len())
					overhang = max(overhang, stickOut(t.Shapes, size)+set.Offset.Len())
				}
			}
		}
	}
	return largest, overhang
}

func stickOut(shapes []document.TileShape, size document.Vec2) (far float64) {
	for _, s := range shapes {
		for _, p := range s.Shape.Outline() {
			p = mgl64.Rotate2D(mgl64.DegToRad(s.Roll)).Mul2x1(p).Add(s.Pos)
			far = max(far, -p[0], -p[1], p[0]-size[0], p[1]-size[1])
		}
	}
	return far
}

func (c *cells) lowest() float64 {
	lowest := math.Inf(1)
	for _, l := range c.layers {
		if used := c.level.UsedBounds(l.ID).Union(l.Bounds); !used.Empty() {
			_, far := l.Grid.Extent(used)
			lowest = min(lowest, c.frame.FromWorld(l.place.ToWorld(far))[2])
		}
	}
	return lowest
}

func (c *cells) at(l *layer, p image.Point, b border) []Convex {
	if l.fence != nil && !p.In(l.Bounds) {
		if c.frame.Controller == document.Platformer && p.X >= l.Bounds.Min.X && p.X < l.Bounds.Max.X {
			return nil // open to the sky, and to pits
		}
		if c.opens(l, p, b) {
			return nil
		}
		return l.fence
	}
	cell := c.edits.Cell(c.level, l.ID, p)
	if cell.Empty() {
		return nil
	}
	volumes, known := l.volumes[cell]
	if !known {
		volumes = c.volumes(l, cell)
		l.volumes[cell] = volumes
	}
	return volumes
}

// Work returns a measure of all that it has been asked so far, which is the same on every machine.
func (w *World) Work() int64 { return w.cells.work }

// riseAt returns how high the ground is that an angled picture shows at p.
func (c *cells) riseAt(p Vec3) (rise float64) {
	const tallest = 256 // steps
	for _, l := range c.layers {
		for h := tallest; l.faceOn && l.HeightStep > 0 && float64(h)*l.HeightStep > rise; h-- {
			lift := float64(h) * l.HeightStep
			if c.edits.Cell(c.level, l.ID, l.Grid.CellAt(l.place.ToPicture(p).Add(document.Vec2{0, lift}))).Height() == h {
				rise = lift
			}
		}
	}
	return rise
}
