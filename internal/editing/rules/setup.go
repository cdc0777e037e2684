package rules

import (
	"errors"
	"image"
	"reflect"
	"slices"

	"fio-editor/document"
)

// maxDenseCells is the largest bounded layer whose every cell is tried.
const maxDenseCells = 1 << 26

// everywhere holds every cell of an infinite layer.
var everywhere = image.Rect(-document.MaxCoordinate, -document.MaxCoordinate, document.MaxCoordinate+1, document.MaxCoordinate+1)

// setup is all that decides a rule layer's content, but for cells and palettes.
type setup struct {
	layer, source *document.Layer
	maskLayer     *document.Layer // nil without one
	set           *document.RuleSet
	sheet         document.SheetKey
	biomes        []string
	// origin is that of an object layer in the world.
	origin document.Vec3
}

// finder returns the object with an ID in some state of a level, or nil.
type finder func(document.ID) document.Object

func (find finder) layer(id document.ID) *document.Layer {
	l, _ := find(id).(*document.Layer)
	return l
}

// Follows reports whether a layer is a rule layer.
func Follows(l *document.Layer) bool {
	return l != nil && l.Rules != nil && (l.Kind == document.TileLayer || l.Kind == document.ObjectLayer)
}

// Layers lists a level's rule layers, first drawn first.
func Layers(level *document.Level) []*document.Layer {
	return slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return !Follows(l) })
}

// Check says what a rule layer lacks in order to be computed, or returns nil.
func Check(level *document.Level, layer *document.Layer) error {
	_, err := readSetup(level.Object, level.Settings().ID, layer)
	return err
}

func readSetup(find finder, settings document.ID, layer *document.Layer) (setup, error) {
	if !Follows(layer) {
		return setup{}, errors.New("the layer follows no rules")
	}
	s := setup{layer: layer, source: find.layer(layer.Rules.Source)}
	s.set, _ = find(layer.Rules.Set).(*document.RuleSet)
	switch {
	case s.source == nil:
		return s, errors.New("the value layer that it follows is missing")
	case s.source.Kind != document.ValueLayer:
		return s, errors.New("it follows " + document.Describe(s.source) + ", which is not a value layer")
	case s.set == nil:
		return s, errors.New("its rule set is missing")
	case layer.MapImage != "":
		return s, errors.New("it takes its cells from " + layer.MapImage.Base())
	}
	if sheet, ok := find(s.set.Sheet).(*document.Sheet); ok {
		s.sheet = sheet.Key
	} else if layer.Kind == document.TileLayer {
		return s, errors.New(document.Describe(s.set) + " has no tileset")
	}
	if mask := find.layer(layer.Rules.Mask); CanMask(mask) {
		s.maskLayer = mask
	}
	s.biomes = biomesOf(find, settings, layer)
	for l := layer; l != nil && layer.Kind == document.ObjectLayer; l = find.layer(l.Parent) {
		s.origin = s.origin.Add(l.Origin)
	}
	return s, nil
}

// CanMask reports whether a layer can be a [document.LayerRules.Mask]. A rule layer cannot, so that none waits for another.
func CanMask(l *document.Layer) bool {
	return l != nil && l.Kind == document.TileLayer && l.Rules == nil
}

func biomesOf(find finder, settings document.ID, layer *document.Layer) (names []string) {
	field := layer.Rules.BiomeField
	if field == "" {
		return nil
	}
	value, found := layer.Fields.Get(field)
	for l := find.layer(layer.Parent); l != nil && !found; l = find.layer(l.Parent) {
		value, found = l.Fields.Get(field)
	}
	if !found {
		value, _ = find(settings).Head().Fields.Get(field)
	}
	for _, v := range append([]document.Value{value}, value.List...) {
		if v.Text != "" {
			names = append(names, v.Text)
		}
	}
	return names
}

// Applies reports whether a group of the set is in use on the engine's layer.
func (s *setup) Applies(g *document.RuleGroup) bool {
	if !g.Disabled && len(g.Biomes) > 0 && s.layer.Rules.BiomeField != "" {
		present := 0
		for _, name := range g.Biomes {
			if slices.Contains(s.biomes, name) {
				present++
			}
		}
		return present == len(g.Biomes) || present > 0 && !g.AllBiomes
	}
	return !g.Disabled && (!g.Optional || slices.Contains(s.layer.Rules.Optional, g.ID))
}

func (s *setup) applies(g *document.RuleGroup, r *document.Rule) bool {
	return !r.Disabled && (gives(r) || r.Height != 0 || r.Palette != "") && s.Applies(g)
}

// gives reports whether a rule draws or places something.
func gives(r *document.Rule) bool { return len(r.Variants) > 0 || !r.Object.IsZero() }

// grid is the one that patterns lie on. That of an object layer is only for snapping.
func (s *setup) grid() document.Grid {
	if s.layer.Kind == document.ObjectLayer {
		return s.source.Grid
	}
	return s.layer.Grid
}

// bounds returns the cells that the rules may use.
func (s *setup) bounds() image.Rectangle {
	switch {
	case !s.layer.Bounds.Empty() && s.layer.Kind == document.TileLayer:
		return s.layer.Bounds
	case !s.source.Bounds.Empty():
		return s.source.Bounds
	}
	return everywhere
}

func (s *setup) clip(r image.Rectangle) image.Rectangle { return r.Intersect(s.bounds()) }

// sparse reports whether the layer is so large that rules are tried only near what is painted.
func (s *setup) sparse() bool { return s.bounds().Dx()*s.bounds().Dy() > maxDenseCells }

// sameResult reports whether both give the same layer from the same cells.
func (s *setup) sameResult(o *setup) bool {
	sameRules := s.set == o.set || slices.Equal(s.set.Opaque, o.set.Opaque) && reflect.DeepEqual(s.set.Rules, o.set.Rules)
	sameLink := s.layer.Rules == o.layer.Rules || reflect.DeepEqual(s.layer.Rules, o.layer.Rules)
	samePlace := s.origin == o.origin && s.source.Plane == o.source.Plane && s.source.HeightStep == o.source.HeightStep
	return sameRules && sameLink && s.sheet == o.sheet && slices.Equal(s.biomes, o.biomes) &&
		s.grid() == o.grid() && s.bounds() == o.bounds() && s.source.Bounds == o.source.Bounds &&
		(s.maskLayer == nil) == (o.maskLayer == nil) && (samePlace || s.layer.Kind == document.TileLayer)
}
