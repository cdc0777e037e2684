// Package textfile reads files with errors that start with the file's name, and
// takes the habits of other editors off text.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
)

// Stat describes a regular file. Anything else is an error, since a device or a
// pipe may never end.
func Stat(file string) (fs.FileInfo, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, Named(file, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s: it is a folder, not a file", file)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: it is not a regular file", file)
	}
	return info, nil
}

// Read returns the content of a regular file of at most limit bytes.
func Read(file string, limit int64) ([]byte, error) {
	info, err := Stat(file)
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("%s: it is larger than %d MiB, the limit for this kind of file", file, limit>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, Named(file, err)
	}
	return data, nil
}

// Named returns an error of the file system in the form "file: cause".
func Named(file string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// Text returns data without its byte order mark, and as UTF-8 if the mark says
// UTF-16. All other bytes stay as they are, valid or not.
func Text(data []byte) []byte {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		if text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data); err == nil {
			return text
		}
	}
	return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
}
