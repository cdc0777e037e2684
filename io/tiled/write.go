package tiled

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/io/internal/loss"
	"fio-editor/io/tiled/internal/tree"
)

// The version of the format, and the Tiled that writes it, for files that no Tiled has made.
const (
	formatVersion = "1.10"
	tiledRelease  = "1.10.2"
)

// WriteMap writes a level as the map that is to become file: in JSON if that ends
// in .tmj or .json, and otherwise in XML. Art that Tiled could not show as it is
// goes into a folder beside the file. Tileset and template files are not written.
//
// If file exists, its line ends and the packed data of unchanged cells are kept. If it
// is small and already means the same, all its bytes are.
func WriteMap(w io.Writer, level *document.Level, file document.Path) error {
	return composeMap(level, file).save(w)
}

func (m *mapWriter) save(w io.Writer) error {
	if m.err != nil {
		return m.err
	}
	m.reusePacked()
	if !isSmall(m.level) {
		if err := m.preparePacked(); err != nil {
			return err
		}
		return m.write(w)
	}
	return m.writeIfChanged(w, func(old []byte) *writer { return recomposeMap(old, m.file) })
}

// MapLosses says what [WriteMap] would leave out of a level, or change.
func MapLosses(level *document.Level, file document.Path) []string {
	return composeMap(level, file).lossLines()
}

// WriteTileset is [WriteMap] for a tileset, which is in JSON if file ends in .tsj or .json.
func WriteTileset(w io.Writer, name string, ts *document.Tileset, file document.Path) error {
	return composeTileset(name, ts, file).writeIfChanged(w, func([]byte) *writer { return recomposeTileset(file) })
}

// TilesetLosses says what [WriteTileset] would leave out of a tileset.
func TilesetLosses(name string, ts *document.Tileset, file document.Path) []string {
	return composeTileset(name, ts, file).lossLines()
}

// writer holds what maps and tilesets both need. It composes the whole file
// without writing, so that the losses are those of the very same work.
type writer struct {
	file    document.Path
	style   tree.Style
	version string
	root    *tree.Node
	art     artFolder
	objects map[document.ID]int // the numbers of the objects that a property can name
	// byNumber is objects the other way round, for templates.
	byNumber targets
	bases    map[document.Path]templateBase
	// absolute has the paths that were read in full, as they were spelled.
	absolute map[document.Path]string
	// typeOf, if set, finds the types that say what the members of records are.
	typeOf func(name string) *document.Class
	// bare leaves out the notes and the order of tiles that are kept among extras.
	bare bool
	// embed puts all tilesets and templates into the map, and its cells as plain numbers.
	embed  bool
	losses loss.List
	err    error
}

func newWriter(file document.Path, root string) writer {
	extension := strings.ToLower(filepath.Ext(string(file)))
	return writer{
		file: file, version: formatVersion, root: &tree.Node{Name: root}, art: newArtFolder(file), bases: map[document.Path]templateBase{},
		style:    tree.Style{JSON: slices.Contains([]string{".tmj", ".tsj", ".tj", ".json"}, extension), Release: tiledRelease},
		absolute: map[document.Path]string{},
	}
}

func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

// extras returns those of a part of a tileset that count for this writer.
func (w *writer) extras(all document.Extras) document.Extras {
	if !w.bare {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(x document.Extra) bool { return isNote(x) || x.Key == prefix+orderKey })
}

func isNote(x document.Extra) bool { return strings.HasPrefix(x.Key, prefix+tree.NotePrefix) }

func (w *writer) lossLines() []string { return append(w.losses.Lines(), w.root.Unfit(w.style)...) }

func (w *writer) write(to io.Writer) error {
	if err := w.art.write(); err != nil {
		return err
	}
	return w.print(to)
}

// print writes the file alone, without the art that is made for it.
func (w *writer) print(to io.Writer) error {
	w.style.CRLF = endsLinesWithCRLF(w.file)
	return w.root.Write(&limited{to: to}, w.style)
}

// limited refuses a file that is too large to be read again.
type limited struct {
	to      io.Writer
	written int
}

func (l *limited) Write(p []byte) (int, error) {
	l.written += len(p)
	if l.written > tree.MaxFileSize {
		return 0, fmt.Errorf("it would be over %d MiB, which cannot be opened again", tree.MaxFileSize>>20)
	}
	return l.to.Write(p)
}

// setVersions states the versions that a file had. It is raised where the file
// is now in a form that its version did not know.
func (w *writer) setVersions(version, release string, wangSets bool) {
	switch {
	case wangSets && tree.Before(version, "1.5"):
		version = "1.5"
	case w.style.JSON && tree.Before(version, "1.2"):
		version = "1.2"
	}
	w.root.Unless("version", version, "").Unless("tiledversion", release, "")
}

func composeTileset(name string, ts *document.Tileset, file document.Path) *writer {
	w := newWriter(file, "tileset")
	release := tiledRelease
	if old, err := new(tree.Log).Read(file.File(), "tileset"); err == nil {
		w.version, release = old.Peek("version"), old.Peek("tiledversion")
		w.style.Release, w.art.fromTiled = release, true
	} else if version, ok := ts.Extra.Get(prefix + "version"); ok {
		w.version, release = version, kept(ts.Extra, "tiledversion")
		w.style.Release, w.art.fromTiled = release, true
	}
	w.keepAbsolute(ts.Extra)
	w.setVersions(w.version, release, len(ts.Terrains) > 0)
	owner := &document.Sheet{Node: document.Node{Name: name}, Tileset: ts}
	w.art.avoid(paths.OfTileset(ts))
	w.tileset(w.root, newTileset(name, w.art.shown(ts, nil), w.art.measure), owner)
	return &w
}
