// Package levelfile opens and saves levels, tilesets, catalogs and projects on
// disk, choosing the format by the file's extension. It is the one door to the
// format packages for the window and the command line.
//
// Errors and warnings start with the file, and the line where there is one.
// Every save is atomic: after an error the old file is whole.
package levelfile

import (
	"io"
	"regexp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/prefab"
	"fio-editor/io/fio"
	"fio-editor/io/fiomap"
	"fio-editor/io/ldtk"
	"fio-editor/io/quake"
	"fio-editor/io/tiled"
)

const (
	nativeExtension = ".fio"
	quakeExtension  = ".map"
)

// levelFormats has a line for each format of level.
var levelFormats = formats[*document.Level]{
	{[]string{nativeExtension}, nativeMark, native(false), inFolder(fio.Encode)},
	{[]string{prefab.Extension}, nil, native(true), inFolder(fio.EncodePrefab)},
	{[]string{".ldtk"}, regexp.MustCompile(`"jsonVersion"\s*:`), ldtk.ReadWith, nil},
	{nil, regexp.MustCompile(`(?s)^\s*\{.*?"(brushes|things)"\s*:\s*(\[|null)`), fiomap.ReadWith, nil},
	{tiledExtensions, regexp.MustCompile(`<map[\s>/]|"(layers|orientation|tiledversion)"\s*:`), tiled.ReadMapWith, tiled.WriteMap},
	{[]string{".world"}, nil, tiled.ReadWorld, nil},
	{[]string{quakeExtension}, nil, quake.ReadWith, inFolder(quake.Encode)},
}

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
	// copied tilesets, the maps of a world, and LDtk's level files. One with an
	// error could not be read, and the level lacks its content.
	Parts map[document.Path]error
}

// Open reads a level, with its shared tilesets, its project's classes and the
// built-in ones. A tileset or project that cannot be read is only a warning.
func Open(file string) (*Opened, error) { return OpenWith(file, OpenOptions{}) }

// Complete does what [Open] does after reading, for a level that came from
// elsewhere and belongs in file. With no file, it has no project.
func Complete(level *document.Level, file string, warnings []string) *Opened {
	warnings = append(warnings, shareTilesets(level)...)
	var project *fio.Project
	var more []string
	if file != "" {
		var err error
		project, more, err = findProject(file)
		if err != nil {
			more = []string{err.Error() + "; the level is opened without its project"}
		}
	}
	if project != nil && extension(file) == ".map" {
		addLibraries(level, project.AssetFolders)
	}
	level.ShareLocator(homeOf(level, file, project))
	shared, aboutClasses := Classes(project)
	level.ShareClasses(shared)
	warnings = append(warnings, updateInstances(level)...)
	return &Opened{
		Level: level, Warnings: slices.Concat(warnings, more, aboutClasses), Project: project,
		Native:   extension(file) == nativeExtension || prefab.IsFile(file),
		Writable: slices.Contains(SaveExtensions(), extension(file)) || IsTiled(file),
	}
}

func homeOf(level *document.Level, file string, project *fio.Project) *paths.Home {
	if project == nil {
		return paths.NewHome(level, file, nil)
	}
	return paths.NewHome(level, file, paths.ProjectFolders(project.File, project.AssetFolders))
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
	return levelFormats.writeWith(level, file, "level", options)
}

// Losses says what [Save] would leave out of a level in a file's format. Each
// line starts with the file.
func Losses(level *document.Level, file string) (losses []string) {
	if extension(file) == quakeExtension {
		for _, loss := range quake.Losses(level) {
			losses = append(losses, file+": "+loss)
		}
	}
	losses = append(losses, tiledLosses(level, file)...)
	if len(level.Instances()) > 0 && extension(file) != nativeExtension && !prefab.IsFile(file) {
		losses = append(losses, file+": instances of prefabs become ordinary groups, without their links")
	}
	linked := slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind.HasCells() && l.MapImage != "" })
	if linked && extension(file) != nativeExtension && !prefab.IsFile(file) {
		losses = append(losses, file+": layers keep their cells, without their links to map images")
	}
	return losses
}

// Extensions lists the extensions that [Open] takes, in small letters with their dots.
func Extensions() []string { return levelFormats.readable() }

// SaveExtensions lists the extensions that [Save] takes.
func SaveExtensions() []string { return levelFormats.writable() }

var catalogFormats = formats[catalogIn]{{[]string{".fiocat"}, nativeMark, decoded(decodeCatalog), inFolder(encodeCatalog)}}

// catalogIn is a catalog and the level that holds its sheets and palettes.
type catalogIn struct {
	level   *document.Level
	catalog *document.Catalog
}

func decodeCatalog(data []byte, file document.Path) (catalogIn, []string, error) {
	level, warnings, err := fio.DecodeCatalog(data, file)
	return catalogIn{level: level}, warnings, err
}

func encodeCatalog(w io.Writer, c catalogIn, dir document.Path) error {
	return fio.EncodeCatalog(w, c.level, c.catalog, dir)
}

// OpenCatalog reads a .fiocat file into a level that holds just the one catalog,
// with its sheets and palettes.
func OpenCatalog(file string) (*document.Level, []string, error) {
	c, warnings, err := catalogFormats.read(file, "catalog")
	if err != nil {
		return nil, nil, err
	}
	return c.level, append(warnings, shareTilesets(c.level)...), nil
}

// SaveCatalog writes a .fiocat file, with the sheets and palettes of level that
// the catalog names.
func SaveCatalog(level *document.Level, catalog *document.Catalog, file string) error {
	return catalogFormats.write(catalogIn{level, catalog}, file, "catalog")
}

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
