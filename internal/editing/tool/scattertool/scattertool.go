// Package scattertool has the tool that scatters models, sprites and prefabs with a brush, and erases them again.
package scattertool

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Scatter is the tool that plants the [Chosen] things.
var Scatter = &tool.Descriptor{
	ID: "scatter", Name: "Scatter", Tip: "Plant trees, rocks and other things with a brush",
	Icon: "scatter", Section: "ground", Keys: []string{"Shift+U"},
	Layers: []document.LayerKind{document.ObjectLayer, document.TerrainLayer}, Levels: tool.Levels3D,
	Panel:   tool.ModelsPanel,
	Options: options(),
	New:     func() tool.Tool { return scatterTool{} },
}

type scatterTool struct{}

// surfaceUnder returns what the pointer is on. A Top view looks through roofs, to the floor of the storey that is being worked on.
func surfaceUnder(ctl *tool.Controller, p tool.Pointer) (pick.Hit, error) {
	var hit pick.Hit
	var ok bool
	switch p.View.Camera.Kind {
	case camera.Front, camera.Side:
		return hit, errors.New("things are scattered in the 3D, Isometric and Top views")
	case camera.Top:
		hit, ok = p.View.Floor(p.Pos, ctl.Selection.Reference().Center()[2])
	default:
		hit, ok = p.View.Surface(p.Pos)
	}
	if !ok {
		return hit, errors.New("there is no terrain or brush under the pointer")
	}
	return hit, nil
}

func aim(ctl *tool.Controller, p tool.Pointer) (groundtool.Cursor, error) {
	hit, err := surfaceUnder(ctl, p)
	cursor := groundtool.Cursor{Point: hit.Point, Brush: sculpt.Brush{Radius: Size.Get(ctl) / 2}}
	if l := ctl.Level().Layer(hit.ID); l != nil && l.Kind == document.TerrainLayer {
		cursor.Drape = ctl.Tables.TerrainUnder
	}
	return cursor, err
}

func erases(ctl *tool.Controller, p tool.Pointer) bool {
	return p.Has(tool.Shift) || Erasing.Get(ctl) != p.Has(tool.Ctrl)
}

func (scatterTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	hit, err := surfaceUnder(ctl, p)
	if err != nil {
		return nil, err
	}
	if erases(ctl, p) {
		return erase(ctl, p)
	}
	brush, err := brushOf(ctl)
	if err != nil {
		return nil, err
	}
	var layer document.ID
	if l := Target(ctl); l != nil {
		if err := ctl.CheckEditable(l); err != nil {
			return nil, err
		}
		layer = l.ID
	}
	room, err := scatter.RoomFor(brush, ctl.Assets.Model)
	if err != nil {
		return nil, err
	}
	seen := newSurvey(brush)
	ground, last := seen.watch(scatter.GroundAt(ctl.Tables, hit, room)), hit.Point.Vec2()
	dab := func(tx *undo.Tx, at groundtool.Cursor) {
		isNew := layer.IsZero()
		if isNew {
			layer = addLayer(tx)
		}
		seen.planted += scatter.Plant(tx, layer, brush, sweep(&last, at), ground)
		if isNew && seen.planted == 0 {
			tx.Delete(layer)
			layer = document.ID{}
		}
	}
	return groundtool.Stroke{Name: "Scatter", Aim: aim, Role: overlay.Hover, Dab: dab, Outcome: seen.whyNothing}.Begin(ctl, p)
}

// sweep returns the ground that the brush has covered since its last dab, unless it has jumped.
func sweep(last *document.Vec2, at groundtool.Cursor) scatter.Area {
	from, to := *last, at.Point.Vec2()
	*last = to
	if to.Sub(from).Len() > at.Brush.Radius {
		from = to
	}
	return scatter.Capsule(from, to, at.Brush.Radius)
}

func addLayer(tx *undo.Tx) document.ID {
	layer := document.NewLayer(document.NewID(), document.ObjectLayer, edit.FreeLayerName(tx.Level(), "Scatter"), tx.Level().Settings())
	tx.Add(layer)
	return layer.ID
}

// erase takes things from every layer that shows and is not locked. With Shift it takes only those of the chosen kinds.
func erase(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	layers := editableLayers(ctl)
	if len(layers) == 0 {
		return nil, errors.New("nothing is scattered on a layer that can be edited")
	}
	var eraser scatter.Eraser
	if p.Has(tool.Shift) {
		eraser.Files = Chosen(ctl)
	}
	return groundtool.Stroke{Name: "Erase scattered things", Aim: aim, Role: overlay.Danger, Dab: func(tx *undo.Tx, at groundtool.Cursor) {
		eraser.Height, eraser.Reach = at.Point[2], max(at.Brush.Radius/2, 2*scatter.Meter)
		for _, l := range layers {
			scatter.Erase(tx, l.ID, eraser, scatter.Disc(at.Point.Vec2(), at.Brush.Radius))
		}
	}}.Begin(ctl, p)
}

func editableLayers(ctl *tool.Controller) []*document.Layer {
	return slices.DeleteFunc(scatter.Layers(ctl.Level()), func(l *document.Layer) bool { return ctl.CheckEditable(l) != nil })
}

// Target returns the layer that a stroke plants on: the active one if things are scattered on it or it is
// empty, or else the topmost that has such things. With nil, the stroke adds a layer.
func Target(ctl *tool.Controller) *document.Layer {
	l := ctl.Layer()
	if l != nil && l.Kind == document.ObjectLayer && l.Rules == nil && (len(l.Scatter) > 0 || !ctl.Level().HasChildren(l.ID)) {
		return l
	}
	if layers := editableLayers(ctl); len(layers) > 0 {
		return layers[len(layers)-1]
	}
	return nil
}

func (scatterTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	role := overlay.Hover
	if erases(ctl, p) {
		role = overlay.Danger
	}
	if cursor, err := aim(ctl, p); err == nil {
		cursor.Mark(marks, role)
	}
}

func (scatterTool) Hint(ctl *tool.Controller) string {
	chosen := Chosen(ctl)
	switch {
	case Erasing.Get(ctl):
		return "Drag: erase scattered things   Shift: only the chosen kinds   Ctrl: plant"
	case len(chosen) == 0:
		return "Choose what to scatter in the Models panel"
	}
	what, where := scatter.Title(chosen[0]), "a new layer"
	if len(chosen) > 1 {
		what += fmt.Sprintf(" and %d more", len(chosen)-1)
	}
	if l := Target(ctl); l != nil {
		where = fmt.Sprintf("%q", l.Name)
	}
	return fmt.Sprintf("Drag: scatter %s on %s   Ctrl: erase   Shift: erase only these kinds", what, where)
}
