package classedit

import (
	"cmp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game/scripting"
	"fio-editor/internal/project/scriptfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/scriptedit"
)

// NewScript opens the editor on the class with a name, and asks for a script for it. If that class is unknown
// or cannot be edited, the script is given to a new class like it, which the selected entities of the old one take.
func NewScript(env *app.Env, name string) {
	scriptedit.InProject(env, func(string) {
		e := show(env, func(c class) bool { return c.Name == name && !isType(c) })
		level := e.doc.Level()
		selected := slices.DeleteFunc(slices.Clone(e.doc.Selection.IDs()), func(id document.ID) bool {
			return level.Entity(id) == nil || level.Entity(id).Class != name
		})
		switch old := level.Class(name); {
		case old != nil && old.Script == "" && e.editable():
			e.newScript()
		case old != nil && old.Script != "" || len(selected) == 0:
			e.newScriptedClass("thing", &document.Class{}, nil)
		case old == nil:
			e.newScriptedClass(cmp.Or(name, "thing"), &document.Class{}, selected)
		default:
			like := document.Copy(old)
			if e.chosen.source.Builtin {
				like.BehavesAs = name
			}
			e.newScriptedClass("my_"+name, like, selected)
		}
	})
}

// newScriptedClass asks for a script, adds c as the class of its name, and gives that to some entities.
func (e *editor) newScriptedClass(suggestion string, c class, entities []document.ID) {
	note := "A new class of the same name will run it in play."
	if len(entities) > 0 {
		note = "The selection gets a new class of the same name, which runs it in play."
	}
	e.askForScript(uniqueName(suggestion, e.known(document.EntityClass)), note, func(file document.Path) {
		c.Name = uniqueName(strings.TrimSuffix(file.Base(), scripting.Extension), e.known(document.EntityClass))
		c.Description, c.Script = "", file
		c.Color = cmp.Or(c.Color, edit.ValueColor(1+len(e.doc.Level().Classes())%8))
		if e.insert("Add class", c) && len(entities) > 0 {
			e.dialog.Report(command.SetClass(e.doc.Session, entities, c.Name))
		}
	})
}

func (e *editor) script() {
	f, k := e.classForm, e.kit
	button := kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconScript, Text: "New…", Tip: "Start a script from a template", Run: e.newScript,
	}
	if e.chosen.class.Script != "" {
		button.Text, button.Tip = "Edit", "Open the script in your text editor"
		button.Run = func() { scriptedit.Open(e.env, e.chosen.class.Script.File()) }
	}
	chosen := file(member(e, "script", func(c class) *document.Path { return &c.Script }))
	f.Row("Script", kit.Row(2, kit.Grow(k.FileField("Script", chosen, []string{scripting.Extension})), k.Button(button))).
		Help("The Lua file that its entities run in play, by itself or on top of the built-in behaviour")
}

func (e *editor) newScript() {
	name := e.chosen.class.Name
	e.askForScript(name, "Each entity of the class "+name+" will run it in play.", func(file document.Path) {
		e.choose(func(c class) bool { return c.Name == name && !isType(c) })
		e.change("script", func(c class) error {
			c.Script = file
			return nil
		})
	})
}

func (e *editor) askForScript(name, note string, created func(document.Path)) {
	api := scripting.API()
	scriptedit.Ask(e.env, scriptedit.New{
		Title: "New game script", Note: note, Folder: scriptfile.GameFolder, Name: name,
		Source:      func(string) string { return scripting.Template },
		Definitions: scriptfile.Definitions{API: api.Name, Text: api.Definitions()},
		Created:     func(file string) { created(document.PathOf(file)) },
	})
}
