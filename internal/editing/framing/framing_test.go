package framing_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/framing"
	"fio-editor/internal/testkit/tooltest"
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
