package views

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game"
	"fio-editor/internal/game/device"
	"fio-editor/internal/game/play"
	"fio-editor/projection"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// playing is a run in the views: one of them is its screen, and the others show its world.
type playing struct {
	run *game.Run
	// doc was in front when the run began, and roomOf returns the running room of any open level, or nil.
	doc    *workspace.Doc
	roomOf func(*workspace.Doc) *play.Room
	screen *pane
	// camera is the screen's as it was before the run.
	camera camera.Camera
	// driving is set while the keys, and in first person the mouse, are the game's.
	driving bool
	locked  bool
	firing  bool
	x, y    float64 // of the locked cursor

	display device.Display
	// drawn is when the other views were last redrawn.
	drawn time.Time
	// frameTime is the least time between the game's pictures.
	frameTime time.Duration
}

// Play shows a run of the level in front, in the current view, and gives it the controls.
// A run that is already showing is replaced, as when one level leads to the next.
func (a *Area) Play(run *game.Run, roomOf func(*workspace.Doc) *play.Room) {
	if a.playing == nil {
		p := a.current()
		for _, other := range a.panes {
			if run.FirstPerson() && p.camera().Kind != camera.Perspective && other.Visible() && other.camera().Kind == camera.Perspective {
				p = other
			}
		}
		a.playing = &playing{doc: a.work.Doc(), screen: p, camera: *p.camera(), frameTime: a.gameFrameTime()}
	}
	run.OnRetire = a.release
	a.playing.run = run
	a.playing.roomOf = roomOf
	a.Drive(true)
}

// StopPlaying returns the views to the level as it is edited.
func (a *Area) StopPlaying() {
	g := a.playing
	if g == nil {
		return
	}
	g.driving = false
	a.holdCursor()
	a.playing = nil
	for _, v := range g.display.Views {
		if v != nil {
			a.spare = append(a.spare, v)
		}
	}
	if l := a.layouts[g.doc]; l != nil && g.doc == a.work.Doc() {
		l.cameras[g.screen.index] = g.camera
	}
	a.arrange(func(*layout) {})
}

// Driving reports whether the keys are the game's.
func (a *Area) Driving() bool { return a.playing != nil && a.playing.driving }

// Drive gives the keys and the mouse to the game, or takes them back for editing.
func (a *Area) Drive(on bool) {
	g := a.playing
	wasDriving := g.driving
	g.driving, g.run.Inputs = on, [play.MaxPlayers]game.InputState{}
	if on {
		a.kit.Commit()
		a.work.Doc().Cancel()
		a.work.Doc().Leave()
	} else if shift, ok := a.playerShift(); ok && a.alone() && g.screen.camera().Size.X > 0 {
		// The only view goes on from where the game was, as a view to edit in.
		c := g.screen.camera()
		*c = g.run.Camera(0, c.Size, c.Scale)
		c.Target = c.Target.Add(shift)
	} else if ok && wasDriving {
		for _, p := range a.panes { // the players' room is about to come to the front
			p.camera().Target = p.camera().Target.Add(shift)
		}
	}
	clear(a.keys)
	a.holdCursor()
	a.arrange(func(*layout) {})
}

// playerShift returns what leads from a position in the players' room to the same place in
// the level in front. It is not ok unless the two are one level, or rooms of one world.
func (a *Area) playerShift() (shift document.Vec3, ok bool) {
	here, d := a.playing.run.Game.Here(), a.work.Doc()
	if a.playing.roomOf(d) == here {
		return shift, true
	}
	if d == nil || d.World == nil || play.IsLone(here.Place()) {
		return shift, false
	}
	offset := here.Place().Offset().Sub(d.World.Origin())
	return d.World.Tool.Plane.ToWorld(document.Vec2{float64(offset.X), float64(offset.Y)}), true
}

func (a *Area) alone() bool { return a.layout().count == 1 || a.layout().maximized >= 0 }

// isScreen reports whether p shows the game as its players see it.
func (p *pane) isScreen() bool {
	g := p.area.playing
	return g != nil && g.screen == p && (g.driving || !p.area.alone())
}

// tables returns what the views draw: the level in front, as it runs if the players can see it.
func (a *Area) tables() *projection.Tables {
	if g := a.playing; g != nil {
		if running := g.run.TablesOf(g.roomOf(a.work.Doc())); running != nil {
			return running
		}
	}
	return a.work.Doc().Tables
}

// holdCursor hides and unbinds the cursor while it turns a first-person view.
func (a *Area) holdCursor() {
	g := a.playing
	want := g.driving && g.run.FirstPerson() && !g.run.Replaying()
	if a.host == nil || want == g.locked {
		return
	}
	g.locked = want
	if want && a.prefs.CapturePointer {
		a.host.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	} else {
		a.host.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	}
	g.x, g.y = a.host.GetCursorPos()
	if a.uncover != nil {
		a.uncover()
	}
	a.uncover = nil
	if want {
		// Fyne goes on reporting the hidden cursor to whatever it passes over.
		a.uncover = a.kit.BlockPointer()
	}
}

// otherViews is how often the views beside the game's own are redrawn while it is
// driven, so that they leave it most of a slow machine.
const otherViews = 100 * time.Millisecond

func (a *Area) followPlay(now time.Time, elapsed time.Duration) {
	g := a.playing
	if g.driving && (a.kit.HasPopUp() || a.kit.Editing() || !g.screen.Visible() || a.host != nil && a.lostFocus()) {
		a.Drive(false)
	}
	if g.locked {
		x, y := a.host.GetCursorPos()
		by := document.Vec2{x - g.x, g.y - y}.Mul(game.LookRate * a.prefs.LookSpeed / float64(a.kit.Canvas.Scale()))
		g.x, g.y = x, y
		if a.prefs.InvertLook {
			by[1] = -by[1]
		}
		if !g.run.Paused() {
			g.run.Inputs[0].Look(by)
		}
		if down := a.host.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press; down != g.firing {
			g.firing = down
			g.run.Inputs[0].Set(game.Attack, down)
		}
	}
	if g.driving && a.host != nil {
		device.ReadPads(g.run)
	}
	before := g.run.Game.Tick()
	streamed := g.run.Stream()
	g.run.Advance(elapsed)
	if g.run.Paused() && !streamed {
		return
	}
	if _, finished := g.run.Game.Finished(); finished && before == g.run.Game.Tick() && !streamed {
		return
	}
	g.screen.stale, a.moved = true, true
	if !g.driving || now.Sub(g.drawn) >= otherViews {
		g.drawn = now
		a.Redraw()
	}
}

// lostFocus reports whether the keyboard has just gone to another program.
func (a *Area) lostFocus() bool {
	had := a.focused
	a.focused = a.host.GetAttrib(glfw.Focused) == glfw.True
	return had && !a.focused
}

// gameRequest says which picture of the game the view wants.
func (p *pane) gameRequest() device.Request {
	a, g := p.area, p.area.playing
	g.display.Notes = nil
	g.display.Marks.Reset()
	for _, mark := range a.RunMarkers {
		mark(&g.display.Marks, g.run.Camera(0, p.camera().Size, p.camera().Scale), document.Vec3{})
	}
	if view := g.display.Views[0]; a.prefs.Statistics && view != nil {
		g.display.Notes = p.statistics.lines(view.Stats())
	}
	return device.Request{Run: g.run, Size: p.camera().Size, Scale: p.camera().Scale, Mode: p.gameMode(), NewView: a.newView}
}

// drawGame draws each player's screen with its HUD.
func (p *pane) drawGame() *image.RGBA {
	picture, err := p.area.playing.display.Draw(p.gameRequest())
	p.area.work.Log.Report(err)
	return picture
}

// gameMode is lit if the view that would show such a game in the editor is.
func (p *pane) gameMode() viewport.Mode {
	l, index := p.area.layout(), p.index
	for i := MaxViews - 1; i >= 0 && p.area.playing.run.FirstPerson() && p.area.playing.camera.Kind != camera.Perspective; i-- {
		if l.cameras[i].Kind == camera.Perspective {
			index = i
		}
	}
	if l.modes[index] == viewport.Lit {
		return viewport.Lit
	}
	return viewport.Textured
}

func (a *Area) newView() *viewport.View {
	if n := len(a.spare); n > 0 {
		v := a.spare[n-1]
		a.spare = a.spare[:n-1]
		return v
	}
	return a.gl().NewView()
}

// pressInPlay reports whether a press on p was the game's, or selected what runs there.
func (p *pane) pressInPlay(left bool) bool {
	a, g := p.area, p.area.playing
	switch {
	case g == nil:
		return false
	case p.isScreen() && g.driving:
		g.run.Inputs[0].Set(game.Attack, true)
		g.run.Inputs[0].Set(game.Attack, false)
		return true
	case p.isScreen():
		a.Drive(true)
		return true
	case g.driving:
		a.Drive(false)
	}
	// What has walked away from its place is selected where it is seen.
	running := p.picker()
	running.Tables = a.tables()
	d := a.work.Doc()
	pixel := p.pointer().Pos
	seen, ok := running.Object(pixel)
	if placed, _ := p.picker().Object(pixel); left &&
		ok && seen.ID != placed.ID && d.Selecting() && d.Level().Entity(seen.ID) != nil {
		d.Selection.Set(seen.ID)
		return true
	}
	return false
}

// markRun follows the players only when the view is due to be drawn anyway.
func (p *pane) markRun(marks *overlay.List) {
	if p.stale {
		p.players.Reset()
		if shift, ok := p.area.playerShift(); ok {
			markPlayers(&p.players, p.area.playing.run, shift, *p.camera())
			for _, mark := range p.area.RunMarkers {
				mark(&p.players, *p.camera(), shift)
			}
		}
	}
	marks.Lines, marks.Labels = append(marks.Lines, p.players.Lines...), append(marks.Labels, p.players.Labels...)
	marks.Triangles = append(marks.Triangles, p.players.Triangles...)
}

// markPlayers points out the players in a view that is not their own.
func markPlayers(marks *overlay.List, run *game.Run, shift document.Vec3, c camera.Camera) {
	_, up, _ := c.Basis()
	for i := range run.Game.Players() {
		p := run.Game.Player(i)
		p.Pos, p.Eye = p.Pos.Add(shift), p.Eye.Add(shift)
		point := c.Scale / c.PixelsPerUnit(p.Pos)
		marks.Labels = append(marks.Labels, overlay.Label{
			At: p.Pos.Add(up.Mul(run.Game.Tuning().Height + 16*point)), Text: fmt.Sprint("Player ", i+1),
		})
		if sin, cos := math.Sincos(p.Yaw * math.Pi / 180); run.FirstPerson() {
			ahead, aside := document.Vec3{cos, sin, 0}.Mul(point), document.Vec3{-sin, cos, 0}.Mul(7*point)
			tip := p.Eye.Add(ahead.Mul(16))
			for _, wing := range [2]document.Vec3{p.Eye.Add(aside), p.Eye.Sub(aside)} {
				marks.Lines = append(marks.Lines, overlay.Line{From: wing.Sub(ahead.Mul(4)), To: tip, Role: overlay.AxisY, Width: 3})
			}
		}
	}
}

// markTrails draws where the players went in the last run, and where they died.
func markTrails(marks *overlay.List, trails []play.Trail, c camera.Camera) {
	right, up, _ := c.Basis()
	for i, trail := range trails {
		role := [play.MaxPlayers]overlay.Role{overlay.Guide, overlay.Hover}[i]
		for _, path := range trail.Paths {
			for j := 1; j < len(path); j++ {
				marks.Lines = append(marks.Lines, overlay.Line{From: path[j-1], To: path[j], Role: role, Width: 2})
			}
		}
		for _, at := range trail.Deaths {
			size := 6 * c.Scale / c.PixelsPerUnit(at)
			for _, arm := range [2]document.Vec3{right.Add(up).Mul(size), right.Sub(up).Mul(size)} {
				marks.Lines = append(marks.Lines, overlay.Line{From: at.Sub(arm), To: at.Add(arm), Role: overlay.Danger, Width: 3})
			}
		}
	}
}

// Vantage returns where Play from Here starts: at the eye of a 3D view, or else under the pointer.
func (a *Area) Vantage() *play.Start {
	c := a.Camera()
	if c.Kind == camera.Perspective && a.work.Doc().Tables.Brushes.Len() > 0 {
		return &play.Start{Pos: c.Eye(), Eye: true, Yaw: c.Yaw, Pitch: c.Pitch}
	}
	if at, ok := tool.PointUnderPointer(a.work.Doc().Controller); ok {
		return &play.Start{Pos: at}
	}
	return &play.Start{Pos: c.Target}
}
