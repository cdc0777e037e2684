package scene

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

// earth is the letters of a side-scroller's plan that ground joins.
const earth = `#/\`

var (
	sideSolids = map[byte]document.TileID{'/': kit.SlopeUp, '\\': kit.SlopeDown, '^': kit.Spikes, 'x': kit.Box}
	sideProps  = map[byte]document.TileID{
		'*': kit.Blooms, 'b': kit.Shrub, 'o': kit.Boulder, 'm': kit.Toadstools, '!': kit.Signpost,
		'v': kit.Vine, 'i': kit.Torch, 'y': kit.Crystals,
	}
	sideTrees = map[byte]document.TileID{'T': kit.Oak, 'A': kit.Apple, 'C': kit.Cherry, 'P': kit.Pine}
)

type sideScroller struct {
	*Scene
	plan                Plan
	tiles, tall         sheet
	ground, back, front *document.Layer
}

// SideScroller builds a level on the wall plane, before a parallax landscape.
// Beside the letters in this file's tables, a plan has = for a platform, H for
// a ladder, ~ for water and w for ferns in front of the player. Each of caves
// gets a back wall.
func SideScroller(src Source, plan Plan, caves ...image.Rectangle) *Scene {
	t := sideScroller{plan: plan, Scene: begin(src, func(s *document.Settings) {
		s.Plane = document.Wall
		s.Bounds = plan.Bounds()
		s.Background = kit.RGB(0x5fa8e4)
	})}
	t.fail(plan.check())
	t.tiles, t.tall = t.sheet("Side-scroller", kit.SideScroller(t.art)), t.sheet("Scenery", kit.Scenery(t.art))
	t.backdrop("Sky", kit.SkyImage, 0)
	t.backdrop("Clouds", kit.CloudsImage, 0.1).Scroll = document.Vec2{-4, 0}
	t.backdrop("Mountains", kit.MountainsImage, 0.25)
	t.backdrop("Forest", kit.ForestImage, 0.5)
	if len(caves) > 0 {
		walls := t.layer(document.TileLayer, "Cave walls")
		for _, cave := range caves {
			for i := range cave.Dx() * cave.Dy() {
				t.builder.SetCell(walls.ID, cave.Min.Add(image.Pt(i%cave.Dx(), i/cave.Dx())), t.tiles.cell(kit.CaveWall))
			}
		}
	}
	t.ground = t.layer(document.TileLayer, "Ground")
	t.back = t.layer(document.TileLayer, "Decoration")
	t.addEntityLayer(document.SortByOrder)
	t.front = t.layer(document.TileLayer, "Foreground")
	t.stand = func(c image.Point) document.Vec3 {
		return document.Wall.ToWorld(t.ground.Grid.Center(c).Add(document.Vec2{0, kit.Unit / 2}))
	}
	plan.Each(func(c image.Point, letter byte) {
		t.builder.SetCell(t.ground.ID, c, t.solid(c, letter))
		t.decorate(c, letter)
	})
	return t.Scene
}

// backdrop adds a picture whose foot is the level's. It moves with the world
// up and down, so that the horizon stays behind the ground.
func (t sideScroller) backdrop(name, file string, parallax float64) *document.Layer {
	_, size := t.settings.Grid.Extent(t.plan.Bounds())
	l := t.layer(document.ImageLayer, name)
	l.Image = t.art.Resolve(file)
	l.WrapX = document.WrapRepeat
	l.WrapY = document.WrapClamp
	l.Origin = document.Wall.ToWorld(document.Vec2{0, size[1] - kit.BackdropHeight})
	l.Parallax, l.ParallaxCenter = document.Vec2{parallax, 1}, size.Mul(0.5)
	l.Locked = true
	return l
}

func (t sideScroller) solid(c image.Point, letter byte) document.Cell {
	near := func(dx, dy int, letters string) bool { return t.plan.is(c.Add(image.Pt(dx, dy)), letters) }
	tile, ok := sideSolids[letter]
	switch {
	case ok:
	case letter == '#' && near(0, -1, "/"):
		tile = kit.UnderUp
	case letter == '#' && near(0, -1, `\`):
		tile = kit.UnderDown
	case letter == '#':
		return t.tiles.match(kit.GroundSet, kit.Joins(document.MixedAutotile, func(d image.Point) bool { return near(d.X, d.Y, earth) }), c)
	case letter == '=' && !near(-1, 0, "=H"):
		tile = kit.Platform
	case letter == '=' && near(1, 0, "=H"):
		tile = kit.Beside(kit.Platform, 1, 0)
	case letter == '=':
		tile = kit.Beside(kit.Platform, 2, 0)
	case letter == 'H' && near(0, -1, "H"):
		tile = kit.Ladder
	case letter == 'H':
		tile = kit.LadderTop
	default:
		return 0
	}
	return t.tiles.cell(tile)
}

func (t sideScroller) decorate(c image.Point, letter byte) {
	put := func(l *document.Layer, cell document.Cell) { t.builder.SetCell(l.ID, c, cell) }
	if tile, ok := sideProps[letter]; ok {
		put(t.back, t.tiles.cell(tile))
	}
	if tile, ok := sideTrees[letter]; ok {
		put(t.back, t.tall.cell(kit.Beside(kit.Skyline, tile.Place().X, 0)))
	}
	switch {
	case letter == 'w':
		put(t.front, t.tiles.oneOf(kit.Ferns, 2, c))
	case letter == '~' && t.plan.is(c.Sub(image.Pt(0, 1)), "~"):
		put(t.front, t.tiles.cell(kit.Depths))
	case letter == '~':
		put(t.front, t.tiles.cell(kit.Waves))
	case letter == '.' && t.plan.is(c.Add(image.Pt(0, 1)), "#") && kit.Hash(c.X, c.Y)%2 == 0:
		put(t.front, t.tiles.cell(kit.Tuft))
	}
}
