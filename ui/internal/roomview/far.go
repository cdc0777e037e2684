package roomview

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/internal/project/picturecache"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
)

// The worker takes up to lookAhead far rooms in a turn, and ends it once it has had to read readAhead of them.
const lookAhead, readAhead = 96, 12

// farRoom is what the worker has found of a room that is not loaded: its picture
// from the disk, or else its tables. It has neither if the room cannot be read.
type farRoom struct {
	want   request
	cached *image.RGBA
	tables *projection.Tables
	// sources is set if a picture of the tables may be kept on the disk, under key.
	sources picturecache.Sources
	key     string
}

// farReader is all that the worker uses.
type farReader struct {
	open   func(world.Room) (*levelfile.Opened, error)
	assets asset.Source
	cache  *picturecache.Cache // nil if none is kept
	colors overlay.Colors
}

func (f farReader) read(want request) farRoom {
	room, s := farRoom{want: want}, want.shot
	// Icons depend on more than files, and are drawn only on the few rooms around the one in hand.
	cacheable := f.cache != nil && !s.marked
	if cacheable {
		room.key = f.cache.Key(want.room.File, fmt.Sprint(s.covers, s.scale, f.colors))
		room.cached = f.cache.Get(room.key, s.size())
		if room.cached != nil {
			return room
		}
	}
	opened, err := f.open(want.room)
	if err != nil {
		return room // the world's survey reports it
	}
	tables := projection.New(f.assets)
	tables.Reconcile(opened.Level, opened.Level.Everything())
	room.tables = tables
	if cacheable && len(tables.Missing()) == 0 {
		var images []document.Path
		for _, p := range tables.Art.Pictures {
			images = append(images, p.Path)
		}
		room.sources = f.cache.SourcesOf(want.room.File, opened, images)
	}
	return room
}

// startReading has a worker find the pictures of some rooms on the disk, or else build their tables.
func (ps *pictures) startReading(wanted []request) {
	ps.reading = true
	reader := farReader{open: ps.world.Opener(), assets: ps.work.Assets, colors: ps.colors}
	if ps.world.Traits().OwnFiles { // otherwise a room is read from memory, and its file may differ
		reader.cache = ps.work.Pictures
	}
	go func() {
		var rooms []farRoom
		for read := 0; len(rooms) < min(len(wanted), lookAhead) && read < readAhead; {
			room := farRoom{want: wanted[len(rooms)]}
			_ = panics.Catch(func() error { // the room stays blank
				room = reader.read(room.want)
				return nil
			})
			if room.cached == nil {
				read++
			}
			rooms = append(rooms, room)
		}
		ps.work.Jobs.Post(func() {
			ps.reading = false
			for _, room := range rooms {
				ps.read[room.want.room.ID] = room
			}
			ps.wake()
		})
	}()
}

// store has a worker keep the picture that has just been drawn of a far room.
func (ps *pictures) store(room farRoom, picture *image.RGBA) {
	cache := ps.work.Pictures
	ps.storing++
	go func() {
		defer ps.work.Jobs.Post(func() { ps.storing-- })
		defer panics.Log()
		cache.Put(room.key, room.sources, picture)
	}()
}
