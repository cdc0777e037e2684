package uvedit

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/uv"
	"fio-editor/ui/internal/workspace"
)

// subject is the selected faces as the editor shows them. It holds no level, so that a closed one can be freed.
type subject struct {
	work  *workspace.Workspace
	faces []session.FaceRef
	// scene has no layout while there is nothing to show, and then absent says why.
	scene  uv.Scene
	absent string
	// seams are the lines of the layout at which the material breaks.
	seams    [][2]document.Vec2
	straight bool
	pictures map[document.Path]*image.NRGBA
	samples  map[sampleKey]image.Image
}

type sampleKey struct {
	picture *image.NRGBA
	strip   document.TrimStrip
}

var missingPicture = asset.Placeholder(image.Pt(64, 64))

func (s *subject) shown() bool     { return s.scene.Layout != nil }
func (s *subject) lead() *uv.Piece { return &s.scene.Pieces[s.scene.Lead] }

// selectedFaces returns the faces to show, or why there are none.
func selectedFaces(d *workspace.Doc) (faces []session.FaceRef, absent string) {
	tooMany := fmt.Sprintf("Select at most %d faces to align them here.", uv.MaxFaces)
	if d == nil {
		return nil, ""
	}
	if d.Selection.BrushCount() > uv.MaxFaces {
		return nil, tooMany
	}
	switch faces = d.Selection.TargetFaces(); {
	case len(faces) == 0:
		return nil, "Shift-click a face to align its material here. Ctrl+Shift-click adds more faces."
	case len(faces) > uv.MaxFaces:
		return nil, tooMany
	}
	return slices.Clone(faces), ""
}

// update reads the selection again, and reports whether it is of other faces than before.
func (s *subject) update() (other bool) {
	faces, absent := selectedFaces(s.work.Doc())
	other = !slices.Equal(faces, s.faces)
	s.faces, s.absent = faces, absent
	s.pictures = map[document.Path]*image.NRGBA{}
	if other {
		s.scene = uv.Scene{}
		s.samples = map[sampleKey]image.Image{}
	}
	switch {
	case len(faces) == 0:
	case other:
		// Faces on which a strip already turns are shown as they were when it was laid.
		level := s.work.Doc().Level()
		seams := func(straight bool) int { return len(command.Unfold(level, faces, straight).Seams(s.size)) }
		s.setStraight(seams(true) < seams(false))
	default:
		s.layOut()
	}
	return other
}

func (s *subject) setStraight(straight bool) {
	s.straight = straight
	s.layOut()
	s.scene.Pivot = s.scene.FirstCorner()
}

func (s *subject) layOut() {
	d := s.work.Doc()
	s.scene.Layout = command.Unfold(d.Level(), s.faces, s.straight)
	s.seams = s.scene.Seams(s.size)
	material := s.lead().Material
	s.scene.Guides = uv.Guides{Size: s.size(material), Strips: stripsOf(d, material)}
}

// stripsOf returns a level's own strips of a material, or else its project's.
func stripsOf(d *workspace.Doc, material document.Path) []document.TrimStrip {
	var shared []document.TrimStrip
	if d.Project != nil {
		shared = d.Project.Trims
	}
	return uv.StripsOf(material, d.Level().Settings().Trims, shared)
}

// picture returns the image of a material, or a placeholder.
func (s *subject) picture(material document.Path) *image.NRGBA {
	if s.pictures[material] != nil {
		return s.pictures[material]
	}
	s.pictures[material] = missingPicture
	if d := s.work.Doc(); d != nil {
		if found, err := s.work.MaterialImage(d, material); err == nil && !found.RGBA.Rect.Empty() {
			s.pictures[material] = found.RGBA
		}
	}
	return s.pictures[material]
}

func (s *subject) size(material document.Path) document.Vec2 {
	size := s.picture(material).Rect.Size()
	return document.Vec2{float64(size.X), float64(size.Y)}
}

// sample returns a small picture of the start of a strip, lying level.
func (s *subject) sample(picture *image.NRGBA, strip document.TrimStrip) image.Image {
	const width, height = 64, 16
	key := sampleKey{picture, strip}
	if s.samples[key] != nil {
		return s.samples[key]
	}
	out, size := image.NewNRGBA(image.Rect(0, 0, width, height)), picture.Rect.Size()
	for y := range height {
		for x := range width {
			at := image.Pt(x*strip.Size/height, strip.Start+y*strip.Size/height)
			if strip.Vertical {
				at = image.Pt(at.Y, at.X)
			}
			out.SetNRGBA(x, y, picture.NRGBAAt(at.X%size.X, at.Y%size.Y))
		}
	}
	s.samples[key] = out
	return out
}
