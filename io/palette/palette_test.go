package palette

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

var (
	red, teal = document.Color{R: 255, A: 255}, document.Color{G: 128, B: 129, A: 255}
	glass     = document.Color{R: 1, G: 2, B: 3}
	three     = []document.Color{red, red, teal}
)

// swatches paints colours on img, row by row, in cells of a size.
func swatches(img draw.Image, size image.Point, colors []document.Color) string {
	b := img.Bounds()
	for i := range b.Dx() * b.Dy() {
		x, y := i%b.Dx(), i/b.Dx()
		img.Set(x, y, colors[(y/size.Y*(b.Dx()/size.X)+x/size.X)%len(colors)])
	}
	var out strings.Builder
	_ = png.Encode(&out, img) // a Builder does not fail
	return out.String()
}

func truecolor(w, h int) draw.Image { return image.NewNRGBA(image.Rect(0, 0, w, h)) }

func indexed(w, h int) draw.Image {
	return image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{glass, teal, red})
}

const riffFile = "RIFF\x26\x00\x00\x00PAL junk\x01\x00\x00\x00x\x00data\x10\x00\x00\x00\x00\x03\x03\x00" +
	"\xff\x00\x00\x00\xff\x00\x00\x04\x00\x80\x81\x00"

var goodFiles = []struct {
	name, content string
	want          []document.Color
}{
	{"gimp.gpl", "GIMP Palette\nName: 12 warm\nColumns: 4\n# note\n255   0   0\tRed: 1\n255 0 0 7\n\n  0 128 129", three},
	{"windows.GPL", "\ufeffGIMP Palette\r\n255 0 0\r\n255 0 0\r\n0 128 129\r\n", three},
	{"aseprite.gpl", "GIMP Palette\nChannels: RGBA\n#\n1 2 3 0 Clear\n", []document.Color{glass}},
	{"list.hex", "; warm\rff0000\r#FF0000\r 0x008081 \r", three},
	{"alpha.hex", "01020300\n", []document.Color{glass}},
	{"jasc.pal", "JASC-PAL\r\n0100\r\n3\r\n255 0 0\r\n255 0 0 255\r\n0 128 129\r\n\x1a", three},
	{"riff.pal", riffFile, three},
	{"raw.pal", strings.Repeat("\x00\x80\x81", 256), slices.Repeat([]document.Color{teal}, 256)},
	{"strip.png", swatches(truecolor(3, 1), image.Pt(1, 1), three), three},
	{"doubled.png", swatches(truecolor(4, 1), image.Pt(2, 1), three[1:]), []document.Color{red, red, teal, teal}},
	{"scaled.png", swatches(truecolor(96, 32), image.Pt(32, 32), three), three},
	{"upright.png", swatches(truecolor(20, 24), image.Pt(20, 8), three), three},
	{"grid.png", swatches(truecolor(8, 8), image.Pt(4, 4), three), []document.Color{red, red, teal, red}},
	{"clear.png", swatches(truecolor(1, 1), image.Pt(1, 1), []document.Color{glass}), []document.Color{glass}},
	{"indexed strip.png", swatches(indexed(24, 8), image.Pt(8, 8), three), three},
	{"indexed sheet.png", swatches(indexed(8, 8), image.Pt(1, 1), three), []document.Color{glass, teal, red}},
}

func TestEveryFormIsRead(t *testing.T) {
	for _, c := range goodFiles {
		got, err := Read(leveltest.WriteFile(t, t.TempDir(), c.name, c.content))
		if err != nil {
			t.Error(err)
		}
		leveltest.Same(t, c.name, got, c.want)
	}
}

func TestBadFilesAreNamedWithLineAndCause(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.gpl", "255 0 0\n", `:1: it does not start with "GIMP Palette"`},
		{"a.gpl", "GIMP Palette\n\n0 0 256\n", `:3: "0 0 256" does not start with 3 whole numbers`},
		{"a.gpl", "GIMP Palette\n", ": it has no colours"},
		{"a.hex", "ff0000\nff00\n", `:2: "ff00" is not a colour`},
		{"a.hex", strings.Repeat("ff0000\n", 257), ":257: it has more than 256 colours"},
		{"a.pal", "JASC-PAL\n0100\n2\n1 2 3\n", ": it declares 2 colours and lists 1"},
		{"a.pal", riffFile[:len(riffFile)-3], ": the RIFF palette is damaged"},
		{"a.pal", "\x01\x02\x03", ": it is not a JASC or RIFF palette"},
		{"a.png", "GIF89a", ": it is not a PNG"},
		{"a.png", swatches(truecolor(40, 40), image.Pt(1, 1), three), ": it is neither indexed nor a strip"},
		{"a.ase", "", ": cannot be opened as a palette"},
	} {
		_, err := Read(leveltest.WriteFile(t, t.TempDir(), c.name, c.content))
		leveltest.WantError(t, err, c.name+c.want)
	}
}

func TestWrittenPalettesReadBack(t *testing.T) {
	for _, name := range []string{"a.gpl", "a.HEX"} {
		for _, want := range [][]document.Color{three, {red, glass}} {
			file := filepath.Join(t.TempDir(), name)
			if err := Write(file, want); err != nil {
				t.Fatal(err)
			}
			got, err := Read(file)
			leveltest.Same(t, name, []any{got, err}, []any{want, nil})
		}
	}
	leveltest.WantError(t, Write(filepath.Join(t.TempDir(), "a.pal"), three), "only be written as .gpl or .hex")
	leveltest.WantError(t, Write(filepath.Join(t.TempDir(), "a.hex"), nil), "no colours")
}

func FuzzDecode(f *testing.F) {
	for _, c := range goodFiles {
		f.Add([]byte(c.content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, extension := range Extensions() {
			if colors, err := decode(data, extension); err == nil && (len(colors) < 1 || len(colors) > maxColors) {
				t.Fatalf("%s gave %d colours", extension, len(colors))
			}
		}
	})
}

func TestAChannelMayBeAnySpellingOfAWholeNumber(t *testing.T) {
	const colors = "+255 000 0.0\n0e0 1.28E+2 129.\n"
	for name, text := range map[string]string{"a.gpl": "GIMP Palette\n" + colors, "a.pal": "JASC-PAL\n0100\n2.0\n" + colors} {
		got, err := Read(leveltest.WriteFile(t, t.TempDir(), name, text))
		leveltest.Same(t, name, err, nil)
		leveltest.Same(t, name, got, []document.Color{red, teal})
	}
}
