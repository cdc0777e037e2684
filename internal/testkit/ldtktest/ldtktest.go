// Package ldtktest works out from an LDtk project's JSON where everything lies,
// for tests. It shares no code with the importer that they judge.
package ldtktest

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/testkit/corpus"
)

// Level is one level of a project, with its corner in the whole picture.
type Level struct {
	IID                        string
	WorldX, WorldY, WorldDepth int
	PxWid, PxHei               int
	Color                      string `json:"__bgColor"`
	BgRelPath, BgPos           string
	BgPivotX, BgPivotY         float64
	Placed                     struct{ TopLeftPx, Scale, CropRect []float64 } `json:"__bgPos"`
	ExternalRelPath            string
	LayerInstances             []Layer // the lowest first
}

// Area returns the part of the picture that the level covers.
func (l Level) Area() image.Rectangle {
	return image.Rect(l.WorldX, l.WorldY, l.WorldX+l.PxWid, l.WorldY+l.PxHei)
}

// Layer is one layer of a level.
type Layer struct {
	IID                       string
	Columns                   int     `json:"__cWid"`
	Grid                      int     `json:"__gridSize"`
	Opacity                   float64 `json:"__opacity"`
	OffsetX                   int     `json:"__pxTotalOffsetX"`
	OffsetY                   int     `json:"__pxTotalOffsetY"`
	Tileset                   int     `json:"__tilesetDefUid"`
	LayerDefUID               int
	Visible                   *bool
	IntGridCsv                []int
	GridTiles, AutoLayerTiles []struct {
		Px, Src [2]int
		F       int
		A       float64
	}
	EntityInstances []struct {
		IID           string
		Class         string     `json:"__identifier"`
		Pivot         [2]float64 `json:"__pivot"`
		WorldX        *int       `json:"__worldX"`
		WorldY        *int       `json:"__worldY"`
		Px            [2]int
		Width, Height float64
	}
	// Tiles are both kinds, in drawing order.
	Tiles []Tile `json:"-"`
}

// Tile is a part of an image, and where in the whole picture it is drawn.
type Tile struct {
	File         string
	From, To     image.Rectangle
	FlipX, FlipY bool
	Opacity      float64
}

type world struct {
	WorldLayout string
	Levels      []Level
}

type project struct {
	WorldLayout string
	Levels      []Level
	Worlds      []world
	Defs        struct {
		Tilesets []struct {
			UID, TileGridSize, PxWid, PxHei int
			RelPath                         string
		}
		Layers []struct {
			UID                    int
			TilePivotX, TilePivotY float64
		}
	}
}

// Each runs a test on a project of our own, and on those of the corpus.
func Each(t *testing.T, own string, test func(t *testing.T, file string)) {
	t.Run("own", func(t *testing.T) { test(t, own) })
	t.Run("corpus", func(t *testing.T) {
		for _, file := range corpus.Glob(t, "ldtk", ".ldtk") {
			t.Run(filepath.Base(file), func(t *testing.T) { test(t, file) })
		}
	})
}

// Levels returns the levels of a project, the lowest first.
func Levels(t testing.TB, file string) (all []Level) {
	t.Helper()
	var p project
	load(t, file, &p)
	bottom := 0
	for n, w := range slices.DeleteFunc(append(p.Worlds, world{p.WorldLayout, p.Levels}), func(w world) bool {
		return len(w.Levels) == 0
	}) {
		var extent image.Rectangle
		for i := range w.Levels {
			l := &w.Levels[i]
			if strings.HasPrefix(w.WorldLayout, "Linear") {
				l.WorldX, l.WorldY = 0, 0
				if i > 0 && w.WorldLayout == "LinearHorizontal" {
					l.WorldX = w.Levels[i-1].Area().Max.X + 32
				} else if i > 0 {
					l.WorldY = w.Levels[i-1].Area().Max.Y + 32
				}
			}
			extent = extent.Union(l.Area())
		}
		down := min(n, 1) * (bottom + 256 - extent.Min.Y)
		bottom = extent.Max.Y + down
		slices.SortStableFunc(w.Levels, func(a, b Level) int { return a.WorldDepth - b.WorldDepth })
		for _, l := range w.Levels {
			l.WorldY += down
			if l.ExternalRelPath != "" {
				var own Level
				load(t, filepath.Join(filepath.Dir(file), l.ExternalRelPath), &own)
				l.LayerInstances = own.LayerInstances
			}
			slices.Reverse(l.LayerInstances)
			for i := range l.LayerInstances {
				p.placeTiles(&l.LayerInstances[i], l.Area().Min, filepath.Dir(file))
			}
			all = append(all, l)
		}
	}
	return all
}

func (p *project) placeTiles(l *Layer, corner image.Point, dir string) {
	for _, set := range p.Defs.Tilesets {
		for _, def := range p.Defs.Layers {
			if set.UID != l.Tileset || def.UID != l.LayerDefUID {
				continue
			}
			side, spare := image.Pt(set.TileGridSize, set.TileGridSize), float64(l.Grid-set.TileGridSize)
			for _, t := range append(l.GridTiles, l.AutoLayerTiles...) {
				from := image.Rectangle{Max: side}.Add(image.Pt(t.Src[0], t.Src[1])).Intersect(image.Rect(0, 0, set.PxWid, set.PxHei))
				to := corner.Add(image.Pt(l.OffsetX+t.Px[0]+int(def.TilePivotX*spare), l.OffsetY+t.Px[1]+int(def.TilePivotY*spare)))
				to = to.Add(image.Pt(t.F&1*(side.X-from.Dx()), t.F>>1*(side.Y-from.Dy())))
				l.Tiles = append(l.Tiles, Tile{
					filepath.Join(dir, set.RelPath), from, from.Sub(from.Min).Add(to), t.F&1 != 0, t.F&2 != 0, t.A * l.Opacity,
				})
			}
		}
	}
}

func load[T project | Level](t testing.TB, file string, v *T) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, v)
	}
	if err != nil {
		t.Fatal(err)
	}
}
