package tiled

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/io/assets"
	"fio-editor/io/internal/input"
)

// writeJob is [WriteMap] for a job. A map with options is an export: it keeps nothing of the file that
// it replaces, and its art has a folder that no other format's has. Copying the art embeds the tilesets too.
func writeJob(w io.Writer, job format.Job, json bool) (warnings []string, err error) {
	m := newMapWriter(job.Level, document.PathOf(job.File))
	m.art.replace = job.Replace
	if job.Options == (preset.Options{}) {
		return nil, m.compose().save(w)
	}
	m.style.JSON = json
	m.embed = job.Options.EmbedTilesets || job.Options.CopyArt
	m.art.copyAll = job.Options.CopyArt
	m.art.dir = document.PathOf(job.File + ".art")
	if job.Assets != nil {
		m.art.library = job.Assets
	}
	if err := cmp.Or(m.compose().err, m.preparePacked()); err != nil {
		return nil, err
	}
	return m.art.warnings, m.write(w)
}

// copyOf returns a PNG in the folder that shows some art, and whether it could make one.
func (a *artFolder) copyOf(look artLook) (document.Path, bool) {
	if !a.copyAll || look.file == "" {
		return look.file, false
	}
	m, err := a.library.Image(look.file)
	if err != nil {
		a.warn(fmt.Sprintf("a picture is not copied: %v", err))
		return look.file, false
	}
	look.part = cmp.Or(look.part.Intersect(m.RGBA.Rect), m.RGBA.Rect)
	if a.copies[look] == "" {
		a.copies[look] = a.add(look.name(), func() image.Image { return m.Recolored(look.part, look.key, look.palette) })
		a.sizes[a.copies[look]] = look.part.Size()
	}
	return a.copies[look], true
}

func (a *artFolder) warn(text string) {
	if !slices.Contains(a.warnings, text) {
		a.warnings = append(a.warnings, text)
	}
}

// measure returns the size of an image. A copy may not be on the disk yet, or be there from an earlier export.
func (a *artFolder) measure(file document.Path) (image.Point, bool) {
	if size, copied := a.sizes[file]; copied {
		return size, true
	}
	return input.ImageSize(file)
}

// copyTileset gives a tileset copies of its art. Engines know neither colour keys nor the parts
// of a collection's images, so the copies are cleared and cut.
func (a *artFolder) copyTileset(ts *document.Tileset, palette *document.Palette) {
	key := ts.ColorKey
	if file, ok := a.copyOf(artLook{file: ts.Image, palette: palette, key: key}); ok || ts.IsCollection() {
		ts.Image, ts.ColorKey = file, document.Color{}
	}
	for i := range ts.Tiles {
		t := &ts.Tiles[i]
		if file, ok := a.copyOf(artLook{file: t.Image, palette: palette, key: key, part: t.Rect}); ok {
			t.Image, t.Rect = file, image.Rectangle{}
			t.ImageSize = a.sizes[file]
		}
	}
}

// spritePicture returns the image of a sprite that is no tile, and the part of it that shows.
// A copy holds only that part, or the first frame of an animation.
func (m *mapWriter) spritePicture(s document.Sprite) (document.Path, image.Rectangle) {
	if !m.art.copyAll {
		return s.Image, s.Rect
	}
	look := artLook{file: s.Image, part: s.Rect}
	if art, err := m.art.library.Image(s.Image); err == nil && art.Animation != nil {
		if tag, ok := art.Tag(s.Tag); ok {
			look.part = art.Frame(tag.Frames()[0])
		} else if s.Rect.Empty() {
			look.part = art.Frame(art.IdleTag().Frames()[0])
		}
	}
	for _, sheet := range m.level.Sheets() {
		if ts := m.level.Tileset(sheet.Key); ts != nil && ts.Image == s.Image && !s.Rect.Empty() {
			look.key = ts.ColorKey // what is cut from a sheet shares its key
		}
	}
	if file, ok := m.art.copyOf(look); ok {
		return file, image.Rectangle{}
	}
	return s.Image, s.Rect
}

// fileField spells the value of a field that names a file. A picture is copied with the rest of the art.
func (w *writer) fileField(file document.Path) string {
	if slices.Contains(assets.ImageExtensions(), strings.ToLower(path.Ext(string(file)))) {
		file, _ = w.art.copyOf(artLook{file: file})
	} else if w.art.copyAll && file != "" {
		w.art.warn("the sounds, scripts and other levels that fields name are not copied")
	}
	return w.reference(file)
}
