// Package models builds the keep's low-poly models and the built-in ones, as OBJ and GLB files.
package models

import (
	"image"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

var (
	wood    = material{"wood", "boards", 0xffffff, false}
	bark    = material{"bark", "boards", 0xc0b0a8, false}
	iron    = material{"iron", "speckle", 0x565a6c, false}
	gold    = material{"gold", "speckle", 0xffc840, false}
	shining = material{"shining gold", "speckle", 0xffd050, true}
	marble  = material{"marble", "speckle", 0xf0ece0, false}
	basalt  = material{"basalt", "speckle", 0xa8a0b8, false}
	boulder = material{"boulder", "speckle", 0xa09ca0, false}
	red     = material{"red cloth", "speckle", 0xd04040, false}
	green   = material{"leaves", "leaves", 0x7cc458, false}
	pink    = material{"blossom", "leaves", 0xffa8c4, false}
	needles = material{"needles", "leaves", 0x4c9c70, false}
	fire    = material{"fire", "speckle", 0xff8c28, true}
	heart   = material{"heart of fire", "speckle", 0xffe070, true}
)

// Files returns the content of each model's files, by name. An OBJ model expects
// its pictures beside it, as PNG files; a GLB model holds them.
func Files(pictures map[string]*image.Paletted) (map[string][]byte, error) {
	files := map[string][]byte{}
	for file, build := range map[string]func(shape){
		"barrel.obj": barrel, "pine.obj": pine, "oak.obj": tree(green), "cherry.obj": tree(pink), "bush.obj": bush, "boulder.obj": rocks,
		"chest.glb": chest, "coin.glb": coin, "crystal.glb": crystal, "flag.glb": flag, "flame.glb": flame,
		"golem.glb": golem, "key.glb": key, "knight.glb": knight, "torch.glb": torch,
	} {
		var parts []meshPart
		build(shape{&parts, mgl64.Ident4()})
		if name := strings.TrimSuffix(file, ".obj"); name != file {
			files[file], files[name+".mtl"] = obj(name, parts, pictures)
			continue
		}
		data, err := glb(strings.TrimSuffix(file, path.Ext(file)), parts, pictures)
		if err != nil {
			return nil, err
		}
		files[file] = data
	}
	return files, nil
}

func barrel(s shape) {
	s.lathe(wood, 10, 0, 0, 10, 0, 13, 10, 13, 22, 10, 32, 8.5, 32, 8.5, 30, 0, 30)
	s.lathe(iron, 10, 11, 5, 12.2, 5, 13.1, 8, 12, 8)
	s.lathe(iron, 10, 12, 24, 13.1, 24, 12.2, 27, 11, 27)
}

func tree(crown material) func(shape) {
	return func(s shape) {
		s.rough(bark, 6, 0.1, 13, -2, 8, 10, 6, 48, 7, 76)
		s.at(0, 0, 116).lump(crown, 40)
		for i := range 4 {
			bough := s.turned(float64(i*95)).at(0, 0, float64(44+i*4))
			bough.tipped(42).lathe(bark, 4, 4, 0, 2.5, 40)
			bough.at(30, 0, 36).lump(crown, float64(31-i*2))
		}
	}
}

func pine(s shape) {
	s.lathe(bark, 6, 9, -2, 6, 8, 5, 36)
	for i, r := range []float64{46, 38, 29, 19} {
		s.at(0, 0, float64(26+i*29)).turned(float64(i*20)).rough(needles, 8, 0.1, 0, 8, r, 0, 0, 26+r)
	}
}

func bush(s shape) {
	s.at(0, 0, 10).lump(green, 18)
	s.at(14, 12, 6).lump(green, 13)
	s.at(-8, -16, 5).lump(green, 11)
}

func rocks(s shape) {
	s.at(0, 0, 6).tipped(20).scaled(1.2, 1, 0.9).lump(boulder, 18)
	s.at(14, 20, 2).lump(boulder, 9)
}

func chest(s shape) {
	s.block(wood, 22, 36, 16, 1)
	lid := s.at(0, 0, 16).turned(90).tipped(90)
	lid.scaled(0.8, 1, 1).lathe(wood, 10, 0, -17.8, 11, -17.8, 11, 17.8, 0, 17.8)
	for _, side := range s.sides() {
		side.at(0, 12, 0).block(gold, 23.6, 3, 16, 1)
	}
	for _, z := range []float64{-13.5, 10.5} {
		lid.scaled(0.8, 1, 1).lathe(gold, 10, 0, z, 12, z, 12, z+3, 0, z+3)
	}
	s.at(11, 0, 11).block(gold, 3, 6, 8, 1)
}

func coin(s shape) {
	s.at(0, 0, 20).tipped(90).lathe(shining, 10, 0, -0.6, 5, -0.6, 5, -1.2, 7, -1.2, 7, 1.2, 5, 1.2, 5, 0.6, 0, 0.6)
}

func key(s shape) {
	s = s.at(0, 0, 12)
	s.at(0, 0, 26).tipped(90).lathe(shining, 8, 4, -1.5, 8, -1.5, 8, 1.5, 4, 1.5, 4, -1.5)
	s.lathe(shining, 6, 0, 0, 1.8, 0, 1.8, 15, 3, 16, 1.8, 19)
	s.at(0, 4, 1).block(shining, 2, 7, 3, 1)
	s.at(0, 3.5, 6).block(shining, 2, 6, 3, 1)
}

// crystal has a shade for each facet, as no light shades it.
func crystal(s shape) {
	shades := []material{{"pale", "speckle", 0xc8fff4, true}, {"clear", "speckle", 0x60e8e0, true}, {"deep", "speckle", 0x30b0d0, true}}
	for i := range 6 {
		facet := s.turned(float64(60 * i))
		a := vec{11, -6.35, 30}
		b := vec{11, 6.35, 30}
		c := vec{11, 6.35, 50}
		d := vec{11, -6.35, 50}
		facet.polygon(shades[(i+1)%3], vec{0, 0, 10}, b, a)
		facet.polygon(shades[i%3], a, b, c, d)
		facet.polygon(shades[(i+2)%3], d, c, vec{0, 0, 72})
	}
}

func flag(s shape) {
	s.lathe(iron, 5, 1.5, -8, 1, 52)
	s.at(0, 0, 52).lathe(gold, 5, 0, -1, 3, 2, 0, 7)
	waves := []float64{0, 3, -3, 3, -1}
	edge := func(i int, up float64) vec { return vec{float64(i * 12), waves[i], 39 + up*(11-2.75*float64(i))} }
	for i := range len(waves) - 1 {
		s.polygon(red, edge(i, -1), edge(i+1, -1), edge(i+1, 1), edge(i, 1))
		s.polygon(red, edge(i, 1), edge(i+1, 1), edge(i+1, -1), edge(i, -1))
	}
}

func flame(s shape) {
	s.rough(heart, 5, 0.15, 5, 0, 7, 6, 3, 16, 0, 27)
	for i := range 5 {
		s.turned(float64(72*i)).at(5, 0, 0).tipped(6).rough(fire, 4, 0.15, 3, 0, 5, 4, 0, float64(13+i*3%5*2))
	}
}

// torch hangs on a wall that is behind its origin.
func torch(s shape) {
	s.at(1, 0, -8).block(iron, 2, 6, 14, 1)
	s.at(4, 0, -2).block(iron, 8, 2, 2, 1)
	stick := s.at(5, 0, -10).tipped(18)
	stick.lathe(wood, 5, 0, 0, 1.2, 0, 2, 18)
	stick.lathe(iron, 6, 1.5, 16, 4, 21, 0, 21)
	flame(s.at(11.5, 0, 9.5).scaled(0.45, 0.45, 0.55))
}

func knight(s shape) {
	for _, side := range s.sides() {
		side.at(1.5, 4.5, 0).block(marble, 11, 6, 4, 0.8)
		side.at(0, 4.5, 0).lathe(marble, 6, 3, 3, 3.6, 14, 4.4, 28)
		side.at(0, 11, 47).lump(marble, 5.5)
		side.at(0, 11.5, 46).tipped(165).lathe(marble, 5, 3.2, 0, 3, 12, 0, 13)
		side.at(3, 11.5, 35).turned(-52).tipped(88).lathe(marble, 5, 0, -2, 3, 0, 2.6, 13, 0, 15)
	}
	s.scaled(0.7, 1, 1).lathe(marble, 8, 0, 22, 11, 22, 7.5, 33, 10.5, 45, 8, 50, 0, 51)
	s.at(0, 0, 50).lathe(marble, 8, 4, 0, 5.5, 2, 5.5, 9, 3, 13, 0, 14)
	s.at(4.6, 0, 56).block(iron, 2, 6, 1.4, 1)
	s.at(-2, 0, 63).block(gold, 11, 1.6, 6, 0.6)
	s.at(-9, 0, 2).tipped(3).block(marble, 3, 26, 47, 0.6)
	sword := s.at(11, 0, 0)
	sword.scaled(0.4, 1, 1).lathe(gold, 4, 0, 0, 3, 5, 3, 30)
	sword.at(0, 0, 29).block(gold, 2, 14, 2, 1)
	sword.lathe(gold, 5, 1, 31, 1, 38, 2, 40, 0, 42)
}

func golem(s shape) {
	for _, side := range s.sides() {
		side.at(0, 7, 0).block(basalt, 12, 10, 18, 0.75)
		side.at(0, 16, 42).lump(basalt, 8)
		side.at(1, 18, 40).tipped(168).block(basalt, 7, 7, 20, 1.1)
		side.at(6, 18, 16).lump(basalt, 7)
		side.at(10.6, 2.8, 49).block(heart, 1, 2.6, 2, 1)
	}
	s.at(0, 0, 16).tipped(6).block(basalt, 12, 17, 28, 1.6)
	s.at(5, 0, 44).block(basalt, 12, 12, 12, 0.85)
	s.at(9, 0, 32).tipped(100).lathe(fire, 4, 5, 0, 0, 3)
}
