package menus

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// TabItems returns the context menu of a level's tab, which it brings to the front.
func TabItems(e *app.Env, d *workspace.Doc) []kit.Item {
	e.Work.Activate(d)
	docs := e.Work.Tabs()
	i := slices.Index(docs, d)
	closing := func(title string, list []*workspace.Doc) kit.Item {
		return kit.Item{Title: title, Disabled: len(list) == 0, Run: func() { e.Files.CloseEach(list) }}
	}
	return slices.Concat(e.Actions.Items("file.save", "file.save-as", "", "file.close"), []kit.Item{
		closing("Close Others", slices.Concat(docs[:i], docs[i+1:])), closing("Close Those to the Right", docs[i+1:]),
		closing("Close All", docs), {},
	}, e.Files.PathItems(d.TabFile()))
}

// ShowViewMenu opens the context menu of the views. It offers
// what can be done with the selection, or at the place that was clicked.
func ShowViewMenu(e *app.Env, at fyne.Position) {
	if !e.Work.HasDoc() {
		return
	}
	d := e.Doc()
	items := e.Actions.Items("edit.paste", "edit.paste-in-place", "", "edit.select-all", "edit.show-all", "view.frame-all")
	switch pointer, over := d.Pointer(); {
	case e.HasObjects():
		items = e.Actions.Items("edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete", "",
			"edit.rename", "edit.group", "edit.ungroup", "edit.move-to-layer", "prefab.save", "", "edit.hide", "edit.isolate",
			"edit.lock", "view.frame")
		more := e.Actions.Items("edit.open-group", "linked.duplicate", "linked.select", "linked.separate",
			"prefab.edit", "template.save", "template.edit", "template.detach",
			"brush.subtract", "brush.hollow", "edit.own", "brush.disown")
		more = slices.DeleteFunc(more, func(item kit.Item) bool { return item.Disabled })
		if len(more) > 0 {
			items = slices.Concat(items, []kit.Item{{}}, more)
		}
		if over && e.HasBrushes() {
			items = append(items, addEntityItem(e, pointer))
		}
	case d.Selection.Any():
		items = e.Actions.Items("edit.cut", "edit.copy", "edit.paste", "edit.delete", "", "edit.invert", "edit.select-none", "",
			"level.crop", "prefab.save", "brush.from-tiles", "view.frame")
	case over:
		items = slices.Concat([]kit.Item{addEntityItem(e, pointer), {}}, items)
	}
	e.Kit.Menu(at, items)
}

// addEntityItem asks for a class, and places it as a click of the entity tool would.
func addEntityItem(e *app.Env, at tool.Pointer) kit.Item {
	d := e.Doc()
	place := func(class *document.Class) { e.Work.Log.Report(entitytool.PlaceAt(d.Controller, class.Name, at)) }
	return kit.Item{Title: "Add Entity Here…", Icon: themes.IconEntity, Run: func() {
		unsuited := func(item kit.Item) bool { return !entitytool.Suits(d.Session, d.Level().Class(item.Title)) }
		e.Kit.Pick("Type a class", slices.DeleteFunc(browser.ClassItems(d.Level(), place), unsuited))
	}}
}
