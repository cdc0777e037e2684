package scene

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

var (
	sideValues = map[byte]uint32{
		'#': kit.EarthValue, '/': kit.SlopeValue, '\\': kit.SlopeValue, '=': kit.PlatformValue, 'H': kit.LadderValue,
		'~': kit.WaterValue, '^': kit.SpikesValue, 'x': kit.CrateValue,
	}
	sideProps = map[byte]document.TileID{
		'*': kit.Blooms, 'b': kit.Shrub, 'o': kit.Boulder, 'm': kit.Toadstools, '!': kit.Signpost,
		'i': kit.Torch, 'y': kit.Crystals,
	}
	sideTrees = map[byte]document.TileID{'T': kit.Oak, 'A': kit.Apple, 'C': kit.Cherry, 'P': kit.Pine}
)

type sideScroller struct {
	*Scene
	plan               Plan
	tiles, tall        sheet
	shape, back, front *document.Layer
}

// SideScroller builds a level on the wall plane, before a parallax landscape.
// Its ground and water follow a value layer through rules. Beside the letters in
// this file's tables, a plan has w for ferns in front of the player. Each of caves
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
	t.shape = t.layer(document.ValueLayer, "Shape")
	t.shape.Values = kit.ShapeValues()
	t.shape.Class = "rules_only" // the tiles collide, since a slope is no whole cell
	t.shape.Opacity = 0          // its colours would show around slopes and ladders
	if len(caves) > 0 {
		walls := t.layer(document.TileLayer, "Cave walls")
		for _, cave := range caves {
			for i := range cave.Dx() * cave.Dy() {
				t.builder.SetCell(walls.ID, cave.Min.Add(image.Pt(i%cave.Dx(), i/cave.Dx())), t.tiles.cell(kit.CaveWall))
			}
		}
	}
	t.ruleLayer("Ground", kit.GroundRules())
	t.back = t.layer(document.TileLayer, "Decoration")
	t.addEntityLayer(document.SortByOrder)
	t.ruleLayer("Water and plants", kit.ForegroundRules())
	t.front = t.layer(document.TileLayer, "Foreground")
	t.stand = func(c image.Point) document.Vec3 {
		return document.Wall.ToWorld(t.shape.Grid.Center(c).Add(document.Vec2{0, kit.Unit / 2}))
	}
	plan.Each(func(c image.Point, letter byte) {
		if value, ok := sideValues[letter]; ok {
			t.builder.SetCell(t.shape.ID, c, document.ValueCell(value))
		}
		t.decorate(c, letter)
	})
	t.fail(undo.New(t.builder.Level()).Absorb(new(rules.Deriver).RefreshAll))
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

// ruleLayer adds a tile layer that follows the shape through rules of its own.
func (t sideScroller) ruleLayer(name string, content document.Rules) {
	node := document.Node{ID: t.ID("rules " + name), Name: name}
	set := &document.RuleSet{Node: node, Sheet: t.builder.Level().Sheet(t.tiles.key).ID, Rules: content}
	t.add(set)
	t.layer(document.TileLayer, name).Rules = &document.LayerRules{Source: t.shape.ID, Set: set.ID, Seed: 1}
}

func (t sideScroller) decorate(c image.Point, letter byte) {
	put := func(cell document.Cell) { t.builder.SetCell(t.back.ID, c, cell) }
	if tile, ok := sideProps[letter]; ok {
		put(t.tiles.cell(tile))
	}
	if tile, ok := sideTrees[letter]; ok {
		put(t.tall.cell(kit.Beside(kit.Skyline, tile.Place().X, 0)))
	}
	if letter == 'w' {
		t.builder.SetCell(t.front.ID, c, t.tiles.oneOf(kit.Ferns, 2, c))
	}
}
