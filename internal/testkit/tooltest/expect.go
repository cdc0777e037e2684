package tooltest

import (
	"image"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// Expect compares the corner of the ground with a picture, as letter writes each cell.
func (ed *Editor) Expect(want string, letter func(image.Point, document.Cell) rune) {
	ed.T.Helper()
	rows := strings.Fields(want)
	for y, row := range rows {
		got := []rune(row)
		for x := range got {
			got[x] = letter(image.Pt(x, y), ed.Level().Cell(ed.Ground, image.Pt(x, y)))
		}
		rows[y] = string(got)
	}
	if got := strings.Join(rows, " "); got != want {
		ed.T.Fatalf("\ngot  %s\nwant %s", got, want)
	}
}

// TileLetters writes a cell as the letter of its [Tile].
func TileLetters(_ image.Point, c document.Cell) rune {
	if c.Empty() {
		return '.'
	}
	return 'a' + rune(c.Tile().Place().X)
}

// HeightDigits writes a cell as its height.
func HeightDigits(_ image.Point, c document.Cell) rune { return '0' + rune(c.Height()) }

// SelectedMarks writes a selected cell as #.
func (ed *Editor) SelectedMarks(p image.Point, _ document.Cell) rune {
	if ed.Selection.Region().Has(p) {
		return '#'
	}
	return '.'
}

// CountCells returns how many cells of the ground are painted.
func (ed *Editor) CountCells() (n int) {
	for range ed.Level().Cells(ed.Ground) {
		n++
	}
	return n
}

// Brushes lists those of the object layer.
func (ed *Editor) Brushes() []*document.Brush {
	return edit.Brushes(ed.Level(), []document.ID{ed.Objects})
}

// SelectedEntity returns the one object that must be selected.
func (ed *Editor) SelectedEntity() *document.Entity {
	ed.T.Helper()
	ed.ExpectSelected(1)
	return ed.Level().Entity(ed.Selection.IDs()[0])
}

// ExpectSolid checks the number of brushes and their volume.
func (ed *Editor) ExpectSolid(brushes int, volume float64) {
	ed.T.Helper()
	sum := 0.0
	for _, b := range ed.Brushes() {
		sum += b.Solid.Volume()
	}
	if len(ed.Brushes()) != brushes || math.Abs(sum-volume) > 0.01 {
		ed.T.Fatalf("%d brushes fill %g, want %d to fill %g", len(ed.Brushes()), sum, brushes, volume)
	}
}

// ExpectAt checks an entity's position.
func (ed *Editor) ExpectAt(id document.ID, want document.Vec3) {
	ed.T.Helper()
	if got := ed.Level().Entity(id).Pos; got != want {
		ed.T.Fatalf("the entity is at %v, want %v", got, want)
	}
}

// ExpectBox checks a brush's bounds.
func (ed *Editor) ExpectBox(id document.ID, want document.Box) {
	ed.T.Helper()
	if got := ed.Level().Brush(id).Solid.Bounds(); got != want {
		ed.T.Fatalf("the brush fills %v, want %v", got, want)
	}
}

// ExpectSelected checks the number of selected objects.
func (ed *Editor) ExpectSelected(n int) {
	ed.T.Helper()
	if len(ed.Selection.IDs()) != n {
		ed.T.Fatalf("%d objects are selected, want %d", len(ed.Selection.IDs()), n)
	}
}

// OneStep runs do, which must make exactly one undo step with a name.
func (ed *Editor) OneStep(name string, do func()) {
	ed.T.Helper()
	before := ed.History.Position()
	do()
	if ed.History.Position() != before+1 || ed.History.Name(before) != name {
		ed.T.Fatalf("made %d steps, the last %q; want one, %q",
			ed.History.Position()-before, ed.History.Name(ed.History.Position()-1), name)
	}
}
