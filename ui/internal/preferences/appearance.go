package preferences

import (
	"os"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/workspace"
)

// Appearance applies the theme and the scale of the preferences.
type Appearance struct {
	app    fyne.App
	prefs  *prefs.Prefs
	work   *workspace.Workspace
	window fyne.Window // nil until Attach
	// systemScale is the scale that the environment asked for before the preferences had a say.
	systemScale string
	// pixels is the window's size at scale, while a change of scale is awaited.
	pixels fyne.Size
	scale  float32
}

// NewAppearance applies the preferences at once, so call it before the window is made.
func NewAppearance(fyneApp fyne.App, p *prefs.Prefs, w *workspace.Workspace) *Appearance {
	a := &Appearance{app: fyneApp, prefs: p, work: w, systemScale: os.Getenv("FYNE_SCALE")}
	a.apply()
	return a
}

// Attach adds the Look section to the preferences of a window.
func (a *Appearance) Attach(e *app.Env) {
	a.window = e.Window
	e.AddPreferences(a.addRows)
	e.OnFrame(func(time.Time) { a.keepPixels() })
}

// Commands adds the command that switches the theme.
func (a *Appearance) Commands(e *app.Env) {
	light := func() bool { return a.prefs.Theme == "light" }
	swap := func() {
		if light() {
			a.prefs.Theme = "dark"
		} else {
			a.prefs.Theme = "light"
		}
		a.apply()
	}
	e.Actions.Add("View", nil, action.Action{ID: "view.light-theme", Title: "Light Theme", Checked: light, Run: action.NoError(swap)})
}

func (a *Appearance) addRows(form *kit.Form) {
	form.Heading("Look")
	form.Choice("Theme", kit.Among(kit.Bind(&a.prefs.Theme, a.apply), "dark", "light"), "Dark", "Light")
	form.Choice("Scale", kit.Among(kit.Bind(&a.prefs.Scale, a.apply), 0, 1, 1.2, 1.5, 1.8, 2),
		"As the system says", "100 %", "120 %", "150 %", "180 %", "200 %")
	ways := kit.Among(kit.Bind(&a.prefs.Presentation), prefs.Automatic, prefs.DirectSwap, prefs.DirectCopy, prefs.ThroughWindow)
	form.Choice("Draw views", ways, "The quickest way", "Directly, with OpenGL", "Directly, by copying", "Through the window").
		Help("If a view flickers or stays blank, choose Through the window. It is slower, and is always used on macOS and Wayland")
}

func (a *Appearance) apply() {
	scale := a.systemScale
	if a.prefs.Scale > 0 {
		scale = strconv.FormatFloat(a.prefs.Scale, 'f', -1, 64)
	}
	if a.window != nil && scale != os.Getenv("FYNE_SCALE") {
		c := a.window.Canvas()
		a.scale = c.Scale()
		a.pixels = fyne.NewSize(c.Size().Width*a.scale, c.Size().Height*a.scale)
	}
	// Fyne takes a program's scale only from its environment, and reads it again with each theme.
	a.work.Log.Report(os.Setenv("FYNE_SCALE", scale))
	if a.prefs.Theme == "light" {
		a.app.Settings().SetTheme(themes.Light())
	} else {
		a.app.Settings().SetTheme(themes.Dark())
	}
	a.work.Touch(session.Everything)
}

// keepPixels gives the window its old size on the screen after a change of
// scale, with which Fyne would grow it past the screen's edge.
func (a *Appearance) keepPixels() {
	if now := a.window.Canvas().Scale(); a.scale != 0 && now != a.scale {
		a.scale = 0
		a.window.Resize(fyne.NewSize(a.pixels.Width/now, a.pixels.Height/now))
	}
}
