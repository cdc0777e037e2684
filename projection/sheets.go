package projection

import (
	"fmt"
	"image"
	"math"
	"slices"

	"fio-editor/document"
)

// sheet finds the regions of one tileset, which are consecutive.
type sheet struct {
	first         int32
	columns, rows int32             // of a cut image
	ids           []document.TileID // of a collection, sorted
	pictures      []int32
}

// RegionOf returns the region that a cell of a tile layer names: NoRegion when
// it is empty, and MissingRegion when its sheet or tile does not exist.
func (a *Art) RegionOf(c document.Cell) int32 {
	switch key := c.Sheet(); {
	case c == 0:
		return NoRegion
	case key > document.MaxSheetKey:
		return MissingRegion
	default:
		return a.sheets[key].region(c.Tile())
	}
}

func (s *sheet) region(id document.TileID) int32 {
	if x, y := int32(id&document.MaxTileIndex), int32(id>>12); x < s.columns && y < s.rows {
		return s.first + y*s.columns + x
	}
	if i, ok := slices.BinarySearch(s.ids, id); ok {
		return s.first + int32(i)
	}
	return MissingRegion
}

func (a *Art) setSheets(level *document.Level) {
	a.resetRegions()
	for _, s := range level.Sheets() {
		ts, row := level.Tileset(s.Key), &a.sheets[s.Key]
		if ts == nil {
			continue
		}
		row.first = int32(len(a.Regions))
		if ts.IsCollection() {
			a.collect(row, ts)
		} else {
			a.cut(row, ts)
		}
		for i := int(row.first); i < len(a.Regions); i++ {
			r := &a.Regions[i]
			r.Offset = ts.Offset
			r.FitGrid = ts.FitGrid
			r.KeepAspect = ts.FitGrid && ts.KeepAspect
			a.Overhang = max(a.Overhang, max(r.Size[0], r.Size[1])+max(math.Abs(r.Offset[0]), math.Abs(r.Offset[1])))
		}
		for i := range ts.Tiles {
			a.link(row, &ts.Tiles[i])
		}
	}
}

func (a *Art) roomFor(count int, path document.Path) bool {
	if len(a.Regions)+count <= maxRegions {
		return true
	}
	err := fmt.Errorf("%s: its %d tiles are too many: a level can show %d", path.File(), count, maxRegions)
	a.refused = append(a.refused, MissingAsset{path, err})
	return false
}

// tilesetPicture returns an image of a tileset, and notes its colour key. If several tilesets give the image one, the first counts.
func (a *Art) tilesetPicture(path document.Path, ts *document.Tileset) int32 {
	if ts.ColorKey.A != 0 && a.colorKeys[path].A == 0 {
		a.colorKeys[path] = ts.ColorKey
	}
	return a.picture(path, ts.ColorKey)
}

func (a *Art) cut(s *sheet, ts *document.Tileset) {
	picture := a.tilesetPicture(ts.Image, ts)
	s.pictures = []int32{picture}
	p := a.Pictures[picture]
	span := ts.Span(p.Image.RGBA.Rect.Size())
	if p.Err != nil || !a.roomFor(span.X*span.Y, ts.Image) {
		return
	}
	s.columns, s.rows = int32(span.X), int32(span.Y)
	for i := range span.X * span.Y {
		_, rect := ts.Art(document.TileAt(i%span.X, i/span.X))
		a.addRegion(picture, rect)
	}
}

func (a *Art) collect(s *sheet, ts *document.Tileset) {
	for _, tile := range ts.Tiles {
		if tile.Image == "" || !a.roomFor(1, tile.Image) {
			continue
		}
		picture := a.tilesetPicture(tile.Image, ts)
		s.ids, s.pictures = append(s.ids, tile.ID), append(s.pictures, picture)
		p := a.Pictures[picture]
		if p.Err == nil {
			a.addRegion(picture, tile.Rect.Intersect(p.Image.RGBA.Rect))
			continue
		}
		r, size := a.addRegion(picture, image.Rectangle{}), tile.ImageSize
		if !tile.Rect.Empty() {
			size = tile.Rect.Size()
		}
		if size.X > 0 && size.Y > 0 {
			r.Size = document.Vec2{float64(size.X), float64(size.Y)}
		}
	}
}

// link resolves the other tiles that a tile names.
func (a *Art) link(s *sheet, tile *document.Tile) {
	id := s.region(tile.ID)
	if id == MissingRegion {
		return
	}
	r := &a.Regions[id]
	if tile.HasSide {
		r.Side = s.region(tile.Side)
	}
	if len(tile.Animation.Frames) == 0 {
		return
	}
	play := animation{region: id, timing: tile.Animation}
	for _, f := range tile.Animation.Frames {
		frame := s.region(f.Tile)
		play.frames = append(play.frames, frame)
		play.moves = play.moves || frame != play.frames[0]
		r.varies = r.varies || a.Regions[frame].Size != r.Size
	}
	a.animations = append(a.animations, play)
	r.animation = int32(len(a.animations))
}

// fills reports whether the region covers exactly an orthogonal cell of the given size.
func (r *Region) fills(cell document.Vec2, o document.Orient) bool {
	turned := o&document.FlipDiagonal != 0 && cell[0] != cell[1]
	stretched := r.FitGrid && !r.KeepAspect
	return !turned && r.Offset == document.Vec2{} && (stretched || r.Size == cell && !r.varies)
}
