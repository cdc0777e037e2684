package kit

import (
	"cmp"
	"slices"
)

// menuBox is one open menu.
type menuBox struct {
	items []Item
	// rows has the place of each item, from the corner of frame.
	rows   []Rect
	frame  Rect
	active int
}

func (b *menuBox) row(i int) Rect {
	r := b.rows[i]
	return Rect{b.frame.X + r.X, b.frame.Y + r.Y, r.W, r.H}
}

// layOutMenu puts items into as few columns as fit below the menu bar. If the
// window cannot hold those, one column ends in an item that searches them all.
func (k *Kit) layOutMenu(items []Item) *menuBox {
	window := k.Canvas.Size()
	room := max(window.Height-RowHeight-12, 4*RowHeight)
	box := columnsOf(items, room)
	if fit := int(room/RowHeight) - 1; box.frame.W > window.Width && len(items) > fit+1 {
		return columnsOf(append(slices.Clip(items[:fit]), Item{Title: "More…", Run: func() { k.Pick("Search", items) }}), room)
	}
	return box
}

// columnsOf breaks a menu that is taller than room, at a separator where one comes late enough.
func columnsOf(items []Item, room float32) *menuBox {
	box := &menuBox{items: items, active: -1}
	for rest := items; len(rest) > 0; {
		count := fitting(rest, room)
		var width, y float32 = 150, 4
		for _, item := range rest[:count] {
			width = min(max(width, Style{}.Width(item.Title)+Style{}.Width(item.Detail)+70), 520)
		}
		for i, item := range rest[:count] {
			height := item.height()
			if i == 0 && item.Title == "" {
				height = 0 // the gap between the columns separates
			}
			box.rows = append(box.rows, Rect{box.frame.W + 3, y, width - 6, height})
			y += height
		}
		box.frame.W += width
		box.frame.H = max(box.frame.H, y+4)
		rest = rest[count:]
	}
	return box
}

// fitting returns how many of some items go into the first column.
func fitting(items []Item, room float32) int {
	var height float32
	separator := 0
	for i, item := range items {
		if item.Title == "" && height > room/2 {
			separator = i
		}
		height += item.height()
		if height > room {
			return cmp.Or(separator, i)
		}
	}
	return len(items)
}
