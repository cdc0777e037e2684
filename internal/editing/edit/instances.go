package edit

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/undo"
)

// ChangeInstance swaps the link of a prefab's instance for a copy that change
// has altered. The copy has its own list of Tiles.
func ChangeInstance(tx *undo.Tx, id document.ID, change func(*document.Instance)) {
	if g := document.Find[*document.Group](tx.Level(), id); g != nil && g.Instance != nil {
		tx.Put(withInstance(g, change))
	}
}

func withInstance(g *document.Group, change func(*document.Instance)) *document.Group {
	in := *g.Instance
	in.Tiles = slices.Clone(in.Tiles)
	change(&in)
	g = document.Copy(g)
	g.Instance = &in
	return g
}

// transformedGroup returns g itself unless it is an instance, which remembers m.
func transformedGroup(g *document.Group, m mgl64.Mat4) *document.Group {
	if g.Instance == nil {
		return g
	}
	return withInstance(g, func(in *document.Instance) { in.Transform = m.Mul4(in.Transform) })
}

// TakeUpTiles takes the tiles of the instances among objects off their layers,
// giving back what they covered. The function that it returns lays them where
// the instances are by then.
func TakeUpTiles(tx *undo.Tx, objects []document.Object) (layAgain func()) {
	groups := tiledInstances(objects)
	groups = slices.DeleteFunc(groups, func(g *document.Group) bool {
		return !slices.ContainsFunc(g.Instance.Tiles, func(t document.InstanceTiles) bool { return len(t.Laid) > 0 })
	})
	traces := make([]trace, len(groups))
	for i, g := range slices.Backward(groups) {
		traces[i] = takeUp(tx, g.ID)
	}
	return func() {
		for i, g := range groups {
			lay(tx, g.ID, trace{fields: traces[i].fields})
		}
	}
}

// tiledInstances returns the instances among objects that have tiles, the lowest first.
func tiledInstances(objects []document.Object) (groups []*document.Group) {
	for _, o := range objects {
		if g, ok := o.(*document.Group); ok && g.Instance != nil && len(g.Instance.Tiles) > 0 {
			groups = append(groups, g)
		}
	}
	slices.SortStableFunc(groups, func(a, b *document.Group) int {
		return cmp.Compare(a.Instance.Tiles[0].Depth, b.Instance.Tiles[0].Depth)
	})
	return groups
}

// SetInstanceTiles gives an instance other tiles, at the same depth among the
// instances that it overlaps. Cells that have been painted over since the old
// ones were laid stay as they are.
func SetInstanceTiles(tx *undo.Tx, id document.ID, tiles []document.InstanceTiles) {
	same := func(a, b document.InstanceTiles) bool {
		return a.Layer == b.Layer && a.Anchor == b.Anchor && slices.Equal(a.Pattern, b.Pattern) && sameCellFields(a.CellFields, b.CellFields)
	}
	g := document.Find[*document.Group](tx.Level(), id)
	if g == nil || g.Instance == nil || slices.EqualFunc(g.Instance.Tiles, tiles, same) {
		return
	}
	left := takeUp(tx, id)
	ChangeInstance(tx, id, func(in *document.Instance) { in.Tiles = tiles })
	lay(tx, id, left)
}

// trace is how an instance lay before it was taken up.
type trace struct {
	layers map[document.ID]layerTrace
	// fields goes by the prefab's layers, since it holds wherever the instance is laid.
	fields map[document.ID]cellOverrides
}

type layerTrace struct {
	depth int
	// paintedOver holds what lay under each tile that had been painted over.
	paintedOver map[image.Point]document.Cell
}

// overlap is the tiles that an instance has on one layer.
type overlap struct {
	group document.ID
	index int
	document.InstanceTiles
}

// compare orders all that lies on a layer, the lowest first.
func (a overlap) compare(b overlap) int {
	return cmp.Or(cmp.Compare(a.Depth, b.Depth), a.group.Compare(b.group), cmp.Compare(a.index, b.index))
}

func (a overlap) others(level *document.Level) (list []overlap) {
	for _, g := range level.InstancesOver(a.Layer, a.Bounds) {
		for i, t := range g.Instance.Tiles {
			if (g.ID != a.group || i != a.index) && t.Layer == a.Layer && t.Bounds.Overlaps(a.Bounds) {
				list = append(list, overlap{g.ID, i, t})
			}
		}
	}
	slices.SortFunc(list, overlap.compare)
	return list
}

// exchange goes through what lies directly over each laid cell of a: the Under of
// the next instance up, or else the layer's own cell. swap gives what it holds next.
func (a overlap) exchange(tx *undo.Tx, swap func(own *document.InstanceCell, over document.Cell) document.Cell) {
	level, open := tx.Level(), map[image.Point]*document.InstanceCell{}
	for i, c := range a.Laid {
		if !c.Stacked {
			open[c.At] = &a.Laid[i]
		}
	}
	for _, upper := range a.others(level) {
		if upper.compare(a) < 0 {
			continue
		}
		laid := slices.Clone(upper.Laid)
		for i, c := range laid {
			if own := open[c.At]; own != nil && !c.Stacked {
				laid[i].Under = swap(own, c.Under)
				delete(open, c.At)
			}
		}
		ChangeInstance(tx, upper.group, func(in *document.Instance) { in.Tiles[upper.index].Laid = laid })
	}
	for at, own := range open {
		repaint(tx, a.Layer, at, swap(own, level.Cell(a.Layer, at)), stackedOn(level, a.Layer, at))
	}
}

func takeUp(tx *undo.Tx, id document.ID) trace {
	level, left := tx.Level(), trace{map[document.ID]layerTrace{}, map[document.ID]cellOverrides{}}
	for i := range document.Find[*document.Group](level, id).Instance.Tiles {
		t := document.Find[*document.Group](level, id).Instance.Tiles[i]
		ChangeInstance(tx, id, func(in *document.Instance) {
			in.Tiles[i].Laid = nil
			in.Tiles[i].Bounds = image.Rectangle{}
			in.Tiles[i].Depth = 0
			in.Tiles[i].Covered = nil
		})
		if layer := level.Layer(t.Layer); layer == nil || !layer.Kind.HasCells() {
			continue
		}
		own := overlap{id, i, t}
		left.layers[t.Layer] = layerTrace{t.Depth, map[image.Point]document.Cell{}}
		left.fields[t.Source] = own.overrides(level)
		for _, c := range t.Laid {
			if c.Stacked {
				unstack(tx, t.Layer, c)
			}
		}
		own.exchange(tx, func(c *document.InstanceCell, over document.Cell) document.Cell {
			if over == c.Cell || over.Empty() && !level.Layer(t.Layer).Holds(c.At) {
				return c.Under
			}
			left.layers[t.Layer].paintedOver[c.At] = c.Under
			return over
		})
		own.uncoverFields(tx)
	}
	return left
}

func stackedOn(level *document.Level, layer document.ID, p image.Point) (stack []document.LooseTile) {
	at, i := document.Locate(p)
	if chunk := level.Chunk(layer, at); chunk != nil {
		for _, t := range chunk.Loose {
			if t.Index == i {
				stack = append(stack, t)
			}
		}
	}
	return stack
}

// repaint makes a cell hold just c and a stack.
func repaint(tx *undo.Tx, layer document.ID, at image.Point, c document.Cell, stack []document.LooseTile) {
	tx.SetCell(layer, at, 0)
	tx.SetCell(layer, at, c)
	for _, t := range stack {
		tx.AddLoose(layer, at, t.Offset, t.Cell)
	}
}

func unstack(tx *undo.Tx, layer document.ID, c document.InstanceCell) {
	stack := stackedOn(tx.Level(), layer, c.At)
	if i := slices.IndexFunc(stack, func(t document.LooseTile) bool { return t.Cell == c.Cell && t.Offset == c.Offset }); i >= 0 {
		repaint(tx, layer, c.At, tx.Level().Cell(layer, c.At), slices.Delete(stack, i, i+1))
	}
}

// lay paints an instance's tiles: as they lay before if there is a trace of that, and otherwise over all.
func lay(tx *undo.Tx, id document.ID, before trace) {
	level := tx.Level()
	g := document.Find[*document.Group](level, id)
	if g == nil || g.Instance == nil {
		return
	}
	for i, t := range g.Instance.Tiles {
		layer := level.Layer(t.Layer)
		if layer == nil || !layer.Kind.HasCells() {
			continue
		}
		was, again := before.layers[t.Layer]
		own := overlap{id, i, t}
		own.Laid = landed(level, layer, t, g.Instance.Transform)
		own.Bounds = image.Rectangle{}
		own.Depth = was.depth
		for _, c := range own.Laid {
			own.Bounds = own.Bounds.Union(document.CellRect(c.At))
			if c.Stacked {
				tx.AddLoose(t.Layer, c.At, c.Offset, c.Cell)
			}
		}
		if others := own.others(level); !again && len(others) > 0 {
			own.Depth = others[len(others)-1].Depth + 1
		}
		own.exchange(tx, func(c *document.InstanceCell, over document.Cell) document.Cell {
			if under, painted := was.paintedOver[c.At]; painted {
				c.Under = under
				return over
			}
			c.Under = over
			return c.Cell
		})
		own.Covered = own.layFields(tx, before.fields[t.Source])
		ChangeInstance(tx, id, func(in *document.Instance) { in.Tiles[i] = own.InstanceTiles })
	}
}

// landed returns t's pattern under m, as nearly as the layer's grid allows.
func landed(level *document.Level, layer *document.Layer, t document.InstanceTiles, m mgl64.Mat4) []document.InstanceCell {
	g, hex := layer.Grid, layer.Grid.Kind == document.Hexagonal
	anchor := g.CellAt(level.Placement(layer).ToPicture(m.Mul4x1(t.Anchor.Vec4(1)).Vec3()))
	inPicture := func(v document.Vec2) document.Vec2 {
		return layer.Plane.ToPicture(m.Mat3().Mul3x1(layer.Plane.ToWorld(v)))
	}
	right, down := inPicture(document.Vec2{1, 0}), inPicture(document.Vec2{0, 1})
	mirrored, steps := right[0]*down[1] < right[1]*down[0], 4
	if hex {
		steps = 6
	}
	turns := (int(math.Round(math.Atan2(right[1], right[0])/(2*math.Pi)*float64(steps))) + steps) % steps
	var oriented [16]document.Orient
	for i := range oriented {
		oriented[i] = document.Orient(i)
		if mirrored {
			oriented[i] = oriented[i].Mirrored(document.FlipY, hex)
		}
		if turns > 0 {
			oriented[i] = oriented[i].Turned(turns, hex)
		}
	}
	laid := slices.Clone(t.Pattern)
	for i, c := range laid {
		if mirrored {
			c.At = mirroredStep(g, document.FlipY, c.At)
		}
		c.At = g.Step(anchor, turnedStep(g, turns, c.At))
		if !c.Cell.IsValue() {
			c.Cell = c.Cell.WithOrient(oriented[c.Cell.Orient()])
		}
		laid[i] = c
	}
	return laid
}
