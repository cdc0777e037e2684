package terrainedit

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/paint"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// builtinColors names the ramp that has no stops.
const builtinColors = "Sea to snow"

// rampDialog edits a layer's colour ramp.
type rampDialog struct {
	lookEditor
	form *kit.Form
	// stops is how many there are rows for.
	stops int
}

func editRamp(e *app.Env, layer document.ID) {
	d := &rampDialog{lookEditor: lookEditor{e.Work, layer}, form: e.Kit.Form(), stops: -1}
	d.openBeside(e.Kit, "Colours of the ground", d.form, d.update, e.UndoShortcuts)
}

// presetButton returns a drop-down of the presets.
func (e lookEditor) presetButton(k *kit.Kit) fyne.CanvasObject {
	name := func() string {
		if stops := e.now().Look.Ramp.Stops; len(stops) > 0 {
			return cmp.Or(paint.PresetName(stops), "Your own")
		}
		return builtinColors
	}
	return k.Button(kit.ButtonSpec{Look: kit.Raised, Title: name, Menu: func() (items []kit.Item) {
		for _, p := range append([]paint.Preset{{Name: builtinColors}}, paint.Presets()...) {
			items = append(items, kit.Item{Title: p.Name, Checked: p.Name == name(), Run: func() { e.usePreset(p.Stops) }})
		}
		return items
	}})
}

// usePreset keeps the ramp's heights. A layer that had no ramp gets one that fits its ground.
func (e lookEditor) usePreset(stops []document.RampStop) {
	ramp := document.ColorRamp{Heights: e.now().Look.Ramp.Heights, Stops: stops}
	if len(stops) == 0 {
		ramp.Heights = document.Vec2{}
	} else if ramp.Heights == (document.Vec2{}) {
		ramp.Heights, _ = e.loadedHeights()
	}
	e.do("Choose the ground's colours", func(tx *undo.Tx) {
		sculpt.ChangeLook(tx, e.layer, func(look *document.TerrainLook) { look.Ramp = ramp })
	})
}

// loadedHeights returns the lowest and the highest ground that has been loaded. Without any, it returns a range about the datum.
func (e lookEditor) loadedHeights() (heights document.Vec2, loaded bool) {
	var low, high float64
	if row := e.work.Doc().Tables.Layer(e.layer); row != nil && row.Land.Streamer != nil {
		low, high, loaded = row.Land.Streamer.HeightRange()
	}
	if !loaded {
		low, high = e.now().Land.Datum, e.now().Land.Datum
	}
	return rampHeights(low, high), loaded
}

// rampHeights returns whole metres around a range of heights. Flat ground gets room to be sculpted in.
func rampHeights(low, high float64) document.Vec2 {
	const leastRange = 40
	spare := max(leastRange-(high-low), 0)
	return document.Vec2{math.Floor(low - spare/4), math.Ceil(high + spare*3/4)}
}

// suggestRamp returns the ramp that a new layer starts with. For map tiles it goes by the tile at the origin.
func suggestRamp(dataset document.TerrainDataset, tile *terrain.Tile) document.ColorRamp {
	if dataset.IsGenerated() && dataset.Generated.HillWidth > 0 { // the built-in colours would put snow on every hill
		return document.ColorRamp{Heights: rampHeights(dataset.Black, dataset.White), Stops: paint.PresetNamed("Meadow")}
	}
	if dataset.Single() || dataset.Imagery != "" {
		return document.ColorRamp{}
	}
	low, high := float64(slices.Min(tile.Heights)), float64(slices.Max(tile.Heights))
	stops := paint.PresetNamed(paint.SuggestPreset(dataset.Latitude, low, high))
	if stops == nil {
		return document.ColorRamp{}
	}
	return document.ColorRamp{Heights: rampHeights(low, high), Stops: stops}
}

func (d *rampDialog) update() {
	if stops := len(d.now().Look.Ramp.Stops); stops != d.stops {
		d.stops = stops
		d.form.Clear()
		d.addRows()
	}
	d.form.Update()
}

func (d *rampDialog) addRows() {
	f, k := d.form, d.form.Kit
	f.Row("Preset", d.presetButton(k))
	if d.now().Land.Imagery != "" {
		f.Note("This layer has imagery. The ramp shows where that is missing, and in the Flat mode.")
	}
	if d.stops == 0 {
		f.Note("These colours are built in. Choose another preset to edit its colours.")
		return
	}
	height := func(end int) kit.Binding[float64] {
		return bindLook(d.lookEditor, "ramp's heights", end, func(look *document.TerrainLook) *float64 { return &look.Ramp.Heights[end] })
	}
	f.Row("Heights", kit.Row(2, kit.Grow(k.Numbers("From To", kit.Range{Min: -1e5, Max: 1e5, Step: 10}, height(0), height(1))),
		k.Button(kit.ButtonSpec{Look: kit.Raised, Text: "Fit", Tip: "Take the lowest and the highest ground that has been loaded", Run: func() {
			heights, _ := d.loadedHeights()
			d.set("ramp's heights", -1, func(look *document.TerrainLook) { look.Ramp.Heights = heights })
		}}))).Help("The metres at the bottom and at the top of the ramp")
	f.Add(kit.Painted(kit.Fixed(0, 28), d.drawRamp))
	f.Heading("Stops: per cent, level and steep", kit.ButtonSpec{
		Icon: themes.IconAdd, Tip: "Add a stop in the widest gap", Run: d.addStop,
		Enabled: func() bool { return d.stops < document.MaxRampStops },
	})
	for i := d.stops - 1; i >= 0; i-- {
		f.Add(d.stopRow(i))
	}
}

// drawRamp shows the level colours over the steep ones, from the bottom of the ramp at the left.
func (d *rampDialog) drawRamp(pen *kit.Pen, r kit.Rect) {
	const bands = 100
	stops, width := d.now().Look.Ramp.Stops, r.W/bands
	for i := 0; i < bands && len(stops) > 0; i++ {
		stop, band := paint.StopAt(stops, (float64(i)+0.5)/bands), r.CutLeft(width)
		band.W++ // so that rounding leaves no gap
		pen.Paint(band.CutTop(r.H/2), stop.Level)
		pen.Paint(band, stop.Steep)
	}
}

func (d *rampDialog) stopRow(i int) fyne.CanvasObject {
	k := d.form.Kit
	color := func(property string, at func(*document.RampStop) *document.Color) fyne.CanvasObject {
		return kit.Grow(k.ColorField(bindLook(d.lookEditor, property, i, func(look *document.TerrainLook) *document.Color {
			if i < len(look.Ramp.Stops) {
				return at(&look.Ramp.Stops[i])
			}
			return nil
		}), ""))
	}
	place := kit.Accessors(func() float64 {
		if stops := d.now().Look.Ramp.Stops; i < len(stops) {
			return 100 * stops[i].At
		}
		return 0
	}, func(percent float64) {
		d.set("stop's place", i, func(look *document.TerrainLook) {
			look.Ramp.Stops[i].At = percent / 100
			slices.SortStableFunc(look.Ramp.Stops, func(a, b document.RampStop) int { return cmp.Compare(a.At, b.At) })
		})
	})
	return kit.Row(2, kit.Sized(48, 0, k.Number(place, kit.Range{Max: 100})),
		color("level colour", func(s *document.RampStop) *document.Color { return &s.Level }),
		color("steep colour", func(s *document.RampStop) *document.Color { return &s.Steep }),
		k.Button(kit.ButtonSpec{
			Icon: themes.IconDelete, Tip: "Remove the stop", Enabled: func() bool { return d.stops > 1 },
			Run: func() {
				d.changeStops("Remove a stop", func(stops []document.RampStop) []document.RampStop { return slices.Delete(stops, i, i+1) })
			},
		}))
}

func (d *rampDialog) addStop() {
	d.changeStops("Add a stop", func(stops []document.RampStop) []document.RampStop {
		places := []float64{0}
		for _, stop := range stops {
			places = append(places, stop.At)
		}
		places = append(places, 1)
		widest := 0
		for i := range places[1:] {
			if places[i+1]-places[i] > places[widest+1]-places[widest] {
				widest = i
			}
		}
		return slices.Insert(stops, widest, paint.StopAt(stops, math.Round(50*(places[widest]+places[widest+1]))/100))
	})
}

func (d *rampDialog) changeStops(step string, change func([]document.RampStop) []document.RampStop) {
	d.do(step, func(tx *undo.Tx) {
		sculpt.ChangeLook(tx, d.layer, func(look *document.TerrainLook) { look.Ramp.Stops = change(look.Ramp.Stops) })
	})
}
