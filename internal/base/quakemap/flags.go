package quakemap

import (
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

// FlagsExtra holds, on a face, the numbers that Quake 2 adds to its line. On the
// settings of a level it says that the level's faces are written with them.
const FlagsExtra = Prefix + "flags"

// SomeFlagged is the level's [FlagsExtra] if only the faces that have flags are written with them.
const SomeFlagged = "some"

// Flags are the three numbers that Quake 2 adds to a face.
type Flags struct {
	Contents, Surface uint32
	// Value is the brightness of a face that gives light.
	Value float64
}

// FlagsOf returns the flags of a face. What is missing, or is no number, is 0.
func FlagsOf(face *document.Face) Flags {
	text, ok := face.Extra.Get(FlagsExtra)
	if !ok {
		return Flags{}
	}
	var n [3]float64
	words := strings.Fields(text)
	for i, word := range words[:min(len(words), len(n))] {
		ParseNumbers(word, n[i:i+1])
	}
	return Flags{Contents: uint32(int64(n[0])), Surface: uint32(int64(n[1])), Value: n[2]}
}

// SetFlags gives a face flags. It keeps any further numbers, such as Daikatana's colour.
func SetFlags(face *document.Face, f Flags) {
	if f == FlagsOf(face) {
		return
	}
	old, _ := face.Extra.Get(FlagsExtra)
	further := strings.Fields(old)
	further = further[min(len(further), 3):]
	face.Extra = slices.DeleteFunc(slices.Clone(face.Extra), func(x document.Extra) bool { return x.Key == FlagsExtra })
	if f == (Flags{}) && len(further) == 0 {
		return
	}
	// The compilers read signed numbers.
	words := []string{strconv.Itoa(int(int32(f.Contents))), strconv.Itoa(int(int32(f.Surface))), FormatNumbers(f.Value)}
	face.Extra = append(face.Extra, document.Extra{Key: FlagsExtra, Value: strings.Join(append(words, further...), " ")})
}

// MayHaveFlags reports whether the faces of a level can be given flags: always in a level of
// our own, and in a map if it has some, or if its header names a format that does.
func MayHaveFlags(s *document.Settings) bool {
	for _, x := range s.Extra {
		if format, ok := strings.CutPrefix(x.Value, "// Format: "); ok && x.Key == Prefix+"header" {
			family, _, _ := strings.Cut(format, " ")
			return slices.Contains([]string{"Quake2", "Quake3", "Daikatana"}, family)
		}
	}
	_, flagged := s.Extra.Get(FlagsExtra)
	return flagged || !IsMap(s)
}

// FlagNames has the name of each bit, or "" for one that a game does not use.
type FlagNames [32]string

// Quake2SurfaceFlags returns the names of Quake 2's surface flags.
func Quake2SurfaceFlags() FlagNames {
	return FlagNames{"light", "slick", "sky", "warp", "trans33", "trans66", "flowing", "nodraw", "hint", "skip"}
}

// Quake2ContentFlags returns the names of Quake 2's content flags.
func Quake2ContentFlags() FlagNames {
	return FlagNames{
		"solid", "window", "aux", "lava", "slime", "water", "mist",
		15: "areaportal", "playerclip", "monsterclip",
		"current_0", "current_90", "current_180", "current_270", "current_up", "current_down",
		"origin", "monster", "corpse", "detail", "translucent", "ladder",
	}
}

// Name returns the name of a bit, or its number if it has none.
func (n FlagNames) Name(bit int) string {
	if n[bit] == "" {
		return "bit " + strconv.Itoa(bit)
	}
	return n[bit]
}
