package kit

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// FormatColor writes #rrggbb, with two more digits for an alpha below full.
func FormatColor(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// ParseColor reads what [FormatColor] writes, and #rgb; the # is optional.
func ParseColor(text string) (color.NRGBA, bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	if len(text) == 6 {
		text += "ff"
	}
	b, err := hex.DecodeString(text)
	if err != nil || len(b) != 4 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}, true
}

// ColorField returns a swatch that opens a picker, beside the colour as text.
// If none is not empty, clearing the text is allowed: it sets the zero colour,
// which is then shown as none.
func (k *Kit) ColorField(value Binding[color.NRGBA], none string) fyne.CanvasObject {
	text := k.Field(Convert(value, func(c color.NRGBA) string {
		if none != "" && c.A == 0 {
			return ""
		}
		return FormatColor(c)
	}, func(text string) color.NRGBA {
		c, _ := ParseColor(text)
		return c
	}))
	text.Placeholder = none
	text.valid = func(text string) bool {
		_, ok := ParseColor(text)
		return ok || none != "" && strings.TrimSpace(text) == ""
	}
	s := k.Swatch(Binding[color.NRGBA]{Get: value.Get, Set: func(c color.NRGBA) {
		value.Set(c)
		text.Refresh()
	}})
	text.OnDone = s.Refresh
	return Row(3, s, Grow(text))
}

// Swatch returns a patch of colour that opens a picker.
func (k *Kit) Swatch(value Binding[color.NRGBA]) fyne.CanvasObject {
	s := &swatch{}
	s.open = func() {
		k.Popover(Below(s), fyne.NewSize(212, 186), k.ColorPicker(Binding[color.NRGBA]{Get: value.Get, Set: func(c color.NRGBA) {
			value.Set(c)
			s.Refresh()
		}}))
	}
	s.Init(s, Fixed(RowHeight+6, RowHeight), func(p *Pen, r Rect) {
		r = r.Centered(r.W, RowHeight)
		p.Round(r, InputBackground, Border)
		if c, uniform := value.Get(); uniform {
			p.Paint(r.Inset(3, 3), c)
		}
	})
	return s
}

type swatch struct {
	Widget
	open func()
}

func (s *swatch) Tapped(*fyne.PointEvent) { s.open() }

// hsva is a colour as hue, saturation, value and alpha, each from 0 to 1.
type hsva [4]float64

func toHSVA(c color.NRGBA) hsva {
	r := float64(c.R) / 255
	g := float64(c.G) / 255
	b := float64(c.B) / 255
	high, spread := max(r, g, b), max(r, g, b)-min(r, g, b)
	out := hsva{0, 0, high, float64(c.A) / 255}
	switch {
	case spread == 0:
		return out
	case high == r:
		out[0] = (g - b) / spread
	case high == g:
		out[0] = (b-r)/spread + 2
	default:
		out[0] = (r-g)/spread + 4
	}
	out[0], out[1] = math.Mod(out[0]+6, 6)/6, spread/high
	return out
}

func (c hsva) color() color.NRGBA {
	channel := func(n float64) uint8 {
		k := math.Mod(n+c[0]*6, 6)
		return uint8(math.Round(255 * c[2] * (1 - c[1]*max(min(k, 4-k, 1), 0))))
	}
	return color.NRGBA{R: channel(5), G: channel(3), B: channel(1), A: uint8(math.Round(255 * c[3]))}
}

// ColorPicker returns a square of saturation and value over bars of hue and alpha.
func (k *Kit) ColorPicker(value Binding[color.NRGBA]) fyne.CanvasObject {
	// Greys have no hue of their own, so the picker remembers where its marks were put.
	var held hsva
	current := func() hsva {
		if c, _ := value.Get(); c != held.color() {
			held = toHSVA(c)
		}
		return held
	}
	var all *fyne.Container
	area := func(across, down int, look func(hsva) hsva) fyne.CanvasObject {
		a := &colorArea{kit: k}
		with := func(c hsva, x, y float64) hsva {
			c[across] = x
			if down >= 0 {
				c[down] = 1 - y
			}
			return c
		}
		a.pick = func(x, y float64) {
			held = with(current(), x, y)
			if held[3] == 0 && across != 3 {
				held[3] = 1
			}
			value.Set(held.color())
			all.Refresh()
		}
		picture := k.Raster(func(w, h int) image.Image {
			base, out := look(current()), image.NewNRGBA(image.Rect(0, 0, w, h))
			for i := range w * h {
				x, y := i%w, i/w
				out.SetNRGBA(x, y, overChecks(with(base, float64(x)/float64(w), float64(y)/float64(h)).color(), (2*x/h+2*y/h)%2 == 0))
			}
			return out
		})
		a.Init(a, Fixed(60, 14), func(p *Pen, r Rect) {
			p.Child(r, picture)
			picture.Refresh()
			mark := Rect{r.W*float32(current()[across]) - 3, 0, 6, r.H}
			if down >= 0 {
				mark.Y, mark.H = r.H*float32(1-current()[down])-3, 6
			}
			p.shape(mark.Inset(-1, -1), color.Transparent, color.Black, 2)
			p.shape(mark, color.Transparent, color.White, 2)
		})
		return a
	}
	all = Column(6,
		Grow(area(1, 2, func(c hsva) hsva { return hsva{c[0], 0, 0, 1} })),
		area(0, -1, func(hsva) hsva { return hsva{0, 1, 1, 1} }),
		area(3, -1, func(c hsva) hsva { return c }))
	return all
}

// overChecks lays a colour over a square of a grey chequerboard, on which white and black fade alike.
func overChecks(c color.NRGBA, light bool) color.NRGBA {
	background := 100
	if light {
		background = 160
	}
	mix := func(v uint8) uint8 { return uint8((int(v)*int(c.A) + background*(255-int(c.A))) / 255) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: 255}
}

type colorArea struct {
	Widget
	kit  *Kit
	pick func(x, y float64)
}

func (a *colorArea) MouseUp(*desktop.MouseEvent) {}

func (a *colorArea) MouseDown(e *desktop.MouseEvent) {
	origin := e.AbsolutePosition.Subtract(e.Position)
	follow := func(at fyne.Position) {
		at = at.Subtract(origin)
		a.pick(float64(min(max(at.X/a.Size().Width, 0), 1)), float64(min(max(at.Y/a.Size().Height, 0), 1)))
	}
	a.kit.Capture(e.Button, e.AbsolutePosition, Drag{Moved: follow})
	follow(e.AbsolutePosition)
}
