package solve

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play"
)

// roles lists, by index, the actors of a room that a search has to watch. Most of a level is scenery, and in no list.
type roles struct {
	// stateful have a state that may open the way, and obstacles are those that may come and go in it.
	stateful, obstacles []int
	// targets are worth going to, and valuables are the items among them that may open the way.
	targets, valuables []int
	characters         []int
	// checked are the exits and items, which a report of the reach names.
	checked []int
	// goals are the entities that the search is for.
	goals []int
	// hasPlatforms is set if something that can be stood on moves, and hasClocks if something may act after any length of time.
	hasPlatforms, hasClocks bool
	hasScripts              bool
}

// roleIndex knows the roles in each level.
type roleIndex struct {
	// goal is the name or the UUID of the entity that is sought, if any.
	goal string
	// allItems makes every item a target.
	allItems bool
	// coinsCount is set if a script may ask for coins, so that each is progress.
	coinsCount bool
	byRoom     map[roomKey]*roles
}

// roomKey has the count because spawned actors differ between branches of the search.
type roomKey struct {
	level *document.Level
	count int
}

func (x *roleIndex) of(room *play.Room) *roles {
	key := roomKey{room.Level(), room.ActorCount()}
	if r := x.byRoom[key]; r != nil {
		return r
	}
	r, wiredTo := &roles{}, wireTargets(room)
	for i := range room.ActorCount() {
		a := room.Actor(i)
		if room.Level().Entity(a.Entity.ID) == nil { // what is spawned at this index may be a character in another branch
			r.characters = append(r.characters, i)
			continue
		}
		x.sort(r, room.Level(), a, wiredTo[behavior.Link{ID: a.Entity.ID}] || wiredTo[behavior.Link{Name: a.Entity.Name}])
	}
	x.byRoom[key] = r
	return r
}

func wireTargets(room *play.Room) map[behavior.Link]bool {
	targets := map[behavior.Link]bool{}
	for i := range room.ActorCount() {
		for _, w := range room.Actor(i).Wires {
			if !w.Target.IsZero() {
				targets[behavior.Link{ID: w.Target}] = true
			} else if w.TargetName != "" {
				targets[behavior.Link{Name: w.TargetName}] = true
			}
		}
	}
	return targets
}

func (x *roleIndex) sort(r *roles, level *document.Level, a play.ActorView, isWiredTo bool) {
	add := func(list *[]int, belongs bool) {
		if belongs {
			*list = append(*list, a.Index)
		}
	}
	reader, is := classes.Read(level, a.Entity), a.Traits.Has
	scripted := reader.Script() != ""
	acts := len(a.Wires) > 0 || scripted
	valuable := is(behavior.Item) && reader.Text("item") != "health" && (reader.Text("item") != "coin" || x.coinsCount)
	fixture := is(behavior.Gameplay) && !is(behavior.Item|behavior.Character|behavior.Checkpoint)
	blocks := a.HasShape || is(behavior.Blocks|behavior.Trigger|behavior.Portal) || is(behavior.Scenery) && reader.Bool("solid")
	goal := isNamed(a.Entity, x.goal)

	add(&r.stateful, (acts || fixture || valuable || isWiredTo && blocks) && !is(behavior.Platform|behavior.Start))
	add(&r.obstacles, is(behavior.Blocks) || blocks && isWiredTo ||
		scripted && !is(behavior.Item|behavior.Character|behavior.Start|behavior.EditorOnly))
	add(&r.valuables, valuable)
	add(&r.characters, is(behavior.Character))
	add(&r.checked, is(behavior.Item|behavior.Exit))
	add(&r.goals, goal)
	add(&r.targets, goal || valuable || x.allItems && is(behavior.Item) ||
		(acts || fixture) && !is(behavior.EditorOnly|behavior.NoGoal) && (acts || !is(behavior.Trigger) || is(behavior.Exit)))
	_, ticks := a.Behavior.(behavior.Ticker)
	r.hasScripts = r.hasScripts || scripted
	r.hasClocks = r.hasClocks || scripted || ticks && acts && is(behavior.EditorOnly|behavior.Platform|behavior.Character)
	r.hasPlatforms = r.hasPlatforms || is(behavior.Platform) || blocks && scripted
}

// isNamed takes a name or a UUID, as [play.Game.Reached] does.
func isNamed(e *document.Entity, name string) bool {
	id, _ := document.ParseID(name)
	return name != "" && (e.Name == name || e.ID == id)
}
