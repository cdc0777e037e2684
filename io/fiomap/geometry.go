package fiomap

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/io/internal/input"
)

const (
	textureFolder  = "assets/textures"
	defaultTexture = "default.png"
	// maxPlanes bounds the work of building one brush, which grows faster than its planes.
	maxPlanes = 1024
)

var usualImageSize = image.Pt(128, 128)

// tags names the sides of a box, with their normals in Fio's space.
var tags = [...]struct {
	name   string
	normal document.Vec3
}{
	{"east", document.Vec3{1, 0, 0}}, {"west", document.Vec3{-1, 0, 0}}, {"top", document.Vec3{0, 1, 0}},
	{"down", document.Vec3{0, -1, 0}}, {"north", document.Vec3{0, 0, 1}}, {"south", document.Vec3{0, 0, -1}},
}

// side is a plane of a brush and how its texture lies on it, in Fio's space.
type side struct {
	normal       document.Vec3
	distance     float64 // from the world's origin
	texture      string
	u, v         document.Vec3
	scale, shift document.Vec2 // in repeats; a zero scale is not set
	angle        float64
	natural      bool
}

// basis returns the usual axes of a texture on a plane.
func basis(normal document.Vec3) (u, v document.Vec3) {
	switch x, y, z := math.Abs(normal[0]), math.Abs(normal[1]), math.Abs(normal[2]); {
	case y >= x && y >= z:
		return document.Vec3{1, 0, 0}, document.Vec3{0, 0, -1}
	case x >= z:
		return document.Vec3{0, 0, 1}, document.Vec3{0, 1, 0}
	}
	return document.Vec3{1, 0, 0}, document.Vec3{0, 1, 0}
}

// dictionaries holds what a brush says of its faces by their tags.
type dictionaries struct{ textures, scales, shifts, angles, naturals *record }

// over returns s with what the dictionaries say of a tag, but for its texture.
func (d dictionaries) over(s side, tag string) side {
	s.scale = d.scales.pair(tag, s.scale)
	s.shift = d.shifts.pair(tag, s.shift)
	s.angle = d.angles.number(tag, s.angle)
	s.natural = d.naturals.flag(tag, false) || s.natural
	return s
}

func (d dictionaries) box(pos, size document.Vec3) (sides []side) {
	for i, tag := range tags {
		s := side{normal: tag.normal, distance: tag.normal.Dot(pos) + math.Abs(size[i/2])/2, texture: d.textures.text(tag.name, "")}
		s.u, s.v = basis(s.normal)
		if s.normal[0] != 0 {
			s.u, s.v = document.Vec3{0, 1, 0}, document.Vec3{0, 0, -1}
		}
		sides = append(sides, d.over(s, tag.name))
	}
	return sides
}

func (r *reader) planes(planes []document.Value, d dictionaries, pos document.Vec3) (sides []side) {
	for _, v := range planes {
		p := r.record(v.Record)
		s := side{normal: p.vector("n", document.Vec3{}), distance: p.number("d", 0), texture: p.text("texture", "")}
		if r.version >= 5 {
			s.distance += s.normal.Dot(pos)
		}
		s.normal, s.distance = s.normal.Normalize(), s.distance/s.normal.Len()
		s.u, s.v = basis(s.normal)
		s.u, s.v = p.vector("uv_u", s.u), p.vector("uv_v", s.v)
		s.scale, s.shift = p.pair("uv_scale", s.scale), p.pair("uv_shift", s.shift)
		s.angle, s.natural = p.number("uv_angle", 0), p.flag("uv_natural", false)
		if tag := p.text("face", ""); tag != "" && r.version < 4 {
			s = d.over(s, tag)
		}
		sides = append(sides, s)
	}
	return sides
}

// shape takes the keys that give a brush its planes, and returns those with their bare solid.
func (r *reader) shape(b *record) ([]side, document.Solid, error) {
	d := dictionaries{b.child("textures"), b.child("uv_scale"), b.child("uv_shift"), b.child("uv_angle"), b.child("uv_natural")}
	pos, size := b.vector("pos", document.Vec3{}), b.vector("size", document.Vec3{})
	home := b.vector("original_pos", pos) // where it stood before play moved it
	if planes := b.child("geometry").list("planes"); len(planes) > 0 {
		sides := r.planes(planes, d, pos)
		solid, err := untexturedSolid(sides, pos)
		if err == nil {
			return sides, solid, nil
		}
		r.c.Warnf("the planes of the brush are not used, but its box: %v", err)
	}
	sides := d.box(home, size)
	solid, err := untexturedSolid(sides, home)
	return sides, solid, err
}

// points returns three points of the plane, in the editor's space, near a point of Fio's.
func (s side) points(near document.Vec3) [3]document.Vec3 {
	const reach = 64
	n := zUp(s.normal)
	p := zUp(near.Sub(s.normal.Mul(s.normal.Dot(near)))).Add(n.Mul(s.distance))
	u := n.Cross(document.DefaultMapping(n).V).Normalize()
	return [3]document.Vec3{p, p.Add(u.Mul(reach)), p.Add(n.Cross(u).Mul(reach))}
}

// untexturedSolid returns a solid whose faces have no material, and the index of their side as their rotation.
func untexturedSolid(sides []side, near document.Vec3) (document.Solid, error) {
	if len(sides) > maxPlanes {
		return document.Solid{}, fmt.Errorf("it has %d planes, and %d is the most", len(sides), maxPlanes)
	}
	faces := make([]document.Face, len(sides))
	for i, s := range sides {
		faces[i] = document.Face{Points: s.points(near), Mapping: document.DefaultMapping(zUp(s.normal))}
		faces[i].Mapping.Rotation = float64(i)
	}
	return document.NewSolid(faces)
}

// applyTextures lays the textures on a bare solid. On a flat brush the default one is left off.
func (r *reader) applyTextures(solid document.Solid, sides []side, tiling, flat bool) (document.Solid, error) {
	faces := slices.Clone(solid.Faces())
	for i := range faces {
		f := &faces[i]
		s := sides[int(f.Mapping.Rotation)]
		f.Mapping.Rotation = 0
		if texture := cmp.Or(s.texture, defaultTexture); !flat || texture != defaultTexture {
			f.Material = r.asset(textureFolder, texture)
			s.natural = s.natural || tiling && s.scale == document.Vec2{}
			if m, ok := s.mapping(solid.Polygon(i), r.imageSize(f.Material)); ok {
				f.Mapping = m
			}
		}
	}
	return document.NewSolid(faces)
}

// mapping converts Fio's texture coordinates, which run from 0 to 1 over a face
// and count upwards in the image. It reports false if they are degenerate.
func (s side) mapping(polygon []document.Vec3, size image.Point) (m document.Mapping, ok bool) {
	texels := document.Vec2{float64(size.X), float64(size.Y)}
	// On each axis, a point p is at p·slope + start from the middle of the face.
	var slope [2]document.Vec3
	var start document.Vec2
	for i, axis := range [2]document.Vec3{zUp(s.u).Normalize(), zUp(s.v).Normalize()} {
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, p := range polygon {
			lo, hi = min(lo, p.Dot(axis)), max(hi, p.Dot(axis))
		}
		slope[i], start[i] = axis.Mul(1/(hi-lo)), -lo/(hi-lo)-0.5
		s.scale[i] = cmp.Or(s.scale[i], 1)
		if s.natural {
			s.scale[i] = (hi - lo) / texels[i]
		}
	}
	sin, cos := math.Sincos(mgl64.DegToRad(s.angle))
	across := slope[0].Mul(cos).Sub(slope[1].Mul(sin)).Mul(s.scale[0] * texels[0])
	down := slope[0].Mul(sin).Add(slope[1].Mul(cos)).Mul(-s.scale[1] * texels[1])
	m = document.Mapping{
		U: across.Normalize(), V: down.Normalize(), Scale: document.Vec2{1 / across.Len(), 1 / down.Len()},
		Offset: document.Vec2{
			texels[0] * (s.scale[0]*(0.5+cos*start[0]-sin*start[1]) + s.shift[0]),
			texels[1] * (1 - s.scale[1]*(0.5+sin*start[0]+cos*start[1]) - s.shift[1]),
		},
		Rotation: s.angle,
	}
	return m, m.U.Cross(m.V).Len() > 1e-9 && m.Offset.Len()+m.Scale.Len() < math.MaxFloat64
}

func (r *reader) imageSize(file document.Path) image.Point {
	if _, known := r.sizes[file]; !known {
		size, ok := input.ImageSize(file)
		if !ok {
			size = usualImageSize
			r.c.Warnf("the texture %q cannot be read; it is taken to be %d×%d", file.RelativeTo(r.dir), size.X, size.Y)
		}
		r.sizes[file] = size
	}
	return r.sizes[file]
}
