package ruleedit

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
)

// legend gives the conditions of patterns their names and colours.
type legend struct {
	values []document.NamedValue
	groups []document.ValueGroup
}

func (l legend) value(v uint32) document.NamedValue {
	if i := slices.IndexFunc(l.values, func(n document.NamedValue) bool { return n.Value == v }); i >= 0 {
		named := l.values[i]
		if named.Name == "" {
			named.Name = fmt.Sprint("Value ", v)
		}
		return named
	}
	return document.NamedValue{Value: v, Name: fmt.Sprint("Value ", v), Color: edit.ValueColor(int(v))}
}

func (l legend) group(id uint32) document.ValueGroup {
	if i := slices.IndexFunc(l.groups, func(g document.ValueGroup) bool { return g.ID == id }); i >= 0 {
		return l.groups[i]
	}
	return document.ValueGroup{ID: id, Name: fmt.Sprint("Missing group ", id)}
}

// conditions lists all that a pattern can demand.
func (l legend) conditions() (all []document.Condition) {
	for _, v := range l.values {
		all = append(all, document.Condition{Kind: document.IsValue, Value: v.Value})
	}
	for _, g := range l.groups {
		all = append(all, document.Condition{Kind: document.InGroup, Value: g.ID})
	}
	return append(all, document.Condition{Kind: document.IsFilled})
}

func (l legend) name(c document.Condition) string {
	var name string
	switch c.Kind {
	case document.Ignored:
		return "Ignored"
	case document.IsFilled:
		if c.Not {
			return "Empty"
		}
		name = "Any value"
	case document.IsValue:
		name = l.value(c.Value).Name
	case document.InGroup:
		name = l.group(c.Value).Name
	}
	if c.Not {
		return "Not " + name
	}
	return name
}

// colors returns those of the values that a condition asks about.
func (l legend) colors(c document.Condition) (colors []color.NRGBA) {
	switch c.Kind {
	case document.IsValue:
		return []color.NRGBA{l.value(c.Value).Color}
	case document.InGroup:
		for _, v := range l.group(c.Value).Values {
			colors = append(colors, l.value(v).Color)
		}
	case document.IsFilled, document.Ignored:
	}
	if colors == nil {
		return []color.NRGBA{themeColor(kit.Foreground)}
	}
	return colors
}

func themeColor(name fyne.ThemeColorName) color.NRGBA {
	c, _ := color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
	return c
}

// oversampling is how many pixels of a drawn pattern make a point, so that it is sharp on dense screens.
const oversampling = 2

// pattern draws a pattern so many points wide. A demanded value fills its cell, and a forbidden one crosses it out.
func (l legend) pattern(conditions []document.Condition, size int, points float32) image.Image {
	side := int(points) * oversampling
	out := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i, c := range conditions {
		x, y := i%size, i/size
		frame := image.Rect(x*side/size, y*side/size, (x+1)*side/size, (y+1)*side/size)
		drawCondition(out, frame, c, l.colors(c), size > 1 && i == len(conditions)/2)
	}
	return out
}

func drawCondition(to *image.NRGBA, frame image.Rectangle, c document.Condition, colors []color.NRGBA, middle bool) {
	width := float64(frame.Dx())
	half, radius := width/2-max(width/24, 0.8), width/9
	slot, ink := themeColor(kit.Border), themeColor(kit.Foreground)
	coverage := func(distance float64) float64 { return min(max(0.5-distance, 0), 1) }
	for at := range edit.Rectangle(frame) {
		dx, dy := float64(at.X-frame.Min.X)+0.5-width/2, float64(at.Y-frame.Min.Y)+0.5-width/2
		x, y := math.Abs(dx), math.Abs(dy)
		// The distance from the edge of a rounded square, which is negative inside.
		edge := math.Hypot(max(x-half+radius, 0), max(y-half+radius, 0)) + min(max(x, y)-half+radius, 0) - radius
		stripe := colors[int((dx+dy+width)/(2*width)*float64(len(colors)))%len(colors)]
		pixel, alpha := slot, 0.55
		switch {
		case c.Kind == document.Ignored:
		case c.Not:
			cross := max(math.Abs(x-y)/math.Sqrt2-max(width/18, 1.1), (x+y)/2-half*0.52)
			pixel, alpha = mix(stripe, ink, 0.3*coverage(cross)), 0.22+0.78*coverage(cross) // a dark value must show too
		default:
			pixel, alpha = stripe, 1
		}
		if middle {
			ring := coverage(-edge - max(width/20, 1.2))
			pixel, alpha = mix(pixel, ink, ring), max(alpha, ring)
		}
		pixel.A = uint8(255 * alpha * coverage(edge))
		to.SetNRGBA(at.X, at.Y, pixel)
	}
}

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share) }
	return color.NRGBA{R: between(a.R, b.R), G: between(a.G, b.G), B: between(a.B, b.B), A: 255}
}

// maxStampPicture is the most texels a side that the picture of a stamp shows.
const maxStampPicture = 512

// variantPicture returns the tiles of a variant: as they lie on the sheet for a stamp, and else on top of each other.
func variantPicture(src asset.Source, level *document.Level, key document.SheetKey, v document.RuleVariant, stamp bool) image.Image {
	var places image.Rectangle
	for _, t := range v.Tiles {
		places = places.Union(document.CellRect(t.Tile.Place()))
	}
	pictures, frames := make([]image.Image, len(v.Tiles)), make([]image.Rectangle, len(v.Tiles))
	var whole image.Rectangle
	for i, t := range v.Tiles {
		pictures[i] = asset.TilePicture(src, level, document.TileCell(key, t.Tile).WithOrient(t.Orient))
		frames[i].Max = pictures[i].Bounds().Size()
		if place := t.Tile.Place().Sub(places.Min); stamp {
			frames[i] = frames[i].Add(image.Pt(place.X*frames[i].Dx(), place.Y*frames[i].Dy()))
		}
		whole = whole.Union(frames[i])
	}
	out := image.NewNRGBA(whole.Intersect(image.Rect(0, 0, maxStampPicture, maxStampPicture)))
	for i, picture := range pictures {
		draw.Draw(out, frames[i], picture, picture.Bounds().Min, draw.Over)
	}
	return out
}

// pictureCache keeps drawn pictures by what they show. A pen uploads a picture anew whenever it is given another.
type pictureCache map[string]image.Image

// maxPictures is how many the cache holds before it starts afresh.
const maxPictures = 1024

func (c pictureCache) get(draw func() image.Image, of ...any) image.Image {
	key := fmt.Sprint(themeColor(kit.Foreground), of)
	if c[key] == nil {
		if len(c) >= maxPictures {
			clear(c)
		}
		c[key] = draw()
	}
	return c[key]
}

func (c pictureCache) pattern(l legend, conditions []document.Condition, size int, points float32) image.Image {
	colors := make([][]color.NRGBA, len(conditions))
	for i, condition := range conditions {
		colors[i] = l.colors(condition)
	}
	return c.get(func() image.Image { return l.pattern(conditions, size, points) }, conditions, colors, points)
}

// drawTile paints a picture of tiles in a well.
func drawTile(p *kit.Pen, r kit.Rect, picture image.Image, border fyne.ThemeColorName) {
	p.Round(r, kit.InputBackground, border)
	if picture != nil {
		p.Paint(r.Inset(1, 1), color.NRGBA{R: 128, G: 128, B: 128, A: 48}) // against which black shadows show
		p.Picture(r.Inset(1, 1), picture)
	}
}

// count writes a number with its noun.
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
