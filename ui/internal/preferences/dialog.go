// Package preferences is the Preferences dialog, and its sections that belong to no one feature.
package preferences

import (
	"fmt"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/shortcuts"
)

// Show opens the dialog. Each change holds at once, and all are saved when it closes.
func Show(e *app.Env) {
	form := e.Kit.Form()
	form.LabelWidth = 110
	for _, section := range e.Preferences() {
		section(form)
	}
	rebind := e.Kit.Button(kit.ButtonSpec{Text: "Change Shortcuts…", Look: kit.Raised, Side: 24, Run: func() { shortcuts.Edit(e) }})
	e.Kit.Dialog(kit.DialogSpec{
		Title: "Preferences", Body: form.Object, Size: fyne.NewSize(410, 0), Clear: true,
		Answers:  []kit.Answer{{Title: "Done"}},
		Aside:    kit.Row(0, rebind),
		OnClosed: func() { e.Work.Log.Report(e.Prefs.Save()) },
	})
}

// Mouse adds the sections for the mouse, flying and the trackpad.
func Mouse(e *app.Env) {
	e.AddPreferences(func(form *kit.Form) {
		k, p := e.Kit, e.Prefs
		times := func(v float64) string { return fmt.Sprintf("%.1f ×", v) }
		form.Heading("Mouse look and flying")
		form.Row("Look speed", k.Slider(kit.Bind(&p.LookSpeed), kit.Range{Min: 0.1, Max: 4, Step: 0.1}, times))
		form.Number("Flying speed", kit.Bind(&p.FlySpeed), kit.Range{Min: 10, Max: 100000, Step: 50}).
			Help("Units a second. The wheel changes it while you look around")
		form.Row("", k.Check("Invert up and down", kit.Bind(&p.InvertLook)))
		form.Row("", k.Check("Hide and hold the pointer while looking", kit.Bind(&p.CapturePointer)))
		form.Heading("Trackpad")
		form.Row("", k.Check("Scrolling pans, and with Ctrl zooms", kit.Bind(&p.Trackpad)))
	})
}
