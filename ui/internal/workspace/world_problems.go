package workspace

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
)

// layoutProblems is what [check.World] has said of a world.
type layoutProblems struct {
	of   *world.World
	list []check.WorldProblem
}

// known returns what has been read of the world so far.
func (wd *World) known() worldcheck.World {
	return worldcheck.World{Layout: wd.World(), Index: &wd.Index, Reading: wd.survey.running, Outside: wd.work.lacksArrival}
}

// problems returns those of the room in hand that hold in its world, with those of the world and of its other rooms.
func (wd *World) problems(own []check.Problem) []check.Problem {
	known, all := wd.known(), wd.ownProblems()
	if room, ok := wd.World().Room(wd.InHand); ok {
		all = slices.Concat(all, known.OverLimits(wd.front.Level().Classes()), known.Room(room, own))
	}
	repeats := worldcheck.Repeats{}
	for _, p := range all {
		repeats.Said(p)
	}
	for _, room := range wd.World().Rooms {
		if room.ID == wd.InHand {
			continue
		}
		for _, p := range known.Room(room, wd.problemsIn(room.ID)) {
			if p.Severity != check.Note && !repeats.Said(p) {
				all = append(all, wd.elsewhere(room, p))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b check.Problem) int { return int(a.Severity) - int(b.Severity) })
	return all
}

// problemsIn lists what is known to be wrong in a room other than the one in hand.
func (wd *World) problemsIn(room document.ID) []check.Problem {
	if d := wd.rooms.docs[room]; d != nil {
		d.setContext()
		if d.checker.Advance(checkSteps) {
			return d.checker.Problems()
		}
	}
	return wd.survey.reports[room].problems
}

// elsewhere returns a problem of another room, with a button that leads there.
func (wd *World) elsewhere(room world.Room, p check.Problem) check.Problem {
	return check.Problem{
		Severity: p.Severity, Rule: p.Rule, Message: worldcheck.InRoom(room, p),
		Fix: check.Fix{Title: "Go there", Run: func() { wd.GoTo(room.ID, p.Object) }},
	}
}

// ownProblems lists what is wrong with the world's file, and the rooms that cannot be read.
func (wd *World) ownProblems() (all []check.Problem) {
	for _, warning := range wd.opened.Warnings {
		all = append(all, check.Problem{Severity: check.Warning, Rule: check.Reading, Message: warning})
	}
	if wd.layoutProblems.of != wd.World() {
		wd.layoutProblems = layoutProblems{wd.World(), check.World(wd.World(), wd.Traits(), wd.File.Dir())}
	}
	for _, p := range wd.layoutProblems.list {
		fix := func(f check.WorldFix) check.Fix {
			return check.Fix{Title: f.Title, Run: func() { wd.work.Log.Report(wd.Do(f.Title, f.Apply)) }}
		}
		problem := check.Problem{Severity: p.Severity, Rule: p.Rule, Message: p.Message, Fix: fix(p.Fix), Other: fix(p.Other)}
		if p.Fix.Title == "" {
			problem.Fix = wd.showing(p.Room)
		}
		all = append(all, problem)
	}
	for _, room := range wd.World().Rooms {
		if fault := wd.Fault(room.ID); fault != nil {
			cause := strings.Replace(fault.Error(), room.File.File(), room.File.RelativeTo(wd.File.Dir()), 1)
			all = append(all, check.Problem{
				Severity: check.Error, Rule: check.MissingRoom, Fix: wd.showing(room.ID),
				Message: fmt.Sprintf("the room %s cannot be read, and keeps its place: %s", room.Name, cause),
			})
		}
	}
	return all
}

func (wd *World) showing(room document.ID) check.Fix {
	return check.Fix{Title: "Show", Run: func() {
		wd.ShowWorld()
		wd.Select(room)
	}}
}
