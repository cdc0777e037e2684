package pack

import (
	"maps"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/assets"
	"fio-editor/io/fgd"
	"fio-editor/io/levelfile"
)

// The editor opens a level without a file that it cannot read, and warns. The
// checks here keep a game from being made of what is left.

// checkParts misses the files that hold some of the level. A tileset counts only if it is used.
func (s *levelPacker) checkParts() {
	tilesets := map[document.Path]bool{}
	for _, sheet := range s.source.Sheets() {
		tilesets[originOf(sheet)] = true
	}
	for _, file := range slices.Sorted(maps.Keys(s.parts)) {
		s.read(file)
		if s.parts[file] != nil && !tilesets[file] {
			s.noteMissing(s.parts[file])
		}
	}
}

// originOf returns the file that a sheet shares or was copied from, if any.
func originOf(sheet *document.Sheet) document.Path {
	for ref := range paths.Of(&document.Sheet{Node: sheet.Node}) {
		if sheet.File == "" && ref.Kind == paths.Origin {
			return ref.Path
		}
	}
	return sheet.File
}

// readPlaces tells of the files that shape the level without being packed: those that its
// objects came from, such as Tiled's templates, and the places where a text was looked for.
func (s *levelPacker) readPlaces() {
	if s.OnRead == nil {
		return
	}
	for ref := range paths.OfLevel(s.source) {
		if ref.Kind == paths.Origin {
			s.read(ref.Path)
		}
	}
	for _, place := range paths.HomeOf(s.source).Tried() {
		s.read(place)
	}
}

// checkClasses misses the project and its FGD files, if an entity may have had its class from them.
func (s *levelPacker) checkClasses() {
	unknown := false
	for o := range s.source.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if ok {
			class := s.source.Effective(e).Class
			unknown = unknown || class != "" && s.source.Class(class) == nil
		}
	}
	if !unknown || s.file == "" {
		return
	}
	project, err := levelfile.FindProject(s.file.File())
	if err != nil {
		s.noteMissing(err)
	} else if project != nil {
		for _, file := range project.FGDs {
			if _, _, err := fgd.Read(file.File()); err != nil {
				s.noteMissing(err)
			}
		}
	}
}

// noteMissingLibraries names the WAD files and folders that a missing material may be in.
func (s *levelPacker) noteMissingLibraries() {
	user := s.user
	s.user = nil
	for _, library := range s.source.Settings().Libraries {
		if _, err := os.Stat(assets.Spelled(library).File()); err != nil {
			s.noteMissing(textfile.Named(library.File(), err))
		}
	}
	s.user = user
}
