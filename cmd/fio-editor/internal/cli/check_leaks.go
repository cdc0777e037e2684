package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/internal/export/exported"
	"fio-editor/internal/review/leak"
)

// addLeak puts a leak, if the level has one as it is exported, before the other problems.
func (r *report) addLeak(cmd *cobra.Command) error {
	opened, err := openGame(cmd, r.File)
	if err != nil {
		return err
	}
	level, _ := exported.Level(opened.Level) // the warnings are of wires
	found, err := leak.Find(context.Background(), level)
	if found != nil {
		r.Errors++
		problem := locatedProblem{Problem: found.Problem(level), position: new(found.Place())}
		r.Problems = slices.Concat(newReport(r.File, []locatedProblem{problem}).Problems, r.Problems)
	}
	return err
}
