package ui

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// tabMenu is that of a level's tab, which it brings to the front.
func (s *shell) tabMenu(d *workspace.Doc) []kit.Item {
	s.work.Activate(d)
	docs := slices.Clone(s.work.Docs())
	i := slices.Index(docs, d)
	closing := func(title string, list []*workspace.Doc) kit.Item {
		return kit.Item{Title: title, Disabled: len(list) == 0, Run: func() { s.closeEach(list) }}
	}
	return slices.Concat(s.actions.Items("file.save", "file.save-as", "", "file.close"), []kit.Item{
		closing("Close Others", slices.Concat(docs[:i], docs[i+1:])), closing("Close Those to the Right", docs[i+1:]),
		closing("Close All", docs), {},
	}, s.fileItems(d.Source))
}

// closeEach closes levels one after another, until the user cancels.
func (s *shell) closeEach(docs []*workspace.Doc) {
	if len(docs) > 0 {
		s.close(docs[0], func() { s.closeEach(docs[1:]) })
	}
}

// fileItems returns what any file's menu offers. They are disabled for no file.
func (s *shell) fileItems(file string) []kit.Item {
	return []kit.Item{
		kit.CopyItem("Copy Path", file),
		{Title: "Open Its Folder", Icon: themes.IconFolder, Disabled: file == "", Run: func() {
			s.work.Log.Report(s.app.OpenURL(&url.URL{
				Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Dir(file)), "/"),
			}))
		}},
	}
}

func (s *shell) recentMenu(c kit.Click) {
	if c.Index < 0 {
		return
	}
	file := s.prefs.Recent[c.Index].File
	s.kit.Menu(c.At, slices.Concat([]kit.Item{
		{Title: "Open", Icon: themes.IconOpen, Run: func() { s.openAll([]string{file}) }},
	}, s.fileItems(file), []kit.Item{{}, {
		Title: "Remove from the List", Run: func() {
			s.prefs.Forget(file)
			s.work.Log.Report(s.prefs.Save())
			s.work.Touch(workspace.Tabs)
		},
	}}))
}

// viewMenu offers what can be done with the selection, or at the place that was clicked.
func (s *shell) viewMenu(at fyne.Position) {
	if !s.work.HasDoc() {
		return
	}
	d := s.doc()
	items := s.actions.Items("edit.paste", "edit.paste-in-place", "", "edit.select-all", "edit.show-all", "view.frame-all")
	switch pointer, over := d.Pointer(); {
	case s.hasObjects():
		items = s.actions.Items("edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete", "",
			"edit.rename", "edit.group", "edit.ungroup", "edit.move-to-layer", "prefab.save", "", "edit.hide", "edit.isolate",
			"edit.lock", "view.frame")
		more := s.actions.Items("edit.open-group", "prefab.edit", "brush.subtract", "brush.hollow", "edit.own", "brush.disown")
		more = slices.DeleteFunc(more, func(item kit.Item) bool { return item.Disabled })
		if len(more) > 0 {
			items = slices.Concat(items, []kit.Item{{}}, more)
		}
		if over && s.hasBrushes() {
			items = append(items, s.addEntityItem(pointer))
		}
	case d.Selection.Any():
		items = s.actions.Items("edit.cut", "edit.copy", "edit.paste", "edit.delete", "", "edit.invert", "edit.select-none", "",
			"level.crop", "prefab.save", "brush.from-tiles", "view.frame")
	case over:
		items = slices.Concat([]kit.Item{s.addEntityItem(pointer), {}}, items)
	}
	s.kit.Menu(at, items)
}

// addEntityItem asks for a class, and places it as a click of the entity tool would.
func (s *shell) addEntityItem(at tool.Pointer) kit.Item {
	d := s.doc()
	place := func(class *document.Class) { s.work.Log.Report(entitytool.PlaceAt(d.Controller, class.Name, at)) }
	return kit.Item{Title: "Add Entity Here…", Icon: themes.IconEntity, Run: func() {
		s.kit.Pick("Type a class", browser.ClassItems(d.Level(), place))
	}}
}

func (p *problemsPanel) menu(c kit.Click) {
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
	p.shell.kit.Menu(c.At, append(items, kit.CopyItem("Copy All", all.String())))
}

func (p *logPanel) menu(c kit.Click) {
	s := p.shell
	var line string
	var all strings.Builder
	for i, m := range s.work.Log.Lines() {
		all.WriteString(m.Text + "\n")
		if i == c.Index {
			line = m.Text
		}
	}
	s.kit.Menu(c.At, append([]kit.Item{
		kit.CopyItem("Copy", line), kit.CopyItem("Copy All", all.String()),
		{Title: "Clear", Icon: themes.IconDelete, Disabled: len(s.work.Log.Lines()) == 0, Run: s.work.Log.Clear},
	}, s.actions.Items("", "command.run", "command.stop")...))
}

func (s *shell) historyMenu(c kit.Click) {
	h := s.doc().History
	jump := func(title string, to int) kit.Item {
		return kit.Item{Title: title, Disabled: to < 0 || to == h.Position(), Run: func() { h.Jump(to) }}
	}
	saved := h.Len()
	for saved >= 0 && (!h.SavedAt(saved) || s.doc().Source == "") {
		saved--
	}
	s.kit.Menu(c.At, append([]kit.Item{
		jump("Go to This Step", c.Index), jump("Go to the Saved State", saved), jump("Go to the Last Step", h.Len()), {},
	}, s.actions.Items("edit.undo", "edit.redo")...))
}
