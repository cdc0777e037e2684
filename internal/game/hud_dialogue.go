package game

import (
	"fmt"
	"image"
	"image/color"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play"
)

var (
	dialogueBacking = color.NRGBA{R: 16, G: 19, B: 28, A: 235}
	dialogueBorder  = color.NRGBA{R: 226, G: 230, B: 240, A: 255}
	dialogueMark    = color.NRGBA{R: 255, G: 211, B: 92, A: 46}
	dialogueMuted   = color.NRGBA{R: 160, G: 168, B: 186, A: 255}
)

// standsLow reports whether a 2D player is in the lower part of its screen, where a dialogue would cover it.
func (h *HUD) standsLow(to *image.RGBA, r *Run, player int) bool {
	feet, _ := r.Camera(player, to.Rect.Size(), h.scale).Project(r.Game.Player(player).Pos)
	return !r.FirstPerson() && feet[1] > 0.62*float64(to.Rect.Dy())
}

// dialogue draws a page in a box over the health bar, or else near the top. The box grows with its text and its choices.
func (h *HUD) dialogue(to *image.RGBA, page play.DialoguePage, use string, atTop bool) {
	row, margin, indent := h.pixels(24), h.pixels(10), h.pixels(18)
	width := min(to.Rect.Dx()-2*margin, h.pixels(640))
	lines := h.wrap(page.Text, width-2*margin)
	rows := len(lines) + 1
	choices := make([][]string, len(page.Choices))
	for i, choice := range page.Choices {
		choices[i] = h.wrap(choice+" ", width-2*margin-indent)
		rows += len(choices[i])
	}
	left, bottom := to.Rect.Min.X+(to.Rect.Dx()-width)/2, to.Rect.Max.Y-h.pixels(44)
	box := image.Rect(left, bottom-max(rows, 3)*row-2*margin, left+width, bottom)
	if atTop {
		box = box.Add(image.Pt(0, to.Rect.Min.Y+h.pixels(44)-box.Min.Y))
	}
	h.panel(to, box)
	if page.Speaker != "" {
		at := image.Pt(box.Min.X+margin, box.Min.Y-row+h.pixels(4))
		h.panel(to, image.Rectangle{Min: at, Max: at.Add(image.Pt(h.width(page.Speaker), row))}.Inset(-h.pixels(2)))
		h.write(to, at, page.Speaker, hudGold)
	}
	at := box.Min.Add(image.Pt(margin, margin))
	for _, line := range lines {
		h.write(to, at, line, color.White)
		at.Y += row
	}
	for i, choice := range choices {
		ink := dialogueMuted
		if i == page.Chosen {
			ink = hudGold
			h.tint(to, image.Rect(at.X, at.Y, box.Max.X-margin, at.Y+len(choice)*row), dialogueMark)
			h.write(to, at, "►", ink)
		}
		for _, line := range choice {
			h.write(to, at.Add(image.Pt(indent, 0)), line, ink)
			at.Y += row
		}
	}
	hint := dialogueHint(page, use)
	h.write(to, image.Pt(box.Max.X-h.width(hint)-h.pixels(2), box.Max.Y-row-h.pixels(4)), hint, dialogueMuted)
}

// dialogueHint says what the key that uses things does on a page.
func dialogueHint(page play.DialoguePage, use string) string {
	switch {
	case len(page.Choices) > 1:
		return fmt.Sprintf("↑ ↓   %s: choose", use)
	case len(page.Choices) == 1:
		return fmt.Sprintf("%s: choose", use)
	case page.Page < page.Pages-1:
		return fmt.Sprintf("%d/%d   %s: next", page.Page+1, page.Pages, use)
	}
	return fmt.Sprintf("%s: close", use)
}

// panel draws a dark box with a light border.
func (h *HUD) panel(to *image.RGBA, box image.Rectangle) {
	inner := box.Inset(h.pixels(2))
	h.tint(to, inner, dialogueBacking)
	for _, edge := range frameAround(inner, box) {
		h.tint(to, edge, dialogueBorder)
	}
}

// inventory lists the items down the right edge, as far as the upper half of the screen has room.
func (h *HUD) inventory(to *image.RGBA, items behavior.Table) {
	step := h.pixels(27)
	room := max(to.Rect.Dy()/2/step, 2)
	for i, item := range items[:min(len(items), room)] {
		text := fmt.Sprintf("%.40s", item.Key)
		switch {
		case i == room-1 && len(items) > room:
			text = fmt.Sprintf("and %d more", len(items)-i)
		case item.Value.Number() != 1:
			text += " ×" + item.Value.String()
		}
		h.label(to, image.Pt(to.Rect.Max.X-h.pixels(10)-h.width(text), to.Rect.Min.Y+h.pixels(10)+i*step), text, hudKey)
	}
}
