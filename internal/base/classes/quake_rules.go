package classes

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/quakemap"
)

// Passable reports whether the brushes of an entity that has no behaviour stop nothing in the Quake family.
func (r Reader) Passable() bool {
	return r.IsTrigger() || strings.Contains(strings.ToLower(r.entity.Class), "illusionary") ||
		r.is("func_episodegate") || r.is("func_areaportal")
}

// DeathmatchOnly reports whether a Quake map keeps the entity out of the game at every skill.
func (r Reader) DeathmatchOnly() bool {
	const everySkill = 256 | 512 | 1024
	return r.level.Settings().Class == "worldspawn" && r.Int("spawnflags")&everySkill == everySkill
}

// OriginHeight returns how far a point entity's position is above its feet. Only Quake's starts have one.
func (r Reader) OriginHeight() float64 {
	if strings.HasPrefix(strings.ToLower(r.entity.Class), "info_player_") || r.is("testplayerstart") {
		return 24
	}
	return 0
}

// WithoutAngles returns an entity as it is if the keys angles and mangle mean nothing,
// which is how replays of version 1 were played. Where that makes no difference to a run, it returns e itself.
func WithoutAngles(e *document.Entity) *document.Entity {
	if yaw, overridden := foreign.YawByAngleKey(e); overridden && (yaw != e.Yaw || e.Pitch != 0) {
		e = document.Copy(e)
		e.Yaw, e.Pitch = yaw, 0
	}
	isAngles := func(f document.Field) bool { return f.Name == quakemap.AnglesKey || f.Name == quakemap.MangleKey }
	if slices.ContainsFunc(e.Fields, isAngles) && slidesByFacing(e.Class) {
		e = document.Copy(e)
		e.Fields = slices.DeleteFunc(slices.Clone(e.Fields), isAngles)
	}
	return e
}

func slidesByFacing(class string) bool {
	name := QuakeBehavior(class)
	return name == "door" || name == "button"
}
