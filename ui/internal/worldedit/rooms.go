package worldedit

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/workspace"
)

// RoomsPanel describes the list of a world's rooms.
var RoomsPanel = app.Panel{ID: "rooms", Title: "Rooms", Side: app.UpperLeft, Serves: isRoom, New: newRoomList}

func isRoom(d *workspace.Doc) bool { return d.World != nil }

// roomList lists the rooms, under their depths if there are several.
type roomList struct {
	menu
	list  *kit.List
	rows  []roomRow
	query string
}

// roomRow is a room, or the heading of its depth.
type roomRow struct {
	world.Room
	heading bool
}

func newRoomList(e *app.Env) app.View {
	p := &roomList{menu: menu{e}}
	p.list = e.Kit.List(func() int { return len(p.rows) }, p.line)
	p.list.Empty = func() string { return "No room has such a name." }
	p.list.OnClick = func(c kit.Click) {
		if room := p.rows[c.Index]; c.Double || !p.inOverview() {
			p.world().Open(room.ID)
		} else {
			p.world().Reveal(room.ID)
		}
	}
	p.list.OnMenu = func(c kit.Click) {
		if c.Index >= 0 {
			p.world().Reveal(p.rows[c.Index].ID)
		}
		p.showMenu(c.At)
	}
	e.Work.Listen(workspace.Tabs|workspace.Faults, func(changed session.Aspect) {
		p.update()
		if i := slices.IndexFunc(p.rows, p.isSelected); i >= 0 && changed&workspace.Tabs != 0 {
			p.list.Reveal(i)
		}
	})
	search := e.Kit.Search("Find a room", kit.Bind(&p.query, p.update))
	return &app.Content{Object: kit.Column(0, kit.Pad(4, 3, search), kit.Grow(p.list.Object()))}
}

func (p *roomList) isSelected(row roomRow) bool { return !row.heading && row.ID == p.selected().ID }

func (p *roomList) update() {
	p.rows = nil
	if wd := p.world(); wd != nil {
		rooms := slices.SortedStableFunc(slices.Values(wd.World().Rooms), func(a, b world.Room) int { return cmp.Compare(b.Depth, a.Depth) })
		several := len(wd.World().Depths()) > 1
		for _, room := range rooms {
			if !kit.Matches(room.Name, p.query) {
				continue
			}
			if several && (len(p.rows) == 0 || p.rows[len(p.rows)-1].Depth != room.Depth) {
				p.rows = append(p.rows, roomRow{room, true})
			}
			p.rows = append(p.rows, roomRow{Room: room})
		}
	}
	p.list.Update()
}

func (p *roomList) line(i int) kit.Line {
	wd, row := p.world(), p.rows[i]
	switch {
	case wd == nil:
		return kit.Line{}
	case row.heading:
		return kit.Line{Text: fmt.Sprint("Depth ", row.Depth), Color: kit.Muted}
	}
	line := kit.Line{Text: row.Name, Icon: themes.IconLevel, Tip: row.File.File(), Selected: p.isSelected(row)}
	if isStart(wd, row.Room) {
		line.Icon, line.Detail = themes.IconPlay, "start"
	}
	if wd.Unsaved(row.ID) {
		line.Text += " •"
	}
	if fault := wd.Fault(row.ID); fault != nil {
		line.Icon, line.Color = themes.IconError, kit.ErrorColor
		line.Tip = fault.Error()
	}
	return line
}

// followOverview brings the world's panels to the front in the overview, and those of a level
// back after it. Choosing a tool in the overview leads into the selected room.
func followOverview(e *app.Env) {
	m := menu{e}
	var was bool
	var inUse *tool.Descriptor
	e.Work.Listen(session.Tooling, func(changed session.Aspect) {
		if !m.inWorld() {
			was = false
			return
		}
		if was && m.inOverview() && e.Doc().Active() != inUse && changed&workspace.Switched == 0 && m.isReadable() {
			m.world().Open(m.selected().ID)
		}
		inUse = e.Doc().Active()
		if was == m.inOverview() {
			return
		}
		was = m.inOverview()
		panels := [2]string{outliner.Descriptor.ID, inspector.Descriptor.ID}
		if was {
			panels = [2]string{RoomsPanel.ID, PropertiesPanel.ID}
		}
		e.Kit.Later(func() { // by then a new world's panels have their tabs
			e.Panels.Show(panels[0])
			e.Panels.Show(panels[1])
		})
	})
}
