package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/base/world"
	"fio-editor/io/ldtk/internal/generate"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// project is an .ldtk file as it was read or last saved. It never changes, so any goroutine may read rooms from it.
type project struct {
	*schema.Project
	file document.Path
	data []byte

	ids identity.Table
	// reader has read the definitions into an empty room. Keys says which of its objects stands for which.
	reader      *reader
	definitions *document.Level
	keys        map[document.ID]identity.Key

	world  *world.World
	worlds []generate.SourceWorld
	levels map[document.ID]generate.SourceLevel // by room
}

// decodeProject reads a project, and none of its levels.
func decodeProject(data []byte, file string) (*project, error) {
	stored, err := schema.DecodeProject(data, file)
	if err != nil {
		return nil, err
	}
	p := &project{Project: stored, file: document.PathOf(file), data: data}
	return p, p.read(file, nil)
}

// saved returns the project that p becomes with a save. Its worlds keep their places, and its definitions their IDs.
func (p *project) saved(planned *plan) (*project, error) {
	stored, err := schema.DecodeAgain(planned.project, p.file.File(), p.Project, p.data)
	if err != nil {
		return nil, err
	}
	next := &project{Project: stored, file: p.file, data: planned.project, ids: identity.Table{Saved: planned.after.IDs}}
	if err := next.read(p.file.File(), p.worlds); err != nil {
		return nil, err
	}
	keepValueKeys(next.definitions, planned.definitions)
	return next, nil
}

// keepValueKeys gives the values of enums that have just been read the keys of those that they were saved from.
func keepValueKeys(read, saved *document.Level) {
	var changes document.ChangeSet
	for _, old := range read.Types() {
		from := document.Find[*document.Class](saved, old.ID)
		if from == nil || old.Kind != document.EnumClass || len(from.Enum.Values) != len(old.Enum.Values) {
			continue
		}
		now := document.Copy(old)
		now.Enum.Values = slices.Clone(old.Enum.Values)
		for i, v := range now.Enum.Values {
			now.Enum.Values[i].Key = fieldtype.RenamedValue(from.Enum.Values[i], v.Name).Key
		}
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: old.ID, Old: old, New: now})
	}
	read.Apply(changes)
}

// read makes the definitions and the world. Given those of an earlier state, it keeps the worlds in their places.
func (p *project) read(file string, earlier []generate.SourceWorld) error {
	r := newReader(file, ReadOptions{})
	r.project = p.Project
	if !r.begin() {
		return r.err
	}
	p.reader = r
	p.ids.Root = r.settings.ID
	p.keys = map[document.ID]identity.Key{}
	p.levels = map[document.ID]generate.SourceLevel{}
	p.world = &world.World{ID: r.settings.ID, Name: r.settings.Name}
	(&definitionReader{reader: r, ids: p.ids, keys: p.keys}).read()
	if r.err != nil {
		return r.err
	}
	p.definitions = r.builder.Level()
	p.placeRooms(earlier)
	if err := p.world.Check(); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if len(p.levels)*len(p.Defs.Layers) > maxLayers {
		return fmt.Errorf("%s: its levels have more than %d layers in all", file, maxLayers)
	}
	if p.isOld() {
		r.warn("%s", tooOld)
	}
	return nil
}

const tooOld = "it is from before LDtk 1.0, and cannot be saved in place; save it once in a later LDtk, or convert it to another .ldtk file"

func (p *project) isOld() bool { return strings.HasPrefix(p.JSONVersion, "0.") }

// placeRooms puts each world below the one before.
func (p *project) placeRooms(earlier []generate.SourceWorld) {
	worlds := p.Worlds
	if len(p.Levels) > 0 || len(worlds) == 0 {
		own := p.World
		own.IID = p.DummyWorldIID
		worlds = slices.Concat([]schema.World{own}, worlds)
	}
	var covered image.Rectangle
	for i, w := range worlds {
		placed := generate.SourceWorld{IID: w.IID, Layout: wordOf(generate.Layouts, w.WorldLayout, world.Free)}
		levels, extent := placeLevels(w)
		if len(earlier) == len(worlds) {
			placed.Shift = earlier[i].Shift
		} else if !covered.Empty() {
			placed.Shift = image.Pt(0, covered.Max.Y+worldGap-extent.Min.Y)
		}
		covered = covered.Union(extent.Add(placed.Shift))
		p.worlds = append(p.worlds, placed)
		for _, l := range levels {
			p.addRoom(l, i)
		}
	}
	if len(worlds) == 1 {
		p.world.Layout = p.worlds[0].Layout
		p.world.Cell = image.Pt(max(worlds[0].WorldGridWidth, 1), max(worlds[0].WorldGridHeight, 1))
		p.world.Arrange()
	}
}

func (p *project) addRoom(l placedLevel, worldIndex int) {
	id := p.reader.idOf(cmp.Or(l.IID, "level "+strconv.Itoa(l.UID)))
	if _, taken := p.levels[id]; taken {
		id = id.Derive(strconv.Itoa(len(p.levels)))
	}
	p.levels[id] = generate.SourceLevel{Level: l.Level, World: worldIndex}
	file := p.file
	if l.ExternalRelPath != "" && len(l.LayerInstances) == 0 {
		file = p.reader.find(l.ExternalRelPath)
	}
	size := image.Pt(max(int(l.PxWid), 1), max(int(l.PxHei), 1))
	p.world.Rooms = append(p.world.Rooms, world.Room{
		ID: id, Name: l.Identifier, File: file, Depth: int(l.WorldDepth),
		Rect: image.Rectangle{Max: size}.Add(l.at).Add(p.worlds[worldIndex].Shift),
	})
}

// storedRoom is a room as the disk has it.
type storedRoom struct {
	level    *document.Level
	warnings []string
	source   generate.SourceLevel
	iids     map[document.ID]string
}

// readRoom reads a room that the project has. Without cells, its tile and value layers are empty.
func (p *project) readRoom(room world.Room, files *levelFiles, cells bool) (*storedRoom, error) {
	if room.File == p.file {
		return p.decodeRoom(room, nil, cells)
	}
	own, err := files.read(room.File, cells)
	if err != nil {
		return nil, err
	}
	return p.decodeRoom(room, own, cells)
}

// decodeRoom is [project.readRoom], given the content of the room's own file if it has one.
func (p *project) decodeRoom(room world.Room, own *schema.Level, cells bool) (*storedRoom, error) {
	source := p.levels[room.ID]
	if own != nil {
		source.LayerInstances = own.LayerInstances
		if len(own.FieldInstances) > 0 {
			source.FieldInstances = own.FieldInstances
		}
	}
	if !cells {
		source.LayerInstances = schema.WithoutCells(source.LayerInstances)
	}
	r := p.newRoomReader(source.Level, room.File)
	level, err := r.read(room.ID)
	if err != nil {
		return nil, err
	}
	return &storedRoom{level: level, warnings: r.warnings, source: source, iids: r.iids}, nil
}

// levelFolder returns the folder in which LDtk keeps the level files of a project.
func levelFolder(project document.Path) document.Path {
	return project.Dir().Resolve(strings.TrimSuffix(project.Base(), path.Ext(project.Base())))
}
