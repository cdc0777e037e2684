package terrain

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain/fetch"
)

// Status counts a streamer's tiles, those of each channel apart.
type Status struct {
	// Loading and Failed count among the tiles that are wanted. One that a folder
	// does not have is no failure, since most folders hold only some.
	Loading, Resident, Failed int
	// Bytes is what they take of [Streaming.Memory].
	Bytes int64
}

// Status is as of the last [Streamer.Update].
func (s *Streamer) Status() Status {
	if s.opening != nil {
		return Status{Loading: 1}
	}
	return s.status
}

func (s *Streamer) count() {
	s.status = Status{Bytes: s.status.Bytes}
	for _, e := range s.entries {
		switch {
		case e.resident && !e.outdated:
			s.status.Resident++
		case e.planned != s.plans:
		case e.err == nil:
			s.status.Loading++
		case !errors.Is(e.err, fs.ErrNotExist):
			s.status.Failed++
		}
	}
}

// Faults says what is wrong with the sources, a line for each cause. A host that
// is not allowed is left out: see [Hosts].
func (s *Streamer) Faults() (faults []string) {
	if s.openErr != nil {
		return []string{s.openErr.Error()}
	}
	type fault struct {
		channel Channel
		cause   string
	}
	counts, first := map[fault]int{}, map[fault]string{}
	var found [Channels]bool
	for _, e := range s.entries {
		found[e.id.Channel] = found[e.id.Channel] || e.err == nil
	}
	for _, e := range s.wanted {
		if e.err == nil || e.err.Cause == fetch.ErrNotAllowed || //nolint:errorlint // wrapped, it names a redirect's host
			found[e.id.Channel] && errors.Is(e.err, fs.ErrNotExist) {
			continue
		}
		f := fault{e.id.Channel, e.err.Cause.Error()}
		counts[f]++
		if counts[f] == 1 {
			first[f] = e.err.Where
		}
	}
	for f, n := range counts {
		if n == 1 {
			faults = append(faults, fmt.Sprintf("%s: %s: %s", f.channel, f.cause, first[f]))
		} else {
			faults = append(faults, fmt.Sprintf("%s: %s: %d tiles, such as %s", f.channel, f.cause, n, first[f]))
		}
	}
	slices.Sort(faults)
	if c := s.sources.Client; c != nil && len(Hosts(s.dataset)) > 0 && c.CacheErr() != nil {
		faults = append(faults, "tiles cannot be cached: "+c.CacheErr().Error())
	}
	return faults
}

// HeightAt returns the height at a place, from the finest resident tile. It
// takes one look-up a zoom, however many tiles there are.
func (s *Streamer) HeightAt(at document.Vec2) (height float64, ok bool) {
	return s.finestHeight(at, (*Tile).Height)
}

// finestHeight samples the finest resident tile of heights that holds a place.
func (s *Streamer) finestHeight(at document.Vec2, sample func(t *Tile, u, v float64) float64) (height float64, ok bool) {
	l := s.Layout()
	if l == nil || !l.Extent.Holds(at) {
		return 0, false
	}
	for zoom := l.MaxZoom; zoom >= l.MinZoom; zoom-- {
		key, u, v := l.Locate(zoom, at)
		if e := s.entries[ID{Heights, key}]; e != nil && e.resident {
			return sample(e.tile, u, v), true
		}
	}
	return 0, false
}

// HeightRange returns the lowest and the highest of the resident terrain.
func (s *Streamer) HeightRange() (low, high float64, ok bool) {
	all := noSpan
	for _, e := range s.entries {
		if e.resident && e.id.Channel == Heights {
			all = all.union(e.tile.whole)
		}
	}
	return float64(all.low), float64(all.high), all != noSpan
}
