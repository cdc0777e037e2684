package bake

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/terrain"
)

// readPictures takes a heightmap whole, with the pictures over it.
func readPictures(dataset document.TerrainDataset, o Options) (*Baked, error) {
	var files []File
	var faults Faults
	read := map[document.Path][]byte{}
	if dataset.IsGenerated() {
		var data bytes.Buffer
		if err := png.Encode(&data, terrain.Generate(dataset)); err != nil {
			return nil, Faults{err}
		}
		files = append(files, File{ID: terrain.ID{Channel: terrain.Heights}, Data: data.Bytes()})
	}
	for channel, source := range terrain.Templates(dataset) {
		if source == "" {
			continue
		}
		o.dependOn(source)
		data, err := o.Read(document.Path(source))
		if err != nil {
			faults = append(faults, err)
		}
		read[document.Path(source)], files = data, append(files, File{ID: terrain.ID{Channel: terrain.Channel(channel)}, Data: data})
	}
	if len(faults) > 0 {
		return nil, faults
	}
	pyramid, err := terrain.Open(dataset, terrain.Sources{Read: func(p document.Path) ([]byte, error) { return read[p], nil }})
	if err == nil {
		err = files[0].makePNG(func(m image.Image) image.Image {
			grey := image.NewGray16(m.Bounds())
			draw.Draw(grey, m.Bounds(), m, image.Point{}, draw.Src)
			return grey
		})
	}
	if err != nil {
		return nil, Faults{err}
	}
	return &Baked{pyramid.Layout, files}, unifyFormats(files)
}

// unifyFormats gives each channel a format that every engine reads: JPEG if all its files are, and otherwise PNG.
func unifyFormats(files []File) error {
	for channel := range terrain.Channels {
		jpeg := !slices.ContainsFunc(files, func(f File) bool {
			return f.Channel == channel && !bytes.HasPrefix(f.Data, []byte("\xff\xd8"))
		})
		for i := range files {
			switch f := &files[i]; {
			case f.Channel != channel:
			case jpeg:
				f.Extension = ".jpg"
			default:
				if err := f.makePNG(func(m image.Image) image.Image { return asset.NewImage(m).RGBA }); err != nil {
					return Faults{err}
				}
			}
		}
	}
	return nil
}

// makePNG stores the pixels that the editor takes from a file of another format, whose size is already checked.
func (f *File) makePNG(pixels func(image.Image) image.Image) error {
	f.Extension = ".png"
	if bytes.HasPrefix(f.Data, []byte("\x89PNG")) {
		return nil
	}
	m, err := asset.Decode(f.Data)
	if err != nil {
		return err
	}
	var data bytes.Buffer
	err = png.Encode(&data, pixels(m))
	f.Data = data.Bytes()
	return err
}
