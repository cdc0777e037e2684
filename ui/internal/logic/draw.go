package logic

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fio-editor/internal/editing/wiregraph"
	"fio-editor/ui/internal/kit"
)

const (
	// smallestText is the size under which words are left out.
	smallestText = 6
	// The colours of a wire that is firing, and of one that has fired in the run.
	litColor, firedColor = kit.WarningColor, theme.ColorNameSuccess
)

func (b *board) draw(p *kit.Pen, area kit.Rect) {
	p.Fill(area, kit.InputBackground)
	if len(b.graph.Nodes) == 0 {
		p.Text(area, "The level's wires show here. Select two entities, and drag from one to the other to wire them.",
			kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter})
		return
	}
	if b.following {
		b.fit(readableZoom)
	}
	sight := image.Rectangle{Min: b.toGraph(fyne.Position{}), Max: b.toGraph(fyne.NewPos(area.W, area.H))}.Inset(-wiregraph.RowHeight)
	for _, emphasised := range [2]bool{false, true} { // where wires share a lane, the one that matters lies on top
		for i, e := range b.graph.Edges {
			if color, width := b.edgeStyle(i, e); (color != kit.Muted) == emphasised {
				b.drawRoute(p, e.Route, sight, color, width)
				b.drawLabel(p, e, sight, color)
			}
		}
	}
	for _, n := range b.graph.Nodes {
		if n.Box.Overlaps(sight) {
			b.drawNode(p, n)
		}
	}
	if w := b.wiring; w != nil {
		from := outputPort(w.from, w.row)
		bend := (from.X + w.to.X) / 2
		b.drawRoute(p, []image.Point{from, {bend, from.Y}, {bend, w.to.Y}, w.to}, sight, kit.Accent, 2)
	}
}

func (b *board) selected(n *wiregraph.Node) bool { return slices.Contains(b.selection, n.ID) }

func (b *board) edgeStyle(index int, e *wiregraph.Edge) (color fyne.ThemeColorName, width float32) {
	switch f := b.signals.of(e); {
	case f.lit:
		return litColor, 4
	case index == b.Part():
		return kit.Foreground, 3
	case f.count > 0:
		return firedColor, 2
	case b.selected(e.From) || b.selected(e.To):
		return kit.Accent, 2
	}
	return kit.Muted, 2
}

func (b *board) drawRoute(p *kit.Pen, route []image.Point, sight image.Rectangle, color fyne.ThemeColorName, width float32) {
	width = max(float32(int(width*b.zoom+0.5)), 1)
	for i := 1; i < len(route); i++ {
		if run := (image.Rectangle{Min: route[i-1], Max: route[i]}).Canon(); run.Inset(-1).Overlaps(sight) {
			r := b.rect(run).Rounded()
			half := float32(int(width / 2))
			p.Fill(kit.Rect{X: r.X - half, Y: r.Y - half, W: r.W + width, H: r.H + width}, color)
		}
	}
}

func (b *board) text(p *kit.Pen, r image.Rectangle, text string, s kit.Style) {
	s.Size = float32(int(s.Size*b.zoom + 0.5))
	if s.Size >= smallestText {
		p.Text(b.rect(r), text, s)
	}
}

// drawLabel writes over the end of a wire what it does, and how often it has fired.
func (b *board) drawLabel(p *kit.Pen, e *wiregraph.Edge, sight image.Rectangle, color fyne.ThemeColorName) {
	end, label := e.Route[len(e.Route)-1], e.Label()
	if count := b.signals.of(e).count; count > 0 {
		label = strings.TrimSpace(fmt.Sprintf("%s  (%d×)", label, count))
	}
	if start := e.Route[len(e.Route)-2]; label != "" && end.In(sight) && b.firstInto(e) {
		b.text(p, image.Rect(start.X+4, end.Y-16, end.X-6, end.Y-2), label, kit.Style{Size: 10, Color: color, Align: fyne.TextAlignTrailing})
	}
}

// firstInto reports whether an edge is the one of those into an input whose label shows: the one under the pointer, or else the first.
func (b *board) firstInto(e *wiregraph.Edge) bool {
	shares := func(other *wiregraph.Edge) bool { return other.To == e.To && other.Wire.Input == e.Wire.Input }
	if i := b.Part(); i >= 0 && i < len(b.graph.Edges) && shares(b.graph.Edges[i]) {
		return b.graph.Edges[i] == e
	}
	for _, other := range e.To.Incoming() {
		if shares(other) && (other.Label() != "" || b.signals.of(other).count > 0) {
			return other == e
		}
	}
	return false
}

func (b *board) drawNode(p *kit.Pen, n *wiregraph.Node) {
	border, title := kit.Border, kit.Style{Size: 12, Bold: true}
	switch {
	case b.selected(n) || b.wiring != nil && b.graph.NodeAt(b.wiring.to) == n:
		border = kit.Accent
	case n.ID.IsZero():
		title.Color = kit.Muted
	}
	p.Round(b.rect(n.Box), kit.Panel, border)
	head := image.Rect(n.Box.Min.X+1, n.Box.Min.Y+1, n.Box.Max.X-1, n.Box.Min.Y+wiregraph.HeadHeight)
	tint := n.Color
	tint.A = min(tint.A, 90)
	p.Paint(b.rect(head), tint)
	words := image.Rect(head.Min.X+7, head.Min.Y, head.Max.X-7, head.Max.Y)
	b.text(p, words, n.Title, title)
	words.Min.X += int(title.Width(n.Title)) + 8
	if words.Dx() > 24 {
		b.text(p, words, n.Class, kit.Style{Size: 10, Align: fyne.TextAlignTrailing})
	}
	for row, input := range n.Inputs {
		b.drawPort(p, n.Port(row), cmp.Or(input, "no input"), 1, kit.Foreground)
	}
	for row, output := range n.Outputs {
		b.drawPort(p, outputPort(n, row), cmp.Or(output, "no output"), -1, kit.Foreground)
	}
	if !n.ID.IsZero() {
		b.drawPort(p, outputPort(n, len(n.Outputs)), "new wire", -1, kit.Faint)
	}
}

// drawPort draws a dot on a node's side, with its name to the right for a side of 1 and to the left for -1.
func (b *board) drawPort(p *kit.Pen, at image.Point, name string, side int, color fyne.ThemeColorName) {
	const radius, half = wiregraph.PortRadius, wiregraph.RowHeight / 2
	p.Round(b.rect(image.Rectangle{Min: at, Max: at}.Inset(-radius)), color, "")
	style := kit.Style{Size: 11, Color: color}
	if side < 0 {
		style.Align = fyne.TextAlignTrailing
	}
	b.text(p, image.Rect(at.X+side*2*radius, at.Y-half, at.X+side*(wiregraph.NodeWidth/2+side*-8), at.Y+half), name, style)
}
