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

// Tilesets holds the tileset files that open levels share.
type Tilesets struct {
	work *Workspace
	open map[document.Path]*SharedTileset
}

// SharedTileset is a tileset file: a document of its own, with its own history, that
// is loaded once for all tabs.
type SharedTileset struct {
	File document.Path
	// History is that of a level that holds only the one sheet.
	History *undo.History

	// users has the open levels that name the file, or that an undo or a redo could make name it again.
	users []*Doc
	// unwatched is set while changes to the file would go unnoticed.
	unwatched bool
}

// Sheet returns the sheet that holds the tileset.
func (s *SharedTileset) Sheet() *document.Sheet { return s.History.Level().Sheets()[0] }

// Share starts the document of a tileset file, unless it is open already.
func (t *Tilesets) Share(file document.Path, name string, set *document.Tileset) *SharedTileset {
	if s := t.open[file]; s != nil {
		return s
	}
	level := document.NewLevel(document.NewSettings(document.NewID()))
	sheet := &document.Sheet{Node: document.Node{ID: document.NewID(), Name: name}, Key: 1, Tileset: set}
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: sheet.ID, New: sheet}}})
	s := &SharedTileset{File: file, History: undo.New(level)}
	s.History.Observe(undo.Observer{
		Changed: func(document.ChangeSet) { t.sync() },
		Stepped: func() { t.work.Touch(Tabs | session.Resources) },
	})
	t.open[file] = s
	t.work.noteShared(file)
	return s
}

// sync shows every level the present content of the files that it names.
func (t *Tilesets) sync() {
	for _, d := range t.work.docs {
		for _, sheet := range d.Level().Sheets() {
			if loaded := d.Level().Tileset(sheet.Key); sheet.File != "" && loaded != nil {
				t.Share(sheet.File, sheet.Name, loaded)
			}
			if s := t.open[sheet.File]; s != nil {
				if !slices.Contains(s.users, d) {
					s.users = append(s.users, d)
				}
				d.History.Announce(d.Level().ShareTileset(sheet.File, s.Sheet().Tileset))
			}
		}
	}
}

func (t *Tilesets) usedBy(d *Doc) []*SharedTileset {
	var list []*SharedTileset
	for _, sheet := range d.Level().Sheets() {
		if s := t.open[sheet.File]; s != nil {
			list = append(list, s)
		}
	}
	return list
}

// inUse reports whether an open level names a tileset's file now.
func (t *Tilesets) inUse(s *SharedTileset) bool {
	return slices.ContainsFunc(t.work.docs, func(d *Doc) bool { return slices.Contains(t.usedBy(d), s) })
}

// dropUnused forgets, once a level is closed, the tilesets that no open level
// can come back to, and those whose changes were given up with it.
func (t *Tilesets) dropUnused(closed *Doc) {
	itsOwn := t.usedBy(closed)
	for file, s := range t.open {
		s.users = slices.DeleteFunc(s.users, func(d *Doc) bool { return d == closed })
		givenUp := s.History.Modified() && slices.Contains(itsOwn, s)
		if !t.inUse(s) && (len(s.users) == 0 || givenUp) {
			delete(t.open, file)
		}
	}
}

// HistoryOf returns the history in which a sheet's tileset is edited, and the
// ID of the sheet that embeds it there: the level's own, or a shared file's.
func (t *Tilesets) HistoryOf(d *Doc, key document.SheetKey) (*undo.History, document.ID, error) {
	sheet := d.Level().Sheet(key)
	switch {
	case sheet == nil:
		return nil, document.ID{}, errors.New("the level has no such tileset")
	case sheet.File == "":
		return d.History, sheet.ID, nil
	case t.open[sheet.File] == nil:
		return nil, document.ID{}, fmt.Errorf("%s: the tileset could not be read", sheet.File.File())
	}
	s := t.open[sheet.File]
	return s.History, s.Sheet().ID, nil
}

// Edit runs an edit of a shared tileset as one step of its own history.
func (t *Tilesets) Edit(file document.Path, name string, change func(*undo.Tx)) error {
	s := t.open[file]
	if s == nil {
		return fmt.Errorf("%s: the tileset could not be read", file.File())
	}
	return s.History.Do(name, func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

// Extract writes an embedded tileset to a file of its own, which the
// level then shares.
func (t *Tilesets) Extract(d *Doc, key document.SheetKey, file string) error {
	path := document.PathOf(file)
	sheet := d.Level().Sheet(key)
	set := d.Level().Tileset(key)
	if set == nil {
		return errors.New("the tileset could not be read")
	}
	if s := t.open[path]; s != nil && t.inUse(s) {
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
	if err := t.work.Jobs.Writes.SaveNow(path, func() error { return levelfile.SaveTileset(sheet.Name, set, file) }); err != nil {
		return err
	}
	delete(t.open, path) // an earlier document of this file is of what has just been replaced
	delete(t.work.Reloader.states, path)
	t.work.Jobs.PostWarnings(levelfile.TilesetLosses(sheet.Name, set, file))
	d.Level().ShareTileset(path, t.Share(path, sheet.Name, set).Sheet().Tileset)
	return d.Do("Move tileset to a file", func(tx *undo.Tx) {
		edit.Change(tx, sheet.ID, func(s *document.Sheet) { s.File, s.Tileset = path, nil })
	})
}

// Import adds a tileset file to a level, as a shared file or an embedded copy.
func (t *Tilesets) Import(d *Doc, file string, share bool) (key document.SheetKey, err error) {
	name, set, warnings, err := levelfile.OpenTileset(file)
	if err != nil {
		return 0, err
	}
	for _, warning := range warnings {
		t.work.Log.Warnf("%s", warning)
	}
	err = d.Do("Add tileset "+name, func(tx *undo.Tx) {
		if path := document.PathOf(file); share {
			d.Level().ShareTileset(path, t.Share(path, name, set).Sheet().Tileset)
			key = edit.LinkSheet(tx, name, path)
		} else {
			key = edit.AddSheet(tx, name, set)
		}
	})
	return key, err
}

// Save writes the file of a shared tileset that is open.
func (t *Tilesets) Save(file document.Path) error {
	s := t.open[file]
	err := t.work.Jobs.Writes.SaveNow(file, func() error {
		t.work.Recovery.backUp(file.File())
		return levelfile.SaveTileset(s.Sheet().Name, s.Sheet().Tileset, file.File())
	})
	if err != nil {
		return err
	}
	s.History.MarkSaved(s.History.State())
	t.work.Reloader.noteSaved(file)
	return nil
}
