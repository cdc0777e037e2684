// Package levelfile opens and saves levels, tilesets, catalogs and projects on
// disk, choosing the format by the file's extension. It is the one door to the
// format packages for the window and the command line.
//
// Errors and warnings start with the file, and the line where there is one.
// Every save is atomic: after an error the old file is whole.
package levelfile

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/io/fio"
)

// Opened is a level with all that it needs from other files.
type Opened struct {
	Level    *document.Level
	Warnings []string
	Project  *fio.Project // nil if there is none
	// Native is set for a .fio file, which can be saved over without loss.
	Native bool
	// Writable is set for a file that [Save] can write in place; see [Losses].
	Writable bool
	// Parts has the other files that were read into the level: Tiled's templates and
	// copied tilesets, the maps of a world, LDtk's level files, and [OpenOptions.FGDs].
	// One with an error could not be read, and the level lacks its content.
	Parts map[document.Path]error
}

// Open reads a level, with its shared tilesets, its project's classes and the
// built-in ones. A tileset or project that cannot be read is only a warning.
func Open(file string) (*Opened, error) { return OpenWith(file, OpenOptions{}) }

// Complete does what [Open] does after reading, for a level that came from
// elsewhere and belongs in file. With no file, it has no project.
func Complete(level *document.Level, file string, warnings []string) *Opened {
	return OpenOptions{}.share(new(projectFinder), level, file, warnings)
}

// share gives a level its tilesets, its project, its game and its classes.
func (o OpenOptions) share(projects *projectFinder, level *document.Level, file string, warnings []string) *Opened {
	formats := o.formats()
	warnings = append(warnings, shareTilesets(level)...)
	var project *fio.Project
	var more []string
	if file != "" {
		var err error
		project, more, err = projects.find(file)
		if err != nil {
			more = []string{err.Error() + "; the level is opened without its project"}
		}
	}
	given := o.over(project)
	game := homeOf(level, file, given).Game()
	if f := formats.ByExtension(file); f != nil && f.MaterialsByName && len(given.AssetFolders)+len(game.Libraries) > 0 {
		addLibraries(level, slices.Concat(given.AssetFolders, game.Libraries))
	}
	level.ShareLocator(homeOf(level, file, given))
	shared, aboutClasses := Classes(given)
	aboutClasses = append(aboutClasses, shareWithTiledTypes(level, file, shared)...)
	warnings = append(warnings, updateInstances(level)...)
	saved := formats.ForSaving(file)
	return &Opened{
		Level: level, Warnings: slices.Concat(warnings, more, game.Faults, aboutClasses), Project: project,
		Native: saved != nil && saved.Native, Writable: saved != nil,
	}
}

// over returns a copy of a project, or of one without a file if it is nil, with the game that the options name.
func (o OpenOptions) over(project *fio.Project) *fio.Project {
	given := *cmp.Or(project, &fio.Project{})
	if o.GameFolder != "" {
		given.Game.Folder = document.PathOf(o.GameFolder)
	}
	for _, file := range slices.Backward(o.FGDs) {
		given.FGDs = slices.Concat([]document.Path{document.PathOf(file)}, given.FGDs)
	}
	return &given
}

func homeOf(level *document.Level, file string, project *fio.Project) *paths.Home {
	var folders []document.Path
	if project.File != "" {
		folders = paths.ProjectFolders(project.File, project.AssetFolders)
	}
	return paths.NewHome(level, file, folders).WithGame(gamefs.Game(project.Game))
}

// Save writes a level. Its shared tilesets are files of their own and are not written.
func Save(level *document.Level, file string) error { return SaveWith(level, file, SaveOptions{}) }

// SaveOptions adjusts [SaveWith]. The zero value is right for most callers.
type SaveOptions struct {
	// Progress, if set, is told how many bytes are written as the file grows. An
	// error from it ends the save, and the old file stays.
	Progress func(written int64) error
}

// SaveWith is [Save] with options.
func SaveWith(level *document.Level, file string, options SaveOptions) error {
	_, err := Formats().Save(level, file, options.Progress) // these formats tell of their losses beforehand
	return err
}

// Losses says what [Save] would leave out of a level in a file's format. Each
// line starts with the file.
func Losses(level *document.Level, file string) []string { return Formats().Losses(level, file) }

// Numbering returns the change of objects that makes a level remember the ids that
// file's format gives its new objects, so that they hold from save to save. It is
// nil if there is nothing to remember.
func Numbering(level *document.Level, file string) func(document.Object) document.Object {
	return Formats().Numbering(level, file)
}

// Extensions lists the extensions that [Open] takes, in small letters with their dots.
func Extensions() []string { return format.ReadExtensions(Formats().Readable()) }

// SaveExtensions lists the extensions that [Save] takes.
func SaveExtensions() []string { return format.Extensions(Formats().Writable(format.Level)) }

// addLibraries lets a format that stores only the names of materials find them in more folders.
func addLibraries(level *document.Level, folders []document.Path) {
	settings := document.Copy(level.Settings())
	for _, folder := range folders {
		if !slices.Contains(settings.Libraries, folder) {
			settings.Libraries = append(slices.Clip(settings.Libraries), folder)
		}
	}
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: settings.ID, New: settings}}})
}
