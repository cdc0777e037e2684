package browser

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// autotiles is the strip of a tileset's autotiles.
type autotiles struct {
	object  fyne.CanvasObject
	work    *workspace.Workspace
	grid    *kit.Grid
	set     *document.Tileset
	key     document.SheetKey
	choices []session.AutotileChoice
	thumbs  []kit.Thumb
	// panel is the size of the whole panel, of which the strip takes a third at most.
	panel fyne.Size
}

func newAutotiles(k *kit.Kit, w *workspace.Workspace, actions *action.Registry) *autotiles {
	const columnWidth, rowHeight = 110, 24
	t := &autotiles{work: w}
	t.grid = k.Grid(fyne.NewSize(columnWidth, rowHeight), func() int { return len(t.choices) }, func(i int) kit.Thumb {
		thumb := t.thumbs[i]
		if d := w.Doc(); d != nil {
			thumb.Selected = d.Stamp.Autotile() == t.choices[i] && (d.Stamp.FillsAutotile() || d.Active() == tiletool.Autotile)
		}
		return thumb
	})
	t.grid.OnClick = func(c kit.Click) { tiletool.ChooseAutotile(w.Doc().Controller, t.choices[c.Index]) }
	t.grid.OnMenu = func(c kit.Click) { k.Menu(c.At, actions.Items("tool.terrain", "tileset.edit")) }
	list := t.grid.Object()
	t.object = kit.Painted(func() fyne.Size {
		columns := max(int((t.panel.Width-4)/columnWidth), 1)
		most := float32(max(int(t.panel.Height/3/rowHeight)-1, 1)) + 0.5 // half a row shows that there are more
		return fyne.NewSize(0, 20+rowHeight*min(float32((len(t.choices)+columns-1)/columns), most))
	}, func(p *kit.Pen, r kit.Rect) {
		p.Text(r.CutTop(20).Inset(6, 0), "Autotile", kit.Style{Color: kit.Muted})
		p.Child(r.Inset(2, 0), list)
	})
	return t
}

func (t *autotiles) show(key document.SheetKey) {
	level := t.work.Doc().Level()
	if set := level.Tileset(key); set != t.set || key != t.key {
		t.set = set
		t.key = key
		t.choices = nil
		t.thumbs = nil
		if set != nil {
			t.list(level)
		}
	}
	kit.Show(t.object, len(t.choices) > 0)
	t.grid.Update()
}

func (t *autotiles) list(level *document.Level) {
	uses := map[string]int{}
	for _, set := range t.set.Terrains {
		for _, which := range set.Terrains {
			uses[which.Name]++
		}
	}
	for i, set := range t.set.Terrains {
		for n, which := range set.Terrains {
			choice := session.AutotileChoice{Sheet: t.key, Set: i, Autotile: uint8(n + 1)}
			thumb := kit.Thumb{Text: which.Name, Tip: fmt.Sprintf("%s, of %s ({tool.terrain})", which.Name, set.Name)}
			if uses[which.Name] > 1 {
				thumb.Text += " by " + strings.ToLower(set.Name)
			}
			if icon := (autotile.Brush{Level: level, Sheet: t.key, Set: i, Autotile: choice.Autotile}).Icon(); !icon.Empty() {
				thumb.Picture = asset.TilePicture(t.work.Assets, level, icon)
			}
			t.choices, t.thumbs = append(t.choices, choice), append(t.thumbs, thumb)
		}
	}
}

// newValues returns the list of the active value layer's named values.
func newValues(k *kit.Kit, w *workspace.Workspace) fyne.CanvasObject {
	var values []document.NamedValue
	list := k.List(func() int { return len(values) }, func(i int) kit.Line {
		line := kit.Line{Text: values[i].Name, Detail: fmt.Sprint(values[i].Value), Swatch: values[i].Color}
		if d := w.Doc(); d != nil {
			stamp := d.Stamp.Pattern()
			line.Selected = len(stamp.Cells) == 1 && stamp.Cells[0].Cell == document.ValueCell(values[i].Value)
		}
		return line
	})
	list.Empty = func() string { return "This layer has no named values yet. Add some in the inspector." }
	list.OnClick = func(c kit.Click) {
		tool.PaintWith(w.Doc().Controller, edit.Single(document.ValueCell(values[c.Index].Value)))
	}
	list.OnMenu = func(c kit.Click) {
		if c.Index >= 0 {
			k.Menu(c.At, []kit.Item{
				{Title: "Paint", Run: func() { list.OnClick(c) }}, selectingCells(w.Doc(), document.ValueCell(values[c.Index].Value)),
			})
		}
	}
	w.Listen(session.Resources|session.Tooling|session.Selected, func(session.Aspect) {
		values = nil
		if w.HasDoc() && w.Doc().Layer() != nil {
			values = w.Doc().Layer().Values
		}
		list.Update()
	})
	return kit.Column(0, kit.Pad(6, 0, kit.Text("Pick a value to paint", kit.Style{Color: kit.Muted})), kit.Grow(list.Object()))
}
