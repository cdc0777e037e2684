// Package console is the panel that lists the log, with a line for Lua and for commands to the running game.
package console

import (
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/ui/internal/workspace"
)

// ID is that of the panel.
const ID = "console"

// Descriptor describes the console.
var Descriptor = app.Panel{ID: ID, Title: "Console", Side: app.Bottom, New: newPanel}

// Panel is the console.
type Panel struct {
	app.Content

	env     *app.Env
	command *kit.Field
	lua     *evaluator
}

func newPanel(e *app.Env) app.View {
	p := &Panel{env: e, lua: &evaluator{env: e, output: scriptedit.NewOutput(e.Work)}}
	log := e.Work.Log
	list := e.Kit.List(func() int { return len(log.Lines()) }, func(i int) kit.Line {
		m := log.Lines()[i]
		line := Line(m.Severity, m.Text)
		if m.Severity == messages.Output {
			line = p.outputLine(m.Text)
		}
		line.Detail = m.When.Format("15:04:05")
		return line
	})
	list.OnMenu = p.menu
	list.Empty = func() string {
		return "What the editor says, the wires that fire in play, and the output of commands and scripts are listed here."
	}
	stopSpec := e.Actions.Button("command.stop")
	stopSpec.Text = "Stop"
	stop := e.Kit.Button(stopSpec)
	showLatest := func() { list.Reveal(len(log.Lines()) - 1) }

	p.Object = kit.Column(0, kit.Grow(list.Object()), kit.Pad(4, 2, p.newCommandLine()))
	p.Tools = stop
	p.OnShow = showLatest
	e.Work.Listen(workspace.Messages, func(session.Aspect) {
		showLatest()
		if running := stopSpec.Enabled(); running != stop.Visible() {
			kit.Show(stop, running)
			e.Panels.RefreshTools()
		}
	})
	return p
}

// Line returns how a message looks in a list or in the status bar.
func Line(severity messages.Severity, text string) kit.Line {
	line := kit.Line{Text: kit.Sentence(text), Icon: themes.IconInfo}
	switch severity {
	case messages.Output:
		line = kit.Line{Text: text, Depth: 2}
	case messages.Warning:
		line.Icon, line.Color = themes.IconWarning, kit.WarningColor
	case messages.Failure:
		line.Icon, line.Color = themes.IconError, kit.ErrorColor
	}
	return line
}

func (p *Panel) menu(c kit.Click) {
	var line string
	var all strings.Builder
	for i, m := range p.env.Work.Log.Lines() {
		all.WriteString(m.Text + "\n")
		if i == c.Index {
			line = m.Text
		}
	}
	p.env.Kit.Menu(c.At, append([]kit.Item{
		kit.CopyItem("Copy", line), kit.CopyItem("Copy All", all.String()),
		{Title: "Clear", Icon: themes.IconDelete, Disabled: len(p.env.Work.Log.Lines()) == 0, Run: p.env.Work.Log.Clear},
	}, p.env.Actions.Items("", "command.run", "command.stop")...))
}

func (p *Panel) newCommandLine() fyne.CanvasObject {
	var line, last string
	p.command = p.env.Kit.Field(kit.Bind(&line))
	p.command.Live = true
	p.command.Placeholder = "Lua, such as level.entities(). While you play, help lists the game's commands"
	p.command.Ignored = '`' // the key that opens it
	p.command.OnKey = func(e *fyne.KeyEvent) bool {
		key := action.KeyOfEvent(e)
		switch a := p.env.Actions.Resolve(key, "play.toggle", "play.drive", "play.pause", "play.step"); {
		case a != nil && len(e.Name) > 1 && e.Name[0] == 'F': // other keys type
			p.env.Actions.Run(a.ID)
			if a.ID == "play.pause" || a.ID == "play.step" {
				p.command.Edit()
			}
			return true
		case e.Name == fyne.KeyEscape && p.env.Doc().Background.Editing():
			p.env.Doc().Background.Cancel()
			return true
		case e.Name == fyne.KeyUp:
			line = last
		case (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter) && strings.TrimSpace(line) != "":
			p.lua.enter(line)
			line, last = "", line
		default:
			return false
		}
		p.command.Reload()
		return true
	}
	return p.command
}

// AskCommand shows the console, ready for a line.
func (p *Panel) AskCommand() {
	p.env.Panels.Show(ID)
	if p.env.Views.Driving() {
		p.env.Views.Drive(false)
	}
	p.command.Edit()
}
