package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// The name is not plain "checkpoint", which many levels use for a class of their own.
func checkpointDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "player_checkpoint",
		Description: "Where the player comes back after dying, once it is touched. An exported game is saved there.",
		Color:       0x5fd3b8,
		Art:         "checkpoint",
		Fields: []document.FieldDef{
			behavior.BoolField("heals", "Whether it gives full health", true),
			behavior.TextField("message", "Words to show the player", "Checkpoint"),
			behavior.LookField(behavior.ReachedLook, "Its picture once it has been reached"),
		},
		Inputs:  []string{"Activate", "Use"},
		Outputs: []string{"OnReached"},
		Traits:  behavior.Checkpoint | behavior.ChangesSprite | behavior.Gameplay,
		New:     func() behavior.Behavior { return &checkpoint{} },
	}
}

type checkpoint struct {
	behavior.Base
	heals, reached bool
	message        string
}

func (c *checkpoint) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Bool("heals", &c.heals)
	b.Text("message", &c.message)
	if b.Hashing { // recorded hashes count this field, though not its value
		b.File("reached_sprite", new(document.Path))
	}
	b.State().Bool("reached", &c.reached)
}

func (c *checkpoint) Refresh(a *behavior.Actor) {
	if c.reached {
		a.SetLook(behavior.ReachedLook)
	}
}

func (c *checkpoint) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if stage == behavior.Enter {
		c.reach(a, p)
	}
}

func (c *checkpoint) reach(a *behavior.Actor, by *behavior.Player) {
	if a.Disabled {
		return
	}
	c.reached = true
	c.Refresh(a)
	if c.heals && by != nil && by.Alive() {
		by.Health = behavior.MaxHealth
	}
	by.Say(a.Host.Now(), c.message)
	a.Host.SetCheckpoint(a)
	a.Fire("OnReached", by)
}

func (c *checkpoint) Input(a *behavior.Actor, call behavior.Call) bool {
	known := call.Input == "Activate" || call.Input == "Use"
	if known {
		c.reach(a, call.By)
	}
	return known
}
