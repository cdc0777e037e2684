package browser

import (
	"fmt"
	"image"
	"io/fs"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/builtin"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/scattertool"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// ModelsPanel describes the panel of the models that can be placed as props, and of all that can be scattered.
var ModelsPanel = app.Panel{
	ID: string(tool.ModelsPanel), Title: "Models", Side: app.LowerRight, New: newModels,
	Serves: func(d *workspace.Doc) bool { return !d.Flat() },
}

var modelExtensions = []string{".obj", ".gltf", ".glb"}

type models struct {
	app.Content

	kit   *kit.Kit
	work  *workspace.Workspace
	files *files.Dialogs
	query string
	// offered are those that were picked by hand, from anywhere, and inFolder those beside the level.
	offered, inFolder, found []document.Path
	pictures                 ClassPictures
	previews                 prefabPreviews
	grid                     *kit.Grid
	bar                      *fyne.Container
	// brush has the options of the Scatter tool that its bar has no room for.
	brush    *kit.Form
	brushBox fyne.CanvasObject
	whole    *fyne.Container
}

func newModels(e *app.Env) app.View {
	k := e.Kit
	p := &models{kit: k, work: e.Work, files: e.Files, previews: prefabPreviews{}}
	p.grid = k.Grid(fyne.NewSize(66, 74), func() int { return len(p.found) }, p.thumb)
	p.grid.Empty = func() string { return "No model has that name. Search for another, or add a file with the + button." }
	p.grid.OnClick = func(c kit.Click) { p.work.Log.Report(p.choose(p.found[c.Index], c.Add || c.Range)) }
	p.grid.OnMenu = p.menu
	p.bar = kit.Row(2, kit.Grow(k.Search("Search models", kit.Bind(&p.query, p.filter))),
		k.Button(kit.ButtonSpec{
			Icon: themes.IconScatter, Tip: "Scatter what you choose here with a brush, instead of placing one at a time",
			On: p.scattering, Run: p.switchTool,
		}),
		k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a model, a picture or a prefab from anywhere", Run: p.askForFile}))
	p.brush = brushForm(k, p.work)
	p.brushBox = kit.Pad(7, 3, p.brush.Object)
	p.brushBox.Hide()
	p.whole = kit.Column(0, kit.Pad(4, 3, p.bar), kit.Grow(p.grid.Object()), p.brushBox)
	p.Object, p.OnShow = p.whole, p.rescan
	p.work.Listen(workspace.Tabs|workspace.Art, func(session.Aspect) { p.rescan() })
	p.work.Listen(session.Tooling|session.Selected|session.Resources, func(session.Aspect) { p.filter() })
	return p
}

func (p *models) scattering() bool {
	return p.work.HasDoc() && p.work.Doc().Active() == scattertool.Scatter
}

func (p *models) switchTool() {
	d := p.work.Doc()
	if p.scattering() {
		d.UseDefault(document.ObjectLayer)
		return
	}
	if file := entitytool.PropFile(d.Controller); file != "" {
		scattertool.Choose(d.Controller, file, false)
	}
	d.Use(scattertool.Scatter)
}

// choose gives a file to the Scatter tool if that is active, and otherwise gets ready to place it.
func (p *models) choose(file document.Path, add bool) error {
	d := p.work.Doc()
	kind, err := scatter.NewKind(file, p.work.Assets.Model)
	switch {
	case err != nil:
		return err
	case p.scattering():
		scattertool.Choose(d.Controller, file, add)
	case kind.Type == document.ScatterPrefab:
		return p.work.Prefabs.Choose(d, file)
	default:
		entitytool.ChooseProp(d.Controller, kind)
	}
	return nil
}

func (p *models) menu(c kit.Click) {
	if c.Index < 0 {
		return
	}
	file, d := p.found[c.Index], p.work.Doc()
	use := func(t *tool.Descriptor, add bool) func() {
		return func() {
			d.Use(t)
			p.work.Log.Report(p.choose(file, add))
		}
	}
	mix := "Add to What Is Scattered"
	if slices.Contains(scattertool.Chosen(d.Controller), file) {
		mix = "Remove from What Is Scattered"
	}
	items := []kit.Item{
		{Title: "Place One", Run: use(entitytool.Place, false)},
		{Title: "Scatter Only This", Run: use(scattertool.Scatter, false)},
		{Title: mix, Run: use(scattertool.Scatter, true)},
	}
	if !file.Builtin() {
		items = slices.Concat(items, []kit.Item{{}}, p.files.PathItems(file.File()))
	}
	p.kit.Menu(c.At, items)
}

func (p *models) askForFile() {
	p.kit.ChooseFile(kit.FileSpec{
		Title: "Add a model, a picture or a prefab", Verb: "Add",
		Extensions: slices.Concat(modelExtensions, workspace.ImageExtensions(), []string{prefab.Extension}),
		Chosen: func(name string) error {
			file := document.PathOf(name)
			_, err := p.picture(file)
			if err == nil {
				err = p.choose(file, false)
			}
			if err == nil {
				p.offered = append(p.offered, file)
				p.filter()
			}
			return err
		},
	})
}

// rescan looks for models and prefabs anew, if the panel is showing.
func (p *models) rescan() {
	d := p.work.Doc()
	if d == nil || !p.Object.Visible() {
		return
	}
	folder := d.Folder()
	p.filter()
	p.work.Jobs.Run("Looking for models", func() func() {
		var list []document.Path
		if folder != "" {
			list = files.Find([]document.Path{folder}, append(slices.Clip(modelExtensions), prefab.Extension)...)
		}
		return func() {
			p.inFolder = list
			clear(p.previews)
			p.filter()
		}
	})
}

func builtinModels() (list []document.Path) {
	names, _ := fs.Glob(builtin.FS, "models/*") // the pattern is sound
	for _, name := range names {
		list = append(list, document.Path(document.BuiltinPrefix+name))
	}
	return list
}

// filter lists the user's own files, and then the built-in ones. Prefabs have a panel of their own, and are listed only to be scattered.
func (p *models) filter() {
	p.found = nil
	if d := p.work.Doc(); d != nil && p.Object.Visible() {
		all := slices.Concat(p.offered, p.inFolder)
		for _, l := range scatter.Layers(d.Level()) {
			for _, kind := range l.Scatter {
				all = append(all, kind.File)
			}
		}
		seen, builtins := map[document.Path]bool{}, builtinModels()
		for _, file := range append(slices.DeleteFunc(all, func(f document.Path) bool { return slices.Contains(builtins, f) }), builtins...) {
			file = scatter.OwnCopy(d.Level(), file)
			if !seen[file] && kit.Matches(scatter.Title(file), p.query) && (p.scattering() || !prefab.IsFile(file.File())) {
				p.found = append(p.found, file)
			}
			seen[file] = true
		}
	}
	if p.brushBox.Visible() != p.scattering() {
		kit.Show(p.brushBox, p.scattering())
		p.whole.Refresh()
	}
	p.brush.Update()
	p.bar.Refresh()
	p.grid.Update()
}

func (p *models) picture(file document.Path) (image.Image, error) {
	switch {
	case prefab.IsFile(file.File()):
		return p.previews.of(p.work, file)
	case classes.IsModel(file):
		return p.pictures.ofModel(p.work, file)
	}
	m, err := p.work.Assets.Image(file)
	if err != nil {
		return nil, err
	}
	if m.Animation != nil {
		return m.RGBA.SubImage(m.Frame(0)), nil
	}
	return m.RGBA, nil
}

func (p *models) thumb(i int) kit.Thumb {
	file, d := p.found[i], p.work.Doc()
	t := kit.Thumb{Text: scatter.Title(file), Tip: file.File()}
	if d == nil {
		return t
	}
	picture, err := p.picture(file)
	if err != nil {
		return kit.Thumb{Text: t.Text + " (?)", Tip: err.Error()}
	}
	if file.Builtin() {
		t.Tip = t.Text + ", built in"
	}
	if classes.IsModel(file) {
		model, _ := p.work.Assets.Model(file) // it has been read for its picture
		t.Tip += fmt.Sprintf("\n%.1f m high", model.Bounds.Max[2]/scatter.Meter)
	}
	t.Picture = picture
	if p.scattering() {
		t.Selected = slices.Contains(scattertool.Chosen(d.Controller), file)
		t.Tip += "\nClick to scatter it, Ctrl+click to mix it with others"
	} else {
		t.Selected = entitytool.PropFile(d.Controller) == file
		t.Tip += "\nClick to place it as a prop"
	}
	return t
}
