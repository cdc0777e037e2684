// Package layercsv writes each tile and value layer of a level as a table of numbers.
// The numbers of tiles are those of Tiled's CSV export.
package layercsv

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/output"
)

// maxCells bounds a table, which for an infinite layer may be far larger than the level.
const maxCells = 1 << 28

// table is one file.
type table struct {
	layer *document.Layer
	holds string
	cells image.Rectangle
	// number is not asked about empty cells, which are written as empty.
	number func(document.Cell) int64
	empty  int64
	sheets string
}

// Write writes a level's only table into the chosen file. Of several, each is a file
// beside it, and the chosen one lists them. It warns of what a table cannot hold.
func Write(to output.Files, level *document.Level, assets asset.Source) (warnings []string, err error) {
	e := exporter{level: level, assets: assets}
	tables, err := e.tables()
	if err != nil {
		return nil, err
	}
	if len(tables) == 1 {
		return e.warnings, tables[0].write(to, level)
	}
	files := namesOf(to, tables)
	rows := [][]string{{"file", "layer", "holds", "first_column", "first_row", "columns", "rows", "sheets"}}
	for i, t := range tables {
		file := files[i]
		if err := to.Beside(file, func(w io.Writer) error { return t.write(w, level) }); err != nil {
			return nil, err
		}
		rows = append(rows, []string{
			file, asText(t.layer.Name), t.holds, strconv.Itoa(t.cells.Min.X), strconv.Itoa(t.cells.Min.Y),
			strconv.Itoa(t.cells.Dx()), strconv.Itoa(t.cells.Dy()), t.sheets,
		})
	}
	return e.warnings, csv.NewWriter(to).WriteAll(rows)
}

// Companions names the files that [Write] puts beside the chosen one.
func Companions(to output.Files, level *document.Level, assets asset.Source) []string {
	e := exporter{level: level, assets: assets}
	if tables, err := e.tables(); err == nil && len(tables) > 1 {
		return namesOf(to, tables)
	}
	return nil
}

func namesOf(to output.Files, tables []table) (files []string) {
	var labels output.Labels
	for _, t := range tables {
		name := t.layer.Name
		if t.holds == "heights" {
			name += " heights"
		}
		files = append(files, to.Stem()+"_"+labels.For(name)+".csv")
	}
	return files
}

// asText keeps a spreadsheet from taking a name for a formula.
func asText(name string) string {
	if strings.IndexAny(name, "=+-@\t\r") == 0 {
		return "'" + name
	}
	return name
}

func (t *table) write(to io.Writer, level *document.Level) error {
	w := bufio.NewWriterSize(to, 1<<18)
	var chunk *document.Chunk
	var line []byte
	for y := t.cells.Min.Y; y < t.cells.Max.Y; y++ {
		line = line[:0]
		for x := t.cells.Min.X; x < t.cells.Max.X; x++ {
			at, i := document.Locate(image.Pt(x, y))
			if x == t.cells.Min.X || i%document.ChunkSide == 0 {
				chunk = level.Chunk(t.layer.ID, at)
			}
			n := t.empty
			if chunk != nil && !chunk.Cells[i].Empty() {
				n = t.number(chunk.Cells[i])
			}
			line = append(strconv.AppendInt(line, n, 10), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return w.Flush()
}

type exporter struct {
	level    *document.Level
	assets   asset.Source
	warnings []string
}

func (e *exporter) warn(format string, a ...any) {
	if text := fmt.Sprintf(format, a...); !slices.Contains(e.warnings, text) {
		e.warnings = append(e.warnings, text)
	}
}

func (e *exporter) tables() (tables []table, _ error) {
	// Infinite layers get one range, so that their tables line up.
	var painted image.Rectangle
	var others []string
	for _, l := range e.level.Layers() {
		if l.Kind.HasCells() && l.Bounds.Empty() {
			painted = painted.Union(e.level.UsedBounds(l.ID))
		}
	}
	for _, l := range e.level.Layers() {
		if !l.Kind.HasCells() {
			if l.Kind != document.FolderLayer {
				others = append(others, strconv.Quote(l.Name))
			}
			continue
		}
		t := table{layer: l, holds: "values", cells: l.Bounds, empty: -1, number: func(c document.Cell) int64 { return int64(c.Value()) }}
		if t.cells.Empty() {
			t.cells = painted
		}
		if int64(t.cells.Dx())*int64(t.cells.Dy()) > maxCells {
			return nil, fmt.Errorf("the layer %q would be a table of %d×%d, and the most is %d million cells",
				l.Name, t.cells.Dx(), t.cells.Dy(), maxCells/1_000_000)
		}
		used, raised := e.usedTiles(l)
		if l.Kind == document.TileLayer {
			if err := e.numberTiles(&t, used); err != nil {
				return nil, err
			}
		}
		tables = append(tables, t)
		if raised {
			tables = append(tables, table{
				layer: l, holds: "heights", cells: t.cells,
				number: func(c document.Cell) int64 { return int64(c.Height()) },
			})
		}
	}
	if len(tables) == 0 {
		return nil, errors.New("the level has no tile or value layer")
	}
	if len(tables) == 1 && tables[0].cells.Min != (image.Point{}) {
		e.warn("the table starts at column %d, row %d", tables[0].cells.Min.X, tables[0].cells.Min.Y)
	}
	if len(others) > 0 {
		e.warn("layers without cells are left out: %s", strings.Join(others, ", "))
	}
	return tables, nil
}

// usedTiles returns the farthest tile that a layer uses of each sheet, and whether it has heights.
func (e *exporter) usedTiles(l *document.Layer) (used map[document.SheetKey]image.Point, raised bool) {
	used = map[document.SheetKey]image.Point{}
	var recolored, loose bool
	for _, at := range e.level.ChunkPositions(l.ID) {
		chunk := e.level.Chunk(l.ID, at)
		for _, c := range &chunk.Cells {
			if !c.Empty() {
				far, place := used[c.Sheet()], c.Tile().Place()
				used[c.Sheet()] = image.Pt(max(far.X, place.X), max(far.Y, place.Y))
				raised, recolored = raised || c.Height() != 0, recolored || c.Palette() != 0
			}
		}
		loose = loose || len(chunk.Loose) > 0
	}
	if recolored {
		e.warn("the palettes of the layer %q are left out", l.Name)
	}
	if loose {
		e.warn("the stacked and off-grid tiles of the layer %q are left out", l.Name)
	}
	return used, raised
}
