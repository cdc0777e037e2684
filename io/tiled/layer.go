package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/tree"
)

// maxCells is the most that all tile layers of a map may span, counted in whole
// chunks of the level since those are what takes the memory.
const maxCells = 1 << 28

var (
	layerNames = []string{"layer", "objectgroup", "imagelayer", "group"}
	layerKinds = []document.LayerKind{document.TileLayer, document.ObjectLayer, document.ImageLayer, document.FolderLayer}
)

// addLayers adds the layers in a map or group; shift is the offset that they inherit.
func (r *mapReader) addLayers(owner *tree.Element, parent document.ID, shift document.Vec2) {
	layers, meter := owner.Children(layerNames...), r.meter
	for i, e := range layers {
		r.meter = meter.Nth(i, len(layers))
		l, offset := r.layer(e, parent)
		if !r.add(e, l) {
			return
		}
		switch l.Kind {
		case document.TileLayer:
			r.fillTileLayer(e, l)
		case document.ObjectLayer:
			r.fillObjectLayer(e, l, shift.Add(offset))
		case document.ImageLayer:
			r.fillImageLayer(e, l)
		case document.FolderLayer:
			r.addLayers(e, l.ID, shift.Add(offset))
		}
		skipLayerDefaults(e)
		l.Extra = append(l.Extra, e.Rest(prefix)...)
	}
}

// skipLayerDefaults takes what JSON states for every layer and XML leaves out.
func skipLayerDefaults(e *tree.Element) {
	e.Skip("width", "height", "startx", "starty")
	for _, d := range [][2]string{{"x", "0"}, {"y", "0"}, {"name", ""}, {"opacity", "1"}, {"visible", "1"}} {
		e.SkipDefault(d[0], d[1])
	}
}

func (r *mapReader) layer(e *tree.Element, parent document.ID) (*document.Layer, document.Vec2) {
	l := document.NewLayer(document.ID{}, layerKinds[slices.Index(layerNames, e.Name)], "", r.settings)
	l.Node = r.layerIDs.node(e, parent)
	l.Name, l.Class, l.Fields = e.Attr("name"), e.Attr("class"), fields(e, r.objectIDs.byNumber)
	l.Hidden, l.Locked = !e.Bool("visible", true), e.Bool("locked", false)
	l.Opacity = min(max(e.Float("opacity", 1), 0), 1)
	if tint := e.Peek("tintcolor"); tint == "" || strings.Contains(tint, "#") {
		l.Tint = e.Color("tintcolor", l.Tint)
	} else {
		e.Warn("the tint %.40q lacks its #; like Tiled, the editor does not show it", tint)
	}
	l.Blend = document.Blend(e.Choice("mode", "normal", "add", "multiply", "screen"))
	l.Parallax, l.ParallaxCenter = vector(e, "parallaxx", "parallaxy", 1), r.parallaxOrigin
	offset := vector(e, "offsetx", "offsety", 0)
	l.Origin = l.Plane.ToWorld(offset)
	return l, offset
}

func (r *mapReader) fillImageLayer(e *tree.Element, l *document.Layer) {
	p := r.picture(e)
	l.Image, l.ColorKey = p.path, p.colorKey()
	if e.Bool("repeatx", false) {
		l.WrapX = document.WrapRepeat
	}
	if e.Bool("repeaty", false) {
		l.WrapY = document.WrapRepeat
	}
	var shift document.Vec2
	if e.Peek("offsetx") == "" { // before Tiled 0.15, x and y were the offset
		shift = vector(e, "x", "y", 0)
	}
	if l.Grid.Kind == document.Isometric {
		// Tiled measures from the map's left corner, and a level from its top one.
		shift[0] -= float64(r.size.Y) * float64(l.Grid.Cell.X) / 2
	}
	l.Origin = l.Origin.Add(l.Plane.ToWorld(shift))
}

func (r *mapReader) fillTileLayer(e *tree.Element, l *document.Layer) {
	area := cellArea(e, r.size)
	if !r.infinite && !area.Empty() {
		l.Bounds = area
	}
	data := e.Child("data")
	if data == nil {
		return
	}
	format := gids.Format{Encoding: data.Attr("encoding"), Compression: data.Attr("compression")}
	if r.encoding == "" {
		r.encoding = strings.TrimSpace(cmp.Or(format.Encoding, "xml") + " " + format.Compression)
	}
	chunks, meter := data.Children("chunk"), r.meter
	for i, chunk := range chunks {
		r.meter = meter.Nth(i, len(chunks))
		part := cellArea(chunk, image.Point{}).Add(area.Min)
		if !r.infinite {
			l.Bounds = l.Bounds.Union(part)
		}
		r.paint(chunk, chunk.Text(), format, l, part)
	}
	if text := data.Text(); len(bytes.TrimSpace(text)) > 0 || len(chunks) == 0 && !r.infinite {
		r.paint(data, text, format, l, area)
	}
}

func cellArea(e *tree.Element, fallback image.Point) image.Rectangle {
	const far = document.MaxCoordinate
	corner := image.Pt(e.Int("x", 0, -far, far), e.Int("y", 0, -far, far))
	return image.Rectangle{Min: corner, Max: corner.Add(size(e, fallback))}
}

// paint streams the cells of a layer or chunk into the level.
func (r *mapReader) paint(e *tree.Element, text []byte, format gids.Format, l *document.Layer, area image.Rectangle) {
	first, _ := document.Locate(area.Min)
	last, _ := document.Locate(area.Max.Sub(image.Pt(1, 1)))
	r.chunksLeft -= int(last.X-first.X+1) * int(last.Y-first.Y+1)
	if r.chunksLeft < 0 {
		e.Fail("layer %q: with its %d×%d cells the map has more than the limit of %d", l.Name, area.Dx(), area.Dy(), maxCells)
	}
	if max(area.Max.X, area.Max.Y, -area.Min.X, -area.Min.Y) > document.MaxCoordinate {
		e.Fail("layer %q: its cells lie more than %d from the origin", l.Name, document.MaxCoordinate)
	}
	if r.log.Err() != nil {
		return
	}
	at := area.Min
	err := r.decoder.Decode(text, format, area.Dx()*area.Dy(), func(batch []uint32) error {
		if err := r.meter.At(at.Y-area.Min.Y, area.Dy()); err != nil {
			return err
		}
		for _, gid := range batch {
			if gid&^flipBits != 0 {
				c, err := r.cell(e, gid)
				if err != nil {
					return fmt.Errorf("cell %d, %d: %w", at.X, at.Y, err)
				}
				r.builder.SetCell(l.ID, at, c)
			}
			if at.X++; at.X == area.Max.X {
				at = image.Pt(area.Min.X, at.Y+1)
			}
		}
		return nil
	})
	if errors.Is(err, gids.ErrNotID) {
		e.Fail("layer %q: cell %d, %d: %v", l.Name, at.X, at.Y, err)
	} else if err != nil {
		e.Fail("layer %q: %v", l.Name, err)
	}
}

// cell is [sheetList.cell] for the map's own tilesets, made quick.
func (r *mapReader) cell(e *tree.Element, gid uint32) (document.Cell, error) {
	if int64(gid) >= int64(len(r.cellOfGID)) {
		return r.sheets.cell(e, gid)
	}
	var err error
	if r.cellOfGID[gid] == 0 {
		r.cellOfGID[gid], err = r.sheets.cell(e, gid)
	}
	return r.cellOfGID[gid], err
}
