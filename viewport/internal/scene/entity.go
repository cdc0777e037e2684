package scene

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

const (
	// MaxIcon is the greatest size of an icon, in points. The least is minIcon, and
	// falls towards tinyIcon in a level with more than fewIcons, which would smother it.
	MaxIcon           = 40
	minIcon, tinyIcon = 18, 4
	fewIcons          = 40
	// MaxIconPull is less than a thin wall, so that icons do not show through one.
	MaxIconPull = 8
)

func leastIcon(icons int) float64 {
	return min(max(minIcon*math.Sqrt(fewIcons/float64(max(icons, 1))), tinyIcon), minIcon)
}

// Card is a [projection.Card] in the world.
type Card struct{ Corner, U, V document.Vec3 }

// Corners returns its corners in order around it.
func (c Card) Corners() [4]document.Vec3 {
	return [4]document.Vec3{c.Corner, c.Corner.Add(c.U), c.Corner.Add(c.U).Add(c.V), c.Corner.Add(c.V)}
}

// Lies reports whether the sprites of a layer lie in its plane. Otherwise they
// stand on their anchors and face the eye.
func (v *View) Lies(l *projection.Layer) bool {
	return v.FaceOn(l.Plane) || l.Plane == document.Wall && !v.EdgeOn(l.Plane)
}

// Position returns where an entity appears, parallax included.
func (v *View) Position(slot int32) document.Vec3 {
	if !v.Parallax {
		return v.Entities.Pos[slot]
	}
	return v.Entities.Pos[slot].Add(v.Shift(&v.Layers[v.Entities.Layer[slot]]))
}

// Box returns where the box of an entity's class appears, if it has one. It does not turn.
func (v *View) Box(slot int32) (document.Box, bool) {
	box := v.Entities.Box[slot]
	if box == nil {
		return document.Box{}, false
	}
	at := v.Position(slot)
	return document.Box{Min: at.Add(box.Min), Max: at.Add(box.Max)}, true
}

// Parts returns what an editor's view shows of an entity.
func (v *View) Parts(slot int32) projection.ClassBits {
	e := &v.Entities
	if v.Layers[e.Layer[slot]].Hidden || v.TooFar(slot) {
		return 0
	}
	return e.Class[slot].Parts(e.State[slot], projection.ShowMarks)
}

// IconGrowth returns the factor that makes an icon at some depth readable.
func (v *View) IconGrowth(c *projection.Card, depth float64) float64 {
	points := max(math.Abs(c.U[0]), math.Abs(c.V[1]), 1e-3) * v.PixelsPerUnitAt(depth) / v.Camera.Scale
	switch {
	case points < v.leastIcon:
		return v.leastIcon / points
	case points > MaxIcon:
		return MaxIcon / points
	}
	return 1
}

// Pull returns how much nearer a card that faces the eye is drawn. It leans back,
// and what hangs below its anchor would sink into the ground; coming nearer along
// the line of sight keeps it whole.
func (v *View) Pull(c *projection.Card) float64 {
	height := math.Abs(c.U[1]) + math.Abs(c.V[1])
	if below := c.Corner[1] + (c.U[1]+c.V[1]+height)/2; below > 0 {
		return 0.3*height + below*v.lean
	}
	return 0.3 * height
}

// IconPull is Pull for an icon that has grown by a factor.
func (v *View) IconPull(c *projection.Card, grow float64) float64 {
	return min(v.Pull(c)*grow, MaxIconPull)
}

// Card returns where an entity's sprite or icon appears.
func (v *View) Card(slot int32) Card {
	e := &v.Entities
	l := &v.Layers[e.Layer[slot]]
	at := v.Position(slot)
	c := &e.Card[slot]
	grow, icon := 1.0, e.Class[slot]&projection.HasIcon != 0
	switch {
	case icon:
		grow = v.IconGrowth(c, v.Depth(at))
	case v.Lies(l):
		return Card{at.Add(l.Plane.ToWorld(c.Corner)), l.Plane.ToWorld(c.U), l.Plane.ToWorld(c.V)}
	}
	facing := func(p document.Vec2) document.Vec3 { return v.Right.Mul(p[0] * grow).Sub(v.Up.Mul(p[1] * grow)) }
	card := Card{at.Add(facing(c.Corner)), facing(c.U), facing(c.V)}
	if v.Flat {
		return card
	}
	pull := v.Pull(c)
	if icon {
		pull = v.IconPull(c, grow)
	}
	corner, shrink := v.Pulled(card.Corner, at, pull)
	return Card{corner, card.U.Mul(shrink), card.V.Mul(shrink)}
}

// Key orders sprites for painting: by layer, then from far to near. Equal keys
// are painted in the order of [projection.EntityTable.Order].
func (v *View) Key(slot int32) uint64 {
	l := &v.Layers[v.Entities.Layer[slot]]
	return uint64(l.Rank)<<32 | uint64(projection.Sortable(v.Entities.Pos[slot].Sub(v.Eye).Dot(v.Nearer(l))))
}

// Nearer returns the direction in which a layer's sprites are painted later, or
// zero if their place does not count.
func (v *View) Nearer(l *projection.Layer) document.Vec3 {
	switch {
	case !v.Lies(l):
		return v.Forward.Mul(-1)
	case l.Sorting != document.SortByOrder:
		return l.Plane.ToWorld(document.Vec2{0, 1})
	}
	return document.Vec3{}
}
