package pack

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/scattered"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
	"fio-editor/projection"
)

// scatterVersion is the version of a level's JSON that has scattered things.
const scatterVersion = 2

// withoutPrefabs leaves out the kinds whose things are ordinary objects, so that their files are not packed.
func withoutPrefabs(kinds []document.ScatterKind) []document.ScatterKind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k document.ScatterKind) bool { return k.Type == document.ScatterPrefab })
}

// scatter gives each thing of a flattened layer its height, so that a loader needs no terrain to draw it.
func (r *jsonBuilder) scatter(l *document.Layer) (out []bundle.Scatter) {
	if len(l.Scatter) == 0 {
		return nil
	}
	ground := &scattered.ExactGround{Level: r.source, Sources: terrain.Sources{Read: assets.ReadFile, Client: r.Client}}
	things, lost := scattered.Place(r.level, l, ground)
	if lost > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %d scattered things of %s have no ground under them, and do not show",
			r.name(), lost, document.Describe(l)))
	}
	rounded := func(v, steps float64) float64 { return math.Round(v*steps) / steps }
	for _, kind := range l.Scatter {
		if len(things[kind.Key]) == 0 {
			continue
		}
		s := bundle.Scatter{Distance: kind.Distance}
		if kind.IsSolid() {
			s.Solid = kind.Solid
		}
		if kind.Type == document.ScatterModel {
			s.Model = r.file(kind.File)
		} else {
			s.Sprite = r.scatteredSprite(l, kind)
		}
		for _, t := range things[kind.Key] {
			s.Things = append(s.Things, bundle.Thing{t.Pos[0], t.Pos[1], rounded(t.Pos[2], 100), rounded(t.Yaw, 100), rounded(t.Scale, 1e5)})
		}
		out = append(out, s)
	}
	return out
}

// scatteredSprite returns what the views show for a kind: of an animated image, its frames and not the whole strip.
func (r *jsonBuilder) scatteredSprite(l *document.Layer, kind document.ScatterKind) *bundle.Sprite {
	for _, k := range r.tables.Scatter.Kinds {
		if k.Key == kind.Key && r.tables.Layers[k.Layer].ID == l.ID && r.decoded[kind.File] != nil {
			width, height := k.Size[0], k.Size[1]
			card := projection.Card{Corner: document.Vec2{-width / 2, -height}, U: document.Vec2{width, 0}, V: document.Vec2{0, height}}
			return new(r.partSprite(projection.Look(k.Look), card))
		}
	}
	return nil
}

// noteScatter gives a level's JSON its draw distance, and the version that its scattered things need.
func noteScatter(out *bundle.Level, level *document.Level) {
	out.DrawDistance = level.Settings().DrawDistance
	if slices.ContainsFunc(out.Layers, func(l bundle.Layer) bool { return len(l.Scatter) > 0 }) {
		out.Version = scatterVersion
	}
}
