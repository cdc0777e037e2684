package roomview

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/projection"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

const (
	// The longer side of a picture of a whole room lies between these, in texels, unless the room is smaller.
	leastSide, mostSide = 128, 1024
	// detailStep is the multiple of texels at which the picture of a part of a large room is cut.
	detailStep = 256
	// mostBytes is what the pictures may take before those out of sight are dropped.
	mostBytes = 96 << 20
	// frameShare is how long one update goes on drawing pictures.
	frameShare = 6 * time.Millisecond
)

// shot says what a picture shows: a part of its level's own picture, at so many texels a unit.
type shot struct {
	covers image.Rectangle
	scale  float64
	// version is the room's, and generation that of the art and the theme.
	version, generation int
	// marked is set if it has the editor's icons and shapes too, which a wire may be dragged to.
	marked bool
}

func (s shot) size() image.Point {
	return image.Pt(int(math.Ceil(float64(s.covers.Dx())*s.scale)), int(math.Ceil(float64(s.covers.Dy())*s.scale)))
}

type picture struct {
	shot
	image *image.RGBA
}

// roomPictures has a picture of all of a room and, if that is too coarse for a view, one of the part in sight.
type roomPictures struct{ whole, detail picture }

// request is a picture that a view lacks.
type request struct {
	room   world.Room
	shot   shot
	detail bool
	// distance orders the requests: rooms with no picture first, and then from the middle of the view.
	distance float64
}

// pictures makes and keeps the pictures of a world's rooms.
type pictures struct {
	work  *workspace.Workspace
	world *workspace.World
	wake  func()

	rooms      map[document.ID]*roomPictures
	generation int
	colors     overlay.Colors
	view       *viewport.View
	// read has the far rooms that wait to be drawn, and reading is set while the worker reads more.
	read    map[document.ID]farRoom
	reading bool
	// storing counts the pictures on their way to the disk.
	storing  int
	requests []request
	inSight  map[document.ID]bool
	// mosaics are by scale. The blocks in unjoined wait for the worker, which is busy while joining is set.
	mosaics  map[float64]*mosaic
	unjoined []*block
	joining  bool
}

func newPictures(w *workspace.Workspace, wd *workspace.World, wake func()) *pictures {
	return &pictures{
		work: w, world: wd, wake: wake,
		rooms: map[document.ID]*roomPictures{}, read: map[document.ID]farRoom{}, inSight: map[document.ID]bool{},
		mosaics: map[float64]*mosaic{},
	}
}

// best returns the finest picture that has a part of a room's level. It covers nothing if there is none yet.
func (ps *pictures) best(room document.ID, part image.Rectangle) picture {
	switch p := ps.rooms[room]; {
	case p == nil:
		return picture{}
	case part.In(p.detail.covers) && p.detail.version >= p.whole.version && p.detail.marked == p.whole.marked:
		return p.detail
	default:
		return p.whole
	}
}

func (ps *pictures) update(r *viewport.Renderer, cameras []camera.Camera, colors overlay.Colors) (changed bool) {
	if colors != ps.colors {
		ps.colors = colors
		ps.generation++
	}
	ps.requests, ps.unjoined = ps.requests[:0], ps.unjoined[:0]
	clear(ps.inSight)
	for i, c := range cameras {
		ps.collect(c, i == 0)
	}
	ps.dropUnusedMosaics()
	if len(ps.unjoined) > 0 && !ps.joining {
		ps.startJoining(ps.unjoined[0])
	}
	slices.SortStableFunc(ps.requests, func(a, b request) int { return cmp.Compare(a.distance, b.distance) })
	maps.DeleteFunc(ps.read, func(room document.ID, read farRoom) bool {
		return !ps.inSight[room] || read.want.shot.version != ps.world.Version(room) || read.want.shot.generation != ps.generation
	})
	var unread []request
	began := time.Now()
	for _, want := range ps.requests {
		d := ps.world.Loaded(want.room.ID)
		read, isRead := ps.read[want.room.ID]
		switch {
		case d == nil && want.detail:
			ps.world.Load(want.room.ID)
		case d == nil && !isRead:
			unread = append(unread, want)
		case changed && time.Since(began) > frameShare:
		case d != nil:
			delete(ps.read, want.room.ID)
			ps.keep(want, ps.draw(r, d.Tables, want.shot, d == ps.world.Front()))
			changed = true
		default:
			delete(ps.read, want.room.ID)
			ps.takeFar(r, read, want)
			changed = true
		}
	}
	if !ps.reading && len(unread) > 0 && len(ps.read) < readAhead {
		ps.startReading(unread)
	}
	if changed {
		ps.dropUnseen()
	}
	return changed
}

// takeFar makes a room's picture of what the worker has found. The views may want another by now than it looked for.
func (ps *pictures) takeFar(r *viewport.Renderer, read farRoom, want request) {
	if read.cached != nil {
		ps.keep(read.want, read.cached)
		return
	}
	drawn := ps.draw(r, read.tables, want.shot, false)
	ps.keep(want, drawn)
	if read.sources != nil && want.shot == read.want.shot {
		ps.store(read, drawn)
	}
}

// busy reports whether pictures are still to come, or to be stored.
func (ps *pictures) busy() bool { return len(ps.requests)+len(ps.unjoined)+ps.storing > 0 }

// need is what one view shows of the world.
type need struct {
	sight image.Rectangle
	scale float64
	depth int
	// Only one view has details, or two would take turns to replace them.
	withDetail bool
}

// collect lists the pictures that a view lacks, and the blocks that can be joined for it.
func (ps *pictures) collect(c camera.Camera, withDetail bool) {
	wd, m := ps.world, ps.mosaicFor(c)
	n, overview := need{wd.Tool.Sight(c), scaleFor(c), wd.Depth(), withDetail}, wd.Overview()
	for _, room := range m.loose {
		if room.Rect.Overlaps(n.sight) && (overview || room.ID != wd.InHand && room.Depth == n.depth) {
			ps.collectRoom(room, n)
		}
	}
	for _, b := range m.blocks {
		if !b.rect.Overlaps(n.sight) || ps.current(b) {
			continue
		}
		ready := true
		for _, room := range b.rooms {
			ready = ps.collectRoom(room, n) && ready
		}
		if ready {
			ps.unjoined = append(ps.unjoined, b)
		}
	}
}

// collectRoom reports whether a room has its whole picture. One that cannot be read never has.
func (ps *pictures) collectRoom(room world.Room, n need) (served bool) {
	wd := ps.world
	if wd.Fault(room.ID) != nil {
		return false
	}
	ps.inSight[room.ID] = true
	has := cmp.Or(ps.rooms[room.ID], &roomPictures{})
	fitting := func(side float64) float64 {
		return math.Exp2(math.Floor(math.Log2(side / float64(max(room.Rect.Dx(), room.Rect.Dy())))))
	}
	want := request{room: room, shot: shot{
		covers: room.Rect.Sub(room.Offset()), scale: min(max(n.scale, fitting(2*leastSide)), fitting(mostSide), 1),
		version: wd.Version(room.ID), generation: ps.generation, marked: !wd.Overview(),
	}}
	away := room.Rect.Min.Add(room.Rect.Max).Sub(n.sight.Min.Add(n.sight.Max)).Div(2)
	want.distance = math.Hypot(float64(away.X), float64(away.Y))
	if has.whole.image != nil {
		want.distance += 4 * world.MaxCoordinate
	}
	if !has.whole.serves(want.shot) {
		ps.requests = append(ps.requests, want)
		return false
	}
	if n.scale > want.shot.scale && n.withDetail && room.Depth == n.depth {
		frame := want.shot.covers
		want.shot.covers, want.shot.scale = room.Rect.Intersect(n.sight).Sub(room.Offset()), n.scale
		if !has.detail.serves(want.shot) {
			step := int(detailStep / n.scale)
			want.shot.covers, want.detail = outwards(want.shot.covers.Inset(-step/2), step).Intersect(frame), true
			ps.requests = append(ps.requests, want)
		}
	}
	return true
}

// serves reports whether a picture will do in place of another.
func (s shot) serves(want shot) bool {
	return want.covers.In(s.covers) && s.scale >= want.scale && s.marked == want.marked &&
		s.version == want.version && s.generation == want.generation
}

// draw makes a picture, which is blank for nil tables. Unless they are inUse, the renderer keeps nothing of them.
func (ps *pictures) draw(r *viewport.Renderer, tables *projection.Tables, s shot, inUse bool) *image.RGBA {
	size := s.size()
	made := image.NewRGBA(image.Rectangle{Max: size})
	if tables == nil {
		return made
	}
	if ps.view == nil {
		ps.view = r.NewView()
	}
	c := camera.New(camera.FaceOn(tables.Plane), size)
	c.Zoom = s.scale
	c.Target = tables.Plane.ToWorld(document.Vec2{
		float64(s.covers.Min.X) + float64(size.X)/2/s.scale, float64(s.covers.Min.Y) + float64(size.Y)/2/s.scale,
	})
	c.Scale = min(s.scale, 1) // icons shrink with the room
	colors := ps.colors
	colors.Background = roomColor(colors)
	copy(made.Pix, ps.view.Draw(tables, viewport.Frame{Camera: c, Colors: colors, Bare: !s.marked}).Pix)
	if !inUse {
		r.Release(tables)
	}
	return made
}

func (ps *pictures) keep(want request, made *image.RGBA) {
	has := cmp.Or(ps.rooms[want.room.ID], &roomPictures{})
	if want.detail {
		has.detail = picture{want.shot, made}
	} else {
		has.whole = picture{want.shot, made}
	}
	ps.rooms[want.room.ID] = has
}

// dropUnseen keeps the pictures within their memory, at the cost of those out of sight, the largest first.
func (ps *pictures) dropUnseen() {
	bytes := func(room document.ID) (n int) {
		for _, p := range [2]picture{ps.rooms[room].whole, ps.rooms[room].detail} {
			if p.image != nil {
				n += len(p.image.Pix)
			}
		}
		return n
	}
	total := 0
	var unseen []document.ID
	for room := range ps.rooms {
		total += bytes(room)
		if !ps.inSight[room] {
			unseen = append(unseen, room)
		}
	}
	if total <= mostBytes {
		return
	}
	slices.SortFunc(unseen, func(a, b document.ID) int { return cmp.Compare(bytes(b), bytes(a)) })
	for _, room := range unseen {
		if total > mostBytes*3/4 {
			total -= bytes(room)
			delete(ps.rooms, room)
		}
	}
}

func (ps *pictures) close() {
	if ps.view != nil {
		ps.view.Close()
	}
	clear(ps.rooms)
}
