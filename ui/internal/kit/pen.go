package kit

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fio-editor/internal/base/panics"
	"fio-editor/themes"
)

// Rect is a part of a widget, in points.
type Rect struct{ X, Y, W, H float32 }

// Inset returns r with a margin taken off each side.
func (r Rect) Inset(dx, dy float32) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Has reports whether p is inside r.
func (r Rect) Has(p fyne.Position) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X < r.X+r.W && p.Y < r.Y+r.H
}

// CutLeft takes a strip off the left of r and returns it.
func (r *Rect) CutLeft(w float32) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right of r and returns it.
func (r *Rect) CutRight(w float32) Rect {
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// CutTop takes a strip off the top of r and returns it.
func (r *Rect) CutTop(h float32) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom of r and returns it.
func (r *Rect) CutBottom(h float32) Rect {
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// Centered returns the rectangle of a size in the middle of r.
func (r Rect) Centered(w, h float32) Rect { return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h} }

// Rounded returns r with its edges at whole points.
func (r Rect) Rounded() Rect {
	round := func(v float32) float32 { return float32(math.Round(float64(v))) }
	x, y := round(r.X), round(r.Y)
	return Rect{x, y, max(round(r.X+r.W)-x, 0), max(round(r.Y+r.H)-y, 0)}
}

// Place puts an object on r, at whole points.
func (r Rect) Place(o fyne.CanvasObject) {
	r = r.Rounded()
	at := fyne.NewPos(r.X, r.Y)
	if size := fyne.NewSize(r.W, r.H); size != o.Size() {
		o.Resize(size)
	}
	if at != o.Position() {
		o.Move(at)
	}
}

// The theme's colours, by their use here.
const (
	Foreground      = theme.ColorNameForeground
	Muted           = theme.ColorNamePlaceHolder
	Faint           = theme.ColorNameDisabled
	Accent          = theme.ColorNamePrimary
	ErrorColor      = theme.ColorNameError
	WarningColor    = theme.ColorNameWarning
	Panel           = theme.ColorNameBackground
	Bar             = theme.ColorNameHeaderBackground
	InputBackground = theme.ColorNameInputBackground
	Border          = theme.ColorNameInputBorder
	Rule            = theme.ColorNameSeparator
	Hovered         = theme.ColorNameHover
	SelectionColor  = theme.ColorNameSelection
)

// Style says how text is set. The zero Style is plain text at the left.
type Style struct {
	Color fyne.ThemeColorName
	Bold  bool
	Size  float32
	Align fyne.TextAlign
}

func (s Style) measure(text string) fyne.Size {
	if s.Size == 0 {
		s.Size = theme.TextSize()
	}
	return fyne.MeasureText(text, s.Size, fyne.TextStyle{Bold: s.Bold})
}

// Width returns how wide text is in this style.
func (s Style) Width(text string) float32 { return float32(math.Ceil(float64(s.measure(text).Width))) }

// shorten returns text on one line, cut with an ellipsis to fit a width.
func (s Style) shorten(text string, width float32) string {
	runes := []rune(strings.ReplaceAll(text, "\n", " ¶ "))
	runes = runes[:min(len(runes), 400)]
	text = string(runes)
	if s.measure(text).Width <= width+0.5 {
		return text
	}
	n := sort.Search(len(runes), func(n int) bool { return s.measure(string(runes[:n+1])+"…").Width > width })
	return string(runes[:n]) + "…"
}

// Wrap breaks text into lines that fit a width. The later lines of a paragraph that starts with a bullet are indented.
func (s Style) Wrap(text string, width float32) []string {
	const bullet, indent = "• ", "  "
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		if item, ok := strings.CutPrefix(paragraph, bullet); ok && !strings.HasPrefix(item, bullet) {
			lead := bullet
			for _, line := range s.Wrap(item, width-s.Width(bullet)) {
				lines, lead = append(lines, lead+line), indent
			}
			continue
		}
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && s.Width(line+" "+word) > width {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimPrefix(line+" "+word, " ")
			for runes := []rune(line); len(runes) > 1 && s.Width(line) > width; runes = []rune(line) {
				n := max(sort.Search(len(runes), func(n int) bool { return s.Width(string(runes[:n+1])) > width }), 1)
				lines, line = append(lines, string(runes[:n])), string(runes[n:])
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Pen paints a widget. It reuses the canvas objects of the last painting, and
// touches only those that changed.
type Pen struct {
	objects  []fyne.CanvasObject
	rects    pool[canvas.Rectangle]
	texts    pool[canvas.Text]
	icons    pool[canvas.Image]
	pictures pool[canvas.Image]
}

type pool[T any] struct {
	items []*T
	used  int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.items) {
		p.items = append(p.items, new(T))
	}
	p.used++
	return p.items[p.used-1]
}

// Child shows another object on r.
func (p *Pen) Child(r Rect, o fyne.CanvasObject) {
	r.Place(o)
	p.objects = append(p.objects, o)
}

// Paint fills r with any colour.
func (p *Pen) Paint(r Rect, c color.Color) { p.shape(r, c, nil, 0) }

// Fill fills r with a colour of the theme.
func (p *Pen) Fill(r Rect, c fyne.ThemeColorName) { p.Paint(r, theme.Color(c)) }

// CornerRadius is that of [Pen.Round], in points.
const CornerRadius = 3

// Round fills r with rounded corners, and outlines it unless border is empty.
func (p *Pen) Round(r Rect, fill, border fyne.ThemeColorName) {
	var stroke color.Color
	if border != "" {
		stroke = theme.Color(border)
	}
	p.shape(r, theme.Color(fill), stroke, CornerRadius)
}

// Outline draws a line just inside r.
func (p *Pen) Outline(r Rect, c fyne.ThemeColorName) {
	for _, side := range [4]Rect{{r.X, r.Y, r.W, 1}, {r.X, r.Y + r.H - 1, r.W, 1}, {r.X, r.Y, 1, r.H}, {r.X + r.W - 1, r.Y, 1, r.H}} {
		p.Fill(side, c)
	}
}

func (p *Pen) shape(r Rect, fill, stroke color.Color, radius float32) {
	o := p.rects.next()
	o.FillColor = fill
	o.StrokeColor = stroke
	o.CornerRadius = radius
	o.StrokeWidth = 0
	if stroke != nil {
		o.StrokeWidth = 1
	}
	p.Child(r, o)
}

// Text sets one line in the middle of r's height, shortened to fit.
func (p *Pen) Text(r Rect, text string, s Style) {
	if text == "" || r.W <= 0 {
		return
	}
	if s.Color == "" {
		s.Color = Foreground
	}
	if s.Size == 0 {
		s.Size = theme.TextSize()
	}
	text = s.shorten(text, r.W)
	o := p.texts.next()
	c := theme.Color(s.Color)
	style := fyne.TextStyle{Bold: s.Bold}
	if o.Text != text || o.Color != c || o.TextSize != s.Size || o.TextStyle != style {
		o.Text = text
		o.Color = c
		o.TextSize = s.Size
		o.TextStyle = style
		o.Refresh()
	}
	size := s.measure(text)
	at := r.Centered(size.Width, size.Height)
	switch s.Align {
	case fyne.TextAlignLeading:
		at.X = r.X
	case fyne.TextAlignTrailing:
		at.X = r.X + r.W - size.Width
	}
	o.Resize(size)
	o.Move(fyne.NewPos(float32(int(at.X)), float32(math.Round(float64(at.Y)))))
	p.objects = append(p.objects, o)
}

// Icon draws an icon in the middle of r, in Ink, Muted, Faint or Accent.
func (p *Pen) Icon(r Rect, icon themes.Icon, c fyne.ThemeColorName) {
	resource, clear := icon.Resource(), 0.0
	switch c {
	case Accent:
		resource = icon.Accent()
	case Muted:
		clear = 0.35
	case Faint:
		clear = 0.68
	}
	o := p.icons.next()
	o.Translucency = clear
	p.Child(r.Centered(16, 16), o)
	// A themed resource keeps its name when the theme changes, and Fyne caches by name.
	if name := fmt.Sprint(theme.Color(Foreground), resource.Name()); o.Resource == nil || o.Resource.Name() != name {
		o.Resource = fyne.NewStaticResource(name, resource.Content())
		o.Refresh()
	}
}

// Picture draws an image as large as fits r, by whole texels when it is enlarged.
func (p *Pen) Picture(r Rect, picture image.Image) {
	size := picture.Bounds().Size()
	if size.X == 0 || size.Y == 0 {
		return
	}
	scale, mode := min(r.W/float32(size.X), r.H/float32(size.Y)), canvas.ImageScaleSmooth
	if scale >= 1 {
		scale, mode = float32(int(scale)), canvas.ImageScalePixels
	}
	o := p.pictures.next()
	p.Child(r.Centered(float32(size.X)*scale, float32(size.Y)*scale), o)
	if o.Image != picture || o.ScaleMode != mode {
		o.Image, o.ScaleMode = picture, mode
		o.Refresh()
	}
}

// Widget is the base of a widget that paints itself with a [Pen]. Embed it and call Init.
type Widget struct {
	widget.BaseWidget
	paint   func(*Pen, Rect)
	minSize func() fyne.Size
}

// Init binds the widget to the widget that embeds it.
func (f *Widget) Init(self fyne.Widget, minSize func() fyne.Size, paint func(*Pen, Rect)) {
	f.paint, f.minSize = paint, minSize
	f.ExtendBaseWidget(self)
}

// Fixed returns a minimum size that never changes.
func Fixed(w, h float32) func() fyne.Size { return func() fyne.Size { return fyne.NewSize(w, h) } }

// Painted returns a widget that only paints, or arranges children.
func Painted(minSize func() fyne.Size, paint func(*Pen, Rect)) *Widget {
	f := &Widget{}
	f.Init(f, minSize, paint)
	return f
}

// CreateRenderer implements [fyne.Widget].
func (f *Widget) CreateRenderer() fyne.WidgetRenderer { return &widgetRenderer{face: f} }

type widgetRenderer struct {
	face *Widget
	pen  Pen
	// beacon is always among the objects, so the canvas knows it; refreshing it
	// asks for a new frame without discarding any child's texture.
	beacon canvas.Rectangle
	theme  fyne.Theme
}

func (r *widgetRenderer) Destroy()         {}
func (r *widgetRenderer) Layout(fyne.Size) { r.Refresh() }

func (r *widgetRenderer) MinSize() fyne.Size {
	defer panics.Log()
	return r.face.minSize()
}

func (r *widgetRenderer) Objects() []fyne.CanvasObject {
	if r.pen.objects == nil {
		r.Refresh()
	}
	return r.pen.objects
}

func (r *widgetRenderer) Refresh() {
	p := &r.pen
	// A new list, because Fyne may be walking the old one.
	p.objects = append(make([]fyne.CanvasObject, 0, len(p.objects)+1), &r.beacon)
	p.rects.used = 0
	p.texts.used = 0
	p.icons.used = 0
	p.pictures.used = 0
	size := r.face.Size()
	whole := Rect{0, 0, size.Width, size.Height}
	err := panics.Catch(func() error {
		r.face.paint(p, whole)
		return nil
	})
	if err != nil {
		p.objects = p.objects[:1]
		p.Text(whole.CutTop(RowHeight), Sentence(err.Error()), Style{Color: ErrorColor})
	}
	if current := theme.Current(); current != r.theme {
		if r.theme != nil {
			for _, o := range p.objects {
				o.Refresh()
			}
		}
		r.theme = current
	}
	canvas.Refresh(&r.beacon)
}
