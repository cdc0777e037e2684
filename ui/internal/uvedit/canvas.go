package uvedit

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/uv"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// faceCanvas shows the faces lying flat, and turns drags over them into edits. The wheel zooms,
// and the right or middle button pans.
type faceCanvas struct {
	kit.Hover
	subject *subject
	raster  *canvas.Raster
	// changed brings the whole panel up to date, which during a drag nothing else does at once.
	changed func()
	// center is the point of the layout that is in the middle. Until zoom is set, both follow from the canvas's size.
	center document.Vec2
	zoom   float64
	// handle is the one under the pointer, or that is being dragged.
	handle   uv.Handle
	dragging bool
	wheel    float32
}

// actionWords has, for each action, the name of its undo step and what the canvas says of it.
var actionWords = [...]struct{ step, hint string }{
	uv.Move:      {"Move material", "Drag to move. Shift: one axis. Ctrl: no snap"},
	uv.Scale:     {"Scale material", "Drag to scale. Shift: both ways. Alt: shear"},
	uv.Turn:      {"Turn material", "Drag to turn. Shift: by 15°. Ctrl: no snap"},
	uv.Shear:     {"Shear material", "Drag to shear. Ctrl: no snap"},
	uv.MovePivot: {"", "Drag the pivot of scaling and turning"},
}

func newFaceCanvas(k *kit.Kit, s *subject, changed func()) *faceCanvas {
	c := &faceCanvas{Hover: kit.Hover{Kit: k}, subject: s, changed: changed}
	c.raster = k.Raster(c.draw)
	c.raster.ScaleMode = canvas.ImageScalePixels
	c.Init(c, kit.Fixed(0, 0), c.paint)
	return c
}

func (c *faceCanvas) paint(p *kit.Pen, r kit.Rect) {
	if !c.subject.shown() {
		p.Fill(r, kit.InputBackground)
		style := kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter}
		lines := style.Wrap(c.subject.absent, r.W-32)
		r = r.Centered(r.W, float32(len(lines))*18)
		for _, line := range lines {
			p.Text(r.CutTop(18), line, style)
		}
		return
	}
	p.Child(r, c.raster)
	note := func(at kit.Rect, text string) {
		style := kit.Style{Size: 11}
		at.W = min(style.Width(text)+12, at.W)
		p.Fill(at, kit.Panel)
		p.Text(at.Inset(5, 0), text, style)
	}
	switch scene := c.subject.scene; {
	case len(c.subject.seams) == 0:
	case scene.IsWrapped(scene.Lead):
		note(r.CutTop(18), "The red line is where the ring's ends meet")
	default:
		note(r.CutTop(18), "Red lines are seams. Wrap closes them")
	}
	if c.Part() >= 0 || c.dragging {
		note(r.CutBottom(18), actionWords[c.handle.Action].hint)
	}
}

func (c *faceCanvas) redraw() {
	c.raster.Refresh()
	c.Refresh()
}

// frame shows all the faces.
func (c *faceCanvas) frame() {
	c.zoom = 0
	c.redraw()
}

func (c *faceCanvas) room() document.Vec2 {
	return document.Vec2{float64(c.Size().Width), float64(c.Size().Height)}
}

// view returns the point of the layout in the middle, and the points that a unit takes.
func (c *faceCanvas) view() (center document.Vec2, zoom float64) {
	if c.zoom > 0 {
		return c.center, c.zoom
	}
	const margin = uv.ArmLength + 6
	low, high := uv.Bounds(c.subject.scene.Corners())
	room := c.room()
	zoom = min(max(room[0]-2*margin, room[0]/2, 1)/(high[0]-low[0]), max(room[1]-2*margin, room[1]/2, 1)/(high[1]-low[1]))
	return low.Add(high).Mul(0.5), zoom
}

func (c *faceCanvas) scene() uv.Scene {
	scene := c.subject.scene
	_, scene.Zoom = c.view()
	return scene
}

// pointAt returns the point of the layout at a place on the canvas.
func (c *faceCanvas) pointAt(at fyne.Position) document.Vec2 {
	center, zoom := c.view()
	return center.Add(document.Vec2{float64(at.X), float64(at.Y)}.Sub(c.room().Mul(0.5)).Mul(1 / zoom))
}

func (c *faceCanvas) handleAt(e *desktop.MouseEvent) uv.Handle {
	return c.scene().HandleAt(c.pointAt(e.Position), e.Modifier&fyne.KeyModifierAlt != 0)
}

func (c *faceCanvas) setHandle(h uv.Handle) {
	if h != c.handle {
		c.handle = h
		c.redraw()
	}
}

// MouseMoved implements [desktop.Hoverable].
func (c *faceCanvas) MouseMoved(e *desktop.MouseEvent) {
	c.Hover.MouseMoved(e)
	if c.subject.shown() {
		c.setHandle(c.handleAt(e))
	}
}

// MouseOut implements [desktop.Hoverable].
func (c *faceCanvas) MouseOut() {
	c.Hover.MouseOut()
	if !c.dragging {
		c.setHandle(uv.Handle{})
	}
}

// Scrolled implements [fyne.Scrollable]. It zooms about the pointer.
func (c *faceCanvas) Scrolled(e *fyne.ScrollEvent) {
	if !c.subject.shown() {
		return
	}
	before := c.pointAt(e.Position)
	c.center, c.zoom = c.view()
	c.zoom = min(max(c.zoom*math.Pow(1.25, float64(kit.WheelSteps(&c.wheel, e.Scrolled.DY))), 1.0/256), 256)
	c.center = c.center.Add(before.Sub(c.pointAt(e.Position)))
	c.redraw()
}

// MouseUp implements [desktop.Mouseable].
func (c *faceCanvas) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (c *faceCanvas) MouseDown(e *desktop.MouseEvent) {
	c.Kit.Commit()
	c.changed()
	if !c.subject.shown() {
		return
	}
	origin, from := e.AbsolutePosition.Subtract(e.Position), c.pointAt(e.Position)
	pointAt := func(at fyne.Position) document.Vec2 { return c.pointAt(at.Subtract(origin)) }
	var drag kit.Drag
	switch handle := c.handleAt(e); {
	case e.Button != desktop.MouseButtonPrimary:
		c.center, c.zoom = c.view()
		drag.Moved = c.whileShown(func(at fyne.Position) { c.center = c.center.Add(from.Sub(pointAt(at))) })
	case handle.Action == uv.MovePivot:
		drag.Moved = c.whileShown(func(at fyne.Position) {
			c.subject.scene.Pivot = pointAt(at)
			if !heldKeys().Free {
				c.subject.scene.Pivot = c.scene().SnapPivot(pointAt(at))
			}
		})
	default:
		d := &materialDrag{canvas: c, drag: uv.Drag{Scene: c.scene(), Handle: handle, From: from}, pointAt: pointAt}
		c.handle, c.dragging = handle, true
		drag = kit.Drag{Moved: c.whileShown(d.moved), Released: d.released}
	}
	c.Kit.Capture(e.Button, e.AbsolutePosition, drag)
}

// whileShown guards a part of a drag against a key that clears the selection meanwhile.
func (c *faceCanvas) whileShown(moved func(fyne.Position)) func(fyne.Position) {
	return func(at fyne.Position) {
		if c.subject.shown() {
			moved(at)
			c.redraw()
		}
	}
}

func heldKeys() uv.Keys {
	held := kit.Modifiers()
	return uv.Keys{Free: held&fyne.KeyModifierShortcutDefault != 0, Constrain: held&fyne.KeyModifierShift != 0}
}

// materialDrag is a press that moves the material once the pointer has left its place. A click chooses the leading face.
type materialDrag struct {
	canvas  *faceCanvas
	drag    uv.Drag
	pointAt func(fyne.Position) document.Vec2
	// started is set once it is no click. Edit is still nil then if the drag was refused.
	started bool
	edit    *tool.PanelDrag
	applied uv.Affine
}

func (d *materialDrag) moved(to fyne.Position) {
	const clickReach = 3 // points
	s, at := d.canvas.subject, d.pointAt(to)
	if !d.started && at.Sub(d.drag.From).Len()*d.drag.Scene.Zoom >= clickReach {
		d.started = true
		s.work.Log.Report(d.begin())
	}
	if d.edit == nil || !d.edit.Active() {
		return
	}
	by := d.drag.To(at, heldKeys())
	if by == d.applied {
		return
	}
	d.applied = by
	faces, looks := s.faces, d.drag.Scene.Moved(by)
	d.edit.Apply(func(tx *undo.Tx) {
		if by != uv.Identity() {
			command.PutLooks(tx, faces, looks)
		}
	})
	d.canvas.changed()
}

func (d *materialDrag) begin() (err error) {
	if !d.drag.Scene.Texels().Invertible() {
		return uv.ErrSmeared
	}
	d.edit, err = tool.BeginPanelDrag(d.canvas.subject.work.Doc().Controller, actionWords[d.drag.Handle.Action].step)
	return err
}

func (d *materialDrag) released(fyne.Position) {
	s := d.canvas.subject
	if d.edit != nil {
		s.work.Log.Report(d.edit.Finish())
	}
	if !d.started && s.shown() && s.scene.PieceAt(d.drag.From) >= 0 {
		s.scene.Lead = s.scene.PieceAt(d.drag.From)
	}
	d.canvas.handle, d.canvas.dragging = uv.Handle{}, false
	d.canvas.changed()
}
