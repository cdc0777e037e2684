// Package editorscript reads a project's editor scripts, and turns what they add into problems and formats.
// Reading a script runs none of it; the caller decides whether it may be loaded.
package editorscript

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"fio-editor/internal/base/textfile"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/project/scriptfile"
	"fio-editor/internal/script"
)

// MaxFiles is the most scripts that are read from a project.
const MaxFiles = 100

// File is one script. Once it is loaded it does not change, and any goroutine may use it.
type File struct {
	Path string
	// Name is what errors call it.
	Name string
	// Digest identifies its text, and is empty if that cannot be read.
	Digest string
	// Chunk is nil unless it compiles.
	Chunk *script.Chunk
	// Entries is what it adds to the editor, once it is loaded.
	Entries []scriptapi.Entry
	// Err is why it cannot be read, compiled or loaded.
	Err error
}

// Definitions returns the file that tells the Lua language server about the API.
func Definitions() scriptfile.Definitions {
	api := scriptapi.API()
	return scriptfile.Definitions{API: api.Name, Text: api.Definitions()}
}

// Folder returns the folder of the editor scripts in a project's folder.
func Folder(project string) string {
	return filepath.Join(project, filepath.FromSlash(scriptfile.EditorFolder))
}

// ReadProject reads and compiles the editor scripts in a project's folder, by name. It tells watch of each before it reads it.
func ReadProject(project string, watch func(file string)) (files []*File) {
	folder := Folder(project)
	if !Exists(project) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []*File{{Path: folder, Name: scriptfile.EditorFolder, Err: textfile.Named(folder, err)}}
	}
	for _, entry := range entries {
		if entry.IsDir() || !scriptfile.IsScript(entry.Name()) {
			continue
		}
		file, name := filepath.Join(folder, entry.Name()), path.Join(scriptfile.EditorFolder, entry.Name())
		if len(files) == MaxFiles {
			err := fmt.Errorf("%s: it and those after it are not read, since a project can have %d editor scripts", name, MaxFiles)
			return append(files, &File{Path: file, Name: name, Err: err})
		}
		watch(file)
		files = append(files, Read(file, name))
	}
	return files
}

// Exists reports whether a project has a folder of editor scripts.
func Exists(project string) bool {
	info, err := os.Stat(Folder(project))
	return err == nil && info.IsDir()
}

// Read reads and compiles one script.
func Read(file, name string) *File {
	f := &File{Path: file, Name: name}
	source, err := scriptfile.Read(file)
	if err != nil {
		f.Err = err
		return f
	}
	sum := sha256.Sum256(source)
	f.Digest = hex.EncodeToString(sum[:])
	f.Chunk, f.Err = script.Compile(name, source)
	return f
}

// Load runs the script's top level, with no level, to learn what it adds.
func (f *File) Load(show func(line string)) {
	if f.Err != nil {
		return
	}
	run := scriptapi.NewRun(scriptapi.Options{Instructions: scriptapi.QuickBudget, Print: show})
	if f.Err = run.Load(f.Chunk); f.Err == nil {
		f.Entries = run.Entries()
	}
}

// Of lists the script's entries of one kind.
func (f *File) Of(kind scriptapi.Kind) []scriptapi.Entry { return scriptapi.OfKind(f.Entries, kind) }
