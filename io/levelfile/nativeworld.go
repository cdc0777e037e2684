package levelfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/io/fio"
	"fio-editor/io/internal/input"
)

// maxWorldSize is the most bytes of a .fioworld file.
const maxWorldSize = 16 << 20

func nativeWorldFormat() format.Format {
	return format.Format{
		FileType:  format.FileType{Name: "fioworld", Title: "World", Extensions: []string{world.Extension}},
		Kind:      format.Level,
		Read:      readJoined,
		OpenWorld: openNativeWorld,
	}
}

// NewWorld returns a world that is not on the disk yet, whose store saves it in a .fioworld file.
func NewWorld(w *world.World, file string, options OpenOptions) *OpenedWorld {
	options.Formats = options.formats()
	return &OpenedWorld{World: w, Store: nativeStore{format.RoomFiles{Formats: options.Formats}, document.PathOf(file)}, options: options}
}

func openNativeWorld(file string, formats *format.Registry) (*world.World, world.Store, []string, error) {
	w, warnings, err := readNativeWorld(document.PathOf(file))
	if err != nil {
		return nil, nil, nil, err
	}
	return w, nativeStore{format.RoomFiles{Formats: formats}, document.PathOf(file)}, warnings, nil
}

func readNativeWorld(file document.Path) (*world.World, []string, error) {
	data, err := textfile.Read(file.File(), maxWorldSize)
	if err != nil {
		return nil, nil, err
	}
	return fio.DecodeWorld(data, file)
}

// nativeStore is the [world.Store] of a .fioworld file.
type nativeStore struct {
	format.RoomFiles
	file document.Path
}

func (nativeStore) Traits() world.Traits {
	return world.Traits{OwnFiles: true, Layouts: true, Depths: true, Play: true, Fields: true, RulesCross: true}
}

func (s nativeStore) FileFor(w *world.World, name string, like world.Room) document.Path {
	dir := cmp.Or(like.File, s.file).Dir()
	return format.FreeRoomFile(w, dir, strings.ToLower(name), ".fio")
}

func (s nativeStore) Losses(c world.Changes) []string { return s.LevelLosses(c) }

// Save writes the rooms first, so that the world never names a file that is not there.
func (s nativeStore) Save(c world.Changes) (written []document.Path, err error) {
	var text bytes.Buffer
	if err := fio.EncodeWorld(&text, c.World, s.file.Dir()); err != nil {
		return nil, fmt.Errorf("%s: %w", s.file.File(), err)
	}
	written, err = s.SaveLevels(c)
	if err != nil || s.holds(text.Bytes()) {
		return written, err
	}
	err = format.WriteFile(s.file.File(), nil, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
	if err != nil {
		return written, err
	}
	return append(written, s.file), nil
}

// holds reports whether the file has the world that text is, however it is spelled there.
func (s nativeStore) holds(text []byte) bool {
	stored, _, err := readNativeWorld(s.file)
	var again bytes.Buffer
	return err == nil && fio.EncodeWorld(&again, stored, s.file.Dir()) == nil && bytes.Equal(again.Bytes(), text)
}

// readJoined reads all rooms of a .fioworld into one level. A room that cannot be read is a warning, unless none can.
func readJoined(file string, o format.ReadOptions) (*document.Level, []string, error) {
	opened, err := OpenWorld(file, OpenOptions{})
	if err != nil {
		return nil, nil, err
	}
	w, warnings := opened.World, opened.Warnings
	options := input.ReadOptions(o)
	meter := input.NewMeter(options)
	levels := map[document.ID]*document.Level{}
	var firstErr error
	for i, room := range w.Rooms {
		if err := meter.At(i, len(w.Rooms)); err != nil {
			return nil, nil, err
		}
		read, err := opened.OpenRoom(room)
		input.NotePart(options, room.File.File(), err)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%v; the world is opened without the room %q", err, room.Name))
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		for part, err := range read.Parts {
			input.NotePart(options, part.File(), err)
		}
		levels[room.ID], warnings = read.Level, append(warnings, read.Warnings...)
	}
	if len(levels) == 0 {
		return nil, nil, fmt.Errorf("%s: none of its rooms can be read: %w", file, cmp.Or(firstErr, errors.New("it lists none")))
	}
	level, err := rooms.Join(w, levels)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: its rooms cannot be joined into one level: %w", file, err)
	}
	return level, warnings, nil
}
