package views

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/kit"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

// Minimap shows the whole level face-on, and which part of it a view shows.
// Dragging on it moves the views.
type Minimap struct {
	kit.Widget
	area   *Area
	camera camera.Camera
	seen   kit.Rect
	empty  bool
}

// Minimap returns a minimap. Call its Follow when cameras have moved.
func (a *Area) Minimap() *Minimap {
	m := &Minimap{area: a}
	raster := a.kit.Raster(m.draw)
	m.Init(m, kit.Fixed(0, 0), func(p *kit.Pen, r kit.Rect) {
		if m.empty {
			r = r.Inset(12, 12)
			for _, line := range (kit.Style{}).Wrap("What you paint or place shows here. Drag on it to move the views.", r.W) {
				p.Text(r.CutTop(17), line, kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter})
			}
			return
		}
		p.Child(r, raster)
		if m.seen.W > 0 && m.seen.H > 0 {
			p.Outline(m.seen, kit.Accent)
			p.Outline(m.seen.Inset(1, 1), kit.Accent)
		}
	})
	a.work.Listen(session.Steps|session.Resources, func(session.Aspect) {
		if d := a.work.Doc(); d != nil && isEmpty(d.Level()) != m.empty {
			m.empty = !m.empty
			m.Refresh()
		}
		raster.Refresh()
	})
	return m
}

// isEmpty reports whether no layer of a level has anything to show.
func isEmpty(level *document.Level) bool {
	return !slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool {
		switch l.Kind {
		case document.FolderLayer:
			return false
		case document.ObjectLayer:
			return len(level.Children(l.ID)) > 0
		case document.TileLayer, document.ValueLayer, document.ImageLayer, document.TerrainLayer:
			// These show a picture, or the cells that they have.
		}
		return !l.Kind.HasCells() || !level.UsedBounds(l.ID).Empty()
	})
}

func (m *Minimap) draw(w, h int) image.Image {
	a, d := m.area, m.area.work.Doc()
	if d == nil || w <= 0 || h <= 0 || a.gl() == nil {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	m.camera = camera.New(camera.FaceOn(d.Level().Settings().Plane), image.Pt(w, h))
	m.camera.Frame(extent(d, m.camera.Kind))
	a.moved = true
	return a.view(m).Draw(d.Tables, viewport.Frame{Camera: m.camera, Colors: a.colors(), Bare: true})
}

// Follow outlines what the first face-on view shows.
func (m *Minimap) Follow() {
	var seen kit.Rect
	for _, p := range m.area.panes {
		if c := p.camera(); m.Visible() && p.Visible() && c.Kind == m.camera.Kind && m.camera.Size.X > 0 {
			size := m.Size()
			corner := func(pixel document.Vec2) (x, y float32) {
				at, _ := m.camera.Project(c.Ray(pixel).Origin)
				at = at.Mul(float64(size.Width) / float64(m.camera.Size.X))
				return min(max(float32(at[0]), 0), size.Width), min(max(float32(at[1]), 0), size.Height)
			}
			seen.X, seen.Y = corner(document.Vec2{})
			right, bottom := corner(document.Vec2{float64(c.Size.X), float64(c.Size.Y)})
			seen.W, seen.H = right-seen.X, bottom-seen.Y
			break
		}
	}
	if seen != m.seen {
		m.seen = seen
		m.Refresh()
	}
}

// MouseUp implements [desktop.Mouseable].
func (m *Minimap) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (m *Minimap) MouseDown(e *desktop.MouseEvent) {
	origin := e.AbsolutePosition.Subtract(e.Position)
	goTo := func(at fyne.Position) {
		if !m.area.work.HasDoc() || m.empty || m.camera.Size.X == 0 {
			return
		}
		at = at.Subtract(origin)
		ray := m.camera.Ray(document.Vec2{float64(at.X), float64(at.Y)}.Mul(float64(m.camera.Size.X) / float64(m.Size().Width)))
		for _, p := range m.area.panes {
			c := p.camera()
			c.Target, _ = ray.HitPlane(c.Target, ray.Dir)
			p.changed()
		}
	}
	m.area.kit.Capture(e.Button, e.AbsolutePosition, kit.Drag{Moved: goTo})
	goTo(e.AbsolutePosition)
}

// Picture returns an object that shows some cells of the level in front, stretched to fill it.
func (a *Area) Picture(cells image.Rectangle) fyne.CanvasObject {
	d := a.work.Doc()
	return a.kit.Raster(func(w, h int) image.Image {
		if w <= 0 || h <= 0 || a.gl() == nil {
			return image.NewRGBA(image.Rect(0, 0, 1, 1))
		}
		view, s := a.gl().NewView(), d.Level().Settings()
		defer view.Close()
		lo, hi := s.Grid.Extent(cells)
		span := hi.Sub(lo)
		zoom := float64(max(w, h)) / max(span[0], span[1])
		c := camera.New(camera.FaceOn(s.Plane), image.Pt(max(int(span[0]*zoom), 1), max(int(span[1]*zoom), 1)))
		c.Target, c.Zoom = s.Plane.ToWorld(lo.Add(hi).Mul(0.5)), zoom
		return view.Draw(d.Tables, viewport.Frame{Camera: c, Colors: a.colors(), Bare: true})
	})
}
