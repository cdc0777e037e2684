package edit

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/undo"
)

// nameMembers gives the copies of an instance's members and wires the IDs that
// follow from that of the instance's copy.
func nameMembers(originals []document.Object, renamed map[document.ID]document.ID) {
	for _, o := range originals {
		g, ok := o.(*document.Group)
		if !ok || g.Instance == nil {
			continue
		}
		duplicate := document.Group{Node: document.Node{ID: renamed[g.ID]}}
		for _, m := range g.Instance.Members {
			if _, copied := renamed[g.MemberID(m.Source)]; copied {
				renamed[g.MemberID(m.Source)] = duplicate.MemberID(m.Source)
				for _, w := range m.Wires {
					renamed[g.MemberID(w.ID)] = duplicate.MemberID(w.ID)
				}
			}
		}
	}
}

// addCopies paints the tiles of the instances that have been copied.
func addCopies(tx *undo.Tx, art *Importer, originals []document.Object, renamed map[document.ID]document.ID) {
	redirect := func(fields document.Fields) document.Fields {
		return fields.Map(func(v document.Value) document.Value {
			v.Ref = cmp.Or(renamed[v.Ref], v.Ref)
			return v
		})
	}
	for _, g := range tiledInstances(originals) {
		var tiles []document.InstanceTiles
		overridden := trace{fields: map[document.ID]cellOverrides{}}
		for index, t := range g.Instance.Tiles {
			layer := art.from.Layer(t.Layer)
			if layer == nil {
				continue
			}
			pattern := slices.Clone(t.Pattern)
			for i := range pattern {
				pattern[i].Cell = art.Cell(pattern[i].Cell)
			}
			tiles = append(tiles, document.InstanceTiles{
				Layer: LayerLike(tx, art.from, layer), Source: t.Source, Anchor: t.Anchor, Pattern: pattern,
				CellFields: fieldtype.MapCells(t.CellFields, redirect),
			})
			overrides := overlap{g.ID, index, t}.overrides(art.from)
			for at, o := range overrides {
				overrides[at] = cellOverride{redirect(o.given), redirect(o.own)}
			}
			overridden.fields[t.Source] = overrides
		}
		ChangeInstance(tx, renamed[g.ID], func(in *document.Instance) { in.Tiles = tiles })
		lay(tx, renamed[g.ID], overridden)
	}
}

// withoutTiles returns o, less the tiles that it has laid if it is an instance.
func withoutTiles(o document.Object) document.Object {
	if g, ok := o.(*document.Group); ok && g.Instance != nil {
		return withInstance(g, func(in *document.Instance) { in.Tiles = nil })
	}
	return o
}

// mapInstanceTiles applies change to the tiles that an instance remembers.
func mapInstanceTiles(tx *undo.Tx, g *document.Group, change func(document.Cell) document.Cell) {
	mapped := func(cells []document.InstanceCell) (out []document.InstanceCell) {
		for _, c := range cells {
			c.Cell, c.Under = change(c.Cell), change(c.Under)
			if !c.Cell.Empty() {
				out = append(out, c)
			}
		}
		return out
	}
	ChangeInstance(tx, g.ID, func(in *document.Instance) {
		for i, t := range in.Tiles {
			in.Tiles[i].Pattern, in.Tiles[i].Laid = mapped(t.Pattern), mapped(t.Laid)
		}
	})
}

// FindLayerLike returns the layer that takes the cells of a layer of another
// level: the same one, or one of the same name, kind, plane and grid. It may be nil.
func FindLayerLike(level *document.Level, like *document.Layer) *document.Layer {
	fits := func(l *document.Layer) bool {
		return l != nil && l.Kind == like.Kind && l.Plane == like.Plane && l.Grid == like.Grid
	}
	for _, id := range [2]document.ID{like.ID, standIn(level, like)} {
		if fits(level.Layer(id)) {
			return level.Layer(id)
		}
	}
	for _, l := range level.Layers() {
		if fits(l) && l.Name == like.Name {
			return l
		}
	}
	return nil
}

// standIn returns the ID of the layer that is added to a level for another's.
func standIn(level *document.Level, like *document.Layer) document.ID {
	return level.Settings().ID.Derive(like.ID.String())
}

// LayerLike is [FindLayerLike], but adds the layer behind the objects if there is none.
func LayerLike(tx *undo.Tx, from *document.Level, like *document.Layer) document.ID {
	level := tx.Level()
	if l := FindLayerLike(level, like); l != nil {
		return l.ID
	}
	l := document.Copy(like)
	l.ID = standIn(level, like)
	l.Parent = document.ID{}
	l.Origin = from.Placement(like).Origin
	l.Bounds = image.Rectangle{}
	l.CellFields = nil
	l.Extra = nil
	l.Hidden = false
	l.Locked = false
	if level.Object(l.ID) != nil {
		l.ID = document.NewID()
	}
	var after document.ID
	for _, id := range Outline(level, document.ID{}) {
		if level.Layer(id).Kind == document.ObjectLayer {
			break
		}
		after = id
	}
	tx.Add(l)
	Place(tx, []document.ID{l.ID}, document.ID{}, after)
	return l.ID
}
