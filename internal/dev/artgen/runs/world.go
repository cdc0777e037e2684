package runs

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
)

var actionNames = []string{walk: "walk", jump: "jump", climb: "climb", fight: "fight", sprint: "sprint", use: "use"}

// RecordWorld plays a world along a route, and expects the run to reach some entities. A route is
// words: a room's name with a colon, and then pairs of an action and a cell of that room, as in "Hall: walk 3,14".
func RecordWorld(source play.Source, route string, goals []string) (*replay.Replay, error) {
	game, err := play.Open(play.Options{Source: source})
	if err != nil {
		return nil, err
	}
	defer game.Close()
	r := recorder{game: game, run: &replay.Replay{NeedsVersion2: true}}
	var room world.Room
	var how action
	for word := range strings.FieldsSeq(route) {
		var cell image.Point
		if i := slices.IndexFunc(source.World.Rooms, func(r world.Room) bool { return r.Name+":" == word }); i >= 0 {
			room = source.World.Rooms[i]
		} else if i := slices.Index(actionNames, word); i >= 0 {
			how = action(i)
		} else if _, err := fmt.Sscanf(word, "%d,%d", &cell.X, &cell.Y); err != nil {
			return nil, fmt.Errorf("%q is no room, action or cell", word)
		} else if err := r.goTo(room, waypoint{cell.X, cell.Y, how}); err != nil {
			return nil, err
		}
	}
	r.finish(goals)
	return r.run, nil
}

// goTo goes to a cell of a room, from whichever the player is in.
func (r recorder) goTo(room world.Room, to waypoint) error {
	r.press(play.Input{}) // a jump needs its key to have been up
	err := r.follow(to, func() document.Vec2 {
		offset := room.Offset().Sub(r.game.Here().Place().Offset())
		return document.Vec2{float64(offset.X), float64(offset.Y)}
	})
	if err != nil {
		return fmt.Errorf("in %s, on the way to %s: %w", r.game.Here().Place().Name, room.Name, err)
	}
	if to.how == use {
		r.press(play.Input{Use: true})
	}
	return nil
}
