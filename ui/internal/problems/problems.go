// Package problems is the panel that lists what is wrong with the level in front, and applies the fixes.
package problems

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/review/check"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/console"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/workspace"
)

// ID is that of the panel.
const ID = "problems"

// Descriptor describes the Problems panel.
var Descriptor = app.Panel{ID: ID, Title: "Problems", Side: app.Bottom, New: newPanel}

// Panel is the list of problems.
type Panel struct {
	app.Content
	// sources give further problems of the level in front, which its checker does not find.
	sources map[string]func() []check.Problem

	env  *app.Env
	all  []check.Problem
	list *kit.List
	// errors and warnings count those of all; chosen is the last that was clicked.
	errors, warnings int
	chosen           check.Problem
	// conflicted says which open levels had merge conflicts when they were last listed.
	conflicted map[*workspace.Doc]bool
}

func newPanel(e *app.Env) app.View {
	p := &Panel{env: e, sources: map[string]func() []check.Problem{}, conflicted: map[*workspace.Doc]bool{}}
	p.list = p.env.Kit.List(func() int { return len(p.all) }, p.line)
	p.list.Empty = func() string {
		if p.env.Work.HasDoc() && p.env.Doc().Checking() {
			return "Checking the level…"
		}
		return "Nothing is wrong with this level."
	}
	p.Object = p.list.Object()
	p.list.OnMenu = p.menu
	p.list.OnClick = func(c kit.Click) { p.show(p.all[c.Index]) }
	p.env.Work.Listen(session.Steps|session.Resources|session.Objects|workspace.Tabs|workspace.Faults, func(changed session.Aspect) {
		d := p.env.Work.Doc()
		if d != nil && d.Busy() {
			return // the end of the gesture is a change too
		}
		p.all = nil
		if d != nil {
			if changed&workspace.Tabs != 0 {
				d.CheckFiles()
			}
			if !d.Checking() {
				p.all = p.withMore(d.Problems())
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

// SetSource has the list include what a feature finds. It replaces the source of that name.
func (p *Panel) SetSource(name string, source func() []check.Problem) { p.sources[name] = source }

func (p *Panel) withMore(all []check.Problem) []check.Problem {
	if len(p.sources) == 0 {
		return all
	}
	for _, name := range slices.Sorted(maps.Keys(p.sources)) {
		all = slices.Concat(all, p.sources[name]())
	}
	slices.SortStableFunc(all, func(a, b check.Problem) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}

func (p *Panel) menu(c kit.Click) {
	var items []kit.Item
	if c.Index >= 0 {
		problem := p.all[c.Index]
		items = []kit.Item{{Title: "Show", Icon: themes.IconFrame, Disabled: problem.Object.IsZero(), Run: func() { p.show(problem) }}}
		for _, fix := range p.line(c.Index).Toggles {
			items = append(items, kit.Item{Title: fix.Text, Run: fix.Run})
		}
		items = append(items, kit.Item{}, kit.CopyItem("Copy", problem.Message))
	}
	var all strings.Builder
	for _, problem := range p.all {
		all.WriteString(problem.Message + "\n")
	}
	p.env.Kit.Menu(c.At, append(items, kit.CopyItem("Copy All", all.String())))
}

// All lists the problems that are shown.
func (p *Panel) All() []check.Problem { return p.all }

// announceConflicts opens the list when a level comes with merge conflicts, or gains its first.
func (p *Panel) announceConflicts(d *workspace.Doc) {
	has := slices.ContainsFunc(p.all, func(problem check.Problem) bool { return problem.Rule == check.Conflict })
	if has && !p.conflicted[d] {
		p.env.Panels.Show(ID)
	}
	p.conflicted[d] = has
	maps.DeleteFunc(p.conflicted, func(d *workspace.Doc, _ bool) bool { return !slices.Contains(p.env.Work.Docs(), d) })
}

func (p *Panel) line(i int) kit.Line {
	problem := p.all[i]
	line := console.Line([...]messages.Severity{messages.Failure, messages.Warning, messages.Info}[problem.Severity], "")
	line.Text = problem.Message
	if problem.Object.IsZero() || problem.Rule == check.MissingAsset {
		line.Text = kit.Sentence(line.Text)
	}
	line.Selected = problem.Object == p.chosen.Object && problem.Message == p.chosen.Message
	for _, fix := range []check.Fix{problem.Fix, problem.Other} {
		if fix.Title != "" {
			line.Toggles = append(line.Toggles, kit.Toggle{Text: fix.Title, Run: func() { p.applyFix(fix) }})
		}
	}
	return line
}

// show selects and frames what a problem is about.
func (p *Panel) show(problem check.Problem) {
	d := p.env.Doc()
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
		p.env.Views.Frame(d.Selection.Bounds())
	case *document.Catalog, *document.Class, *document.Palette, *document.RuleSet,
		*document.Settings, *document.Sheet, *document.Stamp:
		// These have no place in the views.
	}
	p.list.Update()
}

// showCells selects cells of the active layer and frames them, even if it is locked.
func (p *Panel) showCells(layer *document.Layer, ranges []image.Rectangle) {
	d, region := p.env.Doc(), new(edit.Region)
	for _, r := range ranges {
		for i := range r.Dx() * r.Dy() {
			region.Add(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
		}
	}
	d.Selection.SetRegion(region)
	place := d.Level().Placement(layer)
	lo, hi := layer.Grid.Extent(region.Bounds())
	p.env.Views.Frame(document.EmptyBox().Add(place.ToWorld(lo)).Add(place.ToWorld(hi)))
}

func (p *Panel) applyFix(fix check.Fix) {
	if fix.Run != nil {
		fix.Run()
		return
	}
	if fix.Tileset != "" {
		err := p.env.Work.Tilesets.Edit(fix.Tileset, fix.Step, fix.Apply)
		p.env.Work.Log.Report(err)
		if err == nil {
			p.env.Work.Log.Infof("%s is changed, and is saved with the level; Undo for it is in the tileset editor",
				fix.Tileset.Base())
		}
		return
	}
	if fix.Apply != nil {
		p.env.Work.Edit(cmp.Or(fix.Step, fix.Title), fix.Apply)
		return
	}
	spec := kit.FileSpec{Title: "Locate " + fix.Locate.Base(), Verb: "Use", Chosen: func(file string) error {
		return p.env.Work.Locate(p.env.Doc(), fix.Locate, document.PathOf(file))
	}}
	if extension := path.Ext(fix.Locate.Base()); extension != "" {
		spec.Extensions = []string{extension}
	}
	p.env.Kit.ChooseFile(spec)
}

// Counter returns the part of the status bar that counts the problems and opens their list.
func (p *Panel) Counter(spec kit.ButtonSpec) fyne.CanvasObject {
	count := func(icon themes.Icon, n *int, noun string, color fyne.ThemeColorName) fyne.CanvasObject {
		spec.Icon = icon
		spec.Tip = noun + " ({view.log})"
		spec.Title = func() string { return fmt.Sprint(*n) }
		spec.Foreground = func() fyne.ThemeColorName {
			if *n == 0 {
				return kit.Muted
			}
			return color
		}
		return p.env.Kit.Button(spec)
	}
	return kit.Row(0, count(themes.IconError, &p.errors, "Errors", kit.ErrorColor),
		count(themes.IconWarning, &p.warnings, "Warnings", kit.WarningColor))
}
