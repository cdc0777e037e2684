package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// despiteLosses calls write at once if a file's format holds all of a level, and
// otherwise once the user has seen what it cannot hold, and has not cancelled or given another answer.
func (s *shell) despiteLosses(d *workspace.Doc, file, verb string, write func(), others ...kit.Answer) {
	ask := func(losses []string) {
		if len(losses) == 0 {
			write()
			return
		}
		answers := append([]kit.Answer{{Title: verb + " Without These", Run: always(write)}, kit.Cancel()}, others...)
		if others == nil { // the last is the one that Enter gives
			answers[0], answers[1] = answers[1], answers[0]
		}
		s.kit.Ask(filepath.Base(file)+" cannot hold everything", s.listLosses(losses, file), answers...)
	}
	if !isLarge(d) {
		ask(s.work.Formats.Losses(d.Level(), file))
		return
	}
	snapshot := d.Level().Snapshot()
	s.work.Jobs.Run("Preparing "+filepath.Base(file), func() func() {
		losses := s.work.Formats.Losses(snapshot, file)
		return func() { ask(losses) }
	})
}

func (s *shell) listLosses(losses []string, file string) string {
	for i, loss := range losses {
		losses[i] = "• " + kit.Sentence(strings.TrimPrefix(loss, file+": "))
	}
	if most := 12; len(losses) > most {
		for _, loss := range losses {
			s.work.Log.Warnf("%s", loss)
		}
		losses = append(losses[:most], fmt.Sprintf("… and %d more, which the console lists.", len(losses)-most))
	}
	return strings.Join(losses, "\n")
}
