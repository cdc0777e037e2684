package asset

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

// A PNG file carries an [Animation] as JSON in an iTXt chunk, directly after its header. So the
// built-in art and the converted sprites of a bundle keep their tags, and any program can read them.
const (
	pngHeaderEnd     = 33
	animationChunk   = "iTXtfio-animation-1\x00\x00\x00\x00\x00"
	maxAnimationText = 1 << 20
)

// EncodePNG returns a PNG file of a picture, with its animation unless that is nil.
func EncodePNG(m image.Image, a *Animation, level png.CompressionLevel) ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: level}
	if err := encoder.Encode(&file, m); err != nil || a == nil {
		return file.Bytes(), err
	}
	text, err := json.Marshal(a)
	if err != nil {
		return nil, err
	}
	body := append([]byte(animationChunk), text...)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-4)), body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
	return slices.Insert(file.Bytes(), pngHeaderEnd, chunk...), nil
}

// AnimationOfPNG returns what [EncodePNG] has put in a file, or nil. It is also nil if
// the picture has since been given a width that the frames do not divide.
func AnimationOfPNG(file []byte, width int) (*Animation, error) {
	const start = pngHeaderEnd + 4
	if len(file) < start || !bytes.HasPrefix(file[start:], []byte(animationChunk)) {
		return nil, nil
	}
	size := int64(binary.BigEndian.Uint32(file[pngHeaderEnd:])) + 4
	a := new(Animation)
	if size < int64(len(animationChunk)) || size > min(maxAnimationText, int64(len(file)-start)) ||
		json.Unmarshal(file[start+len(animationChunk):start+int(size)], a) != nil {
		return nil, errors.New("damaged image: its list of frames cannot be read")
	}
	if !a.Fits(width) {
		return nil, nil
	}
	return a, nil
}
