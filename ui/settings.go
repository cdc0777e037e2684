package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/kit"
)

// among binds a drop-down to one of a list of values.
func among[T comparable](b kit.Binding[T], values ...T) kit.Binding[int] {
	return kit.Convert(b, func(v T) int { return max(slices.Index(values, v), 0) }, func(i int) T { return values[i] })
}

func (s *shell) askPreferences() {
	p, form := s.prefs, s.kit.Form()
	form.LabelWidth = 110
	form.Heading("Look")
	form.Choice("Theme", among(kit.Bind(&p.Theme, s.applyLook), "dark", "light"), "Dark", "Light")
	form.Choice("Scale", among(kit.Bind(&p.Scale, s.applyLook), 0, 1, 1.2, 1.5, 1.8, 2), "As the system says", "100 %", "120 %", "150 %",
		"180 %", "200 %")
	form.Heading("Mouse look and flying")
	form.Row("Look speed", s.kit.Slider(kit.Bind(&p.LookSpeed), kit.Range{Min: 0.1, Max: 4, Step: 0.1}, func(v float64) string {
		return fmt.Sprintf("%.1f ×", v)
	}))
	form.Number("Flying speed", kit.Bind(&p.FlySpeed), kit.Range{Min: 10, Max: 100000, Step: 50}).
		Help("Units a second. The wheel changes it while you look around")
	form.Row("", s.kit.Check("Invert up and down", kit.Bind(&p.InvertLook)))
	form.Row("", s.kit.Check("Hide and hold the pointer while looking", kit.Bind(&p.CapturePointer)))
	form.Heading("Trackpad")
	form.Row("", s.kit.Check("Scrolling pans, and with Ctrl zooms", kit.Bind(&p.Trackpad)))
	s.hostsField(form)
	s.kit.Dialog(kit.DialogSpec{
		Title: "Preferences", Body: form.Object, Size: fyne.NewSize(410, 0), Clear: true, Answers: []kit.Answer{{Title: "Done"}},
		Aside:    kit.Row(0, s.kit.Button(kit.ButtonSpec{Text: "Change Shortcuts…", Look: kit.Raised, Side: 24, Run: s.askShortcuts})),
		OnClosed: func() { s.work.Log.Report(p.Save()) },
	})
}
