package edit

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/undo"
)

// maxNamedValues is how many different ids still get a name and a colour each.
const maxNamedValues = 256

// AddMapLayer adds a layer in front of above that holds cells, given row by row
// from cell 0,0, and returns it. On a bounded level its bounds take in all of them.
func AddMapLayer(
	tx *undo.Tx, kind document.LayerKind, above document.ID, name string, size image.Point, cells []document.Cell,
) document.ID {
	name = FreeLayerName(tx.Level(), name)
	id := AddLayer(tx, kind, above)
	Change(tx, id, func(l *document.Layer) {
		l.Name = name
		if !l.Bounds.Empty() {
			l.Bounds = l.Bounds.Union(image.Rectangle{Max: size})
		}
	})
	for i, c := range cells {
		tx.SetCell(id, image.Pt(i%size.X, i/size.X), c)
	}
	return id
}

// SmallestTile returns the tile size that suits a grid: larger tiles overhang their cell.
func SmallestTile(art *document.Level) (size image.Point, ok bool) {
	for _, sheet := range art.Sheets() {
		ts := art.Tileset(sheet.Key)
		if ts != nil && min(ts.TileSize.X, ts.TileSize.Y) > 0 && (!ok || ts.TileSize.X*ts.TileSize.Y < size.X*size.Y) {
			size, ok = ts.TileSize, true
		}
	}
	return size, ok
}

// NameValues gives each id that is used a colour, so that the layer can be seen.
func NameValues(ids []uint16) (values []document.NamedValue) {
	var used [1 << 16]bool
	for _, id := range ids {
		used[id] = true
	}
	for id, isUsed := range &used {
		if isUsed {
			values = append(values, document.NamedValue{Value: uint32(id), Name: fmt.Sprint(id), Color: idColor(id)})
		}
	}
	if len(values) > maxNamedValues {
		return nil
	}
	return values
}

// idColor scatters ids over the bright colours. Zero, which mostly means
// nothing, is a faint grey.
func idColor(id int) document.Color {
	if id == 0 {
		return document.Color{R: 128, G: 128, B: 128, A: 40}
	}
	channel := func(step int) uint8 { return uint8(64 + id*step%191) }
	return document.Color{R: channel(173), G: channel(59), B: channel(107), A: 255}
}
