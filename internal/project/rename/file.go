package rename

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/rulesfile"
)

// File gives a file another name in its folder. It keeps its extension.
type File struct {
	From document.Path
	// Name is without the extension.
	Name string
}

// Stem returns the name of a file without its extension.
func Stem(file document.Path) string { return strings.TrimSuffix(file.Base(), path.Ext(file.Base())) }

// To returns the file's new path.
func (r File) To() document.Path {
	return r.From.Dir().Resolve("./" + r.Name + path.Ext(r.From.Base()))
}

// Inverse returns the rename that leads back.
func (r File) Inverse() File { return File{r.To(), Stem(r.From)} }

func (r File) String() string { return fmt.Sprintf("%s to %s", r.From.Base(), r.To().Base()) }

func (r File) Check() error {
	switch {
	case r.Name == "" || r.Name != strings.TrimSpace(r.Name) || strings.HasPrefix(r.Name, "."):
		return errors.New("a file needs a name, which cannot start with a dot or a space")
	case strings.ContainsAny(r.Name, `/\:*?"<>|`) || strings.ContainsFunc(r.Name, func(c rune) bool { return c < ' ' }):
		return errors.New(`a file's name cannot have any of / \ : * ? " < > |`)
	case r.To() == r.From:
		return errors.New("that is the name that it has")
	case isList(r.From):
		return fmt.Errorf("%s is found by its name, so it cannot have another", r.From.Base())
	}
	if _, err := textfile.Stat(r.From.File()); err != nil {
		return err
	}
	// The editor finds files in any letter case, and so do some systems.
	entries, _ := os.ReadDir(r.From.Dir().File()) // writing fails too if this does
	for _, e := range entries {
		if e.Name() != r.From.Base() && textfile.Fold(e.Name()) == textfile.Fold(r.To().Base()) {
			return fmt.Errorf("there is already a %s in that folder", e.Name())
		}
	}
	return nil
}

// sameFile reports whether the system takes both names for one, as when they differ only in letter case.
func (r File) sameFile() bool {
	from, errFrom := os.Stat(r.From.File())
	to, errTo := os.Stat(r.To().File())
	return errFrom == nil && errTo == nil && os.SameFile(from, to)
}

func (r File) copy() error {
	if err := r.Check(); err != nil || r.sameFile() {
		return err
	}
	content, err := read(r.From)
	if err != nil {
		return err
	}
	return write(r.To(), content)
}

// is reports whether a path leads to the file, perhaps in another letter case.
func (r File) is(p document.Path) bool {
	if p == r.From || textfile.Fold(string(p)) != textfile.Fold(string(r.From)) {
		return p == r.From
	}
	found, _ := new(paths.Finder).Find(p)
	return found == r.From
}

//nolint:unparam // other renamings can fail
func (r File) object(level *document.Level, o document.Object) (document.Object, error) {
	renamed := paths.Map(o, func(ref paths.Ref) document.Path {
		if r.is(ref.Path) {
			return r.To()
		}
		return ref.Path
	})
	e, isEntity := o.(*document.Entity)
	if !isEntity {
		return renamed, nil
	}
	for _, ref := range paths.Taken(level, e) { // a map may name a file in a text
		if v, _ := e.Fields.Get(ref.Field); v.Text != "" && r.is(ref.Path) {
			folder := v.Text[:strings.LastIndexAny(v.Text, `/\`)+1]
			v.Text = folder + r.Name + path.Ext(v.Text[len(folder):])
			renamed = renamed.Clone()
			renamed.Head().Fields = renamed.Head().Fields.With(ref.Field, v)
		}
	}
	return renamed, nil
}

// shareTileset lets a level find a tileset under its new name.
func (r File) shareTileset(level *document.Level) {
	for _, sheet := range level.Sheets() {
		if r.is(sheet.File) {
			level.ShareTileset(r.To(), level.Tileset(sheet.Key))
		}
	}
}

func (r File) inWorld(d *contents.Document, e *edits) error {
	if d.File.Path == r.From {
		return nil // rooms that it holds itself go with it
	}
	w := d.World.Clone()
	for i, room := range w.Rooms {
		if !r.is(room.File) {
			continue
		}
		if room.Fixed {
			return fmt.Errorf("it places %s by a pattern of its name", r.From.Base())
		}
		w.Rooms[i].File = r.To()
		e.objects = append(e.objects, fmt.Sprintf("room %q", room.Name))
	}
	e.steps = append(e.steps, func() { d.World = w })
	return nil
}

func isList(file document.Path) bool { return strings.EqualFold(path.Ext(file.Base()), ".txt") }

// considerLists plans the changes to a list of automapping rules, and to those that it includes.
func (p *Plan) considerLists(move File, first document.Path) {
	lists := []document.Path{first}
	for i := 0; i < len(lists); i++ {
		info, err := textfile.Stat(lists[i].File())
		data, _ := read(lists[i]) // it has no entries if it cannot be read
		if err != nil || slices.ContainsFunc(p.Changes, func(c Change) bool { return c.File.Path == lists[i] }) {
			continue
		}
		change := Change{File: contents.File{Path: lists[i], Kind: contents.Rules, Size: info.Size(), Modified: info.ModTime().UnixNano()}}
		rulesfile.MapEntries(data, func(line int, name string) string {
			if entry := lists[i].Dir().Resolve(name); move.is(entry) {
				change.Objects = append(change.Objects, fmt.Sprint("line ", line))
			} else if isList(entry) && !slices.Contains(lists, entry) {
				lists = append(lists, entry)
			}
			return name
		})
		if len(change.Objects) > 0 {
			p.Changes = append(p.Changes, change)
		}
	}
}

func saveList(r Rename, list document.Path) error {
	move, _ := r.(File)
	data, err := read(list)
	if err != nil {
		return err
	}
	return write(list, rulesfile.MapEntries(data, func(_ int, name string) string {
		if !move.is(list.Dir().Resolve(name)) {
			return name
		}
		folder := name[:strings.LastIndexAny(name, `/\`)+1]
		if folder == "" && strings.HasPrefix(move.Name, "#") {
			folder = "./" // or the line would be a comment
		}
		return folder + move.To().Base()
	}))
}
