package mappicture

import (
	"fmt"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// Camera looks at the whole map face-on, fitted into size unless that is zero.
func Camera(t *projection.Tables, size image.Point) (camera.Camera, error) {
	return cameraOn(t, Frame(t), size)
}

func cameraOn(t *projection.Tables, frame image.Rectangle, size image.Point) (camera.Camera, error) {
	c := camera.New(camera.FaceOn(t.Plane), frame.Size())
	if size != (image.Point{}) {
		c.Size, c.Zoom = size, min(float64(size.X)/float64(frame.Dx()), float64(size.Y)/float64(frame.Dy()))
	} else if err := CheckSize(c.Size); err != nil {
		return c, fmt.Errorf("%w; fio-editor render can draw it at a smaller --size", err)
	}
	middle := frame.Min.Add(frame.Max)
	c.Target = t.Plane.ToWorld(document.Vec2{float64(middle.X) / 2, float64(middle.Y) / 2})
	return c, nil
}

// tiledChunk is the side of the blocks by which Tiled measures an infinite map.
const tiledChunk = 16

// Frame returns the part of the picture that Tiled would show: the map's
// cells, with room for the layers that are offset. To that it adds what Tiled
// cannot have: lifted tiles, and layers on a grid of their own.
func Frame(t *projection.Tables) image.Rectangle {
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
		r := enclosingPixels(offset, offset)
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
	frame := enclosingPixels(t.Grid.Extent(cells))
	return image.Rectangle{Min: frame.Min.Add(margins.Min), Max: frame.Max.Add(margins.Max)}.Union(extra)
}

// enclosingPixels returns the whole pixels that hold the range from lo to hi.
func enclosingPixels(lo, hi document.Vec2) image.Rectangle {
	return image.Rect(int(math.Floor(lo[0])), int(math.Floor(lo[1])), int(math.Ceil(hi[0])), int(math.Ceil(hi[1])))
}

// pictureOf returns the pixels that a box covers face-on: at least one.
func pictureOf(p document.Plane, b document.Box) image.Rectangle {
	if b.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	lo, hi := p.ToPicture(b.Min), p.ToPicture(b.Max)
	r := enclosingPixels(document.Vec2{lo[0], hi[1]}, document.Vec2{hi[0], lo[1]})
	return r.Union(document.CellRect(r.Min))
}
