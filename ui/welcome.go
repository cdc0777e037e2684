package ui

import (
	"image"
	"path/filepath"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/edit"
	"fio-editor/internal/starter"
	"fio-editor/internal/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// templateGrid returns the pictures of the templates; chosen may be -1.
func (s *shell) templateGrid(chosen *int) *kit.Grid {
	templates := starter.Templates()
	return s.kit.Grid(fyne.NewSize(160, 128), func() int { return len(templates) }, func(i int) kit.Thumb {
		thumb := kit.Thumb{Text: templates[i].Name, Tip: templates[i].Description, Selected: i == *chosen}
		if picture, err := s.work.Assets.Image(templates[i].Preview); err == nil {
			thumb.Picture = picture.RGBA
		}
		return thumb
	})
}

// newWelcome returns what the window shows while no level is open.
func newWelcome(s *shell) fyne.CanvasObject {
	none := -1
	templates := s.templateGrid(&none)
	templates.OnClick = func(c kit.Click) { s.work.Refuse(s.newLevel(starter.Templates()[c.Index], nil)) }
	recent := s.kit.List(func() int { return len(s.prefs.Recent) }, func(i int) kit.Line {
		file := s.prefs.Recent[i].File
		return kit.Line{Text: filepath.Base(file), Detail: filepath.Dir(file), Icon: themes.IconLevel}
	})
	recent.Empty = func() string { return "Levels that you open are listed here. You can also drop one on this window." }
	recent.OnMenu = s.recentMenu
	recent.OnClick = func(c kit.Click) { s.openAll([]string{s.prefs.Recent[c.Index].File}) }
	s.work.Listen(workspace.Tabs, func(tool.Aspect) { recent.Update() })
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
		heading("Start a level", button("file.new", "New…")), kit.Sized(0, 140, templates.Object()),
		heading("Recent levels", button("file.open", "Open…")), kit.Grow(kit.On(kit.Well, recent.Object())))
	return kit.Free(func(r kit.Rect) { r.Centered(min(r.W-32, 680), min(r.H-32, 500)).Place(page) }, page)
}

// blank is an empty level to make in the manner of a template.
type blank struct {
	grid     document.Grid
	size     image.Point
	infinite bool
}

func (s *shell) askNewLevel() {
	templates, form := starter.Templates(), s.kit.Form()
	var (
		dialog *kit.Dialog
		chosen int
		empty  bool
		spec   blank
		fill   func()
	)
	fill = func() {
		form.Clear()
		form.Note(templates[chosen].Description)
		form.Row("Content", s.kit.Check("Start empty, to use my own art", kit.Bind(&empty, fill)))
		if empty && !spec.size.Eq(image.Point{}) {
			form.Choice("Grid", kit.Index(kit.Bind(&spec.grid.Kind)), "Orthogonal", "Isometric", "Staggered", "Hexagonal")
			form.Numbers("Cell size", "W H", kit.Range{Min: 1, Max: document.MaxCellSize, Whole: true}, kit.Float(kit.Bind(&spec.grid.Cell.X)), kit.Float(kit.Bind(&spec.grid.Cell.Y)))
			cells := kit.Range{Min: 1, Max: maxSide, Whole: true}
			form.Row("Size in cells", kit.Row(8,
				kit.Grow(s.kit.Numbers("W H", cells, kit.Float(kit.Bind(&spec.size.X)), kit.Float(kit.Bind(&spec.size.Y)))), s.kit.Check("Infinite", kit.Bind(&spec.infinite))))
		}
		if form.Update(); dialog != nil {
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
		if choose(c.Index); c.Double {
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
		if settings.Grid = b.grid; !b.infinite {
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
