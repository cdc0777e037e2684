package exported

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/geom/solid"
)

// WithinActiveCordon is [Within] the level's own cordon if that is switched on, and otherwise the level itself.
// A cordon that cannot be read is an error.
func WithinActiveCordon(level *document.Level) (_ *document.Level, warnings []string, err error) {
	switch c, err := cordon.Read(level); {
	case errors.Is(err, cordon.ErrNone) || c.Off:
		return level, nil, nil
	case err != nil:
		return nil, nil, err
	default:
		return Within(level, c.Box)
	}
}

// Within returns the part of a level that lies in a box, sealed by six walls outside it. It starts from
// [WithoutOmitted]. The world's brushes are cut at the box, and a patch or a brush entity that reaches
// into it stays whole. If that would leave no start, one is moved inside.
func Within(level *document.Level, box document.Box) (_ *document.Level, warnings []string, err error) {
	level, warnings = WithoutOmitted(level)
	c := &cut{level: level, box: box, gone: map[document.ID]bool{}}
	c.solid, err = document.NewBox(box, "")
	if err != nil {
		return nil, warnings, fmt.Errorf("the cordon is not a valid box: %w", err)
	}
	for _, l := range level.Layers() {
		if l.Kind == document.ObjectLayer {
			c.keepsAny(l.ID)
		}
	}
	if len(c.brushes) == 0 {
		return nil, warnings, errors.New("no brush lies inside the cordon; move it, or switch it off")
	}
	corners := quakemap.FormatNumbers(box.Min[:]...) + " to " + quakemap.FormatNumbers(box.Max[:]...)
	warnings = append(warnings, "only what lies inside the cordon is exported, from "+corners)
	if slices.ContainsFunc(level.Layers(), c.leavesWhole) {
		warnings = append(warnings, "the cordon does not cut tiles, images, terrain or what is scattered")
	}
	warnings = append(warnings, c.keepStart()...)
	if err := c.addWalls(); err != nil {
		return nil, warnings, fmt.Errorf("the cordon cannot be sealed: %w", err)
	}
	settings := document.Copy(level.Settings())
	settings.Fields = settings.Fields.Without(cordon.Key)
	c.replace(settings)
	level, unlinked := without(changed(level, c.changes), c.gone)
	return level, append(warnings, cutWarnings(unlinked, "what is outside the cordon")...), nil
}

// cut gathers what a cordon does to a level.
type cut struct {
	level *document.Level
	box   document.Box
	solid document.Solid

	gone    map[document.ID]bool
	changes document.ChangeSet
	// brushes and points are the brushes and the point entities that stay.
	brushes []*document.Brush
	points  []*document.Entity
}

// leavesWhole reports whether a layer holds something other than objects.
func (c *cut) leavesWhole(l *document.Layer) bool {
	return l.Kind == document.ImageLayer || l.Kind == document.TerrainLayer || len(c.level.ChunkPositions(l.ID)) > 0
}

func (c *cut) replace(o document.Object) {
	id := o.Head().ID
	c.changes.Objects = append(c.changes.Objects, document.ObjectChange{ID: id, Old: c.level.Object(id), New: o})
}

// keepsAny decides on the children of an object, and reports whether any stays.
func (c *cut) keepsAny(parent document.ID) (some bool) {
	for _, id := range c.level.Children(parent) {
		if c.keeps(c.level.Object(id)) {
			some = true
		} else {
			c.gone[id] = true
		}
	}
	return some
}

func (c *cut) keeps(o document.Object) bool {
	if b, ok := o.(*document.Brush); ok {
		return c.keepsBrush(b)
	}
	if e, ok := o.(*document.Entity); ok {
		return c.keepsEntity(e)
	}
	if g, ok := o.(*document.Group); ok {
		stays := c.keepsAny(g.ID)
		if stays && g.Instance != nil { // or its prefab would bring back what is cut
			g = document.Copy(g)
			g.Instance = nil
			c.replace(g)
		}
		return stays
	}
	return c.reachesIn(o.Head().ID)
}

func (c *cut) keepsBrush(b *document.Brush) bool {
	if !c.reachesIn(b.ID) {
		return false
	}
	if c.box.Union(b.Solid.Bounds()) != c.box {
		// The cut faces take the brush's material, since compilers tell a liquid or a clip by any of its faces.
		cutter := c.solid.WithMaterials(func(document.Path) document.Path { return b.Solid.Faces()[0].Material })
		// Where only a sliver would be left, the whole brush does no harm.
		if inside, err := solid.Intersect(b.Solid, cutter); err == nil {
			b = document.Copy(b)
			b.Solid = inside
			c.replace(b)
		}
	}
	c.brushes = append(c.brushes, b)
	return true
}

func (c *cut) keepsEntity(e *document.Entity) bool {
	bodies := c.level.Children(e.ID)
	switch {
	case len(bodies) == 0 && c.holds(e.Pos):
		c.points = append(c.points, e)
		return true
	case e.Class == "func_group" || strings.HasPrefix(e.Class, "func_detail"): // compilers make these part of the world
		return c.keepsAny(e.ID)
	}
	return slices.ContainsFunc(bodies, c.reachesIn)
}

// holds reports whether a point is inside the box and clear of its walls.
func (c *cut) holds(p document.Vec3) bool { return boxes.Nearest(boxes.Grown(c.box, -0.5), p) == p }

// reachesIn reports whether some of a brush or a patch is in the box.
func (c *cut) reachesIn(id document.ID) bool {
	if b := c.level.Brush(id); b != nil {
		return boxes.Meet(c.box, b.Solid.Bounds()) && solid.Overlaps(b.Solid, c.solid)
	}
	p, ok := c.level.Object(id).(*document.Patch)
	return ok && boxes.Meet(c.box, p.Bounds())
}
