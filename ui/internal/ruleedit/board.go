package ruleedit

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/assist"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// The sizes of the board, in points.
const (
	slotSide    = 52
	slotGap     = 2
	blockGap    = 9
	boardHeader = 18
)

// board shows a slot for each part of a shape, laid out as the parts lie in one.
type board struct {
	kit.Hover
	assistant *assistant
}

func newBoard(a *assistant) *board {
	b := &board{Hover: kit.Hover{Kit: a.Kit}, assistant: a}
	b.PartAt = func(at fyne.Position) int {
		for part := range assist.Part(assist.PartCount) {
			if slotOf(part).Has(at) {
				return int(part)
			}
		}
		return -1
	}
	b.TipAt = func(at fyne.Position) string {
		i := b.PartAt(at)
		if i < 0 {
			return ""
		}
		part := assist.Part(i)
		if resolved := a.picks.Resolve(part); resolved.From != part {
			return part.String() + ", made from the " + strings.ToLower(resolved.From.String())
		}
		return part.String()
	}
	last := slotOf(assist.Below)
	b.Init(b, kit.Fixed(last.X+last.W, last.Y+last.H), b.draw)
	return b
}

func slotOf(part assist.Part) kit.Rect {
	place := part.Layout()
	const pitch = slotSide + slotGap
	r := kit.Rect{X: float32(place.X) * pitch, Y: boardHeader + float32(place.Y)*pitch, W: slotSide, H: slotSide}
	if place.X == 3 {
		r.X += blockGap
	} else if place.X > 3 {
		r.X += 3*blockGap - slotSide
	}
	if place.Y == 3 {
		r.Y += blockGap
	}
	return r
}

func (b *board) draw(p *kit.Pen, _ kit.Rect) {
	a := b.assistant
	for part, title := range map[assist.Part]string{
		assist.Top | assist.Left: "Corners, edges and fill", assist.Top | assist.Left | assist.Right: "Thin",
		assist.InnerBottomRight: "Inner corners", assist.Above: "Grass and roots",
	} {
		slot := slotOf(part)
		p.Text(kit.Rect{X: slot.X, Y: slot.Y - boardHeader, W: 150, H: boardHeader}, title, kit.Style{Size: 11, Color: kit.Muted})
	}
	for part := range assist.Part(assist.PartCount) {
		r, resolved, border := slotOf(part), a.picks.Resolve(part), kit.Border
		if int(part) == b.Part() {
			border = kit.Foreground
		}
		drawTile(p, r, a.variantPicture(a.sheet, document.RuleVariant{Tiles: resolved.Tiles[:min(len(resolved.Tiles), 1)]}, false), border)
		switch {
		case len(resolved.Tiles) == 0:
			drawPart(p, r.Inset(8, 8), part, a.value().Color)
		case resolved.From != part:
			icon := themes.IconRotateRight
			if i := slices.Index([]document.Orient{document.FlipX, document.FlipY}, resolved.By); i >= 0 {
				icon = [...]themes.Icon{themes.IconFlipX, themes.IconFlipY}[i]
			}
			badge := kit.Rect{X: r.X + r.W - 22, Y: r.Y + r.H - 22, W: 20, H: 20}
			p.Round(badge, kit.Panel, kit.Border)
			p.Icon(badge, icon, kit.Muted)
		case len(resolved.Tiles) > 1:
			badge := kit.Rect{X: r.X + r.W - 24, Y: r.Y + r.H - 16, W: 22, H: 14}
			p.Round(badge, kit.Panel, kit.Border)
			p.Text(badge, "×"+kit.FormatNumber(float64(len(resolved.Tiles))), kit.Style{Size: 10, Align: fyne.TextAlignCenter})
		}
		if part == a.part {
			p.Outline(r, kit.Accent)
			p.Outline(r.Inset(-1, -1), kit.Accent)
		}
	}
}

// drawPart sketches a part: the shape in its value's colour, drawn back from the sides that are open.
func drawPart(p *kit.Pen, r kit.Rect, part assist.Part, c color.NRGBA) {
	c.A = 130
	step := float32(int(r.W / 4))
	band := func(at int, from, length float32) (start, size float32) {
		return [3]float32{from, from + step, from + length - step}[at+1], [3]float32{step, length - 2*step, step}[at+1]
	}
	open := part.Open()
	for y := -1; y <= 1; y++ {
		for x := -1; x <= 1; x++ {
			inside := !slices.ContainsFunc(open, func(o image.Point) bool { return (o.X == 0 || o.X == x) && (o.Y == 0 || o.Y == y) })
			if part == assist.Above && (y == 1 || x == 0 && y == 0) || part == assist.Below && (y == -1 || x == 0 && y == 0) {
				inside = true
			}
			if inside {
				var cell kit.Rect
				cell.X, cell.W = band(x, r.X, r.W)
				cell.Y, cell.H = band(y, r.Y, r.H)
				if part >= assist.Above && y == 0 {
					cell = cell.Centered(3, cell.H)
				}
				p.Paint(cell, c)
			}
		}
	}
}

// MouseUp implements [desktop.Mouseable].
func (b *board) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable]. It selects a slot, and with the right button empties it too.
func (b *board) MouseDown(e *desktop.MouseEvent) {
	a, i := b.assistant, b.PartAt(e.Position)
	if i < 0 {
		return
	}
	a.part = assist.Part(i)
	if e.Button == desktop.MouseButtonSecondary {
		a.picks.Tiles[i] = nil
	}
	a.update()
}
