package play

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// startRank is the rank of an actor while it can serve as a start.
func (g *Game) startRank(t *actor) classes.StartRank {
	if t.gone || t.Disabled {
		return classes.NotAStart
	}
	return classes.ReadOwn(g.level, t.Entity).StartRank()
}

// findStart returns the start of a player: each has its own while there are enough.
func (g *Game) findStart(index int) *actor {
	var best []*actor
	var bestRank classes.StartRank
	for _, t := range g.actors {
		switch rank := g.startRank(t); {
		case rank == classes.NotAStart:
		case best == nil || rank < bestRank:
			best, bestRank = []*actor{t}, rank
		case rank == bestRank:
			best = append(best, t)
		}
	}
	if best == nil {
		return nil
	}
	return best[index%len(best)]
}

// respawn brings a player to its start, in full health. Enabling one start and
// disabling the others makes a checkpoint.
func (g *Game) respawn(p *player) {
	if p.start == nil || p.start.gone || p.start.Disabled {
		p.start = g.findStart(p.Index)
	}
	var feet document.Vec3
	p.Health = behavior.MaxHealth
	p.Vel = document.Vec3{}
	p.Pitch = 0
	p.Crouched = false
	switch s := g.options.Start; {
	case s != nil:
		feet, p.Yaw = g.space.Locate(s.Pos), s.Yaw
		if g.tuning.Controller == document.FirstPerson {
			p.Pitch = s.Pitch
			if s.Eye {
				feet = feet.Sub(p.Eye().Sub(p.Pos))
			}
		}
	case p.start != nil:
		feet, p.Yaw = p.start.Feet(), p.start.Yaw
	default:
		feet = g.middle()
		if p.deaths == 0 && p.Index == 0 {
			g.warn(document.ID{}, "the level has no player start; play starts in its middle")
		}
	}
	g.place(p, feet)
	p.startHeight = p.Pos[2]
}

// middle returns a spot over the middle of the level.
func (g *Game) middle() document.Vec3 {
	bounds := document.EmptyBox()
	for _, body := range g.scenery {
		bounds = bounds.Union(body.Bounds())
	}
	if !bounds.Empty() {
		return bounds.Center()
	}
	for _, l := range g.level.Layers() {
		if used := g.level.UsedBounds(l.ID); !used.Empty() {
			lo, hi := l.Grid.Extent(used)
			return g.space.Locate(g.level.Placement(l).ToWorld(lo.Add(hi).Mul(0.5)))
		}
	}
	return document.Vec3{}
}

// makeAvatar spawns the entity that shows a player, in the likeness of its start, which it hides.
func (g *Game) makeAvatar(p *player) {
	name := fmt.Sprint("Player ", p.Index+1)
	p.avatar = &document.Entity{
		Node: document.Node{ID: g.level.Settings().ID.Derive("avatar of " + name), Name: name}, Class: classes.PlayerStart,
	}
	p.avatar.Sprite = document.Sprite{
		Image: document.BuiltinPrefix + "icons/player_start.png", Size: document.Vec2{g.tuning.Height, g.tuning.Height},
	}
	for _, l := range g.level.Layers() {
		if l.Kind == document.ObjectLayer {
			p.avatar.Parent, p.avatar.Order = l.ID, g.level.NextOrder(l.ID)
		}
	}
	if t := p.start; t != nil {
		p.avatar.Parent, p.avatar.Order = t.Entity.Parent, g.level.NextOrder(t.Entity.Parent)
		if class := g.level.Class(t.Entity.Class); !t.Entity.Sprite.IsZero() || class != nil && !class.Marker && !class.Sprite.IsZero() {
			p.avatar.Sprite = g.level.SpriteOf(t.Entity)
		}
	}
	p.avatar.Sprite.Anchor = document.Vec2{0.5, 1}
	g.pending.Spawned = append(g.pending.Spawned, p.avatar)
}

// avatarSprite faces the way that the player does. While that walks, a tile of
// class "walk" in the same row of the sheet takes the place of the standing one.
func (g *Game) avatarSprite(p *player) document.Sprite {
	s := p.avatar.Sprite
	set := g.level.Tileset(s.Tile.Sheet())
	if set == nil {
		return s
	}
	if (document.Vec2{p.Vel[0], p.Vel[1]}).Len() > g.tuning.Speed/8 || p.Climbing && p.Vel[2] != 0 {
		row := s.Tile.Tile().Place().Y
		if i := slices.IndexFunc(set.Tiles, func(t document.Tile) bool { return t.Class == "walk" && t.ID.Place().Y == row }); i >= 0 {
			s.Tile = s.Tile.WithTile(s.Tile.Sheet(), set.Tiles[i].ID)
		}
	}
	if p.Facing()[0] < -0.01 {
		s.Tile = s.Tile.WithOrient(s.Tile.Orient() ^ document.FlipX)
	}
	return s
}
