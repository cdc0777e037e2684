package pack

import "fio-editor/io/bundle"

const (
	// namesVersion is the version in which a level's JSON can list the entities of a name once for all wires.
	namesVersion = 2
	// A level takes that version if it saves more IDs than both of these: a number, and so many for each entity.
	fewIDs, fewIDsPerEntity = 1000, 4
)

// compactTargets leaves each wire that has both its targets and their name with one of the two.
// Lists on the wires grow as wires times targets, but every loader reads them, so they
// stay unless they would be much of the file.
func compactTargets(level *bundle.Level) {
	var wires []*bundle.Wire
	names := map[string][]string{}
	entities, saved := 0, 0
	for e := range level.Entities() {
		entities++
		for i := range e.Wires {
			w := &e.Wires[i]
			if w.TargetName == "" {
				continue
			}
			saved += len(names[w.TargetName])
			names[w.TargetName] = w.Targets
			wires = append(wires, w)
		}
	}
	if saved <= max(fewIDs, fewIDsPerEntity*entities) {
		for _, w := range wires {
			w.TargetName = ""
		}
		return
	}
	level.Version = namesVersion
	level.Names = names
	for _, w := range wires {
		w.Targets = nil
	}
}
