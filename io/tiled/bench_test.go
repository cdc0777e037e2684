package tiled_test

import (
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"testing"

	d "fio-editor/document"
	"fio-editor/io/tiled"
)

// BenchmarkWriteMap writes one layer of random tiles, of which one in four is painted.
func BenchmarkWriteMap(b *testing.B) {
	for _, c := range []struct {
		side         int
		file, format string
	}{{1024, "a.tmx", "csv"}, {1024, "a.tmj", "csv"}, {2048, "a.tmx", "base64 zlib"}} {
		b.Run(fmt.Sprint(c.side, " ", c.file, " ", c.format), func(b *testing.B) {
			gids, random := make([]uint32, c.side*c.side), rand.New(rand.NewPCG(1, 2))
			for i := range gids {
				if n := random.Uint32N(64); n < 16 {
					gids[i] = n + 1
				}
			}
			level := open(b, write(b, b.TempDir(), "in", mapOf(b, false, c.format, gids, image.Rect(0, 0, c.side, c.side))))
			for b.Loop() {
				if err := tiled.WriteMap(io.Discard, level, d.PathOf(c.file)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
