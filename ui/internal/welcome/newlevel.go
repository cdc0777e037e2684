package welcome

import (
	"image"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// blank is an empty level to make in the manner of a template.
type blank struct {
	grid     document.Grid
	size     image.Point
	infinite bool
}

// AskNewLevel opens the dialog for a new level.
func AskNewLevel(e *app.Env) { askLevel(e, false) }

// askLevel opens the dialog for a new level, with Start empty ticked or not.
func askLevel(e *app.Env, empty bool) {
	templates, form := starter.Templates(), e.Kit.Form()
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
		form.Row("Content", e.Kit.Check("Start empty, to use my own art", kit.Bind(&empty, fill)))
		if empty && !spec.size.Eq(image.Point{}) {
			form.Choice("Grid", kit.Index(kit.Bind(&spec.grid.Kind)), "Orthogonal", "Isometric", "Staggered", "Hexagonal")
			form.Numbers("Cell size", "W H", kit.Range{
				Min: 1, Max: document.MaxCellSize, Whole: true,
			}, kit.Float(kit.Bind(&spec.grid.Cell.X)), kit.Float(kit.Bind(&spec.grid.Cell.Y)))
			cells := kit.Range{Min: 1, Max: workspace.MaxBoundedSide, Whole: true}
			form.Row("Size in cells", kit.Row(8,
				kit.Grow(e.Kit.Numbers("W H", cells, kit.Float(kit.Bind(&spec.size.X)), kit.Float(kit.Bind(&spec.size.Y)))),
				e.Kit.Check("Infinite", kit.Bind(&spec.infinite))))
		}
		form.Update()
		if dialog != nil {
			dialog.Refit()
		}
	}
	grid := templateGrid(e, &chosen)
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
			return newLevel(e.Work, templates[chosen], &spec)
		}
		return newLevel(e.Work, templates[chosen], nil)
	}}
	grid.OnClick = func(c kit.Click) {
		choose(c.Index)
		if c.Double {
			dialog.Submit(create)
		}
	}
	choose(chosen)
	dialog = e.Kit.Dialog(kit.DialogSpec{
		Title: "New level", Size: fyne.NewSize(690, 0), Answers: []kit.Answer{kit.Cancel(), create},
		Body: kit.Column(6, kit.Sized(0, 130, grid.Object()), form.Object),
		OnKey: func(key *fyne.KeyEvent) bool {
			step := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[key.Name]
			if step != 0 {
				choose((chosen + step + len(templates)) % len(templates))
			}
			return step != 0
		},
	})
}

// newLevel opens a level made from a template, or an empty one on its plane.
func newLevel(w *workspace.Workspace, t starter.Template, empty *blank) error {
	level, err := t.New()
	if err == nil && empty != nil {
		level, err = empty.level(level.Settings())
	}
	if err == nil {
		w.Add(level)
	}
	return err
}

func (b blank) level(like *document.Settings) (*document.Level, error) {
	settings := document.NewSettings(document.NewID())
	settings.Plane, settings.Screen = like.Plane, like.Screen
	tiled := !b.size.Eq(image.Point{})
	if tiled {
		settings.Grid, settings.Screen = b.grid, edit.ScreenFor(like, b.grid.Cell)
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
