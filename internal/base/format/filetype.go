package format

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fio-editor/internal/base/textfile"
)

// signatureSize is how much of a file is searched for a signature.
const signatureSize = 1 << 20

// genericExtensions do not tell a file's format, so its content decides.
var genericExtensions = []string{".json", ".xml"}

// FileType names a format and says which files have it.
type FileType struct {
	// Name is a short word that never changes, since settings store it: "tmx".
	Name string
	// Title is what menus call the format: "Tiled map (TMX)".
	Title string
	// Extensions are in small letters with their dots. New files get the first.
	Extensions []string
	// Signature, if set, recognises the format in a .json or .xml file. The first
	// format to match wins.
	Signature *regexp.Regexp
	// SavesGeneric lets a .json or .xml file that has the signature be saved over.
	SavesGeneric bool
	// ChosenByName is set for an export whose extension, such as .json, does not stand for it.
	ChosenByName bool
}

// Typed is a [FileType], or a struct that embeds one.
type Typed interface{ fileType() FileType }

func (t FileType) fileType() FileType { return t }

// HasExtension reports whether a file's name ends in one of the type's extensions.
func (t FileType) HasExtension(file string) bool {
	return slices.Contains(t.Extensions, extension(file))
}

// IsGeneric reports whether a file's extension leaves its format to its content.
func IsGeneric(file string) bool { return slices.Contains(genericExtensions, extension(file)) }

func extension(file string) string { return strings.ToLower(filepath.Ext(file)) }

// Extensions lists the extensions of some formats, in order.
func Extensions[F Typed](formats []F) (all []string) {
	for _, f := range formats {
		all = append(all, f.fileType().Extensions...)
	}
	return all
}

// ReadExtensions is [Extensions] with those of the files that are recognised by their content.
func ReadExtensions[F Typed](formats []F) []string {
	return append(Extensions(formats), genericExtensions...)
}

// ForReading chooses the format in which to read a file. Its error calls the file's content noun.
func ForReading[F Typed](formats []F, file, noun string) (none F, err error) {
	if _, err := textfile.Stat(file); err != nil {
		return none, err
	}
	i, err := detect(formats, file)
	switch {
	case err != nil:
		return none, err
	case i >= 0:
		return formats[i], nil
	case IsGeneric(file):
		return none, fmt.Errorf("%s: its content is not a %s in any format that fio-editor reads", file, noun)
	}
	return none, fmt.Errorf("%s: cannot be opened as a %s; the extensions of %[2]ss are %s",
		file, noun, strings.Join(ReadExtensions(formats), ", "))
}

// forWriting chooses the format that a file would be written in.
func forWriting[F Typed](formats []F, file string) (none F, ok bool) {
	i, _ := detect(formats, file) // what cannot be read has no signature
	if i < 0 {
		return none, false
	}
	if t := formats[i].fileType(); !t.HasExtension(file) && !t.SavesGeneric {
		return none, false
	}
	return formats[i], true
}

// NotWritable returns the error for a file that has none of some formats.
func NotWritable[F Typed](formats []F, file, noun string) error {
	return fmt.Errorf("%s: a %s can only be written as %s", file, noun, strings.Join(Extensions(formats), ", "))
}

// detect returns the index of a file's format, or -1.
func detect[F Typed](formats []F, file string) (int, error) {
	if !IsGeneric(file) {
		return slices.IndexFunc(formats, func(f F) bool { return f.fileType().HasExtension(file) }), nil
	}
	if _, err := textfile.Stat(file); err != nil {
		return -1, err // opening a pipe could wait for ever
	}
	head, err := readHead(file)
	if err != nil {
		return -1, err
	}
	return slices.IndexFunc(formats, func(f F) bool {
		signature := f.fileType().Signature
		return signature != nil && signature.Match(head)
	}), nil
}

func readHead(file string) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, textfile.Named(file, err)
	}
	defer func() { _ = f.Close() }()
	head, err := io.ReadAll(io.LimitReader(f, signatureSize))
	if err != nil {
		return nil, textfile.Named(file, err)
	}
	return textfile.Text(head), nil
}
