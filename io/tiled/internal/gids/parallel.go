package gids

import (
	"bufio"
	"cmp"
	"io"
	"runtime"
	"slices"
	"sync"

	"fio-editor/internal/base/panics"
)

// largeGrid is the number of cells from which speed counts for more than size, and a second core is used.
const largeGrid = 512 * 512

// Large reports whether [Prepare] takes the grid.
func (g *Grid) Large() bool { return g.Size.X*g.Size.Y > largeGrid && g.Format.Compression != "" }

// Prepare encodes those of the grids that are [Grid.Large] on all cores, so that [Encoder.Base64]
// only has to copy their text. It calls the Row functions of different grids at the same time.
func Prepare(grids []*Grid) error {
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	errs := make([]error, len(grids))
	for i, g := range grids {
		if !g.Large() {
			continue
		}
		cores <- struct{}{}
		running.Go(func() {
			errs[i] = panics.Catch(g.prepare)
			<-cores
		})
	}
	running.Wait()
	return cmp.Or(errs...)
}

func (g *Grid) prepare() error {
	var e Encoder
	if e.unchanged(g) {
		g.text = blocks{withoutSpace(g.Was)}
		return nil
	}
	text := bufio.NewWriterSize(&g.text, 1<<16)
	return cmp.Or(e.encode(text, g), text.Flush())
}

// blocks keeps what is written to it. Unlike a buffer that doubles, it leaves no garbage.
type blocks [][]byte

func (b *blocks) Write(p []byte) (int, error) {
	*b = append(*b, slices.Clone(p))
	return len(p), nil
}

// readAhead returns a reader of the same bytes, which another goroutine takes from in while the
// caller works on the last ones. After stop, in is no longer used.
func readAhead(in io.Reader) (_ io.Reader, stop func()) {
	const blockSize = 1 << 19
	from, to := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		to.CloseWithError(panics.Catch(func() error {
			block := bufio.NewWriterSize(to, blockSize)
			_, err := block.ReadFrom(in)
			return cmp.Or(block.Flush(), err)
		}))
	})
	return bufio.NewReaderSize(from, blockSize), func() {
		_ = from.Close() // a pipe always closes
		running.Wait()
	}
}
