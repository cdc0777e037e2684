package logic

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/wiregraph"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// ports returns an item for each name. Where a class lists none, the user types one.
func (b *board) ports(kind string, names []string, now string, chosen func(string) error) (items []kit.Item) {
	for _, name := range names {
		items = append(items, kit.Item{Title: name, Checked: name == now, Run: func() { b.env.Work.Log.Report(chosen(name)) }})
	}
	if len(items) == 0 {
		return []kit.Item{{Title: "Type the " + kind + "…", Run: func() { b.Kit.AskText("Name of the "+kind, "OK", now, chosen) }}}
	}
	return items
}

// offerWire asks for the output, unless the drag began at one, and for the input, and then adds the wire.
func (b *board) offerWire(at fyne.Position, from *wiregraph.Node, row int, to document.ID) {
	d := b.env.Doc()
	if edit.UsesTargets(d.Level(), d.Level().Entity(from.ID)) {
		b.Kit.Menu(at, []kit.Item{b.targetItem(from.ID, "Use", to), b.targetItem(from.ID, "Kill", to)})
		return
	}
	inputs := func(output string) []kit.Item {
		return b.ports("input", edit.Inputs(d.Level(), d.Level().Entity(to)), "", func(input string) error {
			return command.AddWire(d.Session, from.ID, document.Wire{Output: output, Target: to, Input: input})
		})
	}
	if row < len(from.Outputs) {
		b.Kit.Menu(at, inputs(from.Outputs[row]))
		return
	}
	var items []kit.Item
	source := d.Level().Entity(from.ID)
	for _, output := range edit.Outputs(d.Level(), source) {
		if title, fires := outputTitle(d.Level(), source, output); fires {
			items = append(items, kit.Item{Title: title, Sub: func() []kit.Item { return inputs(output) }})
		}
	}
	if len(items) == 0 {
		b.env.Work.Log.Warnf("%s has no outputs; give its class some, or start the wire at another entity", from.Title)
		return
	}
	b.Kit.Menu(at, items)
}

// targetItem offers a wire that a key of a Quake map can stand for.
func (b *board) targetItem(from document.ID, input string, to document.ID) kit.Item {
	return kit.Item{Title: input, Detail: edit.TargetKeyFor(input), Run: func() {
		b.env.Work.Log.Report(command.AddWire(b.env.Doc().Session, from, document.Wire{Target: to, Input: input}))
	}}
}

// outputTitle adds its answer to a dialogue's output for a choice. If the dialogue has fewer choices, that output never fires.
func outputTitle(level *document.Level, e *document.Entity, output string) (title string, fires bool) {
	digits, isChoice := strings.CutPrefix(output, "OnChoice")
	number, _ := strconv.Atoi(digits)
	field, _ := level.FieldOf(e, "choices")
	choices := slices.DeleteFunc(strings.Split(field.Text, "|"), func(s string) bool { return strings.TrimSpace(s) == "" })
	switch {
	case !isChoice || number < 1 || len(choices) == 0:
		return output, true
	case number > len(choices):
		return output, false
	}
	return fmt.Sprintf("%s: %.24s", output, strings.TrimSpace(choices[number-1])), true
}

func (b *board) wireMenu(e *wiregraph.Edge) []kit.Item {
	d, w := b.env.Doc(), e.Wire
	if e.Index < 0 {
		key := edit.TargetKeyFor(w.Input)
		return []kit.Item{
			{Title: "Edit Its Target Key in the Inspector", Run: func() { b.selectEntity(e.From.ID) }},
			{Title: "Remove Wire", Detail: fmt.Sprintf("%s %.16q", key, w.TargetName), Icon: themes.IconDelete, Run: func() {
				b.env.Work.Log.Report(command.RemoveTarget(d.Session, e.From.ID, key))
			}},
		}
	}
	change := func(to func(*document.Wire)) error { return command.ChangeWire(d.Session, e.From.ID, e.Index, to) }
	return []kit.Item{
		{Title: "Output", Sub: func() []kit.Item {
			return b.ports("output", edit.Outputs(d.Level(), d.Level().Entity(e.From.ID)), w.Output, func(name string) error {
				return change(func(w *document.Wire) { w.Output = name })
			})
		}},
		{Title: "Input", Sub: func() []kit.Item {
			return b.ports("input", edit.Inputs(d.Level(), d.Level().Entity(e.To.ID)), w.Input, func(name string) error {
				return change(func(w *document.Wire) { w.Input = name })
			})
		}},
		{Title: "Value…", Detail: fmt.Sprintf("%.16s", w.Parameter), Run: func() { b.askValue(w.Parameter, change) }},
		{Title: "Delay…", Detail: fmt.Sprintf("%g s", w.Delay), Run: func() { b.askDelay(w.Delay, change) }},
		{Title: "Fire Only Once", Checked: w.Once, Run: func() { b.env.Work.Log.Report(change(func(w *document.Wire) { w.Once = !w.Once })) }},
		{},
		{Title: "Remove Wire", Icon: themes.IconDelete, Run: func() { b.env.Work.Log.Report(command.RemoveWire(d.Session, e.From.ID, e.Index)) }},
	}
}

func (b *board) askValue(value string, change func(func(*document.Wire)) error) {
	field := b.Kit.Field(kit.Bind(&value))
	b.Kit.Dialog(kit.DialogSpec{
		Title: "The value that the input gets", Size: fyne.NewSize(360, 0), Body: kit.Pad(0, 2, field),
		Answers: []kit.Answer{kit.Cancel(), {Title: "OK", Run: func() error { return change(func(w *document.Wire) { w.Parameter = value }) }}},
	})
	field.Edit()
}

func (b *board) askDelay(seconds float64, change func(func(*document.Wire)) error) {
	b.Kit.AskText("Delay in seconds", "OK", fmt.Sprint(seconds), func(text string) error {
		delay, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(delay) || delay < 0 || delay > 86400 {
			return errors.New("type a number from 0 to 86400")
		}
		return change(func(w *document.Wire) { w.Delay = delay })
	})
}

func (b *board) nodeMenu(n *wiregraph.Node) []kit.Item {
	d := b.env.Doc()
	return []kit.Item{
		{Title: "Show in the Level", Icon: themes.IconFrame, Run: func() {
			b.selectEntity(n.ID)
			b.env.Views.Frame(d.Selection.Bounds())
		}},
		{Title: "Wire to…", Icon: themes.IconWire, Run: func() { b.Kit.Pick("Wire "+n.Title+" to", b.targets(n)) }},
	}
}

// mostTargets bounds the entities that are offered by name.
const mostTargets = 2000

// targets lists the entities that take inputs, wherever they are in the graph or the level.
func (b *board) targets(from *wiregraph.Node) (items []kit.Item) {
	level := b.env.Doc().Level()
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(b).Add(b.toWidget(outputPort(from, len(from.Outputs))))
	anyEntity := edit.UsesTargets(level, level.Entity(from.ID))
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && len(items) < mostTargets && (anyEntity || len(edit.Inputs(level, e)) > 0) {
			items = append(items, kit.Item{Title: session.Title(e), Detail: level.Effective(e).Class, Run: func() {
				b.offerWire(at, from, len(from.Outputs), e.ID)
			}})
		}
	}
	return items
}
