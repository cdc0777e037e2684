package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

const (
	attackDamage = 50
	attackTicks  = 20
	hazardDamage = 25
	hazardTicks  = 30
	respawnTicks = 60
)

type player struct {
	behavior.Player
	move.Walker
	avatar *document.Entity
	start  *actor // nil when the level has none
	held   Input
	god    bool
	landed bool // it has stood on something
	deaths int
	// startHeight is that of the last spawn; a level with nothing in it ends below that.
	startHeight float64
	// These are ticks: of the last attack made and suffered, and of the next respawn and hazard.
	attackedAt, hurtAt, respawnAt, hazardAt int64
	touching, touched                       []*actor
	shown, shownBefore                      view
	trail                                   Trail
}

func (g *Game) join(index int) {
	p := &player{Walker: move.Walker{World: g.space, Tuning: &g.tuning}}
	p.Player = behavior.Player{Body: p.Walker.Body(), Index: index}
	g.players, g.playerStates = append(g.players, p), append(g.playerStates, &p.Player)
	p.start = g.findStart(index)
	p.attackedAt = -attackTicks
	p.hurtAt = -document.TicksPerSecond
	g.makeAvatar(p)
	g.respawn(p)
	if index < len(g.options.Carried) {
		has := g.options.Carried[index]
		p.Health = min(max(has.Health, 1), behavior.MaxHealth)
		p.Coins = has.Coins
		p.Keys = slices.Clone(has.Keys)
	}
}

// place puts a player somewhere at once.
func (g *Game) place(p *player, feet document.Vec3) {
	p.Teleported = true
	if !p.Place(feet) {
		g.warn(document.ID{}, "the player is inside a solid, with no room nearby")
	}
}

func (g *Game) unstickPlayers() {
	for _, p := range g.players {
		p.Unstick()
	}
}

func (g *Game) control(p *player, in Input) {
	if !p.Alive() {
		in = (Input{})
		if g.now >= p.respawnAt {
			g.respawn(p)
			g.fireFromStart(p, "OnPlayerSpawn")
		}
	}
	if g.playerAwaitsTerrain(p) {
		return
	}
	p.Teleported = p.Surface() || p.Teleported
	p.Step(in)
	if in.Use && !p.held.Use {
		for _, t := range g.inReach(p) {
			if t.Behavior.Use(&t.Actor, &p.Player) {
				break
			}
		}
	}
	if in.Attack && g.now >= p.attackedAt+attackTicks {
		p.attackedAt = g.now
		for _, t := range g.inReach(p) {
			t.Behavior.Damage(&t.Actor, &p.Player, attackDamage)
		}
	}
	p.held = in
}

// Prompt names what a player's use key would do now, such as "Press", or is empty.
func (g *Game) Prompt(index int) string {
	if p := g.players[index]; p.Alive() {
		for _, t := range g.inReach(p) {
			if verb := t.Behavior.Prompt(&t.Actor); verb != "" {
				return verb
			}
		}
	}
	return ""
}

// inReach lists what is at arm's length before a player, and not behind a wall, nearest first.
func (g *Game) inReach(p *player) []*actor {
	arm := p.Box().Union(boxes.Moved(p.Box(), p.View().Mul(1.5*g.tuning.Width)))
	eye := p.Eye()
	way := func(t *actor) document.Vec3 { return boxes.Nearest(t.volume.Bounds(), eye).Sub(eye) }
	found := slices.DeleteFunc(slices.Clone(g.within(arm)), func(t *actor) bool {
		hit := g.space.Sweep(collide.Box{Min: eye, Max: eye}, way(t), collide.Solid)
		hidden := t.Look.Hidden && !t.traits.Has(behavior.Zone)
		return t.Disabled || hidden || hit.Body != t.volume && (1-hit.Fraction)*way(t).Len() > 1
	})
	slices.SortStableFunc(found, func(a, b *actor) int { return int(16 * (way(a).Len() - way(b).Len())) })
	return found
}

// handleContacts lets a player feel what it touches, on the whole way that it came in this tick.
func (g *Game) handleContacts(p *player) {
	p.touching, p.touched = p.touched[:0], p.touching
	var hazard bool
	if p.Alive() {
		way, steps := p.Before.Sub(p.Pos), 1
		if !p.Teleported {
			steps += int(way.Len() / min(g.tuning.Width, g.tuning.Height))
		}
		for i := steps - 1; i >= 0; i-- {
			box := boxes.Grown(boxes.Moved(p.Box(), way.Mul(float64(i)/float64(steps))), 4*collide.Skin)
			hazard = hazard || g.space.Contents(box, collide.Hazard) != 0
			for _, t := range g.within(box) {
				if !t.Disabled && !slices.Contains(p.touching, t) {
					p.touching = append(p.touching, t)
				}
			}
		}
	}
	for _, t := range p.touched {
		if !t.gone && !slices.Contains(p.touching, t) {
			t.Behavior.Touch(&t.Actor, &p.Player, behavior.Leave)
		}
	}
	for _, t := range p.touching {
		t.reached = true
		if !t.Disabled && !slices.Contains(p.touched, t) {
			t.Behavior.Touch(&t.Actor, &p.Player, behavior.Enter)
		}
		if !t.Disabled {
			t.Behavior.Touch(&t.Actor, &p.Player, behavior.Stay)
		}
	}
	if !p.Noclip {
		g.applyHazards(p, hazard)
	}
}

// applyHazards applies hazards, and the fall out of the level.
func (g *Game) applyHazards(p *player, hazard bool) {
	if hazard && g.now >= p.hazardAt {
		p.hazardAt = g.now + hazardTicks
		g.hurt(p, hazardDamage)
		if g.tuning.Controller == document.Platformer {
			p.Launch(g.tuning.JumpHeight / 3)
		}
	}
	p.landed = p.landed || p.OnGround
	if p.Alive() && !p.OnGround && !g.playerAwaitsTerrain(p) && g.space.Lost(p.Pos, p.startHeight, 4*g.tuning.Height) {
		if !p.landed && p.deaths == 0 && g.tuning.Controller == document.Platformer {
			g.warn(document.ID{}, "the player fell with nothing to land on; tiles block the way only once they are made solid")
		}
		g.die(p)
	}
}

func (g *Game) hurt(p *player, damage int64) {
	if p.god || !p.Alive() || damage <= 0 {
		return
	}
	p.Health, p.hurtAt = p.Health-damage, g.now
	if !p.Alive() {
		g.die(p)
	}
}

func (g *Game) die(p *player) {
	p.Health = 0
	p.respawnAt = g.now + respawnTicks
	p.deaths++
	p.trail.Deaths = append(p.trail.Deaths, g.space.Frame.ToWorld(p.Pos))
	g.pending.addEvent(Event{Kind: PlayerDied, Tick: g.now, Source: p.avatar.ID, Text: p.avatar.Name + " died"})
	g.fireFromStart(p, "OnPlayerDeath")
}

func (g *Game) fireFromStart(p *player, output string) {
	if p.start != nil {
		host{g}.Fire(&p.start.Actor, output, "", &p.Player)
	}
}
