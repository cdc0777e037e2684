package document

import (
	"path"
	"strings"
)

// SurfaceKind says what a face is made of, beyond its picture.
type SurfaceKind uint8

// The kinds of surface.
const (
	PlainSurface   SurfaceKind = iota
	WaterSurface               // any liquid
	GlassSurface               // seen through
	GlowSurface                // not lit, but bright
	FogSurface                 // a volume of haze
	TriggerSurface             // a volume that shows only in the editor and stops nothing
	NoDrawSurface              // shows only in the editor
	SkySurface                 // the sky is seen through it
	CutOutSurface              // its picture has holes
)

// Surface is the look of a whole brush. The zero Surface leaves it to the materials.
type Surface struct {
	Kind SurfaceKind
	// Color counts unless its alpha is 0. It multiplies the materials, and is the
	// colour of a face that has none; its alpha is the opacity of water, glass and fog.
	Color Color
}

// KindOf returns the kind of a face that has a material: the brush's own kind,
// or else the one that the material's name has by the conventions of the Quake
// family of games. An image file is only judged by the names of tool materials,
// such as trigger.png, so that water.png and skyline.png stay ordinary pictures.
func (s Surface) KindOf(material Path) SurfaceKind {
	if s.Kind != PlainSurface {
		return s.Kind
	}
	full, named := material.Named()
	name := strings.ToLower(material.Base())
	if !named {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	switch name {
	case "trigger", "aaatrigger", "hint", "hintskip", "origin", "areaportal":
		return TriggerSurface
	case "clip", "skip", "caulk", "nodraw", "null", "bevel", "invisible", "playerclip", "monsterclip", "weapclip", "botclip",
		"nodrawnonsolid":
		return NoDrawSurface
	}
	full = strings.ToLower(full)
	switch {
	case strings.HasPrefix(name, "{"):
		return CutOutSurface
	case !named:
		return PlainSurface
	case strings.HasPrefix(name, "*"), strings.HasPrefix(name, "!"), strings.HasPrefix(full, "liquids/"):
		return WaterSurface
	case strings.HasPrefix(name, "sky"), strings.HasPrefix(full, "skies/"):
		return SkySurface
	}
	return PlainSurface
}
