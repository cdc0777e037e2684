package exported

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/review/leak"
)

// wallThickness is that of the walls around a cordon.
const wallThickness = 16

// addWalls encloses the box. The walls go after all else in the layer that becomes worldspawn.
func (c *cut) addWalls() error {
	outer, err := document.NewBox(boxes.Grown(c.box, wallThickness), c.wallMaterial())
	if err != nil {
		return err
	}
	walls, err := solid.Hollow(outer, wallThickness)
	if err != nil {
		return err
	}
	node := document.Node{ID: c.level.Settings().ID, Parent: c.worldLayer()}
	for _, id := range c.level.Children(node.Parent) {
		node.Order = max(node.Order, c.level.Object(id).Head().Order)
	}
	for _, wall := range walls {
		node.ID = c.unusedAfter(node.ID)
		node.Order++
		c.replace(&document.Brush{Node: node, Solid: wall})
	}
	return nil
}

// unusedAfter derives the ID of a wall, so that the same export gives the same bytes. The level may have walls from an earlier cordon.
func (c *cut) unusedAfter(id document.ID) document.ID {
	for {
		id = id.Derive("cordon")
		if c.level.Object(id) == nil {
			return id
		}
	}
}

func (c *cut) worldLayer() (first document.ID) {
	for _, l := range c.level.Layers() {
		if _, isDefault := l.Extra.Get("quake:default"); isDefault {
			return l.ID
		}
		if l.Kind == document.ObjectLayer {
			first = cmp.Or(first, l.ID)
		}
	}
	return first
}

// wallMaterial returns the commonest plain material of the sealing brushes inside, which the compiler is sure to find.
func (c *cut) wallMaterial() (commonest document.Path) {
	counts := map[document.Path]int{}
	for _, b := range c.brushes {
		if !leak.Seals(c.level, b) {
			continue
		}
		for _, f := range b.Solid.Faces() {
			if b.Surface.KindOf(f.Material) == document.PlainSurface {
				counts[f.Material]++
			}
			if counts[f.Material] > counts[commonest] {
				commonest = f.Material
			}
		}
	}
	return commonest
}

// keepStart moves the level's best start into the box if it is not there, and says what came of that.
func (c *cut) keepStart() (warnings []string) {
	start := c.bestStart()
	if start == nil {
		return nil
	}
	at, found := c.freePlace(classes.Read(c.level, start).OriginHeight())
	if !found {
		return []string{"no player start lies inside the cordon, and there is no clear place to move one to"}
	}
	start = document.Copy(start)
	start.Pos = at
	start.Parent = c.level.LayerOf(start.ID).ID // its group may be gone
	delete(c.gone, start.ID)
	c.replace(start)
	return []string{"the player start is moved into the cordon, to " + quakemap.FormatNumbers(at[:]...)}
}

// bestStart returns the start that the game prefers, or nil if one that is as good is inside.
func (c *cut) bestStart() (best *document.Entity) {
	rank := func(e *document.Entity) classes.StartRank { return classes.Read(c.level, e).StartRank() }
	for o := range c.level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && rank(e) != classes.NotAStart && (best == nil || rank(e) < rank(best)) {
			best = e
		}
	}
	if best == nil || slices.ContainsFunc(c.points, func(e *document.Entity) bool { return rank(e) == rank(best) }) {
		return nil
	}
	return best
}

// freePlace finds room for a player whose position is so high above the feet. It tries the places
// of entities first, from the middle outwards, since those are known to be in the playable space.
func (c *cut) freePlace(height float64) (document.Vec3, bool) {
	const mostTried = 256
	middle := c.box.Center()
	var places []document.Vec3
	for _, e := range c.points {
		places = append(places, e.Pos)
	}
	slices.SortStableFunc(places, func(a, b document.Vec3) int { return cmp.Compare(a.Sub(middle).Len(), b.Sub(middle).Len()) })
	for _, place := range append(places[:min(len(places), mostTried)], middle) {
		for _, rise := range []float64{0, 32, -32, -64} {
			at := place.Add(document.Vec3{0, 0, rise})
			body := document.Box{Min: at.Sub(document.Vec3{17, 17, height + 1}), Max: at.Add(document.Vec3{17, 17, 57 - height})}
			if c.isClear(body) {
				return at, true
			}
		}
	}
	return document.Vec3{}, false
}

// isClear reports whether a box lies in the cordon, and meets no brush and no character.
func (c *cut) isClear(body document.Box) bool {
	probe, err := document.NewBox(body, "")
	blocks := func(b *document.Brush) bool {
		return boxes.Meet(body, b.Solid.Bounds()) && solid.Overlaps(b.Solid, probe)
	}
	standsThere := func(e *document.Entity) bool {
		return boxes.Meet(boxes.Grown(body, 32), document.Box{Min: e.Pos, Max: e.Pos}) && classes.Read(c.level, e).Has(behavior.Character)
	}
	return err == nil && c.box.Union(body) == c.box && !slices.ContainsFunc(c.brushes, blocks) && !slices.ContainsFunc(c.points, standsThere)
}
