package terrain

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/terrain/fetch"
)

// entry is a tile's way from wanted through loading (it has a job) and loaded (it
// has a tile) to resident.
type entry struct {
	id       ID
	job      *job
	tile     *Tile
	resident bool
	// outdated is set while the file of a resident tile must be read again. renewed is its new version, until the upload.
	outdated bool
	renewed  *Tile

	err      *TileError // of the last try
	failures int
	retryAt  time.Time // zero if it is not to be tried again

	// request is its most urgent request in the plan with the number planned, and kept is set if there is room for it.
	request request
	planned uint64
	kept    bool
}

// Streamer keeps the tiles that its views need. It belongs to one goroutine,
// which calls [Streamer.Update] once a frame, and then [Streamer.Upload] and
// [Streamer.Draw] for any number of views.
type Streamer struct {
	dataset  document.TerrainDataset
	sources  Sources
	settings Settings
	now      func() time.Time

	// The pyramid is nil while it is being opened, and after openErr.
	pyramid *Pyramid
	opening chan opened
	openErr error
	// heightfield is made when an edit first asks for it.
	heightfield *Heightfield

	workers workerPool
	entries map[ID]*entry
	viewers []*Viewer
	sides   [Channels]int // the largest seen, which a tile that is loading is taken to have
	// wanted is in order of need, and loaded holds those of them that await their upload.
	wanted, loaded []*entry
	plans          uint64
	stale          bool
	retryAt        time.Time

	fading  fader
	uploads int
	spent   time.Duration
	// uploadFrames counts the frames with an upload, each of which has all views drawn again.
	uploadFrames uint64
	status       Status
}

type opened struct {
	pyramid *Pyramid
	err     error
}

// NewStreamer returns a streamer that has nothing yet. It reads no tile until it is drawn.
func NewStreamer(dataset document.TerrainDataset, sources Sources, settings Settings) *Streamer {
	s := &Streamer{
		dataset: dataset, sources: sources, now: time.Now, entries: map[ID]*entry{},
		workers: workerPool{finished: make(chan struct{}, 1)},
	}
	s.configure(settings)
	s.Reload()
	return s
}

// configure takes effect with the next update.
func (s *Streamer) configure(settings Settings) {
	s.settings = settings.WithDefaults()
	s.workers.setLimit(s.settings.Workers.Count)
	s.stale = true
}

// Reload drops all tiles and reads the sources again.
func (s *Streamer) Reload() {
	s.Close()
	if !s.dataset.Single() {
		s.pyramid, s.openErr = Open(s.dataset, s.sources)
		return
	}
	result := make(chan opened, 1)
	s.opening = result
	go func() {
		p, err := Open(s.dataset, s.sources)
		result <- opened{p, err}
		s.workers.signal()
	}()
}

// Retry tries the tiles that failed again at once.
func (s *Streamer) Retry() {
	if s.openErr != nil {
		s.Reload()
	}
	for _, e := range s.entries {
		if e.err != nil {
			e.retryAt = s.now()
			e.failures = 0
			s.stale = true
		}
	}
}

// Close cancels all requests and evicts all tiles.
func (s *Streamer) Close() {
	for _, e := range s.entries {
		s.drop(e)
	}
	s.workers.assign(nil, nil)
	s.pyramid = nil
	s.heightfield = nil
	s.opening = nil
	s.openErr = nil
	s.status = Status{}
	s.viewers = nil
	s.wanted = nil
	s.loaded = nil
	s.fading = nil
	s.sides = [Channels]int{usualSide, usualSide, usualSide}
}

// Layout returns where the tiles lie, or nil while that is not known.
func (s *Streamer) Layout() *Layout {
	if s.pyramid == nil {
		return nil
	}
	return &s.pyramid.Layout
}

// Update starts a frame: it takes in what the workers have read, tells them what
// the views now want, and evicts. It reports whether the views must be drawn again.
func (s *Streamer) Update() (redraw bool) {
	s.uploads, s.spent = 0, 0
	redraw = s.fading.advance(s.now())
	select {
	case o := <-s.opening:
		s.pyramid = o.pyramid
		s.openErr = o.err
		s.opening = nil
		redraw = true
	default:
	}
	for _, j := range s.workers.collect() {
		j.cancel()
		if e := s.entries[j.id]; e != nil && e.job == j {
			redraw = redraw || j.err != nil && e.err == nil // what lies under it may now be wanted
			redraw = s.takeResult(e, j) || redraw
			s.noteOutcome(e, j)
		}
	}
	if s.pyramid != nil && (s.stale || !s.retryAt.IsZero() && !s.now().Before(s.retryAt)) {
		s.plan()
	}
	return redraw || len(s.loaded) > 0
}

func (s *Streamer) noteOutcome(e *entry, j *job) {
	s.stale = true
	if j.err == nil {
		s.sides[e.id.Channel] = max(s.sides[e.id.Channel], j.tile.Side)
		return
	}
	e.err, _ = errors.AsType[*TileError](j.err)
	if Absent(e.err) || errors.Is(e.err, fetch.ErrNotAllowed) {
		return
	}
	e.retryAt = s.now().Add(s.settings.Workers.Pause << min(e.failures, 5))
	if later, ok := errors.AsType[*fetch.RetryError](e.err); ok && later.At.After(e.retryAt) {
		e.retryAt = later.At
	}
	e.failures++
}

// plan gives the room that there is to the tiles that are needed most, and has the workers read them.
func (s *Streamer) plan() {
	s.gatherRequests()
	s.stale = false
	s.retryAt = time.Time{}
	s.loaded = s.loaded[:0]
	room, now := s.settings.Streaming.Memory, s.now()
	var loading []*entry
	for _, e := range s.wanted {
		if awaitingRetry := e.err != nil && e.job == nil && (e.retryAt.IsZero() || now.Before(e.retryAt)); awaitingRetry {
			e.kept = true
			if e.resident {
				room -= s.bytes(e)
			}
			if !e.retryAt.IsZero() && (s.retryAt.IsZero() || e.retryAt.Before(s.retryAt)) {
				s.retryAt = e.retryAt
			}
			continue
		}
		room -= s.bytes(e)
		e.kept = room >= 0
		switch {
		case !e.kept || e.resident && !e.outdated:
		case e.renewed != nil || e.tile != nil && !e.resident:
			s.loaded = append(s.loaded, e)
		default:
			loading = append(loading, e)
		}
	}
	slices.SortStableFunc(loading, compareRequests)
	jobs := make([]*job, len(loading))
	for i, e := range loading {
		if e.job == nil {
			e.job = &job{id: e.id}
			e.job.ctx, e.job.cancel = context.WithCancel(context.Background())
		}
		jobs[i] = e.job
	}
	s.evict()
	s.workers.assign(s.pyramid, jobs)
	s.count()
}

func (s *Streamer) gatherRequests() {
	const maxMissedFrames = 4 // arrivals that a view may miss before it counts as gone
	s.viewers = slices.DeleteFunc(s.viewers, func(v *Viewer) bool { return v.streamer != s || s.uploadFrames > v.drawn+maxMissedFrames })
	s.plans++
	s.wanted = s.wanted[:0]
	for _, v := range s.viewers {
		for _, w := range v.requests {
			for channel := range Channels {
				if !s.pyramid.Has(channel) {
					continue
				}
				e := s.entries[ID{channel, w.key}]
				if e == nil {
					e = &entry{id: ID{channel, w.key}}
					s.entries[e.id] = e
				}
				if e.planned != s.plans {
					s.wanted = append(s.wanted, e)
					e.planned = s.plans
					e.request = w
				} else if w.need < e.request.need {
					e.request = w
				}
			}
		}
	}
	slices.SortStableFunc(s.wanted, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.request.need, b.request.need), cmp.Compare(a.id.Zoom, b.id.Zoom))
	})
}

func (s *Streamer) bytes(e *entry) int64 {
	if e.tile != nil {
		return tileBytes(e.id.Channel, e.tile.Side)
	}
	return tileBytes(e.id.Channel, s.sides[e.id.Channel])
}

// evict cancels the requests that are stale, and then drops the tiles that were
// wanted longest ago until the rest fit.
func (s *Streamer) evict() {
	const remembered = 4096 // failures, so that a view that comes back does not ask again
	var spare []*entry
	var used int64
	for e := range maps.Values(s.entries) {
		needed := e.planned == s.plans && e.kept
		switch {
		case !needed && e.outdated, !needed && !e.resident && (e.err == nil || e.job != nil || len(s.entries) > remembered):
			s.drop(e)
		case e.tile != nil || e.job != nil:
			used += s.bytes(e)
			if !needed {
				spare = append(spare, e)
			}
		}
	}
	if used > s.settings.Streaming.Memory {
		slices.SortFunc(spare, func(a, b *entry) int {
			return cmp.Or(cmp.Compare(a.planned, b.planned), cmp.Compare(b.request.need, a.request.need), cmp.Compare(b.id.Zoom, a.id.Zoom))
		})
	}
	for _, e := range spare {
		if used > s.settings.Streaming.Memory {
			used -= s.bytes(e)
			s.drop(e)
		}
	}
	s.status.Bytes = used
}

func (s *Streamer) drop(e *entry) {
	if e.job != nil {
		e.job.cancel()
	}
	if e.tile != nil {
		e.tile.evict()
	}
	delete(s.entries, e.id)
}

// Upload hands loaded tiles to upload, the most needed first, until the frame's
// budget is spent. From then on they are resident, and are drawn.
func (s *Streamer) Upload(upload func(*Tile)) {
	budget := &s.settings.Streaming
	for len(s.loaded) > 0 && s.uploads < budget.Uploads && s.spent < budget.UploadTime {
		s.uploads++
		if s.uploads == 1 {
			s.uploadFrames++
		}
		e, start := s.loaded[0], s.now()
		if e.renewed != nil {
			e.tile.evict()
			e.tile, e.renewed = e.renewed, nil
			e.outdated = false
		} else {
			s.fading.start(e.tile, start)
		}
		upload(e.tile)
		s.spent += s.now().Sub(start)
		s.loaded = s.loaded[1:]
		e.resident = true
		e.tile.Pixels = nil
		e.tile.Mipmaps = nil
		s.stale = true
	}
}

// Complete calls draw, which uploads and draws, until every tile that it wants is
// resident or has failed. It is for a picture that is drawn only once.
func (s *Streamer) Complete(draw func()) {
	for {
		draw()
		s.fading.finish()
		if s.Update() {
			continue
		}
		if s.Status().Loading == 0 {
			return
		}
		<-s.workers.finished
	}
}
