package game

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"fio-editor/document"
)

// Waiting reports whether the next tick is put off until its terrain has been read.
func (r *Run) Waiting() bool { return r.waiting }

func (r *Run) ready() bool {
	if r.playback != nil && !r.InPast() {
		return r.playback.Ready()
	}
	return r.Game.Ready()
}

// Stream starts a frame of the terrain that is drawn, and reports whether even a
// paused run must be drawn again. Call it before [Run.Advance].
func (r *Run) Stream() (redraw bool) {
	for l := range r.Tables.TerrainLayers() {
		redraw = l.Land.Streamer.Update() || redraw
	}
	return redraw || r.waiting
}

// attribution returns the credits of the terrain that shows.
func attribution(level *document.Level) string {
	var credits []string
	for _, l := range level.Layers() {
		if text := l.Land.Attribution; l.Kind == document.TerrainLayer &&
			text != "" && !level.Hidden(l.ID) && !slices.Contains(credits, text) {
			credits = append(credits, text)
		}
	}
	return strings.Join(credits, " · ")
}

// credit writes small lines into the bottom right corner, clear of the health bar.
func (h *HUD) credit(to *image.RGBA, text string) {
	small := HUD{face: h.smallFace, scale: h.scale * smallShare}
	lines := small.wrap(text, to.Rect.Dx()/2)
	for i, line := range lines {
		small.label(to, to.Rect.Max.Sub(image.Pt(small.width(line), (len(lines)-i)*small.pixels(24))), line, color.Gray{Y: 220})
	}
	h.painted = append(h.painted, small.painted...)
}
