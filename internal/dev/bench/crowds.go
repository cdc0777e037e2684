//go:build linux

package main

import (
	"fmt"
	"image"
	"math"
	"strings"
	"time"

	"github.com/jezek/xgb/xproto"
)

var crowdSizes = [...]int{25_000, 50_000, 100_000}

func entityCrowd(b *bench) []line { return b.crowd("entities", entityMap) }
func brushCrowd(b *bench) []line  { return b.crowd("brushes", brushMap) }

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

// frozen is how long a window may take no events before a user calls it so.
const frozen = time.Second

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
	w.rest(time.Second)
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
	return []line{
		b.stalls("4096²", noiseMap(4096, asZlib), keys("frame it", home), keys("minimap", 'm'), save,
			keys("duplicate a layer", ctrl, shift, 'd')),
		b.stalls("edits of all 16 million cells of a layer", noiseMap(4096, asZlib), all, keys("copy", ctrl, 'c'), keys("delete", del),
			chore{"fill", fillLayer}, undo, keys("paste in place", ctrl, shift, 'v'), keys("paste as the stamp", ctrl, 'v')),
		b.stalls("100,000 entities", entityMap(100_000), save, chore{"play", playBriefly}, keys("frame them", home)),
		b.stalls("100,000 brushes", brushMap(100_000), chore{"play", playBriefly}, keys("frame them", home)),
		b.stalls("edits of all 100,000 brushes", brushMap(100_000), all, keys("move", right), undo),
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
