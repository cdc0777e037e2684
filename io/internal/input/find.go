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
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/aseprite"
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
	var head [18]byte
	switch strings.ToLower(path.Ext(string(p))) { // package image knows neither of these
	case ".tga":
		_, err = io.ReadFull(f, head[:])
		size = image.Pt(int(binary.LittleEndian.Uint16(head[12:])), int(binary.LittleEndian.Uint16(head[14:])))
	case ".aseprite", ".ase":
		_, err = io.ReadFull(f, head[:])
		size = aseprite.Size(head[:])
	default:
		var config image.Config
		config, _, err = image.DecodeConfig(f)
		size = image.Pt(config.Width, config.Height)
	}
	return size, err == nil && size.X > 0 && size.Y > 0
}
