// Package scene turns a level into the nodes, meshes, materials and lights that
// 3D file formats hold. Its space is theirs: metres, with Y up, east along +X
// and north along -Z, unless options scale or turn the finished scene. The same level
// and options give the same scene.
package scene

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Scene is a level as a tree of nodes.
type Scene struct {
	Root *Node
	// Warnings name the assets that are missing, and what a scene cannot hold.
	Warnings []string
}

// Node is a layer, a group, an entity, or the look of one.
type Node struct {
	Name string
	// It is scaled, then turned, then moved.
	Translation mgl64.Vec3
	Rotation    mgl64.Quat
	Scale       mgl64.Vec3
	Mesh        *Mesh // nodes that look alike share one
	Light       *Light
	Extras      *Extras
	Children    []*Node

	// hint is added to the name once that is unique. It tells an importer what the node is for.
	hint string
	// static is set if its mesh is a part of the world that may be split into cells.
	static bool
	// scatters is set if its children are scattered things, which may be sorted into cells.
	scatters bool
}

func newNode(name string) *Node {
	return &Node{Name: name, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
}

func (n *Node) add(child *Node) *Node {
	n.Children = append(n.Children, child)
	return child
}

// Walk calls visit for n and all under it, with the transform from each to the
// world, until it returns an error.
func (n *Node) Walk(parent mgl64.Mat4, visit func(*Node, mgl64.Mat4) error) error {
	world := parent.Mul4(mgl64.Translate3D(n.Translation.Elem())).Mul4(n.Rotation.Mat4()).Mul4(mgl64.Scale3D(n.Scale.Elem()))
	err := visit(n, world)
	for i := 0; i < len(n.Children) && err == nil; i++ {
		err = n.Children[i].Walk(world, visit)
	}
	return err
}

// all yields n and all under it, each before its children.
func (n *Node) all(yield func(*Node) bool) { n.each(yield) }

func (n *Node) each(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.each(yield) })
}

// meshes lists those of n and all under it, each once.
func (n *Node) meshes() (list []*Mesh) {
	seen := map[*Mesh]bool{nil: true}
	for n := range n.all {
		if !seen[n.Mesh] {
			seen[n.Mesh] = true
			list = append(list, n.Mesh)
		}
	}
	return list
}

// addUnturned gives n a child that is displaced from it in the level, and does not turn with it.
func (n *Node) addUnturned(name string, by document.Vec3) *Node {
	child := n.add(newNode(name))
	child.Rotation = n.Rotation.Conjugate()
	child.Translation = child.Rotation.Rotate(metres(by))
	return child
}

// Mesh has at least one part.
type Mesh struct {
	Name  string
	Parts []*Part
	// LightmapSize is the side in pixels of the lightmap that its second UVs are laid out for, or 0 if it has none.
	LightmapSize int
	// Bare is set for the mesh of a body or an occluder, whose vertices have only positions.
	Bare bool

	// heightField is set if no part of it lies over another.
	heightField bool
}

// Part is the triangles of a mesh that share a material. It has at least one.
type Part struct {
	Material *Material
	Vertices []Vertex
	// Colors is nil, or runs beside Vertices.
	Colors []document.Color
	// LightmapUVs is nil, or runs beside Vertices.
	LightmapUVs [][2]float32
	// Indices has three for each triangle, counter-clockwise from outside.
	Indices []uint32
}

// Vertex is a corner of triangles. UV runs right and down.
type Vertex struct {
	Pos, Normal [3]float32
	UV          [2]float32
}

// Material shows the product of its picture and its colour.
type Material struct {
	Name    string
	Picture *Picture // or nil
	// Clamp says for U and V whether the picture's edge goes on, instead of the picture again.
	Clamp           [2]bool
	Color           document.Color
	Alpha           asset.AlphaMode
	TwoSided, Unlit bool
	// Surface is a word such as "water", or empty.
	Surface string
}

// Picture is a texture.
type Picture struct {
	Name  string
	Image *image.NRGBA
	// Atlas is set if it holds many tiles or sprites, which mipmaps would mix.
	Atlas bool
}

// Light is a point of light, or a sun that shines along its node's -Z.
type Light struct {
	Sun   bool
	Color document.Color
	// Intensity is in candela, or for a sun in lux, and Range in metres.
	Intensity, Range float64
	// Inner and Outer are the angles from a spot's axis, in radians, at which it starts to fade and ends.
	// They are zero for any other light. A spot shines along its node's -Z.
	Inner, Outer float64
}

// upright turns a direction of the level into one of the scene.
func upright(v document.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0] + 0, v[2] + 0, 0 - v[1]} }

// metres turns a displacement in the level into one in the scene.
func metres(v document.Vec3) mgl64.Vec3 { return upright(v).Mul(1.0 / asset.UnitsPerMetre) }

// inLevel is the inverse of metres.
func inLevel(v mgl64.Vec3) document.Vec3 {
	return document.Vec3{v[0], 0 - v[2], v[1]}.Mul(asset.UnitsPerMetre)
}

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

func widen(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func vertex(pos, normal document.Vec3, uv document.Vec2) Vertex {
	return Vertex{narrow(metres(pos)), narrow(upright(normal)), [2]float32{float32(uv[0]), float32(uv[1])}}
}
