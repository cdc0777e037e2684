package undercroft

import (
	"cmp"
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/content/starter/scene"
	"fio-editor/internal/dev/artgen/pix"
)

// room is a level in the making. It keeps the first error.
type room struct {
	roomPlan
	plan scene.Plan
	// folder is that of the examples.
	folder   document.Path
	settings *document.Settings
	builder  *document.Builder
	err      error

	tiles, sprites, glows         *document.Sheet
	shape, ornaments, things, lit *document.Layer
}

func roomID(name string) document.ID { return document.ID{}.Derive("example undercroft " + name) }

func (r *room) id(name string) document.ID { return r.settings.ID.Derive(name) }

func (r *room) add(o document.Object) { r.err = cmp.Or(r.err, r.builder.Add(o)) }

func (r *room) art() document.Path { return r.folder.Resolve(ArtFolder) }

// buildRoom makes a level whose rule layers are still empty.
func buildRoom(p roomPlan, folder document.Path) (*room, error) {
	r := &room{roomPlan: p, plan: scene.ParsePlan(p.text), folder: folder, settings: document.NewSettings(roomID(p.name))}
	for y, row := range r.plan {
		if len(row) != len(r.plan[0]) || len(row)%roomWidth != 0 || len(r.plan)%roomHeight != 0 {
			return nil, fmt.Errorf("%s: with row %d, the plan does not fill whole squares of the world", p.name, y)
		}
	}
	r.settings.Name = p.name
	r.settings.Plane = document.Wall
	r.settings.Bounds = r.plan.Bounds()
	r.settings.Background = kit.RGB(p.mood.haze[0])
	r.builder, r.err = document.NewBuilder(r.settings)
	if r.err != nil {
		return nil, r.err
	}
	r.addLayers()
	r.plan.Each(func(c image.Point, letter byte) {
		if value := valueOf(letter); value != 0 {
			r.builder.SetCell(r.shape.ID, c, document.ValueCell(value))
		}
		r.adorn(c, letter)
		r.place(c, letter)
	})
	return r, r.err
}

func (r *room) sheet(name string, set *document.Tileset) *document.Sheet {
	s := &document.Sheet{Node: document.Node{ID: r.id("tileset " + name), Name: name}, Tileset: set}
	s.Key = r.builder.Level().FreeSheetKey(s.ID)
	r.add(s)
	return s
}

func (r *room) layer(kind document.LayerKind, name string) *document.Layer {
	l := document.NewLayer(r.id("layer "+name), kind, name, r.settings)
	r.add(l)
	return l
}

func (r *room) addLayers() {
	const glowSide, reach = glowCells * unit, glowCells / 2 * unit
	r.tiles = r.sheet("Tiles", r.mood.tileset(r.art()))
	r.sprites = r.sheet("Sprites", kit.Sprites(r.art().Dir()))
	r.glows = r.sheet("Glow", &document.Tileset{
		Image: r.art().Resolve(glowImage), TileSize: image.Pt(glowSide, glowSide), ImageSize: image.Pt(glowSide, glowSide),
		Offset: document.Vec2{-reach, reach},
	})
	r.backdrop("Far", r.mood.farImage(), 0.2)
	r.backdrop("Near", r.mood.nearImage(), 0.5)
	motes := r.backdrop("Motes", motesImage, 0.8)
	motes.Tint = kit.RGB(r.mood.glow)
	motes.Opacity = 0.7
	motes.Scroll = document.Vec2{3, pix.If(r.mood.lava, -18.0, -4)}
	r.shape = r.layer(document.ValueLayer, "Shape")
	r.shape.Values = r.mood.values()
	r.shape.Opacity = 0 // its colours would show around ladders and platforms
	r.ruleLayer("Fittings", fittingsFile, fittingRules())
	r.ornaments = r.layer(document.TileLayer, "Ornaments")
	r.things = r.layer(document.ObjectLayer, "Entities")
	r.things.Sorting = document.SortByOrder
	r.ruleLayer("Walls", wallsFile, wallRules())
	r.lit = r.layer(document.TileLayer, "Light")
	r.lit.Tint = kit.RGB(r.mood.glow)
	r.lit.Blend = document.BlendAdd
}

// backdrop adds a picture that repeats. In a room that is built, it keeps to the floor as the view goes up and down.
func (r *room) backdrop(name, file string, parallax float64) *document.Layer {
	_, size := r.settings.Grid.Extent(r.settings.Bounds)
	l := r.layer(document.ImageLayer, name)
	l.Image = r.art().Resolve(file)
	l.WrapX = document.WrapRepeat
	l.WrapY = pix.If(r.mood == &dusk && file != motesImage, document.WrapClamp, document.WrapRepeat)
	l.Parallax = document.Vec2{parallax, pix.If(r.mood.built, 1, parallax)}
	l.ParallaxCenter = size.Mul(0.5)
	l.Locked = true
	return l
}

func (r *room) ruleLayer(name, file string, content document.Rules) {
	set := &document.RuleSet{
		Node: document.Node{ID: r.id("rules " + name), Name: name}, Sheet: r.tiles.ID, File: r.folder.Resolve(file), Rules: content,
	}
	r.add(set)
	r.layer(document.TileLayer, name).Rules = &document.LayerRules{Source: r.shape.ID, Set: set.ID, Seed: len(r.name)}
}

func (r *room) adorn(c image.Point, letter byte) {
	above, below := c.Sub(image.Pt(0, 1)), c.Add(image.Pt(0, 1))
	put := func(at image.Point, first document.TileID, n int) {
		r.builder.SetCell(r.ornaments.ID, at, document.TileCell(r.tiles.Key, kit.Beside(first, n, 0)))
	}
	shine := func(at image.Point) { r.builder.SetCell(r.lit.ID, at, document.TileCell(r.glows.Key, 0)) }
	switch letter {
	case 'i':
		put(c, torch, 0)
		shine(c)
	case 'y':
		put(above, landmark, 0)
		put(c, landmark, 1)
		shine(above)
	case 'b':
		put(c, banner, 0)
		put(below, banner, 1)
	case '|':
		put(c, chain, 0)
	case 'I':
		put(c, pillar, pix.If(r.plan.At(above) != 'I', 0, pix.If(r.plan.At(below) == 'I', 1, 2)))
	case '~':
		if r.mood.lava && r.plan.At(above) != '~' && c.X%2 == 0 {
			shine(c)
		}
	}
}
