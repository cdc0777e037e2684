package assets

import (
	"encoding/binary"
	"errors"
	"image"

	"fio-editor/internal/base/asset"
)

const (
	pcxHeaderSize = 128
	// A byte from pcxRun up repeats the next one, by as much as it is past that.
	pcxRun, pcxLongestRun = 0xc0, 63
)

// decodePCX reads an image of 256 colours, as the skins of Quake 2 are.
func decodePCX(data []byte) (*asset.Image, error) {
	end := len(data) - paletteSize - 1
	if end < pcxHeaderSize {
		return nil, errCutShort
	}
	if depth, planes := data[3], data[65]; depth != 8 || planes != 1 || data[end] != pcxPaletteMark {
		return nil, errors.New("only a PCX image of 256 colours can be read")
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	w, h := number(8)-number(4)+1, number(10)-number(6)+1
	if err := checkSize(w, h); err != nil {
		return nil, err
	}
	stride, packed := max(number(66), w), data[pcxHeaderSize:end]
	if stride*h > min(len(packed)*pcxLongestRun/2+1, 2*maxTexels) {
		return nil, errCutShort
	}
	pixels := make([]byte, 0, stride*h+pcxLongestRun)
	for len(pixels) < stride*h {
		count := 1
		if len(packed) > 0 && packed[0] >= pcxRun {
			count, packed = int(packed[0]-pcxRun), packed[1:]
		}
		if len(packed) == 0 {
			return nil, errCutShort
		}
		for range count {
			pixels = append(pixels, packed[0])
		}
		packed = packed[1:]
	}
	return asset.NewImage(&image.Paletted{Pix: pixels, Stride: stride, Rect: image.Rect(0, 0, w, h), Palette: colorsOf(data[end+1:])}), nil
}
