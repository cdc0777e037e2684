package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

const (
	oggSignature = "OggS"
	pageHeader   = 27
	// packetHeader is the length of a header's type and the word "vorbis".
	packetHeader = 7
	// maxCodebookValues bounds all the codebooks together. An encoder's hold some ten thousands.
	maxCodebookValues = 1 << 22
)

// checkHeaders refuses a file whose three headers claim more than the limits, or than the file
// holds. The decoder would allocate whatever they claim.
func checkHeaders(data []byte) error {
	packets := firstPackets(data, 3)
	if len(packets) > 0 && !bytes.HasPrefix(packets[0], []byte("\x01vorbis")) {
		return errors.New("this Ogg file holds no Vorbis sound, but perhaps Opus or FLAC; save it as Ogg Vorbis")
	}
	if len(packets) < 3 || len(packets[0]) < 30 || !commentsFit(packets[1]) || !codebooksFit(packets[2]) {
		return errDamagedOgg
	}
	channels, rate := packets[0][11], binary.LittleEndian.Uint32(packets[0][12:])
	if channels < 1 || channels > maxOggChannels || rate < minRate || rate > maxRate {
		return fmt.Errorf("its samples (%d channels, %d Hz) cannot be played", channels, rate)
	}
	return nil
}

// firstPackets returns up to count packets from the start of a file.
func firstPackets(data []byte, count int) (packets [][]byte) {
	var packet []byte
	for len(data) >= pageHeader && len(data) >= pageHeader+int(data[pageHeader-1]) {
		segments := data[pageHeader:][:data[pageHeader-1]]
		data = data[pageHeader+len(segments):]
		for _, length := range segments {
			if int(length) > len(data) || len(packets) == count {
				return packets
			}
			packet, data = append(packet, data[:length]...), data[length:]
			if length < 255 {
				packets, packet = append(packets, packet), nil
			}
		}
	}
	return packets
}

func commentsFit(packet []byte) bool {
	r := bitReader{data: packet, at: 8 * packetHeader}
	r.skip(8 * r.read(32)) // the encoder's name
	r.skip(32 * r.read(32))
	return bytes.HasPrefix(packet, []byte("\x03vorbis")) && !r.ranOut()
}

func codebooksFit(packet []byte) bool {
	r := bitReader{data: packet, at: 8 * packetHeader}
	var values int64
	for range r.read(8) + 1 {
		r.skip(24)
		dimensions, entries := r.read(16), r.read(24)
		values += entries * max(dimensions, 1)
		if entries == 0 || values > maxCodebookValues || r.ranOut() {
			return false
		}
		if !r.skipLengths(entries) {
			return false
		}
		r.skipLookup(entries, dimensions)
	}
	return bytes.HasPrefix(packet, []byte("\x05vorbis")) && !r.ranOut()
}

// bitReader reads the lowest bit of each byte first, and zeros once it has run out.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) ranOut() bool { return r.at > 8*int64(len(r.data)) }

func (r *bitReader) skip(count int64) { r.at += count }

func (r *bitReader) read(count int) (n int64) {
	for i := range count {
		r.at++
		if !r.ranOut() {
			n |= int64(r.data[(r.at-1)/8]>>((r.at-1)%8)&1) << i
		}
	}
	return n
}

// skipLengths passes the lengths of a codebook's entries, and reports whether there are just so many.
func (r *bitReader) skipLengths(entries int64) bool {
	if ordered := r.read(1) == 1; ordered {
		r.skip(5)
		for entries > 0 && !r.ranOut() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return entries == 0
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
		}
	}
	return true
}

func (r *bitReader) skipLookup(entries, dimensions int64) {
	kind := r.read(4)
	if kind == 0 {
		return
	}
	r.skip(64)
	width := r.read(4) + 1
	count := entries * dimensions
	if kind == 1 { // a lattice, with so many values on each axis
		count = int64(math.Pow(float64(entries), 1/float64(max(dimensions, 1))))
	}
	r.skip(1 + count*width)
}
