package timeline

import (
	"fio-editor/document"
	"fio-editor/internal/game/play"
)

const (
	// horizon is how far a prediction looks.
	horizon = 10 * document.TicksPerSecond
	// overrun is how long the last keys stay held for a player who is in the air when they end.
	overrun = 3 * document.TicksPerSecond
	// minFlight is how many ticks in the air make a landing, so that a step down is none.
	minFlight = 8
)

// Forecast is all that a prediction needs. Any goroutine may use it.
type Forecast struct {
	from   *play.Snapshot
	log    inputLog
	drafts map[document.ID]document.ChangeSet
}

// Forecast returns the present tick with the inputs after it and the edits under way. It needs [Timeline.InPast].
func (t *Timeline) Forecast() Forecast {
	now := t.game.Tick()
	f := Forecast{from: t.game.Snapshot(), log: t.log.between(now, now+horizon), drafts: map[document.ID]document.ChangeSet{}}
	for _, e := range t.edits.rooms {
		if room := t.game.Room(e.place.ID); room != nil {
			f.drafts[e.place.ID] = e.draft.from(room.Level())
		}
	}
	return f
}

// Path is where a player would go, in the coordinates of the room that it starts in.
type Path struct {
	// Points has its feet at each tick that it lives.
	Points  []Point
	Outcome play.Outcome
}

// Point is one tick of a [Path].
type Point struct {
	Pos document.Vec3
	// Cut is set if it has not come from the point before, as after a teleport.
	Cut bool
	// Flying is set unless it stands, climbs or swims. Landed is set at the end of a jump or a fall.
	Flying, Landed bool
}

// Predictor plays forecasts in a game of its own. The zero Predictor is ready, for one goroutine at a time.
type Predictor struct{ game *play.Game }

// Predict returns the path of each player, up to its first death or until it leaves for a level that lies elsewhere.
func (p *Predictor) Predict(f Forecast) []Path {
	g := p.load(f)
	home := g.Here()
	tracers := make([]tracer, g.Players())
	for i := range tracers {
		tracers[i] = tracer{deaths: g.Player(i).Deaths}
	}
	for {
		goesOn := false
		for i := range tracers {
			tr := &tracers[i]
			tr.follow(g, i, home)
			goesOn = goesOn || !tr.ended && (g.Tick() < f.log.end || tr.flight > 0 && g.Tick() < f.log.end+overrun)
		}
		if !goesOn {
			break
		}
		f.log.run(g)
		g.Changes()
	}
	paths := make([]Path, len(tracers))
	for i, tr := range tracers {
		paths[i] = tr.Path
	}
	return paths
}

func (p *Predictor) load(f Forecast) *play.Game {
	if p.game == nil {
		p.game = f.from.Game()
	} else {
		p.game.Load(f.from)
	}
	for _, room := range p.game.Rooms() {
		if changes := f.drafts[room.Place().ID]; !changes.Empty() {
			level := room.Level().Snapshot()
			level.Apply(changes)
			room.Apply(level, changes)
		}
	}
	return p.game
}

// tracer makes the path of one player.
type tracer struct {
	Path
	deaths int
	// flight is for how many ticks it has been in the air.
	flight int
	ended  bool
}

func (tr *tracer) follow(g *play.Game, index int, home *play.Room) {
	p, here := g.Player(index), g.Here()
	elsewhere := here != home && (play.IsLone(here.Place()) || play.IsLone(home.Place()) || here.Place().Depth != home.Place().Depth)
	if tr.ended || elsewhere {
		tr.ended = true
		return
	}
	died := p.Deaths > tr.deaths
	if p.Health > 0 || died {
		tr.add(p, p.Pos.Sub(home.Shift()), g.Tuning())
	}
	switch {
	case died:
		tr.Outcome, tr.ended = play.Dies, true
	case p.Finished:
		tr.Outcome, tr.ended = play.Finishes, true
	}
}

func (tr *tracer) add(p play.Player, at document.Vec3, tuning document.Play) {
	point := Point{Pos: at, Cut: true, Flying: !p.OnGround && !p.Climbing && !p.Swimming && !p.Noclip}
	if n := len(tr.Points); n > 0 {
		point.Cut = at.Sub(tr.Points[n-1].Pos).Len() > 2*max(tuning.Width, tuning.Height)
	}
	point.Landed = p.OnGround && tr.flight >= minFlight
	if point.Flying {
		tr.flight++
	} else {
		tr.flight = 0
	}
	tr.Points = append(tr.Points, point)
}
