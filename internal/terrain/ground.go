package terrain

import (
	"context"
	"errors"
	"math"
	"time"

	"fio-editor/document"
	"fio-editor/internal/terrain/fetch"
)

// Ground is the heights of a site at its greatest zoom, whatever any view has
// loaded, so that a run of play is the same every time. Where the source has no
// such tile, its nearest ancestor stands in. It belongs to one goroutine.
type Ground struct {
	*Pyramid
	tiles map[Key]*arrival
	uses  uint64
	err   error
}

// arrival is a tile that is on its way. The rest is set once done is closed.
type arrival struct {
	done chan struct{}
	used uint64
	tile *Tile // nil where there is no ground
	err  error
}

// keptTiles is how many tiles a Ground holds.
const keptTiles = 64

// NewGround returns the ground of a pyramid. It reads nothing yet.
func NewGround(p *Pyramid) *Ground { return &Ground{Pyramid: p, tiles: map[Key]*arrival{}} }

// Err returns the first failure to read a tile that the source may have.
func (g *Ground) Err() error { return g.err }

func (g *Ground) request(key Key) *arrival {
	a := g.tiles[key]
	if a == nil {
		g.forgetOldest()
		a = &arrival{done: make(chan struct{})}
		g.tiles[key] = a
		go func() {
			defer close(a.done)
			a.tile, a.err = g.Finest(context.Background(), key)
		}()
	}
	g.uses++
	a.used = g.uses
	return a
}

func (g *Ground) forgetOldest() {
	if len(g.tiles) < keptTiles {
		return
	}
	oldest, used := Key{}, uint64(math.MaxUint64)
	for key, a := range g.tiles {
		if a.used < used {
			oldest, used = key, a.used
		}
	}
	delete(g.tiles, oldest)
}

// Finest returns the heights of a square, or those of its nearest ancestor that can
// be read, or nil. The error is the first that is not [Absent], even with a tile.
func (p *Pyramid) Finest(ctx context.Context, key Key) (tile *Tile, failure error) {
	for zoom := key.Zoom; zoom >= p.MinZoom && tile == nil; zoom-- {
		var err error
		if tile, _, err = p.Insist(ctx, ID{Heights, key.At(zoom)}); failure == nil && !Absent(err) {
			failure = err
		}
	}
	return tile, failure
}

// Insist is [Pyramid.Read] that asks a server up to three times, with pauses.
func (p *Pyramid) Insist(ctx context.Context, id ID) (tile *Tile, file []byte, err error) {
	const longestWait = 10 * time.Second
	for try := 1; ; try++ {
		tile, file, err = p.Read(ctx, id)
		wait := time.Duration(try) * 200 * time.Millisecond
		if later, ok := errors.AsType[*fetch.Later](err); ok {
			wait = time.Until(later.At)
		}
		if err == nil || try == 3 || wait > longestWait || !p.templates[id.Channel].IsURL() || Absent(err) || errors.Is(err, fetch.ErrNotAllowed) {
			return tile, file, err
		}
		select {
		case <-ctx.Done():
			return nil, nil, err
		case <-time.After(wait):
		}
	}
}

// Ready starts to read the tiles of an area, and reports whether they are all there.
func (g *Ground) Ready(a Area) bool {
	first, last, ok := g.Cover(g.MaxZoom, a)
	ready := true
	for y := first.Y; ok && y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			select {
			case <-g.request(Key{g.MaxZoom, x, y}).done:
			default:
				ready = false
			}
		}
	}
	return ready
}

// Tile waits for the heights that hold a square of the greatest zoom. It returns nil where there is no ground.
func (g *Ground) Tile(key Key) *Tile {
	a := g.request(key)
	if <-a.done; g.err == nil {
		g.err = a.err
	}
	return a.tile
}

// Height waits for the tile at a place, and returns its height there.
func (g *Ground) Height(at document.Vec2) (height float64, ok bool) {
	if !g.Extent.Holds(at) {
		return 0, false
	}
	key, _, _ := g.Locate(g.MaxZoom, at)
	t := g.Tile(key)
	if t == nil {
		return 0, false
	}
	_, u, v := g.Locate(t.Zoom, at)
	return t.Height(u, v), true
}
