package ruletool

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/overlay"
)

// Reason is why a cell of a rule layer looks as it does.
type Reason struct {
	Layer  *document.Layer
	Cell   image.Point
	Pinned bool
	// Tiles are those that rules put there, the topmost first.
	Tiles []rules.Tile
}

// GroupTitle returns what a group is called.
func GroupTitle(group *document.RuleGroup) string { return cmp.Or(group.Name, "Group") }

// RuleTitle returns what a rule of a group is called. One without a name goes by its place.
func RuleTitle(group *document.RuleGroup, rule *document.Rule) string {
	if rule.Name != "" {
		return rule.Name
	}
	return fmt.Sprint("Rule ", 1+slices.IndexFunc(group.Rules, func(r document.Rule) bool { return r.ID == rule.ID }))
}

func (r Reason) String() string {
	switch {
	case r.Pinned:
		return "Pinned, so the rules leave it alone"
	case len(r.Tiles) == 0:
		return "No rule draws here"
	}
	top := r.Tiles[0]
	words := []string{GroupTitle(top.Group) + " › " + RuleTitle(top.Group, top.Rule)}
	if top.Orient > document.FlipX|document.FlipY {
		words = append(words, "turned")
	} else if top.Orient != 0 {
		words = append(words, "mirrored")
	}
	if len(r.Tiles) > 1 {
		words = append(words, fmt.Sprintf("over %d more", len(r.Tiles)-1))
	}
	return strings.Join(words, ", ")
}

// engines keeps compiled rules while the level stays as it is, since the pointer asks at every move.
type engines struct {
	revision int
	byLayer  map[document.ID]*rules.Engine
}

var enginesState = &tool.State[engines]{}

// ReasonOn explains the cell of one rule layer under a pointer. It reports false if the pointer is not on that layer.
func ReasonOn(ctl *tool.Controller, layer *document.Layer, p tool.Pointer) (Reason, bool) {
	hit, ok := p.View.Cell(layer.ID, p.Pos)
	if !ok || !layer.Holds(hit.Cell) {
		return Reason{}, false
	}
	reason := Reason{Layer: layer, Cell: hit.Cell, Pinned: rules.Pinned(ctl.Level(), layer, hit.Cell)}
	kept := enginesState.In(ctl)
	if kept.byLayer == nil || kept.revision != ctl.Revision() {
		*kept = engines{ctl.Revision(), map[document.ID]*rules.Engine{}}
	}
	if kept.byLayer[layer.ID] == nil {
		engine, err := rules.New(ctl.Level(), layer)
		if err != nil {
			return Reason{}, false
		}
		kept.byLayer[layer.ID] = engine
	}
	if !reason.Pinned {
		reason.Tiles = kept.byLayer[layer.ID].Explain(hit.Cell)
	}
	return reason, true
}

// ReasonsAt explains each rule layer that has a tile or a pin under a pointer, the frontmost
// first. If none has, it explains the hindmost one that the pointer is on.
func ReasonsAt(ctl *tool.Controller, p tool.Pointer) (reasons []Reason) {
	var blank []Reason
	for _, l := range slices.Backward(rules.Layers(ctl.Level())) {
		if l.Kind != document.TileLayer || ctl.Level().Hidden(l.ID) {
			continue
		}
		if r, ok := ReasonOn(ctl, l, p); ok && (r.Pinned || len(r.Tiles) > 0) {
			reasons = append(reasons, r)
		} else if ok {
			blank = []Reason{r}
		}
	}
	if reasons == nil {
		return blank
	}
	return reasons
}

// Why is a prompt that names the rule under the pointer. A click ends it, and calls the function with that cell's reasons.
type Why func([]Reason)

// Hint implements [tool.Tool].
func (Why) Hint(*tool.Controller) string {
	return "Point at a tile to see its rule   Click: edit that rule   Esc: stop"
}

// Hover implements [tool.Tool].
func (Why) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	reasons := ReasonsAt(ctl, p)
	if len(reasons) == 0 {
		return
	}
	at, _ := sight(ctl, reasons[0].Layer, p.View)
	corners := at.Corners(reasons[0].Cell)
	mark.Outline(marks, overlay.Hover, corners, 2)
	place := corners[0].Add(corners[1]).Mul(0.5)
	for _, reason := range slices.Backward(reasons) { // each line stands on the one before, as the layers do
		mark.Note(marks, p.View.Camera, place, reason.Layer.Name+": "+reason.String())
		place = marks.Labels[len(marks.Labels)-1].At
	}
}

// Press implements [tool.Tool].
func (w Why) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	reasons := ReasonsAt(ctl, p)
	ctl.Cancel()
	if len(reasons) > 0 {
		w(reasons)
	}
	return nil, nil
}
