package projection

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// RenderTable has one row a brush or patch, in columns addressed by slot. The
// corners of all share Vertices.
type RenderTable struct {
	Rows
	Class []BrushBits
	// Offset is how far it is drawn from its vertices and planes. Bounds includes it.
	Offset []document.Vec3
	Bounds []document.Box
	Faces  [][]Face
	// Tint indexes Tints: the colour of the class that owns the brush, or 0 for none.
	Tint  []uint16
	Tints []document.Color

	Vertices []Vertex
	// Across runs beside Vertices: the index in its row's faces of the one beyond the
	// edge that starts at the vertex, or None.
	Across []int32

	documentBounds []document.Box  // Bounds in the document
	base           []document.Vec3 // Offset in the document
	sources        []document.Object
	ranges         []Range
	freeRanges     map[int32][]int32 // the starts of free ranges, by length
	// written lists the latest writes to Vertices; forgotten counts the earlier ones.
	written   []Range
	forgotten uint64
}

// BrushBits holds what decides how a row of the [RenderTable] is drawn.
type BrushBits uint8

// The brush bits.
const (
	Curved    BrushBits = 1 << iota // a patch: its faces have two sides, and bound no solid
	Moved                           // Offset is not zero
	Acting                          // its owner takes a part in play
	InTrigger                       // its owner is a trigger, whatever its materials
)

// Range is a run of [RenderTable.Vertices].
type Range struct{ First, Count int32 }

// Face is one side of a brush. Its vertices run counter-clockwise from outside.
type Face struct {
	Range
	Picture  int32
	Kind     document.SurfaceKind
	Normal   document.Vec3
	Distance float64
}

// Vertex is a corner of a face, laid out for the GPU.
type Vertex struct {
	Pos   [3]float32
	Texel [2]float32
	// Normal ends in InRepeats if Texel counts whole pictures, and otherwise in 0.
	Normal [4]int8
	Color  [4]uint8
}

// InRepeats is the last number of some normals: see [Vertex].
const InRepeats = 127

// World returns the vertex's position.
func (v *Vertex) World() document.Vec3 {
	return document.Vec3{float64(v.Pos[0]), float64(v.Pos[1]), float64(v.Pos[2])}
}

// rememberedWrites is how far a copy of the vertices may lag before it is made anew.
const rememberedWrites = 4096

func (r *RenderTable) init() {
	r.setColumns(columnOf(&r.Class), columnOf(&r.Offset), columnOf(&r.documentBounds), columnOf(&r.base),
		columnOf(&r.Bounds), columnOf(&r.Faces), columnOf(&r.Tint), columnOf(&r.sources), columnOf(&r.ranges))
	r.freeRanges, r.Tints = map[int32][]int32{}, make([]document.Color, 1)
}

// Written returns the parts of Vertices that were written after the moment
// since, and the present moment. The first moment is zero.
func (r *RenderTable) Written(since uint64) (parts []Range, now uint64) {
	now = r.forgotten + uint64(len(r.written))
	if since < r.forgotten {
		return []Range{{0, int32(len(r.Vertices))}}, now
	}
	return r.written[since-r.forgotten:], now
}

func (r *RenderTable) remove(id document.ID) {
	if slot, ok := r.Slot(id); ok {
		r.free(r.ranges[slot])
		r.drop(slot)
	}
}

func (r *RenderTable) free(old Range) {
	if old.Count > 0 {
		r.freeRanges[old.Count] = append(r.freeRanges[old.Count], old.First)
	}
}

// reserve makes room at once for the vertices of many new brushes.
func (r *RenderTable) reserve(changes []document.ObjectChange) {
	count := 0
	for _, c := range changes {
		if b, ok := c.New.(*document.Brush); ok && c.Old == nil {
			for i := range b.Solid.Faces() {
				count += len(b.Solid.Polygon(i))
			}
		}
	}
	if count > len(r.Vertices) { // fewer may well fit where others were
		r.Vertices, r.Across = slices.Grow(r.Vertices, count+count/8), slices.Grow(r.Across, count+count/8)
	}
}

// resize returns a range of count vertices, which is old if that has the length.
func (r *RenderTable) resize(old Range, count int32) Range {
	if old.Count == count {
		return old
	}
	r.free(old)
	if starts := r.freeRanges[count]; len(starts) > 0 {
		r.freeRanges[count] = starts[:len(starts)-1]
		return Range{starts[len(starts)-1], count}
	}
	r.Vertices = append(r.Vertices, make([]Vertex, count)...)
	r.Across = append(r.Across, make([]int32, count)...)
	return Range{int32(len(r.Vertices)) - count, count}
}

// MaxTints bounds [RenderTable.Tints]; the brushes of further classes have none.
const MaxTints = 1 << 10

func (r *RenderTable) tint(c document.Color) uint16 {
	i := slices.Index(r.Tints, c)
	if i < 0 && len(r.Tints) < MaxTints {
		i, r.Tints = len(r.Tints), append(r.Tints, c)
	}
	return uint16(max(i, 0))
}

// unknownClassTint marks the brushes of an entity whose class gives no colour.
var unknownClassTint = document.Color{R: 0x7f, G: 0xb4, B: 0xff, A: 0xff}

// triggerTint marks every trigger, whatever the colour of its class, so that none
// looks selected.
var triggerTint = document.Color{R: 0xff, G: 0x4f, B: 0xd8, A: 0xff}

// putBrush resolves the row of a brush or a patch.
func (t *Tables) putBrush(level *document.Level, o document.Object) {
	r, in := &t.Brushes, t.inherit(level, o)
	slot := r.ensureRow(o.Head().ID)
	was := r.Class[slot]
	r.Layer[slot] = in.layer
	r.State[slot] = in.state
	r.Tint[slot] = 0
	r.Class[slot] = 0
	if owner := level.Entity(o.Head().Parent); owner != nil {
		color, fields := unknownClassTint, classes.Read(level, owner)
		if class := cmp.Or(level.Class(owner.Class), fields.Builtin()); class != nil && class.Color.A != 0 {
			color = class.Color
		}
		r.Class[slot] = ownerBits(fields)
		if r.Class[slot]&InTrigger != 0 {
			color = triggerTint
		}
		r.Tint[slot] = r.tint(color)
	}
	var surface document.Surface
	brush, solid := o.(*document.Brush)
	if solid {
		surface = brush.Surface
	} else {
		r.Class[slot] |= Curved
	}
	if r.Class[slot]&InTrigger != 0 {
		surface.Kind = document.TriggerSurface
	}
	if r.sources[slot] != o || (was^r.Class[slot])&InTrigger != 0 {
		r.sources[slot] = o
		if solid {
			r.shapeSolid(slot, brush.Solid, surface, &t.Art)
		} else if patch, ok := o.(*document.Patch); ok {
			r.shapePatch(slot, patch, surface, &t.Art)
		}
	}
	var offset document.Vec3
	var parked State
	if owner, ok := t.Entities.Slot(o.Head().Parent); ok {
		offset, parked = t.Entities.offset[owner], t.Entities.State[owner]&Parked
	}
	t.placeBrush(slot, offset, parked)
}

func ownerBits(owner classes.Reader) BrushBits {
	switch {
	case owner.IsTrigger():
		return Acting | InTrigger
	case owner.Behavior() != "":
		return Acting
	}
	return 0
}

func (t *Tables) placeBrush(slot int32, offset document.Vec3, parked State) {
	r := &t.Brushes
	r.Offset[slot] = r.base[slot].Add(offset)
	r.Class[slot] &^= Moved
	if r.Offset[slot] != (document.Vec3{}) {
		r.Class[slot] |= Moved
	}
	r.Bounds[slot] = document.Box{Min: r.documentBounds[slot].Min.Add(offset), Max: r.documentBounds[slot].Max.Add(offset)}
	r.State[slot], r.Stamp[slot] = r.State[slot]&^Parked|parked, t.clock.next()
	r.index.Put(slot, r.Bounds[slot])
}

// rewrite gives a row so many vertices, for the caller to write, and returns the first.
func (r *RenderTable) rewrite(slot, count int32) int32 {
	r.ranges[slot] = r.resize(r.ranges[slot], count)
	if len(r.written) == rememberedWrites {
		r.written, r.forgotten = r.written[:0], r.forgotten+rememberedWrites
	}
	r.written = append(r.written, r.ranges[slot])
	return r.ranges[slot].First
}
