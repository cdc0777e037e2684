package classes

import "slices"

// optionalFields lists, by class, the fields that version 1 of the export formats does not know. They are written only
// where they are used, so that a level without them gives the files that a reader of version 1 expects.
var optionalFields = map[string][]string{
	"button":        {ResetField, "pressed_sprite"},
	"door":          {ResetField, "open_sprite", "locked_sprite"},
	"level_changer": {ArrivalField},
	"light":         {"cone", "softness", "aim", "flicker", "pattern"},
	"logic_gate":    {"on_sprite"},
	"monster":       {ResetField, "walk_sprite", "jump_sprite"},
	"mover":         {ResetField},
	"pickup":        {ResetField, "taken_sprite"},
	"player_start":  {"walk_sprite", "jump_sprite", "attack_sprite", "dead_sprite"},
	"prop":          {"changed_sprite"},
	"trigger":       {ResetField},
}

// ExportOmits reports whether exports leave a field out: it is optional, and neither the entity nor a class of the
// user's own gives it. A spot always has its softness.
func (r Reader) ExportOmits(field string) bool {
	if !slices.Contains(optionalFields[r.Behavior()], field) {
		return false
	}
	_, own := r.entity.Fields.Get(field)
	_, inherited := r.class.Def(field)
	if own || inherited && r.class.ID != r.builtin.ID || field == "softness" && r.Spot().Cone > 0 {
		return false
	}
	def, _ := r.builtin.Def(field)
	return r.Value(field).Equal(def.Default) // a key of a Quake map may stand for it
}
