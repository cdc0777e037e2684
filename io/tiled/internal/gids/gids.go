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
// of them; emit never gets more, and no more than that is inflated. As in Tiled,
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
		err = d.base64(text, f.Compression, counted)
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

// Parse reads one id in any spelling. Some programs write a flipped tile's id
// as a negative 32-bit number.
func Parse(s string) (uint32, error) {
	v, err := strconv.ParseFloat(strings.Trim(s, `"`), 64)
	if err != nil || v != math.Trunc(v) || v < math.MinInt32 || v > math.MaxUint32 {
		return 0, fmt.Errorf("%.40q is %w", s, ErrNotID)
	}
	return uint32(int64(v)), nil
}

func (d *Decoder) base64(text []byte, compression string, emit func([]uint32) error) error {
	text = bytes.TrimSpace(text)
	if bytes.IndexByte(text, ' ') >= 0 || bytes.IndexByte(text, '\t') >= 0 {
		text = bytes.Join(bytes.Fields(text), nil)
	}
	var err error
	d.packed, err = base64.RawStdEncoding.AppendDecode(d.packed[:0], bytes.TrimRight(text, "=\r\n"))
	if err != nil {
		return fmt.Errorf("the data is damaged: %w", err)
	}
	if len(d.packed) == 0 {
		return nil
	}
	in, err := d.inflate(bytes.NewReader(d.packed), compression)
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
		for i := range size / 4 {
			d.batch[i] = binary.LittleEndian.Uint32(d.bytes[4*i:])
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
