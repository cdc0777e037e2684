// Package preset has the options of exports, and the presets in which a project keeps them.
// The command line, the window and the project's file all go by the one list in [All].
package preset

import "fio-editor/document"

// Preset is one export that a project lists.
type Preset struct {
	Name string
	// Format is the name of a registered format, such as "glb".
	Format  string
	Options Options
	// Folder takes the files. Each level keeps its place below the project's folder.
	Folder document.Path
	// Levels has files, folders and patterns with * and ?. Without any, all levels of the project are exported.
	Levels []document.Path
	// OnSave has the editor export a level whenever it is saved.
	OnSave bool
}

// Options adjusts an export. The zero Options gives each format's usual output.
type Options struct {
	// Scale multiplies the size of a mesh; see [Options.ScaleFactor].
	Scale float64
	Up    Axis
	Split Split
	// CellSize is in the level's units; see [Options.CellSide].
	CellSize float64
	// SmoothAngle is in degrees. Faces that meet at less share their normals.
	SmoothAngle float64
	Collision   bool
	LightmapUVs bool
	Occluders   bool
	GodotScript bool

	EmbedTilesets bool
	CopyArt       bool
	Repack        bool
	// Extrude is how many pixels of each tile's edge are repeated around it. It implies Repack.
	Extrude float64
}

// Axis is the one that points up in a mesh.
type Axis uint8

// The axes.
const (
	YUp Axis = iota
	ZUp
)

// Split says how the world's surfaces are parted into meshes.
type Split uint8

// The ways to split.
const (
	ByLayer Split = iota
	ByGroup
	ByCell
)

const usualCellSize = 512

// ScaleFactor returns Scale with its default filled in. At 1, 32 units are a metre.
func (o Options) ScaleFactor() float64 { return Scale.Number.Value(&o) }

// CellSide returns CellSize with its default filled in.
func (o Options) CellSide() float64 { return CellSize.Number.Value(&o) }
