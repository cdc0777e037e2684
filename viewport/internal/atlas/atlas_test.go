package atlas

import (
	"image"
	"image/color"
	"image/color/palette"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/drawtest"
)

// TestEveryRegionKeepsItsOwnTexels packs plain images of any size, as they come,
// into pages so small that they overflow and some images must be halved.
func TestEveryRegionKeepsItsOwnTexels(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s, a := drawtest.New(t), new(Atlas)
		want := map[d.Cell]color.RGBA{}
		for i := range rapid.IntRange(1, 12).Draw(r, "images") {
			m := image.NewPaletted(image.Rect(0, 0, rapid.IntRange(1, 150).Draw(r, "w"), rapid.IntRange(1, 150).Draw(r, "h")), nil)
			own := color.RGBA{R: uint8(20 * i), G: 99, A: 255}
			m.Palette = color.Palette{own}
			want[s.Lone(asset.NewImage(m))] = own
			a.Update(&s.Tables.Art, 256)
		}
		table := a.AppendTable(nil, &s.Tables.Art)
		for cell, own := range want {
			e := table[s.Tables.Art.RegionOf(cell)]
			first, size := image.Pt(int(e.Place&0x1fff), int(e.Place>>13&0x1fff)), image.Pt(int(e.Size&0x3fff), int(e.Size>>14&0x3fff))
			for n := range int(e.Size>>28) + 1 {
				var corner image.Point
				if n > 0 {
					corner = image.Pt(a.Side, a.Side-2*a.Side>>n)
				}
				for i := range size.X * size.Y {
					at := corner.Add(first.Add(image.Pt(i%size.X, i/size.X)).Div(1 << n))
					if got := a.Pages[e.Place>>26].Colors.RGBAAt(at.X, at.Y); got != own {
						r.Fatalf("reduction %d of a region of %v has %v at %v, not %v", n, size, got, at, own)
					}
				}
			}
		}
	})
}

func noise(side int, seed uint64, indexed bool) *asset.Image {
	random := rand.NewChaCha8([32]byte{uint8(seed)})
	if indexed {
		m := image.NewPaletted(image.Rect(0, 0, side, side), palette.Plan9)
		_, _ = random.Read(m.Pix)
		return asset.NewImage(m)
	}
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = random.Read(m.Pix)
	return asset.NewImage(m)
}

// sheetOn returns a stage with a sheet of the image "noise", packed.
func sheetOn(t testing.TB, m *asset.Image) (*drawtest.Stage, *Atlas) {
	s, a := drawtest.New(t), new(Atlas)
	s.Images["noise"] = m
	s.AddSheet(&d.Tileset{Image: "noise", TileSize: image.Pt(16, 16)})
	a.Update(&s.Tables.Art, 8192)
	return s, a
}

func TestARepaintedSheetKeepsItsPlacesAndIsAsIfPackedAnew(t *testing.T) {
	s, a := sheetOn(t, noise(64, 0, false))
	before := a.AppendTable(nil, &s.Tables.Art)
	touched := noise(64, 2, false)
	touched.RGBA.Pix[0]++
	for i, m := range []*asset.Image{noise(64, 1, true), noise(64, 2, false), touched} {
		s.Images["noise"] = m
		s.Tables.Refresh(s.Level)
		a.Update(&s.Tables.Art, 8192)
		_, anew := sheetOn(t, m)
		got, want := a.Pages[0], anew.Pages[0]
		if !slices.Equal(a.AppendTable(nil, &s.Tables.Art), before) ||
			!slices.Equal(got.Colors.Pix, want.Colors.Pix) || !slices.Equal(got.Indices, want.Indices) {
			t.Errorf("version %d has moved, or has other texels", i)
		}
	}
}

func TestHalvingRoundsTheMeanOfEachChannel(t *testing.T) {
	got := texels{size: image.Pt(3, 2), colors: []uint8{
		255, 0, 10, 255, 255, 1, 20, 0, 1, 2, 3, 4,
		255, 0, 30, 255, 255, 1, 41, 0, 3, 4, 5, 6,
	}}.halved()
	if want := []uint8{255, 1, 25, 128, 2, 3, 4, 5}; !slices.Equal(got.colors, want) {
		t.Errorf("got %v, want %v", got.colors, want)
	}
}

func BenchmarkRepaintEveryTile(b *testing.B) {
	versions := []*asset.Image{noise(2048, 0, false), noise(2048, 1, false)}
	s, a := sheetOn(b, versions[0])
	for b.Loop() {
		slices.Reverse(versions)
		s.Images["noise"] = versions[0]
		s.Tables.Refresh(s.Level)
		a.Update(&s.Tables.Art, 8192)
	}
}
