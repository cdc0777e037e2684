package viewfilters

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/viewfilter"
	"fio-editor/ui/internal/kit"
)

// showDialog edits the filter while the views show what it does.
func (m filters) showDialog() {
	form := m.Kit.Form()
	change := func(f viewfilter.Filter) {
		m.use(f)
		form.Update()
	}
	form.Heading("Hide")
	for _, c := range viewfilter.Categories() {
		if m.offers(c) {
			hidden := kit.Accessors(func() bool { return m.current().Hides(c) }, func(on bool) { change(m.current().With(c, on)) })
			form.Add(m.Kit.Check(title(c), hidden))
		}
	}
	patterns := func(list func(*viewfilter.Filter) *[]string) kit.Binding[string] {
		return kit.Accessors(func() string { return strings.Join(*list(new(m.current())), ", ") }, func(text string) {
			f := m.current()
			*list(&f) = viewfilter.ParsePatterns(text)
			change(f)
		})
	}
	form.Heading("Hide by name")
	classes := m.Kit.Field(patterns(func(f *viewfilter.Filter) *[]string { return &f.Classes }))
	form.Row("Classes", classes)
	if m.In3D() {
		form.Text("Materials", patterns(func(f *viewfilter.Filter) *[]string { return &f.Materials }))
	}
	form.Note("Put commas between names. * stands for any text, as in monster_*, item_*")
	form.Value("Hidden now", func() string { return fmt.Sprint(m.Doc().Scope.FilteredCount()) })
	sets := m.Kit.Button(kit.ButtonSpec{Text: "Saved Filters", Look: kit.Raised, Menu: func() []kit.Item { return m.setItems(change) }})
	m.Kit.Dialog(kit.DialogSpec{
		Title: "View Filter", Body: form.Object, Size: fyne.NewSize(340, 0), Aside: sets, Answers: []kit.Answer{{Title: "Close"}},
		Clear: true, AtRight: true,
	})
	classes.Edit()
}
