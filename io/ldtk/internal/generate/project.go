// Package generate turns a world into the JSON of an LDtk project, with the "__" members that
// games read, and says what that leaves out. Members that the editor has no notion of get
// LDtk's defaults, so a project that exists is saved by patching it with the difference
// between two results. The package writes no file.
package generate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/io/internal/loss"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/jsonpatch"
	"fio-editor/io/ldtk/internal/schema"
)

// Identities says how to recognise the items of the arrays in a result.
var Identities = jsonpatch.Identities{
	"worlds": "iid", "levels": "uid", "layerInstances": "layerDefUid", "entityInstances": "iid", "fieldInstances": "defUid",
	"gridTiles": jsonpatch.ByContent, "autoLayerTiles": jsonpatch.ByContent, "__neighbours": "levelIid",
	"toc": "identifier", "instances": "entityIid", "instancesData": "iids.entityIid",
	"layers": "uid", "entities": "uid", "tilesets": "uid", "enums": "uid", "externalEnums": "uid",
	"fieldDefs": "uid", "levelFields": "uid", "values": "id", "customData": "tileId", "enumTags": "enumValueId",
	"intGridValues": "value", "intGridValuesGroups": "uid", "autoRuleGroups": "uid", "rules": "uid",
}

// Input is a world on its way into a project.
type Input struct {
	World *world.World
	// Levels has the level of each room that can be read. Definitions is the one whose
	// tilesets, classes and layers come first; the others add those that it lacks.
	Levels      map[document.ID]*document.Level
	Definitions *document.Level
	// Unchanged has the rooms whose cells need not be listed.
	Unchanged map[document.ID]bool
	// AsRead is set for the world as it was read. What it uses without declaring is then left out, and not declared.
	AsRead bool
	File   document.Path
	// LevelFiles has, by room, the files of the levels that are kept apart from the project.
	LevelFiles map[document.ID]document.Path
	Source     Source
}

// Source is the project that a world was read from. It is zero for a new project.
type Source struct {
	Project *schema.Project
	Dir     document.Path
	Worlds  []SourceWorld
	Levels  map[document.ID]SourceLevel // by room
	// Definitions is an empty room of the project, and Opened what that was before any save.
	Definitions, Opened *document.Level
	Keys                map[document.ID]identity.Key
	// IIDs has the iid of each entity as it is spelled.
	IIDs map[document.ID]string
}

// SourceWorld is one of a project's worlds. Shift leads from its coordinates to those of the rooms.
type SourceWorld struct {
	IID    string
	Layout world.Layout
	Shift  image.Point
}

// SourceLevel is a level, with the index of its world.
type SourceLevel struct {
	schema.Level
	World int
}

// Output is a project as compact JSON.
type Output struct {
	Project []byte
	// Levels has, by room, the files of a project that keeps its levels apart.
	Levels map[document.ID]LevelFile
	// Art has the files that the project names in place of built-in pictures, each with its picture.
	Art    map[document.Path]document.Path
	IDs    map[identity.Key]document.ID
	Losses []string
}

// LevelFile is an .ldtkl file.
type LevelFile struct {
	Path document.Path
	JSON []byte
}

// generator makes one project. Its first failure sticks.
type generator struct {
	Input
	source *schema.Project
	isNew  bool
	// all is Definitions, and then the level of each room.
	all     []*document.Level
	numbers *numbering

	tilesets  []*tileset
	enums     []*enum
	classes   []*class
	levelType *class
	layers    []*layerDef
	rooms     []*room
	addresses map[document.ID]address
	toc       []*tocEntry

	art    map[document.Path]document.Path
	losses loss.List
	err    error
}

// Project generates a project.
func Project(in Input) (*Output, error) {
	return newDraft(in).output()
}

// Versions generates a project as it was and as it is. A level whose layers are the same in both has null in their place.
func Versions(old, now Input) (before, after *Output, err error) {
	a, b := newDraft(old), newDraft(now)
	for id, level := range b.levels {
		if was := a.levels[id]; was != nil && reflect.DeepEqual(was.LayerInstances, level.LayerInstances) {
			was.LayerInstances, level.LayerInstances = nil, nil
		}
	}
	before, errBefore := a.output()
	after, errAfter := b.output()
	return before, after, cmp.Or(errAfter, errBefore)
}

// draft is a project whose levels have been generated, and can still be changed before it is written.
type draft struct {
	*generator
	levels map[document.ID]*levelJSON // by room
}

func newDraft(in Input) draft {
	g := &generator{
		Input: in, source: cmp.Or(in.Source.Project, newProject(in)), isNew: in.Source.Project == nil,
		all: []*document.Level{in.Definitions}, art: map[document.Path]document.Path{},
	}
	for _, r := range in.World.Rooms {
		if level := in.Levels[r.ID]; level != nil {
			g.all = append(g.all, level)
		}
	}
	g.numbers = newNumbering(g)
	g.placeRooms()
	g.findTilesets()
	g.findEnums()
	g.findLayers()
	g.findClasses()
	g.findAddresses()
	levels := make(map[document.ID]*levelJSON, len(g.rooms))
	for _, r := range g.rooms {
		levels[r.ID] = new(g.level(r))
	}
	return draft{g, levels}
}

func (g draft) output() (*Output, error) {
	out := &Output{Levels: map[document.ID]LevelFile{}}
	p := g.project(out)
	out.Project = g.marshal(p)
	out.Art = g.art
	out.IDs = g.numbers.ids
	out.Losses = g.losses.Lines()
	return out, g.err
}

func newProject(in Input) *schema.Project {
	background := in.Definitions.Settings().Background
	if background.A == 0 {
		background = document.Color{R: 0x69, G: 0x6a, B: 0x79, A: 255}
	}
	p := &schema.Project{
		Defs: &schema.Definitions{}, DefaultGridSize: in.Definitions.Settings().Grid.Cell.X, DefaultLevelBgColor: hex(background),
		DummyWorldIID: in.World.ID.Derive("ldtk world").String(), Flags: []string{multilinesFlag},
	}
	p.IID = in.World.ID.String()
	return p
}

func (g draft) project(out *Output) projectJSON {
	p := newProjectJSON(g.source)
	worlds := make([]worldJSON, max(len(g.Source.Worlds), 1))
	for _, r := range g.rooms {
		level := *g.levels[r.ID]
		if level.ExternalRelPath != nil {
			own := levelFileJSON{Header: p.Header, levelJSON: level}
			own.ExternalRelPath = nil
			if r.level != nil {
				out.Levels[r.ID] = LevelFile{r.file, g.marshal(own)}
			}
			level.LayerInstances = nil
		}
		worlds[r.world].Levels = append(worlds[r.world].Levels, level)
	}
	if len(worlds) == 1 {
		worlds[0].worldLayoutJSON = g.layout()
	}
	if len(g.source.Worlds) == 0 {
		p.worldLayoutJSON = worlds[0].worldLayoutJSON
	}
	for i, w := range worlds {
		w.IID = g.worldIID(i)
		if i < len(worlds)-len(g.source.Worlds) {
			p.Levels = w.Levels
		} else {
			p.Worlds = append(p.Worlds, w)
		}
	}
	p.Defs = g.definitions()
	p.Toc = g.toc
	p.NextUID = g.numbers.next
	p.Play = g.play()
	g.losses.AddIf(len(g.World.Fields) > 0, "the world's own fields are left out", g.Definitions.Settings())
	return p
}

func (g *generator) definitions() (d definitionsJSON) {
	for _, l := range slices.Backward(g.layers) {
		d.Layers = append(d.Layers, g.layerDefJSON(l))
	}
	for _, c := range g.classes {
		d.Entities = append(d.Entities, g.entityDefJSON(c))
	}
	for _, t := range g.tilesets {
		d.Tilesets = append(d.Tilesets, g.tilesetJSON(t))
	}
	for _, e := range g.enums {
		if e.external {
			d.ExternalEnums = append(d.ExternalEnums, g.enumJSON(e))
		} else {
			d.Enums = append(d.Enums, g.enumJSON(e))
		}
	}
	d.LevelFields = g.fieldDefsJSON(g.levelType)
	return d
}

// Controllers has the word for each [document.Controller].
var Controllers = []string{"auto", "firstPerson", "topDown", "platformer"}

func (g *generator) play() *schema.Play {
	p := g.Definitions.Settings().Play
	if p.Controller == document.AutoController && g.Definitions.Settings().Plane == document.Wall {
		p.Controller = document.Platformer
	}
	var usual document.Play
	if !g.isNew {
		usual = g.Source.Definitions.Settings().Play
	}
	if p == usual {
		return g.source.Play
	}
	return &schema.Play{
		Controller: Controllers[p.Controller], Width: p.Width, Height: p.Height,
		Speed: p.Speed, Gravity: p.Gravity, JumpHeight: p.JumpHeight, StepHeight: p.StepHeight,
	}
}

// relative returns a path as the project stores it. A built-in picture gets a file beside the project.
func (g *generator) relative(file document.Path) string {
	if file.Builtin() {
		stem := strings.TrimSuffix(g.File.Base(), path.Ext(g.File.Base()))
		name := strings.TrimSuffix(strings.TrimPrefix(string(file), document.BuiltinPrefix), path.Ext(string(file)))
		copied := g.File.Dir().Resolve(stem + ".art/" + strings.ReplaceAll(name, "/", "-") + ".png")
		g.art[copied] = file
		file = copied
	}
	return file.RelativeTo(g.File.Dir())
}

func (g *generator) fail(format string, a ...any) {
	if g.err == nil {
		g.err = fmt.Errorf(format, a...)
	}
}

func (g *generator) marshal(v any) json.RawMessage {
	text, err := compact(v)
	if err != nil {
		g.fail("it holds a number that JSON has no way to write: %w", err)
		return null
	}
	return text
}

func compact(v any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(text.Bytes()), err
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
