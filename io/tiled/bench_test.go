package tiled_test

import (
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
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

// BenchmarkWriteObjects writes 100,000 named rectangles with a property each.
func BenchmarkWriteObjects(b *testing.B) {
	var objects strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&objects,
			`<object id="%d" name="box %[1]d" x="%d" y="%d" width="16" height="16">`+
				`<properties><property name="hp" type="int" value="3"/></properties></object>`, i+1, i%400*32, i/400*32)
	}
	file := leveltest.WriteFile(b, b.TempDir(), "in.tmx",
		`<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16"><objectgroup id="1">`+
			objects.String()+`</objectgroup></map>`)
	level := open(b, file)
	for _, name := range []string{"a.tmx", "a.tmj"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := tiled.WriteMap(io.Discard, level, d.PathOf(name)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
