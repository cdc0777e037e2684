package tiled

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

// maxCells is the most that all tile layers of a map may span, counted in whole
// chunks of the level since those are what takes the memory.
const (
	maxCells  = 1 << 28
	maxChunks = maxCells / (document.ChunkSide * document.ChunkSide)
)

func chunksIn(area image.Rectangle) int {
	first, _ := document.Locate(area.Min)
	last, _ := document.Locate(area.Max.Sub(image.Pt(1, 1)))
	return int(last.X-first.X+1) * int(last.Y-first.Y+1)
}

var (
	layerNames = []string{"layer", "objectgroup", "imagelayer", "group"}
	blendModes = []string{"normal", "add", "multiply", "screen"}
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
		case document.ValueLayer, document.TerrainLayer:
			// Tiled has no such layers.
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
	l.Name = e.Attr("name")
	l.Class = e.Attr("class")
	l.Fields = fields(e, r.objectIDs.byNumber)
	l.Hidden, l.Locked = !e.Bool("visible", true), e.Bool("locked", false)
	opacity := e.Float("opacity", 1)
	l.Opacity = min(max(opacity, 0), 1)
	if l.Opacity != opacity {
		e.Note("", "opacity", either(opacity < 0, "0", ""), tree.Number(opacity))
	}
	if tint := e.Peek("tintcolor"); tint == "" || strings.Contains(tint, "#") {
		l.Tint = e.Color("tintcolor", l.Tint)
		if tint != "" && hexColor(l.Tint, true) == "#ffffffff" {
			e.Note("", "tintcolor", "", "#ffffff")
		}
	} else {
		e.Warn("the tint %.40q lacks its #; like Tiled, the editor does not show it", tint)
	}
	l.Blend = document.Blend(e.Choice("mode", blendModes...))
	l.Parallax, l.ParallaxCenter = vector(e, "parallaxx", "parallaxy", 1), r.parallaxOrigin
	offset := vector(e, "offsetx", "offsety", 0)
	l.Origin = l.Plane.ToWorld(offset)
	return l, offset
}

func (r *mapReader) fillImageLayer(e *tree.Element, l *document.Layer) {
	p := r.picture(e)
	l.Image, l.ColorKey = p.path, p.colorKey()
	if _, found := p.measure(); !found && p.declared != (image.Point{}) {
		l.Extra = append(l.Extra, extra("image.height", strconv.Itoa(p.declared.Y)), extra("image.width", strconv.Itoa(p.declared.X)))
	}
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
		shift[0] -= isometricMargin(l.Grid, r.size)
	}
	l.Origin = l.Origin.Add(l.Plane.ToWorld(shift))
}
