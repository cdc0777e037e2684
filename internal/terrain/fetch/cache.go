package fetch

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"fio-editor/internal/base/atomicfile"
)

// An entry is this magic string, which ends in the format's version, the CRC-32 of the
// content, and the content.
const (
	entryMagic     = "fiotile1"
	entryExtension = ".tile"
	headerSize     = len(entryMagic) + 4
)

// cache is a folder with a file for each URL. Several programs may share it.
type cache struct {
	folder string
	limit  int64

	mu sync.Mutex
	// size is a guess from above, since other programs evict too. It is -1 until the folder is first listed.
	size int64
	err  error
}

func newCache(folder string, limit int64) *cache {
	return &cache{folder: folder, limit: limit, size: -1}
}

func (c *cache) file(address string) string {
	sum := sha256.Sum256([]byte(address))
	name := hex.EncodeToString(sum[:16])
	return filepath.Join(c.folder, name[:2], name[2:]+entryExtension)
}

func header(data []byte) []byte {
	return binary.BigEndian.AppendUint32([]byte(entryMagic), crc32.ChecksumIEEE(data))
}

func (c *cache) read(address string) ([]byte, bool) {
	if c.folder == "" {
		return nil, false
	}
	file := c.file(address)
	entry, err := os.ReadFile(file)
	if err != nil || len(entry) < headerSize || !bytes.Equal(entry[:headerSize], header(entry[headerSize:])) {
		return nil, false
	}
	_ = os.Chtimes(file, time.Time{}, time.Now()) // at worst it is evicted early
	return entry[headerSize:], true
}

func (c *cache) remove(address string) {
	_ = os.Remove(c.file(address)) // the next write replaces it anyway
}

func (c *cache) write(address string, data []byte) {
	size := int64(headerSize + len(data))
	if c.folder == "" || size > c.limit {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size < 0 || c.size+size > c.limit {
		c.evict(c.limit - size)
	}
	file := c.file(address)
	c.err = os.MkdirAll(filepath.Dir(file), 0o777)
	if c.err != nil {
		return
	}
	c.size += size
	c.err = atomicfile.Write(file, func(w io.Writer) error {
		_, err := w.Write(append(header(data), data...))
		return err
	})
}

func (c *cache) lastErr() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// evict measures the folder. If that is over room, the entries that were used
// longest ago go, and some more, so that it is seldom listed.
func (c *cache) evict(room int64) {
	type entry struct {
		file string
		fs.FileInfo
	}
	var entries []entry
	c.size = 0
	_ = filepath.WalkDir(c.folder, func(file string, d fs.DirEntry, err error) error { // what cannot be listed cannot be removed
		if err == nil && filepath.Ext(file) == entryExtension {
			if info, err := d.Info(); err == nil {
				entries, c.size = append(entries, entry{file, info}), c.size+info.Size()
			}
		}
		return nil
	})
	if c.size <= room {
		return
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.ModTime().Compare(b.ModTime()) })
	for _, e := range entries {
		if c.size > room-room/8 && os.Remove(e.file) == nil {
			c.size -= e.Size()
		}
	}
}
