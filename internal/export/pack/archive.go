package pack

import (
	"archive/zip"
	"compress/flate"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	manifestFile = "game.json"
	// firstVersion is that of each JSON file which uses nothing of a later one.
	firstVersion = 1
	// maxFileSize is the most that a loader takes by default.
	maxFileSize = 1 << 30
	// firstDay is 1 January 1980, the earliest date of a ZIP entry.
	firstDay = 1<<5 | 1
)

// Package is a bundle that is ready to be written.
type Package struct {
	// Levels counts its levels, and Warnings are those of reading them.
	Levels   int
	Warnings []string

	files map[string]content
}

// content gives the bytes of an entry, the same at every call.
type content func() ([]byte, error)

func (p *Package) add(name string, data []byte) {
	p.files[name] = func() ([]byte, error) { return data, nil }
}

// Files lists its entries in the order of the archive: the manifest, and then by name.
func (p *Package) Files() []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(name string) bool { return name == manifestFile })
	return slices.Insert(names, 0, manifestFile)
}

// Write writes the archive. Nothing in it depends on the time, or on where the files were.
func (p *Package) Write(w io.Writer) error {
	archive := zip.NewWriter(w)
	deflater, _ := flate.NewWriter(nil, 4) // only a level out of range fails
	archive.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		deflater.Reset(to)
		return deflater, nil
	})
	for _, name := range p.Files() {
		data, err := p.files[name]()
		if err != nil {
			return err
		}
		if len(data) > maxFileSize {
			return fmt.Errorf("its entry %s would be over 1 GiB, which a loader refuses", name)
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.ModifiedDate = firstDay //nolint:staticcheck // Modified would add an extra field to every entry
		header.SetMode(0o644)
		if isPlainImage(name) {
			header.Method = zip.Store
		}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(data); err != nil {
			return err
		}
	}
	return archive.Close()
}

// isPlainImage reports whether a file is named as an image that every engine reads.
func isPlainImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(name)))
}

// Digest differs between two packages exactly when what they write does.
func (p *Package) Digest() (sum [sha256.Size]byte, err error) {
	h := sha256.New()
	for _, name := range p.Files() {
		data, err := p.files[name]()
		if err != nil {
			return sum, err
		}
		h.Write(fmt.Appendf(nil, "%q %d\n", name, len(data)))
		h.Write(data)
	}
	return [sha256.Size]byte(h.Sum(nil)), nil
}

// Summary counts its levels and assets in words.
func (p *Package) Summary() string {
	return count(p.Levels, "level") + " and " + count(len(p.files)-1-2*p.Levels, "asset")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
