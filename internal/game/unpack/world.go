package unpack

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"image"
	"io/fs"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
)

func (g *Game) readWorld() (*world.World, error) {
	if g.World == nil {
		return nil, nil
	}
	native := map[string]document.Path{}
	for _, l := range g.Levels {
		native[l.File] = g.root.Resolve("./" + l.Native)
	}
	w := &world.World{Name: g.World.Name}
	if g.World.Camera == "free" {
		w.Camera = world.FreeCamera
	}
	for _, r := range g.World.Rooms {
		id, _ := document.ParseID(r.ID) // Check refuses the zero ID
		at := image.Pt(r.Rect[0], r.Rect[1])
		w.Rooms = append(w.Rooms, world.Room{
			ID: id, Name: r.Name, File: native[r.Level], Depth: r.Depth,
			Rect: image.Rectangle{Min: at, Max: at.Add(image.Pt(r.Rect[2], r.Rect[3]))}, Corner: image.Pt(r.Corner[0], r.Corner[1]),
		})
		if r.Level == g.Levels[0].File {
			w.Start = id
		}
	}
	return w, w.Check()
}

// Source returns the levels for a game that begins in the one at a path.
func (g *Game) Source(first document.Path) play.Source {
	return play.Source{World: g.world, File: first, ReadScript: g.Read, Read: func(room world.Room) (*document.Level, error) {
		level, err := g.Load(room.File)
		if err != nil {
			return nil, err
		}
		return level.Level, nil
	}}
}

// Digest tells this game from one with other levels, or with its rooms elsewhere. Pictures and sounds do not count.
func (g *Game) Digest() string {
	sum := sha256.New()
	for _, l := range g.Levels {
		if info, err := fs.Stat(g, l.Native); err == nil { // Open has checked that it is there
			if header, ok := info.Sys().(*zip.FileHeader); ok {
				sum.Write(fmt.Appendln(nil, l.Native, header.CRC32, header.UncompressedSize64))
			}
		}
	}
	if g.World != nil {
		for _, r := range g.World.Rooms {
			sum.Write(fmt.Appendln(nil, r.ID, r.Level, r.Rect, r.Corner, r.Depth))
		}
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}
