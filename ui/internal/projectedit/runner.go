package projectedit

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/panics"
	"fio-editor/internal/project/external"
	"fio-editor/io/fio"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/console"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/leaks"
)

// runner runs the external commands of projects.
type runner struct {
	*app.Env
	leaks   *leaks.Leaks
	running []*commandRun
	workers sync.WaitGroup
	last    string // the name of the one last run
}

// Commands adds the running of a project's external commands to the Play menu, and the showing of leaks, which they may report.
func Commands(e *app.Env) {
	c := &runner{Env: e, leaks: leaks.Commands(e)}
	e.OnExit(c.end)
	e.Actions.Add("Play", e.Work.HasDoc,
		action.Action{ID: "command.run", Title: "Run Command", Keys: action.Keys("Ctrl+F9"), Sub: c.menu},
		action.Action{
			ID: "command.again", Title: "Run the Last Command", Keys: action.Keys("F9"),
			Enabled: func() bool { return len(c.offered()) > 0 },
			Retitle: func() string { return "Run " + c.latest().Name },
			Run:     func() error { return c.request(c.latest()) },
			Needs:   "Add a command with Edit Commands",
		},
	)
	e.Actions.Add("Play", func() bool { return len(c.running) > 0 }, action.Action{
		ID: "command.stop", Title: "Stop Commands", Icon: themes.IconStop, Keys: action.Keys("Shift+F9"), Run: action.NoError(c.stop),
		Needs: "No command is running",
	})
	e.Actions.Add("Play", e.Work.HasDoc, action.Action{
		ID: "command.edit", Title: "Edit Commands…", Run: func() error { return ShowSettings(e) },
		Enabled: e.HasProject, Needs: "Save the level first, since its project is found by its folder",
	})
}

// commandRun is a command under way.
type commandRun struct {
	name, project string
	stop          context.CancelFunc
}

// offered lists the commands of the project of the level in front.
func (c *runner) offered() []fio.Command {
	if d := c.Doc(); d.Project != nil && d.Source != "" {
		return d.Project.Commands
	}
	return nil
}

// latest returns the command that was last run, or else the first.
func (c *runner) latest() fio.Command {
	list := c.offered()
	return list[max(slices.IndexFunc(list, func(x fio.Command) bool { return x.Name == c.last }), 0)]
}

func (c *runner) isRunning(command fio.Command) bool {
	project := c.Doc().Project.File.File()
	return slices.ContainsFunc(c.running, func(r *commandRun) bool { return r.name == command.Name && r.project == project })
}

func (c *runner) menu() (items []kit.Item) {
	for _, command := range c.offered() {
		item := kit.Item{Title: command.Name, Run: func() { c.Work.Log.Report(c.request(command)) }}
		if c.isRunning(command) {
			item.Detail, item.Disabled = "running", true
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return []kit.Item{
			{Title: "Add a Command to the Project…", Icon: themes.IconAdd, Run: func() { c.Actions.Run("command.edit") }},
		}
	}
	return items
}

// request runs a command for the level in front, once its project's commands are confirmed.
func (c *runner) request(command fio.Command) error {
	d := c.Doc()
	if c.isRunning(command) {
		return fmt.Errorf("%s is still running", command.Name)
	}
	project := d.Project
	file, digest := project.File.File(), external.Digest(project.Commands)
	prepare := func() (*external.Plan, error) {
		place := external.Place{Project: filepath.Dir(file), Level: d.Source, Exports: commandExports(c.Work.Formats)}
		plan, err := external.Prepare(command, place)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", command.Name, err)
		}
		return plan, nil
	}
	plan, err := prepare()
	if err != nil {
		return err
	}
	start := func() {
		plan, err := prepare() // saving may have given the level another file
		c.Work.Log.Report(err)
		if err == nil {
			c.start(&commandRun{name: command.Name, project: file}, plan, exporterFor(c.Env, d, plan))
		}
	}
	confirmed := func() {
		if plan.UsesLevel && c.Work.Modified(d) {
			c.Files.Save(d, start)
		} else {
			start()
		}
	}
	if c.Prefs.Commands[file] == digest {
		confirmed()
		return nil
	}
	c.confirm(project, command.Name, func() {
		c.Prefs.ConfirmCommands(file, digest)
		c.Work.Log.Report(c.Prefs.Save())
		confirmed()
	})
	return nil
}

// confirm shows all of a project's commands, and asks whether they may run.
func (c *runner) confirm(project *fio.Project, name string, allowed func()) {
	const width = 600
	title := "Allow this project's commands?"
	if c.Prefs.Commands[project.File.File()] != "" {
		title = "This project's commands have changed"
	}
	var lines []kit.Line
	add := func(text string, line kit.Line) {
		for _, line.Text = range (kit.Style{Bold: true}).Wrap(text, width-70) { // nothing may be cut short
			lines = append(lines, line)
		}
	}
	for _, command := range project.Commands {
		add(command.Name, kit.Line{Color: kit.Accent})
		for _, step := range command.Steps {
			add("> "+external.Show(step), kit.Line{Depth: 1})
		}
		if command.Folder != "" {
			add("in the folder "+external.Show([]string{command.Folder}), kit.Line{Depth: 1, Color: kit.Muted})
		}
	}
	list := c.Kit.List(func() int { return len(lines) }, func(i int) kit.Line { return lines[i] })
	const shown = 14
	warning := project.File.File() + " names these programs. They run with all your rights, so allow them only if you trust the project. " +
		"You are asked again when they change."
	if len(lines) > shown {
		warning += fmt.Sprintf(" Scroll to see all %d lines.", len(lines))
	}
	form := c.Kit.Form()
	form.Add(kit.Note(func() string { return warning }, kit.Style{Color: kit.WarningColor}))
	form.Add(kit.Sized(0, float32(min(len(lines), shown))*kit.RowHeight+2, kit.On(kit.InputBackground, list.Object())))
	c.Kit.Dialog(kit.DialogSpec{
		Title: title, Size: fyne.NewSize(width, 0), Body: form.Object,
		Answers: []kit.Answer{kit.Cancel(), {Title: fmt.Sprintf("Allow, and Run %.30s", name), Run: action.NoError(allowed)}},
		// The Enter that chose the command must not also allow it.
		OnKey: func(e *fyne.KeyEvent) bool { return e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter },
	})
}

// start exports the level as a plan needs it, and runs the plan, on a worker.
func (c *runner) start(run *commandRun, plan *external.Plan, export func(context.Context, *external.Lines) error) {
	w, began := c.Work, time.Now()
	d := c.Doc()
	ctx, stop := context.WithCancel(context.Background())
	c.running = append(c.running, run)
	run.stop = stop
	c.last = run.name
	c.Panels.Show(console.ID)
	w.Log.Infof("Running %s", run.name)
	out := &external.Lines{}
	show := func() { w.Log.AddOutput(out.Take()) }
	out.Ready = func() { go w.Jobs.Post(show) } // a window that is closing takes no more
	c.workers.Add(1)
	go func() {
		err := panics.Catch(func() error {
			if err := export(ctx, out); err != nil {
				return err
			}
			return plan.Run(ctx, out)
		})
		stop()
		c.workers.Done()
		w.Jobs.Post(func() {
			show()
			c.running = slices.DeleteFunc(c.running, func(r *commandRun) bool { return r == run })
			switch {
			case errors.Is(err, context.Canceled):
				w.Log.Infof("%s was stopped", run.name)
			case err != nil:
				cause, details, _ := strings.Cut(err.Error(), "\n")
				w.Log.Failf("%s failed: %s", run.name, cause)
				w.Log.AddOutput(strings.FieldsFunc(details, func(r rune) bool { return r == '\n' }))
			default:
				w.Log.Infof("%s finished in %.1f s", run.name, time.Since(began).Seconds())
			}
			c.leaks.AfterCommand(d, began, plan.Build, plan.Folder)
		})
	}()
}

func (c *runner) stop() {
	for _, run := range c.running {
		run.stop()
	}
}

// end stops what is running, and returns when it has ended.
func (c *runner) end() {
	c.stop()
	c.workers.Wait()
}
