package workspace

import (
	"fmt"
	"slices"
)

// Worlds lists the open worlds in the order of their tabs.
func (w *Workspace) Worlds() (worlds []*World) {
	for _, d := range w.docs {
		if d.World != nil && !slices.Contains(worlds, d.World) {
			worlds = append(worlds, d.World)
		}
	}
	return worlds
}

// World returns the world in front, or nil.
func (w *Workspace) World() *World {
	if w.active == nil {
		return nil
	}
	return w.active.World
}

// Tabs lists the level of each tab. For a world that is its room in hand.
func (w *Workspace) Tabs() []*Doc {
	return slices.DeleteFunc(slices.Clone(w.docs), func(d *Doc) bool { return d.World != nil && d != d.World.front })
}

// Steps is the order of undo of a tab: a level's history, or the steps of its world.
type Steps interface {
	Len() int
	Position() int
	Name(i int) string
	Jump(position int)
	Undo()
	Redo()
	SavedAt(position int) bool
}

// Steps returns what Undo and Redo go through.
func (d *Doc) Steps() Steps {
	if d.World != nil {
		return d.World.Steps
	}
	return d.History
}

// TabName returns what the level's tab says.
func (d *Doc) TabName() string {
	if d.World != nil {
		return d.World.Name()
	}
	return d.Name()
}

// TabFile returns the file that the level's tab stands for: its own, or its world's.
func (d *Doc) TabFile() string {
	if d.World != nil {
		return d.World.File.File()
	}
	return d.Source
}

// Title returns what the window's title says of the level.
func (d *Doc) Title() string {
	if d.World != nil && !d.World.Overview() {
		room, _ := d.World.Selected()
		return fmt.Sprintf("%s - %s", room.Name, d.World.Name())
	}
	return d.TabName()
}

// ownsFile reports whether the level is all that its file holds.
func (d *Doc) ownsFile() bool { return d.Source != "" && (d.World == nil || d.World.Traits().OwnFiles) }
