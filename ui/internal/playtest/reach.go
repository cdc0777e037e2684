package playtest

import (
	"context"
	"runtime"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/solve"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/problems"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

const (
	// restTime is how long the edits must pause before the reach is worked out again.
	restTime = 300 * time.Millisecond
	// keepTime is how long the last shading stays before the new one is shown growing.
	keepTime = 4 * time.Second
	// reachTicks bounds the work of one survey, which on open terrain has no other end.
	reachTicks = 4_000_000
)

// reach keeps the reach of the game in front up to date, while it is shown. Its survey
// is no job, since nothing waits for it, and it leaves a core to the window.
type reach struct {
	env   *app.Env
	shown bool

	// doc or world is what has been surveyed, and states has the levels that were open then.
	doc    *workspace.Doc
	world  *workspace.World
	layout *world.World
	states map[*workspace.Doc]undo.State

	// first is the ID that doc has in the game.
	first document.ID

	// cancel ends the survey that is under way or due. It is nil if there is none.
	cancel context.CancelFunc
	areas  []solve.Area
	// last is the latest result, or nil, and fault the error of the latest survey.
	last  *solve.Reach
	fault error
	// outdated is set while last is from before an edit.
	outdated bool
}

func newReach(e *app.Env) *reach {
	r := &reach{env: e}
	e.Views.AddMarks(r.mark)
	e.OnExit(r.forget)
	e.Work.Listen(session.Steps|session.Resources|workspace.Art|workspace.Tabs|workspace.Switched, r.follow)
	return r
}

func (r *reach) toggle() {
	r.shown = !r.shown
	app.FindPanel[*problems.Panel](r.env).SetSource("reach", r.problems)
	r.forget()
	r.follow(workspace.Switched)
	r.changed()
}

// forget keeps no level, so that one that is closed can be collected.
func (r *reach) forget() {
	r.stop()
	*r = reach{env: r.env, shown: r.shown}
}

func (r *reach) stop() {
	if r.cancel != nil {
		r.cancel()
		r.cancel = nil
	}
}

func (r *reach) changed() { r.env.Work.Touch(session.Picture | workspace.Faults) }

// follow starts again after an edit, or for another game. Going to another room of a world changes nothing.
func (r *reach) follow(changed session.Aspect) {
	d := r.env.Doc()
	if !r.shown || d == nil {
		r.forget()
		return
	}
	stale := changed&workspace.Switched == 0 && changed&(session.Resources|workspace.Art) != 0
	if d.World != r.world || d.World == nil && d != r.doc {
		r.forget()
		r.world, stale = d.World, true
		if d.World == nil {
			r.doc = d
		}
	}
	if r.noteEdits() || stale {
		r.stop()
		ctx, cancel := context.WithCancel(context.Background())
		r.cancel = cancel
		r.outdated = true
		env := r.env
		time.AfterFunc(restTime, func() { post(ctx, env, func() { r.start(ctx) }) })
		r.changed()
	}
}

// noteEdits reports whether a level of the game, or the layout of its world, has changed since it last looked.
func (r *reach) noteEdits() (edited bool) {
	before := r.states
	r.states = map[*workspace.Doc]undo.State{}
	for _, d := range r.env.Work.Docs() {
		if d == r.doc || r.world != nil && d.World == r.world {
			r.states[d] = d.History.State()
			was, known := before[d]
			edited = edited || known && was != r.states[d] || !known && d.History.Modified()
		}
	}
	if r.world != nil && r.world.World() != r.layout {
		r.layout, edited = r.world.World(), true
	}
	return edited
}

// post runs f on the main thread, unless the survey has been cancelled by then.
func post(ctx context.Context, env *app.Env, f func()) {
	if ctx.Err() == nil {
		env.Work.Jobs.Post(func() {
			if ctx.Err() == nil {
				f()
			}
		})
	}
}

func (r *reach) start(ctx context.Context) {
	env := r.env
	o := solve.Options{Play: r.env.Player.PlayOptions(), MaxTicks: reachTicks, Workers: max(runtime.GOMAXPROCS(0)-1, 1)}
	r.first = play.LoneRoom(o.Play.Source.File).ID
	due, showFrom := every(tellInterval), time.Now()
	if r.areas != nil {
		showFrom = showFrom.Add(keepTime)
	}
	interim := solve.Interim{
		OnAreas: func(areas func() []solve.Area) {
			if time.Now().After(showFrom) && due() {
				sofar := areas()
				post(ctx, env, func() {
					r.areas = sofar
					r.env.Work.Touch(session.Picture)
				})
			}
		},
		OnTouched: func(id document.ID) { post(ctx, env, func() { r.dropFinding(id) }) },
		OnReach: func(first *solve.Reach) {
			showFrom = time.Now()
			post(ctx, env, func() { r.take(first, nil) })
		},
	}
	go func() {
		var result *solve.Reach
		err := panics.Catch(func() (err error) {
			result, err = solve.Survey(ctx, o, interim)
			return err
		})
		post(ctx, env, func() {
			r.stop()
			r.take(result, err)
		})
	}()
}

// dropFinding takes back what was said of an entity that the survey under way has reached.
func (r *reach) dropFinding(entity document.ID) {
	isAbout := func(f solve.Finding) bool { return f.Entity == entity }
	if r.last != nil && slices.ContainsFunc(r.last.Findings, isAbout) {
		r.last.Findings = slices.DeleteFunc(r.last.Findings, isAbout)
		r.changed()
	}
}

func (r *reach) take(result *solve.Reach, err error) {
	r.last, r.fault = result, err
	r.outdated = false
	r.areas = nil
	if result != nil {
		r.areas = result.Areas
	}
	r.changed()
}
