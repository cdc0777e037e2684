package play

import (
	"slices"

	"fio-editor/internal/base/behavior"
)

func (h host) Progress() *behavior.Progress { return &h.game.progress }

// Progress returns the game's variables and items.
func (g *Game) Progress() behavior.Progress { return g.progress }

// putProgress hashes variables, items, abilities, dialogues and cameras, each only while it is in use.
func (d *digest) putProgress(g *Game) {
	if !g.progress.IsZero() {
		d.put(string(g.progress.Items.AppendDigest(g.progress.Variables.AppendDigest([]byte("progress")))))
	}
	for _, p := range g.players {
		who := float64(p.Index)
		if a := p.Abilities; a != (behavior.Abilities{}) {
			d.put("abilities", who, a.Speed, a.JumpHeight, a.Gravity, float64(a.AirJumps))
		}
		for _, waiting := range p.dialogues.waiting {
			d.put("dialogue", who, float64(p.dialogues.page), float64(p.dialogues.chosen))
			for _, text := range slices.Concat(waiting.Pages, waiting.Choices) {
				d.put(text)
			}
		}
		if c := p.camera.Now; c != (behavior.Camera{}) {
			d.put("camera", who, c.Pos[0], c.Pos[1], c.Pos[2], float64(c.Follow), float64(c.Within), c.Zoom)
		}
	}
}

// dialogueState is the dialogues of a player in a saved game.
type dialogueState struct {
	Waiting []savedDialogue `json:"waiting"`
	Page    int             `json:"page,omitempty"`
	Chosen  int             `json:"chosen,omitempty"`
}

type savedDialogue struct {
	behavior.Dialogue
	Opener *actorRef `json:"opener,omitempty"`
}

func (g *Game) dialogueState(q dialogues) (s dialogueState) {
	s.Page, s.Chosen = q.page, q.chosen
	for _, d := range q.waiting {
		s.Waiting = append(s.Waiting, savedDialogue{d.Dialogue, g.refTo(g.numbered(d.opener))})
	}
	return s
}

func (g restorer) restoreDialogues(s dialogueState) (q dialogues) {
	for _, d := range s.Waiting {
		q.add(d.Dialogue, g.numberOf(g.actorAt(d.Opener)))
	}
	if q.isOpen() {
		q.page = max(min(s.Page, len(q.waiting[0].Pages)-1), 0)
		q.chosen = max(min(s.Chosen, len(q.waiting[0].Choices)-1), 0)
	}
	return q
}
