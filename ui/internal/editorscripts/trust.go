package editorscripts

import (
	"maps"
	"path/filepath"

	"fyne.io/fyne/v2"

	"fio-editor/internal/project/editorscript"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/scriptedit"
)

// trust knows which scripts may run: those whose very text the user has allowed, and those that the user is editing.
type trust struct {
	env *app.Env
	// own has the files whose changes count as the user's, until the editor closes.
	own map[string]bool
}

// snapshot returns a test that any goroutine may use.
func (t *trust) snapshot() func(*editorscript.File) bool {
	own, digests := maps.Clone(t.own), maps.Clone(t.env.Prefs.Scripts)
	return func(f *editorscript.File) bool { return own[f.Path] || f.Digest != "" && digests[f.Path] == f.Digest }
}

// confirm remembers that a script may run for as long as it has this text.
func (t *trust) confirm(f *editorscript.File) {
	p := t.env.Prefs
	if f.Digest == "" || p.Scripts[f.Path] == f.Digest {
		return
	}
	if p.Scripts == nil {
		p.Scripts = map[string]string{}
	}
	p.Scripts[f.Path] = f.Digest
	t.env.Work.Log.Report(p.Save())
}

// open shows a script in the text editor. Reading one that is not allowed does not allow it.
func (s *scripts) open(f *file) {
	if f.allowed {
		s.trust.own[f.Path] = true
		s.Work.Log.Report(editorscript.Definitions().Write(filepath.Dir(f.Path)))
	}
	scriptedit.Open(s.Env, f.Path)
}

// askToAllow lists the scripts that are new or have changed, and asks whether they may run.
func (s *scripts) askToAllow() {
	const shown = 10
	waiting, editing := s.waiting(), false
	list := s.Kit.List(func() int { return len(waiting) }, func(i int) kit.Line {
		f := waiting[i]
		line := kit.Line{Text: filepath.Base(f.Path), Icon: themes.IconScript, Detail: "new"}
		if s.Prefs.Scripts[f.Path] != "" {
			line.Detail = "changed"
		}
		line.Toggles = []kit.Toggle{{Text: "Read", Run: func() { s.open(f) }}}
		return line
	})
	warning := "These scripts are in " + editorscript.Folder(s.project) + ". They can read and change your open levels, " +
		"but cannot reach other files, programs or the network. Allow them only if you trust the project. " +
		"You are asked again when they change."
	form := s.Kit.Form()
	form.Add(kit.Note(func() string { return warning }, kit.Style{Color: kit.WarningColor}))
	form.Add(kit.Sized(0, float32(min(len(waiting), shown))*kit.RowHeight+2, kit.On(kit.InputBackground, list.Object())))
	form.Add(s.Kit.Check("I am editing them: allow their changes until the editor closes", kit.Bind(&editing)))
	allow := func() {
		for _, f := range waiting {
			s.trust.confirm(f.File)
			s.trust.own[f.Path] = editing
		}
		s.read()
	}
	s.Kit.Dialog(kit.DialogSpec{
		Title: "Allow this project's editor scripts?", Size: fyne.NewSize(520, 0), Body: form.Object,
		Answers: []kit.Answer{kit.Cancel(), {Title: "Allow", Run: action.NoError(allow)}},
		// The Enter that opened the dialog must not also answer it.
		OnKey: func(e *fyne.KeyEvent) bool { return e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter },
	})
}
