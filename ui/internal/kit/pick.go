package kit

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// Matches reports whether text holds every word of query, in any letter case.
func Matches(text, query string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// Ranked returns the items that match a query, the best first: those with that very name, so that
// Enter never runs another in place of one that is disabled; then those that can run, and among them
// those whose name starts with it. A title's name is what follows its last colon.
// Those that match only by their detail come last.
func Ranked(items []Item, query string) []Item {
	found := slices.DeleteFunc(slices.Clone(items), func(i Item) bool { return i.Run == nil || !Matches(i.Title+" "+i.Detail, query) })
	query = strings.ToLower(strings.TrimSpace(query))
	rank := func(i Item) int {
		name := strings.ToLower(strings.TrimSpace(i.Title[strings.LastIndex(i.Title, ":")+1:]))
		named := strings.TrimSuffix(name, "…") == query
		switch {
		case named && !i.Disabled:
			return 0
		case named:
			return 1
		case !Matches(i.Title, query) && i.Disabled:
			return 7
		case !Matches(i.Title, query):
			return 6
		case i.Disabled:
			return 5
		case strings.HasPrefix(name, query):
			return 2
		case strings.Contains(name, query):
			return 3
		}
		return 4
	}
	slices.SortStableFunc(found, func(a, b Item) int { return rank(a) - rank(b) })
	return found
}

// Pick offers items in a list that narrows as the user types.
func (k *Kit) Pick(placeholder string, items []Item) {
	var (
		query   string
		active  int
		closeIt func()
	)
	found := Ranked(items, "")
	list := k.List(func() int { return len(found) }, func(i int) Line {
		line := Line{Text: found[i].Title, Detail: found[i].Detail, Tip: found[i].Tip, Picture: found[i].Picture, Selected: i == active}
		if found[i].Disabled {
			line.Color, line.Selected = Faint, false
		}
		return line
	})
	list.Empty = func() string { return "Nothing matches." }
	run := func(i int) {
		if i < len(found) && !found[i].Disabled {
			closeIt()
			found[i].Run()
		}
	}
	list.OnClick = func(c Click) { run(c.Index) }
	search := k.Search(placeholder, Bind(&query, func() {
		found, active = Ranked(items, query), 0
		list.Reveal(0)
	}))
	search.OnKey = func(e *fyne.KeyEvent) bool {
		if e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter {
			run(active)
			return true
		}
		step := ListStep(e)
		if step != 0 {
			active = max(min(active+step, len(found)-1), 0)
			list.Reveal(active)
		}
		return step != 0
	}
	size := fyne.NewSize(520, min(400, k.Canvas.Size().Height-80, 44+RowHeight*float32(max(len(found), 3))))
	closeIt = k.Popover(fyne.NewPos((k.Canvas.Size().Width-size.Width)/2, 64), size, Column(6, Sized(0, 24, search), Grow(list.Object())))
	search.Edit()
}

// ListStep returns how many rows a key moves through a list.
func ListStep(e *fyne.KeyEvent) int {
	return map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -12, fyne.KeyPageDown: 12}[e.Name]
}
