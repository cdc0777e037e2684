package quickpng

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
)

func chunk(kind string, content ...byte) []byte {
	body := append([]byte(kind), content...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), body...),
		crc32.ChecksumIEEE(body))
}

// file wraps filtered lines, which it cuts into two chunks.
func file(w, h, channels int, lines []byte, more ...byte) []byte {
	var packed bytes.Buffer
	stream, _ := zlib.NewWriterLevel(&packed, zlib.HuffmanOnly) // it is a level
	_, _ = stream.Write(lines)                                  // memory does not fail
	_ = stream.Close()
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(w)), uint32(h)), 8,
		byte(4*channels-10), 0, 0, 0)
	return slices.Concat([]byte(signature), chunk("IHDR", header...), more, chunk("IDAT", packed.Next(5)...),
		chunk("IDAT", packed.Bytes()...), chunk("IEND"))
}

// noise has every filter in turn, and differences of so many bits.
func noise(w, h, channels, bits int) []byte {
	random, line := rand.New(rand.NewPCG(1, 2)), 1+w*channels
	lines := make([]byte, line*h)
	for i := range lines {
		lines[i] = byte(random.IntN(1<<bits) - 1<<bits/2)
		if i%line == 0 {
			lines[i] = byte(i / line % 5)
		}
	}
	return lines
}

func agree(t *testing.T, data []byte) {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(data))
	got := Decode(data)
	if err != nil {
		return
	}
	want := image.NewNRGBA(m.Bounds())
	if same, ok := m.(*image.NRGBA); ok {
		want = same
	} else {
		draw.Draw(want, want.Rect, m, image.Point{}, draw.Src)
	}
	if got == nil || got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Fatalf("an image of %v is not as image/png has it", want.Rect)
	}
}

func TestEveryFilterGivesWhatTheStandardDecoderDoes(t *testing.T) {
	for _, channels := range []int{3, 4} {
		for _, c := range [][3]int{{1, 1, 8}, {1, 9, 8}, {70, 50, 1}, {700, 600, 8}} {
			data := file(c[0], c[1], channels, noise(c[0], c[1], channels, c[2]))
			if Decode(data) == nil {
				t.Fatalf("%v was not taken", c)
			}
			agree(t, data)
		}
	}
}

func TestWhatIsDamagedOrUnusualIsLeftToOthers(t *testing.T) {
	lines := noise(4, 4, 3, 8)
	whole := file(4, 4, 3, lines)
	for what, data := range map[string][]byte{
		"cut short":       whole[:len(whole)-1],
		"a flipped bit":   slices.Concat(whole[:70], []byte{^whole[70]}, whole[71:]),
		"too few lines":   file(4, 5, 3, lines),
		"no such filter":  file(4, 4, 3, append([]byte{5}, lines[1:]...)),
		"a colour key":    file(4, 4, 3, lines, chunk("tRNS", 0, 1, 0, 2, 0, 3)...),
		"a second header": file(4, 4, 3, lines, whole[8:33]...),
	} {
		if Decode(data) != nil {
			t.Errorf("a file with %s was taken", what)
		}
	}
}

// FuzzDecode reads its input as the lines of a file whose checksums are right.
func FuzzDecode(f *testing.F) {
	f.Add(uint8(3), true, noise(4, 6, 4, 8))
	f.Add(uint8(2), false, noise(3, 6, 3, 2))
	f.Fuzz(func(t *testing.T, width uint8, alpha bool, lines []byte) {
		w, channels := int(width)+1, 3
		if alpha {
			channels = 4
		}
		agree(t, file(w, len(lines)/(1+w*channels), channels, lines))
	})
}
