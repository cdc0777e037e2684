package leaks

import (
	"time"

	"fio-editor/document"
	"fio-editor/internal/review/leak"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/workspace"
)

const (
	// A flight goes at leastSpeed units a second, or faster if it would take longer than longestFlight.
	leastSpeed    = 160
	longestFlight = 8 * time.Second
	// lookAhead is how far along the line the camera looks, and stopShort how far before its end it stops.
	lookAhead, stopShort = 96, 192
	// above keeps the eye off the line, which would otherwise be seen end-on.
	above = 6
)

// flight takes the 3D view along a line. Moving the camera ends it.
type flight struct {
	env *app.Env
	// doc is the level that it is in, or nil.
	doc   *workspace.Doc
	line  []document.Vec3
	began time.Time
	// eye is where it has last put the camera.
	eye document.Vec3
}

func (f *flight) toggle(line []document.Vec3) {
	if f.doc != nil {
		f.doc = nil
		return
	}
	f.doc, f.line = f.env.Doc(), line
	f.began = time.Now()
	f.step(f.began)
}

func (f *flight) step(of time.Time) {
	if f.doc == nil || of != f.began {
		return
	}
	along := time.Since(f.began).Seconds() * max(leastSpeed, leak.Length(f.line)/longestFlight.Seconds())
	end := max(leak.Length(f.line)-stopShort, 0)
	at := func(length float64) document.Vec3 {
		part := leak.Shortened(f.line, length)
		return part[len(part)-1]
	}
	f.env.Views.Cameras().LookFrom(at(min(along, end)).Add(document.Vec3{0, 0, above}), at(min(along, end)+lookAhead))
	f.eye = f.env.Views.Cameras().Eye()
	if along >= end {
		f.doc = nil
		return
	}
	time.AfterFunc(time.Second/60, func() {
		f.env.Work.Jobs.Post(func() {
			if f.doc != nil && (f.doc != f.env.Doc() || f.env.Views.Cameras().Eye() != f.eye) {
				f.doc = nil
			}
			f.step(of)
		})
	})
}
