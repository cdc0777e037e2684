package terrain

import (
	"maps"
	"sync"

	"fio-editor/document"
)

// Pool has one streamer for each site, which all its layers, views and tables
// share. They belong to one goroutine, but tables may be made on another.
type Pool struct {
	Sources  Sources
	Settings Settings

	mu        sync.Mutex
	streamers map[document.Site]*Streamer
}

// Provider is a source of assets that has terrain too.
type Provider interface{ Terrain() *Pool }

// Streamer returns that of a site.
func (p *Pool) Streamer(site document.Site) *Streamer {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.streamers[site] == nil {
		if p.streamers == nil {
			p.streamers = map[document.Site]*Streamer{}
		}
		p.streamers[site] = NewStreamer(site, p.Sources, p.Settings)
	}
	return p.streamers[site]
}

// Keep closes the streamers of the sites that are no longer in use.
func (p *Pool) Keep(inUse func(document.Site) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.streamers, func(site document.Site, s *Streamer) bool {
		if inUse(site) {
			return false
		}
		s.Close()
		return true
	})
}

// Each calls f with every streamer.
func (p *Pool) Each(f func(document.Site, *Streamer)) {
	p.mu.Lock()
	streamers := maps.Clone(p.streamers)
	p.mu.Unlock()
	for site, s := range streamers {
		f(site, s)
	}
}
