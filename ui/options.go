package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/internal/editing/edit"
	"fio-editor/internal/tool"
	"fio-editor/ui/internal/kit"
)

// optionGroup is a part of the options bar that shows with some tools.
type optionGroup struct {
	with   func(tool.Kind) bool
	object fyne.CanvasObject
}

// setting binds a control to one setting of the tools.
func setting[T any](s *shell, at func(*tool.Options) *T) kit.Binding[T] {
	return kit.Accessors(func() T {
		var o tool.Options
		if s.work.HasDoc() {
			o = s.doc().Options()
		}
		return *at(&o)
	}, func(v T) { s.doc().SetOptions(func(o *tool.Options) { *at(o) = v }) })
}

func (s *shell) buttons(ids ...string) *fyne.Container {
	row := kit.Row(1)
	for _, id := range ids {
		if id == "" {
			row.Add(kit.Divider())
		} else {
			row.Add(s.kit.Button(s.actions.Button(id)))
		}
	}
	return row
}

func labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return kit.Row(4, kit.Text(label, kit.Style{Color: kit.Muted}), control)
}

func (s *shell) optionGroups() []optionGroup {
	k := s.kit
	is := func(kinds ...tool.Kind) func(tool.Kind) bool {
		return func(kind tool.Kind) bool { return slices.Contains(kinds, kind) }
	}
	size := k.Slider(kit.Float(setting(s, func(o *tool.Options) *int { return &o.Size })), kit.Range{Min: 1, Max: 16, Step: 1, Whole: true},
		func(v float64) string { return fmt.Sprintf("Size %.0f", v) })
	class := k.Button(kit.ButtonSpec{Look: kit.Raised, Tip: "The class to place", Title: func() string {
		name, _ := setting(s, func(o *tool.Options) *string { return &o.Class }).Get()
		return name
	}, Menu: func() (items []kit.Item) {
		for _, c := range s.doc().Level().Classes() {
			items = append(items, kit.Item{Title: c.Name, Run: func() { s.doc().SetOptions(func(o *tool.Options) { o.Class = c.Name }) }})
		}
		return items
	}})
	angle := k.Number(setting(s, func(o *tool.Options) *float64 { return &o.AngleStep }), kit.Range{Min: 1, Max: 180})
	keep := k.Choice(kit.Index(setting(s, func(o *tool.Options) *tool.Keep { return &o.Keep })), "Front", "Back", "Both")
	apply := s.actions.Button("clip.apply")
	apply.Text, apply.Look = "Clip", kit.Raised
	return append(s.shapeOptions(), []optionGroup{
		{is(tool.Select), s.buttons("edit.duplicate", "edit.group", "edit.delete", "", "view.frame", "edit.isolate", "",
			"brush.subtract", "brush.hollow", "brush.merge", "brush.intersect")},
		{is(tool.Rotate), labelled("Step °", kit.Sized(44, 0, angle))},
		{
			is(tool.Select, tool.Rotate, tool.Scale),
			s.buttons("edit.flip-x", "edit.flip-y", "edit.turn-left", "edit.turn-right", "edit.transform", "", "brush.texture-lock"),
		},
		{is(tool.ClipBrushes), kit.Row(12, labelled("Keep", kit.Sized(68, 0, keep)), k.Button(apply))},
		{tool.Kind.OnParts, s.buttons("brush.snap", "edit.delete")},
		{is(tool.PlaceEntity), class},
		{s.placesSprites, k.Check("Use the picked tile as its sprite", setting(s, func(o *tool.Options) *bool { return &o.TileSprite }))},
		{is(tool.DrawOutline), s.outlineOptions()},
		{tool.Kind.Paints, s.buttons("stamp.random", "", "stamp.flip-x", "stamp.flip-y", "stamp.turn-left", "stamp.turn-right")},
		{is(tool.Rectangle, tool.Ellipse), k.Check("Outline only", setting(s, func(o *tool.Options) *bool { return &o.Hollow }))},
		{
			is(tool.Bucket, tool.Rectangle, tool.Ellipse),
			k.Check("Terrain", setting(s, func(o *tool.Options) *bool { return &o.FillTerrain })),
		},
		{tool.Kind.Paints, labelled("Stamps", s.stampSlots())},
		{tool.Kind.Sized, kit.Sized(120, 0, size)},
		{
			is(tool.Raise, tool.Lower, tool.Flatten, tool.Smooth),
			k.Check("Carry the other tile layers along", setting(s, func(o *tool.Options) *bool { return &o.AllLayers })),
		},
	}...)
}

// placesSprites reports whether a tool places entities that a tile of the level could stand for.
func (s *shell) placesSprites(kind tool.Kind) bool {
	level := s.doc().Level()
	class := level.Class(s.doc().Options().Class)
	return kind == tool.PlaceEntity && len(level.Sheets()) > 0 && (class == nil || !class.Solid)
}

// stampSlots returns the buttons of the saved stamps. An empty one saves the present stamp.
func (s *shell) stampSlots() fyne.CanvasObject {
	row := kit.Row(1)
	for slot := 1; slot <= 9; slot++ {
		saved := func() bool { return s.work.HasDoc() && edit.StampIn(s.doc().Level(), slot) != nil }
		b := s.kit.Button(kit.ButtonSpec{Text: fmt.Sprint(slot), On: saved, Run: func() {
			if saved() {
				s.actions.Run(fmt.Sprint("stamp.recall-", slot))
			} else {
				s.actions.Run(fmt.Sprint("stamp.save-", slot))
			}
		}})
		b.TipAt = func(fyne.Position) string {
			if saved() {
				return fmt.Sprintf("Use saved stamp %d ({stamp.recall-%[1]d}). {stamp.save-%[1]d} saves over it", slot)
			}
			return fmt.Sprintf("Save the present stamp as %d ({stamp.save-%[1]d})", slot)
		}
		row.Add(b)
	}
	return row
}

// newOptionsBar returns the row with the options of the tool in hand, and those of the views.
func newOptionsBar(s *shell) fyne.CanvasObject {
	groups := s.optionGroups()
	options := kit.Row(12, kit.NewLabel(s.toolName, kit.Style{Bold: true}))
	for _, g := range groups {
		options.Add(g.object)
	}
	step := setting(s, func(o *tool.Options) *float64 { return &o.Grid })
	grid := s.kit.Button(kit.ButtonSpec{
		Tip: "The step that objects snap to ({view.grid-finer} and {view.grid-coarser})",
		Title: func() string {
			v, _ := step.Get()
			return "Grid " + kit.FormatNumber(v)
		}, Menu: func() (items []kit.Item) {
			now, _ := step.Get()
			for v := 0.125; v <= 256; v *= 2 {
				items = append(items, kit.Item{Title: kit.FormatNumber(v), Checked: v == now, Run: func() { step.Set(v) }})
			}
			return items
		},
	})
	bar := kit.Row(1, s.buttons("edit.undo", "edit.redo", ""),
		kit.Grow(kit.Sized(0, kit.RowHeight, container.NewHScroll(kit.Pad(4, 0, options)))), grid, s.buttons(
			"view.grid", "view.snap", "", "view.dim", "view.screen", "view.parallax", "view.animate", "", "view.count-1", "view.count-2",
			"view.count-3", "view.count-4"), s.player.buttons())
	s.work.Listen(tool.Tooling|tool.Steps|tool.Selected, func(tool.Aspect) {
		for _, g := range groups {
			kit.Show(g.object, s.work.HasDoc() && g.with(s.doc().Tool()))
		}
		bar.Refresh()
	})
	return kit.Sized(1, 27, kit.Column(0, kit.Pad(4, 2, bar), kit.On(kit.Bar, kit.Sized(0, 1, kit.Spring()))))
}
