package browser

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/ui/internal/workspace"
)

const (
	previewSide = 128
	// maxPreviewParts bounds the work of one preview; a larger prefab shows in part.
	maxPreviewParts = 5000
)

// prefabPreview is a small picture of a prefab: face-on if it has tiles or no brushes,
// and otherwise from above one corner.
type prefabPreview struct {
	work  *workspace.Workspace
	doc   *workspace.Doc
	level *document.Level
	// The rows of view are the picture's right and down, and the way to the eye.
	view   mgl64.Mat3
	bounds document.Box
	parts  []previewPart
}

// previewPart paints one tile, face or sprite; fit takes the view to pixels.
type previewPart struct {
	depth float64
	paint func(to *image.RGBA, fit mgl64.Mat3)
}

func preview(w *workspace.Workspace, d *workspace.Doc, p *prefab.Prefab) image.Image {
	s := &prefabPreview{work: w, doc: d, level: p.Level, bounds: document.EmptyBox()}
	s.view = mgl64.Mat3FromRows(p.Level.Settings().Plane.Axes())
	objects := slices.Collect(p.Level.Walk(document.ID{}))
	if len(p.CellLayers()) == 0 && slices.ContainsFunc(objects, func(o document.Object) bool { return p.Level.Brush(o.Head().ID) != nil }) {
		eye, right := document.Vec3{1, -1.4, 1}.Normalize(), document.Vec3{1.4, 1, 0}.Normalize()
		s.view = mgl64.Mat3FromRows(right, right.Cross(eye), eye)
	}
	for _, o := range objects {
		switch o := o.(type) {
		case *document.Layer:
			s.addTiles(o)
		case *document.Brush:
			s.addBrush(o)
		case *document.Entity:
			s.addEntity(o)
		}
	}
	out := image.NewRGBA(image.Rect(0, 0, previewSide, previewSide))
	size, middle := s.bounds.Size(), s.bounds.Center()
	// Never exactly 1, where the drawing library takes a short cut that misplaces parts of images.
	scale := min(previewSide/max(size[0], size[1], 1), 4) * 0.999
	fit := mgl64.Translate2D(previewSide/2, previewSide/2).Mul3(mgl64.Scale2D(scale, scale)).Mul3(mgl64.Translate2D(-middle[0], -middle[1]))
	slices.SortStableFunc(s.parts, func(a, b previewPart) int { return cmp.Compare(a.depth, b.depth) })
	for _, part := range s.parts[:min(len(s.parts), maxPreviewParts)] {
		part.paint(out, fit)
	}
	return out
}

// addArt adds a part of an image whose point anchor, from 0,0 to 1,1, lies at a place.
func (s *prefabPreview) addArt(
	path document.Path, art image.Rectangle, at document.Vec3, anchor, size document.Vec2, turn mgl64.Mat2, depth float64,
) {
	source := picture(s.work, path)
	if source == nil {
		return
	}
	if art.Empty() {
		art = source.Bounds()
	}
	own := document.Vec2{float64(art.Dx()), float64(art.Dy())}
	if size == (document.Vec2{}) {
		size = own
	}
	middle := s.view.Mul3x1(at).Add(document.Vec3{(0.5 - anchor[0]) * size[0], (0.5 - anchor[1]) * size[1], 0})
	s.bounds = s.bounds.Add(middle.Sub(size.Mul(0.5).Vec3(0))).Add(middle.Add(size.Mul(0.5).Vec3(0)))
	place := mgl64.Translate2D(middle[0], middle[1]).Mul3(turn.Mat3()).Mul3(mgl64.Scale2D(size[0]/own[0], size[1]/own[1])).
		Mul3(mgl64.Translate2D(-float64(art.Min.X)-own[0]/2, -float64(art.Min.Y)-own[1]/2))
	s.parts = append(s.parts, previewPart{depth, func(to *image.RGBA, fit mgl64.Mat3) {
		m := fit.Mul3(place)
		draw.NearestNeighbor.Transform(to, f64.Aff3{m[0], m[3], m[6], m[1], m[4], m[7]}, source, art, draw.Over, nil)
	}})
}

func (s *prefabPreview) artOf(c document.Cell) (document.Path, image.Rectangle) {
	if set := s.level.Tileset(c.Sheet()); set != nil {
		return set.Art(c.Tile())
	}
	return "", image.Rectangle{}
}

func (s *prefabPreview) addTiles(l *document.Layer) {
	place := s.level.Placement(l)
	for at, c := range s.level.Cells(l.ID) {
		path, art := s.artOf(c)
		foot := place.ToWorld(l.Grid.Corner(at).Add(document.Vec2{0, l.Grid.Size()[1]})).Add(l.Lift(c.Height()))
		s.addArt(path, art, foot, document.Vec2{0, 1}, document.Vec2{}, c.Orient().Matrix(l.Grid.Kind == document.Hexagonal), math.Inf(-1))
	}
}

func (s *prefabPreview) addEntity(e *document.Entity) {
	sprite := e.Sprite
	if class := cmp.Or(s.level.Class(e.Class), s.doc.Level().Class(e.Class)); sprite.IsZero() &&
		class != nil && !s.level.HasChildren(e.ID) {
		sprite = class.Sprite
	}
	path, art := s.artOf(sprite.Tile)
	s.addArt(cmp.Or(path, sprite.Image), art, e.Pos, sprite.Anchor, sprite.Size, mgl64.Ident2(), math.Inf(1))
}

func (s *prefabPreview) addBrush(b *document.Brush) {
	for i, f := range b.Solid.Faces() {
		normal, _ := f.Plane()
		if s.view.Mul3x1(normal)[2] <= 0 {
			continue
		}
		var corners []document.Vec3
		for _, p := range b.Solid.Polygon(i) {
			corners = append(corners, s.view.Mul3x1(p))
			s.bounds = s.bounds.Add(s.view.Mul3x1(p))
		}
		// What lies lower is painted first, so that floors cover nothing.
		depth := b.Solid.Bounds().Min[2]*1e3 + s.view.Mul3x1(b.Solid.Bounds().Center())[2]
		fill := image.NewUniform(s.shade(f.Material, 0.85+0.3*normal.Dot(document.Vec3{-0.4, -0.3, 0.85})))
		s.parts = append(s.parts, previewPart{depth, func(to *image.RGBA, fit mgl64.Mat3) {
			outline := vector.NewRasterizer(previewSide, previewSide)
			step := outline.MoveTo
			for _, corner := range corners {
				p := fit.Mul3x1(corner.Vec2().Vec3(1))
				step(float32(p[0]), float32(p[1]))
				step = outline.LineTo
			}
			outline.ClosePath()
			outline.Draw(to, to.Rect, fill, image.Point{})
		}})
	}
}

// shade returns about the mean colour of a material, under some light.
func (s *prefabPreview) shade(material document.Path, light float64) color.Color {
	const samples = 16
	sum := document.Vec3{150, 150, 150}
	if m, err := s.work.MaterialImage(s.doc, material); err == nil {
		sum = document.Vec3{}
		for i := range samples {
			c := m.RGBA.NRGBAAt(i*m.RGBA.Rect.Dx()/samples, i*7%samples*m.RGBA.Rect.Dy()/samples)
			sum = sum.Add(document.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Mul(1.0 / samples))
		}
	}
	channel := func(i int) uint8 { return uint8(min(sum[i]*light, 255)) }
	return color.RGBA{R: channel(0), G: channel(1), B: channel(2), A: 255}
}
