package inspector

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// maxCells is the largest selection of cells whose fields are shown.
const maxCells = 1024

// cellRows shows the fields of the selected cells.
type cellRows struct{ *page }

func selectedCells(g *page) { cellRows{g}.cells() }

// selectedCells lists those that hold something, or none if the selection is too large.
func (g cellRows) selectedCells() (cells []image.Point) {
	region := g.doc.Selection.Region()
	if !showsLayer(g.page) || !g.doc.Selection.IsCells() || region.Len() > maxCells {
		return nil
	}
	for p := range region.All() {
		if !g.level().Cell(g.ids[0], p).Empty() {
			cells = append(cells, p)
		}
	}
	return cells
}

func showsCells(g *page) bool { return len(cellRows{g}.selectedCells()) > 0 }

// cellDefs lists what the selected cells have: the fields that the classes of their tiles declare,
// those of the tiles, and their own. The Default of one that is not declared is a blank of its type.
func (g cellRows) cellDefs() (defs []document.FieldDef) {
	add := func(def document.FieldDef) {
		if !slices.ContainsFunc(defs, func(d document.FieldDef) bool { return d.Name == def.Name }) {
			defs = append(defs, def)
		}
	}
	for _, p := range g.selectedCells() {
		class, inherited := fieldtype.OfCell(g.level(), g.ids[0], p)
		if class != nil {
			for _, def := range class.Defs {
				add(def)
			}
		}
		for _, f := range inherited.Overridden(g.level().Layer(g.ids[0]).FieldsAt(p)) {
			add(document.FieldDef{Name: f.Name, Default: document.Value{Kind: f.Value.Kind, Type: f.Value.Type}})
		}
	}
	return defs
}

func cellsShape(p *page) string {
	g := cellRows{p}
	var s strings.Builder
	cells := g.selectedCells()
	fmt.Fprint(&s, len(cells), g.doc.Selection.Region().Bounds())
	for _, def := range g.cellDefs() {
		s.WriteString(def.Name)
		writeValueShape(&s, g.cellValue(cells[0], g.level().Layer(g.ids[0]).FieldsAt(cells[0]), def))
	}
	return s.String()
}

// cellValue returns what a cell with some fields of its own has for a field.
func (g cellRows) cellValue(p image.Point, own document.Fields, def document.FieldDef) document.Value {
	_, inherited := fieldtype.OfCell(g.level(), g.ids[0], p)
	if v, ok := inherited.Overridden(own).Get(def.Name); ok {
		return v
	}
	return def.Default
}

// changeCells changes the own fields of the selected cells.
func (g cellRows) changeCells(tx *undo.Tx, change func(image.Point, document.Fields) document.Fields) {
	_, err := g.doc.PaintableLayer(g.ids[0])
	tx.Fail(err)
	edit.ChangeCellFields(tx, g.ids[0], g.doc.Selection.Region(), change)
}

func (g cellRows) anyCellHas(name string) bool {
	return slices.ContainsFunc(g.selectedCells(), func(p image.Point) bool {
		_, has := g.level().Layer(g.ids[0]).FieldsAt(p).Get(name)
		return has
	})
}

// cells appends the fields of the selected cells.
func (g cellRows) cells() {
	cells := g.selectedCells()
	title := fmt.Sprintf("Cell %d, %d", cells[0].X, cells[0].Y)
	if len(cells) > 1 {
		title = fmt.Sprintf("%d cells", len(cells))
	}
	g.Section("cells", title, kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a field to the selected cells", Run: func() {
		AskForField(g.Kit, g.level(), g.anyCellHas, func(f document.Field) {
			g.work.Edit("Add field "+f.Name, func(tx *undo.Tx) {
				g.changeCells(tx, func(_ image.Point, own document.Fields) document.Fields { return own.With(f.Name, f.Value) })
			})
		})
	}})
	defs := g.cellDefs()
	if len(defs) == 0 {
		g.Note("A field that you add with + belongs to the cell, and moves with it.")
	}
	for _, def := range defs {
		g.editor().Add(def, g.cellSlot(def), kit.ButtonSpec{
			Icon: themes.IconClose, Tip: "Remove the cell's own value", Enabled: func() bool { return g.anyCellHas(def.Name) },
			Run: func() {
				g.work.Edit("Remove field "+def.Name, func(tx *undo.Tx) {
					g.changeCells(tx, func(_ image.Point, own document.Fields) document.Fields { return own.Without(def.Name) })
				})
			},
		})
	}
}

func (g cellRows) cellSlot(def document.FieldDef) Slot {
	return Slot{
		Each: func(visit func(document.Value)) {
			for _, p := range g.selectedCells() {
				visit(g.cellValue(p, g.level().Layer(g.ids[0]).FieldsAt(p), def))
			}
		},
		Change: func(change func(document.Value) document.Value) {
			g.do(def.Name, func(tx *undo.Tx) {
				tx.MergeAs(fmt.Sprint(def.Name, g.ids[0], g.doc.Selection.Region().Bounds()))
				g.changeCells(tx, func(p image.Point, own document.Fields) document.Fields {
					return own.With(def.Name, change(g.cellValue(p, own, def)))
				})
			})
		},
	}
}
