package kit

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// The measures of a form's labels, in points.
const (
	labelGap        = 4
	labelLineHeight = 15
)

// formLabel is the label of a row. It takes two lines where one is too short, and
// stands above its control where two are too few.
type formLabel struct {
	Hover
	form       *Form
	text, help string

	// lines and above are how the label is set in a row that is rowWidth wide.
	rowWidth float32
	lines    []string
	above    bool
}

// Row appends a label and a control. The row asks for no width. Spaces before the label indent it.
func (f *Form) Row(label string, control fyne.CanvasObject) *Form {
	l := &formLabel{Hover: Hover{Kit: f.Kit}, form: f, text: label, lines: []string{label}}
	l.TipAt = func(fyne.Position) string { return l.help }
	l.Init(l, Fixed(0, 0), l.draw)
	f.last = l
	f.Add(container.New(&layoutFuncs{
		minSize: func([]fyne.CanvasObject) fyne.Size {
			l.fit(f.Object.Size().Width)
			if l.above {
				return fyne.NewSize(0, l.height()+control.MinSize().Height)
			}
			return fyne.NewSize(0, max(l.height(), control.MinSize().Height))
		},
		arrange: func(_ []fyne.CanvasObject, r Rect) {
			l.fit(f.Object.Size().Width)
			if l.above {
				r.CutTop(l.height()).Place(l)
			} else {
				r.CutLeft(f.labelWidth(r.W) - labelGap).Place(l)
				r.CutLeft(labelGap)
				r = r.Centered(r.W, min(r.H, max(control.MinSize().Height, RowHeight)))
			}
			r.Place(control)
		},
	}, l, control))
	return f
}

// Help gives the row last added a tooltip.
func (f *Form) Help(text string) { f.last.help = text }

func (f *Form) labelWidth(rowWidth float32) float32 {
	if f.LabelWidth != 0 {
		return f.LabelWidth
	}
	return min(max(float32(int(rowWidth*0.38)), 64), 150)
}

// fit sets the label for a row of a width. Before the first layout there is none, and it stays on one line.
func (l *formLabel) fit(rowWidth float32) {
	if rowWidth == l.rowWidth || rowWidth < 100 {
		return
	}
	l.rowWidth = rowWidth
	words := strings.TrimLeft(l.text, " ")
	indent := l.text[:len(l.text)-len(words)]
	room := l.form.labelWidth(rowWidth) - labelGap - Style{}.Width(indent)
	l.lines = Style{}.Wrap(words, room)
	l.above = len(l.lines) > 2 || slices.ContainsFunc(strings.Fields(words), func(word string) bool { return Style{}.Width(word) > room })
	if l.above {
		l.lines = Style{}.Wrap(words, rowWidth-Style{}.Width(indent))
	}
	for i := range l.lines {
		l.lines[i] = indent + l.lines[i]
	}
}

func (l *formLabel) height() float32 { return labelLineHeight*float32(len(l.lines)) + 2 }

func (l *formLabel) draw(p *Pen, r Rect) {
	if len(l.lines) == 1 && !l.above {
		p.Text(r.CutTop(RowHeight), l.lines[0], Style{Color: Muted})
		return
	}
	for _, line := range l.lines {
		p.Text(r.CutTop(labelLineHeight), line, Style{Color: Muted})
	}
}
