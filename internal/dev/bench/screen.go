//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// patience is how long anything may take before it counts as failed.
const patience = time.Minute

// pollTime is the pause between two looks at the screen while a delay is timed.
const pollTime = 200 * time.Microsecond

var screenSize = image.Pt(1600, 900)

// screen is an X server of the bench's own, with a hand on its mouse and keys.
// After the first error its methods return at once, and close returns that error.
type screen struct {
	server  *exec.Cmd
	display string
	x       *xgb.Conn
	root    xproto.Window
	keys    map[xproto.Keysym]xproto.Keycode
	err     error
	// redraws counts the times that a program has drawn, even the same pixels.
	redraws atomic.Int64
	// frames counts those of them that covered the point inView.
	frames atomic.Int64
	// answers receives a window's answer to a ping.
	answers chan struct{}
}

func newScreen() (*screen, error) {
	s := &screen{answers: make(chan struct{}, 1), keys: map[xproto.Keysym]xproto.Keycode{}}
	s.server = exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0",
		fmt.Sprintf("%dx%dx24", screenSize.X, screenSize.Y))
	ownGroup(s.server)
	out, err := s.server.StdoutPipe()
	if err == nil {
		err = s.server.Start()
	}
	if err != nil {
		return nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	s.display = ":" + strings.TrimSpace(number)
	if s.ok(err) {
		s.connect()
	}
	if s.err != nil {
		return nil, s.close()
	}
	return s, nil
}

func (s *screen) connect() {
	xgb.Logger.SetOutput(io.Discard) // it remarks on the lack of a password
	var err error
	s.x, err = xgb.NewConnDisplay(s.display)
	if !s.ok(err) || !s.ok(xtest.Init(s.x)) || !s.ok(damage.Init(s.x)) {
		return
	}
	setup := xproto.Setup(s.x)
	s.root = setup.DefaultScreen(s.x).Root
	mapping, err := xproto.GetKeyboardMapping(s.x, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if !s.ok(err) {
		return
	}
	for i, symbols := range slices.Backward(slices.Collect(slices.Chunk(mapping.Keysyms, int(mapping.KeysymsPerKeycode)))) {
		s.keys[symbols[0]] = setup.MinKeycode + xproto.Keycode(i)
	}
	damage.QueryVersion(s.x, 1, 1)
	watch, err := damage.NewDamageId(s.x)
	s.ok(err)
	s.ok(damage.CreateChecked(s.x, watch, xproto.Drawable(s.root), damage.ReportLevelRawRectangles).Check())
	s.ok(xproto.ChangeWindowAttributesChecked(s.x, s.root, xproto.CwEventMask, []uint32{
		xproto.EventMaskStructureNotify | xproto.EventMaskSubstructureNotify,
	}).Check())
	go s.listen()
}

func (s *screen) listen() {
	for event, err := s.x.WaitForEvent(); event != nil || err != nil; event, err = s.x.WaitForEvent() {
		switch event := event.(type) {
		case damage.NotifyEvent:
			s.redraws.Add(1)
			corner, size := image.Pt(int(event.Area.X), int(event.Area.Y)), image.Pt(int(event.Area.Width), int(event.Area.Height))
			if inView.Sub(corner).In(image.Rectangle{Max: size}) {
				s.frames.Add(1)
			}
		case xproto.ClientMessageEvent:
			select {
			case s.answers <- struct{}{}:
			default:
			}
		}
	}
}

// ok keeps the first error, and reports whether there has been none.
func (s *screen) ok(err error) bool {
	s.err = cmp.Or(s.err, err)
	return s.err == nil
}

func (s *screen) close() error {
	if s.x != nil {
		s.x.Close()
	}
	s.ok(s.server.Process.Signal(os.Interrupt))
	_ = s.server.Wait() // it was told to end
	return s.err
}

// await polls until something is so, more slowly as time goes by.
func (s *screen) await(what string, every time.Duration, is func() bool) {
	for began := time.Now(); s.err == nil && !is(); time.Sleep(min(max(every, time.Since(began)/100), 20*time.Millisecond)) {
		if time.Since(began) > patience {
			s.ok(fmt.Errorf("waited in vain for %s", what))
		}
	}
}

// pixels returns a part of the screen, as blue, green, red and a spare byte.
func (s *screen) pixels(r image.Rectangle) []byte {
	reply, err := xproto.GetImage(s.x, xproto.ImageFormatZPixmap, xproto.Drawable(s.root), int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()),
		uint16(r.Dy()), ^uint32(0)).Reply()
	s.ok(err)
	if err != nil {
		return nil
	}
	return reply.Data
}

func (s *screen) picture() *image.NRGBA {
	m := image.NewNRGBA(image.Rectangle{Max: screenSize})
	for i, p := 0, s.pixels(m.Rect); i < len(p); i += 4 {
		copy(m.Pix[i:], []byte{p[i+2], p[i+1], p[i], 255})
	}
	return m
}

// find returns a point well inside the first patch of a colour.
func (s *screen) find(c color.NRGBA) image.Point {
	m := s.picture()
	for i := range screenSize.X * screenSize.Y {
		if x, y := i%screenSize.X, i/screenSize.X; m.NRGBAAt(x, y) == c && m.NRGBAAt(x+6, y+6) == c {
			return image.Pt(x+3, y+3)
		}
	}
	s.ok(fmt.Errorf("the screen does not show the colour %v", c))
	return image.Point{}
}

// around returns the pixels that are watched for the effect of an input at a point.
func around(p image.Point) image.Rectangle { return image.Rect(p.X-32, p.Y-32, p.X+32, p.Y+32) }

// delay returns the time from an input until the pixels around a point change.
func (s *screen) delay(at image.Point, input func()) time.Duration {
	before, began := s.pixels(around(at)), time.Now()
	input()
	s.await(fmt.Sprint("a change at ", at), pollTime, func() bool { return !bytes.Equal(before, s.pixels(around(at))) })
	return time.Since(began)
}

// The mouse buttons, and the keys that are no characters.
const (
	leftButton, middleButton = 1, 2

	ctrl, shift, escape  xproto.Keysym = 0xffe3, 0xffe1, 0xff1b
	enter                xproto.Keysym = 0xff0d
	home, right, del, f5 xproto.Keysym = 0xff50, 0xff53, 0xffff, 0xffc2
)

func (s *screen) fake(event, detail byte, at image.Point) {
	xtest.FakeInput(s.x, event, detail, 0, s.root, int16(at.X), int16(at.Y), 0)
}

func (s *screen) move(to image.Point) { s.fake(xproto.MotionNotify, 0, to) }
func (s *screen) press(button byte)   { s.fake(xproto.ButtonPress, button, image.Point{}) }
func (s *screen) release(button byte) { s.fake(xproto.ButtonRelease, button, image.Point{}) }

// chord presses keys in turn, and lets go of them in reverse.
func (s *screen) chord(keys ...xproto.Keysym) {
	for _, key := range keys {
		s.fake(xproto.KeyPress, byte(s.keys[key]), image.Point{})
	}
	for _, key := range slices.Backward(keys) {
		s.fake(xproto.KeyRelease, byte(s.keys[key]), image.Point{})
	}
}
