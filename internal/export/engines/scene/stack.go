package scene

import (
	"cmp"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
)

// The editor paints flat things in order, and an engine sorts them by depth. So a
// layer is lifted off the one beneath it, and a tile or sprite off those that it
// covers, by so many units.
const layerGap, cardGap = 1.0 / 8, 1.0 / 32

// planeKey names one plane in the world.
type planeKey struct {
	plane document.Plane
	depth float64
}

// stackLayer lays a layer of some thickness on those in its plane, and returns its lift.
func (b *builder) stackLayer(l *projection.Layer, thickness float64) float64 {
	key := planeKey{l.Plane, l.Origin.Dot(l.Plane.Normal())}
	lift, covered := b.planeLifts[key]
	if covered || len(b.brushes) > 0 {
		lift += layerGap
	}
	b.planeLifts[key] = lift + thickness
	return lift
}

// stacker finds how far each card of a layer must be lifted, given them in the order of painting.
type stacker struct {
	// bins lists, for each square of the picture with this side, the cards that touch it.
	side      float64
	bins      map[image.Point][]binned
	cards     []stacked
	thickness float64
	// floor is the lift over the last card that was too large for the bins.
	floor float64
}

// binned is a card of a bin, with the greatest lift of it and those before it there.
type binned struct {
	card    int32
	highest float64
}

type stacked struct {
	lo, hi document.Vec2
	lift   float64
}

// maxBins bounds the work for one card. A larger one is taken to cover everything.
const maxBins = 4096

func newStacker(g document.Grid) *stacker {
	return &stacker{side: 2 * max(g.Size()[0], g.Size()[1], 8), bins: map[image.Point][]binned{}}
}

func (s *stacker) add(c projection.Card) float64 {
	const slack = 1e-6 // neighbours do not overlap
	card := stacked{c.Corner, c.Corner, s.floor}
	for _, p := range c.Corners() {
		for i := range p {
			card.lo[i], card.hi[i] = min(card.lo[i], p[i]), max(card.hi[i], p[i])
		}
	}
	bin := func(p document.Vec2) image.Point {
		return image.Pt(int(math.Floor(p[0]/s.side)), int(math.Floor(p[1]/s.side)))
	}
	if size := card.hi.Sub(card.lo).Mul(1 / s.side); !((size[0]+1)*(size[1]+1) < maxBins && card.lo.Len() < math.MaxInt32) {
		s.thickness = max(s.thickness, s.floor-cardGap) + cardGap
		s.floor = s.thickness + cardGap
		return s.thickness
	}
	from, to := bin(card.lo), bin(card.hi.Sub(document.Vec2{slack, slack}))
	for y := from.Y; y <= to.Y; y++ {
		for x := from.X; x <= to.X; x++ {
			for _, earlier := range slices.Backward(s.bins[image.Pt(x, y)]) {
				if earlier.highest+cardGap <= card.lift {
					break
				}
				o := &s.cards[earlier.card]
				if o.lo[0] < card.hi[0]-slack && o.lo[1] < card.hi[1]-slack && card.lo[0] < o.hi[0]-slack && card.lo[1] < o.hi[1]-slack {
					card.lift = max(card.lift, o.lift+cardGap)
				}
			}
		}
	}
	for y := from.Y; y <= to.Y; y++ {
		for x := from.X; x <= to.X; x++ {
			s.addToBin(image.Pt(x, y), binned{int32(len(s.cards)), card.lift})
		}
	}
	s.cards, s.thickness = append(s.cards, card), max(s.thickness, card.lift)
	return card.lift
}

func (s *stacker) addToBin(at image.Point, card binned) {
	bin := s.bins[at]
	if len(bin) > 0 {
		card.highest = max(card.highest, bin[len(bin)-1].highest)
	}
	s.bins[at] = append(bin, card)
}

// spritesAreFlat reports whether the sprites of a layer lie in its plane. Otherwise they stand on it.
func (b *builder) spritesAreFlat(l *projection.Layer) bool {
	return !b.walked || l.Plane == document.Wall
}

// sortingLayer returns the tile layer among whose tiles a layer's sprites are sorted, or nil.
func (b *builder) sortingLayer(l *projection.Layer) *projection.Layer {
	if l.Among == projection.None || !b.spritesAreFlat(l) || !b.tables.Layers[l.Among].Shows() {
		return nil
	}
	return &b.tables.Layers[l.Among]
}

// flatSprites lists the slots of a layer's sprites in the order of painting.
func (b *builder) flatSprites(l *projection.Layer) (slots []int32) {
	e := &b.tables.Entities
	for o := range b.level.Walk(l.ID) {
		if slot, ok := e.Slot(o.Head().ID); ok && b.spritesAreFlat(l) && b.shown(slot)&projection.HasSprite != 0 {
			slots = append(slots, slot)
		}
	}
	if l.Sorting != document.SortByOrder {
		slices.SortStableFunc(slots, func(i, j int32) int { return cmp.Compare(l.ToPicture(e.Pos[i])[1], l.ToPicture(e.Pos[j])[1]) })
	}
	return slots
}

// cardOn returns an entity's sprite in the picture of a layer.
func (b *builder) cardOn(l *projection.Layer, slot int32) projection.Card {
	card := b.tables.Entities.Card[slot]
	card.Corner = card.Corner.Add(l.ToPicture(b.tables.Entities.Pos[slot]))
	return card
}

// stackSprites finds the lifts of the sprites of an object layer, unless their host has.
func (b *builder) stackSprites(l *projection.Layer) {
	slots := b.flatSprites(l)
	if len(slots) == 0 || b.sortingLayer(l) != nil {
		return
	}
	s := newStacker(l.Grid)
	for _, slot := range slots {
		b.lifts[slot] = s.add(b.cardOn(l, slot))
	}
	lift := b.stackLayer(l, s.thickness)
	for _, slot := range slots {
		b.lifts[slot] += lift
	}
}
