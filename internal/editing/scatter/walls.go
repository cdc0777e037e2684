package scatter

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

// Room is the upright cylinder, in units, that a thing takes up.
type Room struct{ Radius, Height float64 }

// RoomFor returns the room that holds each solid model of a brush at its largest, however it is turned.
// The other kinds need none, so grass grows up to a wall.
func RoomFor(b Brush, models func(document.Path) (*asset.Model, error)) (room Room, err error) {
	for _, kind := range b.Kinds {
		if kind.Type != document.ScatterModel || !kind.IsSolid() {
			continue
		}
		model, err := models(kind.File)
		if err != nil {
			return room, err
		}
		scale := kind.Scale * b.MaxScale
		room.Height = max(room.Height, scale*model.Bounds.Max[2])
		for _, part := range model.Parts {
			for _, v := range part.Vertices {
				room.Radius = max(room.Radius, scale*float64(v.Pos.Vec2().Len()))
			}
		}
	}
	return room, nil
}

// ClearOfWalls returns a ground without the places where a brush reaches into a thing's room.
// What is lower than a knee, such as paving, does not count.
func ClearOfWalls(ground Ground, t *projection.Tables, room Room) Ground {
	const knee = Meter / 2
	if room.Height <= knee {
		return ground
	}
	half := document.Vec3{room.Radius, room.Radius, (room.Height - knee) / 2}
	var found []int32
	return func(place document.Vec2) (Spot, bool) {
		spot, ok := ground(place)
		if !ok {
			return spot, false
		}
		middle := place.Vec3(spot.Height + knee + half[2])
		low, high := middle.Sub(half), middle.Add(half)
		found = t.Brushes.Search(found[:0], func(b document.Box) bool {
			return b.Min[0] < high[0] && b.Min[1] < high[1] && b.Min[2] < high[2] && low[0] < b.Max[0] && low[1] < b.Max[1] && low[2] < b.Max[2]
		})
		return spot, !slices.ContainsFunc(found, func(slot int32) bool { return isWall(t, slot) && touches(&t.Brushes, slot, middle, half) })
	}
}

// isWall reports whether a brush is a solid that shows in the game.
func isWall(t *projection.Tables, slot int32) bool {
	r := &t.Brushes
	return t.Visible(&r.Rows, slot) && r.Class[slot]&(projection.Curved|projection.InTrigger) == 0 &&
		slices.ContainsFunc(r.Faces[slot], func(f projection.Face) bool {
			return !slices.Contains(notWalls, f.Kind)
		})
}

var notWalls = []document.SurfaceKind{document.WaterSurface, document.FogSurface, document.TriggerSurface, document.NoDrawSurface}

// touches reports whether no face of a brush has an upright cylinder wholly outside it.
func touches(r *projection.RenderTable, slot int32, middle, half document.Vec3) bool {
	middle = middle.Sub(r.Offset[slot])
	return !slices.ContainsFunc(r.Faces[slot], func(f projection.Face) bool {
		return f.Normal.Dot(middle)-f.Distance >= half[0]*f.Normal.Vec2().Len()+half[2]*math.Abs(f.Normal[2])
	})
}
