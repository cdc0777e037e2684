package play

import (
	"encoding/binary"
	"fmt"
	"hash"
	"hash/fnv"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/foreign"
)

// Hash returns a digest of the state of the game. It leaves out IDs and files,
// so it does not depend on where the levels are kept.
func (g *Game) Hash() string {
	d := &digest{sum: fnv.New64a()}
	d.put(fmt.Sprint(g.now, g.finished))
	for _, p := range g.players {
		d.put(fmt.Sprint(p.Health, p.Coins, p.Keys, p.deaths, p.OnGround, p.Crouched, p.Climbing, p.Noclip, p.god), p.Yaw, p.Pitch)
		d.put("", slices.Concat(p.Pos[:], p.Vel[:])...)
	}
	for _, r := range g.rooms {
		d.putRoom(r)
	}
	if len(g.rooms) > 1 {
		d.put("room", float64(slices.Index(g.rooms, g.here)))
	}
	if t := g.checkpoint; t != nil {
		d.put("checkpoint", float64(slices.Index(g.rooms, t.room)), float64(t.Index))
	}
	d.putProgress(g)
	return fmt.Sprintf("%016x", d.sum.Sum64())
}

type digest struct {
	sum  hash.Hash64
	data []byte
}

func (d *digest) put(text string, numbers ...float64) {
	d.data = append(append(d.data[:0], text...), 0)
	for _, n := range numbers {
		d.data = binary.LittleEndian.AppendUint64(d.data, math.Float64bits(n+0)) // adding clears a negative zero, which files do not keep
	}
	d.sum.Write(d.data)
}

func (d *digest) putValue(_ string, v document.Value) {
	on := 0.0
	if v.Bool {
		on = 1
	}
	d.put(v.Text, on, float64(v.Int), v.Float, v.Vector[0], v.Vector[1], v.Vector[2], float64(v.Color.R), float64(v.Color.G),
		float64(v.Color.B))
}

func (d *digest) putRoom(r *Room) {
	binder := &behavior.Binder{Show: d.putValue, Hashing: true}
	for _, t := range r.actors {
		d.put(t.behaviorName(), t.hashedYaw())
		if !t.gone {
			t.describe(binder)
		}
	}
	d.putCellEdits(r)
	for _, s := range r.signals.Waiting() {
		d.put(s.Input+" "+s.Parameter, float64(s.Due))
	}
}

func (t *actor) behaviorName() string {
	if t.entry == nil {
		return ""
	}
	return t.entry.Name
}

// hashedYaw leaves out a yaw that a map's angles or mangle key gives, until the actor
// turns. So such a key changes a run's hash only by what it does to the run.
func (t *actor) hashedYaw() float64 {
	if t.Yaw != t.Entity.Yaw {
		return t.Yaw
	}
	yaw, _ := foreign.YawByAngleKey(t.Entity)
	return yaw
}
