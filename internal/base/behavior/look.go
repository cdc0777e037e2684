package behavior

import (
	"strings"

	"fio-editor/document"
)

// Look is what a behaviour can change of how its entity is drawn. Only Hidden
// makes a difference to a run, and only it is hashed.
type Look struct {
	Hidden bool
	// Name chooses among the entity's looks, and Since is the tick from which it has: see [Actor.SetLook].
	Name  string
	Since int64
	// Mirrored swaps the left and right of its picture, which is drawn facing right.
	Mirrored bool
	// Sprite replaces the entity's own, unless it is zero.
	Sprite document.Sprite
	// On is whether a light shines, or a portal is active.
	On        bool
	Intensity float64
	Color     document.Color
	// Target is the entity that a portal leads to now, or zero.
	Target document.ID
}

// The names of the looks that the built-in behaviours show. A level may use any others.
const (
	IdleLook    = "" // the entity's own sprite, or its tag "idle"
	WalkLook    = "walk"
	JumpLook    = "jump"
	AttackLook  = "attack"
	DeathLook   = "death"
	TakenLook   = "taken"
	OpenLook    = "open"
	LockedLook  = "locked"
	PressedLook = "pressed"
	ReachedLook = "reached"
	OnLook      = "on"
	ChangedLook = "changed"
)

// SetLook shows the look with a name: the picture in the entity's field NAME_sprite, or else the
// Aseprite tag of that name in its own sprite. An entity that has neither shows its own sprite.
func (a *Actor) SetLook(name string) {
	if a.Look.Name != name {
		a.Look.Name, a.Look.Since = name, a.Host.Now()
		a.Host.Changed(a)
	}
}

// SetMirrored swaps the left and right of its picture, or puts them back.
func (a *Actor) SetMirrored(mirrored bool) {
	if a.Look.Mirrored != mirrored {
		a.Look.Mirrored = mirrored
		a.Host.Changed(a)
	}
}

// PlaysOnce reports whether a look's animation stops at its last frame. The others loop.
func PlaysOnce(look string) bool {
	switch look {
	case JumpLook, AttackLook, DeathLook, TakenLook, OpenLook, PressedLook:
		return true
	}
	return false
}

// Lingers reports whether a look shows although its actor is hidden: a still
// picture for good, and an animation until it has played.
func Lingers(look string) bool { return look == DeathLook || look == TakenLook }

const (
	lookSuffix = "_sprite"
	deathField = "dead" + lookSuffix
)

// FieldOfLook returns the name of the field that holds a look.
func FieldOfLook(look string) string {
	if look == DeathLook {
		return deathField
	}
	return look + lookSuffix
}

// LookOfField is the inverse of [FieldOfLook]. It reports false for a field that holds no look.
func LookOfField(field string) (look string, ok bool) {
	if field == deathField {
		return DeathLook, true
	}
	look, ok = strings.CutSuffix(field, lookSuffix)
	return look, ok && look != ""
}

// LookField declares the field that holds a look. Its value is a file, or else a tile, which may be animated.
func LookField(look, help string) document.FieldDef {
	return FileField(FieldOfLook(look), help, ".png", ".aseprite", ".ase")
}

// IsLookField reports whether a field is declared to hold a look.
func IsLookField(def document.FieldDef) bool {
	_, named := LookOfField(def.Name)
	return named && (def.Default.Kind == document.FileValue || def.Default.Kind == document.TileValue)
}

// FacesLeft reports whether a body is drawn mirrored. One that faces up or down the picture stays as it was.
func (b Body) FacesLeft(controller document.Controller, was bool) bool {
	const least = 0.01
	if controller == document.FirstPerson {
		return false
	}
	x := b.View()[0]
	return x < -least || was && x < least
}

// MovingLook returns the look of a character that is neither attacking nor dead.
func (b Body) MovingLook(t *document.Play) string {
	switch {
	case !b.OnGround && !b.Noclip && b.Vel[2] != 0:
		return JumpLook
	case (document.Vec2{b.Vel[0], b.Vel[1]}).Len() > t.Speed/16:
		return WalkLook
	}
	return IdleLook
}
