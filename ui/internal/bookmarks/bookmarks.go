// Package bookmarks is View → Bookmarks: named cameras that are kept with the level.
package bookmarks

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/internal/editing/bookmark"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// keyed is how many bookmarks have keys.
const keyed = 9

type menu struct{ *app.Env }

// Commands adds the Bookmarks submenu to the View menu, and the keys of the first nine.
func Commands(e *app.Env) {
	m := menu{e}
	const needs = "An LDtk project cannot hold bookmarks"
	m.Actions.Add("View", m.canKeep, action.Action{ID: "bookmark.list", Title: "Bookmarks", Sub: m.items}).Needs(needs)

	// The submenu lists these by the bookmarks' names. Saved stamps have the digits while a tile tool is active.
	actions := []action.Action{{ID: "bookmark.add", Title: "Add Bookmark…", Keys: action.Keys("Ctrl+B"), Run: m.askAdd, Needs: needs}}
	for number := 1; number <= keyed; number++ {
		digit := action.Key(fmt.Sprint(number))
		actions = append(actions, action.Action{
			ID: fmt.Sprint("bookmark.go-", number), Title: fmt.Sprint("Go to Bookmark ", number),
			Keys: action.Keys(digit, "Ctrl+Shift+"+digit), Yields: digit, YieldWhen: m.OnCells,
			Enabled: func() bool { return m.has(number) }, Needs: fmt.Sprintf("Set it first ({bookmark.set-%d})", number),
			Run: action.NoError(func() { m.goTo(number) }),
		}, action.Action{
			ID: fmt.Sprint("bookmark.set-", number), Title: fmt.Sprint("Set Bookmark ", number),
			Keys: action.Keys("Ctrl+"+digit, "Ctrl+Alt+"+digit), Yields: "Ctrl+" + digit, YieldWhen: m.OnCells,
			Run: func() error { return m.set(number) }, Needs: needs,
		})
	}
	m.Actions.Add("View", m.canKeep, actions...).ShownIf(func() bool { return false })
}

// canKeep reports whether the level in front can hold bookmarks. The levels of an LDtk project have only the fields that it defines.
func (m menu) canKeep() bool {
	return m.Work.HasDoc() && !strings.EqualFold(filepath.Ext(m.Doc().TabFile()), ".ldtk")
}

func (m menu) has(number int) bool {
	_, ok := bookmark.Get(m.Doc().Level(), number)
	return ok
}

func (m menu) items() []kit.Item {
	places := m.each(func(b bookmark.Bookmark) { m.goTo(b.Number) })
	if len(places) == 0 {
		return m.Actions.Items("bookmark.add")
	}
	for i, b := range bookmark.All(m.Doc().Level()) {
		if b.Number <= keyed {
			places[i].Detail = m.keyOf(b)
		}
	}
	choice := func(title string, run func(bookmark.Bookmark)) kit.Item {
		return kit.Item{Title: title, Sub: func() []kit.Item { return m.each(run) }}
	}
	return slices.Concat(places, []kit.Item{{}}, m.Actions.Items("bookmark.add"), []kit.Item{
		choice("Move to This View", func(b bookmark.Bookmark) { m.Work.Log.Report(m.set(b.Number)) }),
		choice("Rename", m.askRename),
		choice("Delete", m.remove),
	})
}

// keyOf returns the key that goes to one of the first nine bookmarks.
func (m menu) keyOf(b bookmark.Bookmark) string {
	return m.Actions.Expand(fmt.Sprintf("{bookmark.go-%d}", b.Number))
}

func (m menu) each(run func(bookmark.Bookmark)) (items []kit.Item) {
	for _, b := range bookmark.All(m.Doc().Level()) {
		items = append(items, kit.Item{Title: b.Name, Run: func() { run(b) }})
	}
	return items
}

func (m menu) goTo(number int) {
	if b, ok := bookmark.Get(m.Doc().Level(), number); ok {
		m.Views.Cameras().Restore(b.Camera)
		m.Work.Log.Infof("%s", b.Name)
	}
}

// set points a bookmark at the view under the pointer. It keeps its name.
func (m menu) set(number int) error {
	b, ok := bookmark.Get(m.Doc().Level(), number)
	if !ok {
		b = bookmark.Bookmark{Number: number, Name: fmt.Sprint("Bookmark ", number)}
	}
	b.Camera = m.Views.Camera()
	return m.put("Set", b)
}

func (m menu) put(verb string, b bookmark.Bookmark) error {
	err := m.Doc().Do(verb+" bookmark", func(tx *undo.Tx) { bookmark.Put(tx, b) })
	if err == nil && b.Number <= keyed {
		m.Work.Log.Infof("Press %s to return to %s", m.keyOf(b), b.Name)
	}
	return err
}

func (m menu) askAdd() error {
	number, err := bookmark.FreeNumber(m.Doc().Level())
	if err != nil {
		return err
	}
	seen := m.Views.Camera()
	m.Kit.AskText("Name of the bookmark", "Add", fmt.Sprint("Bookmark ", number), func(name string) error {
		return m.put("Add", bookmark.Bookmark{Number: number, Name: name, Camera: seen})
	})
	return nil
}

func (m menu) askRename(b bookmark.Bookmark) {
	m.Kit.AskText("Name of the bookmark", "Rename", b.Name, func(name string) error {
		b.Name = name
		return m.put("Rename", b)
	})
}

func (m menu) remove(b bookmark.Bookmark) {
	m.Work.Log.Report(m.Doc().Do("Delete bookmark", func(tx *undo.Tx) { bookmark.Remove(tx, b.Number) }))
}
