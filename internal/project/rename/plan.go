// Package rename gives a class, a field or a file another name in all the files of a project, or replaces
// a material there. [Prepare] finds what would change, and [Plan.Apply] changes all of it or none.
// It works on the disk alone: open levels follow by reloading.
package rename

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/project/contents"
)

// Rename is a [Class], a [Field], a [File] or a [Material].
type Rename interface {
	fmt.Stringer
	// Check says what is wrong with the names themselves.
	Check() error
	// object returns o with the new name, or one that equals o. An error forbids the whole rename.
	object(level *document.Level, o document.Object) (document.Object, error)
}

// Change is what a rename does to one file.
type Change struct {
	File contents.File
	// Objects names what changes in it.
	Objects []string
	// Reformats is set if the file is not in the editor's own layout, which it then gets.
	Reformats bool
}

// Plan is a rename that has been worked out.
type Plan struct {
	Rename  Rename
	Changes []Change
	// Skipped says which files are left as they are although they may use the old name, and why.
	Skipped []error

	folder  document.Path
	formats *format.Registry
}

// Prepare reads the files of a project and writes none. It tells progress what share is done, and stops with its error.
func Prepare(r Rename, folder document.Path, formats *format.Registry, progress func(float64) error) (*Plan, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	p := &Plan{Rename: r, folder: folder, formats: formats}
	list, reader := contents.Scan(folder, formats), contents.NewReader(folder, formats)
	if list.Partial {
		p.Skipped = append(p.Skipped, fmt.Errorf("%s: a part of this folder is too deep, too large or unreadable", folder.File()))
	}
	for i, f := range list.Files {
		if err := progress(float64(i) / float64(len(list.Files))); err != nil {
			return nil, err
		}
		if err := p.consider(reader, f); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path.File(), err)
		}
	}
	p.Skipped = append(p.Skipped, outOfReach(r, folder)...)
	return p, nil
}

func (p *Plan) consider(reader *contents.Reader, f contents.File) error {
	if move, ok := p.Rename.(File); ok && f.IsAutomapList() {
		p.considerLists(move, f.Path)
		return nil
	}
	d, err := reader.Read(f)
	if err != nil {
		p.Skipped = append(p.Skipped, err)
		return nil
	}
	edits, err := editsOf(p.Rename, d)
	if err != nil || len(edits.objects) == 0 {
		return err
	}
	change := Change{File: f, Objects: edits.objects, Reformats: d.Reformats()}
	err = d.CanSave() // as it is: whether the edits can be saved may depend on files that change with it
	if err == nil && change.Reformats && len(d.Warnings) > 0 {
		err = errors.New(d.Warnings[0]) // what its reader has not understood could be lost
	}
	if err != nil {
		p.Skipped = append(p.Skipped, err)
	} else {
		p.Changes = append(p.Changes, change)
	}
	return nil
}

// edits is what a rename would do to one document.
type edits struct {
	objects []string
	steps   []func()
}

func (e *edits) apply() {
	for _, step := range e.steps {
		step()
	}
}

func editsOf(r Rename, d *contents.Document) (*edits, error) {
	e := &edits{}
	move, isMove := r.(File)
	if isMove && d.World != nil {
		if err := move.inWorld(d, e); err != nil {
			return nil, err
		}
	}
	for i, part := range d.Parts {
		var changes document.ChangeSet
		for _, o := range slices.Collect(paths.Objects(part.Level)) {
			renamed, err := r.object(part.Level, o)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", describe(part, o), err)
			}
			if renamed == o || reflect.DeepEqual(renamed, o) {
				continue
			}
			changes.Objects = append(changes.Objects, document.ObjectChange{ID: o.Head().ID, Old: o, New: renamed})
			if i == 0 || !contents.IsDefinition(o) {
				e.objects = append(e.objects, describe(part, o))
			}
		}
		e.steps = append(e.steps, func() {
			if isMove {
				move.shareTileset(part.Level)
			}
			part.Level.Apply(changes)
			followTiledTypes(r, part)
			part.Changed = !changes.Empty()
		})
	}
	return e, nil
}

// followTiledTypes gives a map its project's types as they will be, so that its values still fit them when it is saved.
func followTiledTypes(r Rename, part *contents.Part) {
	var types []*document.Class
	for _, old := range part.TiledTypes {
		if renamed, err := r.object(part.Level, old); err == nil { // the project's own file reports a refusal
			types = append(types, renamed.(*document.Class))
		}
	}
	if len(types) > 0 {
		part.Level.ShareClasses(types)
	}
}

// describe tells an entity or a brush that has no name by its place.
func describe(part *contents.Part, o document.Object) string {
	text := document.Describe(o)
	if e, ok := o.(*document.Entity); ok && e.Name == "" {
		text = fmt.Sprintf("%s at %g, %g, %g", cmp.Or(part.Level.Effective(e).Class, "entity"), e.Pos[0], e.Pos[1], e.Pos[2])
	}
	if b, ok := o.(*document.Brush); ok && b.Name == "" {
		at := b.Solid.Bounds().Min
		text = fmt.Sprintf("brush at %.6g, %.6g, %.6g", at[0], at[1], at[2])
	}
	if part.Room.Name != "" && !contents.IsDefinition(o) {
		text += " in " + part.Room.Name
	}
	return text
}
