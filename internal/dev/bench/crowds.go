//go:build linux

package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"time"

	"github.com/jezek/xgb/xproto"
)

var crowdSizes = [...]int{25_000, 50_000, 100_000}

func entityCrowd(b *bench) []line { return b.crowd("entities", entityMap) }
func brushCrowd(b *bench) []line  { return append(b.crowd("brushes", brushMap), b.dragAll()) }

// dragAll compares a step of dragging all brushes with a step of panning, which also draws the whole view.
func (b *bench) dragAll() line {
	w := ours(b, brushMap(100_000), 1)
	defer w.end()
	drag := w.drag(leftButton, w.selectAll(), image.Pt(0, cellSide), 15)
	w.settle()
	frame := w.pan(15)
	return line{
		work:   "A step of dragging 100,000 brushes, input to pixel",
		ours:   fmt.Sprintf("%s: %.2f times the %s of a pan", show(drag), ratio(drag, frame), show(frame)),
		target: "a frame: within 1.5 times", holds: ratio(drag, frame) <= 1.5,
	}
}

// selectAll selects all brushes, and returns a place well inside one, which it knows by the tint.
func (w *window) selectAll() image.Point {
	const margin = cellSide / 4
	before := w.picture()
	w.chord(ctrl, 'a')
	w.settle()
	after := w.picture()
	for i := range 4 * cellSide * cellSide {
		at, inside := inView.Add(image.Pt(i%(2*cellSide), i/(2*cellSide))), true
		for d := -margin; d <= margin; d++ {
			inside = inside && before.At(at.X+d, at.Y) != after.At(at.X+d, at.Y) && before.At(at.X, at.Y+d) != after.At(at.X, at.Y+d)
		}
		if inside {
			return at
		}
	}
	w.ok(errors.New("no selected brush shows"))
	return inView
}

// crowd selects all objects, moves them by a key and undoes that, in levels of each size.
func (b *bench) crowd(noun string, generate func(count int) level) (lines []line) {
	steps := []struct {
		work  string
		keys  []xproto.Keysym
		times [len(crowdSizes)][]time.Duration
	}{{work: "Select all of", keys: []xproto.Keysym{ctrl, 'a'}}, {work: "Move", keys: []xproto.Keysym{right}}, {
		work: "Undo the move of", keys: []xproto.Keysym{ctrl, 'z'},
	}}
	for size, count := range crowdSizes {
		w := ours(b, generate(count), 1)
		for range 3 {
			for i := range steps {
				times := &steps[i].times[size]
				*times = append(*times, w.delay(inView, func() { w.chord(steps[i].keys...) }))
				w.settle()
			}
			w.chord(ctrl, shift, 'a')
			w.settle()
		}
		w.end()
	}
	few, many := float64(crowdSizes[0]), float64(crowdSizes[len(crowdSizes)-1])
	limit := many * math.Log(many) / (few * math.Log(few))
	for _, step := range steps {
		var shown []string
		for _, times := range step.times {
			shown = append(shown, show(median(times)))
		}
		growth := ratio(median(step.times[len(crowdSizes)-1]), median(step.times[0]))
		lines = append(lines, line{
			work:   fmt.Sprintf("%s 25,000, 50,000 and 100,000 %s", step.work, noun),
			ours:   fmt.Sprintf("%s: %.1f times", strings.Join(shown, ", "), growth),
			target: fmt.Sprintf("n log n: %.2f times", limit), holds: growth <= limit,
		})
	}
	return lines
}

// frozen is how long a window may take no events. Longer work has to show progress.
const frozen = 250 * time.Millisecond

// chore is something to do with a large level.
type chore struct {
	name string
	do   func(*window)
}

func keys(name string, chord ...xproto.Keysym) chore {
	return chore{name, func(w *window) { w.chord(chord...) }}
}

// playBriefly stops the game once it runs, which shows in the view.
func playBriefly(w *window) {
	w.delay(inView, func() { w.chord(f5) })
	w.rest(0)
	w.chord(enter) // the first run of a Tiled map asks how it is played
	w.rest(3 * time.Second)
	w.chord(f5)
}

func fillLayer(w *window) {
	w.chord(ctrl, shift, 'a')
	w.takeMarker()
	w.chord('f')
	w.click(inView)
}

func freeze(b *bench) []line {
	save := keys("save", ctrl, 's')
	undo := keys("undo", ctrl, 'z')
	all := keys("select all", ctrl, 'a')
	var onBrush image.Point
	return []line{
		b.stalls("4096²", noiseMap(4096, asZlib), keys("frame it", home), keys("minimap", 'm'), save,
			keys("duplicate a layer", ctrl, shift, 'd')),
		b.stalls("edits of all 16 million cells of a layer", noiseMap(4096, asZlib), all, keys("copy", ctrl, 'c'), keys("delete", del),
			chore{"fill", fillLayer}, undo, keys("paste in place", ctrl, shift, 'v'), keys("paste as the stamp", ctrl, 'v'),
			keys("turn the stamp", 'z'), chore{"paint with it", func(w *window) { w.click(inView) }}),
		b.stalls("100,000 entities", entityMap(100_000), save, chore{"play", playBriefly}, keys("frame them", home)),
		b.stalls("100,000 brushes", brushMap(100_000), chore{"play", playBriefly}, keys("frame them", home)),
		b.stalls("edits of all 100,000 brushes", brushMap(100_000), chore{"select all", func(w *window) { onBrush = w.selectAll() }},
			chore{"drag", func(w *window) { w.drag(leftButton, onBrush, image.Pt(0, cellSide), 3) }}, keys("move", right), undo),
	}
}

func (b *bench) stalls(title string, l level, chores ...chore) line {
	w := ours(b, l, 1)
	defer w.end()
	w.move(inView.Add(image.Pt(0, 100)))
	worst, shown := w.stalled, []string{"open " + show(w.stalled)}
	for _, c := range chores {
		stall := w.longestStall(func() {
			c.do(w)
			w.settle()
		})
		worst, shown = max(worst, stall), append(shown, c.name+" "+show(stall))
	}
	return line{
		work: "Longest stall of the window: " + title, ours: strings.Join(shown, ", "), target: "under " + show(frozen),
		holds: worst < frozen,
	}
}
