// Package ldtk reads and writes the projects of the LDtk editor. The editor opens one as a
// world that is saved in place. [Read] gives it as one level, in which each of LDtk's levels is a
// folder of layers. See docs/reference/ldtk.md, and docs/internals/ldtk.md for the design.
package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/ldtk/internal/schema"
)

const maxWarnings = 100

// Read reads a project with the level files that it names. Reading it again
// gives the same level, IDs included. Errors and warnings start with the file.
func Read(file string) (*document.Level, []string, error) { return ReadWith(file, ReadOptions{}) }

// ReadOptions has Progress, a func(done float64) error that is told now and then
// what share is read. An error from it ends the reading.
type ReadOptions = input.ReadOptions

// ReadWith is [Read] with options.
func ReadWith(file string, options ReadOptions) (*document.Level, []string, error) {
	data, err := new(schema.Reader).Bytes(file)
	if err != nil {
		return nil, nil, err
	}
	return readProject(data, file, options)
}

func readProject(data []byte, file string, options ReadOptions) (*document.Level, []string, error) {
	r := newReader(file, options)
	var err error
	r.project, err = r.files.Project(data, file)
	if err != nil {
		return nil, nil, err
	}
	r.read()
	if r.err != nil {
		return nil, nil, r.err
	}
	return r.builder.Level(), r.warnings, nil
}

// reader turns one project into a level. Its first failure sticks.
type reader struct {
	file     string
	options  ReadOptions
	dir      document.Path
	files    schema.Reader
	disk     input.Finder
	project  *schema.Project
	settings *document.Settings
	builder  *document.Builder

	layerDefs  map[int]schema.LayerDef
	entityDefs map[int]schema.EntityDef
	fieldDefs  map[int]schema.FieldDef
	enums      map[string][]string
	tilesets   map[int]*tileset
	taken      map[document.ID]bool
	layers     int
	meter      input.Meter // of all but parsing the project's own file
	chunks     int

	warnings []string
	err      error
}

func newReader(file string, options ReadOptions) *reader {
	return &reader{
		file: file, options: options, dir: document.PathOf(file).Dir(), taken: map[document.ID]bool{},
		meter: input.NewMeter(options).Part(0.5, 1),
	}
}

func (r *reader) read() {
	if r.begin() {
		r.addTilesets()
		r.addClasses()
		r.addWorlds()
	}
}

// begin starts an empty level with the project's settings, and reports whether that went well.
func (r *reader) begin() bool {
	p, name := r.project, strings.TrimSuffix(filepath.Base(r.file), filepath.Ext(r.file))
	r.settings = document.NewSettings(document.ID{}.Derive("ldtk project " + cmp.Or(p.IID, name)))
	r.settings.Background = r.color(p.BgColor)
	r.settings.Name = name
	r.taken[r.settings.ID] = true
	if side := p.DefaultGridSize; side != 0 {
		r.settings.Grid.Cell = image.Pt(side, side)
		r.settings.Screen = input.ScreenFor(r.settings.Grid.Cell)
	}
	var err error
	r.builder, err = document.NewBuilder(r.settings)
	if err != nil {
		r.fail("%v", err)
		return false
	}
	if major, _, _ := strings.Cut(p.JSONVersion, "."); major != "0" && major != "1" {
		r.warn("it is of version %.20s, which is newer than this program knows", p.JSONVersion)
	}
	r.layerDefs = map[int]schema.LayerDef{}
	for _, def := range p.Defs.Layers {
		r.layerDefs[def.UID] = def
	}
	return true
}

func (r *reader) fail(format string, a ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", r.file, fmt.Sprintf(format, a...))
	}
}

// warn notes each text once.
func (r *reader) warn(format string, a ...any) {
	text := r.file + ": " + fmt.Sprintf(format, a...)
	if len(r.warnings) > maxWarnings || slices.Contains(r.warnings, text) {
		return
	}
	if len(r.warnings) == maxWarnings {
		text = r.file + ": there are more warnings"
	}
	r.warnings = append(r.warnings, text)
}

// add puts an object into the level, and reports whether all is well so far.
func (r *reader) add(o document.Object) bool {
	if r.err == nil {
		if err := r.builder.Add(o); err != nil {
			r.fail("%v", err)
		}
	}
	return r.err == nil
}

// idOf returns the ID that an iid stands for. LDtk's own are UUIDs, and stay as they are.
func (r *reader) idOf(iid string) document.ID {
	if id, err := document.ParseID(iid); err == nil && !id.IsZero() {
		return id
	}
	return r.settings.ID.Derive("iid " + iid)
}

// node starts an object. One that has no iid of its own gets an ID from its place.
func (r *reader) node(iid string, parent document.ID, name string) document.Node {
	id := r.idOf(iid)
	if iid != "" && r.taken[id] {
		r.warn("the iid %.40s is used twice; only the first keeps it", iid)
	}
	if iid == "" || r.taken[id] {
		id = cmp.Or(parent, r.settings.ID).Derive(fmt.Sprint(name, " ", r.builder.Level().NextOrder(parent)))
	}
	r.taken[id] = true
	return document.Node{ID: id, Parent: parent, Name: name}
}

// find returns the file that the project means by a path, in any letter case.
func (r *reader) find(path string) document.Path {
	p := r.dir.Resolve(path)
	if p != "" {
		p, _ = r.disk.Find(p)
	}
	return p
}

// color reads #rrggbb. Anything else is no colour.
func (r *reader) color(text string) document.Color {
	n, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSpace(text), "#"), 16, 24)
	if err == nil {
		return rgb(n)
	}
	if text != "" {
		r.warn("%.40q is not a colour, and is left out", text)
	}
	return document.Color{}
}

func rgb(n uint64) document.Color {
	return document.Color{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 255}
}

func extra(key, value string) document.Extra { return document.Extra{Key: "ldtk:" + key, Value: value} }

func vec[T int | int32](x, y T) document.Vec2 { return document.Vec2{float64(x), float64(y)} }

func clamp(v, lo, hi float64) float64 { return min(max(v, lo), hi) }

// opacity reads one that is full where the file gives none.
func opacity(v *float64) float64 {
	if v == nil {
		return 1
	}
	return clamp(*v, 0, 1)
}
