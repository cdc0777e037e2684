package ui

import (
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/play"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/workspace"
)

// logPanel is the dock under the views: what is wrong with the level in front,
// and all that the editor has said.
type logPanel struct {
	object   fyne.CanvasObject
	shell    *shell
	dock     *kit.Dock
	command  *kit.Field
	problems *problemsPanel
}

func severityLine(severity messages.Severity, text string) kit.Line {
	line := kit.Line{Text: kit.Sentence(text), Icon: themes.IconInfo}
	switch severity {
	case messages.Output:
		line = kit.Line{Text: text, Depth: 2}
	case messages.Warning:
		line.Icon, line.Color = themes.IconWarning, kit.Caution
	case messages.Failure:
		line.Icon, line.Color = themes.IconError, kit.Alarm
	}
	return line
}

func newLogPanel(s *shell) *logPanel {
	p := &logPanel{shell: s, problems: newProblemsPanel(s)}
	k := s.kit
	w := s.work
	console := k.List(func() int { return len(w.Log.Lines()) }, func(i int) kit.Line {
		line := severityLine(w.Log.Lines()[i].Severity, w.Log.Lines()[i].Text)
		line.Detail = w.Log.Lines()[i].When.Format("15:04:05")
		return line
	})
	console.OnMenu = p.menu
	console.Empty = func() string {
		return "What the editor says, the wires that fire in play, and the output of commands are listed here."
	}
	stopping := s.actions.Button("command.stop")
	stopping.Text = "Stop"
	stop := k.Button(stopping)
	fold := func() fyne.CanvasObject {
		return k.Button(kit.ButtonSpec{Icon: themes.IconChevronDown, Tip: "Fold away ({view.log})", Run: func() { p.toggle("") }})
	}
	tools := kit.Row(0, stop, fold())
	latest := func() { console.Reveal(len(w.Log.Lines()) - 1) }
	p.dock = k.Dock(
		kit.Page{Title: "Problems", Content: p.problems.list.Object(), Tools: fold()},
		kit.Page{
			Title: "Console", Content: kit.Column(0, kit.Grow(console.Object()), kit.Pad(4, 2, p.newCommandLine())), Tools: tools,
			OnShow: latest,
		})
	p.object = p.dock.Object
	p.object.Hide()
	w.Listen(workspace.Messages, func(session.Aspect) {
		latest()
		if running := stopping.Enabled(); running != stop.Visible() {
			kit.Show(stop, running)
			p.dock.Show(p.dock.Shown())
			tools.Refresh()
		}
	})
	return p
}

// toggle shows a page, or folds the panel away if that page, or with an empty
// title any, is showing.
func (p *logPanel) toggle(title string) {
	kit.Show(p.object, !p.object.Visible() || title != "" && title != p.dock.Shown())
	p.shell.relayout()
	p.dock.Show(title)
	p.shell.work.Touch(workspace.Messages)
}

// open shows a page, if it is not showing.
func (p *logPanel) open(title string) {
	if !p.object.Visible() || p.dock.Shown() != title {
		p.toggle(title)
	}
}

func (p *logPanel) newCommandLine() fyne.CanvasObject {
	var line, last string
	p.command = p.shell.kit.Field(kit.Bind(&line))
	p.command.Live, p.command.Placeholder = true, "While playing: "+strings.ReplaceAll(play.ConsoleHelp, "\n", "  ·  ")
	p.command.Ignored = '`' // the key that opens it
	p.command.OnKey = func(e *fyne.KeyEvent) bool {
		key := action.KeyOfEvent(e)
		switch a := p.shell.actions.Meaning(key, "play.toggle", "play.drive", "play.pause", "play.step"); {
		case a != nil && len(e.Name) > 1 && e.Name[0] == 'F': // other keys type
			p.shell.actions.Run(a.ID)
			if a.ID == "play.pause" || a.ID == "play.step" {
				p.command.Edit()
			}
			return true
		case e.Name == fyne.KeyUp:
			line = last
		case (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter) && strings.TrimSpace(line) != "":
			p.shell.player.command(line)
			line, last = "", line
		default:
			return false
		}
		p.command.Reload()
		return true
	}
	return p.command
}

// askCommand shows the console, ready for a line.
func (p *logPanel) askCommand() {
	p.open("Console")
	if p.shell.area.Driving() {
		p.shell.area.Drive(false)
	}
	p.command.Edit()
}
