package classes

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
)

func monsterDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "monster",
		Description: "An enemy that patrols, and chases a player whom it sees. It finds its way round what it cannot cross.",
		Color:       0xff6b6b,
		Art:         "monster",
		Fields: slices.Concat([]document.FieldDef{
			behavior.IntField("health", "Damage that it takes to kill; the player deals 50", 100, 1, 100000),
			behavior.IntField("damage", "Damage of one attack", 10, 0, 100000),
			behavior.FloatField("speed", "Units a second; 0 for half the player's", 0, 0, maxSpeed),
			behavior.FloatField("sight", "How far it sees, in units; 0 for six times the player's height", 0, 0, maxDistance),
			behavior.LinkField("patrol", "First path node of its patrol"),
		}, characterLooks("Its picture once dead; without one it vanishes"), []document.FieldDef{modelField(), resetField()}),
		Inputs:  []string{"Wake", "Sleep", "SetHealth", "Respawn", "Use"},
		Outputs: []string{"OnSeePlayer", "OnLostPlayer", "OnAttack", "OnDamaged", "OnDeath", "OnRespawn"},
		Traits:  behavior.Character | behavior.ChangesSprite | behavior.Parks | behavior.Gameplay,
		New:     func() behavior.Behavior { return &monster{} },
	}
}

// The ticks of a monster's senses and attacks.
const (
	lookTicks   = 6   // between two looks for a player
	memoryTicks = 120 // for which it follows one that is out of sight
	detourTicks = 600 // the same, if it has had to take a detour
	attackTicks = 50  // of a whole attack
	windupTicks = 18  // until the attack lands
	stunTicks   = 15  // for which damage stops it
)

type monster struct {
	behavior.Base
	route
	health, full, damage int64
	speed, sight         float64
	deadSprite           document.Path

	chasing, asleep bool
	targetIndex     int64 // of the player whom it chases
	lastSeen        int64
	detoured        bool  // since it has last seen that player
	attack, stun    int64 // ticks left
	thrown          bool  // out of a portal, until it lands
}

// target returns the player whom it chases, or nil if there is none in its room.
func (m *monster) target(a *behavior.Actor) *behavior.Player {
	for _, p := range a.Host.Players() {
		if m.chasing && int64(p.Index) == m.targetIndex {
			return p
		}
	}
	return nil
}

func (m *monster) Bind(a *behavior.Actor, b *behavior.Binder) {
	before := m.health
	b.Int("health", &m.health)
	if m.health != before {
		m.full = m.health
	}
	b.Int("damage", &m.damage)
	b.Float("speed", &m.speed)
	b.Float("sight", &m.sight)
	b.Link("patrol", &m.first)
	if b.Hashing { // recorded hashes count this field, though not its value
		b.File("attack_sprite", new(document.Path))
	}
	b.File("dead_sprite", &m.deadSprite)
	doing := m.doing(a)
	b.State().Text("doing", &doing)
	m.bindPrivate(b.Private())
}

func (m *monster) bindPrivate(b *behavior.Binder) {
	m.bindProgress(b)
	b.Int("full", &m.full)
	b.Bool("chasing", &m.chasing)
	b.Bool("asleep", &m.asleep)
	b.Int("target", &m.targetIndex)
	b.Int("last_seen", &m.lastSeen)
	b.Bool("detoured", &m.detoured)
	b.Int("attack", &m.attack)
	b.Int("stun", &m.stun)
	b.Bool("thrown", &m.thrown)
}

func (m *monster) doing(a *behavior.Actor) string {
	switch {
	case a.Dead:
		return "dead"
	case m.asleep:
		return "sleeping"
	case m.attack > 0:
		return "attacking"
	case m.chasing:
		return "chasing"
	}
	return "patrolling"
}

func (m *monster) Refresh(a *behavior.Actor) {
	m.restartIfChanged()
	a.Sight = cmp.Or(m.sight, monsterSight(a.Host.Tuning()))
	a.Body.Yaw = a.Yaw
	a.Placed = false // the next tick finds it room
	m.chooseLook(a)
}

func (m *monster) chooseLook(a *behavior.Actor) {
	tuning := a.Host.Tuning()
	switch {
	case a.Dead:
		a.SetLook(behavior.DeathLook)
	case m.attack > 0:
		a.SetLook(behavior.AttackLook)
	default:
		a.SetLook(a.Body.MovingLook(tuning))
	}
	a.SetMirrored(a.Body.FacesLeft(tuning.Controller, a.Look.Mirrored))
}

func (m *monster) Tick(a *behavior.Actor) {
	if !a.Placed {
		a.Placed = true
		a.Body.Place(a.Feet())
	}
	if a.Dead || a.Look.Hidden {
		return
	}
	a.Body.Surface()
	var velocity document.Vec3
	if !m.asleep {
		velocity = m.decide(a)
	}
	m.thrown = m.thrown && !a.Body.OnGround
	if m.thrown {
		velocity = a.Body.Vel
	}
	a.Body.Walk(velocity)
	a.FollowBody()
	m.chooseLook(a)
	if m.health <= 0 || a.Host.OutOfWorld(a.Body.Pos) {
		m.die(a, nil)
	}
}

// decide looks, attacks, and returns the velocity at which to go.
func (m *monster) decide(a *behavior.Actor) document.Vec3 {
	if a.Host.Now()%lookTicks == 0 {
		m.lookForPlayers(a)
	}
	target := m.target(a)
	speed := cmp.Or(max(m.speed, 0), monsterSpeed(a.Host.Tuning()))
	switch {
	case m.stun > 0:
		m.stun--
	case m.attack > 0:
		m.attack--
		if m.attack == attackTicks-windupTicks && m.reaches(a, target, 0.75) {
			a.Host.Hurt(target, m.damage)
		}
	case m.reaches(a, target, 0.4):
		m.attack = attackTicks
		a.Body.Face(target.Body.Pos.Sub(a.Body.Pos))
		a.Fire("OnAttack", target)
	case target != nil:
		next, detour := a.Host.Steer(a, target.Body.Pos)
		m.detoured = m.detoured || detour
		return m.approach(a, next, speed, detour)
	default:
		if stop := m.heading(a.Host); stop != nil {
			next, detour := a.Host.Steer(a, stop.Pos)
			if detour || m.groundWay(a, stop.Pos).Len() > max(speed*behavior.TickSeconds, a.Host.Tuning().Width/8) {
				return m.approach(a, next, speed, detour)
			}
			m.arrive(stop)
		}
	}
	return document.Vec3{}
}

// groundWay returns the way to a point, along the ground.
func (m *monster) groundWay(a *behavior.Actor, to document.Vec3) document.Vec3 {
	way := to.Sub(a.Body.Pos)
	way[2] = 0
	if a.Host.Tuning().Controller == document.Platformer {
		way[1] = 0
	}
	return way
}

// approach returns the velocity towards a point, or none at the brink of a drop or a hazard.
// It does not look past the corner of a detour, since it turns there.
func (m *monster) approach(a *behavior.Actor, to document.Vec3, speed float64, corner bool) document.Vec3 {
	t, way := a.Host.Tuning(), m.groundWay(a, to)
	velocity := behavior.Limit(way.Mul(1/behavior.TickSeconds), speed)
	if !a.Body.OnGround || velocity == (document.Vec3{}) {
		return velocity
	}
	look := t.Width / 2
	if corner {
		look = min(look, way.Len())
	}
	ahead := boxes.Moved(a.Body.Box(), velocity.Normalize().Mul(look))
	if a.Host.InHazard(ahead) {
		return document.Vec3{}
	}
	ahead.Min[2] -= t.StepHeight + t.Width
	if !a.Host.InFloor(ahead) {
		return document.Vec3{}
	}
	return velocity
}

// reaches reports whether a player is in sight, and within so many widths of a body.
func (m *monster) reaches(a *behavior.Actor, p *behavior.Player, widths float64) bool {
	reach := boxes.Grown(a.Body.Box(), widths*a.Host.Tuning().Width)
	return p != nil && p.Alive() && boxes.Meet(reach, p.Body.Box()) && m.sees(a, p)
}

func (m *monster) sees(a *behavior.Actor, p *behavior.Player) bool {
	return a.Host.LineOfSight(a.Body.Eye(), p.Body.Eye())
}

func (m *monster) lookForPlayers(a *behavior.Actor) {
	var seen *behavior.Player
	nearest := a.Sight
	for _, p := range a.Host.Players() {
		if d := p.Body.Pos.Sub(a.Body.Pos).Len(); d <= nearest && p.Alive() && !p.Body.Noclip && m.sees(a, p) {
			seen, nearest = p, d
		}
	}
	switch was := m.target(a); {
	case seen != nil:
		m.chasing, m.targetIndex = true, int64(seen.Index)
		m.lastSeen, m.detoured = a.Host.Now(), false
		if was == nil {
			a.Fire("OnSeePlayer", seen)
		}
	case was != nil && (!was.Alive() || a.Host.Now()-m.lastSeen > m.memory()):
		m.chasing = false
		a.Fire("OnLostPlayer", was)
	}
}

// memory returns for how many ticks it follows a player who is out of sight.
func (m *monster) memory() int64 {
	if m.detoured {
		return detourTicks
	}
	return memoryTicks
}

// Touch lets a platformer's player stomp on it.
func (m *monster) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	const stomp = 50
	t := a.Host.Tuning()
	above := p.Before[2] >= a.Feet()[2]+math.Min(t.Height, a.Host.Bounds(a).Size()[2])/2
	if t.Controller == document.Platformer && stage == behavior.Stay && p.Body.Vel[2] < 0 && above && m.Damage(a, p, stomp) {
		p.Body.Launch(t.JumpHeight / 2)
	}
}

func (m *monster) Damage(a *behavior.Actor, p *behavior.Player, damage int64) bool {
	if a.Dead || a.Look.Hidden {
		return false
	}
	m.health -= damage
	m.asleep = false
	m.attack = 0
	m.stun = stunTicks
	a.Host.Fire(a, "OnDamaged", strconv.FormatInt(damage, 10), p)
	if m.health <= 0 {
		m.die(a, p)
	}
	return true
}

func (m *monster) die(a *behavior.Actor, by *behavior.Player) {
	if !a.Dead {
		a.Dead = true
		m.health = 0
		m.chasing = false
		m.attack = 0
		m.chooseLook(a)
		a.SetHidden(m.deadSprite == "")
		a.Fire("OnDeath", by)
	}
}

func (m *monster) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Wake", "Use":
		m.asleep = false
	case "Sleep":
		m.asleep = true
		m.chasing = false
		m.attack = 0
	case "SetHealth":
		Parameter(c).Int("", &m.health)
		if m.health <= 0 {
			m.die(a, c.By)
		}
	case "Respawn":
		m.health = m.full
		a.Dead = false
		m.chasing = false
		m.attack = 0
		m.goal = m.first
		a.Body.Vel = document.Vec3{}
		a.Host.Move(a, a.Home)
		a.SetHidden(false)
		m.Refresh(a)
		a.Fire("OnRespawn", c.By)
	default:
		return false
	}
	return true
}
