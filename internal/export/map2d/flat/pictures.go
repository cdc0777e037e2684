package flat

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/output"
	"fio-editor/io/assets"
)

// ArtFolder returns the name of the folder beside an exported file that has its pictures.
func ArtFolder(file string) string { return filepath.Base(file) + ".art" }

// Pictures are those in the art folder of one export. They are drawn only when they are written.
type Pictures struct {
	folder   string
	dir      document.Path // of the exported file
	assets   asset.Source
	labels   output.Labels
	list     []picture
	copies   map[document.Path]document.Path
	warnings []string
}

type picture struct {
	file string
	draw func() image.Image
}

// Name returns a new path from the folder of the exported file, for a picture that the caller writes.
func (p *Pictures) Name(like string) string { return path.Join(p.folder, p.labels.For(like)+".png") }

// Add is [Pictures.Name] for a picture that [Pictures.Write] writes.
func (p *Pictures) Add(name string, draw func() image.Image) string {
	file := p.Name(name)
	p.list = append(p.list, picture{file, draw})
	return file
}

// CopyOf returns the copy of a picture that a field names. Any other file stays where it is.
func (p *Pictures) CopyOf(file document.Path) document.Path {
	extension := path.Ext(string(file))
	if !slices.Contains(assets.ImageExtensions(), strings.ToLower(extension)) {
		return file
	}
	if p.copies[file] != "" {
		return p.copies[file]
	}
	p.copies[file] = file
	if m, err := p.assets.Image(file); err != nil {
		p.warnings = append(p.warnings, fmt.Sprintf("a picture is not copied: %v", err))
	} else {
		p.copies[file] = p.dir.Resolve(p.Add(strings.TrimSuffix(file.Base(), extension), func() image.Image { return m.RGBA }))
	}
	return p.copies[file]
}

// Write writes all that were added.
func (p *Pictures) Write(to output.Files) error {
	for _, picture := range p.list {
		if err := to.Beside(picture.file, func(w io.Writer) error { return png.Encode(w, picture.draw()) }); err != nil {
			return err
		}
	}
	return nil
}
