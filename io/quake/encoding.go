package quake

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"fio-editor/internal/base/textfile"
)

// markedEncodings are those that a byte order mark tells of.
var markedEncodings = []struct {
	name, mark string
	encoding   encoding.Encoding
}{
	{"utf-8", "\xef\xbb\xbf", encoding.Nop},
	{"utf-16le", "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"utf-16be", "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// decodeText returns the text of a file, and the name of its encoding if it has a mark.
func decodeText(data []byte) (text, name string, err error) {
	decoded := textfile.Text(data)
	for _, e := range markedEncodings {
		if content, ok := bytes.CutPrefix(data, []byte(e.mark)); ok {
			again, err := e.encoding.NewEncoder().Bytes(decoded)
			if err != nil || !bytes.Equal(again, content) {
				return "", "", errors.New("it is marked as UTF-16, but is not valid UTF-16")
			}
			name = e.name
		}
	}
	return string(decoded), name, nil
}

// encodeText calls write with a writer that puts text into w in a named encoding.
// Each write to it must be of whole characters.
func encodeText(w io.Writer, name string, write func(io.Writer) error) error {
	for _, e := range markedEncodings {
		if e.name == name {
			if _, err := io.WriteString(w, e.mark); err != nil {
				return err
			}
			return write(e.encoding.NewEncoder().Writer(w))
		}
	}
	return write(w)
}
