//go:build unix

package quickpng

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"syscall"
	"testing"

	"fio-editor/internal/base/builtin"
)

const benchSide = 2048

// pixelArt returns a sheet of the built-in tiles, repeated to fill it.
func pixelArt(b *testing.B) []byte {
	data, err := builtin.FS.ReadFile("art/topdown.png")
	if err != nil {
		b.Fatal(err)
	}
	art, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		b.Fatal(err)
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, benchSide, benchSide))
	for y := 0; y < benchSide; y += art.Bounds().Dy() {
		for x := 0; x < benchSide; x += art.Bounds().Dx() {
			draw.Draw(sheet, art.Bounds().Add(image.Pt(x, y)), art, image.Point{}, draw.Src)
		}
	}
	var out bytes.Buffer
	if err := png.Encode(&out, sheet); err != nil {
		b.Fatal(err)
	}
	return out.Bytes()
}

// cpuMilliseconds is the time that the process has used on all cores.
func cpuMilliseconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func BenchmarkDecode(b *testing.B) {
	measure := func(name string, decode func() bool) {
		b.Run(name, func(b *testing.B) {
			start := cpuMilliseconds(b)
			for b.Loop() {
				if !decode() {
					b.Fatal("the sheet was not decoded")
				}
			}
			b.ReportMetric((cpuMilliseconds(b)-start)/float64(b.N), "cpu-ms/op")
		})
	}
	compare := func(sheet string, data []byte) {
		measure(sheet+"/quickpng", func() bool { return Decode(data) != nil })
		measure(sheet+"/standard", func() bool {
			_, err := png.Decode(bytes.NewReader(data))
			return err == nil
		})
	}
	compare("pixel art", pixelArt(b))
	compare("grainy", file(benchSide, benchSide, 4, noise(benchSide, benchSide, 4, 4)))
}
