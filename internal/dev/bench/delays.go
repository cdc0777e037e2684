//go:build linux

package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"time"
)

// panStep is no multiple of a cell, so that an empty grid moves too.
var panStep = image.Pt(-7, 3)

func (w *window) pan(steps int) time.Duration { return w.drag(middleButton, inView, panStep, steps) }

func panFar(b *bench) []line {
	pan := func(open program, side, steps int) time.Duration {
		w := open(b, noiseMap(side, asZlib), 0.1)
		defer w.end()
		return w.pan(steps)
	}
	theirs := pan(tiled, 1024, 9)
	small := pan(ours, 1024, 31)
	large := pan(ours, 4096, 31)
	row := func(work string, own time.Duration) line {
		return line{
			work: work, ours: fmt.Sprintf("%s: %.1f times as fast", show(own), ratio(theirs, own)),
			target: "25 times as fast as Tiled's 1024²", holds: ratio(theirs, own) >= 25,
		}
	}
	lines := []line{row("Pan 1024² at 10 % zoom, input to pixel", small), row("Pan 4096² at 10 % zoom", large)}
	lines[0].tiled = show(theirs)
	return lines
}

func panAndPaint(b *bench) (lines []line) {
	measure := func(open program, l level) [2]time.Duration {
		w := open(b, l, 1)
		defer w.end()
		pan := w.pan(31)
		w.takeMarker()
		return [2]time.Duration{pan, w.drag(leftButton, inView, image.Pt(0, cellSide), 25)}
	}
	theirs, own := measure(tiled, noiseMap(1024, asZlib)), measure(ours, noiseMap(1024, asZlib))
	for i, work := range []string{"Pan", "Paint"} {
		lines = append(lines, line{
			work: work + " 1024² at 100 % zoom, input to pixel", tiled: show(theirs[i]),
			ours:   fmt.Sprintf("%s: %.2f times Tiled's", show(own[i]), ratio(own[i], theirs[i])),
			target: "no slower than Tiled", holds: own[i] <= theirs[i],
		})
	}
	return lines
}

// strokeAndUndo draws each stroke with one sweep of the pointer.
func strokeAndUndo(b *bench) []line {
	measure := func(side int) time.Duration {
		w := ours(b, noiseMap(side, asZlib), 1)
		defer w.end()
		w.takeMarker()
		times := make([]time.Duration, 11)
		for i := range times {
			from, middle := inView.Add(image.Pt(0, -8*cellSide)), inView.Add(image.Pt(0, 8*cellSide))
			w.move(from)
			w.rest(0)
			stroke := w.delay(middle, func() {
				w.press(leftButton)
				w.move(from.Add(image.Pt(0, (strokeCells-1)*cellSide)))
				w.release(leftButton)
			})
			w.rest(stroke)
			undo := w.delay(middle, func() { w.chord(ctrl, 'z') })
			w.rest(undo)
			times[i] = stroke + undo
		}
		return median(times)
	}
	small, large := measure(64), measure(4096)
	smallKept := b.undoMemory(64, strokeCells)
	largeKept := b.undoMemory(4096, strokeCells)
	longKept := b.undoMemory(4096, 10*strokeCells)
	return []line{{
		work:   "One stroke and its undo, input to pixel, 4096² against 64²",
		ours:   fmt.Sprintf("%s against %s: %.2f times", show(large), show(small), ratio(large, small)),
		target: "within 2 times", holds: ratio(large, small) <= 2,
	}, {
		work:   fmt.Sprintf("Undo memory of a stroke of %d cells", strokeCells),
		ours:   fmt.Sprintf("%d KiB against %d KiB; %d KiB for ten times the length", largeKept>>10, smallKept>>10, longKept>>10),
		target: "follows the stroke", holds: largeKept <= 2*smallKept && longKept <= 11*largeKept,
	}}
}

func idle(b *bench) []line {
	watch := func(work string, w *window) line {
		const span = 5 * time.Second
		defer w.end()
		w.move(inView)
		time.Sleep(6 * time.Second) // the message of the opening leaves the status bar
		w.settle()
		redraws, used := w.redraws.Load(), w.cpu()
		time.Sleep(span)
		redraws, share := w.redraws.Load()-redraws, 100*ratio(w.cpu()-used, span)
		return line{
			work: work, ours: fmt.Sprintf("%d redraws, %.1f %% of a core", redraws, share),
			target: "no redraws, under 2 %", holds: redraws == 0 && share < 2,
		}
	}
	return []line{
		watch("Idle, with 1024² open", ours(b, noiseMap(1024, asZlib), 1)),
		watch("Idle, with terrain open", b.open("", "examples/outpost.fio")),
	}
}

// shownAfter returns the median time that a program takes to show its lasting picture.
func shownAfter(open func() *window) time.Duration {
	open().end() // fills the caches
	times := make([]time.Duration, 3)
	for i := range times {
		w := open()
		times[i] = w.shown
		w.end()
	}
	return median(times)
}

func start(b *bench) []line {
	both := func(l level) (theirs, own time.Duration) {
		return shownAfter(func() *window { return tiled(b, l, 1) }), shownAfter(func() *window { return ours(b, l, 1) })
	}
	empty := shownAfter(func() *window { return b.open("") })
	theirSmall, small := both(noiseMap(64, asZlib))
	theirLarge, large := both(noiseMap(1024, asZlib))
	return []line{
		{work: "Start to first frame, with no level", ours: show(empty)},
		{
			work: "Start until 64² shows", tiled: show(theirSmall),
			ours:   fmt.Sprintf("%s: %.2f times Tiled's", show(small), ratio(small, theirSmall)),
			target: "1.5 times Tiled's", holds: ratio(small, theirSmall) <= 1.5,
		},
		{work: "Start until 1024² shows", tiled: show(theirLarge), ours: show(large)},
	}
}

// quake times a frame of all four views by turning the grid on and off.
func quake(b *bench) []line {
	const opening = "Start until `e2m4.map` shows in four views"
	file := filepath.Join(b.corpus, "quake", "librequake", "e2m4.map")
	if _, err := os.Stat(file); err != nil {
		return []line{{work: opening, ours: "skipped: there is no corpus"}}
	}
	shown, w := shownAfter(func() *window { return b.open("", file) }), b.open("", file)
	defer w.end()
	w.chord(escape) // it asks where the WADs are
	w.settle()
	all := make([]time.Duration, 20)
	for i := range all {
		all[i] = w.delay(inView, func() { w.chord(ctrl, '\'') })
		w.rest(all[i])
	}
	flat, deep := w.pan(15), w.drag(middleButton, image.Pt(500, 250), panStep, 15)
	return []line{
		{work: opening, ours: show(shown)},
		{work: "A frame of all four, input to pixel", ours: show(median(all))},
		{work: "Pan its Top view; its 3D view", ours: show(flat) + "; " + show(deep)},
	}
}
