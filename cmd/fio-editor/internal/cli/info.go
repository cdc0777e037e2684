package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
)

// summary is what info tells. Scripts rely on the JSON names.
type summary struct {
	File         string         `json:"file"`
	Name         string         `json:"name"`
	Project      string         `json:"project"`
	TileLayers   int            `json:"tile_layers"`
	ValueLayers  int            `json:"value_layers"`
	ImageLayers  int            `json:"image_layers"`
	ObjectLayers int            `json:"object_layers"`
	Tiles        int            `json:"tiles"`
	ValueCells   int            `json:"value_cells"`
	Brushes      int            `json:"brushes"`
	Entities     int            `json:"entities"`
	Scattered    int            `json:"scattered"`
	Tilesets     int            `json:"tilesets"`
	Palettes     int            `json:"palettes"`
	Layers       []layerSummary `json:"layers"`
	Warnings     []string       `json:"warnings"`
}

type layerSummary struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Depth  int    `json:"depth"` // how many folders it lies in
	Hidden bool   `json:"hidden"`
	Count  int    `json:"count"` // of its cells, or of its entities and brushes
	// Scattered counts its scattered models and sprites. A scattered prefab is counted by its members.
	Scattered int `json:"scattered"`
}

var layerKinds = map[document.LayerKind]string{
	document.ObjectLayer: "objects", document.TileLayer: "tiles", document.ValueLayer: "values",
	document.ImageLayer: "image", document.FolderLayer: "folder", document.TerrainLayer: "terrain",
}

func infoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info FILE",
		Short: "Count what a level holds",
		Args:  takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := openGame(cmd, args[0])
			if err != nil {
				return err
			}
			s := summarize(opened.Level)
			s.File, s.Warnings = args[0], append([]string{}, opened.Warnings...)
			if opened.Project != nil {
				s.Project = opened.Project.File.File()
			}
			if !asJSON {
				warn(cmd, s.Warnings...)
				return s.print(cmd.OutOrStdout())
			}
			return printJSON(cmd.OutOrStdout(), s)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, warnings included")
	return cmd
}

func summarize(level *document.Level) *summary {
	s := &summary{
		Name: level.Settings().Name, Tilesets: len(level.Sheets()), Palettes: len(level.Palettes()),
		Layers: []layerSummary{},
	}
	depths := map[document.ID]int{{}: -1}
	for _, l := range level.Layers() {
		depths[l.ID] = depths[l.Parent] + 1
		count := countCells(level, l.ID)
		switch l.Kind {
		case document.TileLayer:
			s.TileLayers, s.Tiles = s.TileLayers+1, s.Tiles+count
		case document.ValueLayer:
			s.ValueLayers, s.ValueCells = s.ValueLayers+1, s.ValueCells+count
		case document.ImageLayer:
			s.ImageLayers++
		case document.ObjectLayer:
			s.ObjectLayers++
			count = s.countObjects(level, l.ID)
		case document.FolderLayer, document.TerrainLayer:
			// These have nothing to count.
		}
		scattered := countScattered(level, l.ID)
		s.Scattered += scattered
		s.Layers = append(s.Layers, layerSummary{l.Name, layerKinds[l.Kind], depths[l.ID], l.Hidden, count, scattered})
	}
	return s
}

// countCells counts what is painted on a layer, stacked tiles included.
func countCells(level *document.Level, layer document.ID) (n int) {
	for _, at := range level.ChunkPositions(layer) {
		chunk := level.Chunk(layer, at)
		n += len(chunk.Loose)
		for _, c := range &chunk.Cells {
			if !c.Empty() {
				n++
			}
		}
	}
	return n
}

func countScattered(level *document.Level, layer document.ID) (n int) {
	for _, at := range level.ChunkPositions(layer) {
		n += len(level.Chunk(layer, at).Scattered)
	}
	return n
}

// countObjects adds the entities and brushes of a layer to s and returns how many they are.
func (s *summary) countObjects(level *document.Level, layer document.ID) int {
	before := s.Entities + s.Brushes
	for o := range level.Walk(layer) {
		switch o.(type) {
		case *document.Entity:
			s.Entities++
		case *document.Brush:
			s.Brushes++
		}
	}
	return s.Entities + s.Brushes - before
}

func (s *summary) print(w io.Writer) error {
	var b strings.Builder
	row := func(label, value string) { fmt.Fprintf(&b, "%-13s%s\n", label, value) }
	count := func(label string, n int) { row(label, fmt.Sprint(n)) }
	row("file", s.File)
	if s.Name != "" {
		row("name", fmt.Sprintf("%q", s.Name))
	}
	if s.Project != "" {
		row("project", s.Project)
	}
	count("tile layers", s.TileLayers)
	count("tiles", s.Tiles)
	count("value cells", s.ValueCells)
	count("entities", s.Entities)
	count("brushes", s.Brushes)
	if s.Scattered > 0 {
		count("scattered", s.Scattered)
	}
	count("tilesets", s.Tilesets)
	count("palettes", s.Palettes)
	count("layers", len(s.Layers))
	for _, l := range s.Layers {
		fmt.Fprintf(&b, "  %s%q: %s", strings.Repeat("  ", l.Depth), l.Name, l.Kind)
		if l.Count > 0 {
			fmt.Fprintf(&b, " (%d)", l.Count)
		}
		if l.Scattered > 0 {
			fmt.Fprintf(&b, ", %d scattered", l.Scattered)
		}
		if l.Hidden {
			b.WriteString(", hidden")
		}
		b.WriteString("\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
