package edit

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/undo"
)

// FreeLayerName returns name, with a number after it if a layer already has it.
func FreeLayerName(level *document.Level, name string) string {
	layers, candidate := level.Layers(), name
	for n := 2; slices.ContainsFunc(layers, func(l *document.Layer) bool { return l.Name == candidate }); n++ {
		candidate = fmt.Sprintf("%s %d", name, n)
	}
	return candidate
}

// AddLayer adds a layer in front of the layer above, or in front of all if that
// is the zero ID, and returns it.
func AddLayer(tx *undo.Tx, kind document.LayerKind, above document.ID) document.ID {
	level := tx.Level()
	name := [...]string{
		document.ObjectLayer: "Objects", document.TileLayer: "Tiles", document.ValueLayer: "Values",
		document.ImageLayer: "Image", document.FolderLayer: "Folder", document.TerrainLayer: "Terrain",
	}[kind]
	layer := document.NewLayer(document.NewID(), kind, FreeLayerName(level, name), level.Settings())
	if kind == document.ValueLayer {
		layer.Values = []document.NamedValue{{Value: 1, Name: "Solid", Color: ValueColor(1)}}
	}
	sibling := level.Layer(above)
	if sibling != nil {
		layer.Parent = sibling.Parent
		if sibling.Kind == document.TileLayer && kind.HasCells() {
			layer.HeightStep = sibling.HeightStep
		}
	}
	tx.Add(layer)
	if sibling != nil {
		Place(tx, []document.ID{layer.ID}, layer.Parent, above)
	}
	return layer.ID
}

// NextValue returns a value to add to those of a layer.
func NextValue(values []document.NamedValue) document.NamedValue {
	var next uint32 = 1
	for _, v := range values {
		next = min(max(next, v.Value+1), document.MaxTileID)
	}
	return document.NamedValue{Value: next, Name: fmt.Sprint("Value ", next), Color: ValueColor(int(next))}
}

// ValueColor returns a colour for the nth value or autotile, distinct from those next to it.
func ValueColor(n int) document.Color {
	colors := [...]uint32{0x9aa5b1, 0xe5534b, 0x4c9aff, 0x57ab5a, 0xe3b341, 0xb083f0, 0x39c5cf, 0xf0883e, 0xf778ba}
	v := colors[max(n, 0)%len(colors)]
	return document.Color{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

// MoveLayer sets a layer's origin, and takes the objects on it along.
func MoveLayer(tx *undo.Tx, id document.ID, origin document.Vec3) {
	if layer := tx.Level().Layer(id); layer != nil {
		Move(tx, []document.ID{id}, origin.Sub(layer.Origin))
		Change(tx, id, func(l *document.Layer) { l.Origin = origin })
	}
}

// SetBounds limits a layer to a range and erases what lies outside it. An empty
// range makes the layer infinite.
func SetBounds(tx *undo.Tx, id document.ID, bounds image.Rectangle) {
	if bounds.Empty() {
		bounds = image.Rectangle{}
	} else if limit := document.MaxCoordinate; !bounds.In(image.Rect(-limit, -limit, limit, limit)) {
		tx.Fail(fmt.Errorf("a layer reaches at most %d cells from its origin", limit))
	}
	Change(tx, id, func(l *document.Layer) { l.Bounds = bounds })
	for _, at := range tx.Level().ChunkPositions(id) {
		switch {
		case bounds.Empty() || at.Rect().In(bounds):
		case !at.Rect().Overlaps(bounds):
			tx.SetChunk(id, at, nil)
		default:
			for p := range cellsWhere(at.Rect(), func(p image.Point) bool { return !p.In(bounds) }) {
				tx.SetCell(id, p, 0)
			}
		}
	}
}

// Extent returns the level's bounds, or for an infinite level what is painted.
func Extent(level *document.Level) image.Rectangle {
	if bounds := level.Settings().Bounds; !bounds.Empty() {
		return bounds
	}
	return Painted(level)
}

// Unbound makes the level, and the layers on its grid, infinite.
func Unbound(tx *undo.Tx) {
	settings := tx.Level().Settings()
	for _, l := range tx.Level().Layers() {
		if l.Kind.HasCells() && l.Grid == settings.Grid {
			SetBounds(tx, l.ID, image.Rectangle{})
		}
	}
	Change(tx, settings.ID, func(s *document.Settings) { s.Bounds = image.Rectangle{} })
}

// Painted returns the smallest range that holds all that is painted on the level's grid.
func Painted(level *document.Level) image.Rectangle {
	var used image.Rectangle
	for _, l := range level.Layers() {
		if l.Grid == level.Settings().Grid {
			used = used.Union(level.UsedBounds(l.ID))
		}
	}
	return used
}

// Reframe makes the range frame of the level's grid the whole level: its corner
// becomes cell 0,0, everything moves with it, and cells outside it are erased.
// This is both resizing and cropping.
func Reframe(tx *undo.Tx, frame image.Rectangle) {
	level := tx.Level()
	settings := level.Settings()
	if frame.Empty() {
		tx.Fail(errors.New("a level needs at least one cell"))
		return
	}
	// Rows of a zigzag grid keep their stagger only when moved by an even count.
	grid, corner := settings.Grid, frame.Min
	if zigzag := grid.Kind == document.Staggered || grid.Kind == document.Hexagonal; zigzag && grid.StaggerX {
		corner.X &^= 1
	} else if zigzag {
		corner.Y &^= 1
	}
	layAgain := TakeUpTiles(tx, slices.Collect(paths.Objects(level)))
	shifted := map[document.ID]bool{}
	bounds := frame.Sub(corner)
	shift := settings.Plane.ToWorld(grid.Corner(image.Point{}).Sub(grid.Corner(corner)))
	for _, layer := range level.Layers() {
		switch {
		case layer.Kind == document.FolderLayer:
		case layer.Kind == document.ObjectLayer:
			Move(tx, []document.ID{layer.ID}, shift)
			shiftScattered(tx, layer, func(document.Vec3) document.Vec3 { return shift })
		case layer.Kind.HasCells() && layer.Grid == grid && layer.Plane == settings.Plane:
			shiftCells(tx, layer.ID, corner.Mul(-1))
			SetBounds(tx, layer.ID, bounds)
			shifted[layer.ID] = corner != image.Point{}
		default:
			MoveLayer(tx, layer.ID, layer.Origin.Add(shift))
		}
	}
	Change(tx, settings.ID, func(s *document.Settings) { s.Bounds = bounds })
	layAgain()
	for _, layer := range level.Layers() {
		if layer.Kind == document.ObjectLayer && layer.Rules != nil && shifted[layer.Rules.Source] {
			shiftPlacements(tx, layer.ID, corner.Mul(-1))
		}
	}
}

func shiftCells(tx *undo.Tx, id document.ID, d image.Point) {
	if d == (image.Point{}) {
		return
	}
	before := tx.Level().Snapshot()
	SetBounds(tx, id, image.Rectangle{})
	for _, at := range before.ChunkPositions(id) {
		tx.SetChunk(id, at, nil)
	}
	copyCells(tx, before, id, id, d)
	copyPins(tx, before, id, d)
}

// MergeDown moves the content of a layer onto the one behind it, removes it,
// and returns that one. Where both have a tile, the upper replaces the lower.
func MergeDown(tx *undo.Tx, id document.ID) document.ID {
	level := tx.Level()
	upper := level.Layer(id)
	lower, err := MergeTarget(level, upper)
	tx.Fail(err)
	if err != nil {
		return document.ID{}
	}
	if upper.Kind == document.ObjectLayer {
		Append(tx, level.Children(id), lower.ID)
		mergeScattered(tx, upper, lower)
	} else {
		Change(tx, lower.ID, func(l *document.Layer) {
			if !l.Bounds.Empty() {
				l.Bounds = l.Bounds.Union(level.UsedBounds(id))
			}
			for _, v := range upper.Values {
				if !slices.ContainsFunc(l.Values, func(x document.NamedValue) bool { return x.Value == v.Value }) {
					l.Values = append(slices.Clip(l.Values), v)
				}
			}
		})
		copyCells(tx, level, id, lower.ID, image.Point{})
	}
	tx.Delete(id)
	return lower.ID
}

// MergeTarget returns the layer that upper would merge into, or why there is none.
func MergeTarget(level *document.Level, upper *document.Layer) (*document.Layer, error) {
	if upper == nil || !upper.Kind.HasCells() && upper.Kind != document.ObjectLayer {
		return nil, errors.New("only tile, value and object layers can be merged")
	}
	siblings := Outline(level, upper.Parent)
	i := slices.Index(siblings, upper.ID)
	if i < 1 {
		return nil, fmt.Errorf("there is no layer below %q", upper.Name)
	}
	switch lower := level.Layer(siblings[i-1]); {
	case lower.Kind != upper.Kind:
		return nil, fmt.Errorf("%q and %q are different kinds of layer", upper.Name, lower.Name)
	case level.Locked(lower.ID) || level.Locked(upper.ID):
		return nil, fmt.Errorf("%q or %q is locked", upper.Name, lower.Name)
	case upper.Kind.HasCells() && (lower.Grid != upper.Grid || lower.Plane != upper.Plane || lower.Origin != upper.Origin):
		return nil, fmt.Errorf("the cells of %q do not lie on those of %q", upper.Name, lower.Name)
	default:
		return lower, nil
	}
}
