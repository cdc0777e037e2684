package outliner

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
)

// menu returns that of a row, which it first selects unless it is selected.
func (p *Panel) menu(c kit.Click, actions *action.Registry) []kit.Item {
	folding := []kit.Item{
		{Title: "Fold All", Run: func() { p.foldAll(false) }}, {Title: "Unfold All Folders", Run: func() { p.foldAll(true) }},
	}
	if c.Index < 0 {
		return append(actions.Items("layer.add", "edit.paste", ""), folding...)
	}
	if brushes := p.rows[c.Index].brushes; brushes != nil {
		return append([]kit.Item{p.selectingItem("Select These Brushes", brushes), {}}, folding...)
	}
	id := p.rows[c.Index].id
	if !p.selected[id] {
		p.click(kit.Click{Index: c.Index})
	}
	layer := p.level().Layer(id)
	if layer == nil {
		return actions.Items("edit.rename", "edit.duplicate", "edit.delete", "", "edit.cut", "edit.copy", "",
			"edit.group", "edit.ungroup", "edit.move-to-layer", "", "edit.hide", "edit.isolate", "edit.lock", "view.frame")
	}
	return slices.Concat(
		actions.Items("layer.add", "edit.rename", "layer.duplicate", "layer.merge-down", "layer.delete", "", "layer.raise",
			"layer.lower", ""),
		p.layerItems(layer), []kit.Item{{}}, folding)
}

func (p *Panel) layerItems(layer *document.Layer) []kit.Item {
	level := p.level()
	// The others are its siblings and those of its folders, which cover all the rest.
	var others, objects []document.ID
	for _, l := range level.Layers() {
		if !level.Within(layer.ID, l.ID) && (l.Parent.IsZero() || l.Parent != layer.ID && level.Within(layer.ID, l.Parent)) {
			others = append(others, l.ID)
		}
		if level.Within(l.ID, layer.ID) && l.Kind == document.ObjectLayer {
			objects = append(objects, edit.Outline(level, l.ID)...)
		}
	}
	shown := slices.ContainsFunc(others, func(id document.ID) bool { return !level.Hidden(id) })
	unlocked := slices.ContainsFunc(others, func(id document.ID) bool { return !level.Locked(id) })
	return []kit.Item{
		p.selectingItem("Select Its Objects", objects),
		{
			Title: map[bool]string{true: "Hide", false: "Show"}[shown] + " Other Layers", Icon: themes.IconEye,
			Disabled: len(others) == 0, Run: func() { p.SetHidden(others, shown) },
		},
		{
			Title: map[bool]string{true: "Lock", false: "Unlock"}[unlocked] + " Other Layers", Icon: themes.IconLock,
			Disabled: len(others) == 0, Run: func() { p.SetLocked(others, unlocked) },
		},
	}
}

// selectingItem returns the item that selects those of some objects that a click could.
func (p *Panel) selectingItem(title string, ids []document.ID) kit.Item {
	d, level := p.work.Doc(), p.level()
	ids = slices.DeleteFunc(slices.Clone(ids), func(id document.ID) bool { return level.Hidden(id) || level.Locked(id) })
	return kit.Item{Title: title, Icon: themes.IconSelect, Disabled: len(ids) == 0, Run: func() {
		d.Use(objecttool.Select)
		d.Selection.Set(ids...)
	}}
}

// foldAll folds every row, but for the folders if those are to be open.
func (p *Panel) foldAll(foldersOpen bool) {
	open := p.open[p.work.Doc()]
	clear(open)
	for _, l := range p.level().Layers() {
		open[l.ID] = foldersOpen && l.Kind == document.FolderLayer
	}
	p.rebuild()
}
