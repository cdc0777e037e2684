package ruleedit

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/ui/internal/kit"
)

const (
	chipHeight = 26
	// maxChipRows is how many lines the chips may take with their names. Beyond it they show only their colours.
	maxChipRows = 3
)

// chips is a wrapping row of values to choose from.
type chips struct {
	kit.Hover
	pictures pictureCache
	legend   func() legend
	items    func() []document.Condition
	chosen   func(document.Condition) bool
	choose   func(document.Condition)
}

func (c *chips) init(k *kit.Kit) *chips {
	c.Kit = k
	c.PartAt = func(at fyne.Position) int {
		return slices.IndexFunc(c.frames(), func(r kit.Rect) bool { return r.Has(at) })
	}
	c.TipAt = func(at fyne.Position) string {
		if i := c.PartAt(at); i >= 0 && c.frames()[i].W <= chipHeight {
			return c.legend().name(c.items()[i])
		}
		return ""
	}
	c.Init(c, func() fyne.Size {
		var height float32
		for _, r := range c.frames() {
			height = r.Y + r.H
		}
		return fyne.NewSize(0, height)
	}, c.draw)
	return c
}

func (c *chips) frames() []kit.Rect {
	l, room := c.legend(), max(c.Size().Width, 160)
	flow := func(width func(document.Condition) float32) (frames []kit.Rect) {
		var at kit.Rect
		for _, item := range c.items() {
			at.W, at.H = min(width(item), room), chipHeight-2
			if at.X+at.W > room {
				at.X, at.Y = 0, at.Y+chipHeight
			}
			frames = append(frames, at)
			at.X += at.W + 3
		}
		return frames
	}
	frames := flow(func(item document.Condition) float32 { return min(kit.Style{}.Width(l.name(item)), 110) + 33 })
	if len(frames) > 0 && frames[len(frames)-1].Y >= maxChipRows*chipHeight {
		return flow(func(document.Condition) float32 { return chipHeight })
	}
	return frames
}

func (c *chips) draw(p *kit.Pen, _ kit.Rect) {
	l, items := c.legend(), c.items()
	for i, r := range c.frames() {
		switch {
		case c.chosen(items[i]):
			p.Round(r, kit.SelectionColor, kit.Accent)
		case i == c.Part():
			p.Round(r, kit.Hovered, kit.Border)
		default:
			p.Round(r, kit.InputBackground, kit.Border)
		}
		p.Picture(r.CutLeft(chipHeight).Centered(16, 16), c.pictures.pattern(l, items[i:i+1], 1, 16))
		p.Text(r.Inset(min(r.W, 1), 0), l.name(items[i]), kit.Style{})
	}
}

// Tapped implements [fyne.Tappable].
func (c *chips) Tapped(e *fyne.PointEvent) {
	c.Kit.Commit()
	if i := c.PartAt(e.Position); i >= 0 {
		c.choose(c.items()[i])
		c.Refresh()
	}
}

// brush returns what the pattern is painted with.
func (s subject) brush() document.Condition {
	all := s.legend().conditions()
	return all[max(slices.Index(all, s.state().brush), 0)]
}

// newBrushChips returns the values, their groups and "Any value". A value is then painted both on patterns and in the level.
func newBrushChips(s subject) *chips {
	c := &chips{
		pictures: s.pictures, legend: s.legend,
		items:  func() []document.Condition { return s.legend().conditions() },
		chosen: func(c document.Condition) bool { return c == s.brush() },
		choose: func(c document.Condition) {
			s.state().brush = c
			s.Work.Touch(session.Tooling)
			if c.Kind == document.IsValue {
				s.paintValue(s.layer().Rules.Source, c.Value)
			}
		},
	}
	return c.init(s.Kit)
}

// askForValue adds a value to the rules' value layer, and makes it the one to paint.
func (s subject) askForValue() {
	source := s.layer().Rules.Source
	s.Kit.AskText("Name of the new value", "Add", edit.NextValue(s.legend().values).Name, func(name string) error {
		value, err := rulecmd.AddValue(s.Doc().Session, source, name)
		if err == nil {
			s.state().brush = document.Condition{Kind: document.IsValue, Value: value}
			s.paintValue(source, value)
		}
		return err
	})
}

// paintValue makes a value layer active, with one of its values as the stamp.
func (s subject) paintValue(layer document.ID, value uint32) {
	s.Doc().SetLayer(layer)
	tool.PaintWith(s.Doc().Controller, edit.Single(document.ValueCell(value)))
}
