//go:build linux

package main

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// cellSide is the side of a tile in texels, and of the sheet in tiles.
const cellSide = 16

// marker is the colour of the sheet's first tile. No map has that tile, so it
// can be found in a tileset panel, and shows wherever it is painted.
var marker = color.NRGBA{R: 255, G: 250, B: 3, A: 255}

// sheet has solid tiles in its upper half, and tiles with clear corners in the lower.
func sheet() []byte {
	const side = cellSide * cellSide
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		u, v := x%cellSide, y%cellSide
		switch {
		case x < cellSide && y < cellSide:
			m.SetNRGBA(x, y, marker)
		case y < side/2 || math.Abs(float64(u)-7.5)+math.Abs(float64(v)-7.5) <= 8:
			m.SetNRGBA(x, y, color.NRGBA{R: uint8(x - u), G: uint8(y - v), B: uint8(9*u + 6*v), A: 255})
		}
	}
	var out bytes.Buffer
	_ = png.Encode(&out, m) // a buffer takes everything
	return out.Bytes()
}

// A level is generated the first time that it is asked for, always with the same bytes.
type level struct {
	name  string
	write func(*bytes.Buffer)
	// middle is where the views aim: texels from the top left corner.
	middle float64
}

// file returns a level's file in the bench's folder.
func (b *bench) file(l level) string {
	file := filepath.Join(b.folder, l.name)
	if _, err := os.Stat(file); err != nil {
		var content bytes.Buffer
		l.write(&content)
		b.ok(os.WriteFile(filepath.Join(b.folder, "sheet.png"), sheet(), 0o666))
		b.ok(os.WriteFile(file, content.Bytes(), 0o666))
	}
	return file
}

func tmx(name string, side int, layers func(*bytes.Buffer)) level {
	return level{name: name, middle: float64(side * cellSide / 2), write: func(out *bytes.Buffer) {
		fmt.Fprintf(out, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%[1]d" height="%[1]d"
 tilewidth="16" tileheight="16" infinite="0">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="256" columns="16">
<image source="sheet.png" width="256" height="256"/></tileset>
`, side)
		layers(out)
		out.WriteString("</map>\n")
	}}
}

// encoding writes the data of a layer.
type encoding struct {
	name  string
	write func(out *bytes.Buffer, gids []uint32, side int)
}

var (
	asCSV = encoding{"csv", func(out *bytes.Buffer, gids []uint32, side int) {
		out.WriteString(`<data encoding="csv">`)
		for i, gid := range gids {
			if i > 0 {
				out.WriteByte(',')
			}
			if i%side == 0 {
				out.WriteByte('\n')
			}
			out.Write(strconv.AppendUint(out.AvailableBuffer(), uint64(gid), 10))
		}
		out.WriteString("\n</data>")
	}}
	asZlib = encoding{"zlib", func(out *bytes.Buffer, gids []uint32, _ int) {
		out.WriteString(`<data encoding="base64" compression="zlib">`)
		// The level is valid, and a buffer takes everything.
		text := base64.NewEncoder(base64.StdEncoding, out)
		packed, _ := zlib.NewWriterLevel(text, zlib.BestSpeed)
		_ = binary.Write(packed, binary.LittleEndian, gids)
		_, _ = packed.Close(), text.Close()
		out.WriteString("</data>")
	}}
)

func writeLayer(out *bytes.Buffer, id int, name string, gids []uint32, side int, e encoding) {
	fmt.Fprintf(out, `<layer id="%d" name="%s" width="%[3]d" height="%[3]d">`, id, name, side)
	e.write(out, gids, side)
	out.WriteString("</layer>\n")
}

// noiseMap has three layers of random tiles: one full, one a quarter and one a sixteenth full.
func noiseMap(side int, e encoding) level {
	return tmx(fmt.Sprintf("noise-%d-%s.tmx", side, e.name), side, func(out *bytes.Buffer) {
		random, gids := rand.New(rand.NewPCG(1, 1)), make([]uint32, side*side)
		for layer, name := range []string{"ground", "detail", "top"} {
			oneIn := uint32(1) << (2 * layer)
			for i := range gids {
				switch n := random.Uint32N(256); {
				case layer == 0:
					gids[i] = 2 + random.Uint32N(127)
				case n%oneIn == 0:
					gids[i] = 129 + n/oneIn
				default:
					gids[i] = 0
				}
			}
			writeLayer(out, layer+1, name, gids, side, e)
		}
	})
}

// crowdRow is how many objects of a crowd stand in a row, two cells apart.
const crowdRow = 320

// crowdMiddle is near the first rows, so that a view of it is the same in every crowd.
const crowdMiddle = 64*cellSide + cellSide/2

// entityMap has so many tile objects.
func entityMap(count int) level {
	l := tmx(fmt.Sprintf("entities-%d.tmx", count), 2*crowdRow, func(out *bytes.Buffer) {
		out.WriteString(`<objectgroup id="1" name="things">` + "\n")
		for i := range count {
			fmt.Fprintf(out, `<object id="%d" gid="%d" x="%d" y="%d" width="16" height="16"/>`+"\n", i+1, 2+i%127, i%crowdRow*2*cellSide,
				(i/crowdRow*2+1)*cellSide)
		}
		out.WriteString("</objectgroup>\n")
	})
	l.middle = crowdMiddle
	return l
}

// brushMap is a Quake map of so many cubes, which stand as the objects of [entityMap] do.
func brushMap(count int) level {
	return level{name: fmt.Sprintf("brushes-%d.map", count), middle: crowdMiddle, write: func(out *bytes.Buffer) {
		out.WriteString("{\n\"classname\" \"worldspawn\"\n")
		for i := range count {
			x, y := i%crowdRow*2*cellSide, -i/crowdRow*2*cellSide
			fmt.Fprintf(out, `{
( %[1]d 0 0 ) ( %[1]d 1 0 ) ( %[1]d 0 1 ) stone 0 0 0 1 1
( %[2]d 0 0 ) ( %[2]d 0 1 ) ( %[2]d 1 0 ) stone 0 0 0 1 1
( 0 %[3]d 0 ) ( 0 %[3]d 1 ) ( 1 %[3]d 0 ) stone 0 0 0 1 1
( 0 %[4]d 0 ) ( 1 %[4]d 0 ) ( 0 %[4]d 1 ) stone 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1
( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) stone 0 0 0 1 1
}
`, x, x+cellSide, y-cellSide, y)
		}
		out.WriteString("}\n")
	}}
}
