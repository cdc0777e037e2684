package collide

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/foreign"
)

// Body is volumes that move as one.
type Body struct {
	Parts []Convex
	// Offset is how far it is from where its parts were made.
	Offset Vec3
	// Owner is a number by which its maker knows it.
	Owner int
	// Dynamic is set if it may come, go or move while its level stays the same.
	Dynamic bool

	mesh *Mesh // nil unless it has that in place of Parts
	rest Box
}

// NewBody returns the body of at least one part.
func NewBody(parts []Convex) *Body {
	b := &Body{Parts: parts, rest: document.EmptyBox()}
	for i := range parts {
		b.rest = b.rest.Union(parts[i].Bounds)
	}
	return b
}

// Bounds returns the box around b, where it is now.
func (b *Body) Bounds() Box { return boxes.Moved(b.rest, b.Offset) }

// Overlaps reports whether a box reaches into any part, whatever its contents.
func (b *Body) Overlaps(box Box) bool {
	if !boxes.Meet(b.Bounds(), box) {
		return false
	}
	center, half := box.Center().Sub(b.Offset), box.Size().Mul(0.5)
	if b.mesh != nil {
		near := b.mesh.gather(nil, &box, new(b.Offset.Mul(-1)), b)
		return slices.ContainsFunc(near, func(p placed) bool { return p.convex.overlaps(center, half) })
	}
	for i := range b.Parts {
		if b.Parts[i].overlaps(center, half) {
			return true
		}
	}
	return false
}

// PatchSubdivisions is how finely a patch is cut for collision.
const PatchSubdivisions = 3

// ContentsOf returns what a brush or a patch is filled with, and 0 for other objects.
func ContentsOf(o document.Object) (contents Contents) {
	switch o := o.(type) {
	case *document.Brush:
		contents = Solid
		for _, face := range o.Solid.Faces() {
			c := cmp.Or(statedContents(face), materialContents(o.Surface, face.Material))
			contents = contents&c&Solid | (contents|c)&^Solid // one face that is not solid opens the brush
		}
	case *document.Patch:
		contents = materialContents(document.Surface{}, o.Material)
	}
	return contents
}

// PartsOf returns the volumes of a brush or a patch, and nil for other objects
// and for hidden ones.
func (f Frame) PartsOf(o document.Object) (parts []Convex) {
	if o.Head().Hidden {
		return nil
	}
	switch o := o.(type) {
	case *document.Brush:
		faces := make([][]Vec3, len(o.Solid.Faces()))
		for i := range faces {
			for _, p := range o.Solid.Polygon(i) {
				faces[i] = append(faces[i], f.FromWorld(p))
			}
		}
		parts = append(parts, NewConvex(faces, ContentsOf(o)))
	case *document.Patch:
		mesh, contents := o.Mesh(PatchSubdivisions), ContentsOf(o)
		for _, t := range mesh.Triangles {
			corner := func(i int) Vec3 { return f.FromWorld(mesh.Positions[t[i]]) }
			parts = append(parts, NewConvex([][]Vec3{{corner(0), corner(1), corner(2)}}, contents))
		}
	}
	return parts
}

// statedContents returns what a face says of its brush, whatever its material.
func statedContents(face document.Face) Contents {
	switch foreign.FillingOf(face) {
	case foreign.HarmfulLiquid:
		return Water | Hazard
	case foreign.Water:
		return Water
	case foreign.Ladder:
		return Solid | Ladder
	case foreign.NotStated:
	}
	return 0
}

func materialContents(s document.Surface, material document.Path) Contents {
	name := strings.ToLower(material.Base())
	name = strings.TrimSuffix(name, path.Ext(name))
	switch s.KindOf(material) {
	case document.TriggerSurface, document.FogSurface:
		return 0
	case document.WaterSurface:
		if strings.Contains(name, "lava") || strings.Contains(name, "slime") {
			return Water | Hazard
		}
		return Water
	}
	switch name {
	case "monsterclip", "botclip", "nodrawnonsolid", "donotenter", "clusterportal", "antiportal", "lightgrid":
		return 0
	}
	if strings.Contains(name, "ladder") {
		return Solid | Ladder
	}
	return Solid
}

// NamedContents returns what the name of a tile's class, a value, a layer or a
// shape's class asks for, or 0.
func NamedContents(name string) Contents {
	switch strings.TrimSuffix(strings.ToLower(name), "s") {
	case "solid", "collision", "collider":
		return Solid
	case "oneway", "one_way", "one-way":
		return OneWay
	case "ladder", "func_ladder":
		return Ladder
	case "water", "func_water":
		return Water
	case "hazard", "spike", "lava":
		return Hazard
	}
	return 0
}
