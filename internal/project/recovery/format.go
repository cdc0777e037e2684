package recovery

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/klauspost/compress/snappy"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
)

const (
	magic   = "fio-recovery "
	version = 1

	// headSize is that of a record's length, the length's checksum and the content's.
	headSize = 12
	// A large change is cut into records, so that writing it takes little memory.
	recordObjects, recordChunks = 4096, 256
	maxRecord                   = 256 << 20
	// maxInflation is above the most that Snappy can expand its input.
	maxInflation = 22
)

var errTorn = errors.New("the last record was not finished")

// update is what a journal is told at one time.
type update struct {
	changes document.ChangeSet
	info    *Info // nil if it is as before
	saved   bool
}

// writeTo writes records that count all together or not at all, and returns their size.
func (u update) writeTo(w io.Writer) (size int, err error) {
	c, info := u.changes, u.info
	for more := true; more; info = nil {
		objects, chunks := min(len(c.Objects), recordObjects), min(len(c.Chunks), recordChunks)
		more = objects < len(c.Objects) || chunks < len(c.Chunks)
		r := &record{When: time.Now().UTC(), More: more, Saved: u.saved, Info: info}
		for _, chunk := range c.Chunks[:chunks] {
			r.putChunk(chunk)
		}
		for _, o := range c.Objects[:objects] {
			if err := r.put(o); err != nil {
				return size, err
			}
		}
		c.Objects, c.Chunks = c.Objects[objects:], c.Chunks[chunks:]
		n, err := writeRecord(w, r)
		size += n
		if err != nil {
			return size, err
		}
	}
	return size, nil
}

// writeBase replaces a file with a journal of one update, which holds a whole level.
func (u update) writeBase(file string) (size int, err error) {
	err = atomicfile.Write(file, func(w io.Writer) error {
		_, err = fmt.Fprintf(w, "%s%d\n", magic, version)
		if err == nil {
			size, err = u.writeTo(w)
		}
		return err
	})
	return size, err
}

func (u update) appendTo(file string) (size int, err error) {
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return 0, err
	}
	size, err = u.writeTo(f)
	return size, errors.Join(err, f.Sync(), f.Close())
}

func writeRecord(w io.Writer, r *record) (int, error) {
	var plain bytes.Buffer
	if err := gob.NewEncoder(&plain).Encode(r); err != nil {
		return 0, err
	}
	if plain.Len() > maxRecord {
		return 0, fmt.Errorf("a record of %d bytes is too large", plain.Len())
	}
	content := snappy.Encode(nil, plain.Bytes())
	head := binary.LittleEndian.AppendUint32(nil, uint32(len(content)))
	head = binary.LittleEndian.AppendUint32(head, crc32.ChecksumIEEE(head))
	head = binary.LittleEndian.AppendUint32(head, crc32.ChecksumIEEE(content))
	return w.Write(append(head, content...))
}

// cutRecord takes the content of the first record off data. A power cut can leave the
// end of a file short, or filled with zeros.
func cutRecord(data []byte) (content, rest []byte, err error) {
	if len(data) < headSize {
		return nil, nil, errTorn
	}
	number := binary.LittleEndian.Uint32
	rest = data[headSize:]
	if crc32.ChecksumIEEE(data[:4]) == number(data[4:]) {
		size := number(data)
		if uint64(size) > uint64(len(rest)) {
			return nil, nil, errTorn
		}
		content, rest = rest[:size], rest[size:]
		if crc32.ChecksumIEEE(content) == number(data[8:]) {
			return content, rest, nil
		}
	}
	if slices.ContainsFunc(rest, func(b byte) bool { return b != 0 }) {
		return nil, nil, errors.New("a checksum is wrong")
	}
	return nil, nil, errTorn
}

func readRecord(content []byte) (*record, error) {
	if size, err := snappy.DecodedLen(content); err != nil || size > min(maxRecord, maxInflation*len(content)) {
		return nil, errors.New("a record has an impossible size")
	}
	plain, err := snappy.Decode(nil, content)
	if err != nil {
		return nil, err
	}
	r := &record{}
	return r, gob.NewDecoder(bytes.NewReader(plain)).Decode(r)
}

func decode(data []byte) (Content, error) {
	line, data, _ := bytes.Cut(data, []byte("\n"))
	digits, marked := bytes.CutPrefix(line, []byte(magic))
	found, err := strconv.Atoi(string(digits))
	if !marked || err != nil || found < 1 {
		return Content{}, errors.New("it is damaged: it does not begin as a journal does")
	}
	if found > version {
		return Content{}, fmt.Errorf("it is of version %d, from a newer editor; this one reads version %d", found, version)
	}
	var sum replay
	if err := sum.read(data); err != nil {
		if sum.Name != "" {
			return Content{}, fmt.Errorf("the journal of %s is damaged: %w", sum.Name, err)
		}
		return Content{}, fmt.Errorf("it is damaged: %w", err)
	}
	return sum.Content, nil
}

func (p *replay) read(data []byte) error {
	var together []*record
	for {
		content, rest, err := cutRecord(data)
		if errors.Is(err, errTorn) {
			return p.check()
		} else if err != nil {
			return err
		}
		r, err := readRecord(content)
		if err != nil {
			return err
		}
		data, together = rest, append(together, r)
		if r.More {
			continue
		}
		for _, r := range together {
			if err := p.apply(r); err != nil {
				return err
			}
		}
		together = nil
	}
}
