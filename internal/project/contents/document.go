package contents

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/base/world"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/io/tiled"
)

// Document is a file as it is stored: prefabs and rules are not brought up to date, so that saving changes only what was edited.
type Document struct {
	File File
	// Parts has one level, or one for each room of a world that holds its rooms itself. A tileset, a rule
	// file and a project are each a level with only that content. A rules.txt has none.
	Parts []*Part
	// World is set for a world. To change it, replace it.
	World *world.World
	// Warnings are those of its reader.
	Warnings []string

	// save is nil if the format cannot be written, and losses may be.
	save   func() error
	losses func() []string
	// encode is set for the editor's own formats.
	encode func(io.Writer) error
}

// Part is a level in a file.
type Part struct {
	// Room is zero unless the file has several.
	Room  world.Room
	Level *document.Level
	// TiledTypes are those of the Tiled project that the level knows, if it is a map or a template.
	TiledTypes []*document.Class
	// Changed must be set for a room to be saved.
	Changed bool
}

// IsDefinition reports whether an object is one that all rooms of a file share, although each part has a copy.
func IsDefinition(o document.Object) bool {
	switch o.(type) {
	case *document.Class, *document.Sheet, *document.RuleSet:
		return true
	default:
		return false
	}
}

// Reader reads the files of one project. It reads each shared tileset once, so make a new one after files have changed.
// It belongs to one goroutine.
type Reader struct {
	formats  *format.Registry
	classes  []*document.Class
	folders  []document.Path
	tilesets map[document.Path]*document.Tileset
	// tiledTypes has the types of the Tiled project that the maps of a folder belong to.
	tiledTypes map[document.Path][]*document.Class
}

// NewReader returns a reader for the project in a folder.
func NewReader(folder document.Path, formats *format.Registry) *Reader {
	r := &Reader{formats: formats, tilesets: map[document.Path]*document.Tileset{}, tiledTypes: map[document.Path][]*document.Class{}}
	project, _ := levelfile.FindProject(folder.Resolve(fio.ProjectFileName).File()) // reading that file names the fault
	r.classes, _ = levelfile.Classes(project)
	if project != nil {
		r.folders = paths.ProjectFolders(project.File, project.AssetFolders)
	}
	return r
}

// Read reads a file. Errors start with it.
func (r *Reader) Read(f File) (*Document, error) {
	d := &Document{File: f}
	read := [...]func(*Document) error{
		World: r.world, Level: r.level, Prefab: r.level, Tileset: r.tileset, Rules: readRules, Project: readProject,
	}[f.Kind]
	err := panics.Catch(func() error { return read(d) })
	if err != nil && !strings.HasPrefix(err.Error(), f.Path.File()) {
		err = fmt.Errorf("%s: %w", f.Path.File(), err)
	}
	return d, err
}

// complete gives a level what it needs from other files, and changes nothing that it stores.
func (r *Reader) complete(level *document.Level, file document.Path) {
	tiled.LinkTilesets(level)
	for _, sheet := range level.Sheets() {
		if sheet.File == "" || level.Tileset(sheet.Key) != nil {
			continue
		}
		if _, tried := r.tilesets[sheet.File]; !tried {
			_, r.tilesets[sheet.File], _, _ = levelfile.OpenTileset(sheet.File.File()) // the level is whole without it
		}
		level.ShareTileset(sheet.File, r.tilesets[sheet.File])
	}
	level.ShareClasses(r.classes)
	level.ShareLocator(paths.NewHome(level, file.File(), r.folders))
}

// giveTiledTypes lets a map know the types of its project, which one in JSON does not state, and returns them.
func (r *Reader) giveTiledTypes(level *document.Level, file document.Path) []*document.Class {
	if !levelfile.BelongsToTiled(file.File()) {
		return nil
	}
	types, tried := r.tiledTypes[file.Dir()]
	if !tried {
		if project, _, err := tiledproject.Read(tiledproject.Find(file.File())); err == nil { // reading a broken one names the fault
			types = project.Classes
		}
		r.tiledTypes[file.Dir()] = types
	}
	level.ShareClasses(slices.Concat(types, r.classes))
	tiled.TypeMembers(level, file)
	return types
}

func (r *Reader) level(d *Document) error {
	file := d.File.Path.File()
	f, err := format.ForReading(r.formats.Readable(), file, "level")
	if err != nil {
		return err
	}
	level, warnings, err := f.Read(file, format.ReadOptions{})
	if err != nil {
		return err
	}
	r.complete(level, d.File.Path)
	d.Parts = []*Part{{Level: level, TiledTypes: r.giveTiledTypes(level, d.File.Path)}}
	d.Warnings = warnings
	if f.Native {
		d.encode = func(w io.Writer) error {
			_, err := f.Write(w, format.Job{Level: level, File: file})
			return err
		}
	}
	if r.formats.ForSaving(file) == f {
		d.losses = func() []string { return r.formats.Losses(level, file) }
		d.save = func() error {
			_, err := r.formats.Save(level, file, nil) // these formats tell of their losses beforehand
			return err
		}
	}
	return nil
}

func (r *Reader) world(d *Document) error {
	opened, err := levelfile.OpenWorld(d.File.Path.File(), levelfile.OpenOptions{Formats: r.formats})
	if err != nil {
		return err
	}
	d.World = opened.World
	d.Warnings = opened.Warnings
	for _, room := range d.World.Rooms {
		if opened.Store.Traits().OwnFiles {
			break
		}
		level, _, err := opened.Store.Read(room, nil)
		if err != nil {
			return err
		}
		r.complete(level, room.File)
		d.Parts = append(d.Parts, &Part{Room: room, Level: level})
	}
	changes := func() world.Changes {
		c := world.Changes{World: d.World, Levels: map[document.ID]*document.Level{}}
		for _, part := range d.Parts {
			if part.Changed {
				c.Levels[part.Room.ID] = part.Level
			}
		}
		return c
	}
	d.losses = func() []string { return opened.Store.Losses(changes()) }
	d.save = func() error {
		_, err := opened.Store.Save(changes())
		return err
	}
	return nil
}

// Files lists all that saving the document may write.
func (d *Document) Files() []document.Path {
	files := []document.Path{d.File.Path}
	for _, part := range d.Parts {
		if part.Room.File != "" && !slices.Contains(files, part.Room.File) {
			files = append(files, part.Room.File)
		}
	}
	return files
}

// Reformats reports whether saving a document that is still as it was read would change more than its line ends.
func (d *Document) Reformats() bool {
	if d.encode == nil {
		return false
	}
	var now bytes.Buffer
	stored, err := textfile.Read(d.File.Path.File(), format.MaxFileSize)
	return err != nil || d.encode(&now) != nil || !bytes.Equal(bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n")), now.Bytes())
}

// CanSave says why saving would fail or lose something, or returns nil.
func (d *Document) CanSave() error {
	if d.save == nil {
		return fmt.Errorf("%s: the editor cannot write this format", d.File.Path.File())
	}
	if d.losses != nil {
		if losses := d.losses(); len(losses) > 0 {
			return errors.New(losses[0])
		}
	}
	return nil
}

// Save writes the document to its files.
func (d *Document) Save() error {
	if err := d.CanSave(); err != nil {
		return err
	}
	return d.save()
}
