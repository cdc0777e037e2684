package classes

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func pickupDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "pickup",
		Description: "A coin, health or a key to collect.",
		Color:       0x5cc8ff,
		Art:         "coin",
		ArtField:    "item",
		Fields: []document.FieldDef{
			behavior.ChoiceField("item", "What the player gets", "coin", "health", "key"),
			behavior.IntField("amount", "How many coins, or how much health", 1, 1, 1000),
			behavior.TextField("key", "Name of the key, for doors to ask for", "key"),
			behavior.FloatField("respawn", "Seconds until it is back; 0 for never", 0, 0, maxSeconds),
			takenField(),
			modelField(),
			resetField(),
		},
		Inputs:  []string{"Collect", "Respawn"},
		Outputs: []string{"OnCollected", "OnRespawn"},
		Traits:  behavior.Item | behavior.ChangesSprite | behavior.Parks | behavior.Gameplay,
		New:     func() behavior.Behavior { return &pickup{} },
	}
}

type pickup struct {
	behavior.Base
	item, key    string
	amount, back int64 // back is the tick at which it returns, or 0
	respawn      float64
	taken        bool
}

func (k *pickup) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("item", &k.item)
	b.Int("amount", &k.amount)
	b.Text("key", &k.key)
	b.Float("respawn", &k.respawn)
	b.State().Bool("taken", &k.taken)
	b.Private().Int("back", &k.back)
}

func (k *pickup) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if stage == behavior.Stay && !a.Look.Hidden && (k.item != "health" || p.Health < behavior.MaxHealth) {
		k.collect(a, p)
	}
}

func (k *pickup) collect(a *behavior.Actor, p *behavior.Player) {
	if k.taken {
		return
	}
	k.taken, k.back = true, 0
	if k.respawn > 0 {
		k.back = a.Host.Now() + behavior.Ticks(k.respawn)
	}
	switch k.item {
	case "health":
		if p.Alive() {
			p.Health = min(p.Health+max(k.amount, 0), behavior.MaxHealth)
		}
	case "key":
		if !slices.Contains(p.Keys, k.key) {
			p.Keys = append(p.Keys, k.key)
		}
		p.Say(a.Host.Now(), "Got the "+keyName(k.key))
	default:
		p.Coins += k.amount
	}
	a.SetLook(behavior.TakenLook)
	a.SetHidden(true)
	a.Fire("OnCollected", p)
}

func keyName(key string) string { return either(key == "" || key == "key", "key", key+" key") }

func (k *pickup) Tick(a *behavior.Actor) {
	if k.back != 0 && a.Host.Now() >= k.back {
		k.restore(a, nil)
	}
}

func (k *pickup) restore(a *behavior.Actor, by *behavior.Player) {
	if k.taken {
		k.taken, k.back = false, 0
		a.SetLook(behavior.IdleLook)
		a.SetHidden(false)
		a.Fire("OnRespawn", by)
	}
}

func (k *pickup) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Collect":
		k.collect(a, cmp.Or(c.By, a.Host.Player(0)))
	case "Respawn":
		k.restore(a, c.By)
	default:
		return false
	}
	return true
}
