// Package inputs finds every file that a document is made from, directly or through
// other files, so that no command or dialog writes over one. It only reads.
package inputs

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/prefab"
	"fio-editor/io/assets"
	"fio-editor/io/fgd"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// Set is the inputs of some work. What is added is looked into only when an output
// is checked, and the set keeps no level, so that check may run on another goroutine.
// An input that cannot be read still counts, and leads to no others.
type Set struct {
	// noun is what messages call the document, and own its file, if it has one.
	noun string
	own  document.Path

	files map[paths.Ref]bool
	// unread has the work of looking into the files that may name others.
	unread []func()
	// opened has the real places of the levels that have been looked into.
	opened  map[string]bool
	library *assets.Library
	finder  paths.Finder
	// opening is how the levels that it leads to are read.
	opening levelfile.OpenOptions
}

func newSet(noun, own string) *Set {
	s := &Set{noun: noun, files: map[paths.Ref]bool{}, opened: map[string]bool{}, library: assets.New()}
	s.library.OnRead = func(file document.Path) { s.files[paths.Ref{Path: file}] = true }
	if own != "" {
		s.own = document.PathOf(own)
	}
	return s
}

// OfLevel returns the inputs of a level that was read from file, which a new level lacks.
func OfLevel(file string, opened *levelfile.Opened) *Set {
	s := newSet("level", file)
	if file != "" {
		s.firstVisit(s.own)
	}
	s.addOpened(opened)
	return s
}

// OfLevelFile is [OfLevel] for a level that has not been read.
func OfLevelFile(file string) *Set { return OfLevelFileWith(file, levelfile.OpenOptions{}) }

// OfLevelFileWith is [OfLevelFile] for a level that is opened with options.
func OfLevelFileWith(file string, opening levelfile.OpenOptions) *Set {
	s := newSet("level", file)
	s.opening = opening
	s.later(func() { s.readLevel(s.own) })
	return s
}

// OfTileset returns the inputs of a tileset that was read from file.
func OfTileset(file string, set *document.Tileset) *Set {
	s := newSet("tileset", file)
	s.addTileset(set)
	return s
}

// Add makes a file an input, with all that it leads to.
func (s *Set) Add(file document.Path, kind paths.Kind) {
	ref := paths.Ref{Path: file, Kind: kind}
	if !paths.IsFile(file) || kind == paths.Output || s.files[ref] {
		return
	}
	s.files[ref] = true
	if held := gamefs.OnDisk(file); held != file {
		s.AddRead(held)
	}
	extension := strings.ToLower(path.Ext(string(file)))
	switch {
	case kind == paths.Model:
		s.later(func() { s.readModel(file) })
	case kind == paths.Terrain:
		s.later(func() { s.findTiles(file) })
	case kind == paths.Prefab, extension == prefab.Extension:
		s.later(func() { s.readPrefab(file) })
	case kind == paths.MapCatalog:
		s.later(func() { s.readCatalog(file) })
	case kind == paths.Tileset, slices.Contains(levelfile.TilesetSaveExtensions(), extension):
		s.later(func() { s.readTileset(file) })
	case kind == paths.Level, kind == paths.File && slices.Contains(levelfile.Extensions(), extension):
		s.later(func() { s.readLevel(file) })
	case kind == paths.Library && extension == ".wad":
		s.later(func() { s.library.Materials([]document.Path{file}) }) // which finds its palette
	case extension == ".wal", strings.Contains(strings.ToLower(string(file)), ".wad#"): // their colours or texels are elsewhere
		s.later(func() { _, _ = s.library.Image(file) })
	}
}

// AddRead makes a file an input, and does not look into it.
func (s *Set) AddRead(file document.Path) { s.files[paths.Ref{Path: file}] = true }

func (s *Set) later(read func()) { s.unread = append(s.unread, read) }

func (s *Set) readAll() {
	for i := 0; i < len(s.unread); i++ { // which grows meanwhile
		s.unread[i]()
	}
	s.unread = nil
}

func (s *Set) addOpened(opened *levelfile.Opened) {
	s.addLevel(opened.Level)
	for part := range opened.Parts {
		s.Add(part, paths.Origin)
	}
	if opened.Project != nil {
		s.addProject(opened.Project)
	}
}

func (s *Set) addLevel(level *document.Level) {
	names := map[string]bool{}
	for ref := range paths.OfLevel(level) {
		if name, named := ref.Path.Named(); named && (ref.Kind == paths.Material || ref.Kind == paths.Image) {
			names[name] = true
		}
		s.Add(ref.Path, ref.Kind)
	}
	libraries := level.Settings().Libraries
	s.later(func() {
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if file, err := s.library.Material(name, libraries); err == nil {
				s.Add(file, paths.Material)
			}
		}
	})
}

func (s *Set) addTileset(set *document.Tileset) {
	for ref := range paths.OfTileset(set) {
		s.Add(ref.Path, ref.Kind)
	}
}

func (s *Set) addProject(project *fio.Project) {
	s.AddRead(project.File)
	s.Add(project.Game.Config, paths.Origin)
	for _, file := range project.FGDs {
		if s.files[paths.Ref{Path: file}] {
			continue
		}
		s.AddRead(file)
		s.later(func() {
			for _, included := range fgd.Files(file.File()) {
				s.AddRead(included)
			}
		})
	}
}

// firstVisit keeps levels that lead to each other through a linked folder from having ever new names.
func (s *Set) firstVisit(file document.Path) bool {
	folder, err := filepath.EvalSymlinks(file.Dir().File())
	place := filepath.Join(folder, file.Base())
	if err != nil || s.opened[place] {
		return false
	}
	s.opened[place] = true
	return true
}

func (s *Set) spelled(file document.Path) document.Path {
	found, _ := s.finder.Find(file)
	return found
}

func (s *Set) readLevel(file document.Path) {
	file = s.spelled(file)
	if !s.firstVisit(file) {
		return
	}
	if opened, err := levelfile.OpenWith(file.File(), s.opening); err == nil {
		s.addOpened(opened)
	}
}

func (s *Set) readPrefab(file document.Path) {
	if !s.firstVisit(s.spelled(file)) {
		return
	}
	if level, err := levelfile.ReadPrefab(file); err == nil {
		level.ShareLocator(paths.NewHome(level, file.File(), nil))
		s.addLevel(level)
	}
}

func (s *Set) readCatalog(file document.Path) {
	if art, _, err := levelfile.OpenCatalog(s.spelled(file).File()); err == nil {
		s.addLevel(art)
	}
}

func (s *Set) readTileset(file document.Path) {
	file = s.spelled(file)
	if !s.firstVisit(file) {
		return
	}
	if _, set, _, err := levelfile.OpenTileset(file.File()); err == nil {
		s.addTileset(set)
	}
}

var tilePattern = strings.NewReplacer("{z}", "[0-9]*", "{x}", "[0-9]*", "{y}", "[0-9]*", "*", `\*`, "?", `\?`, "[", `\[`)

// findTiles adds the files that fit a template of terrain tiles.
func (s *Set) findTiles(template document.Path) {
	fixed, _, isTemplate := strings.Cut(string(template), "{")
	if !isTemplate {
		return
	}
	folder, _ := path.Split(fixed)
	root := s.spelled(document.Path(path.Clean(folder)))
	tiles, _ := fs.Glob(os.DirFS(root.File()), tilePattern.Replace(string(template)[len(folder):])) // what cannot be listed has no tiles
	for _, tile := range tiles {
		s.AddRead(root.Resolve("./" + tile))
	}
}
