package terrain

import "time"

// SetClock replaces the clock by which uploads and pauses are measured.
func (s *Streamer) SetClock(now func() time.Time) { s.now = now }

// DecodeTile is decodeTile.
var DecodeTile = decodeTile

// Busy reports whether a tile is being read.
func (s *Streamer) Busy() bool {
	for _, e := range s.entries {
		if e.job != nil {
			return true
		}
	}
	return false
}
