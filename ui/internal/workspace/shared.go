package workspace

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// Shared is a tileset file: a document of its own, with its own history, that
// is loaded once for all tabs.
type Shared struct {
	File document.Path
	// History is that of a level that holds only the one sheet.
	History *undo.History

	// users has the open levels that name the file, or that an undo or a redo could make name it again.
	users []*Doc
	// unwatched is set while changes to the file would go unnoticed.
	unwatched bool
}

// Sheet returns the sheet that holds the tileset.
func (s *Shared) Sheet() *document.Sheet { return s.History.Level().Sheets()[0] }

// Share starts the document of a tileset file, unless it is open already.
func (w *Workspace) Share(file document.Path, name string, set *document.Tileset) *Shared {
	if s := w.shared[file]; s != nil {
		return s
	}
	level := document.NewLevel(document.NewSettings(document.NewID()))
	sheet := &document.Sheet{Node: document.Node{ID: document.NewID(), Name: name}, Key: 1, Tileset: set}
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: sheet.ID, New: sheet}}})
	s := &Shared{File: file, History: undo.New(level)}
	s.History.Observe(undo.Observer{
		Changed: func(document.ChangeSet) { w.syncShared() },
		Stepped: func() { w.Touch(Tabs | session.Resources) },
	})
	w.shared[file] = s
	w.noteShared(file)
	return s
}

// syncShared shows every level the present content of the files that it names.
func (w *Workspace) syncShared() {
	for _, d := range w.docs {
		for _, sheet := range d.Level().Sheets() {
			if loaded := d.Level().Tileset(sheet.Key); sheet.File != "" && loaded != nil {
				w.Share(sheet.File, sheet.Name, loaded)
			}
			if s := w.shared[sheet.File]; s != nil {
				if !slices.Contains(s.users, d) {
					s.users = append(s.users, d)
				}
				d.History.Announce(d.Level().ShareTileset(sheet.File, s.Sheet().Tileset))
			}
		}
	}
}

func (w *Workspace) sharedBy(d *Doc) []*Shared {
	var list []*Shared
	for _, sheet := range d.Level().Sheets() {
		if s := w.shared[sheet.File]; s != nil {
			list = append(list, s)
		}
	}
	return list
}

// inUse reports whether an open level names a tileset's file now.
func (w *Workspace) inUse(s *Shared) bool {
	return slices.ContainsFunc(w.docs, func(d *Doc) bool { return slices.Contains(w.sharedBy(d), s) })
}

// dropUnusedShared forgets, once a level is closed, the tilesets that no open level
// can come back to, and those whose changes were given up with it.
func (w *Workspace) dropUnusedShared(closed *Doc) {
	itsOwn := w.sharedBy(closed)
	for file, s := range w.shared {
		s.users = slices.DeleteFunc(s.users, func(d *Doc) bool { return d == closed })
		givenUp := s.History.Modified() && slices.Contains(itsOwn, s)
		if !w.inUse(s) && (len(s.users) == 0 || givenUp) {
			delete(w.shared, file)
		}
	}
}

// TilesetHome returns the history in which a sheet's tileset is edited, and the
// ID of the sheet that embeds it there: the level's own, or a shared file's.
func (w *Workspace) TilesetHome(d *Doc, key document.SheetKey) (*undo.History, document.ID, error) {
	sheet := d.Level().Sheet(key)
	switch {
	case sheet == nil:
		return nil, document.ID{}, errors.New("the level has no such tileset")
	case sheet.File == "":
		return d.History, sheet.ID, nil
	case w.shared[sheet.File] == nil:
		return nil, document.ID{}, fmt.Errorf("%s: the tileset could not be read", sheet.File.File())
	}
	s := w.shared[sheet.File]
	return s.History, s.Sheet().ID, nil
}

// EditTileset runs an edit of a shared tileset as one step of its own history.
func (w *Workspace) EditTileset(file document.Path, name string, change func(*undo.Tx)) error {
	s := w.shared[file]
	if s == nil {
		return fmt.Errorf("%s: the tileset could not be read", file.File())
	}
	return s.History.Do(name, func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

// ExtractTileset writes an embedded tileset to a file of its own, which the
// level then shares.
func (w *Workspace) ExtractTileset(d *Doc, key document.SheetKey, file string) error {
	path := document.PathOf(file)
	sheet := d.Level().Sheet(key)
	set := d.Level().Tileset(key)
	if set == nil {
		return errors.New("the tileset could not be read")
	}
	if s := w.shared[path]; s != nil && w.inUse(s) {
		return fmt.Errorf("%s: an open level uses this tileset file; choose another name", file)
	}
	var copyErr error
	set = paths.MapTileset(set, func(ref paths.Ref) document.Path {
		out, err := copyBuiltin(ref.Path, path.Dir())
		copyErr = errors.Join(copyErr, err)
		return out
	})
	if copyErr != nil {
		return copyErr
	}
	if err := w.writes.saveNow(path, func() error { return levelfile.SaveTileset(sheet.Name, set, file) }); err != nil {
		return err
	}
	delete(w.shared, path) // an earlier document of this file is of what has just been replaced
	delete(w.hot.links, path)
	w.Warn(levelfile.TilesetLosses(sheet.Name, set, file))
	d.Level().ShareTileset(path, w.Share(path, sheet.Name, set).Sheet().Tileset)
	return d.Do("Move tileset to a file", func(tx *undo.Tx) {
		edit.Change(tx, sheet.ID, func(s *document.Sheet) { s.File, s.Tileset = path, nil })
	})
}

// ImportTileset adds a tileset file to a level, as a shared file or an embedded copy.
func (w *Workspace) ImportTileset(d *Doc, file string, share bool) (key document.SheetKey, err error) {
	name, set, warnings, err := levelfile.OpenTileset(file)
	if err != nil {
		return 0, err
	}
	for _, warning := range warnings {
		w.Say(Warning, "%s", warning)
	}
	err = d.Do("Add tileset "+name, func(tx *undo.Tx) {
		if path := document.PathOf(file); share {
			d.Level().ShareTileset(path, w.Share(path, name, set).Sheet().Tileset)
			key = edit.LinkSheet(tx, name, path)
		} else {
			key = edit.AddSheet(tx, name, set)
		}
	})
	return key, err
}
