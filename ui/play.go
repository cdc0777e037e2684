package ui

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// player runs the level in front.
type player struct {
	// trailExplained is set once the user has been told what a trail is.
	trailExplained bool

	shell *shell
	mixer audio.Mixer
	// two starts runs with a second player.
	two bool
	// starts counts the times that play was asked for; only the last may show.
	starts int

	run *game.Run
	doc *workspace.Doc
	// detach ends the forwarding of edits, once the run is no longer of doc's level.
	detach func()
	// folder is where the files that the running level names by relative paths are.
	folder document.Path
	// ended is set once the end of the level or of the replay has been dealt with.
	ended    bool
	lastLive time.Time
	// unsaved offers the last recording again.
	unsaved func()
}

func (s *shell) addPlayActions() {
	p := &player{shell: s}
	s.player = p
	running := func() bool { return p.run != nil }
	idle := func() bool { return p.run == nil }
	s.actions.Add("Play", s.work.HasDoc,
		action.Action{
			ID: "play.toggle", Title: "Play or Stop", Icon: themes.IconPlay, Keys: keys("F5"), Checked: running,
			Retitle: func() string { return map[bool]string{true: "Stop", false: "Play"}[running()] },
			Run: func() error {
				if running() {
					p.stop()
					return nil
				}
				return p.start(game.Options{})
			},
		},
		action.Action{ID: "play.here", Title: "Play from the Pointer or Camera", Keys: keys("Shift+F5"), Run: func() error {
			return p.start(game.Options{Play: play.Options{Start: s.area.Vantage()}})
		}},
		action.Action{
			ID: "play.two", Title: "Two Players",
			Checked: func() bool { return p.two },
			Enabled: idle, Run: always(func() { p.two = !p.two }),
		},
	)
	s.actions.Add("Play", running,
		action.Action{
			ID: "play.drive", Title: "Edit While It Runs, or Play On", Keys: keys("F6"),
			Enabled: func() bool { return p.detach != nil || !s.area.Driving() },
			Run:     always(func() { s.area.Drive(!s.area.Driving()) }),
		},
		action.Action{
			ID: "play.pause", Title: "Pause", Icon: themes.IconPause, Keys: keys("F7"),
			Checked: func() bool { return p.run.Paused() },
			Run: always(func() {
				p.run.SetPaused(!p.run.Paused())
				s.work.Touch(session.Tooling | session.Picture | workspace.Running)
			}),
		},
		action.Action{ID: "play.step", Title: "Step One Tick", Icon: themes.IconChevronRight, Keys: keys("F8"), Run: always(func() {
			p.run.Step()
			s.work.Touch(session.Tooling | session.Picture | workspace.Running)
		})},
		action.Action{ID: "play.console", Title: "Type a Command", Keys: keys("`"), Run: always(func() { s.log.askCommand() })},
	)
	s.actions.Add("Play", s.work.HasDoc,
		action.Action{
			ID: "play.record", Title: "Play and Record", Keys: keys("Ctrl+F5"),
			Run: func() error { return p.start(game.Options{Record: true}) },
		},
		action.Action{
			ID: "play.keep", Title: "Save the Last Recording…",
			Enabled: func() bool { return p.unsaved != nil },
			Run:     always(func() { p.unsaved() }),
		},
		action.Action{ID: "play.replay", Title: "Watch a Replay…", Run: always(p.askReplay)},
		action.Action{
			ID: "play.clear", Title: "Clear the Trail",
			Enabled: func() bool { return len(s.doc().Trails) > 0 },
			Run: always(func() {
				s.doc().Trails = nil
				s.work.Touch(session.Picture)
			}),
		},
	)
	s.work.Listen(workspace.Switched|session.Selected, func(session.Aspect) {
		if running() && s.doc() != p.doc {
			p.stop()
		} else if running() {
			p.run.Select(p.doc.Selection.IDs())
		}
	})
}

func (p *player) options(o game.Options) game.Options {
	o.Assets = p.shell.work.Assets
	o.Mixer = &p.mixer
	o.OnEvent = p.hear
	o.ReadSound = func(file document.Path) ([]byte, error) {
		p.mixer.Connect(func(error) {
			p.shell.work.Jobs.Post(func() { p.shell.work.Log.Infof("There is no sound device, so play is silent") })
		})
		return p.shell.work.Reloader.Sound(p.folder.Resolve(string(file)))
	}
	return o
}

func (p *player) start(o game.Options) error {
	p.stop()
	d := p.shell.doc()
	d.Cancel()
	if p.two {
		o.Play.Players = 2
	}
	p.folder = document.PathOf(d.Source).Dir()
	p.starts++
	if isLarge(d) {
		p.startOnWorker(d, o)
		return nil
	}
	run, err := game.Start(d.Level(), p.options(o))
	if err == nil {
		p.show(d, run)
	}
	return err
}

// show puts a run of a level, as that is now, in the views.
func (p *player) show(d *workspace.Doc, run *game.Run) {
	p.run = run
	p.doc = d
	p.ended = false
	d.Trails = nil
	d.Live = run.Game.Live
	p.detach = d.History.Observe(undo.Observer{
		Changed: func(c document.ChangeSet) { run.Preview(c, d.Level()) },
		Committed: func(c document.ChangeSet) {
			if run.Recording() {
				p.shell.work.Log.Warnf("The edit has ended the recording. It holds the run up to here, of the level as it was")
			}
			run.Commit(c, d.Level())
		},
	})
	run.Select(d.Selection.IDs())
	p.shell.work.Log.Notef("Playing %s", d.Name())
	p.shell.area.Play(run)
	p.shell.work.Touch(workspace.Running)
}

// leaveLevel ends the tie between the run and the level in front, and offers a recording.
func (p *player) leaveLevel() {
	if p.detach == nil {
		return
	}
	p.detach()
	p.detach, p.doc.Live = nil, nil
	for i := range p.run.Game.Players() {
		p.doc.Trails = append(p.doc.Trails, p.run.Game.Trail(i))
	}
}

func (p *player) stop() {
	if p.run == nil {
		return
	}
	p.leaveLevel()
	recording := p.run.EndRecording()
	p.run.Stop()
	p.run = nil
	p.shell.area.StopPlaying()
	if !p.trailExplained && len(p.doc.Trails) > 0 {
		p.trailExplained = true
		p.shell.work.Log.Infof(
			"The line shows where the player went, and a cross where it died. Play → Clear the Trail removes them")
	}
	p.shell.work.Touch(workspace.Running)
	if recording != nil && recording.Ticks() > 0 {
		achieved, d := recording.Expect, p.doc
		p.unsaved = func() { p.askToKeep(recording, achieved, d) }
		p.unsaved()
	}
}

// escape frees the keys and the mouse, or stops a run that has freed them. It
// reports whether there was a run to act on.
func (p *player) escape() bool {
	switch {
	case p.run == nil:
		return false
	case p.shell.area.Driving() && p.detach != nil:
		p.shell.area.Drive(false)
	case p.doc.Cancel():
	case !p.doc.Selecting() && !p.doc.OnCells() && !p.shell.area.Driving():
		tool.Escape(p.doc.Controller)
	default:
		p.stop()
	}
	return true
}

func (p *player) hear(e play.Event) {
	switch {
	case e.Kind == play.Warning:
		p.shell.work.Log.Warnf("tick %d: %s", e.Tick, e.Text)
	case e.Text != "":
		p.shell.work.Log.Notef("tick %d: %s", e.Tick, e.Text)
	}
}

// follow acts, once a frame, on the end of a level or of a replay.
func (p *player) follow(now time.Time) {
	if p.run == nil {
		return
	}
	if !p.run.Paused() && now.Sub(p.lastLive) > 100*time.Millisecond {
		p.lastLive = now
		p.shell.work.Touch(workspace.Running)
	}
	failures, replayed := p.run.ReplayResult()
	next, finished := p.run.Game.Finished()
	switch {
	case p.ended:
	case replayed:
		p.reportReplay(failures)
	case finished && !p.run.Replaying():
		p.ended = true
		if p.run.Recording() {
			p.stop()
		} else if next != "" {
			p.goOn(p.folder.Resolve(string(next)))
		}
	}
}

// goOn takes the players to the next level: as it is in its tab, or else as it is on disk.
func (p *player) goOn(file document.Path) {
	from, w := p.run, p.shell.work
	o := game.Options{Play: from.NextLevelOptions()}
	enter := func(level *document.Level, err error) {
		if p.run != from {
			return
		}
		var run *game.Run
		p.folder = file.Dir()
		if err == nil {
			run, err = game.Start(level, p.options(o))
		}
		if err != nil {
			p.stop()
			p.shell.kit.Alert("Cannot go on to "+file.Base(), err)
			return
		}
		p.leaveLevel()
		from.Stop()
		p.run, p.ended = run, false
		p.shell.area.Play(run)
	}
	for _, d := range w.Docs() {
		if d.Source == file.File() {
			enter(d.Level(), nil)
			return
		}
	}
	w.Jobs.Run("Opening "+filepath.Base(file.File()), func() func() {
		var opened *levelfile.Opened
		err := panics.Catch(func() (err error) { // or the run would wait for the next level for good
			opened, err = levelfile.Open(file.File())
			return err
		})
		if err != nil {
			return func() { enter(nil, err) }
		}
		return func() { enter(opened.Level, nil) }
	})
}

// command carries out a line of the console.
func (p *player) command(line string) {
	w := p.shell.work
	w.Log.Notef("> %s", line)
	if p.run == nil {
		w.Log.Warnf("Commands are for a running level; play one first")
		return
	}
	answer, err := p.run.Command(line)
	if err != nil {
		var first string
		first, answer, _ = strings.Cut(err.Error(), "\n")
		w.Log.Warnf("%s", first)
	}
	if answer != "" {
		w.Log.Notef("%s", strings.ReplaceAll(answer, "\n", "  ·  "))
	}
	w.Touch(session.Picture | workspace.Running)
}

// hint says what the keys do, or is empty while the tools have them.
func (p *player) hint() string {
	switch {
	case !p.shell.area.Driving():
		return ""
	case p.detach == nil:
		return "Playing a later level, which cannot be edited meanwhile   {play.pause}: pause   Esc or {play.toggle}: stop"
	case p.run.Replaying():
		return fmt.Sprintf("Replaying, tick %d   {play.pause}: pause   {play.step}: step   {play.toggle}: stop", p.run.Game.Tick())
	}
	keys := strings.Join(p.run.Controls(), "   |   ") + "   Esc: edit while it runs   {play.toggle}: stop"
	if p.run.Recording() {
		return "Recording   " + keys
	}
	return keys
}

// state says what a run is doing while the tools have the keys.
func (p *player) state() string {
	if _, finished := p.run.Game.Finished(); finished {
		return "Finished: {play.toggle} stops"
	} else if p.run.Paused() {
		return "Paused: {play.pause} goes on, {play.step} steps, {play.toggle} stops"
	}
	return fmt.Sprintf("Running, health %d: {play.drive} plays on, {play.toggle} stops", p.run.Game.Player(0).Health)
}

// buttons returns the controls of play for the bar above the views.
func (p *player) buttons() fyne.CanvasObject {
	s := p.shell
	toggle := s.actions.Button("play.toggle")
	toggle.Look, toggle.Title = kit.Raised, s.actions.Get("play.toggle").Retitle
	drive := s.actions.Button("play.drive")
	drive.Look, drive.Title = kit.Raised, func() string { return map[bool]string{true: "Edit", false: "Play on"}[s.area.Driving()] }
	whileRunning := kit.Row(1, s.kit.Button(drive), actionButtons(s.kit, s.actions, "play.pause", "play.step"))
	button := s.kit.Button(toggle)
	row := kit.Row(3, kit.Divider(), whileRunning, kit.Sized(62, 0, button))
	s.work.Listen(session.Tooling, func(session.Aspect) {
		button.Spec.Icon = themes.IconPlay
		if p.run != nil {
			button.Spec.Icon = themes.IconStop
		}
		button.Refresh()
		kit.Show(whileRunning, p.run != nil)
	})
	return row
}
