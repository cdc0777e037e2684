package views

import (
	"image"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/roomview"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
)

// glideTime is how long a view takes to go to a room, or out to the world.
const glideTime = 200 * time.Millisecond

// worldViews is what the views keep for an open world. All of its rooms share one layout.
type worldViews struct {
	*roomview.Scene
	world  *workspace.World
	layout *layout
	// The cameras measure from origin, a point of the world, on plane.
	origin image.Point
	plane  document.Plane
	glide  *glide
}

// glide takes a view smoothly to another place and zoom.
type glide struct {
	pane *pane
	// last is where it has left the camera. Any other move ends it.
	from, to, last camera.Camera
	began          time.Time
}

// worldViews returns those of the world in front, with their cameras following its room in hand, or nil.
func (a *Area) worldViews() *worldViews {
	wd := a.work.World()
	if wd == nil {
		return nil
	}
	v := a.worlds[wd]
	if v == nil {
		v = &worldViews{world: wd, layout: a.layouts[a.work.Doc()], origin: wd.Origin(), plane: wd.Tool.Plane}
		v.Scene = roomview.New(a.work, wd, func() { a.moved = true })
		if v.layout == nil {
			v.layout = newLayout(wd.Front().Level())
		}
		a.worlds[wd] = v
		a.kit.Later(func() { a.returnToLastRoom(wd) })
	}
	if v.origin != wd.Origin() || v.plane != wd.Tool.Plane {
		v.rebase()
		a.Redraw()
		if a.hovered != nil {
			a.hovered.pointerMoved = true
		}
	}
	return v
}

// returnToLastRoom opens the room that was in hand when a world was last closed, unless work has begun.
func (a *Area) returnToLastRoom(wd *workspace.World) {
	room, err := document.ParseID(a.prefs.Recall(wd.File.File()).Room)
	if err == nil && room != wd.InHand && a.work.World() == wd && wd.Steps.Len() == 0 && wd.Fault(room) == nil {
		wd.Open(room)
	}
}

// rebase has the cameras measure from the room in hand, and show what they did.
func (v *worldViews) rebase() {
	by, plane := v.origin.Sub(v.world.Origin()), v.world.Tool.Plane
	move := func(c *camera.Camera) {
		if plane != v.plane && c.Kind == camera.FaceOn(v.plane) {
			c.Kind, c.Target = camera.FaceOn(plane), plane.ToWorld(v.plane.ToPicture(c.Target))
		}
		c.Target = c.Target.Add(plane.ToWorld(document.Vec2{float64(by.X), float64(by.Y)}))
	}
	for i := range v.layout.cameras {
		move(&v.layout.cameras[i])
	}
	if g := v.glide; g != nil {
		move(&g.from)
		move(&g.to)
		move(&g.last)
	}
	v.origin, v.plane = v.world.Origin(), plane
}

// followWorld does a frame's share of showing the world in front.
func (a *Area) followWorld(now time.Time) {
	v := a.worldViews()
	if v == nil {
		return
	}
	v.world.Tool.Hidden = a.playing != nil
	if a.Driving() || a.current().camera().Size.X == 0 {
		return
	}
	if framing, asked := v.world.TakeFraming(); asked {
		a.startGlide(v, framing, now)
	}
	v.stepGlide(now)
	if a.playing != nil {
		return
	}
	var cameras []camera.Camera
	for _, p := range a.panes {
		if c := *p.camera(); p.Visible() && c.Size.X > 0 && v.world.Tool.Shows(c) {
			if v.glide != nil && v.glide.pane == p {
				c = v.glide.to
			}
			cameras = append(cameras, c)
		}
	}
	if a.gl() != nil && v.Update(a.gl(), cameras, a.colors()) {
		a.moved = true
	}
}

// WorldBusy reports whether the views of a world go on changing by themselves.
func (a *Area) WorldBusy() bool {
	v := a.worldViews()
	return v != nil && a.playing == nil && (v.glide != nil || v.Busy())
}

// startGlide aims a view that sees the world face-on. The current one turns to it if none does.
func (a *Area) startGlide(v *worldViews, framing rooms.Framing, now time.Time) {
	tool, p := v.world.Tool, a.current()
	suits := func(p *pane) bool { return p.Visible() && !p.isScreen() && tool.Faces(*p.camera()) }
	if i := slices.IndexFunc(a.panes[:], suits); i < 0 && (framing.IfHidden || p.isScreen()) {
		return
	} else if i < 0 {
		p.setKind(camera.FaceOn(tool.Plane))
	} else if !suits(p) {
		p = a.panes[i]
	}
	from, sight := *p.camera(), tool.Sight(*p.camera())
	to, box := from, document.EmptyBox().Add(tool.Place(framing.Rect.Min)).Add(tool.Place(framing.Rect.Max))
	switch seen := sight.Intersect(framing.Rect); {
	case !framing.IfHidden:
		to.Frame(withMargin(box))
	case 2*seen.Dx() >= min(framing.Rect.Dx(), sight.Dx()) && 2*seen.Dy() >= min(framing.Rect.Dy(), sight.Dy()):
		return
	default:
		to.Target = box.Center()
	}
	v.glide = &glide{pane: p, from: from, to: to, last: from, began: now}
}

// roomExtent returns what a view of a world shows at first: the room in hand, or all rooms if there is none.
func roomExtent(wd *workspace.World) document.Box {
	r := wd.World().Bounds()
	if room, ok := wd.World().Room(wd.InHand); ok {
		r = room.Rect
	}
	return withMargin(document.EmptyBox().Add(wd.Tool.Place(r.Min)).Add(wd.Tool.Place(r.Max)))
}

// withMargin grows a box by a share of its size, which leaves space for what lies around a room.
func withMargin(b document.Box) document.Box {
	margin := b.Size().Mul(0.05)
	return document.Box{Min: b.Min.Sub(margin), Max: b.Max.Add(margin)}
}

func (v *worldViews) stepGlide(now time.Time) {
	g := v.glide
	if g == nil {
		return
	}
	c := g.pane.camera()
	if c.Target != g.last.Target || c.Zoom != g.last.Zoom || c.Kind != g.last.Kind {
		v.glide = nil
		return
	}
	if t := float64(now.Sub(g.began)) / float64(glideTime); t < 1 {
		left := 1 - t
		t = 1 - left*left*left
		// The edges of the view move at an even pace.
		c.Zoom = 1 / ((1-t)/g.from.Zoom + t/g.to.Zoom)
		c.Target = g.from.Target.Mul(1 - t).Add(g.to.Target.Mul(t))
	} else {
		c.Zoom, c.Target = g.to.Zoom, g.to.Target
		v.glide = nil
	}
	g.last = *c
	g.pane.changed()
}

// zoomedInWorld lets a zoom about a pixel lead out of a room, or into one.
func (p *pane) zoomedInWorld(pixel document.Vec2, factor float64) {
	if wd, c := p.area.work.World(), *p.camera(); wd != nil && wd.Tool.Shows(c) {
		wd.Zoomed(factor, wd.Tool.PointAt(c, pixel), document.Vec2{float64(c.Size.X), float64(c.Size.Y)}.Mul(1/c.Zoom))
	}
}

// inWorld reports whether the pointer is in a world, outside the room being edited.
func (p *pane) inWorld() bool {
	wd, pointer := p.area.work.World(), p.pointer()
	return wd != nil && wd.Tool.Takes(&pointer)
}

// rightClickInWorld offers the world's menu if the pointer is not the room's, and reports whether it was not.
func (p *pane) rightClickInWorld() bool {
	a, wd := p.area, p.area.work.World()
	if !p.inWorld() {
		return false
	}
	pointer := p.pointer()
	if room, ok := wd.World().RoomAt(wd.Tool.PointAt(pointer.View.Camera, pointer.Pos), wd.Depth()); ok {
		wd.Select(room.ID)
	}
	if at := p.at; a.OnWorldMenu != nil {
		a.kit.Later(func() { a.OnWorldMenu(at) })
	}
	return true
}

// forgetClosedWorlds frees the pictures of the worlds that have been closed.
func (a *Area) forgetClosedWorlds() {
	for wd, v := range a.worlds {
		if !slices.Contains(a.work.Worlds(), wd) {
			v.Close(a.renderer)
			delete(a.worlds, wd)
		}
	}
}

// outdateWorlds has the pictures of rooms drawn again after art has changed.
func (a *Area) outdateWorlds(changed session.Aspect) {
	for _, v := range a.worlds {
		if changed&workspace.Switched == 0 {
			v.Outdate()
		}
	}
}

func (a *Area) refreshChips() {
	for _, p := range a.panes {
		p.Refresh()
	}
}

func (a *Area) pickRoom() {
	wd := a.work.World()
	var items []kit.Item
	for _, room := range wd.World().Rooms {
		items = append(items, kit.Item{Title: room.Name, Run: func() { wd.Open(room.ID) }})
	}
	a.kit.Pick("Search for a room to edit while the game runs", items)
}

// worldButton returns the button that leads from a room to its world, and back. During play it offers the other rooms.
func (a *Area) worldButton() *kit.Button {
	return a.kit.Button(kit.ButtonSpec{
		Icon: themes.IconWorld, Tip: "Go out to the world, or back into the room ({world.show})",
		Run: func() {
			if a.playing != nil {
				a.pickRoom()
			} else {
				a.work.World().Toggle()
			}
		},
		Title: func() string {
			wd := a.work.World()
			if wd == nil {
				return ""
			}
			if room, ok := wd.Selected(); ok && !wd.Overview() {
				return "World › " + room.Name
			}
			return "World"
		},
	})
}
