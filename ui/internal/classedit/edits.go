package classedit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// do runs one step in a history of classes, and shows why if it fails.
func (e *editor) do(h *undo.History, step string, change func(*undo.Tx)) {
	e.edited = h
	e.dialog.Report(h.Do(step, func(tx *undo.Tx) error {
		change(tx)
		return nil
	}))
	if h == e.doc.History {
		e.lastLevelStep = h.Position()
	}
	e.update()
}

// change alters a copy of the chosen class. A run of changes to one property is one step.
func (e *editor) change(property string, alter func(*document.Class) error) {
	if !e.editable() {
		return
	}
	old := e.chosen.class
	e.do(e.chosen.source.History, "Set "+property+" of "+old.Kind.String()+" "+old.Name, func(tx *undo.Tx) {
		now := document.Copy(old)
		now.Defs, now.Enum.Values = slices.Clone(now.Defs), slices.Clone(now.Enum.Values)
		tx.Fail(alter(now))
		if _, stays := now.Def(now.LookField); !stays {
			now.LookField = ""
		}
		if len(now.Defs) == len(old.Defs) && !edit.Renames(old, now) {
			tx.MergeAs(fmt.Sprint(property, old.ID, e.field))
		}
		tx.Put(now)
		if edit.Renames(old, now) { // the project's levels follow by themselves
			edit.FollowClass(tx, old, now)
		}
	})
}

// property binds a control to what get and set reach in the chosen class.
func property[T any](e *editor, name string, get func(*document.Class) T, set func(*document.Class, T) error) kit.Binding[T] {
	return kit.Accessors(func() T { return get(e.chosen.class) }, func(v T) {
		e.change(name, func(c *document.Class) error { return set(c, v) })
	})
}

// member binds a control to a member of the chosen class.
func member[T any](e *editor, name string, at func(*document.Class) *T) kit.Binding[T] {
	return property(e, name, func(c *document.Class) T { return *at(c) }, func(c *document.Class, v T) error {
		*at(c) = v
		return nil
	})
}

// historyForNew returns where new classes go: the project, or a level that has no file yet or shares its own with its world.
func (e *editor) historyForNew() (*undo.History, error) {
	if e.doc.Source == "" || e.doc.SharesDefinitions() {
		return e.doc.History, nil
	}
	set, err := e.work.Projects.ClassesOf(e.doc)
	if err != nil {
		return nil, err
	}
	return set.History, nil
}

// insert adds a class where new ones go, and reports whether it could.
func (e *editor) insert(step string, c *document.Class) bool {
	h, err := e.doc.History, error(nil)
	if c.Sprite.Tile.Empty() { // a tile means nothing to other levels
		h, err = e.historyForNew()
	}
	e.dialog.Report(err)
	if err != nil {
		return false
	}
	c.ID, c.Parent = document.NewID(), document.ID{}
	e.do(h, step+" "+c.Name, func(tx *undo.Tx) { tx.Add(c) })
	e.choose(func(other class) bool { return other.ID == c.ID })
	return true
}

// uniqueName returns name, with a number after it if it is taken.
func uniqueName(name string, taken func(string) bool) string {
	candidate := name
	for n := 2; taken(candidate); n++ {
		candidate = fmt.Sprintf("%s_%d", name, n)
	}
	return candidate
}

// namesake returns what a level knows by a name among the classes of entities, or among the types.
func namesake(level *document.Level, kind document.ClassKind, name string) *document.Class {
	if kind == document.EntityClass {
		return level.Class(name)
	}
	if t := level.Type(name); t != nil && isType(t) {
		return t
	}
	return nil
}

func (e *editor) known(kind document.ClassKind) func(name string) bool {
	return func(name string) bool { return namesake(e.doc.Level(), kind, name) != nil }
}

func (e *editor) add(kind document.ClassKind) {
	suggestion := [...]string{document.EntityClass: "thing", document.RecordClass: "Stats", document.EnumClass: "Kind"}[kind]
	e.kit.AskText("New "+kind.String(), "Add", uniqueName(suggestion, e.known(kind)), func(name string) error {
		name, err := checkName(name, kind.String(), e.known(kind))
		if err == nil {
			e.insert("Add "+kind.String(), &document.Class{Node: document.Node{Name: name}, Kind: kind, Color: e.nextColor()})
		}
		return err
	})
}

// nextColor gives each new class, enum or record another colour than the last.
func (e *editor) nextColor() document.Color {
	count := 0
	for _, source := range e.work.Projects.ClassSources(e.doc) {
		count += len(source.Classes)
	}
	return edit.ValueColor(1 + count%8)
}

func (e *editor) duplicate() {
	c := document.Copy(e.chosen.class)
	if source := e.chosen.source; source.Builtin {
		c.BehavesAs = c.Name
	}
	if !e.editable() {
		c.Name = "my_" + c.Name
	}
	c.Name = uniqueName(c.Name, e.known(c.Kind))
	e.insert("Add "+c.Kind.String(), c)
}

func (e *editor) remove() {
	c := e.chosen.class
	e.do(e.chosen.source.History, "Delete "+c.Kind.String()+" "+c.Name, func(tx *undo.Tx) { tx.Delete(c.ID) })
}

// share moves one of the level's own classes to its project.
func (e *editor) share() {
	c := e.chosen.class
	if set := e.doc.Classes; set != nil && namesake(set.History.Level(), c.Kind, c.Name) != nil {
		e.dialog.Report(fmt.Errorf("the project has %s named %s already", withArticle(c.Kind.String()), c.Name))
	} else if !c.Sprite.Tile.Empty() {
		e.dialog.Report(fmt.Errorf("%s wears a tile of this level, which other levels lack; give it an image as its sprite first", c.Name))
	} else if e.insert("Share class", document.Copy(c)) {
		e.do(e.doc.History, "Share class "+c.Name, func(tx *undo.Tx) { tx.Delete(c.ID) })
		e.choose(func(other class) bool { return other.Name == c.Name && other.Kind == c.Kind })
	}
}

// checkName returns a name without the space around it, or why it will not do.
func checkName(name, noun string, taken func(string) bool) (string, error) {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return "", errors.New(withArticle(noun) + " needs a name")
	case taken(name):
		return "", fmt.Errorf("there is %s named %s already", withArticle(noun), name)
	}
	return name, nil
}

func withArticle(noun string) string {
	if noun == document.EnumClass.String() {
		return "an " + noun
	}
	return "a " + noun
}

// words shows a binding to a list as one to a text with commas.
func words(b kit.Binding[[]string]) kit.Binding[string] {
	return kit.Convert(b, func(list []string) string { return strings.Join(list, ", ") }, func(text string) (list []string) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
			word = strings.TrimSpace(word)
			if word != "" && !slices.Contains(list, word) {
				list = append(list, word)
			}
		}
		return list
	})
}

// file shows a binding to an asset as one to a file's name.
func file(b kit.Binding[document.Path]) kit.Binding[string] {
	return kit.Convert(b, document.Path.File, func(name string) (p document.Path) {
		if name != "" {
			p = document.PathOf(name)
		}
		return p
	})
}
