package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func pathNodeDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "path_node",
		Description: "A stop on the path of a monster or a mover.",
		Color:       0xb48cff,
		Fields: []document.FieldDef{
			behavior.LinkField("next", "The next stop"),
			behavior.FloatField("wait", "Seconds to stay", 0, 0, maxSeconds),
		},
		Outputs: []string{"OnArrived"},
		Traits:  behavior.EditorOnly | behavior.NoFacing | behavior.NoGoal,
		New:     func() behavior.Behavior { return &pathNode{} },
	}
}

type pathNode struct {
	behavior.Base
	next behavior.Link
	wait float64
}

func (n *pathNode) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Link("next", &n.next)
	b.Float("wait", &n.wait)
}

// route is the progress of something along path nodes.
type route struct {
	first, goal behavior.Link
	followed    behavior.Link // first, as it was when goal was set from it
	rest        int64
}

func (r *route) bindProgress(b *behavior.Binder) {
	b.Link("goal", &r.goal)
	b.Link("followed", &r.followed)
	b.Int("rest", &r.rest)
}

func (r *route) restartIfChanged() {
	if r.followed != r.first {
		r.followed = r.first
		r.goal = r.first
		r.rest = 0
	}
}

// heading returns the stop to go to in this tick, or nil.
func (r *route) heading(h behavior.Host) *behavior.Actor {
	if r.rest > 0 {
		r.rest--
		return nil
	}
	return h.Find(r.goal)
}

func (r *route) arrive(stop *behavior.Actor) {
	r.goal = behavior.Link{}
	if n, ok := behavior.As[*pathNode](stop); ok {
		r.goal, r.rest = n.next, behavior.Ticks(n.wait)
	}
	stop.Fire("OnArrived", nil)
}
