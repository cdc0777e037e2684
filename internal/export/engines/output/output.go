// Package output is where an export goes: one file that the user chose, and files
// beside it. Names from a level never choose a path: they only label a file.
package output

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
)

// Files is the chosen file and those beside it.
type Files struct {
	// Writer is the chosen file, and Name its path. It may fail a write, even of
	// nothing, to say that the work is given up.
	io.Writer
	Name string

	replace func(file string, write func(io.Writer) error) error
}

// Of returns where a job goes whose chosen file is w.
func Of(w io.Writer, job format.Job) Files {
	return Files{Writer: w, Name: job.File, replace: job.Replace}
}

// Progress says whether the work is to go on.
func (f Files) Progress() error {
	_, err := f.Write(nil)
	return err
}

// Stem returns the chosen file's name without its folder and extension.
func (f Files) Stem() string { return strings.TrimSuffix(filepath.Base(f.Name), filepath.Ext(f.Name)) }

// Beside replaces a file in or below the chosen one's folder. Its name has forward slashes.
func (f Files) Beside(name string, write func(io.Writer) error) error {
	local, err := filepath.Localize(name)
	if err != nil {
		return fmt.Errorf("%q cannot be the name of a file: %w", name, err)
	}
	file := filepath.Join(filepath.Dir(f.Name), local)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	replace := f.replace
	if replace == nil {
		replace = atomicfile.Write
	}
	return replace(file, func(w io.Writer) error { return write(checked{w, f}) })
}

type checked struct {
	to    io.Writer
	files Files
}

func (c checked) Write(p []byte) (int, error) {
	if err := c.files.Progress(); err != nil {
		return 0, err
	}
	return c.to.Write(p)
}

// Labels makes words that are safe in a file's name on any system, and differ even
// where letter case does not count. The zero Labels is ready.
type Labels struct {
	// next holds the words that are taken, each with the last number tried after it.
	next map[string]int
}

// maxLabel is in letters, of up to four bytes each.
const maxLabel = 40

// For returns a new word of letters, digits, dashes and underscores that is like name.
func (l *Labels) For(name string) string {
	if l.next == nil {
		l.next = map[string]int{"con": 1, "prn": 1, "aux": 1, "nul": 1} // Windows's devices
		for i := range 10 {
			l.next[fmt.Sprint("com", i)], l.next[fmt.Sprint("lpt", i)] = 1, 1
		}
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })
	letters := []rune(strings.Join(words, "_"))
	if len(letters) == 0 {
		letters = []rune("unnamed")
	}
	stem := string(letters[:min(len(letters), maxLabel)])
	label := stem
	for l.next[strings.ToLower(label)] > 0 {
		l.next[strings.ToLower(stem)]++
		label = fmt.Sprint(stem, "_", l.next[strings.ToLower(stem)])
	}
	l.next[strings.ToLower(label)] = 1
	return label
}
