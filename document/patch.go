package document

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxPatchSide is the most rows or columns that a patch may have.
const MaxPatchSide = 255

// Patch is a curved sheet: quadratic Bézier pieces of 3×3 points that share
// their edges. Its parent is what a brush's may be. It faces the side from which
// the next column is a quarter turn counter-clockwise from the next row.
type Patch struct {
	Node
	Rows, Columns int          // odd, and at least 3
	Points        []PatchPoint // row by row
	Material      Path
}

// PatchPoint is one control point of a patch.
type PatchPoint struct {
	Pos Vec3
	UV  Vec2 // in repeats of the material, right and down
}

// Clone implements [Object].
func (p *Patch) Clone() Object { return shallow(p) }

// Check reports why a level would not admit p, or returns nil.
func (p *Patch) Check() error {
	if min(p.Rows, p.Columns) < 3 || max(p.Rows, p.Columns) > MaxPatchSide || p.Rows%2 == 0 || p.Columns%2 == 0 {
		return fmt.Errorf("it has %d×%d points, and each side needs an odd number from 3 to %d", p.Rows, p.Columns, MaxPatchSide)
	}
	if len(p.Points) != p.Rows*p.Columns {
		return fmt.Errorf("it has %d points, and %d×%d needs %d", len(p.Points), p.Rows, p.Columns, p.Rows*p.Columns)
	}
	for _, point := range p.Points {
		if !(max(math.Abs(point.Pos[0]), math.Abs(point.Pos[1]), math.Abs(point.Pos[2])) <= WorldLimit) { // also for NaN
			return errors.New("it reaches past the edge of the world")
		}
	}
	return nil
}

// Bounds returns the box around the control points, which holds the surface.
func (p *Patch) Bounds() Box {
	b := EmptyBox()
	for _, point := range p.Points {
		b = b.Add(point.Pos)
	}
	return b
}

// Moved returns a copy of p displaced by d.
func (p *Patch) Moved(d Vec3) *Patch { return p.Transformed(mgl64.Translate3D(d[0], d[1], d[2])) }

// Transformed returns a copy of p under an affine transform. The material stays
// in place on it, and a mirror does not turn it inside out.
func (p *Patch) Transformed(m mgl64.Mat4) *Patch {
	out := shallow(p)
	out.Points = slices.Clone(p.Points)
	for i, point := range out.Points {
		out.Points[i].Pos = m.Mul4x1(point.Pos.Vec4(1)).Vec3()
	}
	if m.Mat3().Det() < 0 {
		for row := range slices.Chunk(out.Points, p.Columns) {
			slices.Reverse(row)
		}
	}
	return out
}

// PatchMesh is a patch as triangles. The first three lists run in parallel.
type PatchMesh struct {
	Positions []Vec3
	Normals   []Vec3   // of unit length, or zero where the patch has no area
	UVs       []Vec2   // in repeats of the material
	Triangles [][3]int // counter-clockwise from the front
}

// Mesh cuts each piece of p into subdivisions × subdivisions quads, from 1 to 64.
func (p *Patch) Mesh(subdivisions int) PatchMesh {
	n := min(max(subdivisions, 1), 64)
	rows, columns := p.Rows/2*n+1, p.Columns/2*n+1
	var m PatchMesh
	for r := range rows {
		for c := range columns {
			s, t := float64(r)/float64(n), float64(c)/float64(n)
			point, normal := p.at(s, t)
			if normal == (Vec3{}) { // a pole: the surface just beside it tells the way
				_, normal = p.at(s+math.Copysign(1e-3, 0.5-s), t+math.Copysign(1e-3, 0.5-t))
			}
			m.Positions = append(m.Positions, point.Pos)
			m.Normals = append(m.Normals, normal)
			m.UVs = append(m.UVs, point.UV)
			if i := r*columns + c; r+1 < rows && c+1 < columns {
				m.Triangles = append(m.Triangles, [3]int{i, i + columns, i + 1}, [3]int{i + 1, i + columns, i + columns + 1})
			}
		}
	}
	return m
}

// at evaluates the surface s pieces down the rows and t pieces along the columns.
func (p *Patch) at(s, t float64) (point PatchPoint, normal Vec3) {
	row, rowWeight, rowSlope := bezier(s, p.Rows)
	column, columnWeight, columnSlope := bezier(t, p.Columns)
	origin := p.Points[row*p.Columns+column].Pos // keeps rounding out of the slopes
	var alongRows, alongColumns Vec3
	for i := range 3 {
		for j := range 3 {
			control, weight := p.Points[(row+i)*p.Columns+column+j], rowWeight[i]*columnWeight[j]
			point.Pos, point.UV = point.Pos.Add(control.Pos.Mul(weight)), point.UV.Add(control.UV.Mul(weight))
			alongRows = alongRows.Add(control.Pos.Sub(origin).Mul(rowSlope[i] * columnWeight[j]))
			alongColumns = alongColumns.Add(control.Pos.Sub(origin).Mul(rowWeight[i] * columnSlope[j]))
		}
	}
	if n := alongRows.Cross(alongColumns); n.Len() > 1e-9 {
		normal = n.Normalize()
	}
	return point, normal
}

// bezier returns the first of the three control points that shape a side at t
// pieces along it, with their weights and the derivatives of those.
func bezier(t float64, points int) (first int, weight, slope [3]float64) {
	piece := min(int(t), points/2-1)
	t -= float64(piece)
	return 2 * piece, [3]float64{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}, [3]float64{2*t - 2, 2 - 4*t, 2 * t}
}
