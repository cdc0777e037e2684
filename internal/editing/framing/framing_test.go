package framing_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/framing"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

func TestTheCameraEndsUpInTheRoomOfWhatItFrames(t *testing.T) {
	type v = document.Vec3
	ed := tooltest.New(t)
	ed.Must(command.Hollow(ed.Session, []document.ID{ed.AddBox(v{}, v{256, 192, 128})}, 16))
	room := document.Box{Min: v{16, 16, 16}, Max: v{240, 176, 112}}
	things := []document.Box{{Min: v{24, 24, 16}, Max: v{56, 56, 72}}, {Min: v{128, 96, 100}, Max: v{128, 96, 100}}}
	for _, wall := range ed.Brushes() {
		things = append(things, wall.Solid.Bounds())
	}
	for _, thing := range things {
		for yaw := 0.0; yaw < 360; yaw += 50 {
			cam := camera.New(camera.Perspective, image.Pt(600, 400))
			cam.Yaw = yaw
			cam.Frame(boxes.Grown(thing, 48))
			if got := framing.Clear(ed.Session, cam, thing); room.Add(got.Eye()) != room || got.Target != cam.Target {
				t.Errorf("for %v at a yaw of %g, the eye is at %.0f and looks at %.0f", thing, yaw, got.Eye(), got.Target)
			}
		}
	}
}

func TestACameraThatSeesItsThingStaysAsItIs(t *testing.T) {
	type v = document.Vec3
	ed := tooltest.New(t)
	ed.AddBox(v{-256, -256, -16}, v{256, 256, 0})
	thing, cam := document.Box{Max: v{32, 32, 32}}, camera.New(camera.Perspective, image.Pt(600, 400))
	cam.Frame(boxes.Grown(thing, 48))
	if got := framing.Clear(ed.Session, cam, thing); got != cam {
		t.Errorf("it has gone from %+v to %+v", cam, got)
	}
}

func TestTheCameraDoesNotShelterUnderAnArchInTheOpen(t *testing.T) {
	type v = document.Vec3
	frameAnArch(t, document.Box{Min: v{-128, 0, 0}, Max: v{128, 64, 192}})
	frameAnArch(t, document.Box{Min: v{-72, 0, 0}, Max: v{72, 256, 80}})
}

// frameAnArch frames an arch on a floor, its front, each of its stones and something before it.
func frameAnArch(t *testing.T, arch document.Box) {
	type v = document.Vec3
	ed := tooltest.New(t)
	ed.AddBox(v{-1024, -1024, -16}, v{1024, 1024, 0})
	stones, err := solid.Build(solid.Spec{Shape: solid.Arch, Bounds: arch})
	ed.Must(err)
	ed.Must(ed.Do("Arch", func(tx *undo.Tx) { edit.AddBrushes(tx, ed.Objects, stones...) }))
	things := []document.Box{arch, {Min: arch.Min, Max: v{arch.Max[0], 0, arch.Max[2]}}, {Min: v{-16, -96, 0}, Max: v{16, -64, 56}}}
	for _, stone := range stones {
		things = append(things, stone.Bounds())
	}
	for _, thing := range things {
		cam := camera.New(camera.Perspective, image.Pt(600, 400))
		cam.Frame(boxes.Grown(thing, 48))
		if got := framing.Clear(ed.Session, cam, thing); got.Distance < cam.Distance || arch.Add(got.Eye()) == arch {
			t.Errorf("for %v the eye is at %.0f, %.0f away instead of %.0f", thing, got.Eye(), got.Distance, cam.Distance)
		}
	}
}
