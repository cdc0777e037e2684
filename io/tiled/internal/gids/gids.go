// Package gids decodes and encodes the global tile ids of a Tiled layer, a
// batch at a time, so that a layer is never held twice.
package gids

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	batchSize     = 4096
	maxZstdWindow = 1 << 27 // what zstd's highest level uses
)

// ErrNotID is the cause where text stands in place of an id. All ids before it
// have been handed over by then.
var ErrNotID = errors.New("not a tile id")

var errCompression = errors.New("the compression is not gzip, zlib or zstd")

// Format says how cells are written, in Tiled's words. No encoding is read as CSV.
type Format struct{ Encoding, Compression string }

// Decoder keeps its buffers from one chunk to the next. The zero Decoder is ready.
type Decoder struct {
	batch  [batchSize]uint32
	bytes  [4 * batchSize]byte
	packed []byte
	zlib   io.ReadCloser
	gzip   gzip.Reader
	zstd   *zstd.Decoder
}

// Decode hands the ids in text to emit, in order. There must be exactly count
// of them; emit never gets more, and little more than that is inflated. As in Tiled,
// there may be none at all, and fewer where each was an element.
func (d *Decoder) Decode(text []byte, f Format, count int, emit func([]uint32) error) error {
	left := count
	counted := func(batch []uint32) error {
		left -= len(batch)
		if left < 0 {
			return fmt.Errorf("the data holds more than the %d cells that its size calls for", count)
		}
		return emit(batch)
	}
	var err error
	switch {
	case f.Encoding == "base64":
		err = d.base64(text, f.Compression, count, counted)
	case f.Encoding != "csv" && f.Encoding != "":
		err = fmt.Errorf("the encoding %.40q is not known", f.Encoding)
	default:
		err = d.csv(text, counted)
	}
	if err == nil && left > 0 && f.Encoding != "" && len(bytes.TrimSpace(text)) > 0 {
		return fmt.Errorf("the data holds %d cells, but its size calls for %d", count-left, count)
	}
	return err
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func (d *Decoder) csv(text []byte, emit func([]uint32) error) error {
	n, afterComma := 0, true
	for i := 0; i < len(text); {
		if afterComma {
			ids, length := plainIDs(d.batch[n:batchSize-1], text[i:len(text)-1])
			n += ids
			i += length
		}
		switch c := text[i]; {
		case c == ',' && afterComma:
			return errors.New("the data has a comma with no tile id before it")
		case c == ',':
			afterComma = true
			fallthrough
		case isSpace(c):
			i++
			continue
		}
		start, id := i, uint64(0)
		for ; i < len(text) && text[i]-'0' <= 9 && id <= math.MaxUint32; i++ {
			id = id*10 + uint64(text[i]-'0')
		}
		if id > math.MaxUint32 || i < len(text) && text[i] != ',' && !isSpace(text[i]) {
			for i < len(text) && text[i] != ',' && !isSpace(text[i]) {
				i++
			}
			spelled, err := Parse(string(text[start:i]))
			if err != nil {
				return cmp.Or(emit(d.batch[:n]), err)
			}
			id = uint64(spelled)
		}
		d.batch[n], afterComma = uint32(id), false
		n++
		if n == batchSize {
			if err := emit(d.batch[:]); err != nil {
				return err
			}
			n = 0
		}
	}
	return emit(d.batch[:n])
}

// plainIDs reads ids for as long as each has up to nine digits and then a comma, and returns how many
// ids and bytes it has read. It does not branch on whether a byte is a digit or a comma, because that
// would be mispredicted at nearly every cell.
func plainIDs(ids []uint32, text []byte) (count, length int) {
	var id uint32
	width := 0
	for _, c := range text {
		digit, comma := uint32(c-'0'), 0
		if c == ',' {
			comma = 1
		}
		inID := comma - 1 // all bits, or none
		if digit&uint32(inID) > 9 || uint(width-comma) > 8 || count >= len(ids) {
			break
		}
		ids[count] = id
		count += comma
		length++
		id = (id*10 + digit) & uint32(inID)
		width = (width + 1) & inID
	}
	return count, length - width
}

// Parse reads one id in any spelling. Some programs write a flipped tile's id
// as a negative 32-bit number.
func Parse(s string) (uint32, error) {
	v, err := strconv.ParseFloat(strings.Trim(s, `"`), 64)
	if err != nil || v != math.Trunc(v) || v < math.MinInt32 || v > math.MaxUint32 {
		return 0, fmt.Errorf("%.40q is %w", s, ErrNotID)
	}
	return uint32(int64(v)), nil
}

// withoutSpace returns base64 as one word. It copies nothing if it is one already.
func withoutSpace(text []byte) []byte {
	text = bytes.TrimSpace(text)
	for _, space := range []byte(" \t\r\n") {
		if bytes.IndexByte(text, space) >= 0 {
			return bytes.Join(bytes.Fields(text), nil)
		}
	}
	return text
}

func (d *Decoder) base64(text []byte, compression string, count int, emit func([]uint32) error) error {
	text = withoutSpace(text)
	var err error
	d.packed, err = base64.RawStdEncoding.AppendDecode(d.packed[:0], bytes.TrimRight(text, "="))
	if err != nil {
		return fmt.Errorf("the data is damaged: %w", err)
	}
	if len(d.packed) == 0 {
		return nil
	}
	in, err := d.inflate(bytes.NewReader(d.packed), compression)
	if err == nil && compression != "" && count > largeGrid {
		var stop func()
		in, stop = readAhead(in)
		defer stop()
	}
	for err == nil {
		size := 0
		for size < len(d.bytes) && err == nil { // io.ReadFull would hide a stream that is cut short
			var n int
			n, err = in.Read(d.bytes[size:])
			size += n
		}
		if err != nil && !errors.Is(err, io.EOF) {
			break
		}
		if size%4 != 0 {
			return errors.New("the data ends in the middle of a cell")
		}
		for i := 0; i < batchSize && 4*i < size; i += 2 {
			pair := binary.LittleEndian.Uint64(d.bytes[4*i:])
			d.batch[i], d.batch[i+1] = uint32(pair), uint32(pair>>32)
		}
		if failed := emit(d.batch[:size/4]); failed != nil || err != nil {
			return failed
		}
	}
	return fmt.Errorf("the %.40s data cannot be unpacked: %w", compression, err)
}

func (d *Decoder) inflate(in io.Reader, compression string) (_ io.Reader, err error) {
	switch compression {
	case "":
		return in, nil
	case "gzip":
		return &d.gzip, d.gzip.Reset(in)
	case "zlib":
		if used, ok := d.zlib.(zlib.Resetter); ok {
			return d.zlib, used.Reset(in, nil)
		}
		d.zlib, err = zlib.NewReader(in)
		return d.zlib, err
	case "zstd":
		if d.zstd != nil {
			return d.zstd, d.zstd.Reset(in)
		}
		// With a concurrency of one it starts no goroutine, and so needs no Close.
		d.zstd, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		return d.zstd, err
	}
	return nil, errCompression
}
