package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/tree"
)

func (r *mapReader) fillTileLayer(e *tree.Element, l *document.Layer) {
	area := cellArea(e, r.size)
	if !r.infinite && !area.Empty() {
		l.Bounds = area
	}
	data := e.Child("data")
	if data == nil {
		return
	}
	format := formatOf(data)
	encoding := strings.TrimSpace(cmp.Or(format.Encoding, "xml") + " " + format.Compression)
	r.encoding = cmp.Or(r.encoding, encoding)
	if encoding != r.encoding {
		l.Extra = append(l.Extra, extra("encoding", encoding))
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

func formatOf(data *tree.Element) gids.Format {
	return gids.Format{Encoding: data.Attr("encoding"), Compression: data.Attr("compression")}
}

func cellArea(e *tree.Element, fallback image.Point) image.Rectangle {
	const far = document.MaxCoordinate
	corner := image.Pt(e.Int("x", 0, -far, far), e.Int("y", 0, -far, far))
	return image.Rectangle{Min: corner, Max: corner.Add(size(e, fallback))}
}

// paint streams the cells of a layer or chunk into the level.
func (r *mapReader) paint(e *tree.Element, text []byte, format gids.Format, l *document.Layer, area image.Rectangle) {
	r.chunksLeft -= chunksIn(area)
	if r.chunksLeft < 0 {
		e.Fail("layer %q: with its %d×%d cells the map has more than the limit of %d", l.Name, area.Dx(), area.Dy(), maxCells)
	}
	if max(area.Max.X, area.Max.Y, -area.Min.X, -area.Min.Y) > document.MaxCoordinate {
		e.Fail("layer %q: its cells lie more than %d from the origin", l.Name, document.MaxCoordinate)
	}
	if r.log.Err() != nil {
		return
	}
	r.chunks.Expect(chunksIn(area))
	at := area.Min
	err := r.decoder.Decode(text, format, area.Dx()*area.Dy(), func(batch []uint32) error {
		if err := r.meter.At(at.Y-area.Min.Y, area.Dy()); err != nil {
			return err
		}
		for len(batch) > 0 {
			n := min(len(batch), area.Max.X-at.X, document.ChunkSide-at.X&(document.ChunkSide-1))
			if err := r.paintRun(e, l.ID, at, batch[:n]); err != nil {
				return err
			}
			batch, at.X = batch[n:], at.X+n
			if at.X == area.Max.X {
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

// paintRun paints cells that lie side by side in one chunk.
func (r *mapReader) paintRun(e *tree.Element, layer document.ID, at image.Point, run []uint32) error {
	var used uint32
	for _, gid := range run {
		used |= gid
	}
	if used&^flipBits == 0 {
		return nil
	}
	place, first := document.Locate(at)
	cells := r.chunk(layer, place).Cells[first:][:len(run)]
	for i, gid := range run {
		slot := &r.cellOfGID[(gid^gid>>18)%uint32(len(r.cellOfGID))]
		if slot.gid != gid {
			c, err := r.sheets.cell(e, gid)
			if err != nil && gid&^flipBits != 0 {
				return fmt.Errorf("cell %d, %d: %w", at.X+i, at.Y, err)
			}
			*slot = cachedCell{c, gid}
		}
		cells[i] = slot.cell
	}
	return nil
}

// openChunk is a chunk that was painted lately, and will be again by the next row.
type openChunk struct {
	layer document.ID
	at    document.ChunkPos
	*document.Chunk
}

// chunk returns a chunk to paint in, which it adds at need.
func (r *mapReader) chunk(layer document.ID, at document.ChunkPos) *document.Chunk {
	open, level := &r.band[uint32(at.X)%uint32(len(r.band))], r.builder.Level()
	if open.Chunk == nil || open.at != at || open.layer != layer {
		*open = (openChunk{layer, at, level.Chunk(layer, at)})
		if open.Chunk == nil {
			open.Chunk = r.chunks.New()
			level.Apply(document.ChangeSet{Chunks: []document.ChunkChange{{Layer: layer, At: at, New: open.Chunk}}})
		}
	}
	return open.Chunk
}
