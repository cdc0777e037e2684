package game

import (
	"image"
	"image/color"
	"strings"
)

// Notice writes a text over the lower part of a picture that [HUD.Draw] has been
// given, centred, and breaks its lines where they would not fit.
func (h *HUD) Notice(to *image.RGBA, text string) {
	if h.face == nil {
		return
	}
	lines := h.wrap(text, to.Rect.Dx()-h.pixels(20))
	widest := 0
	for _, line := range lines {
		widest = max(widest, h.width(line))
	}
	middle, bottom := to.Rect.Min.X+to.Rect.Dx()/2, to.Rect.Max.Y-h.pixels(52)
	top := bottom - len(lines)*h.pixels(24)
	if len(lines) > 0 {
		h.tint(to, image.Rect(middle-widest/2, top, middle+widest/2, bottom).Inset(-h.pixels(4)), hudBacking)
	}
	for i, line := range lines {
		h.write(to, image.Pt(middle-h.width(line)/2, top+i*h.pixels(24)), line, color.White)
	}
}

// wrap breaks the lines of a text where they would be wider than so many pixels.
func (h *HUD) wrap(text string, width int) (lines []string) {
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.SplitSeq(strings.TrimSuffix(paragraph, "\n"), " ") {
			if line != "" && h.width(line+word) > width {
				lines, line = append(lines, strings.TrimSpace(line)), ""
			}
			line += word + " "
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
