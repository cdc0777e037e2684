// Package prefs keeps the user's preferences and the window's layout between runs.
package prefs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/editing/viewfilter"
	"fio-editor/internal/game/keymap"
	"fio-editor/internal/terrain/config"
)

const (
	format    = "fio-settings"
	version   = 1
	maxRecent = 16
	maxSize   = 1 << 20
)

// Prefs is the content of the settings file.
type Prefs struct {
	Format  string `json:"format"`
	Version int    `json:"version"`

	Theme string `json:"theme"` // "dark" or "light"
	// Scale multiplies the system's; zero leaves it to the system.
	Scale        float64      `json:"scale"`
	Presentation Presentation `json:"presentation,omitempty"`
	// LookSpeed multiplies how fast the mouse turns a 3D view.
	LookSpeed      float64 `json:"look_speed"`
	InvertLook     bool    `json:"invert_look"`
	CapturePointer bool    `json:"capture_pointer"`
	FlySpeed       float64 `json:"fly_speed"` // units a second
	// Trackpad makes scrolling pan, and Ctrl with scrolling zoom.
	Trackpad bool `json:"trackpad"`

	ShowGrid bool `json:"show_grid"`
	Parallax bool `json:"parallax"`
	Animate  bool `json:"animate"`
	Names    bool `json:"names"`
	// Collision marks what the cells are to a player; ScreenGuide outlines the game's screen.
	Collision   bool `json:"show_collision"`
	ScreenGuide bool `json:"screen_guide"`

	AutomapWhileDrawing bool `json:"automap_while_drawing,omitempty"`
	JumpArcs            bool `json:"jump_arcs,omitempty"`
	Statistics          bool `json:"statistics,omitempty"`

	// Shortcuts gives the keys of the commands, by ID, that have other than their own.
	Shortcuts map[string][]string `json:"shortcuts,omitempty"`
	// Commands gives, for each project file, the digest of the external commands that the user has allowed.
	Commands map[string]string `json:"confirmed_commands,omitempty"`
	// ExportFolders are those outside their projects that presets may write to.
	ExportFolders []string `json:"allowed_export_folders,omitempty"`
	// Scripts gives, for the file of each editor script, the digest of the text that the user has allowed.
	Scripts map[string]string `json:"confirmed_scripts,omitempty"`
	// TextEditor is the command line that opens a script, without the file. Empty leaves it to the system.
	TextEditor string `json:"text_editor,omitempty"`
	// Hosts has the user's answer for each server that terrain has named: whether it may be asked.
	Hosts map[string]bool `json:"terrain_hosts,omitempty"`
	// Terrain has the budgets and the cache of terrain. The subcommands and fio-player read it too.
	Terrain config.Config `json:"terrain,omitzero"`
	// Levels has the user's choices for single levels, by file.
	Levels map[string]Level `json:"levels,omitempty"`

	// Filters are the view filters that the user has saved.
	Filters []viewfilter.Set `json:"view_filters,omitempty"`

	// Folded lists the sections of the inspector that are folded.
	Folded []string `json:"folded_sections,omitempty"`

	// Accepted has the losses that are not asked about again, for the files last written with any.
	Accepted []Accepted `json:"accepted_losses,omitempty"`
	// Keys has the keys of flying and of games. They are in a file of their own, which fio-player reads too.
	Keys *keymap.Map `json:"-"`

	Window Window   `json:"window"`
	Recent []Recent `json:"recent"`

	file string // empty when the file must be left alone
}

// Presentation says how the views' pictures reach the screen. An unknown one counts as Automatic.
type Presentation string

// The presentations.
const (
	Automatic     Presentation = ""       // DirectSwap with a GPU, and DirectCopy without
	DirectSwap    Presentation = "swap"   // OpenGL draws into a child window
	DirectCopy    Presentation = "copy"   // what has changed is copied into a child window
	ThroughWindow Presentation = "window" // Fyne repaints the whole window with each picture
)

// Window is the layout of the window, in points. Sizes below 1 are parts of the whole;
// a Left, Right, Console or Wide of 0 follows the size of the window.
type Window struct {
	Width     float32 `json:"width"`
	Height    float32 `json:"height"`
	Left      float32 `json:"left"`
	Right     float32 `json:"right"`
	Outliner  float32 `json:"outliner"`
	Inspector float32 `json:"inspector"`
	Console   float32 `json:"console"`
	Wide      float32 `json:"wide,omitempty"`
	// LeftPage is the title of the panel under the outliner.
	LeftPage string `json:"left_page"`
	// Moved lists the panels that the user has moved, in the order of their tabs, and Large the IDs of those made large.
	Moved []MovedPanel `json:"moved_panels,omitempty"`
	Large []string     `json:"large_panels,omitempty"`
}

// MovedPanel says on which side a panel stands. An unknown side counts as the panel's own.
type MovedPanel struct {
	ID   string `json:"id"`
	Side string `json:"side"`
}

// Recent is a level that was open, with its views as they were.
type Recent struct {
	File   string  `json:"file"`
	Views  []View  `json:"views,omitempty"`
	SplitX float32 `json:"split_x,omitempty"`
	SplitY float32 `json:"split_y,omitempty"`
	// Room is the ID of the room that was in hand, if the file is a world.
	Room string `json:"room,omitempty"`
}

// View is the camera of one view.
type View struct {
	Kind     string     `json:"kind"`
	Mode     string     `json:"mode"`
	Target   [3]float64 `json:"target"`
	Zoom     float64    `json:"zoom"` // points a unit
	Yaw      float64    `json:"yaw"`
	Pitch    float64    `json:"pitch"`
	Distance float64    `json:"distance"`
}

// DefaultWindow returns the layout of a first run.
func DefaultWindow() Window {
	return Window{Width: 1280, Height: 720, Outliner: 0.62, Inspector: 0.52, LeftPage: "History"}
}

// Default returns the preferences of a first run. They are not tied to a file.
func Default() *Prefs {
	return &Prefs{
		Format: format, Version: version, Theme: "dark", LookSpeed: 1, CapturePointer: true, FlySpeed: 400,
		ShowGrid: true, Parallax: true, Animate: true, Window: DefaultWindow(), Keys: &keymap.Map{},
	}
}

// File returns where the settings are kept for this user.
func File() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "fio-editor", "settings.json"), err
}

// Load reads a settings file, and the file of keys beside it; a missing one gives the
// defaults. After an error it returns the defaults too, and that file is never written over.
func Load(file string) (*Prefs, error) {
	p, err := loadSettings(file)
	var keysErr error
	p.Keys, keysErr = keymap.Load(filepath.Join(filepath.Dir(file), keymap.FileName))
	return p, errors.Join(err, keysErr)
}

func loadSettings(file string) (*Prefs, error) {
	p := Default()
	data, err := textfile.Read(file, maxSize)
	if err == nil {
		err = p.decode(data, file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Default(), fmt.Errorf("%w; using the default settings, and leaving the file as it is", err)
	}
	p.file = file
	p.Theme = strings.ToLower(p.Theme)
	p.Scale = min(max(p.Scale, 0), 4)
	p.LookSpeed, p.FlySpeed = min(max(p.LookSpeed, 0.1), 4), min(max(p.FlySpeed, 10), 100000)
	p.Window.Width, p.Window.Height = min(max(p.Window.Width, 640), 16384), min(max(p.Window.Height, 400), 16384)
	p.Recent = p.Recent[:min(len(p.Recent), maxRecent)]
	return p, nil
}

func (p *Prefs) decode(data []byte, file string) error {
	err := textfile.DecodeJSON(data, file, p)
	switch {
	case p.Version > version:
		return fmt.Errorf("%s: version %d is newer than this program, which reads up to %d", file, p.Version, version)
	case err != nil:
		return err
	case p.Format != format:
		return fmt.Errorf("%s: it is not a settings file", file)
	}
	return nil
}

// Save writes the settings to the file that they came from.
func (p *Prefs) Save() error {
	if p.file == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(p.file), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(p.file, func(w io.Writer) error {
		e := json.NewEncoder(w)
		e.SetIndent("", "  ")
		return e.Encode(p)
	})
}

// Remember puts a level among the recent ones: first if it is new there or toFront is set.
func (p *Prefs) Remember(r Recent, toFront bool) {
	if i := slices.IndexFunc(p.Recent, func(x Recent) bool { return x.File == r.File }); i >= 0 && !toFront {
		p.Recent[i] = r
		return
	}
	p.Recent = slices.Insert(slices.DeleteFunc(p.Recent, func(x Recent) bool { return x.File == r.File }), 0, r)
	p.Recent = p.Recent[:min(len(p.Recent), maxRecent)]
}

// Forget takes a level off the recent ones.
func (p *Prefs) Forget(file string) {
	p.Recent = slices.DeleteFunc(p.Recent, func(r Recent) bool { return r.File == file })
}

// ConfirmCommands notes that the commands of a project may run while they have a digest.
func (p *Prefs) ConfirmCommands(project, digest string) {
	if p.Commands == nil {
		p.Commands = map[string]string{}
	}
	p.Commands[project] = digest
}

// Recall returns what is remembered of a level.
func (p *Prefs) Recall(file string) Recent {
	if i := slices.IndexFunc(p.Recent, func(r Recent) bool { return r.File == file }); i >= 0 {
		return p.Recent[i]
	}
	return Recent{File: file}
}
