package views

import (
	"errors"
	"image"
	"time"

	"fio-editor/projection"
	"fio-editor/viewport"
)

// redraw draws the view again in the next frame.
func (p *pane) redraw() { p.stale, p.area.moved = true, true }

// present shows a new picture if the view needs one.
func (p *pane) present() {
	a := p.area
	out := &a.outputs.panes[p.index]
	if a.outputs.direct {
		if out.bounds.Empty() {
			return
		}
		p.fit(out.bounds.Size())
	}
	p.makeMarks(&p.spare)
	if !p.stale && p.marks.Equal(&p.spare) {
		return
	}
	p.marks, p.spare = p.spare, p.marks
	p.stale = false
	if !a.outputs.direct {
		p.raster.Refresh()
		return
	}
	a.gl() // frees what has been closed, and takes changed shaders
	defer p.statistics.measure(time.Now())
	defer p.reportRefusal()
	var err error
	if p.isScreen() {
		err = out.surface.Play(&a.playing.display, p.gameRequest())
	} else {
		tables, frame := p.content()
		err = out.surface.Draw(a.view(p), tables, frame)
	}
	if err != nil {
		a.outputs.fail(err)
	}
}

// drawRaster is the raster's generator; w and h are real pixels.
func (p *pane) drawRaster(w, h int) image.Image {
	a := p.area
	if !a.work.HasDoc() || w <= 0 || h <= 0 || a.gl() == nil {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	defer p.statistics.measure(time.Now())
	defer p.reportRefusal()
	p.fit(image.Pt(w, h))
	if p.isScreen() {
		return p.drawGame()
	}
	return a.view(p).Draw(p.content())
}

// reportRefusal says, once, why the graphics driver has not drawn all that was asked for.
func (p *pane) reportRefusal() {
	a := p.area
	if err := a.view(p).Err(); err != nil && !errors.Is(err, p.refusal) {
		p.refusal = err
		a.work.Log.Failf("%v", err)
	}
}

// content returns what the view draws.
func (p *pane) content() (*projection.Tables, viewport.Frame) {
	if v := p.area.worldViews(); v != nil {
		return v.Frame(p.area.tables(), p.currentFrame())
	}
	return p.area.tables(), p.currentFrame()
}

// fit gives the camera the view's size in pixels, and aims it at the level the first time.
func (p *pane) fit(size image.Point) {
	a := p.area
	c, scale := p.camera(), a.scale()
	if c.Size != size || c.Scale != scale {
		c.Size = size
		c.Zoom *= scale / c.Scale
		c.Scale = scale
		p.redraw()
	}
	if l := a.layout(); !l.aimed[p.index] {
		l.aimed[p.index] = true
		p.aim(extent(a.work.Doc(), c.Kind))
		a.moved = true // the marks of a world depend on what is in sight
	}
}

// currentFrame says what the view shows of the level in front.
func (p *pane) currentFrame() viewport.Frame {
	a, d, c := p.area, p.area.work.Doc(), p.camera()
	frame := viewport.Frame{
		Camera: *c, Colors: colorsOver(d.Tables, d.Level().Settings(), c.Kind, a.colors()), Overlay: &p.marks,
		Parallax: a.prefs.Parallax, Mode: a.layout().modes[p.index], Names: a.prefs.Names, TerrainDetail: a.TerrainDetail,
		FlickerTicks: a.Flicker.ticks(),
	}
	if a.prefs.ShowGrid {
		frame.GridStep, frame.CellGrid = d.Options().Grid, d.GridLayer()
	}
	if active := d.Layer(); a.DimOthers && active != nil {
		frame.Focus = active.ID
	}
	if a.prefs.Statistics {
		// They are no part of the marks, or each picture would call for another.
		marks := p.marks
		marks.Notes = append(p.statistics.lines(a.view(p).Stats()), marks.Notes...)
		frame.Overlay = &marks
	}
	return frame
}
