package translate

import (
	"slices"
	"strings"

	"fio-editor/document"
)

const targetKey, killKey = "target", "killtarget"

// link is a key that names an entity, or all those of a name.
type link struct {
	key   string
	to    *entity // nil if name counts
	name  string
	delay float64
}

func (l link) write(e *document.Entity) {
	if l.to != nil {
		l.name = l.to.out.Name
	}
	setText(e, l.key, l.name)
	if l.delay > 0 {
		setNumbers(e, "delay", l.delay)
	}
}

// pointAt makes e target an entity that is a place, such as the next on a path.
func (e *entity) pointAt(to *entity) {
	to.needsName = true
	e.links = append(e.links, link{key: targetKey, to: to})
}

func isAny(port string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, port) })
}

// firesTargets reports whether an output is the moment at which Quake's class uses its targets.
func (e *entity) firesTargets(output string) bool {
	switch e.Behavior() {
	case "":
		return output == ""
	case "button":
		return isAny(output, "OnPressed")
	case "door":
		return isAny(output, "OnOpen")
	case "trigger":
		return e.Text("action") == "fire" && isAny(output, "OnTrigger", "OnStartTouch")
	case "pickup":
		return e.Text("item") != "coin" && isAny(output, "OnCollected")
	case "logic_relay":
		return isAny(output, "OnTrigger")
	case "logic_counter":
		return isAny(output, "OnReached")
	case "level_changer":
		return isAny(output, "OnUse")
	}
	return false
}

// firesOnce reports whether an entity uses its targets just once anyway.
func (e *entity) firesOnce() bool {
	switch e.Behavior() {
	case "trigger":
		return e.Bool("once")
	case "button":
		return e.Float("wait") == 0
	}
	return isAny(e.Behavior(), "pickup", "logic_counter", "level_changer")
}

// takes reports whether an input does what being targeted, or killed, does in Quake.
func (e *entity) takes(w document.Wire) bool {
	if isAny(w.Input, "Kill") {
		return true
	}
	switch e.Behavior() {
	case "":
		return isAny(w.Input, "Use", "")
	case "button":
		return isAny(w.Input, "Use", "Press")
	case "door":
		return isAny(w.Input, "Use", "Open", "Toggle")
	case "mover":
		return isAny(w.Input, "Use", "Open", "Toggle", "Start")
	case "light":
		if e.Bool("on") {
			return isAny(w.Input, "Use", "Toggle", "TurnOff")
		}
		return isAny(w.Input, "Use", "Toggle", "TurnOn")
	case "trigger":
		return e.Text("action") == "fire" && isAny(w.Input, "Use")
	case "logic_relay":
		return isAny(w.Input, "Use", "Trigger")
	case "logic_counter":
		return isAny(w.Input, "Use", "Add") && isAny(w.Parameter, "", "1")
	}
	return false
}

// findLinks takes the wires of an entity that Quake can express, and notes the others.
func (t *translation) findLinks(e *entity) {
	target, _ := e.in.Fields.Get(targetKey)
	killed, _ := e.in.Fields.Get(killKey)
	for _, to := range slices.Concat(t.names.bearers[target.Text], t.names.bearers[killed.Text]) {
		to.inputs = append(to.inputs, "Use")
	}
	e.out.Wires = nil
	for _, w := range e.in.Wires {
		l, reached := link{key: targetKey, to: t.byID[w.Target], name: w.TargetName, delay: w.Delay}, []*entity(nil)
		if l.to != nil {
			reached = []*entity{l.to}
		} else if w.Target.IsZero() {
			reached = t.names.bearers[w.TargetName]
		}
		switch {
		case len(reached) == 0:
			t.losses.Add("wires that lead to no entity of the level are left out", e.in)
			continue
		case target.Text+killed.Text != "":
			t.losses.Add("the wires of an entity that has a target or killtarget key are left out", e.in)
			continue
		case !e.firesTargets(w.Output) || slices.ContainsFunc(reached, func(to *entity) bool { return !to.takes(w) }):
			t.unmatched(e, "a wire from %s of a %s to %s of a %s, which is left out", w.Output, e.title(), w.Input, reached[0].title())
			continue
		case w.Once && !e.firesOnce():
			t.unmatched(e, "a wire of a %s that fires only once, so it fires each time", e.title())
		}
		if isAny(w.Input, "Kill") {
			l.key = killKey
		}
		for _, to := range reached {
			to.inputs = append(to.inputs, w.Input)
			to.needsName = to.needsName || to == l.to
		}
		e.links = append(e.links, l)
	}
}

// writeLinks gives an entity its keys. It has one target and one delay, and Quake forgets
// the target once it has seen a killtarget, so several links go through a relay each.
func (t *translation) writeLinks(e *entity) {
	switch len(e.links) {
	case 0:
	case 1:
		e.links[0].write(e.out)
	default:
		name, at := t.names.fresh("t"), e.out.Pos
		if box := t.bounds(e); !box.Empty() {
			at = box.Center()
		}
		setText(e.out, targetKey, name)
		for _, l := range e.links {
			l.write(t.add(e, "trigger_relay", name, at))
		}
	}
}
