package check

import "fio-editor/internal/game/solve"

// The rules of the reach, which is too slow for a [Checker].
const (
	NotReached    Rule = "not-reached"
	KeyBehindDoor Rule = "key-behind-door"
	Pit           Rule = "pit"
)

// OfFinding returns a finding of the reach as a problem. It is an error only if it keeps the
// player from an exit or from a key's door, and the search has tried all that it can.
func OfFinding(f solve.Finding) Problem {
	p := Problem{Severity: Warning, Rule: NotReached, Object: f.Entity, Message: f.Message}
	switch f.Kind {
	case solve.KeyBehindItsDoor:
		p.Rule = KeyBehindDoor
	case solve.Pit:
		p.Rule = Pit
	case solve.ExitNotReached, solve.KeyNotReached, solve.ItemNotReached:
	}
	if f.Certain && (f.Kind == solve.KeyBehindItsDoor || f.Kind == solve.ExitNotReached) {
		p.Severity = Error
	}
	return p
}
