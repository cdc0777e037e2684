package terrain

import "fio-editor/document"

// Patch is a square of terrain to draw. The patches of a view do not overlap.
type Patch struct {
	Key Key
	// Area is the whole square, which may reach out of the layout's extent.
	Area Area
	// Parts has the resident tile of each channel that shows it best. Only that of Heights is always there.
	Parts [Channels]Part
	// Blends has the coarser tile that each part gives way to, if any.
	Blends [Channels]Blend
	// Survey sums up its edits. Low and High hold its heights, with them.
	Survey    Survey
	Low, High float32
	// MostMorph is the greatest [Vertex.Morph] of its mesh, once [Viewer.AppendMeshes] has made that.
	MostMorph float32

	distance float64
}

// Part is a square of a tile, in shares of its side.
type Part struct {
	Tile       *Tile
	U, V, Side float32
}

// Blend is a part of a coarser tile that shows through a finer one.
type Blend struct {
	Part
	// Fade is how much of it shows everywhere, because the finer tile has just come.
	Fade float32
	// Morphs is set if it also shows by each vertex's [Vertex.Morph], because the patch's parent would show it.
	Morphs bool
}

// Edits is what a layer adds to the ground of its source.
type Edits interface {
	Survey(a Area) Survey
	// Offset returns the metres by which the ground at a place has been raised.
	Offset(at document.Vec2) float64
}

// Survey sums up the edits in and around an area. The zero Survey stands for none.
type Survey struct {
	// Stamp changes whenever they do.
	Stamp uint64
	// Step is the metres between their nodes.
	Step float64
	// All offsets lie between Low and High, and so does zero.
	Low, High float32
	// Materials has a bit for each slot that is painted.
	Materials uint8
}

// MaxEditCells is the most cells of edits, each way, that one patch shows. A wider one shows them reduced.
const MaxEditCells = 128

// Sculpted reports whether any height has been changed.
func (s Survey) Sculpted() bool { return s.Low < 0 || s.High > 0 }

// finerThan reports whether the edits have detail that a patch of a width, with so many cells in its mesh, cannot show.
func (s Survey) finerThan(width float64, cells int) bool {
	if !s.Sculpted() {
		cells = MaxEditCells
	}
	const rounding = 1.001
	return s.Stamp != 0 && width/float64(cells) > s.Step*rounding
}

// tileChain has, for each channel, the finest resident tile that holds a square, and the next above it.
type tileChain struct{ finest, coarser [Channels]*Tile }

func partOf(t *Tile, key Key) Part {
	if t == nil {
		return Part{}
	}
	u, v, share := t.part(key)
	return Part{t, float32(u), float32(v), float32(share)}
}

func (c *tileChain) blend(channel Channel, key Key) Blend {
	t := c.finest[channel]
	if c.coarser[channel] == nil || t.Zoom < key.Zoom && t.fade == 0 {
		return Blend{}
	}
	return Blend{partOf(c.coarser[channel], key), t.fade, t.Zoom == key.Zoom}
}

func (p *Patch) setParts(chain *tileChain) {
	for channel := range Channels {
		from := channel
		if n := chain.finest[Normals]; channel == Normals && (n == nil || n.Zoom < chain.finest[Heights].Zoom-1) {
			from = Heights
		}
		p.Parts[channel], p.Blends[channel] = partOf(chain.finest[from], p.Key), chain.blend(from, p.Key)
	}
}

// Blended reports whether any of a coarser tile's imagery or normals shows.
func (p *Patch) Blended() bool {
	shows := func(b *Blend) bool { return b.Fade > 0 || b.Morphs && p.MostMorph > 0 }
	return shows(&p.Blends[Imagery]) || shows(&p.Blends[Normals])
}
