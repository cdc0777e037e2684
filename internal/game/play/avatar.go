package play

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
)

// avatar is the entity that shows a player in one room.
type avatar struct {
	*document.Entity
	// start is the actor whose likeness it is, and which it hides. It may be nil.
	start *actor
	// borrowed has the tileset of its sprite, if that comes from another room.
	borrowed *document.Sheet
	// look is what it last showed.
	look Look
}

// avatars shows the players in one room.
type avatars struct {
	room *Room
	list []avatar // by player
}

func playerName(index int) string { return fmt.Sprint("Player ", index+1) }

func (v *avatars) id(index int) document.ID {
	return v.room.level.Settings().ID.Derive("avatar of " + playerName(index))
}

// spawn makes the players' avatars. Each looks like its start in this room, or else like that in the game's start room.
func (v *avatars) spawn() {
	r := v.room
	for _, p := range r.game.players {
		a := avatar{Entity: &document.Entity{Class: classes.PlayerStart}, start: p.start}
		a.ID = v.id(p.Index)
		a.Name = playerName(p.Index)
		if a.start == nil || a.start.room != r {
			a.start = r.findStart(p.Index)
		}
		for _, l := range r.level.Layers() {
			if l.Kind == document.ObjectLayer {
				a.Parent = l.ID
			}
		}
		if a.start != nil {
			a.Parent = a.start.Entity.Parent
		}
		if hidesPlayer(r.level, a.Parent) {
			a.Parent = document.ID{} // it is drawn over all layers
		}
		a.Order = r.level.NextOrder(a.Parent)
		a.Sprite = likeness(a.start)
		a.Fields = lookFields(a.start)
		if a.Sprite.IsZero() {
			v.borrowLook(&a, p.Index)
		}
		a.Sprite.Anchor = document.Vec2{0.5, 1}
		v.list = append(v.list, a)
		r.pending.Spawned = append(r.pending.Spawned, a.Entity)
	}
}

// hidesPlayer reports whether a player could not be seen, or not everywhere, among the children of a layer or a group.
// That is so in a world that was joined into one level, where the folders of later rooms cover those of earlier ones.
func hidesPlayer(level *document.Level, parent document.ID) bool {
	layer := level.LayerOf(parent)
	if layer == nil {
		return false
	}
	if place := level.Placement(layer); level.Hidden(parent) || place.Tint[3] == 0 || place.Parallax != (document.Vec2{1, 1}) {
		return true
	}
	room := level.Layer(layer.Parent)
	return room != nil && slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool {
		return l.Kind == document.FolderLayer && l.Parent == room.Parent && l.Order > room.Order && l.Origin != room.Origin
	})
}

// likeness returns the sprite of a start, which may be nil. It is zero unless the start has more than an icon.
func likeness(start *actor) document.Sprite {
	if start == nil {
		return document.Sprite{}
	}
	level := start.room.level
	if class := level.Class(start.Entity.Class); start.Entity.Sprite.IsZero() && (class == nil || class.Marker) {
		return document.Sprite{}
	}
	return level.SpriteOf(start.Entity)
}

// borrowLook gives an avatar the look of the start room's start, or failing that the built-in one.
func (v *avatars) borrowLook(a *avatar, index int) {
	r := v.room
	var set *document.Tileset
	if home := r.game.startRoom(); home != nil {
		a.Sprite = likeness(home.findStart(index))
		a.Fields = slices.Concat(a.Fields, lookFields(home.findStart(index)))
		set = home.level.Tileset(a.Sprite.Tile.Sheet())
	}
	if a.Sprite.IsZero() {
		a.Sprite = look.ScaleFor(r.level.Settings(), r.tuning.Controller).Player()
	}
	if set == nil {
		return
	}
	sheet := &document.Sheet{Node: document.Node{ID: a.ID.Derive("sheet")}, Tileset: set}
	sheet.Key = r.level.FreeSheetKey(sheet.ID)
	a.Sprite.Tile = a.Sprite.Tile.WithTile(sheet.Key, a.Sprite.Tile.Tile())
	a.borrowed = sheet
	r.pending.Sheets = append(r.pending.Sheets, sheet)
}

// pose shows a player in its own room. In 2D it also shows in the neighbours, since each is drawn only within its edges.
func (v *avatars) pose(p *player) Pose {
	r := v.room
	g, a, shift := r.game, &v.list[p.Index], r.Shift()
	blink := g.now-p.hurtAt < hazardTicks && g.now/4%2 == 0
	seen := r == g.here || r.tuning.Controller != document.FirstPerson && slices.Contains(g.live, r)
	feet := p.shown.feet.Sub(shift)
	pose := Pose{ID: a.ID, Pos: feet, Before: p.shownBefore.feet.Sub(shift), Offset: feet.Sub(a.Pos), Yaw: p.Yaw}
	if seen {
		a.chooseLook(p, g.now)
		pose.Look = a.look
	}
	pose.Hidden = !p.Alive() || blink || !seen
	pose.Blinking = p.Alive() && blink && seen
	pose.Sprite = v.sprite(p)
	return pose
}

// sprite returns the player's own. While that walks, a tile of class
// "walk" in the same row of the sheet takes the place of the standing one.
func (v *avatars) sprite(p *player) document.Sprite {
	r := v.room
	a := v.list[p.Index]
	s, set := a.Sprite, r.level.Tileset(a.Sprite.Tile.Sheet())
	if a.borrowed != nil {
		set = a.borrowed.Tileset
	}
	if set == nil {
		return s
	}
	if (document.Vec2{p.Vel[0], p.Vel[1]}).Len() > r.tuning.Speed/8 || p.Climbing && p.Vel[2] != 0 {
		row := s.Tile.Tile().Place().Y
		if i := slices.IndexFunc(set.Tiles, func(t document.Tile) bool { return t.Class == "walk" && t.ID.Place().Y == row }); i >= 0 {
			s.Tile = s.Tile.WithTile(s.Tile.Sheet(), set.Tiles[i].ID)
		}
	}
	return s
}
