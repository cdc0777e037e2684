package classes

import (
	"cmp"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func itemDefinition() behavior.Definition {
	return behavior.Definition{
		Name: "game_item",
		Description: "An item for the inventory, which lasts across rooms, levels and saves. " +
			"Wires can also give it, or take it as a price, any number of times.",
		Color: 0x5cc8ff,
		Art:   "pouch",
		Fields: []document.FieldDef{
			behavior.TextField("item", "Its name in the inventory", "gem"),
			behavior.IntField("amount", "How many are collected, given or taken", 1, 1, 1e6),
			behavior.ChoiceField("activation", "What collects it; with wire it is not seen", "touch", "use", "wire"),
			takenField(),
			modelField(),
			resetField(),
		},
		Inputs:  []string{"Collect", "Give", "Take"},
		Outputs: []string{"OnCollected", "OnTaken", "OnLacking"},
		Traits:  behavior.Item | behavior.ChangesSprite | behavior.Parks | behavior.Gameplay,
		New:     func() behavior.Behavior { return &item{} },
	}
}

type item struct {
	behavior.Base
	item, activation string
	amount           int64
	collected        bool
}

func (k *item) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("item", &k.item)
	b.Int("amount", &k.amount)
	b.Text("activation", &k.activation)
	b.State().Bool("collected", &k.collected)
}

func (k *item) Start(a *behavior.Actor) {
	if k.activation == "wire" {
		a.SetHidden(true)
	}
}

func (k *item) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if stage == behavior.Stay && k.activation == "touch" && !a.Look.Hidden {
		k.collect(a, p)
	}
}

func (k *item) Prompt(*behavior.Actor) string {
	return either(k.activation == "use" && !k.collected, "Take", "")
}

func (k *item) Use(a *behavior.Actor, p *behavior.Player) bool {
	usable := k.Prompt(a) != ""
	if usable {
		k.collect(a, p)
	}
	return usable
}

func (k *item) collect(a *behavior.Actor, p *behavior.Player) {
	if !k.collected {
		k.collected = true
		k.give(a, p, k.amount)
		a.SetLook(behavior.TakenLook)
		a.SetHidden(true)
		a.Fire("OnCollected", p)
	}
}

func (k *item) give(a *behavior.Actor, p *behavior.Player, amount int64) {
	a.Host.Progress().Give(k.item, amount)
	p.Say(a.Host.Now(), either(amount == 1, "Got: "+k.item, fmt.Sprintf("Got: %s ×%d", k.item, amount)))
}

func (k *item) Input(a *behavior.Actor, c behavior.Call) bool {
	amount, p := k.amount, cmp.Or(c.By, a.Host.Player(0))
	Parameter(c).Int("", &amount)
	switch {
	case c.Input != "Collect" && c.Input != "Give" && c.Input != "Take":
		return false
	case a.Disabled:
	case c.Input == "Collect":
		k.collect(a, p)
	case c.Input == "Give":
		k.give(a, p, amount)
	default:
		a.Fire(either(a.Host.Progress().Take(k.item, amount), "OnTaken", "OnLacking"), c.By)
	}
	return true
}
