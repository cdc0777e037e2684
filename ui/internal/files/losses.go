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
	ask := func(losses []string) { f.askLosses(losses, file, verb, write, others...) }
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

func (f *Dialogs) askLosses(losses []string, file, verb string, write func(), others ...kit.Answer) {
	if len(losses) == 0 {
		write()
		return
	}
	answers := append([]kit.Answer{{Title: verb + " Without These", Run: action.NoError(write)}, kit.Cancel()}, others...)
	if others == nil { // the last is the one that Enter gives
		answers[0], answers[1] = answers[1], answers[0]
	}
	f.kit.Ask(filepath.Base(file)+" cannot hold everything", f.listLosses(losses, file), answers...)
}

func (f *Dialogs) listLosses(losses []string, file string) string {
	for i, loss := range losses {
		losses[i] = "• " + kit.Sentence(strings.TrimPrefix(loss, file+": "))
	}
	if most := 12; len(losses) > most {
		for _, loss := range losses {
			f.work.Log.Warnf("%s", loss)
		}
		losses = append(losses[:most], fmt.Sprintf("… and %d more, which the console lists.", len(losses)-most))
	}
	return strings.Join(losses, "\n")
}
