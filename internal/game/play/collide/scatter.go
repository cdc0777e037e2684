package collide

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

const (
	// trunkCell is the side of the squares by which the solid things of a chunk are filed.
	trunkCell = 256
	// keptChunks bounds how many chunks are filed at a time.
	keptChunks = 256
)

// scatter is the scattered things that are solid. A chunk is filed when something first comes near
// it, and a thing's height is found when something comes nearer still, where the terrain is loaded.
type scatter struct {
	level  *document.Level
	layers []scatterLayer
	chunks map[scatterKey]trunks
}

type scatterLayer struct {
	*document.Layer
	origin Vec3
	// reach is the farthest that one of its things can be solid from its foot, sideways.
	reach float64
}

type scatterKey struct {
	layer int
	at    document.ChunkPos
}

// trunks has the solid things of a chunk by the square that their foot is in.
type trunks struct {
	cells map[image.Point][]trunk
	reach float64
}

type trunk struct {
	foot         Vec3
	half, height float64
	fixed        bool
	// volume is nil until it is first needed. It was made for a foot at the height base.
	volume *Convex
	base   float64
}

func (s *scatter) reset(level *document.Level, frame Frame) {
	*s = scatter{level: level}
	if !frame.Upright() {
		return
	}
	largest := document.Scattered{Size: math.MaxInt8}.Scale()
	for _, layer := range level.Layers() {
		l := scatterLayer{Layer: layer}
		for _, k := range layer.Scatter {
			if k.IsSolid() {
				l.reach = max(l.reach, min(k.Solid[0]/2*k.Scale*largest, document.ScatterSquare))
			}
		}
		if l.reach > 0 && !level.Hidden(layer.ID) {
			l.origin = level.Placement(layer).Origin
			s.layers = append(s.layers, l)
		}
	}
}

func (w *World) gatherScattered(to []placed, box *Box, mask Contents) []placed {
	if mask&Solid == 0 {
		return to
	}
	for i, l := range w.scatter.layers {
		around := boxes.Grown(*box, l.reach)
		first, _ := document.LocateScattered(around.Min.Sub(l.origin).Vec2())
		last, _ := document.LocateScattered(around.Max.Sub(l.origin).Vec2())
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				to = w.gatherTrunks(to, w.scatter.filed(scatterKey{i, document.ChunkPos{X: x, Y: y}}), box)
			}
		}
	}
	return to
}

func trunkCellOf(p Vec3) image.Point {
	return image.Pt(int(math.Floor(p[0]/trunkCell)), int(math.Floor(p[1]/trunkCell)))
}

func (s *scatter) filed(key scatterKey) trunks {
	if t, ok := s.chunks[key]; ok {
		return t
	}
	l := s.layers[key.layer]
	chunk := s.level.Chunk(l.ID, key.at)
	if chunk == nil {
		return trunks{}
	}
	t := trunks{cells: map[image.Point][]trunk{}}
	for _, thing := range chunk.Scattered {
		if k, _ := l.ScatterKind(thing.Kind); k.IsSolid() {
			// The scale is rounded, since the last bits of a power differ between processors.
			scale := k.Scale * math.Round(thing.Scale()*4096) / 4096
			foot := l.origin.Add(thing.Place(key.at).Vec3(float64(thing.Z)))
			one := trunk{foot: foot, half: min(k.Solid[0]/2*scale, l.reach), height: k.Solid[1] * scale, fixed: thing.Fixed}
			t.cells[trunkCellOf(foot)] = append(t.cells[trunkCellOf(foot)], one)
			t.reach = max(t.reach, one.half)
		}
	}
	if s.chunks == nil || len(s.chunks) >= keptChunks {
		s.chunks = map[scatterKey]trunks{}
	}
	s.chunks[key] = t
	return t
}

func (w *World) gatherTrunks(to []placed, t trunks, box *Box) []placed {
	if t.reach == 0 {
		return to
	}
	around := boxes.Grown(*box, t.reach)
	first, last := trunkCellOf(around.Min), trunkCellOf(around.Max)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			cell := t.cells[image.Pt(x, y)]
			for i := range cell {
				if one := &cell[i]; one.overlaps(box) && meetsMoved(&w.volumeOf(one).Bounds, &Vec3{}, box) {
					to = append(to, placed{convex: one.volume})
				}
			}
		}
	}
	return to
}

// overlaps reports whether t meets a box when both are seen from above.
func (t *trunk) overlaps(box *Box) bool {
	return t.foot[0]-t.half <= box.Max[0] && box.Min[0] <= t.foot[0]+t.half &&
		t.foot[1]-t.half <= box.Max[1] && box.Min[1] <= t.foot[1]+t.half
}

// volumeOf asks for the ground each time, since a terrain may have been attached meanwhile. It is empty where there is none.
func (w *World) volumeOf(t *trunk) *Convex {
	base, roots := t.foot[2], 0.0
	if !t.fixed { // it reaches into the ground, to leave no gap on the downhill side
		base, roots = w.groundAt(t.foot), 2*t.half
	}
	if t.volume != nil && t.base == base {
		return t.volume
	}
	t.volume, t.base = &Convex{Bounds: document.EmptyBox()}, base
	if !math.IsInf(base, 0) {
		x, y := t.foot[0], t.foot[1]
		*t.volume = NewBox(Box{Min: Vec3{x - t.half, y - t.half, base - roots}, Max: Vec3{x + t.half, y + t.half, base + t.height}}, Solid)
	}
	return t.volume
}
