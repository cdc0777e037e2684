package kit

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"fio-editor/internal/base/panics"
	"fio-editor/themes"
)

// ErrStay is what an answer returns to keep its dialog open without a message.
var ErrStay = errors.New("the dialog stays open")

// Answer is a button of a dialog.
type Answer struct {
	Title string
	// Run may be nil. If it fails or panics, the dialog stays open and shows why.
	Run func() error
}

// DialogSpec describes a dialog.
type DialogSpec struct {
	Title string
	Body  fyne.CanvasObject
	// Size is in points, and shrinks to fit the window. A zero height is the body's.
	Size fyne.Size
	// Answers stand from left to right, and Enter gives the last. Esc only closes.
	Answers []Answer
	// Aside, if set, stands at the left of the answers.
	Aside fyne.CanvasObject
	// Clear leaves the window behind undimmed, to watch it change. If its one answer only closes it, Enter does not.
	Clear bool
	// AtRight opens it at the right of the window instead of in the middle.
	AtRight bool
	// OnKey sees keys first and reports whether it took one; OnShortcut gets the
	// shortcuts; OnClosed is called however the dialog ends. Each may be nil.
	OnKey      func(*fyne.KeyEvent) bool
	OnShortcut func(fyne.Shortcut)
	OnClosed   func()
}

// Dialog is a box over the window that takes all input until it closes.
type Dialog struct {
	kit      *Kit
	spec     DialogSpec
	layer    *layer
	backdrop *backdrop
	problem  string
	closed   bool
}

// backdrop lies behind a pop-up's box and takes the clicks that miss its controls.
type backdrop struct {
	Widget
	box     Rect
	outside func()
	pressed func(*desktop.MouseEvent)
}

func (g *backdrop) MouseUp(*desktop.MouseEvent) {}

func (g *backdrop) MouseDown(e *desktop.MouseEvent) {
	switch inside := g.box.Has(e.Position); {
	case inside && g.pressed != nil:
		g.pressed(e)
	case !inside && g.outside != nil:
		g.outside()
	}
}

// Dialog opens a dialog.
func (k *Kit) Dialog(spec DialogSpec) *Dialog {
	const titleHeight = 32
	d := &Dialog{kit: k, spec: spec, backdrop: &backdrop{}}
	title := Row(0, Grow(Text(spec.Title, Style{Bold: true, Size: 13})), k.Button(ButtonSpec{Icon: themes.IconClose, Run: d.Close}))
	problem := Note(func() string { return d.problem }, Style{Color: ErrorColor})
	footer := Row(6, Spacer())
	if spec.Aside != nil {
		footer = Row(6, Grow(spec.Aside))
	}
	for i, answer := range spec.Answers {
		look := Raised
		if i == len(spec.Answers)-1 {
			look = Primary
		}
		b := k.Button(ButtonSpec{Text: answer.Title, Look: look, Side: 24, Run: func() { d.Submit(answer) }})
		footer.Add(Sized(max(b.MinSize().Width, 76), 0, b))
	}
	content := Column(6, Sized(0, titleHeight-6, title), Grow(spec.Body), problem, footer)

	var moved fyne.Position
	d.backdrop.Init(d.backdrop, Fixed(0, 0), func(p *Pen, r Rect) {
		size := fyne.NewSize(min(spec.Size.Width, r.W-16), spec.Size.Height)
		if size.Height == 0 {
			content.Resize(fyne.NewSize(size.Width-24, content.Size().Height)) // paragraphs need their width to know their height
			size.Height = content.MinSize().Height + spec.Body.MinSize().Height + 16
		}
		size.Height = min(size.Height, r.H-16)
		left := (r.W - size.Width) / 2
		if spec.AtRight {
			left = r.W - size.Width - 8
		}
		at := k.fit(moved.AddXY(left, (r.H-size.Height)*0.42), size)
		d.backdrop.box = Rect{at.X, at.Y, size.Width, size.Height}
		if size == fyne.NewSize(r.W-16, r.H-16) { // slivers of the window would only be clutter
			p.Fill(r, Bar)
		} else if !spec.Clear {
			p.Fill(r, theme.ColorNameShadow)
		}
		DrawPopUp(p, d.backdrop.box, theme.ColorNameOverlayBackground)
		p.Child(Rect{at.X + 12, at.Y + 4, size.Width - 24, size.Height - 16}, content)
		problem.Refresh()
		Relayout(content)
	})
	d.backdrop.pressed = func(e *desktop.MouseEvent) {
		if start := moved.Subtract(e.Position); e.Position.Y < d.backdrop.box.Y+titleHeight {
			k.Capture(e.Button, e.Position, Drag{Moved: func(at fyne.Position) {
				moved = start.Add(at)
				d.backdrop.Refresh()
			}})
		}
	}
	d.layer = newLayer(d.backdrop)
	d.layer.key, d.layer.shortcut = d.key, spec.OnShortcut
	k.push(d.layer)
	return d
}

func (d *Dialog) key(e *fyne.KeyEvent) {
	switch n := len(d.spec.Answers); {
	case d.spec.OnKey != nil && d.spec.OnKey(e):
	case e.Name == fyne.KeyEscape:
		d.Close()
	case (n > 1 || n == 1 && !d.spec.Clear) && (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter):
		d.Submit(d.spec.Answers[n-1])
	}
}

// Submit acts as if an answer's button had been clicked.
func (d *Dialog) Submit(a Answer) {
	d.kit.Commit()
	if a.Run != nil {
		err := panics.Catch(a.Run)
		if e, ok := errors.AsType[*panics.Error](err); ok && d.kit.OnPanic != nil {
			d.kit.OnPanic(e)
		}
		if err != nil {
			d.Report(err)
			return
		}
	}
	d.Close()
}

// AfterClosing sets the dialog's OnClosed.
func (d *Dialog) AfterClosing(run func()) { d.spec.OnClosed = run }

// Refit gives the dialog the height that its body needs now.
func (d *Dialog) Refit() { d.backdrop.Refresh() }

// Report shows an error in the dialog; nil takes the last one away.
func (d *Dialog) Report(err error) {
	d.problem = ""
	if err != nil && !errors.Is(err, ErrStay) {
		d.problem = Sentence(err.Error())
	}
	d.backdrop.Refresh()
}

// Close closes the dialog. Pop-ups that it opened stay.
func (d *Dialog) Close() {
	if d.closed {
		return
	}
	d.closed = true
	d.kit.remove(d.layer)
	if d.spec.OnClosed != nil {
		d.spec.OnClosed()
	}
}

// Sentence gives a message a capital letter, unless it starts with a file's name.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || strings.ContainsAny(word, `./\:`) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Ask opens a dialog that holds only a message.
func (k *Kit) Ask(title, message string, answers ...Answer) *Dialog {
	return k.Dialog(DialogSpec{
		Title: title, Size: fyne.NewSize(460, 0), Answers: answers,
		Body: Pad(0, 4, Note(func() string { return message }, Style{})),
	})
}

// Alert shows an error.
func (k *Kit) Alert(title string, err error) {
	k.Ask(title, Sentence(err.Error()), Answer{Title: "OK"})
}

// Cancel is the answer that does nothing.
func Cancel() Answer { return Answer{Title: "Cancel"} }

// Popover shows content at a point until Esc, Enter or a click elsewhere. It
// returns the function that closes it.
func (k *Kit) Popover(at fyne.Position, size fyne.Size, content fyne.CanvasObject) (closeIt func()) {
	g := &backdrop{}
	g.Init(g, Fixed(0, 0), func(p *Pen, _ Rect) {
		at := k.fit(at, size)
		g.box = Rect{at.X, at.Y, size.Width, size.Height}
		DrawPopUp(p, g.box, theme.ColorNameMenuBackground)
		p.Child(g.box.Inset(6, 6), content)
	})
	l := newLayer(g)
	g.outside = func() {
		k.Commit()
		k.remove(l)
	}
	l.key = func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape || e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter {
			g.outside()
		}
	}
	k.push(l)
	return g.outside
}
