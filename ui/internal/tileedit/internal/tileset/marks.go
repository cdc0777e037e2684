package tileset

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/marking"
)

// markKey is all that the picture of a mark depends on, until the set changes.
type markKey struct {
	kind  document.AutotileSetKind
	wang  document.Wang
	size  image.Point
	ghost bool
}

func (m *autotileEditor) face() marking.Face {
	return marking.FaceOf(m.Doc.Level().Settings().Grid, m.set, m.view.Model().Slot)
}

func (m *autotileEditor) picture(kind document.AutotileSetKind, wang document.Wang, size image.Point, ghost bool) *image.NRGBA {
	key := markKey{kind, wang, size, ghost}
	if m.markPictures[key] == nil {
		m.markPictures[key] = m.face().Picture(kind, wang, size, func(t uint8) document.Color {
			if ghost || int(t) > len(m.shown.Terrains) {
				return document.Color{R: 255, G: 255, B: 255}
			}
			return m.shown.Terrains[t-1].Color
		})
	}
	return m.markPictures[key]
}

func layoutPicture(l autotile.Layout) image.Image {
	side := min(76/l.Size.X, 60/l.Size.Y)
	out := image.NewRGBA(image.Rectangle{Max: l.Size.Mul(side)})
	for _, mark := range l.Marks(image.Point{}, 1, 0) {
		frame := image.Rect(0, 0, side, side).Add(mark.Tile.Place().Mul(side))
		picture := marking.Face{}.Picture(l.Kind, mark.Wang, frame.Size(), func(uint8) document.Color { return edit.ValueColor(3) })
		sheet.Tint(out, frame, color.NRGBA{R: 128, G: 128, B: 128, A: uint8(24 + 30*((frame.Min.X+frame.Min.Y)/side%2))})
		draw.Draw(out, frame, picture, image.Point{}, draw.Over)
	}
	return out
}

func (m *autotileEditor) hint() string {
	switch {
	case m.placing != nil:
		return "Click the top left tile of the layout. Esc cancels."
	case m.chosen == 0:
		return "Add an autotile to mark tiles with."
	}
	return "Drag to mark, right-drag to clear. Shift marks whole tiles; Ctrl+click marks the lone tile of a blob or path."
}

func (m *autotileEditor) decorate(to *image.RGBA, frame image.Rectangle, slot image.Point) {
	id := m.tileIn(slot).ID
	if wang, ok := edit.MarkOf(&m.shown, id); ok {
		sheet.Tint(to, frame, color.NRGBA{A: 60})
		draw.Draw(to, frame, m.picture(m.shown.Kind, wang, frame.Size(), false), image.Point{}, draw.Over)
	}
	if i := slices.IndexFunc(m.ghost, func(g document.AutotileMark) bool { return g.Tile == id }); i >= 0 {
		kind := m.shown.Kind
		if m.placing != nil {
			kind = m.placing.Kind
			sheet.Tint(to, frame, color.NRGBA{A: 70})
		}
		draw.Draw(to, frame, m.picture(kind, m.ghost[i].Wang, frame.Size(), true), image.Point{}, draw.Over)
	}
}

func everyPosition() []int { return []int{0, 1, 2, 3, 4, 5, 6, 7} }

func (m *autotileEditor) hover(at sheet.Spot, over bool) {
	ghost := document.AutotileSet{Kind: m.shown.Kind}
	switch {
	case !over:
	case m.placing != nil:
		ghost.Marks = m.placing.Marks(at.Slot, 1, 0)
	case kit.Modifiers()&fyne.KeyModifierShift != 0:
		edit.Mark(&ghost, m.tileIn(at.Slot).ID, m.chosen, everyPosition()...)
	default:
		edit.Mark(&ghost, m.tileIn(at.Slot).ID, m.chosen, m.face().Position(ghost.Kind, at.Within))
	}
	if !slices.Equal(ghost.Marks, m.ghost) {
		m.ghost = ghost.Marks
		m.view.Update()
	}
}

func (m *autotileEditor) press(p sheet.Press) (func(sheet.Spot), bool) {
	layout, id := m.placing, m.tileIn(p.Slot).ID
	m.placing, m.ghost = nil, nil
	switch {
	case layout != nil && !p.Secondary:
		m.place(*layout, p.Slot)
	case layout != nil || m.chosen == 0:
		m.refresh()
	case p.Add && !p.Secondary:
		m.changeSet("Mark lone tile", func(s *document.AutotileSet) { edit.PutMarks(s, document.AutotileMark{Tile: id}) })
	default:
		m.stroke(p, []sheet.Spot{p.Spot}, true)
		return interpolateStroke(p.Spot, func(spots []sheet.Spot) { m.stroke(p, spots, false) }), true
	}
	return nil, true
}

// stroke marks or clears spots, as the press that began it says.
func (m *autotileEditor) stroke(p sheet.Press, spots []sheet.Spot, click bool) {
	step, which := "Mark autotile", m.chosen
	if p.Secondary {
		step, which = "Clear autotile", 0
	}
	m.changeSet(step, func(s *document.AutotileSet) {
		for _, spot := range spots {
			id, ok := m.view.Model().Tile(spot.Slot)
			wang, marked := edit.MarkOf(s, id)
			switch position, touched := m.face().Touched(s.Kind, spot.Within); {
			case !ok:
			case p.Secondary && marked && (p.Range || click && wang == document.Wang{}):
				edit.Unmark(s, id)
			case p.Range:
				edit.Mark(s, id, which, everyPosition()...)
			case click || touched:
				edit.Mark(s, id, which, position)
			}
		}
	})
}

// place marks a layout in the set that is shown, or in a new one if that has marks of another kind.
func (m *autotileEditor) place(l autotile.Layout, topLeft image.Point) {
	if !topLeft.Add(l.Size).Sub(image.Pt(1, 1)).In(image.Rectangle{Max: m.view.Model().Span}) {
		m.placing = &l
		m.ShowError(fmt.Errorf("the layout takes %d×%d tiles, and from there it would reach past the sheet", l.Size.X, l.Size.Y))
		return
	}
	if m.chosen == 0 || l.Kind != m.shown.Kind && len(m.shown.Marks) > 0 {
		s := m.newSet(l.Kind)
		s.Marks = l.Marks(topLeft, 1, 0)
		m.addSet("Mark layout", s)
		return
	}
	m.changeSet("Mark layout", func(s *document.AutotileSet) {
		s.Kind = l.Kind
		edit.PutMarks(s, l.Marks(topLeft, m.chosen, m.outside)...)
	})
}
