package terrain

import (
	"maps"
	"sync"

	"fio-editor/document"
)

// Pool has one streamer for each dataset, which all its layers, views and tables
// share. They belong to one goroutine, but tables may be made on another.
type Pool struct {
	Sources  Sources
	Settings Settings

	mu        sync.Mutex
	streamers map[document.TerrainDataset]*Streamer
}

// Provider is a source of assets that has terrain too.
type Provider interface{ Terrain() *Pool }

// Streamer returns that of a dataset.
func (p *Pool) Streamer(dataset document.TerrainDataset) *Streamer {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.streamers[dataset] == nil {
		if p.streamers == nil {
			p.streamers = map[document.TerrainDataset]*Streamer{}
		}
		p.streamers[dataset] = NewStreamer(dataset, p.Sources, p.Settings)
	}
	return p.streamers[dataset]
}

// Configure changes the settings of all streamers, those that there are too.
func (p *Pool) Configure(settings Settings) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Settings = settings
	for _, s := range p.streamers {
		s.configure(settings)
	}
}

// Keep closes the streamers of the datasets that are no longer in use.
func (p *Pool) Keep(inUse func(document.TerrainDataset) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.streamers, func(dataset document.TerrainDataset, s *Streamer) bool {
		if inUse(dataset) {
			return false
		}
		s.Close()
		return true
	})
}

// Each calls f with every streamer.
func (p *Pool) Each(f func(document.TerrainDataset, *Streamer)) {
	p.mu.Lock()
	streamers := maps.Clone(p.streamers)
	p.mu.Unlock()
	for dataset, s := range streamers {
		f(dataset, s)
	}
}
