package pix

import (
	"image"
	"strings"

	"fio-editor/internal/content/starter/kit"
)

// If returns a when the condition holds, and otherwise b.
func If[T any](condition bool, a, b T) T {
	if condition {
		return a
	}
	return b
}

// Mod is the remainder that is never negative.
func Mod(a, n int) int { return (a%n + n) % n }

// Abs returns the size of n.
func Abs(n int) int { return max(n, -n) }

// Tone returns the ink at a step of a ramp, or that at its nearer end.
func Tone(ramp string, step int) byte { return ramp[min(max(step, 0), len(ramp)-1)] }

// Darker returns the next darker ink.
func Darker(ink byte) byte {
	return swap(ink, "KABCD23456FGHIabcdefghijlwnopqrstuxyzvV", "k2ABC12345EFGHkabcdeKghijlmnoparstcxZzv")
}

func swap(ink byte, from, to string) byte {
	if i := strings.IndexByte(from, ink); i >= 0 {
		return to[i]
	}
	return ink
}

// Noise returns smooth noise from 0 to 255 with bumps of the given size. It
// repeats after period, a multiple of size, both ways.
func Noise(x, y, size, period, seed int) int {
	x, y = Mod(x, period), Mod(y, period)
	knot := func(dx, dy int) int {
		return kit.Hash((x/size+dx)%(period/size), (y/size+dy)%(period/size), seed) % 256
	}
	u, v := Ease(x%size, size), Ease(y%size, size)
	return Mix(Mix(knot(0, 0), knot(1, 0), u), Mix(knot(0, 1), knot(1, 1), u), v)
}

// Ease maps the middle of pixel i of n onto an S-curve from 0 to 256.
func Ease(i, n int) int {
	t := min(max((2*i+1)*128/n, 0), 256)
	return t * t * (768 - 2*t) >> 16
}

// Mix goes from a to b as t goes from 0 to 256.
func Mix(a, b, t int) int { return (a*(256-t) + b*t) / 256 }

// Facet is the part of a stone that a pixel shows.
type Facet int

// The facets, from dark to light, so that they index a ramp.
const (
	Joint Facet = iota
	Underside
	Face
	Crown
)

// Stones is a pavement that repeats both ways.
type Stones struct {
	Period  int
	Centers []image.Point
}

// Cobbles is a pavement of one tile.
func Cobbles() Stones {
	return Stones{kit.Unit, []image.Point{{2, 2}, {8, 1}, {13, 4}, {6, 7}, {0, 9}, {11, 10}, {5, 13}, {14, 14}}}
}

// Center returns the middle of the stone that holds a pixel.
func (s Stones) Center(x, y int) image.Point {
	var best image.Point
	least := 1 << 30
	for _, c := range s.Centers {
		half := s.Period / 2
		dx, dy := Mod(c.X-x+half, s.Period)-half, Mod(c.Y-y+half, s.Period)-half
		if d := 3*dx*dx + 4*dy*dy; d < least {
			best, least = image.Pt(x+dx, y+dy), d
		}
	}
	return best
}

// Facet returns what a pixel shows when the light comes from the top left.
func (s Stones) Facet(x, y int) Facet {
	joint := func(x, y int) bool { c := s.Center(x, y); return c != s.Center(x+1, y) || c != s.Center(x, y+1) }
	switch {
	case joint(x, y):
		return Joint
	case joint(x, y+1):
		return Underside
	case joint(x, y-1):
		return Crown
	}
	return Face
}

// Depth returns how many pixels x, y lies inside a shape, up to limit; 0 is outside.
func Depth(inside func(x, y int) bool, x, y, limit int) int {
	least := limit * limit
	for dy := -limit; dy <= limit; dy++ {
		for dx := -limit; dx <= limit; dx++ {
			if d := dx*dx + dy*dy; d < least && !inside(x+dx, y+dy) {
				least = d
			}
		}
	}
	depth := 0
	for depth*depth < least {
		depth++
	}
	return depth
}

// Beneath returns how many pixels x, y lies below the nearest that is in a shape,
// looking straight up; 0 is in it, and limit is that far or farther.
func Beneath(inside func(x, y int) bool, x, y, limit int) int {
	n := 0
	for n < limit && !inside(x, y-n) {
		n++
	}
	return n
}
