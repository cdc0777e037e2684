package menus

import (
	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/ui/internal/action"
)

// addTileEntityActions registers the commands that make a door or a mover of the selected cells.
func (m tilesMenu) addTileEntityActions() {
	madeOfTiles := func(class, title string) action.Action {
		return action.Action{ID: "tiles.to-" + class, Title: title, Run: func() error {
			d := m.Doc()
			return command.TilesToEntity(d.Session, d.LayerID(), d.Selection.Region(), class)
		}}
	}
	selected := func() bool {
		if !m.Work.HasDoc() || m.Doc().Selection.Region().Empty() {
			return false
		}
		l := m.Doc().Layer()
		return l != nil && l.Kind == document.TileLayer && l.Grid.Kind == document.Orthogonal
	}
	m.Actions.Add("Tiles", selected, madeOfTiles("door", "Make a Door of the Selected Cells"),
		madeOfTiles("mover", "Make a Mover of the Selected Cells")).Needs("Select some cells of a tile layer with a square grid")
}
