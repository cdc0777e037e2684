package format

import (
	"io"
	"os"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
)

// WorldJob is a world on its way to a file other than its own.
type WorldJob struct {
	World *world.World
	// Levels has the level of each room that can be read.
	Levels map[document.ID]*document.Level
	// Store is the one that the world was opened with, or nil.
	Store world.Store
	// Changes is how the world differs from what Store has. Its World may be left out.
	Changes world.Changes
	File    string
}

// Output is a file that is ready to be written.
type Output struct {
	File document.Path
	Data []byte
}

// Write replaces the file atomically, and makes its folder if need be.
func (o Output) Write() error {
	if err := os.MkdirAll(o.File.Dir().File(), 0o777); err != nil {
		return textfile.Named(o.File.File(), err)
	}
	return WriteFile(o.File.File(), nil, func(w io.Writer) error {
		_, err := w.Write(o.Data)
		return err
	})
}
