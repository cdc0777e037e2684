package merge

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/terrain/edits"
)

// namedRuns is how many runs of cells a message lists.
const namedRuns = 12

// repainted lists the chunks of a layer in which a side differs from the base.
func (m *merger) repainted(layer document.ID, side int) []document.ChunkPos {
	old, now := m.sides[base], m.sides[side]
	return filter(chunksOf(layer, old, now), func(at document.ChunkPos) bool { return !old.Chunk(layer, at).Equal(now.Chunk(layer, at)) })
}

func chunksOf(layer document.ID, a, b *document.Level) []document.ChunkPos {
	all := slices.Concat(a.ChunkPositions(layer), b.ChunkPositions(layer))
	slices.SortFunc(all, document.ChunkPos.Compare)
	return slices.Compact(all)
}

func orEmpty(c *document.Chunk) *document.Chunk {
	if c == nil {
		return new(document.Chunk)
	}
	return c
}

// stackAt lists the loose tiles on one cell.
func stackAt(c *document.Chunk, index int) (stack []document.LooseTile) {
	for _, t := range c.Loose {
		if t.Index == index {
			stack = append(stack, t)
		}
	}
	return stack
}

// cells merges what is painted on a layer.
func (m *merger) cells(layer *document.Layer) {
	id := layer.ID
	var changes document.ChangeSet
	var clashes []image.Point
	for _, at := range chunksOf(id, m.sides[ours], m.sides[theirs]) {
		old := m.sides[base].Chunk(id, at)
		our := m.sides[ours].Chunk(id, at)
		their := m.sides[theirs].Chunk(id, at)
		merged, disputed := our, m.disputes[id].cells[at]
		switch {
		case m.sides[theirs].Layer(id) == nil:
		case m.sides[ours].Layer(id) == nil || disputed == nil && our.Equal(old):
			merged = their
		case disputed != nil || !their.Equal(old):
			var indexes []int
			if sides := [3]*document.Chunk{orEmpty(old), orEmpty(our), orEmpty(their)}; layer.Kind == document.TerrainLayer {
				merged, indexes = mergeGround(sides, disputed)
			} else {
				merged, indexes = mergeChunk(sides, disputed, m.derived(layer))
			}
			for _, i := range indexes {
				clashes = append(clashes, at.Cell(i))
			}
		}
		if !merged.Empty() {
			changes.Chunks = append(changes.Chunks, document.ChunkChange{Layer: id, At: at, New: merged})
		}
	}
	m.builder.Level().Apply(changes)
	m.keepScatteredKinds(layer, changes.Chunks)
	if len(clashes) > 0 {
		r := record{Kind: cellConflict, Cells: runsOf(clashes), painted: m.sides[theirs], object: layer}
		r.What = describeCells(r.Cells, len(clashes))
		if p := clashes[0]; layer.Kind == document.TerrainLayer {
			r.What = describeGround(m.builder.Level(), layer, r.Cells)
		} else if len(clashes) == 1 {
			if our, their := showCell(m.sides[ours], m.sides[theirs], id, p),
				showCell(m.sides[theirs], m.sides[ours], id, p); our != their {
				r.What = fmt.Sprintf("the cell (%d, %d) has %s in ours and %s in theirs", p.X, p.Y, our, their)
			} else {
				r.What += " with " + our + ", placed differently"
			}
		}
		m.note(id, r)
	}
}

// mergeChunk merges cell by cell, each with the tiles that are stacked on it,
// and lists the cells that clash. A disputed one does unless the sides agree.
// Where the cells are derived, only pinned ones can clash, since the rest are computed again.
func mergeChunk(v [3]*document.Chunk, disputed map[int]bool, derived bool) (out *document.Chunk, clashes []int) {
	out = &document.Chunk{Scattered: mergeScattered(v)}
	var source [len(out.Cells)]int
	for i := range out.Cells {
		agree := func(a, b int) bool {
			if pinned := v[a].Pinned.Has(i); pinned != v[b].Pinned.Has(i) || derived && !pinned {
				return pinned == v[b].Pinned.Has(i)
			}
			return v[a].Cells[i] == v[b].Cells[i] && slices.Equal(stackAt(v[a], i), stackAt(v[b], i))
		}
		source[i] = ours
		if !disputed[i] && agree(base, ours) {
			source[i] = theirs
		} else if (disputed[i] || !agree(base, theirs)) && !agree(ours, theirs) {
			clashes = append(clashes, i)
		}
		out.Cells[i] = v[source[i]].Cells[i]
		out.Pinned.Set(i, v[source[i]].Pinned.Has(i))
	}

	type place [2]int // a cell, and a position in its stack
	var lists [3][]place
	tiles := map[place]document.LooseTile{}
	for side, chunk := range v {
		var height [len(out.Cells)]int
		for _, t := range chunk.Loose {
			p := place{t.Index, height[t.Index]}
			height[t.Index]++
			lists[side] = append(lists[side], p)
			if source[t.Index] == side {
				tiles[p] = t
			}
		}
	}
	order, _ := mergeOrder(lists, func(p place) bool {
		_, stays := tiles[p]
		return stays
	}, func(a, b place) int { return slices.Compare(a[:], b[:]) })
	// The order interleaves the cells; each cell's own stack keeps its sequence.
	var height [len(out.Cells)]int
	for _, p := range order {
		out.Loose = append(out.Loose, tiles[place{p[0], height[p[0]]}])
		height[p[0]]++
	}
	return out, clashes
}

// run is a column, a row, and a count of cells from there rightwards. It lies in one chunk.
type run [3]int

func (r run) ends() [2]image.Point { return [2]image.Point{{r[0], r[1]}, {r[0] + r[2] - 1, r[1]}} }

func runsOf(cells []image.Point) (runs []run) {
	for _, p := range cells {
		if last := len(runs) - 1; last >= 0 && p.X%document.ChunkSide != 0 && p == image.Pt(runs[last][0]+runs[last][2], runs[last][1]) {
			runs[last][2]++
		} else {
			runs = append(runs, run{p.X, p.Y, 1})
		}
	}
	return runs
}

func describeCells(runs []run, count int) string {
	var names []string
	left := count
	for _, r := range runs[:min(len(runs), namedRuns)] {
		name := fmt.Sprintf("(%d, %d)", r[0], r[1])
		if r[2] > 1 {
			name += fmt.Sprintf(" to (%d, %d)", r[0]+r[2]-1, r[1])
		}
		names, left = append(names, name), left-r[2]
	}
	text := strings.Join(names, ", ")
	switch {
	case count == 1:
		return "both sides painted the cell " + text
	case left > 0:
		text += fmt.Sprintf(" and %d more", left)
	}
	return "both sides painted the cells " + text
}

// copyCells returns the chunks of layer in into, with the runs as they are on source in from.
func copyCells(
	runs []run, into *document.Level, layer document.ID, from *document.Level, source document.ID,
) map[document.ChunkPos]*document.Chunk {
	chunks := map[document.ChunkPos]*document.Chunk{}
	for _, r := range runs {
		for x := range min(r[2], document.ChunkSide) {
			at, i := document.Locate(image.Pt(r[0]+x, r[1]))
			if chunks[at] == nil {
				old := orEmpty(into.Chunk(layer, at))
				chunks[at] = &document.Chunk{Cells: old.Cells, Loose: slices.Clone(old.Loose), Pinned: old.Pinned}
				if old.Ground != nil || from.Ground(source, at) != nil {
					chunks[at].Ground = cloneGround(old.Ground)
				}
			}
			c := chunks[at]
			if c.Ground != nil {
				edits.NodeOf(from.Ground(source, at), i).Store(c.Ground, i)
			}
			c.Pinned.Set(i, orEmpty(from.Chunk(source, at)).Pinned.Has(i))
			c.Cells[i], c.Loose = 0, slices.DeleteFunc(c.Loose, func(t document.LooseTile) bool { return t.Index == i })
			if their := from.Chunk(source, at); their != nil {
				c.Cells[i], c.Loose = their.Cells[i], append(c.Loose, stackAt(their, i)...)
			}
		}
	}
	return chunks
}
