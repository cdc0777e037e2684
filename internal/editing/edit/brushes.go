package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Brushes lists the unlocked brushes among and under ids.
func Brushes(level *document.Level, ids []document.ID) []*document.Brush {
	var brushes []*document.Brush
	for _, o := range Subtrees(level, ids) {
		if b, ok := o.(*document.Brush); ok && !level.Locked(b.ID) {
			brushes = append(brushes, b)
		}
	}
	return brushes
}

// AddBrushes adds a brush for each solid under parent, and returns them.
func AddBrushes(tx *undo.Tx, parent document.ID, solids ...document.Solid) []document.ID {
	ids := make([]document.ID, len(solids))
	for i, s := range solids {
		ids[i] = document.NewID()
		AddLike(tx, &document.Brush{Node: document.Node{Parent: parent}}, ids[i], s)
	}
	return ids
}

// AddLike adds a brush that is b in all but its identity, its solid and its text in a map.
func AddLike(tx *undo.Tx, b *document.Brush, id document.ID, s document.Solid) {
	b = document.Copy(b)
	b.ID, b.Solid = id, s
	quakemap.DropSource(b)
	tx.Add(b)
}

// Split replaces a brush by pieces and returns them. The first keeps its identity.
// With no pieces the brush goes, and so do the groups and the entity that this empties.
func Split(tx *undo.Tx, b *document.Brush, pieces ...document.Solid) []document.ID {
	if len(pieces) == 0 {
		level := tx.Level()
		id := b.ID
		for parent := b.Parent; level.Layer(parent) == nil && len(level.Children(parent)) == 1; parent = level.Object(id).Head().Parent {
			id = parent
		}
		tx.Delete(id)
		return nil
	}
	Change(tx, b.ID, func(b *document.Brush) { b.Solid = pieces[0] })
	ids := []document.ID{b.ID}
	for _, s := range pieces[1:] {
		ids = append(ids, document.NewID())
		AddLike(tx, b, ids[len(ids)-1], s)
	}
	return ids
}

func solidsOf(brushes []*document.Brush) []document.Solid {
	solids := make([]document.Solid, len(brushes))
	for i, b := range brushes {
		solids[i] = b.Solid
	}
	return solids
}

// Carve takes the space of the cutters out of the targets, removes the cutters,
// and returns the pieces of the brushes that were cut.
func Carve(tx *undo.Tx, cutters, targets []*document.Brush) (pieces []document.ID) {
	missed := true
	for _, b := range targets {
		var cutting []document.Solid
		for _, c := range cutters {
			if solid.Overlaps(b.Solid, c.Solid) {
				cutting = append(cutting, c.Solid)
			}
		}
		if len(cutting) > 0 {
			left, err := solid.Subtract(b.Solid, cutting...)
			tx.Fail(err)
			pieces, missed = append(pieces, Split(tx, b, left...)...), false
		}
	}
	if missed {
		tx.Fail(errors.New("the selected brushes reach into no other brush; push them through what they should cut"))
	}
	for _, c := range cutters {
		Split(tx, c)
	}
	return pieces
}

// Common replaces brushes by the space that they all share.
func Common(tx *undo.Tx, brushes []*document.Brush) []document.ID {
	return combineBrushes(tx, brushes, func(s ...document.Solid) (document.Solid, error) { return solid.Intersect(s[0], s[1:]...) })
}

// Merge replaces brushes by the smallest one that holds them all.
func Merge(tx *undo.Tx, brushes []*document.Brush) []document.ID {
	return combineBrushes(tx, brushes, solid.ConvexMerge)
}

func combineBrushes(tx *undo.Tx, brushes []*document.Brush, how func(...document.Solid) (document.Solid, error)) []document.ID {
	if len(brushes) < 2 {
		tx.Fail(errors.New("select two brushes or more"))
		return nil
	}
	combined, err := how(solidsOf(brushes)...)
	tx.Fail(err)
	for _, b := range brushes[1:] {
		Split(tx, b)
	}
	return Split(tx, brushes[0], combined)
}

// Hollow replaces each brush by walls of a thickness, and returns them.
func Hollow(tx *undo.Tx, brushes []*document.Brush, thickness float64) (walls []document.ID) {
	for _, b := range brushes {
		pieces, err := solid.Hollow(b.Solid, thickness)
		tx.Fail(err)
		if err == nil {
			walls = append(walls, Split(tx, b, pieces...)...)
		}
	}
	return walls
}

// maxColumns bounds the work of [Extrude].
const maxColumns = 1 << 20

// Extrude adds, under parent, few brushes that fill the painted cells of a layer
// within a region, from one step below the lowest up to the height of each.
func Extrude(tx *undo.Tx, layer *document.Layer, region *Region, parent document.ID, material document.Path) {
	if layer.Grid.Kind != document.Orthogonal || layer.Grid.Oblique() {
		tx.Fail(errors.New("only tiles on a square grid can become brushes"))
		return
	}
	step := layer.HeightStep
	if step <= 0 {
		step = layer.Grid.Size()[1]
	}
	var columns []solid.Column[struct{}]
	bottom := 0.0
	for p, c := range tx.Level().Cells(layer.ID) {
		if !region.Allows(p) {
			continue
		}
		if len(columns) == maxColumns {
			tx.Fail(fmt.Errorf("select at most %d tiles to make brushes of", maxColumns))
			return
		}
		top := float64(c.Height()) * layer.HeightStep
		columns, bottom = append(columns, solid.Column[struct{}]{Cell: p, Top: top}), math.Min(bottom, top)
	}
	if len(columns) == 0 {
		tx.Fail(errors.New("the selected cells of this layer are empty"))
	}
	origin := tx.Level().Placement(layer).Origin
	for _, block := range solid.FromColumns(columns) {
		s, err := document.NewBox(block.Bounds(layer.Plane, origin, layer.Grid.Size(), bottom-step), material)
		tx.Fail(err)
		AddBrushes(tx, parent, s)
	}
}

// MoveCorners moves those corners of the brushes that lie at the points, so that
// brushes that meet there stay joined. With lock, materials stretch to follow them.
func MoveCorners(tx *undo.Tx, brushes []*document.Brush, points []document.Vec3, d document.Vec3, lock bool) {
	reshapeAt(tx, brushes, points, func(s document.Solid) (document.Solid, error) { return solid.MoveVertices(s, points, d, lock) })
}

// RemoveCorners takes from the brushes their corners at the points.
func RemoveCorners(tx *undo.Tx, brushes []*document.Brush, points []document.Vec3) {
	reshapeAt(tx, brushes, points, func(s document.Solid) (document.Solid, error) { return solid.RemoveVertices(s, points) })
}

func reshapeAt(tx *undo.Tx, brushes []*document.Brush, points []document.Vec3, change func(document.Solid) (document.Solid, error)) {
	for _, b := range brushes {
		if slices.ContainsFunc(points, func(p document.Vec3) bool { return solid.Contains(b.Solid, p) }) {
			Reshape(tx, b.ID, change)
		}
	}
}
