package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Clip is a decoded sound.
type Clip struct {
	rate   int
	frames [][2]float32 // left and right, from -1 to 1
}

// The sample formats of a WAV file.
const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// The limits of a WAV file.
const (
	minRate, maxRate = 1000, 768000
	maxSampleBytes   = 8
)

// wavFormat is what the "fmt " chunk says of the samples.
type wavFormat struct {
	kind, channels, rate, bits int
	// width is the bytes that a sample takes. One of fewer bits fills the highest of them.
	width int
}

// DecodeWAV reads a WAV file of integer samples of up to 64 bits, or of float
// samples, which are clamped to full scale. Of more than two channels, the first
// two are kept.
func DecodeWAV(data []byte) (*Clip, error) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, errors.New("it is not a WAV file")
	}
	header, samples := findChunk(data[12:], "fmt "), findChunk(data[12:], "data")
	if len(header) < 16 || samples == nil {
		return nil, errors.New("the WAV file lacks its format or its samples")
	}
	f := readFormat(header)
	if !f.playable() {
		return nil, fmt.Errorf("its samples (format %d, %d bits, %d channels, %d Hz) cannot be played; save it as PCM",
			f.kind, f.bits, f.channels, f.rate)
	}
	clip := &Clip{rate: f.rate, frames: make([][2]float32, len(samples)/(f.width*f.channels))}
	for i := range clip.frames {
		for side := range 2 {
			at := (i*f.channels + min(side, f.channels-1)) * f.width
			clip.frames[i][side] = f.sample(samples[at : at+f.width])
		}
	}
	return clip, nil
}

// findChunk returns the content of the first chunk of a name, or nil.
func findChunk(chunks []byte, name string) []byte {
	for len(chunks) >= 8 {
		// Recorders that were cut off leave a length that runs past the end.
		size := int(min(uint64(binary.LittleEndian.Uint32(chunks[4:])), uint64(len(chunks)-8)))
		if string(chunks[:4]) == name {
			return chunks[8 : 8+size]
		}
		chunks = chunks[min(8+size+size%2, len(chunks)):]
	}
	return nil
}

func readFormat(header []byte) wavFormat {
	word := func(at int) int { return int(binary.LittleEndian.Uint16(header[at:])) }
	f := wavFormat{kind: word(0), channels: word(2), rate: int(binary.LittleEndian.Uint32(header[4:])), bits: word(14)}
	if f.kind == wavExtensible && len(header) >= 26 {
		f.kind = word(24) // the start of the subformat's GUID
	}
	f.width = (f.bits + 7) / 8
	// The block alignment decides, unless it cannot hold a sample of each channel.
	if block := word(12); f.channels > 0 && block%f.channels == 0 {
		f.width = max(f.width, block/f.channels)
	}
	return f
}

func (f wavFormat) playable() bool {
	integer := f.kind == wavPCM && f.width >= 1 && f.width <= maxSampleBytes
	float := f.kind == wavFloat && (f.width == 4 || f.width == 8)
	return (integer || float) && f.channels > 0 && f.rate >= minRate && f.rate <= maxRate
}

func (f wavFormat) sample(b []byte) float32 {
	var v float64
	switch {
	case f.kind == wavFloat && f.width == 4:
		v = float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case f.kind == wavFloat:
		v = math.Float64frombits(binary.LittleEndian.Uint64(b))
	case f.width == 1: // the only width that is unsigned
		v = (float64(b[0]) - 128) / 128
	default:
		var bits uint64
		for _, part := range b {
			bits = bits>>8 | uint64(part)<<56
		}
		v = float64(int64(bits)) / (1 << 63)
	}
	if math.IsNaN(v) {
		return 0
	}
	return float32(min(max(v, -1), 1))
}
