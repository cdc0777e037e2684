package undercroft

import (
	"fio-editor/internal/content/starter/kit"
)

// mood is the look of a room. All moods have the same tiles, drawn in their own inks.
type mood struct {
	name string
	// built is set for masonry, with arches behind it. The others are caves.
	built bool
	// stone has six inks from the depths of a wall to its lit face, and cap three for what grows on it.
	stone, cap []uint32
	// accent has three inks for what glows, liquid three, and haze five for the backdrops, from dark to light.
	accent, liquid, haze []uint32
	// glow tints the light around lamps and the motes in the air.
	glow uint32
	// growth is what stands on its floors.
	growth growth
	lava   bool
}

type growth uint8

const (
	ferns growth = iota
	mushrooms
	crystals
	candles
)

var water = []uint32{0x1d4f7a, 0x2f86b0, 0xb4e8f2}

var (
	dusk = mood{
		name: "dusk", built: true, growth: ferns, glow: 0xff9a4a, liquid: water,
		stone: []uint32{0x221a30, 0x30243e, 0x4a3a54, 0x6e566a, 0x977880, 0xc4a094}, cap: []uint32{0x2c5a48, 0x4f8a4c, 0x9cbc5c},
		accent: []uint32{0xa33a60, 0xe4739a, 0xfbc0d4}, haze: []uint32{0x2c2250, 0x4a3068, 0x7c4078, 0xc45c78, 0xf59a72},
	}
	roots = mood{
		name: "roots", growth: ferns, glow: 0xffb45a, liquid: water,
		stone: []uint32{0x17141a, 0x261e22, 0x40302e, 0x634a3c, 0x8a6c4e, 0xb39468}, cap: []uint32{0x245a46, 0x438a48, 0x8fc45a},
		accent: []uint32{0xb5702a, 0xe3a032, 0xffe08a}, haze: []uint32{0x15201f, 0x1c2c29, 0x263c34, 0x345040, 0x48684c},
	}
	hall = mood{
		name: "hall", built: true, growth: candles, glow: 0xffa050, liquid: water,
		stone: []uint32{0x10121f, 0x1c2034, 0x323a56, 0x505c7c, 0x7482a0, 0xa6b2c6}, cap: []uint32{0x505c7c, 0x8c9ab4, 0xc8d2dc},
		accent: []uint32{0x66263c, 0xa33a40, 0xd0583f}, haze: []uint32{0x161a2e, 0x1e2540, 0x283456, 0x3c5480, 0x6c92bc},
	}
	grotto = mood{
		name: "grotto", growth: mushrooms, glow: 0x30e0c0, liquid: []uint32{0x125a6a, 0x1fa0a4, 0xb4f8ec},
		stone: []uint32{0x0a161e, 0x10242e, 0x1c3c48, 0x2e5c66, 0x488284, 0x74aea4}, cap: []uint32{0x14705c, 0x28a878, 0x84e8a4},
		accent: []uint32{0x1888a8, 0x3cd0e0, 0xd0fff8}, haze: []uint32{0x0b1f2a, 0x0f2c38, 0x143c48, 0x1b525a, 0x28706e},
	}
	geode = mood{
		name: "geode", growth: crystals, glow: 0xd060ff, liquid: water,
		stone: []uint32{0x130e22, 0x201636, 0x362658, 0x543e80, 0x7a60a8, 0xaa90d0}, cap: []uint32{0x6a48a0, 0xa078d0, 0xe0c0f8},
		accent: []uint32{0xa03c9c, 0xe870c8, 0xffdcf4}, haze: []uint32{0x1a1232, 0x241844, 0x322058, 0x462a70, 0x64388c},
	}
	forge = mood{
		name: "forge", growth: crystals, glow: 0xff6020, lava: true, liquid: []uint32{0xd0401c, 0xf88a24, 0xffe88a},
		stone: []uint32{0x160c10, 0x261418, 0x402226, 0x623634, 0x8c5040, 0xbc7850}, cap: []uint32{0x3a2a2c, 0x6a524e, 0xa08678},
		accent: []uint32{0xb8341c, 0xf88a24, 0xffe88a}, haze: []uint32{0x240e14, 0x361218, 0x4e181c, 0x70221e, 0x9c3620},
	}
	sanctum = mood{
		name: "sanctum", built: true, growth: candles, glow: 0xffd070, liquid: water,
		stone: []uint32{0x20161c, 0x342428, 0x5c4238, 0x8c6c4c, 0xbc9a68, 0xe8d094}, cap: []uint32{0xb5702a, 0xe3a032, 0xffe08a},
		accent: []uint32{0x1f5049, 0x2c8070, 0x5cc0a0}, haze: []uint32{0x30202a, 0x462e32, 0x62423c, 0xb08048, 0xf8dc90},
	}
)

func moods() []*mood { return []*mood{&dusk, &roots, &hall, &grotto, &geode, &forge, &sanctum} }

// inks returns the colours of its tiles. Wood, iron and fire keep those of the starter art.
func (m *mood) inks() kit.ColorTable {
	return kit.Inks().With("012345", m.stone...).With("k", m.stone[0]).With("ABC", m.cap...).With("XYZ", m.accent...).With("mno", m.liquid...)
}

func (m *mood) hazeInks() kit.ColorTable { return kit.ColorTable{}.With("01234", m.haze...) }
