package layercsv

import (
	"fmt"
	"image"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"fio-editor/document"
)

// maxNumber is the last number beneath the four bits of orientation.
const maxNumber = 1<<28 - 1

// numbering counts the tiles of one sheet, row by row.
type numbering struct{ first, columns int }

// numberTiles makes t a table of tiles. Where its layer uses several sheets, the
// numbers of each go on from those of the one before.
func (e *exporter) numberTiles(t *table, used map[document.SheetKey]image.Point) error {
	rank := func(key document.SheetKey) int { return slices.Index(e.level.Sheets(), e.level.Sheet(key)) }
	keys := slices.Sorted(maps.Keys(used))
	slices.SortStableFunc(keys, func(a, b document.SheetKey) int { return rank(a) - rank(b) })
	sheets, next := map[document.SheetKey]numbering{}, 0
	var starts []string
	for _, key := range keys {
		name := "a missing sheet"
		if s := e.level.Sheet(key); s != nil {
			name = s.Name
		}
		columns, count := e.measure(name, e.level.Tileset(key), used[key])
		sheets[key], starts = numbering{next, columns}, append(starts, fmt.Sprintf("%d=%s", next, name))
		next += count
		if next > maxNumber {
			return fmt.Errorf("the sheets of the layer %q have more than %d tiles", t.layer.Name, maxNumber)
		}
	}
	t.holds, t.sheets = "tiles", strings.Join(starts, "; ")
	if len(starts) > 1 {
		e.warn("the layer %q uses several sheets, whose numbers start at %q", t.layer.Name, t.sheets)
	}
	t.number = func(c document.Cell) int64 {
		s, place := sheets[c.Sheet()], c.Tile().Place()
		return int64(int32(uint32(s.first+place.Y*s.columns+place.X) | bits.Reverse32(uint32(c.Orient()))))
	}
	return nil
}

// measure returns the columns of a sheet and how many numbers it takes, given the
// farthest column and row that are used of it.
func (e *exporter) measure(name string, ts *document.Tileset, far image.Point) (columns, count int) {
	const wide = document.MaxTileIndex + 1 // so many columns make each ID its own number
	var span image.Point
	switch {
	case ts == nil:
		e.warn("the tileset of %q is missing, so its tiles may not have their usual numbers", name)
	case ts.IsCollection():
		count = far.Y*wide + far.X + 1
		if n := len(ts.Tiles); n > 0 {
			count = max(count, int(ts.Tiles[n-1].ID)+1)
		}
		return wide, count
	default:
		if m, err := e.assets.Image(ts.Image); err == nil {
			span = ts.Span(m.RGBA.Rect.Size())
		} else {
			span = ts.Span(ts.ImageSize)
			e.warn("%v; its tiles are numbered by the size that it had when last seen", err)
		}
		if far.X >= span.X {
			e.warn("tiles beyond the right edge of %q are used, so its rows are numbered %d wide", name, far.X+1)
		}
	}
	columns = max(span.X, far.X+1)
	return columns, columns * max(span.Y, far.Y+1)
}
