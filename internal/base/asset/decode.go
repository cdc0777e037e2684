package asset

import (
	"bytes"
	"image"
	"math"
)

// Decode is [image.Decode] with the right colours for a lossy WebP. Its samples have
// the limited range of BT.601, and package image takes them for JPEG's full one.
func Decode(data []byte) (image.Image, error) {
	m, format, err := image.Decode(bytes.NewReader(data))
	if err != nil || format != "webp" {
		return m, err
	}
	switch m := m.(type) {
	case *image.YCbCr:
		toFullRange(m)
	case *image.NYCbCrA:
		toFullRange(&m.YCbCr)
	}
	return m, nil
}

func toFullRange(m *image.YCbCr) {
	var luma, chroma [256]byte
	for v := range luma {
		luma[v] = byte(min(max(math.Round(float64(v-16)*255/219), 0), 255))
		chroma[v] = byte(min(max(math.Round(float64(v-128)*255/224)+128, 0), 255))
	}
	for i, v := range m.Y {
		m.Y[i] = luma[v]
	}
	for i := range m.Cb {
		m.Cb[i], m.Cr[i] = chroma[m.Cb[i]], chroma[m.Cr[i]]
	}
}
