package workspace

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
)

// CanTurnTo reports whether the level may stand on a plane. A room can only join the plane of others in its world.
func (d *Doc) CanTurnTo(plane document.Plane) bool {
	wd := d.World
	if wd == nil || len(wd.World().Rooms) == 1 && wd.Traits().OwnFiles {
		return true
	}
	for _, room := range wd.rooms.docs {
		if room.Level().Settings().Plane == plane {
			return true
		}
	}
	return false
}

// TurnTo stands the whole level on a plane.
func (d *Doc) TurnTo(plane document.Plane) error {
	if !d.CanTurnTo(plane) {
		return errors.New("the rooms of a world share one plane; choose Play → How It Is Played to play them from the side or from above")
	}
	d.Trails = nil // they would stay on the old plane
	return command.TurnLevel(d.Session, plane)
}
