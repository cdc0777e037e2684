package terrainedit

import (
	"fmt"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// ColorsAction is the ID of the action that edits the colour ramp of the active layer.
const ColorsAction = "terrain.colors"

// AddLookRows appends a terrain layer's colours and shadow to the inspector. Its button calls editColors.
func AddLookRows(f *kit.Form, w *workspace.Workspace, layer document.ID, editColors func()) {
	e := lookEditor{w, layer}
	f.Row("Colours", kit.Row(2, kit.Grow(e.presetButton(f.Kit)),
		f.Kit.Button(kit.ButtonSpec{Icon: themes.IconEdit, Tip: "Edit the colour ramp", Run: editColors}))).
		Help("The colours of the ground that has no imagery, by height and slope")
	not := func(on bool) bool { return !on }
	noShadow := bindLook(e, "terrain's shadow", 0, func(look *document.TerrainLook) *bool { return &look.NoShadow })
	f.Check("Casts shadow", kit.Convert(noShadow, not, not)).
		Help("In the Lit mode and in the game. Turn it off if the imagery has shadows of its own")
}

// AddDetailRows appends to the inspector how far, and how finely, a terrain layer is drawn.
func AddDetailRows(f *kit.Form, w *workspace.Workspace, layer document.ID) {
	e := lookEditor{w, layer}
	number := func(label string, usual float64, limits kit.Range, at func(*document.TerrainLook) *float64) *kit.Form {
		value := bindLook(e, "terrain's "+strings.ToLower(label), 0, at)
		return f.Row(label, f.Kit.NumberOr(value, limits, kit.ZeroIs(value, func() float64 { return usual })))
	}
	f.Heading("Levels of detail")
	if !e.now().Land.Single() {
		number("Radius", 3, kit.Range{Min: 0.25, Max: 16}, func(look *document.TerrainLook) *float64 { return &look.Radius }).
			Help("How far the ground reaches from the eye, in tiles of the first zoom")
	}
	number("Detail", 2, kit.Range{Min: 0.5, Max: 8, Step: 0.5}, func(look *document.TerrainLook) *float64 { return &look.Detail }).
		Help("A square splits in four within so many of its own widths. More is finer and slower")
	field := f.Kit.Field(kit.Accessors(func() string { return formatThresholds(e.now().Look.Thresholds) }, func(text string) {
		thresholds, err := parseThresholds(text)
		if err != nil {
			w.Log.Report(err)
			return
		}
		e.set("terrain's thresholds", 0, func(look *document.TerrainLook) { look.Thresholds = thresholds })
	}))
	field.Placeholder = "From Detail"
	f.Row("Thresholds", field).Help("The metres within which single zooms split, such as 12: 9000, 13: 4000")
}

func formatThresholds(thresholds []float64) string {
	var pairs []string
	for zoom, meters := range thresholds {
		if meters > 0 {
			pairs = append(pairs, fmt.Sprintf("%d: %s", zoom, kit.FormatNumber(meters)))
		}
	}
	return strings.Join(pairs, ", ")
}

func parseThresholds(text string) (thresholds []float64, err error) {
	for pair := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		before, after, _ := strings.Cut(pair, ":")
		zoom, err := strconv.Atoi(strings.TrimSpace(before))
		meters, isNumber := kit.ParseNumber(after)
		if err != nil || !isNumber || zoom < 0 || zoom > document.MaxTerrainZoom || meters <= 0 {
			return nil, fmt.Errorf("%q is not a zoom from 0 to %d and its metres, such as 12: 9000",
				strings.TrimSpace(pair), document.MaxTerrainZoom)
		}
		thresholds = append(thresholds, make([]float64, max(zoom+1-len(thresholds), 0))...)
		thresholds[zoom] = meters
	}
	return thresholds, nil
}
