package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/wire"
)

// savedActor is an actor in a [Snapshot]. It has no pointers into a game.
type savedActor struct {
	actor    actor // detached
	behavior behavior.Behavior
	volume   collide.Body
	slots    slots
	walker   *savedWalker
}

// slots is where an actor stands in the indexes of its room.
type slots struct{ touchable, parkable, space collide.Slot }

type savedWalker struct {
	walker move.Walker
	ground int // the index of the actor that it stands on, or -1
}

// detach clears all of an actor that belongs to one game, or that only serves to draw it.
func (t *actor) detach() {
	t.Host = nil
	t.Behavior, t.ticker = nil, nil
	t.Body, t.walker = behavior.Body{}, nil
	t.volume = nil
	t.outputs = wire.Outputs{}
	t.room = nil
	t.saved = nil
	t.drawn = document.Vec3{}
	t.moving, t.stale = false, false
}

func (t *actor) savedWalker() savedWalker {
	s := savedWalker{*t.walker, -1}
	if ground := t.room.actorWith(t.walker.Ground); ground != nil {
		s.ground = ground.Index
	}
	s.walker.World, s.walker.Tuning = nil, nil
	s.walker.Ground = nil
	return s
}

// isAsSaved reports whether nothing about it has changed since it was last saved or loaded.
func (t *actor) isAsSaved() bool {
	if t.saved == nil {
		return false
	}
	if t.walker != nil {
		if walker := t.savedWalker(); !behavior.SameBits(&walker, t.saved.walker) {
			return false
		}
	}
	detached := *t
	detached.detach()
	return behavior.SameBits(&detached, &t.saved.actor) && behavior.Same(t.Behavior, t.saved.behavior)
}

func (t *actor) save() {
	r := t.room
	s := &savedActor{
		actor: *t, behavior: behavior.Copy(t.Behavior), volume: *t.volume,
		slots: slots{r.touchable.SlotOf(t), r.parkable.SlotOf(t), r.space.Bodies().SlotOf(t.volume)},
	}
	s.actor.detach()
	if t.walker != nil {
		s.walker = new(t.savedWalker())
	}
	t.saved = s
}

// load needs all the actors of the room to be there, loaded or not.
func (t *actor) load(s *savedActor) {
	was := *t
	r := was.room
	*t = s.actor
	t.Host = host{r}
	t.Behavior = behavior.Copy(s.behavior)
	t.ticker, _ = t.Behavior.(behavior.Ticker)
	t.volume = was.volume
	*t.volume = s.volume
	t.outputs = was.outputs
	if !t.isListedLike(&was) {
		t.outputs = wire.NewOutputs(t.Entity.ID, t.wires)
	}
	t.room = r
	t.saved = s
	t.drawn = t.Pos
	t.stale = was.stale
	t.setSlots(s.slots)
	if s.walker == nil {
		return
	}
	t.walker = new(s.walker.walker)
	t.walker.World, t.walker.Tuning = r.space, &r.tuning
	if s.walker.ground >= 0 {
		t.walker.Ground = r.actors[s.walker.ground].volume
	}
	t.Body = t.walker.Body()
}

func (t *actor) setSlots(s slots) {
	t.room.touchable.SetSlot(t, s.touchable)
	t.room.parkable.SetSlot(t, s.parkable)
	t.room.space.Bodies().SetSlot(t.volume, s.space)
}

// isListedLike reports whether two actors have the same place in the lists of [actorIndex.relistActors].
func (t *actor) isListedLike(other *actor) bool {
	return t.Entity == other.Entity && t.entry == other.entry && t.gone == other.gone && t.parked == other.parked &&
		behavior.SameBits(&t.wires, &other.wires)
}
