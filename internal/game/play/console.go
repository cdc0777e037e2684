package play

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// ConsoleHelp lists what [Game.Command] takes.
const ConsoleHelp = `fire ENTITY INPUT [PARAMETER]
set ENTITY FIELD VALUE
teleport ENTITY, or teleport X Y Z
noclip
god`

var word = regexp.MustCompile(`"[^"]*"|\S+`)

// Command runs a line of the console between two ticks, and returns its answer.
// An ENTITY is a name, in double quotes if it has spaces, or a UUID.
func (g *Game) Command(line string) (string, error) {
	words := word.FindAllString(line, -1)
	for i := range words {
		words[i] = strings.Trim(words[i], `"`)
	}
	if len(words) == 0 {
		return "", nil
	}
	switch name, args := strings.ToLower(words[0]), words[1:]; {
	case name == "fire" && len(args) >= 2:
		c := behavior.Call{Input: args[1], Parameter: strings.Join(args[2:], " "), By: g.playerStates[0]}
		return g.each(args[0], "fired "+args[1], func(t *actor) error { return g.call(t, c) })
	case name == "set" && len(args) >= 3:
		return g.each(args[0], "set "+args[1], func(t *actor) error { return g.set(t, args[1], strings.Join(args[2:], " ")) })
	case name == "teleport" && len(args) > 0:
		return g.teleport(strings.Join(args, " "))
	case name == "noclip" && len(args) == 0:
		return g.toggle(name, func(p *player) *bool { return &p.Noclip }), nil
	case name == "help":
		return "The commands are: " + ConsoleHelp, nil
	case name == "god" && len(args) == 0:
		return g.toggle(name, func(p *player) *bool { return &p.god }), nil
	}
	return "", fmt.Errorf("%.60q is not a command, or lacks a part\nThe commands are: %s", line, ConsoleHelp)
}

func (g *Game) named(name string) ([]*actor, error) {
	id, _ := document.ParseID(name)
	if found := g.targets(behavior.Link{ID: id, Name: name}); len(found) > 0 {
		return found, nil
	}
	return nil, fmt.Errorf("there is no entity %.60q in the game", name)
}

func (g *Game) each(name, done string, act func(*actor) error) (string, error) {
	found, err := g.named(name)
	for _, t := range found {
		if !t.gone {
			err = errors.Join(err, act(t))
		}
	}
	if err != nil {
		return "", err
	}
	return name + ": " + done, nil
}

func (g *Game) set(t *actor, field, text string) error {
	err := fmt.Errorf("%s has no field %.40q that play reads", g.label(t.Entity.ID), field)
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Load: func(name string, kind document.ValueKind) (v document.Value, ok bool) {
		if name != field {
			return v, false
		}
		v, ok = classes.Convert(document.Value{Text: text}, kind)
		if def, _ := t.class().Def(name); len(def.Choices) > 0 {
			v.Text = spelling(def.Choices, text)
			ok = v.Text != ""
		}
		err = nil
		if !ok {
			err = fmt.Errorf("%.40q is no value for %s", text, name)
		}
		return v, ok
	}})
	g.refresh(t)
	return err
}

func (g *Game) teleport(where string) (string, error) {
	var feet document.Vec3
	if v, ok := classes.Convert(document.Value{Text: where}, document.VectorValue); ok && inWorld(v.Vector) {
		feet = g.space.Locate(v.Vector)
	} else {
		found, err := g.named(where)
		if err != nil {
			return "", err
		}
		feet = found[0].Feet()
	}
	for _, p := range g.players {
		p.Vel = document.Vec3{}
		g.place(p, feet)
	}
	g.endTick()
	return "teleported to " + where, nil
}

func (g *Game) toggle(name string, of func(*player) *bool) string {
	on := !*of(g.players[0])
	for _, p := range g.players {
		*of(p) = on
	}
	g.unstickPlayers()
	if on {
		return name + " is on"
	}
	return name + " is off"
}
