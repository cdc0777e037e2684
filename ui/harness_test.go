package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"fio-editor/document"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/kit"
)

// harness works the window as a user does, by the words that are on the screen.
type harness struct {
	*testShell
	t *testing.T
}

// openExample opens an example, which nothing may save over.
func openExample(t *testing.T, example string) *harness {
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{filepath.Join("..", "examples", example)})
	h.settle()
	return h
}

// seen is an object and where it is in the window.
type seen struct {
	fyne.CanvasObject
	box kit.Rect
}

// visible lists what the top pop-up shows, or else the window, from back to front.
func (h *harness) visible() (all []seen) {
	var walk func(o fyne.CanvasObject, at fyne.Position)
	walk = func(o fyne.CanvasObject, at fyne.Position) {
		if !o.Visible() {
			return
		}
		at = at.Add(o.Position())
		all = append(all, seen{o, kit.Rect{X: at.X, Y: at.Y, W: o.Size().Width, H: o.Size().Height}})
		var children []fyne.CanvasObject
		switch o := o.(type) {
		case *fyne.Container:
			children = o.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(o).Objects()
		}
		for _, child := range children {
			walk(child, at)
		}
	}
	root := h.Window.Canvas().Overlays().Top()
	if root == nil {
		root = h.Window.Content()
	}
	walk(root, fyne.Position{})
	return all
}

func (h *harness) texts() (all []string) {
	for _, o := range h.visible() {
		if text, ok := o.CanvasObject.(*canvas.Text); ok {
			all = append(all, text.Text)
		}
	}
	return all
}

// find returns the middle of the last text that reads as words.
func (h *harness) find(words string) (at fyne.Position) {
	h.t.Helper()
	for _, o := range h.visible() {
		if text, ok := o.CanvasObject.(*canvas.Text); ok && text.Text == words {
			at = fyne.NewPos(o.box.X+o.box.W/2, o.box.Y+o.box.H/2)
		}
	}
	if at.IsZero() {
		h.t.Fatalf("%q is not among %q", words, h.texts())
	}
	return at
}

func (h *harness) clickAt(at fyne.Position) {
	// under returns the frontmost object that takes the pointer, and the event for it.
	under := func() (front fyne.CanvasObject, e *desktop.MouseEvent) {
		for _, o := range h.visible() {
			_, taps := o.CanvasObject.(fyne.Tappable)
			if _, presses := o.CanvasObject.(desktop.Mouseable); (taps || presses) && o.box.Has(at) {
				front = o.CanvasObject
				e = &desktop.MouseEvent{PointEvent: fyne.PointEvent{
					AbsolutePosition: at, Position: at.SubtractXY(o.box.X, o.box.Y),
				}, Button: desktop.MouseButtonPrimary}
			}
		}
		return front, e
	}
	pressed, e := under()
	if o, ok := pressed.(desktop.Mouseable); ok {
		o.MouseDown(e)
		released, e := under() // a capture may cover it now
		if o, ok := released.(desktop.Mouseable); ok {
			o.MouseUp(e)
		}
	}
	if o, ok := pressed.(fyne.Tappable); ok {
		o.Tapped(&e.PointEvent)
	}
	h.settle()
}

// click clicks texts one after another.
func (h *harness) click(words ...string) {
	h.t.Helper()
	for _, w := range words {
		h.clickAt(h.find(w))
	}
}

func (h *harness) run(id string) {
	h.Actions.Run(id)
	h.settle()
}

// enter types into the field that has the keyboard, and presses Enter.
func (h *harness) enter(text string) {
	h.t.Helper()
	field := h.Window.Canvas().Focused()
	if field == nil {
		h.t.Fatalf("no field would take %q", text)
	}
	for _, r := range text {
		field.TypedRune(r)
	}
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	h.settle()
}

// clickBeside clicks the first control at the right of a label.
func (h *harness) clickBeside(label string) {
	h.t.Helper()
	at := h.find(label)
	for _, o := range h.visible() {
		if _, ok := o.CanvasObject.(fyne.Tappable); ok && o.box.X > at.X && o.box.Has(fyne.NewPos(o.box.X, at.Y)) {
			h.clickAt(fyne.NewPos(o.box.X+min(o.box.W/2, 30), at.Y))
			return
		}
	}
	h.t.Fatalf("nothing is beside %q", label)
}

// fill types into the field of a label.
func (h *harness) fill(label, text string) {
	h.t.Helper()
	h.clickBeside(label)
	h.enter(text)
}

// reopened returns the level as it comes back from a file.
func (h *harness) reopened() *document.Level {
	h.t.Helper()
	file := filepath.Join(h.t.TempDir(), "level.fio")
	if err := levelfile.Save(h.Doc().Level(), file); err != nil {
		h.t.Fatal(err)
	}
	opened, err := levelfile.Open(file)
	if err != nil {
		h.t.Fatal(err)
	}
	return opened.Level
}
