// Package outliner is the tree of a level's layers and objects, front first.
package outliner

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// Descriptor describes the outliner.
var Descriptor = app.Panel{ID: "outliner", Title: "Outliner", Side: app.UpperLeft, New: newPanel}

// Panel is the outliner.
type Panel struct {
	app.Content

	work     *workspace.Workspace
	list     *kit.List
	query    string
	rows     []row
	selected map[document.ID]bool
	// open holds the rows that the user has folded or unfolded, by level.
	open map[*workspace.Doc]map[document.ID]bool
	// anchor is the row that a Shift-click selects from.
	anchor   document.ID
	pictures tilepick.Pictures
}

type row struct {
	id    document.ID
	depth int
	// brushes, if there are any, are those that the row folds together. Its id is then that of no object.
	brushes []document.ID
}

func newPanel(e *app.Env) app.View {
	k := e.Kit
	w := e.Work
	actions := e.Actions
	p := &Panel{work: w, open: map[*workspace.Doc]map[document.ID]bool{}}
	p.list = k.List(func() int { return len(p.rows) }, p.line)
	p.list.Tree = true
	p.list.Empty = func() string {
		if p.query != "" {
			return "Nothing has that name or class."
		}
		return "No layers yet. Add one with + below."
	}
	p.list.OnClick = p.click
	p.list.OnFold = p.fold
	p.list.CanDrop = p.canDrop
	p.list.OnDrop = p.drop
	p.list.OnMenu = func(c kit.Click) { k.Menu(c.At, p.menu(c, actions)) }
	button := func(id string) fyne.CanvasObject { return k.Button(actions.Explained(id)) }
	// These two act on the selection, or else on the active layer.
	either := func(icon themes.Icon, tip, objects, layer string) fyne.CanvasObject {
		id := func() string {
			if w.HasDoc() && len(w.Doc().Selection.IDs()) > 0 {
				return objects
			}
			return layer
		}
		return k.Button(kit.ButtonSpec{
			Icon: icon, Tip: tip,
			Enabled: func() bool { return actions.Get(id()).Available() },
			Run:     func() { actions.Run(id()) },
		})
	}
	tools := kit.Row(0, button("layer.add"), button("layer.raise"), button("layer.lower"),
		either(themes.IconDuplicate, "Duplicate the selection, or the layer", "edit.duplicate", "layer.duplicate"), kit.Spacer(),
		either(themes.IconDelete, "Delete the selection, or the layer", "edit.delete", "layer.delete"))
	search := k.Search("Search", kit.Bind(&p.query, p.rebuild))
	p.Object = kit.Column(0, kit.Pad(4, 3, search), kit.Grow(p.list.Object()), kit.Pad(3, 2, tools))
	w.Listen(session.Outline|session.Selected, func(changed session.Aspect) {
		if changed&workspace.Switched != 0 {
			p.query = ""
			search.Reload()
		}
		p.refresh(changed)
		tools.Refresh()
	})
	w.Listen(session.Steps, func(session.Aspect) { p.list.Update() }) // a brush may have another material
	return p
}

func (p *Panel) level() *document.Level { return p.work.Doc().Level() }

func (p *Panel) refresh(changed session.Aspect) {
	d := p.work.Doc()
	maps.DeleteFunc(p.open, func(d *workspace.Doc, _ map[document.ID]bool) bool { return !slices.Contains(p.work.Docs(), d) })
	if d == nil {
		p.rows = nil
		return
	}
	if p.open[d] == nil {
		p.open[d] = map[document.ID]bool{}
	}
	before, unfolded := p.selected, false
	p.selected = make(map[document.ID]bool, len(d.Selection.IDs()))
	for _, id := range d.Selection.IDs() {
		p.selected[id] = true
	}
	target := p.Target()
	show := changed&session.Selected != 0 && !before[target]
	if show {
		for o := range p.level().Ancestry(target) {
			if o.Head().ID != target && !p.isOpen(o) {
				p.open[d][o.Head().ID], unfolded = true, true
			}
		}
	}
	if unfolded || changed&session.Outline != 0 {
		p.rebuild()
	} else {
		p.list.Update()
	}
	if i := p.rowOf(target); show && i >= 0 {
		p.list.Reveal(i)
	}
}

// Target returns what commands on one row act on: the object last selected, or
// else the active layer.
func (p *Panel) Target() document.ID {
	d := p.work.Doc()
	if n := len(d.Selection.IDs()); n > 0 {
		return d.Selection.IDs()[n-1]
	}
	if l := d.Layer(); l != nil {
		return l.ID
	}
	return document.ID{}
}

func (p *Panel) index(id document.ID) int {
	return slices.IndexFunc(p.rows, func(r row) bool { return r.id == id })
}

// isOpen has folders open, and the rest folded, until the user says otherwise.
func (p *Panel) isOpen(o document.Object) bool {
	if open, chosen := p.open[p.work.Doc()][o.Head().ID]; chosen {
		return open
	}
	layer, ok := o.(*document.Layer)
	return ok && layer.Kind == document.FolderLayer
}

func (p *Panel) rebuild() {
	p.rows = p.rows[:0]
	if p.work.HasDoc() {
		p.addRows(document.ID{}, 0)
	}
	p.list.Update()
}

// addRows lists the children of a parent. A search lists what matches, under its parents.
func (p *Panel) addRows(parent document.ID, depth int) {
	children, brushes := p.splitBrushes(parent)
	p.addBrushRows(parent, brushes, depth)
	for _, id := range slices.Backward(children) {
		n := len(p.rows)
		p.rows = append(p.rows, row{id: id, depth: depth})
		if p.query == "" && !p.level().HasChildren(id) { // looking it up is most of the time for a long list
			continue
		}
		o := p.level().Object(id)
		if p.query != "" || p.isOpen(o) {
			p.addRows(id, depth+1)
		}
		if p.query != "" && len(p.rows) == n+1 && !kit.Matches(p.title(o)+" "+p.classOf(o)+" "+tiledID(o), p.query) {
			p.rows = p.rows[:n]
		}
	}
}

// title tells apart entities that have nothing but a picture, and pickups and brushes that have no name.
func (p *Panel) title(o document.Object) string {
	if b, ok := o.(*document.Brush); ok && b.Name == "" && b.Solid.Faces()[0].Material != "" {
		return workspace.MaterialName(b.Solid.Faces()[0].Material)
	}
	if e, ok := o.(*document.Entity); ok && e.Name == "" && e.Class == "" {
		picture := e.Sprite.Image
		if set := p.level().Tileset(e.Sprite.Tile.Sheet()); set != nil {
			picture, _ = set.Art(e.Sprite.Tile.Tile())
		}
		if picture != "" {
			return workspace.MaterialName(picture)
		}
	}
	if item := p.itemOf(o); item != "" {
		return item
	}
	return session.Title(o)
}

func (p *Panel) classOf(o document.Object) string {
	if e, ok := o.(*document.Entity); ok {
		return p.level().Effective(e).Class
	} else if _, ok := o.(*document.Brush); ok {
		return "brush"
	}
	return ""
}

func tiledID(o document.Object) string {
	if e, ok := o.(*document.Entity); ok {
		return foreign.TiledID(e.Extra)
	}
	return ""
}

// Icon returns the icon of an object's kind.
func Icon(o document.Object) themes.Icon {
	switch o := o.(type) {
	case *document.Layer:
		if o.Rules != nil {
			return themes.IconRules
		}
		return LayerIcon(o.Kind)
	case *document.Entity:
		return themes.IconEntity
	case *document.Group:
		return themes.IconGroup
	case *document.Settings:
		return themes.IconLevel
	case *document.Patch:
		return themes.IconPatch
	case *document.Brush, *document.Catalog, *document.Class, *document.Palette, *document.RuleSet, *document.Sheet, *document.Stamp:
		// Of these, the outliner lists only brushes.
	}
	return themes.IconBrush
}

// LayerIcon returns the icon of a kind of layer.
func LayerIcon(kind document.LayerKind) themes.Icon {
	return [...]themes.Icon{
		document.ObjectLayer: themes.IconObjectLayer, document.TileLayer: themes.IconTileLayer, document.ValueLayer: themes.IconValueLayer,
		document.ImageLayer: themes.IconImageLayer, document.FolderLayer: themes.IconFolder, document.TerrainLayer: themes.IconTerrainLayer,
	}[kind]
}

func (p *Panel) line(i int) kit.Line {
	d, id := p.work.Doc(), p.rows[i].id
	if d != nil && p.rows[i].brushes != nil {
		return p.brushesLine(p.rows[i])
	}
	if d == nil || d.Level().Object(id) == nil {
		return kit.Line{} // the rows are rebuilt later in this frame
	}
	o := d.Level().Object(id)
	n, active := o.Head(), d.Layer() != nil && d.Layer().ID == id
	line := kit.Line{
		Text: p.title(o), Detail: tiledID(o), Icon: Icon(o), Picture: p.picture(id), Depth: p.rows[i].depth,
		Folder: d.Level().HasChildren(id), Open: p.query != "" || p.isOpen(o),
		Active: active, Selected: p.selected[id] || active && len(p.selected) == 0,
	}
	if n.Name != "" && p.classOf(o) != "" {
		line.Tip = n.Name + " (" + p.classOf(o) + ")"
	}
	if b, ok := o.(*document.Brush); ok && n.Name == "" {
		size := b.Solid.Bounds().Size()
		line.Tip = "A brush of " + kit.FormatNumber(size[0]) + " × " + kit.FormatNumber(size[1]) + " × " + kit.FormatNumber(size[2])
	}
	if d.Level().Hidden(id) {
		line.Color = kit.Faint
	}
	lock := kit.Toggle{Icon: themes.IconUnlock, Tip: "Lock", OnlyOnHover: true, Run: func() { p.SetLocked([]document.ID{id}, !n.Locked) }}
	if n.Locked {
		lock.Icon = themes.IconLock
		lock.Tip = "Unlock"
		lock.OnlyOnHover = false
	}
	eye := kit.Toggle{Icon: themes.IconEye, Tip: "Hide", Dimmed: true, Run: func() { p.SetHidden([]document.ID{id}, !n.Hidden) }}
	if n.Hidden {
		eye.Icon = themes.IconEyeOff
		eye.Tip = "Show"
		eye.Dimmed = false
	}
	line.Toggles = []kit.Toggle{lock, eye}
	if l, ok := o.(*document.Layer); ok && l.MapImage != "" {
		link := kit.Toggle{Icon: themes.IconLink, Tip: "Linked to " + l.MapImage.Base(), Run: func() { d.SetLayer(id) }}
		line.Toggles = slices.Insert(line.Toggles, 1, link)
	}
	return line
}

// SetHidden hides or shows objects, as one step.
func (p *Panel) SetHidden(ids []document.ID, hidden bool) {
	p.work.Log.Report(command.SetHidden(p.work.Doc().Session, ids, hidden))
}

// SetLocked locks or unlocks objects, as one step.
func (p *Panel) SetLocked(ids []document.ID, locked bool) {
	p.work.Log.Report(command.SetLocked(p.work.Doc().Session, ids, locked))
}

func (p *Panel) change(verb string, ids []document.ID, change func(*document.Node)) {
	p.work.Edit(verb+" "+p.work.Doc().Describe(ids), func(tx *undo.Tx) {
		for _, id := range ids {
			edit.Change(tx, id, func(o document.Object) { change(o.Head()) })
		}
	})
}

// Rename lets the user type a name on the row of the target.
func (p *Panel) Rename() {
	p.work.Flush()
	d, id := p.work.Doc(), p.Target()
	if i := p.rowOf(id); i >= 0 && p.rows[i].id != id {
		p.fold(i)
	}
	if i := p.index(id); i >= 0 {
		name := d.Level().Object(id).Head().Name
		p.list.Rename(i, kit.Bind(&name, func() {
			if p.work.Doc() == d && d.Level().Object(id) != nil {
				p.change("Rename", []document.ID{id}, func(n *document.Node) { n.Name = name })
			}
		}))
	}
}

func (p *Panel) fold(i int) {
	p.open[p.work.Doc()][p.rows[i].id] = !p.line(i).Open
	p.rebuild()
}

func (p *Panel) click(c kit.Click) {
	d, id := p.work.Doc(), p.rows[c.Index].id
	from := p.index(p.anchor)
	switch {
	case p.rows[c.Index].brushes != nil:
		p.fold(c.Index)
		return
	case d.Level().Layer(id) != nil:
		d.SetLayer(id)
	case c.Range && from >= 0:
		var ids []document.ID
		for _, r := range p.rows[min(from, c.Index) : max(from, c.Index)+1] {
			if d.Level().Layer(r.id) == nil && r.brushes == nil {
				ids = append(ids, r.id)
			}
		}
		d.Selection.Set(ids...)
		return
	case c.Add && p.selected[id]:
		d.Selection.Set(slices.DeleteFunc(slices.Clone(d.Selection.IDs()), func(x document.ID) bool { return x == id })...)
	case c.Add:
		d.Selection.Set(append(slices.Clone(d.Selection.IDs()), id)...)
	default:
		d.Selection.Set(id)
	}
	p.anchor = id
	if c.Double && !c.Add {
		p.Rename()
	}
}

// dragged returns what moves with a row: the whole selection if it is part of it.
func (p *Panel) dragged(from int) []document.ID {
	if id := p.rows[from].id; !p.selected[id] {
		return []document.ID{id}
	}
	return edit.InDrawingOrder(p.level(), p.work.Doc().Selection.IDs())
}

// destination turns a drop into a parent and the sibling to go after. Rows run
// front first, so above a row is after it.
func (p *Panel) destination(to kit.Drop) (parent, after document.ID) {
	id := p.rows[to.Index].id
	if to.Side == 0 {
		if children := p.level().Children(id); len(children) > 0 {
			after = children[len(children)-1]
		}
		return id, after
	}
	parent = p.level().Object(id).Head().Parent
	if siblings := p.level().Children(parent); to.Side < 0 {
		after = id
	} else if i := slices.Index(siblings, id); i > 0 {
		after = siblings[i-1]
	}
	return parent, after
}

func (p *Panel) canDrop(from int, to kit.Drop) bool {
	if p.rows[from].brushes != nil || p.rows[to.Index].brushes != nil {
		return false
	}
	parent, _ := p.destination(to)
	return !slices.ContainsFunc(p.dragged(from), func(id document.ID) bool { return !p.level().CanHold(parent, p.level().Object(id)) })
}

func (p *Panel) drop(from int, to kit.Drop) {
	ids := p.dragged(from)
	parent, after := p.destination(to)
	p.work.Edit("Reorder "+p.work.Doc().Describe(ids), func(tx *undo.Tx) { edit.Place(tx, ids, parent, after) })
}
