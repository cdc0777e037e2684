package sheet

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/tileorder"
)

// Model is a tileset laid out on a grid of equal slots.
type Model struct {
	// Span is the number of columns and rows, and Slot the size of one in texels.
	Span, Slot image.Point
	// Err says why the sheet's image could not be read.
	Err error

	set     *document.Tileset
	whole   image.Image   // of a cut image
	members []image.Image // of a collection
	// shown gives the tile that was moved to another's place, and home is its inverse.
	shown, home map[document.TileID]document.TileID
}

// collectionSlot is the largest slot of a collection; larger tiles are shown smaller.
const collectionSlot = 64

// NewModel lays out the tileset of a sheet, in the colours of a palette. It
// returns nil if the level lacks the tileset.
func NewModel(src asset.Source, level *document.Level, key document.SheetKey, palette document.PaletteKey) *Model {
	set := level.Tileset(key)
	if set == nil {
		return nil
	}
	m := &Model{set: set, Slot: set.TileSize}
	if !set.IsCollection() {
		size := set.ImageSize
		if picture, err := src.Image(set.Image); err == nil {
			size = picture.RGBA.Rect.Size()
		} else {
			m.Err = err
		}
		m.Span, m.whole = set.Span(size), asset.SheetPicture(src, set, level.Palette(palette))
		m.rearrange()
		return m
	}
	m.Slot = image.Pt(1, 1)
	m.rearrange()
	for _, tile := range set.Tiles {
		picture := asset.TilePicture(src, level, document.TileCell(key, moved(m.shown, tile.ID)).WithPalette(palette))
		size := picture.Bounds().Size()
		m.members, m.Slot = append(m.members, picture),
			image.Pt(min(max(m.Slot.X, size.X), collectionSlot), min(max(m.Slot.Y, size.Y), collectionSlot))
	}
	columns := max(min(int(math.Ceil(math.Sqrt(float64(len(set.Tiles))))), 4*collectionSlot/m.Slot.X), 1)
	m.Span = image.Pt(columns, (len(set.Tiles)+columns-1)/columns)
	return m
}

// rearrange takes up the order that the tiles were given in Tiled.
func (m *Model) rearrange() {
	m.shown = tileorder.Shown(m.set, func(id document.TileID) bool {
		if m.set.IsCollection() {
			return m.set.Tile(id).Image != ""
		}
		return id.Place().In(image.Rectangle{Max: m.Span})
	})
	m.home = make(map[document.TileID]document.TileID, len(m.shown))
	for place, id := range m.shown {
		m.home[id] = place
	}
}

func moved(moves map[document.TileID]document.TileID, id document.TileID) document.TileID {
	if to, ok := moves[id]; ok {
		return to
	}
	return id
}

// Tile returns the tile in a slot, and false if there is none.
func (m *Model) Tile(slot image.Point) (document.TileID, bool) {
	i := slot.Y*m.Span.X + slot.X
	switch {
	case !slot.In(image.Rectangle{Max: m.Span}):
		return 0, false
	case !m.set.IsCollection():
		return moved(m.shown, document.TileAt(slot.X, slot.Y)), true
	case i < len(m.set.Tiles):
		return moved(m.shown, m.set.Tiles[i].ID), true
	}
	return 0, false
}

// SlotOf returns where a tile is, and false if it is not there.
func (m *Model) SlotOf(id document.TileID) (image.Point, bool) {
	id = moved(m.home, id)
	if !m.set.IsCollection() {
		return id.Place(), id.Place().In(image.Rectangle{Max: m.Span})
	}
	for i, tile := range m.set.Tiles {
		if tile.ID == id {
			return image.Pt(i%m.Span.X, i/m.Span.X), true
		}
	}
	return image.Point{}, false
}

// Art returns the image that holds the tile in a slot, and the part of it that is the tile.
func (m *Model) Art(slot image.Point) (image.Image, image.Rectangle) {
	id, ok := m.Tile(slot)
	switch {
	case !ok:
		return nil, image.Rectangle{}
	case m.set.IsCollection():
		picture := m.members[slot.Y*m.Span.X+slot.X]
		return picture, picture.Bounds()
	case m.Err != nil:
		return m.whole, m.whole.Bounds()
	}
	_, part := m.set.Art(id)
	return m.whole, part
}

// Fitted returns where the art of a slot lies when the slot lies on frame. The
// tiles of a collection keep their shape, in the middle of their slots.
func (m *Model) Fitted(frame image.Rectangle, slot image.Point) image.Rectangle {
	_, part := m.Art(slot)
	if part.Empty() || part.Size() == m.Slot {
		return frame
	}
	scale := min(float64(frame.Dx())/float64(max(part.Dx(), m.Slot.X)), float64(frame.Dy())/float64(max(part.Dy(), m.Slot.Y)))
	size := image.Pt(int(float64(part.Dx())*scale), int(float64(part.Dy())*scale))
	return image.Rectangle{Max: size}.Add(frame.Min.Add(frame.Size().Sub(size).Div(2)))
}
