package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/valuecolor"
	"fio-editor/io/internal/input"
)

const (
	// swatchColumns is the width of the sheet of a value layer, in tiles.
	swatchColumns = 16
	// maxValues is the most different values that a layer keeps.
	maxValues = 1024
)

// valueTile returns the tile that stands for a value, in a sheet made for its
// layer. Named values come first, so that painting does not renumber them.
func (m *mapWriter) valueTile(l *document.Layer, v uint32) mapTile {
	s := m.sheets.values[l.ID]
	if s == nil {
		s = m.addSheet(l.Name, &document.Tileset{TileSize: l.Grid.Cell}, l)
		s.Image = m.art.add(l.Name, func() image.Image { return swatches(s.Tileset, l) })
		m.sheets.values[l.ID] = s
		s.columns = swatchColumns
		s.places = map[string]document.TileID{}
		for _, named := range l.Values {
			m.valueTile(l, named.Value)
		}
	}
	key := strconv.Itoa(int(v))
	id, known := s.places[key]
	if !known {
		if len(s.Tiles) == maxValues {
			m.losses.Add("values after the first "+strconv.Itoa(maxValues)+" different ones of a layer are left out", l)
			return mapTile{}
		}
		id = document.TileAt(len(s.Tiles)%swatchColumns, len(s.Tiles)/swatchColumns)
		tile := document.Tile{
			ID: id, Weight: 1, Fields: document.Fields{{Name: "value", Value: document.Value{Kind: document.IntValue, Int: int64(v)}}},
		}
		if i := slices.IndexFunc(l.Values, func(n document.NamedValue) bool { return n.Value == v }); i >= 0 {
			tile.Class = l.Values[i].Name
		}
		s.Tiles, s.places[key] = append(s.Tiles, tile), id
	}
	number, _ := s.number(id)
	return mapTile{sheet: s, id: id, number: number}
}

// finishValues gives the sheets of value layers their sizes.
func (m *mapWriter) finishValues() {
	for _, s := range m.sheets.list {
		l, ok := s.owner.(*document.Layer)
		if !ok {
			continue
		}
		rows := (len(s.Tiles) + swatchColumns - 1) / swatchColumns
		s.ImageSize = image.Pt(swatchColumns*s.TileSize.X, rows*s.TileSize.Y)
		if s.ImageSize.X*s.ImageSize.Y > input.MaxPixels {
			m.fail("the cells of layer %q are too large for a picture of its values", l.Name)
		}
	}
}

func swatches(ts *document.Tileset, l *document.Layer) image.Image {
	shape, cell := image.NewAlpha(image.Rectangle{Max: ts.TileSize}), image.Point{}
	for i := range shape.Pix {
		p := document.Vec2{float64(i%shape.Stride) + 0.5, float64(i/shape.Stride) + 0.5}
		shape.Pix[i] = either[uint8](l.Grid.CellAt(l.Grid.Corner(cell).Add(p)) == cell, 255, 0)
	}
	out := image.NewNRGBA(image.Rectangle{Max: ts.ImageSize})
	for _, tile := range ts.Tiles {
		_, rect := ts.Art(tile.ID)
		v := uint32(tile.Fields[0].Value.Int)
		color := valuecolor.Default(v)
		if i := slices.IndexFunc(l.Values, func(n document.NamedValue) bool { return n.Value == v && n.Color.A != 0 }); i >= 0 {
			color = l.Values[i].Color
		}
		draw.DrawMask(out, rect, image.NewUniform(color), image.Point{}, shape, image.Point{}, draw.Src)
	}
	return out
}

// pictureTile returns the tile for a sprite that is an image or a part of one, in a collection made for those.
func (m *mapWriter) pictureTile(file document.Path, part image.Rectangle) mapTile {
	s := m.sheets.pictures
	if s == nil {
		s = m.addSheet("Sprite images", &document.Tileset{}, m.settings)
		s.places, m.sheets.pictures = map[string]document.TileID{}, s
	}
	place := fmt.Sprint(file, part)
	id, known := s.places[place]
	if !known {
		id = document.TileID(len(s.Tiles))
		shown, size := m.art.picture(file, nil)
		measured, _ := m.art.measure(shown)
		s.Tiles, s.places[place] = append(s.Tiles, document.Tile{
			ID: id, Weight: 1, Image: shown, ImageSize: cmp.Or(size, measured), Rect: part,
		}), id
	}
	return mapTile{sheet: s, id: id, number: int(id)}
}
