package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// lookFields returns the looks of a start, which may be nil, as the fields of an avatar.
func lookFields(start *actor) (fields document.Fields) {
	if start != nil {
		for _, l := range classes.ReadOwn(start.room.level, start.Entity).Looks() {
			fields = append(fields, document.Field{Name: behavior.FieldOfLook(l.Name), Value: l.Sprite.Value()})
		}
	}
	return fields
}

// chooseLook notes which look a player shows, and which way it faces.
func (a *avatar) chooseLook(p *player, now int64) {
	name, since := p.Player.Body.MovingLook(p.Tuning), now
	switch {
	case !p.Alive():
		name, since = behavior.DeathLook, p.respawnAt-respawnTicks
	case now-p.attackedAt < attackTicks:
		name, since = behavior.AttackLook, p.attackedAt
	case p.Climbing && p.Vel[2] != 0:
		name = behavior.WalkLook
	}
	if name != a.look.Name || name == behavior.AttackLook {
		a.look.Name, a.look.Since = name, since
	}
	a.look.Mirrored = p.Player.Body.FacesLeft(p.Tuning.Controller, a.look.Mirrored)
}
