package uv

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// SameMaterial reports whether two paths mean one material. A name is the same in any letter case,
// and stands for an image file whose path ends in it, since that is how a map names such a file.
func SameMaterial(a, b document.Path) bool {
	if _, named := a.Named(); !named {
		a, b = b, a
	}
	name, named := a.Named()
	if _, both := b.Named(); both || !named {
		return a == b || both && strings.EqualFold(string(a), string(b))
	}
	stem := strings.TrimSuffix(string(b), path.Ext(string(b)))
	start := len(stem) - len(name)
	return start > 0 && stem[start-1] == '/' && strings.EqualFold(stem[start:], name)
}

// StripsOf returns the strips of a material from the first list that has any.
func StripsOf(material document.Path, lists ...[]document.TrimStrip) []document.TrimStrip {
	for _, list := range lists {
		strips := slices.DeleteFunc(slices.Clone(list), func(t document.TrimStrip) bool { return !SameMaterial(t.Material, material) })
		if len(strips) > 0 {
			return strips
		}
	}
	return nil
}

// WithStrips returns a list in which strips take the place of those that a material had.
func WithStrips(list []document.TrimStrip, material document.Path, strips []document.TrimStrip) (out []document.TrimStrip) {
	for _, t := range list {
		if SameMaterial(t.Material, material) {
			out, strips = append(out, strips...), nil
		} else {
			out = append(out, t)
		}
	}
	return append(out, strips...)
}

// CheckStrips says what is wrong with the strips of one material, or returns nil.
func CheckStrips(strips []document.TrimStrip) error {
	for i, t := range strips {
		switch {
		case strings.TrimSpace(t.Name) == "":
			return errors.New("each strip needs a name")
		case strings.ContainsFunc(t.Name, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' }):
			return fmt.Errorf("the name %s cannot have quotes, backslashes or line breaks, which a map could not hold", t.Name)
		case t.Start < 0 || t.Size < 1:
			return fmt.Errorf("the strip %s must lie on the image, and be at least one texel in size", t.Name)
		case slices.ContainsFunc(strips[:i], func(other document.TrimStrip) bool { return other.Name == t.Name }):
			return fmt.Errorf("two strips are called %s", t.Name)
		}
	}
	return nil
}

// AcrossAxis returns the axis of the image on which a strip has its Start and Size.
func AcrossAxis(t document.TrimStrip) int {
	if t.Vertical {
		return 0
	}
	return 1
}

// Fitted returns the looks with which a strip of an image of a size covers each set of faces that hang together,
// from the top of the layout to its bottom. The strip keeps its proportions, but round a closed ring of faces it
// stretches to a whole number of repeats, so that its ends meet.
func (l *Layout) Fitted(strip document.TrimStrip, size document.Vec2) []Look {
	looks, fits := make([]Look, len(l.Pieces)), map[int]Affine{}
	for i := range l.Pieces {
		p := &l.Pieces[i]
		if _, known := fits[p.island]; !known {
			fits[p.island] = l.fit(p.island, strip, size)
		}
		looks[i] = Look{strip.Material, p.Showing(fits[p.island])}
	}
	return looks
}

func (l *Layout) fit(island int, strip document.TrimStrip, size vec2) Affine {
	low, high := Bounds(l.cornersOf(island))
	across := float64(strip.Size) / (high[1] - low[1])
	along, repeat := across, size[1-AcrossAxis(strip)]
	if length := l.ringLength(island); length > 0 {
		along = max(math.Round(length*across/repeat), 1) * repeat / length
	}
	if strip.Vertical {
		return Affine{mgl64.Mat2FromRows(vec2{0, -across}, vec2{along, 0}), vec2{float64(strip.Start) + across*high[1], -along * low[0]}}
	}
	return Affine{mgl64.Diag2(vec2{along, across}), vec2{-along * low[0], float64(strip.Start) - across*low[1]}}
}

// ringLength returns how far apart the layout has the two sides of the joint that closes a ring, or 0 if none does.
func (l *Layout) ringLength(island int) float64 {
	for i, joints := range l.joints {
		for _, j := range joints {
			apart := l.Pieces[i].Flat(j.line.middle()).Sub(l.Pieces[j.other].Flat(j.line.middle()))
			if l.Pieces[i].island == island && apart[0] > 1 && math.Abs(apart[1]) < 1 {
				return apart[0]
			}
		}
	}
	return 0
}
