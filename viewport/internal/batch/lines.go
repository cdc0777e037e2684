package batch

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
)

// markOf returns the colour that marks what is drawn with a drawKey, if any does.
func (fr *frame) markOf(p drawKey) (document.Color, bool) {
	if p&selectedBit != 0 {
		return fr.options.Colors.Roles[overlay.Selection], true
	}
	return fr.view.Brushes.Tints[p.tint()], p.tint() != 0
}

// highlightColor returns the colour that surfaces are mixed with, by its alpha.
func (fr *frame) highlightColor(p drawKey) document.Color {
	color, _ := fr.markOf(p)
	switch {
	case p&dimmedBit != 0:
		return faded(fr.options.Colors.Background, 1-dimming)
	case p&selectedBit != 0:
		return faded(color, 0.3)
	}
	return faded(color, 0.15)
}

func (fr *frame) point(p document.Vec3, color document.Color, width float32) {
	fr.Points = append(fr.Points, Point{narrow(p.Sub(fr.view.Eye)), color, width})
}

func (fr *frame) line(from, to document.Vec3, color document.Color, width float32) {
	fr.point(from, color, width)
	fr.point(to, color, width)
}

// lines draws the lines from the point first on.
func (fr *frame) lines(first int, depth Depth) {
	fr.add(Draw{Kind: Lines, Tint: white, Depth: fr.depth(depth), Pull: fr.points(markPull)}, first, len(fr.Points))
}

// casedLines is lines over a dark casing, which keeps them readable on art of any colour.
func (fr *frame) casedLines(first int, depth Depth) {
	casing := Draw{Kind: Lines, Tint: [4]float32{0, 0, 0, 0.35}, Width: 2 * fr.hairline, Depth: fr.depth(depth), Pull: fr.points(markPull)}
	fr.add(casing, first, len(fr.Points))
	fr.lines(first, depth)
}

// points returns the width in pixels of a line that is so many points wide.
func (fr *frame) points(width float32) float32 { return width * float32(fr.view.Camera.Scale) }

// markColor returns the colour of an entity's shape or plain icon.
func (fr *frame) markColor(slot int32) document.Color {
	e := &fr.view.Entities
	l, color := &fr.view.Layers[e.Layer[slot]], fr.options.Colors.Shape
	switch {
	case e.State[slot]&projection.Selected != 0:
		return fr.options.Colors.Roles[overlay.Selection]
	case e.Color[slot].A != 0:
		color = e.Color[slot]
	case l.Color.A != 0:
		color = l.Color
	}
	if fr.layers[e.Layer[slot]].dimmed || e.State[slot]&projection.Outside != 0 {
		return faded(color, dimming)
	}
	return color
}

func (fr *frame) loop(corners [4]document.Vec3, color document.Color, width float32) {
	for i, p := range corners {
		fr.line(p, corners[(i+1)%4], color, width)
	}
}

// notes stacks lines of text in the bottom left corner, the last one lowest.
func (fr *frame) notes(lines []string) {
	c := &fr.view.Camera
	margin := int(4 * c.Scale)
	at := image.Pt(margin, c.Size.Y-margin)
	for _, line := range slices.Backward(lines) {
		picture := fr.Texts.Label(line, c.Scale, fr.options.Colors.Text, fr.options.Colors.TextBacking)
		at.Y -= picture.Rect.Dy()
		fr.text(picture, at, 256, Ignore)
		at.Y -= margin / 2
	}
}

// label draws a text a texel to a pixel, moved into the view if it would be cut off.
func (fr *frame) label(l overlay.Label) {
	v := &fr.view
	pixel, visible := v.Project(l.At)
	view := document.Vec2{float64(v.Camera.Size.X), float64(v.Camera.Size.Y)}
	if !visible || l.Text == "" || min(pixel[0], pixel[1], view[0]-pixel[0], view[1]-pixel[1]) < -32*v.Camera.Scale {
		return
	}
	picture := fr.Texts.Label(l.Text, v.Camera.Scale, fr.options.Colors.Text, fr.options.Colors.TextBacking)
	size := document.Vec2{float64(picture.Rect.Dx()), float64(picture.Rect.Dy())}
	for i := range pixel {
		pixel[i] = math.Round(max(min(pixel[i]-size[i]/2, view[i]-size[i]), 0))
	}
	fr.text(picture, image.Pt(int(pixel[0]), int(pixel[1])), 256, Ignore) // beyond any near plane
}

// text draws a picture a texel to a pixel, so far ahead of the eye.
func (fr *frame) text(picture *image.RGBA, at image.Point, ahead float64, depth Depth) {
	v := &fr.view
	unit := 1 / v.PixelsPerUnitAt(ahead)
	right, down := v.Right.Mul(unit), v.Up.Mul(-unit)
	x, y := float64(at.X)-float64(v.Camera.Size.X)/2, float64(at.Y)-float64(v.Camera.Size.Y)/2
	fr.single(Draw{Kind: Text, Tint: white, Text: picture, Depth: depth}, Quad{
		Corner: narrow(v.Forward.Mul(ahead).Add(right.Mul(x)).Add(down.Mul(y))),
		U:      narrow(right.Mul(float64(picture.Rect.Dx()))), V: narrow(down.Mul(float64(picture.Rect.Dy()))), Part: whole,
	})
}
