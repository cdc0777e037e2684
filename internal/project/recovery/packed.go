package recovery

import (
	"encoding/binary"
	"errors"

	"fio-editor/document"
)

// packedChunk is a chunk with no loose tiles, pins, ground or things. Gob would take ten times as long over its cells.
type packedChunk struct {
	Layer document.ID
	At    document.ChunkPos
	// Cells has a varint for each: the bits in which it differs from the one before.
	Cells []byte
}

func (r *record) putChunk(c document.ChunkChange) {
	if c.New == nil || len(c.New.Loose)+len(c.New.Scattered) > 0 || c.New.Pinned != (document.CellMask{}) || c.New.Ground != nil {
		r.Chunks = append(r.Chunks, c)
		return
	}
	cells, before := make([]byte, 0, 2*len(c.New.Cells)), document.Cell(0)
	for _, cell := range &c.New.Cells {
		cells, before = binary.AppendUvarint(cells, uint64(cell^before)), cell
	}
	r.Packed = append(r.Packed, packedChunk{c.Layer, c.At, cells})
}

func (p packedChunk) unpack() (document.ChunkChange, error) {
	chunk := new(document.Chunk)
	rest := p.Cells
	before := document.Cell(0)
	for i := range chunk.Cells {
		bits, size := binary.Uvarint(rest)
		if size <= 0 {
			return document.ChunkChange{}, errors.New("a chunk lacks some of its cells")
		}
		before ^= document.Cell(bits)
		chunk.Cells[i], rest = before, rest[size:]
	}
	return document.ChunkChange{Layer: p.Layer, At: p.At, New: chunk}, nil
}
