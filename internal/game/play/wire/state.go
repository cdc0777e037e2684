package wire

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"fio-editor/document"
)

// State is what a dispatcher keeps from one tick to the next.
type State struct {
	Waiting []waitingSignal `json:"waiting,omitempty"`
	// Spent lists the wires that have fired, for those that fire only once.
	Spent []spentWire `json:"spent,omitempty"`
}

type waitingSignal struct {
	Source     uuid.UUID `json:"source"`
	Output     string    `json:"output"`
	Target     uuid.UUID `json:"target,omitzero"`
	TargetName string    `json:"targetName,omitempty"`
	Input      string    `json:"input"`
	Parameter  string    `json:"parameter,omitempty"`
	Player     int       `json:"player"`
	Due        int64     `json:"due"`
}

type spentWire struct {
	Source uuid.UUID `json:"source"`
	Wire   uuid.UUID `json:"wire,omitzero"`
	Place  int       `json:"place,omitempty"`
}

// State returns its state between two ticks.
func (d *Dispatcher) State() (s State) {
	for _, w := range d.Waiting() {
		s.Waiting = append(s.Waiting, waitingSignal{
			uuid.UUID(w.Source), w.Output, uuid.UUID(w.Target), w.TargetName, w.Input, w.Parameter, w.Player, w.Due,
		})
	}
	for l := range d.spent {
		s.Spent = append(s.Spent, spentWire{uuid.UUID(l.source), uuid.UUID(l.wire), l.place})
	}
	slices.SortFunc(s.Spent, func(a, b spentWire) int {
		return cmp.Or(slices.Compare(a.Source[:], b.Source[:]), slices.Compare(a.Wire[:], b.Wire[:]), cmp.Compare(a.Place, b.Place))
	})
	return s
}

// SetState gives a new dispatcher a state, in a game of so many players.
func (d *Dispatcher) SetState(s State, players int) {
	d.prepare()
	for _, w := range s.Waiting {
		d.waiting.push(Signal{
			Wire:   document.Wire{Output: w.Output, Target: document.ID(w.Target), TargetName: w.TargetName, Input: w.Input, Parameter: w.Parameter},
			Source: document.ID(w.Source), Player: min(w.Player, players-1), Due: w.Due,
		})
	}
	for _, w := range s.Spent {
		d.spent[link{document.ID(w.Source), document.ID(w.Wire), w.Place}] = true
	}
}
