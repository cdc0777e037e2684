package workspace

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
)

var errSharedPlane = errors.New("the rooms of a world share one plane; choose Play → How It Is Played to play them from the side or from above")

// TurnTo stands the level on a plane. A room can only join the plane of the rest of its world.
func (d *Doc) TurnTo(plane document.Plane) error {
	if wd := d.World; wd != nil && plane != d.Level().Settings().Plane {
		joins := len(wd.World().Rooms) == 1 && wd.Traits().OwnFiles
		for _, room := range wd.rooms.docs {
			joins = joins || room.Level().Settings().Plane == plane
		}
		if !joins {
			return errSharedPlane
		}
	}
	return command.TurnLevel(d.Session, plane)
}
