package files

import (
	"fmt"
	"path/filepath"
	"strings"

	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// ConfirmLosses calls write at once if a file's format holds all of a level, and
// otherwise once the user has seen what it cannot hold, and has not cancelled or given another answer.
func (f *Dialogs) ConfirmLosses(d *workspace.Doc, file, verb string, write func(), others ...kit.Answer) {
	ask := func(losses []string) { f.askAboutLosses(lossQuestion{file, verb, losses, write, others}) }
	if !d.Large() {
		ask(f.work.Formats.Losses(d.Level(), file))
		return
	}
	snapshot := d.Level().Snapshot()
	f.work.Jobs.Run("Preparing "+filepath.Base(file), func() func() {
		losses := f.work.Formats.Losses(snapshot, file)
		return func() { ask(losses) }
	})
}

// lossQuestion is a write that may lose something.
type lossQuestion struct {
	file, verb string
	losses     []string
	write      func()
	others     []kit.Answer
}

// askAboutLosses asks only about kinds of loss that the user has not yet accepted for the file.
// The console lists the others. Enter writes the file that was asked for.
func (f *Dialogs) askAboutLosses(q lossQuestion) {
	var fresh, kinds []string
	for _, loss := range q.losses {
		text := strings.TrimPrefix(loss, q.file+": ")
		text = strings.TrimPrefix(text, filepath.Dir(q.file)+string(filepath.Separator)) // of a world's room
		if kind := kindOfLoss(text); f.prefs.HasAccepted(q.file, kind) {
			f.work.Log.Notef("%s", loss)
		} else {
			fresh, kinds = append(fresh, text), append(kinds, kind)
		}
	}
	if len(fresh) == 0 {
		q.write()
		return
	}
	accept := func() {
		f.prefs.Accept(q.file, kinds)
		f.work.Log.Report(f.prefs.Save())
		q.write()
	}
	title := q.verb + " as " + strings.ToLower(filepath.Ext(q.file))
	message := f.listLosses(fresh) + "\n\nIf you go on, these are left out, and you are not asked again."
	f.kit.Ask(filepath.Base(q.file)+" cannot hold everything", message,
		append(q.others, kit.Cancel(), kit.Answer{Title: title, Run: action.NoError(accept)})...)
}

// kindOfLoss returns what is lost without the objects that lose it, which follow a colon. It keeps the name of a room before it.
func kindOfLoss(text string) string {
	what, rest, _ := strings.Cut(text, ": ")
	if isRoom := !strings.Contains(filepath.Ext(what), " ") && filepath.Ext(what) != ""; isRoom && rest != "" {
		return what + ": " + kindOfLoss(rest)
	}
	return what
}

func (f *Dialogs) listLosses(losses []string) string {
	for i, loss := range losses {
		losses[i] = "• " + kit.Sentence(loss)
	}
	if most := 12; len(losses) > most {
		for _, loss := range losses {
			f.work.Log.Warnf("%s", loss)
		}
		losses = append(losses[:most], fmt.Sprintf("… and %d more, which the console lists.", len(losses)-most))
	}
	return strings.Join(losses, "\n")
}
