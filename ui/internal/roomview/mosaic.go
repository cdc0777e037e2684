package roomview

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/viewport/camera"
)

const (
	// A block has the rooms that begin within a square of blockSide texels and are at most mostJoined long.
	blockSide, mostJoined = 512, 160
	// leastJoined is the number of rooms below which a block would save nothing.
	leastJoined = 6
)

// mosaic divides a world's rooms into blocks for one scale. Each block becomes one
// picture, so that a frame of the overview costs the same however many rooms it shows.
type mosaic struct {
	world  *world.World
	blocks []*block
	// loose has the rooms that are in no block.
	loose []world.Room
	// used is set if a view has asked for it since the last update.
	used bool
}

// block is some small rooms of one depth that lie near each other.
type block struct {
	rooms []world.Room
	depth int
	// rect is the part of the world that its image covers, at so many texels a unit.
	rect  image.Rectangle
	scale float64
	// image is nil until it has been joined. It shows the rooms at versions, and the art at generation.
	image      *image.RGBA
	versions   []int
	generation int
}

// scaleFor returns the least power of two of texels a unit that a camera needs, which is at most one.
func scaleFor(c camera.Camera) float64 { return min(1, math.Exp2(math.Ceil(math.Log2(c.Zoom)))) }

func newMosaic(w *world.World, scale float64) *mosaic {
	type place struct {
		square image.Point
		depth  int
	}
	m, blocks := &mosaic{world: w}, map[place]*block{}
	texel := int(1 / max(scale, 1.0/world.MaxCoordinate*blockSide))
	for _, room := range w.Rooms {
		if max(room.Rect.Dx(), room.Rect.Dy()) > mostJoined*texel {
			m.loose = append(m.loose, room)
			continue
		}
		at := place{outwards(room.Rect, blockSide*texel).Min, room.Depth}
		if blocks[at] == nil {
			blocks[at] = &block{depth: room.Depth, scale: 1 / float64(texel)}
			m.blocks = append(m.blocks, blocks[at])
		}
		b := blocks[at]
		b.rooms, b.rect = append(b.rooms, room), b.rect.Union(outwards(room.Rect, texel))
	}
	m.blocks = slices.DeleteFunc(m.blocks, func(b *block) bool {
		if len(b.rooms) < leastJoined {
			m.loose = append(m.loose, b.rooms...)
		}
		return len(b.rooms) < leastJoined
	})
	return m
}

// mosaicFor returns how a view draws the rooms. Outside the overview, and while a drag moves rooms, all are loose.
func (ps *pictures) mosaicFor(c camera.Camera) *mosaic {
	w, scale := ps.world.Shown(), scaleFor(c)
	if !ps.world.Overview() || w != ps.world.World() {
		return &mosaic{loose: w.Rooms}
	}
	if m := ps.mosaics[scale]; m == nil || m.world != w {
		ps.mosaics[scale] = newMosaic(w, scale)
	}
	ps.mosaics[scale].used = true
	return ps.mosaics[scale]
}

// dropUnusedMosaics keeps those that views have used since it was last called.
func (ps *pictures) dropUnusedMosaics() {
	for scale, m := range ps.mosaics {
		if !m.used {
			delete(ps.mosaics, scale)
		}
		m.used = false
	}
}

// current reports whether a block's image shows its rooms as they are.
func (ps *pictures) current(b *block) bool {
	if b.image == nil || b.generation != ps.generation {
		return false
	}
	for i := range b.rooms {
		if b.versions[i] != ps.world.Version(b.rooms[i].ID) {
			return false
		}
	}
	return true
}

// startJoining has a worker make the image of a block, all of whose rooms have their pictures.
func (ps *pictures) startJoining(b *block) {
	ps.joining = true
	parts, versions := make([]picture, len(b.rooms)), make([]int, len(b.rooms))
	for i, room := range b.rooms {
		parts[i] = ps.rooms[room.ID].whole
		versions[i] = parts[i].version
	}
	generation, edge := ps.generation, ps.colors.Edge
	go func() {
		joined := image.NewRGBA(b.texels(b.rect))
		defer ps.work.Jobs.Post(func() {
			ps.joining = false
			b.image, b.versions, b.generation = joined, versions, generation
			ps.wake()
		})
		defer panics.Log()
		for i, room := range b.rooms {
			paste(joined, b.texels(room.Rect), parts[i].image, edge)
		}
	}()
}

// texels returns where a part of the world lies in the block's image.
func (b *block) texels(r image.Rectangle) image.Rectangle {
	r = r.Sub(b.rect.Min)
	at := func(v int) int { return int(math.Round(float64(v) * b.scale)) }
	return image.Rect(at(r.Min.X), at(r.Min.Y), at(r.Max.X), at(r.Max.Y))
}

// paste shrinks a room's picture into its place, with the faint outline that a loose room gets from the view.
func paste(to *image.RGBA, place image.Rectangle, room *image.RGBA, edge document.Color) {
	draw.BiLinear.Scale(to, place, room, room.Rect, draw.Src, nil)
	if max(place.Dx(), place.Dy()) < leastOutlined {
		return
	}
	faint := image.NewUniform(color.NRGBA{R: edge.R, G: edge.G, B: edge.B, A: edge.A / 2})
	for _, side := range around(place.Inset(1), place) {
		draw.Draw(to, side, faint, image.Point{}, draw.Over)
	}
}

// around returns the four parts of all that lie outside a rectangle.
func around(inner, all image.Rectangle) [4]image.Rectangle {
	return [4]image.Rectangle{
		{Min: all.Min, Max: image.Pt(all.Max.X, inner.Min.Y)},
		{Min: image.Pt(all.Min.X, inner.Max.Y), Max: all.Max},
		{Min: image.Pt(all.Min.X, inner.Min.Y), Max: image.Pt(inner.Min.X, inner.Max.Y)},
		{Min: image.Pt(inner.Max.X, inner.Min.Y), Max: image.Pt(all.Max.X, inner.Max.Y)},
	}
}
