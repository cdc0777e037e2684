package projection

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

// anyImage has an image for three paths in four, whose size follows from the path.
type anyImage struct{ asset.ImagesOnly }

func (anyImage) Image(p document.Path) (*asset.Image, error) {
	n := int(crc32.ChecksumIEEE([]byte(p)))
	if n%4 == 0 {
		return nil, errors.New("missing")
	}
	return asset.NewImage(image.NewNRGBA(image.Rect(0, 0, 16+n>>2%80, 16+n>>10%80))), nil
}

// countUses lists how often a layer uses each of the animations that it does use, whose numbers depend on the order of edits.
func countUses(l *Layer) []int32 {
	return slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(l.uses), func(n int32) bool { return n == 0 })))
}

// describe writes out all that the tables hold, by ID and with indices resolved.
func describe(t *Tables) map[string]string {
	out := map[string]string{
		"level":   fmt.Sprint(t.Plane, t.Grid, t.MapBounds, t.Background, t.Bounds(), t.Animated(), t.Art.Overhang, t.Art.Palettes),
		"light":   fmt.Sprint(t.Lighting, t.Entities.Icons, t.Entities.WithPoints, t.Entities.WithPieces),
		"missing": fmt.Sprint(t.Missing()),
	}
	layerID := func(slot int32) (id document.ID) {
		if slot != None {
			id = t.Layers[slot].ID
		}
		return id
	}
	picture := func(i int32) string {
		if i == None {
			return "none"
		}
		return fmt.Sprint(t.Art.Pictures[i].Path, t.Art.Pictures[i].Key, t.Art.Pictures[i].Size())
	}
	look := func(l Look) string {
		r := t.Art.Regions[l.Region()]
		return fmt.Sprint(picture(r.Picture), r.Rect, r.Size, r.Offset, t.Art.Regions[r.Shown].Rect, t.Art.Regions[r.Side].Rect, l>>20)
	}
	for _, slot := range t.Order {
		l := &t.Layers[slot]
		out["layer "+l.ID.String()] = fmt.Sprint(l.Placement, layerID(l.Parent), l.Rank, l.Kind, l.Blend, l.Wrap, l.Grid, l.Bounds,
			l.HeightStep, l.Chunks, picture(l.Picture), l.Scrolled, l.Sorting, layerID(l.Among), l.Color, l.values, countUses(l))
		t.Tiles.walk(l.Root, RootLevel, image.Pt(RootCorner, RootCorner), func(n *Node, span image.Rectangle) bool {
			text := fmt.Sprint(n.Low, n.High, n.Stray)
			if c := n.Chunk; c != nil {
				var sum uint64
				for i, key := range c.Depths(l) {
					sum = sum*31 + key + uint64(t.Art.Look(c.Cells[i]))
				}
				text += fmt.Sprintf("%p %v %d", c.Chunk, t.Tiles.Survey(l, c), sum)
			}
			out[fmt.Sprint("node ", l.ID, span)] = text
			return true
		})
	}
	e, r := &t.Entities, &t.Brushes
	for i, id := range e.ID {
		slot, _ := e.Slot(id)
		out["entity "+id.String()] = fmt.Sprint(int(slot) == i, layerID(e.Layer[i]), e.State[i], e.Class[i], e.Pos[i], e.Order[i],
			look(e.Look[i]), e.Card[i], e.Radius[i], e.Color[i], e.Figure[i], e.Center[i], e.Name[i], e.Yaw[i], e.Pose[i], e.Light[i],
			e.Points[i], len(e.Pieces[i]))
		if m := e.Model[i]; m != None {
			out["model "+id.String()] = string(t.Art.Models[m].Path)
		}
		if p := e.Portal[i]; p != nil {
			entityID := func(slot int32) (id document.ID) {
				if slot != None {
					id = e.ID[slot]
				}
				return id
			}
			out["portal "+id.String()] = fmt.Sprint(e.Window(slot), p.Color, p.Direction, entityID(p.Target), entityID(p.Exit))
		}
	}
	for _, l := range e.Links() {
		out[fmt.Sprint("link ", e.ID[l.From], e.ID[l.To])] += "+"
	}
	for i, id := range r.ID {
		slot, _ := r.Slot(id)
		text := fmt.Sprint(int(slot) == i, layerID(r.Layer[i]), r.State[i], r.Bounds[i], r.Tints[r.Tint[i]], r.Class[i], r.Offset[i])
		for _, f := range r.Faces[i] {
			text += fmt.Sprint(picture(f.Picture), f.Kind, f.Normal, f.Distance, r.Vertices[f.First:][:f.Count],
				r.Across[f.First:][:f.Count])
		}
		out["brush "+id.String()] = text
	}
	for _, rows := range [2]*Rows{&e.Rows, &r.Rows} {
		for _, slot := range rows.Search(nil, func(b document.Box) bool { return b.Max[0] > 0 }) {
			out["east "+rows.ID[slot].String()] += "+"
		}
	}
	return out
}

// recast makes some entities portals that name others, props with models, or triggers.
func recast(t *rapid.T, history *undo.History) {
	var all []*document.Entity
	for o := range history.Level().Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			all = append(all, e)
		}
	}
	err := history.Do("recast", func(tx *undo.Tx) error {
		for _, e := range all {
			e = document.Copy(e)
			other := rapid.SampledFrom(all).Draw(t, "other")
			e.Class = rapid.SampledFrom([]string{"portal", "portal", "prop", "trigger"}).Draw(t, "class")
			e.Fields = rapid.SampledFrom([]document.Fields{
				{{Name: "target", Value: document.Value{Kind: document.RefValue, Ref: other.ID}}},
				{{Name: "target", Value: document.Value{Text: other.Name}}, {Name: "direction", Value: document.Value{Text: "reverse"}}},
				{{Name: "model", Value: document.Value{Kind: document.FileValue, File: document.Path(other.Name + ".obj")}}},
			}).Draw(t, "fields")
			tx.Put(e)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTablesKeptThroughEditsEqualRebuiltOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := leveltest.Level(t)
		history, kept := undo.New(level), New(anyImage{})
		kept.Reconcile(level, level.Everything())
		history.Observe(undo.Observer{Changed: func(c document.ChangeSet) { kept.Reconcile(level, c) }})
		var selection []document.ID
		var ticks int64
		for range rapid.IntRange(1, 8).Draw(t, "steps") {
			switch rapid.IntRange(0, 9).Draw(t, "action") {
			case 0:
				history.Jump(rapid.IntRange(0, history.Len()).Draw(t, "position"))
			case 1:
				selection = nil
				for o := range level.Walk(document.ID{}) {
					if rapid.IntRange(0, 3).Draw(t, "selected") == 0 {
						selection = append(selection, o.Head().ID)
					}
				}
				kept.Select(level, selection)
			case 2:
				ticks = rapid.Int64Range(0, 999).Draw(t, "ticks")
				kept.SetTicks(ticks)
			case 3:
				history.Announce(level.ShareClasses(slices.Clone(leveltest.Level(t).Classes())))
			case 4, 5:
				recast(t, history)
			default:
				leveltest.Edit(t, history)
			}
			rebuilt := New(anyImage{})
			rebuilt.Reconcile(level, level.Everything())
			rebuilt.Select(level, selection)
			rebuilt.SetTicks(ticks)
			if diff := cmp.Diff(describe(rebuilt), describe(kept)); diff != "" {
				t.Fatalf("-rebuilt +kept:\n%s", diff)
			}
		}
	})
}
