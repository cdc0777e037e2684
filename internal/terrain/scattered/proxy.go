package scattered

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// proxyWorth is the number of triangles above which a model is worth a proxy.
const proxyWorth = 24

// Proxy returns a spindle of at most sixteen triangles with about the outline of a model, to stand for it
// where it is only some pixels high. Its colour is that of the model's largest part, which colorOf gives.
// It is nil for a model that is hardly more than that.
func Proxy(m *asset.Model, colorOf func(part int) document.Color) *asset.Model {
	triangles, largest, largestArea := 0, 0, float32(0)
	for i, part := range m.Parts {
		triangles += len(part.Indices) / 3
		if area := areaOf(part); area > largestArea {
			largest, largestArea = i, area
		}
	}
	if triangles <= proxyWorth {
		return nil
	}
	middle := m.Bounds.Center()
	axis := mgl32.Vec2{float32(middle[0]), float32(middle[1])}
	radius, low, high := bulge(m, axis)
	part := asset.Part{Color: colorOf(largest)}
	add := func(across mgl32.Vec2, z, up float32) {
		part.Vertices = append(part.Vertices, asset.Vertex{
			Pos: axis.Add(across.Mul(radius)).Vec3(z), Normal: across.Vec3(up).Normalize(), Color: document.Color{R: 255, G: 255, B: 255, A: 255},
		})
	}
	add(mgl32.Vec2{}, float32(m.Bounds.Min[2]), -1)
	add(mgl32.Vec2{}, float32(m.Bounds.Max[2]), 1)
	for i, across := range [4]mgl32.Vec2{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		add(across, low, 0.2)
		add(across.Mul(0.85), high, 0.6)
		here, next := uint32(2+2*i), uint32(2+2*((i+1)%4))
		part.Indices = append(part.Indices, 0, next, here, here, next, next+1, here, next+1, here+1, here+1, next+1, 1)
	}
	return &asset.Model{Parts: []asset.Part{part}, Bounds: m.Bounds}
}

func areaOf(part asset.Part) (area float32) {
	for i := 0; i < len(part.Indices); i += 3 {
		a, b, c := part.Vertices[part.Indices[i]].Pos, part.Vertices[part.Indices[i+1]].Pos, part.Vertices[part.Indices[i+2]].Pos
		area += b.Sub(a).Cross(c.Sub(a)).Len() / 2
	}
	return area
}

// bulge returns how far a model reaches from an upright axis, and the heights between which it is nearly that wide.
func bulge(m *asset.Model, axis mgl32.Vec2) (radius, low, high float32) {
	for _, part := range m.Parts {
		for _, v := range part.Vertices {
			radius = max(radius, v.Pos.Vec2().Sub(axis).Len())
		}
	}
	low, high = math.MaxFloat32, -math.MaxFloat32
	for _, part := range m.Parts {
		for _, v := range part.Vertices {
			if v.Pos.Vec2().Sub(axis).Len() >= 0.6*radius {
				low, high = min(low, v.Pos[2]), max(high, v.Pos[2])
			}
		}
	}
	return radius, low, high
}
