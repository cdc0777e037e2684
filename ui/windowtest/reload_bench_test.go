package windowtest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/xtest"
)

// noisySheet returns a PNG of noise whose first tile has a colour. Its noise has so many bits a channel.
func noisySheet(b *testing.B, side, bits int, first color.RGBA) []byte {
	sheet, random := image.NewNRGBA(image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(uint64(first.R), 0))
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(i/64 + random.IntN(1<<bits))
		if i%4 == 3 {
			sheet.Pix[i] = 255
		}
	}
	draw.Draw(sheet, image.Rect(0, 0, 16, 16), image.NewUniform(first), image.Point{}, draw.Src)
	sheet.Pix[len(sheet.Pix)-1] = 0 // so that it is written with alpha, as sheets are
	var out bytes.Buffer
	if err := png.Encode(&out, sheet); err != nil {
		b.Fatal(err)
	}
	return out.Bytes()
}

// BenchmarkFromSaveToPixels times a sheet's way from the end of its writing to the screen. Every tile changes.
func BenchmarkFromSaveToPixels(b *testing.B) {
	for _, c := range []struct{ side, bits int }{{256, 3}, {2048, 0}, {2048, 3}, {2048, 8}} {
		b.Run(fmt.Sprintf("%d² with %d bits of noise", c.side, c.bits), func(b *testing.B) {
			colors := [2]color.RGBA{coral, mint}
			sheets := [2][]byte{noisySheet(b, c.side, c.bits, coral), noisySheet(b, c.side, c.bits, mint)}
			screen, sheet := showSheet(b, sheets[0])
			var ground image.Rectangle
			screen.Await("the map", func() bool {
				ground, _ = screen.Find(coral, image.Rect(210, 52, 1024, 697))
				return ground.Dx() >= 128
			})
			at := ground.Min.Add(ground.Size().Mul(7).Div(16))
			var times []time.Duration
			for b.Loop() {
				time.Sleep(time.Second)
				next := (len(times) + 1) % 2
				if err := os.WriteFile(sheet, sheets[next], 0o666); err != nil {
					b.Fatal(err)
				}
				saved := time.Now()
				for screen.Pixel(at) != colors[next] {
					time.Sleep(2 * time.Millisecond)
					if time.Since(saved) > time.Minute {
						b.Fatal("the new sheet never showed")
					}
				}
				times = append(times, time.Since(saved))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(times[0].Milliseconds()), "best-ms")
			b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
		})
	}
}

// showSheet opens a map of a sheet's first tile, and returns the sheet's file.
func showSheet(b *testing.B, content []byte) (*xtest.Screen, string) {
	program, err := binary()
	if err != nil {
		b.Fatal(err)
	}
	screen, folder := xtest.NewScreen(b, image.Pt(1280, 720)), b.TempDir()
	sheet := leveltest.WriteFile(b, folder, "sheet.png", string(content))
	level := leveltest.WriteFile(b, folder, "map.tmx", `<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>
<layer id="1" name="ground" width="8" height="8"><data encoding="csv">1`+strings.Repeat(",1", 63)+`</data></layer></map>`)
	env := []string{"XDG_CONFIG_HOME=" + filepath.Join(folder, "config"), "XDG_CACHE_HOME=" + filepath.Join(folder, "cache"), "FYNE_SCALE="}
	screen.Start(env, program, level).AwaitTitle("map.tmx")
	return screen, sheet
}
