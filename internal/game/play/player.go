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
	firstDeath                              document.Vec3

	dialogues dialogues
	camera    cameraState
}

// newPlayer adds a player, who is nowhere yet.
func (g *Game) newPlayer() *player {
	p := &player{Walker: move.Walker{World: g.playerSpace, Tuning: &g.here.tuning}}
	p.Player = behavior.Player{Body: p.Walker.Body(), Index: len(g.players)}
	g.players, g.playerStates = append(g.players, p), append(g.playerStates, &p.Player)
	return p
}

func (g *Game) join(index int) {
	p := g.newPlayer()
	p.start = g.here.findStart(index)
	p.attackedAt = -attackTicks
	p.hurtAt = -document.TicksPerSecond
	g.respawn(p)
	if index < len(g.options.Carried) {
		has := g.options.Carried[index]
		p.Health = min(max(has.Health, 1), behavior.MaxHealth)
		p.Coins = has.Coins
		p.Keys = slices.Clone(has.Keys)
		p.Abilities = has.Abilities.Bounded()
	}
}

// standAt stands a player where an actor is, facing as it does.
func (r *Room) standAt(p *player, to *behavior.Actor) {
	p.Yaw = to.Yaw
	p.Vel = p.Facing().Mul(document.Vec2{p.Vel[0], p.Vel[1]}.Len())
	r.putPlayer(p, to.Feet())
}

// putPlayer puts a player somewhere at once.
func (r *Room) putPlayer(p *player, feet document.Vec3) {
	p.Teleported = true
	if !p.Place(feet) {
		r.warn(document.ID{}, "the player is inside a solid, with no room nearby")
	}
}

func (r *Room) unstickPlayers() {
	for _, p := range r.occupants() {
		p.Unstick()
	}
}

func (g *Game) control(p *player, in Input) {
	if !p.Alive() {
		in = Input{}
		if g.now >= p.respawnAt {
			g.respawn(p)
			p.fireFromStart("OnPlayerSpawn")
		}
	}
	if p.awaitsTerrain(g.here) {
		return
	}
	p.Teleported = p.Surface() || p.Teleported
	if p.dialogues.isOpen() {
		p.Step(Input{})
		g.readDialogue(p, in)
		p.held = in
		return
	}
	p.Step(in)
	if in.Use && !p.held.Use {
		for _, t := range p.inReach(g.here) {
			if t.Behavior.Use(&t.Actor, &p.Player) {
				break
			}
		}
	}
	if in.Attack && g.now >= p.attackedAt+attackTicks {
		p.attackedAt = g.now
		for _, t := range p.inReach(g.here) {
			t.Behavior.Damage(&t.Actor, &p.Player, attackDamage)
		}
	}
	p.held = in
}

// Prompt names what a player's use key would do now, such as "Press", or is empty.
func (g *Game) Prompt(index int) string {
	if p := g.players[index]; p.Alive() && !p.dialogues.isOpen() {
		for _, t := range p.inReach(g.here) {
			if verb := t.Behavior.Prompt(&t.Actor); verb != "" {
				return verb
			}
		}
	}
	return ""
}

// inReach lists what is at arm's length before a player, and not behind a wall, nearest first.
func (p *player) inReach(r *Room) []*actor {
	arm := p.Box().Union(boxes.Moved(p.Box(), p.View().Mul(1.5*r.tuning.Width)))
	eye := p.Eye()
	way := func(t *actor) document.Vec3 { return boxes.Nearest(t.volume.Bounds(), eye).Sub(eye) }
	found := slices.DeleteFunc(slices.Clone(r.within(arm)), func(t *actor) bool {
		hit := r.space.Sweep(collide.Box{Min: eye, Max: eye}, way(t), collide.Solid)
		hidden := t.Look.Hidden && !t.traits.Has(behavior.Zone)
		return t.Disabled || hidden || hit.Body != t.volume && (1-hit.Fraction)*way(t).Len() > 1
	})
	slices.SortStableFunc(found, func(a, b *actor) int { return int(16 * (way(a).Len() - way(b).Len())) })
	return found
}

// handleContacts lets a player feel what it touches, on the whole way that it came in this tick.
func (r *Room) handleContacts(p *player) {
	p.touching, p.touched = p.touched[:0], p.touching
	var hazard bool
	if p.Alive() {
		way, steps := p.Before.Sub(p.Pos), 1
		if !p.Teleported {
			steps += int(way.Len() / min(r.tuning.Width, r.tuning.Height))
		}
		for i := steps - 1; i >= 0; i-- {
			box := boxes.Grown(boxes.Moved(p.Box(), way.Mul(float64(i)/float64(steps))), 4*collide.Skin)
			hazard = hazard || p.World.Contents(box, collide.Hazard) != 0
			for _, t := range r.within(box) {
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
		p.applyHazards(r, hazard)
	}
}

// applyHazards applies hazards, and the fall out of the level.
func (p *player) applyHazards(r *Room, hazard bool) {
	if hazard && r.game.now >= p.hazardAt {
		p.hazardAt = r.game.now + hazardTicks
		p.hurt(r, hazardDamage)
		if r.tuning.Controller == document.Platformer {
			p.Launch(r.tuning.JumpHeight / 3)
		}
	}
	p.landed = p.landed || p.OnGround
	if p.Alive() && !p.OnGround && !p.awaitsTerrain(r) && r.space.Lost(p.Pos, p.startHeight, 4*r.tuning.Height) {
		if !p.landed && p.deaths == 0 && r.tuning.Controller == document.Platformer {
			r.warn(document.ID{}, "the player fell with nothing to land on; tiles block the way only once they are made solid")
		}
		p.die(r)
	}
}

// hurt spares a player who is reading a dialogue, and so cannot dodge.
func (p *player) hurt(r *Room, damage int64) {
	if p.god || !p.Alive() || damage <= 0 || p.dialogues.isOpen() {
		return
	}
	p.Health, p.hurtAt = p.Health-damage, r.game.now
	if !p.Alive() {
		p.die(r)
	}
}

func (p *player) die(r *Room) {
	p.Health = 0
	p.respawnAt = r.game.now + respawnTicks
	at, trail, avatar := r.space.Frame.ToWorld(p.Pos), &r.trails[p.Index], r.avatars.id(p.Index)
	if p.deaths == 0 {
		p.firstDeath = at
	}
	p.deaths++
	trail.Deaths = append(trail.Deaths, at)
	r.addEvent(Event{Kind: PlayerDied, Tick: r.game.now, Source: avatar, Text: playerName(p.Index) + " died"})
	p.fireFromStart("OnPlayerDeath")
}

func (p *player) fireFromStart(output string) {
	if p.start != nil {
		p.start.Fire(output, &p.Player)
	}
}
