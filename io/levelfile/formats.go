package levelfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/codec"
	"fio-editor/io/internal/input"
)

// sniffSize is how much of a file is searched for a format's mark.
const sniffSize = 1 << 20

// vagueExtensions say too little: the content decides.
var vagueExtensions = []string{".json", ".xml"}

var nativeMark = regexp.MustCompile(`"format"\s*:\s*"fio-`)

// format is one way of storing a T.
type format[T any] struct {
	extensions []string
	// mark tells a file with a vague extension. The first format to match wins;
	// one with no mark is known only by its extensions.
	mark  *regexp.Regexp
	read  reader[T]
	write writer[T] // nil if the format is only read
}

type formats[T any] []format[T]

type reader[T any] func(file string, options input.ReadOptions) (T, []string, error)

type writer[T any] func(w io.Writer, v T, file document.Path) error

// inFolder makes a writer from an encoder that need know only the file's folder.
func inFolder[T any](encode func(w io.Writer, v T, dir document.Path) error) writer[T] {
	return func(w io.Writer, v T, file document.Path) error { return encode(w, v, file.Dir()) }
}

type decoder[T any] func([]byte, document.Path) (T, []string, error)

// decoded makes a reader of files from a decoder of bytes.
func decoded[T any](decode decoder[T]) reader[T] {
	return func(file string, _ input.ReadOptions) (T, []string, error) { return readDecoded(file, decode) }
}

func readDecoded[T any](file string, decode decoder[T]) (v T, warnings []string, err error) {
	data, err := textfile.Read(file, codec.MaxSize)
	if err != nil {
		return v, nil, err
	}
	return decode(data, document.PathOf(file))
}

func extension(file string) string { return strings.ToLower(filepath.Ext(file)) }

func (list formats[T]) readable() []string {
	var all []string
	for _, f := range list {
		all = append(all, f.extensions...)
	}
	return append(all, vagueExtensions...)
}

func (list formats[T]) writable() (all []string) {
	for _, f := range list {
		if f.write != nil {
			all = append(all, f.extensions...)
		}
	}
	return all
}

func (list formats[T]) read(file, noun string) (T, []string, error) {
	return list.readWith(file, noun, input.ReadOptions{})
}

func (list formats[T]) readWith(file, noun string, options input.ReadOptions) (v T, warnings []string, err error) {
	if _, err := textfile.Stat(file); err != nil {
		return v, nil, err
	}
	switch f, err := list.of(file); {
	case err != nil:
		return v, nil, err
	case f.read != nil:
		return f.read(file, options)
	case slices.Contains(vagueExtensions, extension(file)):
		return v, nil, fmt.Errorf("%s: its content is not a %s in any format that fio-editor reads", file, noun)
	}
	return v, nil, fmt.Errorf("%s: cannot be opened as a %s; the extensions of %[2]ss are %s",
		file, noun, strings.Join(list.readable(), ", "))
}

// of returns the format of a file, or the zero format. A file with a vague
// extension has the format of its present content.
func (list formats[T]) of(file string) (none format[T], err error) {
	ext := extension(file)
	suits := func(f format[T]) bool { return slices.Contains(f.extensions, ext) }
	if _, err := textfile.Stat(file); err == nil && slices.Contains(vagueExtensions, ext) {
		head, err := readHead(file)
		if err != nil {
			return none, err
		}
		suits = func(f format[T]) bool { return f.mark != nil && f.mark.Match(head) }
	}
	if i := slices.IndexFunc(list, suits); i >= 0 {
		return list[i], nil
	}
	return none, nil
}

func readHead(file string) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, textfile.Named(file, err)
	}
	defer func() { _ = f.Close() }()
	head, err := io.ReadAll(io.LimitReader(f, sniffSize))
	if err != nil {
		return nil, textfile.Named(file, err)
	}
	return textfile.Text(head), nil
}

func (list formats[T]) write(v T, file, noun string) error {
	return list.writeWith(v, file, noun, SaveOptions{})
}

func (list formats[T]) writeWith(v T, file, noun string, options SaveOptions) error {
	if f, _ := list.of(file); f.write != nil && (slices.Contains(f.extensions, extension(file)) || IsTiled(file)) {
		return atomicfile.Write(file, func(w io.Writer) error {
			return f.write(&meter{to: w, progress: options.Progress}, v, document.PathOf(file))
		})
	}
	return fmt.Errorf("%s: a %s can only be written as %s", file, noun, strings.Join(list.writable(), ", "))
}

// meter counts what is written, and refuses a file too large to be read back.
type meter struct {
	to       io.Writer
	written  int64
	progress func(written int64) error // may be nil
}

func (m *meter) Write(p []byte) (int, error) {
	if m.written+int64(len(p)) > codec.MaxSize {
		return 0, errors.New("it would be over 2 GiB, which cannot be opened again")
	}
	n, err := m.to.Write(p)
	m.written += int64(n)
	if err == nil && m.progress != nil {
		err = m.progress(m.written)
	}
	return n, err
}
