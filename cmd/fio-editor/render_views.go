package main

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// renderLook is how render draws its views.
type renderLook struct {
	mode viewport.Mode
	game bool
	// eye is empty, or the place, yaw and pitch of the 3D view.
	eye []float64
}

// picture draws one of the views of render. An empty name or a zero size is the default.
func (look renderLook) picture(v *viewport.View, t *projection.Tables, name string, size image.Point) (*image.RGBA, error) {
	flat := slices.ContainsFunc(t.Layers, func(l projection.Layer) bool {
		return l.Kind == document.TileLayer || l.Kind == document.ImageLayer
	})
	if name == "map" || name == "" && flat {
		c, err := mapCamera(t, size)
		if err != nil {
			return nil, err
		}
		return v.Draw(t, viewport.Frame{Camera: c, MapOnly: true, Mode: look.mode}), nil
	}
	if size == (image.Point{}) {
		size = image.Pt(1600, 900)
	}
	kinds := map[string]camera.Kind{"3d": camera.Perspective, "top": camera.Top, "front": camera.Front, "side": camera.Side, "iso": camera.Isometric}
	if kind, ok := kinds[name]; ok {
		return v.Draw(t, look.frame(t, kind, size)), nil
	}
	return look.quad(v, t, size), nil
}

func (look renderLook) frame(t *projection.Tables, kind camera.Kind, size image.Point) viewport.Frame {
	c := camera.New(kind, size)
	if c.Frame(t.Bounds()); kind == camera.Perspective && look.eye != nil {
		c.Yaw, c.Pitch, c.Distance, c.FOV = look.eye[3], min(max(look.eye[4], -89.9), 89.9), 256, 65
		_, _, forward := c.Basis()
		c.Target = document.Vec3(look.eye[:3]).Add(forward.Mul(c.Distance))
	}
	return viewport.Frame{Camera: c, Colors: overlay.Dark(), GridStep: float64(t.Grid.Cell.Y), Mode: look.mode, Game: look.game}
}

func (look renderLook) quad(v *viewport.View, t *projection.Tables, size image.Point) *image.RGBA {
	const gap = 2
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(document.Color{R: 0x3a, G: 0x3f, B: 0x48, A: 0xff}), image.Point{}, draw.Src)
	half := size.Sub(image.Pt(gap, gap)).Div(2)
	for i, kind := range []camera.Kind{camera.Perspective, camera.Top, camera.Front, camera.Side} {
		part := image.Rectangle{Max: image.Pt(max(half.X, 1), max(half.Y, 1))}
		part = part.Add(image.Pt(i&1*(size.X-part.Dx()), i>>1*(size.Y-part.Dy())))
		f := look.frame(t, kind, part.Size())
		f.Overlay = &overlay.List{Labels: []overlay.Label{{At: f.Camera.Ray(document.Vec2{30, 18}).At(64), Text: kind.String()}}}
		draw.Draw(picture, part, v.Draw(t, f), image.Point{}, draw.Src)
	}
	return picture
}

// mapCamera looks at the whole map face-on, fitted into size unless that is zero.
func mapCamera(t *projection.Tables, size image.Point) (camera.Camera, error) {
	frame := mapFrame(t)
	c := camera.New(camera.FaceOn(t.Plane), frame.Size())
	if size != (image.Point{}) {
		c.Size, c.Zoom = size, min(float64(size.X)/float64(frame.Dx()), float64(size.Y)/float64(frame.Dy()))
	} else if err := checkPictureSize(c.Size); err != nil {
		return c, fmt.Errorf("%w; give a smaller --size", err)
	}
	middle := frame.Min.Add(frame.Max)
	c.Target = t.Plane.ToWorld(document.Vec2{float64(middle.X) / 2, float64(middle.Y) / 2})
	return c, nil
}

// tiledChunk is the side of the blocks by which Tiled measures an infinite map.
const tiledChunk = 16

// mapFrame returns the part of the picture that Tiled would show: the map's
// cells, with room for the layers that are offset. To that it adds what Tiled
// cannot have: lifted tiles, and layers on a grid of their own.
func mapFrame(t *projection.Tables) image.Rectangle {
	if slices.ContainsFunc(t.Layers, func(l projection.Layer) bool { return l.Frame != document.Vec2{} }) {
		return pictureOf(t.Plane, t.Bounds()) // frames, which Tiled lacks, say where the map is
	}
	cells := t.MapBounds
	var margins, extra image.Rectangle
	for _, slot := range t.Order {
		l := &t.Layers[slot]
		if l.Kind == document.FolderLayer || l.Plane != t.Plane {
			continue
		}
		offset := t.Plane.ToPicture(l.Origin)
		if l.Kind == document.ImageLayer && t.Grid.Kind == document.Isometric {
			offset[0] += float64(t.MapBounds.Dy()*t.Grid.Cell.X) / 2 // Tiled measures from the left corner
		}
		r := outward(offset, offset)
		margins.Min = image.Pt(min(margins.Min.X, r.Min.X), min(margins.Min.Y, r.Min.Y))
		margins.Max = image.Pt(max(margins.Max.X, r.Max.X), max(margins.Max.Y, r.Max.Y))
		if l.Root == 0 {
			continue
		}
		if l.Grid != t.Grid || t.Tiles.Nodes[l.Root].Raised() || !t.MapBounds.Empty() && l.Bounds != t.MapBounds {
			extra = extra.Union(pictureOf(t.Plane, t.LayerBounds(l)))
		}
		if l.Grid == t.Grid && t.MapBounds.Empty() {
			used := t.Tiles.Used(l)
			down := func(p image.Point) image.Point { return image.Pt(p.X&-tiledChunk, p.Y&-tiledChunk) }
			cells = cells.Union(image.Rectangle{Min: down(used.Min), Max: down(used.Max.Add(image.Pt(tiledChunk-1, tiledChunk-1)))})
		}
	}
	if cells.Empty() {
		return pictureOf(t.Plane, t.Bounds()).Union(extra)
	}
	frame := outward(t.Grid.Extent(cells))
	return image.Rectangle{Min: frame.Min.Add(margins.Min), Max: frame.Max.Add(margins.Max)}.Union(extra)
}

// outward returns the whole pixels that hold the range from lo to hi.
func outward(lo, hi document.Vec2) image.Rectangle {
	return image.Rect(int(math.Floor(lo[0])), int(math.Floor(lo[1])), int(math.Ceil(hi[0])), int(math.Ceil(hi[1])))
}

// pictureOf returns the pixels that a box covers face-on: at least one.
func pictureOf(p document.Plane, b document.Box) image.Rectangle {
	if b.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	lo, hi := p.ToPicture(b.Min), p.ToPicture(b.Max)
	r := outward(document.Vec2{lo[0], hi[1]}, document.Vec2{hi[0], lo[1]})
	return r.Union(document.CellRect(r.Min))
}
