package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/internal/game/play"
	"fio-editor/internal/game/solve"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
)

// reachTicks is the work that check --reach may do. It is no time, so that the findings are the same on every machine.
const reachTicks = 4_000_000

// addReach adds what the player cannot get to, or away from.
func (r *report) addReach(cmd *cobra.Command) error {
	options, _, err := searchOptions(cmd, r.File) // the report has the warnings
	if err != nil {
		return err
	}
	var g progressText
	done := g.show(cmd, "Searching")
	reach, err := solve.Survey(context.Background(), solve.Options{
		Play: options, MaxTicks: reachTicks, OnProgress: func(p solve.Progress) { g.set("%d places", p.Places) },
	}, solve.Interim{})
	done()
	if err != nil {
		return fmt.Errorf("%s: %w", r.File, err)
	}
	var found []locatedProblem
	for _, f := range reach.Findings {
		p := locatedProblem{Problem: check.OfFinding(f), position: new(f.Pos.Add(f.Shift)), frame: f.Frame}
		if !play.IsLone(f.Room) || f.Room.File != options.Source.File {
			p.Message = worldcheck.InRoom(f.Room, p.Problem)
		}
		found = append(found, p)
	}
	more := newReport(r.File, found)
	r.Errors += more.Errors
	r.Warnings += more.Warnings
	r.Problems = append(r.Problems, more.Problems...)
	order := []string{check.Error.String(), check.Warning.String(), check.Note.String()}
	slices.SortStableFunc(r.Problems, func(a, b finding) int {
		return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
	})
	return nil
}
