package paint

import (
	"math"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
)

// Preset is a colour ramp to start from.
type Preset struct {
	Name  string
	Stops []document.RampStop
}

// Presets lists the built-in colour ramps.
func Presets() []Preset {
	stop := func(at float64, level, steep uint32) document.RampStop {
		color := func(c uint32) document.Color {
			return document.Color{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 255}
		}
		return document.RampStop{At: at, Level: color(level), Steep: color(steep)}
	}
	type stops = []document.RampStop
	return []Preset{
		{"Meadow", stops{stop(0, 0x58863c, 0x84684c), stop(0.5, 0x6c9444, 0x847060), stop(1, 0x8c9c54, 0x847c74)}},
		{"Alpine", stops{
			stop(0, 0x5c8840, 0x6c6450), stop(0.3, 0x3c6034, 0x686054), stop(0.52, 0x7c8450, 0x78706c),
			stop(0.7, 0x908878, 0x706c6c), stop(0.78, 0xf0f4fc, 0x78787c), stop(1, 0xfcfcff, 0xc8d0dc),
		}},
		{"Canyon", stops{
			stop(0, 0x8c7460, 0x5c4c48), stop(0.16, 0xa48868, 0x785c4c), stop(0.26, 0xb4a078, 0x9c7c5c), stop(0.34, 0xb89468, 0xb06c44),
			stop(0.44, 0xb87850, 0xa44c30), stop(0.52, 0xc88c5c, 0xc0744c), stop(0.58, 0xb46840, 0x98442c),
			stop(0.68, 0xc07c50, 0xb05838), stop(0.76, 0xd0a878, 0xdcbc90), stop(0.83, 0xbc9468, 0xb4845c),
			stop(0.9, 0xbca47c, 0xdcc8a0), stop(1, 0xa8986c, 0xc8b490),
		}},
		{"Desert", stops{stop(0, 0xe0c898, 0xc09c6c), stop(0.45, 0xd8b078, 0xb07c50), stop(1, 0xbc8c5c, 0x886048)}},
		{"Savanna", stops{stop(0, 0x94984c, 0x946844), stop(0.4, 0xbca860, 0xa06c44), stop(1, 0xb49460, 0x846858)}},
		{"Island", stops{
			stop(0, 0x1c4870, 0x1c4870), stop(0.17, 0x48a0b0, 0x3c8498), stop(0.18, 0xe4d4a4, 0xb8a480), stop(0.22, 0xd8c890, 0x947c5c),
			stop(0.26, 0x58943c, 0x78684c), stop(0.7, 0x34682c, 0x686054), stop(1, 0x6c7848, 0x706c68),
		}},
		{"Volcanic", stops{
			stop(0, 0x54603c, 0x443c38), stop(0.3, 0x504844, 0x343030), stop(0.85, 0x403838, 0x483028), stop(1, 0x844830, 0x60342c),
		}},
		{"Arctic", stops{stop(0, 0x8c9488, 0x585c60), stop(0.2, 0xe0e8f0, 0x646870), stop(1, 0xfcfcff, 0x98a4b4)}},
		{"Moon", stops{stop(0, 0x68686c, 0x58585c), stop(1, 0xb4b4b0, 0x949494)}},
	}
}

// PresetNamed returns the stops of a preset, or none if there is no such preset.
func PresetNamed(name string) []document.RampStop {
	for _, p := range Presets() {
		if p.Name == name {
			return p.Stops
		}
	}
	return nil
}

// PresetName returns the name of the preset that has some stops, or "".
func PresetName(stops []document.RampStop) string {
	for _, p := range Presets() {
		if slices.Equal(p.Stops, stops) {
			return p.Name
		}
	}
	return ""
}

// SuggestPreset guesses a preset for a real place from its latitude and its range of heights in metres. It
// returns "" where the built-in colours are as good a guess.
func SuggestPreset(latitude, low, high float64) string {
	const dryFrom, dryTo, polar = 15, 38, 66 // degrees from the equator
	switch away := math.Abs(latitude); {
	case low <= 0: // only the built-in colours have the sea where it is
		return ""
	case away > polar:
		return "Arctic"
	case away < dryFrom || away > dryTo || high > 4000:
		return ""
	case high-low > 400:
		return "Canyon"
	}
	return "Desert"
}

const builtinFolder = document.BuiltinPrefix + "art/ground/"

// Builtin lists the built-in materials, with the rule that suits each, switched off.
func Builtin() []document.TerrainMaterial {
	material := func(file string, size, leastSlope, mostSlope float64) document.TerrainMaterial {
		m := NewMaterial(document.Path(builtinFolder + file + ".png"))
		m.Size, m.Rule.Slopes = size, document.Vec2{leastSlope, mostSlope}
		return m
	}
	return []document.TerrainMaterial{
		material("grass", 4, 0, 28), material("dry-grass", 4, 0, 24), material("forest-floor", 4, 0, 30), material("dirt", 5, 20, 90),
		material("mud", 6, 0, 6), material("sand", 6, 0, 20), material("gravel", 3, 24, 38), material("rock", 14, 34, 90),
		material("red-rock", 14, 34, 90), material("snow", 10, 0, 40), material("paving", 4, 0, 4), material("asphalt", 4, 0, 4),
	}
}

// NewMaterial returns a material that is named after its picture.
func NewMaterial(picture document.Path) document.TerrainMaterial {
	name := strings.NewReplacer("-", " ", "_", " ").Replace(strings.TrimSuffix(picture.Base(), path.Ext(picture.Base())))
	if letters := []rune(name); len(letters) > 0 {
		name = strings.ToUpper(string(letters[0])) + string(letters[1:])
	}
	return document.TerrainMaterial{Name: name, Image: picture, Size: 4, Rule: document.NewTerrainRule()}
}
