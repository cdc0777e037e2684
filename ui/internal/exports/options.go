package exports

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/ui/internal/kit"
)

// optionsButton returns what the file chooser shows of a format's options, or nil if it has none.
func (x exporter) optionsButton(f *format.Format) fyne.CanvasObject {
	if len(f.Options) == 0 {
		return nil
	}
	chosen := kit.NewLabel(func() string { return cmp.Or(Describe(x.options[f]), "The usual") }, kit.Style{Color: kit.Muted})
	ask := func() {
		options, form := x.options[f], x.Kit.Form()
		OptionRows(form, f, &options)
		keep := func() error {
			x.options[f] = options
			chosen.Refresh()
			return nil
		}
		x.Kit.Dialog(kit.DialogSpec{
			Title: "Options: " + f.Title, Body: form.Object, Size: fyne.NewSize(400, 0),
			Answers: []kit.Answer{kit.Cancel(), {Title: "OK", Run: keep}},
		})
	}
	return kit.Row(8, x.Kit.Button(kit.ButtonSpec{Text: "Options…", Look: kit.Raised, Run: ask}), kit.Grow(chosen))
}

// Describe names the options that are set.
func Describe(o preset.Options) string {
	var words []string
	for _, option := range o.Outside(nil) {
		if option.Switch != nil {
			words = append(words, option.Title)
		} else {
			words = append(words, option.Title+" "+option.Text(o))
		}
	}
	return strings.Join(words, ", ")
}

// OptionRows appends a row for each option of a format.
func OptionRows(form *kit.Form, f *format.Format, o *preset.Options) {
	for _, option := range f.Options {
		switch n := option.Number; {
		case option.Switch != nil:
			form.Check(option.Title, kit.Bind(option.Switch(o)))
		case n != nil:
			set := func(v float64) { _ = n.Set(o, v) } // the field keeps to the limits
			form.Number(option.Title, kit.Accessors(func() float64 { return n.Value(o) }, set), kit.Range{Min: n.Min, Max: n.Max, Whole: n.Whole})
		default:
			form.Choice(option.Title, kit.Index(kit.Bind(option.Choice.Field(o))), option.Choice.Titles...)
		}
		form.Help(kit.Sentence(strings.ReplaceAll(option.Help, "`", "")) + " (--" + option.Flag + ")")
	}
}
