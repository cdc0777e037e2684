package ui

import (
	"image"
	"image/color"
	"path/filepath"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// cardSize is that of the picture of a template or an example, with its name.
var cardSize = fyne.NewSize(160, 126)

// templateGrid returns the pictures of the templates, followed by others; chosen may be -1.
func (s *shell) templateGrid(chosen *int, others ...kit.Thumb) *kit.Grid {
	templates := starter.Templates()
	return s.kit.Grid(cardSize, func() int { return len(templates) + len(others) }, func(i int) kit.Thumb {
		if i >= len(templates) {
			return others[i-len(templates)]
		}
		thumb := kit.Thumb{Text: templates[i].Name, Tip: templates[i].Description, Selected: i == *chosen}
		if picture, err := s.work.Assets.Image(templates[i].Preview); err == nil {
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

// newWelcome returns what the window shows while no level is open.
func newWelcome(s *shell) fyne.CanvasObject {
	none := -1
	templates := s.templateGrid(&none, kit.Thumb{Picture: squaredPaper(), Text: "Empty…", Tip: "Choose a grid, and bring your own art."})
	templates.OnClick = func(c kit.Click) {
		if all := starter.Templates(); c.Index < len(all) {
			s.work.Log.Report(s.newLevel(all[c.Index], nil))
		} else {
			s.askLevel(true)
		}
	}
	recent := s.kit.List(func() int { return len(s.prefs.Recent) }, func(i int) kit.Line {
		file := s.prefs.Recent[i].File
		return kit.Line{Text: filepath.Base(file), Detail: filepath.Dir(file), Icon: themes.IconLevel}
	})
	recent.Empty = func() string { return "Levels that you open are listed here. You can also drop one on this window." }
	recent.OnMenu = s.recentMenu
	recent.OnClick = func(c kit.Click) { s.openAll([]string{s.prefs.Recent[c.Index].File}) }
	s.work.Listen(workspace.Tabs, func(session.Aspect) { recent.Update() })
	button := func(id, text string) fyne.CanvasObject {
		spec := s.actions.Button(id)
		spec.Text, spec.Look = text, kit.Raised
		return s.kit.Button(spec)
	}
	heading := func(text string, b fyne.CanvasObject) fyne.CanvasObject {
		return kit.Row(0, kit.Grow(kit.Text(text, kit.Style{Bold: true, Size: 13})), b)
	}
	page := kit.Column(8,
		kit.Sized(0, 44, kit.Text("fio-editor", kit.Style{Bold: true, Size: 26})),
		heading("Start a level", button("file.new", "New…")), kit.Sized(0, cardSize.Height+2, templates.Object()),
		heading("Play and change an example", kit.Text("F5 plays a level", kit.Style{Color: kit.Muted})),
		kit.Sized(0, cardSize.Height+2, s.exampleGrid().Object()),
		heading("Recent levels", button("file.open", "Open…")), kit.Grow(kit.On(kit.Well, recent.Object())))
	return kit.Free(func(r kit.Rect) { r.Centered(min(r.W-32, 820), min(r.H-32, 680)).Place(page) }, page)
}

// blank is an empty level to make in the manner of a template.
type blank struct {
	grid     document.Grid
	size     image.Point
	infinite bool
}

func (s *shell) askNewLevel() { s.askLevel(false) }

// askLevel opens the dialog for a new level, with Start empty ticked or not.
func (s *shell) askLevel(empty bool) {
	templates, form := starter.Templates(), s.kit.Form()
	var (
		dialog *kit.Dialog
		chosen int
		spec   blank
		fill   func()
	)
	fill = func() {
		form.Clear()
		if empty {
			form.Note("An empty level, seen and played as this kind is.")
		} else {
			form.Note(templates[chosen].Description)
		}
		form.Row("Content", s.kit.Check("Start empty, to use my own art", kit.Bind(&empty, fill)))
		if empty && !spec.size.Eq(image.Point{}) {
			form.Choice("Grid", kit.Index(kit.Bind(&spec.grid.Kind)), "Orthogonal", "Isometric", "Staggered", "Hexagonal")
			form.Numbers("Cell size", "W H", kit.Range{
				Min: 1, Max: document.MaxCellSize, Whole: true,
			}, kit.Float(kit.Bind(&spec.grid.Cell.X)), kit.Float(kit.Bind(&spec.grid.Cell.Y)))
			cells := kit.Range{Min: 1, Max: maxSide, Whole: true}
			form.Row("Size in cells", kit.Row(8,
				kit.Grow(s.kit.Numbers("W H", cells, kit.Float(kit.Bind(&spec.size.X)), kit.Float(kit.Bind(&spec.size.Y)))),
				s.kit.Check("Infinite", kit.Bind(&spec.infinite))))
		}
		form.Update()
		if dialog != nil {
			dialog.Refit()
		}
	}
	grid := s.templateGrid(&chosen)
	choose := func(i int) {
		chosen, spec = i, blank{}
		if level, err := templates[i].New(); err == nil && !edit.Extent(level).Empty() {
			spec = blank{grid: level.Settings().Grid, size: edit.Extent(level).Size()}
		}
		grid.Update()
		fill()
	}
	create := kit.Answer{Title: "Create", Run: func() error {
		if empty {
			return s.newLevel(templates[chosen], &spec)
		}
		return s.newLevel(templates[chosen], nil)
	}}
	grid.OnClick = func(c kit.Click) {
		choose(c.Index)
		if c.Double {
			dialog.Give(create)
		}
	}
	choose(chosen)
	dialog = s.kit.Dialog(kit.DialogSpec{
		Title: "New level", Size: fyne.NewSize(690, 0), Answers: []kit.Answer{kit.Cancel(), create},
		Body: kit.Column(6, kit.Sized(0, 130, grid.Object()), form.Object),
		OnKey: func(e *fyne.KeyEvent) bool {
			step := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[e.Name]
			if step != 0 {
				choose((chosen + step + len(templates)) % len(templates))
			}
			return step != 0
		},
	})
}

// newLevel opens a level made from a template, or an empty one on its plane.
func (s *shell) newLevel(t starter.Template, empty *blank) error {
	level, err := t.New()
	if err == nil && empty != nil {
		level, err = empty.level(level.Settings())
	}
	if err == nil {
		s.work.Add(level)
	}
	return err
}

func (b blank) level(like *document.Settings) (*document.Level, error) {
	settings := document.NewSettings(document.NewID())
	settings.Plane, settings.Screen = like.Plane, like.Screen
	tiled := !b.size.Eq(image.Point{})
	if tiled {
		settings.Grid = b.grid
		if !b.infinite {
			settings.Bounds = image.Rectangle{Max: b.size}
		}
		if b.grid.Kind == document.Hexagonal {
			settings.Grid.HexSide = b.grid.Cell.Y / 2
		}
	}
	level := document.NewLevel(settings)
	return level, undo.New(level).Do("", func(tx *undo.Tx) error {
		if tiled {
			edit.AddLayer(tx, document.TileLayer, document.ID{})
		}
		edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		return nil
	})
}
