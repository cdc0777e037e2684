package audio

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"strings"
	"testing"
)

// tone is a quarter of a second at 8,000 Hz: 500 Hz at half scale on the left, and silence on the right.
func tone(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/tone.ogg")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAnOggFileGivesItsSamples(t *testing.T) {
	clip, err := Decode(tone(t))
	if err != nil || clip.rate != 8000 || len(clip.frames) != 2000 {
		t.Fatalf("got %v, %+.20v", err, clip)
	}
	for i, frame := range clip.frames[200:1800] {
		want := 0.5 * math.Sin(2*math.Pi*500*float64(200+i)/8000)
		if math.Abs(float64(frame[0])-want) > 0.05 || math.Abs(float64(frame[1])) > 0.05 {
			t.Fatalf("frame %d is %v, not %.2f and 0", 200+i, frame, want)
		}
	}
}

func TestABadOggFileIsRefusedWithItsCause(t *testing.T) {
	good := tone(t)
	changed := func(after string, offset int, to ...byte) []byte {
		data := bytes.Clone(good)
		copy(data[bytes.Index(data, []byte(after))+len(after)+offset:], to)
		return data
	}
	vendor := int(binary.LittleEndian.Uint32(good[bytes.Index(good, []byte("\x03vorbis"))+packetHeader:]))
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"text":              {[]byte("hello"), "not a WAV or an Ogg Vorbis file"},
		"Opus":              {changed("\x01v", 0, 'x'), "save it as Ogg Vorbis"},
		"cut in a header":   {good[:200], "damaged"},
		"cut in the sound":  {good[:len(good)-40], "damaged"},
		"many channels":     {changed("\x01vorbis", 4, 200), "200 channels"},
		"billions of notes": {changed("\x03vorbis", 4+vendor, 255, 255, 255, 255), "damaged"},
		"a vast codebook":   {changed("BCV", 0, 255, 255, 255, 255, 255), "damaged"},
	} {
		if _, err := Decode(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, not %q", name, err, c.want)
		}
	}
	if _, err := decodeOgg(good, 1000); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("past the limit of its length: got %v", err)
	}
}

// withChecksums mends the checksum of each page, so that the fuzzer's changes reach the decoder.
func withChecksums(data []byte) []byte {
	data = bytes.Clone(data)
	for page := data; len(page) >= pageHeader && len(page) >= pageHeader+int(page[pageHeader-1]); {
		size := pageHeader + int(page[pageHeader-1])
		for _, length := range page[pageHeader:size] {
			size += int(length)
		}
		size = min(size, len(page))
		clear(page[22:26])
		var sum uint32
		for _, b := range page[:size] {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ 0x04c11db7*(sum>>31)
			}
		}
		binary.LittleEndian.PutUint32(page[22:], sum)
		page = page[size:]
	}
	return data
}

func FuzzDecodeOgg(f *testing.F) {
	f.Add(tone(f))
	f.Add([]byte(oggSignature))
	f.Fuzz(func(t *testing.T, data []byte) {
		clip, err := decodeOgg(withChecksums(data), 1<<16)
		if err != nil {
			return
		}
		for _, frame := range clip.frames {
			if !(frame[0] >= -1 && frame[0] <= 1 && frame[1] >= -1 && frame[1] <= 1) {
				t.Fatalf("got %v", frame)
			}
		}
	})
}
