package views

import (
	"errors"
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/surface"
	"fio-editor/viewport"
)

// outputs decides how the views' pictures reach the screen: through surfaces of
// their own where that works, and otherwise through Fyne's rasters.
type outputs struct {
	area *Area
	// direct is set while the surfaces are in use.
	direct bool
	// way is the preference for which the surfaces were made, and failed is set
	// once they have not worked that way.
	way    prefs.Presentation
	failed bool
	panes  [MaxViews]output
}

// output is the surface of one view, and where it lies.
type output struct {
	surface surface.Surface
	bounds  image.Rectangle // empty while it is hidden
	holes   []image.Rectangle
}

// arrange puts the surfaces where the views are now. It reports whether Fyne has
// to paint anything that they covered before.
func (o *outputs) arrange() (changed bool) {
	a := o.area
	if o.way != a.prefs.Presentation {
		o.close()
		o.way, o.failed = a.prefs.Presentation, false
	}
	origin, showing := locate(a.kit.Canvas.Content(), a.Object)
	// Menus and dialogs have shadows, and may dim the window, so Fyne needs the views' pictures under them.
	direct := o.way != prefs.ThroughWindow && !o.failed && a.host != nil && showing && a.work.HasDoc() &&
		a.kit.Canvas.Overlays().Top() == nil && a.gl() != nil
	if direct {
		for i, p := range a.panes {
			moved, err := o.place(&o.panes[i], p, origin.Add(p.Position()))
			changed = changed || moved
			if err != nil {
				o.fail(err)
				return true
			}
		}
	}
	return o.setDirect(direct) || changed
}

// locate returns where an object shows among nested containers. Fyne knows only once it has painted it.
func locate(within, o fyne.CanvasObject) (fyne.Position, bool) {
	if within == o {
		return o.Position(), o.Visible()
	}
	if c, ok := within.(*fyne.Container); ok && c.Visible() {
		for _, child := range c.Objects {
			if at, found := locate(child, o); found {
				return at.Add(c.Position()), true
			}
		}
	}
	return fyne.Position{}, false
}

func (o *outputs) setDirect(direct bool) (changed bool) {
	if direct == o.direct {
		return false
	}
	o.direct = direct
	for i, p := range o.area.panes {
		if !direct {
			o.panes[i].hide()
		}
		p.Refresh()
	}
	o.area.Redraw()
	return true
}

func (o *outputs) place(out *output, p *pane, origin fyne.Position) (changed bool, err error) {
	a := o.area
	pixels := func(r kit.Rect) image.Rectangle {
		left, top := a.kit.Canvas.PixelCoordinateForPosition(fyne.NewPos(r.X, r.Y))
		right, bottom := a.kit.Canvas.PixelCoordinateForPosition(fyne.NewPos(r.X+r.W, r.Y+r.H))
		return image.Rect(left, top, right, bottom)
	}
	bounds := pixels(kit.Rect{X: origin.X, Y: origin.Y, W: p.Size().Width, H: p.Size().Height})
	if !p.Visible() || bounds.Empty() {
		return out.hide(), nil
	}
	var holes []image.Rectangle
	cut := func(r kit.Rect) {
		if hole := pixels(r); hole.Overlaps(bounds) {
			holes = append(holes, surface.RoundedHole(hole.Sub(bounds.Min), int(math.Round(kit.CornerRadius*a.scale())))...)
		}
	}
	for _, chip := range p.chips {
		cut(kit.Rect{X: origin.X + chip.X, Y: origin.Y + chip.Y, W: chip.W, H: chip.H})
	}
	cut(a.kit.TipBounds())
	if bounds == out.bounds && slices.Equal(holes, out.holes) {
		return false, nil
	}
	if out.surface == nil {
		out.surface, err = surface.New(surface.Options{
			Parent: a.host, Renderer: a.renderer, Method: o.method(a.renderer), OnLost: p.redraw,
		})
		if err != nil {
			return false, err
		}
	}
	out.bounds, out.holes = bounds, holes
	p.redraw()
	return true, out.surface.Place(bounds, holes)
}

func (o *outputs) method(renderer *viewport.Renderer) surface.Method {
	if o.way == prefs.DirectSwap || o.way != prefs.DirectCopy && !renderer.Software() {
		return surface.Swap
	}
	return surface.Copy
}

func (out *output) hide() (changed bool) {
	changed = !out.bounds.Empty()
	if changed {
		out.surface.Hide()
		out.bounds = image.Rectangle{}
	}
	return changed
}

// fail goes back to rasters until the preference changes.
func (o *outputs) fail(err error) {
	o.close()
	o.failed = true
	if !errors.Is(err, errors.ErrUnsupported) {
		o.area.work.Log.Notef("The views are drawn through the window, which is slower, because they cannot draw directly: %v", err)
	}
}

func (o *outputs) close() {
	o.setDirect(false)
	for i := range o.panes {
		if s := o.panes[i].surface; s != nil {
			s.Close()
		}
		o.panes[i] = output{}
	}
}
