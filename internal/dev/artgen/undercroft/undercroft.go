// Package undercroft makes the example of a world: its art, its rooms, and a run that finishes it.
package undercroft

import (
	"image"
	"io"
	"path"
	"strings"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/dev/artgen/runs"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// ArtFolder holds the example's pictures. Like the other paths here, it is from the folder of the examples.
const ArtFolder = "art/undercroft"

const (
	name         = "undercroft"
	wallsFile    = name + "/walls.fiorules"
	fittingsFile = name + "/fittings.fiorules"
)

// Pictures draws the art, by path.
func Pictures() map[string]image.Image {
	all := map[string]image.Image{}
	put := func(file string, m image.Image) { all[path.Join(ArtFolder, file)] = m }
	for file, m := range things() {
		put(file, m)
	}
	for _, m := range moods() {
		far, near := m.backdrops()
		put(m.name+".png", m.sheet())
		put(m.farImage(), far)
		put(m.nearImage(), near)
	}
	return all
}

// Files returns a function that writes each of the other files, by path, for the examples in a folder.
func Files(folder document.Path) (map[string]func(io.Writer) error, error) {
	w, levels, err := build(folder)
	if err != nil {
		return nil, err
	}
	run, err := runs.RecordWorld(play.Source{World: w, Read: func(r world.Room) (*document.Level, error) {
		return levels.snapshot(r.ID), nil
	}}, route, []string{keyName, leverName, hatchName, sealName, prizeName})
	if err != nil {
		return nil, err
	}
	inner := folder.Resolve(name)
	files := map[string]func(io.Writer) error{
		name + world.Extension:  func(to io.Writer) error { return fio.EncodeWorld(to, w, folder) },
		name + replay.Extension: run.Encode,
		wallsFile:               func(to io.Writer) error { return fio.EncodeRules(to, wallRules(), inner) },
		fittingsFile:            func(to io.Writer) error { return fio.EncodeRules(to, fittingRules(), inner) },
	}
	for _, r := range w.Rooms {
		files[r.File.RelativeTo(folder)] = func(to io.Writer) error { return fio.Encode(to, levels.snapshot(r.ID), inner) }
	}
	return files, nil
}

func build(folder document.Path) (*world.World, *library, error) {
	square := image.Pt(roomWidth*unit, roomHeight*unit)
	w := &world.World{ID: roomID("world"), Name: "Undercroft", Layout: world.Grid, Cell: square}
	shapes, levels := worldShape{}, &library{levels: map[document.ID]*document.Level{}}
	var rooms []*room
	for _, p := range plans {
		r, err := buildRoom(p, folder)
		if err != nil {
			return nil, nil, err
		}
		rooms = append(rooms, r)
		r.plan.Each(func(c image.Point, _ byte) { shapes[c.Add(p.firstCell())] = r.builder.Level().Cell(r.shape.ID, c) })
	}
	for _, r := range rooms {
		level := r.builder.Level()
		deriver := rules.Deriver{Extend: func(*document.Layer, rules.Source) rules.Source { return shapeFrom{shapes, r.firstCell()} }}
		if err := undo.New(level).Absorb(deriver.RefreshAll); err != nil {
			return nil, nil, err
		}
		id := r.id("room")
		levels.levels[id] = level
		w.Rooms = append(w.Rooms, world.Room{
			ID: id, Name: r.name, File: folder.Resolve(path.Join(name, strings.ToLower(r.name)+".fio")),
			Rect: world.Frame(level).Add(r.firstCell().Mul(unit)),
		})
	}
	return w, levels, nil
}

// firstCell returns the cell of the world at the room's top left.
func (p roomPlan) firstCell() image.Point {
	return image.Pt(p.square.X*roomWidth, p.square.Y*roomHeight)
}

// library hands out the rooms' levels to any goroutine.
type library struct {
	mu     sync.Mutex
	levels map[document.ID]*document.Level
}

func (l *library) snapshot(room document.ID) *document.Level {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.levels[room].Snapshot()
}

// worldShape has the values of all rooms, by the cells of the world.
type worldShape map[image.Point]document.Cell

// shapeFrom lets the rules of one room see across its borders, as they do in the editor.
type shapeFrom struct {
	cells  worldShape
	origin image.Point
}

// Row implements [rules.Source].
func (s shapeFrom) Row(p image.Point, cells []document.Cell) {
	for i := range cells {
		cell, inRoom := s.cells[p.Add(s.origin).Add(image.Pt(i, 0))]
		if !inRoom {
			cell = rules.Beyond
		}
		cells[i] = cell
	}
}

// route goes to the sealed door, down and round for its key, and back through the hatch.
const route = `
	Gate:    walk 13,13  jump 16,12  fight 32,13  Well: walk 12,5  walk 17,8  walk 19,14
	Hall:    fight 43,14
	Well:    fight 16,14  walk 13,26  fight 10,32  fight 2,32
	Grotto:  walk 17,14  jump 13,14  walk 12,14  jump 8,13
	Geode:   walk 5,14  walk 7,14  jump 10,12  walk 13,12  sprint 19,12  walk 21,12  jump 25,13  fight 45,14
	Forge:   walk 5,32  jump 9,31  walk 10,31  jump 14,31  walk 16,31  jump 19,30  jump 21,29  jump 18,26  walk 17,26  jump 14,24
	         walk 12,24  jump 9,23  walk 6,23  climb 6,14  walk 8,14  jump 12,14  jump 14,11  walk 15,11  jump 17,8  jump 14,6  walk 12,6
	         jump 9,5  walk 6,5  walk 9,5  jump 13,6  jump 18,8  walk 20,14
	Shaft:   walk 12,14  climb 12,6  walk 16,7  use 17,7  walk 13,7  Hall: climb 36,14
	Sanctum: walk 5,14  jump 8,13  jump 12,12  walk 16,12`
