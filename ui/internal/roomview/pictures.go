package roomview

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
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
	// readAhead is how many far rooms the worker reads in one turn.
	readAhead = 12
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

// readTables is a far room, as the worker has read it. Its tables are nil if it could not be.
type readTables struct {
	tables  *projection.Tables
	version int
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
	read             map[document.ID]readTables
	reading, lacking bool
	requests         []request
	inSight          map[document.ID]bool
}

func newPictures(w *workspace.Workspace, wd *workspace.World, wake func()) *pictures {
	return &pictures{
		work: w, world: wd, wake: wake,
		rooms: map[document.ID]*roomPictures{}, read: map[document.ID]readTables{}, inSight: map[document.ID]bool{},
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
	ps.requests = ps.requests[:0]
	clear(ps.inSight)
	for i, c := range cameras {
		ps.collect(c, i == 0)
	}
	ps.lacking = len(ps.requests) > 0
	slices.SortStableFunc(ps.requests, func(a, b request) int { return cmp.Compare(a.distance, b.distance) })
	maps.DeleteFunc(ps.read, func(room document.ID, read readTables) bool {
		return !ps.inSight[room] || read.version != ps.world.Version(room)
	})
	var unread []world.Room
	began := time.Now()
	for _, want := range ps.requests {
		d := ps.world.Loaded(want.room.ID)
		read, isRead := ps.read[want.room.ID]
		switch {
		case d == nil && want.detail:
			ps.world.Load(want.room.ID)
		case d == nil && !isRead:
			unread = append(unread, want.room)
		case changed && time.Since(began) > frameShare:
		case d != nil:
			ps.draw(r, d.Tables, want, d == ps.world.Front())
			changed = true
		default:
			delete(ps.read, want.room.ID)
			ps.draw(r, read.tables, want, false)
			changed = true
		}
	}
	if !ps.reading && len(unread) > 0 && len(ps.read) < readAhead {
		ps.startReading(unread[:min(len(unread), readAhead)])
	}
	if changed {
		ps.dropUnseen()
	}
	return changed
}

// collect lists the pictures that a view lacks. Only one view has details, or two would take turns to replace them.
func (ps *pictures) collect(c camera.Camera, withDetail bool) {
	wd := ps.world
	sight, overview, depth := wd.Tool.Sight(c), wd.Overview(), wd.Depth()
	middle := sight.Min.Add(sight.Max).Div(2)
	needed := min(1, math.Exp2(math.Ceil(math.Log2(c.Zoom))))
	for _, room := range wd.World().Rooms {
		if !room.Rect.Overlaps(sight) || !overview && (room.ID == wd.InHand || room.Depth != depth) || wd.Fault(room.ID) != nil {
			continue
		}
		ps.inSight[room.ID] = true
		has := cmp.Or(ps.rooms[room.ID], &roomPictures{})
		fitting := func(side float64) float64 {
			return math.Exp2(math.Floor(math.Log2(side / float64(max(room.Rect.Dx(), room.Rect.Dy())))))
		}
		want := request{room: room, shot: shot{
			covers: room.Rect.Sub(room.Offset()), scale: min(max(needed, fitting(2*leastSide)), fitting(mostSide), 1),
			version: wd.Version(room.ID), generation: ps.generation, marked: !overview,
		}}
		away := room.Rect.Min.Add(room.Rect.Max).Div(2).Sub(middle)
		want.distance = math.Hypot(float64(away.X), float64(away.Y))
		if has.whole.image != nil {
			want.distance += 4 * world.MaxCoordinate
		}
		if !has.whole.serves(want.shot) {
			ps.requests = append(ps.requests, want)
		} else if needed > want.shot.scale && withDetail && room.Depth == depth {
			frame := want.shot.covers
			want.shot.covers, want.shot.scale = room.Rect.Intersect(sight).Sub(room.Offset()), needed
			if !has.detail.serves(want.shot) {
				step := int(detailStep / needed)
				want.shot.covers, want.detail = outwards(want.shot.covers.Inset(-step/2), step).Intersect(frame), true
				ps.requests = append(ps.requests, want)
			}
		}
	}
}

// serves reports whether a picture will do in place of another.
func (s shot) serves(want shot) bool {
	return want.covers.In(s.covers) && s.scale >= want.scale && s.marked == want.marked &&
		s.version == want.version && s.generation == want.generation
}

// startReading has a worker read some rooms and build their tables.
func (ps *pictures) startReading(rooms []world.Room) {
	ps.reading = true
	readLevel, assets := ps.world.Reader(), ps.work.Assets
	read := make([]readTables, len(rooms))
	for i, room := range rooms {
		read[i].version = ps.world.Version(room.ID)
	}
	go func() {
		for i, room := range rooms {
			// The world's survey reports a room that cannot be read.
			_ = panics.Catch(func() error {
				level, err := readLevel(room)
				if err == nil {
					tables := projection.New(assets)
					tables.Reconcile(level, level.Everything())
					read[i].tables = tables
				}
				return err
			})
		}
		ps.work.Jobs.Post(func() {
			ps.reading = false
			for i, room := range rooms {
				ps.read[room.ID] = read[i]
			}
			ps.wake()
		})
	}()
}

// draw makes a picture, which is blank for nil tables. Unless they are inUse, the renderer keeps nothing of them.
func (ps *pictures) draw(r *viewport.Renderer, tables *projection.Tables, want request, inUse bool) {
	s := want.shot
	size := image.Pt(int(math.Ceil(float64(s.covers.Dx())*s.scale)), int(math.Ceil(float64(s.covers.Dy())*s.scale)))
	made := picture{s, image.NewRGBA(image.Rectangle{Max: size})}
	if tables != nil {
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
		copy(made.image.Pix, ps.view.Draw(tables, viewport.Frame{Camera: c, Colors: colors, Bare: !s.marked}).Pix)
		if !inUse {
			r.Release(tables)
		}
	}
	has := cmp.Or(ps.rooms[want.room.ID], &roomPictures{})
	if want.detail {
		has.detail = made
	} else {
		has.whole = made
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
