package play

import (
	"slices"

	"github.com/google/uuid"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/nav"
	"fio-editor/internal/game/play/wire"
)

// State is all that a game has beyond its levels, as plain data that the game
// will not change. Its JSON is that of a saved game, so its keys never change.
type State struct {
	Tick    int64         `json:"tick"`
	Players []playerState `json:"players"`
	// Rooms are in the order in which they were started, and Here is the index of the players' own.
	Rooms      []roomState `json:"rooms"`
	Here       int         `json:"here"`
	Checkpoint *actorRef   `json:"checkpoint,omitempty"`

	Progress behavior.Progress `json:"progress,omitzero"`
}

// actorRef names an actor by the index of its room and by its entity.
type actorRef struct {
	Room int       `json:"room"`
	ID   uuid.UUID `json:"id"`
}

type playerState struct {
	Inventory
	Body        bodyState     `json:"body"`
	Start       *actorRef     `json:"start,omitempty"`
	Touching    []uuid.UUID   `json:"touching,omitempty"`
	Held        Input         `json:"held,omitzero"`
	God         bool          `json:"god,omitempty"`
	Landed      bool          `json:"landed,omitempty"`
	Deaths      int           `json:"deaths,omitempty"`
	FirstDeath  document.Vec3 `json:"firstDeath,omitzero"`
	StartHeight float64       `json:"startHeight,omitempty"`
	AttackedAt  int64         `json:"attackedAt,omitempty"`
	HurtAt      int64         `json:"hurtAt,omitempty"`
	RespawnAt   int64         `json:"respawnAt,omitempty"`
	HazardAt    int64         `json:"hazardAt,omitempty"`
	ArrivalTick int64         `json:"arrivalTick,omitempty"`
	Dialogues   dialogueState `json:"dialogues,omitzero"`
	Camera      cameraState   `json:"camera,omitzero"`
}

type bodyState struct {
	move.State
	// Ground is the entity that it stands on, if any.
	Ground uuid.UUID `json:"ground,omitzero"`
}

type roomState struct {
	// ID names a room of the world, and File any other level, from the folder of [Source.File].
	ID      uuid.UUID    `json:"id,omitzero"`
	File    string       `json:"file,omitempty"`
	Spawns  int          `json:"spawns,omitempty"`
	Signals wire.State   `json:"signals,omitzero"`
	Actors  []actorState `json:"actors,omitempty"`
	Cells   []cellState  `json:"cells,omitempty"`
}

type actorState struct {
	ID       uuid.UUID             `json:"id"`
	Spawn    *spawnState           `json:"spawn,omitempty"`
	Pos      document.Vec3         `json:"pos"`
	Yaw      float64               `json:"yaw,omitempty"`
	Gone     bool                  `json:"gone,omitempty"`
	Disabled bool                  `json:"disabled,omitempty"`
	Hidden   bool                  `json:"hidden,omitempty"`
	Look     string                `json:"look,omitempty"`
	Dead     bool                  `json:"dead,omitempty"`
	Placed   bool                  `json:"placed,omitempty"`
	Reached  bool                  `json:"reached,omitempty"`
	Awake    bool                  `json:"awake,omitempty"`
	Body     *bodyState            `json:"body,omitempty"`
	Route    nav.Route             `json:"route,omitzero"`
	Values   map[string]valueState `json:"values,omitempty"` // without those that are zero
}

type spawnState struct {
	Class  string        `json:"class"`
	Pos    document.Vec3 `json:"pos"`
	Yaw    float64       `json:"yaw,omitempty"`
	MadeBy uuid.UUID     `json:"madeBy,omitzero"`
}

// valueState is a value that a behaviour binds. Files are not saved, since nothing in a game changes them.
type valueState struct {
	Bool   bool          `json:"bool,omitempty"`
	Int    int64         `json:"int,omitempty"`
	Float  float64       `json:"float,omitempty"`
	Text   string        `json:"text,omitempty"`
	Vector document.Vec3 `json:"vector,omitzero"`
	Color  [4]uint8      `json:"color,omitzero"`
	Ref    uuid.UUID     `json:"ref,omitzero"`
}

// State returns the state of a game between two ticks, for [Restore].
func (g *Game) State() *State {
	s := &State{Tick: g.now, Here: slices.Index(g.rooms, g.here), Checkpoint: g.refTo(g.checkpoint), Progress: g.progress}
	for _, p := range g.players {
		state := playerState{
			Inventory: Inventory{p.Health, p.Coins, slices.Clone(p.Keys), p.Abilities}, Body: g.here.bodyState(&p.Walker),
			Start: g.refTo(p.start), Dialogues: g.dialogueState(p.dialogues), Camera: p.camera,
			Held: p.held, God: p.god, Landed: p.landed, Deaths: p.deaths, FirstDeath: p.firstDeath, StartHeight: p.startHeight,
			AttackedAt: p.attackedAt, HurtAt: p.hurtAt, RespawnAt: p.respawnAt, HazardAt: p.hazardAt, ArrivalTick: p.ArrivalTick,
		}
		for _, t := range p.touching {
			state.Touching = append(state.Touching, uuid.UUID(t.Entity.ID))
		}
		s.Players = append(s.Players, state)
	}
	for _, r := range g.rooms {
		s.Rooms = append(s.Rooms, r.state())
	}
	return s
}

func (g *Game) refTo(t *actor) *actorRef {
	if t == nil {
		return nil
	}
	return &actorRef{slices.Index(g.rooms, t.room), uuid.UUID(t.Entity.ID)}
}

func (r *Room) state() roomState {
	s := roomState{Spawns: r.spawns, Signals: r.signals.State(), Cells: r.cellStates()}
	if IsLone(r.place) {
		s.File = r.place.File.RelativeTo(r.game.library.File.Dir())
	} else {
		s.ID = uuid.UUID(r.place.ID)
	}
	for _, t := range r.actors {
		s.Actors = append(s.Actors, t.state())
	}
	return s
}

func (t *actor) state() actorState {
	e := t.Entity
	s := actorState{
		ID: uuid.UUID(e.ID), Pos: t.Pos, Yaw: t.Yaw, Gone: t.gone, Disabled: t.Disabled, Hidden: t.Look.Hidden,
		Dead: t.Dead, Placed: t.Placed, Reached: t.reached, Awake: t.parks && !t.parked, Values: map[string]valueState{},
	}
	s.Look = t.Look.Name
	s.Route = t.route
	if t.spawned {
		s.Spawn = &spawnState{e.Class, e.Pos, e.Yaw, uuid.UUID(t.madeBy)}
	}
	if t.walker != nil {
		s.Body = new(t.room.bodyState(t.walker))
	}
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Keep: func(name string, v document.Value) document.Value {
		color := [4]uint8{v.Color.R, v.Color.G, v.Color.B, v.Color.A}
		if state := (valueState{v.Bool, v.Int, v.Float, v.Text, v.Vector, color, uuid.UUID(v.Ref)}); state != (valueState{}) {
			s.Values[name] = state
		}
		return v
	}})
	return s
}

func (r *Room) bodyState(w *move.Walker) bodyState {
	return bodyState{w.State(), uuid.UUID(r.ownerOf(w.Ground))}
}

// ownerOf returns the entity whose volume a body is, or the zero ID.
func (r *Room) ownerOf(body *collide.Body) document.ID {
	if body != nil {
		for _, t := range r.touchable.Near(nil, body.Bounds()) {
			if t.volume == body {
				return t.Entity.ID
			}
		}
	}
	return document.ID{}
}
