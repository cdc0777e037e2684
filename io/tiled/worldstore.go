package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
	"fio-editor/io/internal/input"
)

// unknownSide is the width and height of a map whose size is neither stated nor can be read.
const unknownSide = 256

// openWorld reads a .world file for editing in place. Each map stays a file of its own, and is
// read only if the world does not state its size. Saving changes only the entries that were edited.
func openWorld(file string, formats *format.Registry) (*world.World, world.Store, []string, error) {
	s := worldStore{format.RoomFiles{Formats: formats}, document.PathOf(file)}
	stored, err := s.read()
	if err != nil {
		return nil, nil, nil, err
	}
	w := &world.World{ID: stored.id}
	for _, entry := range stored.entries {
		if entry.placed {
			w.Rooms = append(w.Rooms, entry.Room)
		}
	}
	return w, s, stored.warnings, nil
}

// worldStore is the [world.Store] of a .world file.
type worldStore struct {
	format.RoomFiles
	file document.Path
}

// storedWorld is a .world file as it is on the disk.
type storedWorld struct {
	id   document.ID
	text []byte
	// entries has one for each item of the file's list of maps, and then those that its patterns find.
	entries  []storedMap
	warnings []string
}

type storedMap struct {
	world.Room
	// placed is false for a map that lies too far out to be a room. Its entry stays as it is.
	placed bool
}

func (s worldStore) read() (storedWorld, error) {
	file := s.file.File()
	text, err := textfile.Read(file, maxWorldSize)
	if err != nil {
		return storedWorld{}, err
	}
	maps, err := worldMaps(text, file)
	if err != nil {
		return storedWorld{}, err
	}
	stored := storedWorld{id: document.ID{}.Derive("tiled world " + baseName(file)), text: text}
	var finder input.Finder
	uses := map[document.Path]int{}
	for _, m := range maps {
		found, _ := finder.Find(s.file.Dir().Resolve(m.FileName))
		uses[found]++ // a map may be listed twice
		id := stored.id.Derive(found.RelativeTo(s.file.Dir()) + " " + strconv.Itoa(uses[found]))
		room := world.Room{ID: id, Name: baseName(found.File()), File: found, Fixed: m.byPattern}
		placed := math.Abs(m.X) <= world.MaxCoordinate && math.Abs(m.Y) <= world.MaxCoordinate && m.FileName != ""
		if placed {
			room.Rect = image.Rectangle{Max: s.sizeOf(m, room)}.Add(image.Pt(int(math.Round(m.X)), int(math.Round(m.Y))))
			placed = room.Check() == nil
		}
		if !placed {
			stored.warnings = append(stored.warnings, fmt.Sprintf(
				"%s: the map %.80q is not shown, since it has no file or is not within %d of the origin", file, m.FileName, world.MaxCoordinate))
		}
		stored.entries = append(stored.entries, storedMap{room, placed})
	}
	return stored, nil
}

func (s worldStore) sizeOf(m worldMap, room world.Room) image.Point {
	if m.Width >= 1 && m.Height >= 1 {
		return image.Pt(int(min(m.Width, 2*world.MaxCoordinate)), int(min(m.Height, 2*world.MaxCoordinate)))
	}
	return cmp.Or(s.savedSize(room), image.Pt(unknownSide, unknownSide))
}

// savedSize returns the size of a map as its file has it, or zero if it is infinite or cannot be read.
func (s worldStore) savedSize(room world.Room) image.Point {
	level, _, err := s.Read(room, nil)
	if err != nil {
		return image.Point{}
	}
	return world.Frame(level).Size()
}

func (worldStore) Traits() world.Traits { return world.Traits{OwnFiles: true, NamedByFile: true} }

func (s worldStore) FileFor(w *world.World, name string, like world.Room) document.Path {
	extension := ".tmx"
	if slices.Contains([]string{".tmj", ".json"}, strings.ToLower(path.Ext(string(like.File)))) {
		extension = ".tmj"
	}
	return format.FreeRoomFile(w, cmp.Or(like.File, s.file).Dir(), name, extension)
}

func (s worldStore) Losses(c world.Changes) []string { return s.LevelLosses(c) }

// Save writes the maps first, so that the world never names a file that is not there.
func (s worldStore) Save(c world.Changes) (written []document.Path, err error) {
	stored, err := s.read()
	if err != nil {
		return nil, err
	}
	text, err := patchWorld(stored.text, s.edits(stored, c.World))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.file.File(), err)
	}
	written, err = s.SaveLevels(c)
	if err != nil || bytes.Equal(text, stored.text) {
		return written, err
	}
	err = format.WriteFile(s.file.File(), nil, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
	if err != nil {
		return written, err
	}
	return append(written, s.file), nil
}

// edits compares a world with the list of maps on the disk. A room is known by its
// file, and one that has been renamed by its place.
func (s worldStore) edits(stored storedWorld, w *world.World) mapEdits {
	edits := mapEdits{changed: map[int][]member{}, removed: map[int]bool{}}
	left := slices.DeleteFunc(slices.Clone(w.Rooms), func(r world.Room) bool { return r.Fixed })
	for i, entry := range stored.entries {
		if entry.placed && !entry.Fixed {
			edits.removed[i] = true
		}
	}
	for _, same := range []func(a, b world.Room) bool{
		func(a, b world.Room) bool { return a.File == b.File && a.Rect.Min == b.Rect.Min },
		func(a, b world.Room) bool { return a.File == b.File },
		func(a, b world.Room) bool { return a.Rect.Min == b.Rect.Min },
	} {
		for i, entry := range stored.entries {
			if at := slices.IndexFunc(left, func(r world.Room) bool { return edits.removed[i] && same(r, entry.Room) }); at >= 0 {
				delete(edits.removed, i)
				edits.changed[i] = s.differences(entry.Room, left[at])
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	for _, room := range left {
		edits.added = append(edits.added, s.members(room))
	}
	return edits
}

// members returns the entry of a room, in the order in which Tiled writes it.
func (s worldStore) members(room world.Room) []member {
	return []member{
		{"fileName", quoteJSON(room.File.RelativeTo(s.file.Dir()))},
		{"height", strconv.Itoa(room.Rect.Dy())}, {"width", strconv.Itoa(room.Rect.Dx())},
		{"x", strconv.Itoa(room.Rect.Min.X)}, {"y", strconv.Itoa(room.Rect.Min.Y)},
	}
}

func (s worldStore) differences(was, now world.Room) []member {
	// A size that was stated wrongly from the start is no edit.
	if was.Rect.Min == now.Rect.Min && was.Rect != now.Rect && s.savedSize(was) == now.Rect.Size() {
		now.Rect = was.Rect
	}
	old := s.members(was)
	return slices.DeleteFunc(s.members(now), func(m member) bool { return slices.Contains(old, m) })
}
