package playtest

import (
	"context"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/nav"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// followTime is the pause between two surveys of a running game, in which doors may open.
const followTime = 500 * time.Millisecond

// walkable shows where monsters can walk: in the level in front, or during play in the players' room, with their paths.
type walkable struct {
	env   *app.Env
	shown bool

	// doc or room is what the area is of.
	doc  *workspace.Doc
	room *play.Room
	// area is nil until a survey has ended.
	area  *nav.Area
	fault error

	// cancel ends the survey that is under way or due. It is nil if there is none.
	cancel context.CancelFunc
	// spare is the copy of the running game that the last survey used, and surveyed is its tick and level.
	spare    *play.Game
	surveyed moment
}

type moment struct {
	tick  int64
	level *document.Level
}

func newWalkable(e *app.Env) *walkable {
	w := &walkable{env: e}
	e.Views.AddMarks(w.markLevel)
	e.Views.RunMarkers = append(e.Views.RunMarkers, w.markRun)
	e.OnExit(w.forget)
	e.Work.Listen(edits|workspace.Switched|workspace.Running, w.follow)
	return w
}

// edits is the changes after which a level may block the way differently.
const edits = session.Steps | session.Resources | workspace.Art

func (w *walkable) toggle() {
	w.shown = !w.shown
	w.follow(edits)
	w.env.Work.Touch(session.Picture)
}

// forget keeps no level, so that one that is closed can be collected.
func (w *walkable) forget() {
	if w.cancel != nil {
		w.cancel()
	}
	*w = walkable{env: w.env, shown: w.shown}
}

func (w *walkable) follow(changed session.Aspect) {
	switch d := w.env.Doc(); {
	case !w.shown || d == nil:
		w.forget()
	case w.env.Player.Running():
		if w.room == nil {
			w.forget()
			w.room = w.env.Player.Run().Game.Here()
			w.after(0, w.surveyRun)
		}
	case d != w.doc:
		w.forget()
		w.doc = d
		w.after(0, w.surveyLevel)
	case changed&edits != 0:
		w.after(restTime, w.surveyLevel)
	}
}

// after starts a survey later, in place of any other.
func (w *walkable) after(delay time.Duration, start func(context.Context)) {
	if w.cancel != nil {
		w.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	w.cancel = cancel
	env := w.env
	time.AfterFunc(delay, func() { post(ctx, env, func() { start(ctx) }) })
}

// surveyLevel plays the level alone, since monsters stay in their room.
func (w *walkable) surveyLevel(ctx context.Context) {
	level, options := w.doc.Level().Snapshot(), w.env.Player.PlayOptions()
	options.Source = play.Source{ReadScript: options.Source.ReadScript, ReadModel: options.Source.ReadModel}
	w.survey(ctx, func() (*play.Game, error) { return play.New(level, options) }, func(*play.Game) {})
}

func (w *walkable) surveyRun(ctx context.Context) {
	if !w.env.Player.Running() {
		return
	}
	running := w.env.Player.Run().Game
	now := moment{running.Tick(), running.Here().Level()}
	if now == w.surveyed {
		w.after(followTime, w.surveyRun)
		return
	}
	if w.room != running.Here() {
		w.room, w.area = running.Here(), nil
	}
	snapshot, spare := running.Snapshot(), w.spare
	w.surveyed, w.spare = now, nil
	w.survey(ctx, func() (*play.Game, error) {
		if spare == nil {
			return snapshot.Game(), nil
		}
		spare.Load(snapshot)
		return spare, nil
	}, func(used *play.Game) {
		w.spare = used
		w.after(followTime, w.surveyRun)
	})
}

// survey opens a game and finds its area on another goroutine. If that succeeds, done gets the game on the main thread.
func (w *walkable) survey(ctx context.Context, open func() (*play.Game, error), done func(*play.Game)) {
	env := w.env
	go func() {
		var game *play.Game
		var area nav.Area
		err := panics.Catch(func() (err error) {
			game, err = open()
			if err == nil {
				area = play.WalkableArea(ctx, game.Here())
			}
			return err
		})
		post(ctx, env, func() {
			w.area, w.fault = &area, err
			if err == nil {
				done(game)
			}
			env.Work.Touch(session.Picture)
		})
	}()
}

func (w *walkable) markLevel(marks *overlay.List, _ camera.Camera) {
	if w.shown && !w.env.Player.Running() {
		marks.Notes = append(marks.Notes, "Monster paths: "+w.status())
		w.markArea(marks, document.Vec3{})
	}
}

func (w *walkable) status() string {
	switch {
	case w.fault != nil:
		return w.fault.Error()
	case w.area == nil:
		return "searching…"
	case len(w.area.Quads) == 0:
		return "no monster or player start stands on a floor"
	case w.area.Partial:
		return "the floor goes on beyond the shading"
	}
	return "the shaded floor is walkable"
}

func (w *walkable) markArea(marks *overlay.List, shift document.Vec3) {
	if w.area == nil {
		return
	}
	for _, q := range w.area.Quads {
		marks.Fill(overlay.AxisZ, q[0].Add(shift), q[1].Add(shift), q[2].Add(shift), q[3].Add(shift))
	}
	for _, edge := range w.area.Edges {
		marks.Lines = append(marks.Lines, overlay.Line{From: edge[0].Add(shift), To: edge[1].Add(shift), Role: overlay.AxisZ, Width: 2})
	}
}

// markRun leaves the area out of a first-person player's own view, which it would cover.
func (w *walkable) markRun(marks *overlay.List, c camera.Camera, shift document.Vec3) {
	if !w.shown || !w.env.Player.Running() {
		return
	}
	here := w.env.Player.Run().Game.Here()
	if firstPerson := c.Kind == camera.Perspective && w.env.Views.Driving(); here == w.room && !firstPerson {
		w.markArea(marks, shift)
	}
	for _, path := range play.Paths(here) {
		role := overlay.Selection
		if path.Short {
			role = overlay.Danger
		}
		for i, to := range path.Points[1:] {
			marks.Lines = append(marks.Lines, overlay.Line{From: path.Points[i].Add(shift), To: to.Add(shift), Role: role, Width: 3})
		}
	}
}
