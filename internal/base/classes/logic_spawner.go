package classes

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func spawnerDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_spawner",
		Description: "Makes new entities.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.TextField("class", "Class of what it makes", "monster"),
			behavior.LinkField("at", "Where they appear; without one, at the spawner"),
			behavior.IntField("limit", "How many it makes in all; 0 for no limit", 0, 0, 100000),
		},
		Inputs:  []string{"Spawn", "Use"},
		Outputs: []string{"OnSpawn", "OnMaxReached"},
		Traits:  behavior.Spawner | behavior.EditorOnly | behavior.NoFacing,
		New:     func() behavior.Behavior { return &spawner{} },
	}
}

type spawner struct {
	behavior.Base
	class       string
	at          behavior.Link
	limit, made int64
}

func (s *spawner) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("class", &s.class)
	b.Link("at", &s.at)
	b.Int("limit", &s.limit)
	b.State().Int("made", &s.made)
}

func (s *spawner) Input(a *behavior.Actor, c behavior.Call) bool {
	if c.Input != "Spawn" && c.Input != "Use" {
		return false
	}
	if !a.Disabled && (s.limit <= 0 || s.made < s.limit) && a.Host.Spawn(s.class, a, cmp.Or(a.Host.FindInWorld(s.at), a)) {
		s.made++
		last := s.made == s.limit
		a.Fire("OnSpawn", c.By)
		if last {
			a.Fire("OnMaxReached", c.By)
		}
	}
	return true
}
