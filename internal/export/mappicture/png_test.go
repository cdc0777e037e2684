package mappicture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/internal/export/mappicture"
)

func TestAnEncodedPictureDecodesToItsStraightPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height")))
		alphas := rapid.Uint8Range(rapid.SampledFrom([]uint8{0, 255}).Draw(t, "least alpha"), 255)
		for pixel := range slices.Chunk(m.Pix, 4) {
			pixel[3] = alphas.Draw(t, "alpha")
			copy(pixel, rapid.SliceOfN(rapid.Uint8Max(pixel[3]), 3, 3).Draw(t, "colour"))
		}
		want := mappicture.Straightened(&image.RGBA{Pix: slices.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect})
		var file bytes.Buffer
		if err := mappicture.Encode(&file, m); err != nil {
			t.Fatal(err)
		}
		got, err := png.Decode(&file)
		if err != nil || got.Bounds() != m.Rect {
			t.Fatalf("it does not decode to %v: %v", m.Rect, err)
		}
		for i := range len(m.Pix) / 4 {
			if x, y := i%m.Rect.Dx(), i/m.Rect.Dx(); color.NRGBAModel.Convert(got.At(x, y)) != want.At(x, y) {
				t.Fatalf("%d,%d is %v, want %v", x, y, got.At(x, y), want.At(x, y))
			}
		}
	})
}

func TestAPictureOfManyBandsDecodesWhole(t *testing.T) {
	m := image.NewRGBA(image.Rect(0, 0, 700, 800))
	for i := range m.Pix {
		m.Pix[i] = uint8(i / 7)
		if i%4 == 3 {
			m.Pix[i] = 255
		}
	}
	var file bytes.Buffer
	if err := mappicture.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(&file)
	if got, ok := decoded.(*image.RGBA); err != nil || !ok || !bytes.Equal(got.Pix, m.Pix) {
		t.Errorf("it decodes to other pixels: %v", err)
	}
}
