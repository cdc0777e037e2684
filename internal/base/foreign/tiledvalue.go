package foreign

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"fio-editor/document"
)

// The property types that carry vectors and points through Tiled, as three numbers in a text.
const (
	TiledVectorType = "fio:vector"
	TiledPointType  = "fio:point"
)

// TiledVector turns a text of one of those types back, and leaves any other value alone.
func TiledVector(v document.Value) document.Value {
	if v.Type != TiledVectorType && v.Type != TiledPointType || len(strings.Fields(v.Text)) != 3 {
		return v
	}
	out := document.Value{Kind: document.VectorValue}
	if v.Type == TiledPointType {
		out.Kind = document.PointValue
	}
	for i, part := range strings.Fields(v.Text) {
		var err error
		out.Vector[i], err = strconv.ParseFloat(part, 64)
		if err != nil || math.IsNaN(out.Vector[i]) || math.IsInf(out.Vector[i], 0) {
			return v
		}
	}
	return out
}

// TiledColor reads RGB, RRGGBB or AARRGGBB, with or without a #, or one of SVG's names.
func TiledColor(text string) (document.Color, bool) {
	if named, ok := colornames.Map[strings.ToLower(text)]; ok || strings.EqualFold(text, "transparent") {
		return document.Color(named), true
	}
	s := strings.TrimPrefix(text, "#")
	switch len(s) {
	case 3:
		s = string([]byte{'f', 'f', s[0], s[0], s[1], s[1], s[2], s[2]})
	case 6:
		s = "ff" + s
	}
	v, err := strconv.ParseUint(s, 16, 32)
	return document.Color{A: uint8(v >> 24), R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v)}, err == nil && len(s) == 8
}
