// Package mesh gathers the triangles that a format's reader finds into a model,
// and holds every format to the same space and limits.
package mesh

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// The limits of a model.
const (
	MaxVertices  = 4_000_000
	MaxTriangles = 2_000_000
	MaxParts     = 4096
	// maxNumber bounds positions and texture coordinates.
	maxNumber = 1e9
)

// White is the colour that changes nothing.
var White = document.Color{R: 255, G: 255, B: 255, A: 255}

// Corner is a vertex in the file's space: metres, Y up, the front along +Z.
type Corner struct {
	Pos    mgl64.Vec3
	Normal mgl64.Vec3 // of any length; with none, the triangle's own is used
	UV     mgl64.Vec2 // from the top left
	Color  document.Color
}

// Builder gathers triangles. The zero Builder is ready.
type Builder struct {
	parts               []part
	triangles, vertices int
}

type part struct {
	asset.Part
	known map[asset.Vertex]uint32
}

// AddPart starts a part with a material's look, and returns its number.
func (b *Builder) AddPart(look asset.Part) (int, error) {
	if len(b.parts) == MaxParts {
		return 0, fmt.Errorf("the model uses more than %d materials", MaxParts)
	}
	b.parts = append(b.parts, part{look, map[asset.Vertex]uint32{}})
	return len(b.parts) - 1, nil
}

// Look returns a part, whose material may still be changed.
func (b *Builder) Look(part int) *asset.Part { return &b.parts[part].Part }

// Reserve counts n triangles that are about to be added against the limit.
func (b *Builder) Reserve(n int) error {
	if n > MaxTriangles-b.triangles {
		return fmt.Errorf("the model has more than %d million triangles", MaxTriangles/1_000_000)
	}
	b.triangles += n
	return nil
}

// Add adds a reserved triangle, counter-clockwise from outside. One with no area
// shows nothing and is left out.
func (b *Builder) Add(part int, corners [3]Corner) error {
	for _, c := range corners {
		for _, n := range [...]float64{c.Pos[0], c.Pos[1], c.Pos[2], c.UV[0], c.UV[1]} {
			if !(math.Abs(n) <= maxNumber) {
				return fmt.Errorf("a vertex has the coordinate %g, and the most is %g", n, maxNumber)
			}
		}
	}
	flat, ok := unit(corners[1].Pos.Sub(corners[0].Pos).Cross(corners[2].Pos.Sub(corners[0].Pos)))
	if !ok {
		return nil
	}
	p := &b.parts[part]
	for _, c := range corners {
		normal, ok := unit(c.Normal)
		if !ok {
			normal = flat
		}
		v := asset.Vertex{
			Pos: upright(c.Pos.Mul(asset.UnitsPerMetre)), Normal: upright(normal),
			UV: mgl32.Vec2{float32(c.UV[0]), float32(c.UV[1])}, Color: c.Color,
		}
		i, ok := p.known[v]
		if !ok {
			b.vertices++
			if b.vertices > MaxVertices {
				return ErrVertices
			}
			i = uint32(len(p.Vertices))
			p.Vertices, p.known[v] = append(p.Vertices, v), i
		}
		p.Indices = append(p.Indices, i)
	}
	return nil
}

// ErrVertices says that a model is past [MaxVertices].
var ErrVertices = fmt.Errorf("the model has more than %d million vertices", MaxVertices/1_000_000)

func unit(v mgl64.Vec3) (mgl64.Vec3, bool) {
	length := v.Len()
	return v.Mul(1 / length), length > 1e-100 && length < 1e100
}

// upright turns the file's up to Z and its front to the east.
func upright(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[2]), float32(v[0]), float32(v[1])} }

// Model returns the parts that have triangles.
func (b *Builder) Model(warnings []string) (*asset.Model, error) {
	m := &asset.Model{Bounds: document.EmptyBox(), Warnings: warnings}
	for _, p := range b.parts {
		if len(p.Indices) > 0 {
			m.Parts = append(m.Parts, p.Part)
		}
		for _, v := range p.Vertices {
			m.Bounds = m.Bounds.Add(document.Vec3{float64(v.Pos[0]), float64(v.Pos[1]), float64(v.Pos[2])})
		}
	}
	if len(m.Parts) == 0 {
		return nil, errors.New("the model has no triangles")
	}
	return m, nil
}

// Byte turns a share from 0 to 1 into a colour's channel.
func Byte(share float64) uint8 {
	if !(share > 0) {
		return 0
	}
	return uint8(min(share, 1)*255 + 0.5)
}
