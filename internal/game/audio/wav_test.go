package audio_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"fio-editor/internal/game/audio"
	"fio-editor/internal/testkit/leveltest"
)

func littleEndian[T any](values ...T) []byte {
	out, _ := binary.Append(nil, binary.LittleEndian, values) // they are of a fixed size
	return out
}

func chunk(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat([]byte(name), littleEndian(uint32(len(body))), body, make([]byte, len(body)%2))
}

func format(kind, channels, block, bits uint16, extension ...uint16) []byte {
	return chunk("fmt ", littleEndian(kind, channels), littleEndian[uint32](audio.Rate, 0),
		littleEndian(block, bits), littleEndian(extension...))
}

func extensible(kind, channels, block, bits, validBits uint16) []byte {
	return format(0xfffe, channels, block, bits, 22, validBits, 3, 0, kind, 0, 0, 0x10, 0x80, 0xaa00, 0x3800, 0x719b)
}

func riff(chunks ...[]byte) []byte { return chunk("RIFF", []byte("WAVE"), slices.Concat(chunks...)) }

func TestSamplesAreReadByTheirContainerAndClamped(t *testing.T) {
	data := func(samples []byte) []byte { return chunk("data", samples) }
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	halves := []float32{0.5, -0.5}
	shorts, longs := data(littleEndian[int16](1<<14, -1<<14)), data(littleEndian[int32](1<<30, -1<<30))
	for name, c := range map[string]struct {
		file []byte
		want []float32
	}{
		"floats past full scale": {[]byte(leveltest.ReadFile(t, "testdata/hot-float.wav")), []float32{0.9, 0.99, 1, 0.99, 0.9}},
		"20 bits":                {[]byte(leveltest.ReadFile(t, "testdata/pcm20.wav")), []float32{0.5, 0.5, 0.5, 0.5}},
		"no numbers":             {riff(format(3, 1, 4, 32), data(littleEndian(nan, inf, -inf, -7))), []float32{0, 1, -1, -1}},
		"doubles":                {riff(format(3, 1, 8, 64), data(littleEndian(0.5, -1e300))), []float32{0.5, -1}},
		"4 bits":                 {riff(format(1, 1, 1, 4), data([]byte{0xc0, 0x40})), halves},
		"12 bits":                {riff(format(1, 1, 2, 12), shorts), halves},
		"24 bits in 4 bytes":     {riff(format(1, 1, 4, 24), longs), halves},
		"64 bits":                {riff(format(1, 1, 8, 64), data(littleEndian[int64](1<<62, -1<<62))), halves},
		"too small an alignment": {riff(format(1, 2, 2, 16), shorts), []float32{0.5}},
		"extensible":             {riff(extensible(1, 1, 4, 32, 20), longs), halves},
		"extensible floats": {
			riff(extensible(3, 3, 12, 32, 32), data(littleEndian[float32](2, 0, 0, -0.5, 0, 0))), []float32{1, -0.5},
		},
		"chunks in any order": {riff(chunk("LIST", []byte("odd")), shorts, format(1, 1, 2, 16)), halves},
	} {
		clip, err := audio.DecodeWAV(c.file)
		if err != nil {
			t.Fatal(name, err)
		}
		var m audio.Mixer
		m.Play(clip, false, 0.5) // so that the mixer's own clamping hides nothing
		got := left(t, &m, len(c.want)+1)
		for i := range got {
			got[i] *= 2
		}
		leveltest.Same(t, name, got, slices.Concat(c.want, []float32{0}))
	}
}

func TestSamplesThatCannotBePlayedAreRefused(t *testing.T) {
	for cause, header := range map[string][]byte{
		"format 2, 4 bits":  extensible(2, 1, 256, 4, 4),
		"format 3, 16 bits": format(3, 1, 2, 16),
		"0 channels":        format(1, 0, 2, 16),
		"0 bits":            format(1, 1, 0, 0),
		"lacks its format":  nil,
	} {
		_, err := audio.DecodeWAV(riff(header, chunk("data", make([]byte, 8))))
		leveltest.WantError(t, err, cause)
	}
}
