package batch

import (
	"image"
	"math/bits"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
)

// entityBuilder gathers the entities in sight, and adds their sprites, models, portals and marks.
type entityBuilder struct {
	*frame
	sprites, icons                   spriteBatch
	figures, models, portals, lights []item
	selected                         []int32
	labelRects                       []image.Rectangle
	links                            []projection.Link
	entitiesSeen                     int
}

// layerState is what the loops over rows need of a layer, worked out once a frame.
type layerState struct {
	hidden, dimmed bool
	// stands is set when its sprites face the eye in a view that has depth.
	stands bool
	// origin takes a position on it to one measured from the eye.
	shift, origin, nearer document.Vec3
	rank                  uint64
	color                 [4]uint8
}

// spriteBatch is the sprites, or the icons, that a frame shows. Each item indexes the other lists.
type spriteBatch struct {
	items []item
	cards []Sprite
	slots []int32
}

// appendSprites appends the cards of some of the batch's items to the list.
func (b *entityBuilder) appendSprites(d *spriteBatch, items []item) (first int) {
	first = len(b.Sprites)
	if b.view.Entities.WithPieces > 0 {
		b.appendPieces(d, items)
		return first
	}
	b.Sprites = slices.Grow(b.Sprites, len(items))[:first+len(items)]
	staged := b.Sprites[first:]
	for i, it := range items {
		staged[i] = d.cards[it.index]
	}
	return first
}

// gatherEntities masks and culls the entity table, and sorts what shows into the
// order of painting.
func (b *entityBuilder) gatherEntities() {
	b.figures = b.figures[:0]
	b.models = b.models[:0]
	b.lights = b.lights[:0]
	b.selected = b.selected[:0]
	b.portals = b.portals[:0]
	b.icons.slots = b.icons.slots[:0]
	b.classify()
	b.sortSprites(&b.sprites, false)
	b.sortSprites(&b.icons, true)
	b.sorter.sort(b.figures)
	for i := range b.figures {
		b.figures[i].key = b.view.Key(b.figures[i].index)
	}
	b.sorter.sort(b.figures)
}

// classify lists the slots of all that is in sight. A row that is only a sprite takes the short way.
func (b *entityBuilder) classify() {
	e, sight := &b.view.Entities, &b.view.Frustum
	var flags projection.ViewFlags
	if !b.options.Bare {
		flags |= projection.ShowMarks
	}
	if b.options.Game {
		flags |= projection.InGame
	}
	n, seen := len(e.Class), 0
	states := e.State[:n]
	layers := e.Layer[:n]
	positions := e.Pos[:n]
	radii := e.Radius[:n]
	sprites := b.sprites.slots[:0]
	limited := b.view.DrawDistance > 0
	for i, class := range e.Class {
		parts := class.Parts(states[i], flags)
		l := &b.layers[layers[i]]
		p := &positions[i]
		switch {
		case parts == 0 || l.hidden || limited && b.view.TooFar(int32(i)):
		case parts == projection.HasSprite && states[i] == 0:
			if sight.Sees(p[0]+l.shift[0], p[1]+l.shift[1], p[2]+l.shift[2], radii[i]) {
				sprites = append(sprites, int32(i))
				seen++
			}
		case b.gatherRest(int32(i), parts, p.Add(l.shift)):
			seen++
			if parts&projection.HasSprite != 0 {
				sprites = append(sprites, int32(i))
			}
		}
	}
	b.sprites.slots, b.entitiesSeen = sprites, seen
}

func (b *entityBuilder) iconGrowth(slot int32, at document.Vec3) float64 {
	if b.options.Game {
		return 1
	}
	return b.view.IconGrowth(&b.view.Entities.Card[slot], b.view.Depth(at))
}

// sortSprites makes a card and a key for each slot of a batch, and sorts them.
func (b *entityBuilder) sortSprites(d *spriteBatch, icons bool) {
	v, e := &b.view, &b.view.Entities
	n := len(d.slots)
	items, cards := slices.Grow(d.items[:0], n)[:n], slices.Grow(d.cards[:0], n)[:n]
	rows := len(e.Class)
	layers := e.Layer[:rows]
	positions := e.Pos[:rows]
	shapes := e.Card[:rows]
	looks := e.Look[:rows]
	states := e.State[:rows]
	order := e.Order[:rows]
	var before, descents uint64
	var seen projection.State
	var anyFade uint8
	fades := v.Entities.Fade
	for i, slot := range d.slots {
		l := &b.layers[layers[slot]]
		p := &positions[slot]
		c := &shapes[slot]
		s := &cards[i]
		x := p[0] + l.origin[0]
		y := p[1] + l.origin[1]
		z := p[2] + l.origin[2]
		items[i].key, items[i].index = l.rank|uint64(projection.Sortable(x*l.nearer[0]+y*l.nearer[1]+z*l.nearer[2])), int32(i)
		s.Pos[0] = float32(x)
		s.Pos[1] = float32(y)
		s.Pos[2] = float32(z)
		s.Pull = 0
		s.Look = looks[slot]
		s.Color = l.color
		s.Corner[0], s.Corner[1] = float32(c.Corner[0]), float32(c.Corner[1])
		s.Edges[0], s.Edges[1], s.Edges[2], s.Edges[3] = float32(c.U[0]), float32(c.U[1]), float32(c.V[0]), float32(c.V[1])
		if l.stands {
			s.Pull = float32(v.Pull(c))
		}
		_, descent := bits.Sub64(order[slot], before, 0)
		before = order[slot]
		descents |= descent
		seen |= states[slot]
		anyFade |= fades[slot]
	}
	for i := 0; i < n && (icons || anyFade != 0 || seen&projection.Outside != 0); i++ { // apart, so that the loop above calls nothing
		cards[i].Color = b.cardColor(d.slots[i], icons)
		if icons {
			b.growIcon(&cards[i], d.slots[i])
		}
	}
	d.items, d.cards = items, cards
	b.sorter.sort(items)
	if descents != 0 {
		b.breakTies(d)
	}
}

func (b *entityBuilder) growIcon(s *Sprite, slot int32) {
	grow := b.iconGrowth(slot, b.view.Position(slot))
	for i := range s.Corner {
		s.Corner[i] = float32(float64(s.Corner[i]) * grow)
	}
	for i := range s.Edges {
		s.Edges[i] = float32(float64(s.Edges[i]) * grow)
	}
	if !b.view.Flat {
		s.Pull = float32(b.view.IconPull(&b.view.Entities.Card[slot], grow))
	}
}

// gatherRest notes the parts of an entity but its sprite, and reports whether it is in sight.
func (b *entityBuilder) gatherRest(slot int32, parts projection.ClassBits, at document.Vec3) bool {
	e := &b.view.Entities
	if parts&projection.IsLight != 0 {
		b.gatherLight(slot, at)
	}
	radius := e.Radius[slot]
	if parts&projection.HasIcon != 0 {
		radius *= max(b.iconGrowth(slot, at), 1)
	}
	if !b.view.Frustum.SeesBall(at, radius) {
		return false
	}
	if parts&projection.HasIcon != 0 && (!b.options.Game || e.StandIn[slot] == nil) {
		b.icons.slots = append(b.icons.slots, slot)
	}
	if parts&(projection.HasShape|projection.HasText) != 0 && !artFillsShape(e, slot) {
		b.figures = append(b.figures, item{e.Order[slot], slot})
	}
	if parts&(projection.HasModel|projection.IsPortal) != 0 && b.occlusion.hidesBall(&b.view, e.Pos[slot], e.Radius[slot], allCells) {
		parts = 0
	}
	if parts&projection.HasModel != 0 {
		b.models = append(b.models, item{b.modelKey(slot), slot})
	}
	if parts&projection.IsPortal != 0 && slot != b.view.Exit {
		b.portals = append(b.portals, item{uint64(projection.Sortable(b.view.Depth(e.Pos[slot]))), slot})
	}
	if e.State[slot]&projection.Selected != 0 {
		b.selected = append(b.selected, slot)
	}
	return true
}

func (b *entityBuilder) cardColor(slot int32, icon bool) [4]uint8 {
	e := &b.view.Entities
	l := &b.layers[e.Layer[slot]]
	color := opaqueWhite
	switch {
	case !icon:
		color = document.Color{R: l.color[0], G: l.color[1], B: l.color[2], A: l.color[3]}
		color = faded(color, 1-float64(e.Fade[slot])/255)
	case e.Look[slot].Plain():
		color = b.markColor(slot)
		return [4]uint8{color.R, color.G, color.B, color.A}
	}
	if icon && l.dimmed || e.State[slot]&projection.Outside != 0 && !b.options.Bare && !l.dimmed {
		color = faded(color, dimming)
	}
	return [4]uint8{color.R, color.G, color.B, color.A}
}

// breakTies orders cards with equal keys as the outliner does. It is not needed
// while that is the order of their slots, in which the stable sort leaves them.
func (b *entityBuilder) breakTies(d *spriteBatch) {
	order := b.view.Entities.Order
	for rest := d.items; len(rest) > 1; {
		if rest[0].key != rest[1].key {
			rest = rest[1:]
			continue
		}
		key, tied := rest[0].key, rest[:run(rest, 0)]
		for i := range tied {
			tied[i].key = order[d.slots[tied[i].index]]
		}
		b.sorter.sort(tied)
		for i := range tied {
			tied[i].key = key
		}
		rest = rest[len(tied):]
	}
}

// cardDraw starts a draw of cards that lie on a layer, or with none face the eye.
func cardDraw(v *scene.View, kind Kind, l *projection.Layer) Draw {
	d := Draw{Kind: kind, Tint: white, Right: narrow(v.Right), Down: narrow(v.Up.Mul(-1))}
	if l != nil && v.Lies(l) {
		right, down, _ := l.Plane.Axes()
		d.Right, d.Down = narrow(right), narrow(down)
	}
	return d
}

// gatherLight keys a light that reaches into the view by how near it comes to the eye.
func (b *entityBuilder) gatherLight(slot int32, at document.Vec3) {
	v, l := &b.view, &b.view.Entities.Light[slot]
	if !b.Light.On || !l.On || l.Intensity <= 0 || l.Radius <= 0 || !v.Frustum.SeesBall(at, float64(l.Radius)) ||
		b.occlusion.hidesBall(v, at, float64(l.Radius), allCells) {
		return
	}
	d := at.Sub(v.Eye)
	if !v.Perspective {
		d = d.Sub(v.Forward.Mul(d.Dot(v.Forward)))
	}
	b.lights = append(b.lights, item{uint64(projection.Sortable(d.Len() - float64(l.Radius)/2)), slot})
}
