package tileset

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/parts"
)

// animationEditor edits the animation of the first selected tile.
type animationEditor struct {
	*editor
	tile   document.Tile
	chosen int // a frame
	// adding makes clicks on the sheet append frames.
	adding bool
	ticks  int64
}

func (e *editor) animationPage() *page {
	a := &animationEditor{editor: e}
	preview := e.pictures.Preview(104, a.showing)
	form := e.form(func() string { return fmt.Sprint(a.animated(), a.tile.Animation.FrameTicks > 0) }, func(f *kit.Form) {
		a.rows(f, preview)
	})
	list := a.list()
	content := kit.Pad(7, 5, kit.Column(3, form.Object, kit.Grow(parts.Framed(list.Object()))))
	p := &page{title: "Animation", content: content, decorate: a.decorate, hint: a.hint, key: a.typed, press: a.press}
	p.show = func() {
		a.tile = e.first()
		a.chosen = max(min(a.chosen, len(a.tile.Animation.Frames)-1), 0)
		a.adding = a.adding && e.anyPicked()
		form.Show()
		kit.Relayout(content)
		content.Refresh()
		list.Update()
	}
	start := time.Now()
	clock := &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		before := a.showing()
		a.ticks = int64(time.Since(start).Seconds() * document.TicksPerSecond)
		if e.page == p && a.showing() != before {
			preview.Refresh()
		}
	}}
	clock.Start()
	p.closed = clock.Stop
	return p
}

func (a *animationEditor) animated() bool { return len(a.tile.Animation.Frames) > 0 }

func (a *animationEditor) showing() document.Cell {
	switch animation := a.tile.Animation; {
	case !a.anyPicked():
		return 0
	case a.animated():
		return a.cell(animation.Frames[animation.FrameAt(a.ticks)].Tile)
	}
	return a.cell(a.tile.ID)
}

func (a *animationEditor) store(step string, animation document.Animation) {
	// Frames that go by ticks get durations to match, for formats that know only those.
	animation.Frames = edit.Timed(animation, true).Frames
	a.changeTiles(step, []document.TileID{a.tile.ID}, func(t *document.Tile) { t.Animation = animation })
}

func (a *animationEditor) summary() string {
	animation := edit.Timed(a.tile.Animation, true)
	if !a.animated() {
		return "Still"
	}
	millis := 0
	for _, f := range animation.Frames {
		millis += f.Millis
	}
	return fmt.Sprintf("%s, %.2f s a loop", parts.Count(len(animation.Frames), "frame"), float64(millis)/1000)
}

func (a *animationEditor) rows(f *kit.Form, preview fyne.CanvasObject) {
	k := a.Kit
	f.Add(kit.Row(10, preview, kit.Grow(kit.Column(3,
		kit.NewLabel(func() string {
			if !a.anyPicked() {
				return "No tile selected"
			}
			return parts.TileName(a.set, a.tile.ID)
		}, kit.Style{Bold: true}),
		kit.NewLabel(a.summary, kit.Style{Color: kit.Muted}), kit.Spacer(),
		k.Button(kit.ButtonSpec{
			Look: kit.Raised, Icon: themes.IconAnimation, Text: "Animate through the selection",
			Tip:     "The first selected tile shows all the selected ones in turn",
			Enabled: func() bool { return len(a.picked.Tiles) > 1 },
			Run: func() {
				a.store("Animate tile", edit.WithFrames(document.Animation{FrameTicks: a.tile.Animation.FrameTicks}, a.picked.Tiles...))
			},
		}),
		k.Button(kit.ButtonSpec{
			Look: kit.Raised, Icon: themes.IconAdd, Text: "Add frames by clicking", Enabled: a.anyPicked,
			On: func() bool { return a.adding },
			Run: func() {
				a.adding = !a.adding
				a.refresh()
			},
		})))))
	if a.animated() {
		a.timingRows(f)
	}
	f.Heading("Frames",
		kit.ButtonSpec{Icon: themes.IconUp, Tip: "Earlier", Enabled: a.animated, Run: func() { a.move(a.chosen, a.chosen-1) }},
		kit.ButtonSpec{Icon: themes.IconDown, Tip: "Later", Enabled: a.animated, Run: func() { a.move(a.chosen, a.chosen+1) }},
		kit.ButtonSpec{Icon: themes.IconRemove, Tip: "Remove the frame (Del)", Enabled: a.animated, Run: a.remove},
		kit.ButtonSpec{
			Icon: themes.IconDelete, Tip: "Remove the animation", Enabled: a.animated,
			Run: func() { a.store("Remove animation", document.Animation{}) },
		})
}

func (a *animationEditor) timingRows(f *kit.Form) {
	f.Heading("Timing")
	f.Choice("Frames last", kit.Accessors(func() int { return 1 - min(a.tile.Animation.FrameTicks, 1) }, func(own int) {
		a.store("Set animation timing", edit.Timed(a.tile.Animation, own == 1))
	}), "The same number of ticks", "Each its own milliseconds")
	if a.tile.Animation.FrameTicks > 0 {
		f.Number("Ticks a frame", kit.Float(kit.Accessors(func() int { return a.tile.Animation.FrameTicks }, func(ticks int) {
			a.store("Set frame ticks", document.Animation{Frames: a.tile.Animation.Frames, FrameTicks: ticks})
		})), kit.Range{Min: 1, Max: 36000, Whole: true}).Help("There are 60 ticks in a second")
		return
	}
	get := func() int {
		if !a.animated() {
			return 0
		}
		return a.tile.Animation.Frames[a.chosen].Millis
	}
	set := func(millis int, all bool) {
		frames := slices.Clone(a.tile.Animation.Frames)
		for i := range frames {
			if all || i == a.chosen {
				frames[i].Millis = millis
			}
		}
		a.store("Set frame duration", document.Animation{Frames: frames})
	}
	f.Row("Milliseconds", kit.Row(4,
		kit.Grow(a.Kit.Number(kit.Float(kit.Accessors(get, func(millis int) { set(millis, false) })), kit.Range{
			Min: 1, Max: 600000, Whole: true, Step: 10,
		})),
		a.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Text: "For all", Run: func() { set(get(), true) }}))).
		Help("How long the chosen frame shows")
}

func (a *animationEditor) move(from, to int) {
	a.chosen = to
	a.store("Move frame", edit.WithFrameMoved(a.tile.Animation, from, to))
}

func (a *animationEditor) remove() {
	a.store("Remove frame", edit.WithoutFrame(a.tile.Animation, a.chosen))
}

func (a *animationEditor) list() *kit.List {
	list := a.Kit.List(func() int { return len(a.tile.Animation.Frames) }, func(i int) kit.Line {
		frame := a.tile.Animation.Frames[i]
		line := kit.Line{
			Text: parts.TileName(a.set, frame.Tile), Picture: a.pictures.Of(a.cell(frame.Tile)), Selected: i == a.chosen,
			Detail: fmt.Sprint(frame.Millis, " ms"),
		}
		if ticks := a.tile.Animation.FrameTicks; ticks > 0 {
			line.Detail = parts.Count(ticks, "tick")
		}
		return line
	})
	list.Height = 28
	list.Empty = func() string { return "Select a run of tiles, then animate through it." }
	list.OnClick = func(c kit.Click) {
		a.chosen = max(c.Index, 0)
		a.refresh()
	}
	list.CanDrop = func(_ int, to kit.Drop) bool { return to.Side != 0 }
	list.OnDrop = func(from int, drop kit.Drop) {
		to := drop.Index + max(drop.Side, 0)
		if to > from {
			to--
		}
		a.move(from, to)
	}
	return list
}

func (a *animationEditor) hint() string {
	if a.adding {
		return "Click tiles to add them as frames. Esc or a right click ends."
	}
	return selectingHint()
}

func (a *animationEditor) typed(name fyne.KeyName) bool {
	switch {
	case name == fyne.KeyEscape && a.adding:
		a.adding = false
	case name == fyne.KeyDelete && a.animated():
		a.remove()
	default:
		return false
	}
	return true
}

func (a *animationEditor) press(p sheet.Press) (func(sheet.Spot), bool) {
	if !a.adding {
		return nil, false
	}
	a.adding = !p.Secondary
	if a.adding {
		a.chosen = len(a.tile.Animation.Frames)
		a.store("Add frame", edit.WithFrames(a.tile.Animation, a.tileIn(p.Slot).ID))
	}
	a.refresh()
	return nil, true
}

// decorate puts a play sign on animated tiles, and underlines the frames of the selected one.
func (a *animationEditor) decorate(to *image.RGBA, frame image.Rectangle, slot image.Point) {
	tile := a.tileIn(slot)
	if slices.ContainsFunc(a.tile.Animation.Frames, func(f document.Frame) bool { return f.Tile == tile.ID }) {
		sheet.Tint(to, image.Rect(frame.Min.X, frame.Max.Y-5, frame.Max.X, frame.Max.Y), theme.Color(kit.WarningColor))
	}
	if len(tile.Animation.Frames) > 0 {
		side := max(frame.Dx()/3, 8)
		sheet.Tint(to, image.Rect(0, 0, side, side).Add(frame.Min), color.NRGBA{A: 190})
		mapping := parts.TexelMapping{Origin: parts.Vec(frame.Min), Scale: float64(side)}
		parts.Fill(to, frame, color.White, []document.Vec2{
			mapping.Pixel(document.Vec2{0.3, 0.2}), mapping.Pixel(document.Vec2{0.8, 0.5}), mapping.Pixel(document.Vec2{0.3, 0.8}),
		})
	}
}
