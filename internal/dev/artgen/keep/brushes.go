package keep

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
)

// material is what a brush is made of: pictures of the keep's own, or built-in ones.
type material struct {
	sides, top string // the top is like the sides unless it is given
	// fit stretches the picture once over each face.
	fit document.Vec2
}

const builtin = document.BuiltinPrefix + "art/materials/"

var (
	wall    = material{sides: "wall"}
	rampart = material{sides: "wall", top: builtin + "flagstone"}
	trim    = material{sides: "trim"}
	terrace = material{sides: "trim", top: builtin + "flagstone"}
	footing = material{sides: "footing"}
	slate   = material{sides: "slate"}
	rock    = material{sides: "rock"}
	lawn    = material{sides: "rock", top: "grass"}
	boards  = material{sides: "boards"}
	water   = material{sides: "water"}
	embers  = material{sides: "embers"}
	glass   = material{sides: "glass"}
	tiles   = material{sides: builtin + "roof"}
	planks  = material{sides: builtin + "planks"}
	metal   = material{sides: builtin + "metal"}
	crate   = material{sides: builtin + "crate", fit: document.Vec2{64, 64}}
	door    = material{sides: "door", fit: document.Vec2{80, 104}}
	banner  = material{sides: "banner", fit: document.Vec2{32, 80}}
)

// brushes adds solids that are measured from the cursor.
func (s cursor) brushes(name string, of material, solids []document.Solid, err error) {
	for _, shape := range solids {
		if err == nil {
			shape, err = s.textured(shape, of)
		}
		if err == nil {
			s.add(&document.Brush{Node: s.node(name), Solid: shape, Surface: s.surface})
		}
	}
	if err != nil {
		s.fail(fmt.Errorf("%s: %w", name, err))
	}
}

// textured puts a solid in its place, with each face's material upright on it.
func (s cursor) textured(shape document.Solid, of material) (document.Solid, error) {
	shape, err := solid.Transform(shape, s.place(), false)
	faces := slices.Clone(shape.Faces())
	for i := range faces {
		f, picture := &faces[i], of.sides
		if normal, _ := f.Plane(); normal[2] > 0.9 && of.top != "" {
			picture = of.top
		}
		f.Material, f.Mapping = s.art.Resolve(picture+".png"), solid.FaceAligned(*f)
		if of.fit != (document.Vec2{}) {
			f.Mapping = solid.Fit(f.Mapping, shape.Polygon(i), of.fit, document.Vec2{1, 1})
		}
		m := &f.Mapping
		for _, numbers := range [][]float64{m.U[:], m.V[:], m.Offset[:], m.Scale[:]} {
			for j, n := range numbers { // so that the file is the same on every machine
				numbers[j] = math.Floor(n*1e4+0.51) / 1e4
			}
		}
	}
	if err != nil {
		return shape, err
	}
	return document.NewSolid(faces)
}

func box(x0, y0, z0, x1, y1, z1 float64) document.Box {
	return document.EmptyBox().Add(vec{x0, y0, z0}).Add(vec{x1, y1, z1})
}

// box adds a block, less the holes.
func (s cursor) box(name string, of material, b document.Box, holes ...document.Box) {
	var all []document.Solid
	for _, b := range append([]document.Box{b}, holes...) {
		shape, err := document.NewBox(b, "")
		if err != nil {
			s.brushes(name, of, nil, err)
			return
		}
		all = append(all, shape)
	}
	pieces, err := solid.Subtract(all[0], all[1:]...)
	s.brushes(name, of, pieces, err)
}

func (s cursor) hull(name string, of material, points ...vec) {
	shape, err := solid.Hull(points)
	s.brushes(name, of, []document.Solid{shape}, err)
}

func (s cursor) shape(name string, of material, spec solid.Spec) {
	solids, err := solid.Build(spec)
	s.brushes(name, of, solids, err)
}

const sides = 12

// corner returns a corner of a round shape, which is on the grid if r is a multiple of 4.
// Side 0 runs from corner 0 to corner 1, and faces south.
func corner(i int, r, z float64) vec {
	p := []document.Vec2{{-0.25, -1}, {0.25, -1}, {0.75, -0.75}}[i%3].Mul(r)
	for range i / 3 {
		p = document.Vec2{-p[1], p[0]}
	}
	return p.Vec3(z)
}

// round adds a cylinder or a cone, from pairs of radius and height.
func (s cursor) round(name string, of material, profile ...float64) {
	var points []vec
	for ring := range slices.Chunk(profile, 2) {
		for i := range sides {
			points = append(points, corner(i, ring[0], ring[1]))
		}
	}
	s.hull(name, of, points...)
}

// ring adds some sides of a round wall.
func (s cursor) ring(name string, of material, inner, outer, z0, z1 float64, which ...int) {
	for _, side := range which {
		var points []vec
		for i := range 8 {
			points = append(points, corner(side+i&1, []float64{inner, outer}[i>>1&1], []float64{z0, z1}[i>>2]))
		}
		s.hull(name, of, points...)
	}
}

var everySide = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}

// opening is a round-headed way through a wall that runs from west to east. It
// stands on the cursor, and is measured without its frame.
type opening struct{ width, height, depth, frame float64 }

// hole returns what the wall must lack for an opening at x, z whose middle is at y.
func (o opening) hole(x, y, z float64) document.Box {
	half := o.width/2 + o.frame
	return box(x-half, y-o.depth/2, z, x+half, y+o.depth/2, z+o.height+o.frame)
}

const archSegments = 6

// arch adds the frame of an opening, and the corners of the wall above it if it is in one.
func (s cursor) arch(o opening, inWall bool) {
	const proud = 4
	head := o.hole(0, 0, 0)
	head.Min[2] = o.height - o.width/2
	spec := solid.Spec{
		Shape: solid.Arch, Bounds: head, Direction: solid.North, Segments: archSegments, Thickness: o.frame, FillCorners: true,
	}
	if solids, err := solid.Build(spec); inWall {
		s.brushes("Spandrel", wall, solids[min(archSegments, len(solids)):], err)
	}
	spec.FillCorners = false
	spec.Bounds.Min[1] = head.Min[1] - proud
	spec.Bounds.Max[1] = head.Max[1] + proud
	s.shape("Arch", trim, spec)
	for _, side := range []float64{-1, 1} {
		s.box("Jamb", trim, box(side*o.width/2, spec.Bounds.Min[1], 0, side*head.Max[0], spec.Bounds.Max[1], head.Min[2]))
	}
}

// battlements adds a parapet from x0 to x1, whose outer face looks south.
func (s cursor) battlements(x0, x1 float64) {
	s = s.group("Battlements")
	s.box("Parapet", wall, box(x0, 0, 0, x1, 12, 20))
	const pitch = 48
	count := math.Floor((x1 - x0) / pitch)
	for i := range int(count) {
		x := (x0+x1)/2 + (float64(i)-(count-1)/2)*pitch
		s.box("Merlon", trim, box(x-14, 0, 20, x+14, 12, 40))
	}
}

// spire roofs a round tower of a radius, whose top is the cursor.
func (s cursor) spire(r, height float64) {
	s.round("Eaves", slate, r+16, 0, r-8, 24)
	s.round("Spire", slate, r-8, 24, 0, height)
}

// slits adds lit windows on some of the quarters of a round tower.
func (s cursor) slits(r float64, facings ...float64) {
	for _, facing := range facings {
		s := s.turned(facing).at(0, -r, 0)
		s.box("Sill", trim, box(-8, -3, -4, 8, 0, 0))
		s.of(document.GlowSurface, 255).hull("Window", material{sides: "lamplight"},
			vec{-4, -1, 0}, vec{4, -1, 0}, vec{-4, -1, 20}, vec{4, -1, 20}, vec{0, -1, 26},
			vec{-4, 0, 0}, vec{4, 0, 0}, vec{-4, 0, 20}, vec{4, 0, 20}, vec{0, 0, 26})
	}
}

const firelight = 0xff9440

func (s cursor) brazier(more ...document.Field) {
	s = s.group("Brazier")
	s.round("Foot", footing, 12, 0, 4, 24)
	s.round("Bowl", metal, 4, 24, 16, 36)
	s.of(document.GlowSurface, 255).round("Coals", embers, 12, 36, 8, 40)
	s.at(0, 0, 38).prop("Fire", "flame.glb", 1)
	s.at(0, 0, 76).light("Firelight", firelight, 1.1, 224, more...)
}

// torch hangs one on a wall that looks south.
func (s cursor) torch() {
	s = s.group("Torch").turned(-90)
	s.prop("Sconce", "torch.glb", 1)
	s.at(24, 0, 24).light("Torchlight", firelight, 0.9, 160)
}

// banner hangs one down from the cursor, on a wall that looks south.
func (s cursor) banner(scale float64) {
	s = s.group("Banner")
	s.box("Rod", boards, box(-20*scale, -5, 0, 20*scale, 0, 3))
	s.of(document.CutOutSurface, 255).box("Cloth", banner, box(-16*scale, -2, -80*scale, 16*scale, -1.875, 0))
}
