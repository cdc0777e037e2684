package rename

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/io/fgd"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// Class renames a class of entities, a record or an enum, with all that has it.
type Class struct{ From, To string }

func (r Class) String() string { return fmt.Sprintf("the class %s to %s", r.From, r.To) }

func checkNames(from, to string) error {
	switch {
	case strings.TrimSpace(to) == "" || strings.ContainsFunc(to, func(c rune) bool { return c < ' ' || c == '"' }):
		return errors.New("it needs a name, without quotes or line breaks")
	case from == to:
		return errors.New("that is the name that it has")
	}
	return nil
}

func (r Class) Check() error {
	for _, c := range classes.Builtin() {
		if c.Name == r.From || c.Name == r.To {
			return fmt.Errorf("%s is a built-in class", c.Name)
		}
	}
	return checkNames(r.From, r.To)
}

func (r Class) object(level *document.Level, o document.Object) (document.Object, error) {
	if c, ok := o.(*document.Class); ok && c.Name == r.To {
		return nil, errors.New("that name is taken")
	}
	v := visitor{level: level, class: func(name *string) {
		if *name == r.From {
			*name = r.To
		}
	}}
	renamed := v.object(o)
	if e, ok := o.(*document.Entity); ok && spawns(level, e, r.From) {
		renamed.Head().Fields = renamed.Head().Fields.With(spawnedField, document.Value{Text: r.To})
	}
	return renamed, nil
}

// spawnedField is the one field of a built-in class whose text is the name of a class.
const spawnedField = "class"

func spawns(level *document.Level, e *document.Entity, class string) bool {
	if v, _ := e.Fields.Get(spawnedField); v.Text != class {
		return false
	}
	_, has := classes.Read(level, e).Builtin().Def(spawnedField)
	return has
}

// Field renames a field of one class, or with an empty Class of everything that has it.
type Field struct{ Class, From, To string }

func (r Field) String() string {
	if r.Class == "" {
		return fmt.Sprintf("the field %s to %s", r.From, r.To)
	}
	return fmt.Sprintf("the field %s of %s to %s", r.From, r.Class, r.To)
}

func (r Field) Check() error { return checkNames(r.From, r.To) }

func (r Field) object(level *document.Level, o document.Object) (_ document.Object, err error) {
	v := visitor{level: level, fields: func(class string, names ...*string) {
		has := func(name string) bool { return slices.ContainsFunc(names, func(n *string) bool { return *n == name }) }
		if r.Class != "" && class != r.Class || !has(r.From) {
			return
		}
		builtin := classes.Read(level, &document.Entity{Class: class}).Builtin()
		if _, needed := builtin.Def(r.From); needed {
			err = fmt.Errorf("the built-in class %s reads the field %s by that name", builtin.Name, r.From)
		} else if has(r.To) {
			err = fmt.Errorf("it already has a field %s", r.To)
		}
		for _, name := range names {
			if *name == r.From {
				*name = r.To
			}
		}
	}}
	renamed := v.object(o)
	if _, kept := renamed.Head().Fields.Get(r.From); !kept {
		renamed.Head().Extra = foreign.WithRenamedOverride(renamed.Head().Extra, r.From, r.To)
	}
	return renamed, err
}

// outOfReach tells of the files that define the name and are not changed, and of the maps outside the folder that know it.
func outOfReach(r Rename, folder document.Path) (notes []error) {
	defines := func(c *document.Class) bool {
		switch r := r.(type) {
		case Class:
			return c.Name == r.From
		case Field:
			_, has := c.Def(r.From)
			return has && (r.Class == "" || r.Class == c.Name)
		}
		return false
	}
	inside := folder.Resolve(fio.ProjectFileName).File()
	if project, _ := levelfile.FindProject(inside); project != nil { // a broken one is among the skipped files
		for _, file := range project.FGDs {
			list, _, _ := fgd.Read(file.File()) // Problems names a broken one
			if slices.ContainsFunc(list, defines) {
				notes = append(notes, fmt.Errorf("%s: it defines this name, and is not changed; the editor never writes an FGD", file.File()))
			}
		}
	}
	project, _, err := tiledproject.Read(tiledproject.Find(inside))
	switch {
	case err != nil || !slices.ContainsFunc(project.Classes, defines):
		return notes
	case project.File.Dir() != folder:
		return append(notes, fmt.Errorf("%s: it defines this name, and is not changed, since it lies above this project", project.File.File()))
	}
	for _, other := range project.Folders {
		if _, err := os.Stat(other.File()); err == nil && !strings.HasPrefix(string(other)+"/", string(folder)+"/") {
			notes = append(notes, fmt.Errorf("%s: its maps are not changed, since it lies outside the project's own folder", other.File()))
		}
	}
	return notes
}
