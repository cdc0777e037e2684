// Package ruletool shows rule layers at work in the views: their pins, where a rule
// matches and which rule drew a tile. It also has the tool that pins and unpins cells.
package ruletool

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// markedReach is how many cells from the middle of a view are marked.
const markedReach = 128

// shown names the rules whose matches the views mark, and keeps those marks between frames.
type shown struct {
	layer document.ID
	rules []int
	// marks has those of each range and place that a view has asked for, at a revision.
	marks    map[seen]*overlay.List
	revision int
}

// seen is the part of a layer that a view shows.
type seen struct {
	cells  image.Rectangle
	origin document.Vec3
}

var shownState = &tool.State[shown]{}

// ShowMatches marks where some rules of a layer match, until it is called with none.
func ShowMatches(ctl *tool.Controller, layer document.ID, ids []int) {
	state := shownState.In(ctl)
	if slices.Equal(state.rules, ids) && (state.layer == layer || len(ids) == 0) {
		return
	}
	*state = shown{layer: layer, rules: ids}
	ctl.Notify(session.Picture)
}

// Marks draws the pins of the active layer, or of those that follow it, its values that nothing else shows,
// and what [ShowMatches] asks for.
type Marks struct{}

// Mark implements [tool.Marker].
func (Marks) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	if active := ctl.Layer(); active != nil && (rules.Follows(active) || active.Kind == document.ValueLayer) {
		for _, l := range rules.Layers(ctl.Level()) {
			if l.ID == active.ID || l.Rules.Source == active.ID {
				markPins(ctl, l, marks, view)
			}
		}
	}
	if active := ctl.Layer(); active != nil && active.Kind == document.ValueLayer {
		markUntiled(ctl, active, marks, view)
	}
	state := shownState.In(ctl)
	layer := ctl.Level().Layer(state.layer)
	if len(state.rules) == 0 || !rules.Follows(layer) {
		return
	}
	at, cells := sight(ctl, layer, view)
	key := seen{cells, at.Origin}
	if state.marks == nil || state.revision != ctl.Revision() || len(state.marks) > 8 {
		state.marks, state.revision = map[seen]*overlay.List{}, ctl.Revision()
	}
	if state.marks[key] == nil {
		state.marks[key] = matchMarks(at, cells, state.rules)
	}
	marks.Lines = append(marks.Lines, state.marks[key].Lines...)
	marks.Triangles = append(marks.Triangles, state.marks[key].Triangles...)
}

// sight returns a cursor on a layer as a view shows it, and the cells to mark there.
func sight(ctl *tool.Controller, layer *document.Layer, view pick.View) (tool.Cursor, image.Rectangle) {
	at := tool.Cursor{Controller: ctl, Layer: layer, Origin: ctl.Level().Placement(layer).Origin.Add(view.Shift(layer.ID))}
	width, height := float64(view.Camera.Size.X), float64(view.Camera.Size.Y)
	middle, ok := view.Cell(layer.ID, document.Vec2{width / 2, height / 2})
	if !ok {
		return at, image.Rectangle{}
	}
	most, cells := document.CellRect(middle.Cell).Inset(-markedReach), document.CellRect(middle.Cell)
	for _, corner := range [4]document.Vec2{{}, {width, 0}, {0, height}, {width, height}} {
		hit, ok := view.Cell(layer.ID, corner)
		if !ok {
			return at, most
		}
		cells = cells.Union(document.CellRect(hit.Cell))
	}
	return at, cells.Inset(-1).Intersect(most)
}

// matchMarks tints the cells that the rules draw. For a single rule it also outlines those
// that it fits but does not get, because it is off or an earlier rule has stopped it.
func matchMarks(at tool.Cursor, cells image.Rectangle, ids []int) *overlay.List {
	marks := &overlay.List{}
	engine, err := rules.New(at.Controller.Level(), at.Layer)
	if err != nil {
		return marks
	}
	drawn, barred := &edit.Region{}, &edit.Region{}
	for _, m := range engine.Matches(cells) {
		if slices.Contains(ids, m.Rule.ID) {
			drawn.Add(m.At)
		}
	}
	if len(ids) == 1 {
		for _, m := range engine.Fits(ids[0], cells) {
			if !drawn.Has(m.At) {
				barred.Add(m.At)
			}
		}
	}
	at.MarkCells(marks, overlay.Guide, barred, false)
	thin := len(marks.Lines)
	at.MarkCells(marks, overlay.Hover, drawn, true)
	widen(marks.Lines[thin:])
	return marks
}

// widen makes lines show against busy art.
func widen(lines []overlay.Line) {
	for i := range lines {
		lines[i].Width = 2
	}
}

// markPins outlines the pinned cells, and folds a corner of each.
func markPins(ctl *tool.Controller, layer *document.Layer, marks *overlay.List, view pick.View) {
	if ctl.Level().Hidden(layer.ID) {
		return
	}
	at, cells := sight(ctl, layer, view)
	pins := pinsIn(ctl.Level(), layer, cells)
	first := len(marks.Lines)
	at.MarkCells(marks, overlay.Selection, pins, false)
	widen(marks.Lines[first:])
	for p := range pins.All() {
		corners := at.Corners(p)
		along := func(to document.Vec3) document.Vec3 { return corners[0].Add(to.Sub(corners[0]).Mul(0.4)) }
		a, b := along(corners[1]), along(corners[len(corners)-1])
		marks.Fill(overlay.Selection, corners[0], a, b)
		marks.Line(overlay.Selection, a, b)
	}
}

// pinsIn costs what the range holds, however large the layer is.
func pinsIn(level *document.Level, layer *document.Layer, cells image.Rectangle) *edit.Region {
	pins := &edit.Region{}
	add := func(p image.Point) {
		if p.In(cells) {
			pins.Add(p)
		}
	}
	for _, p := range layer.Rules.Pinned {
		add(p)
	}
	for at := range chunksIn(cells) {
		if chunk := level.Chunk(layer.ID, at); chunk != nil {
			for i := range chunk.Pinned.All() {
				add(at.Cell(i))
			}
		}
	}
	return pins
}
