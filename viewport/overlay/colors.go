package overlay

import "fio-editor/document"

// Colors is the look of a view's background and marks. Alpha counts everywhere but
// in Background.
type Colors struct {
	Background document.Color
	// Grid and GridMajor are the thin and the strong lines of the world grid.
	// CellGrid is for the lines that lie over tiles.
	Grid, GridMajor, CellGrid document.Color
	// Edge outlines brushes in flat views, and Shape draws what has no colour of its own.
	Edge, Shape document.Color
	// Wire draws the arrows of wires and references.
	Wire document.Color
	// Text on TextBacking makes a label.
	Text, TextBacking document.Color
	Roles             [RoleCount]document.Color
}

// Dark returns the colours for a dark theme.
func Dark() Colors {
	return Colors{
		Background: rgba(0x17191dff), Grid: rgba(0xaab4c81c), GridMajor: rgba(0xaab4c83c), CellGrid: rgba(0x00000038),
		Edge: rgba(0xb9c4d6ff), Shape: rgba(0x8fc1ffff), Wire: rgba(0x7ee0a8ff),
		Text: rgba(0xf0f2f5ff), TextBacking: rgba(0x101216d8),
		Roles: [RoleCount]document.Color{
			Hover: rgba(0x4c9affff), Selection: rgba(0xff9f2eff), Guide: rgba(0xdfe5eec8), Danger: rgba(0xff5252ff),
			AxisX: rgba(0xf0605dff), AxisY: rgba(0x7cc94fff), AxisZ: rgba(0x5590f5ff),
		},
	}
}

// Light returns the colours for a light theme.
func Light() Colors {
	return Colors{
		Background: rgba(0xdcdfe4ff), Grid: rgba(0x2832461e), GridMajor: rgba(0x28324642), CellGrid: rgba(0x00000026),
		Edge: rgba(0x3b4556ff), Shape: rgba(0x2468c8ff), Wire: rgba(0x14884cff),
		Text: rgba(0x1b1e23ff), TextBacking: rgba(0xffffffe0),
		Roles: [RoleCount]document.Color{
			Hover: rgba(0x1f78f0ff), Selection: rgba(0xf27a00ff), Guide: rgba(0x2a303ac8), Danger: rgba(0xdd2c2cff),
			AxisX: rgba(0xd43c3aff), AxisY: rgba(0x3f9a1eff), AxisZ: rgba(0x2a66dcff),
		},
	}
}

func rgba(v uint32) document.Color {
	return document.Color{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
}
