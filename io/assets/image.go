package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // the formats that are known by their first bytes
	"image/jpeg"
	"image/png"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/assets/internal/quickpng"
	"fio-editor/io/internal/aseprite"
)

// The limits of an image, checked before it is decoded.
const (
	maxSide   = 1 << 15
	maxTexels = 1 << 27
)

// imageExtensions are those of materials. Of two files with one name, the earlier wins.
var imageExtensions = []string{".png", ".tga", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".wal", ".aseprite", ".ase"}

// ImageExtensions lists those of the images that a library decodes.
func ImageExtensions() []string { return slices.Clone(imageExtensions) }

var (
	errNoImage  = errors.New("not a PNG, JPEG, GIF, BMP, WebP, TGA, WAL or Aseprite image")
	errCutShort = errors.New("damaged image: it is cut short")
)

func extension(p document.Path) string { return strings.ToLower(path.Ext(string(p))) }

func (l *Library) readImage(p document.Path, need need) (*asset.Image, error) {
	if file, name, ok := cutLump(p); ok {
		need(file)
		return l.lump(file, name)
	}
	need(p)
	data, err := l.readFile(p)
	if err != nil {
		return nil, err
	}
	m, err := decode(data)
	if errors.Is(err, errNoImage) { // these have no signature
		switch extension(p) {
		case ".tga":
			m, err = decodeTGA(data)
		case ".pcx":
			m, err = decodePCX(data)
		case ".wal":
			m, err = l.decodeWAL(data, p, need)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.File(), err)
	}
	return m, nil
}

func checkSize(w, h int) error {
	switch {
	case min(w, h) < 1:
		return errors.New("the image has no pixels")
	case max(w, h) > maxSide || w*h > maxTexels:
		return fmt.Errorf("an image of %d×%d is too large: the most is %d a side and %d million pixels",
			w, h, maxSide, maxTexels/1_000_000)
	}
	return nil
}

// mostPixels returns how many pixels a file of its size can hold at its format's
// tightest, so that a header alone cannot ask for memory.
func mostPixels(format string, data []byte) int {
	const unchecked = 1 << 20 // a GIF's canvas may be larger than its frame
	switch format {
	case "png":
		const maxInflation, depthAt, colorAt = 1032, 24, 25
		bits := int(data[depthAt]) * [8]int{1, 1, 3, 1, 2, 1, 4, 1}[data[colorAt]&7]
		return len(data) * maxInflation * 8 / max(bits, 1)
	case "gif": // a code of 12 bits stands for up to 4,096
		return len(data)*4096*8/12 + unchecked
	case "jpeg": // a block of 8×8 takes a bit
		return len(data) * 64 * 8
	case "bmp":
		return len(data) * 8
	}
	return maxTexels // a plain WebP of any size takes a few bytes
}

// decodeError tells a sound file of a rare kind from a damaged one.
func decodeError(err error) error {
	_, rareJPEG := errors.AsType[jpeg.UnsupportedError](err)
	_, rarePNG := errors.AsType[png.UnsupportedError](err)
	if rareJPEG || rarePNG || errors.Is(err, bmp.ErrUnsupported) {
		return fmt.Errorf("this kind of image cannot be read (%w); save it as a plain PNG", err)
	}
	return fmt.Errorf("damaged image: %w", err)
}

// decode reads the formats that start with a signature.
func decode(data []byte) (*asset.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) && aseprite.Is(data):
		m, animation, err := aseprite.DecodeAnimated(data)
		if err != nil {
			return nil, err
		}
		return animated(m, animation), nil
	case errors.Is(err, image.ErrFormat):
		return nil, errNoImage
	case err != nil:
		return nil, decodeError(err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	if config.Width*config.Height > mostPixels(format, data) {
		return nil, fmt.Errorf("damaged image: %d bytes cannot hold %d×%d pixels", len(data), config.Width, config.Height)
	}
	var animation *asset.Animation
	if format == "png" {
		animation, err = asset.AnimationOfPNG(data, config.Width)
		if err != nil {
			return nil, err
		}
		if m := quickpng.Decode(data); m != nil {
			return animated(m, animation), nil
		}
	}
	m, err := asset.Decode(data)
	if err != nil {
		return nil, decodeError(err)
	}
	if whole := image.Rect(0, 0, config.Width, config.Height); m.Bounds() != whole { // a GIF's frame is cropped to what it shows
		canvas := image.NewNRGBA(whole)
		draw.Draw(canvas, m.Bounds(), m, m.Bounds().Min, draw.Src)
		m = canvas
	}
	return animated(m, animation), nil
}

func animated(picture image.Image, animation *asset.Animation) *asset.Image {
	m := asset.NewImage(picture)
	m.Animation = animation
	return m
}
