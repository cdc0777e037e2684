package terrain

import (
	"cmp"
	"math"
	"slices"

	"fio-editor/document"
)

// Frustum is the part of the world that a view shows.
type Frustum interface {
	SeesBox(b *document.Box, margin float64) bool
}

// View is a camera on a terrain.
type View struct {
	Rendering
	// Eye is the middle of a view without perspective, which also has Zoom: its pixels a unit.
	Eye     document.Vec3
	Zoom    float64
	Frustum Frustum
	// Cells is how many the mesh of a patch has each way.
	Cells int
	// Edits is what the layer adds to the source, or nil.
	Edits Edits
	// Radius, Detail and Thresholds are those of a [document.TerrainLook].
	Radius, Detail float64
	Thresholds     []float64
}

// request is a view's request for the tiles of a square.
type request struct {
	key  Key
	seen bool
	base bool
	// distance is in metres. need is less for what matters more, and never less than that of an ancestor.
	distance, need float64
}

// compareRequests orders requests: first the base tiles, without which there are holes,
// then what is in sight; and among those the nearest.
func compareRequests(a, b *entry) int {
	rank := func(e *entry) int {
		switch w := e.request; {
		case w.base && w.seen:
			return 0
		case w.base && e.id.Channel == Heights:
			return 1
		case w.seen:
			return 2
		}
		return 3
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.request.distance, b.request.distance), cmp.Compare(a.id.Zoom, b.id.Zoom))
}

// Viewer is what a streamer knows of one view. The zero Viewer wants nothing.
type Viewer struct {
	streamer *Streamer
	view     View
	drawn    uint64
	requests []request
	patches  []Patch
	place    document.Vec2 // of the eye
	meshes   meshCache
}

// Release gives up what the view wanted.
func (v *Viewer) Release() {
	if v.streamer != nil {
		v.streamer.stale, v.streamer = true, nil
	}
}

// Draw returns the patches that a view shows, the nearest first, and notes the
// tiles that it wants. Each patch comes from the finest resident tile that holds
// it, so no terrain goes while better is loading. The list lasts until the next call.
func (s *Streamer) Draw(v *Viewer, view View) []Patch {
	if v.streamer != s {
		v.Release()
	}
	v.streamer = s
	v.view = view
	v.drawn = s.uploadFrames
	v.place = view.Place(view.Eye)
	v.requests, v.patches = v.requests[:0], v.patches[:0]
	l := s.Layout()
	if l == nil {
		return nil
	}
	s.stale = true
	if !slices.Contains(s.viewers, v) {
		s.viewers = append(s.viewers, v)
	}
	// Base tiles are read a whole tile before they show, and in every direction.
	width := l.Width(l.MinZoom)
	reach := cmp.Or(view.Radius, s.settings.Streaming.Radius) * width
	if l.Single {
		reach = math.Inf(1)
	}
	first, last, ok := l.Cover(l.MinZoom, Around(v.place, document.Vec2{reach + width, reach + width}))
	for y := first.Y; ok && y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			key := Key{l.MinZoom, x, y}
			switch d := l.Area(key).distance(v.place); {
			case d <= reach:
				v.visit(key, tileChain{}, 0, -1)
			case d <= reach+width:
				v.requests = append(v.requests, request{key: key, base: true, distance: d})
			}
		}
	}
	slices.SortFunc(v.patches, func(a, b Patch) int { return cmp.Compare(a.distance, b.distance) })
	return v.patches
}

// earthHeights holds every height there is.
var earthHeights = span{-11000, 9000}

// visit takes a square, the finest resident tiles above it, and how many of the
// squares above it still wait for their heights.
func (v *Viewer) visit(key Key, chain tileChain, waiting int, need float64) {
	s := v.streamer
	l := s.Layout()
	area, inside := l.Area(key).Within(l.Extent)
	if !inside {
		return
	}
	pending := false
	for channel := range Channels {
		if key.Zoom > l.MaxZoom || !s.pyramid.Has(channel) {
			continue
		}
		switch e := s.entries[ID{channel, key}]; {
		case e != nil && e.resident:
			chain.coarser[channel], chain.finest[channel] = chain.finest[channel], e.tile
		case channel == Heights:
			pending = e == nil || e.err == nil
		}
	}
	tile, survey := chain.finest[Heights], v.survey(area)
	heights := earthHeights
	if tile != nil {
		heights = tile.span(key)
	}
	box := v.box(area, heights, survey)
	// While it blends, the mesh may lie anywhere between the two tiles.
	if coarser := chain.blend(Heights, key).Tile; coarser != nil {
		heights = heights.union(coarser.span(key))
	}
	reach := v.box(area, heights, survey)
	seen := v.view.Frustum.SeesBox(&reach, 0)
	distance := v.distance(&box)
	width := l.Width(key.Zoom)

	// What lies two zooms under a tile that has not come is not asked for: its box is a guess.
	if base := key.Zoom == l.MinZoom; key.Zoom <= l.MaxZoom && waiting < 2 {
		if !base {
			need = max(need, distance/width)
			if !seen {
				need += 8
			}
		}
		w := request{key, seen, base, distance, need}
		if v.view.Zoom != 0 {
			w.distance = area.distance(v.place)
		}
		v.requests = append(v.requests, w)
	}
	if pending {
		waiting++
	}
	switch {
	case !seen:
	case distance < v.threshold(key.Zoom) && (v.finerExists(key, tile, waiting) || tile != nil && survey.finerThan(width, v.view.Cells)):
		for i := range 4 {
			v.visit(key.child(i), chain, waiting, need)
		}
	case tile != nil:
		p := Patch{
			Key: key, Area: l.Area(key), Survey: survey, distance: area.distance(v.place),
			Low: heights.low + survey.Low, High: heights.high + survey.High,
		}
		p.setParts(&chain)
		v.patches = append(v.patches, p)
	}
}

func (v *Viewer) survey(a Area) Survey {
	if v.view.Edits == nil {
		return Survey{}
	}
	return v.view.Edits.Survey(a)
}

// box holds the edited ground of an area whose source has some heights.
func (v *Viewer) box(a Area, heights span, edits Survey) document.Box {
	return document.Box{
		Min: v.view.ToWorld(a.Min, float64(heights.low+edits.Low)), Max: v.view.ToWorld(a.Max, float64(heights.high+edits.High)),
	}
}

// distance returns the metres from the eye to a box. Without perspective it is
// how far away a usual camera would see things as large.
func (v *Viewer) distance(b *document.Box) float64 {
	if v.view.Zoom != 0 {
		const focal = 640
		return focal / v.view.Zoom / v.view.UnitsPerMeter
	}
	var d document.Vec3
	for i, at := range v.view.Eye {
		d[i] = max(b.Min[i]-at, at-b.Max[i], 0)
	}
	return d.Len() / v.view.UnitsPerMeter
}

// threshold returns the distance within which the squares of a zoom split.
func (v *Viewer) threshold(zoom int) float64 {
	if own := v.view.Thresholds; zoom < len(own) && own[zoom] > 0 {
		return own[zoom]
	}
	return cmp.Or(v.view.Detail, 2) * v.streamer.Layout().Width(zoom)
}

// finerExists reports whether splitting a square can show more: tiles lie under
// it, or its mesh has fewer than two cells to a pixel of the tile that it shows.
func (v *Viewer) finerExists(key Key, heights *Tile, waiting int) bool {
	if heights == nil {
		return key.Zoom < v.streamer.Layout().MaxZoom && waiting < 2
	}
	return key.Zoom < v.streamer.Layout().MaxZoom || v.view.Cells<<(key.Zoom-heights.Zoom) < 2*heights.Side
}
