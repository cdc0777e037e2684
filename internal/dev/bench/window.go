//go:build linux

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jezek/xgb/xproto"
)

// inView lies on the level in the window of either program, and clear of the borders between four views.
var inView = image.Pt(900, 300)

// window is a running program that fills the screen.
type window struct {
	*screen
	name    string
	shots   string
	command *exec.Cmd
	said    bytes.Buffer
	id      xproto.Window
	began   time.Time
	// shown is how long after its start the window had its lasting picture, and
	// stalled its longest stall until then.
	shown, stalled time.Duration
}

// launch starts a program with files of settings, and waits until its window is at rest.
func (b *bench) launch(title string, settings map[string]string, words ...string) *window {
	w := b.start(settings, words...)
	w.await("the window of "+w.name, 10*time.Millisecond, func() bool { return w.adopt(title) })
	xproto.ConfigureWindow(w.x, w.id, xproto.ConfigWindowX|xproto.ConfigWindowY|xproto.ConfigWindowWidth|xproto.ConfigWindowHeight,
		[]uint32{0, 0, uint32(screenSize.X), uint32(screenSize.Y)})
	w.stalled = w.longestStall(func() { w.shown = w.settle().Sub(w.began) })
	return w
}

func (b *bench) start(settings map[string]string, words ...string) *window {
	w := &window{screen: b.screen, shots: b.shots, command: exec.Command(words[0], words[1:]...)}
	w.name = filepath.Base(words[0]) + "-" + filepath.Base(words[len(words)-1])
	w.command.Env = append(b.environment(b.home(settings)), "DISPLAY="+w.display, "QT_QPA_PLATFORM=xcb")
	w.command.Stdout, w.command.Stderr = &w.said, &w.said
	ownGroup(w.command)
	w.move(image.Pt(screenSize.X/2, screenSize.Y-2)) // off the level
	w.began = time.Now()
	if w.err == nil {
		w.ok(w.command.Start())
	}
	return w
}

// adopt looks for the window with a title, and gives it the keys.
func (w *window) adopt(title string) bool {
	tree, err := xproto.QueryTree(w.x, w.root).Reply()
	if !w.ok(err) {
		return false
	}
	for _, id := range tree.Children {
		// A window may be gone by the time that it is asked.
		name, nameErr := xproto.GetProperty(w.x, false, id, w.atom("_NET_WM_NAME"), xproto.GetPropertyTypeAny, 0, 64).Reply()
		state, stateErr := xproto.GetWindowAttributes(w.x, id).Reply()
		if nameErr == nil && stateErr == nil && state.MapState == xproto.MapStateViewable && bytes.HasSuffix(name.Value, []byte(title)) {
			w.id = id
			xproto.SetInputFocus(w.x, xproto.InputFocusParent, id, xproto.TimeCurrentTime)
			return true
		}
	}
	return false
}

func (w *window) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(w.x, false, uint16(len(name)), name).Reply()
	if !w.ok(err) {
		return 0
	}
	return reply.Atom
}

// cpu returns the processor time that the program's threads have used.
func (w *window) cpu() (sum time.Duration) {
	if w.err != nil {
		return 0
	}
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", w.command.Process.Pid)) // the pattern is valid
	for _, file := range threads {
		text, _ := os.ReadFile(file) // a thread that has ended counts no more
		first, _, _ := strings.Cut(string(text), " ")
		ns, _ := strconv.ParseInt(first, 10, 64)
		sum += time.Duration(ns)
	}
	return sum
}

// settle waits until the program has all but stopped working, and returns when its view last changed.
func (w *window) settle() (changed time.Time) {
	const span = 400 * time.Millisecond
	var last []byte
	since, used := time.Now(), w.cpu()
	w.await(w.name+" to come to rest", 5*time.Millisecond, func() bool {
		if now := w.pixels(around(inView)); !bytes.Equal(now, last) {
			last, changed = now, time.Now()
		}
		if time.Since(since) < span {
			return false
		}
		before := used
		since, used = time.Now(), w.cpu()
		return used-before < span/20
	})
	return changed
}

// longestStall returns the longest time for which the window took no events during
// some work. It asks as a window manager does before it calls a program frozen.
func (w *window) longestStall(work func()) time.Duration {
	if w.err != nil {
		return 0
	}
	ping := xproto.ClientMessageEvent{
		Format: 32, Window: w.id, Type: w.atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(w.atom("_NET_WM_PING")), 0, uint32(w.id), 0, 0}),
	}
	done, result := make(chan struct{}), make(chan time.Duration)
	go func() {
		for longest := time.Duration(0); ; {
			asked := time.Now()
			xproto.SendEvent(w.x, false, w.id, 0, string(ping.Bytes()))
			select {
			case <-w.answers:
			case <-time.After(patience):
			}
			longest = max(longest, time.Since(asked))
			select {
			case <-done:
				result <- longest
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	}()
	work()
	close(done)
	return <-result
}

// rest leaves the program time to finish after an input that took a delay. The
// pause varies, so that inputs do not keep step with a program's frames.
func (w *window) rest(delay time.Duration) {
	if w.err == nil {
		time.Sleep(delay + 100*time.Millisecond + rand.N(time.Second/60))
	}
}

// drag holds a button, moves by a step so many times, and returns the median delay.
func (w *window) drag(button byte, from, step image.Point, steps int) time.Duration {
	w.move(from)
	w.settle()
	w.press(button)
	at := from.Add(step) // the first step tells a drag from a click
	w.rest(0)
	w.move(at)
	w.settle()
	delays := make([]time.Duration, steps)
	for i := range delays {
		at = at.Add(step)
		delays[i] = w.delay(at, func() { w.move(at) })
		w.rest(delays[i])
	}
	w.release(button)
	return median(delays)
}

func (w *window) click(at image.Point) {
	w.move(at)
	w.rest(0)
	w.press(leftButton)
	w.rest(0)
	w.release(leftButton)
}

// takeMarker makes the sheet's first tile the stamp.
func (w *window) takeMarker() {
	w.click(w.find(marker))
	w.settle()
}

// end kills the program, so that nothing asks about saving.
func (w *window) end() {
	if w.command.Process == nil {
		return
	}
	if w.shots != "" {
		var picture bytes.Buffer
		w.ok(png.Encode(&picture, w.picture()))
		w.ok(os.WriteFile(filepath.Join(w.shots, w.name+".png"), picture.Bytes(), 0o666))
	}
	w.ok(killGroup(w.command.Process))
	_ = w.command.Wait()
	if w.err != nil && w.said.Len() > 0 { // it was killed
		w.err = fmt.Errorf("%w\n%s said: %s", w.err, w.name, &w.said)
	}
}
