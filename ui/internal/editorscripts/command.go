package editorscripts

import (
	"maps"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/editorscript"
	"fio-editor/internal/script"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/undo"
)

// askArgs shows the form of a command, which starts with the values of its last run.
func (s *scripts) askArgs(entry scriptapi.Entry, run func() error) {
	args, form := maps.Clone(s.argsOf(entry)), s.Kit.Form()
	if entry.Hint != "" {
		form.Note(entry.Hint)
	}
	for _, p := range entry.Params {
		value := kit.Accessors(func() script.Value { return args.Get(p) }, func(v script.Value) { args[p.Name] = v })
		switch asText := kit.Convert(value, script.Value.String, script.String); {
		case p.Default.Kind() == script.BoolKind:
			form.Check(p.Label, kit.Convert(value, script.Value.Bool, script.Bool))
		case p.Default.Kind() == script.NumberKind:
			form.Number(p.Label, kit.Convert(value, script.Value.Number, script.Number), kit.Range{Min: p.Min, Max: p.Max, Whole: p.Whole})
		case p.Choices != nil:
			form.Choice(p.Label, kit.Among(asText, p.Choices...), p.Choices...)
		default:
			form.Text(p.Label, asText)
		}
		form.Help(p.Help)
	}
	s.Kit.Dialog(kit.DialogSpec{
		Title: entry.Title, Size: fyne.NewSize(400, 0), Body: form.Object,
		Answers: []kit.Answer{kit.Cancel(), {Title: "Run", Run: func() error {
			maps.Copy(s.argsOf(entry), args)
			return run()
		}}},
	})
	kit.EditFirst(form.Object)
}

func (s *scripts) runCommand(f *file, version *editorscript.File, entry scriptapi.Entry) error {
	args := maps.Clone(s.argsOf(entry))
	return s.edit(entry.Title, func(err error) { s.ended(f, err) }, func(run *scriptapi.Run) (string, error) {
		if err := run.Reload(version.Chunk); err != nil {
			return "", err
		}
		return run.Command(entry, args)
	})
}

// edit runs work on the level in front as one step, on a worker, and shows the message that it returns. Ended may be nil.
func (s *scripts) edit(name string, ended func(error), work func(*scriptapi.Run) (message string, err error)) error {
	var message string
	return scriptedit.Edit{
		Name: name, Output: s.output,
		Work: func(tx *undo.Tx, target scriptapi.Target) func(*session.Session) {
			run := scriptapi.NewRun(scriptapi.Options{Print: s.output.Line})
			run.Edit(tx, target, func() (err error) {
				message, err = work(run)
				return err
			})
			return run.Selected()
		},
		Ended: func(err error) {
			if ended != nil {
				ended(err)
			}
			if err == nil && message != "" {
				s.Work.Log.Infof("%s", message)
			}
		},
	}.Start(s.Work, s.Doc())
}
