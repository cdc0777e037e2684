package projection

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/valuecolor"
)

// None stands for no slot.
const None int32 = -1

// Layer is the row of one layer, with its folders accounted for.
type Layer struct {
	document.Placement
	ID     document.ID
	Parent int32 // slot of its folder, or None
	Rank   int32 // index in [Tables.Order]
	Kind   document.LayerKind
	Blend  document.Blend
	Wrap   [2]document.Wrap

	Grid       document.Grid
	Bounds     image.Rectangle
	HeightStep float64
	// Root is the top of its chunks in [TileTable.Nodes], and Chunks their number.
	Root   int32
	Chunks int
	// Stamp changes when its cells show differently because of the layer itself.
	Stamp uint64

	// Picture is what an image layer shows, or None. Scrolled is how far it has
	// moved by now.
	Picture  int32
	Scrolled document.Vec2
	// ImageOffset and ImageScale place the picture. Frame cuts it, unless it is zero.
	ImageOffset, ImageScale, Frame document.Vec2

	Sorting document.Sorting
	// Among is the tile layer whose tiles its sprites sort among, or None.
	Among int32
	Color document.Color

	// Land is the terrain of a terrain layer.
	Land Terrain

	scroll document.Vec2
	values []document.NamedValue // sorted by value
	// uses counts, for each animation, the cells and sprites that play it.
	uses []int32
}

// Layer returns the row of a layer, or nil. It is valid until the next reconcile.
func (t *Tables) Layer(id document.ID) *Layer {
	if slot, ok := t.layerSlots[id]; ok {
		return &t.Layers[slot]
	}
	return nil
}

func (t *Tables) resolveLayers(level *document.Level) {
	s := level.Settings()
	t.Plane = s.Plane
	t.Grid = s.Grid
	t.MapBounds = s.Bounds
	t.Background = s.Background
	t.DrawDistance = s.DrawDistance

	former := slices.Clone(t.Order)
	t.Order = t.Order[:0]
	beneath := [2]int32{None, None} // the last tile layer on each plane
	for _, l := range level.Layers() {
		slot := t.ensureLayer(l.ID)
		row := &t.Layers[slot]
		t.resolveLayer(level, l, row)
		row.Rank, t.Order = int32(len(t.Order)), append(t.Order, slot)
		switch {
		case l.Kind == document.TileLayer:
			beneath[l.Plane&1] = slot
		case l.Kind == document.ObjectLayer && l.Sorting == document.SortAmongTiles:
			row.Among = beneath[l.Plane&1]
		}
	}
	// Slots are freed last, so that none is reused while rows still name it.
	for _, slot := range former {
		if row := &t.Layers[slot]; level.Layer(row.ID) == nil {
			t.Tiles.release(row.Root)
			delete(t.layerSlots, row.ID)
			*row = Layer{}
		}
	}
}

func (t *Tables) ensureLayer(id document.ID) int32 {
	slot, ok := t.layerSlots[id]
	if ok {
		return slot
	}
	slot = int32(slices.IndexFunc(t.Layers, func(l Layer) bool { return l.ID.IsZero() }))
	if slot == None {
		slot, t.Layers = int32(len(t.Layers)), append(t.Layers, Layer{})
	}
	t.Layers[slot], t.layerSlots[id] = Layer{ID: id, uses: make([]int32, len(t.Art.animations))}, slot
	return slot
}

func (t *Tables) resolveLayer(level *document.Level, l *document.Layer, row *Layer) {
	values := slices.SortedStableFunc(slices.Values(l.Values), func(a, b document.NamedValue) int {
		return cmp.Compare(a.Value, b.Value)
	})
	if l.Grid != row.Grid || l.Kind != row.Kind || !slices.Equal(values, row.values) {
		row.Stamp = t.clock.next()
	}
	row.Placement = level.Placement(l)
	row.Kind = l.Kind
	row.Blend = l.Blend
	row.Wrap = [2]document.Wrap{l.WrapX, l.WrapY}
	row.Hidden = row.Hidden || t.leftOut(level, l)
	row.Grid = l.Grid
	row.Bounds = l.Bounds
	row.HeightStep = l.HeightStep
	row.values = values
	row.Sorting = l.Sorting
	row.Color = l.Color
	row.scroll = l.Scroll
	row.Parent = None
	row.Picture = None
	row.Among = None
	if parent, ok := t.layerSlots[l.Parent]; ok {
		row.Parent = parent
	}
	t.resolveImage(l, row)
	row.Land = t.resolveTerrain(l, row)
	row.scrollTo(t.ticks)
}

func (t *Tables) resolveImage(l *document.Layer, row *Layer) {
	row.ImageOffset = l.ImageOffset
	row.ImageScale = l.ImageScale
	row.Frame = document.Vec2{}
	for i, scale := range row.ImageScale {
		if scale <= 0 {
			row.ImageScale[i] = 1
		}
	}
	if l.Framed() {
		row.Frame = l.Frame
	}
	switch {
	case l.Kind == document.ImageLayer && l.Image != "":
		row.Picture = t.Art.picture(l.Image, l.ColorKey)
	case l.Framed():
		row.Picture, row.Wrap = SolidPicture, [2]document.Wrap{document.WrapClamp, document.WrapClamp}
	}
}

// ImageSize returns the size in units of an image layer's picture.
func (a *Art) ImageSize(l *Layer) document.Vec2 {
	size := a.Pictures[l.Picture].Size()
	return document.Vec2{size[0] * l.ImageScale[0], size[1] * l.ImageScale[1]}
}

func (l *Layer) scrollTo(ticks int64) {
	l.Scrolled = l.scroll.Mul(float64(ticks) / document.TicksPerSecond)
}

// Shows reports whether the layer can be seen at all.
func (l *Layer) Shows() bool { return !l.Hidden && l.Tint[3] > 0 }

// Lift is [document.Layer.Lift].
func (l *Layer) Lift(height int) document.Vec3 {
	rise := float64(height) * l.HeightStep
	if l.Grid.Kind == document.Orthogonal {
		return l.Plane.Normal().Mul(rise)
	}
	return l.Plane.ToWorld(document.Vec2{0, -rise})
}

// Box returns the space that the cells in r fill at heights from low to high.
func (l *Layer) Box(r image.Rectangle, low, high int) document.Box {
	lo, hi := l.Grid.Extent(r)
	a := l.ToWorld(lo)
	b := l.ToWorld(hi)
	under := l.Lift(low)
	over := l.Lift(high)
	var box document.Box
	for i := range 3 {
		box.Min[i] = min(a[i], b[i]) + min(under[i], over[i])
		box.Max[i] = max(a[i], b[i]) + max(under[i], over[i])
	}
	return box
}

// ValueColor returns the colour of an integer of a value layer: the one that it
// was given, or else one made from the number.
func (l *Layer) ValueColor(v uint32) document.Color {
	i, ok := slices.BinarySearchFunc(l.values, v, func(n document.NamedValue, v uint32) int { return cmp.Compare(n.Value, v) })
	if ok && l.values[i].Color.A != 0 {
		return l.values[i].Color
	}
	return valuecolor.Default(v)
}
