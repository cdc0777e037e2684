package assets

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

// tga returns a file of 2×2 pixels with a one-letter ID, and a colour map if it is indexed.
func tga(kind, depth, descriptor byte, pixels string) string {
	header := []byte{1, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor, 'x'}
	if kind&^tgaPacked == tgaIndexed {
		header[1], header[3], header[5], header[7] = 1, 5, 2, 24
		pixels = "\x00\x00\xff\xff\x00\x00" + pixels
	}
	return string(header) + pixels
}

const r24, b24 = "\x00\x00\xff", "\xff\x00\x00"

// redCorner has files that are red at the top left and blue elsewhere.
var redCorner = map[string]string{
	"from the bottom":   tga(2, 24, 0, b24+b24+r24+b24),
	"from the top":      tga(2, 24, tgaTopDown, r24+b24+b24+b24),
	"from the right":    tga(2, 24, tgaRightToLeft, b24+b24+b24+r24),
	"in runs":           tga(10, 24, tgaTopDown, "\x00"+r24+"\x82"+b24),
	"in 16 bits":        tga(2, 16, tgaTopDown, "\x00\x7c\x1f\x00\x1f\x00\x1f\x00"),
	"with unused alpha": tga(10, 32, tgaTopDown, "\x00"+r24+"\x00\x82"+b24+"\x00"),
	"indexed":           tga(1, 8, 0, "\x06\x06\x05\x06"),
	"indexed, in runs":  tga(9, 8, 0, "\x81\x06\x01\x05\x06"),
}

func imageIn(t *testing.T, dir, name, content string) (*image.NRGBA, error) {
	t.Helper()
	m, err := New().Image(document.PathOf(leveltest.WriteFile(t, dir, name, content)))
	if err != nil {
		return nil, err
	}
	return m.RGBA, nil
}

func pixels(t *testing.T, dir, name, content string) [4]color.NRGBA {
	t.Helper()
	m, err := imageIn(t, dir, name, content)
	if err != nil {
		t.Fatal(err)
	}
	return [4]color.NRGBA{m.NRGBAAt(0, 0), m.NRGBAAt(1, 0), m.NRGBAAt(0, 1), m.NRGBAAt(1, 1)}
}

// The files were made with cwebp, from squares of these colours.
func TestAWebPHasTheColoursThatWereSaved(t *testing.T) {
	squares := [][3]int{{0, 0, 0}, {255, 255, 255}, {200, 30, 30}, {30, 60, 220}}
	for name, alpha := range map[string]uint8{"lossy": 255, "lossy-alpha": 128, "lossless": 128} {
		m, err := New().Image(document.PathOf("testdata/" + name + ".webp"))
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range squares {
			got := m.RGBA.NRGBAAt(8+i%2*16, 8+i/2*16)
			off := []int{int(got.R) - want[0], int(got.G) - want[1], int(got.B) - want[2]}
			if got.A != alpha || slices.Min(off) < -3 || slices.Max(off) > 3 {
				t.Errorf("%s has %v for %v", name, got, want)
			}
		}
	}
}

func TestARareKindOfImageIsNotCalledDamaged(t *testing.T) {
	var file bytes.Buffer
	if err := bmp.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	file.Bytes()[30] = 1 // packed in runs
	_, err := imageIn(t, t.TempDir(), "a.bmp", file.String())
	leveltest.WantError(t, err, "a.bmp", "save it as a plain PNG")
}

func TestTGAIsReadInEveryLayout(t *testing.T) {
	dir := t.TempDir()
	red := color.NRGBA{R: 255, A: 255}
	blue := color.NRGBA{B: 255, A: 255}
	for name, content := range redCorner {
		leveltest.Same(t, name, pixels(t, dir, "a.TGA", content), [4]color.NRGBA{red, blue, blue, blue})
	}
	leveltest.Same(t, "alpha", pixels(t, dir, "a.tga", tga(10, 32, 8, "\x83"+r24+"\x40"))[0], color.NRGBA{R: 255, A: 64})
	leveltest.Same(t, "grey", pixels(t, dir, "a.tga", tga(3, 8, 0, "\x07\x07\x07\x07"))[0], color.NRGBA{7, 7, 7, 255})
}

func TestBadTGAIsRefused(t *testing.T) {
	runs := redCorner["in runs"]
	sized := func(size string) string { return runs[:12] + size + runs[16:] }
	for content, cause := range map[string]string{
		"short":                   "cut short",
		runs[:len(runs)-1]:        "cut short",
		tga(2, 24, 0, r24):        "cut short",
		sized("\x00\x20\x00\x20"): "cut short",
		sized("\xff\xff\xff\xff"): "too large",
		tga(2, 12, 0, ""):         "type 2 with 12 bits",
	} {
		_, err := imageIn(t, t.TempDir(), "a.tga", content)
		leveltest.WantError(t, err, "a.tga", cause)
	}
}

func words(values ...uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // only a type of no fixed size fails
	return string(data)
}

func zeros(n int) string { return strings.Repeat("\x00", n) }

func TestWALTakesTheGamesPalette(t *testing.T) {
	dir, wal := t.TempDir(), zeros(32)+words(2, 2, 100)+zeros(56)+"\x00\x01\x01\xff"
	_, err := imageIn(t, dir, "textures/e1/a.wal", wal)
	leveltest.WantError(t, err, "a.wal", "pics/colormap.pcx")

	leveltest.WriteFile(t, dir, "PICS/colormap.pcx", "picture\x0c"+"\x00\x00\x00\x01\x02\x03"+zeros(254*3))
	leveltest.Same(t, "pixels", pixels(t, dir, "textures/e1/a.wal", wal), [4]color.NRGBA{{A: 255}, {1, 2, 3, 255}, {1, 2, 3, 255}, {}})
	_, err = imageIn(t, dir, "a.wal", wal[:len(wal)-1])
	leveltest.WantError(t, err, "a.wal", "cut short")
}

func FuzzTGA(f *testing.F) {
	for _, content := range redCorner {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := decodeTGA(data); err == nil && (m.RGBA.Rect.Empty() || len(m.RGBA.Pix) > 4*tgaLongestRun*len(data)) {
			t.Errorf("%d bytes gave %v", len(data), m.RGBA.Rect)
		}
	})
}

// samples has a small image in each format that has a signature and that Go can write.
func samples(t testing.TB) map[string][]byte {
	all, m := map[string][]byte{}, image.NewPaletted(image.Rect(0, 0, 3, 2), color.Palette{color.Black, color.White})
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"png": func(w io.Writer, m image.Image) error { return png.Encode(w, image.NewNRGBA(m.Bounds())) }, "bmp": bmp.Encode,
		"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	} {
		var out bytes.Buffer
		if err := encode(&out, m); err != nil {
			t.Fatal(err)
		}
		all[name] = out.Bytes()
	}
	return all
}

func TestASizeThatTheDataCannotHoldIsRefusedUnallocated(t *testing.T) {
	all := samples(t)
	copy(all["png"][16:], "\x00\x00\x20\x00\x00\x00\x20\x00")
	binary.BigEndian.PutUint32(all["png"][29:], crc32.ChecksumIEEE(all["png"][12:29]))
	copy(all["gif"][6:], "\x00\x20\x00\x20")
	copy(all["bmp"][18:], words(8192, 8192))
	copy(all["jpeg"][bytes.Index(all["jpeg"], []byte("\xff\xc0"))+5:], "\x20\x00\x20\x00")
	for name, data := range all {
		_, err := imageIn(t, t.TempDir(), "a."+name, string(data))
		leveltest.WantError(t, err, "a."+name, "cannot hold 8192×8192 pixels")
	}
}

func TestAGIFWhoseFrameIsCroppedKeepsItsCanvas(t *testing.T) {
	var out bytes.Buffer
	frame := image.NewPaletted(image.Rect(1, 1, 2, 2), color.Palette{color.White})
	if err := gif.EncodeAll(&out,
		&gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 2, Height: 2}}); err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "pixels", pixels(t, t.TempDir(), "a.gif", out.String()), [4]color.NRGBA{3: {255, 255, 255, 255}})
}

func FuzzImage(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := decode(data); err == nil && len(m.RGBA.Pix) < 4*m.RGBA.Rect.Dx()*m.RGBA.Rect.Dy() {
			t.Errorf("%d bytes of colour for %v", len(m.RGBA.Pix), m.RGBA.Rect)
		}
	})
}
