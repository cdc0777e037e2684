package browser

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// Commands adds Replace Material to the Brushes menu.
func Commands(e *app.Env) {
	e.Actions.Add("Brushes", func() bool { return e.Work.HasDoc() && e.In3D() }, action.Action{
		ID: "brush.replace-material", Title: "Replace Material…",
		Run: action.NoError(func() {
			d := e.Doc()
			from := d.Options().Material
			if faces := d.Selection.TargetFaces(); len(faces) > 0 {
				from = faces[0].In(d.Level()).Material
			}
			askToReplace(e, from)
		}),
	}).Needs(app.Needs3D)
}

// projectReplacer is the Project panel, whose package stands on this one.
type projectReplacer interface {
	app.View
	ReplaceMaterial(from, to document.Path) error
}

// scope is where a material is replaced.
type scope uint8

const (
	inSelection scope = iota
	inLevel
	inProject
)

// replaceDialog asks which material to replace, with which, and where.
type replaceDialog struct {
	env      *app.Env
	doc      *workspace.Doc
	offered  []material
	from, to document.Path
	scope    scope
	wearers  command.Wearers
	form     *kit.Form
}

// askToReplace lists the materials on a worker, and then opens the dialog.
func askToReplace(e *app.Env, from document.Path) {
	d := e.Doc()
	level := d.Level().Snapshot()
	var folders []document.Path
	if d.Project != nil {
		folders = d.Project.AssetFolders
	}
	e.Work.Jobs.Run("Looking for materials", func() func() {
		offered := listMaterials(e.Work.Assets, level, folders)
		return func() {
			if e.Doc() == d {
				r := &replaceDialog{env: e, doc: d, offered: offered, from: from, to: d.Options().Material, scope: inLevel}
				r.open()
			}
		}
	})
}

func (r *replaceDialog) open() {
	k := r.env.Kit
	if len(r.doc.Selection.IDs()) > 0 || len(r.doc.Selection.Faces()) > 1 {
		r.scope = inSelection
	}
	r.form = k.Form()
	r.form.LabelWidth = 70
	r.form.Row("Replace", r.chooser(&r.from, "The material to replace", true))
	r.form.Row("With", r.chooser(&r.to, "The material to put in its place", false))
	r.form.Choice("In", kit.Index(kit.Bind(&r.scope, r.update)), "The selection", "This level", "All levels of the project")
	r.form.Add(kit.Sized(0, 2*kit.RowHeight, kit.Note(r.summary, kit.Style{Color: kit.Muted})))
	r.update()
	k.Dialog(kit.DialogSpec{
		Title: "Replace a material", Body: r.form.Object, Size: fyne.NewSize(420, 0),
		Answers: []kit.Answer{kit.Cancel(), {Title: "Replace", Run: r.replace}},
	})
}

// chooser returns a button that shows a material and offers the others, if wanted with those that the level wears first.
func (r *replaceDialog) chooser(chosen *document.Path, prompt string, usedFirst bool) fyne.CanvasObject {
	return r.env.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Tip: prompt,
		Title:   func() string { return workspace.MaterialName(*chosen) },
		Picture: func() image.Image { return r.picture(*chosen) },
		Run: func() {
			var first, rest []kit.Item
			for _, m := range r.offered {
				item := kit.Item{Title: workspace.MaterialName(m.path), Detail: m.source, Run: func() {
					*chosen = m.path
					r.update()
				}}
				if m.used && usedFirst {
					item.Detail = "used here"
					first = append(first, item)
				} else {
					rest = append(rest, item)
				}
			}
			r.env.Kit.Pick(prompt, slices.Concat(first, rest))
		},
	})
}

func (r *replaceDialog) picture(material document.Path) image.Image {
	if picture, err := r.env.Work.MaterialImage(r.doc, material); err == nil {
		return picture.RGBA
	}
	return missingPicture
}

func (r *replaceDialog) update() {
	r.wearers = command.FindWearers(r.doc.Session, r.from, r.scope == inSelection)
	r.form.Update()
}

func (r *replaceDialog) summary() string {
	switch w := r.wearers; {
	case r.from == r.to:
		return "Choose the material to put in its place."
	case r.scope == inProject:
		return "You will see which files change, before any is written."
	case w.Locked > 0:
		return fmt.Sprintf("This changes %s, and leaves %s on locked objects.", countFaces(w.Count), countFaces(w.Locked))
	default:
		return fmt.Sprintf("This changes %s. The alignment stays.", countFaces(w.Count))
	}
}

func countFaces(n int) string {
	if n == 1 {
		return "1 face"
	}
	return fmt.Sprint(n, " faces")
}

func (r *replaceDialog) replace() error {
	if r.scope == inProject {
		return app.FindPanel[projectReplacer](r.env).ReplaceMaterial(r.from, r.to)
	}
	r.update()
	if err := command.ReplaceMaterial(r.doc.Session, r.wearers, r.to); err != nil {
		return err
	}
	from, to := workspace.MaterialName(r.from), workspace.MaterialName(r.to)
	r.env.Work.Log.Infof("Replaced %s with %s on %s", from, to, countFaces(r.wearers.Count))
	return nil
}
