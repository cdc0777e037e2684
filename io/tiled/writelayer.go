package tiled

import (
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

func (m *mapWriter) addLayers(to *tree.Node, parent document.ID) {
	for _, id := range m.level.Children(parent) {
		l := m.level.Layer(id)
		if l == nil {
			continue
		}
		var n *tree.Node
		switch l.Kind {
		case document.TileLayer, document.ValueLayer:
			n = m.cellLayer(to, l)
		case document.ObjectLayer:
			n = m.objectLayer(to, l)
		case document.ImageLayer:
			n = m.imageLayer(to, l)
		case document.FolderLayer:
			n = m.layerNode(to, "group", l, m.layerIDs.of[id])
			m.addLayers(n, id)
		case document.TerrainLayer:
			m.losses.Add("terrain layers are left out", l)
			continue
		}
		m.properties(n, l.Fields, l)
		n.Keep(l.Extra, prefix, "id", "encoding")
		m.surveyLayer(l)
	}
}

// layerNode adds an element with what all kinds of layer have.
func (m *mapWriter) layerNode(to *tree.Node, kind string, l *document.Layer, id int) *tree.Node {
	n := to.Add(kind).SetInt("id", id).Unless("name", l.Name, "").Unless("class", l.Class, "")
	n.Unless("visible", tree.Flag(!l.Hidden), "1").Unless("locked", tree.Flag(l.Locked), "0")
	n.Unless("opacity", tree.Number(l.Opacity), "1").Unless("tintcolor", hexColor(l.Tint, l.Tint.A != 255), "#ffffff")
	if l.Kind != document.ImageLayer {
		setVector(n, "offsetx", "offsety", l.Plane.ToPicture(l.Origin))
	}
	n.Unless("parallaxx", tree.Number(l.Parallax[0]), "1").Unless("parallaxy", tree.Number(l.Parallax[1]), "1")
	return n.Unless("mode", blendModes[l.Blend], blendModes[0])
}

func (m *mapWriter) surveyLayer(l *document.Layer) {
	m.losses.AddIf(len(l.Scatter) > 0, "scattered models and sprites are left out", l)
	m.losses.AddIf(len(l.CellFields) > 0, "the fields of single cells are left out", l)
	m.losses.AddIf(l.Kind.HasCells() && max(l.WrapX, l.WrapY) != document.WrapBlank, "layers of cells do not repeat", l)
	m.losses.AddIf(l.Kind != document.FolderLayer && l.Plane != m.settings.Plane || l.Origin.Dot(l.Plane.Normal()) != 0,
		"all layers come to lie in the level's plane", l)
	m.losses.AddIf(m.hasParallax(l) && l.ParallaxCenter.Add(m.shift) != m.parallaxOrigin, "all layers get the same parallax centre", l)
}

func (m *mapWriter) objectLayer(to *tree.Node, l *document.Layer) *tree.Node {
	n := m.layerNode(to, "objectgroup", l, m.layerIDs.of[l.ID]).Unless("color", colorText(l.Color), "")
	if l.Sorting == document.SortByOrder {
		n.Set("draworder", "index")
	}
	m.losses.AddIf(l.Sorting == document.SortAmongTiles, "sprites are drawn over the tiles, not among them", l)
	place := m.level.Placement(l)
	for o := range m.level.Walk(l.ID) {
		switch o := o.(type) {
		case *document.Entity:
			m.entity(n, o, l, place)
		case *document.Group:
			m.losses.Add("groups are left out, and their entities stand alone", o)
		default:
			m.losses.Add("brushes and patches are left out", o)
		}
	}
	return n
}

// colorText spells a colour that may be unset, which is "" then.
func colorText(c document.Color) string {
	return either(c == document.Color{}, "", hexColor(c, c.A != 255))
}

func hexColor(c document.Color, withAlpha bool) string {
	const digits = "0123456789abcdef"
	var text strings.Builder
	text.WriteByte('#')
	for _, v := range []uint8{c.A, c.R, c.G, c.B}[either(withAlpha, 0, 1):] {
		text.Write([]byte{digits[v>>4], digits[v&15]})
	}
	return text.String()
}
