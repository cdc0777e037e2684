// Package scriptedit is what the window does with scripts of any kind: it starts new ones, opens them in the
// text editor, shows what they print, and runs their edits on a worker.
package scriptedit

import (
	"os/exec"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"

	"fio-editor/internal/project/external"
	"fio-editor/internal/project/scriptfile"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// New describes a script that the user is about to name.
type New struct {
	// Title and Note are those of the dialog.
	Title, Note string
	// Folder is one of scriptfile's, and Name the name that is offered.
	Folder, Name string
	// Source returns the text of the script with a name.
	Source      func(name string) string
	Definitions scriptfile.Definitions
	// Created, if set, is told of the file before it is opened.
	Created func(file string)
}

// Folder returns the folder that holds a level's scripts: that of its project, or else of its world, or its own.
// A new level has none.
func Folder(d *workspace.Doc) string {
	if d.Project == nil && d.World != nil {
		return d.World.File.Dir().File()
	}
	return d.Folder().File()
}

// InProject calls then with the [Folder] of the level in front. A new level is saved first.
func InProject(e *app.Env, then func(folder string)) {
	d := e.Doc()
	if Folder(d) != "" {
		then(Folder(d))
		return
	}
	e.Kit.Ask("Save the level first", "Scripts are kept in a folder beside the level, or beside its project.",
		kit.Cancel(), kit.Answer{Title: "Save…", Run: func() error {
			e.Kit.Later(func() { e.Files.Save(d, func() { then(Folder(d)) }) })
			return nil
		}})
}

// Ask asks for the name of a new script, writes it into the project of the level in front, and opens it.
func Ask(e *app.Env, n New) {
	InProject(e, func(project string) {
		form := e.Kit.Form()
		form.Note(n.Note)
		form.Text("Name", kit.Bind(&n.Name))
		form.Value("Folder", func() string { return filepath.Join(filepath.Base(project), n.Folder) })
		create := func() error {
			file, err := scriptfile.Create(filepath.Join(project, n.Folder), n.Name, n.Source(n.Name), n.Definitions)
			if err != nil {
				return err
			}
			e.Work.Log.Infof("Wrote %s", file)
			if n.Created != nil {
				n.Created(file)
			}
			Open(e, file)
			return nil
		}
		e.Kit.Dialog(kit.DialogSpec{
			Title: n.Title, Size: fyne.NewSize(420, 0), Body: form.Object, Answers: []kit.Answer{kit.Cancel(), {Title: "Create", Run: create}},
		})
		kit.EditFirst(form.Object)
	})
}

// Open shows a file in the user's text editor, and reports it if that fails.
func Open(e *app.Env, file string) {
	failed := func(err error) {
		e.Work.Log.Warnf("Open %s yourself, or name a text editor in Preferences: %v", file, err)
	}
	words, err := external.Split(e.Prefs.TextEditor)
	if err != nil {
		failed(err)
		return
	}
	if len(words) == 0 {
		words = systemEditor()
	}
	cmd := exec.Command(words[0], append(words[1:], file)...)
	go func() {
		if err := cmd.Run(); err != nil {
			e.Work.Jobs.Post(func() { failed(err) })
		}
	}()
}

// systemEditor avoids the file's own association on Windows and macOS, which may run a script outside the sandbox.
func systemEditor() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"notepad"}
	case "darwin":
		return []string{"open", "-t"}
	}
	return []string{"xdg-open"}
}

// Preferences adds the choice of a text editor.
func Preferences(e *app.Env) {
	e.AddPreferences(func(form *kit.Form) {
		form.Heading("Scripts")
		form.Text("Text editor", kit.Bind(&e.Prefs.TextEditor)).
			Help("The program that opens scripts, such as code. Put a path with spaces in double quotes. Leave it empty for the system's")
	})
}
