package exports

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fio-editor/internal/export/formats"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
)

// listedFiles is how many files the question about replacing them names.
const listedFiles = 8

// exportForEngines first asks about the files beside the chosen one that it would
// replace. If the chosen one exists, the user has agreed to replace an earlier export.
func (x exporter) exportForEngines(e export) {
	start := func() { x.writeExport(e) }
	if _, err := os.Stat(e.File); err == nil {
		start()
		return
	}
	name := filepath.Base(e.File)
	x.Work.Jobs.Run("Preparing "+name, func() func() {
		taken := formats.Replaced(e.format, e.Job)
		return func() {
			if len(taken) == 0 {
				start()
				return
			}
			if more := len(taken) - listedFiles; more > 1 {
				taken = append(taken[:listedFiles], fmt.Sprintf("and %d more", more))
			}
			x.Kit.Ask("Replace the files beside "+name+"?",
				"The export also writes these, which already exist:\n• "+strings.Join(taken, "\n• "),
				kit.Cancel(), kit.Answer{Title: "Replace", Run: action.NoError(start)})
		}
	})
}
