package enginetest

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// Result is what one run of a sample left.
type Result struct {
	Dir    string // the folder of report.json and screenshot.png
	Output string // what the program or the page's console printed
	t      *testing.T
}

func (r *Result) variable() string { return "FIO_REPORT=" + r.Dir }

// Report decodes the run's report.json.
func Report[T any](r *Result) (report T) {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.Dir, "report.json"))
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		r.t.Fatalf("the sample's report: %v\n%s", err, r.Output)
	}
	r.t.Logf("report: %.400s", data)
	return report
}

// Screenshot decodes the run's screenshot.png.
func (r *Result) Screenshot() image.Image {
	r.t.Helper()
	return ReadPNG(r.t, filepath.Join(r.Dir, "screenshot.png"))
}

// WantColor fails the test if a channel of a pixel of the screenshot is off by more than slack.
func (r *Result) WantColor(what string, at image.Point, want color.Color, slack int) {
	r.t.Helper()
	if got := r.Screenshot().At(at.X, at.Y); distance(got, want) > slack {
		r.t.Errorf("%s at %v is %v, not %v; see %s", what, at, got, want, r.Dir)
	}
}

// WantNear fails the test if a number, such as a coordinate of the report, is off by more than slack.
func (r *Result) WantNear(what string, got, want, slack float64) {
	r.t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > slack {
		r.t.Errorf("%s is %g, not %g ± %g; see %s", what, got, want, slack, r.Dir)
	}
}

// ReadPNG decodes a picture.
func ReadPNG(t *testing.T, name string) image.Image {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return picture
}

// Agreement returns the share of a picture's pixels, from 0 to 1, that are within slack of a reference in every channel.
// The picture's pixel 0, 0 is compared with the reference's pixel at corner.
func Agreement(picture, reference image.Image, corner image.Point, slack int) float64 {
	area, alike := picture.Bounds(), 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if distance(picture.At(x, y), reference.At(corner.X+x, corner.Y+y)) <= slack {
				alike++
			}
		}
	}
	return float64(alike) / float64(max(area.Dx()*area.Dy(), 1))
}

// distance is the largest difference in red, green or blue, from 0 to 255.
func distance(a, b color.Color) int {
	ar, ag, ab, _ := a.RGBA()
	br, bg, bb, _ := b.RGBA()
	apart := func(a, b uint32) int { return int(max(a, b)>>8 - min(a, b)>>8) }
	return max(apart(ar, br), apart(ag, bg), apart(ab, bb))
}
