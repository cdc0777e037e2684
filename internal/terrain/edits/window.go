package edits

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// Drawn is the edits of a layer as the views draw them. It implements [terrain.Edits].
type Drawn struct {
	Grid  document.GroundGrid
	Table *Table
}

// Offset implements [terrain.Edits].
func (d *Drawn) Offset(at document.Vec2) float64 { return Field{d.Grid, d.Table}.Offset(at) }

// Survey implements [terrain.Edits].
func (d *Drawn) Survey(a terrain.Area) terrain.Survey {
	if d.Grid.Step == 0 || len(d.Table.levels.pages) == 0 {
		return terrain.Survey{}
	}
	s := d.Table.levels.survey(d.nodes(a))
	if s.Stamp != 0 {
		s.Step = d.Grid.Step
	}
	return s
}

// nodes returns those that shape an area or its slopes.
func (d *Drawn) nodes(a terrain.Area) image.Rectangle {
	first, _, _ := d.Grid.Locate(document.Vec2{a.Min[0], a.Max[1]})
	last, _, _ := d.Grid.Locate(document.Vec2{a.Max[0], a.Min[1]})
	return image.Rectangle{Min: first.Sub(image.Pt(1, 1)), Max: last.Add(image.Pt(2, 2))}
}

// The size of the picture of a [Window]. Its layers have four bytes a texel. The first holds the east and
// north of the normal that the edits add, about 128; how much of the source's own normal that replaces; and the
// share that is cut out. The others hold the weights of the materials.
const (
	WindowSide   = terrain.MaxEditCells + 8
	WindowLayers = 1 + document.GroundMaterials/4
)

// Window is the part of a layer's edits that a patch shows, at the level of detail that suits it. The patches
// that are small enough to show every node share the window of their ancestor.
type Window struct {
	drawn  Drawn
	level  int
	texels image.Rectangle
	// The tile of heights lies in source.
	tile   *terrain.Tile
	source terrain.Area
}

// WindowOf returns that of a patch that has edits.
func (d *Drawn) WindowOf(p *terrain.Patch, layout *terrain.Layout) Window {
	w := Window{drawn: *d, tile: p.Parts[terrain.Heights].Tile}
	w.source = layout.Area(w.tile.Key)
	cells := func(zoom int) float64 { return layout.Width(zoom) / d.Grid.Step / 1.001 } // a little less, against rounding
	key := p.Key
	for key.Zoom > w.tile.Zoom && cells(key.Zoom-1) <= terrain.MaxEditCells {
		key = key.At(key.Zoom - 1)
	}
	for w.level+1 < levels && math.Ldexp(cells(key.Zoom), -w.level) > terrain.MaxEditCells {
		w.level++
	}
	w.texels = reduced(d.nodes(layout.Area(key)), w.level).Inset(-1)
	w.texels = w.texels.Intersect(image.Rect(0, 0, WindowSide, WindowSide).Add(w.texels.Min))
	return w
}

// step returns the metres from one texel to the next.
func (w *Window) step() float64 { return math.Ldexp(w.drawn.Grid.Step, w.level) }

// Locate returns where the north-west corner of a square lies in the picture, and the square's side, in texels.
// That is for the cells, which may be holes. The values of the nodes lie further on by nodeShift each way.
func (w *Window) Locate(square terrain.Area) (corner document.Vec2, side, nodeShift float64) {
	step, origin := w.step(), w.drawn.Grid.Place(w.texels.Min.Mul(1<<w.level))
	corner = document.Vec2{square.Min[0] - origin[0], origin[1] - square.Max[1]}.Mul(1 / step)
	return corner, (square.Max[0] - square.Min[0]) / step, math.Ldexp(0.5, -w.level)
}

// windowPages is the most pages, each way, that the picture of a window depends on.
const windowPages = (WindowSide+2)/pageSide + 2

// Contents remembers what the picture of one window holds. The zero Contents stands for nothing.
type Contents struct {
	filled bool
	stamps [windowPages * windowPages]uint64
}

// Uploader brings the pictures of windows up to date. It keeps its memory between calls.
type Uploader struct {
	texels  []texel
	heights []float32
	pixels  []uint8
}

// Update hands upload each part of a window's picture that differs from held, with its pixels layer by layer.
func (u *Uploader) Update(w *Window, held *Contents, upload func(part image.Rectangle, pixels []uint8)) {
	pages := pagesOf(w.texels.Inset(-1))
	for i := range pages.Dx() * pages.Dy() {
		at := pages.Min.Add(image.Pt(i%pages.Dx(), i/pages.Dx()))
		var stamp uint64
		if p := w.drawn.Table.levels.pages[pageKey{w.level, at}]; p != nil {
			stamp = p.Stamp
		}
		if held.filled && held.stamps[i] != stamp {
			part := texelsOf(at).Inset(-1).Intersect(w.texels) // a node changes the slopes beside it
			upload(part.Sub(w.texels.Min), u.fill(w, part))
		}
		held.stamps[i] = stamp
	}
	if !held.filled {
		upload(w.texels.Sub(w.texels.Min), u.fill(w, w.texels))
		held.filled = true
	}
}

// fullEdit is the metres of offset from which the ground is lit by its true shape. The source's own normals are
// smoother than its mesh, so with them a road that is level would not look it.
const fullEdit = 0.02

func (u *Uploader) fill(w *Window, part image.Rectangle) []uint8 {
	around := part.Inset(-1)
	row, count := around.Dx(), part.Dx()*part.Dy()
	u.texels = w.drawn.Table.levels.appendTexels(u.texels[:0], w.level, around)
	u.heights = append(u.heights[:0], make([]float32, len(u.texels))...)
	u.pixels = append(u.pixels[:0], make([]uint8, 4*WindowLayers*count)...)
	source := func(i int) float32 {
		if u.heights[i] == 0 {
			u.heights[i] = w.sourceHeight(around.Min.Add(image.Pt(i%row, i/row)))
		}
		return u.heights[i]
	}
	run := float32(2 * w.step())
	for n := range count {
		i := (n/part.Dx()+1)*row + n%part.Dx() + 1
		t := &u.texels[i]
		shape := [4]uint8{128, 128, 0, t.hole}
		west, east, north, south := u.texels[i-1].offset, u.texels[i+1].offset, u.texels[i-row].offset, u.texels[i+row].offset
		if most := max(t.offset, west, east, north, south, -min(t.offset, west, east, north, south)); most > 0 {
			replaced := min(most/fullEdit, 1)
			x, y := west-east+replaced*(source(i-1)-source(i+1)), south-north+replaced*(source(i+row)-source(i-row))
			scale := 127 / float32(math.Sqrt(float64(x*x+y*y+run*run)))
			shape = [4]uint8{uint8(x*scale + 128.5), uint8(y*scale + 128.5), uint8(255*replaced + 0.5), t.hole}
		}
		copy(u.pixels[4*n:], shape[:])
		copy(u.pixels[4*(count+n):], t.weights[:4])
		copy(u.pixels[4*(2*count+n):], t.weights[4:])
	}
	return u.pixels
}

// sourceHeight returns that of the unedited mesh in the middle of the nodes of a texel.
func (w *Window) sourceHeight(texel image.Point) float32 {
	middle := (w.step() - w.drawn.Grid.Step) / 2
	at, side := w.drawn.Grid.Place(texel.Mul(1<<w.level)), w.source.Max[0]-w.source.Min[0]
	return float32(w.tile.MeshHeight((at[0]+middle-w.source.Min[0])/side, (w.source.Max[1]-at[1]+middle)/side))
}
