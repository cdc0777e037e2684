package projectpanel

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/rename"
	"fio-editor/internal/project/search"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// renamer asks what to rename, shows what that would change, and has the open tabs follow.
type renamer struct {
	env     *app.Env
	project *project
	// last is the rename that can be undone, in lastFolder.
	last       *rename.Done
	lastFolder document.Path
}

func builtinClass(name string) *document.Class {
	all := classes.Builtin()
	if i := slices.IndexFunc(all, func(c *document.Class) bool { return c.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// pick offers the items that are made of the project's classes or fields.
func (r *renamer) pick(topic search.Topic, noun string, itemsOf func([]search.Term) []kit.Item) {
	var terms []search.Term
	r.project.outdate()
	r.project.ask(request{facts: true, work: func(c *search.Catalog) { terms = c.Terms(topic) }, done: func() {
		if items := itemsOf(terms); len(items) > 0 {
			r.env.Kit.Pick("The "+noun+" to rename", items)
		} else {
			r.env.Work.Log.Infof("The project has no %s of its own", noun)
		}
	}})
}

func (r *renamer) pickClass() {
	r.pick(search.Class, "class", func(terms []search.Term) (items []kit.Item) {
		for _, t := range terms {
			if builtinClass(t.Class) == nil {
				detail := count(t.Count, "place", "places")
				items = append(items, kit.Item{Title: t.Class, Detail: detail, Run: func() { r.askClass(t.Class) }})
			}
		}
		return items
	})
}

func (r *renamer) pickField() {
	r.pick(search.Field, "field", func(terms []search.Term) (items []kit.Item) {
		terms = slices.DeleteFunc(terms, func(t search.Term) bool {
			_, builtin := builtinClass(t.Class).Def(t.Field)
			return builtin
		})
		add := func(class, field string) {
			detail := "of " + cmp.Or(class, "anything")
			items = append(items, kit.Item{Title: field, Detail: detail, Run: func() { r.askField(class, field) }})
		}
		for i, t := range terms {
			first := i == 0 || terms[i-1].Field != t.Field
			if first && t.Class != "" && i+1 < len(terms) && terms[i+1].Field == t.Field {
				add("", t.Field)
			}
			add(t.Class, t.Field)
		}
		return items
	})
}

func (r *renamer) askClass(name string) {
	r.askName("Rename the class "+name, name, func(to string) rename.Rename { return rename.Class{From: name, To: to} })
}

func (r *renamer) askField(class, name string) {
	r.askName("Rename the field "+name, name, func(to string) rename.Rename { return rename.Field{Class: class, From: name, To: to} })
}

func (r *renamer) askFile(file document.Path) {
	extension := strings.TrimPrefix(file.Base(), rename.Stem(file))
	r.askName("Rename "+file.Base(), rename.Stem(file), func(to string) rename.Rename {
		return rename.File{From: file, Name: strings.TrimSuffix(to, extension)}
	})
}

func (r *renamer) askName(title, name string, renameTo func(string) rename.Rename) {
	folder := contents.FolderOf(r.env.Doc().TabFile())
	r.env.Kit.AskText(title, "Preview", name, func(to string) error {
		change := renameTo(to)
		if err := change.Check(); err != nil {
			return err
		}
		r.env.Kit.Later(func() { r.onceSaved(folder, func() { r.prepare(change, folder) }) })
		return nil
	})
}

// unsaved lists the tabs in a folder that have changes.
func (r *renamer) unsaved(folder document.Path) []*workspace.Doc {
	inside := strings.TrimSuffix(string(folder), "/") + "/"
	return slices.DeleteFunc(r.env.Work.Tabs(), func(d *workspace.Doc) bool {
		return d.TabFile() == "" || !strings.HasPrefix(string(document.PathOf(d.TabFile())), inside) || !r.env.Work.Modified(d)
	})
}

// onceSaved runs next when no tab in a folder has changes, since a rename works on the files.
func (r *renamer) onceSaved(folder document.Path, next func()) {
	tabs := r.unsaved(folder)
	if len(tabs) == 0 {
		next()
		return
	}
	var names []string
	for _, d := range tabs {
		names = append(names, d.TabName())
	}
	r.env.Kit.Ask("Save first?", "This changes the project's files, and there are unsaved changes in "+strings.Join(names, ", ")+".",
		kit.Cancel(), kit.Answer{Title: "Save and Continue", Run: action.NoError(func() { r.env.Files.SaveEach(tabs, next) })})
}

func (r *renamer) prepare(change rename.Rename, folder document.Path) {
	w := r.env.Work
	w.Jobs.RunCancellable("Looking through the project", func(job *jobs.Job) func() {
		var plan *rename.Plan
		err := panics.Catch(func() (err error) {
			plan, err = rename.Prepare(change, folder, w.Formats, job.SetProgress)
			return err
		})
		return func() {
			if err != nil {
				r.env.Kit.Alert("Cannot "+verbOf(change).present+" "+change.String(), errors.New(shortened(err, folder)))
				return
			}
			showPreview(r.env.Kit, plan, folder, func() error { return r.apply(plan, folder) })
		}
	}, func() {})
}

func (r *renamer) apply(plan *rename.Plan, folder document.Path) error {
	if len(r.unsaved(folder)) > 0 || r.env.Work.Jobs.Writes.SavingAny() {
		return errors.New("a level has been edited since the preview; save it, and rename again")
	}
	var done *rename.Done
	r.rewrite(verbOf(plan.Rename).present+" "+plan.Rename.String(), folder, func(backUp func(string)) (err error) {
		done, err = plan.Apply(backUp)
		return err
	}, func() {
		r.last, r.lastFolder = done, folder
		if len(plan.Changes) == 0 {
			r.env.Work.Log.Infof("Renamed %s", plan.Rename)
		} else {
			r.env.Work.Log.Infof("%s %s, and changed %s", verbOf(plan.Rename).past, plan.Rename, count(len(plan.Changes), "file", "files"))
		}
		if move, ok := plan.Rename.(rename.File); ok {
			r.followMove(move)
		}
	})
	return nil
}

func (r *renamer) undo() {
	done := r.last
	if len(r.unsaved(r.lastFolder)) > 0 {
		r.env.Kit.Alert("Cannot undo the rename", errors.New("there are unsaved changes since; undo those first, or rename it back"))
		return
	}
	r.rewrite("undo the rename", r.lastFolder, func(func(string)) error { return done.Undo() }, func() {
		r.last = nil
		r.env.Work.Log.Infof("Undid the %s of %s", verbOf(done.Rename).noun, done.Rename)
		if move, ok := done.Rename.(rename.File); ok {
			r.followMove(move.Inverse())
		}
	})
}

func (r *renamer) rewrite(what string, folder document.Path, write func(backUp func(string)) error, succeeded func()) {
	r.env.Work.RewriteFiles("Renaming", folder, write, func(err error) {
		if err != nil {
			r.env.Kit.Alert("Cannot "+what, errors.New(shortened(err, folder)))
		} else {
			succeeded()
		}
	})
}

// followMove opens anew the tabs that have a renamed file, or whose world has it as a room.
func (r *renamer) followMove(move rename.File) {
	w := r.env.Work
	var front string
	var reopened []string
	var closed []*workspace.Doc
	for _, d := range w.Tabs() {
		file := d.TabFile()
		has := file == move.From.File()
		if has {
			file = move.To().File()
		}
		if d == w.Doc() {
			front = file
		}
		if d.World != nil {
			for _, room := range d.World.World().Rooms {
				has = has || room.File == move.From
			}
		}
		if has && !w.Modified(d) {
			reopened = append(reopened, file)
			closed = append(closed, d)
		}
	}
	for _, d := range closed {
		w.Close(d)
	}
	if len(reopened) > 0 && front != "" {
		reopened = append(reopened, front)
	}
	r.env.Files.Open(reopened...)
}
