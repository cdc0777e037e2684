package main

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"fio-editor/internal/testkit/leveltest"
)

func TestAReloadTakesUpNewTerrainAndKeepsWhatIsTheSame(t *testing.T) {
	dir := t.TempDir()
	s := &session{options: options{file: filepath.Join(dir, "game.fiogame"), players: 1, saveFolder: dir}, log: io.Discard}
	exportWith := func(grey byte) {
		var heights bytes.Buffer
		must(0, png.Encode(&heights, &image.Gray{Pix: bytes.Repeat([]byte{grey}, 16), Stride: 4, Rect: image.Rect(0, 0, 4, 4)}))
		leveltest.WriteFile(t, dir, "heights.png", heights.String())
		export(leveltest.WriteFile(t, dir, "a.fio",
			`{"format": "fio-level", "version": 1, "layers": [{"type": "terrainLayer", "heights": "heights.png", "white": 255}]}`), s.file)
	}
	metres := func() float64 {
		for until := s.run.Game.Tick() + 5; s.run.Game.Tick() < until; runtime.Gosched() {
			s.advance(time.Second / 60)
		}
		return math.Round(s.run.Game.Player(0).Pos[2] / 32)
	}
	exportWith(10)
	must(0, s.begin())
	t.Cleanup(func() { _ = s.Game().Close() })
	leveltest.Same(t, "at first", metres(), 10)
	s.reload()
	leveltest.Same(t, "ready at once with the same terrain", s.run.Game.Ready(), true)
	exportWith(30)
	s.reload()
	leveltest.Same(t, "on the new terrain", metres(), 30)
}
