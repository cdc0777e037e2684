package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
	worlds "fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/index"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// otherRooms answers for the entities of the other rooms of a level's world. For a level by itself there are none.
type otherRooms struct{ doc func() *workspace.Doc }

func (g *page) otherRooms() otherRooms { return otherRooms{func() *workspace.Doc { return g.doc }} }

func (o otherRooms) world() *workspace.World {
	if o.doc == nil || o.doc() == nil {
		return nil
	}
	return o.doc().World
}

func (o otherRooms) find(id document.ID) (room worlds.Room, entry index.Entry, found bool) {
	if wd := o.world(); wd != nil && o.doc().Level().Object(id) == nil {
		return wd.Find(id)
	}
	return room, entry, false
}

func titleIn(room worlds.Room, entry index.Entry) string {
	return fmt.Sprintf("%s in %s", cmp.Or(entry.Name, entry.Class, "entity"), room.Name)
}

// title names an entity with its room, or says that it is missing.
func (o otherRooms) title(id document.ID) string {
	if room, entry, found := o.find(id); found {
		return titleIn(room, entry)
	}
	return "Missing"
}

// items offers all their entities.
func (o otherRooms) items(chosen func(document.ID)) (items []kit.Item) {
	wd := o.world()
	if wd == nil {
		return nil
	}
	for _, room := range wd.World().Rooms {
		if room.ID == o.doc().Room {
			continue
		}
		for _, entry := range wd.Index.Entries(room.ID) {
			items = append(items, kit.Item{
				Title: titleIn(room, entry), Run: func() { chosen(entry.ID) },
				Detail: whereabouts(o.doc().Frame(document.ID{}), entry.Class, entry.Pos),
			})
		}
	}
	return items
}

// inputsOf lists what an entity of any room can be told.
func inputsOf(g *page, id document.ID) []string {
	if _, entry, found := g.otherRooms().find(id); found {
		return entry.Inputs
	}
	return edit.Inputs(g.level(), g.level().Entity(id))
}

// retargeted is [edit.Retargeted] for an entity of any room.
func retargeted(g *page, w document.Wire, to document.ID) document.Wire {
	w = edit.Retargeted(g.level(), w, to)
	if inputs := inputsOf(g, to); len(inputs) > 0 && !slices.Contains(inputs, w.Input) {
		w.Input = inputs[0]
	}
	return w
}

// roomLink leads from the page's entity to one in another room, or from there to it.
type roomLink struct {
	room  document.ID
	other document.ID
	title string
}

func roomLinks(g *page) (links []roomLink) {
	wd := g.doc.World
	if wd == nil || len(g.ids) != 1 || g.level().Entity(g.ids[0]) == nil {
		return nil
	}
	for _, from := range wd.World().Rooms {
		for _, link := range wd.Index.Outgoing(from.ID) {
			if to, entry, found := g.otherRooms().find(link.Target); found && link.From.ID == g.ids[0] && from.ID == g.doc.Room {
				links = append(links, roomLink{to.ID, entry.ID, "To " + titleIn(to, entry)})
			} else if link.Target == g.ids[0] {
				links = append(links, roomLink{from.ID, link.From.ID, "From " + titleIn(from, link.From)})
			}
		}
	}
	return links[:min(len(links), 32)]
}

func hasRoomLinks(g *page) bool     { return len(roomLinks(g)) > 0 }
func roomLinksShape(g *page) string { return fmt.Sprint(roomLinks(g)) }

// linksAcrossRooms has a button for each link, which leads to its other end.
func linksAcrossRooms(g *page) {
	g.Heading("Other rooms")
	for _, link := range roomLinks(g) {
		g.Add(kit.Row(0, kit.Grow(g.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconWorld, Text: link.title, Tip: "Go there, and select it", Look: kit.Raised,
			Run: func() { g.doc.World.GoTo(link.room, link.other) },
		}))))
	}
}
