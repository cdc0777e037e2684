package ruleedit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// patternSide is the width of the pattern grid, in points.
const patternSide = 162

// patternGrid shows the selected rule's pattern. The left button demands the brush's value, and the right one forbids it.
type patternGrid struct {
	kit.Hover
	subject subject
}

func newPatternGrid(s subject) *patternGrid {
	g := &patternGrid{Hover: kit.Hover{Kit: s.Kit}, subject: s}
	g.PartAt = g.indexAt
	g.TipAt = func(at fyne.Position) string {
		if i := g.indexAt(at); i >= 0 {
			return s.legend().name(s.rule().Pattern[i])
		}
		return ""
	}
	g.Init(g, kit.Fixed(patternSide, patternSide), g.draw)
	return g
}

func (g *patternGrid) indexAt(at fyne.Position) int {
	size := g.subject.rule().Size
	if !(kit.Rect{W: patternSide, H: patternSide}).Has(at) {
		return -1
	}
	return int(at.Y)*size/patternSide*size + int(at.X)*size/patternSide
}

func (g *patternGrid) draw(p *kit.Pen, _ kit.Rect) {
	s, rule := g.subject, g.subject.rule()
	p.Picture(kit.Rect{W: patternSide, H: patternSide}, s.pictures.pattern(s.legend(), rule.Pattern, rule.Size, patternSide))
	side := patternSide / float32(rule.Size)
	frame := func(i int) kit.Rect {
		return kit.Rect{X: float32(i%rule.Size) * side, Y: float32(i/rule.Size) * side, W: side, H: side}
	}
	if len(rule.Variants) > 0 && !rule.Pattern[len(rule.Pattern)/2].Not {
		if picture := s.variantPicture(s.sheet(), rule.Variants[0], rule.Stamp); picture != nil {
			p.Picture(frame(len(rule.Pattern)/2).Inset(side/5, side/5), picture)
		}
	}
	if i := g.Part(); i >= 0 && i < len(rule.Pattern) {
		p.Round(frame(i).Inset(1, 1), kit.Hovered, kit.Accent)
	}
}

// MouseUp implements [desktop.Mouseable].
func (g *patternGrid) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable]. A drag that starts on a cell which already has the condition clears cells.
func (g *patternGrid) MouseDown(e *desktop.MouseEvent) {
	s, first := g.subject, g.indexAt(e.Position)
	if first < 0 {
		return
	}
	condition := s.brush()
	condition.Not = e.Button == desktop.MouseButtonSecondary
	if e.Button == desktop.MouseButtonTertiary || s.rule().Pattern[first] == condition {
		condition = document.Condition{}
	}
	origin := e.AbsolutePosition.Subtract(e.Position)
	paint := func(at fyne.Position) {
		if i := g.indexAt(at.Subtract(origin)); i >= 0 && s.rule().Pattern[i] != condition {
			s.changeRule("Paint pattern", func(r *document.Rule) { r.Pattern[i] = condition })
		}
	}
	g.Kit.Capture(e.Button, e.AbsolutePosition, kit.Drag{Moved: paint})
	paint(e.AbsolutePosition)
}
