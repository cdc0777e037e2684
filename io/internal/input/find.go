package input

import (
	"encoding/binary"
	"image"
	_ "image/gif" // the formats whose size is read from their header
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"
	"path"
	"strings"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"fio-editor/document"
	"fio-editor/internal/paths"
	"fio-editor/internal/textfile"
)

// Finder finds files whose names may be spelled otherwise than on the disk.
type Finder = paths.Finder

// ImageSize reads the size of an image from its header.
func ImageSize(p document.Path) (size image.Point, ok bool) {
	if _, err := textfile.Stat(p.File()); err != nil {
		return size, false
	}
	f, err := os.Open(p.File())
	if err != nil {
		return size, false
	}
	defer func() { _ = f.Close() }()
	if strings.EqualFold(path.Ext(string(p)), ".tga") { // it has no signature to be known by
		var head [18]byte
		_, err = io.ReadFull(f, head[:])
		size = image.Pt(int(binary.LittleEndian.Uint16(head[12:])), int(binary.LittleEndian.Uint16(head[14:])))
	} else {
		var config image.Config
		config, _, err = image.DecodeConfig(f)
		size = image.Pt(config.Width, config.Height)
	}
	return size, err == nil && size.X > 0 && size.Y > 0
}
