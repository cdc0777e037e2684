package models

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

var (
	birchBark = material{"birch bark", "speckle", 0xf4f0e4, false}
	greyWood  = material{"grey wood", "boards", 0xe0e8f0, false}
	lime      = material{"young leaves", "leaves", 0xb4d860, false}
	autumn    = material{"autumn leaves", "leaves", 0xf0a040, false}
	sage      = material{"sage", "leaves", 0x98ac78, false}
	darkFir   = material{"fir needles", "leaves", 0x40845c, false}
	blades    = material{"grass", "speckle", 0x84b848, false}
	petals    = material{"petals", "speckle", 0xfff0a0, false}
	succulent = material{"cactus", "speckle", 0x68a060, false}
	sandstone = material{"sandstone", "speckle", 0xd08860, false}
)

// Nature returns the GLB files of the built-in trees, bushes and rocks, by name. They are life-size,
// have few triangles, and reach below their origin so that they meet a slope on every side.
func Nature(pictures map[string]*image.Paletted) (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, build := range map[string]func(shape){
		"pine": conifer(needles, 64, 300, 4), "fir": conifer(darkFir, 52, 380, 5), "oak": broadleaf(green), "maple": broadleaf(autumn),
		"birch": birch, "juniper": juniper, "dead-tree": deadTree, "cactus": cactus,
		"bush": shrub(green), "sagebrush": shrub(sage), "grass": grass, "flowers": flowers,
		"rock": outcrop(boulder), "red-rock": outcrop(sandstone), "stones": stones, "log": fallenLog,
	} {
		var parts []meshPart
		build(shape{&parts, mgl64.Ident4()})
		data, err := glb(name, parts, pictures)
		if err != nil {
			return nil, err
		}
		files[name+".glb"] = data
	}
	return files, nil
}

// crown is a ball of leaves, with fewer corners than a lump.
func (s shape) crown(p material, r float64) {
	s.rough(p, 6, 0.14, 0, -0.7*r, 0.9*r, -0.35*r, 0.8*r, 0.45*r, 0, 0.85*r)
}

func conifer(leaves material, radius, height float64, tiers int) func(shape) {
	return func(s shape) {
		s.lathe(bark, 5, 12, -24, 8, 12, 5, height/3)
		for i := range tiers {
			share := float64(i) / float64(tiers)
			r, foot := radius*(1-0.78*share), height*(0.17+0.76*share)
			tall := min(height*1.5/float64(tiers), height-foot)
			s.at(0, 0, foot).turned(float64(i*27)).rough(leaves, 7, 0.13, 0, 12, r, 0, 0, tall)
		}
	}
}

func broadleaf(leaves material) func(shape) {
	return func(s shape) {
		s.lathe(bark, 5, 22, -24, 13, 14, 10, 90, 7, 160)
		s.at(0, 0, 204).crown(leaves, 72)
		for i := range 4 {
			bough := s.turned(float64(i*92)).at(0, 0, float64(78+i*8))
			bough.tipped(44).lathe(bark, 3, 7, 0, 4, 76)
			bough.at(54, 0, 66).turned(float64(i*20)).crown(leaves, float64(57-i*3))
		}
	}
}

func birch(s shape) {
	s = s.tipped(3)
	s.lathe(birchBark, 5, 9, -24, 6, 12, 3, 190)
	s.at(0, 0, 216).scaled(1, 1, 1.5).crown(lime, 40)
	for i := range 3 {
		s.turned(float64(i*125)).at(24, 0, float64(128+i*20)).scaled(1, 1, 1.3).crown(lime, float64(36-i*2))
	}
}

func juniper(s shape) {
	s.lathe(greyWood, 5, 16, -24, 9, 10, 7, 40)
	s.at(0, 0, 104).crown(darkFir, 42)
	for i := range 3 {
		bough := s.turned(float64(i*115)).at(0, 0, 24)
		bough.tipped(40).lathe(greyWood, 3, 7, 0, 4, 52)
		bough.at(38, 0, float64(44+i*8)).scaled(1, 1, 0.85).crown(darkFir, float64(38-i*3))
	}
}

func deadTree(s shape) {
	s.rough(greyWood, 5, 0.12, 17, -24, 10, 14, 7, 110, 0, 220)
	for i := range 5 {
		bough := s.turned(float64(i*137)).at(0, 0, float64(66+i*22)).tipped(58)
		length := float64(54 - i*7)
		bough.lathe(greyWood, 3, 5, 0, 3, length)
		bough.at(0, 0, length-2).tipped(-42).lathe(greyWood, 3, 3, 0, 0, length)
	}
}

func cactus(s shape) {
	s.lathe(succulent, 6, 9, -16, 11, 60, 9, 122, 0, 132)
	for i, side := range []shape{s, s.turned(160)} {
		arm := side.at(0, 0, float64(44+i*22))
		arm.tipped(75).lathe(succulent, 5, 6, 0, 6.5, 30)
		arm.at(27, 0, 3).lathe(succulent, 5, 0, -2, 7, 3, 6, 38, 0, 45)
	}
}

func shrub(leaves material) func(shape) {
	return func(s shape) {
		s.at(0, 0, 14).crown(leaves, 28)
		s.at(22, 16, 7).turned(25).crown(leaves, 20)
		s.at(-12, -24, 5).turned(40).crown(leaves, 18)
	}
}

// grass is a tuft of single blades, each with a front and a back.
func grass(s shape) {
	for i := range 9 {
		blade := s.turned(float64(i*83)).at(float64(2+i%3*3), 0, -4)
		tip := vec{float64(4 + i%4*3), 0, float64(20 + i*5%4*3)}
		blade.polygon(blades, vec{0, -2.5, 0}, vec{0, 2.5, 0}, tip)
		blade.polygon(blades, vec{0, 2.5, 0}, vec{0, -2.5, 0}, tip)
	}
}

func flowers(s shape) {
	grass(s.scaled(1, 1, 0.7))
	for i := range 4 {
		stem := s.turned(float64(i*97)).at(float64(5+i*2), 0, -4).tipped(12)
		height := float64(20 + i%3*3)
		stem.lathe(blades, 3, 0.9, 0, 0, height+2)
		stem.at(0, 0, height).lathe(petals, 5, 0, -1.5, 4, 1.5, 0, 1)
	}
}

func outcrop(stone material) func(shape) {
	return func(s shape) {
		s.at(0, 0, 8).tipped(14).scaled(1.25, 1, 1).rough(stone, 6, 0.2, 26, -36, 36, -4, 28, 22, 12, 34, 0, 35)
		s.at(26, 34, 0).turned(30).rough(stone, 5, 0.2, 14, -22, 19, 0, 11, 15, 0, 17)
	}
}

func stones(s shape) {
	for i, r := range []float64{12, 8, 6} {
		sin, cos := math.Sincos(float64(i) * 2.2)
		s.at(14*cos, 14*sin, 0).turned(float64(i*40)).rough(boulder, 5, 0.2, 0.8*r, -r, r, 0.1*r, 0.55*r, 0.7*r, 0, 0.8*r)
	}
}

func fallenLog(s shape) {
	trunk := s.at(-52, 0, 6).tipped(90)
	trunk.lathe(bark, 7, 13, 0, 12, 60, 10, 104)
	trunk.lathe(wood, 7, 0, 1, 13, 0)
	trunk.lathe(wood, 7, 10, 104, 0, 103)
	s.at(10, 0, 12).turned(60).tipped(35).lathe(bark, 4, 5, 0, 3, 24, 0, 25)
}
