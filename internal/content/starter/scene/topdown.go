package scene

import (
	"image"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

// The letters of a top-down plan that stand on each ground; all others stand on
// grass. A letter gives the ground at its cell's top left corner.
const (
	onWater  = "~lRv="
	onHill   = "^YMQUF"
	onMoss   = ",TPm"
	onPaving = "#WSZL"
	onDirt   = ":@" + onPaving
)

// grounds is in order of precedence, for cells where two meet.
var grounds = []struct{ set, letters string }{
	{kit.WaterSet, onWater}, {kit.HillSet, onHill}, {kit.PaveSet, onPaving}, {kit.PathSet, onDirt},
	{kit.WoodSet, onMoss},
}

var (
	topDownProps = map[byte]document.TileID{
		'b': kit.Bush, 'e': kit.Berries, 'o': kit.Rock, 'Q': kit.Rock, 'u': kit.Stump, 'k': kit.Barrel, 'x': kit.Crate,
		'!': kit.Sign, '-': kit.Log, 'c': kit.Cabbage, 'y': kit.Wheat, 'p': kit.Pumpkin, 'l': kit.Lily, 'r': kit.Reeds,
		'R': kit.Reeds, 'm': kit.Mushrooms, 't': kit.Tulips, 'U': kit.Tulips, '@': kit.Campfire,
	}
	topDownScenery = map[byte]struct {
		first document.TileID
		count int
	}{
		'T': {kit.Oak, 2}, 'A': {kit.Apple, 1}, 'C': {kit.Cherry, 1}, 'P': {kit.Pine, 2}, 'Y': {kit.Pine, 2},
		'O': {kit.Oak, 2}, 'I': {kit.Pine, 2}, 'W': {kit.Well, 1}, 'S': {kit.Stall, 1}, 'Z': {kit.Beside(kit.Stall, 1, 0), 1},
		'L': {kit.Lamp, 1}, 'i': {kit.Lamp, 1}, 'M': {kit.Menhir, 1}, 'N': {kit.Tent, 1},
	}
)

// The values of the Collision layer.
const (
	solidValue = 1
	waterValue = 2
)

type topDown struct {
	*Scene
	plan                    Plan
	tiles, tall             sheet
	ground, details, things *document.Layer
}

// TopDown builds a level seen from above. Beside the letters in this file's
// tables, a plan has f or F for a fence, * for flowers, H for stairs, v for a boat, a
// row of = for a bridge, and the front of a house as in 1wdn]: its style, then
// chimney bays, doors and plain bays, then its end.
func TopDown(src Source, plan Plan) *Scene {
	t := topDown{plan: plan, Scene: begin(src, func(s *document.Settings) {
		s.Bounds, s.Background = plan.Bounds(), kit.RGB(0x1b2a2e)
	})}
	t.fail(plan.check())
	t.tiles, t.tall = t.sheet("Top-down", kit.TopDown(t.art)), t.sheet("Scenery", kit.Scenery(t.art))
	t.ground = t.layer(document.TileLayer, "Ground")
	t.details = t.layer(document.TileLayer, "Details")
	t.things = t.layer(document.TileLayer, "Houses and trees")
	t.addEntityLayer(document.SortAmongTiles)
	t.stand = func(c image.Point) document.Vec3 {
		feet := t.ground.Grid.Center(c).Add(document.Vec2{0, 6})
		return document.Floor.ToWorld(feet).Add(t.ground.Lift(t.height(c)))
	}
	plan.Each(t.paintGround)
	plan.Each(t.paintThing)
	t.paintCollision()
	return t.Scene
}

// corners counts the corners of a cell that lie on a ground.
func (t topDown) corners(c image.Point, letters string) int {
	n := 0
	for i := range 4 {
		if t.plan.is(c.Add(image.Pt(i%2, i/2)), letters) {
			n++
		}
	}
	return n
}

// height raises a hill by two steps, and its stairs by one.
func (t topDown) height(c image.Point) int {
	if t.stairs(c) {
		return 1
	}
	return 2 * min(t.corners(c, onHill), 1)
}

func (t topDown) put(l *document.Layer, c image.Point, cell document.Cell) {
	if l.Holds(c) {
		t.builder.SetCell(l.ID, c, cell.WithHeight(t.height(c)))
	}
}

func (t topDown) paintGround(c image.Point, letter byte) {
	set, letters := kit.PathSet, onDirt
	for _, g := range grounds {
		if t.corners(c, g.letters) > 0 {
			set, letters = g.set, g.letters
			break
		}
	}
	cell := t.tiles.match(set, kit.Corners(func(d image.Point) bool { return t.plan.is(c.Add(d), letters) }), c)
	switch {
	case letter == '*' && t.corners(c, onDirt+onWater+onHill+onMoss) == 0:
		cell = t.tiles.oneOf(kit.Flowers, 4, c)
	case t.stairs(c):
		cell = t.tiles.cell(kit.Stairs)
	}
	t.put(t.ground, c, cell)
}

// stairs reports whether c is the piece of a hill's rim above an H.
func (t topDown) stairs(c image.Point) bool { return t.plan.is(c.Add(image.Pt(0, 1)), "H") }

func (t topDown) paintThing(c image.Point, letter byte) {
	if tile, ok := topDownProps[letter]; ok {
		layer := t.details
		if t.tiles.Tile(tile).Collision != document.Passable {
			layer = t.things
		}
		t.put(layer, c, t.tiles.cell(tile))
	}
	if run, ok := topDownScenery[letter]; ok {
		t.put(t.things, c, t.tall.oneOf(run.first, run.count, c))
	}
	switch letter {
	case 'f', 'F':
		joins := kit.Joins(document.EdgeAutotile, func(d image.Point) bool { return t.plan.is(c.Add(d), "fF") })
		t.put(t.things, c, t.tiles.match(kit.FenceSet, joins, c))
	case 'v':
		for i := range 2 {
			t.put(t.details, c.Add(image.Pt(i, 0)), t.tiles.cell(kit.Beside(kit.Boat, i, 0)))
		}
	case '1', '2', '3':
		t.paintHouse(c, int(letter-'1'))
	case '=':
		if !t.plan.is(c.Sub(image.Pt(1, 0)), "=") {
			t.paintBridge(c)
		}
	}
}

func (t topDown) paintHouse(c image.Point, style int) {
	front, _, _ := strings.Cut(t.plan[c.Y][c.X:], "]")
	for x, letter := range []byte(front + "]") {
		column := style*kit.HouseSize.X + strings.IndexByte("wdn]", letter) + 1
		for y := range kit.HouseSize.Y {
			t.put(t.things, c.Add(image.Pt(x, y+1-kit.HouseSize.Y)), t.tiles.cell(kit.Beside(kit.Houses, column, y)))
		}
	}
}

// paintBridge spans the row of = that starts at c, from bank to bank.
func (t topDown) paintBridge(c image.Point) {
	rest := t.plan[c.Y][c.X:]
	span := len(rest) - len(strings.TrimLeft(rest, "="))
	for x := 0; x <= span; x++ {
		column := min(x, 1) + x/span
		for y := range 3 {
			t.put(t.details, c.Add(image.Pt(x-1, y-1)), t.tiles.cell(kit.Beside(kit.Bridge, column, y)))
		}
	}
}

// paintCollision marks what the tiles' own collision cannot say: water but for
// its bridges, and the rims of hills but for their stairs.
func (t topDown) paintCollision() {
	l := t.layer(document.ValueLayer, "Collision")
	l.Hidden, l.Opacity = true, 0.6
	l.Values = []document.NamedValue{
		{Value: solidValue, Name: "Solid", Color: kit.RGB(0xff5a5a)},
		{Value: waterValue, Name: "Water", Color: kit.RGB(0x4c9aff)},
	}
	t.plan.Each(func(c image.Point, letter byte) {
		bridge := letter == '=' || t.plan.is(c.Add(image.Pt(1, 0)), "=")
		switch {
		case t.corners(c, onHill)%4 != 0 && !t.stairs(c):
			t.put(l, c, document.ValueCell(solidValue))
		case t.corners(c, onWater) > 1 && !bridge:
			t.put(l, c, document.ValueCell(waterValue))
		}
	})
}
