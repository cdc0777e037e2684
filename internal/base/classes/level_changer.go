package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
)

func levelChangerDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "level_changer",
		Description: "The exit: to another level, or to the end of the game. Players see it only if it has a sprite.",
		Color:       0xf2f2f2,
		Fields: []document.FieldDef{
			behavior.FileField("level", "The next level; without one, the game is finished",
				".fio", ".map", ".tmx", ".tmj", ".ldtk", ".json"),
			behavior.FloatField("radius", "How near the player must come, unless it has brushes or a shape; 0 for wires only",
				16, 0, maxDistance),
		},
		Inputs:  []string{"ChangeLevel", "Use"},
		Outputs: []string{"OnUse"},
		Traits:  behavior.Exit | behavior.Trigger | behavior.Gameplay,
		New:     func() behavior.Behavior { return &levelChanger{} },
	}
}

type levelChanger struct {
	behavior.Base
	level  document.Path
	radius float64
}

func (l *levelChanger) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.File("level", &l.level)
	b.Float("radius", &l.radius)
}

func (l *levelChanger) Tick(a *behavior.Actor) {
	for _, p := range a.Host.Players() {
		if !a.HasShape && p.Alive() && boxes.Nearest(p.Body.Box(), a.Pos).Sub(a.Pos).Len() < l.radius {
			l.change(a, p)
			return
		}
	}
}

func (l *levelChanger) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if a.HasShape && stage == behavior.Stay {
		l.change(a, p)
	}
}

func (l *levelChanger) change(a *behavior.Actor, by *behavior.Player) {
	if !a.Disabled {
		a.Fire("OnUse", by)
		a.Host.ChangeLevel(l.level)
	}
}

func (l *levelChanger) Input(a *behavior.Actor, c behavior.Call) bool {
	known := c.Input == "ChangeLevel" || c.Input == "Use"
	if known {
		l.change(a, c.By)
	}
	return known
}
