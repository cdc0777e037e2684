package browser

import (
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/io/assets"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// MaterialsPanel describes the panel of the materials in a level's WAD files and folders.
var MaterialsPanel = app.Panel{
	ID: string(tool.MaterialsPanel), Title: "Materials", Side: app.LowerRight, Enlarges: true, New: newMaterials,
	Serves: func(d *workspace.Doc) bool { return !d.Flat() },
}

// material is one thing that brushes can wear.
type material struct {
	path document.Path
	// source is the folder or WAD file that offers it.
	source string
	used   bool
}

type materials struct {
	env        *app.Env
	kit        *kit.Kit
	work       *workspace.Workspace
	grid       *kit.Grid
	object     fyne.CanvasObject
	query      string
	usedOnly   bool
	all, found []material
	libraries  []document.Path // those that all was listed from
	scans      int
}

func newMaterials(e *app.Env) app.View {
	k, w := e.Kit, e.Work
	m := &materials{env: e, kit: k, work: w}
	m.grid = k.Grid(fyne.NewSize(76, 88), func() int { return len(m.found) }, m.thumb)
	m.grid.Empty = func() string {
		if m.usedOnly && m.query == "" {
			return "No brush wears a material yet. Turn Used off to see all there are."
		}
		return "No material matches. Add a WAD file or a folder of images with the folder button."
	}
	m.grid.OnMenu = func(c kit.Click) { k.Menu(c.At, m.itemMenu(c)) }
	m.grid.OnClick = func(c kit.Click) { w.Log.Report(command.UseMaterial(w.Doc().Session, m.found[c.Index].path)) }
	search := k.Search("Search materials", kit.Bind(&m.query, m.filter))
	m.object = kit.Column(0, kit.Pad(4, 3, kit.Row(2,
		kit.Grow(search),
		k.Button(kit.ButtonSpec{
			Text: "Used", Tip: "Show only the materials that this level uses",
			On: func() bool { return m.usedOnly },
			Run: func() {
				m.usedOnly = !m.usedOnly
				m.rescan()
			},
		}),
		k.Button(kit.ButtonSpec{Icon: themes.IconFolder, Tip: "WAD files and folders", Menu: m.menu}),
	)), kit.Grow(m.grid.Object()))
	w.Listen(workspace.Tabs|session.Resources|session.Tooling, func(changed session.Aspect) {
		if changed&workspace.Switched != 0 {
			m.query = ""
			search.Reload()
		}
		if d := w.Doc(); d != nil && (changed&(workspace.Tabs|workspace.Art) != 0 ||
			!slices.Equal(m.libraries, d.Level().Settings().Libraries)) {
			m.rescan()
		}
		m.grid.Update()
	})
	return &app.Content{Object: m.object, OnShow: m.rescan}
}

func (m *materials) thumb(i int) kit.Thumb {
	d, item := m.work.Doc(), m.found[i]
	thumb := kit.Thumb{Text: workspace.MaterialName(item.path)}
	if d == nil {
		return thumb
	}
	thumb.Selected = d.Options().Material == item.path
	if picture, err := m.work.MaterialImage(d, item.path); err != nil {
		thumb.Picture, thumb.Tip = missingPicture, kit.Sentence(err.Error())
	} else {
		size := picture.RGBA.Rect.Size()
		thumb.Picture = picture.RGBA
		thumb.Tip = thumb.Text + "\n" + kit.FormatNumber(float64(size.X)) + " × " + kit.FormatNumber(float64(size.Y)) + "   " + item.source
	}
	return thumb
}

var missingPicture = asset.Placeholder(image.Pt(32, 32))

func (m *materials) filter() {
	m.found = slices.DeleteFunc(slices.Clone(m.all), func(x material) bool {
		return m.usedOnly && !x.used || !kit.Matches(workspace.MaterialName(x.path)+" "+x.source, m.query)
	})
	m.grid.Update()
}

func (m *materials) rescan() {
	d := m.work.Doc()
	if d == nil || !m.object.Visible() {
		return
	}
	m.scans++
	scan, level := m.scans, d.Level().Snapshot()
	var folders []document.Path
	m.libraries = level.Settings().Libraries
	if d.Project != nil {
		folders = d.Project.AssetFolders
	}
	m.work.Jobs.Run("Looking for materials", func() func() {
		list := listMaterials(m.work.Assets, level, folders)
		return func() {
			if scan == m.scans {
				m.all = list
				m.filter()
			}
		}
	})
}

func (m *materials) menu() []kit.Item {
	d := m.work.Doc()
	libraries := d.Level().Settings().Libraries
	add := func(title string, mode kit.FileMode, extensions ...string) func() {
		return func() {
			m.kit.ChooseFile(kit.FileSpec{Title: title, Verb: "Add", Mode: mode, Extensions: extensions, Chosen: func(file string) error {
				path := document.PathOf(file)
				if list, faults := m.work.Assets.Materials([]document.Path{path}); len(list) == 0 && len(faults) > 0 {
					return faults[0]
				}
				return addLibrary(m.kit, d, path)
			}})
		}
	}
	items := []kit.Item{
		{Title: "Add a WAD File…", Icon: themes.IconAdd, Run: add("WAD file", kit.OpenFile, ".wad")},
		{Title: "Add a Folder of Images…", Icon: themes.IconAdd, Run: add("Folder of images", kit.OpenFolder)},
	}
	if len(d.MissingLibraries()) > 0 {
		items = append(items, kit.Item{
			Title: "Locate Missing WAD Files…", Icon: themes.IconWarning,
			Run: func() { files.LocateLibraries(m.kit, d) },
		})
	}
	for i, library := range libraries {
		if i == 0 {
			items = append(items, kit.Item{})
		}
		items = append(items, kit.Item{Title: "Remove " + library.Base(), Icon: themes.IconRemove, Run: func() {
			m.work.Log.Report(d.SetLibraries("Remove "+library.Base(), slices.Delete(slices.Clone(libraries), i, i+1)))
		}})
	}
	return items
}

// listMaterials lists what a level wears, what its libraries and the project's
// folders offer, and, for a level without libraries, the built-in materials.
func listMaterials(library *assets.Library, level *document.Level, folders []document.Path) []material {
	var list []material
	place, names := map[document.Path]int{}, map[string]bool{}
	add := func(p document.Path, source string, used bool) {
		key := p
		if name, ok := p.Named(); ok {
			key = document.NamedMaterial(strings.ToLower(name))
		}
		if i, seen := place[key]; seen && !used {
			list[i].source = source
		} else if !seen && p != "" {
			place[key] = len(list)
			names[p.Base()] = true
			list = append(list, material{p, source, used})
		}
	}
	for o := range level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Brush:
			for _, f := range o.Solid.Faces() {
				add(f.Material, "", true)
			}
		case *document.Patch:
			add(o.Material, "", true)
		}
	}
	offered, _ := library.Materials(level.Settings().Libraries) // Problems lists the libraries that cannot be read
	for _, o := range offered {
		add(document.NamedMaterial(o.Name), o.Library.Base(), false)
	}
	for _, folder := range folders {
		for _, file := range imagesIn(library, folder) {
			add(file, file.Dir().Base(), false)
		}
	}
	for _, p := range starter.Materials() {
		if !names[p.Base()] && len(offered) == 0 {
			add(p, "built in", false)
		}
	}
	slices.SortStableFunc(list, func(a, b material) int {
		return strings.Compare(strings.ToLower(workspace.MaterialName(a.path)), strings.ToLower(workspace.MaterialName(b.path)))
	})
	return list
}

// imagesIn asks the library, which tells when a folder that it has listed changes.
func imagesIn(library *assets.Library, folder document.Path) (files []document.Path) {
	offered, _ := library.Materials([]document.Path{folder}) // what cannot be read is not offered
	for _, o := range offered {
		if o.Library == folder { // and not a WAD file in it
			files = append(files, o.Path)
		}
	}
	return files
}
