// Package kit is the editor's set of compact widgets, over Fyne: buttons with
// tooltips, virtual lists, forms, menus and dialogs. It knows nothing of levels.
//
// Only text fields take the keyboard, and only while they are edited, so
// shortcuts keep working after any click.
package kit

import (
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/internal/base/panics"
	"fio-editor/ui/internal/hardkeys"
)

// RowHeight is the height of list rows, buttons and fields, in points.
const RowHeight = 22

// Kit holds what the widgets of one window share: its pop-ups, its tooltip and
// its pointer capture.
type Kit struct {
	Canvas fyne.Canvas
	// LastFolder is where the file chooser opens.
	LastFolder string
	// Expand, if set, rewrites each tooltip, so that it can name keys that change.
	Expand func(string) string
	// ReadPicture, if set, decodes an image file for the file chooser to show. It
	// may call done later, and gives it nil if it fails.
	ReadPicture func(file string, done func(image.Image))
	// Flush, if set, brings the panels up to date with what input has changed.
	Flush func()
	// OnPanic, if set, is told of a panic in the handling of input, and OnDrawPanic
	// of one in the making of a picture, which may come back with every frame.
	OnPanic, OnDrawPanic func(*panics.Error)

	// later is what [Kit.Later] has yet to run.
	later  []func()
	base   *layer
	layers []*layer
	tip    tooltip
	// captures counts those begun, and dragging is the number of the one under way.
	captures, dragging int
	capture            *captureOverlay
}

// layer is the window's content or a pop-up over it.
type layer struct {
	root *fyne.Container
	// top holds the tooltip and the pointer's catcher, which must cover the content.
	top *fyne.Container
	// key and shortcut get the keys that no field takes.
	key      func(*fyne.KeyEvent)
	shortcut func(fyne.Shortcut)
}

func newLayer(content fyne.CanvasObject) *layer {
	l := &layer{top: Free(nil)}
	l.root = container.NewStack(content, l.top)
	return l
}

// New returns the kit of a window's canvas.
func New(c fyne.Canvas) *Kit { return &Kit{Canvas: c} }

// Root returns what the window must show for content to have tooltips and
// pointer capture. Shortcuts that a field does not use go to shortcut.
func (k *Kit) Root(content fyne.CanvasObject, shortcut func(fyne.Shortcut)) fyne.CanvasObject {
	k.base = newLayer(content)
	k.base.shortcut = shortcut
	return k.base.root
}

func (k *Kit) topLayer() *layer {
	if n := len(k.layers); n > 0 {
		return k.layers[n-1]
	}
	return k.base
}

func (k *Kit) push(l *layer) {
	k.Commit()
	k.hideTip()
	k.layers = append(k.layers, l)
	k.Canvas.Overlays().Add(l.root)
	l.root.Resize(k.Canvas.Size())
}

// remove closes one pop-up. Fyne would close those above it too, so they are
// put back, with the keyboard where it was.
func (k *Kit) remove(l *layer) {
	i := slices.Index(k.layers, l)
	if i < 0 {
		return
	}
	k.hideTip()
	focused := k.Canvas.Focused()
	if i == len(k.layers)-1 {
		k.Canvas.Unfocus()
		focused = nil
	}
	k.layers = slices.Delete(k.layers, i, i+1)
	k.Canvas.Overlays().Remove(l.root)
	for _, above := range k.layers[i:] {
		k.Canvas.Overlays().Add(above.root)
	}
	if focused != nil {
		k.Canvas.Focus(focused)
	}
}

// HasPopUp reports whether a menu or dialog is open.
func (k *Kit) HasPopUp() bool { return len(k.layers) > 0 }

// TypedKey gives a key to the top pop-up, and reports whether there was one.
func (k *Kit) TypedKey(e *fyne.KeyEvent) bool {
	if !k.HasPopUp() {
		return false
	}
	if l := k.topLayer(); l.key != nil {
		l.key(e)
	}
	return true
}

// TypedShortcut gives a shortcut to the top pop-up, or else to the window.
func (k *Kit) TypedShortcut(s fyne.Shortcut) {
	if l := k.topLayer(); l != nil && l.shortcut != nil {
		l.shortcut(s)
	}
}

// Commit ends the editing of whichever field has the keyboard, keeping its text.
func (k *Kit) Commit() {
	if k.Editing() {
		k.Canvas.Unfocus()
	}
}

// Editing reports whether a field has the keyboard.
func (k *Kit) Editing() bool {
	_, editing := k.Canvas.Focused().(*entry)
	return editing
}

// Tick must be called once a frame.
func (k *Kit) Tick(now time.Time) { k.showTipIfDue(now) }

// Modifiers returns the modifier keys that are held now.
func Modifiers() fyne.KeyModifier { return hardkeys.Modifiers() }

// PositionOf returns where an object is in its window.
func PositionOf(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// Below returns the point under the left end of an object, where its menu opens.
func Below(o fyne.CanvasObject) fyne.Position { return PositionOf(o).AddXY(0, o.Size().Height) }

// fit returns the place nearest to at where something of a size is all in the window.
func (k *Kit) fit(at fyne.Position, size fyne.Size) fyne.Position {
	room := k.Canvas.Size()
	return fyne.NewPos(float32(int(max(min(at.X, room.Width-size.Width-2), 2))), float32(int(max(min(at.Y, room.Height-size.Height-2), 2))))
}

// CloseAll closes every pop-up, as Esc would.
func (k *Kit) CloseAll() {
	for tries := 2 * len(k.layers); k.HasPopUp() && tries > 0; tries-- {
		k.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	}
}
