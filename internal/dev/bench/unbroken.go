//go:build linux

package main

import (
	"fmt"
	"image"
	"slices"
	"time"
)

const (
	// A drag goes to and fro over a square of cells, one cell an event, for five seconds.
	pathSide  = 25
	eventTime = time.Second / 125
)

// pathCorner is where such a drag fits into the views of both programs.
var pathCorner = image.Pt(700, 200)

func unbrokenDrags(b *bench) (lines []line) {
	measure := func(open program) [2]time.Duration {
		w := open(b, noiseMap(1024, asZlib), 1)
		defer w.end()
		pan := w.unbrokenPan()
		w.takeMarker()
		return [2]time.Duration{percentile95(pan), percentile95(w.unbrokenStroke())}
	}
	theirs, own := measure(tiled), measure(ours)
	for i, work := range []string{"Pan", "Paint"} {
		lines = append(lines, line{
			work: work + " for 5 s at 125 events a second, 95th percentile", tiled: show(theirs[i]),
			ours:   fmt.Sprintf("%s: %.2f times Tiled's", show(own[i]), ratio(own[i], theirs[i])),
			target: "under twice Tiled's", holds: ratio(own[i], theirs[i]) < 2,
		})
	}
	return lines
}

func percentile95(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[len(times)*95/100]
}

// zigzag returns the middles of the cells of a drag, given the picture that it is made on.
func zigzag(picture *image.NRGBA) (path []image.Point) {
	first := pathCorner.Add(cellCorner(picture)).Add(image.Pt(cellSide/2, cellSide/2))
	for i := range pathSide * pathSide {
		cell := image.Pt(i%pathSide, i/pathSide)
		if cell.Y%2 == 1 {
			cell.X = pathSide - 1 - cell.X
		}
		path = append(path, first.Add(cell.Mul(cellSide)))
	}
	return path
}

// cellCorner returns how far from pathCorner a cell of noise begins: that is where the colour changes most.
func cellCorner(picture *image.NRGBA) image.Point {
	var across, down [cellSide]int
	apart := func(p, q image.Point) int {
		a, b := picture.NRGBAAt(p.X, p.Y), picture.NRGBAAt(q.X, q.Y)
		return int(max(a.R, b.R) - min(a.R, b.R))
	}
	const side = pathSide * cellSide
	for i := range side * side {
		offset := image.Pt(i%side, i/side)
		p := pathCorner.Add(offset)
		across[offset.X%cellSide] += apart(p, p.Sub(image.Pt(1, 0)))
		down[offset.Y%cellSide] += apart(p, p.Sub(image.Pt(0, 1)))
	}
	return image.Pt(slices.Index(across[:], slices.Max(across[:])), slices.Index(down[:], slices.Max(down[:])))
}

// follow moves along a path at a steady rate, whatever the program does, and returns the
// delay of each move. It asks newest which is the last of some moves that the screen
// shows, or -1; a move counts as shown once a later one is.
func (w *window) follow(button byte, path []image.Point, newest func(from, to int) int) []time.Duration {
	w.move(path[0])
	w.settle()
	w.press(button)
	w.settle()
	defer w.release(button)
	began := time.Now()
	sent, delays := []time.Time{began}, []time.Duration{0}
	for w.err == nil && len(delays) < len(path) && time.Since(sent[len(sent)-1]) < 5*time.Second {
		for len(sent) < len(path) && time.Since(began) >= time.Duration(len(sent))*eventTime {
			w.move(path[len(sent)])
			sent = append(sent, time.Now())
		}
		if len(delays) < len(sent) {
			for shown := newest(len(delays), len(sent)); len(delays) <= shown; {
				delays = append(delays, time.Since(sent[len(delays)]))
			}
		}
		time.Sleep(pollTime)
	}
	if len(delays) < len(path)*9/10 {
		w.ok(fmt.Errorf("%s showed only %d of %d moves", w.name, len(delays), len(path)))
	}
	return delays
}

// unbrokenPan tells how far the picture has moved by the row of cells under a probe.
func (w *window) unbrokenPan() []time.Duration {
	const cells = 8
	before := w.picture()
	path := zigzag(before)
	probe := path[0].Add(image.Pt((pathSide-1)*cellSide, (pathSide+4)*cellSide))
	delays := w.follow(middleButton, path, func(from, to int) int {
		row := w.pixels(image.Rectangle{Min: probe, Max: probe.Add(image.Pt(cells*cellSide, 1))})
		for i := to - 1; i >= from && row != nil; i-- {
			source, alike := probe.Sub(path[i].Sub(path[0])), true
			for x := 0; x < cells*cellSide; x += cellSide {
				c := before.NRGBAAt(source.X+x, source.Y)
				alike = alike && c.B == row[4*x] && c.G == row[4*x+1] && c.R == row[4*x+2]
			}
			if alike {
				return i
			}
		}
		return -1
	})
	return delays[1:]
}

// unbrokenStroke leaves out the cells whose middle an upper layer hides.
func (w *window) unbrokenStroke() (visible []time.Duration) {
	before := w.picture()
	path := zigzag(before)
	delays := w.follow(leftButton, path, func(from, to int) int {
		var pending image.Rectangle
		for _, p := range path[from:to] {
			pending = pending.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
		}
		now := w.pixels(pending)
		for i := to - 1; i >= from && now != nil; i-- {
			at, c := path[i].Sub(pending.Min), before.NRGBAAt(path[i].X, path[i].Y)
			if pixel := now[4*(at.Y*pending.Dx()+at.X):]; c.B != pixel[0] || c.G != pixel[1] || c.R != pixel[2] {
				return i
			}
		}
		return -1
	})
	w.move(pathCorner.Sub(image.Pt(40, 40)))
	w.settle()
	after := w.picture()
	for i := 1; i < len(delays); i++ {
		if after.NRGBAAt(path[i].X, path[i].Y) == marker {
			visible = append(visible, delays[i])
		}
	}
	if len(visible) < len(path)/2 {
		w.ok(fmt.Errorf("%s painted only %d of %d cells", w.name, len(visible), len(path)))
	}
	return visible
}
