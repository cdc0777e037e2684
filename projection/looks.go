package projection

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/fieldtype"
)

// Piece is one of the pictures that fill the card of a sprite which repeats.
type Piece struct {
	Look Look
	Card Card
}

// part is a rectangle of a picture, with how it is animated.
type part struct {
	picture        int32
	rect           image.Rectangle
	frames, millis int
	step           image.Point
	tag            asset.Tag
}

// spriteRegion returns the region that a sprite shows.
func (a *Art) spriteRegion(s document.Sprite) int32 {
	if !s.Tile.Empty() {
		return a.RegionOf(s.Tile)
	}
	if tag, ok := a.tagOf(s); ok {
		return a.partOf(s, firstFrame(a.imageOf(s), tag))
	}
	if s.Rect.Empty() {
		return a.whole(s.Image)
	}
	return a.partOf(s, s.Rect)
}

// partOf returns the region that is a rectangle of a sprite's image, animated as the sprite is.
func (a *Art) partOf(s document.Sprite, rect image.Rectangle) int32 {
	p := part{picture: a.picture(s.Image, a.colorKeys[s.Image]), rect: rect}
	if tag, ok := a.tagOf(s); ok {
		p.tag = tag
	} else if s.Frames > 1 && !s.Rect.Empty() {
		p.frames = min(s.Frames, document.MaxSpriteFrames)
		p.millis, p.step = s.FrameMillis, s.FrameStep
	}
	return a.region(p)
}

func (a *Art) region(p part) int32 {
	if region, known := a.partRegions[p]; known {
		return region
	}
	if len(a.Regions)+document.MaxSpriteFrames >= maxRegions {
		return MissingRegion
	}
	picture := &a.Pictures[p.picture]
	shown := p.rect.Intersect(picture.Image.RGBA.Rect)
	var r *Region
	switch {
	case picture.Err != nil:
		r = a.addRegion(p.picture, image.Rectangle{})
	case shown.Empty():
		r = a.addRegion(missingPicture, image.Rectangle{})
	default:
		r = a.addRegion(p.picture, shown)
	}
	if picture.Err != nil || shown.Empty() {
		r.Size = document.Vec2{float64(p.rect.Dx()), float64(p.rect.Dy())}
	}
	region := r.Shown
	a.partRegions[p] = region
	switch {
	case picture.Err != nil:
	case p.frames > 1:
		a.animate(region, p)
	case p.tag.To > p.tag.From:
		a.animateTag(region, p)
	}
	return region
}

func (a *Art) animate(region int32, p part) {
	play := animation{region: region, moves: p.step != image.Point{}}
	for i := range p.frames {
		play.frames = append(play.frames, a.region(part{picture: p.picture, rect: p.rect.Add(p.step.Mul(i))}))
		play.timing.Frames = append(play.timing.Frames, document.Frame{Millis: p.millis})
	}
	a.addAnimation(play)
}

func (a *Art) addAnimation(play animation) {
	a.animations = append(a.animations, play)
	a.Regions[play.region].animation = int32(len(a.animations))
	a.Regions[play.region].Shown = play.frames[play.timing.FrameAt(a.ticks)]
}

// Frames lists the regions that an animated one shows in turn. It is empty for one that is still.
func (a *Art) Frames(region int32) []int32 {
	if n := a.Regions[region].animation; n != 0 {
		return slices.Clip(a.animations[n-1].frames)
	}
	return nil
}

// partsChange returns the most that has become of the pictures of which sprites show parts.
func (a *Art) partsChange(pictures map[int32]change) (most change) {
	for p := range a.partRegions {
		most = max(most, pictures[p.picture])
	}
	return most
}

// maxRepeats is how often a picture repeats along one side. Beyond that, each copy is stretched.
const maxRepeats = 64

// stripe is a range of texels along one axis, and the share of the card's side that it covers.
type stripe struct {
	lo, hi   int
	from, to float64
}

// stripes cuts the texels from lo to hi into two borders and a middle, and repeats the middle to fill a length in units.
func stripes(lo, hi, before, after int, length float64) (list []stripe) {
	before = min(max(before, 0), hi-lo)
	after = min(max(after, 0), hi-lo-before)
	add := func(lo, hi int, from, to float64) {
		if lo < hi && from < to {
			list = append(list, stripe{lo, hi, from / length, to / length})
		}
	}
	shrink := min(length/float64(max(before+after, 1)), 1)
	start, end := float64(before)*shrink, length-float64(after)*shrink
	add(lo, lo+before, 0, start)
	if middle := hi - lo - before - after; middle > 0 {
		step := max(float64(middle), (end-start)/maxRepeats)
		for i := range int(math.Ceil((end - start) / step)) {
			from := start + float64(i)*step
			to := min(from+step, end)
			add(lo+before, lo+before+max(int(math.Round(float64(middle)*(to-from)/step)), 1), from, to)
		}
	} else {
		add(max(lo+before-1, lo), max(lo+before, lo+1), start, end) // with no middle, the last texel of the first border stretches
	}
	add(hi-after, hi, end, length)
	return list
}

// pieces fills the card of a sprite that repeats. It returns nil for any other sprite.
// One copy is drawn at copySize, or if that is zero, at one unit for each texel.
func (a *Art) pieces(s document.Sprite, look Look, card Card, copySize document.Vec2) (list []Piece) {
	whole := a.Regions[look.Region()]
	size := document.Vec2{card.U.Len(), card.V.Len()}
	if copySize[1] > 0 {
		size = size.Mul(whole.Size[1] / copySize[1])
	}
	if !s.Repeat || !s.Tile.Empty() || whole.Picture == missingPicture || a.Pictures[whole.Picture].Err != nil || size == whole.Size {
		return nil
	}
	edges := mgl64.Mat2FromCols(card.U, card.V)
	columns := stripes(whole.Rect.Min.X, whole.Rect.Max.X, s.Border.Left, s.Border.Right, size[0])
	for _, y := range stripes(whole.Rect.Min.Y, whole.Rect.Max.Y, s.Border.Top, s.Border.Bottom, size[1]) {
		for _, x := range columns {
			list = append(list, Piece{
				Look: NewLook(a.partOf(s, image.Rect(x.lo, y.lo, x.hi, y.hi)), 0),
				Card: Card{
					Corner: card.Corner.Add(edges.Mul2x1(document.Vec2{x.from, y.from})),
					U:      card.U.Mul(x.to - x.from), V: card.V.Mul(y.to - y.from),
				},
			})
		}
	}
	return list
}

// withLookOf returns a class with the look and colour that it gives one of its entities, which may follow
// the entity's fields and size.
func withLookOf(level *document.Level, class *document.Class, o *document.Entity) *document.Class {
	if class == nil || !o.Sprite.IsZero() || class.LookField == "" && class.Sprite.IsPlain() {
		return class
	}
	own := *class
	own.Sprite = level.SpriteOf(o)
	def, _ := class.Def(class.LookField)
	v, _ := level.FieldOf(o, class.LookField)
	if enum := fieldtype.EnumOf(level, def, v); enum != nil {
		if chosen, _ := enum.Enum.Chosen(v); len(chosen) > 0 && enum.Enum.Values[chosen[0]].Color.A != 0 {
			own.Color = enum.Enum.Values[chosen[0]].Color
		}
	}
	return &own
}

// fillsShape reports whether a class's look is drawn over an entity's rectangle.
func fillsShape(class *document.Class, o *document.Entity) bool {
	return class != nil && class.Sprite.Repeat && !class.Marker && o.Shape.Kind == document.RectShape
}
