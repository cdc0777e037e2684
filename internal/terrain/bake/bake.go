// Package bake chooses and reads the part of a terrain that an export takes
// along, so that a game needs neither the source nor a network.
package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/fetch"
)

// The limits of the bake of one layer, with all its channels.
const (
	MaxTiles = 4096
	MaxBytes = 1 << 30
)

// Area returns the terrain that is baked at the greatest zoom.
func Area(l document.TerrainSettings) terrain.Area {
	return terrain.Around(l.BakeCenter, l.BakeSize.Mul(0.5))
}

// blocks yields the north-west and the south-east square that is baked at each zoom.
func blocks(l document.TerrainSettings) iter.Seq2[terrain.Key, terrain.Key] {
	return func(yield func(first, last terrain.Key) bool) {
		layout := terrain.Globe(l.Site)
		for zoom := l.MinZoom; zoom <= l.MaxZoom; zoom++ {
			beyond := 1.0 // tiles, so that detail falls off with the distance
			switch zoom {
			case l.MinZoom: // the horizon
				beyond = 2
			case l.MaxZoom: // the cells on a tile's border reach into its neighbour
				beyond = 1.0 / 256
			}
			margin := beyond * layout.Width(zoom)
			first, last, ok := layout.Cover(zoom, terrain.Around(l.BakeCenter, l.BakeSize.Mul(0.5).Add(document.Vec2{margin, margin})))
			if ok && !yield(first, last) {
				return
			}
		}
	}
}

// Count returns how many files a bake asks its sources for, without reading any.
func Count(l document.TerrainSettings) (files int) {
	squares := 1
	if !l.Single() {
		squares = 0
		for first, last := range blocks(l) {
			squares += (last.X - first.X + 1) * (last.Y - first.Y + 1)
		}
	}
	for _, source := range terrain.Templates(l.Site) {
		if source != "" {
			files += squares
		}
	}
	return files
}

// Check says why a terrain cannot be baked, without reading anything.
func Check(l document.TerrainSettings) error {
	if n := Count(l); n > MaxTiles {
		return fmt.Errorf("its baked area takes %d tiles, and the limit is %d; make the area smaller, or lower the greatest zoom",
			n, MaxTiles)
	}
	return terrain.CheckSources(l.Site)
}

// File is a tile, or a whole single picture.
type File struct {
	terrain.ID
	// Data is a PNG, or a JPEG if Extension says so. All files of a channel have the same.
	Data      []byte
	Extension string
}

// Options adjusts [Read].
type Options struct {
	terrain.Sources
	// Progress, if set, is called at least ten times a second, and ends the work by returning an error.
	Progress func(done, total int) error
	// OnRead, if set, is told of each file that the bake depends on, those that are missing too.
	OnRead func(document.Path)
}

// Baked is the files of a terrain, from the least zoom to the greatest, and where they lie.
type Baked struct {
	terrain.Layout
	Files []File
}

// Faults lists all that cannot be read.
type Faults []error

func (f Faults) Error() string { return errors.Join(f...).Error() }

// Read bakes a terrain. A tile that the source does not have is left out, since
// its ancestor stands in. Unless Progress ends it, its error is [Faults].
func Read(l document.TerrainSettings, o Options) (*Baked, error) {
	if err := Check(l); err != nil {
		return nil, Faults{err}
	}
	if l.Single() {
		return readPictures(l.Site, o)
	}
	pyramid, err := terrain.Open(l.Site, o.Sources)
	if err != nil {
		return nil, Faults{err}
	}
	var files []File
	for first, last := range blocks(l) {
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				for channel, source := range terrain.Templates(l.Site) {
					if id := (terrain.ID{Channel: terrain.Channel(channel), Key: terrain.Key{Zoom: first.Zoom, X: x, Y: y}}); source != "" {
						files = append(files, File{ID: id})
						o.dependOn(document.TileSource(terrain.Fill(source, id.Key)))
					}
				}
			}
		}
	}
	errs, err := readAll(pyramid, files, o)
	if err != nil {
		return nil, err
	}
	files, err = checkResults(l.Site, files, errs)
	if err != nil {
		return nil, err
	}
	return &Baked{pyramid.Layout, files}, unifyFormats(files)
}

func (o Options) dependOn(source document.TileSource) {
	if o.OnRead != nil && !source.IsURL() {
		o.OnRead(document.Path(source))
	}
}

// readAll gives each file its data or its error.
func readAll(p *terrain.Pyramid, files []File, o Options) (errs []error, err error) {
	const workers = 4
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	queue, sizes := make(chan int, len(files)), make(chan int, len(files))
	for i := range files {
		queue <- i
	}
	close(queue)
	results := make([]error, len(files))
	for range workers {
		go func() {
			for i := range queue {
				if ctx.Err() == nil {
					_, files[i].Data, results[i] = p.ReadWithRetries(ctx, files[i].ID)
					sizes <- len(files[i].Data)
				}
			}
		}()
	}
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for done, bytes := 0, 0; done < len(files) && err == nil; {
		select {
		case size := <-sizes:
			done, bytes = done+1, bytes+size
		case <-ticker.C:
		}
		if bytes > MaxBytes {
			err = Faults{fmt.Errorf("its baked tiles are over %d MiB; make the area smaller, or lower the greatest zoom", MaxBytes>>20)}
		} else if o.Progress != nil {
			err = o.Progress(done, len(files))
		}
	}
	return results, err
}

// checkResults returns the files that were read, or what is wrong with the others.
func checkResults(dataset document.TerrainDataset, files []File, errs []error) (read []File, err error) {
	var faults Faults
	for channel, source := range terrain.Templates(dataset) {
		had, notAllowed := 0, 0
		var bar error
		for i, f := range files {
			switch {
			case f.Channel != terrain.Channel(channel) || terrain.Absent(errs[i]):
				continue
			case errors.Is(errs[i], fetch.ErrNotAllowed):
				notAllowed, bar = notAllowed+1, cmp.Or(bar, errs[i])
			case errs[i] != nil:
				faults = append(faults, errs[i])
			}
			had++
		}
		if notAllowed > 0 {
			faults = append(faults, fmt.Errorf("%d of its tiles are not in the cache, such as %w", notAllowed, bar))
		} else if had == 0 && source != "" {
			faults = append(faults, fmt.Errorf("%s: there is no tile of %s in or around the baked area", source, terrain.Channel(channel)))
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	for i, f := range files {
		if errs[i] == nil {
			read = append(read, f)
		}
	}
	return read, nil
}
