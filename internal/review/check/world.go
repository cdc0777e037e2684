package check

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/review/merge"
)

// The rules of worlds.
const (
	MissingRoom      Rule = "missing-room"
	OverlappingRooms Rule = "overlapping-rooms"
	SharedRoomFile   Rule = "shared-room-file"
)

// mostOverlaps is how many overlapping pairs of rooms are named.
const mostOverlaps = 100

// WorldProblem is a [Problem] of a world's own file.
type WorldProblem struct {
	Severity Severity
	Rule     Rule
	// Room is zero for the world as a whole.
	Room       document.ID
	Message    string
	Fix, Other WorldFix
}

// WorldFix is a way to mend a [WorldProblem]. Without a Title there is none.
type WorldFix struct {
	Title string
	// Apply edits a clone of the world.
	Apply func(*world.World) error
}

// World lists what is wrong with a world whose file is in a folder, whatever its rooms hold.
func World(w *world.World, traits world.Traits, folder document.Path) (problems []WorldProblem) {
	for _, c := range merge.RecordedInWorld(w) {
		problems = append(problems, WorldProblem{
			Severity: Error, Rule: Conflict, Room: c.Room, Message: "merge conflict: " + c.What,
			Fix:   WorldFix{"Take theirs", func(w *world.World) error { return c.TakeTheirs(w, folder) }},
			Other: WorldFix{"Keep ours", c.KeepOurs},
		})
	}
	if traits.OwnFiles && !traits.NamedByFile { // Tiled may place one map several times
		for _, pair := range w.SharedFiles() {
			problems = append(problems, WorldProblem{
				Severity: Error, Rule: SharedRoomFile, Room: pair[1].ID,
				Message: fmt.Sprintf("the rooms %s and %s are both kept in %s", pair[0].Name, pair[1].Name, pair[0].File.RelativeTo(folder)),
			})
		}
	}
	return append(problems, overlaps(w)...)
}

func overlaps(w *world.World) (problems []WorldProblem) {
	fromLeft := slices.SortedStableFunc(slices.Values(w.Rooms), func(a, b world.Room) int { return cmp.Compare(a.Rect.Min.X, b.Rect.Min.X) })
	for i, a := range fromLeft {
		for _, b := range fromLeft[i+1:] {
			if b.Rect.Min.X >= a.Rect.Max.X || len(problems) == mostOverlaps {
				break
			}
			if a.Depth == b.Depth && a.Rect.Overlaps(b.Rect) {
				problems = append(problems, WorldProblem{
					Severity: Warning, Rule: OverlappingRooms, Room: b.ID,
					Message: fmt.Sprintf("the rooms %s and %s lie on each other, at the same depth", a.Name, b.Name),
				})
			}
		}
	}
	return problems
}
