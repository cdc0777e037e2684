package play

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// ConsoleHelp lists what [Game.Command] takes.
const ConsoleHelp = `fire ENTITY INPUT [PARAMETER]
set ENTITY FIELD VALUE
teleport ENTITY, or teleport X Y Z
variable NAME [VALUE]
give ITEM [COUNT]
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
	c := console{g}
	defer func() {
		if g.journey != nil {
			g.endTick()
		}
	}()
	switch name, args := strings.ToLower(words[0]), words[1:]; {
	case name == "fire" && len(args) >= 2:
		call := behavior.Call{Input: args[1], Parameter: strings.Join(args[2:], " "), By: g.playerStates[0]}
		return c.each(args[0], "fired "+args[1], func(t *actor) error { return t.call(call) })
	case name == "set" && len(args) >= 3:
		return c.each(args[0], "set "+args[1], func(t *actor) error { return c.set(t, args[1], strings.Join(args[2:], " ")) })
	case name == "teleport" && len(args) > 0:
		return c.teleport(strings.Join(args, " "))
	case name == "variable" && len(args) > 0:
		return c.variable(args[0], args[1:]), nil
	case name == "give" && len(args) > 0 && len(args) <= 2:
		return c.give(args[0], strings.Join(args[1:], ""))
	case name == "noclip" && len(args) == 0:
		return c.toggle(name, func(p *player) *bool { return &p.Noclip }), nil
	case name == "help":
		return "The commands are: " + ConsoleHelp, nil
	case name == "god" && len(args) == 0:
		return c.toggle(name, func(p *player) *bool { return &p.god }), nil
	}
	return "", fmt.Errorf("%.60q is not a command, or lacks a part\nThe commands are: %s", line, ConsoleHelp)
}

// console carries out the commands of [Game.Command].
type console struct{ game *Game }

func (c console) named(name string) ([]*actor, error) {
	id, _ := document.ParseID(name)
	link := behavior.Link{ID: id, Name: name}
	for _, r := range append([]*Room{c.game.here.roomOf(link)}, c.game.rooms...) {
		if found := r.targets(link); len(found) > 0 {
			return found, nil
		}
	}
	return nil, fmt.Errorf("there is no entity %.60q in the game", name)
}

func (c console) each(name, done string, act func(*actor) error) (string, error) {
	found, err := c.named(name)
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

func (c console) set(t *actor, field, text string) error {
	err := fmt.Errorf("%s has no field %.40q that play reads", t.room.label(t.Entity.ID), field)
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
	t.room.refresh(t)
	return err
}

func (c console) teleport(where string) (string, error) {
	var feet document.Vec3
	to := c.game.here
	if v, ok := classes.Convert(document.Value{Text: where}, document.VectorValue); ok && inWorld(v.Vector) {
		feet = to.space.Locate(v.Vector)
	} else {
		found, err := c.named(where)
		if err != nil {
			return "", err
		}
		to, feet = found[0].room, found[0].Feet()
	}
	c.game.moveAll(to, func(p *player) {
		p.Vel = document.Vec3{}
		to.putPlayer(p, feet)
	})
	c.game.endTick()
	return "teleported to " + where, nil
}

// variable tells the value of a variable, after setting it if there are words for that.
func (c console) variable(name string, words []string) string {
	if len(words) > 0 {
		c.game.progress.Set(name, behavior.ParseData(strings.Join(words, " ")))
	}
	return name + " is " + cmp.Or(c.game.progress.Variables.Get(name).String(), "not set")
}

func (c console) give(item, count string) (string, error) {
	n, err := strconv.ParseInt(cmp.Or(count, "1"), 10, 64)
	if err != nil || n < 1 {
		return "", fmt.Errorf("%.40q is no count of items", count)
	}
	c.game.progress.Give(item, n)
	return fmt.Sprintf("%s: the players have %d", item, c.game.progress.Count(item)), nil
}

func (c console) toggle(name string, of func(*player) *bool) string {
	on := !*of(c.game.players[0])
	for _, p := range c.game.players {
		*of(p) = on
	}
	c.game.here.unstickPlayers()
	if on {
		return name + " is on"
	}
	return name + " is off"
}
