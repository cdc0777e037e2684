package scatter

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/terrain/edits"
	"fio-editor/undo"
)

// An instance that was scattered has an extra with this key, whose value says what it stands on.
const (
	standsOn      = "scatter:on"
	terrainGround = "terrain"
	builtGround   = "brush"
)

func (p *planter) putPrefab(kind document.ScatterKind, thing document.Scattered, at document.Vec3) {
	if p.Prefabs == nil {
		p.tx.Fail(fmt.Errorf("the prefab %s cannot be read here", Title(kind.File)))
		return
	}
	content, err := p.Prefabs(kind.File)
	if err != nil {
		p.tx.Fail(err)
		return
	}
	if _, tiles := content.Cells(); tiles != nil {
		p.tx.Fail(fmt.Errorf("the prefab %s has tiles, which cannot leave the grid; place it from the Prefabs panel", Title(kind.File)))
		return
	}
	id := prefab.Place(p.tx, content, p.layer, document.Vec3{})
	scale := thing.Scale() * kind.Scale
	pose := mgl64.HomogRotate3DZ(mgl64.DegToRad(thing.Yaw())).Mul4(mgl64.Scale3D(scale, scale, scale))
	edit.Transform(p.tx, []document.ID{id}, mgl64.Translate3D(at[0], at[1], math.Round(at[2])).Mul4(pose), true)
	mark := document.Extra{Key: standsOn, Value: terrainGround}
	if thing.Fixed {
		mark.Value = builtGround
	}
	edit.Change(p.tx, id, func(g *document.Group) { g.Extra = append(slices.Clip(g.Extra), mark) })
}

// instancesOn lists the instances that were scattered on a layer, and are still of one of its kinds.
func instancesOn(level *document.Level, layer *document.Layer) (found []*document.Group) {
	if !slices.ContainsFunc(layer.Scatter, func(k document.ScatterKind) bool { return k.Type == document.ScatterPrefab }) {
		return nil
	}
	for _, id := range level.Children(layer.ID) {
		g := document.Find[*document.Group](level, id)
		if g == nil || g.Instance == nil {
			continue
		}
		if _, scattered := g.Extra.Get(standsOn); scattered && indexOfFile(layer.Scatter, g.Instance.Prefab) >= 0 {
			found = append(found, g)
		}
	}
	return found
}

func anchorOf(g *document.Group) document.Vec3 { return g.Instance.Transform.Col(3).Vec3() }

func onTerrain(g *document.Group) bool {
	on, _ := g.Extra.Get(standsOn)
	return on == terrainGround
}

// groundBefore is the edits of a terrain layer as they were before some changes.
type groundBefore struct {
	now      edits.Chunks
	replaced map[document.ChunkPos]*document.GroundChunk
}

func (g groundBefore) Ground(at document.ChunkPos) *document.GroundChunk {
	if old, changed := g.replaced[at]; changed {
		return old
	}
	return g.now.Ground(at)
}

// FollowGround raises and lowers the prefabs that were scattered on terrain by as much as some
// changes have sculpted the ground under them. It is for [undo.History.Derive].
func FollowGround(tx *undo.Tx, changes document.ChangeSet) {
	level := tx.Level()
	replaced := map[document.ID]map[document.ChunkPos]*document.GroundChunk{}
	for _, c := range changes.Chunks {
		if l := level.Layer(c.Layer); l == nil || l.Kind != document.TerrainLayer {
			continue
		}
		if replaced[c.Layer] == nil {
			replaced[c.Layer] = map[document.ChunkPos]*document.GroundChunk{}
		}
		replaced[c.Layer][c.At] = nil
		if c.Old != nil {
			replaced[c.Layer][c.At] = c.Old.Ground
		}
	}
	for id, chunks := range replaced {
		now := edits.SurfaceOf(level, level.Layer(id), nil)
		before := edits.Field{Grid: now.Grid, Chunks: groundBefore{now.Chunks, chunks}}
		for _, layer := range Layers(level) {
			for _, g := range instancesOn(level, layer) {
				place := now.Place(anchorOf(g))
				if rise := (now.Offset(place) - before.Offset(place)) * now.Rise(); rise != 0 && onTerrain(g) {
					edit.Move(tx, []document.ID{g.ID}, document.Vec3{0, 0, rise})
				}
			}
		}
	}
}
