package mapimage

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/internal/input"
)

// pngFile builds a PNG by hand, since image/png writes few of the forms. Each of
// chunks is a name and its data.
func pngFile(width, height uint32, depth byte, kind input.ColorType, rows []string, chunks ...string) string {
	var pixels bytes.Buffer
	z := zlib.NewWriter(&pixels)
	_, _ = z.Write([]byte("\x00" + strings.Join(rows, "\x00")))
	_ = z.Close()
	be := binary.BigEndian
	header := append(be.AppendUint32(be.AppendUint32([]byte("IHDR"), width), height), depth, byte(kind), 0, 0, 0)
	out := []byte("\x89PNG\r\n\x1a\n")
	for _, chunk := range append(append([]string{string(header)}, chunks...), "IDAT"+pixels.String(), "IEND") {
		out = be.AppendUint32(append(be.AppendUint32(out, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE([]byte(chunk)))
	}
	return string(out)
}

var goodImages = []struct {
	name, content string
	want          []uint16
}{
	{"grey 1", pngFile(2, 2, 1, input.Grey, []string{"\x40", "\x80"}), []uint16{0, 1, 1, 0}},
	{"grey 2", pngFile(2, 2, 2, input.Grey, []string{"\x10", "\xb0"}), []uint16{0, 1, 2, 3}},
	{"grey 4", pngFile(2, 2, 4, input.Grey, []string{"\x01", "\x9f"}), []uint16{0, 1, 9, 15}},
	{"grey 8", pngFile(2, 2, 8, input.Grey, []string{"\x00\x01", "\x11\xff"}), []uint16{0, 1, 17, 255}},
	{"grey 16", pngFile(2, 2, 16, input.Grey, []string{"\x00\x00\x00\x0f", "\x11\x12\xff\xff"}), []uint16{0, 15, 4370, 65535}},
	{"grey 4 with a clear value", pngFile(2, 2, 4, input.Grey, []string{"\x01", "\x9f"}, "tRNS\x00\x09"), []uint16{0, 1, 9, 15}},
	{
		"grey 16 with a clear value", pngFile(2, 2, 16, input.Grey, []string{"\x01\x02\x00\x01", "\x00\x02\x00\x03"}, "tRNS\x01\x02"),
		[]uint16{258, 1, 2, 3},
	},
	{"opaque grey and alpha", pngFile(2, 2, 8, input.GreyAlpha, []string{"\x01\xff\x02\xff", "\x03\xff\x04\xff"}), []uint16{1, 2, 3, 4}},
	{
		"indexed, all one colour", pngFile(2, 2, 2, input.Indexed, []string{"\x10", "\xb0"}, "PLTE"+strings.Repeat("abc", 4), "tRNS\x00"),
		[]uint16{0, 1, 2, 3},
	},
}

func TestTheStoredSampleIsTheID(t *testing.T) {
	for _, c := range goodImages {
		got, err := Read(leveltest.WriteFile(t, t.TempDir(), "map.png", c.content))
		leveltest.Same(t, c.name, []any{got, err}, []any{&Grid{image.Pt(2, 2), c.want}, nil})
	}
}

func TestWhatIsNoMapImageIsNamedWithTheCause(t *testing.T) {
	for content, want := range map[string]string{
		pngFile(1, 1, 8, input.Truecolor, []string{"\x01\x01\x01"}):          "truecolour",
		pngFile(1, 1, 8, input.TruecolorAlpha, []string{"\x01\x01\x01\xff"}): "truecolour",
		pngFile(2, 1, 8, input.GreyAlpha, []string{"\x01\xff\x02\x00"}):      "column 1, row 0 is see-through",
		pngFile(1<<31, 1<<31, 8, input.Grey, nil):                            "past the limit",
		pngFile(8000, 8000, 16, input.Grey, nil):                             "cannot hold 8000×8000",
		goodImages[0].content[:50]:                                           "damaged",
		"":                                                                   "not a PNG",
	} {
		_, err := Read(leveltest.WriteFile(t, t.TempDir(), "map.png", content))
		leveltest.WantError(t, err, "map.png: ", want)
	}
}

func TestWrittenMapIs16BitGreyAndReadsBack(t *testing.T) {
	file, want := filepath.Join(t.TempDir(), "map.png"), &Grid{image.Pt(3, 1), []uint16{0, 258, 65535}}
	if err := Write(file, want); err != nil {
		t.Fatal(err)
	}
	leveltest.WantError(t, Write(file, &Grid{Size: image.Pt(2, 2)}), "0 ids do not fill")
	leveltest.Same(t, "depth and colour type", leveltest.ReadFile(t, file)[24:26], "\x10\x00")
	got, err := Read(file)
	leveltest.Same(t, "grid", []any{got, err}, []any{want, nil})
}

func FuzzDecode(f *testing.F) {
	for _, c := range goodImages {
		f.Add([]byte(c.content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if g, err := decode(data); err == nil && g.check() != nil {
			t.Fatal(g.check())
		}
	})
}
