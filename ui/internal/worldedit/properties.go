package worldedit

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// PropertiesPanel describes the panel with the properties of the selected room and of its world.
var PropertiesPanel = app.Panel{ID: "world", Title: "World", Side: app.UpperRight, Serves: isRoom, New: newProperties}

type properties struct {
	menu
	form *kit.Form
	// shape sums up what decides which rows there are.
	shape string
}

func newProperties(e *app.Env) app.View {
	p := &properties{menu: menu{e}, form: e.Kit.Form()}
	e.Work.Listen(workspace.Tabs|workspace.Faults, func(session.Aspect) { p.update() })
	return &app.Content{Object: p.form.Scrolling()}
}

func (p *properties) update() {
	var shape string
	if wd := p.world(); wd != nil {
		shape = fmt.Sprint(wd.Traits(), wd.World().Layout, p.hasRoom(), p.selected().Fixed, wd.Fault(p.selected().ID),
			p.sharesFile(), fieldsShape(p.fields()))
	}
	if shape != p.shape {
		p.shape = shape
		p.form.Clear()
		if p.hasRoom() {
			p.roomRows()
		}
		if p.inWorld() {
			p.worldRows()
		}
		p.form.Rescroll(false)
	}
	p.form.Update()
}

// bind connects a control to the world in front and its selected room. Without one it shows the zero value.
func bind[T any](p *properties, get func(*workspace.World, world.Room) T, set func(*workspace.World, world.Room, T) error) kit.Binding[T] {
	return kit.Accessors(func() (value T) {
		if wd := p.world(); wd != nil {
			return get(wd, p.selected())
		}
		return value
	}, func(value T) {
		if wd := p.world(); wd != nil {
			p.Work.Log.Report(set(wd, p.selected(), value))
			p.form.Update()
		}
	})
}

// pair appends a row for the two halves of a point.
func (p *properties) pair(label, prefixes string, limits kit.Range, point kit.Binding[image.Point]) *kit.Form {
	half := func(of func(*image.Point) *int) kit.Binding[float64] {
		return kit.Float(kit.Accessors(func() int {
			value, _ := point.Get()
			return *of(&value)
		}, func(n int) {
			value, _ := point.Get()
			*of(&value) = n
			point.Set(value)
		}))
	}
	return p.form.Numbers(label, prefixes, limits,
		half(func(p *image.Point) *int { return &p.X }), half(func(p *image.Point) *int { return &p.Y }))
}

// cellOf returns the size of a room's cells, which is one unit while it is not loaded.
func cellOf(wd *workspace.World, room world.Room) image.Point {
	if d := wd.Loaded(room.ID); d != nil {
		return d.Level().Settings().Grid.Cell
	}
	return image.Pt(1, 1)
}

func (p *properties) roomRows() {
	f, traits, room := p.form, p.world().Traits(), p.selected()
	fault := p.world().Fault(room.ID)
	f.Heading("Room", p.Actions.Button("world.duplicate"), p.Actions.Button("world.delete"))
	f.Text("Name", bind(p, func(_ *workspace.World, r world.Room) string { return r.Name },
		func(wd *workspace.World, r world.Room, name string) error { return wd.Rename(r.ID, name) }))
	if !p.world().World().Layout.Linear() {
		p.pair("Place", "X Y", kit.Range{Min: -world.MaxCoordinate, Max: world.MaxCoordinate, Whole: true},
			bind(p, func(_ *workspace.World, r world.Room) image.Point { return r.Rect.Min },
				func(wd *workspace.World, r world.Room, to image.Point) error { return wd.Move(r.ID, to) })).
			Help("Of its top left corner in the world, in units")
	}
	if fault == nil {
		p.pair("Cells", "W H", kit.Range{Min: 1, Max: workspace.MaxBoundedSide, Whole: true}, bind(p, cellsOf, setCells)).
			Help("Its size. Tiles outside it are erased")
	}
	if traits.Depths {
		f.Number("Depth", kit.Float(bind(p, func(_ *workspace.World, r world.Room) int { return r.Depth },
			func(wd *workspace.World, r world.Room, depth int) error { return wd.SetDepth(r.ID, depth) })),
			kit.Range{Min: -world.MaxDepth, Max: world.MaxDepth, Whole: true}).
			Help("Rooms at different depths may lie over each other, as the storeys of a house do")
	}
	if traits.Play {
		f.Check("Start here", bind(p, isStart, func(wd *workspace.World, r world.Room, _ bool) error { return wd.SetStart(r.ID) }))
	}
	f.Value("File", func() string {
		if !p.hasRoom() {
			return ""
		}
		return p.selected().File.RelativeTo(p.world().File.Dir())
	})
	if room.Fixed {
		f.Note("A pattern of the world places this room by the name of its file.")
	}
	if fault != nil {
		f.Note(kit.Sentence(fault.Error()))
	}
	if p.sharesFile() {
		f.Note("Another room has the same file. Choose this room's own.")
	}
	if (fault != nil || p.sharesFile()) && traits.OwnFiles && !room.Fixed {
		f.Row("", p.Kit.Button(kit.ButtonSpec{Text: "Locate…", Icon: themes.IconFolder, Look: kit.Raised, Run: p.askLocation}))
	}
}

// sharesFile reports whether the selected room cannot be edited because another one is being edited in its file.
func (p *properties) sharesFile() bool {
	wd, room := p.world(), p.selected()
	return wd.Traits().OwnFiles && wd.Loaded(room.ID) == nil && slices.ContainsFunc(wd.World().Rooms, func(other world.Room) bool {
		return other.File == room.File && wd.Loaded(other.ID) != nil
	})
}

func cellsOf(wd *workspace.World, r world.Room) image.Point {
	cell := cellOf(wd, r)
	return image.Pt(r.Rect.Dx()/cell.X, r.Rect.Dy()/cell.Y)
}

func setCells(wd *workspace.World, r world.Room, cells image.Point) error {
	cell := cellOf(wd, r)
	return wd.Resize(r.ID, image.Rect(0, 0, cells.X*cell.X, cells.Y*cell.Y).Add(r.Rect.Min))
}

func (p *properties) askLocation() {
	wd, room := p.world(), p.selected()
	p.askLevel("Locate "+room.File.Base(), "Use", func(file document.Path, _ *document.Level) error { return wd.Relocate(room.ID, file) })
}

func (p *properties) worldRows() {
	f, traits := p.form, p.world().Traits()
	f.Heading("World")
	if traits.Fields {
		f.Text("Title", bind(p, func(wd *workspace.World, _ world.Room) string { return wd.World().Name },
			func(wd *workspace.World, _ world.Room, name string) error { return wd.SetName(name) })).
			Help("The name of the exported game. Without one, it is named after the world's file")
	}
	f.Value("Rooms", func() string {
		if !p.inWorld() {
			return ""
		}
		return fmt.Sprint(len(p.world().World().Rooms))
	})
	if traits.Layouts {
		f.Choice("Layout", kit.Index(bind(p, func(wd *workspace.World, _ world.Room) world.Layout { return wd.World().Layout },
			func(wd *workspace.World, _ world.Room, layout world.Layout) error { return wd.SetLayout(layout) })), layoutTitles...).
			Help("Free: anywhere. Grid: on large squares. Row and Column: one after another")
	}
	if p.world().World().Layout == world.Grid {
		p.pair("Squares", "W H", kit.Range{Min: 1, Max: world.MaxCoordinate, Whole: true},
			bind(p, func(wd *workspace.World, _ world.Room) image.Point { return wd.World().Cell },
				func(wd *workspace.World, _ world.Room, size image.Point) error { return wd.SetCell(size) })).
			Help("The size of a square of the world's grid, in units")
	}
	if traits.Play {
		f.Choice("Camera", kit.Index(bind(p, func(wd *workspace.World, _ world.Room) world.Camera { return wd.World().Camera },
			func(wd *workspace.World, _ world.Room, camera world.Camera) error { return wd.SetCamera(camera) })),
			"Held to each room", "Follows freely").Help("What the game's camera does at the edge of a room")
	}
	if traits.Fields {
		p.fieldRows()
	}
}
