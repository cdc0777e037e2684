// Package scriptfile says where a project keeps its Lua scripts, and reads and creates their files.
package scriptfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/script"
)

// The folders of a project's scripts, from the project's own.
const (
	GameFolder   = "scripts"
	EditorFolder = "scripts/editor"
)

// Extension is that of a script.
const Extension = ".lua"

// definitionsSuffix ends the name of a file that is only for the Lua language server.
const definitionsSuffix = ".d.lua"

// IsScript reports whether a file's name is that of a script, and not of definitions or of a text editor's hidden copy.
func IsScript(file string) bool {
	name := strings.ToLower(filepath.Base(file))
	return strings.HasSuffix(name, Extension) && !strings.HasSuffix(name, definitionsSuffix) && name[0] != '.'
}

// Read returns a script's text, as UTF-8 with plain line ends.
func Read(file string) ([]byte, error) {
	data, err := textfile.Read(file, script.MaxSource)
	return []byte(strings.ReplaceAll(string(textfile.Text(data)), "\r\n", "\n")), err
}

// Definitions is a file for the Lua language server.
type Definitions struct {
	API  string // the name of the API, such as "game"
	Text string
}

// Write brings the definitions in a folder up to date.
func (d Definitions) Write(folder string) error {
	file := filepath.Join(folder, d.API+"-api"+definitionsSuffix)
	// Saving through a link would replace a file that somebody else's project has chosen.
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: it is not a plain file", file)
	}
	if old, err := Read(file); err == nil && string(old) == d.Text {
		return nil
	}
	return write(file, d.Text)
}

var plainName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_ -]{0,63}$`)

// Create writes a new script into a folder, with the definitions beside it, and returns its file. It replaces no script.
func Create(folder, name, source string, definitions Definitions) (string, error) {
	name = strings.TrimSuffix(strings.TrimSpace(name), Extension)
	if !plainName.MatchString(name) {
		return "", errors.New("a script's name is up to 64 letters, digits, spaces, hyphens and underscores")
	}
	file := filepath.Join(folder, name+Extension)
	if _, err := os.Lstat(file); err == nil {
		return "", textfile.Named(file, fs.ErrExist)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", textfile.Named(folder, err)
	}
	if err := definitions.Write(folder); err != nil {
		return "", err
	}
	return file, write(file, source)
}

func write(file, text string) error {
	return atomicfile.Write(file, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
