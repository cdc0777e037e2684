package workspace

import (
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game/play"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
	"fio-editor/io/fio"
)

// Doc is one open level.
type Doc struct {
	*tool.Controller
	// Source is the file that it was read from or last saved to; a new level has none.
	Source string
	// Writable is set when the editor can write Source's format.
	Writable bool
	Project  *fio.Project // nil if it has none
	Classes  *ClassSet    // its project's; nil if it has none
	// TiledProject is that of a Tiled map; nil if it has none.
	TiledProject *tiledproject.Project
	// Warnings are those of its reader.
	Warnings []string

	// World is nil unless the level is its room Room.
	World *World
	Room  document.ID
	// stored is the file that holds a room as it was last saved; a new room has none.
	stored document.Path

	// Live, while the level is played, gives an entity's running values. Trails is
	// where the players went the last time.
	Live   func(document.ID) document.Fields
	Trails []play.Trail
	// ScriptProblems, if set, gives the problems of the editor scripts, and what their checks have found.
	ScriptProblems func() []check.Problem
	// Replay is the file of the recording that was last watched.
	Replay string

	untitled string
	// onDisk is how Source looked, and content what it held, when it was read or written.
	onDisk  fs.FileInfo
	content digest
	parts   parts
	// checking is set while the checker has more to do than a frame allows.
	checker  *check.Checker
	checking bool
	// lacksArrival answers for the levels that its level changers name.
	lacksArrival worldcheck.Levels
	// faults says which of its documents' files can no longer be read.
	faults  []string
	automap docRules
	// drawn has the layers that are linked to map images.
	drawn map[document.ID]drawnMap
	// ruleFiles has what it knows of the files of its rule sets.
	ruleFiles map[document.Path]ruleFile
	// homeOutdated is set when a file that it names by text has come or gone.
	homeOutdated bool
	// instancesStale is set when an instance may lag behind its prefab.
	instancesStale bool
	// terrainProblems is what was wrong with its terrain at the time terrainChecked.
	terrainProblems []check.Problem
	terrainChecked  time.Time
}

// Name returns what the level's tab says.
func (d *Doc) Name() string {
	if d.Source == "" {
		return d.untitled
	}
	if !d.ownsFile() {
		room, _ := d.World.World().Room(d.Room)
		return room.Name
	}
	return filepath.Base(d.Source)
}

// MaxBoundedSide is the most cells a side that dialogs give a level. Larger ones are made infinite.
const MaxBoundedSide = 16384

// LargeLevel is the number of brushes and entities from which a walk over them is left to a worker.
const LargeLevel = 4000

// Large reports whether the level has at least [LargeLevel] brushes and entities.
func (d *Doc) Large() bool { return d.Tables.Brushes.Len()+d.Tables.Entities.Len() >= LargeLevel }

// Beside returns a file next to the level with another extension; for a new
// level it is a bare name.
func (d *Doc) Beside(extension string) string {
	if d.Source == "" {
		return strings.ToLower(strings.ReplaceAll(d.untitled, " ", "-")) + extension
	}
	return strings.TrimSuffix(d.Source, filepath.Ext(d.Source)) + extension
}

// BesideTab is [Doc.Beside], named after the world if the level is a room.
func (d *Doc) BesideTab(extension string) string {
	if d.World == nil {
		return d.Beside(extension)
	}
	return strings.TrimSuffix(d.TabFile(), filepath.Ext(d.TabFile())) + extension
}

// Unsaved names what has changes that closing a level would lose: itself, or a
// tileset or the classes that it shares. For a room, it covers the whole world.
func (w *Workspace) Unsaved(d *Doc) (names []string) {
	switch {
	case d.World != nil:
		return d.World.unsaved()
	case d.History.Modified():
		names = append(names, d.Name())
	case w.fileLost(d):
		names = append(names, d.Name()+", whose file is gone or broken")
	}
	return append(names, w.unsavedShared(d)...)
}

// fileLost reports whether a level's own file can no longer be read.
func (w *Workspace) fileLost(d *Doc) bool {
	state := w.Reloader.states[document.PathOf(d.Source)]
	return d.ownsFile() && state != nil && state.fault != nil
}

func (w *Workspace) unsavedShared(d *Doc) (names []string) {
	for _, s := range w.Tilesets.usedBy(d) {
		if s.History.Modified() {
			names = append(names, "the shared tileset "+s.File.Base())
		}
	}
	if d.Classes != nil && d.Classes.History.Modified() {
		names = append(names, "the project's classes")
	}
	return names
}

// Modified reports whether closing a level would lose changes.
func (w *Workspace) Modified(d *Doc) bool { return len(w.Unsaved(d)) > 0 }

// Folder returns that of the level's project, or else its own. A new level has none.
func (d *Doc) Folder() document.Path {
	switch {
	case d.Project != nil:
		return d.Project.File.Dir()
	case d.Source != "":
		return document.PathOf(d.Source).Dir()
	}
	return ""
}
