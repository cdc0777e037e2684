// Package format describes the file formats of levels and tilesets, and keeps them in
// a [Registry], which the window, the command line and the output guard all consult.
// It knows no format itself: io/levelfile and internal/export/formats register them.
package format

import (
	"image"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/base/world"
)

// Kind says what a format's files are for, and so what its writer is given.
type Kind int

// The kinds of format.
const (
	// Export is written for other programs and never opened. Its writer gets the level
	// as a game does, without the layers that are omitted from export.
	Export Kind = iota
	// Level is opened for editing. With a writer it can be saved too.
	Level
	// Picture is an image of the whole 2D map, which needs [Job.Draw] or [Job.Picture].
	Picture
	// Bundle is a game: the level, those that it leads to, and their assets.
	Bundle
)

// Audience says for which levels the window lists an export.
type Audience uint8

// The audiences.
const (
	AllLevels Audience = iota
	// TileLevels have tiles or pictures.
	TileLevels
	// Levels3D have brushes or terrain, or are being edited in 3D.
	Levels3D
)

// Format is one way of storing a level. A function that does not apply is nil.
type Format struct {
	FileType
	Kind Kind
	// For says for which levels File → Export lists it. The command palette and convert offer it for all.
	For Audience
	// Summary says in a few words what an export holds, for the help of convert.
	Summary string
	// Native is set for the editor's own formats, which lose nothing.
	Native bool
	// MaterialsByName is set if files hold only the names of materials, which are then
	// looked for in the project's asset folders too.
	MaterialsByName bool
	// BakesTerrain is set if the writer reads terrain tiles, which may need downloading.
	BakesTerrain bool
	// Options lists those that its writer heeds. It is given no others.
	Options []*preset.Option

	// Read reads a file. Errors and warnings start with the file.
	Read func(file string, o ReadOptions) (level *document.Level, warnings []string, err error)
	// OpenWorld is set for a format whose files are worlds, which Read joins into one level.
	// It reads no more than it must to place the rooms. The store reads and writes rooms
	// that are ordinary level files through formats.
	OpenWorld func(file string, formats *Registry) (w *world.World, store world.Store, warnings []string, err error)
	// ExportWorld returns the files that hold a world in this format, and what they leave out.
	// A single level is given to it as a world of one room. The losses do not name the file.
	ExportWorld func(job WorldJob) (outputs []Output, losses []string, err error)
	// Decode is Read for the bytes of a backup, as if they lay in file.
	Decode func(data []byte, file string) (level *document.Level, warnings []string, err error)
	// Write writes the content of job.File to w, and any companions to the disk. Long work
	// writes nothing to w now and then, and ends if that fails. Warnings do not name the file.
	Write func(w io.Writer, job Job) (warnings []string, err error)
	// Losses says what Write would leave out, so that the user can be asked first.
	// The lines do not name the file.
	Losses func(level *document.Level, file string) []string
	// Companions lists the files and folders that Write puts beside job.File, relative to
	// its folder and with forward slashes. Those that do not exist yet may be left out.
	Companions func(job Job) []string
	// Numbering returns the change that makes a level remember the ids that the format
	// gives to new objects, so that they hold from save to save. It may return nil.
	Numbering func(level *document.Level) func(document.Object) document.Object
	// Relocate returns a level that still finds its assets when it is written in another
	// folder, for a format that keeps some paths as they were typed.
	Relocate func(level *document.Level, dir document.Path) *document.Level
}

// ReadOptions adjusts the reading of a level. The zero value is right for most callers.
type ReadOptions struct {
	// Progress, if set, is told now and then what share is read. An error from it ends the reading.
	Progress func(done float64) error
	// OnPart, if set, is told of each other file that holds some of the level, and
	// whether it could be read.
	OnPart func(file string, err error)
}

// Job is a level on its way to a file. Nobody changes the level meanwhile.
type Job struct {
	Level *document.Level
	// File is the file to write.
	File string
	// Source is the level's own file, which a new level lacks.
	Source string
	// Controller, unless it is auto, takes the place of that of every level in a [Bundle].
	Controller document.Controller
	// Assets has the level's art. Formats of the kind [Level] must do without it.
	Assets asset.Source
	// Options has only those that the format lists. A level that is being saved has none.
	Options preset.Options
	// Draw is nil where nothing can be drawn, as in a save.
	Draw Draw
	// Picture, if set, is the drawn map, which spares a format of the kind [Picture] the drawing.
	Picture *image.RGBA
	// Replace, if set, writes the companions in place of [atomicfile.Write].
	Replace func(file string, write func(io.Writer) error) error
	// Open has the levels that a [Bundle] takes in place of their files, such as those
	// with unsaved changes.
	Open map[document.Path]*document.Level
	// Parts has, for Level and for those in Open, the other files that were read into each.
	Parts map[document.Path]map[document.Path]error
}

// Draw draws a part of a level's 2D map, given in pixels, or with an empty frame all of it.
// The warnings name what the picture lacks.
type Draw func(level *document.Level, frame image.Rectangle) (picture *image.RGBA, warnings []string, err error)

// Dir returns the folder of the file to write.
func (j Job) Dir() document.Path { return document.PathOf(j.File).Dir() }

// Tileset is one way of storing a tileset. Its functions are those of a [Format].
type Tileset struct {
	FileType

	Read       func(file string) (name string, set *document.Tileset, warnings []string, err error)
	Write      func(w io.Writer, name string, set *document.Tileset, file document.Path) error
	Losses     func(name string, set *document.Tileset, file document.Path) []string
	Companions func(name string, set *document.Tileset, file document.Path) []document.Path
}
