package merge

import (
	"cmp"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/terrain/edits"
)

// mergeGround merges the edits of a terrain node by node, and lists the nodes that clash. The
// height, the paint and the hole of a node merge apart, so one side may paint what the other sculpts.
func mergeGround(v [3]*document.Chunk, disputed map[int]bool) (out *document.Chunk, clashes []int) {
	ground := new(document.GroundChunk)
	for i := range ground.Offsets {
		old, our, their := edits.NodeOf(v[base].Ground, i), edits.NodeOf(v[ours].Ground, i), edits.NodeOf(v[theirs].Ground, i)
		clash := disputed[i] && our != their
		merged := our
		if !clash {
			merged.Offset = mergePart(old.Offset, our.Offset, their.Offset, &clash)
			merged.Weights = mergePart(old.Weights, our.Weights, their.Weights, &clash)
			merged.Hole = mergePart(old.Hole, our.Hole, their.Hole, &clash)
		}
		if clash {
			clashes = append(clashes, i)
		}
		merged.Store(ground, i)
	}
	return &document.Chunk{Ground: ground}, clashes
}

// mergePart returns the side that has changed. If both have, and differ, it sets clash and returns ours.
func mergePart[T comparable](old, our, their T, clash *bool) T {
	if our == old {
		return their
	}
	*clash = *clash || their != old && their != our
	return our
}

// describeGround says where in the world the nodes of a conflict lie.
func describeGround(level *document.Level, layer *document.Layer, runs []run) string {
	box, origin := document.EmptyBox(), level.Placement(layer).Origin
	for _, r := range runs {
		for _, node := range r.ends() {
			box = box.Add(origin.Add(layer.Land.EditGrid.Place(node).Mul(layer.Land.UnitsPerMeter).Vec3(0)))
		}
	}
	return fmt.Sprintf("both sides changed the ground between (%.0f, %.0f) and (%.0f, %.0f)", box.Min[0], box.Min[1], box.Max[0], box.Max[1])
}

// cloneGround returns a copy of g that can be written to.
func cloneGround(g *document.GroundChunk) *document.GroundChunk {
	return new(*cmp.Or(g, &document.GroundChunk{}))
}
