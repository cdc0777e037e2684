package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/game/play/move"
)

// Apply brings edits into the running game. The snapshot is the level after the
// changes, and is kept as by [New]. An edited field or position overrides its
// running value; all else runs on. An edit to a killed entity leaves it dead,
// and lists it in [Changes.Killed] again.
func (g *Game) Apply(snapshot *document.Level, changes document.ChangeSet) {
	before := g.level
	g.level = snapshot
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
				edited = append(edited, g.byID[o.Head().Parent])
			}
		}
		g.putScenery(c.ID, c.New)
		edited = append(edited, g.byID[c.ID])
	}
	if old, now := before.Settings(), snapshot.Settings(); old != now &&
		(old.Plane != now.Plane || old.Grid != now.Grid || g.tuning != move.Tuning(snapshot)) {
		g.rebuildSpace()
		all = true
	} else if cells {
		g.readCells()
	}
	if all {
		edited = slices.Clone(g.actors)
	}
	if changesTiles(changes) {
		edited = append(edited, g.withOtherTiles()...)
	}
	edited = without(edited, nil)
	slices.SortFunc(edited, byIndex)
	var fresh []*actor
	for _, t := range slices.Compact(edited) {
		if e := g.updateActor(t, before); e != nil {
			fresh = append(fresh, g.add(e))
		}
	}
	for _, c := range changes.Objects {
		switch e, ok := c.New.(*document.Entity); {
		case !ok || g.byID[c.ID] != nil || instance.IsOutline(snapshot, e):
		case c.Old == nil:
			fresh = append(fresh, g.add(e))
		default:
			g.pending.Killed = append(g.pending.Killed, c.ID)
		}
	}
	for _, t := range fresh {
		g.wake(t)
		t.Behavior.Start(&t.Actor)
	}
	g.unstickPlayers()
}

// rebuildSpace builds the space anew, and keeps everyone where they are in the world.
func (g *Game) rebuildSpace() {
	old := g.space.Frame
	g.build()
	for _, p := range g.players {
		p.World, p.Ground = g.space, nil
		if g.space.Frame != old {
			p.Vel, p.Pitch = document.Vec3{}, 0
			g.place(p, g.space.Locate(old.ToWorld(p.Pos)))
		}
	}
	for _, t := range g.actors {
		if t.walker != nil {
			t.walker.World = g.space
		}
		if g.space.Frame != old {
			t.Pos = t.Home
		}
	}
}

// updateActor brings an actor up to date with its entity. If that has become another
// kind of actor, it is removed and the entity is returned.
func (g *Game) updateActor(t *actor, before *document.Level) *document.Entity {
	old, e := t.Entity, g.effective(g.level.Entity(t.Entity.ID))
	if t.spawned {
		e = old
	}
	if t.gone || e == nil {
		g.remove(t)
		return nil
	}
	was, now := classes.ReadOwn(before, old), classes.ReadOwn(g.level, e)
	if now.Entry() != t.entry {
		g.remove(t)
		return e
	}
	t.Entity = e
	g.rename(t, old.Name)
	g.setWires(t, now.Wires())
	displacement := t.Pos.Sub(t.Home)
	if e.Pos != old.Pos {
		displacement = document.Vec3{}
	}
	g.buildVolume(t, now)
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
	g.refresh(t)
	g.wake(t)
	return nil
}
