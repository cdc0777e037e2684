// Package outline merges what the cells of a level are to a player into as few figures as
// possible, so that a body in another engine does not catch on the seams between tiles.
//
// The union is its own, because that of simplefeatures loses whole areas where slanted edges cross, and takes
// seconds on a large map. It cuts the cells into trapezoids, and traces the boundary of those that hang together.
package outline

import (
	"cmp"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/collide"
)

// Kind is what an outline is filled with. The words are those of the exported files.
type Kind string

// The kinds.
const (
	Solid  Kind = "solid"
	OneWay Kind = "one-way"
	Hazard Kind = "hazard"
	Ladder Kind = "ladder"
	Water  Kind = "water"
)

var kinds = []struct {
	Kind
	contents collide.Contents
}{{Solid, collide.Solid}, {OneWay, collide.OneWay}, {Hazard, collide.Hazard}, {Ladder, collide.Ladder}, {Water, collide.Water}}

// Outline is a figure in the level's picture. No three corners in a row lie on one line.
type Outline struct {
	Kind Kind
	// Points run clockwise, and those of Holes the other way.
	Points []document.Vec2
	Holes  [][]document.Vec2
	// Open is set for a line that encloses nothing.
	Open bool
}

// Options adjusts [Of].
type Options struct {
	// Filled cuts an outline with holes into pieces that have none. The cuts are level, so no floor gets a seam.
	Filled bool
	// Progress is called now and then, and ends the work with any error.
	Progress func() error
}

// Of returns the outlines of all layers together, kind by kind and from the top. The warnings name what they lack.
func Of(level *document.Level, o Options) (outlines []Outline, warnings []string, err error) {
	g := gatherer{level: level, controller: classes.Controller(level), figures: map[group]*figures{}}
	for _, l := range level.Layers() {
		if collide.HasCollision(l) && l.Plane == level.Settings().Plane {
			g.addLayer(l)
		}
	}
	order := func(a, b group) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.row, b.row)) }
	for _, key := range slices.SortedFunc(maps.Keys(g.figures), order) {
		trapezoids, err := g.figures[key].region.trapezoids(o.Progress)
		if err != nil {
			return nil, nil, err
		}
		for _, merged := range append(outlinesOf(trapezoids, o.Filled), g.figures[key].lines...) {
			merged.Kind = kinds[key.kind].Kind
			outlines = append(outlines, merged)
		}
	}
	if g.raised {
		warnings = append(warnings, "the steps between cells of different heights have no collision outlines")
	}
	return outlines, warnings, nil
}

// group is the figures that may merge. One-way platforms merge only along a row, so that each keeps its top.
type group struct {
	kind int // in kinds
	row  float64
}

type figures struct {
	region region
	lines  []Outline
}

type gatherer struct {
	level      *document.Level
	controller document.Controller
	figures    map[group]*figures
	raised     bool
}

func (g *gatherer) addLayer(l *document.Layer) {
	origin := l.Plane.ToPicture(g.level.Placement(l).Origin)
	areas := map[document.Cell][]collide.Area{}
	for at, c := range g.level.Cells(l.ID) {
		if _, known := areas[c]; !known {
			areas[c] = collide.AreasOf(g.level, l, c, g.controller)
		}
		g.raised = g.raised || c.Height() != 0
		corner := origin.Add(l.Grid.Corner(at)).Add(l.Plane.ToPicture(l.Lift(c.Height())))
		for _, a := range areas[c] {
			g.addArea(a, corner)
		}
	}
}

func (g *gatherer) addArea(a collide.Area, corner document.Vec2) {
	points := make([]document.Vec2, len(a.Outline))
	for i, p := range a.Outline {
		points[i] = snap(p.Add(corner))
	}
	if a.Contents&collide.Solid != 0 {
		a.Contents &^= collide.OneWay
	}
	for i, k := range kinds {
		key := group{kind: i}
		if k.Kind == OneWay {
			key.row = corner[1]
		}
		if a.Contents&k.contents == 0 {
			continue
		}
		if g.figures[key] == nil {
			g.figures[key] = &figures{region: region{}}
		}
		if f := g.figures[key]; a.Closed {
			f.region.add(points)
		} else {
			f.lines = append(f.lines, Outline{Points: slices.Clone(points), Open: true})
		}
	}
}
