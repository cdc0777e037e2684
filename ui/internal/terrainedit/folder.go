package terrainedit

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// tileFolder is what a folder of tiles holds.
type tileFolder struct {
	template         string
	minZoom, maxZoom int
	// The place is the middle of a tile amid those of the greatest zoom.
	latitude, longitude float64
}

// numbered is a file or folder whose name is a number, but for its extension.
type numbered struct {
	number int
	name   string
}

// list returns those in a folder, in order.
func list(folder string) (all []numbered) {
	entries, _ := os.ReadDir(folder) // what cannot be read has none
	for _, e := range entries {
		if n, err := strconv.Atoi(strings.TrimSuffix(e.Name(), filepath.Ext(e.Name()))); err == nil && n >= 0 {
			all = append(all, numbered{n, e.Name()})
		}
	}
	slices.SortFunc(all, func(a, b numbered) int { return a.number - b.number })
	return all
}

// scanFolder looks into a folder of the form ZOOM/X/Y.EXTENSION.
func scanFolder(folder string) (f tileFolder, ok bool) {
	zooms := slices.DeleteFunc(list(folder), func(z numbered) bool { return z.number > document.MaxTerrainZoom })
	if len(zooms) == 0 {
		return f, false
	}
	f.minZoom, f.maxZoom = zooms[0].number, zooms[len(zooms)-1].number
	path, middle := filepath.Join(folder, zooms[len(zooms)-1].name), [2]numbered{}
	for i := range middle {
		inside := list(path)
		if len(inside) == 0 {
			return f, false
		}
		middle[i] = inside[len(inside)/2]
		path = filepath.Join(path, middle[i].name)
	}
	globe := terrain.Globe(document.TerrainDataset{})
	area := globe.Area(terrain.Key{Zoom: f.maxZoom, X: middle[0].number, Y: middle[1].number})
	latitude, longitude := globe.Degrees(area.Min.Add(area.Max).Mul(0.5))
	f.latitude, f.longitude = math.Round(latitude*1e4)/1e4, math.Round(longitude*1e4)/1e4
	f.template = filepath.Join(folder, "{z}", "{x}", "{y}"+filepath.Ext(middle[1].name))
	return f, true
}

// trimmed drops the spaces and quotes that come along with a pasted path.
func trimmed(text string) string { return strings.Trim(text, " \t\r\n\"") }
