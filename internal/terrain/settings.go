package terrain

import (
	"cmp"
	"time"
)

// Streaming says which tiles are kept, and how fast they come. The zero value of
// each member is its default.
type Streaming struct {
	// Radius is how far the terrain reaches from the eye, in tiles of the least zoom, and is 3.
	// A view may have its own.
	Radius float64
	// A frame has at most Uploads uploads, and starts none once they have taken
	// UploadTime. They are 8 and 2 ms.
	Uploads    int
	UploadTime time.Duration
	// Memory caps the bytes of all tiles, in main memory and on the GPU together, and is 512 MiB.
	Memory int64
}

// Settings is all that a streamer is made with, beside its dataset.
type Settings struct {
	Streaming Streaming
	Workers   Workers
}

// WithDefaults returns s with the default in place of each zero.
func (s Settings) WithDefaults() Settings {
	g, w := &s.Streaming, &s.Workers
	g.Radius = cmp.Or(g.Radius, 3)
	g.Uploads = cmp.Or(g.Uploads, 8)
	g.UploadTime = cmp.Or(g.UploadTime, 2*time.Millisecond)
	g.Memory = cmp.Or(g.Memory, 512<<20)
	w.Count, w.Pause = cmp.Or(w.Count, 4), cmp.Or(w.Pause, time.Second)
	return s
}
