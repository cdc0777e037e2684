package timeline

import (
	"slices"
	"sort"

	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
)

// inputLog is all that the players and the console have done. The input of a tick leads from it to the next.
type inputLog struct {
	held     []heldInputs
	commands []command
	end      int64
}

// heldInputs last from a tick until the next change.
type heldInputs struct {
	from   int64
	inputs [play.MaxPlayers]play.Input
}

// command ran once the game had come to its tick. One that failed is kept, since it may have done a part of its work.
type command struct {
	tick   int64
	line   string
	failed bool
}

func (l *inputLog) add(inputs []play.Input) {
	next := heldInputs{from: l.end}
	copy(next.inputs[:], inputs)
	if n := len(l.held); n == 0 || l.held[n-1].inputs != next.inputs {
		l.held = append(l.held, next)
	}
	l.end++
}

func (l *inputLog) addCommand(c command) {
	l.commands = slices.Insert(l.commands, l.commandsUpTo(c.tick), c)
}

// heldUpTo counts the changes of input that are not after a tick, and commandsUpTo the commands.
func (l *inputLog) heldUpTo(tick int64) int {
	return sort.Search(len(l.held), func(i int) bool { return l.held[i].from > tick })
}

func (l *inputLog) commandsUpTo(tick int64) int {
	return sort.Search(len(l.commands), func(i int) bool { return l.commands[i].tick > tick })
}

func (l *inputLog) commandsAt(tick int64) []command {
	return l.commands[l.commandsUpTo(tick-1):l.commandsUpTo(tick)]
}

func (l *inputLog) inputsAt(tick int64) []play.Input { return l.held[l.heldUpTo(tick)-1].inputs[:] }

// run takes a game to its next tick. Beyond the end, the last inputs stay held.
func (l *inputLog) run(g *play.Game) {
	g.Step(l.inputsAt(g.Tick())...)
	for _, c := range l.commandsAt(g.Tick()) {
		_, _ = g.Command(c.line) // its answer was given when it was typed
	}
}

// cut makes a tick the end.
func (l *inputLog) cut(tick int64) {
	l.held = l.held[:l.heldUpTo(tick-1)]
	l.commands = l.commands[:l.commandsUpTo(tick)]
	l.end = tick
}

// trim drops what a game at a tick has behind it.
func (l *inputLog) trim(tick int64) {
	l.held = l.held[max(l.heldUpTo(tick)-1, 0):]
	l.commands = l.commands[l.commandsUpTo(tick):]
}

// between returns a copy of the part that leads from one tick to another.
func (l *inputLog) between(from, to int64) inputLog {
	part := *l
	part.cut(min(to, l.end))
	part.trim(from)
	part.held = slices.Clone(part.held)
	part.commands = slices.Clone(part.commands)
	return part
}

// steps returns the log from tick 0 to another as a replay has it.
func (l *inputLog) steps(end int64) []replay.Step {
	var r replay.Replay
	for tick := int64(0); tick <= end; tick++ {
		for _, c := range l.commandsAt(tick) {
			if !c.failed {
				r.RecordCommand(c.line)
			}
		}
		if tick < end && l.heldUpTo(tick) > 0 {
			r.Record(l.inputsAt(tick)...)
		}
	}
	return r.Steps
}
