package play

import (
	"slices"

	"fio-editor/internal/base/behavior"
)

// maxWaitingDialogues is how many dialogues one player can have, with the one that is open.
const maxWaitingDialogues = 16

// dialogues is what a player has yet to read. An assignment copies it, since the list is never written to.
type dialogues struct {
	// waiting begins with the one that is open.
	waiting      []waitingDialogue
	page, chosen int
}

type waitingDialogue struct {
	behavior.Dialogue
	opener actorNumber
}

// DialoguePage is what a player is reading.
type DialoguePage struct {
	Speaker, Text string
	// Page counts from 0.
	Page, Pages int
	// Choices is empty before the last page, and must not be written to. Chosen is the index of the marked one.
	Choices []string
	Chosen  int
}

// Dialogue returns the page that a player is reading, if any.
func (g *Game) Dialogue(index int) (page DialoguePage, open bool) {
	return g.players[index].dialogues.current()
}

func (q *dialogues) isOpen() bool { return len(q.waiting) > 0 }

func (q *dialogues) current() (DialoguePage, bool) {
	if !q.isOpen() {
		return DialoguePage{}, false
	}
	d := &q.waiting[0]
	page := DialoguePage{Speaker: d.Speaker, Text: d.Pages[q.page], Page: q.page, Pages: len(d.Pages), Chosen: q.chosen}
	if q.page == len(d.Pages)-1 {
		page.Choices = d.Choices
	}
	return page, true
}

// add puts a dialogue at the end, within the limits of one. It reports whether there was room.
func (q *dialogues) add(d behavior.Dialogue, opener actorNumber) bool {
	if len(q.waiting) >= maxWaitingDialogues {
		return false
	}
	d.Speaker = behavior.Shorten(d.Speaker)
	d.Pages = shortened(d.Pages, behavior.MaxPages)
	d.Choices = shortened(d.Choices, behavior.MaxChoices)
	if len(d.Pages) == 0 {
		d.Pages = []string{""}
	}
	q.waiting = append(slices.Clip(q.waiting), waitingDialogue{d, opener})
	return true
}

func shortened(texts []string, most int) (out []string) {
	for _, text := range texts[:min(len(texts), most)] {
		out = append(out, behavior.Shorten(text))
	}
	return out
}

func (h host) Talk(a *behavior.Actor, p *behavior.Player, d behavior.Dialogue) bool {
	h.game.needsVersion2 = true
	return h.game.players[p.Index].dialogues.add(d, h.game.numberOf(actorOf(a)))
}

// readDialogue takes the input of a player who has a dialogue open: up and down mark a choice, and use goes on.
func (g *Game) readDialogue(p *player, in Input) {
	q := &p.dialogues
	page, _ := q.current()
	if n, step := len(page.Choices), menuStep(in); n > 0 && step != menuStep(p.held) {
		q.chosen = (q.chosen + step + n) % n
	}
	if !in.Use || p.held.Use {
		return
	}
	if q.page < page.Pages-1 {
		q.page++
		return
	}
	closed, choice := q.waiting[0], min(q.chosen+1, len(page.Choices))
	*q = dialogues{waiting: q.waiting[1:]}
	if t := g.numbered(closed.opener); t != nil && !t.gone {
		if talker, ok := t.Behavior.(behavior.Talker); ok {
			talker.Answer(&t.Actor, &p.Player, closed.Dialogue, choice)
		}
	}
}

// menuStep returns 1 for down, -1 for up, and otherwise 0.
func menuStep(in Input) int {
	switch {
	case in.Move[1] < -0.5:
		return 1
	case in.Move[1] > 0.5:
		return -1
	}
	return 0
}
