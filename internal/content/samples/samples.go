// Package samples lists the examples that are built into the program, and unpacks
// them into a folder of the user's, where they can be edited.
package samples

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"fio-editor/examples"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
)

// FolderName is a good name for the folder that they are unpacked into.
const FolderName = "fio-examples"

// Sample is one example.
type Sample struct {
	// File is its level's or its world's, from the top of the examples.
	File string
	// Title is like "Village", Kind like "Top-down", and Description says what it shows.
	Title, Kind, Description string
}

var (
	row = regexp.MustCompile("(?m)^\\| `(.+\\.fio(?:world)?)` \\| (([^.,]+).*) \\|\r?$")
	// markup is the backticks of code, and all of a link but its words.
	markup = regexp.MustCompile("`|\\[|\\]\\([^)]*\\)")
)

// List returns the examples as the table in their README has them.
func List() (all []Sample) {
	text, _ := examples.FS.ReadFile("README.md") // it is embedded
	for _, m := range row.FindAllStringSubmatch(string(text), -1) {
		name := stem(m[1])
		all = append(all, Sample{
			File: m[1], Title: strings.ToUpper(name[:1]) + name[1:], Kind: m[3], Description: markup.ReplaceAllString(m[2], ""),
		})
	}
	return all
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Unpack makes a folder hold the example, with the others that share its art, and
// returns its level's file. A file that is there already stays as the user left it.
func (s Sample) Unpack(folder string) (level string, err error) {
	err = fs.WalkDir(examples.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		to := filepath.Join(folder, filepath.FromSlash(name))
		switch _, absent := os.Lstat(to); {
		case err != nil || name == "README.md":
			return err
		case entry.IsDir():
			if err := os.MkdirAll(to, 0o777); err != nil {
				return textfile.Named(to, err)
			}
		case errors.Is(absent, fs.ErrNotExist):
			return atomicfile.Write(to, func(w io.Writer) error {
				data, _ := examples.FS.ReadFile(name)
				_, err := w.Write(data)
				return err
			})
		}
		return nil
	})
	return filepath.Join(folder, filepath.FromSlash(s.File)), err
}
