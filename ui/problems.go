package ui

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/review/check"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/workspace"
)

// problemsPanel lists what is wrong with the level in front.
type problemsPanel struct {
	shell *shell
	all   []check.Problem
	list  *kit.List
	// errors and warnings count those of all; chosen is the last that was clicked.
	errors, warnings int
	chosen           check.Problem
	// conflicted says which open levels had merge conflicts when they were last listed.
	conflicted map[*workspace.Doc]bool
}

func newProblemsPanel(s *shell) *problemsPanel {
	p := &problemsPanel{shell: s, conflicted: map[*workspace.Doc]bool{}}
	p.list = s.kit.List(func() int { return len(p.all) }, p.line)
	p.list.Empty = func() string {
		if s.work.HasDoc() && s.doc().Checking() {
			return "Checking the level…"
		}
		return "Nothing is wrong with this level."
	}
	p.list.OnMenu = p.menu
	p.list.OnClick = func(c kit.Click) { p.show(p.all[c.Index]) }
	s.work.Listen(session.Steps|session.Resources|session.Objects|workspace.Tabs|workspace.Faults, func(changed session.Aspect) {
		d := s.work.Doc()
		if d != nil && d.Busy() {
			return // the end of the gesture is a change too
		}
		p.all = nil
		if d != nil {
			if changed&workspace.Tabs != 0 {
				d.CheckFiles()
			}
			if !d.Checking() {
				p.all = d.Problems()
			}
		}
		p.errors, p.warnings = check.Count(p.all, check.Error), check.Count(p.all, check.Warning)
		p.list.Update()
		if d == nil || !d.Checking() {
			p.announceConflicts(d)
		}
	})
	return p
}

// announceConflicts opens the list when a level comes with merge conflicts, or gains its first.
func (p *problemsPanel) announceConflicts(d *workspace.Doc) {
	has := slices.ContainsFunc(p.all, func(problem check.Problem) bool { return problem.Rule == check.Conflict })
	if has && !p.conflicted[d] {
		p.shell.log.open("Problems")
	}
	p.conflicted[d] = has
	maps.DeleteFunc(p.conflicted, func(d *workspace.Doc, _ bool) bool { return !slices.Contains(p.shell.work.Docs(), d) })
}

func (p *problemsPanel) line(i int) kit.Line {
	problem := p.all[i]
	line := severityLine([...]messages.Severity{messages.Failure, messages.Warning, messages.Info}[problem.Severity], "")
	line.Text = problem.Message
	if problem.Object.IsZero() || problem.Rule == check.MissingAsset {
		line.Text = kit.Sentence(line.Text)
	}
	line.Selected = problem.Object == p.chosen.Object && problem.Message == p.chosen.Message
	for _, fix := range []check.Fix{problem.Fix, problem.Other} {
		if fix.Title != "" {
			line.Toggles = append(line.Toggles, kit.Toggle{Text: fix.Title, Run: func() { p.mend(fix) }})
		}
	}
	return line
}

// show selects and frames what a problem is about.
func (p *problemsPanel) show(problem check.Problem) {
	s := p.shell
	d := s.doc()
	p.chosen = problem
	switch o := d.Level().Object(problem.Object).(type) {
	case *document.Layer:
		d.SetLayer(o.ID)
		if len(problem.Cells) > 0 {
			p.showCells(o, problem.Cells)
		}
	case *document.Entity, *document.Brush, *document.Patch, *document.Group:
		d.Use(objecttool.Select)
		d.Selection.Set(problem.Object)
		s.area.Frame(d.Selection.Bounds())
	}
	p.list.Update()
}

// showCells selects cells of the active layer and frames them, even if it is locked.
func (p *problemsPanel) showCells(layer *document.Layer, ranges []image.Rectangle) {
	d, region := p.shell.doc(), new(edit.Region)
	for _, r := range ranges {
		for i := range r.Dx() * r.Dy() {
			region.Add(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
		}
	}
	d.Selection.SetRegion(region)
	place := d.Level().Placement(layer)
	lo, hi := layer.Grid.Extent(region.Bounds())
	p.shell.area.Frame(document.EmptyBox().Add(place.ToWorld(lo)).Add(place.ToWorld(hi)))
}

func (p *problemsPanel) mend(fix check.Fix) {
	s := p.shell
	if fix.Run != nil {
		fix.Run()
		return
	}
	if fix.Tileset != "" {
		err := s.work.Tilesets.Edit(fix.Tileset, fix.Step, fix.Apply)
		s.work.Log.Report(err)
		if err == nil {
			s.work.Log.Infof("%s is changed, and is saved with the level; Undo for it is in the tileset editor",
				fix.Tileset.Base())
		}
		return
	}
	if fix.Apply != nil {
		s.work.Edit(cmp.Or(fix.Step, fix.Title), fix.Apply)
		return
	}
	spec := kit.FileSpec{Title: "Locate " + fix.Locate.Base(), Verb: "Use", Chosen: func(file string) error {
		return s.work.Locate(s.doc(), fix.Locate, document.PathOf(file))
	}}
	if extension := path.Ext(fix.Locate.Base()); extension != "" {
		spec.Extensions = []string{extension}
	}
	s.kit.ChooseFile(spec)
}

// counter returns the part of the status bar that counts the problems and opens their list.
func (p *problemsPanel) counter(spec kit.ButtonSpec) fyne.CanvasObject {
	count := func(icon themes.Icon, n *int, noun string, color fyne.ThemeColorName) fyne.CanvasObject {
		spec.Icon = icon
		spec.Tip = noun + " ({view.log})"
		spec.Title = func() string { return fmt.Sprint(*n) }
		spec.Ink = func() fyne.ThemeColorName {
			if *n == 0 {
				return kit.Muted
			}
			return color
		}
		return p.shell.kit.Button(spec)
	}
	return kit.Row(0, count(themes.IconError, &p.errors, "Errors", kit.Alarm),
		count(themes.IconWarning, &p.warnings, "Warnings", kit.Caution))
}
