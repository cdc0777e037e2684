package layerpng

import (
	"fio-editor/document"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/map2d/outline"
)

// version is raised when a key changes its meaning. docs/reference/map-exports.md describes the keys.
const version = 1

type index struct {
	Format     string          `json:"format"`
	Version    int             `json:"version"`
	ID         string          `json:"id"`
	Name       string          `json:"name"`
	Width      int             `json:"width"`
	Height     int             `json:"height"`
	Origin     document.Vec2   `json:"origin"`
	Background string          `json:"background,omitempty"`
	Fields     exported.Fields `json:"fields"`
	Layers     []layer         `json:"stack"` // a JSON file with the key "layers" is taken for a Tiled map
	Collision  []figure        `json:"collision,omitzero"`
}

type layer struct {
	ID             string          `json:"id"`
	Name           string          `json:"name"`
	Class          string          `json:"class,omitempty"`
	Kind           string          `json:"kind"`
	Folder         string          `json:"folder,omitempty"`
	Hidden         bool            `json:"hidden,omitempty"`
	Image          string          `json:"image,omitempty"`
	Blend          string          `json:"blend,omitempty"`
	Parallax       *document.Vec2  `json:"parallax,omitempty"`
	ParallaxCenter *document.Vec2  `json:"parallax_center,omitempty"`
	Repeat         document.Vec2   `json:"repeat,omitzero"`
	Scroll         document.Vec2   `json:"scroll,omitzero"`
	Fields         exported.Fields `json:"fields"`
	Grid           *grid           `json:"grid,omitempty"`
	Values         *values         `json:"values,omitempty"`
	Cells          []cell          `json:"cells,omitempty"`
	Entities       []entity        `json:"entities,omitzero"`
}

// grid places the cell in a column and row at First + column×ColumnStep + row×RowStep, and OddColumn and OddRow further if those are odd.
type grid struct {
	Cell       document.Vec2 `json:"cell"`
	First      document.Vec2 `json:"first"`
	ColumnStep document.Vec2 `json:"column_step"`
	RowStep    document.Vec2 `json:"row_step"`
	OddColumn  document.Vec2 `json:"odd_column,omitzero"`
	OddRow     document.Vec2 `json:"odd_row,omitzero"`
}

type values struct {
	Column  int               `json:"column"`
	Row     int               `json:"row"`
	Columns int               `json:"columns"`
	Rows    int               `json:"rows"`
	Names   map[uint32]string `json:"names"`
	Data    []int32           `json:"data"`
}

type cell struct {
	Column int             `json:"column"`
	Row    int             `json:"row"`
	Fields exported.Fields `json:"fields"`
}

type entity struct {
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Class     string          `json:"class"`
	BehavesAs string          `json:"behaves_as,omitempty"`
	X         float64         `json:"x"`
	Y         float64         `json:"y"`
	Rotation  float64         `json:"rotation,omitempty"`
	Hidden    bool            `json:"hidden,omitempty"`
	Shape     string          `json:"shape,omitempty"`
	Size      document.Vec2   `json:"size,omitzero"`
	Outline   []document.Vec2 `json:"outline,omitempty"`
	Text      string          `json:"text,omitempty"`
	Fields    exported.Fields `json:"fields"`
	Wires     []exported.Wire `json:"wires,omitempty"`
}

type figure struct {
	Kind   outline.Kind      `json:"kind"`
	Points []document.Vec2   `json:"points"`
	Holes  [][]document.Vec2 `json:"holes,omitempty"`
	Open   bool              `json:"open,omitempty"`
}
