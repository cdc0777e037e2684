package logic

import (
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/wiregraph"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// board shows a graph, which can be panned and zoomed.
type board struct {
	kit.Hover
	env     *app.Env
	graph   *wiregraph.Graph
	signals signals

	// corner is where the graph's own lies in the widget.
	corner fyne.Position
	zoom   float32
	// following is set until the user pans or zooms, and keeps as much in sight as can be read.
	following bool
	wheel     float32
	// selection has the selected entities, unless they are many.
	selection []document.ID

	// wiring is the wire that is being dragged out, or nil.
	wiring *newWire
}

const (
	leastZoom, mostZoom = 0.25, 1.5
	// readableZoom is the least that the board chooses by itself.
	readableZoom = 0.75
)

func newBoard(e *app.Env) *board {
	b := &board{env: e, graph: &wiregraph.Graph{}, zoom: 1, following: true}
	b.Kit = e.Kit
	b.PartAt = b.edgeIndexAt
	b.TipAt = b.tipAt
	b.Init(b, kit.Fixed(120, 60), b.draw)
	return b
}

func (b *board) show(g *wiregraph.Graph) {
	b.graph = g
	b.Refresh()
}

func (b *board) toWidget(p image.Point) fyne.Position {
	return b.corner.AddXY(float32(p.X)*b.zoom, float32(p.Y)*b.zoom)
}

func (b *board) toGraph(p fyne.Position) image.Point {
	p = p.Subtract(b.corner)
	return image.Pt(int(math.Floor(float64(p.X/b.zoom))), int(math.Floor(float64(p.Y/b.zoom))))
}

func (b *board) rect(r image.Rectangle) kit.Rect {
	at := b.toWidget(r.Min)
	return kit.Rect{X: at.X, Y: at.Y, W: float32(r.Dx()) * b.zoom, H: float32(r.Dy()) * b.zoom}
}

func (b *board) middle() fyne.Position { return fyne.NewPos(b.Size().Width/2, b.Size().Height/2) }

// fit shows the graph from its top left corner, as much of it as a zoom of least allows.
func (b *board) fit(least float32) {
	size := b.graph.Size
	b.zoom = min(max(min(b.Size().Width/float32(size.X+1), b.Size().Height/float32(size.Y+1)), least), 1)
	b.corner = fyne.Position{}
}

func (b *board) showAll() {
	b.fit(leastZoom)
	b.following = false
	b.Refresh()
}

func (b *board) pan(by fyne.Position) {
	size := b.rect(image.Rectangle{Max: b.graph.Size})
	const kept = 60 // of the graph stays in sight
	b.corner.X = min(max(b.corner.X+by.X, kept-size.W), b.Size().Width-kept)
	b.corner.Y = min(max(b.corner.Y+by.Y, kept-size.H), b.Size().Height-kept)
	b.following = false
	b.Refresh()
}

func (b *board) zoomBy(steps int, about fyne.Position) {
	zoom := min(max(b.zoom*float32(math.Pow(1.2, float64(steps))), leastZoom), mostZoom)
	from := about.Subtract(b.corner)
	share := 1 - zoom/b.zoom
	b.zoom = zoom
	b.pan(fyne.NewPos(from.X*share, from.Y*share))
}

func (b *board) node(id document.ID) *wiregraph.Node {
	if i := slices.IndexFunc(b.graph.Nodes, func(n *wiregraph.Node) bool { return n.ID == id }); i >= 0 {
		return b.graph.Nodes[i]
	}
	return nil
}

// reveal pans to the first of some entities, if they have just been selected and it is out of sight.
func (b *board) reveal(selected []document.ID) {
	fresh := len(selected) > 0 && !slices.Equal(selected, b.selection)
	b.selection = selected
	if !fresh || b.node(selected[0]) == nil || b.Size().IsZero() {
		return
	}
	r, size := b.rect(b.node(selected[0]).Box), b.Size()
	if r.X < 0 || r.Y < 0 || r.X+r.W > size.Width || r.Y+r.H > size.Height {
		b.pan(b.middle().SubtractXY(r.X+r.W/2, r.Y+r.H/2))
	}
}

func outputPort(n *wiregraph.Node, row int) image.Point {
	return n.Port(row).Add(image.Pt(wiregraph.NodeWidth, 0))
}
