package tool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
)

// Descriptor is the one registration of a tool. The tool rail, the Tools menu,
// the shortcuts, the options bar and the manual's page of shortcuts are made from
// it. It must not change once it is registered.
type Descriptor struct {
	// ID never changes, since users' key bindings are stored under "tool." and the ID.
	ID   string
	Name string
	// Tip, if set, follows the name in the tooltip.
	Tip string
	// Icon is the name of one of the theme's icons.
	Icon string
	// Keys choose the tool; the first is the one shown. Where tools share a key, the
	// first registered gets it, unless it Yields that key and YieldWhen holds.
	Keys      []string
	Yields    string
	YieldWhen func(*Controller) bool
	// Section gathers tools in the rail and the menu.
	Section string
	// Unlisted is set for a tool that only a panel chooses. It has no button, menu item or key.
	Unlisted bool

	// Layers are the kinds of layer that it works on. Choosing the tool makes such a layer
	// active, and choosing another kind of layer leads to a tool for that.
	Layers []document.LayerKind
	// Levels are the kinds of level in which it is offered.
	Levels Levels
	// Requires, if set, is what the level must have for the tool to be of any use.
	Requires Requirement
	// Panel, if set, comes to the front when the tool is chosen.
	Panel Panel
	// Options are what the options bar shows, from left to right.
	Options []*Option
	// Actions can be run while the tool is active.
	Actions []Action

	New func() Tool
}

// Levels names kinds of level.
type Levels uint8

// The kinds of level, as [session.Session.Flat] tells them apart.
const (
	AllLevels Levels = iota
	Levels2D
	Levels3D
	// LevelsWithHeights is all but the 2D levels that are played from the side.
	LevelsWithHeights
)

// Requirement is a condition that must be cheap to check, with the words that tell the user how to meet it.
type Requirement struct {
	Met   func(*session.Session) bool
	Needs string
}

// Panel is the ID of a panel from which tools take what they place or paint.
type Panel string

// The panels.
const (
	TilesPanel     Panel = "tiles"
	EntitiesPanel  Panel = "entities"
	MaterialsPanel Panel = "materials"
	PrefabsPanel   Panel = "prefabs"
	ModelsPanel    Panel = "models"
)

// Action is a command that belongs to one tool.
type Action struct {
	// ID never changes, since users' key bindings are stored under it.
	ID    string
	Title string
	Icon  string
	Keys  []string
	// Menu is the menu that lists it; the Tools menu if empty.
	Menu string
	// Enabled may be nil.
	Enabled func(*Controller) bool
	// Needs tells the user what to do while it is not enabled.
	Needs string
	Run   func(*Controller) error
}

// ObjectLayers returns the [Descriptor.Layers] of a tool for entities and brushes.
func ObjectLayers() []document.LayerKind { return []document.LayerKind{document.ObjectLayer} }

// CellLayers returns the [Descriptor.Layers] of a tool for tiles and values.
func CellLayers() []document.LayerKind {
	return []document.LayerKind{document.TileLayer, document.ValueLayer}
}

// ActionID returns the ID of the action that chooses the tool.
func (d *Descriptor) ActionID() string { return "tool." + d.ID }

// Serves reports whether the tool works on a kind of layer.
func (d *Descriptor) Serves(kind document.LayerKind) bool { return slices.Contains(d.Layers, kind) }

// Suits reports whether the tool is offered in the level of a session.
func (d *Descriptor) Suits(s *session.Session) bool {
	if (d.OnCells() || d.Panel == TilesPanel) && !s.UsesTiles() {
		return false
	}
	if d.OnTerrain() && s.FirstLayer(d.Serves) == nil {
		return false
	}
	switch settings := s.Level().Settings(); d.Levels {
	case Levels2D:
		return s.Flat()
	case Levels3D:
		return !s.Flat()
	case LevelsWithHeights:
		return !s.Flat() || settings.Plane == document.Floor && settings.Play.Controller != document.Platformer
	case AllLevels:
	}
	return true
}

// Usable reports whether the tool suits a level, and has something to work on there.
func (d *Descriptor) Usable(s *session.Session) bool {
	return d.Suits(s) && (!d.OnCells() || s.HasCells()) && (d.Requires.Met == nil || d.Requires.Met(s))
}

// OnCells reports whether the tool works on cells, and not on objects.
func (d *Descriptor) OnCells() bool {
	return slices.ContainsFunc(d.Layers, document.LayerKind.HasCells) && !d.Serves(document.ObjectLayer)
}

// OnTerrain reports whether the tool works on terrain layers alone.
func (d *Descriptor) OnTerrain() bool { return len(d.Layers) == 1 && d.Serves(document.TerrainLayer) }

// Offers reports whether an option is among the tool's.
func (d *Descriptor) Offers(o *Option) bool { return slices.Contains(d.Options, o) }
