package fio

import (
	"image"
	"io"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/io/internal/codec"
)

const worldFormat = formatPrefix + "world"

var (
	worldLayout = codec.Enum[world.Layout]("free", "grid", "row", "column")
	worldCamera = codec.Enum[world.Camera]("held", "free")
	worldUnits  = codec.Between[int](-2*world.MaxCoordinate, 2*world.MaxCoordinate)
)

// EncodeWorld writes a world for a file in the folder dir. Each room takes one line.
func EncodeWorld(w io.Writer, wd *world.World, dir document.Path) error {
	s := &schema{dir: dir}
	return s.encode(w, worldFormat, func(c *codec.Coder) { s.worldKeys(c, wd) })
}

// DecodeWorld reads the world that file holds, and none of its rooms.
func DecodeWorld(data []byte, file document.Path) (*world.World, []string, error) {
	s, w := &schema{}, &world.World{}
	warnings, err := s.decode(data, file, worldFormat, func(c *codec.Coder) { s.worldKeys(c, w) })
	if err != nil {
		return nil, nil, err
	}
	return w, warnings, nil
}

func (s *schema) worldKeys(c *codec.Coder, w *world.World) {
	s.annotated(c, &w.Fields, &w.Extra, func() {
		codec.Optional(c, "id", &w.ID, id)
		codec.Optional(c, "name", &w.Name, codec.Text)
		codec.Optional(c, "layout", &w.Layout, worldLayout)
		codec.Optional(c, "cell", &w.Cell, worldPoint)
		codec.Optional(c, "start", &w.Start, id)
		codec.Optional(c, "camera", &w.Camera, worldCamera)
	}, func() {
		if c.Reading() && w.ID.IsZero() {
			w.ID = document.ID{}.Derive(worldFormat)
		}
		codec.Lines(c, "rooms", &w.Rooms, func(c *codec.Coder, r *world.Room) { s.room(c, w, r) })
	})
	if w.Layout == world.Grid && (w.Cell.X < 1 || w.Cell.Y < 1) {
		c.Failf(`the grid layout needs a "cell" with a width and a height`)
	}
	if c.Reading() {
		w.Arrange()
	}
	if err := w.Check(); err != nil {
		c.Failf("%w", err)
	}
}

func (s *schema) room(c *codec.Coder, w *world.World, r *world.Room) {
	if len(w.Rooms) > world.MaxRooms {
		c.Failf("there are more than %d rooms", world.MaxRooms)
	}
	at, size := r.Rect.Min, r.Rect.Size()
	c.Object(func() {
		s.annotated(c, nil, &r.Extra, func() {
			codec.Optional(c, "id", &r.ID, id)
			codec.Optional(c, "name", &r.Name, codec.Text)
			codec.Required(c, "file", &r.File, s.path)
			// A linear layout needs no places, and leaving them out keeps an edit to its own line.
			c.Member("at", !w.Layout.Linear(), func() { worldPoint(c, &at) })
			codec.Required(c, "size", &size, worldPoint)
			codec.Optional(c, "corner", &r.Corner, worldPoint)
			codec.Optional(c, "depth", &r.Depth, integer)
		}, nil)
	})
	if !c.Reading() {
		return
	}
	r.Rect = image.Rectangle{Min: at, Max: at.Add(size)}
	if r.ID.IsZero() {
		r.ID = w.ID.Derive(r.File.RelativeTo(s.dir))
	}
	if r.Name == "" {
		r.Name = strings.TrimSuffix(r.File.Base(), path.Ext(r.File.Base()))
	}
	if r.File == "" {
		c.Failf("the room %.60q names no file", r.Name)
	}
	if err := r.Check(); err != nil {
		c.Failf("%w", err)
	}
}

func worldPoint(c *codec.Coder, p *image.Point) {
	n := [...]int{p.X, p.Y}
	codec.Tuple(c, n[:], worldUnits)
	if c.Reading() {
		*p = image.Pt(n[0], n[1])
	}
}
