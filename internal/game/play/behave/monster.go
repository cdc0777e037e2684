package behave

import (
	"cmp"
	"math"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

// The ticks of a monster's senses and blows.
const (
	glanceTicks = 6   // between two looks for a player
	memoryTicks = 120 // for which it follows one that is out of sight
	swingTicks  = 50  // of a whole attack
	windupTicks = 18  // until the blow lands
	reelTicks   = 15  // for which a blow stops it
)

type monster struct {
	inert
	route
	health, full, damage     int64
	speed, sight             float64
	attackSprite, deadSprite document.Path

	walker             move.Walker
	prey               *Player
	lastSeen           int64
	swing, reel        int64 // ticks left
	asleep, dead, born bool
}

func (m *monster) Bind(b *Binder) {
	before := m.health
	b.whole("health", &m.health)
	if m.health != before {
		m.full = m.health
	}
	b.whole("damage", &m.damage)
	b.number("speed", &m.speed)
	b.number("sight", &m.sight)
	b.link("patrol", &m.first)
	b.file("attack_sprite", &m.attackSprite)
	b.file("dead_sprite", &m.deadSprite)
	doing := m.doing()
	b.state().text("doing", &doing)
}

func (m *monster) doing() string {
	switch {
	case m.dead:
		return "dead"
	case m.asleep:
		return "sleeping"
	case m.swing > 0:
		return "attacking"
	case m.prey != nil:
		return "chasing"
	}
	return "patrolling"
}

func (m *monster) Settle() {
	m.settle()
	m.walker.World = m.Host.Space()
	m.walker.Tuning = m.Host.Tuning()
	m.walker.Yaw = m.Yaw
	m.born = false // the next tick finds it room
	m.dress()
}

// Walker returns the walker of a living monster, and nil for any other thing.
// After moving it, call [Thing.Follow].
func (t *Thing) Walker() *move.Walker {
	if m, ok := t.Mind.(*monster); ok && !m.dead && m.born {
		return &m.walker
	}
	return nil
}

// Sight returns how far a living monster sees, and false for any other thing.
func (t *Thing) Sight() (float64, bool) {
	m, ok := t.Mind.(*monster)
	if !ok || m.dead {
		return 0, false
	}
	return cmp.Or(m.sight, 6*t.Host.Tuning().Height), true
}

// Follow brings t to where its walker is.
func (t *Thing) Follow(w *move.Walker) {
	if to := w.Pos.Sub(t.Sole); to != t.Pos || w.Yaw != t.Yaw {
		t.Yaw = w.Yaw
		t.Host.Move(t, to)
	}
}

func (m *monster) dress() {
	var image document.Path
	if m.dead {
		image = m.deadSprite
	} else if m.swing > 0 {
		image = m.attackSprite
	}
	var sprite document.Sprite
	if own := m.Entity.Sprite; image != "" {
		sprite = document.Sprite{Image: image, Size: own.Size, Anchor: own.Anchor}
		if own.IsZero() {
			sprite.Anchor = document.Vec2{0.5, 1}
		}
	}
	if sprite != m.Look.Sprite {
		m.Look.Sprite = sprite
		m.Host.Changed(m.Thing)
	}
}

func (m *monster) Tick() {
	if !m.born {
		m.born = true
		m.walker.Place(m.Feet())
	}
	if m.dead || m.Look.Hidden {
		return
	}
	m.walker.Surface()
	var velocity vec
	if !m.asleep {
		velocity = m.decide()
	}
	m.walker.Stroll(velocity)
	m.Follow(&m.walker)
	m.dress()
	if m.health <= 0 || m.Host.Space().Lost(m.walker.Pos, math.Inf(1), 4*m.Host.Tuning().Height) {
		m.die(nil)
	}
}

// decide looks, strikes, and returns the velocity at which to go.
func (m *monster) decide() vec {
	if m.Host.Now()%glanceTicks == 0 {
		m.glance()
	}
	speed := cmp.Or(max(m.speed, 0), m.Host.Tuning().Speed/2)
	switch {
	case m.reel > 0:
		m.reel--
	case m.swing > 0:
		m.swing--
		if m.swing == swingTicks-windupTicks && m.reaches(m.prey, 0.75) {
			m.Host.Hurt(m.prey, m.damage)
		}
	case m.reaches(m.prey, 0.4):
		m.swing = swingTicks
		m.walker.Face(m.prey.Pos.Sub(m.walker.Pos))
		m.fire("OnAttack", m.prey)
	case m.prey != nil:
		return m.approach(m.prey.Pos, speed)
	default:
		if stop := m.heading(m.Host); stop != nil {
			if m.level(stop.Pos).Len() > max(speed*move.Tick, m.Host.Tuning().Width/8) {
				return m.approach(stop.Pos, speed)
			}
			m.arrive(stop)
		}
	}
	return vec{}
}

// level returns the way to a point, along the ground.
func (m *monster) level(to vec) vec {
	way := to.Sub(m.walker.Pos)
	way[2] = 0
	if m.Host.Tuning().Controller == document.Platformer {
		way[1] = 0
	}
	return way
}

// approach returns the velocity towards a point, or none at the brink of a drop or a hazard.
func (m *monster) approach(to vec, speed float64) vec {
	t, velocity := m.Host.Tuning(), move.Limit(m.level(to).Mul(1/move.Tick), speed)
	if !m.walker.OnGround || velocity == (vec{}) {
		return velocity
	}
	ahead := collide.Moved(m.walker.Box(), velocity.Normalize().Mul(t.Width/2))
	if m.Host.Space().Contents(ahead, collide.Hazard) != 0 {
		return vec{}
	}
	ahead.Min[2] -= t.StepHeight + t.Width
	if m.Host.Space().Contents(ahead, collide.Solid|collide.OneWay) == 0 {
		return vec{}
	}
	return velocity
}

func (m *monster) reaches(p *Player, widths float64) bool {
	return p != nil && p.Alive() && collide.Meet(collide.Grown(m.walker.Box(), widths*m.Host.Tuning().Width), p.Box()) && m.inView(p)
}

func (m *monster) inView(p *Player) bool {
	eye := m.walker.Eye()
	return !m.Host.Space().Sweep(collide.Box{Min: eye, Max: eye}, p.Eye().Sub(eye), collide.Solid).Blocked()
}

func (m *monster) glance() {
	var seen *Player
	nearest, _ := m.Sight()
	for _, p := range m.Host.Players() {
		if d := p.Pos.Sub(m.walker.Pos).Len(); d <= nearest && p.Alive() && !p.Noclip && m.inView(p) {
			seen, nearest = p, d
		}
	}
	switch was := m.prey; {
	case seen != nil:
		m.prey, m.lastSeen = seen, m.Host.Now()
		if was == nil {
			m.fire("OnSeePlayer", seen)
		}
	case was != nil && (!was.Alive() || m.Host.Now()-m.lastSeen > memoryTicks):
		m.prey = nil
		m.fire("OnLostPlayer", was)
	}
}

// Touch lets a platformer's player stomp on it.
func (m *monster) Touch(p *Player, stage Contact) {
	const stomp = 50
	t := m.Host.Tuning()
	above := p.Before[2] >= m.Feet()[2]+math.Min(t.Height, m.Volume.Bounds().Size()[2])/2
	if t.Controller == document.Platformer && stage == Stay && p.Vel[2] < 0 && above && m.Strike(p, stomp) {
		p.Launch(t.JumpHeight / 2)
	}
}

func (m *monster) Strike(p *Player, damage int64) bool {
	if m.dead || m.Look.Hidden {
		return false
	}
	m.health = m.health - damage
	m.asleep = false
	m.swing = 0
	m.reel = reelTicks
	m.Host.Fire(m.Thing, "OnDamaged", strconv.FormatInt(damage, 10), p)
	if m.health <= 0 {
		m.die(p)
	}
	return true
}

func (m *monster) die(by *Player) {
	if !m.dead {
		m.dead = true
		m.health = 0
		m.prey = nil
		m.swing = 0
		m.dress()
		m.setHidden(m.deadSprite == "")
		m.fire("OnDeath", by)
	}
}

func (m *monster) Input(c Call) bool {
	switch c.Input {
	case "Wake", "Use":
		m.asleep = false
	case "Sleep":
		m.asleep = true
		m.prey = nil
		m.swing = 0
	case "SetHealth":
		c.parameter().whole("", &m.health)
		if m.health <= 0 {
			m.die(c.By)
		}
	case "Respawn":
		m.health = m.full
		m.dead = false
		m.prey = nil
		m.swing = 0
		m.goal = m.first
		m.walker.Vel = vec{}
		m.Host.Move(m.Thing, m.Home)
		m.setHidden(false)
		m.Settle()
		m.fire("OnRespawn", c.By)
	default:
		return false
	}
	return true
}
