// Package xtest drives the real window for tests: it starts a private X server,
// sends real mouse and key events with xdotool, and reads the pixels back.
package xtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/testkit/pixeltest"
)

// timeout is how long anything may take. It bounds failures and measures nothing.
const timeout = 45 * time.Second

// Screen is an X server of one test's own.
type Screen struct {
	Size    image.Point
	t       testing.TB
	display string
	folder  string
}

// NewScreen starts an X server, or skips the test where that cannot be done.
func NewScreen(t testing.TB, size image.Point) *Screen {
	t.Helper()
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed; make test installs it", program)
		}
	}
	s := &Screen{Size: size, t: t, folder: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-fbdir", s.folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	out, err := server.StdoutPipe()
	s.must(err)
	s.must(server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // it may have ended already
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	s.must(err)
	s.display = "DISPLAY=:" + strings.TrimSpace(number)
	return s
}

// Variable returns the entry of the environment that puts a program on the screen.
func (s *Screen) Variable() string { return s.display }

func (s *Screen) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// dump is the file in which the server keeps the screen, in the format of xwd.
func (s *Screen) dump() string { return filepath.Join(s.folder, "Xvfb_screen0") }

// layout returns where the pixels start in a dump, and how many bytes a row has.
func layout(header []byte) (start, stride int) {
	word := func(i int) int { return int(binary.BigEndian.Uint32(header[4*i:])) }
	return word(0) + 12*word(19), word(12)
}

// Picture returns what the screen shows.
func (s *Screen) Picture() *image.RGBA {
	s.t.Helper()
	data, err := os.ReadFile(s.dump())
	s.must(err)
	start, stride := layout(data)
	pixels, picture := data[start:], image.NewRGBA(image.Rectangle{Max: s.Size})
	for y := range s.Size.Y {
		for x := range s.Size.X {
			bgr := pixels[y*stride+4*x:]
			picture.SetRGBA(x, y, color.RGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 255})
		}
	}
	return picture
}

// Pixel returns one colour of the screen, at next to no cost.
func (s *Screen) Pixel(at image.Point) color.RGBA {
	s.t.Helper()
	file, err := os.Open(s.dump())
	s.must(err)
	defer func() { _ = file.Close() }()
	header, bgr := make([]byte, 100), make([]byte, 3)
	_, err = file.ReadAt(header, 0)
	s.must(err)
	start, stride := layout(header)
	_, err = file.ReadAt(bgr, int64(start+at.Y*stride+4*at.X))
	s.must(err)
	return color.RGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 255}
}

// near is [pixeltest.Near], made quick for the pixels of a whole screen.
func near(a, b color.RGBA) bool {
	return max(a.G, b.G)-min(a.G, b.G) <= pixeltest.Slack && pixeltest.Near(a, b)
}

// Find returns the smallest rectangle that holds every pixel of a colour within
// a part of the screen, and how many there are.
func (s *Screen) Find(c color.RGBA, within image.Rectangle) (found image.Rectangle, count int) {
	picture := s.Picture()
	within = within.Intersect(picture.Rect)
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if near(picture.RGBAAt(x, y), c) {
				found, count = found.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return found, count
}

// Await waits until something is so. If it never is, the test fails, and says
// where a picture of the screen was left.
func (s *Screen) Await(what string, is func() bool) {
	s.t.Helper()
	for start := time.Now(); !is(); time.Sleep(60 * time.Millisecond) {
		if time.Since(start) > timeout {
			file, err := os.CreateTemp("", "fio-window-*.png")
			s.must(err)
			s.must(png.Encode(file, s.Picture()))
			s.must(file.Close())
			s.t.Fatalf("waited in vain for %s; the screen is in %s", what, file.Name())
		}
	}
}

// AwaitColor waits until a pixel has a colour.
func (s *Screen) AwaitColor(what string, at image.Point, want color.RGBA) {
	s.t.Helper()
	s.Await(fmt.Sprintf("%s at %v", what, at), func() bool { return near(s.Pixel(at), want) })
}

func (s *Screen) xdotool(args ...string) (string, error) {
	command := exec.Command("xdotool", args...)
	command.Env = append(os.Environ(), s.display)
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}

// Do runs xdotool commands, given as words, and leaves the program a moment for them.
func (s *Screen) Do(format string, a ...any) {
	s.t.Helper()
	_, err := s.xdotool(strings.Fields(fmt.Sprintf(format, a...) + " sleep 0.12")...)
	s.must(err)
}

// Move puts the pointer on a pixel.
func (s *Screen) Move(to image.Point) { s.Do("mousemove %d %d", to.X, to.Y) }

// Click clicks a button at a pixel: 1 is the left, 2 the middle, 3 the right.
func (s *Screen) Click(button int, at image.Point) { s.Drag(button, at) }

// Drag holds a button from the first pixel through the others.
func (s *Screen) Drag(button int, path ...image.Point) {
	s.Move(path[0])
	s.Do("mousedown %d", button)
	for _, p := range path[1:] {
		s.Move(p)
	}
	s.Do("mouseup %d", button)
}

// Keys presses keys, named as xdotool names them.
func (s *Screen) Keys(keys ...string) {
	for _, key := range keys {
		s.Do("key %s", key)
	}
}

// Type types text.
func (s *Screen) Type(text string) {
	s.t.Helper()
	_, err := s.xdotool("type", "--delay", "8", "--", text)
	s.must(err)
}
