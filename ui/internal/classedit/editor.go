// Package classedit is the dialog in which entity classes, enums and records are defined.
// It edits the project's and the level's own, each in its own history, and shows
// those that are built in or come from FGD files or a Tiled project.
package classedit

import (
	"fmt"
	"os"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

type editor struct {
	env    *app.Env
	kit    *kit.Kit
	work   *workspace.Workspace
	doc    *workspace.Doc
	dialog *kit.Dialog

	query  string
	folded map[string]bool // by the title of a source
	rows   []row
	// chosen is the class that is shown, and field the index of its field, or of its value, that is.
	chosen row
	field  int

	// edited is the history that undo works on. In the level's it keeps to the
	// steps that were made here.
	edited                        *undo.History
	firstLevelStep, lastLevelStep int

	list, fields         *kit.List
	classForm, fieldForm *kit.Form
	shape                string
	bars                 []fyne.CanvasObject
	addField, addValue   fyne.CanvasObject
	pictures             browser.ClassPictures
	icons                tilepick.Pictures
}

// row is a class in the list, or without one the heading of a source.
type row struct {
	source workspace.ClassSource
	class  *document.Class
}

func (r row) is(other row) bool {
	return r.class != nil && other.class != nil && r.class.ID == other.class.ID && r.source.Title == other.source.Title
}

// Show opens the editor for the level in front, on the class with a name.
func Show(env *app.Env, name string) {
	show(env, func(c class) bool { return c.Name == name && !isType(c) })
}

// ShowTypes opens the editor on the first enum or record. If there is none, it asks for the name of an enum.
func ShowTypes(env *app.Env) {
	if e := show(env, isType); !isType(e.chosen.class) {
		e.add(document.EnumClass)
	}
}

func show(env *app.Env, wanted func(class) bool) *editor {
	k, w := env.Kit, env.Work
	d := w.Doc()
	e := &editor{env: env, kit: k, work: w, doc: d, folded: map[string]bool{}, edited: d.History, firstLevelStep: d.History.Position()}
	if d.Classes != nil {
		e.edited = d.Classes.History
	}
	e.classForm, e.fieldForm = k.Form(), k.Form()
	e.classForm.LabelWidth, e.fieldForm.LabelWidth = 86, 70
	body := kit.Row(8, kit.Sized(232, 1, e.classList()), kit.Grow(kit.Sized(1, 1, e.classForm.Scrolling())),
		kit.Sized(330, 1, e.fieldPane()))
	e.dialog = k.Dialog(kit.DialogSpec{
		Title: "Classes, enums and records", Body: body, Size: fyne.NewSize(960, 600), Aside: e.footer(),
		Answers: []kit.Answer{{Title: "Done"}},
		OnKey:   e.typed, OnShortcut: e.shortcut, OnClosed: w.Listen(session.Resources|session.Steps, func(session.Aspect) { e.update() }),
	})
	e.choose(wanted)
	return e
}

func (e *editor) bar(objects ...fyne.CanvasObject) fyne.CanvasObject {
	e.bars = append(e.bars, kit.Row(1, objects...))
	return e.bars[len(e.bars)-1]
}

func (e *editor) button(icon themes.Icon, tip string, enabled func() bool, run func()) fyne.CanvasObject {
	return e.kit.Button(kit.ButtonSpec{Icon: icon, Tip: tip, Enabled: enabled, Run: run})
}

func (e *editor) editable() bool { return e.chosen.class != nil && e.chosen.source.History != nil }

func (e *editor) classList() fyne.CanvasObject {
	k := e.kit
	e.list = k.List(func() int { return len(e.rows) }, e.line)
	e.list.Tree, e.list.Empty = true, func() string { return "No class has that name." }
	fold := func(i int) {
		e.folded[e.rows[i].source.Title] = !e.folded[e.rows[i].source.Title]
		e.update()
	}
	e.list.OnFold = fold
	e.list.OnClick = func(c kit.Click) {
		if e.rows[c.Index].class == nil {
			fold(c.Index)
			return
		}
		e.chosen, e.field = e.rows[c.Index], 0
		if e.editable() {
			e.edited = e.chosen.source.History
		}
		e.update()
	}
	search := k.Search("Search classes", kit.Bind(&e.query, e.update))
	adding := func(kind document.ClassKind, text, tip string) fyne.CanvasObject {
		return k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: text, Tip: tip, Run: func() { e.add(kind) }})
	}
	return kit.Column(4, search, kit.Grow(kit.On(kit.InputBackground, e.list.Object())), e.bar(
		adding(document.EntityClass, "Class", "Add a class of entities"),
		adding(document.EnumClass, "Enum", "Add an enum: a list of values that fields share"),
		adding(document.RecordClass, "Record", "Add a record: a set of fields that is used as one"),
	), e.bar(
		e.button(themes.IconDuplicate, "Duplicate this class", func() bool { return e.chosen.class != nil }, e.duplicate),
		e.button(themes.IconDelete, "Delete this class; its entities keep their fields", e.editable, e.remove),
		kit.Spacer(),
		k.Button(kit.ButtonSpec{Icon: themes.IconImport, Text: "FGD…", Tip: "Load the classes of an FGD file", Run: func() {
			e.dialog.Report(AskForFGD(k, e.work, e.doc))
			if e.doc.Classes != nil {
				e.edited = e.doc.Classes.History
			}
		}})))
}

func (e *editor) line(i int) kit.Line {
	r := e.rows[i]
	if r.class == nil {
		line := kit.Line{
			Text: r.source.Title, Detail: fmt.Sprint(len(r.source.Classes)), Color: kit.Muted, Folder: true, Open: e.open(r.source),
			Tip: r.source.FGD.File(),
		}
		if r.source.FGD != "" {
			line.Toggles = []kit.Toggle{{Icon: themes.IconClose, Tip: "Take this file out of the project", Dimmed: true, Run: func() {
				e.edited = e.doc.Classes.History
				e.dialog.Report(e.doc.Classes.RemoveFGD(r.source.FGD))
			}}}
		}
		return line
	}
	line := kit.Line{Text: r.class.Name, Picture: e.pictures.Of(e.work, r.class), Selected: r.is(e.chosen), Tip: r.class.Description}
	if isType(r.class) {
		line.Detail = r.class.Kind.String()
	}
	if namesake(e.doc.Level(), r.class.Kind, r.class.Name) != r.class {
		line.Color, line.Tip = kit.Faint, "A class of the same name, higher in this list, takes its place"
	}
	return line
}

func (e *editor) open(source workspace.ClassSource) bool {
	return !e.folded[source.Title] || e.query != ""
}

// choose shows the first class that is wanted, or else the first of all.
func (e *editor) choose(wanted func(class) bool) {
	e.chosen = row{}
	e.field = 0
	e.query = ""
	for _, source := range e.work.Projects.ClassSources(e.doc) {
		for _, c := range source.Classes {
			if e.chosen.class == nil || wanted(c) && !wanted(e.chosen.class) {
				e.chosen = row{source, c}
			}
		}
	}
	delete(e.folded, e.chosen.source.Title)
	e.update()
	e.list.Reveal(slices.IndexFunc(e.rows, e.chosen.is))
}

// update shows the classes as they are now.
func (e *editor) update() {
	was := e.chosen
	e.rows, e.chosen = nil, row{}
	for _, source := range e.work.Projects.ClassSources(e.doc) {
		var found []row
		for _, c := range source.Classes {
			r := row{source, c}
			if r.is(was) || e.chosen.class == nil {
				e.chosen = r
			}
			if kit.Matches(c.Name+" "+c.Description, e.query) {
				found = append(found, r)
			}
		}
		if len(found) > 0 || source.FGD != "" && e.query == "" {
			e.rows = append(e.rows, row{source: source})
		}
		if e.open(source) {
			e.rows = append(e.rows, found...)
		}
	}
	e.field = max(min(e.field, partCount(e.chosen.class)-1), 0) // there is always a built-in class
	// While the shape holds, the rows stay, so that a field keeps the keyboard.
	if shape := fmt.Sprint(e.chosen.source.Title, e.chosen.class.ID, e.lookShape(), e.chosen.class.Limit.Count > 0, e.doc.Classes != nil,
		e.chosen.class.Script != "", e.fieldShape()); shape != e.shape {
		e.shape = shape
		e.buildClassForm()
		e.buildFieldForm()
	}
	e.list.Update()
	e.fields.Update()
	e.classForm.Update()
	e.fieldForm.Update()
	for _, bar := range e.bars {
		bar.Refresh()
	}
}

func (e *editor) canUndo() bool {
	return e.edited.Position() > 0 && (e.edited != e.doc.History || e.edited.Position() > e.firstLevelStep)
}

func (e *editor) canRedo() bool {
	return e.edited.Position() < e.edited.Len() && (e.edited != e.doc.History || e.edited.Position() < e.lastLevelStep)
}

func (e *editor) unsaved() bool { return e.doc.Classes != nil && e.doc.Classes.History.Modified() }

func (e *editor) save() {
	e.kit.Commit()
	if e.unsaved() {
		e.kit.UnlessOverwriting(e.work.Overwrites(e.doc.Classes.File()), func() {
			e.dialog.Report(e.work.Projects.Save(e.doc.Classes.Project()))
		})
	}
}

// typed keeps Enter, which ends the editing of a field, from closing the dialog.
func (e *editor) typed(key *fyne.KeyEvent) bool {
	if key.Name != fyne.KeyReturn && key.Name != fyne.KeyEnter {
		return false
	}
	e.kit.Commit()
	return true
}

func (e *editor) shortcut(s fyne.Shortcut) {
	switch key := action.KeyOfShortcut(s); {
	case key == "Ctrl+Z" && e.canUndo():
		e.edited.Undo()
	case (key == "Ctrl+Y" || key == "Ctrl+Shift+Z") && e.canRedo():
		e.edited.Redo()
	case key == "Ctrl+S":
		e.save()
	}
}

func (e *editor) footer() fyne.CanvasObject {
	state := func() string {
		switch {
		case e.doc.SharesDefinitions():
			return "New classes are saved in " + e.doc.World.File.Base() + ", for all its rooms."
		case e.doc.Source == "":
			return "Until the level is saved, new classes live in the level itself."
		case e.doc.Classes == nil || !e.unsaved() && !exists(e.doc.Classes.File()):
			return "New classes go in a project.fioproj beside the level, for all the levels of its folder."
		case e.unsaved():
			return "project.fioproj has changes. Saving the level saves them too."
		}
		return e.doc.Classes.File().File()
	}
	return e.bar(
		e.button(themes.IconUndo, "Undo (Ctrl+Z)", e.canUndo, func() { e.edited.Undo() }),
		e.button(themes.IconRedo, "Redo (Ctrl+Shift+Z)", e.canRedo, func() { e.edited.Redo() }),
		e.button(themes.IconSave, "Save the project's classes (Ctrl+S)", e.unsaved, e.save),
		kit.Grow(kit.Pad(8, 0, kit.NewLabel(state, kit.Style{Color: kit.Muted}))))
}

func exists(file document.Path) bool {
	_, err := os.Stat(file.File())
	return err == nil
}

// AskForFGD asks for an FGD file and adds it to a level's project.
func AskForFGD(k *kit.Kit, w *workspace.Workspace, d *workspace.Doc) error {
	set, err := w.Projects.ClassesOf(d)
	if err == nil {
		k.ChooseFile(kit.FileSpec{
			Title: "Load classes from an FGD file", Verb: "Load", Extensions: []string{".fgd", ".def", ".ent"}, Chosen: set.AddFGD,
		})
	}
	return err
}
