package logic

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/wiregraph"
	"fio-editor/ui/internal/kit"
)

// newWire is a drag from a row of outputs. The row after a node's last output stands for any.
type newWire struct {
	from *wiregraph.Node
	row  int
	to   image.Point
}

func (b *board) edgeAt(at fyne.Position) *wiregraph.Edge {
	if p := b.toGraph(at); b.graph.NodeAt(p) == nil {
		return b.graph.EdgeAt(p, int(4/b.zoom))
	}
	return nil
}

func (b *board) edgeIndexAt(at fyne.Position) int { return slices.Index(b.graph.Edges, b.edgeAt(at)) }

func (b *board) tipAt(at fyne.Position) string {
	if e := b.edgeAt(at); e != nil {
		return fmt.Sprintf("%s.%s to %s.%s. Right-click to change it.", e.From.Title, e.Wire.Output, e.To.Title, e.Wire.Input)
	}
	return ""
}

// MouseDown selects, pans, starts a wire, or opens a menu.
func (b *board) MouseDown(e *desktop.MouseEvent) {
	if !b.env.Work.HasDoc() {
		return
	}
	b.Kit.Commit()
	p := b.toGraph(e.Position)
	node, edge := b.graph.NodeAt(p), b.edgeAt(e.Position)
	switch {
	case e.Button == desktop.MouseButtonSecondary:
	case e.Button == desktop.MouseButtonPrimary && node != nil && !node.ID.IsZero():
		b.selectEntity(node.ID)
		b.dragWire(e, node)
	case e.Button == desktop.MouseButtonPrimary && edge != nil:
		b.selectEntity(edge.From.ID)
	default:
		last := e.AbsolutePosition
		b.Kit.Capture(e.Button, last, kit.Drag{Moved: func(at fyne.Position) {
			b.pan(at.Subtract(last))
			last = at
		}, Released: func(fyne.Position) {}})
	}
}

// MouseUp implements [desktop.Mouseable].
func (b *board) MouseUp(*desktop.MouseEvent) {}

// TappedSecondary offers what can be done to the wire or the entity under the pointer.
func (b *board) TappedSecondary(e *fyne.PointEvent) {
	if edge := b.edgeAt(e.Position); edge != nil {
		b.Kit.Menu(e.AbsolutePosition, b.wireMenu(edge))
	} else if n := b.graph.NodeAt(b.toGraph(e.Position)); n != nil && !n.ID.IsZero() {
		b.Kit.Menu(e.AbsolutePosition, b.nodeMenu(n))
	}
}

// Scrolled pans, or with Ctrl zooms.
func (b *board) Scrolled(e *fyne.ScrollEvent) {
	switch held := kit.Modifiers(); {
	case held&fyne.KeyModifierShortcutDefault != 0:
		b.zoomBy(kit.WheelSteps(&b.wheel, e.Scrolled.DY), e.Position)
	case held&fyne.KeyModifierShift != 0:
		b.pan(fyne.NewPos(e.Scrolled.DY, e.Scrolled.DX))
	default:
		b.pan(fyne.NewPos(e.Scrolled.DX, e.Scrolled.DY))
	}
}

// selectEntity shows an entity in the inspector, which has all the values of its wires.
func (b *board) selectEntity(id document.ID) {
	if d := b.env.Doc(); d.Level().Entity(id) != nil {
		b.selection = []document.ID{id}
		d.Selection.Set(id)
	}
}

// dragWire follows a drag from a node. One from a row of outputs keeps that output.
func (b *board) dragWire(e *desktop.MouseEvent, from *wiregraph.Node) {
	origin, start := e.AbsolutePosition.Subtract(e.Position), b.toGraph(e.Position)
	row := from.RowAt(start)
	if row < 0 || row > len(from.Outputs) || start.X < from.Box.Min.X+wiregraph.NodeWidth/2 {
		row = len(from.Outputs)
	}
	b.Kit.Capture(e.Button, e.AbsolutePosition, kit.Drag{
		Moved: func(at fyne.Position) {
			if to := b.toGraph(at.Subtract(origin)); b.wiring != nil || !to.In(from.Box) {
				b.wiring = &newWire{from, row, to}
				b.Refresh()
			}
		},
		Released: func(at fyne.Position) {
			dragged := b.wiring != nil
			b.wiring = nil
			b.Refresh()
			if to := b.graph.NodeAt(b.toGraph(at.Subtract(origin))); dragged && to != nil && !to.ID.IsZero() {
				b.Kit.Later(func() { b.offerWire(at, from, row, to.ID) })
			}
		},
	})
}
