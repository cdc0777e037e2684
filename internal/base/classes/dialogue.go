package classes

import (
	"cmp"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func dialogueDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "game_dialogue",
		Description: "Pages of text, with choices on the last: a sign, or somebody to talk to. Players see it only if it has a sprite.",
		Color:       0xffd35c,
		Fields: []document.FieldDef{
			behavior.TextField("speaker", "The name over the text", ""),
			behavior.TextField("text", "The pages, with a vertical bar between two; {name} shows a variable", "Hello."),
			behavior.TextField("choices", "Up to six answers, with a vertical bar between two", ""),
			behavior.TextField("variable", "The variable that is set to the chosen answer", ""),
			behavior.ChoiceField("activation", "What opens it, beside a wire", "use", "touch", "wire"),
			behavior.BoolField("once", "Whether it opens only the first time", false),
			modelField(),
			resetField(),
		},
		Inputs:  []string{"Open", "Use"},
		Outputs: []string{"OnOpened", "OnClosed", "OnChoice1", "OnChoice2", "OnChoice3", "OnChoice4", "OnChoice5", "OnChoice6"},
		Traits:  behavior.ChangesSprite | behavior.Gameplay,
		New:     func() behavior.Behavior { return &dialogue{} },
	}
}

type dialogue struct {
	behavior.Base
	speaker, text, choices, variable, activation string
	once, spent                                  bool
}

func (d *dialogue) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("speaker", &d.speaker)
	b.Text("text", &d.text)
	b.Text("choices", &d.choices)
	b.Text("variable", &d.variable)
	b.Text("activation", &d.activation)
	b.Bool("once", &d.once)
	b.State().Bool("spent", &d.spent)
}

// splitAtBars returns the parts of a text that are not blank, with its variables filled in.
func splitAtBars(text string, progress *behavior.Progress) (parts []string) {
	for part := range strings.SplitSeq(text, "|") {
		if trimmed := strings.TrimSpace(part); trimmed != "" {
			parts = append(parts, progress.Expand(behavior.Shorten(trimmed)))
		}
	}
	return parts
}

func (d *dialogue) open(a *behavior.Actor, p *behavior.Player) {
	progress := a.Host.Progress()
	lines := behavior.Dialogue{Speaker: d.speaker, Pages: splitAtBars(d.text, progress), Choices: splitAtBars(d.choices, progress)}
	if !d.spent && !a.Disabled && a.Host.Talk(a, p, lines) {
		d.spent = d.once
		a.Fire("OnOpened", p)
	}
}

func (d *dialogue) Answer(a *behavior.Actor, p *behavior.Player, closed behavior.Dialogue, choice int) {
	var answer string
	if choice > 0 {
		answer = closed.Choices[choice-1]
		if d.variable != "" {
			a.Host.Progress().Set(d.variable, behavior.ParseData(answer))
		}
		outputs := [behavior.MaxChoices]string{"OnChoice1", "OnChoice2", "OnChoice3", "OnChoice4", "OnChoice5", "OnChoice6"}
		a.Fire(outputs[choice-1], p)
	}
	a.Host.Fire(a, "OnClosed", answer, p)
}

func (d *dialogue) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if stage == behavior.Enter && d.activation == "touch" {
		d.open(a, p)
	}
}

func (d *dialogue) Prompt(*behavior.Actor) string {
	if d.activation != "use" || d.spent {
		return ""
	}
	return either(d.speaker == "", "Read", "Talk")
}

func (d *dialogue) Use(a *behavior.Actor, p *behavior.Player) bool {
	usable := d.Prompt(a) != ""
	if usable {
		d.open(a, p)
	}
	return usable
}

func (d *dialogue) Input(a *behavior.Actor, c behavior.Call) bool {
	known := c.Input == "Open" || c.Input == "Use"
	if known {
		d.open(a, cmp.Or(c.By, a.Host.Player(0)))
	}
	return known
}
