package assets

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"testing"

	"golang.org/x/image/bmp"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/testkit/leveltest"
)

func encoded(t *testing.T, width int, encode func(io.Writer, image.Image) error) string {
	t.Helper()
	var data bytes.Buffer
	if err := encode(&data, image.NewPaletted(image.Rect(0, 0, width, 2), color.Palette{color.White, color.Black})); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestEachFormatIsReadInAnyLetterCase(t *testing.T) {
	dir := t.TempDir()
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"png": png.Encode, "bmp": bmp.Encode,
		"gif": func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"jpg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	} {
		leveltest.WriteFile(t, dir, "Art/Wall."+name, encoded(t, 3, encode))
		m, err := New().Image(document.PathOf(dir).Resolve("art/WALL." + name))
		if err != nil {
			t.Fatal(err)
		}
		if m.RGBA.Rect.Dx() != 3 || m.RGBA.NRGBAAt(2, 1).R != 255 || (m.Indexed == nil) != (name == "jpg") {
			t.Errorf("%s: %v of %v, indexed: %t", name, m.RGBA.Rect, m.RGBA.At(2, 1), m.Indexed != nil)
		}
	}
}

func TestAnImageIsKeptUntilForgotten(t *testing.T) {
	dir, library := t.TempDir(), New()
	width := func(written int) int {
		m, err := library.Image(document.PathOf(leveltest.WriteFile(t, dir, "a.png", encoded(t, written, png.Encode))))
		if err != nil {
			t.Fatal(err)
		}
		return m.RGBA.Rect.Dx()
	}
	widths := []int{width(1), width(2)}
	library.Forget(document.PathOf(dir).Resolve("a.png"))
	leveltest.Same(t, "widths", append(widths, width(3)), []int{1, 1, 3})
}

func TestBadImagesAreNamedWithTheCause(t *testing.T) {
	dir, whole := t.TempDir(), encoded(t, 64, png.Encode)
	for content, cause := range map[string]string{
		"text":                         "not a PNG",
		whole[:len(whole)-20]:          "damaged",
		encoded(t, 40_000, png.Encode): "too large",
	} {
		_, err := New().Image(document.PathOf(leveltest.WriteFile(t, dir, "bad.png", content)))
		leveltest.WantError(t, err, "bad.png", cause)
	}
	_, err := New().Image(document.PathOf(dir))
	leveltest.WantError(t, err, dir, "not a regular file")
	for _, gone := range []document.Path{document.PathOf(dir).Resolve("no/such.png"), "builtin:such.png"} {
		if _, err := New().Image(gone); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", gone, err)
		}
	}
}

func TestBuiltInArtNeedsNoFile(t *testing.T) {
	if m, err := New().Image(starter.Materials()[0]); err != nil || m.RGBA.Rect.Empty() {
		t.Errorf("%v, %v", m, err)
	}
}
