package glctx

import (
	"errors"
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Hosted returns a context beside those of a program that already runs GLFW.
// It is made, used and closed on the main thread.
func Hosted() (*Context, error) {
	var window, host *glfw.Window
	err := guarded(func() (err error) {
		// Hints are global: left set, they would break the host's next window.
		glfw.DefaultWindowHints()
		defer glfw.DefaultWindowHints()
		glfw.WindowHint(glfw.Visible, glfw.False)
		glfw.WindowHint(glfw.ContextVersionMajor, 3)
		glfw.WindowHint(glfw.ContextVersionMinor, 3)
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
		window, err = glfw.CreateWindow(1, 1, "", nil, nil)
		if err == nil && window == nil {
			return errors.New("the window system refused the context")
		}
		return err
	})
	if err != nil {
		return nil, unavailable(err)
	}
	return loaded(&Context{
		enter: func() error {
			return guarded(func() error {
				host = glfw.GetCurrentContext()
				window.MakeContextCurrent()
				return nil
			})
		},
		leave: func() {
			if host == nil {
				glfw.DetachCurrentContext()
			} else {
				host.MakeContextCurrent()
			}
		},
		// If the host has ended GLFW already, the window has gone with it.
		destroy: func() { _ = guarded(func() error { window.Destroy(); return nil }) },
	})
}

// guarded returns as an error the panic with which the GLFW binding reports most failures.
func guarded(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return f()
}
