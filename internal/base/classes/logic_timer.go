package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func timerDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_timer",
		Description: "Fires again and again.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.FloatField("interval", "Seconds between two signals", 1, 0, maxSeconds),
			behavior.BoolField("start_on", "Whether it runs from the start", false),
			behavior.BoolField("once", "Whether it stops after one signal", false),
		},
		Inputs:  []string{"Start", "Stop", "Toggle", "FireTimer", "SetTime", "ResetTimer", "Use"},
		Outputs: []string{"OnTimer", "OnFinished"},
		Traits:  behavior.EditorOnly | behavior.NoFacing,
		New:     func() behavior.Behavior { return &timer{} },
	}
}

type timer struct {
	behavior.Base
	interval      float64
	running, once bool
	elapsed       int64
}

func (t *timer) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Float("interval", &t.interval)
	b.Bool("start_on", &t.running)
	b.Bool("once", &t.once)
	b.State().Int("ticks", &t.elapsed)
}

func (t *timer) Tick(a *behavior.Actor) {
	if !t.running {
		return
	}
	t.elapsed++
	if t.elapsed >= behavior.Ticks(t.interval) {
		t.elapsed, t.running = 0, !t.once
		a.Fire("OnTimer", nil)
		if t.once {
			a.Fire("OnFinished", nil)
		}
	}
}

func (t *timer) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Start", "Stop":
		t.running = c.Input == "Start"
	case "Toggle", "Use":
		t.running = !t.running
	case "FireTimer":
		if !a.Disabled {
			a.Fire("OnTimer", c.By)
		}
	case "SetTime":
		Parameter(c).Float("", &t.interval)
	case "ResetTimer":
		t.elapsed = 0
	default:
		return false
	}
	return true
}
