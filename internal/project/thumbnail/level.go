// Package thumbnail draws small pictures of levels, prefabs, worlds, tilesets and rules.
// It uses no OpenGL, so it can run on any goroutine.
package thumbnail

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
)

// Art supplies the images of a picture.
type Art interface {
	Image(document.Path) (*asset.Image, error)
	Material(name string, libraries []document.Path) (document.Path, error)
}

// maxParts bounds the work of one picture; a level with more sprites and faces shows in part.
const maxParts = 20_000

// scene is a level as it is seen: face-on if it has tiles or no brushes, and otherwise from above one corner.
type scene struct {
	level *document.Level
	art   Art
	// fallback supplies the classes and materials that the level lacks.
	fallback *document.Level
	// The rows of view are the picture's right and down, and the way to the eye.
	view   mgl64.Mat3
	bounds document.Box
	parts  []part
}

// part paints one layer, face or sprite; fit takes the view to pixels.
type part struct {
	depth float64
	paint func(to *image.RGBA, fit mgl64.Mat3)
}

// Level draws all of a level or a prefab on a clear ground. A class that it lacks is looked for in fallback, which may be the level itself.
func Level(level, fallback *document.Level, art Art, size image.Point) *image.RGBA {
	s := newScene(level, fallback, art)
	out := image.NewRGBA(image.Rectangle{Max: size})
	s.paint(out, fitting(s.bounds, size))
	return out
}

func newScene(level, fallback *document.Level, art Art) *scene {
	s := &scene{level: level, fallback: fallback, art: art, bounds: document.EmptyBox()}
	s.view = mgl64.Mat3FromRows(level.Settings().Plane.Axes())
	objects := slices.Collect(level.Walk(document.ID{}))
	brushes := slices.ContainsFunc(objects, func(o document.Object) bool { return level.Brush(o.Head().ID) != nil })
	tiles := slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind.HasCells() })
	if brushes && (!tiles || classes.Controller(level) == document.FirstPerson) {
		eye, right := document.Vec3{1, -1.4, 1}.Normalize(), document.Vec3{1.4, 1, 0}.Normalize()
		s.view = mgl64.Mat3FromRows(right, right.Cross(eye), eye)
		objects = slices.DeleteFunc(objects, func(o document.Object) bool { return level.Layer(o.Head().ID) != nil })
	}
	for _, o := range objects {
		if level.Hidden(o.Head().ID) || len(s.parts) >= maxParts {
			continue
		}
		switch o := o.(type) {
		case *document.Layer:
			s.addLayer(o)
		case *document.Brush:
			s.addBrush(o)
		case *document.Entity:
			s.addEntity(o)
		default:
			// The others are not seen.
		}
	}
	slices.SortStableFunc(s.parts, func(a, b part) int { return cmp.Compare(a.depth, b.depth) })
	return s
}

// fitting returns the map that puts a box in the middle of a picture.
func fitting(box document.Box, size image.Point) mgl64.Mat3 {
	extent, middle := box.Size(), box.Center()
	// Never exactly 1, where the drawing library takes a short cut that misplaces parts of images.
	scale := min(float64(size.X)/max(extent[0], 1), float64(size.Y)/max(extent[1], 1), 4) * 0.999
	return mgl64.Translate2D(float64(size.X)/2, float64(size.Y)/2).Mul3(mgl64.Scale2D(scale, scale)).
		Mul3(mgl64.Translate2D(-middle[0], -middle[1]))
}

func (s *scene) paint(to *image.RGBA, fit mgl64.Mat3) {
	for _, p := range s.parts {
		p.paint(to, fit)
	}
}

// sprite is a part of an image, with the map from its texels to the view.
type sprite struct {
	source *image.NRGBA
	part   image.Rectangle
	place  mgl64.Mat3
}

// sprite places a part of an image so that its point anchor, from 0,0 to 1,1, lies at a place. It has no source if the image is missing.
func (s *scene) sprite(path document.Path, part image.Rectangle, at document.Vec3, anchor, size document.Vec2, turn mgl64.Mat2) sprite {
	if path == "" {
		return sprite{}
	}
	m, err := s.art.Image(path)
	if err != nil {
		return sprite{}
	}
	if part.Empty() {
		part = m.RGBA.Rect
	}
	own := document.Vec2{float64(part.Dx()), float64(part.Dy())}
	size = cmp.Or(size, own)
	middle := s.view.Mul3x1(at).Add(document.Vec3{(0.5 - anchor[0]) * size[0], (0.5 - anchor[1]) * size[1], 0})
	place := mgl64.Translate2D(middle[0], middle[1]).Mul3(turn.Mat3()).Mul3(mgl64.Scale2D(size[0]/own[0], size[1]/own[1])).
		Mul3(mgl64.Translate2D(-float64(part.Min.X)-own[0]/2, -float64(part.Min.Y)-own[1]/2))
	return sprite{m.RGBA, part, place}
}

func (p sprite) paint(to *image.RGBA, fit mgl64.Mat3) {
	if p.source != nil {
		m := fit.Mul3(p.place)
		draw.NearestNeighbor.Transform(to, f64.Aff3{m[0], m[3], m[6], m[1], m[4], m[7]}, p.source, p.part, draw.Over, nil)
	}
}

// include widens the scene to hold a sprite.
func (s *scene) include(p sprite) {
	for _, corner := range []image.Point{p.part.Min, p.part.Max} {
		if p.source != nil {
			s.bounds = s.bounds.Add(p.place.Mul3x1(document.Vec3{float64(corner.X), float64(corner.Y), 1}))
		}
	}
}

func (s *scene) artOf(c document.Cell) (document.Path, image.Rectangle) {
	if set := s.level.Tileset(c.Sheet()); set != nil {
		return set.Art(c.Tile())
	}
	return "", image.Rectangle{}
}

func (s *scene) addEntity(e *document.Entity) {
	look := e.Sprite
	if look.IsZero() && !s.level.HasChildren(e.ID) {
		look = s.level.SpriteOf(e)
		if look.IsZero() {
			look = s.fallback.SpriteOf(e)
		}
	}
	path, area := s.artOf(look.Tile)
	if path == "" {
		path, area = look.Image, look.Rect
	}
	if p := s.sprite(path, area, e.Pos, look.Anchor, look.Size, mgl64.Ident2()); p.source != nil {
		s.include(p)
		s.parts = append(s.parts, part{math.Inf(1), p.paint})
	}
}
