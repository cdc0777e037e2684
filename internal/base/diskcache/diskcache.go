// Package diskcache keeps data that can be had again in a folder of a limited size. A
// damaged entry counts as missing, and above the limit those used longest ago are removed.
package diskcache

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

// Format tells the entries of one cache from other files. An entry is Magic, which ends in
// the format's version, the CRC-32 of the content, and the content.
type Format struct{ Magic, Extension string }

// Cache is a folder with a file for each key. Several goroutines and programs may share it.
type Cache struct {
	folder string
	format Format
	limit  int64

	mu sync.Mutex
	// size is a guess from above, since other programs evict too. It is -1 until the folder is first listed.
	size int64
	err  error
}

// New returns the cache in a folder, which holds at most limit bytes. Without a folder it keeps nothing.
func New(folder string, format Format, limit int64) *Cache {
	return &Cache{folder: folder, format: format, limit: limit, size: -1}
}

// File returns where the entry for a key is kept. The name does not give the key away.
func (c *Cache) File(key string) string {
	sum := sha256.Sum256([]byte(key))
	name := hex.EncodeToString(sum[:16])
	return filepath.Join(c.folder, name[:2], name[2:]+c.format.Extension)
}

func (c *Cache) header(data []byte) []byte {
	return binary.BigEndian.AppendUint32([]byte(c.format.Magic), crc32.ChecksumIEEE(data))
}

// Read returns the content of an entry, if it is there and whole.
func (c *Cache) Read(key string) ([]byte, bool) {
	if c.folder == "" {
		return nil, false
	}
	file := c.File(key)
	entry, err := os.ReadFile(file)
	headerSize := len(c.format.Magic) + crc32.Size
	if err != nil || len(entry) < headerSize || !bytes.Equal(entry[:headerSize], c.header(entry[headerSize:])) {
		return nil, false
	}
	_ = os.Chtimes(file, time.Time{}, time.Now()) // at worst it is evicted early
	return entry[headerSize:], true
}

// Remove drops an entry.
func (c *Cache) Remove(key string) {
	_ = os.Remove(c.File(key)) // the next write replaces it anyway
}

// Write adds or replaces an entry. [Cache.Err] tells if that fails.
func (c *Cache) Write(key string, data []byte) {
	size := int64(len(c.format.Magic) + crc32.Size + len(data))
	if c.folder == "" || size > c.limit {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size < 0 || c.size+size > c.limit {
		c.evict(c.limit - size)
	}
	file := c.File(key)
	c.err = os.MkdirAll(filepath.Dir(file), 0o777)
	if c.err != nil {
		return
	}
	c.size += size
	c.err = atomicfile.Write(file, func(w io.Writer) error {
		_, err := w.Write(append(c.header(data), data...))
		return err
	})
}

// Err says why the last entry could not be written, or returns nil.
func (c *Cache) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// evict measures the folder. If that is over room, the entries that were used
// longest ago go, and some more, so that it is seldom listed.
func (c *Cache) evict(room int64) {
	type entry struct {
		file string
		fs.FileInfo
	}
	var entries []entry
	c.size = 0
	_ = filepath.WalkDir(c.folder, func(file string, d fs.DirEntry, err error) error { // what cannot be listed cannot be removed
		if err == nil && filepath.Ext(file) == c.format.Extension {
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
