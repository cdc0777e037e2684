// Package worldedit is the World menu, with the panels that list a world's rooms and show their properties.
package worldedit

import (
	"image"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/prefab"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// What several commands need.
const (
	needsWorld    = "Open a world, or make one with New World from This Level"
	needsRoom     = "Select a room of a world"
	needsOverview = "Show the world, and select a room"
)

// menu holds the commands of the World menu.
type menu struct{ *app.Env }

func (m menu) world() *workspace.World { return m.Work.World() }
func (m menu) inWorld() bool           { return m.world() != nil }
func (m menu) inOverview() bool        { return m.inWorld() && m.world().Overview() }

func (m menu) selected() world.Room {
	room, _ := m.world().Selected()
	return room
}

func (m menu) hasRoom() bool    { return m.inWorld() && !m.selected().ID.IsZero() }
func (m menu) isMovable() bool  { return m.hasRoom() && !m.selected().Fixed }
func (m menu) isReadable() bool { return m.hasRoom() && m.world().Loaded(m.selected().ID) != nil }

// Commands adds the World menu. It must come before the Edit menu, whose keys it takes in the overview.
func Commands(e *app.Env) {
	m := menu{e}
	m.Actions.Add("World", nil, action.Action{
		ID: "world.new", Title: "New World from This Level…", Icon: themes.IconNew, Run: action.NoError(m.askNewWorld),
		Enabled: func() bool { return m.Work.HasDoc() && !m.inWorld() && !prefab.IsFile(m.Doc().Source) },
		Needs:   "Open a level that is in no world yet",
	})
	m.Actions.Add("World", m.inWorld,
		action.Action{
			ID: "world.show", Title: "Show the World", Icon: themes.IconWorld, Keys: action.Keys("Shift+W"), Checked: m.inOverview,
			Run: action.NoError(func() { m.world().Toggle() }),
		},
		action.Action{
			ID: "world.enter", Title: "Edit the Selected Room", Icon: themes.IconEdit, Keys: action.Keys("Enter", "Esc"),
			Enabled: func() bool { return m.inOverview() && m.hasRoom() }, Run: action.NoError(func() { m.world().Open(m.selected().ID) }),
			Needs: needsOverview,
		},
		action.Action{ID: "world.go-to", Title: "Go to Room", Icon: themes.IconSearch, Keys: action.Keys("Ctrl+Shift+W"), Sub: m.roomItems},
	).Needs(needsWorld)
	m.addRoomActions()
	m.addArrangingActions()
	m.Views.OnWorldMenu = m.showMenu
	followOverview(e)
}

func (m menu) addRoomActions() {
	var beside []action.Action
	for edge, words := range [...][2]string{
		world.North: {"above", "Above"}, world.East: {"right", "On the Right"},
		world.South: {"below", "Below"}, world.West: {"left", "On the Left"},
	} {
		beside = append(beside, action.Action{
			ID: "world.add-" + words[0], Title: words[1], Run: func() error { return m.world().AddBeside(world.Side(edge)) },
		})
	}
	m.Actions.Add("World/Add Room", m.hasRoom, beside...).Needs(needsRoom)
	m.Actions.Add("World/Add Room", m.inWorld, action.Action{
		ID: "world.add-existing", Title: "From a Level's File…", Run: action.NoError(m.askExisting),
		Enabled: func() bool { return m.world().Traits().OwnFiles },
		Needs:   "Open a world whose rooms are files of their own",
	})
	m.Actions.Add("World", m.inOverview,
		action.Action{
			ID: "world.rename", Title: "Rename Room…", Keys: action.Keys("F2"), Enabled: m.isMovable, Run: action.NoError(m.askName),
			Needs: "Show the world, and select a room that no pattern places",
		},
		action.Action{
			ID: "world.duplicate", Title: "Duplicate Room", Icon: themes.IconDuplicate, Keys: action.Keys("Ctrl+D"), Enabled: m.isReadable,
			Run: func() error { return m.world().Duplicate() },
		},
		action.Action{
			ID: "world.delete", Title: "Delete Room", Icon: themes.IconDelete, Keys: action.Keys("Delete", "Backspace"), Run: m.deleteRoom,
		},
	).Needs(needsOverview)
	m.Actions.Add("World", m.hasRoom, action.Action{
		ID: "world.start", Title: "Start the Game in This Room", Icon: themes.IconPlay,
		Enabled: func() bool { return m.world().Traits().Play },
		Checked: func() bool { return isStart(m.world(), m.selected()) },
		Run:     func() error { return m.world().SetStart(m.selected().ID) },
		Needs:   "Select a room of a world whose format stores a start room",
	})
}

func (m menu) addArrangingActions() {
	var moves []action.Action
	for _, way := range []struct {
		key action.Key
		id  string
		by  image.Point
	}{{"Left", "left", image.Pt(-1, 0)}, {"Right", "right", image.Pt(1, 0)}, {"Up", "up", image.Pt(0, -1)}, {"Down", "down", image.Pt(0, 1)}} {
		moves = append(moves, action.Action{
			ID: "world.move-" + way.id, Title: string(way.key), Keys: action.Keys(way.key), Run: func() error { return m.world().Nudge(way.by) },
		})
	}
	m.Actions.Add("World/Move Room", m.inOverview, moves...).Needs(needsOverview)
	depth := func(id, title string, key action.Key, by int) action.Action {
		return action.Action{
			ID: id, Title: title, Keys: action.Keys(key), Enabled: func() bool { return m.world().Traits().Depths },
			Run: func() error { return m.world().SetDepth(m.selected().ID, m.selected().Depth+by) },
		}
	}
	m.Actions.Add("World/Move Room", m.inOverview,
		depth("world.raise", "One Depth Up", "PageUp", 1), depth("world.lower", "One Depth Down", "PageDown", -1)).
		Needs("Show a world whose format has depths")

	var layouts []action.Action
	for layout, id := range [...]string{world.Free: "free", world.Grid: "grid", world.Row: "row", world.Column: "column"} {
		layouts = append(layouts, action.Action{
			ID: "world.layout-" + id, Title: layoutTitles[layout],
			Checked: func() bool { return m.world().World().Layout == world.Layout(layout) },
			Run:     func() error { return m.world().SetLayout(world.Layout(layout)) },
		})
	}
	m.Actions.Add("World/Layout", func() bool { return m.inWorld() && m.world().Traits().Layouts }, layouts...).
		Needs("Open a world whose format has layouts")
}

var layoutTitles = []string{world.Free: "Free", world.Grid: "Grid", world.Row: "Row", world.Column: "Column"}

func isStart(wd *workspace.World, room world.Room) bool {
	start, _ := wd.World().StartRoom()
	return wd.Traits().Play && start.ID == room.ID
}

// showMenu opens the context menu of the selected room.
func (m menu) showMenu(at fyne.Position) {
	if !m.inWorld() {
		return
	}
	add := kit.Item{Title: "Add Room", Icon: themes.IconAdd, Sub: func() []kit.Item {
		return m.Actions.Items("world.add-above", "world.add-right", "world.add-below", "world.add-left", "", "world.add-existing")
	}}
	if !m.inOverview() {
		m.Kit.Menu(at, append(m.Actions.Items("world.show", "world.go-to", "world.start", ""), add))
		return
	}
	items := append(m.Actions.Items("world.enter", ""), add)
	items = append(items, m.Actions.Items("world.rename", "world.duplicate", "world.delete", "", "world.start", "")...)
	m.Kit.Menu(at, append(items, m.Files.PathItems(m.selected().File.File())...))
}

func (m menu) roomItems() (items []kit.Item) {
	wd := m.world()
	for _, room := range wd.World().Rooms {
		items = append(items, kit.Item{Title: room.Name, Checked: room.ID == wd.InHand, Run: func() { wd.Open(room.ID) }})
	}
	return items
}

func (m menu) askName() {
	wd, room := m.world(), m.selected()
	m.Kit.AskText("Rename the room", "Rename", room.Name, func(name string) error { return wd.Rename(room.ID, name) })
}

func (m menu) deleteRoom() error {
	wd, room := m.world(), m.selected()
	keepsFile := wd.Traits().OwnFiles && wd.Stored(room.ID)
	if err := wd.Delete(room.ID); err != nil {
		return err
	}
	if keepsFile {
		m.Work.Log.Infof("%s has left the world; its file %s stays", room.Name, room.File.Base())
	}
	return nil
}
