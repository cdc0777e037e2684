package keep

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/field"
)

// The outpost is a ring of stakes about the origin, on level ground at height 0.
const (
	palisade = 400 // its radius
	sunk     = -16
	// The beacon's tower has a stair around it, a step to each side.
	beaconY      = 160
	beaconSteps  = 32
	beaconHeight = 16 * beaconSteps
)

func stockade(s cursor) {
	const stakes, gap = 104, 6 // to each side of the gate's middle
	fence := s.group("Palisade")
	for i := gap; i <= stakes-gap; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / stakes)
		height := float64(104 + kit.Hash(i)%4*6)
		points := []vec{{0, 0, height + 20}}
		for _, p := range []document.Vec2{{13, 0}, {7, 12}, {-7, 12}, {-13, 0}, {-7, -12}, {7, -12}} {
			points = append(points, p.Vec3(sunk), p.Vec3(height))
		}
		fence.at(math.Round(palisade*sin), math.Round(-palisade*cos), 0).hull("Stake", boards, points...)
	}

	const height = 144
	house := s.group("Gatehouse").at(0, -palisade, 0)
	house.box("Wall", rampart, box(-72, -hallDoor.depth/2, 0, 72, hallDoor.depth/2, height), hallDoor.hole(0, 0, 0))
	house.arch(hallDoor, true)
	house.box("Threshold", terrace, box(-72, -40, sunk, 72, 40, 1))
	house.at(0, -hallDoor.depth/2, height).battlements(-64, 64)
	for _, side := range []float64{-1, 1} {
		turret := house.group("Gate tower").at(side*108, 0, 0)
		tower(turret, 44, 176)
		turret.at(0, 0, 176).spire(44, 88)
		turret.at(0, -44, 60).torch()
		house.at(side*72, -128, 0).brazier()
	}
}

func beaconTower(s cursor) {
	const r, reach = 88, 152
	s.round("Shaft", rampart, r, sunk, r, beaconHeight)
	stair := s.group("Stair")
	for step := range beaconSteps {
		z, side := float64(16*step+16), step%sides
		under := z - 24
		if step < 5 {
			under = sunk
		}
		stair.ring("Step", terrace, r, reach, under, z, side)
		stair.ring("Rail", boards, reach, reach+4, z-16, z+24, side)
	}
	top := s.at(0, 0, beaconHeight)
	inner := corner(beaconSteps%sides, r, 0)
	outer := corner(beaconSteps%sides, reach, 0)
	past := corner((beaconSteps+1)%sides, 16, 0).Sub(corner(beaconSteps%sides, 16, 0)).Mul(0.5)
	end := []vec{inner, outer, inner.Add(past), outer.Add(past)}
	top.hull("Rail", boards, append(raised(-16, end...), raised(24, end...)...)...)
	for side := range sides {
		if side != (beaconSteps-1)%sides && side != (beaconSteps-2)%sides {
			top.ring("Parapet", trim, r-8, r, 0, float64(32-side%2*12), side)
		}
	}
	top.round("Hearth", footing, 24, 0, 16, 12)
	top.at(76, -28, 20).turned(-20).prop("Flag", "flag.glb", 1.5)
	for _, z := range []float64{168, 360} {
		s.at(0, -r, z).banner(1)
	}
}

// lodge builds a house that looks south.
func lodge(s cursor) {
	const half, depth, eaves = 112, 64, 96
	s.box("Footing", material{sides: "footing", top: planks.sides}, box(-half-4, -depth-4, sunk, half+4, depth+4, 8))
	s.box("Wall", material{sides: builtin + "plaster"}, box(-half, -depth, 8, half, depth, eaves),
		box(8-half, 8-depth, 8, half-8, depth-8, eaves), box(-24, -depth, 8, 24, 8-depth, 80))
	for _, x := range []float64{-half, -28, 28, half} {
		s.box("Post", boards, box(x-5, -depth-2, 8, x+5, 8-depth, eaves))
	}
	for _, x := range []float64{-70, 70} {
		s.box("Frame", boards, box(x-18, -depth-1, 40, x+18, -depth, 76))
		s.of(document.GlowSurface, 255).box("Window", material{sides: "lamplight"}, box(x-14, -depth-2, 44, x+14, -depth-1, 72))
	}
	s.hull("Gable", boards, vec{-half, -depth, eaves}, vec{half, -depth, eaves}, vec{-half, depth, eaves}, vec{half, depth, eaves},
		vec{-half, 0, eaves + 48}, vec{half, 0, eaves + 48})
	for _, side := range []float64{-1, 1} {
		var points []vec
		for _, x := range []float64{-half - 12, half + 12} {
			points = append(points, vec{x, 0, eaves + 48}, vec{x, 0, eaves + 56}, vec{x, side * 80, eaves - 12},
				vec{x, side * 80, eaves - 4})
		}
		s.hull("Roof", tiles, points...)
	}
	s.box("Chimney", wall, box(56, 16, eaves, 84, 44, eaves+76))
	s.at(0, 0, 72).light("Lodge lamp", firelight, 1, 160)
	s.at(-64, 24, 8).turned(-90).entity("pickup", "Treasure", s.model("chest.glb"), field.Whole("amount", 25))
}

// stores builds a lean-to that looks south.
func stores(s cursor) {
	s.hull("Roof", planks, vec{-88, 48, 100}, vec{88, 48, 100}, vec{-88, 48, 106}, vec{88, 48, 106},
		vec{-88, -48, 76}, vec{88, -48, 76}, vec{-88, -48, 82}, vec{88, -48, 82})
	for _, p := range []vec{{-76, -36, 80}, {76, -36, 80}, {-76, 36, 98}, {76, 36, 98}} {
		s.box("Post", boards, box(p[0]-4, p[1]-4, sunk, p[0]+4, p[1]+4, p[2]))
	}
	for _, p := range []vec{{48, 16, 0}, {48, 16, 32}, {12, 20, 0}} {
		s.at(p.Elem()).box("Crate", crate, box(-16, -16, 0, 16, 16, 32))
	}
	for _, p := range []vec{{-52, 20, 0}, {-36, -8, 0}, {112, -16, 0}} {
		s.at(p.Elem()).prop("Barrel", "barrel.obj", 1, field.On("solid"))
	}
}

// The cellar's stair goes down to the north, within walls that hide the rim of its hole in the ground.
var (
	stairwell = box(40, -288, -128, 136, -80, 12)
	hoard     = vec{88, 24, -128}
)

func cellar(s cursor) {
	const thick, rise, tread = 16, 16, 24
	low, high := stairwell.Min, stairwell.Max
	shaft := box(low[0]+thick, low[1], low[2], high[0]-thick, high[1]-thick, high[2])
	doorway := box(shaft.Min[0], shaft.Max[1], low[2], shaft.Max[0], high[1], -32)
	s.box("Stairwell", rampart, box(low[0], low[1], low[2]-thick, high[0], high[1], high[2]), shaft, doorway)
	for step := range 8 {
		y, z := low[1]+float64(step*tread), float64(1-step*rise)
		s.box("Cellar step", terrace, box(shaft.Min[0], y, low[2], shaft.Max[0], min(y+tread, shaft.Max[1]), z))
	}
	room := box(-8, high[1], low[2], 184, 56, -32)
	s.box("Vault", rampart, box(room.Min[0]-thick, high[1], low[2]-thick, room.Max[0]+thick, room.Max[1]+thick, -thick), room)
	for _, side := range [][2]float64{{room.Min[0] - thick, low[0]}, {high[0], room.Max[0] + thick}} {
		s.box("Vault", rampart, box(side[0], high[1]-thick, low[2]-thick, side[1], high[1], -thick))
	}
	for _, p := range []document.Vec2{{16, 32}, {16, 0}, {160, 32}, {160, -48}} {
		s.at(p[0], p[1], low[2]).prop("Barrel", "barrel.obj", 1, field.On("solid"))
	}
	s.at(hoard[0], room.Max[1], low[2]+48).torch()
	s.at(hoard.Elem()).turned(-90).entity("pickup", "Hoard", s.model("chest.glb"), field.Whole("amount", 50))
}

// ruin is what is left of a round tower, open to the south.
func ruin(s cursor) {
	for side, height := range []float64{2: 40, 72, 120, 152, 136, 88, 56, 64, 32} {
		if height > 0 {
			s.ring("Ruined wall", wall, 88, 108, sunk, height, side)
		}
	}
	s.round("Altar", footing, 24, sunk, 20, 4)
	s.at(0, 0, 80).light("Key light", 0xffd860, 0.75, 128)
}
