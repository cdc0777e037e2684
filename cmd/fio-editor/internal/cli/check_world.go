package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/project/index"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// worldCheck checks a world room by room, as it is played, and keeps no room's level.
type worldCheck struct {
	worldcheck.World
	opened *levelfile.OpenedWorld
	files  check.Files
	// alone has the problems of each room when it is taken by itself, and planes the plane that it lies on.
	alone  map[document.ID][]check.Problem
	planes map[document.ID]document.Plane
	frames map[document.ID]coords.Frame
	// classes are those of the first room that can be read, which hold the world's limits.
	classes []*document.Class
}

// checkWorld lists the problems of a world and all its rooms. Positions are those in the world.
func checkWorld(cmd *cobra.Command, file string) (*report, error) {
	opened, err := levelfile.OpenWorld(file, openOptions(cmd, nil))
	if err != nil {
		return nil, err
	}
	c := &worldCheck{
		World:  worldcheck.World{Layout: opened.World, Index: &index.Index[document.ID]{}, Outside: levelsOnDisk()},
		opened: opened, files: check.Files{Source: assets.New(), Prefabs: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)},
		alone: map[document.ID][]check.Problem{}, planes: map[document.ID]document.Plane{}, frames: map[document.ID]coords.Frame{},
	}
	var found []locatedProblem
	for _, p := range c.wholeWorld(document.PathOf(file).Dir()) {
		found = append(found, locatedProblem{Problem: p})
	}
	if len(c.planes) == 0 {
		return nil, fmt.Errorf("%s: none of its rooms can be read", file)
	}
	repeats := worldcheck.Repeats{}
	for _, room := range c.Layout.Rooms {
		for _, p := range c.Room(room, c.alone[room.ID]) {
			if !repeats.Said(p) {
				found = append(found, c.locate(room, p))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b locatedProblem) int { return cmp.Compare(a.Severity, b.Severity) })
	return newReport(file, found), nil
}

// wholeWorld reads every room, and lists the problems that lie in none of them.
func (c *worldCheck) wholeWorld(folder document.Path) (problems []check.Problem) {
	for _, warning := range c.opened.Warnings {
		problems = append(problems, check.Problem{Severity: check.Warning, Rule: check.Reading, Message: warning})
	}
	// Another editor's world passes with a warning if a room is missing.
	native := c.opened.Store.Traits().Play
	for _, room := range c.Layout.Rooms {
		if err := c.read(room); err != nil {
			p := check.Problem{Severity: check.Warning, Rule: check.Reading}
			if native {
				p = check.Problem{Severity: check.Error, Rule: check.MissingRoom}
			}
			p.Message = fmt.Sprintf("the room %s cannot be read: %v", room.Name, err)
			problems = append(problems, p)
		}
	}
	for _, p := range check.World(c.Layout, c.opened.Store.Traits(), folder) {
		problems = append(problems, check.Problem{Severity: p.Severity, Rule: p.Rule, Message: p.Message})
	}
	return append(problems, c.OverLimits(c.classes)...)
}

func (c *worldCheck) read(room world.Room) error {
	opened, err := c.opened.OpenRoom(room)
	if err != nil {
		return err
	}
	if len(c.planes) == 0 {
		c.classes = opened.Level.Classes()
	}
	c.planes[room.ID] = opened.Level.Settings().Plane
	c.frames[room.ID] = coords.OfLevel(opened.Level)
	c.Index.Set(room.ID, index.Scan(opened.Level))
	for _, p := range check.New(opened.Level, c.files, check.Context{Warnings: opened.Warnings}).Problems() {
		c.alone[room.ID] = append(c.alone[room.ID], p.WithoutFixes())
	}
	return nil
}

func (c *worldCheck) locate(room world.Room, p check.Problem) locatedProblem {
	located := locatedProblem{Problem: p, frame: c.frames[room.ID]}
	located.Message = worldcheck.InRoom(room, p)
	for key, entry := range c.Index.Find(p.Object) {
		if key == room.ID {
			located.position = new(entry.Pos.Add(room.Shift(c.planes[room.ID])))
		}
	}
	return located
}

// levelsOnDisk reads each level that it is asked about once.
func levelsOnDisk() worldcheck.Levels {
	var read index.Index[document.Path]
	return func(file document.Path, exit index.Exit) bool {
		if !read.Has(file) {
			opened, err := levelfile.Open(file.File())
			if err != nil {
				return false
			}
			read.Set(file, index.Scan(opened.Level))
		}
		return !slices.ContainsFunc(read.Entries(file), func(e index.Entry) bool { return exit.ArrivesAt(e.ID, e.Name) })
	}
}
