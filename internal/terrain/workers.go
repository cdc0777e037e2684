package terrain

import (
	"context"
	"sync"
	"time"
)

// Workers says how tiles are read. The zero value of each member is its default.
type Workers struct {
	// Count is how many are read at once, and is 4.
	Count int
	// Pause is the wait before a tile that failed is tried again. It is 1 s, and
	// doubles with each failure up to 32 times that.
	Pause time.Duration
}

// job is the reading of one tile.
type job struct {
	id     ID
	ctx    context.Context
	cancel context.CancelFunc
	// taken is guarded by the pool's lock; the rest is the worker's until the job is done.
	taken bool
	tile  *Tile
	err   error
}

// workerPool is a pool of workers, which exist only while there is work.
type workerPool struct {
	// finished has a value when a job is done.
	finished chan struct{}

	mu      sync.Mutex
	limit   int
	queue   []*job
	done    []*job
	running int
}

func (c *workerPool) setLimit(workers int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limit = workers
}

// assign replaces the queue by those of jobs that no worker has taken.
func (c *workerPool) assign(p *Pyramid, jobs []*job) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue = nil
	for _, j := range jobs {
		if !j.taken {
			c.queue = append(c.queue, j)
		}
	}
	for range min(c.limit-c.running, len(c.queue)) {
		c.running++
		go c.work(p)
	}
}

func (c *workerPool) work(p *Pyramid) {
	for j := c.next(nil); j != nil; j = c.next(j) {
		j.err = j.ctx.Err()
		if j.err == nil {
			j.err = p.try(j.id, func() error { return j.read(p) })
		}
	}
}

func (j *job) read(p *Pyramid) error {
	tile, _, err := p.read(j.ctx, j.id)
	if err != nil {
		return err
	}
	tile.makeMipmaps()
	j.tile = tile
	return nil
}

// next hands in a job, and returns another, or nil if the worker is to end.
func (c *workerPool) next(finished *job) *job {
	c.mu.Lock()
	defer c.mu.Unlock()
	if finished != nil {
		c.done = append(c.done, finished)
		c.signal()
	}
	if len(c.queue) == 0 || c.running > c.limit {
		c.running--
		return nil
	}
	j := c.queue[0]
	c.queue, j.taken = c.queue[1:], true
	return j
}

func (c *workerPool) signal() {
	select {
	case c.finished <- struct{}{}:
	default:
	}
}

func (c *workerPool) collect() (done []*job) {
	c.mu.Lock()
	defer c.mu.Unlock()
	done, c.done = c.done, nil
	return done
}
