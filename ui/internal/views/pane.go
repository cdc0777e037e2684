package views

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"fio-editor/document"
	"fio-editor/internal/editing/framing"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// pane is one view, with the buttons that float in its corner.
type pane struct {
	kit.Widget
	area   *Area
	index  int
	raster *canvas.Raster
	// chips are the parts of the view that Fyne paints over the picture.
	chips      []kit.Rect
	statistics statistics
	refusal    error // the last that was reported

	// marks is what the picture shows; spare is where the next marks are made, so
	// that a pointer move that changes none draws nothing.
	marks, spare overlay.List
	stale        bool
	// settled is the camera as the other views mark it.
	settled camera.Camera
	players overlay.List

	at           fyne.Position // of the pointer, in the window
	origin       fyne.Position // of the pane, in the window
	pointerMoved bool
	wheel        float32 // scrolling that has not yet made a step of zoom
	// markers are those of [Area.AddMarks].
	markers []func(*overlay.List, camera.Camera)
}

func newPane(a *Area, index int) *pane {
	p := &pane{area: a, index: index}
	p.raster = a.kit.Raster(p.drawRaster)
	p.raster.ScaleMode = canvas.ImageScalePixels
	kind := a.kit.Button(kit.ButtonSpec{Tip: "What this view looks along, and how it shows surfaces", Menu: p.kinds, Title: func() string {
		if !a.work.HasDoc() {
			return ""
		}
		if mode := a.layout().modes[index]; mode != viewport.Textured {
			return p.camera().Kind.String() + ", " + mode.String()
		}
		return p.camera().Kind.String()
	}})
	maximize := a.kit.Button(kit.ButtonSpec{Tip: "Maximise or restore this view (Tab)", Run: p.toggleMaximized})
	toWorld := a.worldButton()
	p.Init(p, kit.Fixed(0, 0), func(pen *kit.Pen, r kit.Rect) {
		l := a.layout()
		p.chips = p.chips[:0]
		if l == nil {
			return
		}
		if a.glErr != nil {
			drawFailure(pen, r, a.glErr)
			return
		}
		if !a.outputs.direct {
			pen.Child(r, p.raster)
		}
		if p.isScreen() {
			if !a.playing.driving {
				note := r.CutTop(34).Centered(150, kit.RowHeight)
				p.drawChip(pen, note)
				pen.Text(note, "Click to play on", kit.Style{Align: fyne.TextAlignCenter})
			}
			return
		}
		p.drawCaption(pen, r)
		chip := kit.Rect{X: 4, Y: 4, W: kind.MinSize().Width, H: kit.RowHeight}
		if l.count > 1 {
			chip.W += kit.RowHeight
		}
		unnamed := a.work.Doc().Flat() && a.Plain() && l.modes[index] == viewport.Textured
		if unnamed {
			chip = kit.Rect{Y: chip.Y, H: chip.H}
		}
		if wd := a.work.World(); wd != nil && wd.Tool.Faces(*p.camera()) {
			beside := kit.Rect{X: chip.X + chip.W + 4, Y: chip.Y, W: toWorld.MinSize().Width, H: chip.H}
			p.drawChip(pen, beside)
			pen.Child(beside, toWorld)
			toWorld.Refresh()
		}
		if unnamed {
			return
		}
		p.drawChip(pen, chip)
		pen.Child(chip.CutLeft(kind.MinSize().Width), kind)
		kind.Refresh()
		if l.count > 1 {
			maximize.Spec.Icon = map[bool]themes.Icon{false: themes.IconMaximize, true: themes.IconRestore}[l.maximized >= 0]
			pen.Child(chip, maximize)
			maximize.Refresh()
		}
	})
	return p
}

// drawChip paints the backing of a button or a note that floats over the view.
func (p *pane) drawChip(pen *kit.Pen, r kit.Rect) {
	pen.Round(r, kit.Panel, kit.Rule)
	p.chips = append(p.chips, r.Rounded())
}

func drawFailure(pen *kit.Pen, r kit.Rect, err error) {
	pen.Fill(r, kit.InputBackground)
	r = r.Centered(min(r.W-24, 420), 100)
	for _, line := range (kit.Style{}).Wrap("The views cannot be drawn. "+kit.Sentence(err.Error()), r.W) {
		pen.Text(r.CutTop(17), line, kit.Style{Color: kit.WarningColor, Align: fyne.TextAlignCenter})
	}
}

func (p *pane) kinds() []kit.Item {
	var items []kit.Item
	for _, kind := range camera.Kinds() {
		items = append(items, kit.Item{Title: kind.String(), Checked: kind == p.camera().Kind, Run: func() { p.setKind(kind) }})
	}
	items = append(items, kit.Item{})
	for _, mode := range viewport.Modes() {
		items = append(items, kit.Item{
			Title: mode.String(), Checked: mode == p.area.layout().modes[p.index],
			Run: func() { p.setMode(mode) },
		})
	}
	return items
}

func (p *pane) setMode(mode viewport.Mode) {
	p.area.arrange(func(l *layout) { l.modes[p.index] = mode })
}

func (p *pane) camera() *camera.Camera { return &p.area.layout().cameras[p.index] }

// changed notes that the camera has moved.
func (p *pane) changed() {
	p.pointerMoved = p.area.hovered == p
	p.stale = true
	p.area.moved = true
}

func (p *pane) setKind(kind camera.Kind) {
	p.area.arrange(func(l *layout) {
		old := l.cameras[p.index]
		c := camera.New(kind, old.Size)
		c.Target, c.Scale = old.Target, old.Scale
		c.Zoom = min(max(old.PixelsPerUnit(old.Target), camera.MinZoom), camera.MaxZoom)
		c.Distance = c.Focal() / c.Zoom
		l.cameras[p.index], l.current = c, p.index
	})
}

func (p *pane) toggleMaximized() {
	p.area.arrange(func(l *layout) {
		if l.maximized >= 0 || l.count == 1 {
			l.maximized = -1
		} else {
			l.maximized, l.current = p.index, p.index
		}
	})
}

// extent returns the part of the world that there is to see, or to paint on.
func extent(d *workspace.Doc, kind camera.Kind) document.Box {
	b, s := d.Tables.Bounds(), d.Level().Settings()
	lo, hi := s.Grid.Extent(s.Bounds)
	switch {
	case d.World != nil && kind == camera.FaceOn(s.Plane):
		return roomExtent(d.World)
	case !s.Bounds.Empty():
		// Backdrops and stray objects would only make the map itself small.
		flat := document.EmptyBox().Add(s.Plane.ToWorld(lo)).Add(s.Plane.ToWorld(hi))
		if b.Empty() || kind == camera.FaceOn(s.Plane) {
			return flat
		}
		return b.Union(flat)
	case b.Empty():
		half := s.Plane.ToWorld(s.Screen)
		if d.HasCells() { // about as many cells as a new level with bounds has
			half = s.Plane.ToWorld(document.Vec2{20 * s.Grid.Size()[0], 11 * s.Grid.Size()[1]})
		}
		return document.EmptyBox().Add(half).Add(half.Mul(-1))
	}
	return b
}

func (p *pane) frame(b document.Box) {
	d, c := p.area.work.Doc(), p.camera()
	defer p.changed()
	if b.Empty() {
		p.aim(extent(d, c.Kind))
		return
	}
	margin := document.Vec3{1, 1, 1}.Mul(max(b.Size().Len()/6, 3*d.Options().Grid)) // for some of its surroundings
	p.aim(document.Box{Min: b.Min.Sub(margin), Max: b.Max.Add(margin)})
	if c.Kind == camera.Perspective {
		*c = framing.Clear(d.Session, *c, b)
	}
}

// aim frames a box. Among four views the flat ones take one zoom, so that a
// thing has one size in all of them.
func (p *pane) aim(b document.Box) {
	c := p.camera()
	c.Frame(b)
	if l := p.area.layout(); c.Kind.Flat() && l.count == MaxViews && l.maximized < 0 {
		for _, kind := range []camera.Kind{camera.Top, camera.Front, camera.Side} {
			other := *c
			other.Kind = kind
			other.Frame(b)
			c.Zoom = min(c.Zoom, other.Zoom)
		}
	}
}

// markEyes shows in a flat view where the 3D views stand and look. While one of
// them moves it keeps the last marks, which spares drawing the others every frame.
func (p *pane) markEyes(marks *overlay.List) {
	a, c := p.area, p.camera()
	for _, other := range a.panes {
		if !other.Visible() || other.isScreen() || other.camera().Kind != camera.Perspective || !c.Kind.Flat() {
			continue
		}
		if a.look == nil && !a.pushing() || other.settled.Size.X == 0 {
			other.settled = *other.camera()
		}
		eye, size := other.settled, 22*c.Scale/c.Zoom
		right, _, forward := eye.Basis()
		marks.Outline(overlay.Hover, eye.Eye(), eye.Eye().Add(forward.Add(right.Mul(0.5)).Mul(size)),
			eye.Eye().Add(forward.Sub(right.Mul(0.5)).Mul(size)))
	}
}

func (p *pane) zoom(factor float64) {
	c := p.camera()
	at := document.Vec2{float64(c.Size.X) / 2, float64(c.Size.Y) / 2}
	if p.area.hovered == p {
		at = p.pointer().Pos
	}
	if c.Kind == camera.Perspective {
		p.focusOn(at)
	}
	c.ZoomAt(at, factor)
	p.zoomedInWorld(at, factor)
	p.changed()
}

// pivot returns the point that the user sees at a pixel.
func (p *pane) pivot(pixel document.Vec2) (document.Vec3, bool) {
	if hit, ok := p.picker().Surface(pixel); ok {
		return hit.Point, true
	}
	c := p.camera()
	point, ok := c.Ray(pixel).HitPlane(document.Vec3{}, p.area.work.Doc().Level().Settings().Plane.Normal())
	return point, ok && c.PixelsPerUnit(point) > c.PixelsPerUnit(c.Target)/1.5
}

// focusOn moves a Perspective camera's target, not its eye, to the depth of what
// is at a pixel, so that panning and zooming keep that in place.
func (p *pane) focusOn(pixel document.Vec2) {
	if point, ok := p.pivot(pixel); ok {
		c := p.camera()
		_, _, forward := c.Basis()
		eye := c.Eye()
		c.Distance = max(point.Sub(eye).Dot(forward), 16)
		c.Target = eye.Add(forward.Mul(c.Distance))
	}
}

func (p *pane) picker() pick.View {
	return pick.View{Tables: p.area.work.Doc().Tables, Camera: *p.camera(), Parallax: p.area.prefs.Parallax}
}

// pointer returns the mouse as the tools see it: at the middle of its pixel.
func (p *pane) pointer() tool.Pointer {
	canvas := p.area.kit.Canvas
	x, y := canvas.PixelCoordinateForPosition(p.at)
	left, top := canvas.PixelCoordinateForPosition(p.origin)
	var held tool.Modifiers
	for key, m := range map[fyne.KeyModifier]tool.Modifiers{
		fyne.KeyModifierShift: tool.Shift, fyne.KeyModifierShortcutDefault: tool.Ctrl, fyne.KeyModifierAlt: tool.Alt,
	} {
		if p.area.held&key != 0 {
			held |= m
		}
	}
	return tool.Pointer{View: p.picker(), Pos: document.Vec2{float64(x-left) + 0.5, float64(y-top) + 0.5}, Modifiers: held}
}

// AddMarks has mark add to the marks of each view that edits, whenever those are made. They are in the level in front.
func (a *Area) AddMarks(mark func(*overlay.List, camera.Camera)) {
	for _, p := range a.panes {
		p.markers = append(p.markers, mark)
	}
}

func (p *pane) makeMarks(marks *overlay.List) {
	d, c := p.area.work.Doc(), p.camera()
	marks.Reset()
	if p.isScreen() {
		return
	}
	for _, mark := range p.markers {
		mark(marks, *c)
	}
	if v := p.area.worldViews(); v != nil {
		v.Mark(marks, *c, p.area.colors())
		if v.world.Tool.Covers(*c) {
			d.Mark(marks, p.picker(), p.area.hovered == p)
			return
		}
	}
	markBakedArea(marks, d, c.Kind)
	if p.area.prefs.Collision {
		markCollision(marks, d.Level(), *c)
	}
	markTrails(marks, d.Trails, *c)
	p.markEyes(marks)
	if p.area.playing != nil {
		p.markRun(marks)
	}
	d.Mark(marks, p.picker(), p.area.hovered == p && p.area.look == nil)
	if p.area.hovered == p && d.Busy() && p.area.placeNote.text != "" {
		marks.Notes = append(marks.Notes, p.area.placeNote.text)
	}
	if s := d.Level().Settings(); p.area.prefs.ScreenGuide && c.Kind == camera.FaceOn(s.Plane) {
		corner := func(x, y float64) document.Vec3 {
			return c.Eye().Add(s.Plane.ToWorld(document.Vec2{x * s.Screen[0] / 2, y * s.Screen[1] / 2}))
		}
		marks.Outline(overlay.Guide, corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))
		for i := range 4 {
			marks.Lines[len(marks.Lines)-1-i].Width = 3
		}
		marks.Labels = append(marks.Labels, overlay.Label{
			At: corner(0, -1), Text: "Screen " + kit.FormatNumber(s.Screen[0]) + " × " + kit.FormatNumber(s.Screen[1]),
		})
	}
}
