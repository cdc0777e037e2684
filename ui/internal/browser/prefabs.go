package browser

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/project/thumbnail"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

const previewSide = 128

// PrefabsPanel describes the panel of prefabs.
var PrefabsPanel = app.Panel{ID: string(tool.PrefabsPanel), Title: "Prefabs", Side: app.LowerRight, New: newPrefabs}

// Prefabs is the panel of the prefabs that can be placed.
type Prefabs struct {
	app.Content

	work       *workspace.Workspace
	files      *files.Dialogs
	query      string
	all, found []document.Path
	// chosen are those that were picked by hand, from anywhere.
	chosen   []document.Path
	previews prefabPreviews
	grid     *kit.Grid
	bar      *fyne.Container
}

func newPrefabs(e *app.Env) app.View {
	k := e.Kit
	w := e.Work
	actions := e.Actions
	p := &Prefabs{work: w, files: e.Files, previews: prefabPreviews{}}
	p.grid = k.Grid(fyne.NewSize(88, 92), func() int { return len(p.found) }, p.thumb)
	p.grid.Empty = func() string {
		if len(p.all) > 0 {
			return "No prefab has that name."
		}
		return "Select objects or cells, and save them as a prefab with the + button. The prefabs in the project's folder are listed here."
	}
	p.grid.OnClick = func(c kit.Click) {
		if file := p.found[c.Index]; c.Double {
			if d := w.Doc(); d != nil { // or the first click would leave it placing the prefab
				d.Use(objecttool.Select)
			}
			p.files.Open(file.File())
		} else {
			w.Log.Report(w.Prefabs.Choose(w.Doc(), file))
		}
	}
	p.grid.OnMenu = func(c kit.Click) {
		k.Menu(c.At, append(p.menu(c), actions.Items("prefab.save", "prefab.place", "prefab.reload")...))
	}
	save := actions.Button("prefab.save")
	save.Icon = themes.IconAdd
	p.bar = kit.Row(2, kit.Grow(k.Search("Search prefabs", kit.Bind(&p.query, p.filter))),
		k.Button(save), k.Button(actions.Button("prefab.place")), k.Button(actions.Button("prefab.reload")))
	p.Object = kit.Column(0, kit.Pad(4, 3, p.bar), kit.Grow(p.grid.Object()))
	p.OnShow = p.rescan
	w.Listen(workspace.Tabs|workspace.Art, func(session.Aspect) { p.rescan() })
	w.Listen(session.Tooling|session.Selected, func(session.Aspect) {
		p.bar.Refresh()
		p.grid.Update()
	})
	return p
}

// Offer adds a prefab to the list, wherever it is.
func (p *Prefabs) Offer(file document.Path) {
	p.chosen = append(p.chosen, file)
	p.rescan()
}

// rescan looks for prefabs anew, if the panel is showing.
func (p *Prefabs) rescan() {
	d := p.work.Doc()
	if d == nil || !p.Object.Visible() {
		return
	}
	folder, list := d.Folder(), slices.Clone(p.chosen)
	for _, g := range d.Level().Instances() {
		list = append(list, g.Instance.Prefab)
	}
	p.work.Jobs.Run("Looking for prefabs", func() func() {
		if folder != "" {
			list = append(list, workspace.FindPrefabs(folder)...)
		}
		slices.Sort(list)
		return func() {
			p.all = slices.Compact(list)
			clear(p.previews)
			p.filter()
		}
	})
}

func (p *Prefabs) filter() {
	p.found = slices.DeleteFunc(slices.Clone(p.all), func(file document.Path) bool { return !kit.Matches(prefab.Title(file), p.query) })
	p.grid.Update()
}

func (p *Prefabs) thumb(i int) kit.Thumb {
	file, d := p.found[i], p.work.Doc()
	t := kit.Thumb{Text: prefab.Title(file), Tip: file.File() + "\nClick to place it, double-click to edit it"}
	if d == nil {
		return t
	}
	picture, err := p.previews.of(p.work, file)
	if err != nil {
		return kit.Thumb{Text: t.Text + " (?)", Tip: err.Error()}
	}
	active := entitytool.Prefab.Get(d.Controller)
	t.Picture, t.Selected = picture, d.Active() == entitytool.PlacePrefab && active != nil && active.File == file
	return t
}

// prefabPreviews keeps the pictures of prefabs.
type prefabPreviews map[*prefab.Prefab]image.Image

// of returns the picture of a prefab, with the art of the level in front.
func (p prefabPreviews) of(w *workspace.Workspace, file document.Path) (image.Image, error) {
	content, err := w.Prefabs.LastGood(file)
	if err != nil {
		return nil, err
	}
	if p[content] == nil {
		p[content] = thumbnail.Level(content.Level, w.Doc().Level(), w.Assets, image.Pt(previewSide, previewSide))
	}
	return p[content], nil
}
