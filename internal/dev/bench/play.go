//go:build linux

package main

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"time"

	"github.com/jezek/xgb/xproto"
)

// playRates compares the editor's frames a second with the player's, while the player
// stands at the start of an example.
func playRates(b *bench) (lines []line) {
	for _, example := range []struct{ name, kind, mode string }{{"cliffs", "Front", "Textured"}, {"keep", "3D", "Lit"}} {
		file, err := filepath.Abs(filepath.Join("examples", example.name+".fio"))
		b.ok(err)
		recent := fmt.Sprintf(`{"file": %q, "views": [{"kind": %q, "mode": %q, "zoom": 1, "distance": 1000}]}`, file, example.kind, example.mode)
		w := b.openAnimated(false, recent, file) // or it would never come to rest
		size := w.viewSize()
		w.move(inView)
		w.chord(f5)
		own := w.frameRate()
		w.end()

		bundle := filepath.Join(b.folder, example.name+".fiogame")
		b.once(patience, b.editor, "export", file, "-o", bundle)
		w = b.start(nil, filepath.Join(filepath.Dir(b.editor), "fio-player"), bundle, "--size", fmt.Sprintf("%dx%d", size.X, size.Y))
		w.await("the player's window", 10*time.Millisecond, func() bool { return w.adopt("fio-player") })
		players := w.frameRate()
		w.end()
		lines = append(lines, line{
			work:   fmt.Sprintf("Frames a second, playing `%s.fio` at %d×%d", example.name, size.X, size.Y),
			ours:   fmt.Sprintf("%.0f: %.0f %% of `fio-player`'s %.0f", own, 100*own/players, players),
			target: "90 % of `fio-player`'s", holds: own >= 0.9*players,
		})
	}
	return lines
}

// viewSize returns the size of the editor's one view, which is a window of its own.
func (w *window) viewSize() image.Point {
	tree, err := xproto.QueryTree(w.x, w.id).Reply()
	if !w.ok(err) {
		return image.Point{}
	}
	if len(tree.Children) != 1 {
		w.ok(errors.New("the editor does not draw its one view directly"))
		return image.Point{}
	}
	geometry, err := xproto.GetGeometry(w.x, xproto.Drawable(tree.Children[0])).Reply()
	if !w.ok(err) {
		return image.Point{}
	}
	return image.Pt(int(geometry.Width), int(geometry.Height))
}

// frameRate counts the pictures of five seconds, after some in which shaders are compiled.
func (w *window) frameRate() float64 {
	const span = 5 * time.Second
	first := w.frames.Load()
	w.await("the game to run", 10*time.Millisecond, func() bool { return w.frames.Load() > first+30 })
	time.Sleep(time.Second)
	first = w.frames.Load()
	time.Sleep(span)
	return float64(w.frames.Load()-first) / span.Seconds()
}
