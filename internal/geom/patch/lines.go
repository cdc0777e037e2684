package patch

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
)

// Lines names one of the two ways through the control points of a patch.
type Lines uint8

// The two ways.
const (
	Rows Lines = iota
	Columns
)

func (l Lines) String() string { return [...]string{"rows", "columns"}[l] }

// Count returns how many rows or columns a patch has.
func (l Lines) Count(p *document.Patch) int { return [...]int{p.Rows, p.Columns}[l] }

// Through returns the row or column that the point with an index lies in.
func (l Lines) Through(p *document.Patch, point int) int {
	return [...]int{point / p.Columns, point % p.Columns}[l]
}

// line is the points of one row or column.
type line = []document.PatchPoint

// of returns copies of the rows or the columns.
func (l Lines) of(p *document.Patch) []line {
	lines := make([]line, l.Count(p))
	for i, point := range p.Points {
		lines[l.Through(p, i)] = append(lines[l.Through(p, i)], point)
	}
	return lines
}

// into returns a copy of p with other rows or columns.
func (l Lines) into(p *document.Patch, lines []line) *document.Patch {
	p = document.Copy(p)
	p.Rows, p.Columns = len(lines), len(lines[0])
	p.Points = slices.Concat(lines...)
	if l == Columns {
		return Rows.into(p, Columns.of(p))
	}
	return p
}

// blend returns the line that is a share of the way from a to b.
func blend(a, b line, share float64) line {
	out := make(line, len(a))
	for i := range out {
		uv := a[i].UV.Add(b[i].UV.Sub(a[i].UV).Mul(share))
		out[i].Pos = rounded(a[i].Pos.Add(b[i].Pos.Sub(a[i].Pos).Mul(share)))
		out[i].UV = document.Vec2{round(uv[0]), round(uv[1])}
	}
	return out
}

// gap returns the greatest distance between the matching points of two lines.
func gap(a, b line) (most float64) {
	for i := range a {
		most = max(most, a[i].Pos.Sub(b[i].Pos).Len())
	}
	return most
}

// Anywhere leaves the place of an [Insert] or a [Remove] to them.
const Anywhere = -1

// Insert adds two rows or columns, and keeps the shape and the material as they are.
// It halves the piece that holds the one with an index, or else the longest piece.
func Insert(p *document.Patch, l Lines, near int) (*document.Patch, error) {
	lines := l.of(p)
	if len(lines)+2 > document.MaxPatchSide {
		return nil, fmt.Errorf("a patch has at most %d %v", document.MaxPatchSide, l)
	}
	first := min(near/2*2, len(lines)-3)
	if near == Anywhere {
		first = cheapest(len(lines)-2, func(i int) float64 { return -gap(lines[i], lines[i+1]) - gap(lines[i+1], lines[i+2]) })
	}
	before, after := blend(lines[first], lines[first+1], 0.5), blend(lines[first+1], lines[first+2], 0.5)
	return l.into(p, slices.Replace(lines, first+1, first+2, before, blend(before, after, 0.5), after)), nil
}

// Remove takes away two rows or columns, by joining two pieces: those that meet at the one
// with an index or next to it, or else those whose joining changes the shape least. It undoes an [Insert].
func Remove(p *document.Patch, l Lines, near int) (*document.Patch, error) {
	lines := l.of(p)
	if len(lines) <= 3 {
		return nil, fmt.Errorf("a patch needs at least 3 %v", l)
	}
	// The joined piece still passes through the line at which the two met.
	joined := func(i int) line { return blend(blend(lines[i], lines[i+4], 0.5), lines[i+2], 2) }
	first := min(max(near/2*2-2, 0), len(lines)-5)
	if near == Anywhere {
		first = cheapest(len(lines)-4, func(i int) float64 {
			control := joined(i)
			return gap(blend(lines[i], control, 0.5), lines[i+1]) + gap(blend(control, lines[i+4], 0.5), lines[i+3])
		})
	}
	return l.into(p, slices.Replace(lines, first+1, first+4, joined(first))), nil
}

// cheapest returns the first even number below a limit that has the least cost.
func cheapest(limit int, cost func(int) float64) (best int) {
	least := math.Inf(1)
	for i := 0; i < limit; i += 2 {
		if c := cost(i); c < least {
			best, least = i, c
		}
	}
	return best
}

// Flipped returns a patch that faces the other way. Its material stays in place.
func Flipped(p *document.Patch) *document.Patch {
	columns := Columns.of(p)
	slices.Reverse(columns)
	return Columns.into(p, columns)
}
