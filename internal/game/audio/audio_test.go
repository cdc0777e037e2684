package audio_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"fio-editor/internal/game/audio"
)

// wav returns a mono file.
func wav(format, bits uint16, rate uint32, samples ...byte) []byte {
	out := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00")
	out = binary.LittleEndian.AppendUint32(append(out, byte(format), 0, 1, 0), rate)
	out = append(append(out, 0, 0, 0, 0, 0, 0, byte(bits), 0), "data"...)
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(samples))), samples...)
}

// left returns the next frames of a mixer's left channel.
func left(t *testing.T, m *audio.Mixer, n int) []float32 {
	t.Helper()
	data, frames := make([]byte, 8*n), make([][2]float32, n)
	if _, err := m.Read(data); err != nil || binary.Read(bytes.NewReader(data), binary.LittleEndian, frames) != nil {
		t.Fatal(err)
	}
	out := make([]float32, n)
	for i, f := range frames {
		out[i] = f[0]
	}
	return out
}

func TestEverySampleFormatSoundsTheSame(t *testing.T) {
	for name, file := range map[string][]byte{
		"8":     wav(1, 8, audio.Rate, 192, 64),
		"16":    wav(1, 16, audio.Rate, 0, 0x40, 0, 0xc0),
		"24":    wav(1, 24, audio.Rate, 0, 0, 0x40, 0, 0, 0xc0),
		"float": wav(3, 32, audio.Rate, 0, 0, 0, 0x3f, 0, 0, 0, 0xbf),
	} {
		clip, err := audio.DecodeWAV(file)
		if err != nil {
			t.Fatal(name, err)
		}
		var m audio.Mixer
		m.Play(clip, false, 1)
		if got := left(t, &m, 3); !slices.Equal(got, []float32{0.5, -0.5, 0}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestALoopIsResampledFadedAndStopped(t *testing.T) {
	clip, err := audio.DecodeWAV(wav(1, 8, audio.Rate/2, 128, 192))
	if err != nil {
		t.Fatal(err)
	}
	var m audio.Mixer
	v := m.Play(clip, true, 1)
	v.SetGain(0.5)
	if got := left(t, &m, 6); !slices.Equal(got, []float32{0, 0.125, 0.25, 0.25, 0, 0.125}) {
		t.Errorf("got %v", got)
	}
	v.Stop()
	if v.SetGain(1) || left(t, &m, 1)[0] != 0 {
		t.Error("it still sounds")
	}
}

func FuzzDecodeWAV(f *testing.F) {
	f.Add(wav(1, 16, 8000, 1, 2, 3))
	f.Add(wav(2, 4, 8000))
	f.Add([]byte("RIFF"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if clip, err := audio.DecodeWAV(data); err == nil {
			var m audio.Mixer
			m.Play(clip, true, 1)
			if got := left(t, &m, 64); slices.Max(got) > 1 || slices.Min(got) < -1 {
				t.Fatalf("got %v", got)
			}
		}
	})
}
