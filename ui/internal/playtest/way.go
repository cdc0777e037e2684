package playtest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game"
	"fio-editor/internal/game/solve"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// tellInterval is how often a search tells the window of its progress.
const tellInterval = 250 * time.Millisecond

// every returns a function that reports true once an interval has passed since it last did, or since now.
func every(interval time.Duration) func() bool {
	last := time.Now()
	return func() bool {
		due := time.Since(last) >= interval
		if due {
			last = time.Now()
		}
		return due
	}
}

// way is one search for a run, and the dialogs that follow it.
type way struct {
	env *app.Env
	doc *workspace.Doc
	// aim says what the run is to do.
	aim    string
	result *solve.Result
}

// findWay searches for a run to an entity, or with nil for one that finishes the game.
func findWay(e *app.Env, to *document.Entity) {
	e.Player.Stop()
	w := &way{env: e, doc: e.Doc(), aim: "finishes the game"}
	o := solve.Options{Play: e.Player.PlayOptions()}
	if to != nil {
		w.aim, o.Goal = "reaches "+document.Describe(to), goalName(e.Doc(), to)
	}
	ctx, stop := context.WithCancel(context.Background())
	text, due := "Starting…", every(tellInterval)
	note := kit.Note(func() string { return text }, kit.Style{})
	var job *jobs.Job
	dialog := e.Kit.Dialog(kit.DialogSpec{
		Title: "Finding a way", Size: fyne.NewSize(460, 0), Body: kit.Pad(0, 4, note),
		Answers: []kit.Answer{{Title: "Stop Here", Run: func() error {
			stop()
			return kit.ErrStay
		}}, kit.Cancel()},
		OnClosed: func() { job.Cancel() },
	})
	o.OnProgress = func(p solve.Progress) {
		if due() {
			e.Work.Jobs.Post(func() {
				text = describe(p)
				note.Refresh()
				dialog.Refit()
			})
		}
	}
	job = e.Work.Jobs.RunCancellable("Finding a way", func(*jobs.Job) func() {
		defer stop()
		result, err := solve.Find(ctx, o)
		return func() {
			dialog.Close()
			w.result = result
			for i := 0; err == nil && i < len(result.Warnings); i++ {
				e.Work.Log.Warnf("%s", result.Warnings[i])
			}
			w.report(err)
		}
	}, stop)
}

// goalName prefers a name, which reads better in a replay, unless another entity could have it.
func goalName(d *workspace.Doc, to *document.Entity) string {
	unique := to.Name != "" && d.World == nil
	for o := range d.Level().Walk(document.ID{}) {
		unique = unique && (o.Head().Name != to.Name || o.Head().ID == to.ID)
	}
	if unique {
		return to.Name
	}
	return to.ID.String()
}

func describe(p solve.Progress) string {
	if p.Shortening {
		return "A way has been found. Looking for a shorter one…"
	}
	played := time.Duration(p.Ticks/document.TicksPerSecond) * time.Second
	return fmt.Sprintf("%d places visited, in %v of play.", p.Places, played)
}

func (w *way) report(err error) {
	k, watch := w.env.Kit, kit.Answer{Title: "Watch", Run: w.watch}
	switch {
	case errors.Is(err, solve.ErrNoExit):
		k.Ask("There is no exit", "Nothing finishes this level. Add a level_changer to it, "+
			"or select an entity and choose Play → Find a Way to the Selection.", kit.Answer{Title: "OK"})
	case err != nil:
		k.Alert("Cannot search for a way", err)
	case w.result.Ending == solve.Found:
		var dialog *kit.Dialog
		save := kit.Answer{Title: "Save…", Run: func() error {
			w.env.Player.AskWhereToSave(w.result.Run, w.doc, dialog.Close)
			return kit.ErrStay
		}}
		dialog = k.Ask("A way was found", fmt.Sprintf("The run %s alive in %.1f seconds. Saved as a replay, it is a test of the level.",
			w.aim, float64(w.result.Run.Ticks())/document.TicksPerSecond), kit.Answer{Title: "Close"}, save, watch)
	default:
		why := map[solve.Ending]string{
			solve.Exhausted: "The search has tried all its moves everywhere, and no run " + w.aim + ".",
			solve.OutOfTime: "The search was stopped, so there may be a way all the same.",
			solve.AtLimit:   "The search has grown too large, so there may be a way all the same.",
		}[w.result.Ending]
		watch.Title = "Watch How Far"
		k.Ask("No way was found", fmt.Sprintf("%s The player %s.", why, w.result.End), kit.Answer{Title: "Close"}, watch)
	}
}

// watch plays the run once the dialog has closed. A run that can be saved is offered again afterwards.
func (w *way) watch() error {
	e := w.env
	e.Kit.Later(func() {
		if err := e.Player.Start(game.Options{Replay: w.result.Run}); err != nil {
			e.Work.Log.Report(err)
			return
		}
		var stopListening func()
		stopListening = e.Work.Listen(workspace.Running, func(session.Aspect) {
			if e.Player.Running() || e.Work.Jobs.Current() != nil { // a large level starts on a worker
				return
			}
			stopListening()
			if w.result.Ending == solve.Found {
				w.report(nil)
			} else {
				e.Work.Log.Infof("The line ends where the search got farthest")
			}
		})
	})
	return nil
}
