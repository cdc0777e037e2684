// Package playtest has the editor play the level in front by itself: Find a Way searches
// for a run that finishes it, Show Reach shades where the player can get to, and Show Monster Paths where monsters can.
package playtest

import (
	"fio-editor/document"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
)

// Commands adds them to the Play menu.
func Commands(e *app.Env) {
	reach, walkable := newReach(e), newWalkable(e)
	e.Actions.Add("Play", e.Work.HasDoc,
		action.Action{
			ID: "play.solve", Title: "Find a Way", Keys: action.Keys("Ctrl+Shift+F5"),
			Run: action.NoError(func() { findWay(e, nil) }),
		},
		action.Action{
			ID: "play.solve-to", Title: "Find a Way to the Selection", Needs: "Select one entity",
			Enabled: func() bool { return selectedEntity(e) != nil },
			Run:     action.NoError(func() { findWay(e, selectedEntity(e)) }),
		},
		action.Action{
			ID: "play.reach", Title: "Show Reach", Keys: action.Keys("Shift+R"),
			Checked: func() bool { return reach.shown }, Run: action.NoError(reach.toggle),
		},
		action.Action{
			ID: "play.paths", Title: "Show Monster Paths", Keys: action.Keys("Shift+M"),
			Checked: func() bool { return walkable.shown }, Run: action.NoError(walkable.toggle),
		},
	)
}

// selectedEntity returns nil unless one entity is all that is selected.
func selectedEntity(e *app.Env) *document.Entity {
	if ids := e.Doc().Selection.IDs(); len(ids) == 1 {
		return e.Doc().Level().Entity(ids[0])
	}
	return nil
}
