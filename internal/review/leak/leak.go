// Package leak finds where a level of brushes is open to the void, without a map compiler.
// It cuts space along the faces of the sealing brushes, so a gap is found however small it
// is, down to [leastGap]. It only reads the level, and may be given a snapshot on a worker.
package leak

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/quakemap"
)

// Leak is the shortest way that was found from an entity into the void.
type Leak struct {
	Entity document.ID
	// Path leads from the entity, through Gap, to a little beyond it.
	Path []document.Vec3
	// Gap is the opening. It is empty if the entity stands in the open.
	Gap document.Box
}

// Place returns the middle of the gap, or else where the entity stands.
func (l *Leak) Place() document.Vec3 {
	if l.Gap.Empty() {
		return l.Path[0]
	}
	return l.Gap.Center()
}

// Describe says in a sentence what leaks and where.
func (l *Leak) Describe(level *document.Level) string {
	e, at := level.Entity(l.Entity), l.Place()
	who := document.Describe(e)
	if e.Name == "" && e.Class != "" {
		who = "the " + e.Class
	}
	if l.Gap.Empty() {
		return fmt.Sprintf("leak: %s stands outside the sealed part of the level, at %.0f %.0f %.0f", who, at[0], at[1], at[2])
	}
	return fmt.Sprintf("leak: %s can reach the void through a gap at %.0f %.0f %.0f", who, at[0], at[1], at[2])
}

// padding is the void that is kept around everything.
const padding = 64

// Find returns a leak, or nil if the level is sealed or has no brushes that seal. Its only error is that of ctx.
func Find(ctx context.Context, level *document.Level) (*Leak, error) {
	brushes, entities := gather(level)
	if len(brushes) == 0 || len(entities) == 0 {
		return nil, nil
	}
	bounds := document.EmptyBox()
	for _, b := range brushes {
		bounds = bounds.Union(b.Bounds())
	}
	for _, e := range entities {
		bounds = bounds.Add(e.Pos)
	}
	margin := document.Vec3{padding, padding, padding}
	t, err := partition(ctx, document.Box{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}, brushes)
	if err != nil {
		return nil, err
	}
	from, way := t.shortestWayOut(entities)
	if from == nil {
		return nil, nil
	}
	leak := &Leak{Entity: from.ID}
	leak.Path, leak.Gap = t.findGap(t.straighten(way))
	return leak, nil
}

// gather returns what seals a level, and the entities that must be sealed in.
func gather(level *document.Level) (brushes []document.Solid, entities []*document.Entity) {
	isMap := quakemap.IsMap(level.Settings())
	for o := range level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Brush:
			if Seals(level, o) {
				brushes = append(brushes, o.Solid)
			}
		case *document.Entity:
			// Compilers pass over an entity at the origin, which is where one without a place stands.
			_, exempt := o.Fields.Get("_nofill")
			if len(level.Children(o.ID)) == 0 && !exempt && (!isMap || o.Pos != document.Vec3{}) {
				entities = append(entities, o)
			}
		default:
		}
	}
	return brushes, entities
}

// openMaterials are those, by the last part of their names, of brushes that compilers leave out of the hull.
var openMaterials = []string{
	"clip", "playerclip", "monsterclip", "weapclip", "botclip", "fullclip", "hint", "hintskip", "origin",
	"areaportal", "clusterportal", "donotenter", "lightgrid", "nodraw", "nodrop", "ladder",
}

// openContents are Quake 2's bits for windows, liquids, mist, area portals, clips, origins, detail and translucency.
const openContents = 2 | 4 | 8 | 16 | 32 | 64 | 1<<15 | 1<<16 | 1<<17 | 1<<24 | 1<<27 | 1<<28

// Seals reports whether a brush keeps the void out. Those of entities do not, nor do detail, liquids, clips and hints.
func Seals(level *document.Level, b *document.Brush) bool {
	if owner := level.Entity(b.Parent); owner != nil && owner.Class != "func_group" {
		return false
	}
	return !slices.ContainsFunc(b.Solid.Faces(), func(f document.Face) bool {
		name, named := f.Material.Named()
		kind := b.Surface.KindOf(f.Material)
		return kind == document.WaterSurface || kind == document.FogSurface || kind == document.TriggerSurface ||
			named && slices.Contains(openMaterials, strings.ToLower(path.Base(name))) || foreign.ContentFlags(f)&openContents != 0
	})
}
