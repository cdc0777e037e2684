package outliner

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// leastFolded is how many plain brushes make a row of their own.
const leastFolded = 4

// splitBrushes parts the children of a layer or a group into the brushes that are folded together, which
// have no name, and all the others. A search folds nothing, and nor does a parent that holds only brushes
// and so is such a fold already, unless it is a layer.
func (p *Panel) splitBrushes(parent document.ID) (others, brushes []document.ID) {
	level := p.level()
	children := edit.Outline(level, parent)
	if p.query != "" || len(children) < leastFolded || p.work.Doc().Tables.Brushes.Len() < leastFolded {
		return children, nil
	}
	for _, id := range children {
		if b := level.Brush(id); b != nil && b.Name == "" {
			brushes = append(brushes, id)
		} else {
			others = append(others, id)
		}
	}
	if len(brushes) < leastFolded || len(others) == 0 && level.Layer(parent) == nil {
		return children, nil
	}
	return others, brushes
}

// addBrushRows adds the row that stands for the plain brushes of a parent, and if that is unfolded, a row for each.
func (p *Panel) addBrushRows(parent document.ID, brushes []document.ID, depth int) {
	if len(brushes) == 0 {
		return
	}
	id := parent.Derive("plain brushes")
	p.rows = append(p.rows, row{id: id, depth: depth, brushes: brushes})
	if p.open[p.work.Doc()][id] {
		for _, brush := range slices.Backward(brushes) {
			p.rows = append(p.rows, row{id: brush, depth: depth + 1})
		}
	}
}

// rowOf returns the row of an object, or the one that it is folded into, or -1.
func (p *Panel) rowOf(id document.ID) int {
	if i := p.index(id); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.rows, func(r row) bool { return slices.Contains(r.brushes, id) })
}

// brushesLine stays folded when one of its brushes is selected in a view, and lights up in its place.
func (p *Panel) brushesLine(r row) kit.Line {
	line := kit.Line{
		Text: fmt.Sprint(len(r.brushes), " brushes"), Icon: themes.IconBrush, Depth: r.depth,
		Folder: true, Open: p.open[p.work.Doc()][r.id], Tip: "The brushes here that have no name",
	}
	line.Selected = !line.Open && len(p.selected) > 0 && slices.ContainsFunc(r.brushes, func(id document.ID) bool { return p.selected[id] })
	return line
}
