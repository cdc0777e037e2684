package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/game/device"
	"fio-editor/internal/project/watch"
	"fio-editor/viewport"
)

// idleWait is how often a game that stands still looks at the gamepads, in seconds.
const idleWait = 0.05

// window shows a session.
type window struct {
	*session
	host     *glfw.Window
	renderer *viewport.Renderer
	display  device.Display
	// texture holds the last picture, and frame is the framebuffer that it is copied from.
	texture, frame uint32
	shown          image.Point
	shownWords     string
	title          string
	// windowed is where the window was before it took the whole screen.
	windowed image.Rectangle
	stale    bool
	deviceState
}

// show plays a game until its window is closed.
func show(o options) error {
	var changed atomic.Bool
	watcher := watch.New(watch.Options{Changed: func([]string) { changed.Store(true) }})
	defer watcher.Close()
	watcher.Add(document.PathOf(o.file).File())
	w := &window{session: &session{options: o, log: os.Stderr}, display: device.Display{Preload: true}}
	w.loadKeys()
	if err := w.begin(); err != nil {
		return err
	}
	if err := w.open(); err != nil {
		return err
	}
	defer glfw.Terminate()
	defer w.renderer.Close()
	defer w.finishSaving()
	if w.notice == "" {
		w.showNotice(w.controls() + "\nEsc: pause   F11: full screen")
	}
	for last := time.Now(); !w.host.ShouldClose(); {
		if w.inMenu() {
			glfw.WaitEventsTimeout(idleWait)
		} else {
			time.Sleep(device.ShortestFrame - time.Since(last))
			glfw.PollEvents()
			w.stale = true
		}
		if changed.Swap(false) {
			w.reload()
			w.stale = true
		}
		now := time.Now()
		w.pollInput()
		w.stale = w.run.Stream() || w.stale
		w.advance(now.Sub(last))
		last = now
		if w.stale || w.overlayText() != w.shownWords {
			w.draw()
		}
	}
	return nil
}

// open makes the window. The GLFW binding reports most failures by a panic.
func (w *window) open() (err error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open a window on (DISPLAY is not set); `fio-editor play --headless` needs none")
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("the game's window cannot be opened; it needs a display and OpenGL 3.3 (%w)", err)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	w.title = w.wantedTitle()
	w.host, err = glfw.CreateWindow(w.size.X, w.size.Y, w.title, nil, nil)
	if err != nil || w.host == nil {
		return cmp.Or(err, errors.New("the window system refused it"))
	}
	w.host.MakeContextCurrent()
	glfw.SwapInterval(1)
	w.renderer, err = viewport.Hosted()
	if err != nil { // which also finds GL's functions
		return err
	}
	w.release = w.renderer.Release
	gl.GenTextures(1, &w.texture)
	gl.GenFramebuffers(1, &w.frame)
	w.listen()
	if w.fullScreen {
		w.toggleFullScreen()
	}
	return nil
}

// wantedTitle names the player too, unless it has been handed out under its game's name.
func (w *window) wantedTitle() string {
	if strings.HasPrefix(filepath.Base(os.Args[0]), "fio-player") {
		return w.Game().Name + " - fio-player"
	}
	return w.Game().Name
}

func (w *window) toggleFullScreen() {
	if w.host.GetMonitor() != nil {
		w.host.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
		return
	}
	at := image.Pt(w.host.GetPos())
	w.windowed = image.Rectangle{Min: at, Max: at.Add(image.Pt(w.host.GetSize()))}
	monitor := glfw.GetPrimaryMonitor()
	for _, m := range glfw.GetMonitors() {
		corner, mode := image.Pt(m.GetPos()), m.GetVideoMode()
		if mode != nil && at.Add(w.windowed.Size().Div(2)).Sub(corner).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			monitor = m
		}
	}
	if monitor != nil {
		if mode := monitor.GetVideoMode(); mode != nil { // the mode that it has, so that it does not switch
			w.host.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		}
	}
}

func (w *window) draw() {
	size := image.Pt(w.host.GetFramebufferSize())
	w.stale = false
	if size.X < 1 || size.Y < 1 {
		return
	}
	if title := w.wantedTitle(); title != w.title {
		w.title = title
		w.host.SetTitle(title)
	}
	mode := viewport.Textured
	if w.lit {
		mode = viewport.Lit
	}
	// The HUD grows with the picture, in steps that keep its letters sharp.
	scale := max(float64(size.Y/180)/4, 1)
	picture, err := w.display.Draw(device.Request{Run: w.run, Size: size, Scale: scale, Mode: mode, NewView: w.renderer.NewView})
	w.fail(err)
	w.shownWords = w.overlayText()
	w.display.HUD.Notice(picture, w.shownWords)

	width, height := int32(size.X), int32(size.Y)
	gl.BindTexture(gl.TEXTURE_2D, w.texture)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, w.frame)
	if size != w.shown {
		w.shown = size
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, w.texture, 0)
	}
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	gl.BlitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	w.host.SwapBuffers()
}
