// Package scripttool makes a tool of what an editor script has added.
package scripttool

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/script"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Section is that of scripts' tools in the rail.
const Section = "scripts"

// Spec is a script's tool with its surroundings.
type Spec struct {
	Chunk *script.Chunk
	Entry scriptapi.Entry
	// Args holds the options, for all levels.
	Args scriptapi.Args
	// Target returns the target of the session that the tool is used in.
	Target func(*session.Session) scriptapi.Target
	// Ended is given what the last step of each stroke has printed, and its error.
	Ended func(lines []string, err error)
}

// Describe returns the registration of a script's tool.
func Describe(spec Spec) *tool.Descriptor {
	d := &tool.Descriptor{
		ID: spec.Entry.ID(), Name: spec.Entry.Title, Tip: spec.Entry.Hint, Icon: "script", Section: Section, Layers: tool.ObjectLayers(),
		New: func() tool.Tool { return scriptTool{spec} },
	}
	if spec.Entry.OnCells {
		d.Layers, d.Panel = tool.CellLayers(), tool.TilesPanel
	}
	for _, p := range spec.Entry.Params {
		d.Options = append(d.Options, &tool.Option{Label: p.Label, Control: control(spec.Args, p)})
	}
	return d
}

func control(args scriptapi.Args, p scriptapi.Param) tool.Control {
	switch p.Default.Kind() {
	case script.BoolKind:
		return tool.Check{Value: bind(args, p, script.Value.Bool, script.Bool)}
	case script.NumberKind:
		return tool.Number{Value: bind(args, p, script.Value.Number, script.Number), Min: p.Min, Max: p.Max, Whole: p.Whole}
	}
	return tool.Choice{Value: tool.Index(bind(args, p, script.Value.String, script.String), p.Choices...), Titles: p.Choices}
}

func bind[T any](args scriptapi.Args, p scriptapi.Param, from func(script.Value) T, to func(T) script.Value) tool.Binding[T] {
	return tool.Bind(func(*tool.Controller) T { return from(args.Get(p)) }, func(ctl *tool.Controller, v T) {
		args[p.Name] = to(v)
		ctl.Invalidate()
	})
}

type scriptTool struct{ Spec }

func (t scriptTool) Hint(*tool.Controller) string {
	return cmp.Or(t.Entry.Hint, "Click or drag: "+t.Entry.Title)
}

// UsesStamp keeps the tool active while the user picks tiles for it.
func (t scriptTool) UsesStamp(*tool.Controller, edit.Pattern) bool { return t.Entry.OnCells }

func (t scriptTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if !t.Entry.OnCells {
		if at, ok := position(ctl, p); ok {
			frame := ctl.Frame(ctl.LayerID())
			marks.Labels = append(marks.Labels, overlay.Label{At: at, Text: frame.Format(frame.Position(at))})
		}
	} else if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		at.Mark(marks)
	}
}

// position returns the point of the world at which a new object would go.
func position(ctl *tool.Controller, p tool.Pointer) (document.Vec3, bool) {
	at, ok := tool.InsertionPointUnder(ctl.Session, p)
	if ctl.Options().Snap {
		return snap.To(at.Point, ctl.Options().Grid), ok
	}
	return snap.To(at.Point, 1), ok
}

func (t scriptTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	g := &stroke{spec: t.Spec, ctl: ctl, target: t.Target(ctl.Session)}
	if t.Entry.OnCells {
		var err error
		if g.cursor, err = tool.PaintCursorAt(ctl, p); err != nil {
			return nil, err
		}
	} else if _, ok := position(ctl, p); !ok {
		return nil, tool.ErrNoGround
	}
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, t.Entry.Title)
	return g, nil
}

// maxLines is how many printed lines of one step are kept.
const maxLines = 100

// stroke runs the script afresh for the whole drag at each step, so the script needs no state and Esc is a rollback.
type stroke struct {
	tool.LiveEdit
	spec      Spec
	ctl       *tool.Controller
	target    scriptapi.Target
	cursor    tool.Cursor // of a tool on cells
	path      []document.Vec3
	modifiers tool.Modifiers
	lines     []string
	selected  func(*session.Session)
}

func (g *stroke) Update(p tool.Pointer) {
	points := len(g.path)
	g.extend(p)
	// A script that has failed is not asked again, since each try may take its whole budget.
	if g.Err != nil || len(g.path) == points && p.Modifiers == g.modifiers {
		return
	}
	g.modifiers = p.Modifiers
	g.lines = nil
	run := scriptapi.NewRun(scriptapi.Options{Instructions: scriptapi.QuickBudget, Print: func(line string) {
		if len(g.lines) < maxLines {
			g.lines = append(g.lines, fmt.Sprintf("%.1000s", line))
		}
	}})
	g.Tx.Reset()
	if g.Err = run.Reload(g.spec.Chunk); g.Err == nil {
		g.apply(run, g.Tx)
	}
	g.Tx.Update()
}

func (g *stroke) apply(run *scriptapi.Run, tx *undo.Tx) {
	drag := scriptapi.Stroke{
		Path: g.path, Seed: uint32(g.ctl.Seed()),
		Shift: g.modifiers&tool.Shift != 0, Ctrl: g.modifiers&tool.Ctrl != 0, Alt: g.modifiers&tool.Alt != 0,
	}
	run.Edit(tx, g.target, func() error { return run.Tool(g.spec.Entry, drag, g.spec.Args) })
	g.selected = run.Selected()
	if g.Err = tx.Err(); g.Err != nil {
		tx.Reset()
	}
}

// extend adds what the pointer has passed since the last step.
func (g *stroke) extend(p tool.Pointer) {
	var passed []document.Vec3
	if g.spec.Entry.OnCells {
		from := g.cursor.Cell
		g.cursor = g.cursor.Follow(p)
		for _, cell := range edit.Line(g.cursor.Layer.Grid, from, g.cursor.Cell) {
			passed = append(passed, document.Vec3{float64(cell.X), float64(cell.Y)})
		}
	} else if at, ok := position(g.ctl, p); ok {
		passed = append(passed, g.target.Frame(g.ctl.LayerID()).Position(at))
	}
	g.path = slices.Compact(append(g.path, passed...))
}

// End keeps nothing of a stroke in which the script has failed.
func (g *stroke) End() error {
	if g.Err != nil {
		g.Cancel()
	} else if g.Err = g.Tx.Commit(); g.Err == nil {
		g.selected(g.Session)
	}
	g.spec.Ended(g.lines, g.Err)
	return g.Err
}

func (g *stroke) Mark(marks *overlay.List, own bool) {
	if g.spec.Entry.OnCells && own {
		marks.Outline(g.Role(), g.cursor.Corners(g.cursor.Cell)...)
	}
}
