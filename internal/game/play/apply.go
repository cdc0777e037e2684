package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/game/play/move"
)

// Apply is [Room.Apply] for the players' room.
func (g *Game) Apply(snapshot *document.Level, changes document.ChangeSet) {
	g.here.Apply(snapshot, changes)
}

// Apply brings edits into the running room. The snapshot is the level after the
// changes, and is kept as by [New]. An edited field or position overrides its
// running value; all else runs on. An edit to a killed entity leaves it dead,
// and lists it in [Changes.Killed] again.
func (r *Room) Apply(snapshot *document.Level, changes document.ChangeSet) {
	before := r.level
	snapshot = r.game.options.Controller.Applied(snapshot)
	r.level = snapshot
	if len(changes.Objects) > 0 {
		r.game.library.edited(r.place, snapshot)
	}
	var edited []*actor
	all, cells := changes.SharedClasses, len(changes.Chunks)+len(changes.SharedTilesets) > 0
	for _, c := range changes.Objects {
		for _, o := range [2]document.Object{c.Old, c.New} {
			// The linter would also ask for terrainLayer, which embeds a layer.
			//exhaustive:ignore
			switch o.(type) {
			case *document.Class:
				all = true
			case *document.Layer, *document.Sheet, *document.Settings:
				cells = true
			case *document.Brush, *document.Patch:
				edited = append(edited, r.byID[o.Head().Parent])
			}
		}
		r.putScenery(c.ID, c.New)
		edited = append(edited, r.byID[c.ID])
	}
	if old, now := before.Settings(), snapshot.Settings(); old != now &&
		(old.Plane != now.Plane || old.Grid != now.Grid || r.tuning != move.Tuning(snapshot)) {
		r.rebuildSpace()
		all = true
	} else if cells {
		r.readCells()
	}
	if all {
		edited = slices.Clone(r.actors)
	}
	if changesTiles(changes) {
		edited = append(edited, r.withOtherTiles()...)
	}
	edited = without(edited, nil)
	slices.SortFunc(edited, byIndex)
	var fresh []*actor
	for _, t := range slices.Compact(edited) {
		if e := r.updateActor(t, before); e != nil {
			fresh = append(fresh, r.add(e))
		}
	}
	for _, c := range changes.Objects {
		switch e, ok := c.New.(*document.Entity); {
		case !ok || r.byID[c.ID] != nil || instance.IsOutline(snapshot, e):
		case c.Old == nil:
			fresh = append(fresh, r.add(e))
		default:
			r.pending.Killed = append(r.pending.Killed, c.ID)
		}
	}
	for _, t := range fresh {
		r.wake(t)
		t.Behavior.Start(&t.Actor)
	}
	r.unstickPlayers()
}

// rebuildSpace builds the space anew, and keeps everyone where they are in the world.
func (r *Room) rebuildSpace() {
	old := r.space.Frame
	r.build()
	r.game.joinSpaces()
	for _, p := range r.occupants() {
		p.Ground = nil
		if r.space.Frame != old {
			p.Vel, p.Pitch = document.Vec3{}, 0
			r.putPlayer(p, r.space.Locate(old.ToWorld(p.Pos)))
		}
	}
	for _, t := range r.actors {
		if t.walker != nil {
			t.walker.World = r.space
		}
		if r.space.Frame != old {
			t.Pos = t.Home
		}
	}
}

// updateActor brings an actor up to date with its entity. If that has become another
// kind of actor, it is removed and the entity is returned.
func (r *Room) updateActor(t *actor, before *document.Level) *document.Entity {
	old, e := t.Entity, r.effective(r.level.Entity(t.Entity.ID))
	if t.spawned {
		e = old
	}
	if t.gone || e == nil {
		r.remove(t)
		return nil
	}
	was, now := classes.ReadOwn(before, old), classes.ReadOwn(r.level, e)
	if now.Entry() != t.entry || now.Script() != was.Script() {
		r.remove(t)
		return e
	}
	t.Entity = e
	t.resets = now.Bool(classes.ResetField)
	r.rename(t, old.Name)
	r.setWires(t, now.Wires())
	displacement := t.Pos.Sub(t.Home)
	if e.Pos != old.Pos {
		displacement = document.Vec3{}
	}
	r.buildVolume(t, now)
	t.Pos = t.Home.Add(displacement)
	t.drawn = t.Pos
	if e.Yaw != old.Yaw {
		t.Yaw = e.Yaw
	}
	if e.Hidden != old.Hidden {
		t.Look.Hidden = e.Hidden
	}
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Load: func(name string, _ document.ValueKind) (document.Value, bool) {
		v := now.Value(name)
		return v, !v.Equal(was.Value(name))
	}})
	r.refresh(t)
	r.wake(t)
	return nil
}
