package solve

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// tier says how new a node is, and so how soon it is expanded.
type tier uint8

const (
	// unseenTier is a place where the player has never stood, and placeTier one where it has not in this stage.
	unseenTier tier = iota
	placeTier
	// phaseTier is a known place at which something has changed.
	phaseTier
	// airTier is a place in the air.
	airTier
	// lastTier has finer places and speeds, and all that a later stage has done already.
	lastTier
	tiers
)

// newness is what a key is worth.
type newness uint8

const (
	known newness = iota
	// outdone is a key that a later stage has had, or this one with less health.
	outdone
	fresh
)

// visit is a key that has been met.
type visit struct {
	stage  *stage
	health int16
}

const (
	// muchHealth is how much more makes a known place as good as new.
	muchHealth = 25
	// airCells is the side of a place in the air.
	airCells = 2
	// maxSituations keeps a counter that never stops from holding up a stage.
	maxSituations = 64
)

// novelty remembers what the search has met.
type novelty struct{ visits map[digest][]visit }

// meet notes that a node has a key. A known key is as good as new for a node with so much more health.
func (v *novelty) meet(key digest, n *node, margin int16) newness {
	visits, result := v.visits[key], fresh
	for _, other := range visits {
		if other.stage == n.stage && other.health >= n.health {
			return known
		}
		if other.health+margin > n.health && other.stage.includes(n.stage) {
			result = outdone
		}
	}
	v.visits[key] = append(visits, visit{n.stage, n.health})
	return result
}

// isOutdone reports whether a later stage has met a node's key since the node did.
func (v *novelty) isOutdone(key digest, n *node) bool {
	for _, other := range v.visits[key] {
		if other.stage != n.stage && other.health+muchHealth > n.health && other.stage.includes(n.stage) {
			return true
		}
	}
	return false
}

// verdict is the best tier that a node has earned, and the key that earned it. The tier is tiers if there is none.
type verdict struct {
	tier tier
	key  digest
	// newPlace is set if its place is new to its stage, even if a later stage has been there.
	newPlace bool
}

func (v *novelty) judge(n *node) verdict {
	best := verdict{tier: tiers}
	try := func(t tier, key digest) newness {
		key = key.number(int64(t))
		margin := int16(behavior.MaxHealth)
		if t == placeTier {
			margin = muchHealth
		}
		result := v.meet(key, n, margin)
		if result == outdone {
			t = lastTier
		}
		if result != known && t < best.tier {
			best.tier, best.key = t, key
		}
		return result
	}
	if n.footing == inAir && !n.choosing {
		coarse := n.room.cell(n.pos, airCells*n.cell).and(n.motion)
		if n.controller == document.FirstPerson && n.foothold != 0 { // in three dimensions the air is too large to go through early
			try(lastTier, coarse)
		} else {
			try(airTier, coarse.and(n.phase))
			try(lastTier, n.place.and(n.motion))
		}
		return best
	}
	place := n.place.flag(n.usable)
	unseen := len(v.visits[place.number(int64(placeTier))]) == 0
	best.newPlace = try(placeTier, place) != known
	if unseen {
		best.tier = unseenTier
	}
	try(phaseTier, place.and(n.phase))
	if !n.stage.situations[n.situation] && len(n.stage.situations) < maxSituations {
		n.stage.situations[n.situation] = true
		try(phaseTier, n.situation)
	}
	if n.controller == document.Platformer {
		try(lastTier, place.and(n.motion))
	}
	try(lastTier, n.room.cell(n.pos, n.cell/2))
	try(lastTier, place.and(n.situation))
	return best
}

// waitCells is the side of an area in which one wait for a platform is enough at first.
const waitCells = 4

// judgeWait returns the verdict on waiting for a platform at a node.
func (v *novelty) judgeWait(n *node) verdict {
	key := n.room.cell(n.pos, waitCells*n.cell).text("wait")
	if v.meet(key, n, behavior.MaxHealth) == fresh {
		return verdict{tier: airTier, key: key}
	}
	return verdict{tier: lastTier}
}
