// Package picturecache keeps pictures of levels on the disk, so that a world's rooms need not be
// read and drawn again each time it opens. A picture is found by the content of its level's
// file, and is used only while every other file that it was made from is as it was.
package picturecache

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"os"
	"sync"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/diskcache"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/release"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// An entry is a line of JSON with the digests of its other files, and then a PNG file.
var format = diskcache.Format{Magic: "fiopict1", Extension: ".picture"}

const (
	// mostBytes is the size above which the pictures that were used longest ago are removed.
	mostBytes = 128 << 20
	// settlingTime is how old a file must be for the art in memory to have caught up with it.
	settlingTime = 2 * time.Second
)

// Cache is a folder of pictures. Any goroutine may use it.
type Cache struct {
	disk *diskcache.Cache

	mu      sync.Mutex
	digests map[document.Path]digest
}

// digest sums up a file's content, as it was at a size and a time. A file that is not there has the zero digest.
type digest struct {
	sum      string
	size     int64
	modified time.Time
}

// New returns the cache in a folder, which is made when there is something to keep.
func New(folder string) *Cache {
	return &Cache{disk: diskcache.New(folder, format, mostBytes), digests: map[document.Path]digest{}}
}

// Key names a picture of a level's file as that is now. The variant says how it is drawn.
func (c *Cache) Key(level document.Path, variant string) string {
	return fmt.Sprintln(release.Version(), level, c.digestOf(level).sum, variant)
}

// Get returns the opaque picture of a size that is kept under a key, or nil.
func (c *Cache) Get(key string, size image.Point) *image.RGBA {
	data, _ := c.disk.Read(key)
	line, encoded, _ := bytes.Cut(data, []byte("\n"))
	var sources Sources
	if json.Unmarshal(line, &sources) != nil {
		return nil
	}
	for file, sum := range sources {
		if c.digestOf(file).sum != sum {
			return nil
		}
	}
	if config, err := png.DecodeConfig(bytes.NewReader(encoded)); err != nil || image.Pt(config.Width, config.Height) != size {
		return nil
	}
	decoded, _ := png.Decode(bytes.NewReader(encoded))
	picture, _ := decoded.(*image.RGBA)
	return picture
}

// Put keeps an opaque picture. If the folder cannot be written, the picture is just drawn again next time.
func (c *Cache) Put(key string, sources Sources, picture *image.RGBA) {
	var entry bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if json.NewEncoder(&entry).Encode(sources) == nil && encoder.Encode(&entry, picture) == nil {
		c.disk.Write(key, entry.Bytes())
	}
}

// Sources has the digest of each file that a picture is made from.
type Sources map[document.Path]string

// SourcesOf returns those of a level that has just been read from a file, given the images that drawing it takes.
// It returns nil if one has changed so lately that the picture might show its earlier content.
func (c *Cache) SourcesOf(file document.Path, opened *levelfile.Opened, images []document.Path) Sources {
	files := map[document.Path]error{file: nil}
	maps.Copy(files, opened.Parts)
	for _, picture := range images {
		files[picture] = nil
	}
	for ref := range paths.OfLevel(opened.Level) {
		if ref.Kind != paths.Level && ref.Kind != paths.File && ref.Kind != paths.Output {
			files[ref.Path] = nil
		}
	}
	if opened.Project != nil {
		files[opened.Project.File] = nil
		for _, fgd := range opened.Project.FGDs {
			files[fgd] = nil
		}
	} else {
		files[file.Dir().Resolve(fio.ProjectFileName)] = nil
	}
	sources := Sources{}
	for source := range files {
		if !paths.IsFile(source) {
			continue
		}
		source = assets.Spelled(gamefs.OnDisk(source))
		d := c.digestOf(source)
		if time.Since(d.modified) < settlingTime {
			return nil
		}
		sources[source] = d.sum
	}
	return sources
}

// digestOf reads a file only if its size or its time has changed since it last did.
func (c *Cache) digestOf(file document.Path) digest {
	info, err := os.Stat(file.File())
	if err != nil || !info.Mode().IsRegular() {
		return digest{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.digests[file]; known.size == info.Size() && known.modified.Equal(info.ModTime()) {
		return known
	}
	f, err := os.Open(file.File())
	if err != nil {
		return digest{}
	}
	defer func() { _ = f.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, f); err != nil {
		return digest{}
	}
	c.digests[file] = digest{fmt.Sprintf("%x", hash.Sum(nil)[:16]), info.Size(), info.ModTime()}
	return c.digests[file]
}
