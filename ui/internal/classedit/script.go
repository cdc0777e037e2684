package classedit

import (
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game/scripting"
	"fio-editor/internal/project/scriptfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/scriptedit"
)

// NewScript opens the editor on the class with a name, and asks for a script for it. If that class
// has one or cannot be edited, the script is given to a new class of its own name.
func NewScript(env *app.Env, name string) {
	scriptedit.InProject(env, func(string) {
		e := show(env, func(c class) bool { return c.Name == name && !isType(c) })
		if c := e.chosen.class; c.Name == name && e.editable() && c.Script == "" {
			e.newScript()
			return
		}
		e.askForScript(uniqueName("thing", e.known(document.EntityClass)), "A new class of the same name will run it.", e.addScripted)
	})
}

func (e *editor) script() {
	f, k := e.classForm, e.kit
	has := func() bool { return e.chosen.class.Script != "" }
	button := kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconScript, Text: "New…", Tip: "Start a script from a template", Run: e.newScript}
	if has() {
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

func (e *editor) addScripted(file document.Path) {
	name := uniqueName(strings.TrimSuffix(file.Base(), filepath.Ext(file.Base())), e.known(document.EntityClass))
	e.insert("Add class", &document.Class{
		Node: document.Node{Name: name}, Script: file, Color: edit.ValueColor(1 + len(e.doc.Level().Classes())%8),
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
