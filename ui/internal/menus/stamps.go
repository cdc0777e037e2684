package menus

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
)

func (m tilesMenu) addStampActions() {
	hasStamp := func() bool { return m.Work.HasDoc() && !m.Doc().Stamp.Pattern().Empty() }
	m.Actions.Add("Tiles", m.OnCells,
		action.Action{
			ID: "stamp.random", Title: "Random Mode", Icon: themes.IconRandom, Keys: action.Keys("D"),
			Checked: func() bool { return m.Doc().Stamp.Random() },
			Run:     action.NoError(func() { m.Doc().Stamp.SetRandom(!m.Doc().Stamp.Random()) }),
		},
		action.Action{
			ID: "stamp.flip-x", Title: "Flip Stamp Horizontally", Icon: themes.IconFlipX, Keys: action.Keys("X"),
			Run: action.NoError(func() { m.Doc().Stamp.Flip(document.FlipX) }),
		},
		action.Action{
			ID: "stamp.flip-y", Title: "Flip Stamp Vertically", Icon: themes.IconFlipY, Keys: action.Keys("Y"),
			Run: action.NoError(func() { m.Doc().Stamp.Flip(document.FlipY) }),
		},
		action.Action{
			ID: "stamp.turn-right", Title: "Rotate Stamp Right", Icon: themes.IconRotateRight, Keys: action.Keys("Z"),
			Run: action.NoError(func() { m.Doc().Stamp.Turn(true) }),
		},
		action.Action{
			ID: "stamp.turn-left", Title: "Rotate Stamp Left", Icon: themes.IconRotateLeft, Keys: action.Keys("Shift+Z"),
			Run: action.NoError(func() { m.Doc().Stamp.Turn(false) }),
		},
	).Needs("Choose a tile layer, and pick tiles")
	var recall, save []action.Action
	for slot := 1; slot <= 9; slot++ {
		digit := fmt.Sprint(slot)
		recall = append(recall, action.Action{
			ID: "stamp.recall-" + digit, Title: "Use Stamp " + digit, Keys: action.Keys(action.Key(digit)),
			Enabled: func() bool { return edit.StampIn(m.Doc().Level(), slot) != nil },
			Needs:   "Save a stamp there first ({stamp.save-" + digit + "})",
			Run:     func() error { return tool.RecallStamp(m.Doc().Controller, slot) },
		})
		save = append(save, action.Action{
			ID: "stamp.save-" + digit, Title: "Save Stamp " + digit, Keys: action.Keys(action.Key("Ctrl+" + digit)),
			Run: func() error { return command.SaveStamp(m.Doc().Session, slot, m.Doc().Stamp.Pattern()) },
		})
	}
	m.Actions.Add("Tiles/Use Saved Stamp", m.Work.HasDoc, recall...)
	m.Actions.Add("Tiles/Save Stamp", hasStamp, save...).Needs(needsStamp)
}
