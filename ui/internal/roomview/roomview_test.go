package roomview_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/internal/project/picturecache"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/ui/internal/roomview"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

var viewSize = image.Pt(1140, 820)

// window is a workspace with a world, and one view of it that draws as the editor's do.
type window struct {
	*workspace.Workspace
	posted   chan func()
	renderer *viewport.Renderer
	view     *viewport.View
	canvas   *viewport.Canvas
	scene    *roomview.Scene
	camera   camera.Camera
	marks    overlay.List
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeWorld writes rooms of 512 × 320 units from the first template, in rows of 25.
func writeWorld(t testing.TB, rooms int) string {
	level, err := starter.Templates()[0].New()
	must(t, err)
	return worldtest.Write(t, t.TempDir(), level, rooms, 25)
}

// open returns as soon as the first room can be edited.
func open(t testing.TB, file string) *window {
	w := &window{posted: make(chan func(), 64), camera: camera.New(camera.Top, viewSize)}
	w.Workspace = workspace.New(toolset.Builtin(), func(f func()) { w.posted <- f })
	w.Open(file, func(_ *workspace.Doc, err error) { must(t, err) })
	for !w.HasDoc() {
		(<-w.posted)()
	}
	w.Flush()
	return w
}

func (w *window) finishReading() {
	for w.Flush(); w.Jobs.Current() != nil || w.World().Reading(); w.Flush() {
		(<-w.posted)()
	}
}

func (w *window) show(t testing.TB) {
	var err error
	w.renderer, err = viewport.Headless()
	must(t, err)
	t.Cleanup(w.renderer.Close)
	w.view, w.canvas = w.renderer.NewView(), viewport.NewCanvas(make([]byte, 4*viewSize.X*viewSize.Y), viewSize)
	w.scene = roomview.New(w.Workspace, w.World(), func() {})
}

// look aims the view at a point of the world, and waits for all that it shows.
func (w *window) look(at image.Point, zoom float64) {
	w.finishReading()
	w.camera.Target, w.camera.Zoom = w.World().Tool.Place(at), zoom
	for w.update() || w.scene.Busy() {
		if !w.update() && w.scene.Busy() {
			(<-w.posted)()
		}
	}
}

func (w *window) update() bool {
	return w.scene.Update(w.renderer, []camera.Camera{w.camera}, overlay.Dark())
}

func (w *window) frame() viewport.Frame {
	w.marks.Reset()
	w.scene.Mark(&w.marks, w.camera, overlay.Dark())
	w.Doc().Mark(&w.marks, pick.View{Tables: w.Doc().Tables, Camera: w.camera}, false)
	return viewport.Frame{Camera: w.camera, Colors: overlay.Dark(), Overlay: &w.marks}
}

// redraw does what a view does in a frame, and returns how many pixels have changed.
func (w *window) redraw() (pixels int) {
	w.update()
	tables, frame := w.scene.Frame(w.Doc().Tables, w.frame())
	for _, r := range w.view.DrawOn(w.canvas, tables, frame) {
		pixels += r.Dx() * r.Dy()
	}
	return pixels
}

func (w *window) pixel(at image.Point) color.RGBA {
	p, _ := w.camera.Project(w.World().Tool.Place(at))
	return w.renderer.NewView().Draw(w.scene.Frame(w.Doc().Tables, w.frame())).RGBAAt(int(p[0]), int(p[1]))
}

func (w *window) eraseGround(t testing.TB, d *workspace.Doc, cell image.Point) {
	must(t, d.Do("Erase", func(tx *undo.Tx) { tx.SetCell(d.LayerID(), cell, document.Cell(0)) }))
}

func TestANeighborIsDimmedTheOverviewIsNotAndBothFollowEdits(t *testing.T) {
	w := open(t, writeWorld(t, 30))
	w.show(t)
	here, there := image.Pt(40, 280), image.Pt(512+40, 280)
	w.look(image.Pt(512, 160), 1)
	own, dimmed := w.pixel(here), w.pixel(there)
	if dimmed.G < own.G/3 || dimmed.G > own.G/3*2 {
		t.Errorf("grass is %v in the room in hand, and %v next door", own, dimmed)
	}
	w.World().SetOverview(true)
	far := image.Pt(7*512+40, 280)
	w.look(far, 1)
	if got := w.pixel(far); got != own || w.World().Loaded(w.World().World().Rooms[7].ID) != nil {
		t.Errorf("a far room shows %v for %v, or stays loaded", got, own)
	}
	w.eraseGround(t, w.World().Loaded(w.World().World().Rooms[1].ID), image.Pt(2, 17))
	w.look(there, 1)
	if w.pixel(there) == own || w.pixel(here) != own {
		t.Errorf("after an edit next door, the rooms show %v and %v", w.pixel(here), w.pixel(there))
	}
}

func TestSmallRoomsAreJoinedIntoAFewPicturesThatFollowEdits(t *testing.T) {
	w := open(t, writeWorld(t, 14))
	w.show(t)
	w.World().SetOverview(true)
	middle, there := image.Pt(14*256, 160), image.Pt(512+100, 260)
	w.look(middle, 0.08)
	grass := w.pixel(there)
	if far := w.pixel(there.Add(image.Pt(10*512, 0))); len(w.marks.Pictures) > 4 || far != grass || grass.G < 2*grass.B {
		t.Errorf("%d pictures show grass as %v and %v", len(w.marks.Pictures), grass, far)
	}
	for cell := range 8 * 6 {
		w.eraseGround(t, w.World().Loaded(w.World().World().Rooms[1].ID), image.Pt(2+cell%8, 13+cell/8))
	}
	w.look(middle, 0.08)
	if bare := w.pixel(there); len(w.marks.Pictures) > 4 || bare.G > grass.G/2 {
		t.Errorf("%d pictures show erased ground as %v", len(w.marks.Pictures), bare)
	}
}

// age makes the files of a world old enough for their pictures to be kept.
func age(t testing.TB, world string) {
	must(t, filepath.WalkDir(filepath.Dir(world), func(file string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(file, time.Time{}, time.Now().Add(-time.Hour))
	}))
}

func TestAFarRoomIsShownFromTheDiskUntilItsFileChanges(t *testing.T) {
	file, folder, far := writeWorld(t, 4), t.TempDir(), image.Pt(3*512+40, 280)
	age(t, file)
	w := open(t, file)
	w.show(t)
	w.World().SetOverview(true)
	w.Pictures = picturecache.New(folder)
	reopen := func() color.RGBA {
		w.scene = roomview.New(w.Workspace, w.World(), func() {})
		w.look(far, 1)
		return w.pixel(far)
	}
	drawn := reopen()
	// A file of the same size and time passes for unchanged, so blanks in it show whether it is read.
	room := filepath.Join(filepath.Dir(file), "r3.fio")
	before, err := os.Stat(room)
	must(t, err)
	must(t, os.WriteFile(room, bytes.Repeat([]byte(" "), int(before.Size())), 0o666))
	must(t, os.Chtimes(room, time.Time{}, before.ModTime()))
	kept := reopen()
	leveltest.WriteFile(t, filepath.Dir(file), "r3.fio", `{"format": "fio-level", "version": 1, "bounds": [0, 0, 32, 20]}`)
	if emptied := reopen(); kept != drawn || emptied == drawn {
		t.Errorf("it shows %v when drawn, %v from the disk, and %v once it is emptied", drawn, kept, emptied)
	}
}

func TestAStrokeRedrawsOnlyItsOwnPixelsAmongNeighbors(t *testing.T) {
	w := open(t, writeWorld(t, 30))
	w.show(t)
	w.look(image.Pt(400, 250), 2)
	w.redraw()
	w.redraw()
	w.eraseGround(t, w.Doc(), image.Pt(25, 15))
	if pixels := w.redraw(); pixels == 0 || pixels > 96*96 && w.renderer.Software() {
		t.Errorf("erasing one cell redrew %d pixels", pixels)
	}
}

// BenchmarkOpen measures the time until a world's first room can be edited.
func BenchmarkOpen(b *testing.B) {
	for _, rooms := range []int{1, 500} {
		file := writeWorld(b, rooms)
		b.Run(fmt.Sprint(rooms, " rooms"), func(b *testing.B) {
			for b.Loop() {
				w := open(b, file)
				b.StopTimer()
				wd := w.World()
				w.Close(w.Doc())
				for wd.Reading() {
					(<-w.posted)()
				}
				b.StartTimer()
			}
		})
	}
}

// BenchmarkPan measures a frame of a pan by 8 pixels: in a room at 200 %, and in the overview
// at 15 %, where about 250 rooms are in sight, and at 8 %, where all 500 fill the view.
func BenchmarkPan(b *testing.B) {
	for _, rooms := range []int{1, 500} {
		w := open(b, writeWorld(b, rooms))
		for _, zoom := range []float64{2, 0.15, 0.08} {
			b.Run(fmt.Sprint(rooms, " rooms at ", 100*zoom, "%"), func(b *testing.B) {
				w.show(b)
				w.World().SetOverview(zoom < 1)
				middle := image.Pt(400, 250)
				if zoom < 1 {
					middle = w.World().World().Bounds().Max.Div(2)
				}
				w.look(middle, zoom)
				for frame := 0; b.Loop(); frame++ {
					w.camera.Pan(document.Vec2{float64(frame/10%2*16 - 8), 0})
					w.redraw()
				}
			})
		}
	}
}

// BenchmarkPictures measures filling the overview of 500 rooms: by reading and drawing each, and from the pictures on the disk.
func BenchmarkPictures(b *testing.B) {
	file := writeWorld(b, 500)
	age(b, file)
	w := open(b, file)
	w.World().SetOverview(true)
	for name, cache := range map[string]*picturecache.Cache{"drawn": nil, "cached": picturecache.New(b.TempDir())} {
		b.Run(name, func(b *testing.B) {
			w.show(b)
			w.Pictures = cache
			w.look(w.World().World().Bounds().Max.Div(2), 0.08)
			for b.Loop() {
				w.scene.Outdate()
				w.look(w.World().World().Bounds().Max.Div(2), 0.08)
			}
		})
	}
}
