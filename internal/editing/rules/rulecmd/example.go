package rulecmd

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/learn"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// ExampleOf gathers what was tiled by hand on a layer, over the values of another. With a region, it
// is exactly those cells. Without one, it is the layer's tiles, or on a rule layer its pinned cells,
// together with the cells among and around them that have neither a tile nor a value.
func ExampleOf(level *document.Level, tiles, source document.ID, region *edit.Region) (learn.Example, error) {
	layer, values := level.Layer(tiles), level.Layer(source)
	switch {
	case values == nil || values.Kind != document.ValueLayer:
		return learn.Example{}, errors.New("paint a shape on a value layer first, and tile a part of it by hand on a tile layer")
	case layer == nil || layer.Kind != document.TileLayer:
		return learn.Example{}, errors.New("tile a part of the values by hand first, on a tile layer")
	case layer.Grid != values.Grid || layer.Origin != values.Origin:
		return learn.Example{}, fmt.Errorf("%q and %q have different grids or offsets, so their cells do not meet", layer.Name, values.Name)
	}
	if region.Empty() {
		region = handTiled(level, layer, source)
	}
	if region.Len() > learn.MaxCells {
		return learn.Example{}, fmt.Errorf("the example has more than %d cells; select a smaller patch of it", learn.MaxCells)
	}
	e := learn.Example{Grid: values.Grid, Bounds: values.Bounds, Value: func(p image.Point) document.Cell { return level.Cell(source, p) }}
	for p := range region.All() {
		if values.Holds(p) {
			e.Cells = append(e.Cells, document.PlacedCell{At: p, Cell: level.Cell(tiles, p)})
		}
	}
	return e, nil
}

// handTiled stops gathering once it has more cells than an example may.
func handTiled(level *document.Level, layer *document.Layer, source document.ID) *edit.Region {
	region := &edit.Region{}
	var tiled []image.Point
	if rules.Follows(layer) {
		tiled = rules.Pins(level, layer)
	} else {
		for p := range level.Cells(layer.ID) {
			tiled = append(tiled, p)
			if len(tiled) > learn.MaxCells {
				break
			}
		}
	}
	var bounds image.Rectangle
	for _, p := range tiled[:min(len(tiled), learn.MaxCells+1)] {
		region.Add(p)
		bounds = bounds.Union(document.CellRect(p))
	}
	// Untiled air around the patch shows where nothing is to be drawn, unless the patch has a backdrop of its own.
	const margin = 2
	if !slices.ContainsFunc(tiled, func(p image.Point) bool { return inOpenAir(level, source, p) }) {
		bounds = bounds.Inset(-margin)
	}
	for _, p := range tiled[:region.Len()] {
		for near := range edit.Rectangle(document.CellRect(p).Inset(-margin).Intersect(bounds)) {
			if level.Cell(source, near).Empty() && level.Cell(layer.ID, near).Empty() {
				region.Add(near)
			}
		}
	}
	return region
}

func inOpenAir(level *document.Level, source document.ID, p image.Point) bool {
	for near := range edit.Rectangle(document.CellRect(p).Inset(-1)) {
		if !level.Cell(source, near).Empty() {
			return false
		}
	}
	return true
}

// RemoveExample takes an example off its layer. On a rule layer, the cells go back to the rules.
func RemoveExample(s *session.Session, tiles document.ID, e learn.Example) error {
	layer, err := s.PaintableLayer(tiles)
	if err != nil {
		return err
	}
	region := &edit.Region{}
	for _, c := range e.Cells {
		region.Add(c.At)
	}
	return s.Do("Remove example", func(tx *undo.Tx) {
		if rules.Follows(layer) {
			rules.SetPinned(tx, layer, region.All(), false)
		} else {
			edit.Erase(tx, tiles, region)
		}
	})
}

// Sample is a shape to try rules on, apart from any level.
type Sample struct {
	Grid   document.Grid
	Bounds image.Rectangle
	Value  func(image.Point) document.Cell
}

// Try returns what rules would draw on a sample, in drawing order, as tiles of the sheet with a key.
func Try(sample Sample, sheet document.SheetKey, list []document.Rule) ([]rules.Tile, error) {
	settings := document.NewSettings(document.NewID())
	settings.Grid, settings.Bounds = sample.Grid, sample.Bounds
	level := document.NewLevel(settings)
	var layer document.ID
	err := undo.New(level).Do("", func(tx *undo.Tx) error {
		source := edit.AddLayer(tx, document.ValueLayer, document.ID{})
		for p := range edit.Rectangle(sample.Bounds) {
			tx.SetCell(source, p, sample.Value(p))
		}
		standIn := &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: sheet, Tileset: &document.Tileset{}}
		tx.Add(standIn)
		set := rules.AddSet(tx, "", standIn.ID, document.Rules{Groups: []document.RuleGroup{{Rules: list}}})
		layer = rules.AddLayer(tx, document.TileLayer, source, set)
		rules.ChangeLink(tx, layer, func(link *document.LayerRules) { link.Seed = 1 }) // so that a preview stands still
		return nil
	})
	if err != nil {
		return nil, err
	}
	engine, err := rules.New(level, level.Layer(layer))
	if err != nil {
		return nil, err
	}
	return engine.Tiles(sample.Bounds), nil
}
