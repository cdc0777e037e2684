package gamefs

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// The limits of an archive.
const (
	maxEntries    = 200_000
	maxEntryBytes = 128 << 20
)

const pakHeaderSize, pakEntrySize, pakNameSize = 12, 64, 56

// Archive is the directory of a PAK or PK3 file. It does not hold the file open, and is safe for concurrent use.
type Archive struct {
	file    document.Path
	data    io.ReaderAt
	entries map[string]entry // by folded name
}

type entry struct {
	name         string
	offset, size int64     // in a PAK file
	zipped       *zip.File // in a PK3 file
}

// IsArchive reports whether a file is named as a PAK or PK3 file.
func IsArchive(file document.Path) bool {
	extension := path.Ext(string(file))
	return strings.EqualFold(extension, ".pak") || strings.EqualFold(extension, ".pk3")
}

// Cut splits the path of a file in an archive, which is spelled as if the archive were a folder.
func Cut(p document.Path) (archive document.Path, name string, ok bool) {
	for i := range len(p) {
		if p[i] != '/' || !IsArchive(p[:i]) {
			continue
		}
		if info, err := os.Stat(p[:i].File()); err != nil || !info.IsDir() {
			return p[:i], string(p[i+1:]), true
		}
	}
	return "", "", false
}

// OnDisk returns the file that holds p: its archive, the file of a [Model], or else p itself.
func OnDisk(p document.Path) document.Path {
	if m, ok := ModelOf(p); ok {
		p = m.File
	}
	if archive, _, ok := Cut(p); ok {
		return archive
	}
	return p
}

// reopened reads a file without keeping it open, so that other programs can replace it.
type reopened string

func (r reopened) ReadAt(p []byte, offset int64) (int, error) {
	f, err := os.Open(string(r))
	if err != nil {
		return 0, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	return f.ReadAt(p, offset)
}

// OpenArchive reads the directory of a PAK or PK3 file. Errors start with the file.
func OpenArchive(file document.Path) (*Archive, error) {
	info, err := textfile.Stat(file.File())
	if err != nil {
		return nil, err
	}
	return readArchive(file, reopened(file.File()), info.Size())
}

func readArchive(file document.Path, data io.ReaderAt, size int64) (*Archive, error) {
	a := &Archive{file: file, data: data, entries: map[string]entry{}}
	var header [pakHeaderSize]byte
	_, err := data.ReadAt(header[:], 0)
	if err == nil && string(header[:4]) == "PACK" {
		err = a.listPAK(number(header[:], 4), number(header[:], 8), size)
	} else {
		err = a.listZip(size)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	return a, nil
}

func number(data []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }

var errManyEntries = fmt.Errorf("the archive has more than %d files", maxEntries)

func (a *Archive) listPAK(start, length, size int64) error {
	switch {
	case start+length > size || length%pakEntrySize != 0:
		return errors.New("damaged archive: its list of files is cut short")
	case length/pakEntrySize > maxEntries:
		return errManyEntries
	}
	list := make([]byte, length)
	if _, err := io.ReadFull(io.NewSectionReader(a.data, start, length), list); err != nil {
		return err
	}
	for e := range slices.Chunk(list, pakEntrySize) {
		name, _, _ := bytes.Cut(e[:pakNameSize], []byte{0})
		a.add(entry{name: string(name), offset: number(e, pakNameSize), size: number(e, pakNameSize+4)})
	}
	return nil
}

func (a *Archive) listZip(size int64) error {
	r, err := zip.NewReader(a.data, size)
	switch {
	case errors.Is(err, zip.ErrFormat):
		return errors.New("damaged archive: it is neither a PAK file nor a whole zip file")
	case err != nil:
		return fmt.Errorf("damaged archive: %w", err)
	case len(r.File) > maxEntries:
		return errManyEntries
	}
	for _, f := range r.File {
		a.add(entry{name: f.Name, size: int64(min(f.UncompressedSize64, maxEntryBytes+1)), zipped: f})
	}
	return nil
}

// add leaves out folders, and names that lead out of the archive.
func (a *Archive) add(e entry) {
	e.name = strings.ReplaceAll(e.name, `\`, "/")
	if fs.ValidPath(e.name) && e.name != "." {
		a.entries[textfile.Fold(e.name)] = e
	}
}

// Names lists the archive's files in its own spelling, sorted.
func (a *Archive) Names() []string {
	names := make([]string, 0, len(a.entries))
	for e := range maps.Values(a.entries) {
		names = append(names, e.name)
	}
	slices.Sort(names)
	return names
}

// Find returns the path of one of its files, whose name may be in any letter case.
func (a *Archive) Find(name string) (document.Path, bool) {
	e, ok := a.entries[textfile.Fold(name)]
	return a.file + "/" + document.Path(e.name), ok
}

// Read returns the content of one of its files. Errors start with that file's path.
func (a *Archive) Read(name string) ([]byte, error) {
	data, err := a.read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", (a.file + "/" + document.Path(name)).File(), err)
	}
	return data, nil
}

func (a *Archive) read(name string) ([]byte, error) {
	e, ok := a.entries[textfile.Fold(name)]
	switch {
	case !ok:
		return nil, fs.ErrNotExist
	case e.size > maxEntryBytes:
		return nil, fmt.Errorf("the file is larger than %d MiB", maxEntryBytes>>20)
	}
	var content io.Reader = io.NewSectionReader(a.data, e.offset, e.size)
	if e.zipped != nil {
		inflated, err := e.zipped.Open()
		if err != nil {
			return nil, fmt.Errorf("damaged archive: %w", err)
		}
		defer func() { _ = inflated.Close() }() // nothing was written
		content = inflated                      // which fails past the size that it declares
	}
	data, err := io.ReadAll(content)
	switch {
	case err != nil:
		return nil, fmt.Errorf("damaged archive: %w", err)
	case int64(len(data)) < e.size:
		return nil, errors.New("damaged archive: the file reaches past its end")
	}
	return data, nil
}
