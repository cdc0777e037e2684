package terrain

import (
	"slices"
	"time"
)

// fadeTime is how long a tile that has come takes to replace the one above it.
const fadeTime = 250 * time.Millisecond

// fader has the tiles that are fading in.
type fader []arrival

type arrival struct {
	tile *Tile
	at   time.Time
}

func (f *fader) start(t *Tile, now time.Time) {
	t.fade = 1
	*f = append(*f, arrival{t, now})
}

// advance reports whether any tile shows differently.
func (f *fader) advance(now time.Time) (changed bool) {
	changed = len(*f) > 0
	*f = slices.DeleteFunc(*f, func(a arrival) bool {
		a.tile.fade = max(1-float32(now.Sub(a.at))/float32(fadeTime), 0)
		return a.tile.fade == 0
	})
	return changed
}

// finish shows every tile in full.
func (f *fader) finish() {
	for _, a := range *f {
		a.tile.fade = 0
	}
	*f = nil
}
