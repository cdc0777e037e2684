package play

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/world"
)

// journey is a move of all players, which waits for the end of the tick.
type journey struct {
	to *Room
	// arrival is nil for the room's start.
	arrival *actor
}

// goesOn reports whether a level changer leads on within this game. Any other ends it.
func (g *Game) goesOn(file document.Path, arrival behavior.Link) bool {
	named := arrival != behavior.Link{} && !g.options.Version1Rules
	return g.library.Read != nil && (named || file != "" && g.library.World != nil)
}

// placeOf returns the room of a level's file, or the room of the world that has the arrival if that one lacks it.
func (r *Room) placeOf(file document.Path, arrival behavior.Link) world.Room {
	library := &r.game.library
	file = r.place.File.Dir().Resolve(string(file))
	if library.World == nil {
		return LoneRoom(file)
	}
	i := slices.IndexFunc(library.World.Rooms, func(room world.Room) bool { return room.File == file })
	if i < 0 {
		return LoneRoom(file)
	}
	if !arrival.ID.IsZero() && !library.links.at(i).entities[arrival.ID] {
		if room, ok := library.roomWith(arrival.ID); ok {
			return room
		}
	}
	return library.World.Rooms[i]
}

// exits lists the rooms whose files the room's level changers lead to.
func (r *Room) exits() (places []world.Room) {
	for _, t := range r.actors {
		if !t.traits.Has(behavior.Exit) {
			continue
		}
		reader := classes.ReadOwn(r.level, t.Entity)
		id, name := reader.Target(classes.ArrivalField)
		if file := reader.File("level"); file != "" && r.game.goesOn(file, behavior.Link{ID: id, Name: name}) {
			places = append(places, r.placeOf(file, behavior.Link{}))
		}
	}
	return places
}

func (h host) ChangeLevel(file document.Path, arrival behavior.Link) {
	r, g := h.Room, h.game
	switch {
	case g.finished || g.journey != nil:
	case g.goesOn(file, arrival):
		g.needsVersion2 = true
		g.journey = r.planJourney(file, arrival)
	default:
		g.finished, g.nextLevel = true, file
		r.addEvent(Event{Kind: LevelEnded, Tick: g.now, Level: file, Text: "Finished; next: " + cmp.Or(string(file), "the end")})
	}
}

// planJourney returns nil, and tells the players, if there is nowhere to go.
func (r *Room) planJourney(file document.Path, arrival behavior.Link) *journey {
	var to *Room
	if file == "" {
		to = r.roomOf(arrival)
	} else {
		place := r.placeOf(file, arrival)
		to = r.game.openRoom(place)
		if to == nil {
			r.game.sayToAll(fmt.Sprintf("The room %q is missing", place.Name))
			return nil
		}
	}
	switch found := to.find(arrival); {
	case found != nil:
		return &journey{to: to, arrival: actorOf(found)}
	case file == "":
		r.warn(document.ID{}, "no room has the arrival of a level changer, which names no level")
		r.game.sayToAll("This way leads nowhere")
		return nil
	case arrival != behavior.Link{}:
		r.warn(document.ID{}, fmt.Sprintf("%s lacks the arrival of a level changer, so the players come in at its start", to.place.Name))
	}
	return &journey{to: to}
}

func (g *Game) sayToAll(words string) {
	for _, p := range g.players {
		p.Say(g.now, words)
	}
}

func (g *Game) makeJourney() {
	j := g.journey
	if j != nil && !g.finished {
		g.moveAll(j.to, func(p *player) {
			p.ArrivalTick = g.now + 1
			if j.arrival != nil {
				j.to.standAt(p, &j.arrival.Actor)
			} else {
				p.Vel = document.Vec3{}
				j.to.putAtStart(p)
			}
		})
	}
	g.journey = nil
}

// moveTo brings the players into a room. The function put places one of them there, and a partner is brought along.
func (g *Game) moveTo(to *Room, leader *player, put func()) {
	moved := to != g.here
	g.enter(to)
	put()
	leader.startHeight = leader.Pos[2]
	if !moved {
		return
	}
	for _, p := range g.players {
		if p != leader {
			p.Vel = leader.Vel
			to.putPlayer(p, leader.Pos)
			p.startHeight = leader.startHeight
		}
	}
	g.parkAround()
}

// moveAll is moveTo with a place for each player.
func (g *Game) moveAll(to *Room, put func(*player)) {
	moved := to != g.here
	g.enter(to)
	for _, p := range g.players {
		put(p)
		if moved {
			p.startHeight = p.Pos[2]
		}
	}
	if moved {
		g.parkAround()
	}
}

func (g *Game) parkAround() {
	for _, r := range g.live {
		r.parkNow()
	}
}

// enter makes a room the players' own, unless it is. The caller then gives them their places in it.
func (g *Game) enter(to *Room) {
	if to == g.here {
		return
	}
	for _, p := range g.players {
		for _, t := range p.touching {
			if !t.gone {
				t.Behavior.Touch(&t.Actor, &p.Player, behavior.Leave)
			}
		}
		p.touching = p.touching[:0]
		p.camera = cameraState{}
	}
	from := g.here
	g.here = to
	g.findNeighbors()
	for _, p := range g.players {
		if to.space.Frame != from.space.Frame {
			p.Vel = document.Vec3{}
			p.Pitch = 0
			p.Crouched = false
		}
	}
	to.addEvent(Event{Kind: RoomEntered, Tick: g.now, Text: "Entered " + to.place.Name})
}
