// Package quickpng decodes the commonest large PNGs, those of 8-bit true colour,
// on two cores at once, so that a saved sheet shows soon. All others, and the
// wording of errors, are left to image/png.
//
// These are the CPU times for a sheet of 2048², on two cores of an AMD EPYC with Go 1.26:
//
//	sheet       quickpng  image/png
//	pixel art   45 ms     50 ms
//	grainy      91 ms     169 ms
//
// Painted and photographic sheets are grainy, and are the ones that gain. To measure again:
//
//	go test ./io/assets/internal/quickpng -run '^$' -bench . -benchtime 8x
package quickpng

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/flate"

	"fio-editor/internal/base/panics"
)

const (
	signature = "\x89PNG\r\n\x1a\n"
	// batchBytes is about how much goes from one core to the other at a time.
	batchBytes = 256 << 10
	batches    = 4
)

// Decode returns nil for a file that it does not take, or that is damaged. The
// caller has checked that the image's size is one to allocate.
func Decode(data []byte) *image.NRGBA {
	header, packed := split(data)
	const rgb, rgba = "\x08\x02\x00\x00\x00", "\x08\x06\x00\x00\x00"
	if len(header) != 13 || string(header[8:]) != rgb && string(header[8:]) != rgba || len(packed) < 2 {
		return nil
	}
	size := image.Pt(int(binary.BigEndian.Uint32(header)), int(binary.BigEndian.Uint32(header[4:])))
	channels := 3
	if string(header[8:]) == rgba {
		channels = 4
	}
	const presetDictionary = 0x20
	if min(size.X, size.Y) < 1 || packed[1]&presetDictionary != 0 {
		return nil
	}
	line := 1 + channels*size.X
	full, free := make(chan []byte, batches), make(chan []byte, batches)
	for range batches {
		free <- make([]byte, line*min(max(batchBytes/line, 1), size.Y))
	}
	go inflate(packed[2:], line*size.Y, free, full)

	m := image.NewNRGBA(image.Rectangle{Max: size})
	y := 0
	sound := true
	above := make([]byte, m.Stride)
	for batch := range full {
		for rest := batch; len(rest) > 0; rest, y = rest[line:], y+1 {
			row := m.Pix[y*m.Stride:][:m.Stride]
			sound = unfilter(rest[0], widen(row, rest[1:line]), above) && sound
			for i := 3; channels == 3 && i < len(row); i += 4 {
				row[i] = 255
			}
			above = row
		}
		free <- batch
	}
	if !sound || y < size.Y {
		return nil
	}
	return m
}

// split returns the header and the compressed pixels of a whole file with no colour key.
func split(data []byte) (header, packed []byte) {
	rest, ok := bytes.CutPrefix(data, []byte(signature))
	packed = make([]byte, 0, len(data))
	for ok && len(rest) >= 12 {
		size := uint64(binary.BigEndian.Uint32(rest))
		if size > uint64(len(rest)-12) || crc32.ChecksumIEEE(rest[4:8+size]) != binary.BigEndian.Uint32(rest[8+size:]) {
			break
		}
		switch kind, content := string(rest[4:8]), rest[8:8+size]; {
		case kind == "tRNS", (kind == "IHDR") != (header == nil):
			return nil, nil
		case kind == "IHDR":
			header = content
		case kind == "IDAT":
			packed = append(packed, content...)
		case kind == "IEND":
			return header, packed
		}
		rest = rest[12+size:]
	}
	return nil, nil
}

// inflate fills batches until it has so many bytes or meets damage, and then closes full.
func inflate(packed []byte, size int, free <-chan []byte, full chan<- []byte) {
	defer close(full)
	defer panics.Log() // the picture is then short of lines, as after damage
	for stream := flate.NewReader(bytes.NewReader(packed)); size > 0; {
		batch := <-free
		batch = batch[:min(len(batch), size)]
		if _, err := io.ReadFull(stream, batch); err != nil {
			return
		}
		size -= len(batch)
		full <- batch
	}
}

// widen copies a line of three or four bytes a pixel into row, which has four.
func widen(row, line []byte) []byte {
	if len(line) == len(row) {
		copy(row, line)
		return row
	}
	for to := row; len(line) >= 3; to, line = to[4:], line[3:] {
		*(*[3]byte)(to) = [3]byte(line)
	}
	return row
}
