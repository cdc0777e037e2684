package tiled_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/io/tiled"
)

var formats = []string{"xml", "csv", "base64", "base64 gzip", "base64 zlib", "base64 zstd"}

// mapOf writes a map whose one layer has the same cells in each of the areas.
// With more than one area, it is infinite.
func mapOf(t testing.TB, json bool, format string, gids []uint32, areas ...image.Rectangle) string {
	encoding, compression, _ := strings.Cut(format, " ")
	var data string
	switch {
	case encoding == "base64" && json:
		data = `"` + strings.ReplaceAll(packed(t, compression, gids...), "/", `\/`) + `"`
	case encoding == "base64":
		data = "\n  " + packed(t, compression, gids...) + "\n "
	case json:
		encoding, data = "csv", strings.ReplaceAll(fmt.Sprint(gids), " ", ", ")
	case encoding == "csv":
		data = strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
	default:
		encoding, data = "", strings.NewReplacer("[", `<tile gid="`, " ", "\"/>\n<tile gid=\"", "]", `"/>`).Replace(fmt.Sprint(gids))
		data = strings.ReplaceAll(data, ` gid="0"`, "")
	}
	chunk, separator := `<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`, "\n"
	if json {
		chunk, separator = `{"x":%d, "y":%d, "width":%d, "height":%d, "data":%s}`, ","
	}
	key := "data"
	size := areas[0].Size()
	infinite := len(areas) > 1
	if infinite {
		var chunks []string
		for _, a := range areas {
			chunks = append(chunks, fmt.Sprintf(chunk, a.Min.X, a.Min.Y, a.Dx(), a.Dy(), data))
		}
		key, data = "chunks", strings.Join(chunks, separator)
		if json {
			data = "[" + data + "]"
		}
	}
	if json {
		return strings.Replace(jsonMap(fmt.Sprintf(`{%q:%s, "type":"tilelayer", "encoding":%q, "compression":%q}`,
			key, data, encoding, compression)),
			`"width":2, "height":2`, fmt.Sprintf(`"width":%d, "height":%d, "infinite":%t`, size.X, size.Y, infinite), 1)
	}
	return strings.Replace(xmlMap(fmt.Sprintf(`<layer><data encoding=%q compression=%q>%s</data></layer>`, encoding, compression, data)),
		`width="2" height="2"`, fmt.Sprintf(`width="%d" height="%d" infinite="%t"`, size.X, size.Y, infinite), 1)
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		areas := []image.Rectangle{
			image.Rect(0, 0, rapid.SampledFrom([]int{1, 5, 64, 70}).Draw(r, "width"), rapid.SampledFrom([]int{1, 3, 64}).Draw(r, "height")),
		}
		if rapid.Bool().Draw(r, "infinite") {
			areas = append(areas, areas[0].Add(image.Pt(-100, -7)))
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
		gids := make([]uint32, areas[0].Dx()*areas[0].Dy())
		for i := range gids {
			gids[i] = random.Uint32N(17) | random.Uint32N(16)<<28*random.Uint32N(2)
		}
		level := open(t, write(t, dir, "a",
			mapOf(t, rapid.Bool().Draw(r, "json"), rapid.SampledFrom(formats).Draw(r, "format"), gids, areas...)))
		layer := level.Layers()[0]
		if layer.Bounds.Empty() != (len(areas) > 1) || len(level.Settings().Extra) > 3 || len(layer.Extra) > 0 {
			r.Fatalf("bounds %v, extra %v and %v", layer.Bounds, level.Settings().Extra, layer.Extra)
		}
		for _, a := range areas {
			for i, gid := range gids {
				var want d.Cell
				if n := int(gid & 31); n > 0 {
					flips := d.Orient(gid>>31)*d.FlipX |
						d.Orient(gid>>30&1)*d.FlipY | d.Orient(gid>>29&1)*d.FlipDiagonal | d.Orient(gid>>28&1)*d.Turn120
					want = d.TileCell(level.Sheets()[0].Key, d.TileAt((n-1)%4, (n-1)/4)).WithOrient(flips)
				}
				if at := a.Min.Add(image.Pt(i%a.Dx(), i/a.Dx())); level.Cell(layer.ID, at) != want {
					r.Fatalf("cell %v is %x, want %x", at, level.Cell(layer.ID, at), want)
				}
			}
		}
	})
}

func TestAnInfiniteMapKeepsItsSizeAndEncoding(t *testing.T) {
	s := open(t, write(t, t.TempDir(), "a",
		mapOf(t, false, "base64 zlib", []uint32{1, 2}, image.Rect(0, 0, 2, 1), image.Rect(2, 0, 4, 1)))).Settings()
	equal(t, "bounds", s.Bounds, image.Rectangle{})
	equal(t, "extra", s.Extra, extras("width", "2", "height", "1", "encoding", "base64 zlib"))
}

func TestColumnsAreThoseThatTiledUses(t *testing.T) {
	for name, c := range map[string]struct {
		stated    string
		realWidth int
		want      d.TileID
		warning   string
	}{
		"the image agrees": {`columns="4"><image source="a.png" width="32"`, 32, d.TileAt(1, 1), ""},
		"the image has grown": {
			`columns="4"><image source="a.png" width="32"`, 40, d.TileAt(0, 1), "saved with 4 columns, but its image now has 5",
		},
		"only the image knows":       {`><image source="a.png"`, 24, d.TileAt(2, 1), ""},
		"it is named in other case":  {`><image source="A.PNG"`, 24, d.TileAt(2, 1), ""},
		"only the columns are known": {`columns="2"><image source="a.png"`, 0, d.TileAt(1, 2), ""},
		"only the width is known":    {`><image source="a.png" width="16"`, 0, d.TileAt(1, 2), ""},
		"nothing is known":           {`><image source="a.png"`, 0, d.TileAt(5, 0), "one row"},
	} {
		dir := t.TempDir()
		if c.realWidth > 0 {
			writeImage(t, dir, "a.png", c.realWidth, 32)
		}
		level, warnings, err := tiled.ReadMap(write(t, dir, "a.tmx", xmlMap(`<tileset firstgid="50" tilewidth="8" tileheight="8" `+c.stated+
			`/></tileset><layer><data encoding="csv">55,0,0,0</data></layer>`)))
		if err != nil || (len(warnings) == 0) != (c.warning == "") || !strings.Contains(fmt.Sprint(warnings), c.warning) {
			t.Fatal(name, err, warnings)
		}
		equal(t, name, level.Cell(level.Layers()[0].ID, image.Point{}).Tile(), c.want)
	}
}

func TestAMissingTilesetKeepsEveryCell(t *testing.T) {
	dir := t.TempDir()
	level, warnings, err := tiled.ReadMap(write(t, dir, "a.tmx", xmlMap(
		`<tileset firstgid="17" source="..\lost\walls.tsx"/><layer><data encoding="csv">17,9017,2147483666,0</data></layer>`)))
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "a.tmx:2: ") || !strings.Contains(warnings[0], "walls.tsx") {
		t.Fatal(err, warnings)
	}
	walls := level.Sheets()[1]
	equal(t, "extra", walls.Extra, extras("firstgid", "17", "source@file", string(d.PathOf(dir).Resolve("../lost/walls.tsx"))))
	equal(t, "cells", cellsOf(level, level.Layers()[0]), map[image.Point]d.Cell{
		{0, 0}: d.TileCell(walls.Key, 0), {1, 0}: d.TileCell(walls.Key, 9000), {0, 1}: d.TileCell(walls.Key, 1).WithOrient(d.FlipX),
	})
}

// BenchmarkReadMap reads one full layer of random tiles.
func BenchmarkReadMap(b *testing.B) {
	for _, c := range []struct {
		side   int
		json   bool
		format string
	}{{1024, false, "csv"}, {1024, true, "csv"}, {1024, false, "base64 zlib"}, {2048, false, "base64 zlib"}, {4096, false, "base64 zlib"}} {
		b.Run(fmt.Sprintf("%d %s json=%t", c.side, c.format, c.json), func(b *testing.B) {
			gids, random := make([]uint32, c.side*c.side), rand.New(rand.NewPCG(1, 1))
			for i := range gids {
				gids[i] = 1 + random.Uint32N(16)
			}
			file := write(b, b.TempDir(), "big", mapOf(b, c.json, c.format, gids, image.Rect(0, 0, c.side, c.side)))
			b.ReportAllocs()
			for b.Loop() {
				open(b, file)
			}
		})
	}
}
