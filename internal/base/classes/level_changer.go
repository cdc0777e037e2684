package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
)

// ArrivalField names the reference from a level changer to an entity of the level that it leads to.
const ArrivalField = "arrival"

func levelChangerDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "level_changer",
		Description: "The exit: to another level, or to the end of the game. Players see it only if it has a sprite.",
		Color:       0xf2f2f2,
		Fields: []document.FieldDef{
			behavior.FileField("level", "The next level; without one and without an arrival, the game is finished",
				".fio", ".map", ".tmx", ".tmj", ".ldtk", ".json"),
			behavior.LinkField(ArrivalField, "The entity of that level, or of any room of the world, at which the player comes in"),
			behavior.FloatField("radius", "How near the player must come, unless it has a shape of its own; 0 for wires only",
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
	level   document.Path
	arrival behavior.Link
	radius  float64
	// held is set for a player who has arrived on it, or has just used it, and has not yet stepped away.
	held [behavior.MaxPlayers]bool
}

func (l *levelChanger) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.File("level", &l.level)
	b.Float("radius", &l.radius)
	b.HashedIf(l.arrival != behavior.Link{}).Link(ArrivalField, &l.arrival)
	bindEach(b.Private(), "held", &l.held)
}

func (l *levelChanger) Tick(a *behavior.Actor) {
	for _, p := range a.Host.Players() {
		if !a.HasShape && l.feel(a, p, p.Alive() && boxes.Nearest(p.Body.Box(), a.Pos).Sub(a.Pos).Len() < l.radius) {
			return
		}
	}
}

func (l *levelChanger) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if a.HasShape && stage != behavior.Enter {
		l.feel(a, p, stage == behavior.Stay)
	}
}

// feel acts on a player who has come into its range, and reports whether it has.
func (l *levelChanger) feel(a *behavior.Actor, p *behavior.Player, inRange bool) bool {
	acts := inRange && !l.held[p.Index] && a.Host.Now() != p.ArrivalTick
	l.held[p.Index] = inRange
	if acts {
		l.change(a, p)
	}
	return acts
}

func (l *levelChanger) change(a *behavior.Actor, by *behavior.Player) {
	if !a.Disabled {
		a.Fire("OnUse", by)
		a.Host.ChangeLevel(l.level, l.arrival)
	}
}

func (l *levelChanger) Input(a *behavior.Actor, c behavior.Call) bool {
	known := c.Input == "ChangeLevel" || c.Input == "Use"
	if known {
		l.change(a, c.By)
	}
	return known
}
