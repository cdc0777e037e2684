// Package welcome is the ways to begin: the page that shows while no level is open, the New Level dialog and the examples.
package welcome

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// pageWidth is the most that the page takes of a wide window.
const pageWidth = 820

// cardSize is that of the picture of a template, with its name.
var cardSize = fyne.NewSize(160, 126)

// NewPage returns what the window shows while no level is open.
func NewPage(e *app.Env) fyne.CanvasObject {
	none := -1
	templates := templateGrid(e, &none, kit.Thumb{Picture: squaredPaper(), Text: "Empty…", Tip: "Choose a grid, and bring your own art."})
	templates.OnClick = func(c kit.Click) {
		if all := starter.Templates(); c.Index < len(all) {
			e.Work.Log.Report(newLevel(e.Work, all[c.Index], nil))
		} else {
			askLevel(e, true)
		}
	}
	recent := e.Kit.List(func() int { return len(e.Prefs.Recent) }, func(i int) kit.Line {
		file := e.Prefs.Recent[i].File
		return kit.Line{Text: filepath.Base(file), Detail: filepath.Dir(file), Icon: themes.IconLevel}
	})
	recent.Empty = func() string { return "Levels that you open are listed here. You can also drop one on this window." }
	recent.OnMenu = func(c kit.Click) { recentMenu(e, c) }
	recent.OnClick = func(c kit.Click) { e.Files.Open(e.Prefs.Recent[c.Index].File) }
	e.Work.Listen(workspace.Tabs, func(session.Aspect) { recent.Update() })
	button := func(id, text string) fyne.CanvasObject {
		spec := e.Actions.Button(id)
		spec.Text, spec.Look = text, kit.Raised
		return e.Kit.Button(spec)
	}
	heading := func(text string, b fyne.CanvasObject) fyne.CanvasObject {
		return kit.Row(0, kit.Grow(kit.Text(text, kit.Style{Bold: true, Size: 13})), b)
	}
	page := kit.Column(8,
		kit.Sized(0, 44, kit.Text("fio-editor", kit.Style{Bold: true, Size: 26})),
		heading("Start a level", button("file.new", "New…")), kit.Sized(0, cardSize.Height+2, templates.Object()),
		heading("Play and change an example", kit.Text("F5 plays a level", kit.Style{Color: kit.Muted})),
		kit.Sized(0, exampleSize().Height+2, exampleGrid(e).Object()),
		heading("Recent levels", button("file.open", "Open…")), kit.Grow(kit.On(kit.InputBackground, recent.Object())))
	return kit.Free(func(r kit.Rect) { r.Centered(min(r.W-32, pageWidth), min(r.H-32, 680)).Place(page) }, page)
}

func recentMenu(e *app.Env, c kit.Click) {
	if c.Index < 0 {
		return
	}
	file := e.Prefs.Recent[c.Index].File
	e.Kit.Menu(c.At, slices.Concat([]kit.Item{
		{Title: "Open", Icon: themes.IconOpen, Run: func() { e.Files.Open(file) }},
	}, e.Files.PathItems(file), []kit.Item{{}, {
		Title: "Remove from the List", Run: func() {
			e.Prefs.Forget(file)
			e.Work.Log.Report(e.Prefs.Save())
			e.Work.Touch(workspace.Tabs)
		},
	}}))
}

// templateGrid returns the pictures of the templates, followed by others; chosen may be -1.
func templateGrid(e *app.Env, chosen *int, others ...kit.Thumb) *kit.Grid {
	templates := starter.Templates()
	return e.Kit.Grid(cardSize, func() int { return len(templates) + len(others) }, func(i int) kit.Thumb {
		if i >= len(templates) {
			return others[i-len(templates)]
		}
		thumb := kit.Thumb{Text: templates[i].Name, Tip: templates[i].Description, Selected: i == *chosen}
		if picture, err := e.Work.Assets.Image(templates[i].Preview); err == nil {
			thumb.Picture = picture.RGBA
		}
		return thumb
	})
}

// squaredPaper returns the picture of an empty level, which suits both themes.
func squaredPaper() image.Image {
	paper := image.NewNRGBA(image.Rect(0, 0, 241, 151))
	for y := range paper.Rect.Dy() {
		for x := range paper.Rect.Dx() {
			ink := color.NRGBA{R: 128, G: 136, B: 150, A: 30}
			if x%30 == 0 || y%30 == 0 {
				ink.A = 170
			}
			paper.SetNRGBA(x, y, ink)
		}
	}
	return paper
}
