package terrain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/terrain/fetch"
)

// Heightfield is the heights of a dataset at one zoom, whatever any view has loaded, so
// that a run of play is the same every time. Where the source has no such tile,
// its nearest ancestor stands in. It belongs to one goroutine.
type Heightfield struct {
	*Pyramid
	// Zoom is at first the dataset's greatest.
	Zoom int
	// OnFailure, if set, is told of a tile that could not be read, when it is first used.
	OnFailure func(error)

	tiles      map[Key]*pendingTile
	generation uint64
	readers    chan struct{} // has a value for each tile that is being read
}

// pendingTile is a tile that is on its way. Its tile and err are set once done is closed.
type pendingTile struct {
	done chan struct{}
	used uint64 // the round
	tile *Tile  // nil where there is no terrain
	err  error
}

// keptTiles is how many tiles [Heightfield.Trim] leaves, unless more are in use.
const keptTiles = 64

// NewHeightfield returns the heights of a pyramid. It reads nothing yet.
func NewHeightfield(p *Pyramid) *Heightfield {
	return &Heightfield{Pyramid: p, Zoom: p.MaxZoom, tiles: map[Key]*pendingTile{}, readers: make(chan struct{}, 4)}
}

func (g *Heightfield) request(key Key) *pendingTile {
	a := g.tiles[key]
	if a == nil {
		a = &pendingTile{done: make(chan struct{})}
		g.tiles[key] = a
		go g.read(key, a)
	}
	a.used = g.generation
	return a
}

func (g *Heightfield) read(key Key, a *pendingTile) {
	defer close(a.done)
	g.readers <- struct{}{}
	a.tile, a.err = g.Finest(context.Background(), key)
	<-g.readers
	if a.tile != nil {
		a.tile.Pixels = nil
	} else if a.err == nil {
		a.err = fmt.Errorf("%s: there is no such tile, and none above it down to zoom %d", Fill(g.templates[Heights], key), g.MinZoom)
	}
}

// Trim forgets the tiles that were used longest ago, but none used since the last Trim.
func (g *Heightfield) Trim() {
	if spare := len(g.tiles) - keptTiles; spare > 0 {
		oldest := slices.SortedFunc(maps.Keys(g.tiles), func(a, b Key) int {
			return cmp.Or(cmp.Compare(g.tiles[a].used, g.tiles[b].used), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
		})
		for _, key := range oldest[:spare] {
			if g.tiles[key].used < g.generation {
				delete(g.tiles, key)
			}
		}
	}
	g.generation++
}

// Finest returns the heights of a square, or those of its nearest ancestor that can
// be read, or nil. The error is the first that is not [Absent], even with a tile.
func (p *Pyramid) Finest(ctx context.Context, key Key) (tile *Tile, failure error) {
	for zoom := key.Zoom; zoom >= p.MinZoom && tile == nil; zoom-- {
		var err error
		tile, _, err = p.ReadWithRetries(ctx, ID{Heights, key.At(zoom)})
		if failure == nil && !Absent(err) {
			failure = err
		}
	}
	return tile, failure
}

// ReadWithRetries is [Pyramid.Read] that asks a server up to three times, with pauses.
func (p *Pyramid) ReadWithRetries(ctx context.Context, id ID) (tile *Tile, file []byte, err error) {
	const longestWait = 10 * time.Second
	for try := 1; ; try++ {
		tile, file, err = p.Read(ctx, id)
		wait := time.Duration(try) * 200 * time.Millisecond
		if later, ok := errors.AsType[*fetch.RetryError](err); ok {
			wait = time.Until(later.At)
		}
		if err == nil || try == 3 || wait > longestWait ||
			!p.templates[id.Channel].IsURL() || Absent(err) || errors.Is(err, fetch.ErrNotAllowed) {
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
func (g *Heightfield) Ready(a Area) bool {
	first, last, ok := g.Cover(g.Zoom, a)
	ready := true
	for y := first.Y; ok && y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			select {
			case <-g.request(Key{g.Zoom, x, y}).done:
			default:
				ready = false
			}
		}
	}
	return ready
}

// Tile waits for the heights that hold a square. It returns nil where there is no terrain.
func (g *Heightfield) Tile(key Key) *Tile {
	a := g.request(key)
	<-a.done
	if a.err != nil && g.OnFailure != nil {
		g.OnFailure(a.err)
		a.err = nil
	}
	return a.tile
}

// Height waits for the tile at a place, and returns its height there.
func (g *Heightfield) Height(at document.Vec2) (height float64, ok bool) {
	if !g.Extent.Holds(at) {
		return 0, false
	}
	key, _, _ := g.Locate(g.Zoom, at)
	t := g.Tile(key)
	if t == nil {
		return 0, false
	}
	_, u, v := g.Locate(t.Zoom, at)
	return t.Height(u, v), true
}

// Node waits for the height, as it is drawn, at a node of a lattice that has so
// many cells to the side of a tile, and is counted east and south from the corner.
// A node on a border belongs to one tile, so the lattice has no cracks.
func (g *Heightfield) Node(cells, x, y int) (height float64, ok bool) {
	cell := g.Width(g.Zoom) / float64(cells)
	at := g.Corner.Add(document.Vec2{float64(x) * cell, -float64(y) * cell})
	_, key, ok := g.Cover(g.Zoom, Around(at, document.Vec2{cell / 2, cell / 2}))
	if !ok {
		return 0, false
	}
	t := g.Tile(key)
	if t == nil {
		return 0, false
	}
	side := cells << (key.Zoom - t.Zoom)
	return t.drawn(float64(x-t.X*side)/float64(side), float64(y-t.Y*side)/float64(side)), true
}

// drawn is [Tile.Height] on the finest mesh: two cells to a pixel, each split from north-west to south-east.
func (t *Tile) drawn(u, v float64) float64 {
	n := float64(2 * t.Side)
	x, y := float64(int(u*n)), float64(int(v*n))
	across, down := u*n-x, v*n-y
	height := t.Height(x/n, y/n)
	if across == 0 && down == 0 {
		return height
	}
	between := t.Height((x+1)/n, y/n)
	if down > across {
		between = t.Height(x/n, (y+1)/n)
		across, down = down, across
	}
	return height + (between-height)*across + (t.Height((x+1)/n, (y+1)/n)-between)*down
}
