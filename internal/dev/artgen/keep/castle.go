package keep

import (
	"fio-editor/document"
	"fio-editor/internal/dev/artgen/field"
	"fio-editor/internal/geom/solid"
)

// The curtain wall is a square about the origin.
const (
	yard      = 384 // from the middle to its inner face
	outerFace = 448
	wallWalk  = 112
	// ground lies under the floor tiles, which are at zero.
	ground  = -2
	moatBed = -40
)

// The donjon is a square too, against the north wall.
const (
	donjonY    = 224
	hall       = 128 // from its middle to the inner face of its walls
	donjonFace = 160
	roof       = 288
)

var (
	gate     = opening{width: 88, height: 100, depth: outerFace - yard, frame: 12}
	hallDoor = opening{width: 80, height: 104, depth: donjonFace - hall, frame: 12}
	window   = opening{width: 32, height: 72, depth: donjonFace - hall, frame: 8}
	// shaft is the lift's way through the roof, from the middle of the donjon.
	shaft = box(-48, 32, 0, 48, hall, roof)
)

func curtain(s cursor) {
	for i, name := range []string{"South", "East", "North", "West"} {
		side := s.group(name + " wall").turned(float64(90 * i))
		spans := [][2]float64{{-yard, yard}}
		if name == "South" {
			spans = [][2]float64{{-yard, -64}, {64, yard}}
		}
		for _, x := range spans {
			side.box("Wall", rampart, box(x[0], -outerFace, ground, x[1], -yard, wallWalk))
			side.box("Ledge", trim, box(x[0], -outerFace-6, wallWalk-8, x[1], -outerFace, wallWalk))
			side.at(0, -outerFace-6, wallWalk).battlements(x[0], x[1])
		}
		for _, x := range []float64{-256, 256} {
			side.at(x, -outerFace, 0).hull("Buttress", footing,
				vec{-16, 0, moatBed}, vec{16, 0, moatBed}, vec{-16, -40, moatBed}, vec{16, -40, moatBed},
				vec{-16, 0, 80}, vec{16, 0, 80}, vec{-16, -16, 56}, vec{16, -16, 56})
		}
	}
	const middle = 432
	bastion(s.group("South-west tower").at(-middle, -middle, 0))
	bastion(s.group("South-east tower").at(middle, -middle, 0))
	roofedTower(s.group("North-west tower").at(-middle, middle, 0), 72, 240, 160)
	roofedTower(s.group("North-east tower").at(middle, middle, 0), 72, 240, 160)
	gatehouse(s.group("Gatehouse").at(0, -(yard+outerFace)/2, 0))
}

// tower adds the shaft of a round one, up to the top of its corbels.
func tower(s cursor, r, height float64) {
	s.round("Footing", footing, r+16, moatBed, r, 24)
	s.round("Shaft", wall, r, 24, r, height-24)
	s.round("Corbels", terrace, r, height-24, r+8, height-12, r+8, height)
	s.at(0, 0, height-68).slits(r, 0, 90, 180, 270)
}

func bastion(s cursor) {
	const r, height = 72, 168
	tower(s, r, height)
	top := s.at(0, 0, height)
	top.ring("Parapet", wall, r-4, r+8, 0, 16, everySide...)
	top.ring("Merlon", trim, r-4, r+8, 16, 36, 0, 2, 4, 6, 8, 10)
	top.brazier()
}

func roofedTower(s cursor, r, height, spire float64) {
	tower(s, r, height)
	s.at(0, 0, height).spire(r, spire)
	s.at(0, 0, height+spire-4).turned(-20).prop("Flag", "flag.glb", 1)
}

func gatehouse(s cursor) {
	const height, front = 144, -(outerFace - yard) / 2
	s.box("Wall", rampart, box(-64, front, 0, 64, -front, height), gate.hole(0, 0, 0))
	s.arch(gate, true)
	s.at(0, front, height).battlements(-64, 64)
	bars := s.group("Portcullis")
	for x := -36.0; x <= 36; x += 12 {
		bars.box("Bar", metal, box(x-1, -18, 72, x+1, -16, gate.height))
	}
	bars.box("Bar", metal, box(-40, -19, 80, 40, -15, 83))
	for _, side := range []float64{-1, 1} {
		turret := s.group("Gate tower").at(side*112, -24, 0)
		tower(turret, 48, 168)
		turret.at(0, 0, 168).spire(44, 80)
		turret.at(0, -48, 56).torch()
	}
	bridge := s.group("Drawbridge").at(0, front, 0)
	const length = moatEdge - outerFace + 16
	bridge.box("Deck", planks, box(-40, -length, -6, 40, 0, 2))
	for _, side := range []float64{-1, 1} {
		x := side * 44
		bridge.box("Beam", boards, box(x-4, -length, -8, x+4, -4, 8))
		bridge.hull("Chain", metal, vec{x - 1, 8 - length, 8}, vec{x + 1, 8 - length, 8}, vec{x, 11 - length, 8},
			vec{x - 1, 0, 128}, vec{x + 1, 0, 128}, vec{x, 0, 126})
	}
}

func donjon(s cursor) {
	s = s.at(0, donjonY, 0)
	for i, name := range []string{"South", "East", "North", "West"} {
		donjonSide(s.group(name+" side").turned(float64(90*i)), name)
	}
	const eaves = donjonFace + 8
	s.group("Roof").box("Roof slab", terrace, box(-eaves, -eaves, roof-16, eaves, eaves, roof), shaft)

	turret := s.group("Watchtower").at(donjonFace+12, donjonFace+12, 0)
	turret.round("Shaft", wall, 56, ground, 56, 408)
	turret.round("Corbels", trim, 56, 408, 64, 420, 64, 432)
	turret.at(0, 0, 360).slits(56, 0, 90, 180, 270)
	turret.at(0, 0, 432).spire(56, 152)
	turret.at(0, 0, 580).turned(-20).prop("Flag", "flag.glb", 1.25)

	inside := s.group("Hall")
	for _, side := range []float64{-1, 1} {
		inside.at(side*96, -32, 0).brazier(field.On("shadows"))
		plinth := inside.at(side*96, 96, 0)
		plinth.box("Plinth", trim, box(-20, -20, 0, 20, 20, 16))
		plinth.at(0, 0, 16).turned(-90).prop("Guardian", "knight.glb", 1)
		inside.box("Lift rail", metal, box(side*32, hall-1, 0, side*40, hall, roof-16))
		inside.at(side*88, hall, 208).banner(1)
		inside.at(0, 0, 136).turned(side*90).at(0, hall, 0).banner(1)
	}
	inside.at(0, -32, 200).light("Hall light", 0x90a0ff, 1, 256, field.On("shadows"))
}

// donjonSide builds the side that looks south, with the corner to its right.
func donjonSide(s cursor, name string) {
	const middle, sill = -(hall + donjonFace) / 2, 160
	var holes []document.Box
	if name != "North" {
		for _, x := range []float64{-72, 72} {
			holes = append(holes, window.hole(x, middle, sill))
			w := s.group("Window").at(x, middle, sill)
			w.arch(window, true)
			w.box("Sill", trim, box(-28, -24, -6, 28, -16, 0))
			w.of(document.GlassSurface, 208).box("Pane", glass, box(-window.width/2, -10, 0, window.width/2, -8, window.height))
		}
		s.at(0, -donjonFace, 252).banner(1.5)
	}
	if name == "South" {
		holes = append(holes, hallDoor.hole(0, middle, 0))
		s.group("Doorway").at(0, middle, 0).arch(hallDoor, true)
	} else {
		s.box("Footing", footing, box(-hall, -donjonFace-4, ground, hall, -donjonFace, 32))
	}
	s.box("Wall", wall, box(-hall, -donjonFace, 0, hall, -hall, roof-16), holes...)
	s.box("Quoin", trim, box(hall, -donjonFace-8, ground, donjonFace+8, -hall, roof-16))
	s.at(0, -donjonFace-8, roof).battlements(-hall, hall)
	if name != "East" { // the watchtower is at that corner
		turret := s.group("Turret").at(donjonFace-4, 4-donjonFace, roof)
		turret.round("Corbels", trim, 12, -56, 36, -16)
		turret.round("Shaft", wall, 36, -16, 36, 56)
		turret.at(0, 0, 16).slits(36, 0, 90)
		turret.at(0, 0, 56).spire(32, 88)
	}
}

func courtyard(s cursor) {
	pool := s.group("Fountain").at(0, fountainY, 0)
	pool.ring("Rim", trim, 56, 68, ground, 20, everySide...)
	pool.of(document.WaterSurface, 200).round("Pool", water, 56, 0, 56, 14)
	pool.round("Pedestal", footing, 24, 0, 20, 36)
	pool.at(0, 0, 36).turned(-90).prop("Statue", "knight.glb", 1.25)
	pool.at(0, -56, 48).light("Fountain light", 0x70b8ff, 0.9, 160)

	steps := s.group("Stairs").at(yard, -96, 0)
	steps.shape("Step", terrace, solid.Spec{Shape: solid.Stairs, Bounds: box(-64, -168, 0, 0, 0, wallWalk), Direction: solid.North})
	steps.box("Landing", rampart, box(-64, 0, 0, 0, 64, wallWalk))

	shed := s.group("Shed").at(-yard, -64, 0)
	shed.hull("Roof", tiles, vec{0, -96, 104}, vec{0, 96, 104}, vec{0, -96, 110}, vec{0, 96, 110},
		vec{104, -96, 72}, vec{104, 96, 72}, vec{104, -96, 78}, vec{104, 96, 78})
	for _, y := range []float64{-84, 0, 84} {
		shed.box("Post", boards, box(88, y-4, 0, 96, y+4, 78))
	}
	for _, p := range []vec{{24, 56, 0}, {24, 56, 32}, {60, 60, 0}} {
		shed.at(p.Elem()).box("Crate", crate, box(-16, -16, 0, 16, 16, 32))
	}
	for _, p := range []vec{{20, -60, 0}, {48, -44, 0}, {20, -24, 0}, {124, -72, 0}} {
		shed.at(p.Elem()).prop("Barrel", "barrel.obj", 1, field.On("solid"))
	}
	shed.at(64, 0, 60).light("Lamp", firelight, 1, 160)

	stores := s.group("Stores").at(208, 104, 0)
	stores.at(-16, 56, 0).box("Crate", crate, box(-20, -20, 0, 20, 20, 40))
	stores.at(-20, 100, 0).prop("Barrel", "barrel.obj", 1, field.On("solid"))
	for _, x := range []float64{-88, 88} {
		s.at(x, 24, 0).brazier(field.On("shadows"))
	}
}
