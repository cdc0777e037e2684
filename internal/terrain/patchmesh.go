package terrain

import (
	"math"
	"slices"

	"fio-editor/document"
)

// Vertex is a corner of a cell of a patch's mesh.
type Vertex struct {
	// Height is in metres.
	Height float32
	// Morph is how far the vertex has gone towards the mesh of the patch's parent, from 0 to 1.
	Morph float32
}

// meshCache keeps the heights of the patches of a view's last frame.
type meshCache struct {
	meshes map[Key]*patchMesh
	spare  []*patchMesh
	frame  uint64
	// order lists the patches as their seams are closed.
	order []int
}

// patchMesh has the heights of a patch's vertices, row by row from the north-west.
type patchMesh struct {
	inputs meshInputs
	// own has them as the patch shows them close up, and parent as they lie on the mesh of its parent.
	own, parent []float32
	used        uint64
	index       int // of its patch
}

// meshInputs is all that the heights of a mesh depend on, beside its key.
type meshInputs struct {
	tile   *Tile
	blend  Blend
	edits  Edits
	survey Survey
	cells  int
}

// AppendMeshes appends the vertices of the patches that [Streamer.Draw] has just returned. Each has
// Cells + 1 rows of as many, from the north-west; those outside the layout's extent are moved onto its edge.
//
// A mesh takes the shape of its parent's as it nears the distance at which that replaces it, so nothing jumps.
// Meshes that touch have the same heights where they do, so nothing shows between them.
func (v *Viewer) AppendMeshes(vertices []Vertex) []Vertex {
	c, start, count := &v.meshes, len(vertices), (v.view.Cells+1)*(v.view.Cells+1)
	if c.meshes == nil {
		c.meshes = map[Key]*patchMesh{}
	}
	c.frame++
	vertices = slices.Grow(vertices, count*len(v.patches))[:start+count*len(v.patches)]
	for i := range v.patches {
		m := v.mesh(&v.patches[i])
		m.used, m.index = c.frame, i
		v.morph(&v.patches[i], m, vertices[start+i*count:][:count])
	}
	for key, m := range c.meshes {
		if m.used != c.frame {
			m.inputs = meshInputs{}
			c.spare = append(c.spare, m)
			delete(c.meshes, key)
		}
	}
	v.closeSeams(vertices[start:])
	return vertices
}

// mesh returns that of a patch, which it samples only if it has changed.
func (v *Viewer) mesh(p *Patch) *patchMesh {
	c := &v.meshes
	m := c.meshes[p.Key]
	if last := len(c.spare) - 1; m == nil && last >= 0 {
		m, c.spare = c.spare[last], c.spare[:last]
	} else if m == nil {
		m = new(patchMesh)
	}
	inputs := meshInputs{tile: p.Parts[Heights].Tile, blend: p.Blends[Heights], cells: v.view.Cells}
	if p.Survey.Sculpted() {
		inputs.edits, inputs.survey = v.view.Edits, p.Survey
	}
	if m.inputs != inputs {
		m.inputs, c.meshes[p.Key] = inputs, m
		m.sample(v.lattice(p), p.Key)
	}
	return m
}

// lattice places the vertices of a patch.
type lattice struct {
	area  Area
	cells int
	// first and last are the least and the greatest share of the way across and down that has terrain.
	first, last document.Vec2
}

func (v *Viewer) lattice(p *Patch) lattice {
	shown, _ := p.Area.Within(v.streamer.Layout().Extent)
	west, north, side := p.Area.Min[0], p.Area.Max[1], p.Area.Max[0]-p.Area.Min[0]
	l := lattice{area: p.Area, cells: v.view.Cells, last: document.Vec2{1, 1}}
	if shown != p.Area {
		l.first = document.Vec2{shown.Min[0] - west, north - shown.Max[1]}.Mul(1 / side)
		l.last = document.Vec2{shown.Max[0] - west, north - shown.Min[1]}.Mul(1 / side)
	}
	return l
}

// share returns how far across a column of vertices lies, or with axis 1 how far down a row.
func (l *lattice) share(axis, index int) float64 {
	return min(max(float64(index)/float64(l.cells), l.first[axis]), l.last[axis])
}

func (l *lattice) place(across, down float64) document.Vec2 {
	side := l.area.Max[0] - l.area.Min[0]
	return document.Vec2{l.area.Min[0] + across*side, l.area.Max[1] - down*side}
}

func (m *patchMesh) sample(l lattice, key Key) {
	in, row := &m.inputs, l.cells+1
	m.own, m.parent = slices.Grow(m.own[:0], row*row)[:row*row], slices.Grow(m.parent[:0], row*row)[:row*row]
	height := func(t *Tile, across, down float64) float64 {
		u, v, share := t.part(key)
		return t.drawn(u+across*share, v+down*share)
	}
	for i := range m.own {
		x, y := i%row, i/row
		across, down := l.share(0, x), l.share(1, y)
		own, offset := height(in.tile, across, down), 0.0
		if in.edits != nil {
			offset = in.edits.Offset(l.place(across, down))
		}
		parent := own
		if in.blend.Fade > 0 || in.blend.Morphs && (x|y)&1 == 0 {
			parent = height(in.blend.Tile, across, down)
			own += (parent - own) * float64(in.blend.Fade)
		}
		if !in.blend.Morphs {
			parent = own
		}
		m.own[i], m.parent[i] = float32(own+offset), float32(parent+offset)
	}
	// The parent lacks the odd vertices. Each lies halfway along a side of one of its cells, or along the diagonal.
	for i := range m.parent {
		if apart := i%row&1 + i/row&1*row; apart != 0 {
			m.parent[i] = (m.parent[i-apart] + m.parent[i+apart]) / 2
		}
	}
}

// morphRange returns the distances between which the vertices of a zoom go over to their parent's mesh.
// They start beyond the far corner of a patch that is about to split.
func (v *Viewer) morphRange(zoom int) (start, end float64) {
	end = v.threshold(zoom - 1)
	return min(v.threshold(zoom)+math.Sqrt2*v.streamer.Layout().Width(zoom), 0.9*end), end
}

func (v *Viewer) morph(p *Patch, m *patchMesh, out []Vertex) {
	if p.Key.Zoom == v.streamer.Layout().MinZoom {
		for i, height := range m.own {
			out[i] = Vertex{Height: height}
		}
		return
	}
	start, end := v.morphRange(p.Key.Zoom)
	l, view := v.lattice(p), &v.view
	eyeHeight := view.Datum + (view.Eye[2]-view.Origin[2])/view.Rise()
	distance := v.distance(&document.Box{}) // without perspective, that of everything
	for y, i := 0, 0; y <= l.cells; y++ {
		for x := 0; x <= l.cells; x, i = x+1, i+1 {
			if view.Zoom == 0 {
				at := l.place(l.share(0, x), l.share(1, y))
				east, north, up := at[0]-v.place[0], at[1]-v.place[1], (float64(m.parent[i])-eyeHeight)*view.HeightScale
				distance = math.Sqrt(east*east + north*north + up*up)
			}
			out[i] = Vertex{Height: m.own[i]}
			if distance > start {
				share := float32(min((distance-start)/(end-start), 1))
				out[i] = Vertex{m.own[i] + (m.parent[i]-m.own[i])*share, share}
				p.MostMorph = max(p.MostMorph, share)
			}
		}
	}
}
