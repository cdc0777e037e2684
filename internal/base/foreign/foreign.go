// Package foreign says what the extras that importers leave on objects mean to play
// and to editing, so that neither has to know their keys.
package foreign

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
)

const (
	tiledID    = "tiled:id"
	quakeID    = quakemap.Prefix + "id"
	quakeFlags = quakemap.Prefix + "flags"
	fioPrefix  = "fio:"
)

// WithoutIDs returns the extras for a copy of an object. It drops the numbers that
// other programs knew the original by, which must stay unique.
func WithoutIDs(extra document.Extras) document.Extras {
	return slices.DeleteFunc(slices.Clone(extra), func(x document.Extra) bool { return x.Key == tiledID || x.Key == quakeID })
}

// Filling is what a face of a Quake 2 map says its brush is filled with.
type Filling uint8

// The fillings.
const (
	NotStated Filling = iota
	Water
	HarmfulLiquid
	Ladder
)

// FillingOf returns what a face says its brush is filled with.
func FillingOf(face document.Face) Filling {
	const lava, slime, water, ladder = 8, 16, 32, 1 << 29
	switch flags := ContentFlags(face); {
	case flags&(lava|slime) != 0:
		return HarmfulLiquid
	case flags&water != 0:
		return Water
	case flags&ladder != 0:
		return Ladder
	}
	return NotStated
}

func isFromFio(x document.Extra) bool { return strings.HasPrefix(x.Key, fioPrefix) }

// FirstPersonDefaults returns the player of the game that a level comes from. Fio's
// is larger than Quake's, which serves for all other levels.
func FirstPersonDefaults(s *document.Settings) document.Play {
	if slices.ContainsFunc(s.Extra, isFromFio) {
		return document.Play{Width: 50, Height: 100, Speed: 200, Gravity: 800, JumpHeight: 45, StepHeight: 18}
	}
	usual := document.Play{Width: 32, Height: 56, Speed: WalkingSpeed, Gravity: 800, JumpHeight: 45, StepHeight: 18}
	if s.Class == "worldspawn" {
		usual.Speed = QuakeSpeed
	}
	return usual
}

// The usual speeds of a player in first person, in units a second.
const WalkingSpeed, QuakeSpeed = 240, 320

// ForPlay returns those of an object's extras that make a difference to a run.
func ForPlay(all document.Extras) document.Extras {
	for _, x := range all {
		switch x.Key {
		case quakeFlags, quakemap.Prefix + quakemap.AnglesKey, quakemap.Prefix + quakemap.MangleKey:
			return document.Extras{x}
		}
	}
	if slices.ContainsFunc(all, isFromFio) {
		return document.Extras{{Key: fioPrefix}}
	}
	return nil
}

// FacingField returns the angles or mangle key that turns a point entity of a map, as
// the text field that it is in the map. It has the entity's present facing.
func FacingField(e *document.Entity) (document.Field, bool) {
	key, ok := quakemap.FacingKey(e)
	if !ok {
		return document.Field{}, false
	}
	spelled, _ := e.Extra.Get(quakemap.Prefix + key)
	facing := quakemap.Facing{Yaw: e.Yaw, Pitch: e.Pitch, Roll: e.Roll}
	return document.Field{Name: key, Value: document.Value{Text: quakemap.Respelled(spelled, facing.Numbers(e.Class, key)...)}}, true
}

// YawByAngleKey returns the yaw that an entity has if only the angle key of a map can
// turn it, and whether the angles or mangle key has turned it instead.
func YawByAngleKey(e *document.Entity) (yaw float64, overridden bool) {
	if _, ok := quakemap.FacingKey(e); !ok {
		return e.Yaw, false
	}
	angle, _ := e.Fields.Get(quakemap.AngleKey)
	facing, ok := quakemap.ParseFacing(e.Class, quakemap.AngleKey, angle.Text)
	if !ok || !slices.Contains(quakemap.FacingKeys(e.Class), quakemap.AngleKey) {
		return 0, true
	}
	return facing.Yaw, true
}
