package glctx

import (
	"errors"
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Hosted returns a context beside those of a program that already runs GLFW.
// It is made, used and closed on the main thread.
func Hosted() (*Context, error) {
	c, err := inHiddenWindow(nil)
	if err != nil {
		return nil, err
	}
	return loaded(c)
}

// Sibling returns a context that shares the textures of a hosted one, in a hidden
// window without a frame.
func (c *Context) Sibling() (*Context, error) {
	if c.Window == nil {
		return nil, errors.New("a renderer without a display has no windows")
	}
	return inHiddenWindow(c.Window)
}

func inHiddenWindow(share *glfw.Window) (*Context, error) {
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
		glfw.WindowHint(glfw.Decorated, glfw.False)
		glfw.WindowHint(glfw.DepthBits, 0)
		glfw.WindowHint(glfw.StencilBits, 0)
		window, err = glfw.CreateWindow(1, 1, "", nil, share)
		if err == nil && window == nil {
			return errors.New("the window system refused the context")
		}
		return err
	})
	if err != nil {
		return nil, unavailable(err)
	}
	return &Context{
		Window: window,
		enter: func() error {
			return guarded(func() error {
				host = glfw.GetCurrentContext()
				if host != window {
					window.MakeContextCurrent()
				}
				return nil
			})
		},
		// With no other context to go back to it stays current, because changing costs as much as a small frame.
		leave: func() {
			if host != nil && host != window {
				host.MakeContextCurrent()
			}
		},
		// If the host has ended GLFW already, the window has gone with it.
		destroy: func() { _ = guarded(func() error { window.Destroy(); return nil }) },
	}, nil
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
