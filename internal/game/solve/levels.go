package solve

import (
	"errors"
	"fmt"
	"iter"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/scripting"
)

// ErrNoExit is the error of a search for the end of a game that has none.
var ErrNoExit = errors.New("it has no level_changer, so nothing finishes it")

// levels reads each level of a game once. All branches of a search then share
// a level, which lets a game reuse its room for them.
type levels struct {
	options play.Options
	read    func(world.Room) (*document.Level, error)

	mu    sync.Mutex
	reads map[document.ID]func() (*document.Level, error)
}

// keepLevels makes the options read through the levels that it returns, and play one player.
func keepLevels(o *play.Options) *levels {
	l := &levels{read: o.Source.Read, reads: map[document.ID]func() (*document.Level, error){}}
	o.Source.Read = l.level
	o.Players = 0
	l.options = *o
	return l
}

func (l *levels) level(room world.Room) (*document.Level, error) {
	l.mu.Lock()
	read := l.reads[room.ID]
	if read == nil {
		read = sync.OnceValues(func() (*document.Level, error) { return l.read(room) })
		l.reads[room.ID] = read
	}
	l.mu.Unlock()
	return read()
}

// placed is an entity of a room.
type placed struct {
	room   world.Room
	level  *document.Level
	entity *document.Entity
	classes.Reader
}

// entities yields those of the world's rooms, or else of the first level. It passes over a room that cannot be read, as play does.
func (l *levels) entities() iter.Seq[placed] {
	rooms := []world.Room{play.LoneRoom(l.options.Source.File)}
	if w := l.options.Source.World; w != nil {
		rooms = w.Rooms
	}
	return func(yield func(placed) bool) {
		for _, room := range rooms {
			level, err := l.level(room)
			if err != nil {
				continue
			}
			for o := range level.Walk(document.ID{}) {
				if e, ok := o.(*document.Entity); ok && !instance.IsOutline(level, e) && !yield(placed{room, level, e, classes.Read(level, e)}) {
					return
				}
			}
		}
	}
}

// checkGoal refuses a goal that the game cannot have.
func (l *levels) checkGoal(goal string) error {
	for p := range l.entities() {
		leadsOn := p.Has(behavior.Exit) && p.File("level") != "" && (l.options.Source.World != nil || hasArrival(p))
		if isNamed(p.entity, goal) || leadsOn || goal == "" && p.Has(behavior.Exit) {
			return nil
		}
	}
	if goal == "" {
		return ErrNoExit
	}
	return fmt.Errorf("it has no entity %.60q", goal)
}

func hasArrival(p placed) bool {
	id, name := p.Target(classes.ArrivalField)
	return !id.IsZero() || name != ""
}

// roles returns the roles for a search with a goal, which may be empty.
func (l *levels) roles(goal string) roleIndex {
	x, read := roleIndex{goal: goal}, l.options.Source.ReadScript
	if read == nil {
		read = scripting.ReadFile
	}
	seen := map[document.Path]bool{"": true}
	for p := range l.entities() {
		if file := p.Script(); !seen[file] {
			seen[file] = true
			source, _ := read(file) // a script that cannot be read asks for nothing
			x.coinsCount = x.coinsCount || scripting.MayReadCoins(source)
		}
	}
	return x
}
