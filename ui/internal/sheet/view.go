// Package sheet shows a tileset as a grid of its tiles, to pick from or to mark.
package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	xdraw "golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// Spot is a place on a sheet.
type Spot struct {
	Slot image.Point
	// Within is where in the slot, from 0,0 at its top left to 1,1.
	Within document.Vec2
}

// Press is a button going down on a sheet.
type Press struct {
	Spot
	Secondary, Add, Range bool
	// At is in the window's coordinates, for a menu.
	At fyne.Position
}

// View shows a [Model]. The wheel scrolls it, Ctrl with the wheel zooms, and the
// middle button pans.
type View struct {
	kit.Hover
	// OnPress, if set, may return functions for the drag that follows: moved gets
	// spots held within the sheet, and either may be nil.
	OnPress func(Press) (moved func(Spot), released func())
	// Selected, if set, says which slots to highlight.
	Selected func(slot image.Point) bool
	// Decorate, if set, draws over one slot, which lies on frame in to.
	Decorate func(to *image.RGBA, frame image.Rectangle, slot image.Point)
	// SlotTip, if set, gives a slot's tooltip.
	SlotTip func(slot image.Point) string
	// OnHover, if set, follows the pointer; over is false when it is on no tile.
	OnHover func(at Spot, over bool)
	// Whole makes [View.Fit] show the sheet's height too, and magnify further.
	Whole bool

	model  *Model
	raster *canvas.Raster
	zoom   float64 // points a texel; zero fits the width
	scroll document.Vec2
	wheel  float32
}

// NewView returns a view of nothing.
func NewView(k *kit.Kit) *View {
	v := &View{Hover: kit.Hover{Kit: k}}
	v.raster = k.Raster(v.draw)
	v.raster.ScaleMode = canvas.ImageScalePixels
	v.PartAt = func(at fyne.Position) int {
		if slot := v.spotAt(at).Slot; v.has(slot) {
			return slot.Y*v.model.Span.X + slot.X
		}
		return -1
	}
	v.TipAt = func(at fyne.Position) string {
		if slot := v.spotAt(at).Slot; v.has(slot) && v.SlotTip != nil {
			return v.SlotTip(slot)
		}
		return ""
	}
	v.Init(v, kit.Fixed(0, 0), v.paint)
	return v
}

func (v *View) has(slot image.Point) bool {
	if v.model == nil {
		return false
	}
	_, ok := v.model.Tile(slot)
	return ok
}

// Model returns what the view shows, or nil.
func (v *View) Model() *Model { return v.model }

// SetModel changes what the view shows, keeping its zoom and scroll.
func (v *View) SetModel(m *Model) {
	v.model = m
	v.Update()
}

// Update draws the sheet again, after a change to what Selected or Decorate would do.
func (v *View) Update() {
	v.raster.Refresh()
	v.Refresh()
}

// Fit makes the sheet as wide as the view, if its tiles then stay large enough to pick.
func (v *View) Fit() {
	v.zoom, v.scroll = 0, document.Vec2{}
	v.Update()
}

// Zoom magnifies by steps about the view's top left.
func (v *View) Zoom(steps int) { v.zoomAt(fyne.Position{}, steps) }

func (v *View) zoomAt(at fyne.Position, steps int) {
	if v.model == nil {
		return
	}
	before, point := v.scale(), document.Vec2{float64(at.X), float64(at.Y)}
	v.zoom = min(max(math.Exp2(math.Round(2*math.Log2(before)+float64(steps))/2), 1.0/16), 16)
	if v.zoom > 1 {
		v.zoom = math.Round(v.zoom*2) / 2
	}
	v.scroll = v.scroll.Add(point).Mul(v.zoom / before).Sub(point)
	v.Update()
}

// Reveal scrolls as little as it takes to show a slot.
func (v *View) Reveal(slot image.Point) {
	if v.model == nil {
		return
	}
	size := v.slotSize()
	for axis, index := range [2]int{slot.X, slot.Y} {
		v.scroll[axis] = max(min(v.scroll[axis], float64(index)*size[axis]), float64(index+1)*size[axis]-v.room()[axis])
	}
	v.Update()
}

func (v *View) room() document.Vec2 {
	return document.Vec2{float64(v.Size().Width), float64(v.Size().Height)}
}

func (v *View) scale() float64 {
	if v.zoom > 0 {
		return v.zoom
	}
	const leastSlot = 13
	fit := v.room()[0] / float64(max(v.model.Span.X*v.model.Slot.X, 1))
	most := 4.0
	if v.Whole {
		most = max(128/float64(max(v.model.Slot.X, 1)), 1)
		fit = min(fit, max(v.room()[1]/float64(max(v.model.Span.Y*v.model.Slot.Y, 1)), 48/float64(max(v.model.Slot.X, 1))))
	}
	if fit >= 2 {
		fit = math.Floor(min(fit, most))
	}
	return max(fit, leastSlot/float64(max(v.model.Slot.X, 1)))
}

func (v *View) slotSize() document.Vec2 {
	return document.Vec2{float64(v.model.Slot.X), float64(v.model.Slot.Y)}.Mul(v.scale())
}

func (v *View) extent() document.Vec2 {
	size := v.slotSize()
	return document.Vec2{size[0] * float64(v.model.Span.X), size[1] * float64(v.model.Span.Y)}
}

func (v *View) offset() document.Vec2 {
	spare := v.extent().Sub(v.room())
	v.scroll = document.Vec2{max(min(v.scroll[0], spare[0]), 0), max(min(v.scroll[1], spare[1]), 0)}
	return v.scroll
}

func (v *View) spotAt(at fyne.Position) Spot {
	if v.model == nil {
		return Spot{}
	}
	p, size := v.offset().Add(document.Vec2{float64(at.X), float64(at.Y)}), v.slotSize()
	x, y := p[0]/size[0], p[1]/size[1]
	return Spot{image.Pt(int(math.Floor(x)), int(math.Floor(y))), document.Vec2{x - math.Floor(x), y - math.Floor(y)}}
}

// frame returns where a slot lies, in pixels of which a point has so many.
func (v *View) frame(slot image.Point, pixels float64) image.Rectangle {
	size, offset := v.slotSize(), v.offset()
	corner := func(p image.Point) image.Point {
		return image.Pt(int(math.Round((float64(p.X)*size[0]-offset[0])*pixels)), int(math.Round((float64(p.Y)*size[1]-offset[1])*pixels)))
	}
	return image.Rectangle{Min: corner(slot), Max: corner(slot.Add(image.Pt(1, 1)))}
}

func (v *View) paint(p *kit.Pen, r kit.Rect) {
	p.Child(r, v.raster)
	if v.model == nil {
		return
	}
	if i := v.Part(); i >= 0 && v.model.Span.X > 0 {
		if f := v.frame(image.Pt(i%v.model.Span.X, i/v.model.Span.X), 1).Intersect(image.Rect(0, 0, int(r.W), int(r.H))); !f.Empty() {
			p.Outline(kit.Rect{X: float32(f.Min.X), Y: float32(f.Min.Y), W: float32(f.Dx()), H: float32(f.Dy())}, kit.Foreground)
		}
	}
	extent, offset := v.extent(), v.offset()
	if part := r.H / float32(extent[1]); part < 0.999 {
		p.Fill(kit.Rect{X: r.W - 3, Y: float32(offset[1]) * part, W: 3, H: r.H * part}, kit.Muted)
	}
	if part := r.W / float32(extent[0]); part < 0.999 {
		p.Fill(kit.Rect{X: float32(offset[0]) * part, Y: r.H - 3, W: r.W * part, H: 3}, kit.Muted)
	}
}

// Tint lays a colour over a part of a picture.
func Tint(to *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(to, r, image.NewUniform(c), image.Point{}, draw.Over)
}

func (v *View) draw(w, h int) image.Image {
	out := image.NewRGBA(image.Rect(0, 0, w, h))
	Tint(out, out.Rect, theme.Color(kit.InputBackground))
	if v.model == nil || v.Size().Width <= 0 {
		return out
	}
	pixels := float64(w) / float64(v.Size().Width)
	seen := image.Rectangle{Min: v.spotAt(fyne.Position{}).Slot, Max: v.spotAt(fyne.NewPos(v.Size().Components())).Slot.Add(image.Pt(1, 1))}
	seen = seen.Intersect(image.Rectangle{Max: v.model.Span})
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			v.drawSlot(out, image.Pt(x, y), pixels)
		}
	}
	return out
}

func (v *View) drawSlot(out *image.RGBA, slot image.Point, pixels float64) {
	picture, part := v.model.Art(slot)
	if picture == nil || part.Empty() {
		return
	}
	frame := v.frame(slot, pixels)
	Tint(out, frame, color.NRGBA{R: 128, G: 128, B: 128, A: uint8(24 + 22*((slot.X+slot.Y)%2))})
	fitted := v.model.Fitted(frame, slot)
	scaler := xdraw.NearestNeighbor
	if float64(fitted.Dx()) < 0.97*float64(part.Dx()) {
		scaler = xdraw.ApproxBiLinear
	}
	if whole, ok := picture.(*image.NRGBA); ok {
		picture = whole.SubImage(part) // a scaler reads all that it is given, to see if it is opaque
	}
	scaler.Scale(out, fitted, picture, part, draw.Over, nil)
	if v.Decorate != nil {
		v.Decorate(out, frame, slot)
	}
	if v.Selected == nil || !v.Selected(slot) {
		return
	}
	accent, _ := color.NRGBAModel.Convert(theme.Color(kit.Accent)).(color.NRGBA)
	Tint(out, frame, color.NRGBA{R: accent.R, G: accent.G, B: accent.B, A: 56})
	for _, d := range [4]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if !v.Selected(slot.Add(d)) {
			for width, c := range []color.Color{accent, color.White} {
				inward := image.Pt(d.X*(frame.Dx()-int(float64(2-width)*pixels)), d.Y*(frame.Dy()-int(float64(2-width)*pixels)))
				Tint(out, frame.Intersect(frame.Add(inward)), c)
			}
		}
	}
}

// Scrolled implements [fyne.Scrollable].
func (v *View) Scrolled(e *fyne.ScrollEvent) {
	if v.model == nil {
		return
	}
	d := document.Vec2{float64(e.Scrolled.DX), float64(e.Scrolled.DY)}
	if kit.Modifiers()&fyne.KeyModifierShortcutDefault != 0 {
		v.zoomAt(e.Position, kit.WheelSteps(&v.wheel, e.Scrolled.DY))
		return
	}
	if v.extent()[1] <= v.room()[1] && d[0] == 0 {
		d = document.Vec2{d[1], 0}
	}
	v.scroll = v.scroll.Sub(d.Mul(1.5))
	v.Update()
}

// MouseUp implements [desktop.Mouseable].
func (v *View) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (v *View) MouseDown(e *desktop.MouseEvent) {
	if v.model == nil {
		return
	}
	v.Kit.Commit()
	origin, last := e.AbsolutePosition.Subtract(e.Position), e.AbsolutePosition
	if e.Button == desktop.MouseButtonTertiary {
		v.Kit.Capture(e.Button, last, kit.Drag{Moved: func(at fyne.Position) {
			v.scroll, last = v.scroll.Sub(document.Vec2{float64(at.X - last.X), float64(at.Y - last.Y)}), at
			v.Update()
		}})
		return
	}
	spot := v.spotAt(e.Position)
	if !v.has(spot.Slot) || v.OnPress == nil {
		return
	}
	var moved func(Spot)
	var released func()
	v.Kit.Capture(e.Button, last, kit.Drag{
		Moved: func(at fyne.Position) {
			if moved != nil && v.model != nil {
				spot := v.spotAt(at.Subtract(origin))
				spot.Slot = image.Pt(max(min(spot.Slot.X, v.model.Span.X-1), 0), max(min(spot.Slot.Y, v.model.Span.Y-1), 0))
				moved(spot)
				v.Update()
			}
		},
		Scrolled: func(d fyne.Delta) { v.Scrolled(&fyne.ScrollEvent{Scrolled: d}) },
		Released: func(fyne.Position) {
			if released != nil {
				v.Kit.Later(released)
			}
		},
	})
	moved, released = v.OnPress(Press{
		Spot: spot, At: e.AbsolutePosition, Secondary: e.Button == desktop.MouseButtonSecondary,
		Add: e.Modifier&fyne.KeyModifierControl != 0, Range: e.Modifier&fyne.KeyModifierShift != 0,
	})
	v.Update()
}

// MouseIn implements [desktop.Hoverable].
func (v *View) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (v *View) MouseMoved(e *desktop.MouseEvent) {
	v.Hover.MouseMoved(e)
	if v.OnHover != nil {
		spot := v.spotAt(e.Position)
		v.OnHover(spot, v.has(spot.Slot))
	}
}

// MouseOut implements [desktop.Hoverable].
func (v *View) MouseOut() {
	v.Hover.MouseOut()
	if v.OnHover != nil {
		v.OnHover(Spot{}, false)
	}
}
